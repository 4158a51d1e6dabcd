// Ops that see a memref's base anew, or ask about it. The passes of spirule-opt leave them, since
// there a memref is only the pointer that its type says.
#ifndef SPIRULE_RULES_MEMREF_VIEWS
#define SPIRULE_RULES_MEMREF_VIEWS
include "ops/Arith.td"
include "rules/memref/Elements.td"
include "rules/scf/Carrying.td"
include "rules/types/Bits.td"

// The ranked memref that a value is, or that it was cast from.
def RankedSource : Fn<[Value], Value>;
def RankedAlready : Rule<(RankedSource (Typed:$memref IsMemRef)), [(Use $memref)]>;
def RankedBeforeCast : Rule<(RankedSource (memref_cast $source)), [
  (Cond (IsMemRef (TypeOf $source)), $source, (RankedSource $source))], over = [RankedAlready]>;

// The same elements under another ranked type.
def Retyped : Builder<[Type, Value], Value, (ins $type, $source), [
  (ViewOf $type, $source, (OffsetOf $source), (SizesOf $source), (StridesOf $source))]>;

// The values at these positions.
def PickDims : Fn<[Values, Ints], Values, (ins $values, $dims), [
  (Map (Each:$dim $dims), (At $values, $dim))]>;

// (CollapsedStride dims, sizes, strides) is the stride of the innermost of these dimensions that
// has more than one element, since the stride of any other may be anything.
def CollapsedStride : Builder<[Ints, Values, Values], Value,
    (ins (List $outer, (Rest $inner)), $sizes, $strides), [
  (Fold (From:$stride (At $strides, $outer)), (Each:$dim $inner),
        (spirv_Select (spirv_IEqual (At $sizes, $dim), 1), $stride, (At $strides, $dim)))]>;

// The bytes before a `memref.view` of this type, unless they are known to misalign its scalars.
def AlignedShift : Fn<[Type, Value], Value, (ins $type, $bytes), [
  (Div:$size (MemoryBits (ScalarPart (ElementType $type))), 8),
  (Cond (Eq (BitAnd (KnownOnes $bytes), (Sub (Max $size, 1), 1)), 0), $bytes,
        (Refuse (Join (List "its offset must be a multiple of ", (Decimal $size), " bytes"))))]>;

// Whether an `index` holds all that is asked of an address: all its bits, or only low ones.
def HoldsAddress : Fn<[Value], Bool, (ins $address), [
  (Cond (Or (Eq (LoweredIndexType), I64),
            (And IsKernelTarget, (Not (Meets (NeedCapability Capability_Int64)))),
            (All (Each:$user (OrElse (UsersOf $address), (List $address))),
                 (Matches $user, (Or arith_andi, arith_remui, arith_subi,
                                     (And (Or arith_index_cast, arith_index_castui),
                                          (Typed (IntType (Or 1, 8, 16, 32)))))))),
        true, (Refuse "an address does not fit an index of 32 bits; give --index-bits=64"))]>;

let group = CompileOnly in {
  def LowerCast : Rule<(memref_cast:$op $source), [
    (Is (TypeOf $op), (MemRefType:$type ?, ?, ?, ?)), (Retyped $type, (RankedSource $source))]>;
  def LowerCastToUnranked : Rule<(memref_cast:$op $source), [
    (Is (TypeOf $op), (UnrankedMemRefType ?, ?)), (RankedSource:$ranked $source),
    (Retyped (TypeOf $ranked), $ranked)]>;
  // The base knows its class.
  def LowerMemorySpaceCast : Rule<(memref_memory_space_cast:$op $source), [
    (Retyped (TypeOf $op), $source)]>;
  def LowerAssumeAlignment
      : Rule<(memref_assume_alignment $memref, (memref_assumed ?)), [
    (Use $memref)]>;
  def LowerDistinctObjects : Rule<(memref_distinct_objects $memrefs), [(Use $memrefs)]>;

  def LowerSubview
      : Rule<(memref_subview:$op $source, $offsets, $sizes, $steps,
                                 (static_offsets $knownOffsets),
                                 (static_sizes $knownSizes),
                                 (static_strides $knownSteps)), [
    (KeptDims:$kept $knownSizes, (ShapeOfType (TypeOf $op))),
    (StridesOf:$strides $source),
    (ViewOf (TypeOf $op), $source,
            (Displaced (OffsetOf $source), (MixedFields $knownOffsets, $offsets), $strides),
            (PickDims (MixedFields $knownSizes, $sizes), $kept),
            (PickDims (Map (Each:$stride $strides), (Each:$step (MixedFields $knownSteps, $steps)),
                           (spirv_IMul $stride, $step)), $kept))]>;

  def LowerReinterpretCast
      : Rule<(memref_reinterpret_cast:$op $source, $offsets, $sizes, $strides,
                 (static_offsets $knownOffsets), (static_sizes $knownSizes),
                 (static_strides $knownStrides)), [
    (ViewOf (TypeOf $op), (RankedSource $source), (Last (MixedFields $knownOffsets, $offsets)),
            (MixedFields $knownSizes, $sizes), (MixedFields $knownStrides, $strides))]>;

  def LowerCollapseShape
      : Rule<(memref_collapse_shape:$op $source, (reassociation (ArrayAttr $groups))), [
    (SizesOf:$sizes $source), (StridesOf:$strides $source),
    (ViewOf (TypeOf $op), $source, (OffsetOf $source),
            (Map (Each:$group $groups),
                 (Fold (From:$product (IndexConstant 1)),
                       (Each:$size (PickDims $sizes, (DimsOfGroup $group))),
                       (spirv_IMul $product, $size))),
            (Map (Each:$dims $groups), (CollapsedStride (DimsOfGroup $dims), $sizes, $strides)))]>;

  def LowerExpandShape
      : Rule<(memref_expand_shape:$op $source, $dynamic,
                                      (reassociation (ArrayAttr $groups)),
                                      (static_output_shape $known)), [
    (MixedFields:$sizes $known, $dynamic),
    (ViewOf (TypeOf $op), $source, (OffsetOf $source), $sizes,
            (Cond (Eq (Length $groups), 0), $sizes,
                  (FlatMap (Each:$group $groups), (Each:$stride (StridesOf $source)),
                           (DenseStrides (PickDims $sizes, (DimsOfGroup $group)), $stride))))]>;

  def LowerReshape : Rule<(memref_reshape:$op $source, $shape), [
    (RankedSource:$ranked $source), (RankOfType:$rank (TypeOf $op)),
    (Map:$sizes (Each:$dim (Range $rank)),
         (LoweredIndex (LoadElement $shape, (List (Lift IndexType, (IndexConstant $dim))),
                                    PlainAccess))),
    (ViewOf (TypeOf $op), $ranked, (OffsetOf $ranked), $sizes,
            (DenseStrides $sizes, (IndexConstant 1)))]>;

  def LowerMemRefTranspose
      : Rule<(memref_transpose:$op $source,
                 (memref_permutation (AffineMapAttr ?, ?, $results))), [
    (Map:$dims (Each:$result $results), (Is $result, (AffineDim $dim)), (Use $dim)),
    (ViewOf (TypeOf $op), $source, (OffsetOf $source), (PickDims (SizesOf $source), $dims),
            (PickDims (StridesOf $source), $dims))]>;

  def LowerView : Rule<(memref_view:$op $source, $shift, $sizes), [
    (Fold:$bytes (From:$sum (spirv_IAdd $shift, (OffsetOf $source))),
                 (Each:$earlier (ByteShiftOf $source)),
          (spirv_IAdd $sum, $earlier)),
    (PartsOfNew:$parts (TypeOf $op), (BaseOf $source), (Map (Each:$size $sizes), (Lowered $size))),
    (Pack (TypeOf $op), (Concat $parts, (List (AlignedShift (TypeOf $op), $bytes))))]>;

  def LowerStridedMetadata : Rule<(memref_extract_strided_metadata:$op $source), [
    (Concat (List (ViewOf (TypeOf (At (ResultsOf $op), 0)), $source, (IndexConstant 0), (List),
                          (List)),
                  (OffsetOf $source)),
            (Concat (SizesOf $source), (StridesOf $source)))]>;

  def LowerDim : Rule<(memref_dim $source, $index), [
    (SizeAtIndex (SizesOf (RankedSource $source)), $index)]>;
  def LowerKnownDim : Rule<(memref_dim $source, (Const $dim)), [
    (SizeOfDim (RankedSource $source), $dim)]>;
  def LowerRank : Rule<(memref_rank $source), [
    (IndexConstant (RankOfType (TypeOf (RankedSource $source))))]>;

  // Vulkan converts a device address only to 64 bits.
  def LowerPointerAsIndex : Rule<(memref_extract_aligned_pointer_as_index:$op $source), [
    (If (HoldsAddress $op)),
    (RankedSource:$memref $source), (BaseOf:$base $memref),
    (Fold (From:$address
            (Cond IsKernelTarget, (As LoweredIndexType, (spirv_ConvertPtrToU $base)),
            (Cond (Matches $base, (Typed (PointerType ?, StorageClass_PhysicalStorageBuffer))),
                  (ResizedUnsigned (As (IntType (HeldWidth 64)), (spirv_ConvertPtrToU $base)),
                                   LoweredIndexType),
                  (Refuse "only a PhysicalStorageBuffer memref has an address in Vulkan")))),
          (Each:$bytes (ByteShiftOf $memref)), (spirv_IAdd $address, $bytes))]>;
}

// (EitherBase condition, a, b): only a physical pointer can be chosen at run time.
def EitherBase : Builder<[Value, Value, Value], Value>;
def EitherOfTwoBases : Rule<(EitherBase $condition, (Typed:$a (PointerType:$type ?, $class)), $b), [
  (Cond (And (Matches $b, (Typed (PointerType ?, $class))),
             (Or (Eq $class, StorageClass_PhysicalStorageBuffer),
                 (And IsKernelTarget, (Ne (IndexingOf $type), Indexing_Single)))),
        (spirv_Select $condition, (AsDeclared (ChosenType $type), $a),
                      (AsDeclared (ChosenType $type), $b)),
        (Refuse "SPIR-V cannot choose between two buffers at run time; both must be views of "
                "one"))]>;
def EitherOfOneBase : Rule<(EitherBase ?, $base, $base), [(Use $base)], over = [EitherOfTwoBases]>;

let group = CompileOnly in
def SelectMemRef : Rule<(arith_select $condition, (Typed:$a (MemRefType:$type ?, ?, ?, ?)), $b), [
  (MemRefOfParts $type,
    (Concat (List (EitherBase $condition, (BaseOf $a), (BaseOf $b))),
            (Map (Each:$x (Drop (Parts $a), 1)), (Each:$y (Drop (Parts $b), 1)),
                 (spirv_Select $condition, $x, $y))))]>;

#endif
