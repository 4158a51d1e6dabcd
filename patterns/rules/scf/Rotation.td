// Loops that hand a carried vector on unchanged, as a sliding window or a software pipeline does.
//
// One phi of the loop's header then feeds another. Lavapipe 22 gets that wrong for vectors, in an
// invocation that leaves before the others, so a shader carries such a loop's vectors as lanes.
#ifndef SPIRULE_RULES_SCF_ROTATION
#define SPIRULE_RULES_SCF_ROTATION
include "rules/pairs/Types.td"
include "rules/scf/Loops.td"
include "rules/vector/Lanes.td"

def HasLanes : Fn<[Type], Bool, (ins $type), [(Or (IsVector $type), (IsPaired $type))]>;

// Whether a region ends by giving one of its own parameters that is a vector.
def PassesOnVector : Fn<[Region], Bool, (ins $region), [
  (ParametersOf:$parameters $region),
  (Any (Each:$one (OperandsOf (Last (OpsOf (At (BlocksOf $region), 0))))),
       (And (HasLanes (TypeOf $one)), (Contains $parameters, $one)))]>;

// Source values with the lanes of each vector in its place; their types; and the way back.
def InLanes : Builder<[Values], Values, (ins $values), [
  (FlatMap (Each:$one $values),
           (Cond (IsVector (TypeOf $one)), (InLanes (Lanes $one)),
                 (Cond (IsPaired (TypeOf $one)), (WordsOfPair $one), (List $one))))]>;
def TypesInLanes : Fn<[Types], Types, (ins $types), [
  (FlatMap (Each:$type $types),
           (Cond (IsVector $type), (TypesInLanes (Repeat (ScalarOf $type), (LaneCount $type))),
                 (Cond (IsPaired $type), (List I32, I32), (List $type))))]>;
def OutOfLanes : Builder<[Types, Values], Values, (ins $types, $lanes), [
  (FlatMap:$places (Each:$type $types), (Range (Length (TypesInLanes (List $type))))),
  (Filter:$starts (Each:$_i (Range (Length $places))), (Each:$place $places), (Eq $place, 0)),
  (Map (Each:$type $types), (Each:$start $starts), (Drop:$own $lanes, $start),
       (Cond (IsVector $type),
             (FromLanes $type, (OutOfLanes (Repeat (ScalarOf $type), (LaneCount $type)), $own)),
             (Cond (IsPaired $type), (PairOf $type, (Take $own, 2)), (At $own, 0))))]>;

// Declares a region's parameters as lanes, runs it, and gives as lanes what it yields.
def InlineByLanes : Builder<[Region], Values, (ins $region), [
  (TypesOf:$types (ParametersOf $region)),
  (InLanes (Inline $region, (OutOfLanes $types, (Parameters (TypesInLanes $types)))))]>;

let group = CompileOnly in {

def RotateForByLanes
    : Rule<(scf_for:$op $lower, $upper, $step, $initial, $body, (unsignedCmp $unsigned)), [
  (Unless (IsKernelTarget)),
  (If (Any (Each:$one $initial), (HasLanes (TypeOf $one))), (PassesOnVector $body)),
  (ResultTypesOf:$types $op),
  (As:$loop (TypesInLanes $types),
    (scf_for $lower, $upper, $step, (InLanes $initial), (Within (scf_yield (InlineByLanes $body))),
             (unsignedCmp $unsigned), (MoreAttrs (AttrsOf $op)))),
  (OutOfLanes $types, (ResultsOf $loop))], [LowerFor, LowerNarrowFor]>;

def RotateWhileByLanes : Rule<(scf_while:$op $initial, $before, $after), [
  (Unless (IsKernelTarget)),
  (If (PassesOnVector $before), (Or (HandsOnComputed $before), (PassesOnVector $after))),
  (ResultTypesOf:$types $op),
  (As:$loop (TypesInLanes $types),
    (scf_while (InLanes $initial),
      (Within (Is (InlineByLanes $before), (List $condition, (Rest $handed))),
              (scf_condition $condition, $handed)),
      (Within (scf_yield (InlineByLanes $after))), (MoreAttrs (AttrsOf $op)))),
  (OutOfLanes $types, (ResultsOf $loop))], [LowerWhile, LowerWhileEndingAtHeader]>;

}

#endif
