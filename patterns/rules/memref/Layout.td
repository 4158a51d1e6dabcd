// Where the elements of a memref lie in its base, as far as its type tells.
#ifndef SPIRULE_RULES_MEMREF_LAYOUT
#define SPIRULE_RULES_MEMREF_LAYOUT
include "ops/MemRef.td"

// The sum and the product of two numbers, either of which may be Dynamic.
def StaticSum : Fn<[Int, Int], Int>;
def SumOfKnown : Rule<(StaticSum $a, $b), [
  (Cond (Or (Eq $a, Dynamic), (Eq $b, Dynamic)), Dynamic, (Add $a, $b))]>;
def StaticProduct : Fn<[Int, Int], Int>;
def ProductOfKnown : Rule<(StaticProduct $a, $b), [
  (Cond (Or (Eq $a, 0), (Eq $b, 0)), 0,
        (Cond (Or (Eq $a, Dynamic), (Eq $b, Dynamic)), Dynamic, (Mul $a, $b)))]>;

// Whether an affine expression depends on a dimension.
def UsesDims : Fn<[AffineExpr], Bool>;
def UsesDimsTest : Rule<(UsesDims $expr), [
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
def RowMajorStrides : Fn<[Ints], Ints>;
def StridesOfRows : Rule<(RowMajorStrides $shape), [
  (Map (Each:$dim (Range (Length $shape))),
       (OrElse (Product (Drop $shape, (Add $dim, 1))), Dynamic))]>;

// The strides and the offset of a memref type, as a StridedAttr.
def LayoutOf : Fn<[Type], Attribute>, Cached;
def LayoutOfIdentity : Rule<(LayoutOf (MemRefType $shape, ?, Absent, ?)), [
  (Cond (AtMost (Length $shape), 64), (StridedAttr (RowMajorStrides $shape), 0),
        (Refuse "a memref is limited to 64 dimensions"))]>;
def LayoutOfStrided
    : Rule<(LayoutOf (MemRefType $shape, ?, (StridedAttr:$layout $strides, ?), ?)), [
  (If (Eq (Length $strides), (Length $shape))), (Use $layout)]>;
def LayoutOfMap : Rule<(LayoutOf (MemRefType $shape, ?, (AffineMapAttr ?, ?, $results), ?)), [
  (OrElse (Do (Is $results, (List $expr)),
              (StridedAttr (Map (Each:$dim (Range (Length $shape))), (Coefficient $expr, $dim)),
                           (Coefficient $expr, -1))),
          (Refuse "the layout is not one of strides; run mlir-opt --normalize-memrefs first"))]>;

// The offset, the sizes and the strides that a memref type spells out, in that order. The strides
// of the identity layout are not among them, since they follow from the sizes.
def FieldsOfType : Fn<[Type], Ints>;
def FieldsOfMemRef : Rule<(FieldsOfType (MemRefType:$type $shape, ?, $layout, ?)), [
  (Is (LayoutOf $type), (StridedAttr $strides, $offset)),
  (Concat (Concat (List $offset), $shape), (Cond (Eq $layout, Absent), (List), $strides))]>;

// How many of those are known only at run time.
def DynamicFieldCount : Fn<[Type], Int>, Cached;
def CountDynamicFields : Rule<(DynamicFieldCount $type), [(CountDynamic (FieldsOfType $type))]>;

// Far beyond any array's length, and far from overflow when a few are added.
defvar hugeExtent = !shl(1, 40);

// The product of two numbers, or `hugeExtent` if that is less.
def BoundedProduct : Fn<[Int, Int], Int>;
def ProductUpToHuge : Rule<(BoundedProduct $a, $b), [
  (Min (OrElse (Product (List $a, $b)), hugeExtent), hugeExtent)]>;

// (Reach sizes, strides, offset) is one more than the offset of the furthest element.
def Reach : Fn<[Ints, Ints, Int], Int>;
def ReachOfLastElement : Rule<(Reach $sizes, $strides, $offset), [
  (Fold (From:$end (Add (Min (Max $offset, 0), hugeExtent), 1)), (Each:$size $sizes),
        (Each:$stride $strides),
        (Add $end, (BoundedProduct (Max (Sub $size, 1), 0), (Max $stride, 0))))]>;

#endif
