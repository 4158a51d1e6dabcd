// The shapes, positions and masks on which the vector dialect's rules are proved.
#ifndef SPIRULE_PROOFS_SHAPES
#define SPIRULE_PROOFS_SHAPES
include "proofs/Vectors.td"
include "rules/vector/Splitting.td"

// Split vectors with a short last piece, whole ones, no lanes to speak of, and ranks 2 and 3.
defm ShapesOf : Define<[Type], Types, (ins $element), [
  (Concat (Map (Each:$n (List 6, 1, 2, 3, 4, 8, 9)), (VectorType (List $n), $element)),
          (List (VectorType (List), $element),
                (VectorType (List 2, 3), $element), (VectorType (List 3, 2), $element),
                (VectorType (List 2, 4), $element), (VectorType (List 2, 1, 3), $element),
                (VectorType (List 2, 2, 3), $element)))]>;
defm EachVectorLike : DefineBuilder<[Types], Type, (ins $types), [
  (EachSample:$type $types), (Suppose (Matches $type, (VectorType ?, ?))), (Use $type)]>;
defm EachVector : DefineBuilder<[], Value, (ins), [(AnySource (EachVectorLike (ShapesOf I8)))]>;
// (Shaped shape, like) is a vector of another type's elements, or for no dimensions one of them.
defm Shaped : Define<[Ints, Type], Type, (ins $shape, $like), [
  (Cond (Matches $shape, (List)), (ScalarOf $like), (VectorType $shape, (ScalarOf $like)))]>;
defm Bytes : Define<[Ints], Type, (ins $shape), [(Shaped $shape, I8)]>;
defvar someElementType = (EachLike:$element (List I8));
defvar likeVector = (TypeOf $vector);
defvar eachKind = (EachOf (List CombiningKind_add, CombiningKind_mul, CombiningKind_minui,
                                CombiningKind_minsi,
                                CombiningKind_maxui, CombiningKind_maxsi, CombiningKind_and,
                                CombiningKind_or,
                                CombiningKind_xor));
defm PerhapsOne : DefineBuilder<[Type], Values, (ins $type), [
  (Map (Each:$_n (Range (EachOf (Range 2)))), (AnySource $type))]>;

def SampleShapes : Rule<(SampleTypes (Or vector_broadcast, vector_splat, vector_shape_cast,
                                         vector_interleave,
                                         vector_deinterleave, vector_step)), [
  (Concat (Concat (List I8), (ShapesOf I8)),
          (List (VectorType (List 5), I8), (VectorType (List 10), I8),
                (VectorType (List 3), IndexType), (VectorType (List 5), IndexType)))]>;
def SampleWholeAndSplit : Rule<(SampleTypes (Or arith_constant, ub_poison)), [
  (Concat (Concat (SampleTypes arith_addi), (ShapesOf I8)),
          (List (TensorType (List 3), I8, Absent)))]>;
def SampleBitCasts : Rule<(SampleTypes vector_bitcast), [
  (FlatMap (Each:$bits (List 24, 48, 64, 128)),
    (Map (Each:$element (Filter (Each:$type (List I1, (IntType 2), (IntType 4), I8, (IntType 12),
                                                  I16,
                                                  I32, (IntType 48), I64, F32)),
                                (And (Eq (Rem $bits, (BitWidth $type)), 0),
                                     (AtMost $bits, (Mul 32, (BitWidth $type)))))),
         (VectorType (List (Div $bits, (BitWidth $element))), $element)))]>;

def AnyFromElements : Rule<(Instance vector_from_elements, $wanted), [
  (WantedOr:$type $wanted, (ShapesOf I8)), (Suppose (Matches $type, (VectorType ?, ?))),
  (As $type, (vector_from_elements (Map (Each:$scalar (ScalarTypesOf $type)),
                                        (AnySource $scalar))))]>;
def AnyToElements : Rule<(Instance vector_to_elements, ?), [
  (EachVector:$vector), (As (ScalarTypesOf (TypeOf $vector)), (vector_to_elements $vector))]>;
def AnyTranspose : Rule<(Instance vector_transpose, ?), [
  (EachVector:$vector), (Range:$dims (VectorRank $vector)),
  (Map:$order (Each:$_d $dims), (EachOf $dims)),
  (As (VectorType (Picked (DimsOf $vector), $order), (ScalarOf likeVector)),
      (vector_transpose $vector, (vector_permutation $order)))]>;
def AnyFlatTranspose : Rule<(Instance vector_flat_transpose, ?), [
  (EachLike:$rows (List 1, 2, 3)), (EachLike:$columns (List 1, 2, 3)), someElementType,
  (vector_flat_transpose (AnySource (Shaped (List (Mul $rows, $columns)), $element)),
                         (vector_rows $rows), (vector_columns $columns))]>;
def AnyVectorShuffle : Rule<(Instance vector_shuffle, ?), [
  (EachVectorLike:$type (List (Bytes (List 5)), (Bytes (List 1)), (Bytes (List 2)),
                              (Bytes (List 2, 3)), (Bytes (List 5, 3)))),
  (Is (VectorShape $type), (List $first, (Rest $row))), (EachOf:$second (List 1, 3, $first)),
  (Map:$mask (Each:$k (Range (EachOf (List 1, 2, 5)))),
             (Cond (Less $k, 2), (EachOf (List -1, 0, $first, (Sub $first, 1))),
                   (Rem $k, (Add $first, $second)))),
  (vector_shuffle (AnySource $type), (AnySource (Shaped (Concat (List $second), $row), $type)),
                  (vector_shuffle_mask $mask))]>;

defvar someSliced = (EachVectorLike (List (Bytes (List 3)), (Bytes (List 6)), (Bytes (List 3, 2)),
                                          (Bytes (List 2, 1, 3))));
defm EachBelow : DefineBuilder<[Ints], Ints, (ins $limits), [
  (Map (Each:$limit $limits), (EachOf (Range $limit)))]>;
defm EachSizeFrom : DefineBuilder<[Ints, Ints], Ints, (ins $offsets, $shape), [
  (Map (Each:$offset $offsets), (Each:$size $shape),
       (Add (EachOf (Range (Sub $size, $offset))), 1))]>;
def AnyExtractSlice : Rule<(Instance vector_extract_strided_slice, ?), [
  (AnySource:$vector someSliced), (DimsOf:$shape $vector),
  (Add:$count (EachOf (Range (Length $shape))), 1),
  (EachBelow:$offsets (Take $shape, $count)), (EachSizeFrom:$sizes $offsets, (Take $shape, $count)),
  (As (Shaped (Concat $sizes, (Drop $shape, $count)), likeVector),
      (vector_extract_strided_slice $vector, (vector_offsets $offsets), (vector_sizes $sizes),
                                    (vector_strides (Repeat 1, $count))))]>;
def AnyInsertSlice : Rule<(Instance vector_insert_strided_slice, ?), [
  (AnySource:$vector someSliced), (DimsOf:$shape $vector), (EachOf:$outer (Range (Length $shape))),
  (EachBelow:$offsets $shape), (EachSizeFrom:$sizes (Drop $offsets, $outer), (Drop $shape, $outer)),
  (vector_insert_strided_slice (AnySource (Shaped $sizes, likeVector)), $vector,
                               (vector_offsets $offsets),
                               (vector_strides (Repeat 1, (Length $sizes))))]>;

def AnyConstantMask : Rule<(Instance vector_constant_mask, ?), [
  (EachVectorLike:$type (ShapesOf I1)),
  (As $type, (vector_constant_mask (mask_dim_sizes
      (EachBelow (Map (Each:$n (RankedShape $type)), (Add $n, 1))))))]>;
def AnyCreateMask : Rule<(Instance vector_create_mask, ?), [
  (EachVectorLike:$type (ShapesOf I1)),
  (As $type, (vector_create_mask (Map (Each:$_n (RankedShape $type)), (AnySource IndexType))))]>;

// One that is no constant, and each constant that is not undefined for all of these shapes.
// Dividing an unknown constant would take the solver long.
defm EachIndex : DefineBuilder<[], Value, (ins), [
  (EachOf:$n (Range 7)),
  (Cond (Eq $n, 6), (SourceFrom IndexType, (List (AnySource IndexType))),
        (ArithInt IndexType, (Sub $n, 1)))]>;
defvar somePosition = [
  (AnySource:$vector (EachVectorLike (List (Bytes (List 3)), (Bytes (List 1)), (Bytes (List 4)),
                                           (Bytes (List 5)), (Bytes (List 3, 2))))),
  (Map:$position (Each:$size (Take (DimsOf $vector),
                                   (EachOf (Range (Add (VectorRank $vector), 1))))),
                 (EachOf (Concat (List Dynamic, -1), (Cond (Eq (VectorRank $vector), 1),
                                                           (Range $size), (List (Sub $size, 1)))))),
  (Map:$indices (Each:$_n (Range (CountDynamic $position))), (EachIndex)),
  (Shaped:$part (Drop (DimsOf $vector), (Length $position)), likeVector)];
def AnyVectorExtract : Rule<(Instance vector_extract, ?), somePosition # [
  (As $part, (vector_extract $vector, $indices, (static_position $position)))]>;
def AnyVectorInsert : Rule<(Instance vector_insert, ?), somePosition # [
  (vector_insert (AnySource $part), $vector, $indices, (static_position $position))]>;
defvar someElementIndex = (PerhapsOne (EachOf (List I8, I32, IndexType)));
defvar someRow = (AnySource:$vector (EachVectorLike (List (Bytes (List 3)), (Bytes (List 1)),
                                                          (VectorType (List), I8))));
def AnyExtractElement : Rule<(Instance vector_extractelement, ?), [
  someRow, (vector_extractelement $vector, someElementIndex)]>;
def AnyInsertElement : Rule<(Instance vector_insertelement, ?), [
  someRow, (vector_insertelement (AnySource (ScalarOf likeVector)), $vector, someElementIndex)]>;

// Floats are tried on few lanes, where the solver can follow each order.
defm EachReduced : DefineBuilder<[], Value, (ins), [
  (EachVectorLike:$type (Concat (ShapesOf I8),
                                (List (VectorType (List 3), F32), (VectorType (List 2, 2), F32)))),
  (Suppose (Or (Not (FloatLike $type)), (AtMost (ScalarsIn $type), 4))), (AnySource $type)]>;
defvar everyCombiningKind = (EachOf !dag(List, !foreach(name,
    ["add", "mul", "minui", "minsi", "maxui", "maxsi", "and", "or", "xor", "minnumf", "maxnumf",
     "minimumf", "maximumf"], !cast<Enumerant>("CombiningKind_" # name)), ?));
def AnyReduction : Rule<(Instance vector_reduction, ?), [
  (EachReduced:$vector),
  (Cond:$flags (FloatLike likeVector), (EachOf (List FastMathFlags_none, FastMathFlags_nnan)),
               FastMathFlags_none),
  (vector_reduction $vector, (PerhapsOne (ScalarOf likeVector)), (fastmath $flags))]>;
defm FloatsSumInAnyOrder : Claim<[
  (VectorType:$type (List (EachOf (List 2, 4, 5))), F32), (PerhapsOne:$acc F32),
  (Union:$flags FastMathFlags_reassoc, FastMathFlags_contract),
  (AnyOpaque:$a $type), (AnyOpaque:$b $type), (Eq:$multiplies (EachOf (Range 2)), 1),
  (Cond:$terms $multiplies, (arith_mulf $a, $b, (fastmath $flags)), $a),
  (Refines (List (Reduction CombiningKind_add, $terms, $acc, $flags)), (Within
    (List (vector_reduction $terms, $acc, (vector_kind CombiningKind_add), (fastmath $flags)))))]>;
def AnyMultiReduction : Rule<(Instance vector_multi_reduction, ?), [
  (EachReduced:$vector), (Filter:$dims (Each:$_d (Range (VectorRank $vector))),
                                       (Eq (EachOf (Range 2)), 1)),
  (vector_multi_reduction $vector,
                          (AnySource (Shaped (ReducedShape (DimsOf $vector), $dims), likeVector)),
                          (reduction_dims $dims))]>;
def AnyScan : Rule<(Instance vector_scan, ?), [
  (EachReduced:$vector), (EachOf:$dim (Range (VectorRank $vector))),
  (vector_scan $vector, (AnySource (VectorType (ReducedShape (DimsOf $vector), (List $dim)),
                                               (ScalarOf likeVector))),
               (reduction_dim $dim), (vector_inclusive (Eq (EachOf (Range 2)), 1)))]>;
def AnyOuterProduct : Rule<(Instance vector_outerproduct, ?), [
  (List:$shape (EachLike (List 1, 2, 3))), (Take:$other (List 3), (EachOf (Range 2))),
  (EachOf:$element (List I8, F32)), (Shaped:$type (Concat $shape, $other), $element),
  (As $type, (vector_outerproduct (AnySource (Shaped $shape, $element)),
                                  (AnySource (Shaped $other, $element)), (PerhapsOne $type),
                                  (vector_default_kind everyCombiningKind)))]>;
def AnyMatrixMultiply : Rule<(Instance vector_matrix_multiply, ?), [
  (EachOf:$rows (List 1, 2, 3)), (EachOf:$depth (List 1, 2, 3)), (EachOf:$columns (List 1, 2)),
  (As (Bytes (List (Mul $rows, $columns))),
      (vector_matrix_multiply (AnySource (Bytes (List (Mul $rows, $depth)))),
                              (AnySource (Bytes (List (Mul $depth, $columns)))),
                              (vector_lhs_rows $rows), (vector_lhs_columns $depth),
                              (vector_rhs_columns $columns)))]>;

// A product of matrices, with each operand as it is or transposed.
defm EachOrder : DefineBuilder<[Ints], Ints, (ins $dims), [
  (Cond (Eq (EachOf (Range 2)), 0), $dims, (Reverse $dims))]>;
defm MapOfDims : Define<[Int, Ints], Attribute, (ins $count, $dims), [
  (AffineMapAttr $count, 0, (Map (Each:$d $dims), (AffineDim $d)))]>;
def AnyContract : Rule<(Instance vector_contract, ?), [
  (List:$loops 2, 3, 4), (EachOrder:$left (List 0, 2)), (EachOrder:$right (List 2, 1)),
  (EachOrder:$result (List 0, 1)),
  (VectorType:$type (Picked $loops, $result), (EachOf (List I8, I32, F32))),
  (Cond:$element (FloatLike $type), (EachOf (List F32, F16)), I8),
  (Suppose (Or (Ne $element, F16), (And (OffersCapability Capability_Float16), (Not FastMath)))),
  (As $type, (vector_contract (AnySource (Shaped (Picked $loops, $left), $element)),
                              (AnySource (Shaped (Picked $loops, $right), $element)),
    (AnySource $type), (vector_default_kind (EachOf (List CombiningKind_add, CombiningKind_maxsi))),
    (indexing_maps (ArrayAttr (List (MapOfDims 3, $left), (MapOfDims 3, $right),
                                    (MapOfDims 3, $result)))),
    (iterator_types (ArrayAttr (List (IteratorType IteratorType_parallel),
                                     (IteratorType IteratorType_parallel),
                                     (IteratorType IteratorType_reduction))))))]>;

#endif
