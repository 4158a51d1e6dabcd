// The whole compile in one process: the latency of a small kernel, and each stage in ops a second.
#include "spirule/spirule.h"

#include <benchmark/benchmark.h>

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

void compile(benchmark::State &state) {
  int64_t kernels = state.range(0), ops = state.range(1);
  std::string source = workload(kernels, ops);
  Compiler compiler;
  Result checked = compiler.compile(source, {.validate = true});
  // A binary operation takes five words.
  if (!checked || static_cast<int64_t>(checked.words.size()) < 4 * kernels * ops)
    return state.SkipWithError("the binary is invalid or incomplete");

  Options options{.threads = static_cast<unsigned>(state.range(2))};
  Timing total;
  Result result;
  for ([[maybe_unused]] auto iteration : state) {
    result = compiler.compile(source, options);
    total.parse += result.timing.parse;
    total.rewrite += result.timing.rewrite;
    total.emit += result.timing.emit;
  }
  if (result.words != checked.words)
    return state.SkipWithError("the binary changed from one run to the next");
  state.SetItemsProcessed(state.iterations() * kernels * ops);
  auto all = static_cast<double>(state.items_processed());
  state.counters["parse_ops/s"] = all / total.parse;
  state.counters["rewrite_ops/s"] = all / total.rewrite;
  state.counters["emit_ops/s"] = all / total.emit;
}

BENCHMARK(compile)
    ->ArgNames({"kernels", "ops", "threads"})
    ->Args({1, 100, 1})
    ->Args({200, 500, 1})
    ->Args({200, 500, 2})
    ->Args({1, 100000, 1})
    ->Unit(benchmark::kMicrosecond)
    ->UseRealTime();

} // namespace
} // namespace spirule
