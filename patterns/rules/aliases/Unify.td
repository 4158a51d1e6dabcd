// Rewrites the views of a descriptor set and binding onto its one canonical variable.
// engine/aliases groups the variables, checks that these rules can rewrite every use, and chooses
// the canonical one.
#ifndef SPIRULE_RULES_ALIASES_UNIFY
#define SPIRULE_RULES_ALIASES_UNIFY
include "rules/aliases/Halves.td"

// The attributes of the variable that takes this one's place. It fails on a variable that stays.
def CanonicalVariable : Prim<[Str], Attribute>, Partial, LooksAround;
// Whether a view's block has the same members as its canonical one.
def IsTwinView : Prim<[Str], Bool>, LooksAround;
// Whether a view's group stores something narrower than a cell.
def SharesCells : Prim<[Str], Bool>, LooksAround;
// The list without its repeated items.
def DistinctAttributes : Prim<[Attributes], Attributes>;

def Aliases : Group;
def UnifyAliases : Phase<[Aliases]> { let once = true; }

// A pointer into a view that is addressed by bytes.
defvar viewPlace = (alias_place ?, ?, ?, ?);

// A pointer of the canonical variable, under the type that it had in a twin view.
def TwinPointer : Builder<[Type, Value], Value, (ins $view, $pointer), [
  (Cond (Eq (TypeOf $pointer), $view), $pointer, (As $view, (alias_twin $pointer)))]>;

// (ChainedPlace place, indices, nonUniform): where an access chain leads from a place.
def ChainedPlace : Builder<[Value, Values, Bool], Value,
    (ins (alias_place:$place $block, $member, $index, $first), $indices, $nonUniform), [
  // The chain's own zero serves to choose the canonical block's member.
  (Cond:$zero (And (Matches (ViewedType $place), (StructType ?, ?, ?, ?)),
                   (Matches $indices, (List (Const 0), (Rest ?)))),
              (At $indices, 0), $member),
  (As:$start (TypeOf $place),
    (alias_place $block, $zero, (Cond (Eq $index, $member), $zero, $index), $first,
                 (alias_unit (alias_unit $place)), (alias_offset (alias_offset $place)),
                 (alias_spacing (alias_spacing $place)), (alias_shared (alias_shared $place)),
                 (non_uniform (Or $nonUniform, (non_uniform $place))))),
  (SettledPlace (Fold (From:$at $start), (Each:$step $indices), (IndexedPlace $at, $step)))]>;

// An atomic, on the cell at a place. Its other operands and its result keep their bits.
def AtomicOnCell : Builder<[Value], Value, (ins $op), [
  (Is (OperandsOf $op), (List $place, (Rest $values))),
  (CanonicalCell:$cell $place),
  (Map:$results (Each:$_result (ResultsOf $op)), (Use $cell)),
  (CanonicalPointer:$pointer $place, $cell),
  (Rebuild:$done $op, $results,
                 (Concat (List $pointer), (Map (Each:$value $values), (SameBitsAs $cell, $value)))),
  (Cond (Matches $results, (List)), $done, (SameBitsAs (TypeOf $op), $done))]>;

let group = Aliases in {

//===- Declarations ---------------------------------------------------------------------------===//

def UnifyVariable : Rule<(spirv_GlobalVariable:$op (sym_name $name), OtherAttrs), [
  (CanonicalVariable:$canonical $name),
  (If (Ne $canonical, (AttrsOf $op))),
  (When (Eq (sym_name $canonical), $name),
        (spirv_GlobalVariable (spirv_type (spirv_type $canonical)), (MoreAttrs $canonical)))]>;

def UnifyInterface : Rule<(spirv_EntryPoint:$op (execution_model $model), (spirv_fn $function),
                                                (spirv_interface (ArrayAttr $listed))), [
  (DistinctAttributes:$mended (Map (Each:$symbol $listed),
    (OrElse (Do (Is $symbol, (SymbolAttr $name, ?)),
                (SymbolAttr (sym_name (CanonicalVariable $name)), (List))),
            $symbol))),
  (If (Ne $mended, $listed)),
  (spirv_EntryPoint (execution_model $model), (spirv_fn $function),
                    (spirv_interface (ArrayAttr $mended)),
                    (MoreAttrs (WithEntry (AttrsOf $op), "interface", Absent)))]>;

//===- Pointers -------------------------------------------------------------------------------===//

def UnifyAddress : Rule<(spirv_mlir_addressof:$op (spirv_variable $name)), [
  (CanonicalVariable:$canonical $name),
  (TypeOf:$view $op),
  (Unless (And (Eq (sym_name $canonical), $name), (Eq (spirv_type $canonical), $view))),
  (As:$root (spirv_type $canonical), (spirv_mlir_addressof (spirv_variable (sym_name $canonical)))),
  (Cond (IsTwinView $name), (TwinPointer $view, $root),
        (Cond (Matches $view, (PointerType (StructType ?, ?, ?, ?), ?)),
              (PlaceOfBlock $view, $root, (SharesCells $name)),
              (As $view, (alias_blocks $root, (alias_shared (SharesCells $name))))))]>;

foreach chain = ["AccessChain", "InBoundsAccessChain"] in {
  defvar op = !cast<Op>("spirv_" # chain);
  def "Unify" # chain : Rule<(op:$op (And viewPlace, $place), $indices), [
    (ChainedPlace $place, $indices, (non_uniform $op))]>;
  def "Unify" # chain # "OfTwin" : Rule<(op:$op (alias_twin $pointer), $indices), [
    (TwinPointer (TypeOf $op), (op $pointer, $indices, (MoreAttrs (AttrsOf $op))))]>;
  def "Unify" # chain # "OfBlocks"
      : Rule<(op:$op (alias_blocks:$all $blocks), (List $which, (Rest $indices))), [
    (Is (TypeOf $all), (PointerType $array, $storage)),
    (PointerType:$view (ComponentOf $array), $storage),
    (spirv_AccessChain:$block $blocks, $which, (non_uniform (non_uniform $op))),
    (ChainedPlace (PlaceOfBlock $view, $block, (alias_shared $all)), $indices, (non_uniform $op))]>;
}

def UnifyCopiedPointer
    : Rule<(spirv_CopyObject:$op (And (Or viewPlace, (alias_twin ?), (alias_blocks ?)),
                                      $pointer)), [
  (Cond (Matches $pointer, viewPlace), (ChainedPlace $pointer, (List), (non_uniform $op)),
        $pointer)]>;

def UnifyArrayLength
    : Rule<(spirv_ArrayLength (alias_place:$place $block, ?, ?, ?), (array_member $n)), [
  (ViewedType:$type $place),
  (LeafBytes:$size (CanonicalElement $place)),
  (OffsetWithin:$offset $type, 0, $n),
  (StepWithin:$stride (ComponentAt $type, $n), 0),
  (RescaledLength (spirv_ArrayLength $block, (array_member 0)), $size, $offset, $stride)]>;
def UnifyArrayLengthOfTwin : Rule<(spirv_ArrayLength (alias_twin $block), (array_member $n)), [
  (spirv_ArrayLength $block, (array_member $n))]>;

//===- Accesses -------------------------------------------------------------------------------===//

def UnifyLoad : Rule<(spirv_Load:$op (And viewPlace, $place), OtherAttrs), [
  (LoadView $place, (AttrsOf $op))]>;

def UnifyStore : Rule<(spirv_Store:$op (And viewPlace, $place), $value, OtherAttrs), [
  (StoreView $place, $value, (AttrsOf $op))]>;

// One mask alone is for both the target and the source.
def UnifyCopyMemory
    : Rule<(spirv_CopyMemory:$op $target, $source, (memory_access $access),
                                 (spirv_alignment $alignment),
                                 (source_memory_access $ownAccess),
                                 (source_alignment $ownAlignment)), [
  (If (Or (Matches $target, viewPlace), (Matches $source, viewPlace))),
  (Ne:$hasOwn (Lookup (AttrsOf $op), "source_memory_access"), Absent),
  (spirv_Load:$value $source, (memory_access (Cond $hasOwn, $ownAccess, $access)),
                     (spirv_alignment (Cond $hasOwn, $ownAlignment, $alignment))),
  (spirv_Store $target, $value, (memory_access $access), (spirv_alignment $alignment))]>;

foreach name = ["IIncrement", "IDecrement", "Load"] in
  def UnifyAtomic # name
      : Rule<(!cast<Op>("spirv_Atomic" # name):$op viewPlace, OtherAttrs), [(AtomicOnCell $op)]>;
foreach name = ["And", "IAdd", "ISub", "Or", "SMax", "SMin", "UMax", "UMin", "Xor", "Exchange",
                "Store"] in
  def UnifyAtomic # name
      : Rule<(!cast<Op>("spirv_Atomic" # name):$op viewPlace, ?, OtherAttrs), [(AtomicOnCell $op)]>;
foreach name = ["FAdd", "FMin", "FMax"] in
  def UnifyAtomic # name
      : Rule<(!cast<Op>("spirv_EXT_Atomic" # name):$op viewPlace, ?, OtherAttrs),
             [(AtomicOnCell $op)]>;
foreach name = ["CompareExchange", "CompareExchangeWeak"] in
  def UnifyAtomic # name
      : Rule<(!cast<Op>("spirv_Atomic" # name):$op viewPlace, ?, ?, OtherAttrs),
             [(AtomicOnCell $op)]>;

} // group = Aliases

#endif
