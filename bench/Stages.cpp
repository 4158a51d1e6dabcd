// Parsing, rewriting and emitting, for each family of rules and for the sample kernels.
#include "Measure.h"

namespace spirule::bench {
namespace {

std::string workload(const std::string &mix, int kernels) {
  return outputOf("'" SPIRULE_PYTHON "' '" SPIRULE_ROOT "/bench/workload.py' --mix=" + mix +
                  " --kernels=" + std::to_string(kernels));
}

void generated(benchmark::State &state, const char *mix) { measure(state, workload(mix, 20)); }

void model(benchmark::State &state) {
  measure(state, outputOf("'" SPIRULE_PYTHON "' '" SPIRULE_ROOT "/bench/model.py' --kernels=100"));
}

void toLLVM(benchmark::State &state) {
  measure(state, workload("mixed", 20), {.emit = Emit::Llvm, .threads = 1});
}

void threads(benchmark::State &state) {
  measure(state, workload("mixed", 200), {.threads = static_cast<unsigned>(state.range(0))});
}

void kernel(benchmark::State &state, const char *name) {
  measure(state,
          outputOf("cat '" SPIRULE_ROOT "/tests/kernels/cases/" + std::string(name) + ".mlir'"));
}

BENCHMARK(model)->UseManualTime();
BENCHMARK_CAPTURE(generated, arith, "arith")->UseManualTime();
BENCHMARK_CAPTURE(generated, memory, "memory")->UseManualTime();
BENCHMARK_CAPTURE(generated, control, "control")->UseManualTime();
BENCHMARK_CAPTURE(generated, mixed, "mixed")->UseManualTime();
BENCHMARK(toLLVM)->UseManualTime();
BENCHMARK(threads)->Arg(1)->Arg(2)->Arg(4)->UseManualTime();
BENCHMARK_CAPTURE(kernel, matmul, "matmul_tiled")->UseManualTime();
BENCHMARK_CAPTURE(kernel, math, "gelu")->UseManualTime();
BENCHMARK_CAPTURE(kernel, narrowTypes, "i8_emulated")->UseManualTime();
BENCHMARK_CAPTURE(kernel, vectors, "vector_wide")->UseManualTime();
BENCHMARK_CAPTURE(kernel, views, "transpose_subview")->UseManualTime();
BENCHMARK_CAPTURE(kernel, branches, "cf_gcd")->UseManualTime();

} // namespace
} // namespace spirule::bench
