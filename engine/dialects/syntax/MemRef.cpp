// The irregular syntax of the memref dialect.
#include "generated/ops/MemRef.h"
#include "generated/prelude/Builtin.h"
#include "text/Syntax.h"

namespace spirule::text {
namespace {

/// Takes one of two keywords, and tells whether it was the second.
bool parseChoice(Parser &parser, std::string_view no, std::string_view yes) {
  if (parser.accept(yes))
    return true;
  if (!parser.accept(no))
    parser.expected("'" + std::string(no) + "' or '" + std::string(yes) + "'");
  return false;
}

// write, locality<3>, data
void parsePrefetchHints(Parser &parser, OpState &op, Fields fields) {
  op.set(fields[0].key, parser.integerAttr(parseChoice(parser, "read", "write"), 1));
  parser.expect(',');
  parser.expect("locality");
  parser.expect('<');
  op.set(fields[1].key, parser.integerAttr(parser.integer(), 32));
  parser.expect('>');
  parser.expect(',');
  op.set(fields[2].key, parser.integerAttr(parseChoice(parser, "instr", "data"), 1));
}

void printPrefetchHints(Printer &printer, const OpView &op, Fields fields) {
  printer << (op.integer(fields[0].key) ? "write" : "read") << ", locality<"
          << op.integer(fields[1].key) << ">, " << (op.integer(fields[2].key) ? "data" : "instr");
}

// %source[%i], %target[%j], %count, %tag[%k], %stride, %perStride : type, type, type
void parseDmaStart(Parser &parser, OpState &op, Fields) {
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
Int rankOfOperand(const OpView &op, size_t position) {
  if (position >= op.operands().size())
    return -1;
  auto type = op.terms.as<MemRefType>(op.body.type(op.operands()[position]));
  return type ? type->shape.size() : -1;
}

void printDmaStart(Printer &printer, const OpView &op, Fields) {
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

std::string verifyDmaStart(const OpView &op) {
  size_t position = 0;
  for (size_t operandsBefore : {0, 0, 1}) {
    position += operandsBefore;
    Int rank = rankOfOperand(op, position);
    if (rank < 0)
      return "expects a source, a target and a tag, each a memref with its indices";
    position += static_cast<size_t>(rank) + 1;
  }
  size_t count = op.operands().size(), memrefs = 0;
  for (size_t i = 0; i < count; ++i)
    memrefs += rankOfOperand(op, i) >= 0;
  return memrefs == 3 && (count == position || count == position + 2)
             ? ""
             : "has an incorrect number of operands";
}

// -> (f32) { ... }
void parseAllocaScope(Parser &parser, OpState &op, Fields) {
  for (Type type : parser.optionalArrowTypes())
    op.addResultType(type);
  Region region = parser.region();
  parser.ensureTerminator(region, op::memref_alloca_scope_return, op.location);
  op.addRegion(region);
  parser.attrDict(op);
}

void printAllocaScope(Printer &printer, const OpView &op, Fields) {
  if (std::vector<Type> types = op.resultTypes(); !types.empty())
    printer << " -> (" << Span<Term>(types) << ')';
  printer << ' ';
  printer.region(op.region(0), {.implicitTerminator = op::memref_alloca_scope_return});
  printer.attrDict(op.attrs());
}

// memref<4xf32> = dense<1.0>
void parseGlobal(Parser &parser, OpState &op, Fields fields) {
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

void printGlobal(Printer &printer, const OpView &op, Fields fields) {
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
void parseSameTypes(Parser &parser, OpState &op, Fields fields) {
  for (Type type : parser.types())
    for (const Field &field : fields)
      op.addType(field, type);
}

void printSameTypes(Printer &printer, const OpView &op, Fields) { printer.typesOf(op.operands()); }

void parsePermutation(Parser &parser, OpState &op, Fields fields) {
  op.set(fields[0].key, parser.affineMap());
}

void printPermutation(Printer &printer, const OpView &op, Fields fields) {
  printer.affineMap(op.attr(fields[0].key));
}

std::string resultName(const OpView &op, unsigned) {
  switch (op.kind()) {
  case op::memref_alloc:
  case op::memref_alloca:
  case op::memref_cast:
  case op::memref_collapse_shape:
  case op::memref_dim:
  case op::memref_expand_shape:
  case op::memref_reinterpret_cast:
  case op::memref_reshape:
  case op::memref_subview:
  case op::memref_transpose:
  case op::memref_view:
    return std::string(std::string_view(op.info().name).substr(sizeof "memref"));
  case op::memref_assume_alignment:
    return "assume_align";
  case op::memref_extract_aligned_pointer_as_index:
    return "intptr";
  case op::memref_memory_space_cast:
    return "memspacecast";
  default:
    return "";
  }
}

std::string verify(const OpView &op, Op) {
  return op.kind() == op::memref_dma_start ? verifyDmaStart(op) : std::string();
}

constexpr Directive kDirectives[] = {
    {"MemRefAllocaScope", parseAllocaScope, printAllocaScope},
    {"MemRefDmaStart", parseDmaStart, printDmaStart},
    {"MemRefGlobal", parseGlobal, printGlobal},
    {"MemRefPermutation", parsePermutation, printPermutation},
    {"MemRefPrefetchHints", parsePrefetchHints, printPrefetchHints},
    {"MemRefSameTypes", parseSameTypes, printSameTypes},
};

} // namespace

constinit const DialectSyntax kMemRefSyntax = {
    .name = "memref", .directives = kDirectives, .resultName = resultName, .verify = verify};

} // namespace spirule::text
