# The programs and the C API. Each `main` is a library too, for a user's own rule set.

add_library(spirule-cli STATIC cli/Files.cpp cli/Program.cpp)
target_include_directories(spirule-cli PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(spirule-cli PUBLIC spirule-engine)

add_library(spirule-main STATIC cli/CompilerMain.cpp)
target_link_libraries(spirule-main PUBLIC spirule-cli)

file(GLOB opt_sources CONFIGURE_DEPENDS opt/*.cpp)
file(GLOB pass_sources CONFIGURE_DEPENDS opt/passes/*.cpp)
list(TRANSFORM pass_sources REPLACE "^.*/([^/]+)\\.cpp$" "SPIRULE_LISTED_PASS(\\1)" OUTPUT_VARIABLE
     pass_list)
list(JOIN pass_list "\n" pass_list)
file(CONFIGURE OUTPUT PassList.inc CONTENT "${pass_list}\n")
add_library(spirule-opt-main STATIC ${opt_sources} ${pass_sources})
target_include_directories(spirule-opt-main PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(spirule-opt-main PUBLIC spirule-cli)
spirule_precompile(spirule-opt-main)

spirule_add_program(spirule spirule-main spirule-rules)
spirule_add_program(spirule-opt spirule-opt-main spirule-rules)

find_package(Vulkan 1.3 QUIET)
if(TARGET Vulkan::Vulkan)
  file(GLOB launch_sources CONFIGURE_DEPENDS launch/*.cpp)
  add_executable(spirule-run ${launch_sources})
  target_link_libraries(spirule-run PRIVATE spirule-cli spirule-rules spirule-llvm-support
                                            Vulkan::Vulkan)
  target_link_options(spirule-run PRIVATE LINKER:--gc-sections)
else()
  message(STATUS "spirule-run is not built, since Vulkan's headers and loader are missing")
endif()

add_library(spirule-capi STATIC capi/CApi.cpp)
target_link_libraries(spirule-capi PUBLIC spirule-engine)
set_target_properties(spirule-capi PROPERTIES CXX_VISIBILITY_PRESET default)
spirule_add_c_api(spirule-c spirule-capi spirule-rules)
target_include_directories(spirule-c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>
                                            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(spirule-c PROPERTIES OUTPUT_NAME spirule VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})

# MLIR's symbols are left for the program that loads it, which has them once.
find_path(SPIRULE_MLIR_INCLUDE_DIR mlir/Tools/Plugins/PassPlugin.h HINTS ${LLVM_INCLUDE_DIRS})
if(SPIRULE_MLIR_INCLUDE_DIR AND SPIRULE_MLIR_PLUGIN)
  add_library(spirule-mlir SHARED mlir/Plugin.cpp)
  target_include_directories(spirule-mlir SYSTEM PRIVATE ${SPIRULE_MLIR_INCLUDE_DIR})
  target_include_directories(spirule-mlir
                             PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>
                                    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(spirule-mlir PRIVATE spirule-rules spirule-llvm-headers)
  # MLIR's headers take long to optimise, and nothing here is hot.
  target_compile_options(spirule-mlir PRIVATE -Og $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/mlir/exports.map)
  target_link_options(spirule-mlir PRIVATE LINKER:--gc-sections LINKER:--version-script=${exports})
  set_target_properties(spirule-mlir PROPERTIES LINK_DEPENDS ${exports} CXX_VISIBILITY_PRESET default)
else()
  message(STATUS "libspirule-mlir.so is not built; it needs MLIR's headers and SPIRULE_MLIR_PLUGIN")
endif()

# The same names, whether spirule is installed or is part of a build.
function(spirule_export target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    add_executable(spirule::${name} ALIAS ${target})
  else()
    add_library(spirule::${name} ALIAS ${target})
  endif()
endfunction()
spirule_export(spirule compiler)
spirule_export(spirule-opt opt)
spirule_export(spirule-tblgen tblgen)
foreach(optional run mlir)
  if(TARGET spirule-${optional})
    spirule_export(spirule-${optional} ${optional})
  endif()
endforeach()
spirule_export(spirule-c c)
spirule_export(spirule-rules spirule)
spirule_export(spirule-engine engine)
spirule_export(spirule-cli cli)
spirule_export(spirule-capi capi)
spirule_export(spirule-main compiler-main)
spirule_export(spirule-opt-main opt-main)
