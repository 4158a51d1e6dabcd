// `vector.transfer_read` and `vector.transfer_write`. Both visit a block of memory in memory's
// order, which is also that of their masks, so a broadcast reads each element once.
#ifndef SPIRULE_RULES_VECTOR_TRANSFERS
#define SPIRULE_RULES_VECTOR_TRANSFERS
include "rules/vector/Memory.td"

// The dimensions of a transfer's vector that run along memory, in memory's order.
def DimsInMemory : Fn<[Attribute], Ints, (ins (AffineMapAttr:$map $rank, ?, ?)), [
  (MappedDims:$dims $map),
  (Map (Each:$dim (Filter (Each:$any (Range $rank)), (Contains $dims, $any))),
       (IndexOf $dims, $dim))]>;

// Whether two conditions hold.
def BothHold : Builder<[Value, Value], Value, (ins $a, $b), [
  (Cond (Matches $a, (Decided 1)), $b, (Cond (Matches $b, (Decided 0)), $b, (arith_andi $a, $b)))]>;

// (TransferConditions transfer, memref, indices, type, masks) tells, for each element of the block,
// whether it is in bounds and no mask is off.
def TransferConditions : Builder<[Value, Value, Values, Type, Values], Values,
    (ins $op, $memref, $indices, $type, $masks), [
  (permutation_map:$map $op), (Is (in_bounds $op), (ArrayAttr $promises)),
  (If (All (Each:$mask $masks), (Eq (DimsOf $mask), (TransferMaskShape $map, $type)))),
  (Fold:$inside (From:$outer (List (ArithInt I1, 1))), (Each:$dim (DimsInMemory $map)),
    (At:$size (VectorShape $type), $dim), (At:$along (MappedDims $map), $dim),
    (Cond (Matches (At $promises, $dim), (IntAttr ?, 1)),
      (FlatMap (Each:$on $outer), (Repeat $on, $size)),
      (Do (SizeAlong:$limit $memref, $along),
          (Map:$tests (Each:$k (Range $size)),
            (arith_cmpi (arith_addi (At $indices, $along), $k), $limit,
                        (cmpi_predicate CmpIPredicate_ult))),
          (FlatMap (Each:$on $outer), (Map (Each:$test $tests), (BothHold $on, $test)))))),
  (Fold (From:$conditions $inside), (Each:$mask $masks),
        (Map (Each:$on $conditions), (Each:$lane (Lanes $mask)), (BothHold $on, $lane)))]>;

// (TransferOffsets transfer, memref, indices, type) gives the offset of each element of the block.
def TransferOffsets : Builder<[Value, Value, Values, Type], Values,
    (ins $op, $memref, $indices, $type), [
  (permutation_map:$map $op), (DimsInMemory:$dims $map),
  (BlockOffsets $memref, $indices, (Picked (MappedDims $map), $dims),
                (Picked (VectorShape $type), $dims))]>;

// (BlockElements map, type) gives, for each element of a transfer's vector, its place in the block.
def BlockElements : Fn<[Attribute, Type], Ints, (ins $map, $type), [
  (DimsInMemory:$dims $map), (Length:$rank (MappedDims $map)),
  (Lattice 0, (Take (VectorShape $type), $rank),
           (StridesAlong $dims, (LaneStrides (Picked (VectorShape $type), $dims)), $rank))]>;

// (TransferredElement memref, vectorType) is the memref's element, which must end the vector's
// type.
def TransferredElement : Fn<[Value, Type], Type, (ins (Typed $storage), $type), [
  (ElementType:$element $storage), (VectorShape:$inner $element), (VectorShape:$shape $type),
  (Cond (And (Eq (ScalarOf $element), (ScalarOf $type)),
             (Eq $inner, (Drop $shape, (Sub (Length $shape), (Length $inner))))),
        $element,
        (Refuse "a transfer cannot change the type of the elements; use vector.bitcast"))]>;

// (TransferRead read, masks) and (TransferWrite write, masks) add masks to the op's own.
def TransferRead : Builder<[Value, Values], Value,
    (ins (vector_transfer_read:$op $memref, $indices, $padding, $own,
                                   (permutation_map $map)),
         $masks), [
  (TypeOf:$type $op), (PieceTypes $type), (TransferredElement $memref, $type),
  (BlockElements:$order $map, $type),
  (Map:$block (Each:$on (TransferConditions $op, $memref, $indices, $type, (Concat $own, $masks))),
              (Each:$offset (TransferOffsets $op, $memref, $indices, $type)),
              (LoadIf $on, $memref, $offset, PlainAccess, $padding)),
  (FromLanes $type, (FlatMap (Each:$i $order), (Lanes (At $block, $i))))]>;

def TransferWrite : Builder<[Value, Values], Values,
    (ins (vector_transfer_write:$op (Typed:$vector $type), $memref, $indices, $own,
                                    (permutation_map $map)), $masks), [
  (PieceTypes $type), (TransferredElement:$element $memref, $type),
  (VectorShape:$shape $type), (DimsInMemory:$dims $map), (LaneCount:$count $element),
  (Lattice:$firsts 0, (Picked $shape, $dims), (Picked (LaneStrides $shape), $dims)),
  (StoreEach (TransferConditions $op, $memref, $indices, $type, (Concat $own, $masks)),
             (Map (Each:$first $firsts), (Permuted $element, $vector, (LaneRun $first, $count))),
             $memref,
             (TransferOffsets $op, $memref, $indices, $type),
             (Repeat PlainAccess, (Length $firsts)))]>;

let group = VectorToSPIRV in {

def LowerTransferRead : Rule<(vector_transfer_read:$op ?, ?, ?, ?, OtherAttrs), [
  (TransferRead $op, (List))]>;

def LowerTransferWrite : Rule<(vector_transfer_write:$op ?, ?, ?, ?, OtherAttrs), [
  (TransferWrite $op, (List))]>;

}

#endif
