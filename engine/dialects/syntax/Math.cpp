// The irregular syntax of the math dialect.
#include "generated/ops/Math.h"
#include "text/Syntax.h"

namespace spirule::text {
namespace {

std::string resultName(const OpView &op, unsigned result) {
  if (op.kind() != op::math_sincos)
    return "";
  return result == 0 ? "sin" : "cos";
}

} // namespace

constinit const DialectSyntax kMathSyntax = {.name = "math", .resultName = resultName};

} // namespace spirule::text
