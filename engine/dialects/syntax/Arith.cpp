// The irregular syntax of the arith dialect.
#include "generated/ops/Arith.h"
#include "generated/prelude/Builtin.h"
#include "spirule/text/Syntax.h"

#include <algorithm>
#include <charconv>

namespace spirule::text {

// `f32`, or `vector<4xi1>, vector<4xf32>` where the condition has lanes.
void parseSelectTypes(Parser &parser, OpState &op, Fields fields) {
  Use condition = op.operands[0].item;
  Type type = parser.type(parser.body->type(op.operands[1].item.value));
  if (parser.accept(',')) {
    parser.checkType(condition, type);
    type = parser.type();
  } else if (auto has = parser.terms.as<IntType>(parser.body->type(condition.value));
             !has || has->width != 1) {
    parser.checkType(condition, parser.terms.get(IntType{1}));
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
  char name[48] = "c", *end = std::to_chars(name + 1, name + 24, number->value).ptr;
  if (type)
    end = std::to_chars(std::copy_n("_i", 2, end), std::end(name), type->width).ptr;
  return {name, end};
}

} // namespace spirule::text
