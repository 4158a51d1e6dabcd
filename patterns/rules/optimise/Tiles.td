// A buffer of bytes that is only seen through `memref.view` becomes arrays of the viewed types.
#ifndef SPIRULE_RULES_OPTIMISE_TILES
#define SPIRULE_RULES_OPTIMISE_TILES
include "rules/affine/Affine.td"
include "rules/memref/Runs.td"
include "rules/optimise/Groups.td"

// The first byte of a view, and the one after the last that it may have.
def StartByte : Fn<[Value], Int, (ins (memref_view ?, (Const $first), ?)), [(Use $first)]>;
def EndByte : Fn<[Value], Int, (ins (memref_view:$view (Typed $buffer), ?, $sizes)), [
  (Last:$end (ShapeOfType $buffer)), (ShapeOfType:$shape (TypeOf $view)),
  (Fold:$bits (From:$product (ElementMemoryBits (ElementType (TypeOf $view)))),
              (Each:$size $shape), (Each:$dim (Range (Length $shape))),
    (BoundedProduct $product,
                    (Cond (Eq $size, Dynamic),
                          (Max (Greatest (At $sizes, (CountDynamic (Take $shape, $dim)))), 0),
                          $size))),
  (Min $end, (Add (StartByte $view), (Div (Add $bits, 7), 8)))]>;

// Whether two views have one start and one element; and whether they share no byte.
def AreOneTile : Fn<[Value, Value], Bool, (ins $a, $b), [
  (And (Eq (StartByte $a), (StartByte $b)),
       (Eq (ElementType (TypeOf $a)), (ElementType (TypeOf $b))))]>;
def ShareNoByte : Fn<[Value, Value], Bool, (ins $a, $b), [
  (Or (AtMost (EndByte $a), (StartByte $b)), (AtMost (EndByte $b), (StartByte $a)))]>;

// The same view of an array of its elements.
def ViewOfArray : Builder<[Value, Value], Value, (ins (memref_view:$view ?, ?, $sizes), $array), [
  (ShapeOfType:$shape (TypeOf $view)), (RowMajorStrides:$known $shape),
  (Fold:$strides (From:$inner (List (ArithInt IndexType, 1))),
                 (Each:$size (Reverse (MixedIndices $shape, $sizes))),
                 (Concat (List (arith_muli (At $inner, 0), $size)), $inner)),
  (As (TypeOf $view),
      (memref_reinterpret_cast $array, (List), $sizes,
                               (Filter (Each:$_stride (Drop $strides, 1)), (Each:$n $known),
                                       (Eq $n, Dynamic)),
                               (static_offsets (List 0)), (static_sizes $shape),
                               (static_strides $known)))]>;

// The views of a buffer, if it has no other use. Nothing touches it but through them.
def ViewsOf : Fn<[Value], Values, (ins $buffer), [
  (Filter:$views (Each:$user (UsersOf $buffer)), (Not (Matches $user, memref_dealloc))),
  (If (AtMost (Length $views), 64), (All (Each:$view $views), (Succeeds (StartByte $view)))),
  (Use $views)]>;

let group = Accesses in
def TypeTile
    : Rule<(memref_view:$op (Typed:$buffer (MemRefType (List (Not Dynamic)), ?, Absent, $space)),
                                     ?, ?), [
  (If (Cond (Matches $buffer, allocation), (Not (Matches $buffer, memref_realloc)),
            (And (IsWorkgroupMemory $buffer), (Succeeds (PositionInFunction $buffer)),
                 (Eq (MappedClass (TypeOf $buffer)), StorageClass_Workgroup)))),
  (ViewsOf:$views $buffer), (ElementType:$element (TypeOf $op)),
  (Filter:$same (Each:$view $views), (AreOneTile $op, $view)),
  (If (All (Each:$view $views),
           (Or (Contains $same, $view), (All (Each:$own $same), (ShareNoByte $own, $view))))),
  (Fold:$end (From:$most 0), (Each:$view $same), (Max $most, (EndByte $view))),
  (Div:$count (Mul (Sub $end, (StartByte $op)), 8), (ElementMemoryBits $element)),
  (If (Less 0, $count)),
  (Within:$made
    (As (MemRefType (List $count), $element, Absent, $space), (memref_alloc (List), (List)))),
  (At:$array (BodyOps $made), 0),
  (InsertBefore (Cond (Matches $buffer, allocation), $buffer, (FirstOpOf (BlockOf $buffer))),
                $made),
  (Map (Each:$view (Filter (Each:$other $same), (Ne $other, $op))), (Is $view, memref_view),
       (InsertBefore $view, (Within (ReplaceOp $view, (List (ViewOfArray $view, $array)))))),
  (ViewOfArray $op, $array)]>;

// Memory that nothing reads needs no stores, and then goes too.
let group = NeedlessAccesses in
foreach alloc = [memref_alloc, memref_alloca] in
  def Unread_ # alloc : Rule<(alloc:$op ?, ?, OtherAttrs), [
    (Is (TakersOf $op, 16), (List:$stores ?, (Rest ?))),
    (If (All (Each:$store $stores),
             (And (Matches $store, plainStore), (IsOrdinary $store), (Untouched $store, $store)))),
    (Map (Each:$store $stores), (ReplaceOp $store, (List))), (Keep)]>;

#endif
