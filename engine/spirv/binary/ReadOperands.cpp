// Finds the op for an instruction, and whether its plan can hold the instruction's operands.
#include "spirv/binary/Decoder.h"
#include "spirv/binary/Dialect.h"

namespace spirule::binary {
namespace {

/// Keeps the numbers of the core and of the two extended sets apart.
uint32_t keyOf(uint32_t code, std::string_view set) {
  return code | (set.empty()             ? 0
                 : set == "GLSL.std.450" ? 1U
                 : set == "OpenCL.std"   ? 2U
                                         : 3U)
                    << 16;
}

} // namespace

/// `set` is the id of an instruction set, or 0.
OpKind Decoder::opFor(uint32_t code, uint32_t set) {
  if (opKinds_.empty())
    for (size_t kind = node::FirstOp; kind < rules_.ops.size(); ++kind) {
      const OpInfo &info = rules_.ops[kind];
      if (info.code < 0 || std::string_view(info.dialect) != "spirv" || !info.regions.empty() ||
          !info.successors.empty())
        continue;
      uint32_t key = keyOf(static_cast<uint32_t>(info.code), info.encoding);
      opKinds_.try_emplace(key, kind);
      if (key < std::size(commonKinds_) && commonKinds_[key] == node::None)
        commonKinds_[key] = static_cast<OpKind>(kind);
    }
  if (set == 0 && code < std::size(commonKinds_))
    return commonKinds_[code];
  if (code > 0xFFFF || (set != 0 && setNames_[set].empty()))
    return node::None;
  auto found = opKinds_.find(keyOf(code, set != 0 ? std::string_view(setNames_[set]) : ""));
  return found == opKinds_.end() ? OpKind{node::None} : static_cast<OpKind>(found->second);
}

bool Decoder::isValue(uint32_t id) const {
  const Origin::Id &defined = origin_.ids[id];
  if (ids_[id].meaning == Meaning::Local)
    return defined.definition > begin_ && defined.definition < end_;
  return defined.type && !terms_.is<NoneType>(defined.type) && ids_[id].meaning != Meaning::None;
}

/// Fails on a number that the attribute's enumeration has no name for.
bool Decoder::fitNumber(const AttrInfo &attr, uint32_t number) {
  if (!attr.enumeration) {
    attrs_.push({attr.key, intAttr(number)});
    return true;
  }
  bool isMask = attr.enumeration->separator[0] != 0, known = false;
  Int unnamed = number;
  for (const EnumerantInfo &enumerant : attr.enumeration->enumerants) {
    unnamed &= ~enumerant.value;
    known = isMask ? unnamed == 0 : enumerant.value == number;
    if (known)
      break;
  }
  attrs_.push({attr.key, terms_.get(EnumAttr{attr.enumeration->id, number})});
  return known;
}

bool Decoder::fitAccess(const OpInfo &info, Step step, Span<Operand> &operands) {
  auto next = [&] {
    uint32_t word = here()[operands[0].at];
    operands = operands.drop(1);
    return word;
  };
  uint32_t mask = next();
  constexpr uint32_t kSimpleBits = 2 * enumerant::MemoryAccess_NonPrivatePointer - 1;
  constexpr uint32_t kScopedBits =
      enumerant::MemoryAccess_MakePointerAvailable | enumerant::MemoryAccess_MakePointerVisible;
  if ((mask & ~kSimpleBits) != 0 || !fitNumber(info.attrs[step.attr], mask) ||
      ((mask & kScopedBits) != 0 && here().opcode() == opcode::OpCopyMemory))
    return false;
  if ((mask & enumerant::MemoryAccess_Aligned) != 0)
    attrs_.push({info.attrs[step.attr + 1].key, intAttr(next())});
  for (auto [bit, key] :
       {std::pair(enumerant::MemoryAccess_MakePointerAvailable, key::available_scope),
        std::pair(enumerant::MemoryAccess_MakePointerVisible, key::visible_scope)})
    if ((mask & bit) != 0) {
      std::optional<Int> scope = numberOf(next());
      if (!scope)
        return false;
      attrs_.push({key, intAttr(static_cast<uint32_t>(*scope))});
    }
  return true;
}

bool Decoder::fit(OpKind kind, Span<Operand> operands) {
  const OpInfo &info = rules_.ops[kind];
  const Plan &plan = plans_[kind];
  Instruction instruction = here();
  uses_.clear();
  attrs_.clear();
  for (Step step : plan.steps()) {
    Vec<Term> numbers;
    if (step.action == Step::Literals) {
      for (; !operands.empty() && operands[0].role == Role::Literal; operands = operands.drop(1))
        numbers.push(intAttr(instruction[operands[0].at]));
      attrs_.push({info.attrs[step.attr].key, terms_.get(ArrayAttr{terms_.listOf(numbers)})});
      continue;
    }
    if (operands.empty()) {
      if (!step.optional)
        return false;
      continue;
    }
    uint32_t word = operands[0].size != 0 ? instruction[operands[0].at] : 0;
    Role role = operands[0].role;
    switch (step.action) {
    case Step::Operands:
      for (; !operands.empty(); operands = operands.drop(1)) {
        if (operands[0].role != Role::Id || !isValue(instruction[operands[0].at]))
          return false;
        uses_.push(instruction[operands[0].at]);
      }
      continue;
    case Step::Operand:
      if (role != Role::Id || !isValue(word))
        return false;
      uses_.push(word);
      break;
    case Step::Literal:
      if (role != Role::Literal || !fitNumber(info.attrs[step.attr], word))
        return false;
      break;
    case Step::Constant:
      if (role != Role::Id || !numberOf(word) || widthOf(terms_, origin_.ids[word].type) != 32 ||
          !fitNumber(info.attrs[step.attr], static_cast<uint32_t>(*numberOf(word))))
        return false;
      break;
    case Step::Storage:
      if (auto pointer = terms_.as<PointerType>(typeOf(instruction[1]));
          !pointer || pointer->storage != word)
        return false;
      break;
    case Step::TypeId:
      if (role != Role::Id || ids_[word].meaning != Meaning::Type)
        return false;
      attrs_.push({info.attrs[step.attr].key, terms_.get(TypeAttr{typeOf(word)})});
      break;
    default:
      if (role != Role::Literal || !fitAccess(info, step, operands))
        return false;
      continue;
    }
    operands = operands.drop(1);
  }

  size_t least = 0, most = 0;
  for (const SlotInfo &slot : info.operands) {
    least += slot.arity == Arity::One ? 1 : 0;
    most += slot.arity == Arity::Variadic ? kMaxOperands : 1;
  }
  for (const AttrInfo &attr : info.attrs.drop(plan.attrCount))
    if (attr.required)
      return false;
  return plan.form != Plan::None && operands.empty() && uses_.size() >= least &&
         uses_.size() <= most;
}

} // namespace spirule::binary
