#include "Measure.h"

#include <cstdio>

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

} // namespace

std::string outputOf(const std::string &command) {
  std::unique_ptr<std::FILE, int (*)(std::FILE *)> pipe(popen(command.c_str(), "r"), pclose);
  std::string text;
  for (int c = 0; pipe && (c = std::getc(pipe.get())) != EOF;)
    text += static_cast<char>(c);
  return text;
}

void measure(benchmark::State &state, const std::string &input, Options options) {
  Compiler compiler;
  size_t ops = opsIn(input);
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
