// The functions of MLIR's convert-func-to-spirv, which have no linkage.
#ifndef SPIRULE_MLIR_FUNC
#define SPIRULE_MLIR_FUNC
include "mlir/Groups.td"
include "rules/func/Functions.td"

// It keeps every attribute, but those of arguments that were split.
let group = AsMLIR in
def FunctionInPass : Rule<(PlainFunction $attributes, $body), [
  (Is (function_type $attributes), (FunctionType $inputs, $results)),
  (FlatTypes:$flat $inputs), (Returned:$returned $results),
  (Cond:$given (Eq (Length $flat), (Length $inputs)), (arg_attrs $attributes), Absent),
  (WithEntry:$kept (WithEntry $attributes, "function_type", Absent), "arg_attrs",
                   (ParameterAttributes $flat, $given)),
  (spirv_func $body, (function_type (FunctionType $flat, $returned)),
              (function_control (FunctionControlOf $attributes)), (MoreAttrs $kept))]>;

#endif
