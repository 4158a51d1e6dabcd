// What the affine dialect's ops mean, and the expressions that they are proved on.
#ifndef SPIRULE_PROOFS_AFFINE
#define SPIRULE_PROOFS_AFFINE
include "ops/Index.td"
include "proofs/Transfers.td"
include "proofs/Views.td"
include "rules/affine/Affine.td"

// (Evaluated expression, dimensions, operands). Only a positive number may divide.
def Evaluated : Builder<[AffineExpr, Int, Values], Value>;
def EvaluatedConstant : Rule<(Evaluated (AffineConstant $n), ?, ?), [(IndexScalar $n)]>;
def EvaluatedDim : Rule<(Evaluated (AffineDim $i), ?, $operands), [(At $operands, $i)]>;
def EvaluatedSymbol : Rule<(Evaluated (AffineSymbol $i), $dims, $operands), [
  (At $operands, (Add $dims, $i))]>;
defm Positive : DefineBuilder<[Value], Value, (ins $divisor), [
  (Ensure (Less 0, (NumberOf $divisor)), "a divisor is not positive"), (Use $divisor)]>;
defm Modulo : DefineBuilder<[Value, Value], Value, (ins $a, $b), [
  (index_rems:$rest $a, (Positive $b)),
  (ScalarFrom IndexType,
              (Add (NumberOf $rest), (Cond (Less (NumberOf $rest), 0), (NumberOf $b), 0)),
              (IsPoison $rest))]>;
class EvaluatedBy<Ctor kind, dag result> : Rule<(Evaluated (kind $lhs, $rhs), $dims, $operands), [
  (Evaluated:$a $lhs, $dims, $operands), (Evaluated:$b $rhs, $dims, $operands), result]>;
def EvaluatedSum : EvaluatedBy<AffineAdd, (arith_addi $a, $b)>;
def EvaluatedProduct : EvaluatedBy<AffineMul, (arith_muli $a, $b)>;
def EvaluatedMod : EvaluatedBy<AffineMod, (Modulo $a, $b)>;
def EvaluatedFloorDiv : EvaluatedBy<AffineFloorDiv, (index_floordivs $a, (Positive $b))>;
def EvaluatedCeilDiv : EvaluatedBy<AffineCeilDiv, (index_ceildivs $a, (Positive $b))>;
defm MapApplied : DefineBuilder<[Value, Values], Values, (ins $op, $operands), [
  (Is (affine_map $op), (AffineMapAttr $dims, ?, $results)),
  (Map (Each:$result $results), (Evaluated $result, $dims, $operands))]>;

defm Affine : Means<[affine_apply], (ins $operands), [(MapApplied $_op, $operands)]>;
multiclass Picks<Op op, Op pick> : Means<[op], (ins $operands), [
  (MapApplied:$all $_op, $operands),
  (List (Fold (From:$best (Last $all)), (Each:$one $all), (pick $one, $best)))]>;
defm Affine : Picks<affine_min, index_mins>;
defm Affine : Picks<affine_max, index_maxs>;

defm Affine : Means<[affine_load, affine_vector_load], (ins $memref, $operands), [
  (VectorAt resultType, $memref, (MapApplied $_op, $operands))]>;
defm Affine : Means<[affine_store, affine_vector_store], (ins $value, $memref, $operands), [
  (VectorPut $value, $memref, (MapApplied $_op, $operands))]>;
defm Affine : Means<[affine_if], (ins $operands, $then, $else), [
  (Is (affine_condition $_op), (IntegerSetAttr $dims, ?, $constraints, $equalities)),
  (Fold:$inside (From:$all (Cast Bool, 1)), (Each:$constraint $constraints),
                (Each:$isEquality $equalities),
    (DefinedNumber:$n (Evaluated $constraint, $dims, $operands)),
    (And $all, (Cond (Eq $isEquality, 1), (Eq $n, 0), (AtMost 0, $n)))),
  (RunRegion (Cond $inside, $then, $else), (List))]>;

// (InnerBases op, dynamic, digits) are those of all digits but the first.
defm InnerBases : Define<[Value, Values, Int], Values, (ins $op, $dynamic, $digits), [
  (Reverse (Take (Reverse (Filled (static_basis $op), $dynamic)), (Sub $digits, 1)))]>;
defm Affine : Means<[affine_linearize_index], (ins $digits, $dynamic), [
  (InnerBases:$bases $_op, $dynamic, (Length $digits)),
  (List (Fold (From:$sum (IndexScalar 0)), (Each:$digit $digits),
              (Each:$weight (StridesOfSizes (Concat (Take $digits, 1), $bases))),
              (arith_addi $sum, (arith_muli $digit, $weight))))]>;
defm Affine : Means<[affine_delinearize_index], (ins $index, $dynamic), [
  (Fold (From:$digits (List $index)),
        (Each:$base (Reverse (InnerBases $_op, $dynamic, (ScalarsIn resultType)))),
    (At:$left $digits, 0),
    (Concat (List (index_floordivs $left, (Positive $base)), (Modulo $left, $base)),
            (Drop $digits, 1)))]>;

// Those digits are the only ones that are in range and sum up to the index. The solver can see
// that with an `index` of few bits.
defm FewBits : Define<[], Type, (ins), [(IntType 4)]>;
defm DigitsSumUp : Claim<[
  (AnyDefined:$index IndexType), (AnyIndices:$bases 2),
  (Map (Each:$base $bases), (Suppose (Less 0, (NumberOf $base)))),
  (ResultsOf:$digits (As (Repeat IndexType, 3),
                         (affine_delinearize_index $index, $bases, (static_basis open2)))),
  (Map (Each:$digit (Drop $digits, 1)), (Each:$bound $bases),
       (Ensure (LessU (NumberOf $digit), (NumberOf $bound)), "a digit is out of range")),
  (EnsureSame $index, (affine_linearize_index $digits, $bases, (static_basis open2)), "the sum")],
  [StandIn<LoweredIndexType, FewBits>]>;

//===- Which are tried ------------------------------------------------------------------------===//

// A rule takes an expression's operands as it finds them, so one operation on any numbers stands
// for any nest of them. All maps have two dimensions and a symbol.
defm AnyAffineConstant : DefineBuilder<[], AffineExpr, (ins), [
  (AffineConstant (NumberOf (AnyDefined IndexType)))]>;
defm EachAffineExpr : DefineBuilder<[], AffineExpr, (ins), [
  (AffineDim:$a 1), (EachOf:$b (List (AffineSymbol 0), (AnyAffineConstant))),
  (EachOf (List $b, (AffineAdd $a, $b), (AffineMul $a, $b), (AffineMod $a, $b),
                (AffineFloorDiv $a, $b), (AffineCeilDiv $a, $b),
                (AffineAdd (AffineMul (AffineDim 0), $b), (AffineMod $a, (AffineConstant 8)))))]>;
defvar someSubscripts = (List (AffineAdd (AffineDim 1), (AffineSymbol 0)),
                              (AffineMul (AffineDim 0), (AffineConstant 3)));
defvar subscriptMap = (affine_map (AffineMapAttr 2, 1, someSubscripts));
defvar threeIndices = (Map (Each:$_n (Range 3)), (AnySource IndexType));

def AnyApply : Rule<(Instance affine_apply, ?), [
  (affine_apply threeIndices, (affine_map (AffineMapAttr 2, 1, (List (EachAffineExpr)))))]>;
foreach op = [affine_min, affine_max] in
  def Any_ # op : Rule<(Instance op, ?), [
    (List:$results (AffineDim 1), (AffineSymbol 0), (AnyAffineConstant)),
    (op threeIndices, (affine_map (AffineMapAttr 2, 1, (Drop $results, (EachOf (Range 3))))))]>;

defvar someMatrix = (AnySource (EachOf (List fixedMatrix, openMatrix)));
def AnyAffineLoad : Rule<(Instance affine_load, ?), [
  (affine_load someMatrix, (AnyIndices 3), subscriptMap)]>;
def AnyAffineStore : Rule<(Instance affine_store, ?), [
  (affine_store (AnyDefined I32), someMatrix, (AnyIndices 3), subscriptMap)]>;
// A vector's lanes lie side by side.
defvar someRows = (AnySource (EachOf (List fixedMatrix,
  Buffer<(List Dynamic, Dynamic), I32, (StridedAttr (List Dynamic, 1), Dynamic)>.type)));
def AnyAffineVectorLoad : Rule<(Instance affine_vector_load, ?), [
  (As wordPair, (affine_vector_load someRows, (AnyIndices 3), subscriptMap))]>;
def AnyAffineVectorStore : Rule<(Instance affine_vector_store, ?), [
  (affine_vector_store (AnyDefined wordPair), someRows, (AnyIndices 3), subscriptMap)]>;
def AnyAffineIf : Rule<(Instance affine_if, ?), [
  (AnySource:$a I32), (AnySource:$b I32),
  (As (List I32), (affine_if (AnyIndices 3), (Within (affine_yield $a)), (Within (affine_yield $b)),
    (affine_condition (IntegerSetAttr 2, 1, someSubscripts,
                                      (List (EachOf (Range 2)), (EachOf (Range 2)))))))]>;

// With the outermost base and without, for one to three digits.
defvar someBasis = [
  (Add:$count (EachOf (Range 3)), 1),
  (Take:$basis (List Dynamic, (EachOf (List Dynamic, 6)), Dynamic),
               (Sub $count, (EachOf (Range 2))))];
def AnyDelinearize : Rule<(Instance affine_delinearize_index, ?), someBasis # [
  (As (Repeat IndexType, $count),
      (affine_delinearize_index (AnySource IndexType), (AnyOperands $basis),
                                (static_basis $basis)))]>;
def AnyLinearize : Rule<(Instance affine_linearize_index, ?), someBasis # [
  (affine_linearize_index (AnyIndices $count), (AnyOperands $basis), (static_basis $basis))]>;

#endif
