# The libFuzzer programs, which utils/sanitize builds and runs.

function(spirule_add_fuzzer name source mutator)
  add_executable(${name} EXCLUDE_FROM_ALL ${source} Judge.cpp ${mutator})
  target_link_libraries(${name} PRIVATE spirule-cli spirule-rules)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endfunction()

# Only a new path through the product should count as news.
set_source_files_properties(
  Judge.cpp MutateText.cpp MutateBinary.cpp PROPERTIES COMPILE_OPTIONS
  "-O1;-fno-sanitize=all;-fno-sanitize-coverage=inline-8bit-counters,pc-table")

spirule_add_fuzzer(fuzz-text FuzzText.cpp MutateText.cpp)
spirule_add_fuzzer(fuzz-compile FuzzCompile.cpp MutateText.cpp)
spirule_add_fuzzer(fuzz-binary FuzzBinary.cpp MutateBinary.cpp)
