// What reading a file finds beside its ops. After readModule it only serves to be read.
#pragma once

#include "ir/SymbolTable.h"
#include "spirule/text/Syntax.h"
#include "text/Text.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace spirule::text {

struct Alias {
  Term term;
  /// How deep it nests, and how long its text is with other aliases written out.
  uint32_t depth = 0;
  size_t size = 0;
};

/// Where a type stands in the text. It holds for the function that is read in this `epoch`.
struct WrittenType {
  Type type;
  uint32_t epoch;
  Location at;
  uint32_t length;
};

struct FunctionText {
  Location begin = 0, end = 0;
  /// What it sees.
  std::shared_ptr<const SymbolTable> symbols = {};

  /// What its header gave, if only its body, at `region`, is left to be read.
  Location region = 0, location = 0;
  OpKind kind = node::None;
  Term attrs = {};
  Arguments arguments = {};
  std::vector<WrittenType> types = {};
};

struct FileState {
  ReadOptions options;
  /// Whether functions are deferred only so that threads can read them.
  bool onThreads = false;
  /// Whether an alias is defined after a function, which must not see it.
  bool hasLateAlias = false;
  /// By name, with its `!` or `#`.
  std::unordered_map<std::string_view, Alias> aliases;
  /// The hexadecimal text of each builtin resource.
  std::unordered_map<std::string, std::string_view> resources;
  bool resourcesRead = false;
  /// The ops in which zeros stand for a long constant.
  std::unordered_set<Location> opsWithWeights;
  /// The `loc(...)` of the op or argument at each place, as a LocationAttr.
  std::unordered_map<Location, Attribute> locations;

  /// Each of these is in the order of the text. The locations are those outside functions.
  std::vector<FunctionText> functions;
  std::vector<TrailingLocation> trailingLocations;
  std::vector<Location> locationAliases;

  FunctionText &functionAt(Location begin) {
    return *std::ranges::lower_bound(functions, begin, {}, &FunctionText::begin);
  }

  std::once_flag linesIndexed, locationAliasesIndexed;
  std::unordered_map<std::string_view, Location> locationAliasesByName;
  std::vector<Location> lineStarts;
};

} // namespace spirule::text
