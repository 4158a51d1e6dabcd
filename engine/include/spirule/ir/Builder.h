// Building IR without text. Ops are made by the functions of generated/builders/ops/*.h.
#pragma once

#include "spirule/ir/Module.h"

#include <functional>

namespace spirule {

class Rewriter;

/// Compiler::compile hands one out. A misuse throws Report, which it turns into a diagnostic.
class Builder {
public:
  /// Builds at the end of a new builtin.module, in the top block of the empty `module`.
  Builder(Rewriter &rewriter, Module &module);
  /// Gives each function a body of its own. Nothing is built after this.
  void finish();

  Terms &terms;
  /// What diagnostics give as the line of the ops that are built from now on.
  uint32_t line = 0;

  /// From MLIR's spelling, for when that is shorter than `terms.get(...)`.
  Type type(std::string_view spelling);
  Attribute attribute(std::string_view spelling);
  /// An entry for the `more` of an op's attributes.
  NamedAttr named(std::string_view name, Attribute value) { return {terms.string(name), value}; }

  Type typeOf(Value value) const;
  /// An op with one result is that result.
  Value result(Value op, uint32_t index) const;

  /// A region of the ops that `contents` builds. It is given the entry block's arguments.
  Region region(Span<Type> parameters, const std::function<void(Span<Value>)> &contents);
  /// One without blocks.
  Region emptyRegion();
  /// A further block. `start` adds it to the region being built, and goes on building in it.
  Block block(Span<Type> parameters = {});
  std::vector<Value> start(Block block);
  Edge edge(Block successor, Span<Value> passed = {});

  //===- What the generated functions call
  //------------------------------------------------------===//

  using Results = std::initializer_list<Span<Type>>;
  /// With no `results`, their types are inferred.
  Op create(OpKind kind, std::optional<Results> results, Span<Span<Value>> operands,
            Span<Span<Edge>> edges, Span<Span<Region>> regions, Span<NamedAttr> attrs,
            Span<NamedAttr> more);
  /// An attribute of an op of this kind, in the form in which it is stored.
  NamedAttr stored(OpKind kind, Str key, std::optional<Int> number);
  NamedAttr stored(OpKind kind, Str key, const std::optional<std::vector<Int>> &numbers);
  NamedAttr stored(OpKind kind, Str key, std::string_view text);
  NamedAttr stored(OpKind kind, Str key, Term term);
  NamedAttr storedFloat(OpKind kind, Str key, std::optional<Float> number);

private:
  [[noreturn]] void fail(std::string message) const;
  void check(NodeId node) const;
  Term parse(std::string_view spelling, bool isType);
  const AttrInfo &infoOf(OpKind kind, Str key) const;
  Type infer(Op op);
  void separateFunctions(Block block, Vec<Value> &copies);

  Rewriter &rewriter_;
  Module &module_;
  Body &body_;
  Block block_;
  Position cursor_;
  Vec<Value> operands_;
  Vec<Extra> extras_;
  Vec<NamedAttr> attrs_;
};

} // namespace spirule
