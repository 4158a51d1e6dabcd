// The math ops on integers, and powers with an integer exponent.
#ifndef SPIRULE_RULES_MATH_INTEGERS
#define SPIRULE_RULES_MATH_INTEGERS
include "ops/SCF.td"
include "rules/math/Functions.td"
include "rules/vector/Reductions.td"

//===- Counting bits --------------------------------------------------------------------------===//

// A source integer, extended with zeros, as one or two converted words, the low one first. Vulkan
// counts bits in 32-bit integers only.
def WordsOfInteger : Builder<[Value], Values, (ins (Typed:$x $type)), [
  (Convert:$word (WithScalar $type, I32)),
  (Cond (AtMost (ElementBits $type), 32), (List (ToBits $x, $word)), (Do
    (ZeroExtended:$bits $x),
    (List (ResizedUnsigned $bits, $word),
          (ResizedUnsigned (spirv_ShiftRightLogical $bits, 32), $word))))]>;

// (CountAs type, count) is a converted word as a source integer.
def CountAs : Builder<[Type, Value], Value, (ins $type, $count), [
  (FromBits $type, (Cond (AtMost (ElementBits $type), 32), $count,
                         (ResizedUnsigned $count, (Convert $type))))]>;

// Of a converted word.
def LeadingZerosOf : Builder<[Value], Value>;
// Some drivers get FindUMsb of 0 wrong, so 0 and 1 go another way, as in MLIR.
def LeadingZerosByGLSL : Rule<(LeadingZerosOf (Typed:$x $type)), [
  OnShader, (SpirvInt:$one $type, 1), (SpirvInt:$top $type, 31), (SpirvInt:$all $type, 32),
  (spirv_ISub:$usual $top, (spirv_GL_FindUMsb $x)), (spirv_ISub:$small $all, $x),
  (spirv_Select (spirv_ULessThanEqual $x, $one), $small, $usual)]>;
let group = CompileOnly in
def LeadingZerosByOpenCL : Rule<(LeadingZerosOf $x), [OnKernel, (spirv_CL_clz $x)]>;

// Of a number in one or two words.
def LeadingZerosOfWords : Builder<[Values], Value>;
def LeadingZerosOfOneWord : Rule<(LeadingZerosOfWords (List $word)), [(LeadingZerosOf $word)]>;
def LeadingZerosOfTwoWords : Rule<(LeadingZerosOfWords (List $low, $high)), [
  (spirv_IEqual:$empty $high, 0), (LeadingZerosOf:$count (spirv_Select $empty, $low, $high)),
  (spirv_Select $empty, (spirv_IAdd $count, 32), $count)]>;

//===- Powers ---------------------------------------------------------------------------------===//

// (Times a, b, flags) is the product of two source numbers.
def Times : Builder<[Value, Value, FastMathFlags], Value, (ins $a, $b, $flags), [
  (Combined CombiningKind_mul, $a, $b, $flags)]>;

// Whether any lane of a source integer is not 0.
def AnyLaneSet : Builder<[Value], Value, (ins $n), [
  (Lanes:$lanes $n),
  (arith_cmpi (Fold (From:$bits (At $lanes, 0)), (Each:$lane (Drop $lanes, 1)),
                    (arith_ori $bits, $lane)), 0,
              (cmpi_predicate CmpIPredicate_ne))]>;

// (PowerOfSize x, n, flags) is x to the size of n, by squaring.
def PowerOfSize : Builder<[Value, Value, FastMathFlags], Value>;

def PowerByLoop : Rule<(PowerOfSize (Typed:$x $type), (Typed:$n $given), $flags), [
  (Cond:$counter (BoolLike $given), (WithScalar $given, I32), $given),
  (List:$types $type, $type, $counter),
  (Cond:$size (BoolLike $given), (As $counter, (arith_extui $n)), (math_absi $n)),
  (As:$loop $types, (scf_while (List (Neutral CombiningKind_mul, $type), $x, $size),
    (Within (Parameters:$state $types), (scf_condition (AnyLaneSet (At $state, 2)), $state)),
    (Within (Parameters:$state $types),
            (At:$product $state, 0), (At:$square $state, 1), (At:$left $state, 2),
            (arith_cmpi:$odd (arith_andi $left, 1), 0, (cmpi_predicate CmpIPredicate_ne)),
            (scf_yield (arith_select $odd, (Times $product, $square, $flags), $product),
                       (Times $square, $square, $flags),
                       (arith_shrui $left, 1))))),
  (At (ResultsOf $loop), 0)]>;

def PowerOfConstant : Rule<(PowerOfSize $x, (Const (Not:$n 0)), $flags), [
  (Max:$size $n, (Neg $n)),
  (Fold (From:$power $x), (Each:$bit (Reverse (Range (Sub 63, (LeadingZeros $size))))),
    (Times:$square $power, $power, $flags),
    (Cond (Eq (BitAnd (ShrU $size, $bit), 1), 1), (Times $square, $x, $flags), $square))]>;

// (IfNegative n, negative, otherwise)
def IfNegative : Builder<[Value, Value, Value], Value, (ins $n, $negative, $otherwise), [
  (arith_select (arith_cmpi $n, 0, (cmpi_predicate CmpIPredicate_slt)), $negative, $otherwise)]>;

let group = MathToSPIRV in {

def LowerAbsI : Rule<(math_absi (Typed:$x (Held $holding))), [
  (Cond (Eq $holding, Holding_Bool), $x,
        (Cond (IsKernelTarget), (spirv_CL_s_abs (SignExtended $x)),
              (spirv_GL_SAbs (SignExtended $x))))]>;

def LowerCtPop : Rule<(math_ctpop (Typed:$x (Held ?))), [
  (Map:$counts (Each:$word (WordsOfInteger $x)), (spirv_BitCount $word)),
  (CountAs (TypeOf $x), (Fold (From:$sum (At $counts, 0)), (Each:$count (Drop $counts, 1)),
                              (spirv_IAdd $sum, $count)))]>;

def LowerCtLz : Rule<(math_ctlz (Typed:$x (Held ?))), [
  (BitAnd:$padding (Neg (ElementBits (TypeOf $x))), 31),
  (LeadingZerosOfWords:$count (WordsOfInteger $x)),
  (CountAs (TypeOf $x), (Cond (Eq $padding, 0), $count, (spirv_ISub $count, $padding)))]>;

def LowerCtTz : Rule<(math_cttz $x), [
  (math_ctpop (arith_andi (arith_xori $x, -1), (arith_subi $x, 1)))]>;

// A negative power of anything but 1 and -1 rounds to 0.
def LowerIPowI : Rule<(math_ipowi (Typed:$x (Held ?)), $n), [
  (PowerOfSize:$power $x, $n, FastMathFlags_none),
  (arith_cmpi:$unit (math_absi $x), 1, (cmpi_predicate CmpIPredicate_eq)),
  (IfNegative $n, (arith_select $unit, $power, 0), $power)]>;

// The power may be infinite where its reciprocal is not.
def LowerFPowI
    : Rule<(math_fpowi (Typed:$x (And SingleOrDouble, (Held ?))), $n, (fastmath $given)), [
  (Without:$flags $given, FastMathFlags_ninf), (PowerOfSize:$power $x, $n, $flags),
  (IfNegative $n, (arith_divf 1, $power, withFlags), $power)]>;

}

#endif
