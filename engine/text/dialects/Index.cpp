// The irregular syntax of the index dialect.
#include "text/Syntax.h"

namespace spirule::text {

constinit const DialectSyntax kIndexSyntax = {.name = "index"};

} // namespace spirule::text
