// The tensor dialect. In a kernel, tensors are small values.
#ifndef SPIRULE_OPS_TENSOR
#define SPIRULE_OPS_TENSOR
include "ops/MemRefLayout.td"

def tensor : Dialect<"tensor">;

defm IsRankedTensor : TypeClass<(TensorType ?, ?, ?)>;
defm IsAnyTensor : TypeClass<(Or (TensorType ?, ?, ?), (UnrankedTensorType ?))>;

def tensor_concat_dim : IntKey<"dim">, Required;
def static_low : DenseIntsKey<"static_low">, Required;
def static_high : DenseIntsKey<"static_high">, Required;
def tensor_nofold : UnitKey<"nofold">;
def gather_dims : DenseIntsKey<"gather_dims">, Required;
def scatter_dims : DenseIntsKey<"scatter_dims">, Required;
def tensor_unique : UnitKey<"unique">;

//===- Elements and shapes --------------------------------------------------------------------===//

def tensor_extract
    : Op<tensor, "extract", (ins IsRankedTensor:$tensor, (Variadic IndexType):$indices),
                        (outs (ElementType (TypeOf $tensor)):$result), [], [Pure]> {
  let verify = [(Eq (Length $indices), (RankOfType (TypeOf $tensor)))];
  let format = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
}

def tensor_insert
    : Op<tensor, "insert", (ins ?:$scalar, IsRankedTensor:$dest, (Variadic IndexType):$indices),
         (outs (TypeOf $dest):$result), [], [Pure]> {
  let verify = [(Eq (TypeOf $scalar), (ElementType (TypeOf $dest))),
                (Eq (Length $indices), (RankOfType (TypeOf $dest)))];
  let format = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
}

def tensor_from_elements
    : Op<tensor, "from_elements", (ins Variadic:$elements), (outs IsRankedTensor:$result), [],
         [Pure]> {
  let verify = [(Eq (Length $elements), (Product (ShapeOfType (TypeOf $result)))),
                (All (Each:$e $elements), (Eq (TypeOf $e), (ElementType (TypeOf $result))))];
  let format = "$elements attr-dict `:` type($result)";
}

def tensor_splat : Op<tensor, "splat", (ins ?:$input, (Variadic IndexType):$dynamicSizes),
                      (outs IsRankedTensor:$aggregate), [], [Pure]> {
  let verify = [(Eq (TypeOf $input), (ElementType (TypeOf $aggregate)))];
  let format = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)";
}

def tensor_empty : Op<tensor, "empty", (ins (Variadic IndexType):$dynamicSizes),
                      (outs IsRankedTensor:$result), [], [Pure]> {
  let format = "`(` $dynamicSizes `)` attr-dict `:` type($result)";
}

def tensor_cast
    : Op<tensor, "cast", (ins IsAnyTensor:$source), (outs IsAnyTensor:$dest), [], [Pure]> {
  let verify = [(CastableShapes (TypeOf $source), (TypeOf $dest))];
  let format = "$source attr-dict `:` type($source) `to` type($dest)";
}

def tensor_collapse_shape : CollapseShapeOp<tensor, IsRankedTensor>;
def tensor_expand_shape : ExpandShapeOp<tensor, IsRankedTensor>;

def tensor_dim : Op<tensor, "dim", (ins IsAnyTensor:$source, IndexType:$index),
                    (outs IndexType:$result), [], [Pure]> {
  let format = "attr-dict $source `,` $index `:` type($source)";
}

def tensor_rank
    : Op<tensor, "rank", (ins IsAnyTensor:$tensor), (outs IndexType:$result), [], [Pure]> {
  let format = "$tensor attr-dict `:` type($tensor)";
}

def tensor_bitcast
    : Op<tensor, "bitcast", (ins IsAnyTensor:$source), (outs IsAnyTensor:$dest), [], [Pure]> {
  let verify = [(Eq (BitWidth (ElementType (TypeOf $source))),
                    (BitWidth (ElementType (TypeOf $dest)))),
                (Not (Or (IsVector (ElementType (TypeOf $source))),
                         (IsVector (ElementType (TypeOf $dest))))),
                (OrElse (SizesAgree (ShapeOfType (TypeOf $source)), (ShapeOfType (TypeOf $dest))),
                        true)];
  let format = "$source attr-dict `:` type($source) `to` type($dest)";
}

def tensor_reshape
    : Op<tensor, "reshape", (ins IsAnyTensor:$source, (TensorType (List ?), IsSignless, ?):$shape),
         (outs IsAnyTensor:$result), [], [Pure]> {
  let verify = [(Eq (ElementType (TypeOf $source)), (ElementType (TypeOf $result))),
                (OrElse (Eq (ShapeOfType (TypeOf $shape)), (List (RankOfType (TypeOf $result)))),
                        true),
                (OrElse (Eq (Product (ShapeOfType (TypeOf $source))),
                            (Product (ShapeOfType (TypeOf $result)))), true)];
  let format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
}

//===- Elements from a region -----------------------------------------------------------------===//

// Whether a region takes the indices of a tensor type, and yields an element.
def GivesElementOf : Fn<[Region, Type], Bool>;

def tensor_yield : Op<tensor, "yield", (ins ?:$value), (outs), [], [Terminator, Yields]> {
  let format = "$value attr-dict `:` type($value)";
}

def GivesElementByYield : Rule<(GivesElementOf $region, (TensorType $shape, $element, ?)), [
  (Is (BlocksOf $region), (List $block)),
  (And (Eq (TypesOf (ArgumentsOf $block)), (Repeat IndexType, (Length $shape))),
       (Matches (Last (OpsOf $block)), (tensor_yield (Typed $element))))]>;

def tensor_generate
    : Op<tensor, "generate", (ins (Variadic IndexType):$dynamicExtents, Region:$body),
         (outs IsRankedTensor:$result)> {
  let verify = [(Eq (Length $dynamicExtents), (CountDynamic (ShapeOfType (TypeOf $result)))),
                (GivesElementOf $body, (TypeOf $result))];
  let format = "$dynamicExtents $body attr-dict `:` type($result)";
}

// (PaddedShape shape, low, high), with Dynamic where any of the three is.
def PaddedShape : Fn<[Ints, Ints, Ints], Ints, (ins $shape, $lows, $highs), [
  (Map (Each:$size $shape), (Each:$low $lows), (Each:$high $highs),
       (StaticSum $size, (StaticSum $low, $high)))]>;

def tensor_pad
    : Op<tensor, "pad", (ins IsRankedTensor:$source, (Variadic IndexType):$low,
                             (Variadic IndexType):$high, Region:$region),
         (outs IsRankedTensor:$result), [static_low, static_high, tensor_nofold]> {
  let verify = [(Eq (Length $low), (CountDynamic static_low)),
                (Eq (Length $high), (CountDynamic static_high)),
                (Eq (ElementType (TypeOf $source)), (ElementType (TypeOf $result))),
                (SizesAgree (PaddedShape (ShapeOfType (TypeOf $source)), static_low, static_high),
                            (ShapeOfType (TypeOf $result))),
                (GivesElementOf $region, (TypeOf $result))];
  let format = "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low) "
               "`high` `` custom<DynamicIndexList>($high, $static_high) $region attr-dict `:` "
               "type($source) `to` type($result)";
}

//===- Slices ---------------------------------------------------------------------------------===//

// (IsSliceOf slice, whole, offsets, sizes, strides) tells whether a type is that of a window, less
// any dimensions of size 1, and whether all that is known of the window lies inside the whole.
def IsSliceOf : Fn<[Type, Type, Ints, Ints, Ints], Bool,
    (ins (TensorType $shape, $element, ?),
         (TensorType $whole, $element, ?), $offsets, $sizes, $strides), [
  (If (AtMost (Length $whole), 64)),
  (And (Eq $shape, (Map (Each:$dim (KeptDims $sizes, $shape)), (At $sizes, $dim))),
       (All (Each:$extent $whole), (Each:$first $offsets), (Each:$size $sizes),
            (Each:$stride $strides),
            (StaticSum:$last $first, (StaticProduct (StaticSum $size, -1), $stride)),
            (Or (Eq $extent, Dynamic), (Eq $size, 0),
                (All (Each:$end (List $first, $last)),
                     (Or (Eq $end, Dynamic), (LessU $end, $extent))))))]>;

def tensor_extract_slice
    : Op<tensor, "extract_slice", !con((ins IsRankedTensor:$source), windowOperands),
         (outs IsRankedTensor:$result), windowAttrs, [Pure]> {
  let verify = windowChecks # [
    (IsSliceOf (TypeOf $result), (TypeOf $source), static_offsets, static_sizes, static_strides)];
  let format = !strconcat("$source `` ", windowFormat,
                          " attr-dict `:` type($source) `to` type($result)");
}

class InsertSliceOp<string name, dag results, list<Trait> traits>
    : Op<tensor, name, !con((ins IsRankedTensor:$source, IsRankedTensor:$dest), windowOperands),
         results, windowAttrs, traits> {
  let verify = windowChecks # [
    (IsSliceOf (TypeOf $source), (TypeOf $dest), static_offsets, static_sizes, static_strides)];
  let format = !strconcat("$source `into` $dest `` ", windowFormat,
                          " attr-dict `:` type($source) `into` type($dest)");
}
def tensor_insert_slice : InsertSliceOp<"insert_slice", (outs (TypeOf $dest):$result), [Pure]>;
// Updates a shared output of the `scf.forall` around it.
def tensor_parallel_insert_slice : InsertSliceOp<"parallel_insert_slice", (outs), []>;

// (Concatenates inputs, dim, result)
def Concatenates : Fn<[Types, Int, Type], Bool,
    (ins $inputs, $dim, (TensorType $shape, $element, ?)), [
  (Fold:$total (From:$sum 0), (Each:$part $inputs),
               (StaticSum $sum, (At (ShapeOfType $part), $dim))),
  (And (Less 0, (Length $inputs)), (SizesAgree $shape, (Replace $shape, $dim, $total)),
       (All (Each:$input $inputs),
            (And (Eq (ElementType $input), $element),
                 (SizesAgree (ShapeOfType $input), (Replace $shape, $dim, Dynamic)))))]>;

def tensor_concat : Op<tensor, "concat", (ins (Variadic IsRankedTensor):$inputs),
                       (outs IsRankedTensor:$result), [tensor_concat_dim], [Pure]> {
  let verify = [(Concatenates (TypesOf $inputs), tensor_concat_dim, (TypeOf $result))];
  let format = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)";
}

// (SliceShape shape, dims) has size 1 along those dimensions.
def SliceShape : Fn<[Ints, Ints], Ints, (ins $shape, $dims), [
  (Fold (From:$sizes $shape), (Each:$dim $dims), (Replace $sizes, $dim, 1))]>;

// (AreSlicesOf slices, whole, indices, dims) tells whether a type holds one slice of the whole for
// each row of indices, with or without the dimensions that the row indexes.
def AreSlicesOf : Fn<[Type, Type, Type, Ints], Bool,
    (ins (TensorType $shape, $element, ?), (TensorType $whole, $element, ?),
         (TensorType $indices, IsSignless, ?), $dims), [
  (If (AtMost (Length $whole), 64)),
  (Take:$rows $indices, (Sub (Length $indices), 1)),
  (Filter:$others (Each:$dim (Range (Length $whole))), (Not (Contains $dims, $dim))),
  (And (Eq (Last $indices), (Length $dims)), (Less 0, (Length $dims)),
       (Eq $dims, (Filter (Each:$d (Range (Length $whole))), (Contains $dims, $d))),
       (Or (Eq $shape, (Concat $rows, (SliceShape $whole, $dims))),
           (Eq $shape, (Concat $rows, (Map (Each:$other $others), (At $whole, $other))))))]>;

def tensor_gather : Op<tensor, "gather", (ins IsRankedTensor:$source, IsRankedTensor:$indices),
                       (outs IsRankedTensor:$result), [gather_dims, tensor_unique], [Pure]> {
  let verify = [(AreSlicesOf (TypeOf $result), (TypeOf $source), (TypeOf $indices), gather_dims)];
  let format = "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? "
               "attr-dict `:` functional-type(operands, results)";
}

def tensor_scatter
    : Op<tensor, "scatter",
         (ins IsRankedTensor:$source, IsRankedTensor:$dest, IsRankedTensor:$indices),
         (outs (TypeOf $dest):$result), [scatter_dims, tensor_unique], [Pure]> {
  let verify = [(Use tensor_unique),
                (AreSlicesOf (TypeOf $source), (TypeOf $dest), (TypeOf $indices), scatter_dims)];
  let format = "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` "
               "(`unique` $unique^)? attr-dict `:` functional-type(operands, results)";
}

#endif
