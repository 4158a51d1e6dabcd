// The vector dialect of MLIR 22, and the ops that it has lost since MLIR 19.
#ifndef SPIRULE_OPS_VECTOR
#define SPIRULE_OPS_VECTOR
include "ops/Arith.td"
include "ops/MemRef.td"
include "ops/VectorShapes.td"

def vector : Dialect<"vector"> {
  let directives = ["VectorContract", "VectorMask", "VectorOuterProduct", "VectorToElements",
                    "VectorTransferRead", "VectorTransferWrite"];
}

multiclass VectorEnumerants<Enum of, list<string> names> {
  foreach i = !range(names) in def NAME # "_" # names[i] : Enumerant<of, names[i], i>;
}
def CombiningKind : Enum<"vector.kind">;
defm CombiningKind : VectorEnumerants<CombiningKind, [
  "add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor",
  "minimumf", "maximumf"]>;
def IteratorType : Enum<"vector.iterator_type">;
defm IteratorType : VectorEnumerants<IteratorType, ["parallel", "reduction"]>;
def Punctuation : Enum<"vector.punctuation">;
defm Punctuation
    : VectorEnumerants<Punctuation, ["no_punctuation", "newline", "comma", "open", "close"]>;

def vector_kind : EnumKey<"kind", CombiningKind>, Required;
// A kind that is `add` where absent.
def vector_default_kind : EnumKey<"kind", CombiningKind>;
def static_position : DenseIntsKey<"static_position">, Required;
def vector_shuffle_mask : DenseIntsKey<"mask">, Required;
def vector_permutation : DenseIntsKey<"permutation">, Required;
def mask_dim_sizes : DenseIntsKey<"mask_dim_sizes">, Required;
def reduction_dims : DenseIntsKey<"reduction_dims">, Required;
def reduction_dim : IntKey<"reduction_dim">, Required;
def vector_inclusive : BoolKey<"inclusive">, Required;
def vector_pos : IntKey<"pos">, Required;
foreach name = ["offsets", "sizes", "strides"] in def vector_ # name : IntArrayKey<name>, Required;
foreach name = ["permutation_map", "in_bounds", "indexing_maps", "iterator_types"] in
  def name : AnyKey<name>, Required;
foreach name = ["rows", "columns", "lhs_rows", "lhs_columns", "rhs_columns"] in
  def vector_ # name : IntKey<name, 32>, Required;
def vector_punctuation : EnumKey<"punctuation", Punctuation> { let fallback = 1; }
def stringLiteral : StrKey<"stringLiteral">;

// Whether a kind combines values of a type.
def CombinesType : Fn<[CombiningKind, Type], Bool, (ins $kind, $type), [
  (Or (Matches $kind, (Or CombiningKind_add, CombiningKind_mul)),
      (Eq (FloatLike $type),
          (Matches $kind, (Or CombiningKind_minnumf, CombiningKind_maxnumf, CombiningKind_minimumf,
                              CombiningKind_maximumf))))]>;

// Whether an attribute is an array of iterator types.
def AreIterators : Fn<[Attribute], Bool, (ins (ArrayAttr $iterators)), [
  (All (Each:$iterator $iterators), (Matches $iterator, (IteratorType ?)))]>;

class PureVectorOp<string name, dag operands, dag results, list<Attr> attrs = []>
    : Op<vector, name, operands, results, attrs, [Pure]>;

defvar oneElementType = "one element type on both sides";
defvar kindApplies = "a kind that applies to its elements";

//===- Making vectors -------------------------------------------------------------------------===//

defvar vectorCastFormat = "$source attr-dict `:` type($source) `to` type($result)";

def vector_broadcast : PureVectorOp<"broadcast", (ins ?:$source), (outs IsVector:$result)> {
  let verify = [
    (Needs oneElementType, (SameScalar $source, $result)),
    (Needs "a source whose sizes are 1 or the last of its result's",
           (Broadcasts (DimsOf $source), (DimsOf $result)))];
  let format = vectorCastFormat;
}

def vector_splat : PureVectorOp<"splat", (ins ?:$input), (outs IsVector:$aggregate)> {
  let verify = [(Needs oneElementType, (Eq (TypeOf $input), (ScalarOf (TypeOf $aggregate))))];
  let format = "$input attr-dict `:` type($aggregate)";
}

def vector_from_elements
    : PureVectorOp<"from_elements", (ins Variadic:$elements), (outs IsFixedVector:$dest)> {
  let verify = [
    (Needs "one operand for each element of {dest}, and of its type",
           (Eq (Length $elements), (Product (DimsOf $dest))),
           (All (Each:$element $elements), (Eq (TypeOf $element), (ScalarOf (TypeOf $dest)))))];
  let format = "$elements attr-dict `:` type($dest)";
}

def vector_to_elements
    : PureVectorOp<"to_elements", (ins IsFixedVector:$source), (outs Variadic:$elements)> {
  let verify = [
    (Needs "one result for each element of {source}, and of its type",
           (Eq (Length $elements), (Product (DimsOf $source))),
           (All (Each:$element $elements), (Eq (TypeOf $element), (ScalarOf (TypeOf $source)))))];
  let format = "custom<VectorToElements>";
}

def vector_step : PureVectorOp<"step", (ins), (outs IsVector:$result)> {
  let verify = [
    (Needs "a result of indices with one dimension", (Eq (VectorRank $result), 1),
           (Eq (ScalarOf (TypeOf $result)), IndexType))];
  let format = "attr-dict `:` type($result)";
}

def vector_constant_mask
    : PureVectorOp<"constant_mask", (ins), (outs IsMask:$result), [mask_dim_sizes]> {
  let verify = [
    (Needs "one size for each dimension of {result}, and within it",
           (All (Each:$size mask_dim_sizes), (Each:$n (RankedShape (TypeOf $result))),
                (And (AtMost 0, $size), (AtMost $size, $n)))),
    (Needs "all sizes to be 0 if one is",
           (Or (Not (Contains mask_dim_sizes, 0)),
               (All (Each:$size mask_dim_sizes), (Eq $size, 0))))];
  let format = "$mask_dim_sizes attr-dict `:` type($result)";
}

def vector_create_mask
    : PureVectorOp<"create_mask", (ins (Variadic IndexType):$sizes), (outs IsMask:$result)> {
  let verify = [
    (Needs "one size for each dimension of {result}",
           (Eq (Length $sizes), (Length (RankedShape (TypeOf $result)))))];
  let format = "$sizes attr-dict `:` type($result)";
}

//===- Moving lanes ---------------------------------------------------------------------------===//

defvar positionFormat =
    "custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` ";
defvar oneValueForEachDynamicPosition =
    (Needs "an operand for each position that is no number",
           (Eq (Length $dynamic_position), (CountDynamic static_position)));
defvar partAtPosition = "a position within the vector, and the type of what lies there";

def vector_extract
    : PureVectorOp<"extract", (ins IsVector:$source, (Variadic IndexType):$dynamic_position),
                   (outs ?:$result), [static_position]> {
  let verify = [
    oneValueForEachDynamicPosition,
    (Needs partAtPosition, (PartAt static_position, $source, $result))];
  let format = "$source `` " # !cast<string>(positionFormat) # "type($result) `from` type($source)";
}

def vector_insert
    : PureVectorOp<"insert",
                   (ins ?:$valueToStore, IsVector:$dest, (Variadic IndexType):$dynamic_position),
                   (outs (TypeOf $dest):$result), [static_position]> {
  let verify = [
    oneValueForEachDynamicPosition,
    (Needs partAtPosition, (PartAt static_position, $dest, $valueToStore),
           (Eq (Add (Length static_position), (VectorRank $valueToStore)), (VectorRank $dest)))];
  let format = "$valueToStore `,` $dest " # !cast<string>(positionFormat) #
               "type($valueToStore) `into` type($dest)";
}

def vector_extractelement
    : PureVectorOp<"extractelement", (ins IsVector:$vector, (Optional IsSignless):$position),
                   (outs (ScalarOf (TypeOf $vector)):$result)> {
  let verify = [
    (Needs "one position for each dimension", (Eq (Length $position), (VectorRank $vector)))];
  let format = "$vector `[` ($position^ `:` type($position))? `]` attr-dict `:` type($vector)";
}

def vector_insertelement
    : PureVectorOp<"insertelement",
                   (ins ?:$source, IsVector:$dest, (Optional IsSignless):$position),
                   (outs (TypeOf $dest):$result)> {
  let verify = [
    (Needs "one position for each dimension", (Eq (Length $position), (VectorRank $dest))),
    (Needs oneElementType, (Eq (TypeOf $source), (ScalarOf (TypeOf $dest))))];
  let format = "$source `,` $dest `[` ($position^ `:` type($position))? `]` attr-dict `:` "
               "type($result)";
}

def vector_extract_strided_slice
    : PureVectorOp<"extract_strided_slice", (ins IsRankedVector:$source),
                   (outs IsRankedVector:$result),
                   [vector_offsets, vector_sizes, vector_strides]> {
  let verify = [
    (Needs oneElementType, (SameScalar $source, $result)), (Length:$count vector_sizes),
    (Needs "a stride of 1 for each size", (Eq vector_strides, (Repeat 1, $count))),
    (Needs "a slice that lies within its source",
           (SliceFits vector_offsets, vector_sizes, (Take (DimsOf $source), $count))),
    (Needs "a result with the sizes of the slice",
           (Eq (DimsOf $result), (Concat vector_sizes, (Drop (DimsOf $source), $count))),
           (Eq (ScalableDims $result), (ScalableDims $source)))];
  let format = vectorCastFormat;
}

def vector_insert_strided_slice
    : PureVectorOp<"insert_strided_slice", (ins IsRankedVector:$valueToStore, IsRankedVector:$dest),
                   (outs (TypeOf $dest):$result), [vector_offsets, vector_strides]> {
  let verify = [
    (Needs oneElementType, (SameScalar $valueToStore, $dest)),
    (Needs "a stride of 1 for each dimension of the slice",
           (Eq vector_strides, (Repeat 1, (VectorRank $valueToStore)))),
    (Needs "a slice that lies within its destination",
           (Sub:$outer (VectorRank $dest), (VectorRank $valueToStore)),
           (SliceFits vector_offsets, (Concat (Repeat 1, $outer), (DimsOf $valueToStore)),
                      (DimsOf $dest)),
           (Eq (ScalableDims $valueToStore), (Drop (ScalableDims $dest), $outer)))];
  let format = "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)";
}

def vector_shuffle
    : PureVectorOp<"shuffle", (ins IsFixedVector:$v1, IsFixedVector:$v2),
                   (outs (ShuffledType (TypeOf $v1), vector_shuffle_mask):$vector),
                   [vector_shuffle_mask]> {
  let verify = [
    (Needs "operands that differ in their first size at most",
           (Eq (VectorRank $v1), (VectorRank $v2)),
           (Eq (ShuffledType (TypeOf $v2), vector_shuffle_mask), (TypeOf $vector))),
    (Needs "a mask of -1 or positions within its operands", (Less 0, (Length vector_shuffle_mask)),
           (Add:$count (At (RankedShape (TypeOf $v1)), 0), (At (RankedShape (TypeOf $v2)), 0)),
           (All (Each:$i vector_shuffle_mask), (And (AtMost -1, $i), (Less $i, $count))))];
  let format = "$v1 `,` $v2 $mask attr-dict `:` type($v1) `,` type($v2)";
}

def vector_interleave : PureVectorOp<"interleave", (ins IsVector:$lhs, (TypeOf $lhs):$rhs),
                                     (outs IsRankedVector:$result)> {
  let verify = [
    (Needs "a result like its operands, with the last size doubled",
           (Eq (TypeOf $result),
               (Cond (Eq (VectorRank $lhs), 0), (VectorType (List 2), (ScalarOf (TypeOf $lhs))),
                     (WithRow (TypeOf $lhs), (Mul (Last (DimsOf $lhs)), 2)))))];
  let format = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)";
}

defvar halfOfSource = (WithRow (TypeOf $source), (Div (Last (DimsOf $source)), 2));
def vector_deinterleave : PureVectorOp<"deinterleave", (ins IsRankedVector:$source),
                                       (outs halfOfSource:$res1, halfOfSource:$res2)> {
  let verify = [
    (Needs "a source whose last size is even", (Eq (Rem (Last (DimsOf $source)), 2), 0))];
  let format = "$source attr-dict `:` type($source) `->` type($res1)";
}

def vector_shape_cast : PureVectorOp<"shape_cast", (ins IsVector:$source),
                                     (outs IsVector:$result)> {
  let verify = [
    (Needs oneElementType, (SameScalar $source, $result)),
    (Needs "as many elements on both sides",
           (Eq (Product (DimsOf $source)), (Product (DimsOf $result))),
           (Eq (Filter (Each:$a (ScalableDims $source)), (Ne $a, 0)),
               (Filter (Each:$b (ScalableDims $result)), (Ne $b, 0))))];
  let format = vectorCastFormat;
}

def vector_bitcast : PureVectorOp<"bitcast", (ins IsVector:$source), (outs IsVector:$result)> {
  let verify = [
    (Needs "shapes that differ in their last size at most, with as many bits in it",
           (Eq (VectorRank $source), (VectorRank $result)),
           (Eq (RowBits (TypeOf $source)), (RowBits (TypeOf $result))),
           (Eq (Drop (Reverse (RankedShape (TypeOf $source))), 1),
               (Drop (Reverse (RankedShape (TypeOf $result))), 1)))];
  let format = vectorCastFormat;
}

def vector_transpose
    : PureVectorOp<"transpose", (ins IsVector:$vector), (outs IsVector:$result),
                   [vector_permutation]> {
  let verify = [
    (Needs oneElementType, (SameScalar $vector, $result)),
    (Needs "a permutation, and a result with the sizes that it gives",
           (Eq (VectorRank $vector), (VectorRank $result)),
           (DistinctDims vector_permutation, (VectorRank $vector)),
           (Eq (Picked (DimsOf $vector), vector_permutation), (DimsOf $result)))];
  let format = "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)";
}

def vector_flat_transpose
    : PureVectorOp<"flat_transpose", (ins IsFixedVector:$matrix), (outs (TypeOf $matrix):$res),
                   [vector_rows, vector_columns]> {
  let verify = [
    (Needs "a vector of its rows times its columns", (Less 0, vector_rows),
           (Eq (DimsOf $matrix), (List (Mul vector_rows, vector_columns))))];
  let format = "$matrix attr-dict `:` type($matrix) `->` type($res)";
}

//===- Arithmetic -----------------------------------------------------------------------------===//

def vector_fma : Op<vector, "fma", (ins IsVector:$lhs, (TypeOf $lhs):$rhs, (TypeOf $lhs):$acc),
                    (outs (TypeOf $lhs):$result), [], [Pure, Elementwise]> {
  let verify = [(Needs "vectors of floats", (FloatLike (TypeOf $lhs)))];
  let format = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)";
}

def vector_reduction
    : PureVectorOp<"reduction", (ins IsVector:$vector, (Optional (ScalarOf (TypeOf $vector))):$acc),
                   (outs (ScalarOf (TypeOf $vector)):$dest), [vector_kind, fastmath]> {
  let verify = [
    (Needs "a vector of one dimension at most", (AtMost (VectorRank $vector), 1)),
    (Needs kindApplies, (CombinesType vector_kind, (TypeOf $vector)))];
  let format = "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` "
               "type($vector) `into` type($dest)";
}

def vector_multi_reduction
    : PureVectorOp<"multi_reduction", (ins IsRankedVector:$source, ?:$acc),
                   (outs (TypeOf $acc):$dest),
                   [vector_kind, reduction_dims]> {
  let verify = [
    (Needs oneElementType, (SameScalar $source, $acc)),
    (Needs kindApplies, (CombinesType vector_kind, (TypeOf $source))),
    (Needs "dimensions of its source, each once, and a result with the sizes of the others",
           (DistinctDims reduction_dims, (VectorRank $source)),
           (Eq (DimsOf $acc), (ReducedShape (DimsOf $source), reduction_dims)))];
  let format = "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) "
               "`to` type($dest)";
}

def vector_scan
    : PureVectorOp<"scan", (ins IsRankedVector:$source, IsVector:$initial_value),
                   (outs (TypeOf $source):$dest, (TypeOf $initial_value):$accumulated_value),
                   [vector_kind, reduction_dim, vector_inclusive]> {
  let verify = [
    (Needs oneElementType, (SameScalar $source, $initial_value)),
    (Needs kindApplies, (CombinesType vector_kind, (TypeOf $source))),
    (Needs "a dimension of its source, and an initial value with the sizes of the others",
           (LessU reduction_dim, (VectorRank $source)),
           (Eq (DimsOf $initial_value), (ReducedShape (DimsOf $source), (List reduction_dim))))];
  let format = "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` "
               "type($initial_value)";
}

def vector_contract
    : PureVectorOp<"contract", (ins IsRankedVector:$lhs, IsRankedVector:$rhs, ?:$acc),
                   (outs (TypeOf $acc):$result),
                   [indexing_maps, iterator_types, vector_default_kind]> {
  let verify = [
    (Needs "factors with one element type", (SameScalar $lhs, $rhs)),
    (Needs kindApplies, (CombinesType vector_default_kind, (TypeOf $acc))),
    (Needs "an array of iterator types", (AreIterators iterator_types)),
    (Needs "a map for each operand that picks its sizes from those of the loops",
           (ContractionFits indexing_maps, iterator_types, (List $lhs, $rhs, $acc)))];
  let format = "custom<VectorContract>";
}

def vector_outerproduct
    : PureVectorOp<"outerproduct", (ins IsVector:$lhs, ?:$rhs, (Optional IsVector):$acc),
                   (outs IsVector:$result), [vector_default_kind]> {
  let verify = [
    (Needs "a vector of one dimension, and another or a scalar", (Eq (VectorRank $lhs), 1),
           (Eq (VectorRank $rhs), (Cast Int, (IsVector (TypeOf $rhs))))),
    (Needs oneElementType, (SameScalar $lhs, $rhs), (SameScalar $lhs, $result)),
    (Needs "a result with the sizes of both factors, and like its accumulator",
           (Eq (DimsOf $result), (Concat (DimsOf $lhs), (DimsOf $rhs))),
           (All (Each:$start $acc), (Eq (TypeOf $start), (TypeOf $result)))),
    (Needs kindApplies, (CombinesType vector_default_kind, (TypeOf $lhs)))];
  let format = "custom<VectorOuterProduct>";
}

def vector_matrix_multiply
    : PureVectorOp<"matrix_multiply", (ins IsFixedVector:$lhs, IsFixedVector:$rhs),
                   (outs IsFixedVector:$res),
                   [vector_lhs_rows, vector_lhs_columns, vector_rhs_columns]> {
  let verify = [
    (Needs oneElementType, (SameScalar $lhs, $rhs), (SameScalar $lhs, $res)),
    (Needs "vectors of their rows times their columns", (Less 0, vector_lhs_rows),
           (Eq (DimsOf $lhs), (List (Mul vector_lhs_rows, vector_lhs_columns))),
           (Eq (DimsOf $rhs), (List (Mul vector_lhs_columns, vector_rhs_columns))),
           (Eq (DimsOf $res), (List (Mul vector_lhs_rows, vector_rhs_columns))))];
  let format = "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)";
}

//===- Memory ---------------------------------------------------------------------------------===//

defvar baseAndIndices = (ins IsMemRef:$base, (Variadic IndexType):$indices);
defvar indexesBase = (Needs "one index for each dimension of {base}",
                            (Eq (Length $indices), (RankOfType (TypeOf $base))));

// (HoldsVector base, vector) tells whether a memref's elements are the vector's, or are such
// vectors.
def HoldsVector : Fn<[Value, Value], Bool, (ins (Typed $base), (Typed $vector)), [
  (Or (Eq (ElementType $base), $vector), (Eq (ElementType $base), (ScalarOf $vector)))]>;

// (IsContiguousFor base, vector) tells whether the lanes of a row lie side by side.
def IsContiguousFor : Fn<[Value, Value], Bool, (ins (Typed $base), $vector), [
  (Or (Matches $base, (MemRefType ?, ?, Absent, ?)),
      (And (IsFixedVector (TypeOf $vector)), (Eq (Product (DimsOf $vector)), 1)),
      (Do (Is (LayoutOf $base), (StridedAttr $strides, ?)), (Eq (OrElse (Last $strides), 1), 1)))]>;

class VectorAccess<dag lanes> {
  list<dag> checks = [
    indexesBase, alignmentIsValid,
    (Needs "a memref of the vector's elements, or of such vectors", (HoldsVector $base, lanes)),
    (Needs "a memref with at least the rank of the vector",
           (Or (AtMost (VectorRank lanes), (RankOfType (TypeOf $base))),
               (IsVector (ElementType (TypeOf $base))))),
    (Needs "a memref whose last stride is 1", (IsContiguousFor $base, lanes))];
}

def vector_load : Op<vector, "load", baseAndIndices, (outs IsVector:$result),
                     [memref_nontemporal, memref_alignment], [ReadsOnly]> {
  let verify = VectorAccess<(Use $result)>.checks;
  let format = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)";
}

def vector_store : Op<vector, "store", !con((ins IsVector:$valueToStore), baseAndIndices), (outs),
                      [memref_nontemporal, memref_alignment]> {
  let verify = VectorAccess<(Use $valueToStore)>.checks;
  let format = "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` "
               "type($valueToStore)";
}

// (MasksAccess mask, base, vector) tells whether the three fit together.
def MasksAccess : Fn<[Value, Value, Value], Bool, (ins $mask, (Typed $base), (Typed $vector)), [
  (And (Eq (TypeOf $mask), (WithScalar $vector, I1)),
       (Eq (ElementType $base), (ScalarOf $vector)))]>;

defvar masksAccess = "a vector of the memory's elements, and a mask of its shape";

foreach name = ["maskedload", "expandload"] in
  def vector_ # name
      : Op<vector, name, !con(baseAndIndices, (ins IsMask:$mask, IsRankedVector:$pass_thru)),
           (outs (TypeOf $pass_thru):$result), [memref_alignment], [ReadsOnly]> {
    let verify = [indexesBase, alignmentIsValid,
                  (Needs masksAccess, (MasksAccess $mask, $base, $pass_thru))];
    let format = "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` "
                 "type($mask) `,` type($pass_thru) `into` type($result)";
  }

foreach name = ["maskedstore", "compressstore"] in
  def vector_ # name
      : Op<vector, name, !con(baseAndIndices, (ins IsMask:$mask, IsRankedVector:$valueToStore)),
           (outs),
           [memref_alignment]> {
    let verify = [indexesBase, alignmentIsValid,
                  (Needs masksAccess, (MasksAccess $mask, $base, $valueToStore))];
    let format = "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` "
                 "type($mask) `,` type($valueToStore)";
  }

defvar scatteredOperands = (ins IsVectorStorage:$base, (Variadic IndexType):$offsets,
                                SignlessLike:$indices, IsMask:$mask);
defvar scatteredChecks = [
  (Needs "one offset for each dimension of {base}",
         (Eq (Length $offsets), (RankOfType (TypeOf $base)))),
  (Needs "indices with the shape of its mask",
         (Eq (WithScalar (TypeOf $indices), I1), (TypeOf $mask))),
  alignmentIsValid];
defvar givesTensor = (Needs "the updated tensor as its result, and none for a memref",
                            (Cond (IsMemRef (TypeOf $base)), (Eq (Length $result), 0),
                                  (SameTypes $result, (List $base))));
defvar transferFits = "a permutation map, flags and a mask that fit its memory and its vector";

def vector_gather : Op<vector, "gather", !con(scatteredOperands, (ins IsRankedVector:$pass_thru)),
                       (outs (TypeOf $pass_thru):$result), [memref_alignment], [ReadsOnly]> {
  let verify = scatteredChecks # [(Needs masksAccess, (MasksAccess $mask, $base, $pass_thru))];
  let format = "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` "
               "type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` "
               "type($result)";
}

def vector_scatter : Op<vector, "scatter",
                        !con(scatteredOperands, (ins IsRankedVector:$valueToStore)),
                        (outs (Optional (TensorType ?, ?, ?)):$result), [memref_alignment]> {
  let verify = scatteredChecks # [
    (Needs masksAccess, (MasksAccess $mask, $base, $valueToStore)), givesTensor];
  let format = "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` "
               "type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) "
               "(`->` type($result)^)?";
}

def vector_transfer_read
    : Op<vector, "transfer_read", (ins IsVectorStorage:$base, (Variadic IndexType):$indices,
                                       (ElementType (TypeOf $base)):$padding,
                                       (Optional IsMask):$mask),
         (outs IsVector:$vector), [permutation_map, in_bounds], [ReadsOnly]> {
  let verify = [
    indexesBase,
    (Needs transferFits,
           (TransferFits (TypeOf $base), (TypeOf $vector), permutation_map, in_bounds, $mask))];
  let format = "custom<VectorTransferRead>";
}

def vector_transfer_write
    : Op<vector, "transfer_write", (ins IsVector:$valueToStore, IsVectorStorage:$base,
                                        (Variadic IndexType):$indices, (Optional IsMask):$mask),
         (outs (Optional (TensorType ?, ?, ?)):$result), [permutation_map, in_bounds]> {
  let verify = [
    indexesBase, givesTensor,
    (Needs transferFits,
           (TransferFits (TypeOf $base), (TypeOf $valueToStore), permutation_map, in_bounds,
                         $mask)),
    (Needs "a map that broadcasts nothing", (Not (Contains (MappedDims permutation_map), -1)))];
  let format = "custom<VectorTransferWrite>";
}

// The sizes of a memref, and then those of its elements.
def ScalarShape : Fn<[Type], Ints, (ins $type), [
  (Concat (ShapeOfType $type), (VectorShape (ElementType $type)))]>;

def vector_type_cast : PureVectorOp<"type_cast", (ins IsMemRef:$memref), (outs IsMemRef:$result)> {
  let verify = [
    (Needs "memrefs with one memory space and one scalar type",
           (Eq (SpaceOfType (TypeOf $memref)), (SpaceOfType (TypeOf $result))),
           (Eq (ScalarOf (ElementType (TypeOf $memref))),
               (ScalarOf (ElementType (TypeOf $result))))),
    (Needs "the same static sizes on both sides, counting those of vectors, and no gaps",
           (Eq (CountDynamic (ShapeOfType (TypeOf $memref))), 0),
           (Eq (ScalarShape (TypeOf $memref)), (ScalarShape (TypeOf $result))),
           (All (Each:$type (List (TypeOf $memref), (TypeOf $result))),
                (HasLayout $type, 0, (ShapeOfType $type), (RowMajorStrides (ShapeOfType $type)))))];
  let format = "$memref attr-dict `:` type($memref) `to` type($result)";
}

//===- Masking --------------------------------------------------------------------------------===//

def vector_yield : ListTerminator<vector, "yield", "operands">;

// The shape of the mask that an op takes. It fails on an op that takes none.
def MaskShapeOf : Fn<[Value], Ints, (ins $op), [
  (OperandsOf:$operands $op),
  (Cond (Matches $op, (Or vector_reduction, vector_multi_reduction)),
        (RankedShape (TypeOf (At $operands, 0))),
    (Cond (Matches $op, (Or vector_transfer_read, vector_transfer_write)),
          (TransferMaskShape (permutation_map $op),
                             (TypeOf (Cond (Matches $op, vector_transfer_read), $op,
                                           (At $operands, 0)))),
      (Cond (Matches $op, (Or vector_outerproduct, vector_gather)), (DimsOf $op),
            (Do (Is (iterator_types $op), (ArrayAttr $iterators)),
                (IterationShape (indexing_maps $op), (At $operands, 0), (At $operands, 1),
                                (Length $iterators))))))]>;

def vector_mask : Op<vector, "mask", (ins IsMask:$mask, (Optional ?):$passthru, Region:$maskRegion),
                     (outs Variadic:$results), [], [FixedRegions, RunsRegions]> {
  let verify = [
    (Needs "a region of one op at most, without arguments",
           (OpsOf:$ops (At (BlocksOf $maskRegion), 0)), (AtMost (Length $ops), 2),
           (Is (ParametersOf $maskRegion), (List))),
    (Needs "a mask with the shape that the op in it takes", (IsRankedVector (TypeOf $mask)),
           (Eq (OrElse (MaskShapeOf (At $ops, 0)), (DimsOf $mask)), (DimsOf $mask))),
    (Needs "results like what its region yields",
           (Eq (YieldedTypes $maskRegion), (TypesOf $results))),
    (Needs "a value to pass through that is like its result",
           (Or (Eq (Length $passthru), 0), (SameTypes $passthru, $results)))];
  let format = "custom<VectorMask>";
  let terminators = ["vector.yield"];
}

//===- Scalable vectors, and printing ---------------------------------------------------------===//

def vector_vscale : PureVectorOp<"vscale", (ins), (outs IndexType:$res)> {
  let format = "attr-dict";
  let resultNames = ["vscale"];
}

class ScalablePart<dag whole, dag part> {
  list<dag> checks = [
    (Needs oneElementType, (SameScalar whole, part)),
    (Needs "vectors of one dimension, and a position that is a multiple of the part's size",
           (Eq (VectorRank whole), 1), (Is (DimsOf part), (List $size)),
           (Eq (RemU vector_pos, $size), 0))];
}

def vector_scalable_extract
    : PureVectorOp<"scalable.extract", (ins (ScalableVectorType ?, ?, ?):$source),
                   (outs IsVector:$result), [vector_pos]> {
  let format = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)";
  let verify = ScalablePart<(Use $source), (Use $result)>.checks;
}

def vector_scalable_insert
    : PureVectorOp<"scalable.insert",
                   (ins IsVector:$valueToStore, (ScalableVectorType ?, ?, ?):$dest),
                   (outs (TypeOf $dest):$result), [vector_pos]> {
  let format = "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` "
               "type($dest)";
  let verify = ScalablePart<(Use $dest), (Use $valueToStore)>.checks;
}

def vector_print
    : Op<vector, "print", (ins (Optional ?):$source), (outs), [vector_punctuation, stringLiteral]> {
  let format = "($source^ `:` type($source))? "
               "oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict";
  let verify = [
    (Needs "neither a value nor punctuation beside a string",
           (Or (Eq stringLiteral, Absent),
               (And (Eq (Length $source), 0), (Eq vector_punctuation, Punctuation_newline)))),
    (Needs "a number or a vector",
           (All (Each:$printed (TypesOf $source)),
                (Matches $printed, (Or IsInteger, IndexType, IsFloat, IsVector))))];
}

#endif
