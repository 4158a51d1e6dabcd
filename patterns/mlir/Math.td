// What the passes make of the OpenCL instructions that MLIR has no op for.
#ifndef SPIRULE_MLIR_MATH
#define SPIRULE_MLIR_MATH
include "mlir/Groups.td"
include "rules/math/Floats.td"
include "rules/math/Integers.td"

let group = AsMLIR in {

def ExpOfSumAsProduct
    : Rule<(ExpOfSum $high, $low), [OnKernel, (spirv_FMul (ExpOf $high), (ExpOf $low))]>;

def Exp2AsPower : Rule<(Exp2Of $x), [OnKernel, (spirv_CL_pow (Like $x, 2), $x)]>;

class ScaledNaturalLog<Fn function, dag perE>
    : Rule<(function $x), [OnKernel, (Like:$scale $x, perE), (spirv_FMul (LogOf $x), $scale)]>;
def Log2ByScaling : ScaledNaturalLog<Log2Of, Log2E>;
def Log10ByScaling : ScaledNaturalLog<Log10Of, Log10E>;

def LeadingZerosBySmearing : Rule<(LeadingZerosOf $x), [
  OnKernel,
  (spirv_BitCount (spirv_Not (Fold (From:$bits $x), (Each:$shift (List 1, 2, 4, 8, 16)),
                                   (spirv_BitwiseOr $bits,
                                                    (spirv_ShiftRightLogical $bits, $shift)))))]>;

}

#endif
