// The irregular syntax of the index dialect.
#include "generated/ops/Index.h"
#include "generated/prelude/Builtin.h"
#include "spirule/text/Syntax.h"

namespace spirule::text {

// A number without its `: index`.
void parseIndexValue(Parser &parser, OpState &op, Fields fields) {
  op.set(fields[0].key, parser.integerAttr(parser.integer(), 0));
}

void printIndexValue(Printer &printer, const OpView &op, Fields fields) {
  printer << op.integer(fields[0].key);
}

} // namespace spirule::text
