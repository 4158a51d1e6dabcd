// Whether an attribute can be the value of a SPIR-V constant. Types nest deeper than rules may
// call.
#include "generated/ops/SPIRVTypes.h"
#include "generated/prelude/Builtin.h"

namespace spirule {
namespace {

/// The scalar of nested arrays, vectors and matrices, and how many of them there are.
struct Flattened {
  Type scalar;
  Int count = 1;

  Flattened(const Terms &terms, Type type) : scalar(type) {
    while (true) {
      if (auto array = terms.as<ArrayType>(scalar))
        enter(array->element, {array->count});
      else if (auto matrix = terms.as<MatrixType>(scalar))
        enter(matrix->column, {matrix->count});
      else if (auto shared = terms.as<CoopMatrixType>(scalar))
        enter(shared->element, {shared->rows, shared->columns});
      else if (auto vector = terms.as<VectorType>(scalar))
        enter(vector->element, vector->shape.words());
      else if (auto tensor = terms.as<TensorType>(scalar))
        enter(tensor->element, tensor->shape.words());
      else if (auto shaped = terms.as<ArmTensorType>(scalar))
        enter(shaped->element, shaped->shape.words());
      else
        return;
    }
  }
  void enter(Type element, Span<Word> sizes) {
    scalar = element;
    for (Word size : sizes)
      if (__builtin_mul_overflow(count, size, &count))
        count = kDynamic;
  }
  bool operator==(const Flattened &) const = default;
};

/// The types of a composite's elements or members: one for all, or one for each.
struct Components {
  Type uniform;
  List<Type> members;
  Int count = -1;

  Components(const Terms &terms, Type type) {
    if (auto structure = terms.as<StructType>(type)) {
      members = structure->members;
      count = members.size();
    } else if (auto array = terms.as<ArrayType>(type)) {
      uniform = array->element, count = array->count;
    } else if (auto matrix = terms.as<MatrixType>(type)) {
      uniform = matrix->column, count = matrix->count;
    } else if (auto vector = terms.as<VectorType>(type); vector && vector->shape.size() == 1) {
      uniform = vector->element, count = vector->shape[0];
    } else if (auto shared = terms.as<CoopMatrixType>(type)) {
      uniform = shared->element, count = 1;
    }
  }
  Type operator[](Int index) const { return uniform ? uniform : members[index]; }
};

bool isLiteralOf(const Terms &terms, Attribute literal, Type type) {
  if (terms.is<IntAttr>(literal) || terms.is<FloatAttr>(literal))
    return fromWord<Type>(terms.field(literal, 0)) == type;
  if (auto dense = terms.as<DenseAttr>(literal))
    return dense->type == type ||
           (!terms.is<VectorType>(type) && Flattened(terms, dense->type) == Flattened(terms, type));
  auto array = terms.as<ArrayAttr>(literal);
  // A binary's null and undefined composites come as attributes of other kinds.
  if (!array)
    return !terms.is<StringAttr>(literal) && !terms.is<DictAttr>(literal);
  Components components(terms, type);
  if (components.count != array->elements.size())
    return false;
  for (Int i = 0; i < components.count; ++i)
    if (!isLiteralOf(terms, array->elements[i], components[i]))
      return false;
  return true;
}

} // namespace

bool prim::LiteralFits(Rewriter &rw, Attribute literal, Type type) {
  return isLiteralOf(rw.terms, literal, type);
}

} // namespace spirule
