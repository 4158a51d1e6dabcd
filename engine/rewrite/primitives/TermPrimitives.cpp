// The primitives on numbers, strings, types and attributes.
#include "spirule/rewrite/Primitives.h"

#include "generated/prelude/Builtin.h"
#include "generated/prelude/Primitives.h"

#include "llvm/ADT/SmallString.h"

#include <string>

namespace spirule::prim {
namespace {

bool isShaped(const Terms &terms, Type type) {
  return terms.is<VectorType>(type) || terms.is<TensorType>(type) ||
         terms.is<ScalableVectorType>(type);
}

bool isFloat(const Terms &terms, Type type) {
  return terms.is<FloatType>(type) || terms.is<BF16Type>(type) || terms.is<NamedFloatType>(type);
}

} // namespace

Str Join(Rewriter &rw, List<Str> parts) {
  llvm::SmallString<128> text;
  for (Str part : parts)
    text += rw.terms.text(part);
  return rw.terms.string(text.str());
}

bool StartsWith(Rewriter &rw, Str text, Str prefix) {
  return rw.terms.text(text).starts_with(rw.terms.text(prefix));
}

Str Decimal(Rewriter &rw, Int number) { return rw.terms.string(std::to_string(number)); }

Type scalarOfAny(Rewriter &rw, Type type) {
  switch (rw.terms.ctor(type)) {
  case VectorType::kId:
    return VectorType::read(rw.terms, type).element;
  case ScalableVectorType::kId:
    return ScalableVectorType::read(rw.terms, type).element;
  case TensorType::kId:
    return TensorType::read(rw.terms, type).element;
  case UnrankedTensorType::kId:
    return UnrankedTensorType::read(rw.terms, type).element;
  default:
    return type;
  }
}

Type anyWithScalar(Rewriter &rw, Type type, Type element) {
  if (auto vector = rw.terms.as<VectorType>(type))
    return rw.terms.get(VectorType{vector->shape, element});
  if (auto vector = rw.terms.as<ScalableVectorType>(type))
    return rw.terms.get(ScalableVectorType{vector->shape, vector->scalable, element});
  if (auto tensor = rw.terms.as<TensorType>(type))
    return rw.terms.get(TensorType{tensor->shape, element, tensor->encoding});
  return rw.terms.is<UnrankedTensorType>(type) ? rw.terms.get(UnrankedTensorType{element})
                                               : element;
}

bool bitWidthOfAny(Rewriter &rw, Type type, Int &result) {
  Type scalar = ScalarOf(rw, type);
  switch (rw.terms.ctor(scalar)) {
  case IntType::kId:
  case SignedType::kId:
  case UnsignedType::kId:
  case FloatType::kId:
    result = rw.terms.field(scalar, 0);
    return true;
  case BF16Type::kId:
    result = 16;
    return true;
  case NamedFloatType::kId:
    result = NamedFloatType::read(rw.terms, scalar).width;
    return true;
  default:
    return false;
  }
}

Attribute Lookup(Rewriter &rw, Attribute dict, Str name) { return rw.entry(dict, name); }

Attribute WithEntry(Rewriter &rw, Attribute dict, Str name, Attribute value) {
  if (auto wrapped = rw.terms.as<DictAttr>(dict))
    return rw.terms.get(DictAttr{rw.terms.with(wrapped->entries, name, value)});
  return rw.terms.with(rw.terms.ctor(dict) == kDictCtor ? dict : Term{}, name, value);
}

bool FloatOfType(Rewriter &rw, Type type, Float number, Attribute &result) {
  Int bits = 0;
  if (!FloatBits(rw, ScalarOf(rw, type), number, bits))
    return false;
  result = isShaped(rw.terms, type) ? rw.terms.get(DenseAttr{type, Span<Word>(&bits, 1)})
                                    : rw.terms.get(FloatAttr{type, bits});
  return true;
}

bool IntOfType(Rewriter &rw, Type type, Int number, Attribute &result) {
  Type scalar = ScalarOf(rw, type);
  if (isFloat(rw.terms, scalar))
    return FloatOfType(rw, type, static_cast<Float>(number), result);
  Int width = 64;
  if (!rw.terms.is<IndexType>(scalar) && !BitWidth(rw, scalar, width))
    return false;
  number = width == 1 || rw.terms.is<UnsignedType>(scalar) ? Unsigned(rw, number, width)
                                                           : Signed(rw, number, width);
  result = isShaped(rw.terms, type) ? rw.terms.get(DenseAttr{type, Span<Word>(&number, 1)})
                                    : rw.intern(IntAttr::kId, toWord(type), number);
  return true;
}

Attribute DenseOf(Rewriter &rw, Type type, List<Int> elements) {
  Int period = rw.terms.is<ComplexType>(ScalarOf(rw, type)) ? 2 : 1;
  bool splat = elements.size() > period;
  for (Int i = period; splat && i < elements.size(); ++i)
    splat = elements[i] == elements[i - period];
  return rw.terms.get(DenseAttr{type, splat ? elements.words().take(period) : elements.words()});
}

bool ElementsOf(Rewriter &rw, Attribute attribute, List<Int> &result) {
  if (auto array = rw.terms.as<DenseArrayAttr>(attribute)) {
    result = array->elements;
    return true;
  }
  auto dense = rw.terms.as<DenseAttr>(attribute);
  Int count = 0;
  // Each shaped type has its shape first.
  if (!dense || !isShaped(rw.terms, dense->type) ||
      !Product(rw, rw.terms.elements<Int>(fromWord<Term>(rw.terms.field(dense->type, 0))), count))
    return false;
  Int period = rw.terms.is<ComplexType>(ScalarOf(rw, dense->type)) ? 2 : 1;
  result = dense->elements;
  if (result.size() != period || count == 1)
    return true;
  if (count > kLongestList) {
    rw.because("a constant has more than 1,048,576 elements");
    return false;
  }
  Word *words = rw.scratch(count * period);
  for (Int i = 0; i < count * period; ++i)
    words[i] = result[i % period];
  result = Span<Word>(words, count * period);
  return true;
}

bool Refuse(Rewriter &rw, Str reason, Word &) {
  rw.because(rw.terms.text(reason));
  return false;
}

} // namespace spirule::prim
