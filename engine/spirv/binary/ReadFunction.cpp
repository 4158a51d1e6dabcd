// Reads a function as a flat list of blocks, with phis as block arguments.
#include "spirv/binary/Decoder.h"
#include "spirv/binary/Dialect.h"

#include <algorithm>
#include <bit>
#include <tuple>

namespace spirule::binary {
namespace {

/// The terminators that the dialect may have no op for.
bool leavesShader(uint32_t code) {
  return code == opcode::OpTerminateInvocation || code == opcode::OpIgnoreIntersectionKHR ||
         code == opcode::OpTerminateRayKHR || code == opcode::OpEmitMeshTasksEXT;
}

/// False for any instruction that may need an operand to be a constant.
bool takesAnyValue(uint32_t code) {
  return code == opcode::OpSpecConstantOp || code == opcode::OpExtInst ||
         code == opcode::OpFunctionCall || code == opcode::OpStore ||
         (code >= opcode::OpAccessChain && code <= opcode::OpTranspose) ||
         (code >= opcode::OpConvertFToU && code <= opcode::OpBitCount) ||
         (code >= opcode::OpBranch && code <= opcode::OpReturnValue);
}

} // namespace

Op Decoder::append(OpKind kind, Type type, Term attrs, Location location, Span<Value> operands,
                   Span<Extra> extras) {
  Op op = extras.empty() ? body_->add(kind, type, attrs, location, operands)
                         : body_->addOp(terms_, kind, type, attrs, location, operands, extras);
  body_->insertAfter(cursor_, op);
  cursor_ = op;
  return op;
}

/// What is at module level becomes an op at each use, as in MLIR.
Value Decoder::valueOf(uint32_t id) {
  if (!isValue(id))
    fail("the id " + std::to_string(id) + " is not a value that is defined by now");
  IdInfo &info = ids_[id];
  auto make = [&](OpKind kind, Str key, bool isNamed) {
    if (!info.attrs)
      info.attrs = terms_.dict({{key, isNamed ? symbolOf(id) : info.term}});
    return append(kind, origin_.ids[id].type, info.attrs, at_);
  };
  switch (info.meaning) {
  case Meaning::Local:
    return info.value;
  case Meaning::Constant:
    return make(op::spirv_Constant, key::value, false);
  case Meaning::Replicated:
    return make(op::spirv_EXT_ConstantCompositeReplicate, key::value, false);
  case Meaning::Undefined:
    return append(op::spirv_Undef, origin_.ids[id].type, {}, at_);
  case Meaning::Variable:
    return make(op::spirv_mlir_addressof, key::spirv_variable, true);
  case Meaning::Computed:
    // In text one that mixes signs needs casts, with which it is no constant.
    if (!options_.namesOperations && (!info.mixesSigns || takesAnyValue(here().opcode())))
      return computed(id);
    [[fallthrough]];
  default:
    return make(op::spirv_mlir_referenceof, key::spec_const, true);
  }
}

Value Decoder::computed(uint32_t id) {
  // The instruction at hand is set aside.
  uint32_t user = at_, at = origin_.ids[id].definition;
  Vec<Operand> userOperands = std::move(operands_);
  Words userUses = std::move(uses_);
  Vec<NamedAttr> userAttrs = std::move(attrs_);
  split(at);
  OpKind kind = opFor(here()[3], 0);
  fit(kind, Span<Operand>(operands_).drop(3));
  Vec<Value> operands;
  for (uint32_t i = 0; i < uses_.size(); ++i)
    operands.push(valueOf(uses_[i]));

  Type type = origin_.ids[id].type;
  Position outside = cursor_;
  Region region = body_->addRegion(at);
  body_->insertBlock(region, {}, body_->addBlock(at));
  cursor_ = body_->entry(region);
  append(op::spirv_mlir_yield, {}, {}, at, {append(kind, type, terms_.dict(attrs_), at, operands)});
  cursor_ = outside;
  at_ = user;
  operands_ = std::move(userOperands);
  uses_ = std::move(userUses);
  attrs_ = std::move(userAttrs);
  return append(op::spirv_SpecConstantOperation, type, {}, at, {}, {region});
}

/// Appends the op for the instruction at hand, from `uses_` and `attrs_`.
Op Decoder::appendResult(OpKind kind, Span<AttrInfo> taken) {
  values_.clear();
  for (uint32_t i = 0; i < uses_.size(); ++i)
    values_.push(valueOf(uses_[i]));
  bool hasResult = !operands_.empty() && operands_[0].role == Role::Type;
  uint32_t id = hasResult ? here()[2] : 0;
  Type type = hasResult ? typeOf(here()[1]) : Type{};
  if (hasResult)
    addDecorations(id, attrs_, taken);
  if (terms_.is<NoneType>(type))
    type = {};
  Term attrs = attrs_.empty() ? Term{} : terms_.dict(attrs_);
  Op op = append(kind, type, attrs, at_, values_);
  if (hasResult)
    origin_.ids[id] = {at_, kind, type, attrs};
  if (type) {
    ids_[id].meaning = Meaning::Local;
    ids_[id].value = op;
  }
  return op;
}

/// A pointer type in the dialect has no stride, so the op that steps by it says it.
void Decoder::addStride(Type type) {
  auto pointer = terms_.as<PointerType>(type);
  auto declared = origin_.types.find(type.id);
  if (!pointer || declared == origin_.types.end())
    return;
  bool isNumber = widthOf(terms_, pointer->pointee) != 0 || terms_.is<VectorType>(pointer->pointee);
  for (Decoration decoration : decorationsOf(declared->second))
    if (Instruction stride = origin_.at(decoration.at);
        stride[2] == enumerant::Decoration_ArrayStride &&
        !(isNumber && std::has_single_bit(stride[3]) &&
          stride[3] == naturalSize(terms_, pointer->pointee)))
      attrs_.push({key::pointer_stride, intAttr(stride[3])});
}

Edge Decoder::edgeTo(uint32_t label, bool passes) {
  uint32_t at = origin_.ids[label].definition;
  if (ids_[label].meaning != Meaning::Label || at < begin_ || at > end_)
    fail("the id " + std::to_string(label) + " is not a block of this function, or is its first");
  Block target = ids_[label].block;
  size_t count = passes ? body_->arguments(target).size() : 0;
  if (count == 0)
    return body_->addEdge(target, {}, at_);

  auto [first, last] =
      std::equal_range(incoming_.begin(), incoming_.end(), Incoming{label_, label, 0, 0, 0, {}},
                       [](const Incoming &a, const Incoming &b) {
                         return std::tie(a.from, a.to) < std::tie(b.from, b.to);
                       });
  if (first != last && first->edge)
    return first->edge;
  Vec<Value> passed;
  for (uint32_t i = 0; i < count; ++i) {
    if (static_cast<size_t>(last - first) != count || first[i].index != i)
      fail("each OpPhi of block " + std::to_string(label) + " needs one value for this branch");
    // Only a block that is never reached can pass what is defined after it.
    uint32_t value = first[i].value, defined = origin_.ids[value].definition;
    Type type = body_->type(body_->arguments(target)[i]);
    passed.push(defined > at_ && defined < end_ && !isValue(value)
                    ? append(op::spirv_Undef, type, {}, at_)
                    : valueOf(value));
    if (body_->type(passed.back()) != type) {
      at_ = first[i].at;
      fail("the id " + std::to_string(value) + " is not of the phi's type");
    }
  }
  return first->edge = body_->addEdge(target, passed, at_);
}

/// Reads a branch, with the merge instruction before it.
bool Decoder::readControl() {
  Instruction instruction = here();
  uint32_t code = instruction.opcode(), branchAt = at_;
  Vec<Extra> edges;
  Value selector = code == opcode::OpBranch ? Value{} : valueOf(instruction[1]);
  Term attrs;
  if (code == opcode::OpBranch) {
    edges.push(edgeTo(instruction[1], true));
  } else if (code == opcode::OpBranchConditional) {
    edges.push(edgeTo(instruction[2], true));
    edges.push(edgeTo(instruction[3], true));
    if (instruction.size() != 4 && instruction.size() != 6)
      fail("a branch has two weights or none");
    if (instruction.size() == 6) {
      List<Term> weights = terms_.listOf({intAttr(instruction[4]), intAttr(instruction[5])});
      attrs = terms_.dict({{key::spirv_branch_weights, terms_.get(ArrayAttr{weights})}});
    }
  } else {
    Type type = body_->type(selector);
    uint32_t size = widthOf(terms_, type) > 32 ? 2 : 1;
    if (!terms_.is<IntType>(type) && !terms_.is<SignedType>(type))
      fail("the selector is not an integer");
    Vec<Word> literals;
    edges.push(edgeTo(instruction[2], true));
    for (uint32_t at = 3; at != instruction.size(); at += size + 1) {
      literals.push(terms_.field(numberAttr(type, instruction.from(at).take(size)), 1));
      edges.push(edgeTo(instruction[at + size], true));
    }
    if (Word count = literals.size()) {
      Type vector = terms_.get(VectorType{Span<Word>(&count, 1), type});
      attrs =
          terms_.dict({{key::spirv_literals, terms_.get(DenseAttr{vector, Span<Word>(literals)})}});
    }
  }

  if (mergeAt_ != 0) {
    at_ = mergeAt_;
    Instruction merge = here();
    if (merge.opcode() == opcode::OpSelectionMerge) {
      Attribute control = terms_.get(EnumAttr{enumeration::SelectionControl, merge[2]});
      append(op::spirv_SelectionMerge, {}, terms_.dict({{key::selection_control, control}}), at_,
             {}, {edgeTo(merge[1], false)});
    } else {
      Vec<Word> words;
      for (uint32_t word : merge.from(4))
        words.push(static_cast<int32_t>(word));
      Attribute parameters =
          words.empty() ? Attribute{}
                        : terms_.get(DenseArrayAttr{terms_.get(IntType{32}), Span<Word>(words)});
      Attribute control = terms_.get(EnumAttr{enumeration::LoopControl, merge[3]});
      append(op::spirv_LoopMerge, {},
             terms_.dict({{key::loop_control, control}, {key::loop_parameters, parameters}}), at_,
             {}, {edgeTo(merge[1], false), edgeTo(merge[2], false)});
    }
    at_ = branchAt;
    mergeAt_ = 0;
  }
  append(code == opcode::OpBranch   ? op::spirv_Branch
         : code == opcode::OpSwitch ? op::spirv_Switch
                                    : op::spirv_BranchConditional,
         {}, attrs, at_, {&selector, selector ? 1U : 0U}, edges);
  return true;
}

/// Tells whether the instruction ends its block.
bool Decoder::readInstruction() {
  Instruction instruction = here();
  uint32_t code = instruction.opcode();
  if (code == opcode::OpBranch || code == opcode::OpBranchConditional || code == opcode::OpSwitch)
    return readControl();
  // Some compilers put debug information there.
  if (mergeAt_ != 0 && code != opcode::OpExtInst)
    fail("a branch must follow a merge instruction");
  uses_.clear();
  attrs_.clear();
  Span<Operand> operands = operands_;
  bool hasType = !operands.empty() && operands[0].role == Role::Type;
  switch (code) {
  case opcode::OpSelectionMerge:
  case opcode::OpLoopMerge:
    mergeAt_ = at_;
    return false;
  case opcode::OpPhi:
    return false;
  case opcode::OpFunctionParameter:
    fail("a parameter must follow its OpFunction");
  case opcode::OpUndef:
    if (ids_[instruction[2]].mentioned || ids_[instruction[2]].nameAt != 0)
      break;
    ids_[instruction[2]].meaning = Meaning::Undefined;
    origin_.ids[instruction[2]].type = typeOf(instruction[1]);
    return false;
  case opcode::OpVariable:
    if (instruction[3] != enumerant::StorageClass_Function)
      fail("a variable in a function must be of the Function class");
    uses_.append(instruction.from(4));
    attrs_.push(
        {key::storage_class, terms_.get(EnumAttr{enumeration::StorageClass, instruction[3]})});
    appendResult(op::spirv_Variable, {});
    return false;
  case opcode::OpFunctionCall:
    if (ids_[instruction[3]].meaning != Meaning::Function)
      fail("the id " + std::to_string(instruction[3]) + " is not a function");
    uses_.append(instruction.from(4));
    attrs_.push({key::spirv_callee, symbolOf(instruction[3])});
    appendResult(op::spirv_FunctionCall, {});
    return false;
  case opcode::OpCopyLogical:
    // The two types may have been one type, declared twice.
    if (origin_.ids[instruction[3]].type == typeOf(instruction[1])) {
      origin_.words[at_] = headWord(opcode::OpCopyObject, instruction.size());
      code = opcode::OpCopyObject;
    }
    break;
  default:
    if ((code >= opcode::OpTypeVoid && code <= opcode::OpSpecConstantOp) ||
        (code < opcode::OpTypeVoid && code != opcode::OpExtInst && code != opcode::OpNop) ||
        (code >= opcode::OpDecorate && code <= opcode::OpGroupMemberDecorate) ||
        (!operands.empty() && operands[0].role == Role::Result))
      fail("the instruction cannot be in a function");
  }

  bool isExtended = code == opcode::OpExtInst;
  OpKind kind = code == opcode::OpUndef ? OpKind{node::None}
                : isExtended            ? opFor(instruction[4], instruction[3])
                                        : opFor(code, 0);
  bool givesValue = hasType && !terms_.is<NoneType>(typeOf(instruction[1]));
  if (kind != node::None && givesValue != rules_.ops[kind].results.empty() &&
      hasType == plans_[kind].hasResult &&
      fit(kind, operands.drop(isExtended ? 4
                              : hasType  ? 2
                                         : 0))) {
    if (kind == op::spirv_PtrAccessChain || kind == op::spirv_InBoundsPtrAccessChain)
      addStride(origin_.ids[uses_[0]].type);
    appendResult(kind, rules_.ops[kind].attrs.take(plans_[kind].attrCount));
    return (rules_.traits[kind] & trait::Terminator) != 0;
  }

  uint32_t next = at_ + instruction.size();
  while (isLine(origin_.at(next).opcode()))
    next += origin_.at(next).size();
  bool exits = entryOf(code) ? leavesShader(code)
                             : next == end_ || origin_.at(next).opcode() == opcode::OpLabel;
  uses_.clear();
  attrs_.clear();
  describeRaw(attrs_, &uses_);
  if (hasType && !givesValue)
    attrs_.push({key::raw_type, terms_.get(TypeAttr{typeOf(instruction[1])})});
  appendResult(exits ? op::spirv_ExitInstruction : op::spirv_Instruction, {});
  return exits;
}

/// Makes the blocks, with their arguments, and notes what each phi takes.
void Decoder::makeBlocks(Region region, Span<Type> parameters) {
  incoming_.clear();
  Block previous;
  Vec<Type> types;
  Words phis;
  for (uint32_t at = begin_; at != end_;) {
    if (origin_.at(at).opcode() != opcode::OpLabel) {
      at += origin_.at(at).size();
      continue;
    }
    uint32_t labelAt = at, label = origin_.at(at)[1];
    types.clear();
    phis.clear();
    bool atStart = static_cast<bool>(previous);
    for (at += origin_.at(at).size(); at != end_ && origin_.at(at).opcode() != opcode::OpLabel;
         at += origin_.at(at).size()) {
      Instruction phi = origin_.at(at);
      if (phi.opcode() != opcode::OpPhi) {
        atStart = atStart && (isLine(phi.opcode()) || phi.opcode() == opcode::OpExtInst);
        continue;
      }
      split(at);
      if (!atStart)
        fail("an OpPhi must be at the start of a block, and not of the first");
      for (uint32_t i = 3; i != phi.size(); i += 2)
        incoming_.push({phi[i + 1], label, phis.size(), phi[i], at, {}});
      types.push(typeOf(phi[1]));
      phis.push(phi[2]);
    }
    Block block = body_->addBlock(labelAt, !previous ? parameters : Span<Type>(types));
    body_->insertBlock(region, previous, block);
    ids_[label].meaning = !previous ? Meaning::None : Meaning::Label;
    ids_[label].block = previous = block;
    for (uint32_t i = 0; i < phis.size(); ++i) {
      Value argument = body_->arguments(block)[i];
      (*body_)[argument].location = origin_.ids[phis[i]].definition;
      attrs_.clear();
      addDecorations(phis[i], attrs_);
      (*body_)[argument].attrs = attrs_.empty() ? Term{} : terms_.dict(attrs_);
      origin_.ids[phis[i]].type = types[i];
      ids_[phis[i]].value = argument;
    }
  }
  std::sort(incoming_.begin(), incoming_.end(), [](const Incoming &a, const Incoming &b) {
    return std::tie(a.from, a.to, a.index) < std::tie(b.from, b.to, b.index);
  });
}

Op Decoder::readFunction() {
  for (end_ = begin_ = at_; origin_.at(end_).opcode() != opcode::OpFunctionEnd;)
    end_ += origin_.at(end_).size();
  split(end_);
  split(begin_);
  Instruction function = here();
  Type type = typeOf(function[4]), result = typeOf(function[1]);
  auto signature = terms_.as<FunctionType>(type);
  if (!signature ||
      (signature->results.empty() ? !terms_.is<NoneType>(result) : signature->results[0] != result))
    fail("the function's type is not a signature with its result type");
  Vec<NamedAttr> attrs;
  attrs.append(
      {{key::function_type, terms_.get(TypeAttr{type})},
       {key::sym_name, terms_.get(StringAttr{nameIn(terms_, symbolOf(function[2]))})},
       {key::function_control, terms_.get(EnumAttr{enumeration::FunctionControl, function[3]})}});
  if (const IdInfo &info = ids_[function[2]]; info.nameAt != 0)
    if (std::string given = origin_.at(info.nameAt).text(2);
        !terms_.text(info.name).starts_with(given))
      attrs.push({key::entry_name, terms_.get(StringAttr{terms_.string(given)})});
  addDecorations(function[2], attrs);

  Vec<Type> types;
  Words parameters;
  bool decorated = false;
  uint32_t at = begin_ + function.size();
  for (; origin_.at(at).opcode() == opcode::OpFunctionParameter || isLine(origin_.at(at).opcode());
       at += here().size()) {
    split(at);
    if (isLine(here().opcode()))
      continue;
    types.push(origin_.ids[here()[2]].type = typeOf(here()[1]));
    parameters.push(here()[2]);
    decorated = decorated || ids_[here()[2]].decorations != 0;
  }
  at_ = begin_;
  if (terms_.listOf(types) != signature->inputs)
    fail("the function's parameters do not have the types of its signature");
  if (decorated) {
    Vec<Term> dictionaries;
    for (uint32_t parameter : parameters)
      dictionaries.push(parameterAttrs(parameter));
    attrs.push({key::arg_attrs, terms_.get(ArrayAttr{terms_.listOf(dictionaries)})});
  }

  Unit unit{std::make_unique<Body>(), begin_, end_};
  body_ = unit.body.get();
  body_->reserve((end_ - begin_) / 3 + 8, (end_ - begin_) / 2 + 8);
  Region region = body_->addRegion(begin_);
  makeBlocks(region, types);
  if (Block entry = body_->entry(region))
    for (uint32_t i = 0; i < parameters.size(); ++i) {
      ids_[parameters[i]].meaning = Meaning::Local;
      ids_[parameters[i]].value = body_->arguments(entry)[i];
    }

  bool open = false;
  mergeAt_ = 0;
  for (; at != end_; at += origin_.at(at).size()) {
    split(at);
    uint32_t code = here().opcode();
    // glslang leaves debug information between blocks, where it describes nothing.
    if (isLine(code) ||
        (!open && code == opcode::OpExtInst && describesSource(setNames_[here()[3]])))
      continue;
    if (open == (code == opcode::OpLabel))
      fail(open ? "the block before this one has no terminator" : "the instruction is in no block");
    if (code == opcode::OpPhi)
      ids_[here()[2]].meaning = Meaning::Local;
    if (open) {
      open = !readInstruction();
    } else {
      label_ = here()[1];
      cursor_ = ids_[label_].block;
      open = true;
    }
  }
  at_ = end_;
  if (open)
    fail("the function's last block has no terminator");

  Term dictionary = terms_.dict(attrs);
  body_->insertAfter(body_->top(),
                     body_->addOp(terms_, op::spirv_func, {}, dictionary, begin_, {}, {region}));
  return module_.addUnit(std::move(unit), dictionary, begin_);
}

} // namespace spirule::binary
