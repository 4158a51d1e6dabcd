// Encodes the ops that stay within a block.
#include "spirv/binary/Dialect.h"
#include "spirv/binary/Encoder.h"

namespace spirule::binary {

using State = FunctionEncoder::State;

[[gnu::noinline]] void State::importFor(Op op) {
  const Node &node = (*body_)[op];
  location_ = node.location;
  const Shortcut shortcut = shortcuts_[node.kind];
  if (shortcut.form != Shortcut::NoResult)
    typeId(node.type);
  if (shortcut.form == Shortcut::Extended)
    setId(shortcut.set);
  for (Value operand : body_->operands(op))
    idOf(operand);
}

Op State::encodePlainOps(Op op) {
  // Any word that is stored could be one of the members, so the loop works on copies of them.
  const Body::View body = body_->view();
  const Shortcut *shortcuts = shortcuts_.data();
  uint32_t *ids = ids_.data(), nextId = kOwnId | idCount_;
  constexpr uint32_t kBatch = 512, kMostOperands = 8;
  code_.reserve(size_t{code_.size()} + kBatch + 6 + kMostOperands);
  uint32_t *out = code_.end(), *limit = out + kBatch;

  for (;;) {
    const Node &node = body[op];
    const Shortcut &shortcut = shortcuts[node.kind];
    if (!Body::View::opAfter(node))
      break;
    if (shortcut.form == Shortcut::Skip) {
      op = Body::View::opAfter(node);
      continue;
    }
    const UsualAttrs &usual = usualAttrs(node);
    if (node.attrs ? usual.attrs != node.attrs || usual.kind != node.kind : !shortcut.isPlain)
      break;
    if (node.count > kMostOperands || ids[op.id] != 0 || out >= limit)
      break;
    uint32_t type = node.type.id < importsByTerm_.size() ? importsByTerm_[node.type.id] : 0;
    uint32_t *word = out + shortcut.form;
    bool known = type != 0 || shortcut.form == Shortcut::NoResult;
    for (Value operand : body.operands(node))
      known &= (*word++ = ids[operand.id]) != 0;
    if (!known) {
      importFor(op);
      continue;
    }
    if (shortcut.form != Shortcut::NoResult) {
      if (shortcut.form == Shortcut::Extended) {
        if (setWord_ == 0 || imports_[setWord_ & kIndexMask].first != shortcut.set.id)
          break;
        out[3] = setWord_;
        out[4] = shortcut.code;
      }
      out[1] = type;
      out[2] = ids[op.id] = nextId++;
      if (node.attrs) {
        if (usual.isLiteral)
          *word++ = usual.word;
        else
          emit(decorations_, opcode::OpDecorate, {out[2], usual.word});
      }
    }
    out[0] = headWord(shortcut.opcode, word - out);
    out = word;
    op = Body::View::opAfter(node);
  }
  code_.truncate(static_cast<size_t>(out - code_.data()));
  idCount_ = nextId & kIndexMask;
  return op;
}

void State::encodeOp(Op op) {
  const Node &node = (*body_)[op];
  switch (node.kind) {
  // These are written at module level, when something uses them.
  case op::spirv_Constant:
  case op::spirv_Undef:
  case op::spirv_mlir_addressof:
  case op::spirv_mlir_referenceof:
  case op::spirv_EXT_ConstantCompositeReplicate:
  case op::spirv_SpecConstantOperation:
    shortcuts_[node.kind].form = Shortcut::Skip;
    return;
  case op::spirv_Variable:
    return encodeVariable(op);
  case op::spirv_FunctionCall:
    return encodeCall(op);
  case op::spirv_Instruction:
  case op::spirv_ExitInstruction:
    return encodeRaw(op);
  case op::spirv_PtrAccessChain:
  case op::spirv_InBoundsPtrAccessChain:
    import(imported::Indexed, body_->type(body_->operand(op, 0)).id,
           static_cast<uint32_t>(numberIn(terms_, attr(op, key::pointer_stride)).value_or(0)));
    break;
  default:
    if (const Plan &plan = plans_[node.kind];
        plan.form != Plan::None && shortcuts_[node.kind].form == Shortcut::None)
      shortcuts_[node.kind] = {plan.isExtended  ? Shortcut::Extended
                               : plan.hasResult ? Shortcut::Result
                                                : Shortcut::NoResult,
                               plan.form == Plan::Plain,
                               plan.attrCount != 0,
                               plan.isExtended ? uint16_t{opcode::OpExtInst} : plan.code,
                               plan.code,
                               plan.isExtended ? terms_.string(rules_.ops[node.kind].encoding)
                                               : Str{}};
  }
  pastVariables_ = true;
  if (origin_ || options_.places)
    markLine(node.location);
  Shortcut shortcut = shortcuts_[node.kind];
  if (!shortcut.isPlain || node.count > 255 || (node.attrs && shortcut.takesAttrs))
    return encodeStepwise(op, plans_[node.kind]);

  uint32_t *first = code_.extend(shortcut.form + node.count), *word = first + shortcut.form;
  first[0] = headWord(shortcut.opcode, shortcut.form + node.count);
  if (shortcut.form != Shortcut::NoResult)
    first[1] = typeId(node.type);
  if (shortcut.form == Shortcut::Extended) {
    first[3] = setId(shortcut.set);
    first[4] = shortcut.code;
  }
  for (Value operand : body_->operands(op))
    *word++ = idOf(operand);
  if (shortcut.form != Shortcut::NoResult)
    first[2] = define(op, 0);
}

void State::encodeStepwise(Op op, const Plan &shared) {
  const Node &node = (*body_)[op];
  const OpInfo &info = rules_.ops[node.kind];
  // An operand can be a constant that asks for another plan.
  const Plan plan = shared;
  if (plan.form == Plan::None) {
    auto opaque = terms_.as<OpaqueOp>(node.attrs);
    std::string name(opaque ? terms_.text(opaque->name) : info.name ? info.name : "?");
    fail("'" + name + "' has no SPIR-V instruction that can stand here");
  }
  uint32_t start = code_.size();
  code_.extend(plan.hasResult ? 3 : 1);
  if (plan.hasResult)
    code_[start + 1] = typeId(node.type);
  if (plan.isExtended) {
    code_.push(setId(shortcuts_[node.kind].set));
    code_.push(plan.code);
  }

  Span<Value> operands = body_->operands(op);
  uint32_t skipped = 0;
  bool endsInLiterals = false;
  for (Step step : plan.steps()) {
    if (step.action == Step::Operand || step.action == Step::Operands) {
      size_t count = step.action == Step::Operands ? operands.size() : operands.empty() ? 0 : 1;
      for (Value operand : operands.take(count))
        code_.push(idOf(operand));
      operands = operands.drop(count);
      continue;
    }
    if (step.action == Step::Storage) {
      code_.push(literal(static_cast<uint32_t>(terms_.as<PointerType>(node.type)->storage)));
      continue;
    }
    if (step.action == Step::Access) {
      encodeAccess(op, step, start, skipped);
      continue;
    }
    const AttrInfo &described = info.attrs[step.attr];
    Attribute value = attr(op, described.key);
    Int number = numberIn(terms_, value).value_or(described.fallback);
    if (step.action == Step::Constant) {
      code_.push(operandConstant(code_.size() - start, number));
    } else if (step.action == Step::TypeId) {
      code_.push(typeId(typeIn(terms_, value)));
    } else if (step.action == Step::Literals) {
      addItems(code_, elementsIn(terms_, value));
      endsInLiterals = value && operands.empty() && plan.attrCount == 1;
    } else if (value || !step.optional) {
      code_.push(literal(static_cast<uint32_t>(number)));
    }
  }
  if (plan.hasResult)
    code_[start + 2] = define(op, plan.attrCount);
  close(start, plan.isExtended ? uint32_t{opcode::OpExtInst} : plan.code);
  // The index of a lane, above all.
  if (shortcuts_[node.kind].form == Shortcut::Result && endsInLiterals &&
      code_.size() == start + 4 + node.count && terms_.entryCount(node.attrs) == 1 &&
      code_.back() < kOwnId)
    usualAttrs(node) = {node.attrs, node.kind, true, code_.back()};
}

/// A 32-bit constant for a word of the instruction at hand: the one that was read there, if it
/// fits.
uint32_t State::operandConstant(uint32_t position, Int number) {
  if (isOriginal(location_) && position < origin_->at(location_).size())
    if (uint32_t id = origin_->at(location_)[position];
        id < origin_->ids.size() && widthOf(terms_, origin_->ids[id].type) == 32 &&
        !terms_.is<FloatType>(origin_->ids[id].type))
      if (Instruction constant = origin_->at(origin_->ids[id].definition);
          constant.opcode() == opcode::OpConstant && constant[3] == number)
        return id;
  return uintId(number);
}

/// `skipped` counts the absent masks before this one, which then have to be written.
void State::encodeAccess(Op op, Step step, uint32_t start, uint32_t &skipped) {
  Span<AttrInfo> attrs = rules_.ops[body_->kind(op)].attrs;
  std::optional<Int> mask = numberIn(terms_, attr(op, attrs[step.attr].key));
  if (!mask) {
    ++skipped;
    return;
  }
  for (; skipped != 0; --skipped)
    code_.push(0);
  code_.push(literal(static_cast<uint32_t>(*mask)));
  auto parameter = [&](Int bit, Str key) {
    return (*mask & bit) != 0 ? numberIn(terms_, attr(op, key)) : std::nullopt;
  };
  if (auto alignment = parameter(enumerant::MemoryAccess_Aligned, attrs[step.attr + 1].key))
    code_.push(literal(static_cast<uint32_t>(*alignment)));
  if (auto scope = parameter(enumerant::MemoryAccess_MakePointerAvailable, key::available_scope))
    code_.push(operandConstant(code_.size() - start, *scope));
  if (auto scope = parameter(enumerant::MemoryAccess_MakePointerVisible, key::visible_scope))
    code_.push(operandConstant(code_.size() - start, *scope));
}

void State::encodeVariable(Op op) {
  Span<Value> initializer = body_->operands(op);
  uint32_t words[] = {typeId(body_->type(op)), define(op, 0), enumerant::StorageClass_Function,
                      initializer.empty() ? 0 : idOf(initializer[0])};
  // One that was read is in the first block already, among its lines.
  bool stays = words[1] < kOwnId && !pastVariables_;
  if (stays)
    markLine(location_);
  else if (options_.places)
    variablePlaces_.push({variables_.size(), location_});
  emit(stays ? code_ : variables_, opcode::OpVariable, {words, initializer.empty() ? 3U : 4U});
}

void State::encodeCall(Op op) {
  pastVariables_ = true;
  markLine(location_);
  uint32_t start = code_.size();
  code_.extend(4);
  code_[start + 1] = typeId(body_->type(op));
  code_[start + 3] = symbolId(nameIn(terms_, attr(op, key::spirv_callee)));
  for (Value operand : body_->operands(op))
    code_.push(idOf(operand));
  code_[start + 2] = define(op, 0);
  close(start, opcode::OpFunctionCall);
}

void State::encodeRaw(Op op) {
  pastVariables_ |= !describesSource(terms_.text(nameIn(terms_, attr(op, key::raw_set))));
  markLine(location_);
  Type type = body_->type(op) ? body_->type(op) : typeIn(terms_, attr(op, key::raw_type));
  uint32_t result = type ? define(op, 0) : 0;
  Words values;
  for (Value operand : body_->operands(op))
    values.push(idOf(operand));
  if (attr(op, key::raw_unknown)) {
    bool intact = begin_ != end_ && result < kOwnId;
    for (uint32_t value : values)
      intact = intact && (value < kOwnId || value >= kImported);
    if (!intact)
      fail("an instruction that the grammar lacks can only be written with its binary's own ids");
  }
  emitRaw(code_, (*body_)[op].attrs, type, result, values);
}

} // namespace spirule::binary
