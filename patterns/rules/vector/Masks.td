// Making masks, and `vector.mask` around each op that it can hold.
#ifndef SPIRULE_RULES_VECTOR_MASKS
#define SPIRULE_RULES_VECTOR_MASKS
include "rules/vector/Products.td"
include "rules/vector/Transfers.td"

// (Masked op, mask, passthru) gives the results of an op under a mask.
def Masked : Builder<[Value, Value, Values], Values>;

// (PassedThrough mask, result, passthru) takes the lanes that are off from the passthru, if there
// is one.
def PassedThrough : Builder<[Value, Value, Values], Value>;
def PassedThroughNothing : Rule<(PassedThrough ?, $result, (List)), [(Use $result)]>;
def PassedThroughBySelect : Rule<(PassedThrough $mask, $result, (List $others)), [
  (If (Eq (DimsOf $mask), (DimsOf $result))), (arith_select $mask, $result, $others)]>;

def MaskedRead : Rule<(Masked (vector_transfer_read:$op), $mask, (List)), [
  (List (TransferRead $op, (List $mask)))]>;

def MaskedReadOver : Rule<(Masked (vector_transfer_read:$op), $mask, (List $others)), [
  (BlockElements:$order (permutation_map $op), (TypeOf $op)),
  (TransferRead:$read $op, (List $mask)),
  (List (arith_select (Permuted (WithScalar (TypeOf $op), I1), $mask, $order), $read, $others))]>;

def MaskedWrite : Rule<(Masked (vector_transfer_write:$op), $mask, (List)), [
  (TransferWrite $op, (List $mask))]>;

def MaskedGather
    : Rule<(Masked (vector_gather $memref, $indices, $steps, $own, $others), $mask, $passthru), [
  (If (Eq (TypeOf $mask), (TypeOf $own))),
  (vector_gather:$gathered $memref, $indices, $steps, (arith_andi $mask, $own), $others),
  (List (PassedThrough $mask, $gathered, $passthru))]>;

defvar floatExtremes = (Or CombiningKind_minnumf, CombiningKind_maxnumf, CombiningKind_minimumf,
                           CombiningKind_maximumf);

def MaskedReduction : Rule<
    (Masked (vector_reduction (Typed:$vector $type), $acc, (vector_kind (Not:$kind floatExtremes)),
                              (fastmath $flags)), $mask, (List)), [
  (List (Reduction $kind, (PassedThrough $mask, $vector, (List (Neutral $kind, $type))), $acc,
                   $flags))]>;

// Their neutral elements are NaN and infinities, which a device may take to be absent. But an
// extreme is none the worse for seeing a number twice.
def MaskedExtreme : Rule<
    (Masked (vector_reduction (Typed:$vector $type), (List $acc), (vector_kind floatExtremes:$kind),
                              (fastmath $flags)), $mask, (List)), [
  (List (Reduction $kind, (PassedThrough $mask, $vector, (List (Splat $type, $acc))), (List $acc),
                   $flags))], [MaskedReduction]>;
def MaskedExtremeOfLanes : Rule<
    (Masked (vector_reduction (Typed:$vector $type), (List), (vector_kind floatExtremes:$kind),
                              (fastmath $flags)), $mask, (List)), [
  (Lanes:$lanes $vector), (Lanes:$tests $mask),
  (Fold:$some (From:$found (At $lanes, 0)), (Each:$lane (Drop $lanes, 1)),
              (Each:$on (Drop $tests, 1)), (arith_select $on, $lane, $found)),
  (Reduction:$extreme $kind, (PassedThrough $mask, $vector, (List (Splat $type, $some))), (List),
                      $flags),
  (List (arith_select (CombinedAll CombiningKind_or, $tests, $flags), $extreme,
                      (Neutral $kind, (ScalarOf $type))))], [MaskedReduction]>;

def MaskedMultiReduction : Rule<(Masked (vector_multi_reduction:$op $source, ?), $mask, (List)), [
  (If (Eq (DimsOf $mask), (DimsOf $source))), (List (ReducedSlices $op, (List $mask)))]>;

def MaskedContract : Rule<(Masked (vector_contract:$op), $mask, (List)), [
  (List (Contracted $op, (List $mask)))]>;

def MaskedOuterProduct : Rule<(Masked (vector_outerproduct:$op ?, ?, $acc), $mask, (List)), [
  (List (PassedThrough $mask, (OuterProductOf $op), $acc))]>;

let group = VectorToSPIRV in {

def LowerConstantMask : Rule<(vector_constant_mask:$op (mask_dim_sizes $limits)), [
  (TypeOf:$type $op), (LaneCount $type),
  (VectorOfInts $type, (Fold (From:$lanes (List 1)), (Each:$limit $limits),
                             (Each:$size (RankedShape $type)),
    (FlatMap (Each:$on $lanes),
             (Map (Each:$k (Range $size)), (Cond (Less $k, $limit), $on, 0)))))]>;

def LowerCreateMask : Rule<(vector_create_mask:$op $limits), [
  (TypeOf:$type $op), (PieceTypes $type),
  (FromLanes $type,
    (Fold (From:$lanes (List (ArithInt I1, 1))), (Each:$limit $limits),
          (Each:$size (RankedShape $type)),
      (Map:$tests (Each:$k (Range $size)),
                  (arith_cmpi $limit, $k, (cmpi_predicate CmpIPredicate_sgt))),
      (FlatMap (Each:$on $lanes), (Map (Each:$test $tests), (BothHold $on, $test)))))]>;

def MaskOneOp : Rule<(vector_mask $mask, $passthru, $region), [
  (Is (OpsOf (At (BlocksOf $region), 0)), (List $op, (vector_yield $yielded))),
  (If (Eq $yielded, (ResultsOf $op))), (Masked $op, $mask, $passthru)]>;

def MaskNothing : Rule<(vector_mask $mask, $passthru, $region), [
  (Is (OpsOf (At (BlocksOf $region), 0)), (List (vector_yield $yielded))),
  (Map (Each:$result $yielded), (PassedThrough $mask, $result, $passthru))]>;

}

#endif
