#include "dialects/passes/FastMath.h"

#include "generated/ops/Arith.h"
#include "spirule/rewrite/Rewriter.h"

#include <algorithm>

namespace spirule {

void assumeFastMath(Rewriter &rewriter, Body &body) {
  Attribute fast = rewriter.storeEnum(enumerant::FastMathFlags_fast, enumeration::FastMathFlags);
  auto holdsFlags = [](const AttrInfo &attr) { return attr.key == key::fastmath; };
  body.walk(body.top(), [&](Op op) {
    if (OpKind kind = body.kind(op);
        kind >= node::FirstOp && std::ranges::any_of(rewriter.rules.ops[kind].attrs, holdsFlags))
      body[op].attrs = rewriter.terms.with(body[op].attrs, key::fastmath, fast);
  });
}

} // namespace spirule
