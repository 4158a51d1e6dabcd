// A product and a sum: `math.fma`, which rounds once, and those that may round once or twice.
#ifndef SPIRULE_RULES_MATH_FMA
#define SPIRULE_RULES_MATH_FMA
include "rules/arith/Emulation.td"
include "rules/arith/Significands.td"

//===- Once or twice --------------------------------------------------------------------------===//

// (MultiplyAdd a, b, c, flags), of source floats, may round the product.
def MultiplyAdd : Builder<[Value, Value, Value, FastMathFlags], Value, (ins $a, $b, $c, $flags), [
  (math_fma $a, $b, $c, withFlags)]>;
def MultiplyAddNatively
    : Rule<(MultiplyAdd (Typed:$a (Held:$type Holding_Native)), $b, $c, $flags), [
  (Lift $type, (Cond (IsKernelTarget), (spirv_CL_fma $a, $b, $c),
                     (spirv_GL_Fma $a, $b, $c, asFlagged)))]>;
def MultiplyAddInPieces : Rule<(MultiplyAdd (Typed:$a $type), $b, $c, $flags), [
  (If (IsSplit $type)),
  (Pack $type, (Map (Each:$x (Parts $a)), (Each:$y (Parts $b)), (Each:$z (Parts $c)),
                    (MultiplyAdd $x, $y, $z, $flags)))], [MultiplyAddNatively]>;

//===- Once -----------------------------------------------------------------------------------===//

// (ProductError a, b, product) is what the rounded product of two fractions lacks.
def ProductError : Builder<[Value, Value, Value], Value, (ins $a, $b, $product), [
  (Is (Halved $a), (List $aHigh, $aLow)), (Is (Halved $b), (List $bHigh, $bLow)),
  (Fold (From:$error (spirv_FNegate $product)), (Each:$x (List $aHigh, $aHigh, $aLow, $aLow)),
        (Each:$y (List $bHigh, $bLow, $bHigh, $bLow)),
        (spirv_GL_Fma $x, $y, $error, asWritten))]>;

// (CancellingFma a, b, c, rough), where the product is near -c or overflows. Such a sum is exact,
// so only adding the product's error rounds. `rough` stands where an operand is not finite.
def CancellingFma : Builder<[Value, Value, Value, Value], Value, (ins $a, $b, $c, $rough), [
  (Is (Normalised $a), (List $x, $m)), (Is (Normalised $b), (List $y, $n)),
  (spirv_IAdd:$scale $m, $n), (spirv_FMul:$product $x, $y, asWritten),
  (spirv_FAdd:$sum (spirv_FAdd $product, (TimesTwoToThe $c, (spirv_SNegate $scale)), asWritten),
                   (ProductError $x, $y, $product), asWritten),
  (Fold:$finite (From:$all (spirv_SLessThan $scale, (Add (TopExponent $a), 4))),
                (Each:$operand (List $a, $b, $c)),
                (spirv_LogicalAnd $all, (spirv_FOrdLessThan (AbsOf $operand), Inf))),
  (spirv_Select $finite, (TimesTwoToThe $sum, $scale), $rough)]>;

// GLSL's Fma may round the product. That costs only last digits, unless the sum cancels.
def GuardedFma : Builder<[Value, Value, Value], Value, (ins $a, $b, $c), [
  (spirv_GL_Fma:$rough $a, $b, $c, asWritten),
  (spirv_FOrdLessThan:$cancels (spirv_FMul (AbsOf $rough), 16), (AbsOf $c)),
  (At Rarely<(spirv_LogicalOr $cancels, (spirv_IsInf $rough)),
             (List (CancellingFma $a, $b, $c, $rough)), (List $rough)>.values, 0)]>;

// The sum of two source f32, rounded to odd: its last bit tells whether any was lost.
def StickySum : Builder<[Value, Value], Value, (ins $a, $b), [
  (arith_addf:$sum $a, $b), (arith_subf:$bKept $sum, $a),
  (arith_addf:$lost (arith_subf $a, (arith_subf $sum, $bKept)), (arith_subf $b, $bKept)),
  (WordOfFloat:$bits $sum),
  (arith_addi:$inner $bits, (arith_shrsi (arith_xori $bits, (WordOfFloat $lost)), 31)),
  (arith_select (arith_cmpf $lost, 0, cmpOne), (FloatOfWord (arith_ori $inner, 1)), $sum)]>;

// (StickyFma a, b, c, isWide), of narrower floats as source f32, whose product is exact. Only one
// of two bf16 can overflow, and its half then overflows only if the result does.
def StickyFma : Builder<[Value, Value, Value, Bool], Value>;
def StickyFmaInRange : Rule<(StickyFma $a, $b, $c, false), [(StickySum (arith_mulf $a, $b), $c)]>;
def StickyFmaByHalves : Rule<(StickyFma (Typed:$a $type), $b, $c, true), [
  (math_isinf:$overflows (arith_mulf $a, $b)),
  (arith_select:$scale $overflows, (ArithFloat $type, (Real "0.5")), 1),
  (arith_mulf (StickySum (arith_mulf (arith_mulf $a, $scale), $b), (arith_mulf $c, $scale)),
              (arith_select $overflows, (ArithFloat $type, 2), 1))]>;

// Any of these says that the op is no more than a product and a sum.
defvar mayRoundTwice = (Or mayFuse, mayRegroup, mayApproximate);

let group = MathToSPIRV in {

def LowerFma : Rule<(math_fma nativeA, $b, $c, (fastmath $flags)), [
  (If (Or mayRoundTwice, (Not (HasLooseFloats)))), (MultiplyAdd $a, $b, $c, $flags)]>;

def GuardFma : Rule<(math_fma nativeA, $b, $c, (fastmath $flags)), [
  (Unless (Or mayRoundTwice, (Not (HasLooseFloats)))), (If (SingleOrDouble (TypeOf $a))),
  (GuardedFma (Lowered $a), (Lowered $b), (Lowered $c))]>;

def FmaOfNarrowFloats : Rule<(math_fma (Typed:$a (Held:$type ?)), $b, $c, (fastmath $flags)), [
  (Unless mayRoundTwice, (SingleOrDouble $type)), (If (Or (Emulated $type), (HasLooseFloats))),
  (AsFloat (StickyFma (AsFloat $a, F32), (AsFloat $b, F32), (AsFloat $c, F32),
                      (Eq (ScalarOf $type), BF16Type)),
           (ScalarOf $type))], [LowerFma, GuardFma]>;

}

let group = CompileOnly in
def LowerFusedFma : Rule<(math_fma nativeA, $b, $c, (fastmath $flags)), [
  (Unless mayRoundTwice), (If (Offers Capability_FMAKHR)), (spirv_KHR_Fma $a, $b, $c, asFlagged)],
  [LowerFma, GuardFma, FmaOfNarrowFloats]>;

#endif
