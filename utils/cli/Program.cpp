// The parts that the programs share.
#include "cli/Program.h"

#include "cli/Files.h"
#include "compile/Diagnostics.h"
#include "support/Threads.h"

#include <algorithm>
#include <climits>
#include <csignal>
#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

namespace spirule::cli {

bool Arguments::next() {
  while (!rest_.empty()) {
    std::string_view word = rest_[0];
    rest_ = rest_.drop(1);
    if (optionsEnded_ || word.size() < 2 || word[0] != '-' || (words_ && isWord_(word))) {
      if (words_)
        words_->emplace_back(word);
      else if (input_)
        throw UsageError{"two inputs, '" + *input_ + "' and '" + std::string(word) + "'"};
      input_ = word;
    } else if (word == "--") {
      optionsEnded_ = true;
    } else {
      word.remove_prefix(word[1] == '-' ? 2 : 1);
      name_ = word.substr(0, word.find('='));
      attached_.reset();
      if (name_.size() < word.size())
        attached_ = word.substr(name_.size() + 1);
      asked_.clear();
      return true;
    }
  }
  return false;
}

bool Arguments::is(std::string_view name) {
  asked_.push_back(name);
  return name == name_;
}

bool Arguments::flag(std::string_view name, bool &value) {
  if (!is(name))
    return false;
  std::optional<bool> given = parseBool(attached_.value_or(""));
  if (!given)
    throw UsageError{"--" + std::string(name) + " takes true, false or no value"};
  value = *given;
  return true;
}

bool Arguments::text(std::string_view name, std::string &value) {
  if (!is(name))
    return false;
  if (!attached_ && !rest_.empty()) {
    attached_ = rest_[0];
    rest_ = rest_.drop(1);
  }
  value = attached_.value_or("");
  if (value.empty())
    throw UsageError{(name.size() == 1 ? "-" : "--") + std::string(name) + " needs a value"};
  return true;
}

bool Arguments::option(const OptionRow &row, Options &options) {
  std::string value(attached_.value_or(""));
  if (!(row.needsValue() ? text(row.name, value) : is(row.name)))
    return false;
  if (std::optional<std::string> fault = row.apply(options, value))
    throw UsageError{*fault};
  return true;
}

bool Arguments::anyOption(Options &options) {
  return std::ranges::any_of(optionTable(), [&](const OptionRow &row) {
    return !row.help.empty() && option(row, options);
  });
}

void Arguments::unknown(const char *what) const {
  throw UsageError{std::string("unknown ") + what + " '" + std::string(name_) + "'" +
                   suggestion(name_, asked_)};
}

void say(std::string_view text) { writeAll(STDERR_FILENO, text); }

void show(const Diagnostic &diagnostic, std::string_view fileName) {
  const char *plain = std::getenv("NO_COLOR"), *terminal = std::getenv("TERM");
  bool colour = !(plain && *plain) && terminal && std::string_view(terminal) != "dumb" &&
                isatty(STDERR_FILENO);
  say(diagnostic.format(fileName, colour));
}

int answer(std::string_view text) {
  writeOutputs({{"-", text}});
  return kSuccess;
}

void refuseBinaryOnTerminal(const std::string &path) {
  if (path == "-" && isatty(STDOUT_FILENO))
    throw UsageError{"a binary is not written to a terminal; give -o FILE or --emit=mlir"};
}

Coverage::Coverage(const RuleSet &rules) : rules_(rules), path_(std::getenv("SPIRULE_COVERAGE")) {
  if (path_ && *path_)
    fired_.resize(rules.rules.size());
}

Coverage::~Coverage() {
  std::string names;
  for (size_t i = 0; i < fired_.size(); ++i)
    if (fired_[i])
      names.append(rules_.rules[i].name).append("\n");
  if (names.empty())
    return;
  // One appending write, so that tests that run side by side do not mix their lines.
  int file = open(path_, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (file < 0 || !writeAll(file, names))
    show({Severity::Warning, "cannot record the rules that fired"}, path_);
  if (file >= 0)
    close(file);
}

int runProgram(const char *name, int count, char **words, int (*body)(Arguments &)) {
  // A closed pipe and a limit on file size then show as failed writes.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  enlargeMainStack();
#ifdef __GLIBC__
  // The program soon ends, so malloc may keep what is freed for the next stage, and grow in large
  // steps.
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  mallopt(M_TOP_PAD, 1 << 20);
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
#endif
  Arguments arguments(count, words);
  return reportingErrors(name, [&] { return body(arguments); });
}

int reportingErrors(const char *name, const std::function<int()> &body) {
  try {
    return body();
  } catch (const UsageError &error) {
    show({Severity::Error, error.message, {std::string("try '") + name + " --help'"}}, name);
    return kBadCommandLine;
  } catch (const FileError &error) {
    show({Severity::Error, error.message}, name);
  } catch (const std::bad_alloc &) {
    show({Severity::Error, "out of memory"}, name);
  }
  return kBadInput;
}

} // namespace spirule::cli
