// The irregular syntax of the affine dialect.
#include "text/Syntax.h"

namespace spirule::text {

constinit const DialectSyntax kAffineSyntax = {.name = "affine"};

} // namespace spirule::text
