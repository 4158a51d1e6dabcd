// Each float function of the math dialect as a builder on converted values, with the instructions
// of GLSL.std.450 and OpenCL.std as its cases. The files beside this one expand what those lack.
#ifndef SPIRULE_RULES_MATH_FUNCTIONS
#define SPIRULE_RULES_MATH_FUNCTIONS
include "ops/Math.td"
include "ops/SPIRV.td"
include "rules/requirements/Types.td"
include "rules/types/FloatFlags.td"

// The expansions are written for these. A native f16 is computed as an f32.
defm SingleOrDouble : ElementClass<(FloatType (Or 32, 64))>;
defm SingleLike : ElementClass<F32>;
defm DoubleLike : ElementClass<F64>;

defvar OnShader = (Unless (IsKernelTarget));
defvar OnKernel = (If (IsKernelTarget));

// (Like x, number) is a constant of the type of x.
def Like : Builder<[Value, Float], Value, (ins (Typed $type), $number), [
  (SpirvFloat $type, $number)]>;

foreach name = ["Abs", "Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Cbrt", "Ceil",
                "Cos", "Cosh", "Erf", "Erfc", "Exp", "Exp2", "ExpM1", "Floor", "Log",
                "Log10", "Log1p", "Log2", "Round", "RoundEven", "Rsqrt", "Sin", "Sinh",
                "Sqrt", "Tan", "Tanh", "Trunc"] in
  def name # Of : Builder<[Value], Value>;
foreach name = ["Atan2", "CopySign"] in def name # Of : Builder<[Value, Value], Value>;
def PowOf : Builder<[Value, Value, FastMathFlags], Value>;
// It may round the product.
def FmaOf : Builder<[Value, Value, Value], Value>;

class UnaryInstruction<string function, string instruction, dag operand, list<dag> guards,
                       list<Rule> over = []>
    : Rule<(!cast<Fn>(function # "Of") operand), guards # [(!cast<Op>("spirv_" # instruction) $x)],
           over>;

defvar anyFloats = (And $x, ?);
defvar shortFloats = (Typed:$x SpirvShortFloats);
defvar singleFloats = (Typed:$x SingleLike);

foreach pair = [["Abs", "FAbs"], ["Ceil", "Ceil"], ["Floor", "Floor"], ["Sqrt", "Sqrt"]] in
  def pair[0] # ByGLSL : UnaryInstruction<pair[0], "GL_" # pair[1], anyFloats, [OnShader]>;

foreach pair = [["Abs", "fabs"], ["Ceil", "ceil"], ["Floor", "floor"], ["RoundEven", "rint"],
                ["Rsqrt", "rsqrt"], ["Sqrt", "sqrt"]] in
  def pair[0] # ByOpenCL : UnaryInstruction<pair[0], "CL_" # pair[1], anyFloats, [OnKernel]>;

def FmaByGLSL : Rule<(FmaOf $a, $b, $c), [OnShader, (spirv_GL_Fma $a, $b, $c)]>;
def FmaByOpenCL : Rule<(FmaOf $a, $b, $c), [OnKernel, (spirv_CL_fma $a, $b, $c)]>;

// The OpenCL instruction of a function, and the expansion for where there is none. mlir-opt cannot
// read some instructions, so only `spirule` uses those.
multiclass Expanded<string instruction, dag operand, list<dag> steps> {
  def NAME # Expanded : Rule<(!cast<Fn>(NAME # "Of") operand), steps>;
  def NAME # ByOpenCL : UnaryInstruction<NAME, "CL_" # instruction, anyFloats, [OnKernel],
                                         [!cast<Rule>(NAME # "Expanded")]> {
    let group = !if(!isa<BeyondMLIR>(!cast<Op>("spirv_CL_" # instruction)), CompileOnly, ?);
  }
}

// The same where GLSL's instruction serves for f32.
multiclass ExpandedForDouble<string instruction, list<dag> steps>
    : Expanded<instruction, (Typed:$x DoubleLike), steps> {
  def NAME # ByGLSL : UnaryInstruction<NAME, "GL_" # NAME, singleFloats, [OnShader],
                                       [!cast<Rule>(NAME # "Expanded")]>;
}

defvar wideFloats = (Typed:$x SingleOrDouble);

//===- Tools for the expansions ---------------------------------------------------------------===//

defvar Inf = (Real "inf");
defvar NaN = (Real "nan");
defvar Ln2 = (Real "0.6931471805599453");
defvar Log2E = (Real "1.4426950408889634");

// The bits in each lane of a float.
def FloatWidth : Fn<[Value], Int, (ins (Typed $type)), [(BitWidth $type)]>;

// (Polynomial x, coefficients), highest first.
def Polynomial : Builder<[Value, ListOf<Float>], Value, (ins $x, (List $highest, (Rest $lower))), [
  (Fold (From:$sum (Like $x, $highest)), (Each:$c $lower), (FmaOf $sum, $x, (Like $x, $c)))]>;

// (OddPolynomial x, coefficients) is x times a polynomial in its square.
def OddPolynomial : Builder<[Value, ListOf<Float>], Value, (ins $x, $coefficients), [
  (spirv_FMul $x, (Polynomial (spirv_FMul $x, $x), $coefficients))]>;

// (LessMultiple x, k, terms) takes k times the sum of the terms from x. The driver must not regroup
// it.
def LessMultiple : Builder<[Value, Value, ListOf<Float>], Value, (ins $x, $k, $terms), [
  (Fold (From:$rest $x), (Each:$term $terms),
        (spirv_FSub $rest, (spirv_FMul $k, $term, asWritten), asWritten))]>;

// (Clamped x, low, high) keeps a NaN, which FClamp need not.
def Clamped : Builder<[Value, Float, Float], Value, (ins $x, $low, $high), [
  (spirv_Select (spirv_FOrdLessThan $x, $low), $low,
                (spirv_Select (spirv_FOrdGreaterThan $x, $high), $high, $x))]>;

//===- Signs and rounding ---------------------------------------------------------------------===//

// Whether the sign bit of each lane is set. Conversion keeps it, so this needs no other integer
// than i32.
def SignIsSet : Builder<[Value], Value, (ins (Typed:$x $type)), [
  (Cond:$single (Eq (BitWidth $type), 32), $x, (As (WithScalar $type, F32), (spirv_FConvert $x))),
  (spirv_SLessThan (As (WithScalar $type, I32), (spirv_Bitcast $single)), 0)]>;

// (NegatedIf condition, x)
def NegatedIf : Builder<[Value, Value], Value, (ins $condition, $x), [
  (spirv_Select $condition, (spirv_FNegate $x), $x)]>;

def CopySignBySelect : Rule<(CopySignOf $x, $sign), [(NegatedIf (SignIsSet $sign), (AbsOf $x))]>;

def CopySignByBits : Rule<(CopySignOf (Typed:$x $type), $sign), [
  (IntType:$integer (BitWidth $type)), (If (Meets (ScalarNeeds $integer))),
  (LowMask:$magnitude (Sub (BitWidth $type), 1)), (WithScalar:$bits $type, $integer),
  (Map:$masks (Each:$mask (List (SpirvInt $integer, (BitNot $magnitude)),
                                (SpirvInt $integer, $magnitude))),
    (Cond (IsVector $type),
          (As $bits, (spirv_CompositeConstruct (Repeat $mask, (SpirvLaneCount $type)))),
          $mask)),
  (As:$xBits $bits, (spirv_Bitcast $x)), (As:$signBits $bits, (spirv_Bitcast $sign)),
  (As $type, (spirv_Bitcast (spirv_BitwiseOr (spirv_BitwiseAnd $xBits, (At $masks, 1)),
                                             (spirv_BitwiseAnd $signBits, (At $masks, 0)))))],
  [CopySignBySelect]>;

// Without AVX-512, lavapipe's Trunc and RoundEven of an f64 are wrong on -0, on ties and past 2^24.
// Its Floor is right.
defm Trunc : Expanded<"trunc", anyFloats, [(CopySignOf (FloorOf (AbsOf $x)), $x)]>;
let group = CompileOnly in
def TruncByGLSL : UnaryInstruction<"Trunc", "GL_Trunc", shortFloats, [OnShader], [TruncExpanded]>;

def RoundEvenByGLSL : UnaryInstruction<"RoundEven", "GL_RoundEven", shortFloats, [OnShader]>;
def RoundEvenOfDouble : Rule<(RoundEvenOf (Typed:$x DoubleLike)), [
  OnShader, (AbsOf:$size $x),
  (spirv_FMul:$even (FloorOf (spirv_FMul $size, (Real "0.5"))), 2),
  (spirv_FSub:$rest $size, $even, asWritten),
  (spirv_Select:$step (spirv_FOrdGreaterThan $rest, (Real "0.5")), (Like $x, 1), 0),
  (spirv_Select:$steps (spirv_FOrdGreaterThanEqual $rest, (Real "1.5")), 2, $step),
  (CopySignOf (spirv_FAdd $even, $steps), $x)], [RoundEvenByGLSL]>;

// A whole number that is as near as any other, give or take the rounding of one sum.
def NearestWhole : Builder<[Value], Value, (ins $x), [(FloorOf (spirv_FAdd $x, (Real "0.5")))]>;

// GLSL's Round may take a half either way.
defm Round : Expanded<"round", anyFloats, [
  (Like:$zero $x, 0), (Like:$one $x, 1), (Like:$half $x, (Real "0.5")),
  (AbsOf:$size $x), (FloorOf:$whole $size),
  (spirv_FOrdGreaterThanEqual:$up (spirv_FSub $size, $whole), $half),
  (CopySignOf (spirv_FAdd $whole, (spirv_Select $up, $one, $zero)), $x)]>;

#endif
