// The irregular syntax of the index dialect.
#include "generated/ops/Index.h"
#include "generated/prelude/Builtin.h"
#include "text/Syntax.h"

namespace spirule::text {
namespace {

// A number without its `: index`.
void parseIndexValue(Parser &parser, OpState &op, Fields fields) {
  op.set(fields[0].key, parser.integerAttr(parser.integer(), 0));
}

void printIndexValue(Printer &printer, const OpView &op, Fields fields) {
  printer << op.integer(fields[0].key);
}

std::string resultName(const OpView &op, unsigned) {
  if (op.kind() == op::index_constant)
    return "idx" + std::to_string(op.integer(key::value));
  if (op.kind() == op::index_bool_constant)
    return op.integer(key::value) != 0 ? "true" : "false";
  return {};
}

constexpr Directive kDirectives[] = {{"IndexValue", parseIndexValue, printIndexValue}};

} // namespace

constinit const DialectSyntax kIndexSyntax = {
    .name = "index", .directives = kDirectives, .resultName = resultName};

} // namespace spirule::text
