// What reading a file finds beside its ops. After readModule it only serves to be read.
#pragma once

#include "text/Text.h"

#include <mutex>
#include <unordered_map>

namespace spirule::text {

/// The attributes of each symbol of a module, by the id of its name.
using Symbols = std::unordered_map<uint32_t, Term>;

struct Alias {
  Term term;
  /// How deep it nests, and how long its text is with other aliases written out.
  uint32_t depth = 0;
  size_t size = 0;
};

struct FunctionText {
  Location begin, end;
};

struct FileState {
  ReadOptions options;
  /// By name, with its `!` or `#`.
  std::unordered_map<std::string_view, Alias> aliases;
  /// The hexadecimal text of each builtin resource.
  std::unordered_map<std::string, std::string_view> resources;
  bool resourcesRead = false;
  /// The `loc(...)` of the op or argument at each place, as a LocationAttr.
  std::unordered_map<Location, Attribute> locations;
  /// The symbols that the function at each place sees.
  std::unordered_map<Location, std::shared_ptr<const Symbols>> scopes;

  /// Each of these is in the order of the text. The locations are those outside functions.
  std::vector<FunctionText> functions;
  std::vector<TrailingLocation> trailingLocations;
  std::vector<Location> locationAliases;

  std::once_flag linesIndexed, locationAliasesIndexed;
  std::unordered_map<std::string_view, Location> locationAliasesByName;
  std::vector<Location> lineStarts;
};

} // namespace spirule::text
