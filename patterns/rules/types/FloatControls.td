// The execution modes by which an entry point asks for IEEE 754 arithmetic.
#ifndef SPIRULE_RULES_TYPES_FLOATCONTROLS
#define SPIRULE_RULES_TYPES_FLOATCONTROLS
include "ops/Func.td"
include "rules/memref/Sharing.td"
include "rules/types/FloatFlags.td"

// The types of the operands in the function being rewritten, each once.
def TypesInFunction : Prim<[], Types>, LooksAround;

// The float types that the function may compute in. What it calls is not searched.
def FloatsInFunction : Fn<[], Types, (ins), [
  (Cond (Less 0, (Length (Concat (OpsNamed func_call), (OpsNamed spirv_FunctionCall)))),
        (List F16, F32, F64),
        (Filter (Each:$scalar (Map (Each:$type (TypesInFunction)),
                                   (OrElse (Do (Is $type, (ComplexType $part)), (Use $part)),
                                           (ScalarOf $type)))),
                (IsFloat $scalar)))]>;

// The widths of the target's floats behind those types. Any lowering may go by way of f32.
def FloatWidths : Fn<[Types], Ints, (ins $floats), [
  (Filter (Each:$_width (List 16, 32, 64)),
          (Each:$used (List (And (Contains $floats, F16),
                                 (Or (Offers Capability_Float16),
                                     (Offers Capability_StorageBuffer16BitAccess))),
                            (Less 0, (Length $floats)),
                            (And (Contains $floats, F64), (Offers Capability_Float64)))),
          (Use $used))]>;

// Declares, for the entry point of this name, each mode that the target offers.
def AskForFloatControls : Builder<[Str], Nothing, (ins $name), [
  (When (Not FastMath),
    (Map (Each:$mode (List ExecutionMode_SignedZeroInfNanPreserve, ExecutionMode_RoundingModeRTE,
                           ExecutionMode_DenormPreserve)),
      (Map (Each:$width (Cond (And (HasLooseFloats),
                                   (Meets (EnumerantNeeds (ExecutionMode $mode)))),
                              (FloatWidths (FloatsInFunction)), (List))),
           (spirv_ExecutionMode (spirv_fn $name), (execution_mode $mode),
                                (spirv_values (List $width)))),
      (Use $mode)),
    (When (And (IsKernelTarget), (Less 0, (Length (FloatsInFunction)))),
          (spirv_ExecutionMode (spirv_fn $name), (execution_mode ExecutionMode_ContractionOff),
                               (spirv_values (List)))))]>;

#endif
