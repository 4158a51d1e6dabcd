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

// A source float in an f32, if it is narrower; any other value as it is.
def AtLeastSingle : Builder<[Value, FastMathFlags], Value, (ins (Typed:$x $type), $flags), [
  (Cond (And (FloatLike $type), (Less (BitWidth $type), 32)), (FlaggedAs $x, F32, $flags), $x)]>;

let group = MathToSPIRV in {

foreach name = ["Ceil", "Floor", "Round", "RoundEven", "Trunc"] in
  def Lower # name : UnaryMathRule<!tolower(name), name, heldAsFloat>;
def LowerAbsF : UnaryMathRule<"absf", "Abs", heldAsFloat>;

foreach name = ["Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Cbrt", "Cos", "Cosh", "Erf",
                "Erfc", "Exp", "Exp2", "ExpM1", "Log", "Log10", "Log1p", "Log2", "Rsqrt", "Sin",
                "Sinh", "Sqrt", "Tan", "Tanh"] in
  def Lower # name : UnaryMathRule<!tolower(name), name, heldAsItself>;

// A function that is one instruction must say whether a driver may cancel it with a neighbour.
class MarkedFunction<string name, string instruction, Fn types>
    : Rule<(!cast<Op>("math_" # !tolower(name)) heldAsItself, (fastmath $flags)), [
  OnShader, (If (types (TypeOf $x))), (!cast<Op>("spirv_GL_" # instruction) $x, asFlagged)]>;
def MarkExp : MarkedFunction<"Exp", "Exp", SingleLike>;
def MarkExp2 : MarkedFunction<"Exp2", "Exp2", SingleLike>;
def MarkSqrt : MarkedFunction<"Sqrt", "Sqrt", FloatLike>;
def MarkRsqrt : MarkedFunction<"Rsqrt", "InverseSqrt", FloatLike>;

def LowerAtan2
    : Rule<(math_atan2 heldAsItself, $y, (fastmath ?)), [(Atan2Of (Lowered $x), (Lowered $y))]>;

def LowerPowF : Rule<(math_powf heldAsItself, $y, (fastmath $flags)), [
  (PowOf (Lowered $x), (Lowered $y), $flags)]>;

// A few products are shorter than the general case, and closer.
let group = CompileOnly in
def PowFOfSmallInteger : Rule<(math_powf $x, (ConstFloat $y), (fastmath $flags)), [
  (Is (Filter (Each:$k (Range 9)), (Eq (FloatOfInt $k), $y)), (List (Not:$n 0))),
  (math_fpowi $x, (ArithInt (WithScalar (TypeOf $x), I32), $n), withFlags)], [LowerPowF]>;

def LowerCopySign : Rule<(math_copysign heldAsFloat, $sign, (fastmath ?)), [
  (CopySignOf (Lowered $x), (Lowered $sign))]>;

def LowerSinCos : Rule<(math_sincos $x, (fastmath $flags)), [
  (List (math_sin $x, (fastmath $flags)), (math_cos $x, (fastmath $flags)))]>;
def SinCosOfOneAngle : Rule<(math_sincos heldAsItself, (fastmath $flags)), [
  OnShader, (If (SingleOrDouble (TypeOf $x))), (Unless mayApproximate),
  (OnCircle:$point (Lowered $x)), (List (SineAt $point, 0), (SineAt $point, 1))]>;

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
  (AtLeastSingle:$wide $x, FastMathFlags_none),
  (arith_andi (arith_cmpf (math_absf $wide), $least, (cmpf_predicate CmpFPredicate_oge)),
              (math_isfinite $wide))]>;

// The expansions are for 32 and 64 bits, so this takes a native f16 too.
def MathInSingle : Rule<(Elementwise:$op $operands), [
  (If (Matches (NameOf $op), roundingMathOps)), (TypeOf:$type $op),
  (Unless (IsSplit $type)), (If (Less (BitWidth $type), 32)),
  (fastmath:$flags $op),
  (As $type, (arith_truncf (Rebuild $op, (List (WithScalar $type, F32)),
                                    (Map (Each:$x $operands), (AtLeastSingle $x, $flags))),
                           withFlags))],
  [ComputeInF32, SplitElementwise]>;

}

#endif
