// The irregular syntax of the affine dialect.
#include "generated/ops/Affine.h"
#include "generated/ops/MemRef.h"
#include "generated/prelude/Builtin.h"
#include "text/Syntax.h"

#include <algorithm>

namespace spirule::text {
namespace {

// (%dimension, ...)[%symbol, ...]
void parseInputs(Parser &parser, OpState &op, unsigned group, Int dimensions) {
  Location location = parser.here();
  Int count = 0;
  auto operand = [&] { op.addOperand(group, parser.operand()); };
  parser.list('(', ')', [&] { operand(), ++count; });
  if (count != dimensions)
    parser.fail(location, "expected " + std::to_string(dimensions) + " dimension operands");
  if (parser.peek() == '[')
    parser.list('[', ']', operand);
}

void printInputs(Printer &printer, Span<Value> inputs, Int dimensions) {
  auto count = static_cast<size_t>(dimensions);
  printer << '(' << Span<Value>(inputs.data(), count) << ')';
  if (inputs.size() > count)
    printer << '[' << inputs.drop(count) << ']';
}

// #map(%dimension)[%symbol]
Attribute parseMapCall(Parser &parser, OpState &op, unsigned group) {
  Location location = parser.here();
  Attribute attribute = parser.attribute();
  auto map = parser.terms.as<AffineMapAttr>(attribute);
  if (!map)
    parser.fail(location, "expected an affine map");
  parseInputs(parser, op, group, map->dims);
  return attribute;
}

void printMapCall(Printer &printer, Attribute map, Span<Value> inputs) {
  printer << map;
  printInputs(printer, inputs, printer.terms.as<AffineMapAttr>(map)->dims);
}

void parseCall(Parser &parser, OpState &op, Fields fields) {
  op.set(fields[0].key, parseMapCall(parser, op, fields[1].group));
}

void printCall(Printer &printer, const OpView &op, Fields fields) {
  printMapCall(printer, op.attr(fields[0].key), op.operands(fields[1].group));
}

// [%i + 1, symbol(%n)]
void parseSubscripts(Parser &parser, OpState &op, Fields fields) {
  std::vector<Use> uses;
  op.set(fields[0].key, parser.affineMapOfOperands(uses));
  op.addOperands(fields[1].group, uses);
}

void printSubscripts(Printer &printer, const OpView &op, Fields fields) {
  printer << '[';
  printer.affineMapOfOperands(op.attr(fields[0].key), op.operands(fields[1].group));
  printer << ']';
}

// (%n, 4)
void parseBasis(Parser &parser, OpState &op, Fields fields) {
  std::vector<Int> basis;
  parser.list('(', ')', [&] {
    basis.push_back(parser.peek() == '%' ? kDynamic : parser.integer());
    if (basis.back() == kDynamic)
      op.addOperand(fields[0].group, parser.operand());
  });
  op.set(fields[1].key, parser.denseIntsAttr(basis));
}

void printBasis(Printer &printer, const OpView &op, Fields fields) {
  size_t next = 0;
  printer << '(';
  printer.commaSeparated(op.integers(fields[1].key), [&](Int size) {
    if (size == kDynamic)
      printer << op.operands(fields[0].group)[next++];
    else
      printer << size;
  });
  printer << ')';
}

// 4, %n, #map(%i) or max #map(%i)
Attribute parseBound(Parser &parser, OpState &op, unsigned group, std::string_view ofSeveral) {
  Terms &terms = parser.terms;
  parser.accept(ofSeveral);
  bool isSymbol = parser.peek() == '%';
  if (!isSymbol && !parser.atInteger())
    return parseMapCall(parser, op, group);
  if (isSymbol)
    op.addOperand(group, parser.operand());
  Term result[] = {isSymbol ? terms.get(AffineSymbol{0})
                            : terms.get(AffineConstant{parser.integer()})};
  return terms.get(AffineMapAttr{0, isSymbol, terms.listOf(result)});
}

void printBound(Printer &printer, Attribute bound, Span<Value> inputs, const char *ofSeveral) {
  AffineMapAttr map = *printer.terms.as<AffineMapAttr>(bound);
  auto constant = printer.terms.as<AffineConstant>(map.results[0]);
  if (map.results.size() > 1) {
    printer << ofSeveral << ' ';
    printMapCall(printer, bound, inputs);
  } else if (constant && inputs.empty()) {
    printer << constant->value;
  } else if (inputs.size() == 1 && printer.terms.is<AffineSymbol>(map.results[0])) {
    printer << inputs[0];
  } else {
    printMapCall(printer, bound, inputs);
  }
}

// %i = 0 to %n step 2 iter_args(%sum = %zero) -> (f32) { ... }
void parseFor(Parser &parser, OpState &op, Fields) {
  Arguments arguments = {parser.argumentName()};
  arguments[0].type = parser.terms.get(IndexType{});
  parser.expect('=');
  op.set(key::lowerBoundMap, parseBound(parser, op, 0, "max"));
  parser.expect("to");
  op.set(key::upperBoundMap, parseBound(parser, op, 1, "min"));
  op.set(key::affine_step, parser.integerAttr(parser.accept("step") ? parser.integer() : 1, 0));
  if (parser.accept("iter_args")) {
    Arguments carried;
    std::vector<Use> inits;
    parser.assignments(carried, inits);
    std::vector<Type> types = parser.optionalArrowTypes();
    if (types.size() != inits.size())
      parser.fail("expected one result type for each of iter_args");
    parser.checkTypes(inits, types);
    op.addOperands(2, inits);
    for (size_t i = 0; i < types.size(); ++i) {
      op.addResultType(types[i]);
      arguments.push_back(carried[i]);
      arguments.back().type = types[i];
    }
  }
  Region region = parser.region(arguments);
  parser.ensureTerminator(region, op::affine_yield, op.location);
  op.addRegion(region);
  parser.attrDict(op);
}

void printFor(Printer &printer, const OpView &op, Fields) {
  Span<Value> arguments = op.body.arguments(op.body.entry(op.region(0)));
  printer << ' ' << arguments[0] << " = ";
  printBound(printer, op.attr(key::lowerBoundMap), op.operands(0), "max");
  printer << " to ";
  printBound(printer, op.attr(key::upperBoundMap), op.operands(1), "min");
  if (Int step = op.integer(key::affine_step); step != 1)
    printer << " step " << step;
  if (std::vector<Type> types = op.resultTypes(); !types.empty()) {
    printer << " iter_args";
    printer.assignments(arguments.drop(1), op.operands(2));
    printer << " -> (" << Span<Term>(types) << ')';
  }
  printer << ' ';
  printer.region(op.region(0), {.entryLabel = false, .implicitTerminator = op::affine_yield});
  Str shown[] = {key::lowerBoundMap, key::upperBoundMap, key::affine_step};
  printer.attrDict(op.attrs(), shown);
}

size_t inputCount(const Terms &terms, Attribute map) {
  AffineMapAttr fields = *terms.as<AffineMapAttr>(map);
  return static_cast<size_t>(fields.dims + fields.symbols);
}

/// The lower or the upper bounds of an affine.parallel.
struct Side {
  const char *before, *ofSeveral;
  Str map, groups;
};
constexpr Side kSides[] = {{"=", "max", key::lowerBoundsMap, key::lowerBoundsGroups},
                           {"to", "min", key::upperBoundsMap, key::upperBoundsGroups}};

// (0, max(%i, 1))
void parseSide(Parser &parser, OpState &op, const Side &side) {
  Terms &terms = parser.terms;
  std::vector<Use> uses;
  std::vector<Int> sizes;
  parser.expect(side.before);
  op.set(side.map, parser.affineGroupsOfOperands(uses, side.ofSeveral, sizes));
  op.addOperands(0, uses);
  auto count = static_cast<Word>(sizes.size());
  if (count > 0 && std::count(sizes.begin(), sizes.end(), sizes[0]) == count)
    sizes.resize(1);
  Type type = terms.get(TensorType{Span<Word>(&count, 1), terms.get(IntType{32}), {}});
  op.set(side.groups, terms.get(DenseAttr{type, Span<Word>(sizes)}));
}

void printSide(Printer &printer, const OpView &op, const Side &side, Span<Value> inputs) {
  List<Int> sizes = op.terms.as<DenseAttr>(op.attr(side.groups))->elements;
  auto counters = static_cast<Int>(op.integers(key::affine_steps).size());
  printer << ' ' << side.before << " (";
  for (Int counter = 0, position = 0; counter < counters; ++counter) {
    Int size = sizes[sizes.size() == 1 ? 0 : counter];
    printer << (counter == 0 ? "" : ", ");
    if (size > 1)
      printer << side.ofSeveral << '(';
    for (Int i = 0; i < size; ++i) {
      printer << (i == 0 ? "" : ", ");
      printer.affineResultOfOperands(op.attr(side.map), position++, inputs);
    }
    printer << (size > 1 ? ")" : "");
  }
  printer << ')';
}

Attribute integerArray(Parser &parser, const std::vector<Int> &numbers) {
  std::vector<Term> elements;
  elements.reserve(numbers.size());
  for (Int number : numbers)
    elements.push_back(parser.integerAttr(number, 64));
  return parser.terms.get(ArrayAttr{parser.terms.listOf(Span<Term>(elements))});
}

// (%i, %j) = (0, 0) to (4, min(8, %n)) step (1, 2) reduce ("addf") -> f32 { ... }
void parseParallel(Parser &parser, OpState &op, Fields) {
  Arguments counters;
  parser.list('(', ')', [&] {
    counters.push_back(parser.argumentName());
    counters.back().type = parser.terms.get(IndexType{});
  });
  for (const Side &side : kSides)
    parseSide(parser, op, side);
  std::vector<Int> steps, reductions;
  if (parser.accept("step"))
    parser.list('(', ')', [&] { steps.push_back(parser.integer()); });
  else
    steps.assign(counters.size(), 1);
  if (parser.accept("reduce"))
    parser.list('(', ')',
                [&] { reductions.push_back(parser.enumerant(enumeration::AtomicRMWKind)); });
  op.set(key::affine_steps, integerArray(parser, steps));
  op.set(key::affine_reductions, integerArray(parser, reductions));
  for (Type type : parser.optionalArrowTypes())
    op.addResultType(type);
  Region region = parser.region(counters);
  parser.ensureTerminator(region, op::affine_yield, op.location);
  op.addRegion(region);
  parser.attrDict(op);
}

void printParallel(Printer &printer, const OpView &op, Fields) {
  printer << " (" << op.body.arguments(op.body.entry(op.region(0))) << ')';
  size_t lower = inputCount(op.terms, op.attr(key::lowerBoundsMap));
  printSide(printer, op, kSides[0], op.operands().take(lower));
  printSide(printer, op, kSides[1], op.operands().drop(lower));
  if (std::vector<Int> steps = op.integers(key::affine_steps);
      std::any_of(steps.begin(), steps.end(), [](Int step) { return step != 1; }))
    printer << " step (" << Span<Int>(steps) << ')';
  if (std::vector<Type> types = op.resultTypes(); !types.empty()) {
    printer << " reduce (";
    printer.commaSeparated(op.integers(key::affine_reductions), [&](Int kind) {
      printer.enumerant(enumeration::AtomicRMWKind, kind, EnumStyle::Quoted);
    });
    printer << ") -> (" << Span<Term>(types) << ')';
  }
  printer << ' ';
  printer.region(op.region(0), {.entryLabel = false, .implicitTerminator = op::affine_yield});
  Str shown[] = {key::affine_reductions, key::affine_steps,   key::lowerBoundsMap,
                 key::lowerBoundsGroups, key::upperBoundsMap, key::upperBoundsGroups};
  printer.attrDict(op.attrs(), shown);
}

/// The keys of the maps of an affine.dma_start or affine.dma_wait, in order.
Span<Str> dmaMaps(OpKind kind) {
  static constexpr Str kMaps[] = {key::src_map, key::dst_map, key::tag_map};
  return Span<Str>(kMaps).drop(kind == op::affine_dma_wait ? 2 : 0);
}

// %source[%i], %target[%i + 1], %tag[0], %count : type, type, type
void parseDma(Parser &parser, OpState &op, Fields) {
  std::vector<Use> memrefs, uses;
  for (Str key : dmaMaps(op.kind)) {
    memrefs.push_back(parser.operand());
    uses.push_back(memrefs.back());
    op.set(key, parser.affineMapOfOperands(uses));
    parser.expect(',');
  }
  op.addOperands(0, uses);
  op.addOperands(0, parser.operands());
  parser.attrDict(op);
  parser.expect(':');
  std::vector<Type> types = parser.types();
  parser.checkTypes(memrefs, types);
}

void printDma(Printer &printer, const OpView &op, Fields) {
  Span<Value> rest = op.operands();
  std::vector<Value> memrefs;
  for (Str key : dmaMaps(op.kind())) {
    size_t inputs = inputCount(op.terms, op.attr(key));
    memrefs.push_back(rest[0]);
    printer << ' ' << rest[0] << '[';
    printer.affineMapOfOperands(op.attr(key), rest.drop(1).take(inputs));
    printer << "],";
    rest = rest.drop(1 + inputs);
  }
  printer << ' ' << rest;
  printer.attrDict(op.attrs(), dmaMaps(op.kind()));
  printer << " : ";
  printer.typesOf(memrefs);
}

// #set(%i)[%n] -> f32 { ... } else { ... }
void parseIf(Parser &parser, OpState &op, Fields) {
  Location location = parser.here();
  Attribute condition = parser.attribute();
  auto set = parser.terms.as<IntegerSetAttr>(condition);
  if (!set)
    parser.fail(location, "expected an integer set");
  op.set(key::affine_condition, condition);
  parseInputs(parser, op, 0, set->dims);
  for (Type type : parser.optionalArrowTypes())
    op.addResultType(type);
  auto branch = [&](unsigned group) {
    Region region = parser.region();
    parser.ensureTerminator(region, op::affine_yield, op.location);
    op.addRegion(region, group);
  };
  branch(0);
  if (parser.accept("else"))
    branch(1);
  parser.attrDict(op);
}

void printIf(Printer &printer, const OpView &op, Fields) {
  Attribute condition = op.attr(key::affine_condition);
  printer << ' ' << condition;
  printInputs(printer, op.operands(), op.terms.as<IntegerSetAttr>(condition)->dims);
  if (std::vector<Type> types = op.resultTypes(); !types.empty()) {
    printer << " -> ";
    printer.resultTypes(types);
  }
  printer << ' ';
  printer.region(op.region(0), {.implicitTerminator = op::affine_yield});
  if (op.body.entry(op.region(1))) {
    printer << " else ";
    printer.region(op.region(1), {.implicitTerminator = op::affine_yield});
  }
  Str shown[] = {key::affine_condition};
  printer.attrDict(op.attrs(), shown);
}

constexpr Directive kDirectives[] = {
    {"AffineBasis", parseBasis, printBasis},
    {"AffineDma", parseDma, printDma},
    {"AffineFor", parseFor, printFor},
    {"AffineIf", parseIf, printIf},
    {"AffineMapCall", parseCall, printCall},
    {"AffineParallel", parseParallel, printParallel},
    {"AffineSubscripts", parseSubscripts, printSubscripts},
};

} // namespace

constinit const DialectSyntax kAffineSyntax = {.name = "affine", .directives = kDirectives};

} // namespace spirule::text
