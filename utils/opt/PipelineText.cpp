// Reading pipelines and pass options, in mlir-opt's syntax.
#include "cli/Program.h"
#include "compile/Diagnostics.h"
#include "opt/Pipeline.h"

#include <algorithm>

namespace spirule {
namespace {

using cli::UsageError;

constexpr std::string_view kSpace = " \t\r\n";
constexpr unsigned kMaxPipelineDepth = 100;

void skipSpace(std::string_view &text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
}

bool take(std::string_view &text, char wanted) {
  skipSpace(text);
  if (!text.starts_with(wanted))
    return false;
  text.remove_prefix(1);
  return true;
}

/// Takes the text up to one of `stops` that is outside quotes and braces.
std::string_view takeUntil(std::string_view &text, std::string_view stops) {
  size_t end = 0, depth = 0;
  for (; end < text.size() && (depth != 0 || stops.find(text[end]) == stops.npos); ++end) {
    if (text[end] == '"' || text[end] == '\'') {
      end = text.find(text[end], end + 1);
      if (end == text.npos)
        throw UsageError{"a quote is not closed in '" + std::string(text) + "'"};
    } else if (text[end] == '{') {
      ++depth;
    } else if (text[end] == '}' && depth != 0) {
      --depth;
    }
  }
  std::string_view taken = text.substr(0, end);
  text.remove_prefix(end);
  return taken;
}

std::string_view unwrapped(std::string_view value) {
  for (std::string_view pair : {"\"\"", "''", "{}"})
    if (value.size() >= 2 && value.front() == pair[0] && value.back() == pair[1])
      return value.substr(1, value.size() - 2);
  return value;
}

/// What a phase's option holds, if it is no string.
std::vector<Word> numbersOf(const AttrInfo &option, const std::string &value) {
  auto wrong = [&](const char *wanted) {
    return UsageError{std::string("the pass option '") + option.name + "' takes " + wanted +
                      ", not '" + value + "'"};
  };
  if (option.storage == Storage::Bool) {
    std::optional<bool> given = parseBool(value);
    if (!given)
      throw wrong("true or false");
    return {*given ? 1 : 0};
  }
  std::vector<std::string> items;
  splitAtCommas(value, items);
  std::vector<Word> numbers;
  for (const std::string &item : items) {
    std::optional<Word> number = parseInteger<Word>(item);
    if (!number)
      throw wrong("integers");
    numbers.push_back(*number);
  }
  if (option.storage == Storage::Int && numbers.size() != 1)
    throw wrong("one integer");
  return numbers;
}

const AttrInfo *phaseOption(const KnownPass &pass, std::string_view name) {
  for (const OptionInfo &option : pass.phase ? pass.phase->options : Span<OptionInfo>())
    if (option.attr.name == name)
      return &option.attr;
  return nullptr;
}

Step parseStep(std::string_view &text, Span<KnownPass> passes, unsigned depth) {
  skipSpace(text);
  std::string name(takeUntil(text, "(){}, \t\r\n"));
  if (name.empty())
    throw UsageError{"the pipeline lacks a name before '" + std::string(text) + "'"};
  if (take(text, '(')) {
    if (depth == kMaxPipelineDepth)
      throw UsageError{"the pipeline is nested more than 100 deep"};
    Step nested{.anchor = name};
    if (take(text, ')'))
      return nested;
    do
      nested.steps.push_back(parseStep(text, passes, depth + 1));
    while (take(text, ','));
    if (!take(text, ')'))
      throw UsageError{"the pipeline lacks the ')' that closes '" + name + "('"};
    return nested;
  }
  std::string_view options;
  if (take(text, '{')) {
    options = takeUntil(text, "}");
    if (!take(text, '}'))
      throw UsageError{"the pipeline lacks the '}' that closes '" + name + "{'"};
  }
  std::vector<std::string_view> flags;
  for (const KnownPass &pass : passes) {
    if (pass.flag == name)
      return parsePass(pass, options);
    flags.push_back(pass.flag);
  }
  throw UsageError{"unknown pass '" + name + "'" + suggestion(name, flags)};
}

} // namespace

Step parsePass(const KnownPass &pass, std::string_view options) {
  std::vector<std::string_view> names;
  for (const PassOption &option : pass.options())
    names.emplace_back(option.name);
  Step step{&pass};
  for (skipSpace(options); !options.empty(); skipSpace(options)) {
    std::string name(takeUntil(options, "= \t\r\n")), value;
    if (take(options, '='))
      value = unwrapped(takeUntil(options, kSpace));
    if (std::find(names.begin(), names.end(), name) == names.end())
      throw UsageError{"the pass '" + std::string(pass.flag) + "' has no option '" + name + "'" +
                       suggestion(name, names)};
    if (const AttrInfo *option = phaseOption(pass, name); option && option->storage != Storage::Str)
      numbersOf(*option, value);
    step.given.emplace_back(name, value);
  }
  return step;
}

Step parsePipeline(std::string_view text, Span<KnownPass> passes) {
  Step pipeline = parseStep(text, passes, 0);
  skipSpace(text);
  if (pipeline.pass || !text.empty())
    throw UsageError{"a pipeline stands inside the name of one op, as in 'builtin.module(cse)'"};
  return pipeline;
}

Term phaseOptions(const Step &step, Rewriter &rewriter) {
  Term options;
  for (const auto &[name, value] : step.given) {
    const AttrInfo *option = phaseOption(*step.pass, name);
    if (!option)
      continue;
    Attribute stored;
    if (option->storage == Storage::Str)
      stored = rewriter.storeTerm(rewriter.terms.string(value), Storage::Str);
    else if (std::vector<Word> numbers = numbersOf(*option, value);
             option->storage == Storage::DenseInts)
      stored = rewriter.storeInts(Span<Word>(numbers), option->storage, option->width);
    else
      stored = rewriter.storeInt(numbers[0], option->storage == Storage::Bool ? 1 : option->width);
    options = rewriter.terms.with(options, option->key, stored);
  }
  return options;
}

} // namespace spirule
