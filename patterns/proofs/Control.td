// What the ops with regions mean. docs/proofs.md says how a loop is proved.
#ifndef SPIRULE_PROOFS_CONTROL
#define SPIRULE_PROOFS_CONTROL
include "proofs/Composites.td"
include "rules/scf/Choices.td"
include "rules/scf/Loops.td"

defm IsTrue : DefineBuilder<[Value], Bool, (ins $condition), [(Ne (DefinedNumber $condition), 0)]>;

defm Runs : Means<[scf_if], (ins $condition, $then, $else), [
  (RunRegion (Cond (IsTrue $condition), $then, $else), (List))]>;
defm Runs : Means<[spirv_mlir_selection, spirv_mlir_loop], (ins $body), [
  (RunRegion $body, (List))]>;

// The first result that a loop will give if it goes on from a state, and an unsigned integer of
// that state which each round makes less in some lane and more in none. Neither is taken on trust.
def LoopOutcome : Builder<[Values], Value>;
def LoopMeasure : Builder<[Values], Value>;

defm SameNumbers : Define<[Value, Value], Bool, (ins $a, $b), [
  (Fold (From:$same (Cast Bool, 1)), (Each:$x (ScalarsOf $a)), (Each:$y (ScalarsOf $b)),
        (And $same, (Eq (NumberOf $x), (NumberOf $y))))]>;
defm IsBelow : Define<[Value, Value], Bool, (ins $a, $b), [
  (Fold (From:$below (Not (SameNumbers $a, $b))), (Each:$x (ScalarsOf $a)),
        (Each:$y (ScalarsOf $b)), (And $below, (Not (LessU (NumberOf $y), (NumberOf $x)))))]>;

defm WhileLoop : DefineBuilder<[Values, Region, Region], Values, (ins $inits, $before, $after), [
  (Map:$state (Each:$init $inits), (AnyOpaque (TypeOf $init))),
  (RunRegion:$tested $before, $state), (Drop:$passed $tested, 1),
  (IsTrue:$goesOn (At $tested, 0)), (RunRegion:$next $after, $passed),
  (LoopOutcome:$outcome $state),
  (Ensure (Or $goesOn, (SameNumbers $outcome, (At $passed, 0))), "a loop ends too soon"),
  (Ensure (Or (Not $goesOn), (SameNumbers $outcome, (LoopOutcome $next))), "a round goes wrong"),
  (Ensure (Or (Not $goesOn), (IsBelow (LoopMeasure $next), (LoopMeasure $state))),
          "a loop may not end"),
  (Map (Each:$lane (FlatMap (Each:$value $next), (ScalarsOf $value))),
       (Ensure (Not (IsPoison $lane)), "a round makes poison")),
  (Concat (List (LoopOutcome $inits)),
          (FlatMap (Each:$other (Drop $passed, 1)), (AllPoison (TypeOf $other))))]>;
defm Runs : Means<[scf_while], (ins $inits, $before, $after),
                  [(WhileLoop $inits, $before, $after)]>;

//===- The integers of control flow -----------------------------------------------------------===//

// A counter below its bound goes up by its step, or else to no less than the bound.
defm CountersNeverWrap : Claim<[
  (EachOf:$type (List I8, I16, I32, I64)), (Suppose (Eq (Convert $type), $type)),
  (Eq:$unsigned (EachOf (Range 2)), 1), (Cond:$sign $unsigned, 0, (LeastSigned 64)),
  (AnyDefined:$counter $type), (AnySource:$upper $type), (AnySource:$step $type),
  (BitXor:$now (NumberOf $counter), $sign), (BitXor:$bound (NumberOf $upper), $sign),
  (Suppose (And (LessU $now, $bound), (LessU $sign, (BitXor (NumberOf $step), $sign)))),
  (Advanced:$next $unsigned, $counter, $upper, $step),
  (Ensure (Cond (LessU (NumberOf $step), (NumberOf (arith_subi $upper, $counter))),
                (Eq (NumberOf $next), (NumberOf (arith_addi $counter, $step))),
                (Not (LessU (BitXor (NumberOf $next), $sign), $bound))),
          "the next counter is wrong")]>;

defm SelectorsKeepTheNumber : Claim<[
  (AnySource:$flag (EachOf (Concat (IntsUpTo 64), (List (UnsignedType 8))))), (TypeOf:$type $flag),
  (Selector:$selector $flag),
  (Cond:$n (Matches $type, (Or I1, (UnsignedType ?))),
           (Unsigned (NumberOf $flag), (BitWidth $type)),
           (NumberOf $flag)),
  (EnsureSame (ScalarFrom (TypeOf $selector), $n, false), $selector, "the selector")]>;

#endif
