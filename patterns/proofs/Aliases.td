// The views of one buffer that alias unification rewrites, and claims about their bytes.
#ifndef SPIRULE_PROOFS_ALIASES
#define SPIRULE_PROOFS_ALIASES
include "proofs/Formats.td"
include "proofs/Pointers.td"
include "rules/aliases/Halves.td"
include "rules/aliases/Unify.td"

//===- Places ---------------------------------------------------------------------------------===//

def : AsksTarget<UsesVulkanMemoryModel>;
def : AsksTarget<UnpacksHalves>;
// Unpacked halves are only converted, by an op that would flush them too.
def AsksForNoMode : Fn<[Value, Capability], Bool, (ins ?, ?), [(Use false)]>;
multiclass ViewClaim<list<dag> steps>
    : Claim<steps, [StandIn<AsksFor, AsksForNoMode>], UnifyAliases>;

// An f16 may be stored by way of an f32, which keeps a NaN but not its bits.
defm AnyButHalfNaNs : DefineBuilder<[Type], Value, (ins $type), [
  (AnyDefined:$value $type),
  (When (And (Contains (ScalarTypesOf $type), F16), (UnpacksHalves)),
        (Map (Each:$lane (ScalarsOf $value)),
             (Suppose (Not (And (Eq (TypeOf $lane), F16), (BitsAreNaN F16, (NumberOf $lane))))))),
  (Use $value)]>;

defm Points : Means<[alias_twin, alias_blocks], (ins $pointer), [(List $pointer)]>;
defm Memory : Means<[alias_place], (ins $block, ?, $index, $first), [
  (Add:$address (NumberOf $block), (Add (Mul (NumberOf $index), (alias_unit $_op)),
                                        (alias_offset $_op))),
  (Ensure (Or (Eq $first, $block), (Eq (NumberOf $first), $address)),
          "a place's own pointer is elsewhere"),
  (List (ScalarFrom resultType, $address, (IsPoison $index)))]>;

// The place of a type in a view, at any index whose bytes an i32 can count.
defm AnyPlace : DefineBuilder<[Type, Type, Int, Int], Value, (ins $type, $element, $unit, $offset),
                              [
  (BlockAtZero:$block $element, StorageClass_StorageBuffer), (AnyConverted:$index I32),
  (Suppose (Not (IsPoison $index))),
  (Suppose (LessU (NumberOf $index), (Div (Sub (Shl 1, 31), 256), (Max $unit, 1)))),
  (As (PointerType $type, StorageClass_StorageBuffer),
      (alias_place $block, (SpirvInt I32, 0), $index, $block, (alias_unit $unit),
                   (alias_offset $offset), (alias_spacing 0),
                   (alias_shared (Eq (EachOf (Range 2)), 1))))]>;

defvar somePlace = [
  (EachOf:$type (List I8, I16, F16, F32, I64, (VectorType (List 2), I16),
                      (VectorType (List 2), F16),
                      (VectorType (List 4), F32))),
  (EachOf:$element (List I8, I16, I32, I64, (VectorType (List 2), F32))),
  (SizeInBytes:$size $type), (Max:$span $size, (SizeInBytes $element)),
  // In an array of its own type, or of structs that it is a late member of.
  (Cond:$given (Eq (EachOf (Range 2)), 0), (AnyPlace $type, $element, $size, 0),
               (AnyPlace $type, $element, 48, (Add 16, $size))),
  (SettledPlace:$place $given),
  (OpenWindow (BitAnd (NumberOf $given), (Neg $span)), $span, 8, StorageClass_StorageBuffer)];
defm ViewsLoad : ViewClaim<somePlace # [
  (Refines (List (LoadView $place, Absent)), (Within (List (spirv_Load $given))))]>;
// The analysis lets a store into a part of a cell only where atomics reach that cell.
defm ViewsStore : ViewClaim<somePlace # [
  (Suppose (Or (Matches $element, (Or I32, I64)), (AtMost (BitWidth $element), (BitWidth $type)))),
  (AnyButHalfNaNs:$value $type), (StoreView $place, $value, Absent),
  (Refines (List), (Within (spirv_Store $given, $value), (List)))]>;

defm NumbersSplitIntoCells : ViewClaim<[
  (EachOf:$width (List 8, 16)), (EachOf:$cell (List (SignedType $width), (UnsignedType $width))),
  (AnyConverted:$value I32),
  (Map (Each:$want (Regrouped (VectorType (List (Div 32, $width)), $cell), (List $value))),
       (Each:$have (SplitIntoCells $cell, $value)), (EnsureSame $want, $have, "a cell"))]>;
defm CellsJoinIntoNumbers : ViewClaim<[
  (EachOf:$width (List 8, 16)), (EachOf:$cell (List (SignedType $width), (UnsignedType $width))),
  (Map:$cells (Each:$_n (Range (Div 32, $width))), (AnyConverted $cell)),
  (EnsureSame (At (Regrouped I32, $cells), 0), (JoinedCells I32, $cells), "the number")]>;
defm RunsOfLanesAreTaken : ViewClaim<[
  (AnyConverted:$vector (VectorType (List 4), I32)), (EachOf:$count (List 1, 2, 4)),
  (EachOf:$first (Range (Sub 5, $count))),
  (Map (Each:$want (Take (Drop (ScalarsOf $vector), $first), $count)),
       (Each:$have (ScalarsOf (LanesFrom $vector, $first, $count))),
       (EnsureSame $want, $have, "a lane"))]>;
defm WordsGiveTheirNumbers : ViewClaim<[
  (EachOf:$type (List I8, F16, F32, I32)), (AnyConverted:$word (EachOf (List I32, I64))),
  (EnsureSame (ScalarFrom $type, (NumberOf $word), false), (NumberInWord $type, $word),
              "the number")]>;
defm TwinsPointAlike : ViewClaim<[
  (AnyConverted:$pointer (InBuffer I32)),
  (EnsureSame $pointer, (TwinPointer (InBuffer (EachOf (List I32, F32))), $pointer),
              "the pointer")]>;
defm ChainsGoOn : ViewClaim<[
  (AnyPlace:$place (ArrayType I32, 8, 4), I32, 32, 0), (AnyConverted:$index I32),
  (Suppose (LessU (NumberOf $index), 8)),
  (ChainedPlace:$next (ChainedPlace $place, (List), true), (List $index), false),
  (Ensure (Eq (NumberOf $next), (Add (NumberOf $place), (Mul (NumberOf $index), 4))),
          "the place is elsewhere"),
  (Ensure (non_uniform $next), "it drops `NonUniform`")]>;

defm ViewsIndex : ViewClaim<[
  (EachOf:$stride (List 4, 12, 16)),
  (AnyPlace:$place (ArrayType I32, 8, $stride), I32, (EachOf (List 0, 16, 24)), 8),
  (AnyConverted:$index (EachOf (List I8, I32, (SignedType 32), I64))),
  (Suppose (LessU (NumberOf $index), 8)),
  (Ensure (Eq (NumberOf (IndexedPlace $place, $index)),
              (Add (NumberOf $place), (Mul (NumberOf $index), $stride))),
          "the place is elsewhere")]>;
defm ViewsScale : ViewClaim<[
  (AnyConverted:$index I32), (EachOf:$factor (List 0, 1, 12)), (EachOf:$addend (List 0, 5)),
  (EnsureSame (ScalarFrom I32, (Add (Mul (NumberOf $index), $factor), $addend), false),
              (ScaledIndex $index, $factor, $addend), "the index")]>;
defm ViewsOfAddresses : ViewClaim<[
  (PointerType:$pointer I32, StorageClass_PhysicalStorageBuffer),
  (AnyConverted:$address $pointer), (SameBitsAs:$bits (EachOf (List I64, wordPair)), $address),
  (EnsureSame $address, (ConvertedFrom $pointer, (Regrouped $pointer, (ScalarsOf $bits))),
              "the bits"),
  (EnsureSame $address, (SameBitsAs $pointer, $bits), "the address")]>;
defm ViewsStart : ViewClaim<[
  (BlockAtZero:$block I32, StorageClass_StorageBuffer),
  (Ensure (Eq (NumberOf (PlaceOfBlock (TypeOf $block), $block, false)), 0),
          "the place is elsewhere")]>;
defm ViewsCount : ViewClaim<[
  (EachOf:$size (List 1, 4)), (EachOf:$offset (List 0, 16)), (EachOf:$stride (List 4, 16, 32)),
  (AnyConverted:$length I32),
  (Mul:$bytes (Unsigned (NumberOf $length), 32), $size),
  (EnsureSame (ScalarFrom I32, (DivU (Max (Sub $bytes, $offset), 0), $stride), false),
              (RescaledLength $length, $size, $offset, $stride), "the length")]>;

//===- Instances ------------------------------------------------------------------------------===//

// (AnyPlaceInWindow type, element) opens a window on the canonical elements around it.
defm AnyPlaceInWindow : DefineBuilder<[Type, Type], Value, (ins $type, $element), [
  (SizeInBytes:$size $type), (Max:$span $size, (SizeInBytes $element)),
  (AnyPlace:$place $type, $element, $size, 0),
  (OpenWindow (BitAnd (NumberOf $place), (Neg $span)), $span, 8, StorageClass_StorageBuffer),
  (Use $place)]>;
defm AnyViewPointer : DefineBuilder<[Type], Value, (ins $type), [
  (AnyPlaceInWindow $type, (EachOf (List I32, wordPair)))]>;
// The analysis lets an atomic through only on cells of its own size and kind.
defm AnyViewOfCell : DefineBuilder<[Type], Value, (ins $type), [
  (Cond:$cell (IsFloat $type), $type, (IntType (BitWidth $type))),
  (AnyPlaceInWindow $type, (EachOf (List $cell, (VectorType (List 4), $cell))))]>;

// A whole view, its twin, or one of an array of blocks.
defm AnyViewOfBlock : DefineBuilder<[Int], Value, (ins $kind), [
  (EachBlock:$view), (BlockAtZero:$block (EachOf (List I32, wordPair)), StorageClass_StorageBuffer),
  (Cond (Eq $kind, 0), (PlaceOfBlock (InBuffer $view), $block, false),
  (Cond (Eq $kind, 1),
        (As (InBuffer $view), (alias_twin (AnyDefined (PointerType $view, StorageClass_Uniform)))),
        (As (InBuffer (ArrayType $view, 4, 0)),
            (alias_blocks (AnyDefined (InBuffer (ArrayType (PointeeOf (TypeOf $block)), 4,
                                                           0)))))))]>;
defm AnyViewChainBase : DefineBuilder<[], Values, (ins), [
  (EachOf:$kind (Range 3)),
  (Concat (Concat (List (AnyViewOfBlock $kind)),
                  (Cond (Eq $kind, 2), (List (AnySmallIndex 4)), (List))), (EachChainInBlock))]>;
defm AnyBoundBlock : DefineBuilder<[], Value, (ins), [(AnyViewOfBlock (EachOf (Range 2)))]>;
def AnyArrayLength : Rule<(Instance spirv_ArrayLength, ?), [
  (Remember "size", (List (AnyDefined I32))),
  (spirv_ArrayLength (AnyBoundBlock), (array_member 1))]>;
foreach op = [alias_place, alias_twin, alias_blocks] in
  def Any_ # op : Rule<(Instance op, ?), [
    (AnyViewOfBlock !cond(!eq(op, alias_place): 0, !eq(op, alias_twin): 1, true: 2))]>;
defm SomeViews : Define<[OpName], Types, (ins ?), [
  (StructType:$view Absent, (List I32, (RuntimeArrayType wordPair, 8)), (List 0, 16), (List)),
  (List (InBuffer $view), (InBuffer (ArrayType $view, 4, 0)))]>;

defvar inViews = [StandIn<AnyPointer, AnyViewPointer>, StandIn<AnyWordPointer, AnyViewOfCell>,
                  StandIn<AnyChainBase, AnyViewChainBase>, StandIn<SampleTypes, SomeViews>,
                  StandIn<AnyStored, AnyButHalfNaNs>];
def : StandInsFor<["rules/aliases/"], inViews>;
// Two views need two windows, but this rule only builds a load and a store.
defm AnyViewAnywhere : DefineBuilder<[Type], Value, (ins $type), [
  (Cond (Eq (EachOf (Range 2)), 0), (AnyPlace $type, I32, (SizeInBytes $type), 0),
        (AnyOpaque (InBuffer $type)))]>;
def : StandInsFor<["UnifyCopyMemory"], [StandIn<AnyPointer, AnyViewAnywhere>]>;

#endif
