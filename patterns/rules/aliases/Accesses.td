// Loads and stores what a view has at a place, through the canonical variable. An `access` is the
// attribute dictionary of the load or store that is being replaced.
#ifndef SPIRULE_RULES_ALIASES_ACCESSES
#define SPIRULE_RULES_ALIASES_ACCESSES
include "rules/aliases/Bits.td"
include "rules/aliases/Places.td"

// The attributes for one element or cell of an access. It keeps the memory operands, but is aligned
// no better than its own size, and no worse than a cell. Its bits need not be a number's.
def AccessOfPiece : Fn<[Attribute, Type], Attribute, (ins $access, $piece), [
  (spirv_alignment:$stated $access),
  (Max:$aligned (Min $stated, (LeafBytes $piece)), (LeafBytes (ScalarOf $piece))),
  (WithEntry (WithEntry $access, "relaxed_precision", Absent), "alignment",
             (Cond (Eq $stated, 0), Absent, (IntAttr I32, $aligned)))]>;

// A pointer to the nth element or cell, whichever type is given, from a place on.
def PointerToPiece : Builder<[Value, Type, Int], Value, (ins $place, $piece, $n), [
  (CanonicalPointer (MovedPlace $place, $piece, 0, (Mul $n, (LeafBytes $piece))), $piece)]>;

// All the elements or cells that the number or vector at a place covers.
def LoadPieces : Builder<[Value, Type, Attribute], Values, (ins $place, $piece, $access), [
  (AccessOfPiece:$each $access, $piece),
  (Map (Each:$n (Range (Div (LeafBytes (ViewedType $place)), (LeafBytes $piece)))),
    (spirv_Load (PointerToPiece $place, $piece, $n), (MoreAttrs $each)))]>;

// (StorePiece place, n, value, access)
def StorePiece : Builder<[Value, Int, Value, Attribute], Value,
    (ins $place, $n, (Typed:$value $piece), $access), [
  (AccessOfPiece:$each $access, $piece),
  (spirv_Store (PointerToPiece $place, $piece, $n), $value, (MoreAttrs $each))]>;

// How a place is loaded and stored.
def ViewRoute : Enum;
// As whole elements; member by member or lane by lane; as one cell, several, or a part of one.
foreach i = 0...4 in {
  defvar name = ["Elements", "Parts", "Cell", "Cells", "Bits"][i];
  def ViewRoute_ # name : Enumerant<ViewRoute, name, i>;
}
def RouteOfPlace : Fn<[Value], ViewRoute, (ins $place), [
  (ViewedType:$type $place),
  (LeafBytes:$cell (CanonicalCell $place)),
  (Cond (OrElse (IsWholeAt $place), false), ViewRoute_Elements,
        (Cond (Succeeds (PartsWithin $type)), ViewRoute_Parts,
              (Cond (Eq (LeafBytes $type), $cell), ViewRoute_Cell,
                    (Cond (Less $cell, (LeafBytes $type)), ViewRoute_Cells, ViewRoute_Bits))))]>;

// Whether the module's memory model is Vulkan's, under which the Device scope needs a capability.
def UsesVulkanMemoryModel : Prim<[], Bool>, LooksAround;

// The scope at which neighbouring stores to one cell are kept apart.
def ScopeOfSharedCells : Fn<[], Scope, (ins), [
  (Cond (UsesVulkanMemoryModel), Scope_QueueFamily, Scope_Device)]>;

//===- Loads ----------------------------------------------------------------------------------===//

def LoadByRoute : Builder<[ViewRoute, Value, Attribute], Value>;

def LoadView : Builder<[Value, Attribute], Value, (ins $place, $access), [
  (LoadByRoute (RouteOfPlace $place), $place, $access)]>;

def LoadViewElements : Rule<(LoadByRoute ViewRoute_Elements, $place, $access), [
  (ViewedType:$type $place),
  (CanonicalElement:$element $place),
  (LanesOfType:$part (ScalarOf $type), (Div (LeafBytes $element), (LeafBytes (ScalarOf $type)))),
  (LoadPieces:$loaded $place, $element, $access),
  (ComposedOf $type, (Map (Each:$one $loaded), (SameBitsAs $part, $one)))]>;

def LoadViewParts : Rule<(LoadByRoute ViewRoute_Parts, $place, $access), [
  (ViewedType:$type $place),
  (ComposedOf $type, (Map (Each:$n (Range (PartsWithin $type))),
                       (LoadView (PlaceOfPart $place, $n), $access)))]>;

def LoadViewCell : Rule<(LoadByRoute ViewRoute_Cell, $place, $access), [
  (NumberAs (ViewedType $place), (At (LoadPieces $place, (CanonicalCell $place), $access), 0))]>;

def LoadViewCells : Rule<(LoadByRoute ViewRoute_Cells, $place, $access), [
  (JoinedCells (ViewedType $place), (LoadPieces $place, (CanonicalCell $place), $access))]>;

def LoadViewBits : Rule<(LoadByRoute ViewRoute_Bits, $place, $access), [
  (ViewedType:$type $place),
  (AccessOfPiece:$each $access, (CanonicalCell $place)),
  (ScopeOfSharedCells:$scope),
  (Is (CellAndShift $place), (List $pointer, $shift)),
  (Cond:$cell (alias_shared $place), (spirv_AtomicLoad $pointer, (memory_scope $scope)),
              (spirv_Load $pointer, (MoreAttrs $each))),
  (NumberInWord $type, (spirv_ShiftRightLogical (BitsInWord $cell), $shift))]>;

//===- Stores ---------------------------------------------------------------------------------===//

def StoreByRoute : Builder<[ViewRoute, Value, Value, Attribute], Value>;

def StoreView : Builder<[Value, Value, Attribute], Value, (ins $place, $value, $access), [
  (StoreByRoute (RouteOfPlace $place), $place, $value, $access)]>;

def StoreViewElements : Rule<(StoreByRoute ViewRoute_Elements, $place, $value, $access), [
  (ViewedType:$type $place),
  (CanonicalElement:$element $place),
  (Div:$lanes (LeafBytes $element), (LeafBytes (ScalarOf $type))),
  (Fold (From:$_last $value), (Each:$n (Range (Div (SpirvLaneCount $type), $lanes))),
    (StorePiece $place, $n, (SameBitsAs $element, (LanesFrom $value, (Mul $n, $lanes), $lanes)),
                $access))]>;

// Padding is not written.
def StoreViewParts : Rule<(StoreByRoute ViewRoute_Parts, $place, $value, $access), [
  (Fold (From:$_last $value), (Each:$n (Range (PartsWithin (ViewedType $place)))),
    (StoreView (PlaceOfPart $place, $n), (spirv_CompositeExtract $value, (spirv_indices (List $n))),
               $access))]>;

def StoreViewCell : Rule<(StoreByRoute ViewRoute_Cell, $place, $value, $access), [
  (StorePiece $place, 0, (NumberAs (CanonicalCell $place), $value), $access)]>;

def StoreViewCells : Rule<(StoreByRoute ViewRoute_Cells, $place, $value, $access), [
  (SplitIntoCells:$cells (CanonicalCell $place), $value),
  (Fold (From:$_last $value), (Each:$cell $cells), (Each:$n (Range (Length $cells))),
    (StorePiece $place, $n, $cell, $access))]>;

// Other invocations may store to the rest of the cell, so the old bits are cleared and the new ones
// set by atomics.
def StoreViewBits : Rule<(StoreByRoute ViewRoute_Bits, $place, (Typed:$value $type), ?), [
  (CanonicalCell:$cell $place),
  (CarrierWord:$word $cell),
  (LowMask:$mask (BitWidth $type)),
  (ScopeOfSharedCells:$scope),
  (Is (CellAndShift $place), (List $pointer, $shift)),
  (BitsInWord:$narrow $value),
  (Cond:$bits (Eq $word, I32), $narrow, (As $word, (spirv_UConvert $narrow))),
  (spirv_Not:$kept (spirv_ShiftLeftLogical (SpirvInt $word, $mask), $shift)),
  (spirv_AtomicAnd $pointer, (SameBitsAs $cell, $kept), (memory_scope $scope)),
  (spirv_AtomicOr $pointer, (SameBitsAs $cell, (spirv_ShiftLeftLogical $bits, $shift)),
                  (memory_scope $scope))]>;

#endif
