// The types that a function uses, for the rules that choose its float controls.
#include "generated/rules/types/FloatControls.h"
#include "spirule/rewrite/Primitives.h"

#include <vector>

namespace spirule::prim {

List<Type> TypesInFunction(Rewriter &rw) {
  const Body &body = *rw.body;
  std::vector<bool> seen(rw.terms.size());
  ListBuilder found;
  body.walk(body.top(), [&](Op op) {
    for (Value operand : body.operands(op))
      if (Type type = body.type(operand); !seen[type.id]) {
        seen[type.id] = true;
        found.append(rw, {toWord(type)});
      }
  });
  return found.words();
}

} // namespace spirule::prim
