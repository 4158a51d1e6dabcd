// MLIR's folds and canonical forms of integer casts, comparisons and `arith.select`.
#ifndef SPIRULE_RULES_CANONICAL_CHOICES
#define SPIRULE_RULES_CANONICAL_CHOICES
include "ops/UB.td"
include "rules/canonical/Integers.td"

// The predicate that holds with the operands swapped, and the one that holds where this does not.
def SwappedPredicate : Fn<[CmpIPredicate], CmpIPredicate, (ins $p), [
  (At (List CmpIPredicate_eq, CmpIPredicate_ne, CmpIPredicate_sgt, CmpIPredicate_sge,
            CmpIPredicate_slt, CmpIPredicate_sle, CmpIPredicate_ugt, CmpIPredicate_uge,
            CmpIPredicate_ult, CmpIPredicate_ule), (Cast Int, $p))]>;
def OppositePredicate : Fn<[CmpIPredicate], CmpIPredicate, (ins $p), [
  (At (List CmpIPredicate_ne, CmpIPredicate_eq, CmpIPredicate_sge, CmpIPredicate_sgt,
            CmpIPredicate_sle, CmpIPredicate_slt, CmpIPredicate_uge, CmpIPredicate_ugt,
            CmpIPredicate_ule, CmpIPredicate_ult), (Cast Int, $p))]>;
defvar equality = (Or:$p CmpIPredicate_eq, CmpIPredicate_ne);

let group = Folds in {

def TruncateExtended : Rule<
    (arith_trunci:$op (Or (arith_extui $x), (arith_extsi $x)), OtherAttrs), [
  (If (Eq (TypeOf $x), (TypeOf $op))), (Use $x)]>;
// An index has 32 or 64 bits.
foreach name = ["index_cast", "index_castui"] in
  def AndBack_ # name : Rule<(!cast<Op>("arith_" # name):$op
                              (!cast<Op>("arith_" # name):$middle (Typed:$x $type))), [
    (If (Eq (TypeOf $op), $type),
        (Cond (Matches (ScalarOf $type), IndexType), (AtMost 64, (BitWidth (TypeOf $middle))),
              (AtMost (BitWidth $type), 32))),
    (Use $x)]>;
def BitcastIsNone : Rule<(arith_bitcast:$op (Typed:$x $type)), [
  (If (Eq (TypeOf $op), $type)), (Use $x)]>;
def FoldArithBitcast : Rule<(arith_bitcast:$op arith_constant:$c), [
  (TypeOf:$type $op), (BitWidth:$bits $type), (If (AtMost $bits, 64)),
  (Cond:$lanes (FloatLike $type), (Map (Each:$n (ConstantLanes $c)), (Unsigned $n, $bits)),
               (HeldAs $bits, (ConstantLanes $c))),
  (arith_constant (value (LiteralOfLanes $type, $lanes)))]>;

def CompareItself : Rule<(arith_cmpi:$op $x, $x, (cmpi_predicate $p)), [
  (NumberLike $op, (Cond (IntsCompare $p, 0, 0), 1, 0))]>;
def ExtendedBoolIsSet : Rule<(arith_cmpi (Or (arith_extui $x), (arith_extsi $x)), (IntConst 0),
                                         (cmpi_predicate CmpIPredicate_ne)), [
  (If (BoolLike (TypeOf $x))), (Use $x)]>;
def BoolIsSet : Rule<(arith_cmpi (Typed:$x BoolLike), (IntConst $n), (cmpi_predicate equality)), [
  (If (Eq (Eq $n, 0), (Eq $p, CmpIPredicate_ne))), (Use $x)]>;

def SelectAlike : Rule<(arith_select ?, $x, $x), [(Use $x)]>;
def SelectOnConstant : Rule<(arith_select (IntConst $n), $a, $b), [(Cond (Ne $n, 0), $a, $b)]>;
def SelectConstantLanes
    : Rule<(arith_select:$op arith_constant:$c, arith_constant:$a, arith_constant:$b), [
  (Map:$lanes (Each:$chosen (ConstantLanes $c)), (Each:$first (ConstantLanes $a)),
              (Each:$second (ConstantLanes $b)), (Cond (Ne $chosen, 0), $first, $second)),
  (arith_constant (value (LiteralOfLanes (TypeOf $op), $lanes)))], [SelectOnConstant]>;
def SelectPastPoison : Rule<(arith_select ?, $a, $b), [
  (If (Or (Matches $a, ub_poison), (Matches $b, ub_poison))),
  (Cond (Matches $a, ub_poison), $b, $a)]>;
def SelectCondition : Rule<(arith_select:$op (Typed:$c $type), (IntConst -1), (IntConst 0)), [
  (If (Eq (TypeOf $op), $type)), (Use $c)]>;
def SelectEquals : Rule<
    (arith_select (arith_cmpi $x, $y, (cmpi_predicate equality)), $a, $b), [
  (If (Or (And (Eq $a, $x), (Eq $b, $y)), (And (Eq $a, $y), (Eq $b, $x)))),
  (Cond (Eq $p, CmpIPredicate_eq), $b, $a)]>;

} // group = Folds

let group = Canonical in {

def ExtendUnsignedTwice : Rule<(arith_extui (arith_extui $x)), [(arith_extui $x)]>;
def ExtendSignedTwice : Rule<(arith_extsi (arith_extsi $x)), [(arith_extsi $x)]>;
def ExtendSignOfZero : Rule<(arith_extsi (arith_extui $x)), [(arith_extui $x)]>;
def TruncateTwice : Rule<(arith_trunci (arith_trunci $x), OtherAttrs), [(arith_trunci $x)]>;
def BitcastAgain : Rule<(arith_bitcast (arith_bitcast $x)), [(arith_bitcast $x)]>;
def IndexOfSigned : Rule<(arith_index_cast (arith_extsi $x)), [(arith_index_cast $x)]>;
def IndexOfUnsigned : Rule<(arith_index_castui (arith_extui $x)), [(arith_index_castui $x)]>;
// The bits that differ are cut off.
def TruncateShifted : Rule<(arith_trunci:$op (arith_shrsi $x, (IntConst:$by $n)), OtherAttrs), [
  (If (Less 0, $n), (Eq $n, (Sub (BitWidth (TypeOf $x)), (BitWidth (TypeOf $op))))),
  (arith_trunci (arith_shrui $x, $by))]>;

foreach name = ["extui", "extsi"] in {
  defvar extend = !cast<Op>("arith_" # name);
  def TruncatePartOf_ # name : Rule<(arith_trunci:$op (extend $x), OtherAttrs), [
    (BitWidth:$from (TypeOf $x)), (BitWidth:$to (TypeOf $op)), (If (Ne $from, $to)),
    (Cond (Less $from, $to), (extend $x), (arith_trunci $x))]>;
  foreach bitwise = ["andi", "ori", "xori"] in
    def bitwise # Of_ # name
        : Rule<(!cast<Op>("arith_" # bitwise) (extend (Typed:$a $type)),
                                              (extend (Typed:$b $type))), [
      (extend (!cast<Op>("arith_" # bitwise) $a, $b))]>;
  def Compare_ # name : Rule<(arith_cmpi (extend (Typed:$a $type)), (extend (Typed:$b $type)),
                                         (cmpi_predicate equality)), [
    (arith_cmpi $a, $b, (cmpi_predicate $p))]>;
}

def CompareConstantLast : Rule<(arith_cmpi arith_constant:$c, unknownX, (cmpi_predicate $p)), [
  (arith_cmpi $x, $c, (cmpi_predicate (SwappedPredicate $p)))]>;
def NotCompare : Rule<(arith_xori (arith_cmpi $a, $b, (cmpi_predicate $p)), (IntConst -1)), [
  (arith_cmpi $a, $b, (cmpi_predicate (OppositePredicate $p)))]>;

def SelectOnNot : Rule<(arith_select (arith_xori $c, (IntConst -1)), $a, $b), [
  (arith_select $c, $b, $a)]>;
def SelectAgainIfTrue : Rule<(arith_select $c, (arith_select $c, $a, ?), $b), [
  (arith_select $c, $a, $b)]>;
def SelectAgainIfFalse : Rule<(arith_select $c, $a, (arith_select $c, ?, $b)), [
  (arith_select $c, $a, $b)]>;
def SelectNot : Rule<(arith_select:$op (Typed:$c $type), (IntConst 0), (IntConst -1)), [
  (If (Eq (TypeOf $op), $type)), (arith_xori $c, 1)]>;
def SelectOneOrZero : Rule<(arith_select:$op $c, (IntConst $a), (IntConst $b)), [
  (Is (TypeOf $op), (IntType (Not 1))), (If (Eq (BitOr $a, $b), 1), (Ne $a, $b)),
  (arith_extui (Cond (Eq $a, 1), $c, (arith_xori $c, 1)))]>;

} // group = Canonical

#endif
