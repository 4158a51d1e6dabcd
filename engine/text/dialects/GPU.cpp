// The irregular syntax of the gpu dialect.
#include "text/Syntax.h"

namespace spirule::text {

constinit const DialectSyntax kGPUSyntax = {.name = "gpu"};

} // namespace spirule::text
