// The irregular syntax of the ub dialect.
#include "text/Syntax.h"

namespace spirule::text {

constinit const DialectSyntax kUBSyntax = {.name = "ub"};

} // namespace spirule::text
