// The irregular syntax of the complex dialect.
#include "text/Syntax.h"

namespace spirule::text {

constinit const DialectSyntax kComplexSyntax = {.name = "complex"};

} // namespace spirule::text
