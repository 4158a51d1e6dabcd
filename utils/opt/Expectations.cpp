// Reading `expected-KIND[-re] [@WHERE] {{text}}`, and matching diagnostics to it.
#include "opt/Expectations.h"

#include "compile/Diagnostics.h"

#include <algorithm>
#include <charconv>
#include <regex.h>

namespace spirule {
namespace {

/// In the order of Severity.
constexpr std::string_view kKinds[] = {"error", "warning", "remark", "note"};
constexpr std::string_view kPrefix = "expected-";

struct Expectation {
  Location location = 0;
  std::string_view kind = {}, text = {};
  bool isPattern = false;
  /// 0 for a diagnostic without a place.
  int64_t line = 0;
  bool met = false;
};

bool take(std::string_view &text, std::string_view wanted) {
  if (!text.starts_with(wanted))
    return false;
  text.remove_prefix(wanted.size());
  return true;
}

void skipBlanks(std::string_view &text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
}

/// Outside `{{...}}`, a pattern is literal text.
bool matchesPattern(std::string_view pattern, const std::string &message) {
  std::string expression;
  while (!pattern.empty()) {
    if (size_t end = pattern.find("}}"); pattern.starts_with("{{") && end != pattern.npos) {
      expression.append("(").append(pattern.substr(2, end - 2)).append(")");
      pattern.remove_prefix(end + 2);
      continue;
    }
    if (std::string_view("()[]{}^$|*+?.\\").find(pattern[0]) != pattern.npos)
      expression += '\\';
    expression += pattern[0];
    pattern.remove_prefix(1);
  }
  regex_t compiled;
  if (regcomp(&compiled, expression.c_str(), REG_EXTENDED | REG_NOSUB) != 0)
    return false;
  bool found = regexec(&compiled, message.c_str(), 0, nullptr, 0) == 0;
  regfree(&compiled);
  return found;
}

bool matches(const Expectation &expected, const std::string &message) {
  return expected.isPattern ? matchesPattern(expected.text, message)
                            : message.find(expected.text) != message.npos;
}

/// `step` is -1 for `@above` and 1 for `@below`, whose line is yet to be found.
struct Written {
  Expectation expectation;
  int step = 0;
};

std::optional<Written> readExpectation(const text::Source &source, size_t at) {
  text::LineAndColumn place = source.locate(static_cast<Location>(at));
  std::string_view rest = source.text().substr(at + kPrefix.size());
  rest = rest.substr(0, rest.find_first_of("\r\n"));
  Written written{{.location = static_cast<Location>(at), .line = place.line}};
  Expectation &expected = written.expectation;
  for (std::string_view kind : kKinds)
    if (expected.kind.empty() && take(rest, kind))
      expected.kind = kind;
  expected.isPattern = take(rest, "-re");
  skipBlanks(rest);
  if (take(rest, "@above")) {
    written.step = -1;
  } else if (take(rest, "@below")) {
    written.step = 1;
  } else if (take(rest, "@unknown")) {
    expected.line = 0;
  } else if (take(rest, "@+") || take(rest, "@")) {
    int offset = 0;
    const char *end = std::from_chars(rest.data(), rest.data() + rest.size(), offset).ptr;
    rest.remove_prefix(static_cast<size_t>(end - rest.data()));
    expected.line += offset;
  }
  skipBlanks(rest);
  if (expected.kind.empty() || !take(rest, "{{") || rest.rfind("}}") == rest.npos)
    return std::nullopt;
  expected.text = rest.substr(0, rest.rfind("}}"));
  return written;
}

std::vector<Expectation> readExpectations(const text::Source &source) {
  std::vector<Written> all;
  std::vector<int64_t> taken;
  for (size_t at = 0; (at = source.text().find(kPrefix, at)) != std::string_view::npos; ++at)
    if (std::optional<Written> written = readExpectation(source, at)) {
      all.push_back(*written);
      taken.push_back(source.locate(static_cast<Location>(at)).line);
    }
  std::vector<Expectation> expectations;
  for (auto [expected, step] : all) {
    // Above and below mean the nearest line that has no expectation itself.
    while (step != 0 && std::binary_search(taken.begin(), taken.end(), expected.line))
      expected.line += step;
    expectations.push_back(expected);
  }
  return expectations;
}

} // namespace

std::vector<Diagnostic> checkExpectations(const text::Source &source,
                                          const std::vector<Diagnostic> &diagnostics,
                                          bool onlyExpected) {
  std::vector<Expectation> expectations = readExpectations(source);
  std::vector<Diagnostic> faults;
  for (const Diagnostic &diagnostic : diagnostics) {
    std::string_view kind = kKinds[static_cast<size_t>(diagnostic.severity)];
    bool wanted = false;
    for (Expectation &expected : expectations) {
      if (expected.kind == kind && expected.line == diagnostic.line &&
          matches(expected, diagnostic.message))
        wanted = expected.met = true;
      if (expected.kind == "note")
        for (const std::string &note : diagnostic.notes)
          expected.met |= matches(expected, note);
    }
    if (!wanted && !onlyExpected) {
      Diagnostic &fault = faults.emplace_back(diagnostic);
      fault.severity = Severity::Error;
      fault.message = "unexpected " + std::string(kind) + ": " + diagnostic.message;
    }
  }
  for (const Expectation &expected : expectations)
    if (!expected.met)
      faults.push_back(locate({Severity::Error, expected.location,
                               "expected " + std::string(expected.kind) + " \"" +
                                   std::string(expected.text) + "\" was not produced"},
                              source));
  return faults;
}

} // namespace spirule
