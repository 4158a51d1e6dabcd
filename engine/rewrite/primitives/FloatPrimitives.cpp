// The primitives between a number and its encoding in a float type.
#include "generated/prelude/Primitives.h"
#include "ir/Numbers.h"
#include "spirule/rewrite/Primitives.h"

namespace spirule::prim {
namespace {

bool isSupportedFloat(const Terms &terms, Type type) {
  NumberType number = numberTypeOf(terms, type);
  return number.kind == NumberType::Floating && number.width <= 64;
}

} // namespace

bool FloatBits(Rewriter &rw, Type type, Float number, Int &result) {
  Type scalar = ScalarOf(rw, type);
  return isSupportedFloat(rw.terms, scalar) && floatToBits(rw.terms, scalar, number, result);
}

bool FloatFromBits(Rewriter &rw, Type type, Int bits, Float &result) {
  Type scalar = ScalarOf(rw, type);
  if (!isSupportedFloat(rw.terms, scalar))
    return false;
  result = floatFromBits(rw.terms, scalar, bits);
  return true;
}

} // namespace spirule::prim
