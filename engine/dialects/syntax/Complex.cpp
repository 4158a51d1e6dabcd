// The irregular syntax of the complex dialect.
#include "generated/ops/Complex.h"
#include "text/Syntax.h"

namespace spirule::text {
namespace {

std::string resultName(const OpView &op, unsigned) {
  return op.kind() == op::complex_constant ? "cst" : "";
}

} // namespace

constinit const DialectSyntax kComplexSyntax = {.name = "complex", .resultName = resultName};

} // namespace spirule::text
