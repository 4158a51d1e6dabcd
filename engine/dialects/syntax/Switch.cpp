// Reading, printing and checking the cases of a switch.
#include "dialects/syntax/Switch.h"

#include "generated/ops/CF.h"

#include <algorithm>

namespace spirule::text {
namespace {

bool isInteger(const Terms &terms, Type type) {
  return terms.is<IntType>(type) || terms.is<SignedType>(type) || terms.is<UnsignedType>(type);
}

/// A case value as a DenseAttr holds it.
Int caseValue(const Terms &terms, Type selector, Int number) {
  Int width = terms.field(selector, 0);
  if (width < 1 || width >= 64)
    return width == 0 ? 0 : number;
  uint64_t high = static_cast<uint64_t>(number) << (64 - width);
  return terms.is<UnsignedType>(selector) || width == 1 ? static_cast<Int>(high >> (64 - width))
                                                        : static_cast<Int>(high) >> (64 - width);
}

} // namespace

void parseSwitch(Parser &parser, OpState &op, Str key, SwitchStyle style) {
  Terms &terms = parser.terms;
  op.addOperand(0, parser.operand());
  parser.expect(':');
  Type selector = parser.type();
  if (!isInteger(terms, selector))
    parser.fail(op.location, "the selector of a switch is an integer");
  op.addOperandType(0, selector);
  parser.expect(',');
  std::vector<Word> values;
  auto parseCase = [&] {
    values.push_back(caseValue(terms, selector, parser.integer()));
    parser.expect(':');
    op.addSuccessor(parser.successor(), 1);
  };
  if (style == SwitchStyle::DefaultBefore) {
    op.addSuccessor(parser.successor(), 0);
    parser.list('[', ']', parseCase);
  } else {
    parser.expect('[');
    parser.expect("default");
    parser.expect(':');
    op.addSuccessor(parser.successor(), 0);
    while (parser.accept(','))
      parseCase();
    parser.expect(']');
  }
  if (auto count = static_cast<Word>(values.size())) {
    if (std::count(values.begin(), values.end(), values[0]) == count)
      values.resize(1);
    Type vector = terms.get(VectorType{Span<Word>(&count, 1), selector});
    op.set(key, terms.get(DenseAttr{vector, Span<Word>(values)}));
  }
  parser.attrDict(op);
}

void printSwitch(Printer &printer, const OpView &op, Str key, SwitchStyle style) {
  Type selector = op.body.type(op.operand(0));
  bool inside = style == SwitchStyle::DefaultInside;
  printer << ' ' << op.operand(0) << " : " << selector << ", ";
  if (inside) {
    (printer << '[').newline(2);
    printer << "default: " << op.successors(0)[0];
  } else {
    printer << op.successors(0)[0] << " [";
  }
  Span<Edge> cases = op.successors(1);
  for (size_t i = 0; i < cases.size(); ++i) {
    List<Int> values = op.terms.as<DenseAttr>(op.attr(key))->elements;
    Int value = values[values.size() == 1 ? 0 : static_cast<Int>(i)];
    Int spare = 64 - std::clamp<Int>(op.terms.field(selector, 0), 1, 64);
    (printer << (inside || i > 0 ? "," : "")).newline(2);
    if (inside)
      printer << std::to_string(static_cast<uint64_t>(value) << spare >> spare);
    else
      printer << value;
    printer << ": " << cases[i];
  }
  if (!cases.empty() || op.kind() == op::cf_switch)
    printer.newline();
  printer << ']';
  printer.attrDict(op.attrs(), {key});
}

std::string verifyCaseValues(const OpView &op, Str key) {
  auto cases = static_cast<Int>(op.successors(1).size());
  if (cases == 0 && !op.attr(key))
    return {};
  Type selector = op.body.type(op.operand(0));
  auto values = op.terms.as<DenseAttr>(op.attr(key));
  auto vector = op.terms.as<VectorType>(values ? values->type : Type{});
  if (!vector || vector->shape.size() != 1 || vector->shape[0] != cases ||
      vector->element != selector || !isInteger(op.terms, selector))
    return "needs one case value of the selector's type for each case";
  return {};
}

} // namespace spirule::text
