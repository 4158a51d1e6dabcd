// Where the elements of a memref lie in its base, as far as its type tells.
#ifndef SPIRULE_OPS_MEMREF_LAYOUT
#define SPIRULE_OPS_MEMREF_LAYOUT
include "ops/Shaped.td"

// The sum and the product of two numbers, either of which may be Dynamic.
def StaticSum : Fn<[Int, Int], Int, (ins $a, $b), [
  (Cond (Or (Eq $a, Dynamic), (Eq $b, Dynamic)), Dynamic, (Add $a, $b))]>;
def StaticProduct : Fn<[Int, Int], Int, (ins $a, $b), [
  (Cond (Or (Eq $a, 0), (Eq $b, 0)), 0,
        (Cond (Or (Eq $a, Dynamic), (Eq $b, Dynamic)), Dynamic, (Mul $a, $b)))]>;

// Whether an affine expression depends on a dimension.
def UsesDims : Fn<[AffineExpr], Bool>;
def UsesDimsAtAnyDepth : Rule<(UsesDims $expr), [
  (Matches $expr, (Or (AffineDim ?),
                      (AffineAdd UsesDims, ?), (AffineAdd ?, UsesDims),
                      (AffineMul UsesDims, ?), (AffineMul ?, UsesDims),
                      (AffineMod UsesDims, ?), (AffineFloorDiv UsesDims, ?),
                      (AffineCeilDiv UsesDims, ?)))]>;

// The factor of one dimension in a linear expression; of dimension -1, its constant term.
def Coefficient : Fn<[AffineExpr, Int], Int>;
def CoefficientOfDim
    : Rule<(Coefficient (AffineDim $position), $dim), [(Cond (Eq $position, $dim), 1, 0)]>;
def CoefficientOfConstant
    : Rule<(Coefficient (AffineConstant $n), $dim), [(Cond (Eq $dim, -1), $n, 0)]>;
def CoefficientOfSum : Rule<(Coefficient (AffineAdd $a, $b), $dim), [
  (StaticSum (Coefficient $a, $dim), (Coefficient $b, $dim))]>;
def CoefficientOfProduct : Rule<(Coefficient (AffineMul $a, $b), $dim), [
  (Cond (UsesDims $a), (StaticProduct (Coefficient $a, $dim), (Coefficient $b, -1)),
                       (StaticProduct (Coefficient $b, $dim), (Coefficient $a, -1)))]>;
def CoefficientOfSymbols
    : Rule<(Coefficient (Not:$expr (Or (AffineDim ?), (AffineConstant ?), (AffineAdd ?, ?),
                                       (AffineMul ?, ?))), $dim),
           [(Unless (UsesDims $expr)), (Cond (Eq $dim, -1), Dynamic, 0)],
           over = [CoefficientOfDim, CoefficientOfConstant, CoefficientOfSum,
                   CoefficientOfProduct]>;

// The strides of elements that lie in row-major order with no gaps.
def RowMajorStrides : Fn<[Ints], Ints, (ins $shape), [
  (Map (Each:$dim (Range (Length $shape))),
       (OrElse (Product (Drop $shape, (Add $dim, 1))), Dynamic))]>;

// Work on a layout grows with the square of the rank.
defvar fewDimensions =
    (If (Cond (AtMost (Length $shape), 64), true, (Refuse "a memref is limited to 64 dimensions")));

// The strides and the offset of a memref type, as a StridedAttr.
def LayoutOf : Fn<[Type], Attribute>, Cached;
def LayoutOfIdentity : Rule<(LayoutOf (MemRefType $shape, ?, Absent, ?)), [
  fewDimensions, (StridedAttr (RowMajorStrides $shape), 0)]>;
def LayoutOfStrided
    : Rule<(LayoutOf (MemRefType $shape, ?, (StridedAttr:$layout $strides, ?), ?)), [
  fewDimensions, (If (Eq (Length $strides), (Length $shape))), (Use $layout)]>;
def LayoutOfMap : Rule<(LayoutOf (MemRefType $shape, ?, (AffineMapAttr ?, ?, $results), ?)), [
  fewDimensions,
  (OrElse (Do (Is $results, (List $expr)),
              (StridedAttr (Map (Each:$dim (Range (Length $shape))), (Coefficient $expr, $dim)),
                           (Coefficient $expr, -1))),
          (Refuse "the layout is not one of strides; run mlir-opt --normalize-memrefs first"))]>;

// The offset, the sizes and the strides of a memref type, in that order.
def FieldsOfType : Fn<[Type], Ints, (ins (MemRefType:$type $shape, ?, ?, ?)), [
  (Is (LayoutOf $type), (StridedAttr $strides, $offset)),
  (Concat (Concat (List $offset), $shape), $strides)]>;

// How many of those are known only at run time.
def DynamicFieldCount : Fn<[Type], Int, (ins $type), [(CountDynamic (FieldsOfType $type))]>, Cached;

// How many of them the type writes as `?`. The default layout writes no strides.
def WrittenFieldCount : Fn<[Type], Int, (ins (MemRefType:$type $shape, ?, $layout, ?)), [
  (Cond (Eq $layout, Absent), (CountDynamic $shape), (DynamicFieldCount $type))]>;

// Far beyond any array's length, and far from overflow when a few are added.
defvar hugeExtent = !shl(1, 40);

// The product of two numbers, or `hugeExtent` if that is less.
def BoundedProduct : Fn<[Int, Int], Int, (ins $a, $b), [
  (Min (OrElse (Product (List $a, $b)), hugeExtent), hugeExtent)]>;

// (Reach sizes, strides, offset) is one more than the offset of the furthest element.
def Reach : Fn<[Ints, Ints, Int], Int, (ins $sizes, $strides, $offset), [
  (Fold (From:$end (Add (Min (Max $offset, 0), hugeExtent), 1)), (Each:$size $sizes),
        (Each:$stride $strides),
        (Add $end, (BoundedProduct (Max (Sub $size, 1), 0), (Max $stride, 0))))]>;

//===- Whether a view's type is true to its op ------------------------------------------------===//

// (KeptDims sizes, resultShape) are the dimensions of a window that its type has not dropped. Only
// those of size 1 can go, and it makes no difference which.
def KeptDims : Fn<[Ints, Ints], Ints, (ins $sizes, $shape), [
  (Fold (From:$kept (Take $sizes, 0)), (Each:$size $sizes), (Each:$dim (Range (Length $sizes))),
        (Cond (Or (Ne $size, 1), (Eq (OrElse (At $shape, (Length $kept)), 0), 1),
                  (AtMost (Sub (Length $sizes), $dim), (Sub (Length $shape), (Length $kept)))),
              (Concat $kept, (List $dim)), $kept))]>;

// (HasLayout type, offset, sizes, strides) tells whether a type states just these.
def HasLayout : Fn<[Type, Int, Ints, Ints], Bool, (ins $type, $offset, $sizes, $strides), [
  (And (Eq (ShapeOfType $type), $sizes), (Eq (LayoutOf $type), (StridedAttr $strides, $offset)))]>;

// How many symbols a memref's layout takes.
def LayoutSymbols : Fn<[Type], Int, (ins (MemRefType ?, ?, $layout, ?)), [
  (OrElse (Do (Is $layout, (StridedAttr $strides, $offset)),
              (CountDynamic (Concat $strides, (List $offset)))),
          (OrElse (Do (Is $layout, (AffineMapAttr ?, $symbols, ?)), (Use $symbols)), 0))]>;

// (SubviewFits source, result, offsets, sizes, steps). Its type may drop dimensions of size 1.
def SubviewFits : Fn<[Type, Type, Ints, Ints, Ints], Bool,
    (ins $source, $result, $offsets, $sizes, $steps), [
  (Is (LayoutOf $source), (StridedAttr $strides, $offset)),
  (Is (LayoutOf $result), (StridedAttr $claimed, $start)),
  (ShapeOfType:$shape $result),
  (Fold:$kept (From:$count 0), (Each:$size $sizes), (Each:$stride $strides), (Each:$step $steps),
    (Cond (And (Less $count, (Length $shape)), (Eq (At $shape, $count), $size),
               (Eq (At $claimed, $count), (StaticProduct $stride, $step))),
          (Add $count, 1), (Do (If (Eq $size, 1)), (Use $count)))),
  (And (Eq $kept, (Length $shape)),
       (Eq $start, (Fold (From:$sum $offset), (Each:$first $offsets), (Each:$stride $strides),
                         (StaticSum $sum, (StaticProduct $first, $stride)))))]>;

// (TransposeFits source, result, permutation)
def TransposeFits : Fn<[Type, Type, Attribute], Bool,
    (ins $source, $result, (AffineMapAttr (RankOfType $source), 0, $results)), [
  (Is (LayoutOf $source), (StridedAttr $strides, $offset)),
  (Map:$dims (Each:$expr $results), (Is $expr, (AffineDim $position)), (Use $position)),
  (And (Eq (Length $dims), (Length $strides)), (AllDiffer $dims),
       (HasLayout $result, $offset, (Map (Each:$dim $dims), (At (ShapeOfType $source), $dim)),
                  (Map (Each:$d $dims), (At $strides, $d))))]>;

// (StrideOfGroup dims, shape, strides) is the stride of a group of dimensions. It fails if they
// are known to have gaps between them. Those of size 1 do not count.
def StrideOfGroup : Fn<[Ints, Ints, Ints], Int, (ins $dims, $shape, $strides), [
  (Fold:$inner (From:$last (At $dims, 0)), (Each:$dim $dims),
               (Cond (Eq (At $shape, $dim), 1), $last, $dim)),
  (Cond:$stride (And (Eq (At $shape, $inner), Dynamic), (Ne $inner, (At $dims, 0))), Dynamic,
                (At $strides, $inner)),
  (Fold:$_span (From:$next $stride), (Each:$d (Reverse $dims)),
    (If (Or (Eq (At $shape, $d), 1), (SizesAgree (List $next), (List (At $strides, $d))))),
    (StaticProduct $next, (At $shape, $d))),
  (Use $stride)]>;

defvar identityLayout = (Or Absent, (StridedAttr (List 1), 0));

// (CollapseFits source, result, reassociation) and (ExpandFits source, result, reassociation) tell
// whether the result has the layout that follows from the source's.
def CollapseFits : Fn<[Type, Type, Attribute], Bool,
    (ins (MemRefType:$source $shape, ?, $layout, ?), (MemRefType ?, ?, $given, ?),
         (ArrayAttr $groups)), [
  (Cond (Matches $layout, identityLayout), (Eq $given, Absent),
    (Do (Is (LayoutOf $source), (StridedAttr $strides, $offset)),
        (Eq $given, (StridedAttr (Map (Each:$group $groups),
                                      (StrideOfGroup (DimsOfGroup $group), $shape, $strides)),
                                 $offset))))]>;
def ExpandFits : Fn<[Type, Type, Attribute], Bool,
    (ins (MemRefType:$source ?, ?, $layout, ?), (MemRefType $shape, ?, $given, ?),
         (ArrayAttr $groups)), [
  (Cond (Matches $layout, identityLayout), (Eq $given, Absent),
    (Do (Is (LayoutOf $source), (StridedAttr $strides, $offset)), fewDimensions,
        (FlatMap:$expanded (Each:$group $groups), (Each:$stride $strides),
          (Map (Each:$inner (RowMajorStrides (Map (Each:$dim (DimsOfGroup $group)),
                                                  (At $shape, $dim)))),
               (StaticProduct $inner, $stride))),
        (Eq $given, (StridedAttr (Cond (Eq (Length $groups), 0), (Repeat 1, (Length $shape)),
                                       $expanded), $offset))))]>;

// Whether two memref types have no offset or stride that is known to differ.
def CastableLayouts : Fn<[Type, Type], Bool, (ins $a, $b), [
  (OrElse (Do (Is (LayoutOf $a), (StridedAttr $these, $here)),
              (Is (LayoutOf $b), (StridedAttr $those, $there)),
              (All (Each:$m (Concat $these, (List $here))),
                   (Each:$n (Concat $those, (List $there))),
                   (Each:$size (Concat (ShapeOfType $a), (List 0))),
                   (Or (Eq $m, $n), (Eq $m, Dynamic), (Eq $n, Dynamic), (Eq $size, 1)))),
          true)]>;

#endif
