// Composites that are put together only to be taken apart, and the reverse. No rule looks at more
// than so many ops or members, so a long chain costs linear time.
#ifndef SPIRULE_RULES_SHADERS_COMPOSITES
#define SPIRULE_RULES_SHADERS_COMPOSITES
include "ops/SPIRVShaders.td"
include "rules/shaders/Groups.td"

defvar FewMembers = 16;

// The operands of a construct, if each is one member. A vector may also be made of shorter ones.
def ConstructedFrom : Fn<[Value], Values, (ins (spirv_CompositeConstruct:$whole $parts)), [
  (If (Eq (Length $parts), (ComponentCount (TypeOf $whole)))), (Use $parts)]>, View;

// The member at a path, which may be empty.
def MemberOf : Builder<[Value, Ints], Value, (ins $whole, $path), [
  (Cond (Eq (Length $path), 0), $whole, (spirv_CompositeExtract $whole, (spirv_indices $path)))]>;

def LeadsThrough : Fn<[Ints, Ints], Bool, (ins $path, $start), [
  (OrElse (Eq (Take $path, (Length $start)), $start), false)]>;

// (PastInserts composite, path, steps) goes back over the inserts that leave a member as it is.
def PastInserts : Fn<[Value, Ints, Int], Value, (ins $whole, ?, ?), [(Use $whole)]>;
def PastOneInsert
    : Rule<(PastInserts (spirv_CompositeInsert ?, $before, (spirv_indices $at)), $path,
                        (Not:$steps 0)), [
  (Unless (Or (LeadsThrough $path, $at), (LeadsThrough $at, $path))),
  (PastInserts $before, $path, (Sub $steps, 1))]>;

// (BehindShuffle vector, lane) and (LaneBehindShuffle vector, lane) say where a lane came from.
def BehindShuffle : Fn<[Value, Int], Value, (ins $vector, ?), [(Use $vector)]>;
def BehindOneShuffle
    : Rule<(BehindShuffle (spirv_VectorShuffle (Typed:$a $type), $b, (spirv_components $mask)),
                          $i), [
  (Cond (Less (At $mask, $i), (LaneCount $type)), $a, $b)]>;
def LaneBehindShuffle : Fn<[Value, Int], Int, (ins ?, $i), [(Use $i)]>;
def LaneBehindOneShuffle
    : Rule<(LaneBehindShuffle (spirv_VectorShuffle (Typed $type), ?, (spirv_components $mask)),
                              $i), [
  (At:$lane $mask, $i),
  (Cond (Less $lane, (LaneCount $type)), $lane, (Sub $lane, (LaneCount $type)))]>;

let group = ShaderForms in {

def SkipCopy : Rule<(spirv_CopyObject $x), [(Use $x)]>;

//===- Taking out -----------------------------------------------------------------------------===//

def ExtractOfExtract
    : Rule<(spirv_CompositeExtract (spirv_CompositeExtract $whole, (spirv_indices $first)),
                                   (spirv_indices $rest)), [
  (MemberOf $whole, (Concat $first, $rest))]>;
def ExtractInsidePart
    : Rule<(spirv_CompositeExtract (And spirv_CompositeConstruct, (ConstructedFrom $parts)),
                                   (spirv_indices (List $i, (Rest $rest)))), [
  (MemberOf (At $parts, $i), $rest)]>;
def ExtractOfJoinedVectors
    : Rule<(spirv_CompositeExtract (And (spirv_CompositeConstruct $parts), (Typed IsVector)),
                                   (spirv_indices (List $i))), [
  (FlatMap:$owners (Each:$part $parts), (Repeat $part, (LaneCount (TypeOf $part)))),
  (FlatMap:$lanes (Each:$part $parts), (Range (LaneCount (TypeOf $part)))),
  (Component (At $owners, $i), (At $lanes, $i))]>;
def ExtractInsideInserted
    : Rule<(spirv_CompositeExtract (spirv_CompositeInsert $part, ?, (spirv_indices $at)),
                                   (spirv_indices $path)), [
  (If (LeadsThrough $path, $at)), (MemberOf $part, (Drop $path, (Length $at)))]>;
def ExtractBesideInserted
    : Rule<(spirv_CompositeExtract spirv_CompositeInsert:$whole, (spirv_indices $path)), [
  (PastInserts:$source $whole, $path, FewMembers),
  (If (Ne $source, $whole), (Eq (PastInserts $source, $path, 1), $source)),
  (MemberOf $source, $path)]>;
def ExtractOfUndef : Rule<(spirv_CompositeExtract:$op spirv_Undef, OtherAttrs), [
  (As (TypeOf $op), (spirv_Undef))]>;
def ExtractOfLogicalCopy
    : Rule<(spirv_CompositeExtract:$op (spirv_CopyLogical $whole), (spirv_indices $path)), [
  (If (Eq (ExtractedType (TypeOf $whole), $path), (TypeOf $op))), (MemberOf $whole, $path)]>;

defvar laneIsThere = (If (LessU $i, (LaneCount (TypeOf $vector))));
def ExtractAtConstant
    : Rule<(spirv_VectorExtractDynamic $vector, (And spirv_Constant, (Const $i))), [
  laneIsThere, (Component $vector, $i)]>;

//===- Putting in -----------------------------------------------------------------------------===//

def InsertAtConstant
    : Rule<(spirv_VectorInsertDynamic $vector, $new, (And spirv_Constant, (Const $i))), [
  laneIsThere, (spirv_CompositeInsert $new, $vector, (spirv_indices (List $i)))]>;
def InsertWhatIsThere
    : Rule<(spirv_CompositeInsert (spirv_CompositeExtract $whole, (spirv_indices $at)), $whole,
                                  (spirv_indices $at)), [(Use $whole)]>;
def InsertOverInsert
    : Rule<(spirv_CompositeInsert $part, (spirv_CompositeInsert ?, $whole, (spirv_indices $old)),
                                  (spirv_indices $at)), [
  (If (LeadsThrough $old, $at)), (spirv_CompositeInsert $part, $whole, (spirv_indices $at))]>;
def InsertIntoConstruct
    : Rule<(spirv_CompositeInsert $part,
                                  (And spirv_CompositeConstruct, UsedOnce,
                                       (ConstructedFrom $parts)),
                                  (spirv_indices (List $i))), [
  (If (AtMost (Length $parts), FewMembers)),
  (spirv_CompositeConstruct (Replace $parts, $i, $part))]>;
def InsertIntoConstantVector
    : Rule<(spirv_CompositeInsert $part, (And spirv_Constant, (Typed:$vector IsVector:$type)),
                                  (spirv_indices (List $i))), [
  (spirv_CompositeConstruct
    (Map (Each:$k (Range (LaneCount $type))),
         (Cond (Eq $k, $i), $part, (Component $vector, $k))))]>;
def InsertEveryMember : Rule<(spirv_CompositeInsert:$op ?, spirv_CompositeInsert, OtherAttrs), [
  (ComponentCount:$count (TypeOf $op)), (If (AtMost $count, FewMembers)),
  (spirv_CompositeConstruct
    (Map (Each:$i (Range $count)), (InsertedAt $op, (List $i), FewMembers)))]>;

//===- Putting together -----------------------------------------------------------------------===//

defvar aggregate = (Or (StructType ?, ?, ?, ?), (ArrayType ?, ?, ?), (MatrixType ?, ?));
def ConstructAggregateOfConstants
    : Rule<(spirv_CompositeConstruct:$op (List:$parts spirv_Constant, (Rest ?))), [
  (Is (TypeOf $op), aggregate:$type),
  (Map:$members (Each:$part $parts), (Is $part, (spirv_Constant (value $literal))), (Use $literal)),
  (SpirvConstant $type, (ArrayAttr $members))]>;
def ConstructOfConstantVectors
    : Rule<(spirv_CompositeConstruct:$op (List:$parts spirv_Constant, (Rest ?))), [
  (Is (TypeOf $op), (VectorType:$type ?, ?)),
  (SpirvConstant $type, (DenseOf $type, (FlatMap (Each:$part $parts), (ConstantLanes $part))))]>;
def ConstructOfAllMembers
    : Rule<(spirv_CompositeConstruct:$op
             (List:$parts (spirv_CompositeExtract $whole, (spirv_indices $first)), (Rest ?))), [
  (Take:$path $first, (Sub (Length $first), 1)),
  (If (Eq (Length $parts), (ComponentCount (TypeOf $op))),
      (Eq (Cond (Eq (Length $path), 0), (TypeOf $whole), (ExtractedType (TypeOf $whole), $path)),
          (TypeOf $op)),
      (All (Each:$part $parts), (Each:$i (Range (Length $parts))),
           (Is $part, (spirv_CompositeExtract $whole, (spirv_indices $at))),
           (Eq $at, (Concat $path, (List $i))))),
  (MemberOf $whole, $path)]>;

//===- Shuffles -------------------------------------------------------------------------------===//

// The steps see, for each lane of the result, its vector in `$sources` and its lane in `$lanes`.
class OnShuffle<list<dag> steps> : Rule<(spirv_VectorShuffle:$op ?, ?, (spirv_components $mask)), [
  (If (All (Each:$i $mask), (AtMost 0, $i))),
  (Map:$sources (Each:$i (Range (Length $mask))), (BehindShuffle $op, $i)),
  (Map:$lanes (Each:$i (Range (Length $mask))), (LaneBehindShuffle $op, $i))] # steps>;

def ShuffleOfShuffle : OnShuffle<[
  (If (Any (Each:$source $sources), (Matches $source, spirv_VectorShuffle))),
  (Map:$earlier (Each:$source $sources), (Each:$i $lanes), (LaneBehindShuffle $source, $i)),
  (If (All (Each:$i $earlier), (AtMost 0, $i))),
  (Shuffled (Map (Each:$source $sources), (Each:$i $lanes), (BehindShuffle $source, $i)),
            $earlier)]>;
def ShuffleOfKnownLanes : OnShuffle<[
  (If (All (Each:$source $sources), (Matches $source, (Or spirv_Constant, (ConstructedFrom ?))))),
  (spirv_CompositeConstruct
    (Map (Each:$source $sources), (Each:$i $lanes), (Component $source, $i)))]>;

}

// Each member in turn, from the first to the last. Listing them takes time in the square of their
// number.
let group = InsertChains in
def ConstructForInserts : Rule<(spirv_CompositeInsert:$op ?, ?, (spirv_indices (List $last))), [
  (If (Eq (Add $last, 1), (ComponentCount (TypeOf $op))), (Less $last, 1024)),
  (Fold:$inserts (From:$later (List $op)), (Each:$i (Reverse (Range $last))),
    (Is (At $later, 0),
        (spirv_CompositeInsert ?,
                               (spirv_CompositeInsert:$earlier ?, ?, (spirv_indices (List $i))))),
    (Concat (List $earlier), $later)),
  (spirv_CompositeConstruct (Map (Each:$insert $inserts), (At (OperandsOf $insert), 0)))]>;

#endif
