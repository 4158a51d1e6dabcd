// A load of what an earlier one gave.
#ifndef SPIRULE_RULES_CANONICAL_LOADS
#define SPIRULE_RULES_CANONICAL_LOADS
include "rules/facts/Places.td"

def RepeatedLoads : Group;

let group = RepeatedLoads in
foreach load = [memref_load, vector_load] in
  def Again_ # load : Rule<(load:$op ?, ?, OtherAttrs), [
    (Is (EarlierAccess $op, 0), (load:$earlier)),
    (If (Eq (TypeOf $earlier), (TypeOf $op)), (Eq (Distance $earlier, $op), 0), (IsOrdinary $op),
        (IsOrdinary $earlier), (Unwritten $op, $earlier)),
    (Use $earlier)]>;

#endif
