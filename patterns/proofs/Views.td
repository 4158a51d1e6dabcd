// What the ops mean that see a memref anew, or ask about it.
#ifndef SPIRULE_PROOFS_VIEWS
#define SPIRULE_PROOFS_VIEWS
include "proofs/MemRefs.td"
include "rules/memref/Views.td"
include "rules/vector/Memory.td"

// (Viewing source, offset, sizes, strides). The stride of a single element may be anything.
defm Viewing : Define<[Value, Value, Values, Values], Values,
                      (ins $source, $offset, $sizes, $strides), [
  (Concat (Concat (Concat (Take (Described $source), 2), (List $offset)), $sizes),
          (Map (Each:$size $sizes), (Each:$stride $strides),
               (PoisonedIf (Or (IsPoison $size), (Eq (NumberOf $size), 1)), $stride)))]>;
// A descriptor that an op promises to be as its result's type says. MLIR's passes keep no other
// fields than those.
defm AsPromised : DefineBuilder<[Type, Values], Values, (ins $type, $fields), [
  (Map (Each:$field (Drop $fields, 2)), (Each:$n (FieldsOfType $type)),
       (Ensure (Or (Eq $n, Dynamic), (IsPoison $field), (Eq $n, (NumberOf $field))),
               "a memref is not as its type says")),
  (Concat (Take $fields, 2),
          (Map (Each:$held (Drop $fields, 2)), (Each:$m (FieldsOfType $type)),
               (PoisonedIf (And (Eq $m, Dynamic), (Not WholeProgram)), $held)))]>;
defm ProductOfIndices : DefineBuilder<[Values], Value, (ins $factors), [
  (Fold (From:$product (IndexScalar 1)), (Each:$factor $factors), (arith_muli $factor, $product))]>;
defm StridesOfSizes : DefineBuilder<[Values], Values, (ins $sizes), [
  (Map (Each:$d (Range (Length $sizes))), (ProductOfIndices (Drop $sizes, (Add $d, 1))))]>;
defm AtEach : Define<[Values, Ints], Values, (ins $values, $places), [
  (Map (Each:$place $places), (At $values, $place))]>;
defvar groupsOfOp = (Is (reassociation $_op), (ArrayAttr $groups));

defm Views : Means<[memref_cast, memref_memory_space_cast, memref_assume_alignment],
                   (ins $source), [
  (AsPromised resultType, (Viewing $source, (DescribedOffset $source), (DescribedSizes $source),
                                   (DescribedStrides $source)))]>;
defm Views : Means<[memref_distinct_objects], (ins $memrefs), [(Use $memrefs)]>;
defm Views : Means<[memref_subview], (ins $source, $offsets, $sizes, $steps), [
  (KeptDims:$kept (static_sizes $_op), (ShapeOfType resultType)),
  (Viewing $source, (OffsetAt $source, (Filled (static_offsets $_op), $offsets)),
           (AtEach (Filled (static_sizes $_op), $sizes), $kept),
           (AtEach (Map (Each:$step (Filled (static_strides $_op), $steps)),
                        (Each:$stride (DescribedStrides $source)), (arith_muli $step, $stride)),
                   $kept))]>;
defm Views : Means<[memref_reinterpret_cast], (ins $source, $offsets, $sizes, $strides), [
  (AsPromised resultType, (Viewing $source, (Last (Filled (static_offsets $_op), $offsets)),
                                   (Filled (static_sizes $_op), $sizes),
                                   (Filled (static_strides $_op), $strides)))]>;
// The dimensions of a group lie one within the other, but for those of a single element.
defm Views : Means<[memref_collapse_shape], (ins $source), [
  groupsOfOp, (DescribedSizes:$sizes $source), (DescribedStrides:$strides $source),
  (Viewing $source, (DescribedOffset $source),
    (Map (Each:$group $groups), (ProductOfIndices (AtEach $sizes, (DimsOfGroup $group)))),
    (Map (Each:$dims $groups),
      (Fold (From:$step (At $strides, (At (DimsOfGroup $dims), 0))), (Each:$d (DimsOfGroup $dims)),
            (Whichever (Ne (NumberOf (At $sizes, $d)), 1), (At $strides, $d), $step))))]>;
defm Views : Means<[memref_expand_shape], (ins $source, $dynamic), [
  groupsOfOp, (Filled:$sizes (static_output_shape $_op), $dynamic),
  (Viewing $source, (DescribedOffset $source), $sizes,
    (Cond (Eq (Length $groups), 0), $sizes,
      (FlatMap (Each:$group $groups), (Each:$stride (DescribedStrides $source)),
        (Map (Each:$rows (StridesOfSizes (AtEach $sizes, (DimsOfGroup $group)))),
             (arith_muli $rows, $stride)))))]>;
defm Views : Means<[memref_reshape], (ins $source, $shape), [
  (Map:$sizes (Each:$d (Range (RankOfType resultType))),
              (SeenAsIndex (memref_load $shape, (List (IndexScalar $d))))),
  (AsPromised resultType,
              (Viewing $source, (DescribedOffset $source), $sizes, (StridesOfSizes $sizes)))]>;
defm Views : Means<[memref_transpose], (ins $source), [
  (MappedDims:$order (memref_permutation $_op)),
  (Viewing $source, (DescribedOffset $source), (AtEach (DescribedSizes $source), $order),
           (AtEach (DescribedStrides $source), $order))]>;
defm Views : Means<[memref_view], (ins $source, $shift, $dynamic), [
  (Filled:$sizes (ShapeOfType resultType), $dynamic),
  (Replace (Viewing $source, (IndexScalar 0), $sizes, (StridesOfSizes $sizes)), 1,
           (arith_addi (At (Described $source), 1), (OffsetAt $source, (List $shift))))]>;
defm Views : Means<[memref_extract_strided_metadata], (ins $source), [
  (Concat (Viewing $source, (IndexScalar 0), (List), (List)), (Drop (Described $source), 2))]>;
defm Views : Means<[memref_dim], (ins $source, $index), [
  (Ensure (LessU (DefinedNumber $index), (RankOfType (TypeOf $source))), "there is no such size"),
  (List (ScalarAt (DescribedSizes $source), (NumberOf $index)))]>;
defm Views : Means<[memref_extract_aligned_pointer_as_index], (ins $source), [
  (List (arith_addi (At (Described $source), 0), (At (Described $source), 1)))]>;
defm Views : Means<[vector_type_cast], (ins $source), [
  (Filled:$sizes (ShapeOfType resultType), (List)),
  (Viewing $source, (IndexScalar 0), $sizes, (StridesOfSizes $sizes))]>;
defm Views : Means<[memref_rank], (ins $source), [
  (List (IndexScalar (RankOfType (TypeOf $source))))]>;

//===- Which are tried ------------------------------------------------------------------------===//

defvar openRow = Buffer<(List Dynamic), I32, (StridedAttr (List Dynamic), Dynamic)>.type;
defvar openBlock = Buffer<(List Dynamic, Dynamic, Dynamic), I32,
                          (StridedAttr (List Dynamic, Dynamic, Dynamic), Dynamic)>.type;
defvar denseMatrix = Buffer<(List Dynamic, Dynamic), I32>.type;
defm SomeMatrices : Define<[OpName], Types, (ins ?), [
  (List I1, fixedMatrix, denseMatrix, openMatrix)]>;
def : StandInsFor<["memref."], [StandIn<SampleTypes, SomeMatrices>]>;
// These only refuse.
defm AnyShift : Define<[Type, Value], Value, (ins ?, $bytes), [(Use $bytes)]>;
def : StandInEverywhere<AlignedShift, AnyShift>;
defm AnyAddress : Define<[Value], Bool, (ins ?), [(Use true)]>;
def : StandInEverywhere<HoldsAddress, AnyAddress>;

defm AnyOperands : DefineBuilder<[Ints], Values, (ins $numbers), [
  (AnyIndices (CountDynamic $numbers))]>;
defm Grouped : Define<[Ints], Attribute, (ins $dims), [
  (ArrayAttr (Map (Each:$d $dims), (IntAttr I64, $d)))]>;
defvar eitherCase = (Eq:$isFirst (EachOf (Range 2)), 0);
defvar open2 = (List Dynamic, Dynamic);

multiclass AnyWindow<Op op, dag source, dag result, dag offsets, dag sizes, dag strides> {
  def NAME : Rule<(Instance op, ?), [eitherCase,
    (Use:$at offsets), (Use:$extents sizes), (Use:$steps strides),
    (As result, (op (AnySource source), (AnyOperands $at), (AnyOperands $extents),
                    (AnyOperands $steps), (static_offsets $at), (static_sizes $extents),
                    (static_strides $steps)))]>;
}
defm AnySubview : AnyWindow<memref_subview, (EachOf (List fixedMatrix, openMatrix)),
  (Cond $isFirst, openMatrix, openRow), (List Dynamic, 2),
  (Cond $isFirst, open2, (List 1, Dynamic)),
  (Cond $isFirst, (List 3, Dynamic), open2)>;
defm AnyReinterpretCast : AnyWindow<memref_reinterpret_cast, (Use denseMatrix),
  (Cond $isFirst, openMatrix, fixedMatrix), (List (Cond $isFirst, Dynamic, 0)),
  (Cond $isFirst, open2, (List 6, 8)), (Cond $isFirst, open2, (List 8, 1))>;
def AnySpaceCast : Rule<(Instance memref_memory_space_cast, ?), [
  (Map:$types (Each:$_end (Range 2)), (MemRefType (List Dynamic), I32, Absent, (StorageClass
    (EachOf (List StorageClass_Generic, StorageClass_CrossWorkgroup, StorageClass_Workgroup,
                  StorageClass_Function))))),
  (As (Last $types), (memref_memory_space_cast (AnySource (At $types, 0))))]>;
def AnyCollapse : Rule<(Instance memref_collapse_shape, ?), [eitherCase,
  (As (Cond $isFirst, openRow, openMatrix),
      (memref_collapse_shape (AnySource openBlock), (reassociation (ArrayAttr
        (Cond $isFirst, (List (Grouped (Range 3))),
              (List (Grouped (Range 1)), (Grouped (List 1, 2))))))))]>;
def AnyExpansion : Builder<[Int], Value>;
def AnyExpand : Rule<(Instance memref_expand_shape, ?), [(AnyExpansion (EachOf (Range 3)))]>;
def AnyExpansionOfOne : Rule<(AnyExpansion 2), [
  (As Buffer<(List 1, 1), I32>.type,
      (memref_expand_shape (AnySource Buffer<(List), I32>.type), (List),
                           (static_output_shape (List 1, 1)),
                           (reassociation (ArrayAttr (List)))))]>;
def AnyExpansionOfRows : Rule<(AnyExpansion $n), [(Eq:$isFirst $n, 0),
  (As openBlock,
      (memref_expand_shape (AnySource (Cond $isFirst, openRow, openMatrix)), (AnyIndices 3),
        (static_output_shape (Repeat Dynamic, 3)), (reassociation (ArrayAttr
          (Cond $isFirst, (List (Grouped (Range 3))),
                (List (Grouped (Range 2)), (Grouped (List 2))))))))]>;
def AnyReshape : Rule<(Instance memref_reshape, ?), [
  (As denseMatrix, (memref_reshape (AnySource fixedMatrix),
                                   (AnySource Buffer<(List 2),
                                                     (EachOf (List I32, IndexType))>.type)))]>;
def AnyMemRefTranspose : Rule<(Instance memref_transpose, ?), [
  (As openBlock, (memref_transpose (AnySource openBlock), (memref_permutation (AffineMapAttr 3, 0,
    (Map (Each:$d (List 1, 2, 0)), (AffineDim $d))))))]>;
def AnyView : Rule<(Instance memref_view, ?), [
  (EachOf:$type (List fixedMatrix, denseMatrix, Buffer<(List), I32>.type,
                      Buffer<(List Dynamic, 4), I32>.type)),
  (As $type, (memref_view (AnySource Buffer<(List Dynamic), I8>.type),
                          (AnyDefined IndexType), (AnyOperands (ShapeOfType $type))))]>;
def AnyTypeCast : Rule<(Instance vector_type_cast, ?), [
  (As Buffer<(List), (VectorType (List 6, 8), I32)>.type,
      (vector_type_cast (AnySource fixedMatrix)))]>;
def AnyMetadata : Rule<(Instance memref_extract_strided_metadata, ?), [
  (As (Concat (List Buffer<(List), I32>.type), (Repeat IndexType, 5)),
      (memref_extract_strided_metadata (AnySource (EachOf (List fixedMatrix, openMatrix)))))]>;
def AnyDistinctObjects : Rule<(Instance memref_distinct_objects, ?), [
  (As (List openRow, fixedMatrix),
      (memref_distinct_objects (AnySource openRow), (AnySource fixedMatrix)))]>;

defm NoSizesNoStrides : Claim<[
  (Ensure (Eq (Length (DenseStrides (List), (IndexConstant 1))), 0), "there is a stride")]>;

#endif
