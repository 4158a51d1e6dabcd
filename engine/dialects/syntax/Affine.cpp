// The irregular syntax of the affine dialect.
#include "generated/ops/Affine.h"
#include "generated/ops/MemRef.h"
#include "generated/prelude/Builtin.h"
#include "spirule/text/Syntax.h"

#include <algorithm>

namespace spirule::text {

// (%dimension, ...)[%symbol, ...]
static void parseInputs(Parser &parser, OpState &op, unsigned group, Int dimensions) {
  Location location = parser.here();
  Int count = 0;
  auto operand = [&] { op.addOperand(group, parser.operand()); };
  parser.list('(', ')', [&] { operand(), ++count; });
  if (count != dimensions)
    parser.fail(location, "expected " + std::to_string(dimensions) + " dimension operands");
  if (parser.peek() == '[')
    parser.list('[', ']', operand);
}

static void printInputs(Printer &printer, Span<Value> inputs, Int dimensions) {
  auto count = static_cast<size_t>(dimensions);
  printer << '(' << Span<Value>(inputs.data(), count) << ')';
  if (inputs.size() > count)
    printer << '[' << inputs.drop(count) << ']';
}

// #map(%dimension)[%symbol]
static Attribute parseMapCall(Parser &parser, OpState &op, unsigned group) {
  Location location = parser.here();
  Attribute attribute = parser.attribute();
  auto map = parser.terms.as<AffineMapAttr>(attribute);
  if (!map)
    parser.fail(location, "expected an affine map");
  parseInputs(parser, op, group, map->dims);
  return attribute;
}

static void printMapCall(Printer &printer, Attribute map, Span<Value> inputs) {
  printer << map;
  printInputs(printer, inputs, printer.terms.as<AffineMapAttr>(map)->dims);
}

void parseAffineMapCall(Parser &parser, OpState &op, Fields fields) {
  op.set(fields[0].key, parseMapCall(parser, op, fields[1].group));
}

void printAffineMapCall(Printer &printer, const OpView &op, Fields fields) {
  printMapCall(printer, op.attr(fields[0].key), op.operands(fields[1].group));
}

// [%i + 1, symbol(%n)]
void parseAffineSubscripts(Parser &parser, OpState &op, Fields fields) {
  std::vector<Use> uses;
  op.set(fields[0].key, parser.affineMapOfOperands(uses));
  op.addOperands(fields[1].group, uses);
}

void printAffineSubscripts(Printer &printer, const OpView &op, Fields fields) {
  printer << '[';
  printer.affineMapOfOperands(op.attr(fields[0].key), op.operands(fields[1].group));
  printer << ']';
}

// #set(%dimension)[%symbol]
void parseAffineSetCall(Parser &parser, OpState &op, Fields fields) {
  Location location = parser.here();
  Attribute condition = parser.attribute();
  auto set = parser.terms.as<IntegerSetAttr>(condition);
  if (!set)
    parser.fail(location, "expected an integer set");
  op.set(fields[0].key, condition);
  parseInputs(parser, op, fields[1].group, set->dims);
}

void printAffineSetCall(Printer &printer, const OpView &op, Fields fields) {
  Attribute condition = op.attr(fields[0].key);
  printInputs(printer << condition, op.operands(fields[1].group),
              op.terms.as<IntegerSetAttr>(condition)->dims);
}

// 4, %n, #map(%i) or max #map(%i)
static Attribute parseBound(Parser &parser, OpState &op, unsigned group,
                            std::string_view ofSeveral) {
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

static void printBound(Printer &printer, Attribute bound, Span<Value> inputs,
                       const char *ofSeveral) {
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
void parseAffineFor(Parser &parser, OpState &op, Fields) {
  Arguments arguments = {parser.argumentName()};
  arguments[0].type = parser.terms.get(IndexType{});
  parser.expect('=');
  op.set(key::lowerBoundMap, parseBound(parser, op, 0, "max"));
  parser.expect("to");
  op.set(key::upperBoundMap, parseBound(parser, op, 1, "min"));
  op.set(key::affine_step, parser.integerAttr(parser.accept("step") ? parser.integer() : 1, 0));
  if (parser.accept("iter_args"))
    parser.carried(op, 2, arguments);
  op.addRegion(parser.terminatedRegion(op, op::affine_yield, arguments));
  parser.attrDict(op);
}

void printAffineFor(Printer &printer, const OpView &op, Fields) {
  printer << ' ' << op.parameters()[0] << " = ";
  printBound(printer, op.attr(key::lowerBoundMap), op.operands(0), "max");
  printer << " to ";
  printBound(printer, op.attr(key::upperBoundMap), op.operands(1), "min");
  if (Int step = op.integer(key::affine_step); step != 1)
    printer << " step " << step;
  printer.carried("iter_args", op, 2);
  printer << ' ';
  printer.region(op.region(0), {.entryLabel = false, .implicitTerminator = op::affine_yield});
  Str shown[] = {key::lowerBoundMap, key::upperBoundMap, key::affine_step};
  printer.attrDict(op.attrs(), shown);
}

static size_t inputCount(const Terms &terms, Attribute map) {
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
static void parseSide(Parser &parser, OpState &op, const Side &side) {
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

static void printSide(Printer &printer, const OpView &op, const Side &side, Span<Value> inputs) {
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

static Attribute integerArray(Parser &parser, const std::vector<Int> &numbers) {
  std::vector<Term> elements;
  elements.reserve(numbers.size());
  for (Int number : numbers)
    elements.push_back(parser.integerAttr(number, 64));
  return parser.terms.get(ArrayAttr{parser.terms.listOf(Span<Term>(elements))});
}

// (%i, %j) = (0, 0) to (4, min(8, %n)) step (1, 2) reduce ("addf") -> f32 { ... }
void parseAffineParallel(Parser &parser, OpState &op, Fields) {
  Arguments counters = parser.counters();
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
  op.addRegion(parser.terminatedRegion(op, op::affine_yield, counters));
  parser.attrDict(op);
}

void printAffineParallel(Printer &printer, const OpView &op, Fields) {
  printer << " (" << op.parameters() << ')';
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
    (printer << ')').arrowTypes(types, true);
  }
  printer << ' ';
  printer.region(op.region(0), {.entryLabel = false, .implicitTerminator = op::affine_yield});
  Str shown[] = {key::affine_reductions, key::affine_steps,   key::lowerBoundsMap,
                 key::lowerBoundsGroups, key::upperBoundsMap, key::upperBoundsGroups};
  printer.attrDict(op.attrs(), shown);
}

/// The keys of the maps of an affine.dma_start or affine.dma_wait, in order.
static Span<Str> dmaMaps(OpKind kind) {
  static constexpr Str kMaps[] = {key::src_map, key::dst_map, key::tag_map};
  return Span<Str>(kMaps).drop(kind == op::affine_dma_wait ? 2 : 0);
}

// %source[%i], %target[%i + 1], %tag[0], %count : type, type, type
void parseAffineDma(Parser &parser, OpState &op, Fields) {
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

void printAffineDma(Printer &printer, const OpView &op, Fields) {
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

} // namespace spirule::text
