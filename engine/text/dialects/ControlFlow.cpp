// The irregular syntax of the cf dialect.
#include "text/Syntax.h"

namespace spirule::text {

constinit const DialectSyntax kControlFlowSyntax = {.name = "cf"};

} // namespace spirule::text
