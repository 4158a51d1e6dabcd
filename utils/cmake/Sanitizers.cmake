# Instruments every target defined after this file. The generator comes before it, since LLVM's
# allocators misreport when only their inline half is instrumented.

set(SPIRULE_SANITIZERS "" CACHE STRING "What to pass to -fsanitize=, such as address,undefined")
option(SPIRULE_FUZZERS "Build the libFuzzer targets of tests/fuzz (needs clang)" OFF)

if(SPIRULE_SANITIZERS)
  add_compile_options(-fsanitize=${SPIRULE_SANITIZERS} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${SPIRULE_SANITIZERS})
endif()
if(SPIRULE_FUZZERS)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang OR NOT SPIRULE_SANITIZERS)
    message(FATAL_ERROR "SPIRULE_FUZZERS needs clang and SPIRULE_SANITIZERS; see utils/sanitize")
  endif()
  # Edges only: tracing comparisons costs much time, and the mutators already know the words.
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
endif()
