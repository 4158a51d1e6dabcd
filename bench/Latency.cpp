// The time of one compile of a small kernel, in a process that keeps its Compiler.
#include "Measure.h"

namespace spirule {
namespace {

/// Kernels of `ops` ops each, none of which folds away.
std::string workload(int64_t kernels, int64_t ops) {
  constexpr const char *kNames[] = {"addi", "muli", "xori", "subi", "maxsi"};
  std::string text = "gpu.module @kernels {\n";
  for (int64_t k = 0; k < kernels; ++k) {
    text += "  gpu.func @k" + std::to_string(k) + R"((%in: memref<64xi32>, %out: memref<64xi32>)
      kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %i = gpu.thread_id x
    %0 = memref.load %in[%i] : memref<64xi32>
    %1 = memref.load %out[%i] : memref<64xi32>
)";
    int64_t last = ops - 4;
    for (int64_t i = 2; i <= last; ++i)
      text += "    %" + std::to_string(i) + " = arith." + kNames[i % 5] + " %" +
              std::to_string(i - 1) + ", %" + std::to_string(i < 4 ? 0 : i - 4) + " : i32\n";
    text += "    memref.store %" + std::to_string(last) +
            ", %out[%i] : memref<64xi32>\n    gpu.return\n  }\n";
  }
  return text + "}\n";
}

void latency(benchmark::State &state) { bench::measure(state, workload(1, 100)); }

BENCHMARK(latency)->Unit(benchmark::kMicrosecond)->UseManualTime();

} // namespace
} // namespace spirule
