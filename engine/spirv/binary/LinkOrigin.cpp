// Carries over what a binary had outside its functions, but for what concerns ids that are gone.
#include "spirv/binary/Dialect.h"
#include "spirv/binary/Linker.h"

namespace spirule::binary {

void Linker::adopt(Symbol &symbol, Str name) {
  auto found = origin_->symbols.find(name.id);
  if (found == origin_->symbols.end())
    return;
  uint32_t id = found->second;
  const Origin::Id &was = origin_->ids[id];
  if (was.kind != symbol.op.kind)
    return;
  fates_[id] = Kept;
  if (was.kind == op::spirv_GlobalVariable && was.attrs != symbol.op.attrs) {
    for (Str key : {key::spirv_type, key::spirv_initializer})
      if (terms_.lookup(was.attrs, key) != attr(symbol.op, key)) {
        fates_[id] = Gone;
        return;
      }
    fates_[id] = Redecorated;
  }
  symbol.id = id;
  symbol.started = true;
}

void Linker::carryGroupTargets(Instruction instruction, uint32_t step, Words &section) {
  Words words;
  words.push(instruction[1]);
  for (uint32_t at = 2; at + step <= instruction.size(); at += step)
    if (instruction[at] >= fates_.size() || fates_[instruction[at]] == Kept)
      words.append(instruction.from(at).take(step));
  if (words.size() > 1)
    emit(section, instruction.opcode(), words);
}

void Linker::carryOrigin() {
  const Origin &origin = *origin_;
  for (const Symbol &symbol : symbols_)
    if (symbol.id < fates_.size() && fates_[symbol.id] == Redecorated) {
      location_ = symbol.op.location;
      decorate(sections_[Annotations], symbol.id, symbol.op.attrs);
    }
  // Outside functions, only variables can go.
  for (uint32_t at : origin.globals) {
    Instruction instruction = origin.at(at);
    for (uint32_t id : instruction.from(1).take(std::min(instruction.size() - 1, 2U)))
      if (id < fates_.size() && origin.ids[id].definition == at &&
          instruction.opcode() != opcode::OpVariable)
        fates_[id] = Kept;
  }
  // An id with no known definition is one of an instruction that the grammar lacks.
  auto fateOf = [&](uint32_t id) {
    return id >= fates_.size() || origin.ids[id].definition == 0 ? Kept : fates_[id];
  };

  llvm::DenseSet<uint64_t> replaced;
  Section section = Preamble;
  for (uint32_t at : origin.globals) {
    Instruction instruction = origin.at(at);
    section = at > origin.functionsStart ? Trailer : sectionOf(instruction.opcode(), section);
    Words &words = carried_[section == Preamble ? Imports : section];
    switch (instruction.opcode()) {
    // The module's attributes and ops say these.
    case opcode::OpCapability:
    case opcode::OpExtension:
    case opcode::OpMemoryModel:
    case opcode::OpEntryPoint:
    case opcode::OpExecutionMode:
    case opcode::OpExecutionModeId:
      continue;
    case opcode::OpName:
    case opcode::OpMemberName:
      if (fateOf(instruction[1]) == Gone)
        continue;
      break;
    case opcode::OpDecorate:
    case opcode::OpDecorateString:
    case opcode::OpMemberDecorate:
    case opcode::OpMemberDecorateString:
    case opcode::OpDecorateId:
      if (fateOf(instruction[1]) != Kept)
        continue;
      break;
    case opcode::OpGroupDecorate:
    case opcode::OpGroupMemberDecorate:
      carryGroupTargets(instruction, instruction.opcode() == opcode::OpGroupDecorate ? 1 : 2,
                        words);
      continue;
    case opcode::OpVariable:
      if (fateOf(instruction[2]) == Gone)
        continue;
      break;
    case opcode::OpExtInst:
    case opcode::OpExtInstWithForwardRefsKHR:
      // Debug information may describe a variable that is gone. Its id becomes a DebugInfoNone.
      if (describesSource(origin.at(origin.ids[instruction[3]].definition).text(2)))
        for (uint32_t id : instruction.from(5))
          if (fateOf(id) == Gone && origin.ids[id].kind == op::spirv_GlobalVariable &&
              replaced.insert(id).second)
            emit(words, opcode::OpExtInst, {instruction[1], id, instruction[3], 0});
      break;
    default:
      break;
    }
    words.append(instruction.from(0));
  }
}

} // namespace spirule::binary
