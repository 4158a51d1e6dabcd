// What the memref and tensor dialects share: questions about shaped types, and common op shapes.
#ifndef SPIRULE_OPS_SHAPED
#define SPIRULE_OPS_SHAPED
include "ops/Common.td"

// The element of a memref or a tensor.
def ElementType : Fn<[Type], Type>;
def ElementOfMemRef : Rule<(ElementType (MemRefType ?, $element, ?, ?)), [(Use $element)]>;
def ElementOfUnranked : Rule<(ElementType (UnrankedMemRefType $element, ?)), [(Use $element)]>;
def ElementOfTensor : Rule<(ElementType (TensorType ?, $element, ?)), [(Use $element)]>;
def ElementOfAnyTensor : Rule<(ElementType (UnrankedTensorType $element)), [(Use $element)]>;

// The sizes of a ranked memref or tensor.
def ShapeOfType : Fn<[Type], Ints>;
def ShapeOfMemRef : Rule<(ShapeOfType (MemRefType $shape, ?, ?, ?)), [(Use $shape)]>;
def ShapeOfTensor : Rule<(ShapeOfType (TensorType $shape, ?, ?)), [(Use $shape)]>;

// The number of dimensions of a ranked memref or tensor.
def RankOfType : Fn<[Type], Int, (ins $type), [(Length (ShapeOfType $type))]>;

// The memory space of a memref, which may be Absent.
def SpaceOfType : Fn<[Type], Attribute>;
def SpaceOfMemRef : Rule<(SpaceOfType (MemRefType ?, ?, ?, $space)), [(Use $space)]>;
def SpaceOfUnranked : Rule<(SpaceOfType (UnrankedMemRefType ?, $space)), [(Use $space)]>;

// How many of the numbers are known only at run time.
def CountDynamic : Fn<[Ints], Int, (ins $numbers), [
  (Fold (From:$count 0), (Each:$n $numbers), (Cond (Eq $n, Dynamic), (Add $count, 1), $count))]>;

// Whether two shapes have one rank, and no size that is known to differ.
def SizesAgree : Fn<[Ints, Ints], Bool, (ins $a, $b), [
  (And (Eq (Length $a), (Length $b)),
       (All (Each:$m $a), (Each:$n $b), (Or (Eq $m, $n), (Eq $m, Dynamic), (Eq $n, Dynamic))))]>;

// Whether two shaped types have one element type, and no size that is known to differ.
def CastableShapes : Fn<[Type, Type], Bool, (ins $a, $b), [
  (And (Eq (ElementType $a), (ElementType $b)),
       (OrElse (SizesAgree (ShapeOfType $a), (ShapeOfType $b)), true))]>;

// Whether a number is a power of two, or 0 for none.
def IsAlignment : Fn<[Int], Bool, (ins $bytes), [
  (And (AtMost 0, $bytes), (Eq (BitAnd $bytes, (Sub $bytes, 1)), 0))]>;

// The types that a region of one block hands to its op.
def YieldedTypes : Fn<[Region], Types, (ins $region), [
  (Is (BlocksOf $region), (List $block)), (TypesOf (OperandsOf (Last (OpsOf $block))))]>;

//===- Windows --------------------------------------------------------------------------------===//

// Each is Dynamic where the next operand of its group gives the number.
foreach name = ["static_offsets", "static_sizes", "static_strides", "static_output_shape"] in
  def name : DenseIntsKey<name>, Required;

defvar windowOperands = (ins (Variadic IndexType):$offsets, (Variadic IndexType):$sizes,
                             (Variadic IndexType):$strides);
defvar windowAttrs = [static_offsets, static_sizes, static_strides];
defvar windowFormat = "custom<DynamicIndexList>($offsets, $static_offsets) "
                      "custom<DynamicIndexList>($sizes, $static_sizes) "
                      "custom<DynamicIndexList>($strides, $static_strides)";
defvar windowChecks = [
  (Needs "an operand for each offset, size and stride that is no number",
         (Eq (Length $offsets), (CountDynamic static_offsets)),
         (Eq (Length $sizes), (CountDynamic static_sizes)),
         (Eq (Length $strides), (CountDynamic static_strides))),
  (Needs "offsets and sizes that are not negative",
         (All (Each:$n (Concat static_offsets, static_sizes)),
              (Or (AtMost 0, $n), (Eq $n, Dynamic))))];

// (LiesWithin shape, offsets, sizes, strides) tells whether all that is known of a window does.
def LiesWithin : Fn<[Ints, Ints, Ints, Ints], Bool, (ins $shape, $offsets, $sizes, $strides), [
  (All (Each:$extent $shape), (Each:$first $offsets), (Each:$size $sizes), (Each:$stride $strides),
       (Cond:$span (Or (Eq $size, Dynamic), (Eq $stride, Dynamic), (Eq $size, 0)), 0,
                   (OrElse (Product (List (Sub $size, 1), $stride)), $extent)),
       (Or (Eq $extent, Dynamic), (Eq $first, Dynamic),
           (And (Less $first, $extent), (LessU (Add $first, $span), $extent))))]>;

class SliceChecks<dag whole> {
  list<dag> checks = windowChecks # [
    (Needs "an offset, a size and a stride for each dimension",
           (Eq (Length static_offsets), (RankOfType whole)),
           (Eq (Length static_sizes), (Length static_offsets)),
           (Eq (Length static_strides), (Length static_offsets))),
    (Needs "a slice that lies within the whole",
           (LiesWithin (ShapeOfType whole), static_offsets, static_sizes, static_strides))];
}

//===- Reshaping ------------------------------------------------------------------------------===//

// For each dimension of the lower rank, the dimensions of the higher rank that it stands for.
def reassociation : AnyKey<"reassociation">, Required;

// The dimensions in one group of a reassociation.
def DimsOfGroup : Fn<[Attribute], Ints, (ins (ArrayAttr $dims)), [
  (Map (Each:$dim $dims), (Is $dim, (IntAttr ?, $position)), (Use $position))]>;

// Whether a reassociation splits the dimensions of one type, in order, among those of the other.
def Reassociates : Fn<[Attribute, Type, Type], Bool, (ins (ArrayAttr $groups), $many, $few), [
  (And (Eq (ElementType $many), (ElementType $few)), (Eq (Length $groups), (RankOfType $few)),
       (All (Each:$group $groups), (Less 0, (Length (DimsOfGroup $group)))),
       (Or (Eq (Length $groups), 0),
           (Eq (FlatMap (Each:$dims $groups), (DimsOfGroup $dims)), (Range (RankOfType $many)))))]>;

// The shape that a reassociation collapses one to. A size that overflows is -1.
def CollapsedShape : Fn<[Attribute, Ints], Ints, (ins (ArrayAttr $groups), $shape), [
  (Map (Each:$group $groups), (Map:$sizes (Each:$dim (DimsOfGroup $group)), (At $shape, $dim)),
       (Cond (Contains $sizes, Dynamic), Dynamic, (OrElse (Product $sizes), -1)))]>;

class ReshapeChecks<dag many, dag few> {
  list<dag> checks = [
    (Needs "one element type, and groups that split the higher rank's dimensions in order",
           (Reassociates reassociation, many, few)),
    (Needs "each size of the lower rank to be the product of its group",
           (Eq (CollapsedShape reassociation, (ShapeOfType many)), (ShapeOfType few)),
           (Or (Less 0, (RankOfType few)), (Eq (Product (ShapeOfType many)), 1)))];
}

class CollapseShapeOp<Dialect dialect, Fn shaped, string resultName, list<dag> guards = []>
    : Op<dialect, "collapse_shape", (ins shaped:$src), (outs shaped:$result), [reassociation],
         [Pure]> {
  let verify = ReshapeChecks<(TypeOf $src), (TypeOf $result)>.checks # guards;
  let format = "$src $reassociation attr-dict `:` type($src) `into` type($result)";
  let resultNames = [resultName];
}

class ExpandShapeOp<Dialect dialect, Fn shaped, string resultName, list<dag> guards = []>
    : Op<dialect, "expand_shape", (ins shaped:$src, (Variadic IndexType):$output_shape),
         (outs shaped:$result), [reassociation, static_output_shape], [Pure]> {
  let verify = ReshapeChecks<(TypeOf $result), (TypeOf $src)>.checks # guards # [
    (Needs "an output shape like that of its result",
           (Eq (Length $output_shape), (CountDynamic static_output_shape)),
           (SizesAgree static_output_shape, (ShapeOfType (TypeOf $result))))];
  let format = "$src $reassociation `output_shape` "
               "custom<DynamicIndexList>($output_shape, $static_output_shape) attr-dict `:` "
               "type($src) `into` type($result)";
  let resultNames = [resultName];
}

#endif
