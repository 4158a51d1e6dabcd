// The members of Options by name, for the command line, the C API and the MLIR plugin.
#pragma once

#include "spirule/spirule.h"

#include <charconv>

namespace spirule {

struct OptionRow {
  std::string_view name;
  /// What --help calls the value: empty for a switch, in brackets if it may be left out, and as in
  /// "a|b" where those are all the values.
  std::string_view value;
  /// Empty for an option that the command line spells in its own way.
  std::string_view help;
  /// Gives null, or else what the option takes. A list grows.
  const char *(*set)(Options &, const OptionRow &, std::string_view text);
  void (*reset)(Options &);

  bool needsValue() const { return !value.empty() && value[0] != '['; }
  /// As in "--emit" or "-g".
  std::string flag() const;
  /// Gives a message if `text` is not one of its values.
  std::optional<std::string> apply(Options &options, std::string_view text) const;
};

Span<OptionRow> optionTable();
/// Null if there is none.
const OptionRow *findOption(std::string_view name);
/// The lines of --help.
std::string describeOptions();

/// No text is true.
std::optional<bool> parseBool(std::string_view text);

template <class T> std::optional<T> parseInteger(std::string_view text) {
  T value = 0;
  auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size())
    return std::nullopt;
  return value;
}

/// Adds the items that are not blank.
void splitAtCommas(std::string_view text, std::vector<std::string> &items);

} // namespace spirule
