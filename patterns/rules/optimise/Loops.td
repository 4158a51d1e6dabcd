// Accesses that a loop makes to one place in every round leave it.
#ifndef SPIRULE_RULES_OPTIMISE_LOOPS
#define SPIRULE_RULES_OPTIMISE_LOOPS
include "ops/UB.td"
include "rules/canonical/Structured.td"
include "rules/optimise/Ranges.td"

//===- What stays the same --------------------------------------------------------------------===//

// (IsInvariant value, loop, depth): it comes from outside, through at most so many pure ops.
def IsInvariant : Fn<[Value, Value, Int], Bool, (ins $value, $loop, $depth), [
  (Or (Not (IsInside $value, $loop)),
      (And (Less 0, $depth), (Matches $value, Pure), (Matches (ResultsOf $value), (List ?)),
           (All (Each:$operand (OperandsOf $value)),
                (IsInvariant $operand, $loop, (Sub $depth, 1)))))]>;
// Such a value, built outside.
def Outside : Builder<[Value, Value], Value, (ins $value, $loop), [
  (Cond (IsInside $value, $loop),
        (Rebuild $value, (List (TypeOf $value)),
                 (Map (Each:$operand (OperandsOf $value)), (Outside $operand, $loop))),
        $value)]>;

def HasFixedPlace : Fn<[Value, Value], Bool, (ins $access, $loop), [
  (And (All (Each:$part (Reverse (AddressOf $access))), (IsInvariant $part, $loop, 5)),
       (IsOrdinary $access))]>;

// Whether a loop has a first round. One that has none must touch nothing.
def HasRound
    : Builder<[Value], Value, (ins (scf_for $from, $to, ?, ?, ?, (unsignedCmp $unsigned))), [
  (arith_cmpi $from, $to,
              (cmpi_predicate (Cond $unsigned, CmpIPredicate_ult, CmpIPredicate_slt)))]>;
def IsSureOfRound
    : Fn<[Value], Bool, (ins (scf_for $from, $to, ?, ?, ?, (unsignedCmp $unsigned))), [
  (OrElse (Verdict (Cond $unsigned, CmpIPredicate_ult, CmpIPredicate_slt), $from, $to), false)]>;

//===- Transfers ------------------------------------------------------------------------------===//

def MasksOfTransfer : Fn<[Value], Values,
    (ins (Or (vector_transfer_read ?, ?, ?, $masks), (vector_transfer_write ?, ?, ?, $masks))), [
  (Use $masks)]>;
def MayPassBounds : Fn<[Value], Bool, (ins $transfer), [
  (Is (in_bounds $transfer), (ArrayAttr $promises)),
  (Any (Each:$promise $promises), (Not (Matches $promise, (IntAttr ?, 1))))]>;

// A transfer that may leave out elements is many branches as rows, so it stays whole until it has
// left the loop.
def WaitsForLoop : Fn<[Value], Bool, (ins $op), [
  (OrElse (Do (If (Or (Matches (MasksOfTransfer $op), (List ?)), (MayPassBounds $op))),
              (Is $op, (BlockOf (HolderOf scf_for:$loop))), (HasFixedPlace $op, $loop)),
          false)]>;

// Whether a load reads just what a store writes.
def HaveOnePlace : Fn<[Value, Value], Bool, (ins plainLoad:$load, plainStore:$store), [
  (Eq (Distance $load, $store), 0)]>;
def TransfersHaveOnePlace
    : Rule<(HaveOnePlace (vector_transfer_read:$read $memref, $indices, ?, $masks),
                         (vector_transfer_write:$write ?, $memref, $indices, $masks)), [
  (And (WaitsForLoop $read), (Eq (in_bounds $read), (in_bounds $write)),
       (Eq (permutation_map $read), (permutation_map $write)),
       (Eq (ScalarOf (TypeOf $read)), (ElementType (TypeOf $memref))),
       (Eq (MappedDims (permutation_map $read)),
           (Drop (Range (Length $indices)), (Sub (Length $indices), (VectorRank $read)))))]>;

// (AsLoaded load, stored, loop) is what a load gives after that was stored.
def AsLoaded : Builder<[Value, Value, Value], Value, (ins ?, $stored, ?), [(Use $stored)]>;
def AsPadded
    : Rule<(AsLoaded (vector_transfer_read:$read $memref, $indices, (Not:$padding ub_poison),
                                                 $masks), $stored, $loop), [
  (TypeOf:$type $read), (Outside:$outer $memref, $loop),
  (As:$inside (WithScalar $type, I1),
    (vector_create_mask (Map (Each:$dim (MappedDims (permutation_map $read))),
      (arith_subi (SizeValue $outer, $dim), (Outside (At $indices, $dim), $loop))))),
  (arith_select (AllHold (Concat (Map (Each:$mask $masks), (Outside $mask, $loop)),
                                 (Cond (MayPassBounds $read), (List $inside), (List)))),
                $stored, (As $type, (vector_broadcast (Outside $padding, $loop))))]>;

//===- Barriers -------------------------------------------------------------------------------===//

// If each round meets a barrier, all invocations run the same rounds. Then an access may leave the
// loop though it passes that barrier, if it gets one of its own.

// Those of these ops that are not barriers of the loop's own block.
def BesidesBarriers : Fn<[Values, Value], Values, (ins $ops, $loop), [
  (Filter (Each:$op $ops), (Not (Matches $op, (And gpu_barrier, (BlockOf (HolderOf $loop))))))]>;
def PassesBarrier : Fn<[Values, Value], Bool, (ins $accesses, $loop), [
  (Any (Each:$access $accesses),
       (Any (Each:$op (WritesIn $loop, $access)), (Matches $op, gpu_barrier)))]>;

// The ops of a loop that may touch an access's memory, anywhere. What is another place to this
// invocation may be this place to another.
def TakersInLoop : Fn<[Value, Value], Values, (ins (MemoryOf $memory), $loop), [
  (Filter (Each:$op (OpsInside $loop)),
          (And (Not (Matches $op, Pure)),
               (Any (Each:$memref (MemRefsOf $op)), (MayOverlap $memref, $memory))))]>;

// Whether a load gives the same in each round.
def LoadsTheSame : Fn<[Value, Value], Bool, (ins anyLoad:$load, $loop), [
  (If (HasFixedPlace $load, $loop)), (WritesIn:$writes $loop, $load),
  (Or (Matches $writes, (List)),
      (And (Matches (BesidesBarriers $writes, $loop), (List)),
           (All (Each:$op (TakersInLoop $load, $loop)), (Matches $op, ReadsOnly))))]>;

// Whether all that a loop does with a store's memory lies between the same two barriers. Then no
// other invocation touches the store's place, for that would be a race.
def KeepsToOneInterval : Fn<[Value, Value], Bool, (ins $store, (scf_for:$loop ?, ?, ?, ?, $body)), [
  (BodyOps:$ops $body),
  (Map:$positions (Each:$op (TakersInLoop $store, $loop)), (IndexOf $ops, $op)),
  (Not (Any (Each:$op (Drop (Take $ops, (Last $positions)), (At $positions, 0))),
            (Matches $op, gpu_barrier)))]>;

//===- Leaving the loop -----------------------------------------------------------------------===//

def LoadedOutside : Builder<[Values, Value], Values, (ins $loads, $loop), [
  (When (PassesBarrier $loads, $loop), (gpu_barrier)),
  (Map (Each:$load $loads), (Outside $load, $loop))]>;
// (LoadedBefore loads, loop) are their values before it.
def LoadedBefore : Builder<[Values, Value], Values, (ins $loads, $loop), [
  (TypesOf:$types $loads),
  (Cond (IsSureOfRound $loop), (LoadedOutside $loads, $loop),
    (ResultsOf (As $types, (scf_if (HasRound $loop),
      (Within (scf_yield (LoadedOutside $loads, $loop))),
      (Within (scf_yield (Map (Each:$type $types), (As $type, (ub_poison)))))))))]>;

// (StoreOutside stores, values, loop) and (StoreAfter stores, values, loop)
def StoreOutside : Builder<[Values, Values, Value], Nothing, (ins $stores, $values, $loop), [
  (Map (Each:$store $stores), (Each:$value $values),
       (Rebuild $store, (List),
                (Concat (List $value),
                        (Map (Each:$part (AddressOf $store)), (Outside $part, $loop))))),
  (When (PassesBarrier $stores, $loop), (gpu_barrier))]>;
def StoreAfter : Builder<[Values, Values, Value], Nothing, (ins $stores, $values, $loop), [
  (As (List), (scf_if (HasRound $loop),
                      (Within (StoreOutside $stores, $values, $loop), (scf_yield)), (Within)))]>;
def StoreSurelyAfter : Rule<(StoreAfter $stores, $values, $loop), [
  (If (IsSureOfRound $loop)), (StoreOutside $stores, $values, $loop)]>;

// The load whose place a store updates, if the loop touches that place in no other way.
def LoadOfUpdate : Fn<[Value, Value], Value,
    (ins (Or:$store memref_store, vector_store, vector_transfer_write), $loop), [
  (If (HasFixedPlace $store, $loop)), (AccessesIn:$conflicts $loop, $store),
  (Is (BesidesBarriers $conflicts, $loop), (List $load, $store)),
  (If (HaveOnePlace $load, $store), (Eq (BlockOf $load), (BlockOf $store)),
      (Eq (TypeOf $load), (TypeOf (MovedBy $store))), (HasFixedPlace $load, $loop),
      (Or (Eq (Length $conflicts), 2), (KeepsToOneInterval $store, $loop))),
  (Use $load)]>;

let group = Accesses in {

def HoistLoads : Rule<(scf_for:$loop ?, ?, ?, ?, $body, OtherAttrs), [
  (Is (Filter (Each:$op (BodyOps $body)),
              (And (Matches $op, anyLoad), (OrElse (LoadsTheSame $op, $loop), false))),
      (List:$loads ?, (Rest ?))),
  (Map (Each:$load $loads), (Each:$value (LoadedBefore $loads, $loop)),
       (ReplaceOp $load, (List $value))),
  (Keep)]>;

def CarryUpdates : Rule<(scf_for:$loop $from, $to, $step, $inits, $body, OtherAttrs), [
  (Is (Filter (Each:$op (BodyOps $body)),
              (And (Not (Matches $op, Pure)), (Succeeds (LoadOfUpdate $op, $loop)))),
      (List:$stores ?, (Rest ?))),
  (Map:$loads (Each:$store $stores), (LoadOfUpdate $store, $loop)),
  (Concat:$firsts $inits, (LoadedBefore $loads, $loop)), (Add:$own (Length $inits), 1),
  (ResultsOf:$lasts (As (TypesOf $firsts), (scf_for $from, $to, $step, $firsts, (Within
    (Parameters:$given (TypesOf (Concat (List $from), $firsts))),
    (Map (Each:$load $loads), (Each:$now (Drop $given, $own)), (Each:$store $stores),
         (ReplaceOp $load, (List (AsLoaded $load, $now, $loop))), (ReplaceOp $store, (List))),
    (scf_yield (Inline $body, (Take $given, $own)), (Map (Each:$store $stores), (MovedBy $store)))),
    (MoreAttrs (AttrsOf $loop))))),
  (StoreAfter $stores, (Drop $lasts, (Length $inits)), $loop),
  (Take $lasts, (Length $inits))]>;

}

// The ranges of the bounds may show that a loop has one round at most.
let group = ByRange in
def AtMostOneRound
    : Rule<(scf_for:$loop $from, $to, $step, $inits, $body, (unsignedCmp false)), [
  (If (IsNonNegative $from), (IsNonNegative $to),
      (AtMost (Sub (Greatest $to), (Least $from)), (Least $step))),
  (As (TypesOf $inits),
      (scf_if (HasRound $loop), (Within (scf_yield (Inline $body, (Concat (List $from), $inits)))),
              (Within (scf_yield $inits))))]>;

#endif
