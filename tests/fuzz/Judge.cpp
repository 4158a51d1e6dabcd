// The checks that the fuzzers share.
#include "Judge.h"

#include "compile/Diagnostics.h"
#include "compile/Validate.h"
#include "spirule/rewrite/Rewriter.h"
#include "support/Threads.h"
#include "text/Text.h"

#include <cstdio>

extern "C" int LLVMFuzzerInitialize(int *, char ***) {
  spirule::enlargeMainStack();
  return 0;
}

namespace spirule::fuzz {

Options optionsOf(std::string_view text) {
  Options options{.threads = 1};
  if (!text.starts_with(kFlagsLine))
    return options;
  std::string_view rest = text.substr(0, text.find('\n'));
  while (!rest.empty()) {
    std::string_view flag = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(flag.size() + 1, rest.size()));
    if (!flag.starts_with("-"))
      continue;
    flag.remove_prefix(flag.starts_with("--") ? 2 : 1);
    std::string_view name = flag.substr(0, flag.find('='));
    bool hasValue = name.size() < flag.size() && name != "reflect";
    if (name != "threads")
      options.set(name, hasValue ? flag.substr(name.size() + 1) : "");
  }
  return options;
}

void found(std::string_view what, std::string_view detail) {
  std::fprintf(stderr, "FINDING: %s: %s\n", escapeControls(what).c_str(),
               escapeControls(detail).c_str());
  std::abort();
}

std::string faultOf(Span<uint32_t> words, std::string_view environment) {
  Reports reports;
  return validateBinary(words, environment, false, 0, reports) ? "" : reports[0].message;
}

void checkDiagnostics(const Result &result) {
  bool hasError = false;
  for (const Diagnostic &diagnostic : result.diagnostics) {
    for (char c : diagnostic.format("input"))
      if (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t')
        found("a control character in a diagnostic", diagnostic.message);
    if (diagnostic.severity != Severity::Error)
      continue;
    hasError = true;
    if (result.status == Status::BadInput && !diagnostic.line && diagnostic.offset == kNoLocation)
      found("an error without a place", diagnostic.message);
  }
  if (hasError == static_cast<bool>(result))
    found(hasError ? "a success with an error" : "a failure without an error");
}

std::optional<std::string> reprint(std::string_view text, bool generic, std::string &error) {
  const RuleSet &rules = builtInRules();
  text::Source source("input", std::string(text));
  Terms terms(rules);
  Rewriter rewriter(rules, terms);
  Module module(rules, terms);
  Reports reports;
  if (!withinLimits(reports, [&] {
        return text::Reader(rewriter).readModule(
            source, {.allowUnregistered = true, .keepLocations = true, .keepResources = true},
            module, reports);
      })) {
    if (!hasError(reports))
      found("a failure without an error");
    error = locate(reports.back(), source).format("input");
    return std::nullopt;
  }
  std::string printed;
  text::print(module, {.generic = generic, .debugInfo = generic, .source = &source}, printed);
  return printed;
}

} // namespace spirule::fuzz
