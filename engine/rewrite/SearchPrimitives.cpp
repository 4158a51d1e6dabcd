// The primitives that look over a whole function or module, for the rules on memory.
#include "rewrite/Driver.h"
#include "spirule/rewrite/Primitives.h"

#include "generated/rules/memref/Allocation.h"
#include "generated/rules/memref/Atomics.h"

namespace spirule::prim {

List<Value> OpsNamed(Rewriter &rw, Int kind) {
  ListBuilder found;
  if (!rw.body->kinds().has(static_cast<OpKind>(kind)))
    return {};
  for (Op op{1}; op.id < rw.driver().firstNew; ++op.id)
    if (rw.body->kind(op) == kind)
      found.append(rw, {toWord(op)});
  return found.words();
}

Int SymbolCount(Rewriter &rw) {
  const SymbolTable *symbols = rw.driver().surroundings.symbols.get();
  return symbols ? static_cast<Int>(symbols->size()) : 0;
}

} // namespace spirule::prim
