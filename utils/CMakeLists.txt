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

spirule_add_program(spirule spirule-main spirule-rules)
spirule_add_program(spirule-opt spirule-opt-main spirule-rules)

# Everything but the C library is linked in and hidden, so that it loads beside any other LLVM.
add_library(spirule-c SHARED capi/CApi.cpp)
target_include_directories(spirule-c PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}
                           PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>
                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(spirule-c PRIVATE spirule-rules)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/capi/exports.map)
target_link_options(spirule-c PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections
                    LINKER:--version-script=${exports})
set_target_properties(spirule-c PROPERTIES OUTPUT_NAME spirule VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports}
                      CXX_VISIBILITY_PRESET default)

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
spirule_export(spirule-c c)
spirule_export(spirule-rules spirule)
spirule_export(spirule-engine engine)
spirule_export(spirule-cli cli)
spirule_export(spirule-main compiler-main)
spirule_export(spirule-opt-main opt-main)
