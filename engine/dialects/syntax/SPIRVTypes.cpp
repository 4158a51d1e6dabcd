// The irregular syntax of the spirv dialect's types.
#include "generated/ops/SPIRVTypes.h"
#include "dialects/syntax/SPIRV.h"
#include "generated/grammar/SPIRVGrammar.h"
#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule::text {

static Decorated parseDecoration(Parser &parser, Int member) {
  Int decoration = parser.enumerant(enumeration::Decoration);
  return {member, decoration, parser.accept('=') ? parser.attribute() : Attribute{}};
}

Term parseSpirvStruct(Parser &parser) {
  Terms &terms = parser.terms;
  parser.expect('<');
  Str name;
  if (parser.peek() != '(') {
    name = terms.string(parser.keywordOrQuoted());
    parser.expect(',');
  }
  Location location = parser.here();
  std::vector<Word> members, offsets, decorations;
  std::vector<Decorated> written;
  parser.list('(', ')', [&] {
    auto member = static_cast<Int>(members.size());
    members.push_back(toWord(parser.type()));
    if (!parser.accept('['))
      return;
    bool hasOffset = parser.atInteger();
    if (hasOffset)
      offsets.push_back(parseBounded(parser, 0, UINT32_MAX, "a member's offset"));
    if (hasOffset ? parser.accept(',') : parser.peek() != ']')
      parser.commaSeparated([&] { written.push_back(parseDecoration(parser, member)); });
    parser.expect(']');
  });
  if (!offsets.empty() && offsets.size() != members.size())
    parser.fail(location, "either every member of a struct has an offset, or none has");
  while (parser.accept(','))
    written.push_back(parseDecoration(parser, -1));
  parser.expect('>');

  std::stable_sort(written.begin(), written.end(), [&](const Decorated &a, const Decorated &b) {
    return a.member != b.member ? a.member < b.member : !name && a.decoration < b.decoration;
  });
  for (const Decorated &decoration : written)
    decorations.push_back(toWord(terms.get(decoration)));
  return terms.get(
      StructType{name, Span<Word>(members), Span<Word>(offsets), Span<Word>(decorations)});
}

// `4x?x`, or `*x` for no shape.
void parseSpirvTensorShape(Parser &parser, std::vector<Int> &shape) {
  if (parser.accept('*'))
    parser.expect('x');
  else
    shape = parser.shape();
}

void printSpirvTensorShape(Printer &printer, List<Int> shape) {
  (printer << (shape.empty() ? "*x" : "")).shape(shape);
}

static void printDecoration(Printer &printer, const Decorated &decorated) {
  printer.enumerant(enumeration::Decoration, decorated.decoration);
  if (decorated.argument) {
    printer << '=';
    printer.attributeWithoutType(decorated.argument);
  }
}

void printSpirvStruct(Printer &printer, Term term) {
  printer << '<';
  StructType type = StructType::read(printer.terms, term);
  std::vector<Decorated> decorations;
  for (Term decoration : type.decorations)
    decorations.push_back(*printer.terms.as<Decorated>(decoration));
  std::stable_sort(decorations.begin(), decorations.end(),
                   [](const Decorated &a, const Decorated &b) {
                     return static_cast<uint64_t>(a.member) < static_cast<uint64_t>(b.member);
                   });
  if (type.name) {
    printer.keywordOrQuoted(printer.terms.text(type.name));
    printer << ", ";
  }
  printer << '(';
  auto next = decorations.begin();
  for (Int i = 0; i < type.members.size(); ++i) {
    printer << (i == 0 ? "" : ", ") << type.members[i];
    bool open = i < type.offsets.size();
    if (open)
      printer << " [" << type.offsets[i];
    for (; next != decorations.end() && next->member == i; open = true) {
      printer << (open ? ", " : " [");
      printDecoration(printer, *next++);
    }
    printer << (open ? "]" : "");
  }
  printer << ')';
  while (next != decorations.end())
    printDecoration(printer << ", ", *next++);
  printer << '>';
}

} // namespace spirule::text
