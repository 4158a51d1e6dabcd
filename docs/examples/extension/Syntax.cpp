// The directive that Acme.td lists.
#include "spirule/text/Syntax.h"
#include "generated/Acme.h"

namespace spirule::text {

// `+- 0.25`, or `exactly`.
void parseTolerance(Parser &parser, OpState &op, Fields fields) {
  if (parser.accept("exactly"))
    return;
  parser.expect("+-");
  op.set(fields[0].key, storeFloat(parser.terms, parser.real(), 64));
}

void printTolerance(Printer &printer, const OpView &op, Fields fields) {
  if (Attribute tolerance = op.attr(fields[0].key))
    (printer << "+- ").attributeWithoutType(tolerance);
  else
    printer << "exactly";
}

} // namespace spirule::text
