// The values of options, as text. Each parser gives nothing for a text that is not one.
#pragma once

#include "spirule/spirule.h"

#include <charconv>

namespace spirule::cli {

/// No text is true.
inline std::optional<bool> parseBool(std::string_view text) {
  if (text.empty() || text == "1" || text == "true" || text == "True" || text == "TRUE")
    return true;
  if (text == "0" || text == "false" || text == "False" || text == "FALSE")
    return false;
  return std::nullopt;
}

template <class T> std::optional<T> parseInteger(std::string_view text) {
  T value = 0;
  auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size())
    return std::nullopt;
  return value;
}

inline std::optional<Emit> parseEmit(std::string_view text) {
  if (text == "spv")
    return Emit::Spirv;
  if (text == "mlir")
    return Emit::Mlir;
  if (text == "llvm")
    return Emit::Llvm;
  return std::nullopt;
}

/// Adds the items that are not blank.
inline void splitAtCommas(std::string_view text, std::vector<std::string> &items) {
  while (!text.empty()) {
    std::string_view item = text.substr(0, text.find(','));
    text.remove_prefix(std::min(item.size() + 1, text.size()));
    if (size_t first = item.find_first_not_of(' '); first != std::string_view::npos)
      items.emplace_back(item.substr(first, item.find_last_not_of(' ') + 1 - first));
  }
}

} // namespace spirule::cli
