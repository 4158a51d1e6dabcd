// The irregular syntax of the arith dialect.
#include "text/Syntax.h"

namespace spirule::text {

constinit const DialectSyntax kArithSyntax = {.name = "arith"};

} // namespace spirule::text
