// The irregular syntax of the vector dialect.
#include "generated/ops/Vector.h"
#include "generated/prelude/Builtin.h"
#include "spirule/text/Syntax.h"

#include <algorithm>

namespace spirule::text {

/// The sizes of a vector, and for each whether it is scalable. Any other type has none.
struct VectorDims {
  std::vector<Int> sizes = {}, scalable = {};
  Type element = {};
};

static VectorDims dimsOf(const Terms &terms, Type type) {
  VectorDims dims{.element = type};
  auto copy = [](List<Int> from) { return std::vector(from.words().begin(), from.words().end()); };
  if (auto fixed = terms.as<VectorType>(type))
    dims = {copy(fixed->shape), std::vector<Int>(fixed->shape.words().size()), fixed->element};
  else if (auto scalable = terms.as<ScalableVectorType>(type))
    dims = {copy(scalable->shape), copy(scalable->scalable), scalable->element};
  return dims;
}

static Type vectorOf(Terms &terms, const VectorDims &dims) {
  List<Int> sizes = Span<Word>(dims.sizes), scalable = Span<Word>(dims.scalable);
  if (std::count(dims.scalable.begin(), dims.scalable.end(), 1) > 0)
    return terms.get(ScalableVectorType{sizes, scalable, dims.element});
  return terms.get(VectorType{sizes, dims.element});
}

// %v : vector<2xf32>
void parseVectorToElements(Parser &parser, OpState &op, Fields) {
  op.addOperand(0, parser.operand());
  parser.attrDict(op);
  parser.expect(':');
  Location location = parser.here();
  Type type = parser.type();
  op.addOperandType(0, type);
  VectorDims dims = dimsOf(parser.terms, type);
  Int count = 1;
  for (Int size : dims.sizes)
    if (__builtin_mul_overflow(count, size, &count) || count > kMaxOperands)
      parser.fail(location, "an op has at most 65535 results");
  for (Int i = 0; i < count; ++i)
    op.addResultType(dims.element);
}

void printVectorToElements(Printer &printer, const OpView &op, Fields) {
  printer << ' ' << op.operands();
  printer.attrDict(op.attrs());
  printer << " : ";
  printer.typesOf(op.operands());
}

// %a, %b, %acc : vector<2xf32>, vector<3xf32>
void parseVectorOuterProduct(Parser &parser, OpState &op, Fields) {
  for (unsigned group = 0; group < 3 && (group == 0 || parser.accept(',')); ++group)
    op.addOperand(group, parser.operand());
  parser.attrDict(op);
  parser.expect(':');
  Type left = parser.type();
  parser.expect(',');
  Type right = parser.type();
  op.addOperandType(0, left);
  op.addOperandType(1, right);
  VectorDims dims = dimsOf(parser.terms, left), columns = dimsOf(parser.terms, right);
  dims.sizes.insert(dims.sizes.end(), columns.sizes.begin(), columns.sizes.end());
  dims.scalable.insert(dims.scalable.end(), columns.scalable.begin(), columns.scalable.end());
  if (dims.sizes.empty())
    parser.fail(op.location, "expected a vector as the first operand");
  op.addResultType(vectorOf(parser.terms, dims));
}

void printVectorOuterProduct(Printer &printer, const OpView &op, Fields) {
  printer << ' ' << op.operands();
  printer.attrDict(op.attrs());
  printer << " : " << op.body.type(op.operand(0)) << ", " << op.body.type(op.operand(1));
}

/// The custom form names a contraction's iterators in strings, where the op holds enumerants.
static Attribute iteratorsFromNames(Parser &parser, Attribute names, Location location) {
  auto array = parser.terms.as<ArrayAttr>(names);
  if (!array)
    parser.fail(location, "expected an array called 'iterator_types'");
  std::vector<Term> iterators;
  for (Attribute iterator : array->elements) {
    if (auto name = parser.terms.as<StringAttr>(iterator)) {
      std::string_view text = parser.terms.text(name->text);
      if (text != "parallel" && text != "reduction")
        parser.fail(location, "expected \"parallel\" or \"reduction\" as an iterator type");
      iterator = parser.terms.get(EnumAttr{enumeration::IteratorType, text == "reduction"});
    }
    iterators.push_back(iterator);
  }
  return parser.terms.get(ArrayAttr{parser.terms.listOf(iterators)});
}

// {indexing_maps = [...], iterator_types = [...]} %a, %b, %acc : type, type into type
void parseVectorContract(Parser &parser, OpState &op, Fields) {
  Location location = parser.here();
  auto traits = parser.terms.as<DictAttr>(parser.attribute());
  if (!traits)
    parser.fail(location, "expected a dictionary with 'indexing_maps' and 'iterator_types'");
  Term entries = parser.terms.with(
      traits->entries, key::iterator_types,
      iteratorsFromNames(parser, parser.terms.lookup(traits->entries, key::iterator_types),
                         location));
  for (uint32_t i = 0; i < parser.terms.entryCount(entries); ++i)
    op.attrs.push(parser.terms.entry(entries, i));
  for (unsigned group = 0; group < 3; ++group) {
    if (group > 0)
      parser.expect(',');
    op.addOperand(group, parser.operand());
  }
  parser.attrDict(op);
  parser.expect(':');
  op.addOperandType(0, parser.type());
  parser.expect(',');
  op.addOperandType(1, parser.type());
  parser.expect("into");
  Type result = parser.type();
  op.addOperandType(2, result);
  op.addResultType(result);
}

void printVectorContract(Printer &printer, const OpView &op, Fields) {
  printer << " {indexing_maps = " << op.attr(key::indexing_maps) << ", iterator_types = [";
  printer.commaSeparated(
      op.terms.as<ArrayAttr>(op.attr(key::iterator_types))->elements, [&](Attribute iterator) {
        printer.quoted(op.terms.as<EnumAttr>(iterator)->value ? "reduction" : "parallel");
      });
  printer << "], kind = ";
  printer.enumerant(enumeration::CombiningKind, op.integer(key::vector_default_kind),
                    EnumStyle::Qualified);
  printer << "} " << op.operands();
  const Str shown[] = {key::indexing_maps, key::iterator_types, key::vector_default_kind};
  printer.attrDict(op.attrs(), shown);
  printer << " : " << op.body.type(op.operand(0)) << ", " << op.body.type(op.operand(1)) << " into "
          << op.body.type(op.operand(2));
}

/// Gives a transfer the map and the bounds that its custom form may leave out.
static void addTransferDefaults(Parser &parser, OpState &op, Type storage, Type vector) {
  Terms &terms = parser.terms;
  Int rank = 0;
  Type element;
  if (auto memref = terms.as<MemRefType>(storage)) {
    rank = memref->shape.size();
    element = memref->element;
  } else if (auto tensor = terms.as<TensorType>(storage)) {
    rank = tensor->shape.size();
    element = tensor->element;
  } else {
    parser.fail(op.location, "expected a memref or a ranked tensor");
  }
  if (!op.get(key::permutation_map)) {
    VectorDims dims = dimsOf(terms, vector);
    Int count = std::ssize(dims.sizes) - std::ssize(dimsOf(terms, element).sizes);
    std::vector<Term> results;
    if (rank == 0 && dims.sizes == std::vector<Int>{1} && count == 1)
      results.push_back(terms.get(AffineConstant{0}));
    else if (count < 0 || count > rank)
      parser.fail(op.location, "a vector of this rank needs a permutation_map");
    else
      for (Int dim = rank - count; dim < rank; ++dim)
        results.push_back(terms.get(AffineDim{dim}));
    op.set(key::permutation_map, terms.get(AffineMapAttr{rank, 0, terms.listOf(results)}));
  }
  auto map = terms.as<AffineMapAttr>(op.get(key::permutation_map));
  if (map && !op.get(key::in_bounds)) {
    std::vector<Term> unknown(map->results.words().size(), parser.integerAttr(0, 1));
    op.set(key::in_bounds, terms.get(ArrayAttr{terms.listOf(unknown)}));
  }
}

static void printTransferAttrs(Printer &printer, const OpView &op) {
  std::vector<Str> elided;
  auto map = *op.terms.as<AffineMapAttr>(op.attr(key::permutation_map));
  bool takesLastDims = true;
  Int next = map.dims - map.results.size();
  for (Term result : map.results) {
    auto dim = op.terms.as<AffineDim>(result);
    takesLastDims = takesLastDims && dim && dim->position == next++;
  }
  if (takesLastDims)
    elided.push_back(key::permutation_map);
  bool anyInBounds = false;
  for (Attribute flag : ArrayAttr::read(op.terms, op.attr(key::in_bounds)).elements)
    anyInBounds = anyInBounds || op.terms.as<IntAttr>(flag)->value != 0;
  if (!anyInBounds)
    elided.push_back(key::in_bounds);
  printer.attrDict(op.attrs(), elided);
}

/// What ends both transfers: `, %mask {attributes} : type, type`.
static std::pair<Type, Type> parseTransferEnd(Parser &parser, OpState &op) {
  if (parser.accept(','))
    op.addOperand(3, parser.operand());
  parser.attrDict(op);
  parser.expect(':');
  Type first = parser.type();
  parser.expect(',');
  op.addOperandType(0, first);
  return {first, parser.type()};
}

static void printTransferEnd(Printer &printer, const OpView &op, Type second) {
  if (Value mask = op.operand(3))
    printer << ", " << mask;
  printTransferAttrs(printer, op);
  printer << " : " << op.body.type(op.operand(0)) << ", " << second;
}

// %base[%i], %padding, %mask : memref<?xf32>, vector<4xf32>
void parseVectorTransferRead(Parser &parser, OpState &op, Fields) {
  op.addOperand(0, parser.operand());
  parser.list('[', ']', [&] { op.addOperand(1, parser.operand()); });
  parser.expect(',');
  op.addOperand(2, parser.operand());
  auto [storage, vector] = parseTransferEnd(parser, op);
  addTransferDefaults(parser, op, storage, vector);
  op.addResultType(vector);
}

void printVectorTransferRead(Printer &printer, const OpView &op, Fields) {
  printer << ' ' << op.operand(0) << '[' << op.operands(1) << "], " << op.operand(2);
  printTransferEnd(printer, op, op.body.type(op.op));
}

// %v, %base[%i], %mask : vector<4xf32>, memref<?xf32>
void parseVectorTransferWrite(Parser &parser, OpState &op, Fields) {
  op.addOperand(0, parser.operand());
  parser.expect(',');
  op.addOperand(1, parser.operand());
  parser.list('[', ']', [&] { op.addOperand(2, parser.operand()); });
  auto [vector, storage] = parseTransferEnd(parser, op);
  op.addOperandType(1, storage);
  addTransferDefaults(parser, op, storage, vector);
  if (parser.terms.is<TensorType>(storage))
    op.addResultType(storage);
}

void printVectorTransferWrite(Printer &printer, const OpView &op, Fields) {
  printer << ' ' << op.operand(0) << ", " << op.operand(1) << '[' << op.operands(2) << ']';
  printTransferEnd(printer, op, op.body.type(op.operand(1)));
}

/// A mask's region may leave out its terminator, which then yields all that the masked op gives.
static void yieldMaskedResults(Parser &parser, Region region, Location location) {
  parser.ensureTerminator(region, node::None, location);
  Body &body = *parser.body;
  Block block = body.entry(region);
  Op masked = body.lastOp(block);
  if (masked && body.kind(masked) == op::vector_yield)
    return;
  std::vector<Value> results;
  for (uint32_t i = 0; masked && i < body.resultCount(masked); ++i)
    results.push_back(body.result(masked, i));
  body.insertAfter(body.end(block), body.add(op::vector_yield, {}, {}, location, results));
}

// %mask, %passthru { op } : vector<4xi1> -> vector<4xf32>
void parseVectorMask(Parser &parser, OpState &op, Fields) {
  op.addOperand(0, parser.operand());
  if (parser.accept(','))
    op.addOperand(1, parser.operand());
  Region region = parser.region();
  yieldMaskedResults(parser, region, op.location);
  op.addRegion(region);
  parser.attrDict(op);
  parser.expect(':');
  op.addOperandType(0, parser.type());
  for (Type type : parser.optionalArrowTypes())
    op.addResultType(type);
}

void printVectorMask(Printer &printer, const OpView &op, Fields) {
  printer << ' ' << op.operands() << ' ';
  printer.region(op.region(0), {.implicitTerminator = op::vector_yield});
  printer.attrDict(op.attrs());
  printer << " : " << op.body.type(op.operand(0));
  printer.arrowTypes(op.resultTypes());
}

} // namespace spirule::text
