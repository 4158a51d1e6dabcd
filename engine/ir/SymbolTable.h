// The attributes of each symbol of one module, by the id of its name.
#pragma once

#include "spirule/ir/Term.h"

#include "llvm/ADT/DenseMap.h"

namespace spirule {

struct SymbolTable : llvm::DenseMap<uint32_t, Term> {};

} // namespace spirule
