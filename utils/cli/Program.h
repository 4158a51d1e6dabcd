// What the programs do alike: arguments, messages, exit codes and the record of fired rules.
#pragma once

#include "compile/OptionTable.h"

namespace spirule::cli {

enum ExitCode : int { kSuccess = 0, kBadInput = 1, kBadCommandLine = 2 };

struct UsageError {
  std::string message;
};

/// Steps through a command line. An option has one or two dashes, and its value follows `=` or is
/// the next argument. Every member may throw UsageError.
class Arguments {
public:
  Arguments(int count, char **words) : rest_(words + 1, static_cast<size_t>(count - 1)) {}

  /// From now on, all arguments that are no options go there, as do those that `isWord` accepts.
  void collectWords(std::vector<std::string> &words, bool (*isWord)(std::string_view)) {
    words_ = &words;
    isWord_ = isWord;
  }
  /// Moves to the next option. An argument that is none is the input.
  bool next();
  std::string_view name() const { return name_; }
  /// What follows `=`.
  std::optional<std::string_view> attached() const { return attached_; }
  const std::optional<std::string> &input() const { return input_; }

  /// Each of these tells whether the option at hand is `name`, and if so takes its value.
  bool is(std::string_view name);
  bool flag(std::string_view name, bool &value);
  bool text(std::string_view name, std::string &value);
  /// One of the compiler's options.
  bool option(const OptionRow &row, Options &options);
  /// Any of those that --help lists.
  bool anyOption(Options &options);
  /// Suggests one of the names that were asked for.
  [[noreturn]] void unknown(const char *what) const;

private:
  Span<char *> rest_;
  std::string_view name_;
  std::optional<std::string_view> attached_;
  std::optional<std::string> input_;
  std::vector<std::string_view> asked_;
  std::vector<std::string> *words_ = nullptr;
  bool (*isWord_)(std::string_view) = nullptr;
  bool optionsEnded_ = false;
};

/// Writes to standard error.
void say(std::string_view text);
void show(const Diagnostic &diagnostic, std::string_view fileName);
/// Writes to standard output, and gives kSuccess.
int answer(std::string_view text);
/// Throws UsageError if `path` is standard output and that is a terminal.
void refuseBinaryOnTerminal(const std::string &path);

/// With SPIRULE_COVERAGE=FILE in the environment, appends the names of the rules that fired to
/// FILE.
class Coverage {
public:
  explicit Coverage(const RuleSet &rules);
  Coverage(const Coverage &) = delete;
  ~Coverage();
  /// Null if nothing is recorded.
  uint8_t *fired() { return fired_.empty() ? nullptr : fired_.data(); }

private:
  const RuleSet &rules_;
  const char *path_;
  std::vector<uint8_t> fired_;
};

/// Calls `body`, and turns what it throws into a message and an exit code.
int reportingErrors(const char *name, const std::function<int()> &body);
/// Prepares the process, and does the same.
int runProgram(const char *name, int count, char **words, int (*body)(Arguments &));

} // namespace spirule::cli
