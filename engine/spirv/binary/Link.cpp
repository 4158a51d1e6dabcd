// Numbers the symbols of a module, and declares its module-level ops.
#include "spirv/binary/Dialect.h"
#include "spirv/binary/Encoder.h"
#include "spirv/binary/Linker.h"

#include <algorithm>
#include <utility>

namespace spirule::binary {

using Declaration = Fragment::Declaration;

constexpr uint32_t kFirstExtensionMode = 4096;

Linker::Linker(const Module &module, const WriteOptions &options)
    : Assembler(module.rules, module.terms), options_(options), origin_(options.origin) {
  if (origin_) {
    bound_ = origin_->words[3];
    fates_.assignZeros(origin_->ids.size());
  }
}

Linker::Nested::Nested(Linker &linker) : depth(linker.depth_) {
  // A level of a constant can bring a level of its type.
  if (depth > 2 * kMaxNesting + 8)
    linker.fail("types, constants or symbols are nested more than 1,000 deep");
  ++depth;
}

uint32_t Linker::freshIds(uint32_t count) {
  if (count >= kIdLimit - std::min(bound_, kIdLimit))
    fail("the module needs too many ids: SPIR-V's stay below 4,194,304");
  bound_ += count;
  return bound_ - count;
}

void Linker::addPage(uint32_t page) {
  if (page >= pageEnds_.size())
    pageEnds_.appendZeros(page + 1 - pageEnds_.size());
  slots_.appendZeros(kSlotsInPage);
  pageEnds_[page] = slots_.size();
}

void Linker::collect(const Declaration &op, const Fragment *function) {
  if (op.kind < node::FirstOp || std::string_view(rules_.ops[op.kind].dialect) != "spirv")
    return;
  location_ = op.location;
  Str name = nameIn(terms_, attr(op, key::sym_name));
  if (!name) {
    if (seen_.insert(uint64_t{op.kind} << 32 | op.attrs.id).second)
      unnamed_.push(op);
    return;
  }
  if (uint32_t known = slotOf(name)) {
    const Declaration &first = symbols_[known - 1].op;
    if (function || first.kind != op.kind || first.attrs != op.attrs)
      fail("the symbol '" + std::string(terms_.text(name)) + "' is defined twice");
    return;
  }
  symbols_.push({op, function, awaited_.lookup(name.id).id, false});
  awaited_.erase(name.id);
  slotOf(name) = symbols_.size();
  if (origin_)
    adopt(symbols_.back(), name);
}

void Linker::failForLackOf(Str name) const {
  fail("the module has no symbol '" + std::string(terms_.text(name)) + "'");
}

Linker::Symbol &Linker::symbolNamed(Str name) {
  uint32_t known = name ? slotOf(name) : 0;
  if (known == 0)
    failForLackOf(name);
  return symbols_[known - 1];
}

void Linker::number(const Declaration &op) {
  if (Str name = nameIn(terms_, attr(op, key::sym_name)); name && slotOf(name) != 0)
    idOf(symbolNamed(name));
}

uint32_t Linker::symbolId(Str name) { return idOf(symbolNamed(name)); }

uint32_t Linker::idOf(Symbol &symbol) {
  if (symbol.id == 0)
    symbol.id = freshIds();
  if (!symbol.started && !refersForward_) {
    symbol.started = true;
    Nested nested(*this);
    Location user = location_;
    declare(symbol.op, symbol.id);
    location_ = user;
  }
  return symbol.id;
}

uint32_t Linker::awaitedId(Str name) {
  Awaited &awaited = awaited_[name.id];
  if (awaited.id == 0)
    awaited = {freshIds(), location_};
  return awaited.id;
}

void Linker::checkAwaited() {
  auto first = std::ranges::min_element(awaited_, {}, [](auto &entry) { return entry.second.id; });
  if (first == awaited_.end())
    return;
  location_ = first->second.location;
  failForLackOf(Str{first->first});
}

uint32_t Linker::setId(Str name) {
  if (origin_ && origin_->sets.contains(name.id))
    return origin_->sets.at(name.id);
  auto [found, isNew] = sets_.try_emplace(name.id);
  if (isNew) {
    Words words;
    words.push(found->second = freshIds());
    addString(words, terms_.text(name));
    emit(sections_[Imports], opcode::OpExtInstImport, words);
  }
  return found->second;
}

void Linker::emitName(uint32_t id, Str name) {
  Words &names = sections_[Names];
  uint32_t start = names.size();
  names.append({0, id});
  appendString(names, cutToFit(terms_.text(name)));
  names[start] = headWord(opcode::OpName, names.size() - start);
}

void Linker::declare(const Declaration &op, uint32_t id) {
  location_ = op.location;
  switch (op.kind) {
  case op::spirv_Instruction:
    return declareRaw(op, id);
  case op::spirv_EntryPoint:
    return declareEntryPoint(op);
  case op::spirv_ExecutionMode:
  case op::spirv_ExecutionModeId:
    return declareMode(op);
  case op::spirv_Constant:
  case op::spirv_Undef:
    return;
  case op::spirv_func:
    // Its fragment holds its decorations.
    return emitName(
        id, nameIn(terms_, attr(op, attr(op, key::entry_name) ? key::entry_name : key::sym_name)));
  case op::spirv_GlobalVariable:
    declareVariable(op, id);
    break;
  case op::spirv_SpecConstant:
  case op::spirv_SpecConstantComposite:
  case op::spirv_EXT_SpecConstantCompositeReplicate:
    declareSpecConstant(op, id);
    break;
  case op::spirv_SpecConstantOp:
    declareOperation(op, id);
    break;
  default:
    fail("'" + std::string(rules_.ops[op.kind].name) + "' cannot be written at module level");
  }
  if (id == 0)
    fail("'" + std::string(rules_.ops[op.kind].name) + "' needs a 'sym_name'");
  emitName(id, nameIn(terms_, attr(op, key::sym_name)));
  decorate(sections_[Annotations], id, op.attrs);
}

void Linker::emitFor(const Declaration &op, Section section, uint32_t code,
                     Span<uint32_t> operands) {
  if (options_.places)
    places_[section].push({sections_[section].size(), op.location});
  emit(sections_[section], code, operands);
}

/// Each is a symbol, or an attribute that says its type.
void Linker::addConstants(Words &words, Attribute constants) {
  for (Attribute item : elementsIn(terms_, constants))
    if (terms_.is<SymbolAttr>(item))
      words.push(symbolId(nameIn(terms_, item)));
    else if (terms_.is<IntAttr>(item) || terms_.is<FloatAttr>(item) || terms_.is<DenseAttr>(item))
      words.push(constantId(fromWord<Type>(terms_.field(item, 0)), item));
    else
      fail("an operand must be a symbol, a number or a vector");
}

void Linker::declareMode(const Declaration &op) {
  Words words;
  words.append({symbolId(nameIn(terms_, attr(op, key::spirv_fn))),
                static_cast<uint32_t>(requireNumber(op.attrs, key::execution_mode))});
  // Some modes of extensions stand once for each width.
  if (words[1] < kFirstExtensionMode && !modes_.insert(uint64_t{words[0]} << 32 | words[1]).second)
    fail("the entry point has this execution mode already");
  // The op may show a LocalSizeId of plain constants as LocalSize.
  if (origin_ && op.location < origin_->functionsStart &&
      origin_->at(op.location).opcode() == opcode::OpExecutionModeId)
    return sections_[Modes].append(origin_->at(op.location).from(0));
  addItems(words, elementsIn(terms_, attr(op, key::spirv_values)));
  addConstants(words, attr(op, key::constant_operands));
  emitFor(op, Modes, rules_.ops[op.kind].code, words);
}

void Linker::declareOperation(const Declaration &op, uint32_t id) {
  std::string name(terms_.text(nameIn(terms_, attr(op, key::spec_operation))));
  const OpInfo &info = rules_.ops[rules_.findOp("spirv." + name)];
  if (info.code < 0 || info.encoding[0] != 0)
    fail("there is no instruction 'Op" + name + "'");
  Words words;
  words.append(
      {typeId(typeIn(terms_, attr(op, key::spirv_type))), id, static_cast<uint32_t>(info.code)});
  addConstants(words, attr(op, key::constant_operands));
  addItems(words, elementsIn(terms_, attr(op, key::spec_literals)));
  emitFor(op, Globals, opcode::OpSpecConstantOp, words);
}

void Linker::declareVariable(const Declaration &op, uint32_t id) {
  Type type = typeIn(terms_, attr(op, key::spirv_type));
  auto pointer = terms_.as<PointerType>(type);
  if (!pointer)
    fail("a global variable must have a pointer type");
  Attribute initializer = attr(op, key::spirv_initializer);
  uint32_t words[] = {typeId(type), id, static_cast<uint32_t>(pointer->storage), 0};
  if (terms_.is<SymbolAttr>(initializer))
    words[3] = symbolId(nameIn(terms_, initializer));
  else if (initializer)
    words[3] = constantId(pointer->pointee, initializer);
  markBlock(type);
  if (++variableCount_ > kMaxGlobalVariables)
    fail("the module would exceed SPIR-V's limit of 65,535 global variables");
  emitFor(op, Globals, opcode::OpVariable, {words, initializer ? 4U : 3U});
}

void Linker::declareSpecConstant(const Declaration &op, uint32_t id) {
  Words words;
  uint32_t code = rules_.ops[op.kind].code;
  if (op.kind == op::spirv_SpecConstant) {
    Attribute value = attr(op, key::default_value);
    if (!terms_.is<IntAttr>(value) && !terms_.is<FloatAttr>(value))
      fail("a specialisation constant's default must be a number");
    auto type = fromWord<Type>(terms_.field(value, 0));
    words.append({typeId(type), id});
    if (widthOf(terms_, type) == 1)
      code = terms_.field(value, 1) != 0 ? opcode::OpSpecConstantTrue : opcode::OpSpecConstantFalse;
    else
      addNumber(words, type, terms_.field(value, 1));
  } else {
    words.append({typeId(typeIn(terms_, attr(op, key::spirv_type))), id});
    if (op.kind == op::spirv_SpecConstantComposite)
      addItems(words, elementsIn(terms_, attr(op, key::constituents)));
    else
      words.push(symbolId(nameIn(terms_, attr(op, key::constituent))));
  }
  emitFor(op, Globals, code, words);
}

void Linker::declareRaw(const Declaration &op, uint32_t id) {
  Section section = sectionOf(requireNumber(op.attrs, key::raw_opcode), Globals);
  if (origin_ && section != Modes)
    return;
  if (attr(op, key::raw_unknown) && !origin_)
    fail("an instruction that the grammar lacks can only be written with its binary's own ids");
  // It stands before what it names, which may name it in turn.
  refersForward_ = requireNumber(op.attrs, key::raw_opcode) == opcode::OpExtInstWithForwardRefsKHR;
  // What describes a function, or something else that does, follows the functions.
  if (attr(op, key::raw_set))
    for (Attribute item : elementsIn(terms_, attr(op, key::raw_items)))
      if (terms_.is<SymbolAttr>(item)) {
        Symbol &used = symbolNamed(nameIn(terms_, item));
        if (used.function || trailing_.contains(idOf(used)))
          section = Trailer;
      }
  if (section == Trailer)
    trailing_.insert(id);
  emitRaw(sections_[section], op.attrs, typeIn(terms_, attr(op, key::raw_type)), id, {});
  refersForward_ = false;
  if (id != 0)
    decorate(sections_[Annotations], id, op.attrs);
}

void Linker::declareEntryPoint(const Declaration &op) {
  Str function = nameIn(terms_, attr(op, key::spirv_fn));
  Attribute name = attr(op, key::entry_name);
  Words words;
  words.append(
      {static_cast<uint32_t>(requireNumber(op.attrs, key::execution_model)), symbolId(function)});
  addString(words, terms_.text(name ? nameIn(terms_, name) : function));
  if (options_.fixInterfaces)
    addInterface(op, words);
  else
    addItems(words, elementsIn(terms_, attr(op, key::spirv_interface)));
  emitFor(op, EntryPoints, opcode::OpEntryPoint, words);
}

/// Up to 1.3 an interface has only inputs and outputs; later, every variable that is used.
bool Linker::isInInterfaces(const Symbol &symbol) const {
  if (symbol.op.kind != op::spirv_GlobalVariable)
    return false;
  Int storage = terms_.as<PointerType>(typeIn(terms_, attr(symbol.op, key::spirv_type)))->storage;
  return version_ >= 0x00010400 || storage == enumerant::StorageClass_Input ||
         storage == enumerant::StorageClass_Output;
}

void Linker::addInterface(const Declaration &entryPoint, Words &words) {
  auto nodeOf = [&](Str name) -> uint32_t { return &symbolNamed(name) - symbols_.data(); };
  if (reach_.empty())
    for (const Symbol &symbol : symbols_) {
      reach_.addNode(isInInterfaces(symbol));
      if (symbol.function)
        for (const Fragment::Import &import : symbol.function->imports)
          if (import.kind == imported::Symbol)
            reach_.addUse(nodeOf(Str{import.first}));
    }
  Words starts;
  for (Attribute listed : elementsIn(terms_, attr(entryPoint, key::spirv_interface)))
    starts.push(nodeOf(nameIn(terms_, listed)));
  starts.push(nodeOf(nameIn(terms_, attr(entryPoint, key::spirv_fn))));
  for (uint32_t variable : reach_.from(starts))
    words.push(idOf(symbols_[variable]));
}

} // namespace spirule::binary
