# One program, `spirule-bench`, of every file here. It is not part of `all`.

find_package(benchmark CONFIG QUIET)
if(NOT TARGET benchmark::benchmark)
  if(SPIRULE_TESTS)
    spirule_missing_test(bench libbenchmark-dev)
  endif()
  return()
endif()

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(spirule-bench EXCLUDE_FROM_ALL ${bench_sources})
target_link_libraries(spirule-bench PRIVATE spirule-rules spirule-engine benchmark::benchmark)

if(SPIRULE_TESTS)
  # One iteration of each, for the checks on its result.
  add_dependencies(spirule-test-programs spirule-bench)
  add_test(NAME bench COMMAND spirule-bench --benchmark_min_time=0)
  set_tests_properties(bench PROPERTIES FAIL_REGULAR_EXPRESSION "ERROR OCCURRED")
endif()
