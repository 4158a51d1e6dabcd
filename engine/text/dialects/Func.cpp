// The irregular syntax of the func dialect.
#include "text/Syntax.h"

namespace spirule::text {

constinit const DialectSyntax kFuncSyntax = {.name = "func"};

} // namespace spirule::text
