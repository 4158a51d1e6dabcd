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
