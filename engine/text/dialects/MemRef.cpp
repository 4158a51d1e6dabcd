// The irregular syntax of the memref dialect.
#include "text/Syntax.h"

namespace spirule::text {

constinit const DialectSyntax kMemRefSyntax = {.name = "memref"};

} // namespace spirule::text
