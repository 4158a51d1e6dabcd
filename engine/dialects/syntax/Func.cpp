// The irregular syntax of the func dialect.
#include "generated/ops/Func.h"
#include "text/Syntax.h"

namespace spirule::text {
namespace {

void parseCallIndirect(Parser &parser, OpState &op, Fields) {
  op.addOperand(0, parser.operand());
  parser.list('(', ')', [&] { op.addOperand(1, parser.operand()); });
  parser.attrDict(op);
  parser.expect(':');
  Type callee = parser.functionType();
  op.addOperandType(0, callee);
  auto signature = *parser.terms.as<FunctionType>(callee);
  for (Type type : signature.inputs)
    op.addOperandType(1, type);
  for (Type type : signature.results)
    op.addResultType(type);
}

void printCallIndirect(Printer &printer, const OpView &op, Fields) {
  printer << ' ' << op.operand(0) << '(' << op.operands(1) << ')';
  printer.attrDict(op.attrs());
  printer << " : " << op.body.type(op.operand(0));
}

std::string resultName(const OpView &op, unsigned) {
  return op.kind() == op::func_constant ? "f" : "";
}

std::string verify(const OpView &op, Op) {
  if (op.kind() != op::func_call_indirect)
    return {};
  auto signature = *op.terms.as<FunctionType>(op.body.type(op.operand(0)));
  std::vector<Word> inputs, results;
  for (Value operand : op.operands(1))
    inputs.push_back(toWord(op.body.type(operand)));
  for (Type type : op.resultTypes())
    results.push_back(toWord(type));
  if (signature.inputs == List<Type>(inputs) && signature.results == List<Type>(results))
    return {};
  return "needs the operands and results of its callee's type";
}

constexpr Directive kDirectives[] = {{"CallIndirect", parseCallIndirect, printCallIndirect}};

} // namespace

constinit const DialectSyntax kFuncSyntax = {
    .name = "func", .directives = kDirectives, .resultName = resultName, .verify = verify};

} // namespace spirule::text
