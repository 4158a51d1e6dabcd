#include "Measure.h"

#include <fstream>
#include <malloc.h>

namespace spirule::bench {
namespace {

/// The validator takes minutes on the largest inputs, which repeat what smaller ones hold.
constexpr size_t kMostOpsToValidate = 20'000;

size_t opsIn(std::string_view text) {
  size_t count = 0;
  for (size_t at = 0; (at = text.find_first_not_of(" \n", at)) != std::string_view::npos;
       at = text.find('\n', at))
    count += std::string_view("}^/").find(text[at]) == std::string_view::npos ? 1 : 0;
  return count;
}

/// The most memory that this process has held since the last call.
double peakBytes() {
  double kibibytes = 0;
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;)
    if (word == "VmHWM:")
      status >> kibibytes;
  std::ofstream("/proc/self/clear_refs") << "5";
  return 1024 * kibibytes;
}

/// What a first compile adds to the resident memory.
double bytesToCompile(const std::string &input, const Options &options) {
  malloc_trim(0);
  peakBytes();
  double before = peakBytes();
  Compiler().compile(input, options);
  return peakBytes() - before;
}

} // namespace

void measure(benchmark::State &state, const std::string &input, Options options) {
  Compiler compiler;
  size_t ops = opsIn(input);
  state.counters["bytes/op"] = bytesToCompile(input, options) / static_cast<double>(ops);
  options.validate = ops <= kMostOpsToValidate;
  Result checked = compiler.compile(input, options);
  if (!checked)
    return state.SkipWithError(checked.diagnostics.front().format("input").c_str());
  options.validate = false;

  Timing total;
  for ([[maybe_unused]] auto iteration : state) {
    Result result = compiler.compile(input, options);
    if (result.words != checked.words || result.text != checked.text)
      return state.SkipWithError("the result changed from one compile to the next");
    state.SetIterationTime(result.timing.parse + result.timing.rewrite + result.timing.emit);
    total.parse += result.timing.parse;
    total.rewrite += result.timing.rewrite;
    total.emit += result.timing.emit;
  }
  auto done = static_cast<double>(ops * state.iterations());
  state.counters["parse/s"] = done / total.parse;
  state.counters["rewrite/s"] = done / total.rewrite;
  state.counters["emit/s"] = done / total.emit;
  state.counters["whole/s"] = done / (total.parse + total.rewrite + total.emit);
}

} // namespace spirule::bench
