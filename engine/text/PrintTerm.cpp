// Printing types, attributes and locations, and the aliases that stand for some of them.
#include "text/PrinterState.h"

#include "generated/ops/Builtin.h"
#include "generated/prelude/Builtin.h"
#include "ir/Numbers.h"

#include <algorithm>

namespace spirule::text {
namespace {

/// Which types may go unsaid after a number: none, i64 and f64, or all.
enum class Elide : uint8_t { Never, Default, Always };

void printTerm(Printer &printer, Term term, Elide elide);

std::vector<Type> vectorOf(List<Type> types) {
  std::vector<Type> all;
  for (Type type : types)
    all.push_back(type);
  return all;
}

/// The attributes at the end of a memref or tensor type, and its `>`.
void closeShaped(Printer &printer, Span<Attribute> attributes, Elide elide) {
  for (Attribute attribute : attributes)
    if (attribute)
      printTerm(printer << ", ", attribute, elide);
  printer << '>';
}

bool printBuiltinType(Printer &printer, Type type) {
  const Terms &terms = printer.terms;
  if (auto integer = terms.as<IntType>(type)) {
    printer << 'i' << integer->width;
  } else if (auto ieee = terms.as<FloatType>(type)) {
    printer << 'f' << ieee->width;
  } else if (terms.is<SignedType>(type) || terms.is<UnsignedType>(type)) {
    printer << (terms.is<SignedType>(type) ? "si" : "ui") << numberTypeOf(terms, type).width;
  } else if (terms.is<IndexType>(type) || terms.is<BF16Type>(type) || terms.is<NoneType>(type)) {
    printer << (terms.is<IndexType>(type) ? "index" : terms.is<BF16Type>(type) ? "bf16" : "none");
  } else if (auto named = terms.as<NamedFloatType>(type)) {
    printer << terms.text(named->name);
  } else if (auto vector = terms.as<VectorType>(type)) {
    (printer << "vector<").shape(vector->shape);
    printer << vector->element << '>';
  } else if (auto scalable = terms.as<ScalableVectorType>(type)) {
    printer << "vector<";
    for (Int i = 0; i < scalable->shape.size(); ++i)
      printer << (scalable->scalable[i] != 0 ? "[" : "") << scalable->shape[i]
              << (scalable->scalable[i] != 0 ? "]x" : "x");
    printer << scalable->element << '>';
  } else if (auto memref = terms.as<MemRefType>(type)) {
    (printer << "memref<").shape(memref->shape);
    closeShaped(printer << memref->element, {memref->layout, memref->space}, Elide::Default);
  } else if (auto unranked = terms.as<UnrankedMemRefType>(type)) {
    closeShaped(printer << "memref<*x" << unranked->element, {unranked->space}, Elide::Default);
  } else if (auto tensor = terms.as<TensorType>(type)) {
    (printer << "tensor<").shape(tensor->shape);
    closeShaped(printer << tensor->element, {tensor->encoding}, Elide::Never);
  } else if (auto anyRank = terms.as<UnrankedTensorType>(type)) {
    printer << "tensor<*x" << anyRank->element << '>';
  } else if (auto complex = terms.as<ComplexType>(type)) {
    printer << "complex<" << complex->element << '>';
  } else if (auto tuple = terms.as<TupleType>(type)) {
    printer << "tuple<" << tuple->members << '>';
  } else if (auto function = terms.as<FunctionType>(type)) {
    printer.functionType(vectorOf(function->inputs), vectorOf(function->results));
  } else if (auto opaque = terms.as<OpaqueType>(type)) {
    printer << terms.text(opaque->text);
  } else if (auto results = terms.as<ResultsType>(type)) {
    printer << '(' << results->members << ')';
  } else if (auto pack = terms.as<PackType>(type)) {
    printer << "pack<" << pack->members << '>';
  } else {
    return false;
  }
  return true;
}

/// The position of `term` in `list`, to which it is added on first use.
uint32_t aliasNumber(PrinterState &state, std::vector<Attribute> &list, Attribute term) {
  auto [entry, added] = state.aliasNumbers.try_emplace(term.id, static_cast<uint32_t>(list.size()));
  if (added)
    list.push_back(term);
  return entry->second;
}

std::string aliasName(const char *stem, size_t number) {
  return stem + (number == 0 ? "" : std::to_string(number));
}

void printAffine(Printer &printer, Attribute affine, bool useAlias) {
  PrinterState &state = printer.state;
  bool isMap = printer.terms.is<AffineMapAttr>(affine);
  if (useAlias) {
    printer << aliasName(isMap ? "#map" : "#set",
                         aliasNumber(state, isMap ? state.maps : state.sets, affine));
    return;
  }
  isMap ? (printer << "affine_map<").affineMap(affine)
        : printAffineSet(printer << "affine_set<", affine);
  printer << '>';
}

/// Prints the alias for `key`. On first use it defines that as what `print` prints.
template <class Print> void printLocationAlias(Printer &printer, uint64_t key, Print print) {
  PrinterState &state = printer.state;
  if (!state.aliasNumbers.contains(key)) {
    size_t start = printer.out.size();
    print();
    state.aliasNumbers[key] = state.locationCount;
    state.locationAliases += aliasName("#loc", state.locationCount++) + " = loc(" +
                             std::string(printer.out.from(start)) + ")\n";
    printer.out.truncate(start);
  }
  printer << aliasName("#loc", state.aliasNumbers[key]);
}

void printLocationParts(Printer &printer, Attribute location, bool useAlias) {
  const Terms &terms = printer.terms;
  auto fields = terms.as<LocationAttr>(location);
  if (!fields)
    return static_cast<void>(printer << location);
  auto print = [&] {
    if (fields->parts.empty())
      printer << "unknown";
    for (Term part : fields->parts)
      if (terms.ctor(part) == kStringCtor)
        printer << terms.text(part);
      else
        printLocationParts(printer, part, useAlias);
  };
  useAlias ? printLocationAlias(printer, location.id, print) : print();
}

void printTyped(Printer &printer, Type type, Int bits, Elide elide) {
  size_t start = printer.out.size();
  printNumber(printer, type, bits);
  NumberType number = numberTypeOf(printer.terms, type);
  // Bits in hexadecimal would be read as an integer.
  bool isDefault = number.width == 64 && !printer.out.from(start).starts_with("0x") &&
                   (printer.terms.is<IntType>(type) || number.kind == NumberType::Floating);
  if (!number.isBool() && elide != Elide::Always && !(isDefault && elide == Elide::Default))
    printer << " : " << type;
}

bool printBuiltinAttr(Printer &printer, Attribute attr, Elide elide) {
  const Terms &terms = printer.terms;
  Type type;
  if (auto integer = terms.as<IntAttr>(attr)) {
    printTyped(printer, integer->type, integer->value, elide);
  } else if (auto floating = terms.as<FloatAttr>(attr)) {
    printTyped(printer, floating->type, floating->bits, elide);
  } else if (auto enumerant = terms.as<EnumAttr>(attr)) {
    printer.enumerant(static_cast<uint32_t>(enumerant->enumeration), enumerant->value,
                      EnumStyle::Qualified);
  } else if (terms.is<UnitAttr>(attr)) {
    printer << "unit";
  } else if (auto string = terms.as<StringAttr>(attr)) {
    printer.quoted(terms.text(string->text));
  } else if (auto held = terms.as<TypeAttr>(attr)) {
    printer << held->type;
  } else if (auto symbol = terms.as<SymbolAttr>(attr)) {
    printer.symbol(symbol->root);
    for (Str nested : symbol->nested)
      (printer << "::").symbol(nested);
  } else if (auto array = terms.as<ArrayAttr>(attr)) {
    (printer << '[').commaSeparated(array->elements, [&](Attribute element) {
      printTerm(printer, element, Elide::Default);
    });
    printer << ']';
  } else if (auto dict = terms.as<DictAttr>(attr)) {
    printEntries(printer, entriesOf(terms, dict->entries));
  } else if (auto numbers = terms.as<DenseArrayAttr>(attr)) {
    printer << "array<" << numbers->element << (numbers->elements.empty() ? "" : ": ");
    printer.commaSeparated(numbers->elements,
                           [&](Int bits) { printNumber(printer, numbers->element, bits); });
    printer << '>';
  } else if (auto dense = terms.as<DenseAttr>(attr)) {
    printDenseElements(printer << "dense<", type = dense->type, dense->elements);
    printer << '>';
  } else if (auto resource = terms.as<DenseResourceAttr>(attr)) {
    (printer << "dense_resource<").keywordOrQuoted(terms.text(resource->name));
    printer << '>';
    type = resource->type;
    if (!terms.text(resource->hex).empty())
      aliasNumber(printer.state, printer.state.resources, attr);
  } else if (auto strided = terms.as<StridedAttr>(attr)) {
    (printer << "strided<[").commaSeparated(strided->strides, [&](Int stride) {
      printer.size(stride);
    });
    printer << ']';
    if (strided->offset != 0)
      (printer << ", offset: ").size(strided->offset);
    printer << '>';
  } else if (terms.is<AffineMapAttr>(attr) || terms.is<IntegerSetAttr>(attr)) {
    printAffine(printer, attr, !printer.state.options.localScope);
  } else if (terms.is<LocationAttr>(attr)) {
    printLocationParts(printer << "loc(", attr, false);
    printer << ')';
  } else if (auto opaque = terms.as<OpaqueAttr>(attr)) {
    printer << terms.text(opaque->text);
    type = opaque->type;
  } else {
    return false;
  }
  if (type && elide != Elide::Always)
    printer << " : " << type;
  return true;
}

/// A term that has no syntax, for a diagnostic.
void printFields(Printer &printer, Term term) {
  const AtomInfo &atom = printer.rules.atoms[printer.terms.ctor(term)];
  printer << atom.name << '<';
  for (unsigned i = 0; atom.fields[i] != 0; ++i) {
    Word word = printer.terms.field(term, i);
    printer << (i == 0 ? "" : ", ");
    if (atom.fields[i] == 't')
      printer << fromWord<Term>(word);
    else if (atom.fields[i] == 'T')
      printer << '[' << printer.terms.elements<Term>(fromWord<Term>(word)) << ']';
    else if (atom.fields[i] < 'a')
      printer << '[' << printer.terms.elements<Int>(fromWord<Term>(word)).words() << ']';
    else if (atom.fields[i] == 'f')
      printer.real(fromWord<Float>(word));
    else
      printer << word;
  }
  printer << '>';
}

void printTerm(Printer &printer, Term term, Elide elide) {
  const Terms &terms = printer.terms;
  switch (terms.ctor(term)) {
  case 0:
    return static_cast<void>(printer << "<<absent>>");
  case kStringCtor:
    return printer.quoted(terms.text(term));
  case kListCtor:
    return static_cast<void>(printer << '[' << terms.elements<Int>(term).words() << ']');
  case kDictCtor:
    return printEntries(printer, entriesOf(terms, term));
  default:
    if (printBuiltinType(printer, term) || printBuiltinAttr(printer, term, elide))
      return;
  }
  for (const TermSyntax &syntax : printer.rules.syntax->terms)
    if (syntax.ctor == terms.ctor(term))
      return syntax.print(printer << syntax.mnemonic, term);
  printFields(printer, term);
}

/// It may be held in `text`.
std::string_view spellingOf(const EnumInfo &info, Int number, std::string &text) {
  for (const EnumerantInfo &enumerant : info.enumerants)
    if (enumerant.value == number)
      return enumerant.name;
  if (*info.separator != 0)
    for (const EnumerantInfo &enumerant : info.enumerants)
      if (__builtin_popcountll(static_cast<uint64_t>(enumerant.value)) == 1 &&
          (number & enumerant.value) != 0) {
        number ^= enumerant.value;
        (text += text.empty() ? "" : info.separator) += enumerant.name;
      }
  if (number != 0 || text.empty())
    (text += text.empty() ? "" : info.separator) += std::to_string(number);
  return text;
}

std::vector<NamedAttr> shownEntries(const Terms &terms, Term attrs, Span<Str> elided) {
  std::vector<NamedAttr> entries;
  for (uint32_t i = 0; i < terms.entryCount(attrs); ++i)
    if (NamedAttr entry = terms.entry(attrs, i);
        entry.name != key::operandSegmentSizes && std::ranges::count(elided, entry.name) == 0)
      entries.push_back(entry);
  return entries;
}

} // namespace

Printer &Printer::operator<<(Term term) {
  if (state.printed.empty() || !term)
    return printTerm(*this, term, Elide::Never), *this;
  PrintedTerm &known = state.printed[term.id % kPrintedTerms];
  if (known.term == term) {
    char *at = out.room(sizeof known.text);
    known.length <= 16 ? std::memcpy(at, known.text, 16)
                       : std::memcpy(at, known.text, sizeof known.text);
    out.advanceTo(at + known.length);
    return *this;
  }
  size_t start = out.size();
  printTerm(*this, term, Elide::Never);
  if (std::string_view text = out.from(start); text.size() <= sizeof known.text) {
    known.term = term;
    known.length = static_cast<uint32_t>(text.copy(known.text, text.size()));
  }
  return *this;
}

Printer &Printer::operator<<(Span<Term> items) {
  return commaSeparated(items, [&](Term item) { *this << item; }), *this;
}

Printer &Printer::operator<<(List<Term> items) {
  return commaSeparated(items, [&](Term item) { *this << item; }), *this;
}

Printer &Printer::operator<<(Span<Int> numbers) {
  return commaSeparated(numbers, [&](Int number) { *this << number; }), *this;
}

void Printer::resultTypes(Span<Type> types) {
  if (types.size() == 1 && !terms.is<FunctionType>(types[0]))
    *this << types[0];
  else
    *this << '(' << types << ')';
}

void Printer::functionType(Span<Type> inputs, Span<Type> results) {
  (*this << '(' << inputs << ") -> ").resultTypes(results);
}

void Printer::arrowTypes(Span<Type> types, bool parenthesised) {
  if (types.empty())
    return;
  out += " -> ";
  parenthesised ? static_cast<void>(*this << '(' << types << ')') : resultTypes(types);
}

void Printer::size(Int number) { number == kDynamic ? *this << '?' : *this << number; }

void Printer::shape(List<Int> sizes) {
  for (Int number : sizes) {
    size(number);
    out += 'x';
  }
}

void Printer::attributeWithoutType(Attribute attribute) {
  printTerm(*this, attribute, Elide::Always);
}

void Printer::attribute(const AttrInfo &info, Attribute attribute) {
  if (info.storage == Storage::Unit)
    return;
  if (info.storage == Storage::Enum) {
    std::string_view mnemonic = info.enumeration->mnemonic;
    auto held = terms.as<EnumAttr>(attribute);
    enumerant(info.enumeration->id, held ? held->value : info.fallback,
              mnemonic.empty() || mnemonic.find(' ') != mnemonic.npos ||
                      mnemonic.find('<') != mnemonic.npos
                  ? EnumStyle::Bare
                  : EnumStyle::Angled);
  } else if (info.storage == Storage::DenseInts ||
             (info.storage == Storage::IntArray && !attribute)) {
    auto array = terms.as<DenseArrayAttr>(attribute).value_or(DenseArrayAttr{});
    out += '[';
    commaSeparated(array.elements, [&](Int bits) { printNumber(*this, array.element, bits); });
    out += ']';
  } else if (!attribute && info.storage == Storage::Bool) {
    *this << (info.fallback != 0 ? "true" : "false");
  } else if (!attribute && info.storage == Storage::Int) {
    *this << info.fallback;
  } else if (!attribute && info.storage == Storage::Float) {
    real(static_cast<Float>(info.fallback));
  } else if (info.key == key::sym_name && terms.is<StringAttr>(attribute)) {
    symbol(terms.as<StringAttr>(attribute)->text);
  } else {
    printTerm(*this, attribute,
              info.storage == Storage::Int || info.storage == Storage::Float ? Elide::Always
                                                                             : Elide::Never);
  }
}

std::vector<NamedAttr> entriesOf(const Terms &terms, Term dict) {
  std::vector<NamedAttr> entries;
  for (uint32_t i = 0; i < terms.entryCount(dict); ++i)
    entries.push_back(terms.entry(dict, i));
  return entries;
}

void printEntries(Printer &printer, std::vector<NamedAttr> entries) {
  const Terms &terms = printer.terms;
  std::sort(entries.begin(), entries.end(), [&](const NamedAttr &a, const NamedAttr &b) {
    return terms.text(a.name) < terms.text(b.name);
  });
  (printer << '{').commaSeparated(entries, [&](const NamedAttr &entry) {
    printer.keywordOrQuoted(terms.text(entry.name));
    if (!terms.is<UnitAttr>(entry.value))
      printer << " = " << entry.value;
  });
  printer << '}';
}

void Printer::attrDict(Term attrs, Span<Str> elided) {
  if (std::vector<NamedAttr> entries = shownEntries(terms, attrs, elided); !entries.empty())
    printEntries(*this << ' ', std::move(entries));
}

void Printer::attrDictWithKeyword(Term attrs, Span<Str> elided) {
  if (std::vector<NamedAttr> entries = shownEntries(terms, attrs, elided); !entries.empty())
    printEntries(*this << " attributes ", std::move(entries));
}

void Printer::quoted(std::string_view text) {
  constexpr const char *kDigits = "0123456789ABCDEF";
  out += '"';
  for (char c : text) {
    auto byte = static_cast<uint8_t>(c);
    if (c == '\\')
      out += "\\\\";
    else if (byte >= ' ' && byte <= '~' && c != '"')
      out += c;
    else
      *this << '\\' << kDigits[byte >> 4] << kDigits[byte & 15];
  }
  out += '"';
}

void Printer::keywordOrQuoted(std::string_view text) {
  if (!text.empty() && chars::is(text[0], chars::Letter) &&
      std::all_of(text.begin(), text.end(), [](char c) { return chars::is(c, chars::InKeyword); }))
    out += text;
  else
    quoted(text);
}

void Printer::symbol(Str name) { (*this << '@').keywordOrQuoted(terms.text(name)); }

void Printer::enumerant(uint32_t enumeration, Int number, EnumStyle style) {
  const EnumInfo &info = enumerationOf(rules, enumeration);
  std::string_view mnemonic = info.mnemonic;
  std::string joined;
  std::string_view spelling = spellingOf(info, number, joined);
  size_t gap = style == EnumStyle::Qualified ? mnemonic.find_first_of(" <") : 0;
  if (style == EnumStyle::Bare)
    *this << spelling;
  else if (style == EnumStyle::Quoted)
    quoted(spelling);
  else if (style == EnumStyle::Angled)
    *this << '<' << spelling << '>';
  else if (mnemonic.empty())
    *this << number << " : i" << Int{info.width};
  else if (gap == mnemonic.npos)
    *this << '#' << mnemonic << '<' << spelling << '>';
  else
    *this << '#' << mnemonic.substr(0, gap) << '<' << mnemonic.substr(gap + 1) << ' ' << spelling
          << '>';
}

void printLocation(Printer &printer, Location location, bool useAlias) {
  const PrintOptions &options = printer.state.options;
  if (!options.debugInfo)
    return;
  useAlias &= !options.localScope;
  auto printPlace = [&] {
    if (!options.source || location == kNoLocation)
      return static_cast<void>(printer << "unknown");
    LineAndColumn place = options.source->locate(location);
    printer.quoted(options.source->name());
    printer << ':' << place.line << ':' << place.column;
  };
  printer << " loc(";
  if (options.source && options.source->state().locations.contains(location))
    printLocationParts(printer, options.source->state().locations[location], useAlias);
  else if (useAlias)
    printLocationAlias(printer, uint64_t{1} << 32 | location, printPlace);
  else
    printPlace();
  printer << ')';
}

std::string leadingDefinitions(Printer &printer) {
  Printer definitions(printer.rules, printer.terms, printer.state);
  for (const std::vector<Attribute> *list : {&printer.state.maps, &printer.state.sets})
    for (size_t i = 0; i < list->size(); ++i) {
      definitions << aliasName(list == &printer.state.maps ? "#map" : "#set", i) << " = ";
      printAffine(definitions, (*list)[i], false);
      definitions << '\n';
    }
  return std::string(definitions.out.from());
}

void printTrailingDefinitions(Printer &printer) {
  const Terms &terms = printer.terms;
  printer << printer.state.locationAliases;
  std::unordered_map<uint32_t, bool> printed;
  for (Attribute attr : printer.state.resources) {
    auto resource = *terms.as<DenseResourceAttr>(attr);
    if (!printed.emplace(resource.name.id, true).second)
      continue;
    printer << (printed.size() == 1 ? "\n{-#\n  dialect_resources: {\n    builtin: {\n      "
                                    : ",\n      ");
    printer.keywordOrQuoted(terms.text(resource.name));
    printer << ": \"" << terms.text(resource.hex) << '"';
  }
  if (!printed.empty())
    printer << "\n    }\n  }\n#-}\n";
}

} // namespace spirule::text

std::string spirule::toString(const RuleSet &rules, const Terms &terms, Term term) {
  text::PrinterState state(rules);
  text::Printer printer(rules, terms, state);
  printer << term;
  return std::string(printer.out.from());
}
