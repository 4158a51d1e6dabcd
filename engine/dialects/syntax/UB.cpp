// The irregular syntax of the ub dialect.
#include "generated/ops/UB.h"
#include "spirule/text/Syntax.h"

namespace spirule::text {

// `<#my.poison>`, or nothing for the dialect's own kind.
void parsePoisonKind(Parser &parser, OpState &op, Fields fields) {
  if (!parser.accept('<'))
    return;
  op.set(fields[0].key, parser.attribute());
  parser.expect('>');
}

void printPoisonKind(Printer &printer, const OpView &op, Fields fields) {
  Attribute kind = op.attr(fields[0].key);
  auto opaque = op.terms.as<OpaqueAttr>(kind);
  if (kind && !(opaque && op.terms.text(opaque->text) == "#ub.poison"))
    printer << " <" << kind << '>';
}

} // namespace spirule::text
