// The irregular syntax of the memref dialect.
#include "generated/ops/MemRef.h"
#include "generated/prelude/Builtin.h"
#include "spirule/text/Syntax.h"

namespace spirule::text {

/// Takes one of two keywords, and tells whether it was the second.
static bool parseChoice(Parser &parser, std::string_view no, std::string_view yes) {
  if (parser.accept(yes))
    return true;
  if (!parser.accept(no))
    parser.expected("'" + std::string(no) + "' or '" + std::string(yes) + "'");
  return false;
}

// write, locality<3>, data
void parseMemRefPrefetchHints(Parser &parser, OpState &op, Fields fields) {
  op.set(fields[0].key, parser.integerAttr(parseChoice(parser, "read", "write"), 1));
  parser.expect(',');
  parser.expect("locality");
  parser.expect('<');
  op.set(fields[1].key, parser.integerAttr(parser.integer(), 32));
  parser.expect('>');
  parser.expect(',');
  op.set(fields[2].key, parser.integerAttr(parseChoice(parser, "instr", "data"), 1));
}

void printMemRefPrefetchHints(Printer &printer, const OpView &op, Fields fields) {
  printer << (op.integer(fields[0].key) ? "write" : "read") << ", locality<"
          << op.integer(fields[1].key) << ">, " << (op.integer(fields[2].key) ? "data" : "instr");
}

// %source[%i], %target[%j], %count, %tag[%k], %stride, %perStride : type, type, type
void parseMemRefDmaStart(Parser &parser, OpState &op, Fields) {
  std::vector<Use> memrefs;
  auto subscripted = [&] {
    memrefs.push_back(parser.operand());
    op.addOperand(0, memrefs.back());
    parser.list('[', ']', [&] { op.addOperand(0, parser.operand()); });
  };
  subscripted();
  parser.expect(',');
  subscripted();
  parser.expect(',');
  op.addOperand(0, parser.operand());
  parser.expect(',');
  subscripted();
  while (parser.accept(','))
    op.addOperand(0, parser.operand());
  parser.attrDict(op);
  parser.expect(':');
  std::vector<Type> types = parser.types();
  parser.checkTypes(memrefs, types);
}

/// The rank of an operand that is a memref; -1 for any other, and past the last.
static Int rankOfOperand(const OpView &op, size_t position) {
  if (position >= op.operands().size())
    return -1;
  auto type = op.terms.as<MemRefType>(op.body.type(op.operands()[position]));
  return type ? type->shape.size() : -1;
}

void printMemRefDmaStart(Printer &printer, const OpView &op, Fields) {
  Span<Value> operands = op.operands();
  std::vector<Value> memrefs;
  const char *separator = " ";
  for (size_t i = 0; i < operands.size(); ++i) {
    printer << separator << operands[i];
    separator = ", ";
    if (Int rank = rankOfOperand(op, i); rank >= 0) {
      memrefs.push_back(operands[i]);
      printer << '[' << Span<Value>(operands.data() + i + 1, static_cast<size_t>(rank)) << ']';
      i += static_cast<size_t>(rank);
    }
  }
  printer.attrDict(op.attrs());
  printer << " : ";
  printer.typesOf(memrefs);
}

// memref<4xf32> = dense<1.0>
void parseMemRefGlobal(Parser &parser, OpState &op, Fields fields) {
  Location location = parser.here();
  Type type = parser.type();
  auto memref = parser.terms.as<MemRefType>(type);
  bool isStatic = memref.has_value();
  for (Int i = 0; isStatic && i < memref->shape.size(); ++i)
    isStatic = memref->shape[i] != kDynamic;
  if (!isStatic)
    parser.fail(location, "type should be static shaped memref, but got " + parser.show(type));
  op.set(fields[0].key, parser.terms.get(TypeAttr{type}));
  if (!parser.accept('='))
    return;
  if (parser.accept("uninitialized"))
    op.set(fields[1].key, parser.unitAttr());
  else if (parser.terms.is<MemRefType>(memref->element) ||
           parser.terms.is<UnrankedMemRefType>(memref->element))
    parser.fail(location, "a memref of memrefs cannot have an initial value");
  else
    op.set(fields[1].key,
           parser.attribute(parser.terms.get(TensorType{memref->shape, memref->element, {}})));
}

void printMemRefGlobal(Printer &printer, const OpView &op, Fields fields) {
  printer << op.held(fields[0].key);
  Attribute initial = op.attr(fields[1].key);
  if (!initial)
    return;
  printer << " = ";
  if (op.terms.is<UnitAttr>(initial))
    printer << "uninitialized";
  else
    printer.attributeWithoutType(initial);
}

// One list of types, which both the operands and the results have.
void parseMemRefSameTypes(Parser &parser, OpState &op, Fields fields) {
  for (Type type : parser.types())
    for (const Field &field : fields)
      op.addType(field, type);
}

void printMemRefSameTypes(Printer &printer, const OpView &op, Fields) {
  printer.typesOf(op.operands());
}

void parseMemRefPermutation(Parser &parser, OpState &op, Fields fields) {
  op.set(fields[0].key, parser.affineMap());
}

void printMemRefPermutation(Printer &printer, const OpView &op, Fields fields) {
  printer.affineMap(op.attr(fields[0].key));
}

} // namespace spirule::text
