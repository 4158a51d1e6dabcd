// Reads types and constants. What the dialect cannot say is left to a spirv.Instruction.
#include "spirv/binary/Decoder.h"
#include "spirv/binary/Dialect.h"

#include <algorithm>
#include <cctype>

namespace spirule::binary {
namespace {

using grammar::Kind;

/// Text spells a term out, so one that repeats its parts more often than this gets a name.
constexpr uint32_t kMaxWeight = 1U << 18;
/// Lower, since a type is spelled at each use. The largest struct of scalars is below it.
constexpr uint32_t kMaxTypeWeight = 1U << 15;
constexpr uint32_t kNoneOpen = UINT32_MAX;

uint32_t heavier(uint32_t weight, uint32_t more) { return std::min(weight + more, kMaxWeight + 1); }

/// The value of a vector has the vector's type. Those of other shaped types are tensors.
Attribute denseOf(Terms &terms, Type type, Span<Word> elements) {
  if (auto matrix = terms.as<CoopMatrixType>(type))
    type = terms.get(TensorType{Span<Word>({matrix->rows, matrix->columns}), matrix->element, {}});
  else if (auto tensor = terms.as<ArmTensorType>(type))
    type = terms.get(TensorType{tensor->shape, tensor->element, {}});
  bool isSplat =
      std::all_of(elements.begin(), elements.end(), [&](Word one) { return one == elements[0]; });
  return terms.get(DenseAttr{type, isSplat ? elements.take(1) : elements});
}

bool isKnown(Kind kind, Int number) {
  return grammar::findEnumerant(kind, static_cast<uint32_t>(number)) != nullptr;
}

} // namespace

std::optional<Int> Decoder::numberOf(uint32_t id) const {
  Instruction constant = definitionOf(id);
  if (constant.opcode() != opcode::OpConstant || origin_.ids[id].definition > at_ ||
      constant.size() < 4 || !isDefined(constant[1]) ||
      definitionOf(constant[1]).opcode() != opcode::OpTypeInt)
    return std::nullopt;
  return static_cast<Int>(constant[3] | (constant.size() > 4 ? uint64_t{constant[4]} << 32 : 0));
}

Type Decoder::typeOf(uint32_t id) {
  if (ids_[id].meaning == Meaning::Type && ids_[id].term) [[likely]]
    return ids_[id].term;
  uint32_t outermostOpen = kNoneOpen;
  return resolve(id, outermostOpen);
}

/// `outermostOpen` falls to the place in `openTypes_` of each struct that the type refers back to.
Type Decoder::resolve(uint32_t id, uint32_t &outermostOpen) {
  if (ids_[id].repeats != 0)
    id = ids_[id].repeats;
  IdInfo &info = ids_[id];
  if (info.meaning != Meaning::Type)
    fail("the id " + std::to_string(id) + " is not a type");
  // Within a struct, a type that leads back to it has to say so by reference.
  auto isStruct = [&](uint32_t open) {
    return definitionOf(open).opcode() == opcode::OpTypeStruct;
  };
  if (info.term && !(info.recursive && unfoldings_ > 0 &&
                     std::any_of(openTypes_.begin(), openTypes_.end(), isStruct)))
    return info.term;
  unfoldings_ -= info.term ? 1 : 0;
  uint32_t place = openTypes_.size(), at = origin_.ids[id].definition;
  if (at >= at_ + (place == 0 ? 1 : 0) && !info.forwardDeclared && !info.term)
    fail("the type " + std::to_string(id) + " is used before it is declared");
  if (place > kMaxNesting)
    fail("types are nested more than 1,000 deep");
  if (isStruct(id))
    if (auto *open = std::find(openTypes_.begin(), openTypes_.end(), id);
        open != openTypes_.end()) {
      outermostOpen = std::min(outermostOpen, static_cast<uint32_t>(open - openTypes_.begin()));
      return terms_.get(StructRefType{structName(id)});
    }

  uint32_t user = at_, innerOpen = kNoneOpen;
  at_ = at;
  openTypes_.push(id);
  info.weight = 1;
  info.depth = 0;
  Type type = info.forwardDeclared && unfoldings_ <= 0 ? Type{} : newType(id, innerOpen);
  openTypes_.pop();
  if (info.depth > kMaxNesting)
    fail("types are nested more than 1,000 deep");
  at_ = user;

  bool isSignature = terms_.is<FunctionType>(type);
  if (type && !isSignature && info.weight > kMaxTypeWeight)
    type = {};
  if (type && origin_.types.try_emplace(type.id, id).first->second != id && !isSignature)
    type = {};
  if (type && innerOpen < place) {
    // Outside the struct that it refers back to, the type reads differently.
    outermostOpen = std::min(outermostOpen, innerOpen);
    --unfoldings_;
    return type;
  }
  if (info.term)
    return info.term;
  if (!type) {
    type = declaredType(terms_, nameIn(terms_, symbolOf(id)));
    origin_.types[type.id] = id;
    info.weight = 1;
    info.depth = 0;
  }
  if (terms_.is<NoneType>(type))
    origin_.types[0] = id;
  return info.term = type;
}

/// Null if the dialect has no such type.
Type Decoder::newType(uint32_t id, uint32_t &outermostOpen) {
  Instruction instruction = definitionOf(id);
  uint32_t code = instruction.opcode(), weight = 1, depth = 0;
  auto inner = [&](uint32_t position) {
    Type type = resolve(instruction[position], outermostOpen);
    const IdInfo &part = ids_[instruction[position]];
    weight = heavier(weight, terms_.is<StructRefType>(type) ? 1 : part.weight);
    depth = std::max(depth, terms_.is<StructRefType>(type) ? 1U : part.depth + 1U);
    ids_[id].recursive |= part.recursive || terms_.is<StructRefType>(type);
    ids_[id].weight = weight;
    ids_[id].depth = static_cast<uint16_t>(depth);
    return type;
  };
  auto inners = [&](uint32_t first) {
    Vec<Term> types;
    for (uint32_t position = first; position < instruction.size(); ++position)
      types.push(inner(position));
    return terms_.listOf(types);
  };
  if (code == opcode::OpTypeStruct)
    return newStruct(id, inners(2));

  Int stride = 0;
  for (Decoration decoration : decorationsOf(id)) {
    Instruction decorating = origin_.at(decoration.at);
    if (decorating.opcode() == opcode::OpDecorate &&
        decorating[2] == enumerant::Decoration_ArrayStride)
      stride = decorating[3];
    else if (decorating.opcode() != opcode::OpDecorateString && code != opcode::OpTypeFunction)
      return {};
  }
  switch (code) {
  case opcode::OpTypeVoid:
    return terms_.get(NoneType{});
  case opcode::OpTypeBool:
    return terms_.get(IntType{1});
  case opcode::OpTypeInt:
    if (instruction[2] < 2 || instruction[2] > 64 || instruction[3] > 1)
      return {};
    return instruction[3] != 0 ? terms_.get(SignedType{instruction[2]})
                               : terms_.get(IntType{instruction[2]});
  case opcode::OpTypeFloat:
    if (instruction.size() > 3)
      return instruction[2] == 16 && instruction[3] == 0 ? terms_.get(BF16Type{}) : Type{};
    if (instruction[2] != 16 && instruction[2] != 32 && instruction[2] != 64)
      return {};
    return terms_.get(FloatType{instruction[2]});
  case opcode::OpTypeVector: {
    Type element = inner(2);
    Word lanes = instruction[3];
    if (widthOf(terms_, element) == 0 || lanes < 2 || lanes > 16)
      return {};
    return terms_.get(VectorType{Span<Word>(&lanes, 1), element});
  }
  case opcode::OpTypeMatrix:
    if (!terms_.is<VectorType>(inner(2)) || instruction[3] < 2 || instruction[3] > 4)
      return {};
    return terms_.get(MatrixType{inner(2), instruction[3]});
  case opcode::OpTypeArray:
    if (auto length = numberOf(instruction[3]); length && *length > 0 && *length <= UINT32_MAX)
      return terms_.get(ArrayType{inner(2), *length, stride});
    if (uint32_t length = definitionOf(instruction[3]).opcode();
        (length == opcode::OpSpecConstant || length == opcode::OpSpecConstantOp) &&
        origin_.ids[instruction[3]].definition < at_)
      return terms_.get(SpecArrayType{inner(2), nameIn(terms_, symbolOf(instruction[3])), stride});
    return {};
  case opcode::OpTypeRuntimeArray:
    return terms_.get(RuntimeArrayType{inner(2), stride});
  case opcode::OpTypePointer: {
    if (!isKnown(Kind::StorageClass, instruction[2]))
      return {};
    return terms_.get(PointerType{inner(3), instruction[2]});
  }
  case opcode::OpTypeFunction: {
    Type result = inner(2);
    List<Term> results = terms_.is<NoneType>(result) ? List<Term>() : terms_.listOf({result});
    return terms_.get(FunctionType{inners(3), results});
  }
  case opcode::OpTypeImage:
    if (instruction.size() != 9 || !isKnown(Kind::Dim, instruction[3]) || instruction[4] > 2 ||
        instruction[5] > 1 || instruction[6] > 1 || instruction[7] > 2 ||
        !isKnown(Kind::ImageFormat, instruction[8]))
      return {};
    return terms_.get(ImageType{inner(2), instruction[3], instruction[4], instruction[5],
                                instruction[6], instruction[7], instruction[8]});
  case opcode::OpTypeSampledImage:
    return terms_.is<ImageType>(inner(2)) ? terms_.get(SampledImageType{inner(2)}) : Type{};
  case opcode::OpTypeSampler:
    return terms_.get(SamplerType{});
  case opcode::OpTypeCooperativeMatrixKHR: {
    auto scope = numberOf(instruction[3]), rows = numberOf(instruction[4]);
    auto columns = numberOf(instruction[5]), use = numberOf(instruction[6]);
    if (!scope || !rows || !columns || !use || !isKnown(Kind::Scope, *scope) ||
        !isKnown(Kind::CooperativeMatrixUse, *use))
      return {};
    return terms_.get(CoopMatrixType{inner(2), *rows, *columns, *scope, *use});
  }
  case opcode::OpTypeTensorARM: {
    Vec<Word> shape;
    if (instruction.size() > 4) {
      Instruction sizes = definitionOf(instruction[4]);
      if (sizes.opcode() != opcode::OpConstantComposite)
        return {};
      for (uint32_t size : sizes.from(3))
        shape.push(isDefined(size) ? numberOf(size).value_or(0) : 0);
    } else if (instruction.size() > 3) {
      Int rank = numberOf(instruction[3]).value_or(0);
      if (rank <= 0 || rank > 64)
        return {};
      std::fill_n(shape.extend(rank), rank, kDynamic);
    }
    return terms_.get(ArmTensorType{Span<Word>(shape), inner(2)});
  }
  default:
    return {};
  }
}

Str Decoder::structName(uint32_t id) {
  IdInfo &info = ids_[id];
  if (info.name)
    return info.name;
  std::string name = info.nameAt != 0 ? origin_.at(info.nameAt).text(2) : "";
  for (char &c : name)
    if (std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '.' && c != '$')
      c = '_';
  if (name.empty())
    name = "spirv_struct_" + std::to_string(id);
  if (std::isalpha(static_cast<unsigned char>(name[0])) == 0 && name[0] != '_')
    name.insert(0, "_");
  return info.name = uniqueName(std::move(name), structNames_, kNamesakeMark);
}

Type Decoder::newStruct(uint32_t id, List<Type> members) {
  Vec<Decoration> decorations = decorationsOf(id);
  auto positionIn = [&](Decoration decoration) {
    uint32_t code = origin_.at(decoration.at).opcode();
    return code == opcode::OpMemberDecorate || code == opcode::OpMemberDecorateString ? 3U : 2U;
  };
  auto rank = [&](Decoration d) { return std::pair(d.member, origin_.at(d.at)[positionIn(d)]); };
  std::stable_sort(decorations.begin(), decorations.end(),
                   [&](Decoration a, Decoration b) { return rank(a) < rank(b); });

  Vec<Word> offsets;
  Vec<Term> others;
  for (Decoration decoration : decorations) {
    Instruction instruction = origin_.at(decoration.at);
    Span<uint32_t> words = instruction.from(positionIn(decoration));
    const grammar::Entry *entry = grammar::findEnumerant(Kind::Decoration, words[0]);
    if (decoration.member >= members.size()) {
      at_ = decoration.at;
      fail("the struct has no member " + std::to_string(decoration.member));
    }
    // As in MLIR, a struct without members shows no `Block`. The writer restores it.
    if (members.empty() && words[0] == enumerant::Decoration_Block)
      continue;
    // A string only describes. The origin keeps it.
    if (entry && entry->operandCount == 1 && entry->operands()[0].kind == Kind::LiteralString)
      continue;
    if (!entry || words.size() > 2 || instruction.opcode() == opcode::OpDecorateId)
      return {};
    if (words[0] == enumerant::Decoration_Offset && decoration.member >= 0) {
      if (decoration.member != offsets.size())
        return {};
      offsets.push(words[1]);
    } else {
      others.push(terms_.get(Decorated{decoration.member, words[0],
                                       words.size() > 1 ? intAttr(words[1]) : Attribute{}}));
    }
  }
  if (!offsets.empty() && offsets.size() != members.size())
    return {};

  StructType fields{ids_[id].name, members, Span<Word>(offsets), terms_.listOf(others)};
  if (!fields.name) {
    // Each OpTypeStruct is a type of its own, and the dialect tells equal ones apart by name.
    auto taken = origin_.types.find(terms_.get(fields).id);
    bool hasName = ids_[id].nameAt != 0 && origin_.at(ids_[id].nameAt)[2] != 0;
    if (hasName || (taken != origin_.types.end() && taken->second != id))
      fields.name = structName(id);
  }
  return terms_.get(fields);
}

Attribute Decoder::intAttr(uint32_t word) {
  return terms_.get(IntAttr{terms_.get(IntType{32}), static_cast<int32_t>(word)});
}

/// Null unless the type is a scalar of so many words.
Attribute Decoder::numberAttr(Type type, Span<uint32_t> words) {
  Int width = widthOf(terms_, type);
  if (width == 0 || words.size() != (width > 32 ? 2U : 1U))
    return {};
  uint64_t shifted = (words[0] | (width > 32 ? uint64_t{words[1]} << 32 : 0)) << (64 - width);
  auto bits = static_cast<Int>(shifted >> (64 - width));
  if (terms_.is<FloatType>(type) || terms_.is<BF16Type>(type))
    return terms_.get(FloatAttr{type, bits});
  return terms_.get(IntAttr{type, width == 1 ? bits : static_cast<Int>(shifted) >> (64 - width)});
}

Attribute Decoder::zeroOf(Type type, uint32_t &budget) {
  Word zero = 0;
  if (budget == 0)
    return {};
  --budget;
  if (Int width = widthOf(terms_, type))
    return numberAttr(type, Span<uint32_t>({0, 0}).take(width > 32 ? 2 : 1));
  if (terms_.is<VectorType>(type) || terms_.is<CoopMatrixType>(type) ||
      terms_.is<ArmTensorType>(type))
    return denseOf(terms_, type, {zero});
  auto record = terms_.as<StructType>(type);
  if (!record && !terms_.is<ArrayType>(type) && !terms_.is<MatrixType>(type))
    return {};
  Word count = record ? record->members.size() : terms_.field(type, 1);
  auto part = [&](Int i) {
    return record ? record->members[i] : fromWord<Type>(terms_.field(type, 0));
  };
  if (!record && widthOf(terms_, part(0)) != 0) {
    Type tensor = terms_.get(TensorType{Span<Word>(&count, 1), part(0), {}});
    return terms_.get(DenseAttr{tensor, Span<Word>(&zero, 1)});
  }
  Vec<Term> parts;
  for (Int i = 0; i < count; ++i) {
    parts.push(zeroOf(part(i), budget));
    if (!parts.back())
      return {};
  }
  return terms_.get(ArrayAttr{terms_.listOf(parts)});
}

/// A tensor's constituents are its slices.
Attribute Decoder::tensorOf(Type type, Instruction instruction) {
  auto tensor = *terms_.as<ArmTensorType>(type);
  Int count = 1;
  for (Int size : tensor.shape)
    count = size > 0 && size <= kMaxWeight / count ? count * size : 0x7FFFFFFF;
  if (tensor.shape.empty() || count > kMaxWeight || tensor.shape[0] != instruction.size() - 3)
    return {};
  Vec<Word> elements;
  for (uint32_t id : instruction.from(3)) {
    if (ids_[id].meaning != Meaning::Constant || terms_.is<ArrayAttr>(ids_[id].term))
      return {};
    auto slice = terms_.as<DenseAttr>(ids_[id].term);
    for (Int i = 0; i < count / tensor.shape[0]; ++i)
      elements.push(slice ? slice->elements[i % slice->elements.size()]
                          : terms_.field(ids_[id].term, 1));
  }
  return denseOf(terms_, type, elements);
}

Attribute Decoder::compositeOf(Type type, Instruction instruction, IdInfo &info) {
  if (terms_.is<ArmTensorType>(type))
    return tensorOf(type, instruction);
  auto record = terms_.as<StructType>(type);
  auto vector = terms_.as<VectorType>(type);
  bool isDense = vector || terms_.is<CoopMatrixType>(type);
  if (!record && !isDense && !terms_.is<ArrayType>(type) && !terms_.is<MatrixType>(type))
    return {};
  Span<uint32_t> ids = instruction.from(3);
  Int count = record    ? record->members.size()
              : vector  ? vector->shape[0]
              : isDense ? 1
                        : terms_.field(type, 1);
  if (static_cast<Int>(ids.size()) != count)
    fail("the constant has " + std::to_string(ids.size()) + " constituents, and its type " +
         std::to_string(count));
  Vec<Word> parts;
  for (uint32_t id : ids) {
    Type wanted = record   ? record->members[parts.size()]
                  : vector ? vector->element
                           : fromWord<Type>(terms_.field(type, 0));
    if (ids_[id].meaning != Meaning::Constant || origin_.ids[id].type != wanted ||
        (isDense && widthOf(terms_, wanted) == 0))
      return {};
    parts.push(isDense ? terms_.field(ids_[id].term, 1) : toWord(ids_[id].term));
    info.weight = heavier(info.weight, ids_[id].weight);
  }
  if (info.weight > kMaxWeight)
    return {};
  if (!isDense)
    return terms_.get(ArrayAttr{Span<Word>(parts)});
  return denseOf(terms_, type, parts);
}

/// Leaves the id a Symbol if the dialect cannot say its value.
void Decoder::readConstant(uint32_t id) {
  Instruction instruction = here();
  IdInfo &info = ids_[id];
  Type type = origin_.ids[id].type;
  Attribute value;
  info.weight = 1;
  switch (instruction.opcode()) {
  case opcode::OpConstantTrue:
  case opcode::OpConstantFalse:
    if (widthOf(terms_, type) != 1)
      fail("the constant's type is not a boolean");
    value = numberAttr(type, {instruction.opcode() == opcode::OpConstantTrue ? 1U : 0U});
    break;
  case opcode::OpConstant:
    value = numberAttr(type, instruction.from(3));
    if (!value && !symbolOfType(terms_, type))
      fail("the constant's value does not fit its type");
    break;
  case opcode::OpConstantComposite:
    value = compositeOf(type, instruction, info);
    break;
  case opcode::OpConstantNull: {
    uint32_t budget = 1024;
    value = zeroOf(type, budget);
    info.weight = 1024 - budget;
    break;
  }
  case opcode::OpConstantCompositeReplicateEXT:
    if (Meaning part = ids_[instruction[3]].meaning;
        part == Meaning::Constant || part == Meaning::Replicated) {
      info.meaning = Meaning::Replicated;
      info.term = ids_[instruction[3]].term;
      value = terms_.get(ReplicatedConstant{info.term});
      origin_.constants.try_emplace(uint64_t{type.id} << 32 | value.id, id);
    }
    return;
  case opcode::OpUndef:
    info.meaning = Meaning::Undefined;
    origin_.constants.try_emplace(uint64_t{type.id} << 32, id);
    return;
  default:
    return;
  }
  if (!value)
    return;
  info.meaning = Meaning::Constant;
  info.term = value;
  // Of equal constants, one that is no built-in and has no precision of its own stands for all.
  uint32_t &chosen = origin_.constants[uint64_t{type.id} << 32 | value.id];
  if (chosen == 0 || (ids_[chosen].decorations != 0 && info.decorations == 0))
    chosen = id;
}

} // namespace spirule::binary
