// Transfers, and loads and stores of several dimensions, as the rows that they cover. Each row then
// has a place of its own.
#ifndef SPIRULE_RULES_OPTIMISE_ROWS
#define SPIRULE_RULES_OPTIMISE_ROWS
include "rules/optimise/Groups.td"
include "rules/vector/Transfers.td"

// A block of memory has `sizes` along some dimensions of a memref.

// (BlockRow memref, along, sizes) is the length of the block's rows.
def BlockRow : Fn<[Value, Ints, Ints], Int, (ins (Typed $type), $along, $sizes), [
  (Is (PlainLayoutOf $type), (StridedAttr $strides, ?)), (Unless (IsVector (ElementType $type))),
  (Cond (And (Eq (OrElse (Last $along), -2), (Sub (Length $strides), 1)), (Eq (Last $strides), 1)),
        (Last $sizes), 1)]>;

// (RowIndices indices, along, sizes, first) are those of the row that starts with that element.
def RowIndices
    : Builder<[Values, Ints, Ints, Int], Values, (ins $indices, $along, $sizes, $first), [
  (Fold (From:$moved $indices), (Each:$dim $along), (Each:$size $sizes),
        (Each:$stride (LaneStrides $sizes)),
        (Replace $moved, $dim,
                 (IndexPast (At $indices, $dim), (Rem (Div $first, $stride), $size))))]>;

// The size of a memref along a dimension, as the value that it was made from if that is at hand.
def SizeValue : Builder<[Value, Int], Value, (ins (Typed:$memref $type), $dim), [
  (At:$size (ShapeOfType $type), $dim),
  (Cond (Eq $size, Dynamic), (memref_dim $memref, (ArithInt IndexType, $dim)),
        (ArithInt IndexType, $size))]>;
def SizeOfSubview
    : Rule<(SizeValue (memref_subview:$view ?, ?, $sizes, ?, (static_sizes $known)), $dim), [
  (At:$whole (KeptDims $known, (ShapeOfType (TypeOf $view))), $dim),
  (Is (At $known, $whole), Dynamic),
  (At $sizes, (CountDynamic (Take $known, $whole)))]>;

// (Limits transfer, memref, dims) has, for each of the vector's dimensions that may leave the
// memref, its size there; and the memref itself for any other.
def Limits : Builder<[Value, Value, Ints], Values, (ins $op, $memref, $dims), [
  (Is (in_bounds $op), (ArrayAttr $promises)),
  (Map (Each:$dim $dims),
       (Cond (Matches (At $promises, $dim), (IntAttr ?, 1)), $memref,
             (SizeValue $memref, (At (MappedDims (permutation_map $op)), $dim))))]>;

// (StaysWhole first, limit, length): such a row is in bounds as a whole, or out of them.
def StaysWhole : Fn<[Value, Value, Int], Bool, (ins $first, $limit, $length), [
  (Or (IsMemRef (TypeOf $limit)),
      (And (Eq (Rem (KnownAlignment $first), $length), 0),
           (Eq (Rem (KnownAlignment $limit), $length), 0)),
      (And (IsNonNegative $first), (AtMost (Greatest $first), (Sub (Least $limit), $length))))]>;

// (InBounds indices, along, limits) are the conditions for the row at those indices.
def InBounds : Builder<[Values, Ints, Values], Values, (ins $indices, $along, $limits), [
  (FlatMap (Each:$dim $along), (Each:$limit $limits),
           (Cond (IsMemRef (TypeOf $limit)), (List),
                 (List (arith_cmpi (At $indices, $dim), $limit,
                                   (cmpi_predicate CmpIPredicate_ult)))))]>;

// (LoadRowIf conditions, type, memref, indices, padding) and (StoreRowIf conditions, value, memref,
// indices).
def LoadRowIf : Builder<[Values, Type, Value, Values, Value], Value,
    (ins $conditions, $type, $memref, $indices, $padding), [
  (Cond (Matches $conditions, (List)), (LoadRow $type, $memref, $indices),
    (As (List $type), (scf_if (At $conditions, 0),
      (Within (scf_yield (LoadRowIf (Drop $conditions, 1), $type, $memref, $indices, $padding))),
      (Within (scf_yield (OfElements $type, (Repeat $padding, (LaneCount $type))))))))]>;
def StoreRowIf : Builder<[Values, Value, Value, Values], Value,
    (ins $conditions, $value, $memref, $indices), [
  (Cond (Matches $conditions, (List)), (StoreRow $value, $memref, $indices),
    (As (List), (scf_if (At $conditions, 0),
      (Within (StoreRowIf (Drop $conditions, 1), $value, $memref, $indices), (scf_yield)),
      (Within))))]>;

// The steps that name the block of a transfer `$op` of `$type`.
defvar transferredBlock = [
  (DimsInMemory:$dims $map), (Picked:$along (MappedDims $map), $dims),
  (Picked:$sizes (VectorShape $type), $dims), (BlockRow:$length $memref, $along, $sizes),
  (If (Eq (ScalarOf $type), (ElementType (TypeOf $memref))), (AtMost (LaneCount $type), MostLanes)),
  (Limits:$limits $op, $memref, $dims),
  (If (Or (Eq $length, 1), (StaysWhole (Last $indices), (Last $limits), $length))),
  (RowType:$row (ScalarOf $type), $length),
  (Lattice:$firsts 0, (List (Div (Product $sizes), $length)), (List $length))];

// The same for a load or a store.
defvar wholeBlock = [
  (Is (VectorShape $type), (List:$sizes ?, ?, (Rest ?))), (Is (AttrsOf $op), Absent),
  (If (Less 1, (LaneCount $type))),
  (Drop:$along (Range (Length $indices)), (Sub (Length $indices), (Length $sizes))),
  (BlockRow:$length $memref, $along, $sizes), (RowType:$row (ScalarOf $type), $length),
  (Lattice:$firsts 0, (List (Div (Product $sizes), $length)), (List $length))];

let group = Accesses in {

def ReadByRows : Rule<(vector_transfer_read:$op (Typed:$memref IsMemRef), $indices, $padding,
                                                (List), (permutation_map $map), (in_bounds ?)),
                      [(TypeOf:$type $op)] # transferredBlock # [
  (FlatMap:$block (Each:$first $firsts), (RowIndices:$at $indices, $along, $sizes, $first),
    (ElementsIn (LoadRowIf (InBounds $at, $along, $limits), $row, $memref, $at, $padding))),
  (OfElements $type, (Map (Each:$i (BlockElements $map, $type)), (At $block, $i)))]>;

def WriteByRows : Rule<(vector_transfer_write:$op (Typed:$vector $type), (Typed:$memref IsMemRef),
                                                  $indices, (List), (permutation_map $map),
                                                  (in_bounds ?)), transferredBlock # [
  (ElementsIn:$lanes $vector),
  (Map:$block (Each:$i (Lattice 0, $sizes, (Picked (LaneStrides (VectorShape $type)), $dims))),
              (At $lanes, $i)),
  (Map (Each:$first $firsts), (RowIndices:$at $indices, $along, $sizes, $first),
       (StoreRowIf (InBounds $at, $along, $limits),
                   (OfElements $row, (Take (Drop $block, $first), $length)), $memref, $at)),
  (List)]>;

def LoadByRows : Rule<(vector_load:$op $memref, $indices, OtherAttrs),
                      [(TypeOf:$type $op)] # wholeBlock # [
  (OfElements $type, (FlatMap (Each:$first $firsts),
    (ElementsIn (LoadRow $row, $memref, (RowIndices $indices, $along, $sizes, $first)))))]>;

def StoreByRows
    : Rule<(vector_store:$op (Typed:$vector $type), $memref, $indices, OtherAttrs), wholeBlock # [
  (ElementsIn:$block $vector),
  (Map (Each:$first $firsts),
       (StoreRow (OfElements $row, (Take (Drop $block, $first), $length)), $memref,
                 (RowIndices $indices, $along, $sizes, $first))),
  (List)]>;

}

#endif
