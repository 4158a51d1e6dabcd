// Loads of what is known to be there, and stores that change nothing that anyone sees.
#ifndef SPIRULE_RULES_OPTIMISE_FORWARDING
#define SPIRULE_RULES_OPTIMISE_FORWARDING
include "rules/optimise/Groups.td"

// How many elements of its memref an access covers.
def ExtentOf : Fn<[Value], Int, (ins $access), [
  (Cond (Matches $access, (Or memref_load, memref_store)), 1,
        (RowLength (TypeOf (At (AddressOf $access), 0)), (TypeOf (MovedBy $access))))]>;

// Whether one access touches all that another does.
def Covers : Fn<[Value, Value], Bool, (ins $whole, $part), [
  (Distance:$first $whole, $part),
  (And (AtMost 0, $first), (AtMost (Add $first, (ExtentOf $part)), (ExtentOf $whole)))]>;

// (LaneMovedBy earlier, access, lane) is what `earlier` left at that distance from `access`.
def LaneMovedBy : Builder<[Value, Value, Int], Value, (ins $earlier, $access, $lane), [
  (At (ElementsIn (MovedBy $earlier)), (Add (Distance $earlier, $access), $lane))]>;

let group = NeedlessAccesses in {

def Known_memref_load : Rule<(memref_load:$op ?, ?, OtherAttrs), [
  (Is (EarlierAccess $op, 0), $first),
  (If (All (Each:$access (List $first, $op)), (IsOrdinary $access)), (Unwritten $op, $first)),
  (Cond (Eq (TypeOf (MovedBy $first)), (TypeOf $op)), (MovedBy $first),
        (Do (Unless (IsVector (TypeOf $op))), (LaneMovedBy $first, $op, 0)))]>;

def Known_vector_load : Rule<(vector_load:$op $memref, ?, OtherAttrs), [
  (Is (EarlierAccess $op, 0), $first), (ExtentOf:$extent $op),
  (If (IsOrdinary $op), (AtMost $extent, 64)),
  (Map:$sources (Each:$lane (Range $extent)),
                (Cond (Covers $first, $op), $first, (EarlierAccess $op, $lane))),
  (If (Cond (Covers $first, $op), (And (IsOrdinary $first), (Unwritten $op, $first)),
            (All (Each:$source $sources), (And (IsOrdinary $source), (Unwritten $source, $op))))),
  (Eq:$same (TypeOf (MovedBy $first)), (TypeOf $op)),
  (Cond (And $same, (Covers $first, $op)), (MovedBy $first),
        (Do (Unless (IsVector (ElementType (TypeOf $memref)))),
            (OfElements (TypeOf $op), (Map (Each:$source $sources), (Each:$lane (Range $extent)),
                                           (LaneMovedBy $source, $op, $lane)))))]>;

}

// Whether a store puts back what an earlier access left there; and whether it hides an earlier one.
def Restores : Fn<[Value, Value], Bool, (ins $store, $earlier), [
  (And (Eq (MovedBy $earlier), (MovedBy $store)), (Eq (Distance $earlier, $store), 0),
       (IsOrdinary $earlier), (Unwritten $store, $earlier))]>;
def Hides : Fn<[Value, Value], Bool, (ins $store, $earlier), [
  (And (Matches $earlier, plainStore), (Covers $store, $earlier), (IsOrdinary $earlier),
       (Untouched $earlier, $store))]>;

let group = NeedlessAccesses in
foreach store = [memref_store, vector_store] in {
  defvar load = !if(!eq(store, memref_store), (Or memref_load), plainLoad);
  def Restoring_ # store : Rule<(store:$op $value, ?, ?, OtherAttrs), [
    (Cond:$earlier (Matches $value, load), (EarlierAccess $op, 0), (EarlierStore $op, 0)),
    (If (Restores $op, $earlier), (IsOrdinary $op)), (List)]>;
  def Hiding_ # store : Rule<(store:$op ?, ?, ?, OtherAttrs), [
    (Is (Filter (Each:$lane (Range (Min (ExtentOf $op), 64))),
                (OrElse (Hides $op, (EarlierStore $op, $lane)), false)),
        (List $first, (Rest ?))),
    (If (IsOrdinary $op)), (ReplaceOp (EarlierStore $op, $first), (List)), (Keep)]>;
}

// What these rules take apart is often put together again.
let group = NeedlessAccesses in
def Reassembled : Rule<(vector_from_elements:$op (List:$elements $first, (Rest ?))), [
  (Is (OwnerOf $first), (vector_to_elements:$parts $whole)),
  (If (Eq (TypeOf $whole), (TypeOf $op)), (Eq (ResultsOf $parts), $elements)), (Use $whole)]>;

#endif
