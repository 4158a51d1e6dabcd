// The invocations of a subgroup. One variable says which this is, and each number that may differ
// between them is a choice by that variable. So setting it gives another invocation's value.
#include "Path.h"

namespace spirule::prove {

using Args = const DataList &;

Bits Path::freshInEach(unsigned width, unsigned level) {
  if (!invocation_ || level == invocation_->width)
    return fresh(width);
  Bits odd = freshInEach(width, level + 1), even = freshInEach(width, level + 1);
  return f.choice(f.slice(invocation_, level, 1), odd, even);
}

void Path::addInvocationModels(Primitives &models) {
  auto invocation = [](Path &p) {
    ++p.dependencies_;
    if (!p.invocation_)
      throw Unmodelled{"a subgroup"};
    return p.invocation_;
  };
  models["FormSubgroup"] = [](Path &p, Args a) {
    if (!p.invocation_)
      p.invocation_ = p.fresh(known(a[0]));
    p.limits.upTo("invocations", int64_t{1} << p.invocation_->width);
    return a[0];
  };
  models["ThisInvocation"] = [=](Path &p, Args) {
    return p.data.bits(p.f.resizeU(invocation(p), 64));
  };
  models["AnyIntInEach"] = [](Path &p, Args) { return p.data.bits(p.freshInEach(64)); };
  models["InEachInvocation"] = [=](Path &p, Args a) {
    Bits variable = invocation(p);
    Lane own = p.lanesOf(a[0])[0];
    DataList all;
    for (uint64_t k = 0; k >> variable->width == 0; ++k) {
      Substitution there(p.f);
      there.replace(variable, p.f.constant(k, variable->width));
      // At an earlier op, other invocations may have been active than are now.
      if (p.isInPast_)
        there.replace(own.bits, p.freshInEach(own.bits->width));
      all.push_back(p.withLanes(own.type, {{own.type, there.of(own.bits), there.of(own.poison)}},
                                p.node(a[0]).converted));
    }
    return p.data.list(all);
  };
}

} // namespace spirule::prove
