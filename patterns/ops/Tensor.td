// The ops of the tensor dialect that can stand in a kernel, where tensors are small values.
#ifndef SPIRULE_OPS_TENSOR
#define SPIRULE_OPS_TENSOR
include "ops/Shaped.td"

def tensor : Dialect<"tensor">;

defm IsRankedTensor : TypeClass<(TensorType ?, ?, ?)>;
defm IsAnyTensor : TypeClass<(Or (TensorType ?, ?, ?), (UnrankedTensorType ?))>;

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

#endif
