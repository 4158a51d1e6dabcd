// What the signatures of the spirv ops cannot say: literals, and the shape of regions.
#include "dialects/syntax/SPIRV.h"
#include "generated/ops/SPIRVArithmetic.h"
#include "generated/ops/SPIRVBase.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVMemory.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule::text::spirv {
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

std::string verifyConstruct(const OpView &op) {
  Type type = op.body.type(op.op);
  Components components(op.terms, type);
  if (components.count < 0)
    return {};
  bool isVector = op.terms.is<VectorType>(type);
  Int given = 0;
  for (Value constituent : op.operands()) {
    Type part = op.body.type(constituent);
    Int lanes = 1;
    if (Components piece(op.terms, part); isVector && op.terms.is<VectorType>(part))
      part = piece.uniform, lanes = piece.count;
    if (given < components.count && part != components[given] && !op.terms.is<PointerType>(part))
      return "has a constituent of another type than the result has there";
    given += lanes;
  }
  if (given != components.count)
    return "gives " + std::to_string(given) + " of the result's " +
           std::to_string(components.count) + " elements";
  return {};
}

std::string verifyStructured(const OpView &op) {
  const Body &body = op.body;
  Block last;
  unsigned blocks = 0;
  for (Block block : body.blocks(op.region(0))) {
    if (last && body.lastOp(last) && body.kind(body.lastOp(last)) == op::spirv_mlir_merge)
      return "has a 'spirv.mlir.merge' outside its last block";
    last = block;
    ++blocks;
  }
  if (!last)
    return {};
  Op merge = body.firstOp(last);
  if (!merge || body.kind(merge) != op::spirv_mlir_merge)
    return "must end in a block that holds only 'spirv.mlir.merge'";
  if (op.kind() == op::spirv_mlir_selection)
    return blocks < 2 ? "must have a header block" : "";
  if (blocks < 4)
    return "must have an entry, a header, a continue and a merge block";
  Block entry = body.entry(op.region(0));
  Op branch = body.lastOp(entry);
  if (!branch || body.kind(branch) != op::spirv_Branch || body.edges(branch).size() != 1 ||
      body.successor(body.edges(branch)[0]) != body.nextBlock(entry))
    return "must have an entry block that branches to the second block";
  return {};
}

std::string verifySwitch(const OpView &op) {
  auto literals = op.terms.as<DenseAttr>(op.attr(key::spirv_literals));
  auto cases = static_cast<Int>(op.successors(1).size());
  if (!literals)
    return cases == 0 ? "" : "needs a literal for each target";
  Flattened given(op.terms, literals->type);
  return given.count == cases && given.scalar == op.body.type(op.operand(0))
             ? ""
             : "needs a literal of the selector's type for each target";
}

std::string verifyWrapped(const OpView &op) {
  const Body &body = op.body;
  Block block = body.entry(op.region(0));
  Op wrapped = block ? body.firstOp(block) : Op{};
  Op yield = wrapped ? body.opAfter(wrapped) : Op{};
  if (!yield || body.kind(wrapped) < node::FirstOp || body.kind(yield) != op::spirv_mlir_yield ||
      body.operands(yield).size() != 1 || body.operand(yield, 0) != wrapped ||
      body.type(wrapped) != body.type(op.op))
    return "must hold one op, and yield its result";
  return {};
}

} // namespace

std::string verifyOp(const OpView &op, Op parent) {
  switch (op.kind()) {
  case op::spirv_Constant:
    return isLiteralOf(op.terms, op.attr(key::value), op.body.type(op.op))
               ? ""
               : "has a value that does not fit its type";
  case op::spirv_GlobalVariable: {
    Attribute first = op.attr(key::spirv_initializer);
    return !op.terms.is<DenseAttr>(first) ||
                   isLiteralOf(op.terms, first,
                               op.terms.as<PointerType>(op.held(key::spirv_type))->pointee)
               ? ""
               : "has an initializer that does not fit its type";
  }
  case op::spirv_CompositeConstruct:
    return verifyConstruct(op);
  case op::spirv_mlir_selection:
  case op::spirv_mlir_loop:
    return verifyStructured(op);
  case op::spirv_mlir_merge:
    return parent && (op.body.kind(parent) == op::spirv_mlir_selection ||
                      op.body.kind(parent) == op::spirv_mlir_loop)
               ? ""
               : "must be in a 'spirv.mlir.selection' or a 'spirv.mlir.loop'";
  case op::spirv_Switch:
    return verifySwitch(op);
  case op::spirv_SpecConstantOperation:
    return verifyWrapped(op);
  default:
    return {};
  }
}

} // namespace spirule::text::spirv
