// Copies go by rows, and one that a workgroup makes together is shared out among its invocations.
#ifndef SPIRULE_RULES_OPTIMISE_COPIES
#define SPIRULE_RULES_OPTIMISE_COPIES
include "rules/memref/Runs.td"
include "rules/optimise/Rows.td"

//===- What all invocations do alike ----------------------------------------------------------===//

def UniformSources
    : Rule<(UniformWith (Or gpu_block_id, gpu_block_dim, gpu_grid_dim, memref_get_global)), [
  (List)]>;
def UniformOfOperands
    : Rule<(UniformWith (Or:$op memref_subview, memref_cast, memref_reinterpret_cast,
                                memref_collapse_shape, memref_expand_shape, memref_transpose,
                                memref_view, memref_assume_alignment, memref_dim, index_add,
                                index_sub, index_mul, index_divu, index_remu, index_minu,
                                index_mins)), [(OperandsOf $op)]>;
def UniformTile : Rule<(UniformWith (Or:$op memref_alloc, memref_alloca)), [
  (If (IsWorkgroupMemory $op)), (OperandsOf $op)]>;
def UniformParameter : Rule<(UniformWith (BlockOf:$value (HolderOf $holder))), [
  (Cond (Matches $holder, scf_for),
        (Do (Is $holder, (scf_for $from, ?, $step, ?, $body)),
            (Is (ParametersOf $body), (List $value, (Rest ?))), (List $from, $step)),
        (Do (If (Succeeds (PositionInFunction $value)), (IsEntryPoint (AttrsOf $holder)),
                (Not (IsPrivateMemory $value))),
            (List)))], [UniformSources, UniformOfOperands, UniformTile]>;

// Whether all invocations of a workgroup come to an op together, through at most so many others.
def IsReachedByAll : Fn<[Value, Int], Bool, (ins (BlockOf (HolderOf $holder)), $depth), [
  (Cond (Eq $holder, (ThisFunction)),
        (And (IsEntryPoint (AttrsOf $holder)), (Matches (BlocksOf (OwnBody)), (List ?))),
        (And (Less 0, $depth), (Matches $holder, (Or scf_if, scf_for)),
             (All (Each:$operand (Take (OperandsOf $holder),
                                       (Cond (Matches $holder, scf_if), 1, 3))),
                  (IsUniform $operand)),
             (IsReachedByAll $holder, (Sub $depth, 1))))]>;

//===- Copies ---------------------------------------------------------------------------------===//

// (CopiedRow source, target, rows) is the most elements that one access should move, if there must
// be so many rows. Whole words come first.
def CopiedRow : Fn<[Type, Type, Int], Int, (ins $source, $target, $rows), [
  (OrElse (Do (Is (RunLimits $source), (RunsOf $least, $most)), (RunLimits $target),
              (ShapeOfType:$shape $source), (Is (Last $shape), (Not:$inner Dynamic)),
              (Filter:$lengths (Each:$length (List 64, 32, 16, 8, 4, 2)),
                (And (AtMost $least, $length), (AtMost $length, $most),
                     (Eq (Rem $inner, $length), 0),
                     (Or (AtMost (Mul $length, (MemoryBits (ElementType $source))), 32),
                         (AtMost (Mul $length, $rows), (OrElse (Product $shape), 0))))),
              (At $lengths, 0)), 1)]>;

// How many elements these sizes hold; and (Digits element, sizes), the indices of one of them.
def ElementCount : Builder<[Values], Value, (ins (List $first, (Rest $others))), [
  (Fold (From:$product $first), (Each:$size $others), (arith_muli $product, $size))]>;
def Digits : Builder<[Value, Values], Values, (ins $element, $sizes), [
  (Fold (From:$digits (List $element)), (Each:$size (Reverse (Drop $sizes, 1))),
        (Concat (List (arith_divui (At $digits, 0), $size), (arith_remui (At $digits, 0), $size)),
                (Drop $digits, 1)))]>;

// (CopyRows source, target, length, first, step) copies every so many rows, in row-major order.
def CopyRows : Builder<[Value, Value, Int, Value, Int], Value,
    (ins (Typed:$source $type), $target, $length, $first, $step), [
  (Map:$sizes (Each:$dim (Range (RankOfType $type))), (SizeValue $source, $dim)),
  (As (List), (scf_for (arith_muli $first, $length), (ElementCount $sizes),
                       (ArithInt IndexType, (Mul $step, $length)), (List), (Within
    (Digits:$indices (At (Parameters (List IndexType)), 0), $sizes),
    (StoreRow (LoadRow (RowType (ElementType $type), $length), $source, $indices), $target,
              $indices),
    (scf_yield))))]>;

// The place of this invocation in a workgroup of these sizes.
def LocalIndex : Builder<[Ints], Value, (ins (List $x, $y, ?)), [
  (arith_addi (gpu_thread_id (gpu_dimension Dimension_x)),
              (arith_muli (arith_addi (gpu_thread_id (gpu_dimension Dimension_y)),
                                      (arith_muli (gpu_thread_id (gpu_dimension Dimension_z)), $y)),
                          $x))]>;

defvar rankedCopy =
    (memref_copy:$_op (Typed:$source (MemRefType:$from (List ?, (Rest ?)), ?, ?, ?)),
                      (Typed:$target IsMemRef:$to));

let group = Accesses in {

def CopyByRows : Rule<rankedCopy, [
  (Is (CopiedRow $from, $to, 1), (Not:$length 1)),
  (CopyRows $source, $target, $length, (ArithInt IndexType, 0), 1), (List)]>;

// A small copy is its loads and stores, which other rules may find needless.
def UnrollCopy : Rule<rankedCopy, [
  (ShapeOfType:$sizes $from), (CopiedRow:$length $from, $to, 1),
  (Div:$rows (Product $sizes), $length), (If (AtMost $rows, 16)),
  (PlainLayoutOf $from), (PlainLayoutOf $to),
  (Repeat:$zeros (ArithInt IndexType, 0), (Length $sizes)),
  (Map (Each:$row (Range $rows)),
       (RowIndices:$at $zeros, (Range (Length $sizes)), $sizes, (Mul $row, $length)),
       (StoreRow (LoadRow (RowType (ElementType $from), $length), $source, $at), $target, $at)),
  (List)], [CopyByRows]>;

// The barriers give each invocation what its own copy would. Those that order nothing then go.
def ShareCopy : Rule<rankedCopy, [
  (If (Or (IsWorkgroupMemory $target), (IsWorkgroupMemory $source)), (IsReachedByAll $_op, 64),
      (IsUniform $source), (IsUniform $target)),
  (Is (StatedWorkgroupSize (ThisFunction)), (List:$sizes ?, ?, ?)),
  (Is (Product $sizes), (Not:$invocations 1)),
  (gpu_barrier),
  (CopyRows $source, $target, (CopiedRow $from, $to, $invocations), (LocalIndex $sizes),
            $invocations),
  (gpu_barrier), (List)], [UnrollCopy, CopyByRows]>;

}

#endif
