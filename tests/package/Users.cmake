# Users of the installed package, which tests/package/run adds to the extension example.

enable_language(C)
set(here ${CMAKE_CURRENT_LIST_DIR})

# Another LLVM, static and shared, in either order, with the built-in rules and with Acme's.
foreach(query includedir libdir)
  execute_process(COMMAND ${OTHER_LLVM_CONFIG} --${query} OUTPUT_VARIABLE llvm_${query}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
set(shared ${llvm_libdir}/libLLVM.so)
set(static ${llvm_libdir}/libLLVMSupport.a ${llvm_libdir}/libLLVMDemangle.a -ltinfo -lz)
add_library(beside OBJECT ${here}/beside_llvm.cpp)
target_include_directories(beside SYSTEM PRIVATE ${llvm_includedir})
target_link_libraries(beside PRIVATE spirule::spirule)
set_target_properties(beside PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

function(beside_llvm name)
  add_executable(${name} ${here}/host.c $<TARGET_OBJECTS:beside>)
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_library(${name}-library SHARED $<TARGET_OBJECTS:beside>)
  target_link_libraries(${name}-library PRIVATE ${ARGN})
  add_executable(${name}-host ${here}/host.c)
  target_link_libraries(${name}-host PRIVATE ${name}-library)
  add_test(NAME ${name} COMMAND ${name})
  add_test(NAME ${name}-library COMMAND ${name}-host)
endfunction()
beside_llvm(llvm-first ${shared} spirule::spirule)
beside_llvm(llvm-last acme-rules ${shared})
beside_llvm(llvm-static spirule::spirule ${static})

add_executable(c-user ${here}/user.c)
target_link_libraries(c-user PRIVATE acme)
target_compile_definitions(c-user PRIVATE WITH_ACME)
add_test(NAME c-user COMMAND c-user)
