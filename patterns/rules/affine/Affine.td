// The affine dialect, as the arith, memref and scf ops that it abbreviates.
#ifndef SPIRULE_RULES_AFFINE_AFFINE
#define SPIRULE_RULES_AFFINE_AFFINE
include "ops/Affine.td"
include "ops/MemRef.td"
include "ops/SCF.td"
include "ops/Vector.td"
include "rules/Interface.td"
include "rules/scf/Hints.td"

// A source constant of type `index`.
def IndexValue : Builder<[Int], Value, (ins $n), [
  (As IndexType, (arith_constant (value (IntAttr IndexType, $n))))]>;

//===- Expressions ----------------------------------------------------------------------------===//

// The exponent of a constant that is a power of two, and that a 32-bit index holds.
def AffineExponent : Fn<[AffineExpr], Int, (ins (AffineConstant $n)), [
  (If (Eq (PopCount $n), 1), (Less (TrailingZeros $n), 31)), (TrailingZeros $n)]>, View;

// The remainder of a division that rounds down, by a positive number.
def FlooredRemainder : Builder<[Value, Value], Value, (ins $a, $b), [
  (arith_remsi:$rest $a, $b),
  (arith_cmpi:$negative $rest, (IndexValue 0), (cmpi_predicate CmpIPredicate_slt)),
  (arith_select $negative, (arith_addi $rest, $b), $rest)]>;

// (AffineValue expression, dimensions, symbols)
def AffineValue : Builder<[AffineExpr, Values, Values], Value>;
def AffineValueOfConstant : Rule<(AffineValue (AffineConstant $n), ?, ?), [(IndexValue $n)]>;
def AffineValueOfDim : Rule<(AffineValue (AffineDim $i), $dims, ?), [(At $dims, $i)]>;
def AffineValueOfSymbol : Rule<(AffineValue (AffineSymbol $i), ?, $symbols), [(At $symbols, $i)]>;

class AffineOperation<Ctor expression, dag operation>
    : Rule<(AffineValue (expression $lhs, $rhs), $dims, $symbols), [
        (AffineValue:$a $lhs, $dims, $symbols), (AffineValue:$b $rhs, $dims, $symbols), operation]>;
def AffineValueOfSum : AffineOperation<AffineAdd, (arith_addi $a, $b)>;
def AffineValueOfProduct : AffineOperation<AffineMul, (arith_muli $a, $b)>;
def AffineValueOfMod : AffineOperation<AffineMod, (FlooredRemainder $a, $b)>;
def AffineValueOfFloorDiv : AffineOperation<AffineFloorDiv, (arith_floordivsi $a, $b)>;
def AffineValueOfCeilDiv : AffineOperation<AffineCeilDiv, (arith_ceildivsi $a, $b)>;

def AffineModByMask : Rule<(AffineValue (AffineMod $lhs, (AffineExponent $k)), $dims, $symbols), [
  (arith_andi (AffineValue $lhs, $dims, $symbols), (IndexValue (LowMask $k)))]>;
def AffineFloorDivByShift
    : Rule<(AffineValue (AffineFloorDiv $lhs, (AffineExponent $k)), $dims, $symbols), [
  (arith_shrsi (AffineValue $lhs, $dims, $symbols), (IndexValue $k))]>;

// The results of an affine map for these operands.
def AffineResults : Builder<[Attribute, Values], Values,
    (ins (AffineMapAttr $count, ?, $results), $operands), [
  (Take:$dims $operands, $count), (Drop:$symbols $operands, $count),
  (Map (Each:$result $results), (AffineValue $result, $dims, $symbols))]>;

// The least and the greatest of one or more indices.
multiclass IndexExtreme<Op pick> {
  def NAME : Builder<[Values], Value>;
  def NAME # OfList : Rule<(!cast<Fn>(NAME) (List $first, (Rest $others))), [
    (Fold (From:$best $first), (Each:$other $others), (pick $best, $other))]>;
}
defm LeastIndex : IndexExtreme<arith_minsi>;
defm GreatestIndex : IndexExtreme<arith_maxsi>;

// Whether these operands lie in an integer set.
def InIntegerSet : Builder<[Attribute, Values], Value,
    (ins (IntegerSetAttr $count, ?, $constraints, $equalities), $operands), [
  (Take:$dims $operands, $count), (Drop:$symbols $operands, $count),
  (Fold (From:$inside (As I1, (arith_constant (value (IntAttr I1, 1))))),
        (Each:$constraint $constraints), (Each:$equal $equalities),
        (arith_andi $inside,
          (arith_cmpi (AffineValue $constraint, $dims, $symbols), (IndexValue 0),
                      (cmpi_predicate (Cond (Eq $equal, 1), CmpIPredicate_eq,
                                            CmpIPredicate_sge)))))]>;

// The numbers of a list in which each Dynamic stands for the next of the values.
def MixedIndices : Builder<[Ints, Values], Values, (ins $numbers, $values), [
  (Map (Each:$n $numbers), (Each:$i (Range (Length $numbers))),
       (Cond (Eq $n, Dynamic), (At $values, (CountDynamic (Take $numbers, $i))),
             (IndexValue $n)))]>;

// The digits of an index, given the bases of all but the first, which may be of any size or sign.
def IndexDigits : Builder<[Value, Values], Values>;
def OneIndexDigit : Rule<(IndexDigits $index, (List)), [(List $index)]>;
def MoreIndexDigits : Rule<(IndexDigits $index, (List:$bases ?, (Rest $inner))), [
  (Last:$base $bases), (Take:$outer $bases, (Length $inner)),
  (Concat (IndexDigits (arith_floordivsi $index, $base), $outer),
          (List (FlooredRemainder $index, $base)))]>;

// (Subscripted operands, map) is the memref that the operands start with, and then its indices.
def Subscripted : Builder<[Values, Attribute], Values>;
def MemRefAndIndices : Rule<(Subscripted (List $memref, (Rest $others)), $map), [
  (Concat (List $memref), (AffineResults $map, (Take $others, (InputCountOfMap $map))))]>;

//===- Ops ------------------------------------------------------------------------------------===//

let group = AffineToArith in {
  def LowerAffineApply : Rule<(affine_apply $operands, (affine_map $map)), [
    (Last (AffineResults $map, $operands))]>;
  def LowerAffineMin : Rule<(affine_min $operands, (affine_map $map)), [
    (LeastIndex (AffineResults $map, $operands))]>;
  def LowerAffineMax : Rule<(affine_max $operands, (affine_map $map)), [
    (GreatestIndex (AffineResults $map, $operands))]>;

  def LowerAffineLoad : Rule<(affine_load $memref, $operands, (affine_map $map)), [
    (memref_load $memref, (AffineResults $map, $operands))]>;
  def LowerAffineStore : Rule<(affine_store $value, $memref, $operands, (affine_map $map)), [
    (memref_store $value, $memref, (AffineResults $map, $operands))]>;
  def LowerAffineVectorLoad : Rule<(affine_vector_load $memref, $operands, (affine_map $map)), [
    (vector_load $memref, (AffineResults $map, $operands))]>;
  def LowerAffineVectorStore
      : Rule<(affine_vector_store $value, $memref, $operands, (affine_map $map)), [
    (vector_store $value, $memref, (AffineResults $map, $operands))]>;

  def EraseAffinePrefetch : Rule<(affine_prefetch ?, ?, OtherAttrs), [(List)]>;
  def LowerAffineDmaStart
      : Rule<(affine_dma_start $operands, (src_map $from), (dst_map $to), (tag_map $at)), [
    (AfterSubscripted:$target $operands, $from), (AfterSubscripted:$tag $target, $to),
    (Is (AfterSubscripted $tag, $at), (List $count, (Rest $stride))),
    (memref_dma_start (Subscripted $operands, $from), (Subscripted $target, $to), $count,
                      (Subscripted $tag, $at), $stride)]>;
  def LowerAffineDmaWait : Rule<(affine_dma_wait $operands, (tag_map $at)), [
    (Subscripted:$tag $operands, $at),
    (memref_dma_wait (At $tag, 0), (Drop $tag, 1), (Last $operands))]>;

  def LowerAffineFor : Rule<(affine_for:$op $lower, $upper, $inits, $body, (lowerBoundMap $from),
                                            (upperBoundMap $to), (affine_step $step)), [
    (scf_for (GreatestIndex (AffineResults $from, $lower)),
             (LeastIndex (AffineResults $to, $upper)),
             (IndexValue $step), $inits, $body, (MoreAttrs (HintsOf $op)))]>;
  def LowerAffineIf : Rule<(affine_if:$op $operands, $then, $else, (affine_condition $set)), [
    (scf_if (InIntegerSet $set, $operands), $then, $else, (MoreAttrs (HintsOf $op)))]>;

  // The outermost base, if there is one, only promises a bound.
  def LowerDelinearize
      : Rule<(affine_delinearize_index:$op $index, $dynamic, (static_basis $basis)), [
    (Sub:$bounds (Add (Length $basis), 1), (Length (ResultsOf $op))),
    (IndexDigits $index, (Drop (MixedIndices $basis, $dynamic), $bounds))]>;
  def LowerLinearize : Rule<(affine_linearize_index (List $first, (Rest $digits)), $dynamic,
                                                    (static_basis $basis), (affine_disjoint ?)), [
    (Fold (From:$index $first), (Each:$digit $digits),
          (Each:$base (Drop (MixedIndices $basis, $dynamic),
                            (Sub (Length $basis), (Length $digits)))),
          (arith_addi (arith_muli $index, $base), $digit))]>;
}

#endif
