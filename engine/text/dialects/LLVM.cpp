// The irregular syntax of the llvm dialect.
#include "text/Syntax.h"

namespace spirule::text {

constinit const DialectSyntax kLLVMSyntax = {.name = "llvm"};

} // namespace spirule::text
