// The irregular syntax of the func dialect.
#include "generated/ops/Func.h"
#include "spirule/text/Syntax.h"

namespace spirule::text {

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

} // namespace spirule::text
