# One program, `spirule-bench`, of every file here. It is not part of `all`.

# For `kernels/run --machine-code`.
find_package(Vulkan QUIET)
if(TARGET Vulkan::Vulkan)
  add_executable(spirule-pipeline EXCLUDE_FROM_ALL kernels/Pipeline.cpp)
  target_link_libraries(spirule-pipeline PRIVATE Vulkan::Vulkan)
endif()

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
target_compile_definitions(spirule-bench PRIVATE SPIRULE_ROOT="${PROJECT_SOURCE_DIR}"
                           SPIRULE_PYTHON="${Python3_EXECUTABLE}"
                           SPIRULE_COMPILER="$<TARGET_FILE:spirule>")
add_dependencies(spirule-bench spirule)

# The compiler with 1,000 more rules. Its rule set takes a while to build.
option(SPIRULE_BENCH_RULE_COUNT "Define the target spirule-many-rules" OFF)
if(SPIRULE_BENCH_RULE_COUNT)
  spirule_add_rules(spirule-many-rules-set FILES ManyRules.td COMPILER spirule-many-rules)
endif()

if(SPIRULE_TESTS)
  # One iteration of each, for the checks on its result.
  add_dependencies(spirule-test-programs spirule-bench)
  add_test(NAME bench COMMAND spirule-bench --benchmark_min_time=0 --benchmark_filter=-/100000)
  set_tests_properties(bench PROPERTIES FAIL_REGULAR_EXPRESSION "ERROR OCCURRED")
endif()
