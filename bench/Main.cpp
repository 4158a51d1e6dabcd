// Runs the benchmarks of the other files. One that finds a wrong result calls SkipWithError.
#include <benchmark/benchmark.h>

BENCHMARK_MAIN();
