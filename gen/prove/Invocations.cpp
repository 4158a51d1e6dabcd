// The invocations of a subgroup. One variable says which this is, and each number that may differ
// between them is a choice by that variable. So setting it gives another invocation's value.
#include "Path.h"

namespace spirule::prove {
namespace {

using F = Formula;

class Substitution {
public:
  Substitution(Formulas &formulas, Bits variable, Bits value) : f_(formulas) {
    made_[variable] = value;
  }

  Bits of(Bits old) {
    if (auto found = made_.find(old); found != made_.end())
      return found->second;
    std::vector<Bits> args;
    args.reserve(old->args.size());
    for (Bits arg : old->args)
      args.push_back(of(arg));
    return made_[old] = args == old->args ? old : rebuilt(old, args);
  }

private:
  Bits rebuilt(Bits old, const std::vector<Bits> &args) {
    Bits a = args[0], b = args.back();
    switch (old->kind) {
    case F::Not:
      return f_.invert(a);
    case F::And:
      return f_.all(args);
    case F::Xor:
      return f_.differ(a, b);
    case F::Add:
      return f_.add(a, b);
    case F::Mul:
      return f_.multiply(a, b);
    case F::Shl:
    case F::ShrS:
    case F::ShrU:
      return f_.shift(old->kind, a, b);
    case F::Equal:
      return f_.equal(a, b);
    case F::LessU:
      return f_.lessU(a, b);
    case F::Choice:
      return f_.choice(a, args[1], b);
    case F::Slice:
      return f_.slice(a, old->number, old->width);
    case F::Join:
      return f_.join(a, b);
    case F::SignExtension:
      return f_.resizeS(a, old->width);
    case F::Float:
      return f_.floating(old->floatOp(), old->width, args);
    default:
      return f_.nonlinear(old->kind, a, b);
    }
  }

  Formulas &f_;
  std::unordered_map<Bits, Bits> made_;
};

} // namespace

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
    p.invocation_ = p.fresh(known(a[0]));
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
      Substitution there(p.f, variable, p.f.constant(k, variable->width));
      all.push_back(p.withLanes(own.type, {{own.type, there.of(own.bits), there.of(own.poison)}},
                                p.node(a[0]).converted));
    }
    return p.data.list(all);
  };
}

} // namespace spirule::prove
