// The primitives that look over a whole function or module, for the rules on memory.
#include "rewrite/Driver.h"
#include "spirule/rewrite/Primitives.h"

#include "generated/prelude/Builtin.h"
#include "generated/rules/memref/Allocation.h"
#include "generated/rules/memref/Sharing.h"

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

List<Value> WrittenArguments(Rewriter &rw) {
  const Body &body = *rw.body;
  std::vector<bool> reached(rw.driver().firstNew);
  std::vector<Value> pending;
  auto reachOperands = [&](Op op) {
    for (Value operand : body.operands(op)) {
      Type type = body.type(operand);
      if ((rw.terms.is<MemRefType>(type) || rw.terms.is<UnrankedMemRefType>(type)) &&
          !reached[operand.id]) {
        reached[operand.id] = true;
        pending.push_back(operand);
      }
    }
  };
  for (Op op{1}; op.id < reached.size(); ++op.id)
    if (OpKind kind = body.kind(op);
        kind >= node::FirstOp &&
        (rw.rules.ops[kind].traits & (trait::Pure | trait::ReadsOnly)) == 0)
      reachOperands(op);
  ListBuilder found;
  while (!pending.empty()) {
    Value written = pending.back();
    pending.pop_back();
    if (body.kind(written) == node::Argument)
      found.append(rw, {toWord(written)});
    else
      reachOperands(body.definingOp(written));
  }
  return found.words();
}

Int SymbolCount(Rewriter &rw) {
  const SymbolTable *symbols = rw.driver().context.symbols.get();
  return symbols ? static_cast<Int>(symbols->size()) : 0;
}

} // namespace spirule::prim
