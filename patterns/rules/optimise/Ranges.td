// Tests, masks and corrections for a sign that the facts of their operands make needless.
#ifndef SPIRULE_RULES_OPTIMISE_RANGES
#define SPIRULE_RULES_OPTIMISE_RANGES
include "ops/Index.td"
include "rules/canonical/Choices.td"
include "rules/optimise/Groups.td"

// (Verdict predicate, a, b) fails unless the comparison always gives one answer. An order is
// decided if it is the same for the nearest and the furthest pair.
def Verdict : Fn<[CmpIPredicate, Value, Value], Bool, (ins $p, $a, $b), [
  (IntsCompare:$low $p, (Least $a), (Greatest $b)),
  (If (Eq $low, (IntsCompare $p, (Greatest $a), (Least $b))),
      (Cond (Matches $p, (Or CmpIPredicate_eq, CmpIPredicate_ne)),
            (Or (Less (Greatest $a), (Least $b)), (Less (Greatest $b), (Least $a)),
                (And (Eq (Least $a), (Greatest $b)), (Eq (Greatest $a), (Least $b)))),
            (Or (Matches $p, (Or CmpIPredicate_slt, CmpIPredicate_sle, CmpIPredicate_sgt,
                                 CmpIPredicate_sge)),
                (And (IsNonNegative $a), (IsNonNegative $b))))),
  (Use $low)]>;

// An operand that is one of the two, if they are always in this order.
class Ordered<Op op, Enumerant first> : Rule<(op $a, $b), [
  (Cond (OrElse (Verdict first, $a, $b), (Not (Verdict first, $b, $a))), $a, $b)]>;
class Unsign<Op op, Op unsigned> : Rule<(op $a, $b, OtherAttrs), [
  (If (IsNonNegative $a), (IsNonNegative $b)), (unsigned $a, $b)]>;

let group = ByRange in {

def DecidedCompare : Rule<(arith_cmpi:$op $a, $b, (cmpi_predicate $p)), [
  (NumberLike $op, (Cast Int, (Verdict $p, $a, $b)))]>;
def DecidedIndexCompare : Rule<(index_cmp:$op $a, $b, (index_pred $p)), [
  (NumberLike $op, (Cast Int, (Verdict (Cast CmpIPredicate, $p), $a, $b)))]>;
def DecidedIf : Rule<(scf_if $condition, $then, $else), [
  (If (Eq (Least $condition), (Greatest $condition))),
  (Inline (Cond (Eq (Least $condition), 0), $else, $then), (List))]>;
def DecidedSelect : Rule<(arith_select arith_constant:$c, $a, $b), [
  (Cond (Eq (IntConst $c), 0), $b, $a)]>;

// A count that always lets a whole dimension through becomes its size.
def DecidedMask : Rule<(vector_create_mask:$op $counts), [
  (RankedShape:$sizes (TypeOf $op)), (If (IsFixedVector (TypeOf $op))),
  (Map:$decided (Each:$count $counts), (Each:$size $sizes),
                (And (Not (Matches $count, arith_constant)), (AtMost $size, (Least $count)))),
  (If (Contains $decided, true)),
  (vector_create_mask (Map (Each:$count $counts), (Each:$size $sizes), (Each:$whole $decided),
                           (Cond $whole, (NumberLike $count, $size), $count)))]>;

foreach op = [gpu_thread_id, gpu_block_id, gpu_global_id, gpu_grid_dim] in
  def Only_ # op : Rule<(op:$op OtherAttrs), [
    (If (Eq (Least $op), (Greatest $op))), (NumberLike $op, (Least $op))]>;

def OrderedMinS : Ordered<arith_minsi, CmpIPredicate_sle>;
def OrderedMaxS : Ordered<arith_maxsi, CmpIPredicate_sge>;
def OrderedMinU : Ordered<arith_minui, CmpIPredicate_ule>;
def OrderedMaxU : Ordered<arith_maxui, CmpIPredicate_uge>;

foreach op = [arith_divsi, arith_floordivsi, index_divs, index_floordivs] in
  def Unsigned_ # op : Unsign<op, arith_divui>;
foreach op = [arith_ceildivsi, index_ceildivs] in def Unsigned_ # op : Unsign<op, arith_ceildivui>;
foreach op = [arith_remsi, index_rems] in def Unsigned_ # op : Unsign<op, arith_remui>;

defvar belowDivisor = (If (Verdict CmpIPredicate_ult, $a, $b));
def SmallRemainder : Rule<(arith_remui $a, $b), [belowDivisor, (Use $a)]>;
def SmallQuotient : Rule<(arith_divui $a, $b, OtherAttrs), [belowDivisor, (NumberLike $a, 0)]>;
def NeedlessMask : Rule<(arith_andi $a, arith_constant:$mask, EitherOrder), [
  (If (Eq (BitOr (KnownZeros $a), (KnownOnes $mask)), -1)), (Use $a)]>;

}

#endif
