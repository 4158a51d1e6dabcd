// What `afn` buys: the device's own instructions, however little is promised of them.
#ifndef SPIRULE_RULES_MATH_APPROXIMATIONS
#define SPIRULE_RULES_MATH_APPROXIMATIONS
include "rules/math/Floats.td"

// The steps see the converted operand as `$y`.
class Approximate<string name, list<dag> steps, Fn types = SpirvShortFloats, list<Rule> over = []>
    : Rule<(!cast<Op>("math_" # !tolower(name)) heldAsItself, (fastmath $flags)),
           [OnShader, (If mayApproximate), (Lowered:$y $x), (If (types (TypeOf $y)))] # steps,
           over>;

let group = MathToSPIRV in {

foreach name = ["Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Cos", "Cosh", "Log", "Log2",
                "Sin", "Sinh", "Tan"] in
  def Approximate # name : Approximate<name, [(!cast<Op>("spirv_GL_" # name) $y, asFlagged)]>;
def ApproximateExp
    : Approximate<"Exp", [(spirv_GL_Exp $y, asFlagged)], SpirvShortFloats, [MarkExp]>;
def ApproximateExp2
    : Approximate<"Exp2", [(spirv_GL_Exp2 $y, asFlagged)], SpirvShortFloats, [MarkExp2]>;

def ApproximateExpM1 : Approximate<"ExpM1", [(spirv_FSub (spirv_GL_Exp $y, asFlagged), 1)]>;
def ApproximateLog1p : Approximate<"Log1p", [(spirv_GL_Log (spirv_FAdd $y, 1), asFlagged)]>;
def ApproximateLog10 : Approximate<"Log10", [(spirv_FMul (spirv_GL_Log2 $y, asFlagged), Log10Of2)]>;

// The instruction may be a quotient of exponentials, and give NaN once they overflow.
def ApproximateTanh : Approximate<"Tanh", [
  (Cond:$limit (SingleLike (TypeOf $y)), 10, 5),
  (FloatOfInt:$low (Neg $limit)), (FloatOfInt:$high $limit),
  (spirv_GL_Tanh (Cond assumesNoNaN, (spirv_GL_FClamp $y, $low, $high), (Clamped $y, $low, $high)),
                 asFlagged)]>;

// 1 - erfc(x), whose logarithm is nearly a parabola.
def ApproximateErf : Approximate<"Erf", [
  (AbsOf:$size $y), (spirv_Select:$bounded (spirv_FOrdGreaterThan $size, 4), 4, $size),
  (spirv_GL_Exp2:$tail (spirv_FMul $bounded, (Polynomial $bounded, (RoughErfcSeries 16)))),
  (CopySignOf (spirv_FSub 1, $tail), $y)], SingleLike>;

}

let group = CompileOnly in
foreach name = ["Cos", "Exp", "Exp2", "Log", "Log10", "Log2", "Rsqrt", "Sin", "Sqrt", "Tan"] in
  def Native # name : Rule<(!cast<Op>("math_" # !tolower(name)) heldAsItself, (fastmath $flags)), [
    OnKernel, (If mayApproximate, (SingleLike (TypeOf $x))),
    (!cast<Op>("spirv_CL_native_" # !tolower(name)) $x)]>;

#endif
