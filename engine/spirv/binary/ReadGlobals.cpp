// Reads what becomes a module-level op, and the names and decorations of all ids.
#include "spirv/binary/Decoder.h"
#include "spirv/binary/Dialect.h"

#include <algorithm>

namespace spirule::binary {

using grammar::Kind;

void Decoder::readGlobal() {
  Instruction instruction = here();
  uint32_t code = instruction.opcode(), id = resultOf(at_);
  if (code == opcode::OpEntryPoint)
    return readEntryPoint();
  if (code == opcode::OpExecutionMode || code == opcode::OpExecutionModeId)
    return readExecutionMode();
  if (isLine(code) || code == opcode::OpTypeForwardPointer)
    return;
  if (id != 0 && ids_[id].meaning == Meaning::Type) {
    typeOf(id);
    return;
  }

  if (const grammar::Entry *entry = entryOf(code)) {
    std::string_view name = entry->name();
    if (code != opcode::OpVariable && code != opcode::OpUndef && code != opcode::OpExtInst &&
        name.find("Constant") == name.npos && !name.ends_with("INTEL") && !name.ends_with("ARM") &&
        !name.ends_with("KHR"))
      fail("the instruction must be in a function");
    if (!isExtInst(code))
      for (Operand operand : operands_)
        if (uint32_t used = instruction[operand.at]; operand.role == Role::Id &&
                                                     origin_.ids[used].definition >= at_ &&
                                                     ids_[used].meaning != Meaning::Function)
          fail("the id " + std::to_string(used) + " is used before it is defined");
  }
  if (id == 0) {
    Vec<NamedAttr> attrs;
    describeRaw(attrs, nullptr);
    return moduleOps_.push({at_, op::spirv_Instruction, terms_.dict(attrs)});
  }
  IdInfo &info = ids_[id];
  info.meaning = Meaning::Symbol;
  if (operands_[0].role == Role::Type)
    origin_.ids[id].type = typeOf(instruction[1]);

  if (code == opcode::OpVariable) {
    auto pointer = terms_.as<PointerType>(origin_.ids[id].type);
    if (pointer ? pointer->storage != instruction[3] : !symbolOfType(terms_, origin_.ids[id].type))
      fail("a variable's type must be a pointer to its storage class");
    if (instruction[3] == enumerant::StorageClass_Function)
      fail("a variable of the Function class must be in a function");
    if (pointer)
      info.meaning = Meaning::Variable;
  } else if (code == opcode::OpSpecConstantOp) {
    OpKind kind = opFor(instruction[3], 0);
    auto isSigned = [&](uint32_t of) {
      auto vector = terms_.as<VectorType>(origin_.ids[of].type);
      return terms_.is<SignedType>(vector ? vector->element : origin_.ids[of].type);
    };
    info.weight = 1;
    if (kind != node::None && fit(kind, Span<Operand>(operands_).drop(3)) &&
        info.decorations == 0) {
      for (uint32_t used : uses_) {
        info.weight += ids_[used].meaning == Meaning::Computed ? ids_[used].weight : 1;
        info.mixesSigns |= ids_[used].mixesSigns || isSigned(used) != isSigned(id);
      }
      // The dialect spells it out at each use.
      if (info.weight <= 64 && !rules_.ops[kind].results.empty())
        info.meaning = Meaning::Computed;
    }
  } else {
    readConstant(id);
  }
  if (info.meaning == Meaning::Symbol || info.meaning == Meaning::Variable ||
      (info.decorations != 0 && !restatesLocalSize(id)))
    symbolOf(id);
}

/// Whether a decorated constant says nothing that text would miss: it is no built-in, or it is the
/// workgroup size that every entry point has anyway.
bool Decoder::restatesLocalSize(uint32_t id) {
  bool isBuiltIn = false;
  for (Decoration decoration : decorationsOf(id))
    isBuiltIn = isBuiltIn || origin_.at(decoration.at)[2] == enumerant::Decoration_BuiltIn;
  auto size = terms_.as<DenseAttr>(ids_[id].term);
  if (!isBuiltIn || !size)
    return !isBuiltIn;
  Int unmatched = 0;
  for (uint32_t at : origin_.globals) {
    Instruction instruction = origin_.at(at);
    if (sectionOf(instruction.opcode(), Preamble) > Modes)
      break;
    unmatched += instruction.opcode() == opcode::OpEntryPoint ? 1 : 0;
    if (instruction.opcode() != opcode::OpExecutionMode ||
        instruction[2] != enumerant::ExecutionMode_LocalSize)
      continue;
    for (Int i = 0; i < 3; ++i)
      if (size->elements[i % size->elements.size()] != instruction[3 + i])
        return false;
    --unmatched;
  }
  return unmatched == 0;
}

/// A function takes its entry point's name, which MLIR has no other place for.
void Decoder::nameEntryPoint() {
  if (IdInfo &info = ids_[here()[2]];
      info.meaning == Meaning::Function && !info.name && !here().text(3).empty()) {
    info.name = uniqueName(here().text(3), symbolNames_);
    origin_.symbols[info.name.id] = here()[2];
  }
}

void Decoder::readEntryPoint() {
  Instruction instruction = here();
  uint32_t function = instruction[2];
  if (ids_[function].meaning != Meaning::Function)
    fail("the id " + std::to_string(function) + " is not a function");
  if (!grammar::findEnumerant(Kind::ExecutionModel, instruction[1]))
    fail("the execution model " + std::to_string(instruction[1]) + " is unknown");
  Str name = terms_.string(instruction.text(3));
  Vec<Term> interface;
  for (Operand operand : Span<Operand>(operands_).drop(3))
    interface.push(symbolOf(instruction[operand.at]));
  Attribute symbol = symbolOf(function);
  moduleOps_.push(
      {at_, op::spirv_EntryPoint,
       terms_.dict({{key::execution_model,
                     terms_.get(EnumAttr{enumeration::ExecutionModel, instruction[1]})},
                    {key::spirv_fn, symbol},
                    {key::spirv_interface, terms_.get(ArrayAttr{terms_.listOf(interface)})},
                    {key::entry_name,
                     name == ids_[function].name ? Attribute{} : terms_.get(StringAttr{name})}})});
}

Attribute Decoder::constantOperands(Span<uint32_t> ids) {
  Vec<Term> items;
  for (uint32_t id : ids) {
    Type type = origin_.ids[id].type;
    bool saysType = ids_[id].meaning == Meaning::Constant &&
                    (widthOf(terms_, type) != 0 || terms_.is<VectorType>(type));
    items.push(saysType ? ids_[id].term : symbolOf(id));
  }
  return terms_.get(ArrayAttr{terms_.listOf(items)});
}

void Decoder::readExecutionMode() {
  Instruction instruction = here();
  if (ids_[instruction[1]].meaning != Meaning::Function)
    fail("the id " + std::to_string(instruction[1]) + " is not a function");
  uint32_t mode = instruction[2];
  bool known = grammar::findEnumerant(Kind::ExecutionMode, mode) != nullptr;
  bool ofIds = instruction.opcode() == opcode::OpExecutionModeId;
  bool isFixedSize = ofIds && mode == enumerant::ExecutionMode_LocalSizeId;
  Vec<Term> values;
  for (Operand operand : Span<Operand>(operands_).drop(2)) {
    uint32_t word = instruction[operand.at];
    known = known &&
            (ofIds ? operand.role == Role::Id && isValue(word) : operand.role == Role::Literal);
    auto size = known && ofIds ? terms_.as<IntAttr>(ids_[word].term) : std::nullopt;
    isFixedSize = isFixedSize && size;
    values.push(intAttr(size ? static_cast<uint32_t>(size->value) : word));
  }
  Vec<NamedAttr> attrs;
  if (!known) {
    describeRaw(attrs, nullptr);
    return moduleOps_.push({at_, op::spirv_Instruction, terms_.dict(attrs)});
  }
  // MLIR has only the mode of literals.
  if (isFixedSize)
    mode = enumerant::ExecutionMode_LocalSize;
  ofIds = ofIds && !isFixedSize;
  attrs.append({{key::spirv_fn, symbolOf(instruction[1])},
                {key::execution_mode, terms_.get(EnumAttr{enumeration::ExecutionMode, mode})}});
  attrs.push(ofIds ? NamedAttr{key::constant_operands, constantOperands(instruction.from(3))}
                   : NamedAttr{key::spirv_values, terms_.get(ArrayAttr{terms_.listOf(values)})});
  moduleOps_.push(
      {at_, ofIds ? op::spirv_ExecutionModeId : op::spirv_ExecutionMode, terms_.dict(attrs)});
}

Str Decoder::uniqueName(std::string wanted, std::unordered_map<uint32_t, uint32_t> &taken,
                        char joiner) {
  Str base = terms_.string(wanted), name = base;
  while (!taken.try_emplace(name.id, 0).second)
    name = terms_.string(wanted + joiner + std::to_string(taken[base.id]++));
  return name;
}

Str Decoder::nameOf(uint32_t id, const char *prefix) {
  std::string name = ids_[id].nameAt != 0 ? origin_.at(ids_[id].nameAt).text(2) : "";
  return uniqueName(name.empty() ? prefix + std::to_string(id) : name, symbolNames_);
}

/// Gives a module-level id a name, and so an op.
Attribute Decoder::symbolOf(uint32_t id) {
  IdInfo &info = ids_[id];
  uint32_t at = origin_.ids[id].definition;
  // A type's own name may be a struct's, and need not suit a type's text.
  if (info.meaning == Meaning::Type) {
    Str name = terms_.string("spirv_type_" + std::to_string(id));
    if (symbolNames_.try_emplace(name.id, 0).second) {
      origin_.symbols[name.id] = id;
      undeclared_.push(id);
    } else if (origin_.symbols[name.id] != id) {
      fail("the name '" + std::string(terms_.text(name)) + "' is reserved");
    }
    return terms_.get(SymbolAttr{name, {}});
  }
  if (!info.name) {
    if (info.meaning != Meaning::Function &&
        !std::binary_search(origin_.globals.begin(), origin_.globals.end(), at))
      fail("the id " + std::to_string(id) + " cannot be used outside its function");
    uint32_t code = definitionOf(id).opcode();
    info.name = nameOf(id, code == opcode::OpFunction   ? "spirv_fn_"
                           : code == opcode::OpVariable ? "spirv_var_"
                           : code >= opcode::OpSpecConstantTrue && code <= opcode::OpSpecConstantOp
                               ? "spirv_spec_const_"
                               : "spirv_id_");
    origin_.symbols[info.name.id] = id;
    if (info.meaning != Meaning::Function)
      undeclared_.push(id);
  }
  return terms_.get(SymbolAttr{info.name, {}});
}

void Decoder::declare(uint32_t id) {
  split(origin_.ids[id].definition);
  Instruction instruction = here();
  uint32_t code = instruction.opcode();
  Origin::Id &declared = origin_.ids[id];
  Attribute type = declared.type ? terms_.get(TypeAttr{declared.type}) : Attribute{};
  Vec<NamedAttr> attrs;
  attrs.push({key::sym_name, terms_.get(StringAttr{nameIn(terms_, symbolOf(id))})});

  // Only a symbol can be a constituent, so a plain constant becomes one that nothing specialises.
  Attribute number;
  if (code == opcode::OpConstant || code == opcode::OpSpecConstant)
    number = numberAttr(declared.type, instruction.from(3));
  else if (code == opcode::OpSpecConstantTrue || code == opcode::OpSpecConstantFalse)
    number = numberAttr(declared.type, {code == opcode::OpSpecConstantTrue ? 1U : 0U});
  else if (ids_[id].meaning == Meaning::Constant && widthOf(terms_, declared.type) != 0)
    number = ids_[id].term;

  if (ids_[id].meaning == Meaning::Variable) {
    declared.kind = op::spirv_GlobalVariable;
    attrs.push({key::spirv_type, type});
    if (instruction.size() > 4)
      attrs.push({key::spirv_initializer, ids_[instruction[4]].meaning == Meaning::Constant
                                              ? ids_[instruction[4]].term
                                              : symbolOf(instruction[4])});
  } else if (number) {
    declared.kind = op::spirv_SpecConstant;
    attrs.push({key::default_value, number});
  } else if (code == opcode::OpSpecConstantComposite || code == opcode::OpConstantComposite) {
    declared.kind = op::spirv_SpecConstantComposite;
    Vec<Term> parts;
    for (uint32_t part : instruction.from(3))
      parts.push(symbolOf(part));
    attrs.append({{key::spirv_type, type},
                  {key::constituents, terms_.get(ArrayAttr{terms_.listOf(parts)})}});
  } else if (code == opcode::OpSpecConstantCompositeReplicateEXT) {
    declared.kind = op::spirv_EXT_SpecConstantCompositeReplicate;
    attrs.append({{key::spirv_type, type}, {key::constituent, symbolOf(instruction[3])}});
  } else if (OpKind kind = code == opcode::OpSpecConstantOp ? opFor(instruction[3], 0) : 0;
             kind != node::None && fit(kind, Span<Operand>(operands_).drop(3)) &&
             (attrs_.empty() || terms_.is<ArrayAttr>(attrs_[0].value))) {
    declared.kind = op::spirv_SpecConstantOp;
    std::string_view name = rules_.ops[kind].name;
    attrs.append({{key::spirv_type, type},
                  {key::spec_operation, terms_.get(StringAttr{terms_.string(name.substr(6))})},
                  {key::constant_operands, constantOperands(uses_)},
                  {key::spec_literals, attrs_.empty() ? Attribute{} : attrs_[0].value}});
  } else {
    declared.kind = op::spirv_Instruction;
    attrs.push({key::raw_type, type});
    describeRaw(attrs, nullptr);
  }
  addDecorations(id, attrs);
  declared.attrs = terms_.dict(attrs);
  moduleOps_.push({declared.definition, declared.kind, declared.attrs});
}

/// How a spirv.Instruction lists a module-level id.
Attribute Decoder::itemFor(uint32_t id) {
  const IdInfo &info = ids_[id];
  if (info.meaning == Meaning::Type) {
    uint32_t user = at_;
    at_ = std::max(at_, origin_.ids[id].definition);
    Type type = typeOf(id);
    at_ = user;
    return terms_.get(TypeAttr{type});
  }
  if (info.meaning != Meaning::Constant && info.meaning != Meaning::Undefined)
    return symbolOf(id);
  Term pair[] = {terms_.get(TypeAttr{origin_.ids[id].type}), info.term};
  return terms_.get(ArrayAttr{terms_.listOf({pair, info.term ? 2U : 1U})});
}

void Decoder::describeRaw(Vec<NamedAttr> &attrs, Words *values) {
  Instruction instruction = here();
  attrs.push({key::raw_opcode, intAttr(instruction.opcode())});
  Vec<Term> items;
  for (Operand operand : operands_) {
    Span<uint32_t> words = instruction.from(operand.at).take(operand.size);
    if (operand.role == Role::Id && isExtInst(instruction.opcode()) && operand.at == 3) {
      attrs.push({key::raw_set, terms_.get(StringAttr{terms_.string(setNames_[words[0]])})});
    } else if (operand.role == Role::Id && values && isValue(words[0]) &&
               ids_[words[0]].meaning != Meaning::Symbol) {
      items.push(terms_.get(UnitAttr{}));
      values->push(words[0]);
    } else if (operand.role == Role::Id) {
      if (values && origin_.ids[words[0]].definition > begin_ &&
          origin_.ids[words[0]].definition < end_)
        fail("the id " + std::to_string(words[0]) + " is not a value that is defined by now");
      items.push(itemFor(words[0]));
    } else if (operand.role == Role::String) {
      items.push(terms_.get(StringAttr{terms_.string(instruction.text(operand.at))}));
    } else if (operand.role == Role::Literal || operand.role == Role::Unknown) {
      for (uint32_t word : words)
        items.push(intAttr(word));
    }
    if (operand.role != Role::Unknown)
      continue;
    attrs.push({key::raw_unknown, terms_.get(UnitAttr{})});
    // What these words may name has to stay, so the op refers to it.
    for (uint32_t word : words) {
      Meaning meaning = isDefined(word) ? ids_[word].meaning : Meaning::None;
      if (values && (meaning == Meaning::Variable || (meaning == Meaning::Local && isValue(word))))
        values->push(word);
      else if (meaning == Meaning::Variable && instruction.opcode() != opcode::OpExecutionMode &&
               instruction.opcode() != opcode::OpExecutionModeId)
        items.push(symbolOf(word));
    }
  }
  if (!items.empty())
    attrs.push({key::raw_items, terms_.get(ArrayAttr{terms_.listOf(items)})});
}

Vec<Decoder::Decoration> Decoder::decorationsOf(uint32_t id) const {
  Vec<Decoration> found;
  for (uint32_t next = ids_[id].decorations; next != 0; next = found.back().previous)
    found.push(decorations_[next - 1]);
  std::reverse(found.begin(), found.end());
  return found;
}

/// The attribute for a decoration whose operands start at word `first`. Null if there is none.
Attribute Decoder::decorationValue(const grammar::Entry &entry, Instruction instruction,
                                   uint32_t first) {
  Span<grammar::Operand> operands = entry.operands();
  if (operands.empty())
    return terms_.get(UnitAttr{});
  if (first == instruction.size())
    return {};
  uint32_t number = instruction[first], last = instruction[instruction.size() - 1];
  if (entry.number == enumerant::Decoration_LinkageAttributes)
    return grammar::findEnumerant(Kind::LinkageType, last)
               ? terms_.get(LinkageAttr{terms_.string(instruction.text(first)), last})
               : Attribute{};
  if (operands.size() == 2 && operands[1].kind == Kind::LoadCacheControl && last < 5)
    return terms_.get(ArrayAttr{terms_.listOf({terms_.get(LoadCacheControlAttr{number, last})})});
  if (operands.size() == 2 && operands[1].kind == Kind::StoreCacheControl && last < 4)
    return terms_.get(ArrayAttr{terms_.listOf({terms_.get(StoreCacheControlAttr{number, last})})});
  if (operands.size() != 1 || operands[0].quantifier != grammar::Quantifier::One)
    return {};
  const grammar::Entry *named = grammar::findEnumerant(operands[0].kind, number);
  switch (operands[0].kind) {
  case Kind::LiteralInteger:
    return intAttr(number);
  case Kind::LiteralString:
    return terms_.get(StringAttr{terms_.string(instruction.text(first))});
  case Kind::BuiltIn:
    return named ? terms_.get(StringAttr{terms_.string(named->name())}) : Attribute{};
  case Kind::FPRoundingMode:
    return named ? terms_.get(EnumAttr{enumeration::FPRoundingMode, number}) : Attribute{};
  case Kind::FPFastMathMode:
    return number < 32 ? terms_.get(EnumAttr{enumeration::FPFastMathMode, number}) : Attribute{};
  default:
    return {};
  }
}

Attribute Decoder::listedDecoration(Decoration decoration) {
  Instruction instruction = origin_.at(decoration.at);
  Vec<Operand> operands;
  splitOperands(instruction, entryOf(instruction.opcode())->operands(), {}, operands);
  Vec<Term> items;
  if (decoration.member >= 0)
    items.push(intAttr(static_cast<uint32_t>(decoration.member)));
  bool hasMember = instruction.opcode() == opcode::OpMemberDecorate ||
                   instruction.opcode() == opcode::OpMemberDecorateString;
  for (Operand operand : Span<Operand>(operands).drop(hasMember ? 2 : 1))
    if (operand.role == Role::Id)
      items.push(itemFor(instruction[operand.at]));
    else if (operand.role == Role::String)
      items.push(terms_.get(StringAttr{terms_.string(instruction.text(operand.at))}));
    else
      for (uint32_t word : instruction.from(operand.at).take(operand.size))
        items.push(intAttr(word));
  return terms_.get(ArrayAttr{terms_.listOf(items)});
}

/// `taken` are attributes that the op has for its operands.
void Decoder::addDecorations(uint32_t id, Vec<NamedAttr> &attrs, Span<AttrInfo> taken) {
  if (ids_[id].decorations == 0) [[likely]]
    return;
  Vec<Term> listed[2];
  for (Decoration decoration : decorationsOf(id)) {
    Instruction instruction = origin_.at(decoration.at);
    const grammar::Entry *entry =
        decoration.member < 0 ? grammar::findEnumerant(Kind::Decoration, instruction[2]) : nullptr;
    if (Attribute value = entry ? decorationValue(*entry, instruction, 3) : Attribute{}) {
      Str &key = decorationKeys_[entry->number];
      if (!key)
        key = terms_.string(attrNameOf(*entry));
      auto *known =
          std::find_if(attrs.begin(), attrs.end(), [&](NamedAttr a) { return a.name == key; });
      if (known == attrs.end() && std::none_of(taken.begin(), taken.end(),
                                               [&](const AttrInfo &a) { return a.key == key; })) {
        attrs.push({key, value});
        continue;
      }
      if (known != attrs.end() && known->value == value)
        continue;
      if (List<Term> more = elementsIn(terms_, value);
          known != attrs.end() && !more.empty() && elementsIn(terms_, known->value).size() < 64) {
        Vec<Word> all;
        all.append(elementsIn(terms_, known->value).words());
        all.append(more.words());
        known->value = terms_.get(ArrayAttr{Span<Word>(all)});
        continue;
      }
    }
    listed[decoration.member >= 0 ? 1 : 0].push(listedDecoration(decoration));
  }
  for (unsigned i : {0, 1})
    if (!listed[i].empty())
      attrs.push({i == 0 ? key::other_decorations : key::member_decorations,
                  terms_.get(ArrayAttr{terms_.listOf(listed[i])})});
}

/// The dialect gives a parameter one decoration, with no operand.
Attribute Decoder::parameterAttrs(uint32_t id) {
  Attribute single;
  Vec<Term> listed;
  for (Decoration decoration : decorationsOf(id)) {
    Instruction instruction = origin_.at(decoration.at);
    if (!single && instruction.size() == 3 &&
        grammar::findEnumerant(Kind::Decoration, instruction[2]))
      single = terms_.get(EnumAttr{enumeration::Decoration, instruction[2]});
    else
      listed.push(listedDecoration(decoration));
  }
  Attribute others = listed.empty() ? Attribute{} : terms_.get(ArrayAttr{terms_.listOf(listed)});
  return terms_.get(
      DictAttr{terms_.dict({{key::spirv_decoration, single}, {key::other_decorations, others}})});
}

} // namespace spirule::binary
