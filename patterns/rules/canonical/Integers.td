// MLIR's folds and canonical forms of integer arithmetic in `arith`.
#ifndef SPIRULE_RULES_CANONICAL_INTEGERS
#define SPIRULE_RULES_CANONICAL_INTEGERS
include "rules/canonical/Groups.td"

// The bits of an integer or of its lanes. As in MLIR's folds, an `index` has 64.
def FoldedWidth : Fn<[Value], Int, (ins (Typed $type)), [
  (Cond (Eq $type, IndexType), 64, (OrElse (BitWidth $type), 64))]>;
// `(IntConst $n)` matches an integer constant, or a vector of one, as a signed number.
def IntConst : Fn<[Value], Int, (ins (And:$v arith_constant, (Const $n))), [
  (Signed $n, (FoldedWidth $v))]>, View;
// The constant of a value's type.
def NumberLike : Builder<[Value, Int], Value, (ins (Typed $type), $n), [(ArithInt $type, $n)]>;

// Numbers as the attribute of a signless integer of so many bits holds them.
def HeldAs : Fn<[Int, Ints], Ints, (ins $bits, $numbers), [
  (Map (Each:$n $numbers), (Cond (Eq $bits, 1), (Unsigned $n, 1), (Signed $n, $bits)))]>;

// `x op n` is x, or the number `result`; and so is `x op x`.
class KeepsX<Op op, int n> : Rule<(op $x, (IntConst n), OtherAttrs), [(Use $x)]>;
class GivesNumber<Op op, int n, int result = n>
    : Rule<(op $x, (IntConst n), OtherAttrs), [(NumberLike $x, result)]>;
class KeepsItself<Op op> : Rule<(op $x, $x, OtherAttrs), [(Use $x)]>;
class CancelsItself<Op op> : Rule<(op $x, $x, OtherAttrs), [(NumberLike $x, 0)]>;

// (Merged x, n) is a number that takes the place of two. An `index` may have only 32 bits later on,
// so it fails on one that would not fit them.
def Merged : Fn<[Value, Int], Int, (ins (Typed $type), $n), [
  (If (Or (Succeeds (BitWidth $type)), (Eq (Signed $n, 32), $n))), (Use $n)]>;

defvar unknownX = (Not:$x (ConstAttr ?));

let group = Folds in {

foreach name = ["addi", "subi", "muli", "divui", "divsi", "ceildivui", "ceildivsi", "floordivsi",
                "remui", "remsi", "andi", "ori", "xori", "shli", "shrui", "shrsi", "maxsi", "maxui",
                "minsi", "minui", "cmpi"] in
  def Fold_ # name
      : Rule<(!cast<Op>("arith_" # name):$op arith_constant, arith_constant, OtherAttrs), [
    (arith_constant (value (LiteralOfLanes (TypeOf $op), (EvaluateLanes $op))))]>;
foreach name = ["extui", "extsi", "trunci", "index_cast", "index_castui"] in
  def Fold_ # name : Rule<(!cast<Op>("arith_" # name):$op arith_constant, OtherAttrs), [
    (arith_constant (value (LiteralOfLanes (TypeOf $op), (EvaluateLanes $op))))]>;

foreach name = ["addi", "subi", "ori", "xori", "shli", "shrui", "shrsi", "maxui"] in
  def ByZero_ # name : KeepsX<!cast<Op>("arith_" # name), 0>;
foreach name = ["muli", "divui", "divsi", "ceildivui", "ceildivsi", "floordivsi"] in
  def ByOne_ # name : KeepsX<!cast<Op>("arith_" # name), 1>;
foreach name = ["andi", "minui"] in def ByOnes_ # name : KeepsX<!cast<Op>("arith_" # name), -1>;
foreach name = ["muli", "andi", "minui"] in
  def ToZero_ # name : GivesNumber<!cast<Op>("arith_" # name), 0>;
foreach name = ["ori", "maxui"] in def ToOnes_ # name : GivesNumber<!cast<Op>("arith_" # name), -1>;
foreach name = ["remui", "remsi"] in
  def ByOne_ # name : GivesNumber<!cast<Op>("arith_" # name), 1, 0>;
foreach name = ["andi", "ori", "maxsi", "maxui", "minsi", "minui"] in
  def Itself_ # name : KeepsItself<!cast<Op>("arith_" # name)>;
foreach name = ["subi", "xori"] in def Itself_ # name : CancelsItself<!cast<Op>("arith_" # name)>;

class SignedExtreme<Op op, dag ifLeast, dag ifGreatest>
    : Rule<(op (Typed:$x $type), (IntConst:$c $n)), [
  (LeastSigned:$least (BitWidth $type)), (If (Or (Eq $n, $least), (Eq $n, (BitNot $least)))),
  (Cond (Eq $n, $least), ifLeast, ifGreatest)]>;
def MaxSIOfExtreme : SignedExtreme<arith_maxsi, (Use $x), (Use $c)>;
def MinSIOfExtreme : SignedExtreme<arith_minsi, (Use $c), (Use $x)>;

def AddBack : Rule<(arith_addi (arith_subi $a, $b), $b, EitherOrder, OtherAttrs), [(Use $a)]>;
def SubtractBack : Rule<(arith_subi (arith_addi $a, $b, EitherOrder), $b, OtherAttrs), [(Use $a)]>;
def XorBack : Rule<(arith_xori (arith_xori $a, $b, EitherOrder), $b, EitherOrder), [(Use $a)]>;
def AndAgain : Rule<(arith_andi (arith_andi:$both ?, $b, EitherOrder), $b, EitherOrder), [
  (Use $both)]>;
def AndOpposite : Rule<(arith_andi (arith_xori $a, (IntConst -1)), $a, EitherOrder), [
  (NumberLike $a, 0)]>;
def OrOpposite : Rule<(arith_ori (arith_xori $a, (IntConst -1)), $a, EitherOrder), [
  (NumberLike $a, -1)]>;

class DivideBack<Op op, Enumerant promise>
    : Rule<(op (arith_muli $a, $b, (overflowFlags $flags), EitherOrder), $b, OtherAttrs), [
  (If (Has $flags, promise)), (Use $a)]>;
def DivideBackUnsigned : DivideBack<arith_divui, IntegerOverflowFlags_nuw>;
def DivideBackSigned : DivideBack<arith_divsi, IntegerOverflowFlags_nsw>;

def AddExtendedZero : Rule<(arith_addui_extended:$op $x, (IntConst 0)), [
  (List $x, (NumberLike (At (ResultsOf $op), 1), 0))]>;
foreach name = ["mulsi_extended", "mului_extended"] in
  def ToZero_ # name : Rule<(!cast<Op>("arith_" # name) ?, (IntConst:$zero 0)), [
    (List $zero, $zero)]>;
def MulUIExtendedOne : Rule<(arith_mului_extended $x, (IntConst 1)), [
  (List $x, (NumberLike $x, 0))]>;

class FoldExtended<Op op, dag low, dag high> : Rule<(op:$op arith_constant:$a, arith_constant:$b), [
  (Is (ResultsOf $op), (List ?, (Typed:$second $upper))), (FoldedWidth:$bits $a),
  (Map:$xs (Each:$x (ConstantLanes $a)), (Signed $x, $bits)),
  (Map:$ys (Each:$y (ConstantLanes $b)), (Signed $y, $bits)),
  (Map:$lows (Each:$x $xs), (Each:$y $ys), low), (Map:$highs (Each:$x $xs), (Each:$y $ys), high),
  (List (arith_constant (value (LiteralOfLanes (TypeOf $a), (HeldAs $bits, $lows)))),
        (arith_constant (value (LiteralOfLanes $upper, (HeldAs (FoldedWidth $second), $highs)))))]>;
def FoldAddExtended
    : FoldExtended<arith_addui_extended, (Add $x, $y), (Cond (AddOverflowsU $x, $y, $bits), 1, 0)>;
def FoldMulSIExtended
    : FoldExtended<arith_mulsi_extended, (Mul $x, $y), (UpperProductS $x, $y, $bits)>;
def FoldMulUIExtended
    : FoldExtended<arith_mului_extended, (Mul $x, $y), (UpperProductU $x, $y, $bits)>;

} // group = Folds

let group = Canonical in {

def CommuteArith : Rule<(Commutes:$op (List arith_constant:$c, unknownX)), [
  (Rebuild $op, (TypesOf (ResultsOf $op)), (List $x, $c))]>;

// Two constants in a row become one. The promises not to wrap go.
defvar byM = (IntConst $m);
defvar byN = (IntConst $n);
def AddAdd : Rule<(arith_addi (arith_addi $x, byM), byN, OtherAttrs), [
  (arith_addi $x, (Merged $x, (Add $m, $n)))]>;
def AddSubRight : Rule<(arith_addi (arith_subi $x, byM), byN, OtherAttrs), [
  (arith_addi $x, (Merged $x, (Sub $n, $m)))]>;
def AddSubLeft : Rule<(arith_addi (arith_subi byM, $x), byN, OtherAttrs), [
  (arith_subi (Merged $x, (Add $m, $n)), $x)]>;
def SubAdd : Rule<(arith_subi (arith_addi $x, byM), byN, OtherAttrs), [
  (arith_addi $x, (Merged $x, (Sub $m, $n)))]>;
def SubSubRight : Rule<(arith_subi (arith_subi $x, byM), byN, OtherAttrs), [
  (arith_subi $x, (Merged $x, (Add $m, $n)))]>;
def SubSubLeft : Rule<(arith_subi (arith_subi byM, $x), byN, OtherAttrs), [
  (arith_subi (Merged $x, (Sub $m, $n)), $x)]>;
def FromAdd : Rule<(arith_subi byN, (arith_addi $x, byM), OtherAttrs), [
  (arith_subi (Merged $x, (Sub $n, $m)), $x)]>;
def FromSubRight : Rule<(arith_subi byN, (arith_subi $x, byM), OtherAttrs), [
  (arith_subi (Merged $x, (Add $n, $m)), $x)]>;
def FromSubLeft : Rule<(arith_subi byN, (arith_subi byM, $x), OtherAttrs), [
  (arith_addi $x, (Merged $x, (Sub $n, $m)))]>;
def MulMul : Rule<(arith_muli (arith_muli $x, byM), byN, OtherAttrs), [
  (arith_muli $x, (Merged $x, (Mul $m, $n)))]>;

def AddNegated : Rule<(arith_addi $a, (arith_muli $b, (IntConst -1)), EitherOrder, OtherAttrs), [
  (arith_subi $a, $b)]>;
def SubtractMinuend : Rule<(arith_subi (arith_subi $a, $b), $a, OtherAttrs), [(arith_subi 0, $b)]>;

// The unused result gets any value of its type.
class OnlyLowPart<Op op, Op low> : Rule<(op:$op $a, $b), [
  (Is (ResultsOf $op), (List ?, Unused:$high)), (List (low $a, $b), (NumberLike $high, 0))]>;
def AddWithoutCarry : OnlyLowPart<arith_addui_extended, arith_addi>;
def MulSIWithoutHigh : OnlyLowPart<arith_mulsi_extended, arith_muli>;
def MulUIWithoutHigh : OnlyLowPart<arith_mului_extended, arith_muli>;
def MulSIExtendedOne
    : Rule<(arith_mulsi_extended (Typed:$x FixedIntegerLike:$type), (IntConst 1)), [
  (List $x, (As $type, (arith_extsi (arith_cmpi $x, 0, (cmpi_predicate CmpIPredicate_slt)))))]>;

} // group = Canonical

#endif
