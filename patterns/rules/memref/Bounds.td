// The most that an `index` can be, for memory whose size is a value.
#ifndef SPIRULE_RULES_MEMREF_BOUNDS
#define SPIRULE_RULES_MEMREF_BOUNDS
include "ops/Affine.td"
include "ops/Arith.td"
include "ops/Index.td"
include "ops/MemRef.td"

// (UpperBound value, depth) is what the facts say, unless a case finds a bound through at most so
// many ops. The cases may take a size not to wrap.
def UpperBound : Fn<[Value, Int], Int, (ins (Greatest $most), ?), [
  (If (Less $most, !shl(1, 20))), (Use $most)]>;

// A sum or a product that no memory could reach has no bound.
def SmallBound : Fn<[Int], Int, (ins $n), [
  (If (Less $n, !shl(1, 31)), (Less !sub(0, !shl(1, 31)), $n)), (Use $n)]>;

// The least of those bounds that exist. Dynamic stands for one that does not.
def LeastBound : Fn<[Ints], Int, (ins $bounds), [
  (Is (Filter (Each:$bound $bounds), (Ne $bound, Dynamic)), (List $first, (Rest $others))),
  (Fold (From:$least $first), (Each:$other $others), (Min $least, $other))]>;

// (AffineBound expression, dimensions, operands, depth)
def AffineBound : Fn<[AffineExpr, Int, Values, Int], Int>;
class AffineBoundRule<dag expression, list<dag> steps>
    : Rule<(AffineBound expression, $_dims, $_operands, $_depth), steps>;
defvar boundOfLeft = (AffineBound $a, $_dims, $_operands, $_depth);
def BoundOfAffineConstant : AffineBoundRule<(AffineConstant $n), [(SmallBound $n)]>;
def BoundOfAffineDim : AffineBoundRule<(AffineDim $i), [(UpperBound (At $_operands, $i), $_depth)]>;
def BoundOfAffineSymbol : AffineBoundRule<(AffineSymbol $i), [
  (UpperBound (At $_operands, (Add $_dims, $i)), $_depth)]>;
def BoundOfAffineSum : AffineBoundRule<(AffineAdd $a, $b), [
  (SmallBound (Add boundOfLeft, (AffineBound $b, $_dims, $_operands, $_depth)))]>;
def BoundOfAffineProduct : AffineBoundRule<(AffineMul $a, (AffineConstant $n)), [
  (If (AtMost 0, $n)), (SmallBound (Mul boundOfLeft, (SmallBound $n)))]>;
def BoundOfAffineMod : AffineBoundRule<(AffineMod ?, (AffineConstant $n)), [
  (If (Less 0, $n)), (SmallBound (Sub $n, 1))]>;
def BoundOfAffineQuotient : AffineBoundRule<(Or (AffineFloorDiv $a, (AffineConstant $n)),
                                                (AffineCeilDiv $a, (AffineConstant $n))), [
  (If (Less 0, $n)), (QuotientUp (Max boundOfLeft, 0), (SmallBound $n))]>;

// The bounds of a map's results, with Dynamic for each that has none.
def MapBounds : Fn<[Attribute, Values, Int], Ints,
    (ins (AffineMapAttr $dims, ?, $results), $operands, $depth), [
  (Map (Each:$result $results),
       (OrElse (AffineBound $result, $dims, $operands, $depth), Dynamic))]>;

class BoundRule<dag op, list<dag> steps>
    : Rule<(UpperBound op, (Not:$depth 0)), [(Sub:$_less $depth, 1)] # steps>;
defvar boundOfA = (UpperBound $a, $_less);
defvar boundOfB = (UpperBound $b, $_less);

def BoundOfAffineMin : BoundRule<(Or (affine_min $operands, (affine_map $map)),
                                     (affine_apply $operands, (affine_map $map))), [
  (LeastBound (MapBounds $map, $operands, $_less))]>;
def BoundOfAffineMax : BoundRule<(affine_max $operands, (affine_map $map)), [
  (MapBounds:$bounds $map, $operands, $_less), (Unless (Contains $bounds, Dynamic)),
  (Fold (From:$most Dynamic), (Each:$bound $bounds), (Max $most, $bound))]>;
def BoundOfMin : BoundRule<(Or (arith_minsi $a, $b), (index_mins $a, $b)), [
  (LeastBound (List (OrElse boundOfA, Dynamic), (OrElse boundOfB, Dynamic)))]>;
def BoundOfMax : BoundRule<(Or (arith_maxsi $a, $b), (index_maxs $a, $b)), [
  (Max boundOfA, boundOfB)]>;
def BoundOfSum : BoundRule<(Or (arith_addi $a, $b), (index_add $a, $b)), [
  (SmallBound (Add boundOfA, boundOfB))]>;
def BoundOfDifference : BoundRule<(Or (arith_subi $a, (Const $n)), (index_sub $a, (Const $n))), [
  (SmallBound (Sub boundOfA, $n))]>;
def BoundOfProduct : BoundRule<(Or (arith_muli $a, (Const $n)), (index_mul $a, (Const $n))), [
  (If (AtMost 0, $n)), (SmallBound (Mul boundOfA, (SmallBound $n)))]>;
def BoundOfQuotient : BoundRule<(Or (arith_divsi $a, (Const $n)), (arith_ceildivsi $a, (Const $n)),
                                    (arith_floordivsi $a, (Const $n))), [
  (If (Less 0, $n)), (QuotientUp (Max boundOfA, 0), (SmallBound $n))]>;
def BoundOfShift : BoundRule<(arith_shrsi $a, (Const $n)), [(ShrS boundOfA, $n)]>;
def BoundOfCast : BoundRule<(arith_index_cast:$op $a), [(Is (TypeOf $op), IndexType), boundOfA]>;

// A minimum may be written as a comparison and a choice.
def BoundOfSelect : BoundRule<(arith_select $condition, $a, $b), [
  (Cond (Or (Matches $condition, (arith_cmpi $a, $b, (cmpi_predicate (Or CmpIPredicate_slt,
                                                                         CmpIPredicate_sle)))),
            (Matches $condition, (arith_cmpi $b, $a, (cmpi_predicate (Or CmpIPredicate_sgt,
                                                                         CmpIPredicate_sge))))),
        (LeastBound (List (OrElse boundOfA, Dynamic), (OrElse boundOfB, Dynamic))),
        (Max boundOfA, boundOfB))]>;

// (BoundOfSize memref, dimension, depth)
def BoundOfSize : Fn<[Value, Int, Int], Int>;
def BoundOfStaticSize : Rule<(BoundOfSize (Typed (MemRefType $shape, ?, ?, ?)), $dim, ?), [
  (SmallBound (At $shape, $dim))]>;
def BoundOfAllocatedSize
    : Rule<(BoundOfSize (Or:$memref (memref_alloc $sizes, ?), (memref_alloca $sizes, ?)), $dim,
                        $depth), [
  (ShapeOfType:$shape (TypeOf $memref)), (Is (At $shape, $dim), Dynamic),
  (UpperBound (At $sizes, (CountDynamic (Take $shape, $dim))), $depth)],
  over = [BoundOfStaticSize]>;
def BoundOfSizeInSubview
    : Rule<(BoundOfSize (memref_subview:$view ?, ?, $sizes, ?, (static_sizes $known)), $dim,
                        $depth), [
  (At:$whole (KeptDims $known, (ShapeOfType (TypeOf $view))), $dim),
  (Is (At $known, $whole), Dynamic),
  (UpperBound (At $sizes, (CountDynamic (Take $known, $whole))), $depth)],
  over = [BoundOfStaticSize]>;
def BoundOfDim : BoundRule<(memref_dim $memref, (Const $dim)), [
  (BoundOfSize $memref, $dim, $_less)]>;

#endif
