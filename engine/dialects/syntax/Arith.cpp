// The irregular syntax of the arith dialect.
#include "generated/ops/Arith.h"
#include "generated/prelude/Builtin.h"
#include "spirule/text/Syntax.h"

namespace spirule::text {

// `f32`, or `vector<4xi1>, vector<4xf32>` where the condition has lanes.
void parseSelectTypes(Parser &parser, OpState &op, Fields fields) {
  Type type = parser.type();
  if (parser.accept(',')) {
    op.addType(fields[0], type);
    type = parser.type();
  } else {
    op.addType(fields[0], parser.terms.get(IntType{1}));
  }
  op.addType(fields[1], type);
}

void printSelectTypes(Printer &printer, const OpView &op, Fields) {
  if (Type condition = op.body.type(op.operand(0)); !op.terms.is<IntType>(condition))
    printer << condition << ", ";
  printer << op.body.type(op.op);
}

std::string nameArithConstant(const OpView &op) {
  auto number = op.terms.as<IntAttr>(op.attr(key::value));
  if (!number)
    return "cst";
  auto type = op.terms.as<IntType>(number->type);
  if (type && type->width == 1)
    return number->value != 0 ? "true" : "false";
  std::string name = "c" + std::to_string(number->value);
  return type ? name + "_i" + std::to_string(type->width) : name;
}

} // namespace spirule::text
