// Converting floats from and to text.
#include "ir/Numbers.h"

#include "generated/prelude/Builtin.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"

#include <charconv>

namespace spirule {
namespace {

using llvm::APFloat;

struct NamedFloat {
  std::string_view name;
  Int width;
  APFloat::Semantics semantics;
};

constexpr NamedFloat kNamedFloats[] = {
    {"f4E2M1FN", 4, APFloat::S_Float4E2M1FN},   {"f6E2M3FN", 6, APFloat::S_Float6E2M3FN},
    {"f6E3M2FN", 6, APFloat::S_Float6E3M2FN},   {"f8E3M4", 8, APFloat::S_Float8E3M4},
    {"f8E4M3", 8, APFloat::S_Float8E4M3},       {"f8E4M3B11FNUZ", 8, APFloat::S_Float8E4M3B11FNUZ},
    {"f8E4M3FN", 8, APFloat::S_Float8E4M3FN},   {"f8E4M3FNUZ", 8, APFloat::S_Float8E4M3FNUZ},
    {"f8E5M2", 8, APFloat::S_Float8E5M2},       {"f8E5M2FNUZ", 8, APFloat::S_Float8E5M2FNUZ},
    {"f8E8M0FNU", 8, APFloat::S_Float8E8M0FNU}, {"tf32", 19, APFloat::S_FloatTF32},
    {"f80", 80, APFloat::S_x87DoubleExtended},  {"f128", 128, APFloat::S_IEEEquad}};

const llvm::fltSemantics &semanticsOf(const Terms &terms, Type type) {
  if (auto named = terms.as<NamedFloatType>(type))
    for (const NamedFloat &known : kNamedFloats)
      if (known.name == terms.text(named->name))
        return APFloat::EnumToSemantics(known.semantics);
  if (terms.is<BF16Type>(type))
    return APFloat::BFloat();
  Int width = numberTypeOf(terms, type).width;
  return width == 16   ? APFloat::IEEEhalf()
         : width == 32 ? APFloat::IEEEsingle()
                       : APFloat::IEEEdouble();
}

double toDouble(std::string_view digits) {
  double value = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc{})
    return value;
  // Too large or too small: the nearest is an infinity or a zero.
  APFloat nearest(0.0);
  llvm::consumeError(nearest.convertFromString(digits, APFloat::rmNearestTiesToEven).takeError());
  return nearest.convertToDouble();
}

} // namespace

Int NumberType::normalise(uint64_t bits) const {
  if (width >= 64)
    return static_cast<Int>(bits);
  if (width == 0)
    return 0;
  bits <<= 64 - width;
  if (kind == Unsigned || kind == Floating || isBool())
    return static_cast<Int>(bits >> (64 - width));
  return static_cast<Int>(bits) >> (64 - width);
}

NumberType numberTypeOf(const Terms &terms, Type type) {
  switch (terms.ctor(type)) {
  case IntType::kId:
    return {NumberType::Signless, terms.as<IntType>(type)->width};
  case SignedType::kId:
    return {NumberType::Signed, terms.as<SignedType>(type)->width};
  case UnsignedType::kId:
    return {NumberType::Unsigned, terms.as<UnsignedType>(type)->width};
  case IndexType::kId:
    return {NumberType::Signless, 64};
  case FloatType::kId:
    return {NumberType::Floating, terms.as<FloatType>(type)->width};
  case BF16Type::kId:
    return {NumberType::Floating, 16};
  case NamedFloatType::kId:
    return {NumberType::Floating, terms.as<NamedFloatType>(type)->width};
  default:
    return {};
  }
}

Int namedFloatWidth(std::string_view name) {
  for (const NamedFloat &known : kNamedFloats)
    if (known.name == name)
      return known.width;
  return 0;
}

bool encodeFloat(const Terms &terms, Type type, std::string_view digits, bool negative, Int &bits) {
  // A literal is a double first, as in MLIR, so that both read the same number.
  return floatToBits(terms, type, negative ? -toDouble(digits) : toDouble(digits), bits);
}

double floatFromBits(const Terms &terms, Type type, Int bits) {
  if (auto ieee = terms.as<FloatType>(type); ieee && ieee->width >= 32)
    return ieee->width == 64 ? __builtin_bit_cast(double, bits)
                             : __builtin_bit_cast(float, static_cast<uint32_t>(bits));
  const llvm::fltSemantics &semantics = semanticsOf(terms, type);
  APFloat number(semantics, llvm::APInt(APFloat::getSizeInBits(semantics),
                                        static_cast<uint64_t>(bits), false, true));
  bool inexact = false;
  number.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &inexact);
  return number.convertToDouble();
}

bool floatToBits(const Terms &terms, Type type, double value, Int &bits) {
  if (auto ieee = terms.as<FloatType>(type); ieee && ieee->width >= 32) {
    bits = ieee->width == 64 ? __builtin_bit_cast(Int, value)
                             : __builtin_bit_cast(uint32_t, static_cast<float>(value));
    return true;
  }
  const llvm::fltSemantics &semantics = semanticsOf(terms, type);
  if ((__builtin_signbit(value) != 0 && !APFloat::semanticsHasSignedRepr(semantics)) ||
      (!__builtin_isfinite(value) && !APFloat::semanticsHasNaN(semantics)))
    return false;
  APFloat number(value);
  bool inexact = false;
  number.convert(semantics, APFloat::rmNearestTiesToEven, &inexact);
  bits = static_cast<Int>(number.bitcastToAPInt().getZExtValue());
  return true;
}

Float readFloat(const Terms &terms, Attribute stored, Int fallback) {
  auto number = terms.as<FloatAttr>(stored);
  return number ? floatFromBits(terms, number->type, number->bits) : static_cast<Float>(fallback);
}

Attribute storeFloat(Terms &terms, Float number, unsigned width) {
  FloatAttr stored{terms.get(FloatType{width})};
  floatToBits(terms, stored.type, number, stored.bits);
  return terms.get(stored);
}

static void append(const llvm::fltSemantics &semantics, Int bits, std::string &out) {
  llvm::APInt encoding(APFloat::getSizeInBits(semantics), static_cast<uint64_t>(bits), false, true);
  APFloat number(semantics, encoding);
  llvm::SmallString<64> text;
  if (number.isFinite()) {
    // Six digits if they give the number back, else all of them if that leaves a point.
    number.toString(text, 6, 0, false);
    if (!APFloat(semantics, text).bitwiseIsEqual(number)) {
      text.clear();
      number.toString(text);
    }
  }
  if (!text.str().contains('.')) {
    text.clear();
    encoding.toString(text, 16, false, true);
  }
  out.append(text.data(), text.size());
}

void appendFloat(const Terms &terms, Type type, Int bits, std::string &out) {
  append(semanticsOf(terms, type), bits, out);
}

void appendDouble(double value, std::string &out) {
  append(APFloat::IEEEdouble(), toWord(value), out);
}

} // namespace spirule
