// The attributes of each symbol of one module, by the id of its name.
#pragma once

#include "spirule/ir/Body.h"

#include "llvm/ADT/DenseMap.h"

#include <memory>

namespace spirule {

struct SymbolTable : llvm::DenseMap<uint32_t, Term> {
  struct Repetition {
    Str name;
    Location location;
  };
  /// The first symbol whose name was taken already.
  std::optional<Repetition> repeated;
};

/// Of the symbols that stand directly in `block`.
std::shared_ptr<const SymbolTable> symbolsIn(const Terms &terms, const Body &body, Block block);

} // namespace spirule
