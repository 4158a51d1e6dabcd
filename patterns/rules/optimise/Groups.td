// The groups of the optimiser that runs on source dialects, before they are lowered.
#ifndef SPIRULE_RULES_OPTIMISE_GROUPS
#define SPIRULE_RULES_OPTIMISE_GROUPS
include "rules/facts/Places.td"
include "rules/facts/Ranges.td"

// Rules that make accesses wider, and move them.
def Accesses : Group { let anyOrder = true; }
// Rules that find an access to be needless.
def NeedlessAccesses : Group<[Accesses]> { let anyOrder = true; }
// Rules that use the facts of integers.
def ByRange : Group { let anyOrder = true; }

// The scalars of a vector, or a scalar alone; and the way back.
def ElementsIn : Builder<[Value], Values, (ins (Typed:$value $type)), [
  (Cond (IsVector $type),
        (ResultsOf (As (Repeat (ScalarOf $type), (Product (VectorShape $type))),
                       (vector_to_elements $value))),
        (List $value))]>;
def OfElements : Builder<[Type, Values], Value, (ins $type, $elements), [
  (Cond (IsVector $type), (As $type, (vector_from_elements $elements)), (Last $elements))]>;

// An index so many further on.
def IndexPast : Builder<[Value, Int], Value, (ins $index, $count), [
  (Cond (Eq $count, 0), $index, (arith_addi $index, $count))]>;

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

// Whether all of one or more conditions hold.
def AllHold : Builder<[Values], Value, (ins (List $first, (Rest $others))), [
  (Fold (From:$all $first), (Each:$other $others), (arith_andi $all, $other))]>;

// The ops of a region's first block.
def BodyOps : Fn<[Region], Values, (ins $body), [(OpsOf (At (BlocksOf $body), 0))]>;

// (RowType scalar, length), (LoadRow type, memref, indices) and (StoreRow value, memref, indices).
// A row of one is a scalar.
def RowType : Fn<[Type, Int], Type, (ins $scalar, $length), [
  (Cond (Eq $length, 1), $scalar, (VectorType (List $length), $scalar))]>;
def LoadRow : Builder<[Type, Value, Values], Value, (ins $type, $memref, $indices), [
  (Cond (Eq $type, (ElementType (TypeOf $memref))), (memref_load $memref, $indices),
        (As $type, (vector_load $memref, $indices)))]>;
def StoreRow : Builder<[Value, Value, Values], Value, (ins $value, $memref, $indices), [
  (Cond (Eq (TypeOf $value), (ElementType (TypeOf $memref))),
        (memref_store $value, $memref, $indices), (vector_store $value, $memref, $indices))]>;

#endif
