// The offset of an aligned access, counted in chunks of so many lanes. Each term of it is divided
// alone where it can be, since a driver cannot see through the shift of a sum.
#ifndef SPIRULE_RULES_MEMREF_CHUNKS
#define SPIRULE_RULES_MEMREF_CHUNKS
include "rules/facts/Ranges.td"
include "rules/memref/Elements.td"

// (IsMultiple index, stride, lanes)
def IsMultiple : Fn<[Value, Int, Int], Bool, (ins $index, $stride, $lanes), [
  (Eq (Rem (Mul (Min (KnownAlignment $index), $lanes), (Rem $stride, $lanes)), $lanes), 0)]>;

// A converted multiple of a power of two, over that power.
def ShiftedDown : Builder<[Value, Int], Value, (ins $multiple, $divisor), [
  (spirv_ShiftRightArithmetic $multiple, (IndexConstant (TrailingZeros $divisor)))]>;

// (ExactQuotient index, divisor, depth) is the same of a source index. It looks into so many sums.
def ExactQuotient : Builder<[Value, Int, Int], Value, (ins $index, $divisor, ?), [
  (ShiftedDown (Lowered $index), $divisor)]>;
// An index that is in bounds is not negative. If a term is not either, the sum has not wrapped.
defvar outermost = 4;
def QuotientOfSum : Rule<(ExactQuotient (arith_addi:$sum $a, $b), $divisor, (Not:$depth 0)), [
  (If (Or (Eq $depth, outermost), (IsNonNegative $sum)),
      (Or (IsNonNegative $a), (IsNonNegative $b)), (IsMultiple $a, 1, $divisor),
      (IsMultiple $b, 1, $divisor)),
  (OffsetSum (ExactQuotient $a, $divisor, (Sub $depth, 1)),
             (ExactQuotient $b, $divisor, (Sub $depth, 1)))]>;
def QuotientOfProduct : Rule<(ExactQuotient (arith_muli $a, (Const $factor)), $divisor, ?), [
  (If (Less 0, $factor), (Eq (Rem $factor, $divisor), 0), (IsNonNegative $a),
      (AtMost (Greatest $a), (Div (LastIndex), $factor))),
  (Scaled $a, (Div $factor, $divisor))]>;

// An index times a stride, over the lanes, is the product of these two.
defvar common = (Shl 1, (Min (TrailingZeros $stride), (TrailingZeros $lanes)));
defvar indexInChunks = (Cond (Eq common, $lanes), $index,
                             (ExactQuotient $index, (Div $lanes, common), outermost));
defvar strideInChunks = (Div $stride, common);

// (WithTerms start, indices, strides, lanes) adds terms that are multiples of the lanes.
def WithTerms : Builder<[Value, Values, Ints, Int], Value,
    (ins $start, $indices, $strides, $lanes), [
  (Fold (From:$sum $start), (Each:$index $indices), (Each:$stride $strides),
        (OffsetSum $sum, (Scaled indexInChunks, strideInChunks)))]>;

def KnownStridesOf : Fn<[Type], Ints, (ins $type), [
  (Is (LayoutOf $type), (StridedAttr $strides, ?)), (Unless (Contains $strides, Dynamic)),
  (Use $strides)]>;
defvar termsAreMultiples = (If (All (Each:$index $indices), (Each:$stride $strides),
                                    (IsMultiple $index, $stride, $lanes)));

def ShareBlock : Fn<[Value, Value], Bool, (ins $a, $b), [(Eq (BlockOf $a), (BlockOf $b))]>;

// (StartInChunks access, memref, lanes, depth). A view that is made beside the access is likely to
// move with a loop's counter.
def StartInChunks : Builder<[Value, Value, Int, Int], Value, (ins ?, $memref, $lanes, ?), [
  (ShiftedDown (OffsetOf $memref), $lanes)]>;
def StartOfNearbyView
    : Rule<(StartInChunks $access,
                          (memref_subview:$view $source, $indices, ?, ?, (static_offsets $firsts)),
                          $lanes, (Not:$depth 0)), [
  (If (ShareBlock $view, $access)), (KnownStridesOf:$all (TypeOf $source)),
  (Filter:$strides (Each:$_stride $all), (Each:$first $firsts), (Eq $first, Dynamic)),
  (Fold:$shift (From:$sum 0), (Each:$stride $all), (Each:$first $firsts),
               (Cond (Eq $first, Dynamic), $sum, (Add $sum, (Mul $first, $stride)))),
  (If (Eq (Rem $shift, $lanes), 0)), termsAreMultiples,
  (OffsetPast (WithTerms (StartInChunks $access, $source, $lanes, (Sub $depth, 1)), $indices,
                         $strides, $lanes),
              (Div $shift, $lanes))]>;

// (ChunkOffset access, memref, indices, lanes)
def ChunkOffset : Builder<[Value, Value, Values, Int], Value,
    (ins ?, (Typed:$memref $type), $indices, $lanes), [
  (ShiftedDown (Fold (From:$offset (OffsetInBase $memref, $indices)),
                     (Each:$bytes (ByteShiftOf $memref)),
                     (ComponentOffset (ElementType $type), $offset, $bytes)), $lanes)]>;
def ChunkOffsetByTerms : Rule<(ChunkOffset $access, (Typed:$memref $type), $indices, $lanes), [
  (Is (ByteShiftOf $memref), (List)), (KnownStridesOf:$strides $type), termsAreMultiples,
  (WithTerms (StartInChunks $access, $memref, $lanes, 4), $indices, $strides, $lanes)]>;
def ChunkOffsetByKnownLayout : Rule<(ChunkOffset ?, (Typed:$memref $type), $indices, $lanes), [
  (Is (ByteShiftOf $memref), (List)), (Is (KnownLayoutOf $type), (StridedAttr $strides, $offset)),
  termsAreMultiples,
  (Linearized (Map (Each:$index $indices), (Each:$stride $strides), indexInChunks),
              (Map (Each:$stride $strides), strideInChunks),
              (ShrS $offset, (TrailingZeros $lanes)))], [ChunkOffsetByTerms]>;

#endif
