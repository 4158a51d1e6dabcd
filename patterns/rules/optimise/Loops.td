// Accesses that a loop makes to one place in every round leave it.
#ifndef SPIRULE_RULES_OPTIMISE_LOOPS
#define SPIRULE_RULES_OPTIMISE_LOOPS
include "ops/UB.td"
include "rules/canonical/Structured.td"
include "rules/optimise/Groups.td"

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
def HasRound : Builder<[Value], Value, (ins (scf_for $from, $to, ?, ?, ?, (unsignedCmp $unsigned))), [
  (arith_cmpi $from, $to,
              (cmpi_predicate (Cond $unsigned, CmpIPredicate_ult, CmpIPredicate_slt)))]>;

// (LoadedBefore loads, loop) are their values before it.
def LoadedBefore : Builder<[Values, Value], Values, (ins $loads, $loop), [
  (TypesOf:$types $loads),
  (ResultsOf (As $types, (scf_if (HasRound $loop),
    (Within (scf_yield (Map (Each:$load $loads), (Outside $load, $loop)))),
    (Within (scf_yield (Map (Each:$type $types), (As $type, (ub_poison))))))))]>;

// The load whose place a store updates, if the loop touches that place in no other way.
def LoadOfUpdate : Fn<[Value, Value], Value, (ins plainStore:$store, $loop), [
  (If (HasFixedPlace $store, $loop)),
  (Is (AccessesIn $loop, $store), (List plainLoad:$load, $store)),
  (If (Eq (BlockOf $load), (BlockOf $store)), (Eq (Distance $load, $store), 0),
      (Eq (TypeOf $load), (TypeOf (MovedBy $store))), (HasFixedPlace $load, $loop)),
  (Use $load)]>;

def BodyOps : Fn<[Region], Values, (ins $body), [(OpsOf (At (BlocksOf $body), 0))]>;

let group = Accesses in {

def HoistLoads : Rule<(scf_for:$loop ?, ?, ?, ?, $body, OtherAttrs), [
  (Is (Filter (Each:$op (BodyOps $body)),
              (And (Matches $op, plainLoad), (HasFixedPlace $op, $loop),
                   (OrElse (Matches (WritesIn $loop, $op), (List)), false))),
      (List:$loads ?, (Rest ?))),
  (Map (Each:$load $loads), (Each:$value (LoadedBefore $loads, $loop)),
       (ReplaceOp $load, (List $value))),
  (Keep)]>;

def CarryUpdates : Rule<(scf_for:$loop $from, $to, $step, $inits, $body, OtherAttrs), [
  (Is (Filter (Each:$op (BodyOps $body)), (Succeeds (LoadOfUpdate $op, $loop))),
      (List:$stores ?, (Rest ?))),
  (Map:$loads (Each:$store $stores), (LoadOfUpdate $store, $loop)),
  (Concat:$firsts $inits, (LoadedBefore $loads, $loop)), (Add:$own (Length $inits), 1),
  (ResultsOf:$lasts (As (TypesOf $firsts), (scf_for $from, $to, $step, $firsts, (Within
    (Parameters:$given (TypesOf (Concat (List $from), $firsts))),
    (Map (Each:$load $loads), (Each:$now (Drop $given, $own)), (Each:$store $stores),
         (ReplaceOp $load, (List $now)), (ReplaceOp $store, (List))),
    (scf_yield (Inline $body, (Take $given, $own)), (Map (Each:$store $stores), (MovedBy $store)))),
    (MoreAttrs (AttrsOf $loop))))),
  (As (List), (scf_if (HasRound $loop), (Within
    (Map (Each:$store $stores), (Each:$last (Drop $lasts, (Length $inits))),
         (Rebuild $store, (List),
                  (Concat (List $last),
                          (Map (Each:$part (AddressOf $store)), (Outside $part, $loop))))),
    (scf_yield)), (Within))),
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
