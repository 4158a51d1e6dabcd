// The irregular syntax of the tensor dialect.
#include "text/Syntax.h"

namespace spirule::text {

constinit const DialectSyntax kTensorSyntax = {.name = "tensor"};

} // namespace spirule::text
