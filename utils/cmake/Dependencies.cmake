# The libraries that the product is built from.

find_package(LLVM 22.1 CONFIG REQUIRED HINTS /usr/lib/llvm-22)
find_package(SPIRV-Headers CONFIG REQUIRED)
find_package(SPIRV-Tools CONFIG REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_package(Threads REQUIRED)

# LLVM's own target for Support also links libz3.so, which would be loaded at every start.
add_library(spirule-llvm-headers INTERFACE)
target_include_directories(spirule-llvm-headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_definitions(spirule-llvm-headers INTERFACE LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING)
add_library(spirule-llvm-support INTERFACE)
target_link_libraries(spirule-llvm-support INTERFACE spirule-llvm-headers
                      $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle> Threads::Threads)

get_target_property(spirv_include_dir SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
set(SPIRULE_GRAMMAR_DIR ${spirv_include_dir}/spirv/unified1)

# Some systems have SPIRV-Tools only as a shared library, which is then a dependency like any other.
set(SPIRULE_VALIDATOR SPIRV-Tools-static)
set(shared "")
if(NOT TARGET SPIRV-Tools-static)
  set(SPIRULE_VALIDATOR SPIRV-Tools)
  get_target_property(shared SPIRV-Tools LOCATION)
endif()
set(SPIRULE_SHARED_VALIDATOR "${shared}" CACHE INTERNAL "")
