// The time of one compile of a small kernel, in a process that keeps its Compiler.
#include "Measure.h"

namespace spirule::bench {
namespace {

constexpr int kKernels = 1000;

/// Each kernel of `model.py` in a module of its own. They have about 100 ops on average.
std::vector<std::string> kernels() {
  std::string all = outputOf("'" SPIRULE_PYTHON "' '" SPIRULE_ROOT "/bench/model.py' --kernels=" +
                             std::to_string(kKernels));
  constexpr std::string_view kStart = "    gpu.func ", kTail = "  }\n}\n";
  const size_t first = all.find(kStart), last = all.size() - kTail.size();
  std::vector<std::string> modules;
  for (size_t at = first, end = 0; at < last; at = end) {
    end = std::min(all.find(kStart, at + 1), last);
    modules.push_back(all.substr(0, first).append(all, at, end - at).append(kTail));
  }
  return modules;
}

/// No kernel is compiled twice.
void latency(benchmark::State &state) {
  const std::vector<std::string> modules = kernels();
  Compiler compiler;
  size_t next = 0;
  for ([[maybe_unused]] auto iteration : state)
    if (next == modules.size() || !compiler.compile(modules[next++], {.threads = 1}))
      return state.SkipWithError("a kernel is missing, or did not compile");
}

BENCHMARK(latency)->Unit(benchmark::kMicrosecond)->Iterations(kKernels);

} // namespace
} // namespace spirule::bench
