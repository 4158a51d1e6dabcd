// Where `loc(...)` says that an op came from. Reading skips locations, so they are looked up here.
#pragma once

#include "text/Text.h"

#include <unordered_map>

namespace spirule::text {

class Scanner;

/// Of a call site, that of the callee. Of fused locations, the first file and the first name.
struct Origin {
  std::string file = {}, name = {}; ///< Empty if the location has none.
  uint32_t line = 0, column = 0;

  bool empty() const { return file.empty() && name.empty(); }
};

/// For one thread, and a source that readModule has read with the rewriter's terms. The first
/// question about a function reads it again.
class Origins {
public:
  Origins(Rewriter &rewriter, const Source &source) : reader_(rewriter), source_(source) {}

  /// Of the op or block argument with this Node::location. Empty if it has no `loc(...)`.
  Origin find(Location location);

private:
  Origin read(Location at, unsigned depth);
  Origin read(Scanner &scanner, unsigned depth);

  Reader reader_;
  const Source &source_;
  /// Where the `loc` of each op is, in the functions that `seen_` marks and outside all functions.
  std::unordered_map<Location, Location> places_;
  std::vector<bool> seen_;
  /// By the place of their definition.
  std::unordered_map<Location, Origin> aliases_;
};

} // namespace spirule::text
