// The names of the tensor dialect's results.
#include "generated/ops/Tensor.h"
#include "text/Syntax.h"

namespace spirule::text {
namespace {

std::string resultName(const OpView &op, unsigned) {
  switch (op.kind()) {
  case op::tensor_collapse_shape:
    return "collapsed";
  case op::tensor_empty:
    return "";
  case op::tensor_expand_shape:
    return "expanded";
  case op::tensor_extract:
    return "extracted";
  case op::tensor_insert:
    return "inserted";
  default:
    return std::string(std::string_view(op.info().name).substr(sizeof "tensor"));
  }
}

} // namespace

constinit const DialectSyntax kTensorSyntax = {.name = "tensor", .resultName = resultName};

} // namespace spirule::text
