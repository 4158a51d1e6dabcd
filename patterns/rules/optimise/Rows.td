// Transfers, and loads and stores of several dimensions, as the rows that they cover. Each row then
// has a place of its own. One that a bound or a mask may cut is still one access where it is whole.
#ifndef SPIRULE_RULES_OPTIMISE_ROWS
#define SPIRULE_RULES_OPTIMISE_ROWS
include "rules/optimise/Loops.td"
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

//===- Which elements are there ---------------------------------------------------------------===//

// The *ends* of a block are two lists with an entry for each of its dimensions: the memref's size,
// if the block may pass it, and how many elements the mask lets through. The memref means none.

// (Limits transfer, memref, dims)
def Limits : Builder<[Value, Value, Ints], Values, (ins $op, $memref, $dims), [
  (Is (in_bounds $op), (ArrayAttr $promises)),
  (Map (Each:$dim $dims),
       (Cond (Matches (At $promises, $dim), (IntAttr ?, 1)), $memref,
             (SizeValue $memref, (At (MappedDims (permutation_map $op)), $dim))))]>;

defvar countingMask = (Or vector_create_mask, vector_constant_mask);
// (Counts masks, memref, rank), of one such mask or none.
def Counts : Builder<[Values, Value, Int], Values>;
def CountsWithoutMask : Rule<(Counts (List), $memref, $rank), [(Repeat $memref, $rank)]>;
def CountsAsValues : Rule<(Counts (List (vector_create_mask $counts)), ?, ?), [(Use $counts)]>;
def CountsAsNumbers : Rule<(Counts (List (vector_constant_mask (mask_dim_sizes $counts))), ?, ?), [
  (Map (Each:$count $counts), (ArithInt IndexType, $count))]>;

// (StaysWhole first, limit, count, length): such a row is there as a whole, or not at all.
def StaysWhole : Fn<[Value, Value, Value, Int], Bool, (ins $first, $limit, $count, $length), [
  (And (Or (IsMemRef (TypeOf $limit)),
           (And (Eq (Rem (KnownAlignment $first), $length), 0),
                (Eq (Rem (KnownAlignment $limit), $length), 0))),
       (Or (IsMemRef (TypeOf $count)), (Eq (Rem (KnownAlignment $count), $length), 0)))]>;

// (Conditions indices, along, sizes, ends, element) hold if that element of the block is there.
def Conditions : Builder<[Values, Ints, Ints, Values, Int], Values,
    (ins $indices, $along, $sizes, $ends, $element), [
  (FlatMap (Each:$dim $along), (Each:$size $sizes), (Each:$stride (LaneStrides $sizes)),
           (Each:$limit (Take $ends, (Length $along))), (Each:$count (Drop $ends, (Length $along))),
    (Rem:$step (Div $element, $stride), $size),
    (Concat (Cond (IsMemRef (TypeOf $limit)), (List),
                  (List (arith_cmpi (IndexPast (At $indices, $dim), $step), $limit,
                                    (cmpi_predicate CmpIPredicate_ult)))),
            (Cond (IsMemRef (TypeOf $count)), (List),
                  (List (arith_cmpi $count, $step, (cmpi_predicate CmpIPredicate_sgt))))))]>;

// (EndsOfRow ends, memref, isOwn) keeps those that may cut a row, or else the others.
def EndsOfRow : Fn<[Values, Value, Bool], Values, (ins $ends, $memref, $isOwn), [
  (Div:$rank (Length $ends), 2),
  (Map (Each:$end $ends), (Each:$i (Range (Length $ends))),
       (Cond (Eq (Eq (Rem (Add $i, 1), $rank), 0), $isOwn), $end, $memref))]>;

// The steps that give the `$tests` for a row of `$length` from the element `$first` on. If it is
// `$cut` they are of its own ends, and a part may be there when they fail. Those, its `$own`, wait
// until the other ends have been tested.
defvar rowTests = [
  (Or:$isWhole (Eq $length, 1),
               (StaysWhole (Last $indices), (At $ends, (Sub (Length $along), 1)), (Last $ends),
                           $length)),
  (EndsOfRow:$own $ends, $memref, true), (And:$cut (Not $isWhole), (Eq $own, $ends)),
  (RowIndices:$at $indices, $along, $sizes, $first),
  (Concat:$tests (Conditions $indices, $along, $sizes,
                             (Cond (Or $isWhole, $cut), $ends, (EndsOfRow $ends, $memref, false)),
                             $first),
                 (Cond $cut, (Conditions $indices, $along, $sizes, $ends,
                                         (Add $first, (Sub $length, 1))), (List)))];

// (ReadRow memref, indices, along, sizes, ends, first, paddings) has an element for each padding.
def ReadRow : Builder<[Value, Values, Ints, Ints, Values, Int, Values], Value>;
def ReadRowOrElements : Rule<(ReadRow $memref, $indices, $along, $sizes, $ends, $first, $paddings),
                             [(Length:$length $paddings)] # rowTests # [
  (RowType:$type (ElementType (TypeOf $memref)), $length),
  (Cond (Matches $tests, (List)), (LoadRow $type, $memref, $at),
    (As (List $type), (scf_if (AllHold $tests),
      (Within (scf_yield (Cond (Or $isWhole, $cut), (LoadRow $type, $memref, $at),
                               (ReadRow $memref, $indices, $along, $sizes, $own, $first,
                                        $paddings)))),
      (Within (scf_yield (OfElements $type, (Cond (Not $cut), $paddings,
        (Map (Each:$padding $paddings), (Each:$element (LaneRun $first, $length)),
          (ReadRow $memref, $indices, $along, $sizes, $ends, $element, (List $padding))))))))))]>;

// (WriteRow memref, indices, along, sizes, ends, first, elements)
def WriteRow : Builder<[Value, Values, Ints, Ints, Values, Int, Values], Value>;
def WriteRowOrElements
    : Rule<(WriteRow $memref, $indices, $along, $sizes, $ends, $first, $elements),
           [(Length:$length $elements)] # rowTests # [
  (OfElements:$row (RowType (ElementType (TypeOf $memref)), $length), $elements),
  (Cond (Matches $tests, (List)), (StoreRow $row, $memref, $at),
    (As (List), (scf_if (AllHold $tests),
      (Within (Cond (Or $isWhole, $cut), (StoreRow $row, $memref, $at),
                    (WriteRow $memref, $indices, $along, $sizes, $own, $first, $elements)),
              (scf_yield)),
      (Cond (Not $cut), (Within), (Within
        (Map (Each:$one $elements), (Each:$element (LaneRun $first, $length)),
             (WriteRow $memref, $indices, $along, $sizes, $ends, $element, (List $one))),
        (scf_yield))))))]>;

//===- The ops --------------------------------------------------------------------------------===//

// The steps that name the block of a transfer `$op` of `$type`.
defvar transferredBlock = [
  (If (Matches $masks, (Or (List), (List countingMask))), (Not (WaitsForLoop $op))),
  (DimsInMemory:$dims $map), (Picked:$along (MappedDims $map), $dims),
  (Picked:$sizes (VectorShape $type), $dims), (BlockRow:$length $memref, $along, $sizes),
  (If (Eq (ScalarOf $type), (ElementType (TypeOf $memref))), (AtMost (LaneCount $type), MostLanes),
      (All (Each:$mask $masks), (Eq (RankedShape (TypeOf $mask)), $sizes))),
  (Lattice:$firsts 0, (List (Div (Product $sizes), $length)), (List $length)),
  (Concat:$ends (Limits $op, $memref, $dims), (Counts $masks, $memref, (Length $dims)))];

// The same for a masked load or store of one row.
defvar maskedRow = [
  (Is (VectorShape $type), (List:$sizes $length)), (Is (AttrsOf $op), Absent),
  (Drop:$along (Range (Length $indices)), (Sub (Length $indices), 1)),
  (Is (BlockRow $memref, $along, $sizes), $length),
  (Concat:$ends (List $memref), (Counts (List $mask), $memref, 1))];

// The same for a load or a store.
defvar wholeBlock = [
  (Is (VectorShape $type), (List:$sizes ?, ?, (Rest ?))), (Is (AttrsOf $op), Absent),
  (If (Less 1, (LaneCount $type))),
  (Drop:$along (Range (Length $indices)), (Sub (Length $indices), (Length $sizes))),
  (BlockRow:$length $memref, $along, $sizes), (RowType:$row (ScalarOf $type), $length),
  (Lattice:$firsts 0, (List (Div (Product $sizes), $length)), (List $length))];

let group = Accesses in {

def MaskOfRead : Rule<(vector_mask $mask, (List), $region), [
  (Is (BodyOps $region),
      (List (vector_transfer_read:$read (Typed:$memref IsMemRef), $indices, $padding, (List),
                                        (permutation_map $map), (in_bounds $promises)),
            (vector_yield (List $read)))),
  (As (TypeOf $read), (vector_transfer_read $memref, $indices, $padding, (List $mask),
                                            (permutation_map $map), (in_bounds $promises)))]>;
def MaskOfWrite : Rule<(vector_mask $mask, (List), $region), [
  (Is (BodyOps $region),
      (List (vector_transfer_write $vector, (Typed:$memref IsMemRef), $indices, (List),
                                   (permutation_map $map), (in_bounds $promises)),
            (vector_yield (List)))),
  (As (List), (vector_transfer_write $vector, $memref, $indices, (List $mask),
                                     (permutation_map $map), (in_bounds $promises)))]>;

def ReadByRows : Rule<(vector_transfer_read:$op (Typed:$memref IsMemRef), $indices, $padding,
                                                $masks, (permutation_map $map), (in_bounds ?)),
                      [(TypeOf:$type $op)] # transferredBlock # [
  (FlatMap:$block (Each:$first $firsts),
    (ElementsIn (ReadRow $memref, $indices, $along, $sizes, $ends, $first,
                         (Repeat $padding, $length)))),
  (OfElements $type, (Map (Each:$i (BlockElements $map, $type)), (At $block, $i)))]>;

def WriteByRows : Rule<(vector_transfer_write:$op (Typed:$vector $type), (Typed:$memref IsMemRef),
                                                  $indices, $masks, (permutation_map $map),
                                                  (in_bounds ?)), transferredBlock # [
  (ElementsIn:$lanes $vector),
  (Map:$block (Each:$i (Lattice 0, $sizes, (Picked (LaneStrides (VectorShape $type)), $dims))),
              (At $lanes, $i)),
  (Map (Each:$first $firsts),
    (WriteRow $memref, $indices, $along, $sizes, $ends, $first,
              (Take (Drop $block, $first), $length))),
  (List)]>;

def MaskedLoadAsRow
    : Rule<(vector_maskedload:$op $memref, $indices, countingMask:$mask, (Typed:$others $type),
                                  OtherAttrs), maskedRow # [
  (OfElements $type, (ElementsIn (ReadRow $memref, $indices, $along, $sizes, $ends, 0,
                                          (ElementsIn $others))))]>;
def MaskedStoreAsRow
    : Rule<(vector_maskedstore:$op $memref, $indices, countingMask:$mask, (Typed:$vector $type),
                                   OtherAttrs), maskedRow # [
  (WriteRow $memref, $indices, $along, $sizes, $ends, 0, (ElementsIn $vector)), (List)]>;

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
