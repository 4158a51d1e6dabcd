// The irregular syntax of the spirv dialect.
#include "text/Syntax.h"

namespace spirule::text {

constinit const DialectSyntax kSPIRVSyntax = {.name = "spirv"};

} // namespace spirule::text
