// MLIR's canonical forms of `scf` ops. One without effects or used results is dead code.
#ifndef SPIRULE_RULES_CANONICAL_STRUCTURED
#define SPIRULE_RULES_CANONICAL_STRUCTURED
include "ops/SCF.td"
include "rules/canonical/Integers.td"

// What the one block of a region ends by handing on.
def YieldedBy : Fn<[Region], Values, (ins $region), [
  (Is (BlocksOf $region), (List $block)), (OperandsOf (LastOpOf $block))]>;
def OnlyYields : Fn<[Region], Bool, (ins $region), [
  (Matches (BlocksOf $region), (Or (List), (List (FirstOpOf scf_yield))))]>;
// The values for which the flag is set.
def Flagged : Fn<[ListOf<Bool>, Values], Values, (ins $flags, $values), [
  (Filter (Each:$_value $values), (Each:$flag $flags), (Use $flag))]>;
// A region that does what another does, and yields only the flagged values.
def YieldingOnly : Builder<[Region, ListOf<Bool>], Region, (ins $region, $flags), [
  (Within (scf_yield (Flagged $flags, (Inline $region, (List)))))]>;

// (Precedes a, b, unsigned) for two constant bounds of a loop.
def Precedes : Fn<[Int, Int, Bool], Bool, (ins $a, $b, $unsigned), [
  (Cond $unsigned, (LessU $a, $b), (Less $a, $b))]>;

let group = ControlFolds in {

def IfOnConstant : Rule<(scf_if (IntConst $n), $then, $else), [
  (Inline (Cond (Ne $n, 0), $then, $else), (List))]>;
def IndexSwitchOnConstant
    : Rule<(scf_index_switch (IntConst $n), $default, $regions, (scf_cases $cases)), [
  (Inline (OrElse (At $regions, (IndexOf $cases, $n)), $default), (List))]>;
def ExecuteOneBlock : Rule<(scf_execute_region $region, (no_inline false)), [
  (Is (BlocksOf $region), (List (LastOpOf scf_yield))), (Inline $region, (List))]>;

def ForNever : Rule<(scf_for $from, $to, ?, $inits, ?, (unsignedCmp $unsigned)), [
  (If (Or (Eq $from, $to),
          (OrElse (Not (Precedes (IntConst $from), (IntConst $to), $unsigned)), false))),
  (Use $inits)]>;
def ForOnce
    : Rule<(scf_for (IntConst:$first $from), (IntConst $to), (IntConst $step), $inits, $body,
                            (unsignedCmp $unsigned)), [
  (If (Precedes $from, $to, $unsigned), (Less 0, $step), (Not (LessU $step, (Sub $to, $from)))),
  (Inline $body, (Concat (List $first), $inits))]>;

} // group = ControlFolds

let group = ControlForms in {

// A result needs no branch if nothing uses it, or if both of its values come from outside.
def IfWithFewerResults : Rule<(scf_if:$op $condition, $then, $else), [
  (Is (ResultsOf $op), (List:$results ?, (Rest ?))),
  (YieldedBy:$firsts $then), (YieldedBy:$seconds $else),
  (Map:$stay (Each:$a $firsts), (Each:$b $seconds), (Each:$result $results),
    (And (Or (IsInside $a, $op), (IsInside $b, $op)), (Not (Unused $result)))),
  (If (Contains $stay, false)),
  (Map:$chosen (Each:$a $firsts), (Each:$b $seconds), (Each:$result $results), (Each:$stays $stay),
    (Cond (Or $stays, (Eq $a, $b), (Unused $result)), $a, (arith_select $condition, $a, $b))),
  (As:$rest (TypesOf (Flagged $stay, $results)),
            (scf_if $condition, (YieldingOnly $then, $stay), (YieldingOnly $else, $stay),
                    (MoreAttrs (AttrsOf $op)))),
  (Refill $stay, $chosen, (ResultsOf $rest))]>;

def IfOnNot : Rule<(scf_if:$op (arith_xori $condition, (IntConst -1)), $then, $else), [
  (Is (BlocksOf $else), (List ?)),
  (As (TypesOf (ResultsOf $op)), (scf_if $condition, $else, $then, (MoreAttrs (AttrsOf $op))))]>;
def IfWithoutElse : Rule<(scf_if:$op $condition, $then, OnlyYields:$else), [
  (Is (ResultsOf $op), (List)), (Is (BlocksOf $else), (List ?)),
  (scf_if $condition, $then, (Within), (MoreAttrs (AttrsOf $op)))]>;

// A value need not be carried if it never changes, or if nothing reads it.
def ForCarryingLess
    : Rule<(scf_for:$op $from, $to, $step, (List:$inits ?, (Rest ?)), $body, OtherAttrs), [
  (Is (ParametersOf $body), (List ?, (Rest $carried))),
  (Map:$stay (Each:$init $inits), (Each:$now $carried), (Each:$next (YieldedBy $body)),
             (Each:$result (ResultsOf $op)),
    (Not (Or (Eq $next, $now), (Eq $next, $init), (And (Unused $result), (Unused $now))))),
  (If (Contains $stay, false)),
  (Flagged:$kept $stay, $inits),
  (As:$loop (TypesOf $kept), (scf_for $from, $to, $step, $kept, (Within
    (Parameters:$given (TypesOf (Concat (List $from), $kept))),
    (scf_yield (Flagged $stay, (Inline $body, (Concat (Take $given, 1),
                                                      (Refill $stay, $inits, (Drop $given, 1))))))),
    (MoreAttrs (AttrsOf $op)))),
  (Refill $stay, $inits, (ResultsOf $loop))]>;

// A value need not go from the test to the body if nothing reads it, or if it comes from outside.
def WhileHandingLess : Rule<(scf_while:$op $inits, $before, $after), [
  (Drop:$handed (YieldedBy $before), 1),
  (Map:$stay (Each:$value $handed), (Each:$taken (ParametersOf $after)),
             (Each:$result (ResultsOf $op)),
    (And (IsInside $value, $op), (Not (And (Unused $taken), (Unused $result))))),
  (If (Contains $stay, false)),
  (TypesOf:$types (Flagged $stay, $handed)),
  (As:$loop $types, (scf_while $inits,
    (Within (Inline:$ends $before, (Parameters (TypesOf $inits))),
            (scf_condition (At $ends, 0), (Flagged $stay, (Drop $ends, 1)))),
    (Within (scf_yield (Inline $after, (Refill $stay, $handed, (Parameters $types))))),
    (MoreAttrs (AttrsOf $op)))),
  (Refill $stay, $handed, (ResultsOf $loop))]>;

// Nor from the body to the test, if it is the one that the loop started with, or nothing reads it.
def WhileCarryingLess : Rule<(scf_while:$op $inits, $before, $after), [
  (Drop:$handed (YieldedBy $before), 1), (ParametersOf:$taken $after),
  (Map:$stay (Each:$init $inits), (Each:$now (ParametersOf $before)),
             (Each:$next (YieldedBy $after)),
    (Not (Or (Eq $next, $init), (Unused $now),
             (OrElse (Eq (At $handed, (IndexOf $taken, $next)), $now), false)))),
  (If (Contains $stay, false)),
  (Flagged:$kept $stay, $inits),
  (As (TypesOf $handed), (scf_while $kept,
    (Within (Inline:$ends $before, (Refill $stay, $inits, (Parameters (TypesOf $kept)))),
            (scf_condition (At $ends, 0), (Drop $ends, 1))),
    (Within (scf_yield (Flagged $stay, (Inline $after, (Parameters (TypesOf $handed)))))),
    (MoreAttrs (AttrsOf $op))))]>;

} // group = ControlForms

#endif
