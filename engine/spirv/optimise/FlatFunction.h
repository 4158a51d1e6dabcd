// A function whose merge instructions are ordinary ops, and the edits that every pass on it makes.
#pragma once

#include "spirule/rewrite/Rewriter.h"
#include "spirv/binary/Assembler.h"
#include "spirv/binary/Dialect.h"

#include "llvm/ADT/DenseMap.h"

namespace spirule::optimise {

/// What a module's header says about the form of its code.
struct Environment {
  /// Whether control flow must be structured, as a shader's must.
  bool structured = true;
  /// Whether any memory is decorated as volatile or coherent.
  bool sharesMemory = false;
  /// The minor version.
  Int version = 0;
};

/// Whether an op only names something at module level, and so is no instruction.
inline bool isReference(OpKind kind) {
  return kind == op::spirv_Constant || kind == op::spirv_mlir_addressof ||
         kind == op::spirv_Undef || kind == op::spirv_mlir_referenceof ||
         kind == op::spirv_EXT_ConstantCompositeReplicate;
}
inline bool isChain(OpKind kind) {
  return kind == op::spirv_AccessChain || kind == op::spirv_InBoundsAccessChain;
}

class FlatFunction {
public:
  FlatFunction(Rewriter &rewriter, Body &body, const Environment &environment);

  Rewriter &rewriter;
  Terms &terms;
  Body &body;
  const Environment &environment;

  Region region() const { return body.regions(function_)[0]; }
  Block entry() const { return body.entry(region()); }
  uint32_t traits(Op op) const { return rewriter.rules.traits[body.kind(op)]; }
  /// Of a scalar integer constant.
  std::optional<Int> numberOf(Value value) const;

  /// Makes `from` mean `to`: at once for `resolve`, and for every op at `commit`.
  void replace(Value from, Value to);
  Value resolve(Value value) {
    return value.id < replacements_.size() && replacements_[value.id] ? follow(value) : value;
  }
  void resolveUses(Op op);
  /// Ends a pass. `resolved` says that it has already resolved every use.
  void commit(bool resolved = false);

  /// A reference that dominates every op. It gets its place at `commit`.
  Value reference(OpKind kind, Type type, Term attrs);
  Value undefined(Type type) { return reference(op::spirv_Undef, type, {}); }
  Value constant(Type type, Attribute value) {
    return reference(op::spirv_Constant, type, terms.dict({{key::value, value}}));
  }

  /// Each of these adds an op after `position`, and moves that past it.
  Op add(Position &position, OpKind kind, Type type, Term attrs, Location location,
         Span<Value> operands = {}, Span<Extra> extras = {});
  Op addBranch(Position &position, Block to, Span<Value> passed, Location location) {
    return add(position, op::spirv_Branch, {}, {}, location, {},
               {body.addEdge(to, passed, location)});
  }
  Op addVariable(Position &position, Type type, Term attrs, Location location);

  /// An edge whose values do not matter.
  Edge edgeWithoutValues(Block to, Location location);
  /// Gives a block other arguments: those of its own for which `kept` is true, and then new ones.
  void changeArguments(Block block, Span<uint8_t> kept, Span<Type> added);

private:
  Value follow(Value value);

  Op function_;
  Vec<Value> replacements_;
  llvm::DenseMap<std::tuple<uint32_t, uint32_t, uint32_t>, Op> references_;
  Vec<Op> unplaced_;
};

} // namespace spirule::optimise
