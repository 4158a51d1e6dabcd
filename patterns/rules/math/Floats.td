// The float ops of the math dialect.
#ifndef SPIRULE_RULES_MATH_FLOATS
#define SPIRULE_RULES_MATH_FLOATS
include "rules/arith/Floats.td"
include "rules/math/Exponentials.td"
include "rules/math/Trigonometry.td"
include "rules/vector/Splitting.td"

defvar heldAsItself = (Typed:$x (Held Holding_Native));
// For an op whose result is exact, an f16 or bf16 that is held in an f32 needs no rounding.
defvar heldAsFloat = (Typed:$x (Held (Or Holding_Native, Holding_Widened)));

class UnaryMathRule<string op, string function, dag operand>
    : Rule<(!cast<Op>("math_" # op) operand, (fastmath ?)),
           [(!cast<Fn>(function # "Of") (Lowered $x))]>;

// The ops that round their result, and so need a float of its very type or a wider one.
defvar roundingMathOps = (Or math_acos, math_acosh, math_asin, math_asinh, math_atan,
                             math_atan2, math_atanh, math_cbrt, math_cos, math_cosh, math_erf,
                             math_erfc, math_exp, math_exp2, math_expm1, math_fma, math_fpowi,
                             math_log, math_log10, math_log1p, math_log2, math_powf,
                             math_rsqrt, math_sin, math_sinh, math_sqrt, math_tan, math_tanh);

// A source float in an f32, if it is narrower; any other value as it is.
def AtLeastSingle : Builder<[Value], Value, (ins (Typed:$x $type)), [
  (Cond (And (FloatLike $type), (Less (BitWidth $type), 32)), (AsFloat $x, F32), $x)]>;

let group = MathToSPIRV in {

foreach name = ["Ceil", "Floor", "Round", "RoundEven", "Trunc"] in
  def Lower # name : UnaryMathRule<!tolower(name), name, heldAsFloat>;
def LowerAbsF : UnaryMathRule<"absf", "Abs", heldAsFloat>;

foreach name = ["Cbrt", "Cos", "Erf", "Erfc", "Exp", "Exp2", "ExpM1", "Log", "Log10",
                "Log1p", "Log2", "Rsqrt", "Sin", "Sqrt", "Tan"] in
  def Lower # name : UnaryMathRule<!tolower(name), name, heldAsItself>;

// GLSL has these, but Vulkan promises little of them. They serve under `afn`, and in a pass as in
// MLIR.
foreach name = ["Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Cosh", "Sinh", "Tanh"] in {
  def Lower # name : UnaryMathRule<!tolower(name), name, heldAsItself>;
  def Approximate # name
      : Rule<(!cast<Op>("math_" # !tolower(name)) heldAsItself, (fastmath $flags)), [
    OnShader, (If (Or (Has $flags, FastMathFlags_afn), (Not WholeProgram))),
    (If (SpirvShortFloats (TypeOf (Lowered $x)))), (!cast<Op>("spirv_GL_" # name) $x)]>;
}

def LowerAtan2
    : Rule<(math_atan2 heldAsItself, $y, (fastmath ?)), [(Atan2Of (Lowered $x), (Lowered $y))]>;

def LowerPowF
    : Rule<(math_powf heldAsItself, $y, (fastmath ?)), [(PowOf (Lowered $x), (Lowered $y))]>;

// A few products are shorter than the general case, and closer.
def PowFOfSmallInteger : Rule<(math_powf $x, (ConstFloat $y), (fastmath $flags)), [
  (If WholeProgram), (Is (Filter (Each:$k (Range 9)), (Eq (FloatOfInt $k), $y)), (List (Not:$n 0))),
  (math_fpowi $x, (ArithInt (WithScalar (TypeOf $x), I32), $n), (fastmath $flags))], [LowerPowF]>;

def LowerCopySign : Rule<(math_copysign heldAsFloat, $sign, (fastmath ?)), [
  (CopySignOf (Lowered $x), (Lowered $sign))]>;

def LowerFma : Rule<(math_fma heldAsItself, $y, $z, (fastmath ?)), [
  (FmaOf (Lowered $x), (Lowered $y), (Lowered $z))]>;

def LowerSinCos : Rule<(math_sincos $x, (fastmath $flags)), [
  (List (math_sin $x, (fastmath $flags)), (math_cos $x, (fastmath $flags)))]>;

def LowerClampF : Rule<(math_clampf $x, $low, $high, (fastmath $flags)), [
  (arith_maximumf (arith_minimumf $x, $high, (fastmath $flags)), $low, (fastmath $flags))]>;

def LowerIsNan : Rule<(math_isnan heldAsFloat, (fastmath ?)), [(spirv_IsNan $x)]>;

def LowerIsInf : Rule<(math_isinf heldAsFloat, (fastmath ?)), [(spirv_IsInf $x)]>;

def LowerIsFinite : Rule<(math_isfinite heldAsFloat, (fastmath ?)), [
  (Cond (IsKernelTarget), (spirv_IsFinite $x), (spirv_FOrdLessThan (AbsOf (Lowered $x)), Inf))]>;

// The least normal number has the encoding by which 1 and 2 differ.
def LowerIsNormal : Rule<(math_isnormal (Typed:$x $type), (fastmath ?)), [
  (ScalarOf:$float $type),
  (FloatFromBits:$least $float, (Sub (FloatBits $float, 2), (FloatBits $float, 1))),
  (AtLeastSingle:$wide $x),
  (arith_andi (arith_cmpf (math_absf $wide), $least, (cmpf_predicate CmpFPredicate_oge)),
              (math_isfinite $wide))]>;

// The expansions are for 32 and 64 bits, so this takes a native f16 too.
def MathInSingle : Rule<(Elementwise:$op $operands), [
  (If (Matches (NameOf $op), roundingMathOps)), (TypeOf:$type $op),
  (Unless (IsSplit $type)), (If (Less (BitWidth $type), 32)),
  (As $type, (arith_truncf (Rebuild $op, (List (WithScalar $type, F32)),
                                    (Map (Each:$x $operands), (AtLeastSingle $x)))))],
  [ComputeInF32, SplitElementwise]>;

}

#endif
