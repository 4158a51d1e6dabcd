// Copies and fills of workgroup memory that are written out as loops, or as two large transfers.
#ifndef SPIRULE_RULES_OPTIMISE_NESTS
#define SPIRULE_RULES_OPTIMISE_NESTS
include "rules/optimise/Copies.td"

def CounterOf : Fn<[Value], Value, (ins (scf_for ?, ?, ?, ?, $body)), [
  (At (ParametersOf $body), 0)]>;
def EndOfLoop : Fn<[Value], Value, (ins (scf_for ?, $end, ?, ?, ?)), [(Use $end)]>;
// The ops of a loop, without the one that ends them.
def WorkOf : Fn<[Value], Values, (ins (scf_for ?, ?, ?, ?, $body)), [
  (BodyOps:$ops $body), (Take $ops, (Sub (Length $ops), 1))]>;

// (NestFrom loop, depth) are loops from 0 in steps of 1. Each is all that the one before holds, and
// the last ends with a store.
def NestFrom : Fn<[Value, Int], Values,
    (ins (scf_for:$loop (IntConst 0), (Typed IndexType), (IntConst 1), (List), $body,
                        (unsignedCmp false)), (Not:$depth 0)), [
  (Is (BlocksOf $body), (List (LastOpOf (OpBefore $last)))),
  (Cond (Matches $last, memref_store), (List $loop),
        (Do (Is (WorkOf $loop), (List $last)),
            (Concat (List $loop), (NestFrom $last, (Sub $depth, 1)))))]>;

// Whether an op of a nest that ends with that store does the same in each invocation, and in any
// order of the rounds.
def IsSharable : Fn<[Value, Value, Value], Bool,
    (ins $op, (memref_store:$store ?, $target, ?), $nest), [
  (And (Cond (Matches $op, memref_load),
             (And (IsOrdinary $op), (Not (MayOverlap (At (AddressOf $op), 0), $target))),
             (Or (Eq $op, $store), (And (Matches (ResultsOf $op), (List ?)),
                                        (Succeeds (UniformWith $op))))),
       (All (Each:$operand (OperandsOf $op)),
            (Or (IsInside $operand, $nest), (IsUniform $operand))))]>;

// Such a nest, if all invocations run it alike to or from their shared memory, and each round
// writes an element of its own.
def SharedNest : Fn<[Value], Values, (ins $nest), [
  (NestFrom:$loops $nest, 8), (WorkOf:$ops (Last $loops)),
  (Is (Last $ops), (memref_store:$store ?, $target, $indices)),
  (If (AtMost (Length $ops), 64), (Not (IsInside $target, $nest)),
      (All (Each:$loop $loops), (Contains $indices, (CounterOf $loop))),
      (Any (Each:$op $ops), (And (Matches $op, (Or memref_load, memref_store)),
                                 (IsWorkgroupMemory (At (AddressOf $op), 0)))),
      (All (Each:$index $indices),
           (Or (Not (IsInside $index, $nest)),
               (Any (Each:$loop $loops), (Eq $index, (CounterOf $loop))))),
      (All (Each:$loop $loops),
           (And (Not (IsInside (EndOfLoop $loop), $nest)), (IsUniform (EndOfLoop $loop)))),
      (IsOrdinary $store), (IsReachedByAll $nest, 64),
      (All (Each:$op $ops), (IsSharable $op, $store, $nest))),
  (Is (StatedWorkgroupSize (ThisFunction)), (List:$sizes ?, ?, ?)),
  (Unless (Eq (Product $sizes), 1)), (Use $loops)]>;

// (OneRound loops, counters) builds the ops of the innermost anew.
def OneRound : Builder<[Values, Values], Values, (ins $loops, $counters), [
  (WorkOf:$ops (Last $loops)), (Concat:$olds (Map (Each:$loop $loops), (CounterOf $loop)), $ops),
  (Fold (From:$news $counters), (Each:$op $ops),
    (Concat $news, (List (Rebuild $op, (TypesOf (ResultsOf $op)),
      (Map (Each:$operand (OperandsOf $op)),
           (OrElse (At $news, (IndexOf $olds, $operand)), $operand))))))]>;

// Whether a transfer is of all that its memref holds, in order.
def IsOfWholeMemRef : Fn<[Value], Bool, (ins $op), [
  (Is (AddressOf $op), (List (Typed (MemRefType $shape, $element, ?, ?)), (Rest $others))),
  (And (Eq (TypeOf (MovedBy $op)), (VectorType $shape, $element)),
       (Eq (MappedDims (permutation_map $op)), (Range (Length $shape))),
       (All (Each:$index (Take $others, (Length $shape))), (Matches $index, (IntConst 0))))]>;

let group = Accesses in {

// Each invocation takes short rows, which other rules join.
def ShareNest : Rule<(scf_for:$nest ?, ?, ?, (List), ?, OtherAttrs), [
  (SharedNest:$loops $nest), (Unless (Succeeds (SharedNest (HolderOf (BlockOf $nest))))),
  (Is (Last (WorkOf (Last $loops))), (memref_store ?, (Typed $type), $indices)),
  (StatedWorkgroupSize:$sizes (ThisFunction)), (Product:$invocations $sizes),
  (Cond:$length (And (Eq (Last $indices), (CounterOf (Last $loops))),
                     (Eq (OrElse (IntConst (EndOfLoop (Last $loops))), 0),
                         (Last (ShapeOfType $type)))),
                (CopiedRow $type, $type, $invocations), 1),
  (Map:$ends (Each:$loop $loops), (arith_maxsi (EndOfLoop $loop), 0)),
  (gpu_barrier),
  (As (List), (scf_for (arith_muli (LocalIndex $sizes), $length), (ElementCount $ends),
                       (ArithInt IndexType, (Mul $invocations, $length)), (List), (Within
    (Digits:$first (At (Parameters (List IndexType)), 0), $ends),
    (FlatMap (Each:$k (Range $length)),
      (OneRound $loops,
               (Replace $first, (Sub (Length $first), 1), (IndexPast (Last $first), $k)))),
    (scf_yield)))),
  (gpu_barrier), (List)]>;

def TransfersAsCopy : Rule<(vector_transfer_read:$read $source, ?, ?, (List), OtherAttrs), [
  (If (IsOfWholeMemRef $read), (Less 16, (LaneCount (TypeOf $read)))),
  (Is (UsersOf $read), (List (vector_transfer_write:$write $read, $target, ?, (List)))),
  (If (Matches $write, (OpBefore $read)), (IsOfWholeMemRef $write), (IsOrdinary $read),
      (Not (MayOverlap $source, $target)), (Untouched $write, $read)),
  (memref_copy $source, $target), (ReplaceOp $write, (List)), (As (TypeOf $read), (ub_poison))],
  [ReadByRows]>;

}

#endif
