// Complex numbers, each a vector of its two parts: moving, adding and multiplying them.
#ifndef SPIRULE_RULES_ARITH_COMPLEX
#define SPIRULE_RULES_ARITH_COMPLEX
include "ops/Complex.td"
include "rules/arith/Casts.td"

//===- Parts to compute with ------------------------------------------------------------------===//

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

// (ZeroOr test, x) is the test where that is zero, else x, which would be 0/0 or 0 * infinity
// there.
def ZeroOr : Builder<[Value, Value], Value, (ins $test, $x), [
  (arith_select (arith_cmpf $test, 0, cmpOeq), $test, $x)]>;

// A rule on the number `$z` = `$a` + `$b`i, and one on that and `$w` = `$c` + `$d`i. The steps
// may pass through NaN and infinities where the op does not, so `$flags` promises nothing of them.
defvar innerFlags = (Without:$flags $given, (Union FastMathFlags_nnan, FastMathFlags_ninf));
defvar partsOfZ = [(RealOf:$a $z), (ImaginaryOf:$b $z)];
defvar partsOfW = [(RealOf:$c $w), (ImaginaryOf:$d $w)];
class OnNumber<Op op, list<dag> steps>
    : Rule<(op $z, (fastmath $given)), [innerFlags] # partsOfZ # steps>;
class OnNumbers<Op op, list<dag> steps>
    : Rule<(op $z, $w, (fastmath $given)), [innerFlags] # partsOfZ # partsOfW # steps>;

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

def ExpandComplexEq : Rule<(complex_eq $z, $w), partsOfZ # partsOfW # [
  (arith_andi (arith_cmpf $a, $c, cmpOeq), (arith_cmpf $b, $d, cmpOeq))]>;
def ExpandComplexNeq : Rule<(complex_neq $z, $w), [(arith_xori (complex_eq $z, $w), 1)]>;

def ExpandComplexMul : OnNumbers<complex_mul, [
  (ComplexLike $z,
    (arith_subf (arith_mulf $a, $c, withFlags), (arith_mulf $b, $d, withFlags), withFlags),
    (arith_addf (arith_mulf $b, $c, withFlags), (arith_mulf $a, $d, withFlags), withFlags))]>;

} // group = ComplexToSPIRV

#endif
