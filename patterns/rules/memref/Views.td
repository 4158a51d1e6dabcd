// Ops that see a memref's base anew, or ask about it.
#ifndef SPIRULE_RULES_MEMREF_VIEWS
#define SPIRULE_RULES_MEMREF_VIEWS
include "ops/Arith.td"
include "rules/memref/Elements.td"
include "rules/types/Bits.td"

// The ranked memref that a value is, or that it was cast from.
def RankedSource : Fn<[Value], Value>;
def RankedAlready : Rule<(RankedSource (Typed:$memref IsMemRef)), [(Use $memref)]>;
def RankedBeforeCast : Rule<(RankedSource (memref_cast $source)), [(RankedSource $source)],
                            over = [RankedAlready]>;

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

// A pointer in another of OpenCL's storage classes, which all lie in Generic.
def PointerCastTo : Builder<[Type, Value], Value,
    (ins (PointerType:$to $pointee, $class), (Typed:$pointer (PointerType ?, $from))), [
  (Cond:$generic (Eq $from, StorageClass_Generic), $pointer,
        (As (PointerType $pointee, StorageClass_Generic), (spirv_PtrCastToGeneric $pointer))),
  (Cond (Eq $class, StorageClass_Generic), $generic, (As $to, (spirv_GenericCastToPtr $generic)))]>;

defvar withinGeneric = (Or StorageClass_Generic, StorageClass_CrossWorkgroup,
                           StorageClass_Workgroup,
                           StorageClass_Function);

let group = MemRefToSPIRV in {
  //===- In MLIR's passes, where a memref is only a pointer -----------------------------------===//

  def CastSamePointer : OpByOpRule<(memref_cast:$op $source), [
    (If (Eq (Convert (TypeOf $op)), (Convert (TypeOf $source)))), (Lowered $source)]>;

  def CastPointerClass : OpByOpRule<(memref_memory_space_cast:$op (Typed:$source $from)), [
    (If HasPlainPointers), (Is (ClassOfMemRef $from), withinGeneric),
    (Is (ClassOfMemRef (TypeOf $op)), withinGeneric),
    (PointerCastTo (Convert (TypeOf $op)), (Lowered $source))]>;

  // The pointer takes in a dynamic offset. A static one stays in the type, where accesses add it.
  def ReinterpretPointer
      : OpByOpRule<(memref_reinterpret_cast:$op $source, $offsets, ?, ?,
                                                (static_offsets (List $offset)),
                                                (static_sizes ?), (static_strides ?)), [
    (Convert:$pointer (TypeOf $op)), (If (Eq $pointer, (Convert (TypeOf $source)))),
    (Is (LayoutOf (TypeOf $op)), (StridedAttr ?, $typed)),
    (Or:$stays (Eq $offset, 0), (Ne $typed, Dynamic)),
    (If (Or $stays, (And (Eq (IndexingOf $pointer), Indexing_Pointer),
                         (Eq (ElementMemoryBits (UnitOfBase $pointer)),
                             (ElementMemoryBits (ElementType (TypeOf $op))))))),
    (Lowered:$base $source),
    (Cond $stays, $base,
          (As $pointer, (spirv_InBoundsPtrAccessChain $base,
                            (Last (MixedFields (List $offset), $offsets)))))]>;

  def PointerAsIndex : OpByOpRule<(memref_extract_aligned_pointer_as_index $source), [
    (spirv_ConvertPtrToU $source)]>;

  //===- In a whole program -------------------------------------------------------------------===//

  def LowerCast : WholeProgramRule<(memref_cast:$op $source), [
    (RankedSource:$ranked $source),
    (Retyped (Cond (IsMemRef (TypeOf $op)), (TypeOf $op), (TypeOf $ranked)), $ranked)]>;
  // The base knows its class.
  def LowerMemorySpaceCast : WholeProgramRule<(memref_memory_space_cast:$op $source), [
    (Retyped (TypeOf $op), $source)]>;
  def LowerAssumeAlignment
      : WholeProgramRule<(memref_assume_alignment $memref, (memref_assumed ?)), [
    (Use $memref)]>;
  def LowerDistinctObjects : WholeProgramRule<(memref_distinct_objects $memrefs), [(Use $memrefs)]>;

  def LowerSubview
      : WholeProgramRule<(memref_subview:$op $source, $offsets, $sizes, $steps,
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
      : WholeProgramRule<(memref_reinterpret_cast:$op $source, $offsets, $sizes, $strides,
                             (static_offsets $knownOffsets), (static_sizes $knownSizes),
                             (static_strides $knownStrides)), [
    (ViewOf (TypeOf $op), (RankedSource $source), (Last (MixedFields $knownOffsets, $offsets)),
            (MixedFields $knownSizes, $sizes), (MixedFields $knownStrides, $strides))]>;

  def LowerCollapseShape
      : WholeProgramRule<(memref_collapse_shape:$op $source, (reassociation (ArrayAttr $groups))), [
    (SizesOf:$sizes $source), (StridesOf:$strides $source),
    (ViewOf (TypeOf $op), $source, (OffsetOf $source),
            (Map (Each:$group $groups),
                 (Fold (From:$product (IndexConstant 1)),
                       (Each:$size (PickDims $sizes, (DimsOfGroup $group))),
                       (spirv_IMul $product, $size))),
            (Map (Each:$dims $groups), (CollapsedStride (DimsOfGroup $dims), $sizes, $strides)))]>;

  def LowerExpandShape
      : WholeProgramRule<(memref_expand_shape:$op $source, $dynamic,
                                                  (reassociation (ArrayAttr $groups)),
                                                  (static_output_shape $known)), [
    (MixedFields:$sizes $known, $dynamic),
    (ViewOf (TypeOf $op), $source, (OffsetOf $source), $sizes,
            (Cond (Eq (Length $groups), 0), $sizes,
                  (FlatMap (Each:$group $groups), (Each:$stride (StridesOf $source)),
                           (DenseStrides (PickDims $sizes, (DimsOfGroup $group)), $stride))))]>;

  def LowerReshape : WholeProgramRule<(memref_reshape:$op $source, $shape), [
    (RankedSource:$ranked $source), (RankOfType:$rank (TypeOf $op)),
    (Map:$sizes (Each:$dim (Range $rank)),
         (LoweredIndex (LoadElement $shape, (List (Lift IndexType, (IndexConstant $dim))),
                                    PlainAccess))),
    (ViewOf (TypeOf $op), $ranked, (OffsetOf $ranked), $sizes,
            (DenseStrides $sizes, (IndexConstant 1)))]>;

  def LowerMemRefTranspose
      : WholeProgramRule<(memref_transpose:$op $source,
                             (memref_permutation (AffineMapAttr ?, ?, $results))), [
    (Map:$dims (Each:$result $results), (Is $result, (AffineDim $dim)), (Use $dim)),
    (ViewOf (TypeOf $op), $source, (OffsetOf $source), (PickDims (SizesOf $source), $dims),
            (PickDims (StridesOf $source), $dims))]>;

  def LowerView : WholeProgramRule<(memref_view:$op $source, $shift, $sizes), [
    (Fold:$bytes (From:$sum (spirv_IAdd $shift, (OffsetOf $source))),
                 (Each:$earlier (ByteShiftOf $source)),
          (spirv_IAdd $sum, $earlier)),
    (PartsOfNew:$parts (TypeOf $op), (BaseOf $source), (Map (Each:$size $sizes), (Lowered $size))),
    (Pack (TypeOf $op), (Concat $parts, (List $bytes)))]>;

  def LowerStridedMetadata : WholeProgramRule<(memref_extract_strided_metadata:$op $source), [
    (Concat (List (ViewOf (TypeOf (At (ResultsOf $op), 0)), $source, (IndexConstant 0), (List),
                          (List)),
                  (OffsetOf $source)),
            (Concat (SizesOf $source), (StridesOf $source)))]>;

  def LowerDim : WholeProgramRule<(memref_dim $source, $index), [
    (SizeAtIndex (SizesOf (RankedSource $source)), $index)]>;
  def LowerKnownDim : WholeProgramRule<(memref_dim $source, (Const $dim)), [
    (SizeOfDim (RankedSource $source), $dim)]>;
  def LowerRank : WholeProgramRule<(memref_rank $source), [
    (IndexConstant (RankOfType (TypeOf (RankedSource $source))))]>;

  // Vulkan converts a device address only to 64 bits.
  def LowerPointerAsIndex : WholeProgramRule<(memref_extract_aligned_pointer_as_index $source), [
    (RankedSource:$memref $source), (BaseOf:$base $memref),
    (Fold (From:$address
            (Cond IsKernelTarget, (As LoweredIndexType, (spirv_ConvertPtrToU $base)),
            (Cond (Matches $base, (Typed (PointerType ?, StorageClass_PhysicalStorageBuffer))),
                  (ResizedUnsigned (As (Convert I64), (spirv_ConvertPtrToU $base)),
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
        (spirv_Select $condition, $a, (Reinterpreted $b, $type)),
        (Refuse "SPIR-V cannot choose between two buffers at run time; both must be views of "
                "one"))]>;
def EitherOfOneBase : Rule<(EitherBase ?, $base, $base), [(Use $base)], over = [EitherOfTwoBases]>;

let group = MemRefToSPIRV in
def SelectMemRef
    : WholeProgramRule<(arith_select $condition, (Typed:$a (MemRefType:$type ?, ?, ?, ?)), $b), [
  (MemRefOfParts $type,
    (Concat (List (EitherBase $condition, (BaseOf $a), (BaseOf $b))),
            (Map (Each:$x (Drop (Parts $a), 1)), (Each:$y (Drop (Parts $b), 1)),
                 (spirv_Select $condition, $x, $y))))]>;

#endif
