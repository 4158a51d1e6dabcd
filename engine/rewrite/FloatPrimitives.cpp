// The primitives between a number and its encoding in a float type.
#include "generated/prelude/Primitives.h"
#include "text/Numbers.h"

namespace spirule::prim {
namespace {

bool isSupportedFloat(const Terms &terms, Type type) {
  text::NumberType number = text::numberTypeOf(terms, type);
  return number.kind == text::NumberType::Floating && number.width <= 64;
}

} // namespace

bool FloatBits(Rewriter &rw, Type type, Float number, Int &result) {
  Type scalar = ScalarOf(rw, type);
  return isSupportedFloat(rw.terms, scalar) && text::floatToBits(rw.terms, scalar, number, result);
}

bool FloatFromBits(Rewriter &rw, Type type, Int bits, Float &result) {
  Type scalar = ScalarOf(rw, type);
  if (!isSupportedFloat(rw.terms, scalar))
    return false;
  result = text::floatFromBits(rw.terms, scalar, bits);
  return true;
}

} // namespace spirule::prim
