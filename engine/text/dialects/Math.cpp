// The irregular syntax of the math dialect.
#include "text/Syntax.h"

namespace spirule::text {

constinit const DialectSyntax kMathSyntax = {.name = "math"};

} // namespace spirule::text
