// Strings, numbers, raw instructions and decorations, from attributes to words.
#include "spirv/binary/Assembler.h"
#include "spirv/binary/Dialect.h"

#include "llvm/ADT/SmallVector.h"

#include <algorithm>

namespace spirule::binary {
namespace {

/// The specification's universal limits on the list that ends an instruction.
struct ListLimit {
  uint32_t code, before, most;
  const char *said;
};
constexpr ListLimit kListLimits[] = {{opcode::OpTypeFunction, 3, 255, "255 parameters"},
                                     {opcode::OpTypeStruct, 2, 16383, "16,383 members"},
                                     {opcode::OpAccessChain, 4, kMaxIndices, "255 indices"},
                                     {opcode::OpInBoundsAccessChain, 4, kMaxIndices, "255 indices"},
                                     {opcode::OpCompositeExtract, 4, kMaxIndices, "255 indices"},
                                     {opcode::OpCompositeInsert, 5, kMaxIndices, "255 indices"}};

using grammar::Kind;

constexpr std::string_view kDeclaredPrefix = "!spirule.declared<";

bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
char lowered(char c) { return isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

/// Which instruction carries a decoration.
uint32_t opcodeFor(const grammar::Entry *decoration, bool ofMember) {
  Span<grammar::Operand> operands = decoration ? decoration->operands() : Span<grammar::Operand>();
  if (!operands.empty() && grammar::category(operands[0].kind) == grammar::Category::Id)
    return ofMember ? opcode::OpMemberDecorate : opcode::OpDecorateId;
  if (operands.size() == 1 && operands[0].kind == Kind::LiteralString)
    return ofMember ? opcode::OpMemberDecorateString : opcode::OpDecorateString;
  return ofMember ? opcode::OpMemberDecorate : opcode::OpDecorate;
}

} // namespace

std::optional<Int> numberIn(const Terms &terms, Attribute attr) {
  if (auto number = terms.as<IntAttr>(attr))
    return number->value;
  if (auto enumerant = terms.as<EnumAttr>(attr))
    return enumerant->value;
  return std::nullopt;
}

List<Term> elementsIn(const Terms &terms, Attribute attr) {
  auto array = terms.as<ArrayAttr>(attr);
  return array ? array->elements : List<Term>();
}

Type typeIn(const Terms &terms, Attribute attr) {
  auto held = terms.as<TypeAttr>(attr);
  return held ? held->type : Type{};
}

Str nameIn(const Terms &terms, Attribute attr) {
  if (auto string = terms.as<StringAttr>(attr))
    return string->text;
  auto symbol = terms.as<SymbolAttr>(attr);
  return symbol ? symbol->root : Str{};
}

Int widthOf(const Terms &terms, Type type) {
  switch (terms.ctor(type)) {
  case IntType::kId:
  case SignedType::kId:
  case UnsignedType::kId:
  case FloatType::kId:
    return terms.field(type, 0);
  default:
    return terms.is<BF16Type>(type) ? 16 : 0;
  }
}

Int naturalSize(const Terms &terms, Type type) {
  Int size = 0;
  if (auto vector = terms.as<VectorType>(type); vector && vector->shape.size() == 1)
    return vector->shape[0] * naturalSize(terms, vector->element);
  if (auto array = terms.as<ArrayType>(type))
    return __builtin_mul_overflow(array->count, array->stride, &size) ? 0 : size;
  if (auto record = terms.as<StructType>(type); record && !record->offsets.empty()) {
    Int last = 0;
    for (Int i = 1; i < record->offsets.size(); ++i)
      last = record->offsets[i] > record->offsets[last] ? i : last;
    size = naturalSize(terms, record->members[last]);
    return size == 0 || __builtin_add_overflow(size, record->offsets[last], &size) ? 0 : size;
  }
  return terms.is<PointerType>(type) ? 8 : widthOf(terms, type) / 8;
}

std::string attrNameOf(const grammar::Entry &decoration) {
  std::string_view camel = decoration.name();
  std::string snake;
  for (size_t i = 0; i < camel.size(); ++i) {
    bool beforeLower = i + 1 < camel.size() && !isUpper(camel[i + 1]);
    if (i != 0 && isUpper(camel[i]) && (!isUpper(camel[i - 1]) || beforeLower))
      snake += '_';
    snake += lowered(camel[i]);
  }
  return snake;
}

std::string nameOfRawInstruction(const Terms &terms, Term attrs) {
  std::string set(terms.text(nameIn(terms, terms.lookup(attrs, key::raw_set))));
  List<Term> items = elementsIn(terms, terms.lookup(attrs, key::raw_items));
  Attribute code = set.empty() || items.empty() ? terms.lookup(attrs, key::raw_opcode) : items[0];
  auto number = static_cast<uint32_t>(numberIn(terms, code).value_or(0));
  if (set.empty())
    return nameOfOpcode(number);
  const grammar::Entry *entry =
      set == "GLSL.std.450" ? grammar::findInstruction(grammar::Set::GLSL, number)
      : set == "OpenCL.std" ? grammar::findInstruction(grammar::Set::OpenCL, number)
                            : nullptr;
  return set + " " + (entry ? std::string(entry->name()) : "instruction " + std::to_string(number));
}

Type declaredType(Terms &terms, Str symbol) {
  std::string text = std::string(kDeclaredPrefix).append(terms.text(symbol)) + ">";
  return terms.get(OpaqueType{terms.string(text)});
}

Str symbolOfType(Terms &terms, Type type) {
  auto opaque = terms.as<OpaqueType>(type);
  std::string_view text = opaque ? terms.text(opaque->text) : "";
  if (!text.starts_with(kDeclaredPrefix) || !text.ends_with('>'))
    return {};
  text.remove_suffix(1);
  return terms.string(text.substr(kDeclaredPrefix.size()));
}

uint32_t Assembler::longHead(uint32_t code, size_t size) {
  if (size > kMaxWords)
    fail(nameOfOpcode(code) + " would take " + std::to_string(size) +
         " words, but an instruction holds at most 65,535");
  for (const ListLimit &limit : kListLimits)
    if (code == limit.code && size > limit.before + limit.most)
      fail(nameOfOpcode(code) + " would exceed SPIR-V's limit of " + limit.said);
  return literal(headWord(code, size));
}

void Assembler::addString(Words &words, std::string_view text) {
  if (text.find('\0') != std::string_view::npos)
    fail("a SPIR-V string cannot hold a NUL character");
  uint32_t first = words.size();
  appendString(words, text);
  for (; first != words.size(); ++first)
    words[first] = literal(words[first]);
}

void Assembler::addNumber(Words &words, Type type, Int bits) {
  Int width = widthOf(terms_, type);
  if (width > 0 && width < 32) {
    auto shifted = static_cast<uint64_t>(bits) << (64 - width);
    bits = terms_.is<SignedType>(type) ? static_cast<Int>(shifted) >> (64 - width)
                                       : static_cast<Int>(shifted >> (64 - width));
  }
  words.push(literal(static_cast<uint32_t>(bits)));
  if (width > 32)
    words.push(literal(static_cast<uint32_t>(bits >> 32)));
}

void Assembler::addItems(Words &words, List<Term> items, Span<uint32_t> values) {
  for (Attribute item : items) {
    List<Term> constant = elementsIn(terms_, item);
    if (auto number = numberIn(terms_, item)) {
      words.push(literal(static_cast<uint32_t>(*number)));
    } else if (terms_.is<UnitAttr>(item) && !values.empty()) {
      words.push(values[0]);
      values = values.drop(1);
    } else if (terms_.is<StringAttr>(item)) {
      addString(words, terms_.text(nameIn(terms_, item)));
    } else if (terms_.is<SymbolAttr>(item)) {
      words.push(symbolId(nameIn(terms_, item)));
    } else if (Type type = typeIn(terms_, item)) {
      words.push(typeId(type));
    } else if (Type of = constant.empty() ? Type{} : typeIn(terms_, constant[0])) {
      words.push(constantId(of, constant.size() > 1 ? constant[1] : Attribute{}));
    } else {
      fail("an instruction's item is not a word, string, type, symbol, constant or operand");
    }
  }
}

void Assembler::emitRaw(Words &section, Term attrs, Type type, uint32_t result,
                        Span<uint32_t> values) {
  Words words;
  if (type)
    words.push(typeId(type));
  if (result != 0)
    words.push(result);
  if (Str set = nameIn(terms_, terms_.lookup(attrs, key::raw_set)))
    words.push(setId(set));
  addItems(words, elementsIn(terms_, terms_.lookup(attrs, key::raw_items)), values);
  emit(section, static_cast<uint16_t>(requireNumber(attrs, key::raw_opcode)), words);
}

Int Assembler::requireNumber(Term attrs, Str key) const {
  std::optional<Int> number = numberIn(terms_, terms_.lookup(attrs, key));
  if (!number)
    fail("the attribute '" + std::string(terms_.text(key)) + "' must hold a number");
  return *number;
}

const grammar::Entry *Assembler::decorationNamed(Str name) {
  auto [found, isNew] = decorations_.try_emplace(name.id, nullptr);
  if (isNew)
    found->second = grammar::findDecoration(terms_.text(name));
  return found->second;
}

void Assembler::decorate(Words &section, uint32_t target, Term attrs, Span<AttrInfo> taken) {
  struct Found {
    uint32_t decoration;
    Attribute value;
    const grammar::Entry *entry;
  };
  llvm::SmallVector<Found, 8> found;
  Attribute others, members;
  for (uint32_t i = 0; i < terms_.entryCount(attrs); ++i) {
    NamedAttr entry = terms_.entry(attrs, i);
    auto isIt = [&](const AttrInfo &info) { return info.key == entry.name; };
    others = entry.name == key::other_decorations ? entry.value : others;
    members = entry.name == key::member_decorations ? entry.value : members;
    if (entry.name == key::sym_name || entry.name == key::function_control ||
        terms_.is<TypeAttr>(entry.value) || std::any_of(taken.begin(), taken.end(), isIt))
      continue;
    // A parameter holds one decoration as an enumerant.
    if (auto single = terms_.as<EnumAttr>(entry.value);
        single && single->enumeration == enumeration::Decoration)
      found.push_back(
          {static_cast<uint32_t>(single->value), terms_.get(UnitAttr{}),
           grammar::findEnumerant(Kind::Decoration, static_cast<uint32_t>(single->value))});
    else if (const grammar::Entry *decoration = decorationNamed(entry.name))
      found.push_back({decoration->number, entry.value, decoration});
  }
  // A dictionary's order depends on which thread met a name first.
  std::sort(found.begin(), found.end(),
            [](Found a, Found b) { return a.decoration < b.decoration; });
  for (auto [decoration, value, entry] : found)
    emitDecoration(section, target, -1, decoration, entry, value);
  for (Attribute listed : elementsIn(terms_, others))
    emitListedDecoration(section, target, false, listed);
  for (Attribute listed : elementsIn(terms_, members))
    emitListedDecoration(section, target, true, listed);
}

void Assembler::emitListedDecoration(Words &section, uint32_t target, bool ofMember,
                                     Attribute listed) {
  Words words;
  words.push(target);
  addItems(words, elementsIn(terms_, listed));
  if (words.size() < (ofMember ? 3U : 2U))
    fail("a listed decoration must start with its number");
  emit(section,
       opcodeFor(grammar::findEnumerant(Kind::Decoration, words[ofMember ? 2 : 1]), ofMember),
       words);
}

void Assembler::emitDecoration(Words &words, uint32_t target, Int member, uint32_t decoration,
                               const grammar::Entry *entry, Attribute value) {
  if (terms_.is<ArrayAttr>(value)) {
    for (Attribute one : elementsIn(terms_, value))
      emitDecoration(words, target, member, decoration, entry, one);
    return;
  }
  Span<grammar::Operand> operands = entry ? entry->operands() : Span<grammar::Operand>();
  uint32_t start = words.size();
  words.push(0);
  words.push(target);
  if (member >= 0)
    words.push(static_cast<uint32_t>(member));
  words.push(decoration);

  bool fits = operands.size() == 1;
  std::string_view text = terms_.text(nameIn(terms_, value));
  if (!value || terms_.is<UnitAttr>(value)) {
    fits = operands.empty();
  } else if (auto number = numberIn(terms_, value)) {
    fits = fits && *number >= INT32_MIN && *number <= UINT32_MAX;
    words.push(literal(static_cast<uint32_t>(*number)));
  } else if (auto linkage = terms_.as<LinkageAttr>(value)) {
    fits = decoration == enumerant::Decoration_LinkageAttributes;
    addString(words, terms_.text(linkage->name));
    words.push(static_cast<uint32_t>(linkage->linkage));
  } else if (terms_.is<LoadCacheControlAttr>(value) || terms_.is<StoreCacheControlAttr>(value)) {
    fits = operands.size() == 2;
    for (unsigned field : {0, 1})
      words.push(literal(static_cast<uint32_t>(terms_.field(value, field))));
  } else if (fits && operands[0].kind == Kind::LiteralString) {
    addString(words, text);
  } else if (const auto *named = fits ? grammar::findEnumerant(operands[0].kind, text) : nullptr) {
    words.push(named->number);
  } else {
    fits = false;
  }
  if (!fits)
    fail("the decoration " + (entry ? std::string(entry->name()) : std::to_string(decoration)) +
         " cannot take this value");
  words[start] = head(opcodeFor(entry, member >= 0), words.size() - start);
}

} // namespace spirule::binary
