// Declares types and constants, each once and after what it refers to.
#include "spirv/binary/Dialect.h"
#include "spirv/binary/Linker.h"

namespace spirule::binary {
namespace {

/// A zero array of more elements is an OpConstantNull, which mlir-translate cannot read.
constexpr Int kLongestZeroArray = 256;

/// The equal parts of a composite. `count` is 0 for any other type.
struct Parts {
  Type type = {};
  Int count = 0;
};

Parts partsOf(Terms &terms, Type type) {
  if (auto vector = terms.as<VectorType>(type); vector && vector->shape.size() == 1)
    return {vector->element, vector->shape[0]};
  if (auto array = terms.as<ArrayType>(type))
    return {array->element, array->count};
  if (auto matrix = terms.as<MatrixType>(type))
    return {matrix->column, matrix->count};
  if (auto matrix = terms.as<CoopMatrixType>(type))
    return {matrix->element, 1};
  if (auto tensor = terms.as<ArmTensorType>(type); tensor && !tensor->shape.empty()) {
    List<Int> inner = tensor->shape.words().drop(1);
    return {inner.empty() ? tensor->element : terms.get(ArmTensorType{inner, tensor->element}),
            tensor->shape[0]};
  }
  return {};
}

/// How many composites lie around the first scalar of a type, or of a constant's value.
Int levelsOf(Terms &terms, Term term) {
  for (Int levels = 0;; ++levels) {
    auto record = terms.as<StructType>(term);
    List<Term> listed = record ? record->members : elementsIn(terms, term);
    if (auto dense = terms.as<DenseAttr>(term)) {
      auto tensor = terms.as<TensorType>(dense->type);
      return levels + (tensor ? tensor->shape.size() : levelsOf(terms, dense->type));
    }
    if (term = listed.empty() ? partsOf(terms, term).type : listed[0]; !term)
      return levels;
  }
}

bool isLaidOut(Int storage) {
  return storage == enumerant::StorageClass_StorageBuffer ||
         storage == enumerant::StorageClass_PhysicalStorageBuffer ||
         storage == enumerant::StorageClass_Uniform ||
         storage == enumerant::StorageClass_PushConstant;
}

} // namespace

uint32_t Linker::word(Int number, const char *what) const {
  if (number < 0 || number > UINT32_MAX)
    fail(std::string(what) + " of " + std::to_string(number) +
         " does not fit SPIR-V's 32 bits: the limit is 4,294,967,295");
  return static_cast<uint32_t>(number);
}

uint32_t Linker::uintId(Int number, const char *what) {
  return scalarId(terms_.get(IntType{32}), static_cast<int32_t>(word(number, what)));
}

uint32_t Linker::unique(uint32_t code, uint32_t type, Span<uint32_t> operands, uint32_t stride) {
  uint32_t first = head(code, operands.size() + (type != 0 ? 3 : 2));
  shape_.clear();
  shape_.append({first, type, stride});
  shape_.append(operands);
  auto [found, isNew] = shapes_.try_emplace(
      {reinterpret_cast<const char *>(shape_.data()), shape_.size() * sizeof(uint32_t)});
  if (!isNew)
    return found->second;
  uint32_t id = found->second = freshIds();
  Words &globals = sections_[Globals];
  globals.push(first);
  if (type != 0)
    globals.push(type);
  globals.push(id);
  globals.append(operands);
  if (stride != 0)
    emit(sections_[Annotations], opcode::OpDecorate,
         {id, enumerant::Decoration_ArrayStride, stride});
  return id;
}

uint32_t Linker::typeId(Type type) {
  if (uint32_t known = slotOf(type))
    return known;
  if (origin_)
    if (auto found = origin_->types.find(type.id); found != origin_->types.end())
      return slotOf(type) = found->second;
  Nested nested(*this);
  uint32_t id = newType(type);
  return slotOf(type) = id;
}

uint32_t Linker::newType(Type type) {
  auto field = [&](unsigned index) { return terms_.field(type, index); };
  auto small = [&](unsigned index) { return static_cast<uint32_t>(field(index)); };
  auto inner = [&](unsigned index) { return typeId(fromWord<Type>(field(index))); };
  switch (terms_.ctor(type)) {
  case 0:
  case NoneType::kId:
    return unique(opcode::OpTypeVoid, 0, {});
  case IntType::kId:
  case UnsignedType::kId:
  case SignedType::kId:
    if (field(0) == 1)
      return unique(opcode::OpTypeBool, 0, {});
    return unique(opcode::OpTypeInt, 0, {small(0), terms_.is<SignedType>(type) ? 1U : 0U});
  case FloatType::kId:
    return unique(opcode::OpTypeFloat, 0, {small(0)});
  case BF16Type::kId:
    return unique(opcode::OpTypeFloat, 0, {16, 0});
  case VectorType::kId:
    if (Parts lanes = partsOf(terms_, type); lanes.type)
      return unique(opcode::OpTypeVector, 0,
                    {typeId(lanes.type), word(lanes.count, "a vector length")});
    break;
  case MatrixType::kId:
    return unique(opcode::OpTypeMatrix, 0, {inner(0), small(1)});
  case ArrayType::kId:
    if (field(1) == 0)
      fail("a SPIR-V array has at least one element");
    return unique(opcode::OpTypeArray, 0,
                  {partId(Type{small(0)}), uintId(field(1), "an array length")},
                  word(field(2), "an array stride"));
  case SpecArrayType::kId:
    return unique(opcode::OpTypeArray, 0, {partId(Type{small(0)}), symbolId(Str{small(1)})},
                  word(field(2), "an array stride"));
  case RuntimeArrayType::kId:
    return unique(opcode::OpTypeRuntimeArray, 0, {partId(Type{small(0)})},
                  word(field(1), "an array stride"));
  case PointerType::kId: {
    uint32_t id = pointerId(fromWord<Type>(field(0)), small(1));
    // Only a block may end in a runtime array, and no variable stands behind an address.
    if (auto pointee = terms_.as<StructType>(fromWord<Type>(field(0)));
        pointee && !pointee->members.empty() &&
        terms_.is<RuntimeArrayType>(pointee->members.back()))
      markBlock(type);
    else if (pointee && !options_.compact)
      structPointers_.push(type);
    return id;
  }
  case StructType::kId:
    return structId(type);
  case StructRefType::kId:
    if (const NamedStruct &named = structs_[small(0)]; named.id != 0 && !named.open)
      return named.id;
    fail("a struct can hold itself only directly behind a pointer");
  case ImageType::kId:
    return unique(opcode::OpTypeImage, 0,
                  {inner(0), small(1), small(2), small(3), small(4), small(5), small(6)});
  case SampledImageType::kId:
    return unique(opcode::OpTypeSampledImage, 0, {inner(0)});
  case SamplerType::kId:
    return unique(opcode::OpTypeSampler, 0, {});
  case CoopMatrixType::kId:
    return unique(opcode::OpTypeCooperativeMatrixKHR, 0,
                  {inner(0), uintId(field(3), "a scope"), uintId(field(1), "a row count"),
                   uintId(field(2), "a column count"), uintId(field(4), "a use")});
  case ArmTensorType::kId: {
    auto tensor = *terms_.as<ArmTensorType>(type);
    Words words, sizes;
    words.push(typeId(tensor.element));
    if (!tensor.shape.empty())
      words.push(uintId(tensor.shape.size(), "a rank"));
    if (!tensor.shape.empty() && tensor.shape[0] != kDynamic) {
      for (Int size : tensor.shape)
        sizes.push(uintId(size, "a tensor size"));
      Type shape = terms_.get(ArrayType{terms_.get(IntType{32}), tensor.shape.size(), 0});
      words.push(unique(opcode::OpConstantComposite, typeId(shape), sizes));
    }
    return unique(opcode::OpTypeTensorARM, 0, words);
  }
  case FunctionType::kId: {
    auto signature = *terms_.as<FunctionType>(type);
    Words words;
    words.push(typeId(signature.results.empty() ? Type{} : signature.results[0]));
    for (Type input : signature.inputs)
      words.push(typeId(input));
    return unique(opcode::OpTypeFunction, 0, words);
  }
  default:
    if (Str symbol = symbolOfType(terms_, type))
      return symbolId(symbol);
  }
  fail("a type here has no SPIR-V form");
}

uint32_t Linker::pointerId(Type pointee, uint32_t storage) {
  bool isStruct = terms_.is<StructType>(pointee) || terms_.is<StructRefType>(pointee);
  auto named = structs_.find(isStruct ? static_cast<uint32_t>(terms_.field(pointee, 0)) : 0);
  if (named == structs_.end() || !named->second.open)
    return unique(opcode::OpTypePointer, 0, {storage, typeId(pointee)});

  // The pointer is numbered now, and declared once the struct is.
  Words &globals = sections_[Globals];
  uint32_t start = globals.size();
  uint32_t id = unique(opcode::OpTypePointer, 0, {storage, named->second.id});
  if (globals.size() != start) {
    globals.truncate(start);
    emit(globals, opcode::OpTypeForwardPointer, {id, storage});
    named->second.pointers.append({id, storage});
  }
  return id;
}

uint32_t Linker::partId(Type part) {
  uint32_t id = typeId(part);
  if (!options_.compact && terms_.is<StructType>(part))
    nestedTypes_.insert(id);
  return id;
}

uint32_t Linker::structId(Type type) {
  auto fields = *terms_.as<StructType>(type);
  NamedStruct literal;
  NamedStruct &named = fields.name ? structs_[fields.name.id] : literal;
  if (named.open)
    fail("a struct can hold itself only directly behind a pointer");
  if (named.id != 0)
    return named.id;
  uint32_t id = named.id = freshIds();
  named.open = true;
  Words words;
  words.push(id);
  for (Type member : fields.members)
    words.push(partId(member));
  named.open = false;
  emit(sections_[Globals], opcode::OpTypeStruct, words);
  for (uint32_t i = 0; i < named.pointers.size(); i += 2)
    emit(sections_[Globals], opcode::OpTypePointer, {named.pointers[i], named.pointers[i + 1], id});

  if (std::string_view name = terms_.text(fields.name); fields.name) {
    size_t mark = name.find_last_not_of("0123456789");
    bool isNamesake = mark != name.npos && mark + 1 != name.size() && name[mark] == kNamesakeMark;
    emitName(id, isNamesake ? terms_.string(name.substr(0, mark)) : fields.name);
  }
  for (Int i = 0; i < fields.offsets.size(); ++i)
    emit(sections_[Annotations], opcode::OpMemberDecorate,
         {id, static_cast<uint32_t>(i), enumerant::Decoration_Offset,
          word(fields.offsets[i], "a member offset")});
  for (Term listed : fields.decorations) {
    auto decorated = *terms_.as<Decorated>(listed);
    emitDecoration(sections_[Annotations], id, decorated.member,
                   static_cast<uint32_t>(decorated.decoration), decorated.argument);
    if (decorated.decoration == enumerant::Decoration_Block ||
        decorated.decoration == enumerant::Decoration_BufferBlock)
      decoratedTypes_.insert(id);
  }
  return id;
}

void Linker::markBlock(Type type) {
  auto pointer = terms_.as<PointerType>(type);
  if (!pointer || !isLaidOut(pointer->storage))
    return;
  Type held = pointer->pointee;
  while (terms_.is<ArrayType>(held) || terms_.is<SpecArrayType>(held) ||
         terms_.is<RuntimeArrayType>(held))
    held = fromWord<Type>(terms_.field(held, 0));
  if (!terms_.is<StructType>(held))
    return;
  uint32_t id = typeId(held);
  if ((!origin_ || id >= origin_->words[3]) && decoratedTypes_.insert(id).second)
    emit(sections_[Annotations], opcode::OpDecorate, {id, enumerant::Decoration_Block});
}

/// OpPtrAccessChain takes its stride from the pointer type, which the dialect cannot say.
void Linker::markIndexed(Type type, uint32_t stride) {
  auto pointer = terms_.as<PointerType>(type);
  if (origin_ || !pointer || (stride == 0 && !isLaidOut(pointer->storage)))
    return;
  Int size = stride != 0 ? stride : naturalSize(terms_, pointer->pointee);
  auto [known, isNew] = pointerStrides_.try_emplace(typeId(type), size);
  if (known->second != size)
    fail("pointers of one type must step by one stride");
  if (size != 0 && isNew)
    emit(sections_[Annotations], opcode::OpDecorate,
         {typeId(type), enumerant::Decoration_ArrayStride, word(size, "a pointer's stride")});
}

uint32_t Linker::constantId(Type type, Attribute value) {
  bool saysType = (terms_.is<IntAttr>(value) || terms_.is<FloatAttr>(value)) &&
                  fromWord<Type>(terms_.field(value, 0)) == type;
  if (saysType && slotOf(value) != 0)
    return slotOf(value);
  uint64_t key = uint64_t{type.id} << 32 | value.id;
  if (origin_)
    if (auto found = origin_->constants.find(key); found != origin_->constants.end())
      return saysType ? slotOf(value) = found->second : found->second;
  if (!saysType)
    if (auto found = constants_.find({type.id, value.id}); found != constants_.end())
      return found->second;
  Nested nested(*this);
  uint32_t id = newConstant(type, value);
  return (saysType ? slotOf(value) : constants_[{type.id, value.id}]) = id;
}

uint32_t Linker::scalarId(Type type, Int bits) {
  if (terms_.is<FloatType>(type) || terms_.is<BF16Type>(type))
    return constantId(type, terms_.get(FloatAttr{type, bits}));
  return constantId(type, terms_.get(IntAttr{type, bits}));
}

uint32_t Linker::newConstant(Type type, Attribute value) {
  uint32_t of = typeId(type);
  Int width = widthOf(terms_, type);
  Words words;
  switch (terms_.ctor(value)) {
  case 0:
    return unique(opcode::OpUndef, of, {});
  case IntAttr::kId:
  case FloatAttr::kId: {
    Word bits = terms_.field(value, 1);
    if (width == 0 || fromWord<Type>(terms_.field(value, 0)) != type)
      return denseId(type, Span<Word>(&bits, 1), 0);
    if (width > 64)
      fail("a SPIR-V constant has at most 64 bits");
    // The slot of the value already keeps it single.
    uint32_t id = freshIds();
    Words &globals = sections_[Globals];
    if (width == 1) {
      emit(globals, bits != 0 ? opcode::OpConstantTrue : opcode::OpConstantFalse, {of, id});
    } else {
      globals.append({headWord(opcode::OpConstant, width > 32 ? 5 : 4), of, id});
      addNumber(globals, type, bits);
    }
    return id;
  }
  case DenseAttr::kId:
    return denseId(type, terms_.as<DenseAttr>(value)->elements, 0);
  case ArrayAttr::kId: {
    List<Term> elements = elementsIn(terms_, value);
    auto record = terms_.as<StructType>(type);
    Parts parts = record ? Parts{{}, record->members.size()} : partsOf(terms_, type);
    if (elements.size() != parts.count)
      break;
    head(opcode::OpConstantComposite, static_cast<size_t>(parts.count) + 3);
    for (Int i = 0; i < parts.count; ++i)
      words.push(constantId(record ? record->members[i] : parts.type, elements[i]));
    return unique(opcode::OpConstantComposite, of, words);
  }
  case ReplicatedConstant::kId: {
    auto element = fromWord<Attribute>(terms_.field(value, 0));
    bool isNumber = terms_.is<IntAttr>(element) || terms_.is<FloatAttr>(element);
    if (terms_.is<ArmTensorType>(type) && isNumber && terms_.field(element, 1) == 0)
      return unique(opcode::OpConstantNull, of, {});
    Type part = partsOf(terms_, type).type;
    if (auto record = terms_.as<StructType>(type); record && !record->members.empty())
      part = record->members[0];
    if (!part)
      break;
    // An element of an inner level is replicated at each level around it.
    bool isInner = levelsOf(terms_, element) < levelsOf(terms_, part);
    return unique(opcode::OpConstantCompositeReplicateEXT, of,
                  {constantId(part, isInner ? value : element)});
  }
  case ComputedConstant::kId: {
    auto computed = *terms_.as<ComputedConstant>(value);
    words.push(static_cast<uint32_t>(computed.opcode));
    addItems(words, elementsIn(terms_, computed.items));
    return unique(opcode::OpSpecConstantOp, of, words);
  }
  default:
    break;
  }
  fail("the constant's value does not fit its type");
}

/// The constant whose scalars are `elements` from `first` on, round and round.
uint32_t Linker::denseId(Type type, List<Int> elements, Int first) {
  Parts parts = partsOf(terms_, type);
  if (elements.empty() || (parts.count <= 0 && widthOf(terms_, type) == 0))
    fail("the constant's value does not fit its type");
  if (parts.count == 0)
    return scalarId(type, elements[first]);
  Nested nested(*this);
  uint32_t of = typeId(type);
  Int longest = options_.compact ? kLongestZeroArray : kMaxWords - 3;
  if (elements.size() == 1 && elements[0] == 0 &&
      (parts.count > longest || terms_.is<ArmTensorType>(type)))
    return unique(opcode::OpConstantNull, of, {});
  head(opcode::OpConstantComposite, static_cast<size_t>(parts.count) + 3);

  Int step = 1;
  for (Parts inner = partsOf(terms_, parts.type); inner.count > 0;
       inner = partsOf(terms_, inner.type))
    step = step * (inner.count % elements.size()) % elements.size();
  step %= elements.size();
  Words words;
  for (Int i = 0; i < parts.count; ++i, first = (first + step) % elements.size())
    words.push(i != 0 && step == 0 ? words[0] : denseId(parts.type, elements, first));
  return unique(opcode::OpConstantComposite, of, words);
}

} // namespace spirule::binary
