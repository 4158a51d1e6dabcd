#include "spirv/optimise/Hiding.h"

#include "generated/ops/SPIRVGraphics.h"
#include "generated/ops/SPIRVShaders.h"
#include "generated/rules/shaders/Policy.h"

#include <algorithm>

namespace spirule::optimise {
namespace {

class Hider {
public:
  Hider(FlatFunction &function, const Variables &variables)
      : function_(function), body_(function.body), terms_(function.terms), variables_(variables) {}

  void run() {
    function_.rewriter.body = &body_;
    for (Block block : body_.blocks(function_.region()))
      for (Op op : body_.ops(block)) {
        OpKind kind = body_.kind(op);
        uint32_t traits = function_.traits(op);
        if (isReference(kind) || body_[op].hasExtras || (traits & trait::Terminator) != 0 ||
            kind == op::spirv_Instruction || kind == op::spirv_FunctionCall)
          continue;
        bool wellFormed =
            verifies(op) || ((traits & trait::Elementwise) != 0 && retypeConstants(op));
        if (kind == op::spirv_Load || kind == op::spirv_Store)
          hideAccess(op, wellFormed);
        else if (kind == op::spirv_ImageRead && function_.environment.sharesMemory)
          hide(op, false);
        else if (!wellFormed || hasStrangeAttrs(op))
          hide(op, (traits & trait::Pure) != 0);
      }
    function_.commit(true);
  }

private:
  bool verifies(Op op) {
    auto *verify = function_.rewriter.rules.ops[body_.kind(op)].verify;
    bool passes = !verify || !verify(function_.rewriter, op);
    function_.rewriter.releaseScratch();
    return passes;
  }

  bool hasStrangeAttrs(Op op) const {
    Span<AttrInfo> own = function_.rewriter.rules.ops[body_.kind(op)].attrs;
    for (uint32_t i = 0; i < terms_.entryCount(body_[op].attrs); ++i)
      if (Str name = terms_.entry(body_[op].attrs, i).name;
          name == key::fp_rounding_mode ||
          (name != key::relaxed_precision && name != key::aliased_pointer &&
           std::ranges::count(own, name, &AttrInfo::key) == 0))
        return true;
    return false;
  }

  Type signless(Type type) {
    if (auto vector = terms_.as<VectorType>(type))
      return terms_.get(VectorType{vector->shape, signless(vector->element)});
    return terms_.is<SignedType>(type) ? terms_.get(IntType{binary::widthOf(terms_, type)}) : type;
  }

  /// glslang adds a signed 1 to an unsigned number.
  bool retypeConstants(Op op) {
    if (body_[op].count != 2)
      return false;
    for (uint32_t i = 0; i < 2; ++i) {
      Value given = body_.operand(op, i);
      Type from = body_.type(given), to = body_.type(body_.operand(op, 1 - i));
      if (body_.kind(given) != op::spirv_Constant || signless(from) != signless(to))
        continue;
      Attribute value = terms_.lookup(body_[given].attrs, key::value);
      auto lanes = terms_.as<DenseAttr>(value);
      if (!lanes && !terms_.is<IntAttr>(value))
        continue;
      body_.setOperand(
          op, i,
          function_.constant(to, lanes ? terms_.get(DenseAttr{to, lanes->elements})
                                       : terms_.get(IntAttr{to, terms_.field(value, 1)})));
      if (verifies(op))
        return true;
      body_.setOperand(op, i, given);
    }
    return false;
  }

  void hideAccess(Op op, bool wellFormed) {
    Term attrs = body_[op].attrs;
    Int access =
        attrs ? binary::numberIn(terms_, terms_.lookup(attrs, key::memory_access)).value_or(0) : 0;
    if (!wellFormed ||
        (access & ~(enumerant::MemoryAccess_Aligned | enumerant::MemoryAccess_Nontemporal)) != 0)
      return hide(op, false);
    Value root = body_.operand(op, 0);
    while (isChain(body_.kind(root)) || isChain(hiddenKind(root)))
      root = body_.operand(Op(root), 0);
    Term variable;
    if (body_.kind(root) == op::spirv_mlir_addressof)
      if (auto found = variables_.find(
              binary::nameIn(terms_, terms_.lookup(body_[root].attrs, key::spirv_variable)).id);
          found != variables_.end())
        variable = found->second;
    bool isLoad = body_.kind(op) == op::spirv_Load, holds = false;
    if (isLoad && variable && hook::NeverChanges(function_.rewriter, variable, holds) && holds)
      return hide(op, true);
    bool isOwn = body_.kind(root) == op::spirv_Variable ||
                 (variable && hook::IsPlainPrivate(function_.rewriter, variable, holds) && holds);
    if (hasStrangeAttrs(op) || (isLoad && !isOwn && function_.environment.sharesMemory))
      hide(op, false);
  }

  OpKind hiddenKind(Value value) const {
    if (body_.kind(value) != op::spirv_HiddenPure || body_[value].count == 0)
      return node::None;
    return static_cast<OpKind>(
        *binary::numberIn(terms_, terms_.lookup(body_[value].attrs, key::hidden_kind)));
  }

  void hide(Op op, bool isPure) {
    Node &node = body_[op];
    node.attrs =
        terms_.with(node.attrs, key::hidden_kind, function_.rewriter.storeInt(node.kind, 64));
    node.kind = isPure ? op::spirv_HiddenPure : op::spirv_Hidden;
    body_.noteKind(node.kind);
  }

  FlatFunction &function_;
  Body &body_;
  Terms &terms_;
  const Variables &variables_;
};

void repeatSampledImages(FlatFunction &function) {
  Body &body = function.body;
  llvm::DenseMap<uint32_t, Block> homes;
  for (Block block : body.blocks(function.region())) {
    Position previous = block;
    for (Op op : body.ops(block)) {
      if (body.kind(op) == op::spirv_SampledImage)
        homes[op.id] = block;
      for (uint32_t i = 0; i < body[op].count && !body[op].hasExtras; ++i)
        if (Op image(body.operand(op, i));
            body.kind(image) == op::spirv_SampledImage && homes.lookup(image.id) != block) {
          Node node = body[image];
          body.setOperand(op, i,
                          function.add(previous, node.kind, node.type, node.attrs, node.location,
                                       {body.operand(image, 0), body.operand(image, 1)}));
        }
      previous = op;
    }
  }
}

} // namespace

void hideOps(FlatFunction &function, const Variables &variables) {
  Hider(function, variables).run();
}

void revealOps(FlatFunction &function) {
  Body &body = function.body;
  Terms &terms = function.terms;
  for (Block block : body.blocks(function.region()))
    for (Op op : body.ops(block))
      if (Node &node = body[op];
          node.kind == op::spirv_Hidden || node.kind == op::spirv_HiddenPure) {
        node.kind = static_cast<OpKind>(
            *binary::numberIn(terms, terms.lookup(node.attrs, key::hidden_kind)));
        node.attrs = terms.with(node.attrs, key::hidden_kind, {});
      }
  if (body.kinds().has(op::spirv_SampledImage))
    repeatSampledImages(function);
}

} // namespace spirule::optimise
