// The irregular syntax of the cf dialect.
#include "generated/ops/CF.h"
#include "text/Syntax.h"

#include <algorithm>

namespace spirule::text {
namespace {

/// A case value as a DenseAttr holds it.
Int caseValue(const Terms &terms, Type flag, Int number) {
  bool isUnsigned = terms.is<UnsignedType>(flag);
  if (!isUnsigned && !terms.is<IntType>(flag) && !terms.is<SignedType>(flag))
    return number;
  Int width = terms.field(flag, 0);
  if (width < 1 || width >= 64)
    return width == 0 ? 0 : number;
  uint64_t high = static_cast<uint64_t>(number) << (64 - width);
  return isUnsigned || width == 1 ? static_cast<Int>(high >> (64 - width))
                                  : static_cast<Int>(high) >> (64 - width);
}

void parseSwitch(Parser &parser, OpState &op, Fields) {
  op.addOperand(0, parser.operand());
  parser.expect(':');
  Type flag = parser.type();
  op.addOperandType(0, flag);
  parser.expect(',');
  parser.expect('[');
  parser.expect("default");
  parser.expect(':');
  op.addSuccessor(parser.successor(), 0);
  std::vector<Word> values;
  while (parser.accept(',')) {
    values.push_back(caseValue(parser.terms, flag, parser.integer()));
    parser.expect(':');
    op.addSuccessor(parser.successor(), 1);
  }
  parser.expect(']');
  if (!values.empty()) {
    Word count = static_cast<Word>(values.size());
    Type vector = parser.terms.get(VectorType{Span<Word>(&count, 1), flag});
    if (std::count(values.begin(), values.end(), values[0]) == count)
      values.resize(1);
    op.set(key::case_values, parser.terms.get(DenseAttr{vector, Span<Word>(values)}));
  }
  parser.attrDict(op);
}

void printSwitch(Printer &printer, const OpView &op, Fields) {
  Type flag = op.body.type(op.operand(0));
  printer << ' ' << op.operand(0) << " : " << flag << ", [";
  printer.newline(2);
  printer << "default: " << op.successors(0)[0];
  Int width = op.terms.field(flag, 0), index = 0;
  for (Edge edge : op.successors(1)) {
    List<Int> values = op.terms.as<DenseAttr>(op.attr(key::case_values))->elements;
    auto bits = static_cast<uint64_t>(values[values.size() == 1 ? 0 : index++]);
    printer << ',';
    printer.newline(2);
    printer << std::to_string(width < 64 ? bits & ((uint64_t{1} << width) - 1) : bits) << ": "
            << edge;
  }
  printer.newline();
  printer << ']';
  printer.attrDict(op.attrs(), {key::case_values});
}

std::string verify(const OpView &op, Op) {
  if (op.kind() != op::cf_switch)
    return {};
  auto cases = static_cast<Int>(op.successors(1).size());
  if (cases == 0 && !op.attr(key::case_values))
    return {};
  auto values = op.terms.as<DenseAttr>(op.attr(key::case_values));
  auto vector = op.terms.as<VectorType>(values ? values->type : Type{});
  if (!vector || vector->shape.size() != 1 || vector->shape[0] != cases ||
      vector->element != op.body.type(op.operand(0)))
    return "needs one case value of the flag's type for each case";
  return {};
}

constexpr Directive kDirectives[] = {{"CfSwitch", parseSwitch, printSwitch}};

} // namespace

constinit const DialectSyntax kControlFlowSyntax = {
    .name = "cf", .directives = kDirectives, .verify = verify};

} // namespace spirule::text
