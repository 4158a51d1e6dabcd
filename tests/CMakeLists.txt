# Every suite, under ctest. Their programs are not part of `all`, so that the product builds without
# the judges: build the target `spirule-test-programs` first, or `check` to run them as well.

find_package(GTest CONFIG QUIET)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_custom_target(spirule-test-programs)
add_dependencies(spirule-test-programs spirule spirule-opt spirule-tblgen spirule-c)

# A suite whose judge is missing fails.
function(spirule_missing_test name package)
  add_test(NAME ${name} COMMAND sh -c "echo 'install ${package} and run cmake again'; exit 1")
endfunction()

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS unit/*.cpp)
if(TARGET GTest::gmock)
  add_executable(spirule-tests EXCLUDE_FROM_ALL ${unit_sources})
  target_compile_definitions(spirule-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(spirule-tests PRIVATE spirule-rules spirule-engine GTest::gmock
                                              GTest::gtest_main)
  add_dependencies(spirule-test-programs spirule-tests)
  add_test(NAME unit COMMAND spirule-tests --gtest_brief=1)
else()
  spirule_missing_test(unit "libgtest-dev and libgmock-dev")
endif()

if(TARGET spirule-prover AND TARGET GTest::gmock)
  add_executable(spirule-proof-tests EXCLUDE_FROM_ALL proofs/FormulasTest.cpp proofs/PrimitivesTest.cpp)
  target_compile_options(spirule-proof-tests PRIVATE -O0)
  target_compile_definitions(spirule-proof-tests PRIVATE PATTERNS_DIR="${PROJECT_SOURCE_DIR}/patterns"
                                                         GENERATED_DIR="${PROJECT_BINARY_DIR}/td")
  target_link_libraries(spirule-proof-tests PRIVATE spirule-prover spirule-rules spirule-engine
                                                    GTest::gtest_main)
  add_dependencies(spirule-test-programs spirule-proof-tests spirule-prove)
  add_test(NAME proof-models COMMAND spirule-proof-tests --gtest_brief=1)
else()
  spirule_missing_test(proof-models "libz3-dev and libgtest-dev")
endif()

add_subdirectory(toy)

add_test(NAME lit COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv -Dbuild=${PROJECT_BINARY_DIR}
                          -Dllvm=${LLVM_TOOLS_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/lit)

if(TARGET spirule-mlir)
  add_dependencies(spirule-test-programs spirule-mlir)
endif()
if(TARGET spirule-run)
  add_dependencies(spirule-test-programs spirule-run)
  add_test(NAME kernels COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/kernels/run
                                --build ${PROJECT_BINARY_DIR})
  add_test(NAME kernels-O0 COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/kernels/run
                                   --build ${PROJECT_BINARY_DIR} --flag=-O0)
  add_test(NAME twins COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/bench/kernels/run
                              --build ${PROJECT_BINARY_DIR} --runs 0)
  add_test(NAME shaders COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/shaders/run
                                --build ${PROJECT_BINARY_DIR})
  add_test(NAME random COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/random/run
                               --build ${PROJECT_BINARY_DIR} --mlir-bin ${LLVM_TOOLS_BINARY_DIR})
  add_test(NAME random-opencl
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/random/run --opencl
                   --build ${PROJECT_BINARY_DIR} --mlir-bin ${LLVM_TOOLS_BINARY_DIR} 3 7 14 17 50 56 58 68)
else()
  spirule_missing_test(kernels "libvulkan-dev and mesa-vulkan-drivers")
endif()

add_test(NAME stages COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/shaders/stages/run
                             --build ${PROJECT_BINARY_DIR})
set_tests_properties(stages PROPERTIES ENVIRONMENT MLIR_BIN=${LLVM_TOOLS_BINARY_DIR})

add_test(NAME cases COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/cases/run
                            --compiler ${PROJECT_BINARY_DIR}/bin/spirule)
set_tests_properties(cases PROPERTIES ENVIRONMENT MLIR_BIN=${LLVM_TOOLS_BINARY_DIR})

add_test(NAME verifier COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/verifier/run
                               --opt ${PROJECT_BINARY_DIR}/bin/spirule-opt
                               --mlir-opt ${LLVM_TOOLS_BINARY_DIR}/mlir-opt)

add_test(NAME size COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/kernels/size
                           --compiler ${PROJECT_BINARY_DIR}/bin/spirule)

add_test(NAME slack COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/kernels/slack
                            --build ${PROJECT_BINARY_DIR})

add_test(NAME cpu COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/cpu/run
                          --build ${PROJECT_BINARY_DIR})
set_tests_properties(cpu PROPERTIES ENVIRONMENT MLIR_BIN=${LLVM_TOOLS_BINARY_DIR})

if(SPIRULE_FUZZERS)
  add_subdirectory(fuzz)
endif()

add_custom_target(check COMMAND ${CMAKE_CTEST_COMMAND} --output-on-failure USES_TERMINAL
                  WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(check spirule-test-programs)

set(fired ${PROJECT_BINARY_DIR}/fired-rules.txt)
add_custom_target(
  rule-coverage
  COMMAND ${CMAKE_COMMAND} -E rm -f ${fired}
  COMMAND ${CMAKE_COMMAND} -E env SPIRULE_COVERAGE=${fired} ${CMAKE_CTEST_COMMAND} --output-on-failure
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/utils/rule_coverage.py
          $<TARGET_FILE:spirule-opt> ${fired}
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} USES_TERMINAL VERBATIM)
add_dependencies(rule-coverage spirule-test-programs)
