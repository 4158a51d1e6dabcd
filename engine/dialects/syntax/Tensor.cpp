// The names of the tensor dialect's results, and where its ops may stand.
#include "generated/ops/Tensor.h"
#include "generated/ops/SCF.h"
#include "text/Syntax.h"

namespace spirule::text {
namespace {

std::string resultName(const OpView &op, unsigned) {
  switch (op.kind()) {
  case op::tensor_collapse_shape:
    return "collapsed";
  case op::tensor_bitcast:
  case op::tensor_empty:
    return "";
  case op::tensor_expand_shape:
    return "expanded";
  case op::tensor_extract:
    return "extracted";
  case op::tensor_insert:
    return "inserted";
  case op::tensor_extract_slice:
    return "extracted_slice";
  case op::tensor_insert_slice:
    return "inserted_slice";
  case op::tensor_generate:
    return "generated";
  case op::tensor_pad:
    return "padded";
  default:
    return std::string(std::string_view(op.info().name).substr(sizeof "tensor"));
  }
}

std::string verify(const OpView &op, Op parent) {
  OpKind around = parent ? op.body.kind(parent) : OpKind{node::None};
  if (op.kind() == op::tensor_parallel_insert_slice && around != op::scf_forall_in_parallel)
    return "must stand in an 'scf.forall.in_parallel'";
  if (op.kind() == op::tensor_yield && around != op::tensor_generate && around != op::tensor_pad)
    return "must end the region of a 'tensor.generate' or a 'tensor.pad'";
  return {};
}

} // namespace

constinit const DialectSyntax kTensorSyntax = {
    .name = "tensor", .resultName = resultName, .verify = verify};

} // namespace spirule::text
