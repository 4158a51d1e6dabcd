# A project with a dialect and rules of its own. Copy it anywhere, and then:
#
#   cmake -B build -DCMAKE_PREFIX_PATH=/where/spirule/is/installed
#   cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.25)
project(acme LANGUAGES CXX)

set(SPIRULE_GIT_URL "" CACHE STRING "Build spirule from this repository, rather than find it")
set(SPIRULE_GIT_TAG main CACHE STRING "The branch, tag or commit to build")
if(SPIRULE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(spirule GIT_REPOSITORY ${SPIRULE_GIT_URL} GIT_TAG ${SPIRULE_GIT_TAG})
  FetchContent_MakeAvailable(spirule)
else()
  find_package(spirule REQUIRED)
endif()

spirule_add_rules(acme-rules FILES Acme.td Peepholes.td SOURCES Primitives.cpp Syntax.cpp
                  OPT acme-opt COMPILER acme-compile)
spirule_add_kernels(kernels FILES activate.mlir bounds.mlir masks.mlir COMPILER acme-compile
                    OPTIONS --validate REFLECT)

add_executable(jit Jit.cpp)
target_link_libraries(jit PRIVATE acme-rules)

enable_testing()
set(kernel ${CMAKE_CURRENT_SOURCE_DIR}/activate.mlir)

# The built-in lowering of arith.negf, spirv.FNegate, is overridden.
add_test(NAME kernel COMMAND acme-compile activate.spv --emit=mlir)
set_tests_properties(kernel PROPERTIES PASS_REGULAR_EXPRESSION "spirv.GL.FMax.*spirv.FMul"
                     FAIL_REGULAR_EXPRESSION "FNegate")

# The pass takes only the acme ops.
add_test(NAME pass COMMAND acme-opt ${kernel} --convert-acme-to-spirv)
set_tests_properties(pass PROPERTIES PASS_REGULAR_EXPRESSION "spirv.GL.FMax.*arith.negf"
                     FAIL_REGULAR_EXPRESSION "acme\\.")

# The type, the attribute and the directive are printed as they are read.
add_test(NAME syntax COMMAND acme-opt ${CMAKE_CURRENT_SOURCE_DIR}/bounds.mlir)
set_tests_properties(syntax PROPERTIES PASS_REGULAR_EXPRESSION
                     "[+]- 2.500000e-01.*#acme.linear<-2.0*e.00, 3.0*e.00> : !acme.interval<f32>")

# The function falls, so the upper bound comes from the lower one.
add_test(NAME bounds COMMAND acme-compile bounds.spv --emit=mlir)
set_tests_properties(bounds PROPERTIES PASS_REGULAR_EXPRESSION "spirv.FSub.*spirv.FMul.*spirv.FAdd"
                     FAIL_REGULAR_EXPRESSION "FAdd.*FMul")

# The binary has two masks, and the peephole leaves one.
add_test(NAME masks COMMAND acme-compile masks.spv --emit=mlir)
set_tests_properties(masks PROPERTIES PASS_REGULAR_EXPRESSION "BitwiseAnd.*BitwiseAnd.*BitwiseOr")
add_test(NAME peephole COMMAND acme-compile masks.spv -O --emit=mlir)
set_tests_properties(peephole PROPERTIES PASS_REGULAR_EXPRESSION "BitwiseOr.*BitwiseAnd"
                     FAIL_REGULAR_EXPRESSION "BitwiseAnd.*BitwiseAnd")

# Z3 finds no input on which the peephole changes the result.
add_test(NAME proof COMMAND spirule::tblgen --prove ${CMAKE_CURRENT_SOURCE_DIR}/Peepholes.td)
set_tests_properties(proof PROPERTIES PASS_REGULAR_EXPRESSION "1 proved, 0 refuted, 0 unproved")

add_test(NAME jit COMMAND jit)
