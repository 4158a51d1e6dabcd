cmake_minimum_required(VERSION 3.25)
project(spirule VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A TableGen-driven rewrite engine that lowers MLIR to SPIR-V")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
option(SPIRULE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SPIRULE_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SPIRULE_INSTALL "Take part in cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(SPIRULE_MLIR_PLUGIN "Build the plugin, if MLIR's headers are found" ${PROJECT_IS_TOP_LEVEL})
option(SPIRULE_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# One set of objects serves the static programs and the shared library.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${SPIRULE_WERROR}>:-Werror>
                    -ffunction-sections -fdata-sections)

include(GNUInstallDirs)
set(SPIRULE_GENERATED_INCLUDE_DIR ${CMAKE_INSTALL_INCLUDEDIR}/spirule/td)
# Clang warns of a deprecated call inside libstdc++ 12's own std::stable_sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# GCC 12 sees an overlap in `"text" + string` (its bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
# Padding makes the code a tenth larger, and no faster.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-fno-align-functions;-fno-align-jumps>")
# GCC packs neighbouring ids into vectors, which takes more instructions than it saves.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
# The first build should be short, and -O3 lengthens it.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

include(utils/cmake/Dependencies.cmake)
include(utils/cmake/Functions.cmake)
include(utils/cmake/Floors.cmake)

spirule_add_floor(support)
add_subdirectory(gen)
include(utils/cmake/Sanitizers.cmake)
add_subdirectory(engine)
add_subdirectory(utils)
if(SPIRULE_INSTALL)
  include(utils/cmake/Install.cmake)
endif()
if(SPIRULE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SPIRULE_BENCHMARKS)
  add_subdirectory(bench)
endif()
