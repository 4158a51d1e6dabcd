// Accesses that together cover an aligned run of elements become one.
#ifndef SPIRULE_RULES_OPTIMISE_NEIGHBOURS
#define SPIRULE_RULES_OPTIMISE_NEIGHBOURS
include "rules/memref/Runs.td"
include "rules/optimise/Forwarding.td"

// The accesses that are worth joining, if this is their first.
def RunOf : Fn<[Value, Value], Values, (ins $access, (Typed $type)), [
  (Is (RunLimits $type), (RunsOf $least, $most)),
  (Is (RunFrom $access, $least, $most), (List:$run $first, (Rest ?))), (MemoryOf:$memory $first),
  (If (CountsFromBase $memory), (Not (IsPrivateMemory $memory)), (IsOrdinary $first),
      (All (Each:$member $run), (Eq (AttrsOf $member), Absent))),
  (Use $run)]>;
def LengthOfRun : Fn<[Values], Int, (ins $run), [
  (Fold (From:$sum 0), (Each:$member $run), (Add $sum, (ExtentOf $member)))]>;

// The indices of the element that lies so many before.
def IndicesBefore : Builder<[Values, Int], Values, (ins $indices, $count), [
  (Replace $indices, (Sub (Length $indices), 1), (IndexPast (Last $indices), (Neg $count)))]>;

let group = Accesses in {

foreach load = [memref_load, vector_load] in
  def Join_ # load : Rule<(load:$op $memref, $indices, OtherAttrs), [
    (RunOf:$run $op, $memref), (LengthOfRun:$length $run), (OffsetModulo:$before $op, $length),
    (ElementsIn:$all (LoadRow (RowType (ElementType (TypeOf $memref)), $length), $memref,
                              (IndicesBefore $indices, $before))),
    (Map:$values (Each:$member $run),
      (OfElements (TypeOf $member), (Take (Drop $all, (Add $before, (Distance $op, $member))),
                                          (ExtentOf $member)))),
    (Map (Each:$member (Drop $run, 1)), (Each:$value (Drop $values, 1)),
         (ReplaceOp $member, (List $value))),
    (At $values, 0)]>;

foreach store = [memref_store, vector_store] in
  def Join_ # store : Rule<(store:$op ?, $memref, $indices, OtherAttrs), [
    (RunOf:$run $op, $memref), (LengthOfRun:$length $run), (OffsetModulo:$before $op, $length),
    (Map:$starts (Each:$member $run), (Add $before, (Distance $op, $member))),
    (InsertBefore (Last $run), (Within
      (FlatMap:$all (Each:$lane (Filter (Each:$any (Range $length)), (Contains $starts, $any))),
                    (ElementsIn (MovedBy (At $run, (IndexOf $starts, $lane))))),
      (StoreRow (OfElements (RowType (ElementType (TypeOf $memref)), $length), $all), $memref,
                (IndicesBefore $indices, $before)))),
    (Map (Each:$member (Drop $run, 1)), (ReplaceOp $member, (List))),
    (List)]>;

}

#endif
