// The tensor dialect. In a kernel, tensors are small values.
#ifndef SPIRULE_OPS_TENSOR
#define SPIRULE_OPS_TENSOR
include "ops/MemRefLayout.td"
include "ops/SCF.td"

def tensor : Dialect<"tensor">;

defm IsRankedTensor : TypeClass<(TensorType ?, ?, ?), "a ranked tensor">;
defm IsAnyTensor : TypeClass<(Or (TensorType ?, ?, ?), (UnrankedTensorType ?)), "a tensor">;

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
  let verify = [
    (Needs "one index for each dimension of {tensor}",
           (Eq (Length $indices), (RankOfType (TypeOf $tensor))))];
  let format = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
  let resultNames = ["extracted"];
}

def tensor_insert
    : Op<tensor, "insert", (ins ?:$scalar, IsRankedTensor:$dest, (Variadic IndexType):$indices),
         (outs (TypeOf $dest):$result), [], [Pure]> {
  let verify = [
    (Needs "a value like the elements of {dest}, not {scalar}",
           (Eq (TypeOf $scalar), (ElementType (TypeOf $dest)))),
    (Needs "one index for each dimension of {dest}",
           (Eq (Length $indices), (RankOfType (TypeOf $dest))))];
  let format = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
  let resultNames = ["inserted"];
}

def tensor_from_elements
    : Op<tensor, "from_elements", (ins Variadic:$elements), (outs IsRankedTensor:$result), [],
         [Pure]> {
  let verify = [
    (Needs "one operand for each element of {result}, and of its type",
           (Eq (Length $elements), (Product (ShapeOfType (TypeOf $result)))),
           (All (Each:$e $elements), (Eq (TypeOf $e), (ElementType (TypeOf $result)))))];
  let format = "$elements attr-dict `:` type($result)";
  let resultNames = ["from_elements"];
}

defvar sizesTensor = (Needs "one size for each `?` in the shape of its result",
  (Eq (Length $dynamicSizes), (CountDynamic (ShapeOfType (TypeOf Self)))));

def tensor_splat : Op<tensor, "splat", (ins ?:$input, (Variadic IndexType):$dynamicSizes),
                      (outs IsRankedTensor:$aggregate), [], [Pure]> {
  let verify = [
    (Needs "a value like the elements of {aggregate}, not {input}",
           (Eq (TypeOf $input), (ElementType (TypeOf $aggregate)))),
    sizesTensor];
  let format = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)";
  let resultNames = ["splat"];
}

def tensor_empty : Op<tensor, "empty", (ins (Variadic IndexType):$dynamicSizes),
                      (outs IsRankedTensor:$result), [], [Pure]> {
  let format = "`(` $dynamicSizes `)` attr-dict `:` type($result)";
  let verify = [sizesTensor];
}

def tensor_cast
    : Op<tensor, "cast", (ins IsAnyTensor:$source), (outs IsAnyTensor:$dest), [], [Pure]> {
  let verify = [
    (Needs "types whose known sizes agree, with one element type",
           (CastableShapes (TypeOf $source), (TypeOf $dest)))];
  let format = "$source attr-dict `:` type($source) `to` type($dest)";
  let resultNames = ["cast"];
}

def tensor_collapse_shape : CollapseShapeOp<tensor, IsRankedTensor, "collapsed">;
def tensor_expand_shape : ExpandShapeOp<tensor, IsRankedTensor, "expanded">;

def tensor_dim : Op<tensor, "dim", (ins IsAnyTensor:$source, IndexType:$index),
                    (outs IndexType:$result), [], [Pure]> {
  let format = "attr-dict $source `,` $index `:` type($source)";
  let verify = [
    (Needs "a tensor with a dimension", (Less 0, (OrElse (RankOfType (TypeOf $source)), 1)))];
  let resultNames = ["dim"];
}

def tensor_rank
    : Op<tensor, "rank", (ins IsAnyTensor:$tensor), (outs IndexType:$result), [], [Pure]> {
  let format = "$tensor attr-dict `:` type($tensor)";
  let resultNames = ["rank"];
}

def tensor_bitcast
    : Op<tensor, "bitcast", (ins IsAnyTensor:$source), (outs IsAnyTensor:$dest), [], [Pure]> {
  let verify = [
    (Needs "elements that are numbers of one width",
           (Eq (BitWidth (ElementType (TypeOf $source))), (BitWidth (ElementType (TypeOf $dest)))),
           (Unless (IsVector (ElementType (TypeOf $source))),
                   (IsVector (ElementType (TypeOf $dest))))),
    (Needs "types whose known sizes agree",
           (OrElse (SizesAgree (ShapeOfType (TypeOf $source)), (ShapeOfType (TypeOf $dest))),
                   true))];
  let format = "$source attr-dict `:` type($source) `to` type($dest)";
}

def tensor_reshape
    : Op<tensor, "reshape", (ins IsAnyTensor:$source, (TensorType (List ?), IsSignless, ?):$shape),
         (outs IsAnyTensor:$result), [], [Pure]> {
  let verify = [
    (Needs "a result with as many elements as its source, and of the same type",
           (Eq (ElementType (TypeOf $source)), (ElementType (TypeOf $result))),
           (OrElse (Eq (Product (ShapeOfType (TypeOf $source))),
                       (Product (ShapeOfType (TypeOf $result)))), true)),
    (Needs "a shape of one integer for each dimension of its result",
           (OrElse (Eq (ShapeOfType (TypeOf $shape)), (List (RankOfType (TypeOf $result)))),
                   true))];
  let format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  let resultNames = ["reshape"];
}

//===- Elements from a region -----------------------------------------------------------------===//

defvar regionTakesIndices = (Needs "a region that takes one index for each dimension",
  (TakesTypes $body, (Repeat IndexType, (RankOfType (TypeOf Self)))));

def tensor_yield : Op<tensor, "yield", (ins ?:$value), (outs), [], [Terminator, Yields]> {
  let format = "$value attr-dict `:` type($value)";
  let verify = [
    (Needs "to yield an element of what {parent} gives",
           (Eq (TypeOf $value), (ElementType (TypeOf $parent))))];
  let parents = ["tensor.generate"];
}

def tensor_generate
    : Op<tensor, "generate", (ins (Variadic IndexType):$dynamicSizes, Region:$body),
         (outs IsRankedTensor:$result)> {
  let verify = [sizesTensor, regionTakesIndices];
  let format = "$dynamicSizes $body attr-dict `:` type($result)";
  let terminators = ["tensor.yield"];
  let resultNames = ["generated"];
}

// (PaddedShape shape, low, high), with Dynamic where any of the three is.
def PaddedShape : Fn<[Ints, Ints, Ints], Ints, (ins $shape, $lows, $highs), [
  (Map (Each:$size $shape), (Each:$low $lows), (Each:$high $highs),
       (StaticSum $size, (StaticSum $low, $high)))]>;

def tensor_pad
    : Op<tensor, "pad", (ins IsRankedTensor:$source, (Variadic IndexType):$low,
                             (Variadic IndexType):$high, Region:$body),
         (outs IsRankedTensor:$result), [static_low, static_high, tensor_nofold]> {
  let verify = [
    (Needs "an operand for each amount that is no number",
           (Eq (Length $low), (CountDynamic static_low)),
           (Eq (Length $high), (CountDynamic static_high))),
    (Needs "a result with the elements of its source, and the padded shape",
           (Eq (ElementType (TypeOf $source)), (ElementType (TypeOf $result))),
           (SizesAgree (PaddedShape (ShapeOfType (TypeOf $source)), static_low, static_high),
                       (ShapeOfType (TypeOf $result)))),
    regionTakesIndices];
  let format = "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low) "
               "`high` `` custom<DynamicIndexList>($high, $static_high) $body attr-dict `:` "
               "type($source) `to` type($result)";
  let terminators = ["tensor.yield"];
  let resultNames = ["padded"];
}

//===- Slices ---------------------------------------------------------------------------------===//

// (IsSliceOf slice, whole, sizes) tells whether a type has these sizes, less any of 1.
def IsSliceOf : Fn<[Type, Type, Ints], Bool,
    (ins (TensorType $shape, $element, ?), (TensorType $whole, $element, ?), $sizes), [
  (If (AtMost (Length $whole), 64)),
  (Eq $shape, (Map (Each:$dim (KeptDims $sizes, $shape)), (At $sizes, $dim)))]>;
defvar sliceTypeFits = "a slice whose type has the sizes given, and the whole's elements";

def tensor_extract_slice
    : Op<tensor, "extract_slice", !con((ins IsRankedTensor:$source), windowOperands),
         (outs IsRankedTensor:$result), windowAttrs, [Pure]> {
  let verify = SliceChecks<(TypeOf $source)>.checks # [
    (Needs sliceTypeFits, (IsSliceOf (TypeOf $result), (TypeOf $source), static_sizes))];
  let format = !strconcat("$source `` ", windowFormat,
                          " attr-dict `:` type($source) `to` type($result)");
  let resultNames = ["extracted_slice"];
}

class InsertSliceOp<string name, dag results, list<Trait> traits>
    : Op<tensor, name, !con((ins IsRankedTensor:$source, IsRankedTensor:$dest), windowOperands),
         results, windowAttrs, traits> {
  let verify = SliceChecks<(TypeOf $dest)>.checks # [
    (Needs sliceTypeFits, (IsSliceOf (TypeOf $source), (TypeOf $dest), static_sizes))];
  let format = !strconcat("$source `into` $dest `` ", windowFormat,
                          " attr-dict `:` type($source) `into` type($dest)");
  let resultNames = ["inserted_slice"];
}
def tensor_insert_slice : InsertSliceOp<"insert_slice", (outs (TypeOf $dest):$result), [Pure]>;
// Updates a shared output of the `scf.forall` around it.
def tensor_parallel_insert_slice : InsertSliceOp<"parallel_insert_slice", (outs), []> {
  let parents = ["scf.forall.in_parallel"];
}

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
  let verify = [
    (Needs "inputs that, joined along dimension {dim}, give {result}",
           (Concatenates (TypesOf $inputs), tensor_concat_dim, (TypeOf $result)))];
  let format = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)";
  let resultNames = ["concat"];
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
  let verify = [
    (Needs "a result with one slice of its source for each row of indices",
           (AreSlicesOf (TypeOf $result), (TypeOf $source), (TypeOf $indices), gather_dims))];
  let format = "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? "
               "attr-dict `:` functional-type(operands, results)";
  let resultNames = ["gather"];
}

def tensor_scatter
    : Op<tensor, "scatter",
         (ins IsRankedTensor:$source, IsRankedTensor:$dest, IsRankedTensor:$indices),
         (outs (TypeOf $dest):$result), [scatter_dims, tensor_unique], [Pure]> {
  let verify = [
    (Needs "to be marked `unique`", (Use tensor_unique)),
    (Needs "a source with one slice of its destination for each row of indices",
           (AreSlicesOf (TypeOf $source), (TypeOf $dest), (TypeOf $indices), scatter_dims))];
  let format = "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` "
               "(`unique` $unique^)? attr-dict `:` functional-type(operands, results)";
  let resultNames = ["scatter"];
}

#endif
