// The irregular syntax of the scf dialect.
#include "text/Syntax.h"

namespace spirule::text {

constinit const DialectSyntax kSCFSyntax = {.name = "scf"};

} // namespace spirule::text
