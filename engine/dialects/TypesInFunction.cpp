// The types that a function uses, for the rules that choose its float controls.
#include "generated/rules/types/FloatControls.h"
#include "spirule/rewrite/Primitives.h"

#include "llvm/ADT/DenseSet.h"

namespace spirule::prim {

List<Type> TypesInFunction(Rewriter &rw) {
  const Body &body = *rw.body;
  llvm::SmallDenseSet<uint32_t, 32> seen;
  ListBuilder found;
  body.walk(body.top(), [&](Op op) {
    for (Value operand : body.operands(op))
      if (Type type = body.type(operand); seen.insert(type.id).second)
        found.append(rw, {toWord(type)});
  });
  return found.words();
}

} // namespace spirule::prim
