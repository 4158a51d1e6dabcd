// The directives that every dialect can use.
#include "spirule/text/Syntax.h"

namespace spirule::text {

void parseModule(Parser &parser, OpState &op, Fields) {
  if (parser.peek() == '@')
    op.set(key::sym_name, parser.stringAttr(parser.symbol()));
  parser.attrDictWithKeyword(op);
  op.addRegion(parser.terminatedRegion(op, node::None));
}

void printModule(Printer &printer, const OpView &op, Fields) {
  if (Str name = op.held(key::sym_name))
    (printer << ' ').symbol(name);
  printer.attrDictWithKeyword(op.attrs(), {key::sym_name});
  printer << ' ' << op.region(0);
}

void parseFunction(Parser &parser, OpState &op, Fields) {
  parseVisibility(parser, op);
  Signature signature = parseSignature(parser, op);
  parser.attrDictWithKeyword(op);
  parseFunctionBody(parser, op, signature.arguments);
}

void printFunction(Printer &printer, const OpView &op, Fields) {
  printVisibility(printer, op);
  printSignature(printer, op);
  printFunctionAttributes(printer, op, {key::sym_visibility});
  printFunctionBody(printer, op);
}

void parseDynamicIndexList(Parser &parser, OpState &op, Fields fields) {
  bool round = fields.size() > 2;
  std::vector<Int> integers =
      parseIndexList(parser, op, fields[0].group, round ? '(' : '[', round ? ')' : ']');
  op.set(fields[1].key, parser.denseIntsAttr(integers, fields[1].attr->width));
}

void printDynamicIndexList(Printer &printer, const OpView &op, Fields fields) {
  bool round = fields.size() > 2;
  printIndexList(printer, op.operands(fields[0].group), op.integers(fields[1].key),
                 round ? '(' : '[', round ? ')' : ']');
}

void parseTerminated(Parser &parser, OpState &op, Fields fields) {
  op.addRegion(parser.terminatedRegion(op, fields.back().op), fields[0].group);
}

void printTerminated(Printer &printer, const OpView &op, Fields fields) {
  printer.region(op.regions(fields[0].group)[0], {.implicitTerminator = fields.back().op});
}

void parseStripped(Parser &parser, OpState &op, Fields fields) {
  bool isType = fields[0].kind != Field::Attr;
  std::string_view prefix = fields[1].word;
  size_t dot = prefix.find('.');
  Term term = parser.peek() == '<' ? parser.afterMnemonic(isType ? '!' : '#', prefix.substr(0, dot),
                                                          prefix.substr(dot + 1))
                                   : Term{};
  if (isType)
    op.addType(fields[0], term ? term : parser.type());
  else
    op.set(fields[0].key, term ? term : parser.attribute());
}

void printStripped(Printer &printer, const OpView &op, Fields fields) {
  size_t start = printer.out.size();
  if (fields[0].kind == Field::Attr)
    printer << op.attr(fields[0].key);
  else
    printer << Span<Type>(op.types(fields[0]));
  std::string prefix = std::string(fields[1].word) + "<";
  if (printer.out.size() > start && printer.out.from(start + 1).starts_with(prefix))
    printer.out.erase(start, prefix.size());
}

void parseSameType(Parser &parser, OpState &op, Fields fields) {
  Type type = parser.type();
  const OpInfo &info = parser.rules.ops[op.kind];
  for (const Field &field : fields) {
    size_t count = field.kind == Field::OperandTypes ? op.operandsOf(field.group).size()
                   : field.group == Field::kAll      ? info.results.size()
                                                     : 1;
    for (size_t i = 0; i < count; ++i)
      op.addType(field, type);
  }
}

void printSameType(Printer &printer, const OpView &op, Fields fields) {
  for (const Field &field : fields)
    if (std::vector<Type> types = op.types(field); !types.empty())
      return static_cast<void>(printer << types[0]);
}

std::vector<Int> parseIndexList(Parser &parser, OpState &op, unsigned group, char open,
                                char close) {
  std::vector<Int> integers;
  parser.list(open, close, [&] {
    if (parser.peek() == '%') {
      op.addOperand(group, parser.operand());
      return integers.push_back(kDynamic);
    }
    Location location = parser.here();
    integers.push_back(parser.integer());
    if (integers.back() == kDynamic)
      parser.fail(location, "this number is reserved for indices that are values");
  });
  return integers;
}

void printIndexList(Printer &printer, Span<Value> values, Span<Int> integers, char open,
                    char close) {
  size_t next = 0;
  (printer << open).commaSeparated(integers, [&](Int integer) {
    if (integer == kDynamic && next < values.size())
      printer << values[next++];
    else
      printer << integer;
  });
  printer << close;
}

} // namespace spirule::text
