// The complex dialect. A number is a vector of its two parts, and a function is arithmetic on them.
#ifndef SPIRULE_RULES_ARITH_COMPLEX
#define SPIRULE_RULES_ARITH_COMPLEX
include "ops/Complex.td"
include "rules/arith/Casts.td"

// The parts of a source number as floats to compute with, which have at least 32 bits.
def RealOf : Builder<[Value], Value>;
def ImaginaryOf : Builder<[Value], Value>;
class WorkingPart<Fn part, Op read> : Rule<(part (Typed:$z (ComplexType $type))), [
  (AsFloat (read $z), (Cond (Eq $type, F64), F64, F32))]>;
def ReadReal : WorkingPart<RealOf, complex_re>;
def ReadImaginary : WorkingPart<ImaginaryOf, complex_im>;

// (ComplexLike z, real, imaginary) is the number of z's type that is nearest to those parts.
def ComplexLike : Builder<[Value, Value, Value], Value,
    (ins (Typed (ComplexType $type)), $real, $imaginary), [
  (complex_create (AsFloat $real, $type), (AsFloat $imaginary, $type))]>;

// A number as a source value whose parts are floats to compute with.
def Working : Builder<[Value], Value, (ins $z), [(complex_create (RealOf $z), (ImaginaryOf $z))]>;
// (RoundedLike z, w) is the number of z's type that is nearest to w.
def RoundedLike : Builder<[Value, Value], Value, (ins $z, $w), [
  (ComplexLike $z, (RealOf $w), (ImaginaryOf $w))]>;

// The length of a vector, without the overflow or underflow of its squares.
def Hypotenuse : Builder<[Value, Value], Value, (ins $a, $b), [
  (math_absf:$x $a), (math_absf:$y $b),
  (arith_cmpf:$swaps $x, $y, cmpOlt),
  (arith_select:$long $swaps, $y, $x), (arith_select:$short $swaps, $x, $y),
  (arith_select:$ratio (arith_cmpf $x, $y, cmpOeq), 1, (arith_divf $short, $long)),
  (arith_mulf $long, (math_sqrt (arith_addf (arith_mulf $ratio, $ratio), 1)))]>;

// (ZeroOr test, x) is the test where that is zero, else x, which would be 0/0 or 0 * infinity
// there.
def ZeroOr : Builder<[Value, Value], Value, (ins $test, $x), [
  (arith_select (arith_cmpf $test, 0, cmpOeq), $test, $x)]>;

// A rule on the number `$z` = `$a` + `$b`i, and one on that and `$w` = `$c` + `$d`i.
defvar partsOfZ = [(RealOf:$a $z), (ImaginaryOf:$b $z)];
class OnNumber<Op op, list<dag> steps> : Rule<(op $z, (fastmath ?)), partsOfZ # steps>;
class OnNumbers<Op op, list<dag> steps>
    : Rule<(op $z, $w, OtherAttrs), partsOfZ # [(RealOf:$c $w), (ImaginaryOf:$d $w)] # steps>;

let group = ComplexToSPIRV in {

//===- Parts ----------------------------------------------------------------------------------===//

def LowerComplexCreate
    : Rule<(complex_create $real, $imaginary), [(spirv_CompositeConstruct $real, $imaginary)]>;
def LowerComplexRe
    : Rule<(complex_re $z, (fastmath ?)), [(spirv_CompositeExtract $z, (spirv_indices (List 0)))]>;
def LowerComplexIm
    : Rule<(complex_im $z, (fastmath ?)), [(spirv_CompositeExtract $z, (spirv_indices (List 1)))]>;

def LowerComplexConstant : Rule<(complex_constant:$result (value (ArrayAttr $parts))), [
  (Is (Convert (TypeOf $result)), (VectorType:$type ?, $lane)),
  (Map:$numbers (Each:$part $parts), (NumberIn (ConvertLiteral $part, $lane))),
  (SpirvConstant $type, (DenseOf $type, $numbers))]>;

// The real part is the lower half.
defvar bothNative = (And (Eq (Held $part), Holding_Native), (Eq (Held $whole), Holding_Native));
def JoinComplexBits : Rule<(complex_bitcast:$result (Typed:$z (ComplexType $part))), [
  (Is (TypeOf $result), (Held:$whole ?)), (BitWidth:$half $part), (Convert:$type (IntLike $whole)),
  (ToBits:$low (complex_re $z), $type), (ToBits:$high (complex_im $z), $type),
  (FromBits $whole, (spirv_BitwiseOr $low, (spirv_ShiftLeftLogical $high, $half)))]>;
def SplitComplexBits : Rule<(complex_bitcast:$result (Typed:$v (Held:$whole ?))), [
  (Is (TypeOf $result), (ComplexType $part)), (BitWidth:$half $part),
  (ToBits:$bits $v, (Convert (IntLike $whole))),
  (spirv_CompositeConstruct (FromBits $part, $bits),
                            (FromBits $part, (spirv_ShiftRightLogical $bits, $half)))],
  [JoinComplexBits]>;
def BitcastFromComplex : Rule<(complex_bitcast:$result (Typed:$z (ComplexType $part))), [
  (TypeOf:$whole $result), (If bothNative), (spirv_Bitcast $z)],
  [JoinComplexBits, SplitComplexBits]>;
def BitcastToComplex : Rule<(complex_bitcast:$result (Typed:$v $whole)), [
  (Is (TypeOf $result), (ComplexType $part)), (If bothNative), (spirv_Bitcast $v)],
  [JoinComplexBits, SplitComplexBits, BitcastFromComplex]>;
def ComplexBitcastToItself : Rule<(complex_bitcast:$result (Typed:$v $type)), [
  (If (Eq (TypeOf $result), $type)), (Lowered $v)],
  [JoinComplexBits, SplitComplexBits, BitcastFromComplex, BitcastToComplex]>;

//===- Arithmetic -----------------------------------------------------------------------------===//

def ExpandComplexNeg : Rule<(complex_neg $z, (fastmath ?)), [
  (complex_create (arith_negf (complex_re $z)), (arith_negf (complex_im $z)))]>;
def ExpandComplexConj : Rule<(complex_conj $z, (fastmath ?)), [
  (complex_create (complex_re $z), (arith_negf (complex_im $z)))]>;

class PartByPart<Op op, Op each> : Rule<(op $z, $w, (fastmath $flags)), [
  (complex_create (each (complex_re $z), (complex_re $w), (fastmath $flags)),
                  (each (complex_im $z), (complex_im $w), (fastmath $flags)))]>;
def ExpandComplexAdd : PartByPart<complex_add, arith_addf>;
def ExpandComplexSub : PartByPart<complex_sub, arith_subf>;

def ExpandComplexEq : OnNumbers<complex_eq, [
  (arith_andi (arith_cmpf $a, $c, cmpOeq), (arith_cmpf $b, $d, cmpOeq))]>;
def ExpandComplexNeq : Rule<(complex_neq $z, $w), [(arith_xori (complex_eq $z, $w), 1)]>;

def ExpandComplexMul : OnNumbers<complex_mul, [
  (ComplexLike $z, (arith_subf (arith_mulf $a, $c), (arith_mulf $b, $d)),
                   (arith_addf (arith_mulf $b, $c), (arith_mulf $a, $d)))]>;

// Smith's method: both sides are divided by the divisor's longer part. A divisor of zero gives
// infinities, and an infinite one zeros.
def ExpandComplexDiv : OnNumbers<complex_div, [
  (arith_cmpf:$swaps (math_absf $c), (math_absf $d), cmpOlt),
  (arith_select:$long $swaps, $d, $c), (arith_select:$short $swaps, $c, $d),
  (arith_select:$ratio (math_isinf $short), 0, (ZeroOr $short, (arith_divf $short, $long))),
  (arith_mulf:$divisor $long, (arith_addf (arith_mulf $ratio, $ratio), 1)),
  (arith_select:$p $swaps, $b, $a), (arith_select:$q $swaps, $a, $b),
  (arith_divf:$across (arith_subf $q, (arith_mulf $p, $ratio)), $divisor),
  (ComplexLike $z, (arith_divf (arith_addf $p, (arith_mulf $q, $ratio)), $divisor),
                   (arith_select $swaps, (arith_negf $across), $across))]>;

//===- Functions ------------------------------------------------------------------------------===//

def ExpandComplexAbs : OnNumber<complex_abs, [
  (AsFloat (Hypotenuse $a, $b), (PartType (TypeOf $z)))]>;
def ExpandComplexAngle
    : OnNumber<complex_angle, [(AsFloat (math_atan2 $b, $a), (PartType (TypeOf $z)))]>;
def ExpandComplexSign : OnNumber<complex_sign, [
  (Hypotenuse:$size $a, $b),
  (ComplexLike $z, (ZeroOr $a, (arith_divf $a, $size)), (ZeroOr $b, (arith_divf $b, $size)))]>;

// The root's longer part comes from a sum and the other from a quotient, so nothing cancels.
def ExpandComplexSqrt : OnNumber<complex_sqrt, [
  (math_sqrt:$long (arith_addf (arith_mulf (Hypotenuse $a, $b), (Real "0.5")),
                               (arith_mulf (math_absf $a), (Real "0.5")))),
  (ZeroOr:$short $b, (arith_divf $b, (arith_addf $long, $long))),
  (arith_cmpf:$left $a, 0, cmpOlt),
  (ComplexLike $z, (arith_select $left, (math_absf $short), $long),
                   (arith_select $left, (math_copysign $long, $b), $short))]>;
def ExpandComplexRsqrt : Rule<(complex_rsqrt $z, (fastmath ?)), [
  (complex_sqrt:$root (Working $z)),
  (TypeOf:$type (RealOf $root)),
  (RoundedLike $z, (complex_div (complex_create (ArithFloat $type, 1), (ArithFloat $type, 0)),
                                $root))]>;

def ExpandComplexExp : OnNumber<complex_exp, [
  (math_exp:$size $a),
  (ComplexLike $z, (arith_mulf $size, (math_cos $b)),
                   (ZeroOr $b, (arith_mulf $size, (math_sin $b))))]>;
// cos b - 1 is -2 sin^2 (b/2), which keeps its digits near zero.
def ExpandComplexExpm1 : OnNumber<complex_expm1, [
  (math_sin:$half (arith_mulf $b, (Real "0.5"))),
  (ComplexLike $z, (arith_subf (arith_mulf (math_expm1 $a), (math_cos $b)),
                               (arith_mulf (arith_addf $half, $half), $half)),
                   (ZeroOr $b, (arith_mulf (math_exp $a), (math_sin $b))))]>;
def ExpandComplexLog : OnNumber<complex_log, [
  (ComplexLike $z, (math_log (Hypotenuse $a, $b)), (math_atan2 $b, $a))]>;
// Near zero, the squared length of 1 + z is 1 + a (2 + a) + b^2.
def ExpandComplexLog1p : OnNumber<complex_log1p, [
  (arith_addf:$shifted $a, 1),
  (arith_addf:$excess (arith_mulf $a, (arith_addf $a, 2)), (arith_mulf $b, $b)),
  (ComplexLike $z, (arith_select (arith_cmpf (math_absf $excess), (Real "0.5"), cmpOlt),
                                 (arith_mulf (math_log1p $excess), (Real "0.5")),
                                 (math_log (Hypotenuse $shifted, $b))),
                   (math_atan2 $b, $shifted))]>;

// Zero to the power of zero is one, and to a power with a positive real part it is zero.
def ExpandComplexPow : OnNumbers<complex_pow, [
  (complex_exp:$power (complex_mul (complex_create $c, $d), (complex_log (complex_create $a, $b)))),
  (arith_andi:$vanishes (arith_andi (arith_cmpf $a, 0, cmpOeq), (arith_cmpf $b, 0, cmpOeq)),
                        (arith_cmpf 0, $c, cmpOlt)),
  (arith_andi:$isOne (arith_cmpf $c, 0, cmpOeq), (arith_cmpf $d, 0, cmpOeq)),
  (ComplexLike $z, (arith_select $isOne, 1, (arith_select $vanishes, 0, (RealOf $power))),
                   (arith_select (arith_ori $isOne, $vanishes), 0, (ImaginaryOf $power)))]>;
def ExpandComplexPowi : Rule<(complex_powi $z, $n, (fastmath ?)), [
  (Working:$base $z),
  (As:$exponent (PartType (TypeOf $base)), (arith_sitofp $n)),
  (RoundedLike $z, (complex_pow $base,
                                (complex_create $exponent, (ArithFloat (TypeOf $exponent), 0))))]>;

def ExpandComplexSin : OnNumber<complex_sin, [
  (ComplexLike $z, (arith_mulf (math_sin $a), (math_cosh $b)),
                   (arith_mulf (math_cos $a), (math_sinh $b)))]>;
def ExpandComplexCos : OnNumber<complex_cos, [
  (ComplexLike $z, (arith_mulf (math_cos $a), (math_cosh $b)),
                   (arith_negf (arith_mulf (math_sin $a), (math_sinh $b))))]>;
// In terms of tanh a and 1 / cosh a, which stay finite however large a is.
def ExpandComplexTanh : OnNumber<complex_tanh, [
  (math_tanh:$along $a), (math_tan:$across $b), (arith_divf:$sech 1, (math_cosh $a)),
  (arith_mulf:$both $along, $across),
  (arith_addf:$divisor (arith_mulf $both, $both), 1),
  (ComplexLike $z, (arith_divf (arith_addf $along, (arith_mulf $both, $across)), $divisor),
                   (arith_divf (arith_mulf $across, (arith_mulf $sech, $sech)), $divisor))]>;
// tan z is -i tanh iz.
def ExpandComplexTan : OnNumber<complex_tan, [
  (complex_tanh:$turned (complex_create (arith_negf $b), $a)),
  (ComplexLike $z, (ImaginaryOf $turned), (arith_negf (RealOf $turned)))]>;
// atan2(z, w) is -i log((w + iz) / sqrt(w^2 + z^2)).
def ExpandComplexAtan2 : OnNumbers<complex_atan2, [
  (complex_create:$y $a, $b), (complex_create:$x $c, $d),
  (complex_sqrt:$size (complex_add (complex_mul $x, $x), (complex_mul $y, $y))),
  (complex_log:$turned (complex_div (complex_create (arith_subf $c, $b), (arith_addf $d, $a)),
                                    $size)),
  (ComplexLike $z, (ImaginaryOf $turned), (arith_negf (RealOf $turned)))]>;

} // group = ComplexToSPIRV

#endif
