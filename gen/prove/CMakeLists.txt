# The prover is a program of its own, so that generating the compiler needs neither it nor Z3.

find_path(SPIRULE_Z3_INCLUDE_DIR z3.h)
find_library(SPIRULE_Z3_LIBRARY z3)
if(NOT SPIRULE_Z3_INCLUDE_DIR OR NOT SPIRULE_Z3_LIBRARY)
  add_custom_target(prove COMMAND sh -c "echo 'install libz3-dev and run cmake again'; exit 1" VERBATIM)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/Main.cpp$")
add_library(spirule-prover STATIC ${sources})
target_include_directories(spirule-prover SYSTEM PRIVATE ${SPIRULE_Z3_INCLUDE_DIR})
target_link_libraries(spirule-prover PUBLIC spirule-gen PRIVATE ${SPIRULE_Z3_LIBRARY})
# Proofs take minutes without it, in any kind of build.
target_compile_options(spirule-prover PRIVATE -O2)
spirule_precompile(spirule-prover)
add_executable(spirule-prove Main.cpp)
target_link_libraries(spirule-prove PRIVATE spirule-prover)

set(prove_all spirule-tblgen --prove --all -I${PROJECT_SOURCE_DIR}/patterns -I${PROJECT_BINARY_DIR}/td
              ${PROJECT_BINARY_DIR}/td/spirule-generated.td --cache=${PROJECT_BINARY_DIR}/proofs.cache)
add_custom_target(prove COMMAND ${prove_all} --check-names --timeout-ms=120000 USES_TERMINAL VERBATIM)
add_custom_target(mutate COMMAND ${prove_all} --mutants=500 --timeout-ms=20000 USES_TERMINAL VERBATIM)
foreach(target prove mutate)
  add_dependencies(${target} spirule-prove spirule-generated)
endforeach()
