// affine.parallel, which each invocation runs in order.
#ifndef SPIRULE_RULES_AFFINE_PARALLEL
#define SPIRULE_RULES_AFFINE_PARALLEL
include "ops/Builtin.td"
include "rules/affine/Affine.td"
include "rules/scf/Loops.td"
include "rules/vector/Reductions.td"

// How a reduction other than `assign` combines.
def CombiningOf : Fn<[AtomicRMWKind], CombiningKind>;
foreach pair = [["addf", "add"], ["addi", "add"], ["mulf", "mul"], ["muli", "mul"],
                ["andi", "and"], ["ori", "or"], ["xori", "xor"], ["maxs", "maxsi"],
                ["maxu", "maxui"], ["mins", "minsi"], ["minu", "minui"], ["maximumf", "maximumf"],
                ["minimumf", "minimumf"], ["maxnumf", "maxnumf"], ["minnumf", "minnumf"]] in
  def CombiningOf_ # pair[0] : Rule<(CombiningOf !cast<Enumerant>("AtomicRMWKind_" # pair[0])),
                                    [(Use !cast<Enumerant>("CombiningKind_" # pair[1]))]>;

// The type in which `arith` computes with a value: MLIR wants `si32` for `maxs`.
def SignlessTypeOf : Fn<[Type], Type, (ins $type), [
  (Cond (IsInteger $type), (IntType (BitWidth $type)), $type)]>;

// A source value under a type that differs at most in its sign.
def SignCast : Builder<[Type, Value], Value, (ins $type, $value), [
  (Cond (Eq (TypeOf $value), $type), $value,
        (As (List $type), (builtin_unrealized_conversion_cast $value)))]>;

// (EmptyReduction kind, type) is the result of no iterations. MLIR's empty sum is a positive zero.
def EmptyReduction : Builder<[AtomicRMWKind, Type], Value, (ins $kind, $type), [
  (Cond (Eq $kind, AtomicRMWKind_assign), (As $type, (ub_poison)),
  (Cond (Eq $kind, AtomicRMWKind_addf), (ArithFloat $type, 0),
        (Neutral (CombiningOf $kind), $type)))]>;

// (GroupBounds results, sizes, isLower) is the greatest or the least of each group of results.
def GroupBounds : Builder<[Values, Ints, Bool], Values, (ins $results, $sizes, $isLower), [
  (Fold (From:$all $results), (Each:$done (Range (Length $sizes))), (Each:$size $sizes),
    (Take:$group (Drop $all, $done), $size),
    (Concat (Concat (Take $all, $done),
                    (List (Cond $isLower, (GreatestIndex $group), (LeastIndex $group)))),
            (Drop $all, (Add $done, $size))))]>;

def AffineParallelIteration
    : Rule<(Iteration (affine_parallel ?, $body, (affine_reductions $kinds)), $counters,
                      $carried), [
  (Map (Each:$total $carried), (Each:$yielded (Inline $body, $counters)), (Each:$number $kinds),
    (Cast:$kind AtomicRMWKind, $number), (SignCast:$term (TypeOf $total), $yielded),
    (Cond (Eq $kind, AtomicRMWKind_assign), $term,
          (Combined (CombiningOf $kind), $total, $term, FastMathFlags_none)))]>;

let group = CompileOnly in
def LowerAffineParallel : Rule<
  (affine_parallel:$op $operands, ?, (affine_reductions $kinds), (affine_steps $steps),
                       (lowerBoundsMap $from), (lowerBoundsGroups $fromGroups),
                       (upperBoundsMap $to), (upperBoundsGroups $toGroups)), [
  (If (FewEnoughLoops $steps)),
  (InputCountOfMap:$split $from), (ResultTypesOf:$types $op),
  (GroupBounds:$lowers (AffineResults $from, (Take $operands, $split)), (ElementsOf $fromGroups),
                       true),
  (GroupBounds:$uppers (AffineResults $to, (Drop $operands, $split)), (ElementsOf $toGroups),
                       false),
  (Map:$initial (Each:$kind $kinds), (Each:$reduced $types),
    (EmptyReduction (Cast AtomicRMWKind, $kind), (SignlessTypeOf $reduced))),
  (LoopNest:$totals $op, false, (BoundsByLoop $lowers, $uppers, (MixedIndices $steps, (List))),
                    (List), $initial),
  (Map (Each:$type $types), (Each:$total $totals), (SignCast $type, $total))]>;

#endif
