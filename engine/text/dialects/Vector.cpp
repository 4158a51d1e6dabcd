// The irregular syntax of the vector dialect.
#include "text/Syntax.h"

namespace spirule::text {

constinit const DialectSyntax kVectorSyntax = {.name = "vector"};

} // namespace spirule::text
