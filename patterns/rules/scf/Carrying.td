// How values get into and out of a selection or a loop: as block arguments, which become phis. A
// pack goes as its converted parts, here called `flat`.
#ifndef SPIRULE_RULES_SCF_CARRYING
#define SPIRULE_RULES_SCF_CARRYING
include "ops/SPIRV.td"
include "ops/UB.td"
include "rules/memref/Sharing.td"

//===- Pointers that cannot move --------------------------------------------------------------===//

// Whether values of a converted type cannot go through a phi, as a logical pointer cannot. Such a
// value is used directly, so every path must bring the same one.
def Pinned : Fn<[Type], Bool, (ins $type), [
  (And (Matches $type, (PointerType ?, (Not StorageClass_PhysicalStorageBuffer))),
       (Not (IsKernelTarget)))]>, Cached;

defvar movingPointer =
    "it chooses between memrefs of different buffers, and a logical pointer cannot be chosen at "
    "run time; define each of them before the ops that choose, or use views of one buffer";

// What is known of the pinned values after two paths join. Poison agrees with anything.
def Joined : Fn<[Values, Values], Values, (ins $flat, $others), [
  (Map (Each:$one $flat), (Each:$other $others),
    (Cond (Or (Not (Pinned (TypeOf $one))), (Eq $one, $other), (Matches $other, spirv_Undef)), $one,
          (Cond (Matches $one, spirv_Undef), $other, (Refuse movingPointer))))]>;

// (NextRound initial, next) is `next`, if it has the pinned values that the loop began with.
def NextRound : Fn<[Values, Values], Values, (ins $initial, $next), [
  (Cond (Eq (Joined $initial, $next), $initial), $next, (Refuse movingPointer))]>;

// (WithMoved flat, moved) has the pinned values of `flat`, and `moved` in place of the others.
def WithMoved : Fn<[Values, Values], Values, (ins $flat, $moved), [
  (Cond (Eq (Length $flat), (Length $moved)), $moved,
    (Fold (From:$all $moved), (Each:$place (Range (Length $flat))), (Each:$one $flat),
      (Cond (Pinned (TypeOf $one)),
            (Concat (Take $all, $place), (Concat (List $one), (Drop $all, $place))), $all)))]>;

//===- Block arguments ------------------------------------------------------------------------===//

// A block that takes those values of these converted types that can move.
def BlockTaking : Builder<[Types], Block, (ins $flat), [
  (NewBlock (Map (Each:$moving (Filter (Each:$type $flat), (Not (Pinned $type)))),
                 (ChosenType $moving)))]>;

// A converted value as the type that its source type converts to. They differ for the address of a
// view, which has the type of its base.
def AsDeclared : Builder<[Type, Value], Value>;
def AsDeclaredAlready : Rule<(AsDeclared $type, (Typed:$one $type)), [(Use $one)]>;
// Narrow numbers that the target can only store bar OpBitcast, even behind a pointer.
def AsDeclaredPointer : Rule<(AsDeclared (PointerType:$type $wanted, $class),
                                         (Typed:$one (PointerType:$own $held, $ownClass))), [
  (If (Ne $own, $type)),
  (Cond (Ne $class, $ownClass),
        (Refuse "the memref lies in another storage class than its type says, so it can be "
                "accessed, but not handed on"),
    (Cond (And (Meets (ValueNeeds $wanted)), (Meets (ValueNeeds $held))),
          (As $type, (spirv_Bitcast $one)),
          (As $type, (spirv_ConvertUToPtr (As I64, (spirv_ConvertPtrToU $one))))))]>;

// The edge to such a block.
def Passing : Builder<[Block, Values], Edge, (ins $block, $flat), [
  (Filter:$moving (Each:$part $flat), (Not (Pinned (TypeOf $part)))),
  (ArgumentsOf:$arguments $block),
  (Cond (Eq (Length $moving), (Length $arguments)),
        (Goto $block, (Map (Each:$one $moving), (Each:$argument $arguments),
                           (AsDeclared (TypeOf $argument), $one))),
        (Refuse "it hands on a result of 'memref.view', whose type has no room for the byte shift; "
                "choose the shift, and make the view afterwards"))]>;
def PassingAsTheyAre : Rule<(Passing $block, $flat), [
  (If (SameTypes $flat, (ArgumentsOf $block))), (Goto $block, $flat)]>;

//===- Results --------------------------------------------------------------------------------===//

// Ends a construct's region with its merge block, where these are the results.
def Merge : Builder<[Block, Values], Nothing, (ins $block, $flat), [
  (Start $block), (spirv_mlir_merge $flat)]>;

// What the region of a construct merges with.
def MergedBy : Fn<[Region], Values, (ins $region), [
  (OperandsOf (LastOpOf (Last (BlocksOf $region))))]>;

// (ConstructResults construct, merged, types) are its results, as values of the source types.
def ConstructResults : Builder<[Value, Values, Types], Values, (ins $construct, $merged, $types), [
  (Regroup $types, (Map (Each:$inside $merged), (Each:$result (ResultsOf $construct)),
                        (Cond (Pinned (TypeOf $inside)), $inside, $result)))]>;

// (HintedSelection region, types, control) and (HintedLoop region, types, control) build a
// construct, and give those results.
def HintedSelection : Builder<[Region, Types, SelectionControl], Values,
    (ins $region, $types, $control), [
  (MergedBy:$merged $region),
  (ConstructResults (As (TypesOf $merged), (spirv_mlir_selection $region,
                                                                 (selection_control $control))),
                    $merged, $types)]>;
def HintedLoop : Builder<[Region, Types, LoopControl], Values, (ins $region, $types, $control), [
  (MergedBy:$merged $region),
  (ConstructResults (As (TypesOf $merged), (spirv_mlir_loop $region, (loop_control $control))),
                    $merged, $types)]>;

// The same without a hint.
def Selection : Builder<[Region, Types], Values, (ins $region, $types), [
  (HintedSelection $region, $types, SelectionControl_None)]>;

// The source types of an op's results.
def ResultTypesOf : Fn<[Value], Types, (ins $op), [(TypesOf (ResultsOf $op))]>;

#endif
