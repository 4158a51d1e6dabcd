#include "Bits.h"

namespace spirule::prove {

using F = Formula;

Bits Substitution::of(Bits old) {
  if (Bits found = made_.lookup(old))
    return found;
  std::vector<Bits> args;
  args.reserve(old->args.size());
  for (Bits arg : old->args)
    args.push_back(of(arg));
  Bits made = args == old->args ? old : rebuilt(old, args);
  return made_[old] = made;
}

Bits Substitution::rebuilt(Bits old, const std::vector<Bits> &args) {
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

} // namespace spirule::prove
