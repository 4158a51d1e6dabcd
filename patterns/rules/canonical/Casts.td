// Unrealized casts that undo each other.
#ifndef SPIRULE_RULES_CANONICAL_CASTS
#define SPIRULE_RULES_CANONICAL_CASTS
include "ops/Builtin.td"

def ReconcileCasts : Group;

// (CastOrigin values, types) follows casts back from these values, to the first of those types.
def CastOrigin : Fn<[Values, Types], Values>;
def CastOriginHere : Rule<(CastOrigin $values, $types), [
  (If (Eq (TypesOf $values), $types)), (Use $values)]>;
def CastOriginFurther : Rule<(CastOrigin $values, $types), [
  (Unless (Eq (TypesOf $values), $types)),
  (Is (OwnerOf (At $values, 0)), (builtin_unrealized_conversion_cast:$cast $inputs)),
  (If (Eq (ResultsOf $cast), $values)),
  (CastOrigin $inputs, $types)]>;

let group = ReconcileCasts in
def UndoCasts : Rule<(builtin_unrealized_conversion_cast:$cast $inputs), [
  (CastOrigin $inputs, (TypesOf (ResultsOf $cast)))]>;

#endif
