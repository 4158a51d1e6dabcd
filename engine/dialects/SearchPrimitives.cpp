// The primitives that search a function, a module or a text, for the rules on memory and control.
#include "ir/SymbolTable.h"
#include "rewrite/Driver.h"
#include "spirule/rewrite/Primitives.h"

#include "generated/prelude/Builtin.h"
#include "generated/rules/memref/Allocation.h"
#include "generated/rules/memref/Sharing.h"
#include "generated/rules/scf/Hints.h"

#include "llvm/ADT/StringExtras.h"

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

bool Mentions(Rewriter &rw, Str text, Str part) {
  std::string compact(rw.terms.text(text));
  std::erase_if(compact, llvm::isSpace);
  return compact.find(rw.terms.text(part)) != std::string::npos;
}

Int SymbolCount(Rewriter &rw) {
  const SymbolTable *symbols = rw.driver().context.symbols.get();
  return symbols ? static_cast<Int>(symbols->size()) : 0;
}

} // namespace spirule::prim
