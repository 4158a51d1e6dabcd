// Reading an op's generic form.
#include "text/ParserState.h"

#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule::text {
namespace {

std::vector<Int> takeSizes(Parser &parser, OpState &op, Str key) {
  auto sizes = parser.terms.as<DenseArrayAttr>(op.get(key));
  if (!sizes || sizes->element != parser.terms.get(IntType{32}))
    return {};
  op.attrs.truncate(static_cast<size_t>(
      std::remove_if(op.attrs.begin(), op.attrs.end(),
                     [&](const NamedAttr &entry) { return entry.name == key; }) -
      op.attrs.begin()));
  return {sizes->elements.words().begin(), sizes->elements.words().end()};
}

/// How many of the last operands go to each successor. MLIR lists them among the op's own.
std::vector<Int> passedCounts(Parser &parser, const OpInfo &info, OpState &op, size_t successors) {
  std::vector<Int> sizes = takeSizes(parser, op, key::operandSegmentSizes);
  std::vector<Int> cases = takeSizes(parser, op, parser.terms.string("case_operand_segments"));
  size_t own = info.operands.size();
  if (sizes.size() != own + info.successors.size()) {
    std::vector<Int> counts(successors);
    if (successors == 1 && op.operands.size() > own)
      counts[0] = static_cast<Int>(op.operands.size() - own);
    return counts;
  }
  if ((info.traits & trait::Segmented) != 0)
    op.set(key::operandSegmentSizes, parser.denseIntsAttr(Span<Int>(sizes).take(own), 32));
  std::vector<Int> counts;
  for (size_t i = 0; i < info.successors.size(); ++i)
    if (info.successors[i].arity == Arity::One)
      counts.push_back(sizes[own + i]);
    else
      counts.insert(counts.end(), cases.begin(), cases.end());
  return counts;
}

void addEdges(Parser &parser, const OpSyntax *syntax, OpState &op, Span<Block> successors) {
  std::vector<Int> counts = syntax ? passedCounts(parser, *syntax->info, op, successors.size())
                                   : std::vector<Int>(successors.size());
  Int own = op.operands.size();
  for (Int count : counts)
    own = count < 0 || count > own ? -1 : own - count;
  if (own < 0 || counts.size() != successors.size())
    failOp(parser, op, "has segment sizes that do not fit its operands and successors");
  auto next = static_cast<size_t>(own);
  for (size_t i = 0; i < successors.size(); ++i) {
    std::vector<Value> passed;
    for (Int k = 0; k < counts[i]; ++k)
      passed.push_back(op.operands[next++].item.value);
    op.addSuccessor(parser.body->addEdge(successors[i], passed, op.location));
  }
  op.operands.truncate(static_cast<size_t>(own));
}

} // namespace

Op parseGeneric(Parser &parser, const OpSyntax *syntax, Str name, OpState &op) {
  Terms &terms = parser.terms;
  parser.list('(', ')', [&] { op.addOperand(Field::kAll, parser.operand()); });
  std::vector<Block> successors;
  if (parser.peek() == '[')
    parser.list('[', ']', [&] { successors.push_back(parseBlockReference(parser)); });
  Attribute properties;
  if (parser.accept('<')) {
    if (syntax)
      parseEntries(parser, op.attrs);
    else
      properties = parser.attribute();
    parser.expect('>');
  }
  if (parser.peek() == '(')
    parser.list('(', ')', [&] { op.addRegion(parser.region()); });
  parser.attrDict(op);
  parser.expect(':');
  auto type = *terms.as<FunctionType>(parser.functionType());
  if (type.inputs.size() != op.operands.size())
    parser.fail(op.location, "the op has " + plural(op.operands.size(), "operand") +
                                 ", but its type has " + std::to_string(type.inputs.size()));
  for (uint32_t i = 0; i < op.operands.size(); ++i)
    parser.checkType(op.operands[i].item, type.inputs[i]);
  for (Type result : type.results)
    op.addResultType(result);
  if (const Compatibility *old = parser.rules.syntax->compatibility;
      old && !old->upgradeOp(parser, op, terms.text(name)))
    return {};
  if (!successors.empty())
    addEdges(parser, syntax, op, successors);
  return syntax ? makeOp(parser, *syntax, op, true) : makeOpaqueOp(parser, op, name, properties);
}

} // namespace spirule::text
