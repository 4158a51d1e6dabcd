// scf.for, scf.while, and unmapped parallel loops, which each invocation runs in order.
#ifndef SPIRULE_RULES_SCF_LOOPS
#define SPIRULE_RULES_SCF_LOOPS
include "ops/SCF.td"
include "rules/scf/Carrying.td"
include "rules/scf/Hints.td"
include "rules/tensor/Tensor.td"

//===- Counted loops --------------------------------------------------------------------------===//

// (Iteration op, counters, carried) builds the body of an op's loop nest, and gives the values to
// carry on with. Each op that uses LoopNest has a case.
def Iteration : Builder<[Value, Values, Values], Values>;

// (LoopNest op, unsigned, bounds, counters, initial) builds a loop for each three of `bounds`: the
// lower, the upper and the step. `counters` are those of the loops around, after any values that
// the op's rule hands through to its Iteration. Bounds and carried values are source values.
def LoopNest : Builder<[Value, Bool, Values, Values, Values], Values>;

// Whether a counter that is below a converted bound cannot overflow by a converted step.
def StepsSafely : Fn<[Bool, Value, Value], Bool, (ins $unsigned, $upper, $step), [
  (Or (Matches $step, (Const 1)),
      (Succeeds (Do
        (Is $step, (Const $by)), (Is $upper, (Const $bound)), (BitWidth:$bits (TypeOf $upper)),
        (Use:$room (Cond $unsigned, (Sub (LowMask $bits), (Unsigned $bound, $bits)),
                                    (Sub (LowMask (Sub $bits, 1)), $bound))),
        (Unless (LessU $room, (Unsigned (Sub $by, 1), $bits))),
        (Use true))))]>;

// (Advanced unsigned, counter, upper, step) is the next counter, converted. A step past the bound
// stops at the bound, since it could wrap around and keep the loop going.
def Advanced : Builder<[Bool, Value, Value, Value], Value,
    (ins $unsigned, $counter, $upper, $step), [
  (spirv_IAdd $counter,
    (Cond (StepsSafely $unsigned, (Lowered $upper), (Lowered $step)), $step,
          (arith_minui $step, (arith_subi $upper, $counter))))]>;

// Goes on in a new block.
def ContinueInNewBlock : Builder<[], Nothing, (ins), [
  (NewBlock:$block (List)), (spirv_Branch $block), (Start $block)]>;

def InnermostBody : Rule<(LoopNest $op, ?, (List), $counters, $carried), [
  (Iteration $op, $counters, $carried)]>;

// A loop that runs zero times gives its initial values, as the header's phis.
def CountedLoop : Rule<
  (LoopNest $op, $unsigned, (List $lower, $upper, $step, (Rest $inner)), $counters, $initial), [
  (TypesOf:$types $initial), (FlatTypes:$flatTypes $types), (LoopHint:$hint $op),
  (Flatten:$flat $initial), (Lowered:$first $lower),
  (BlockTaking:$header (Concat (List (TypeOf $first)), $flatTypes)),
  (NewBlock:$body (List)), (NewBlock:$merge (List)),
  (HintedLoop (Within
    (spirv_Branch (Passing $header, (Concat (List $first), $flat))),
    (Start $header),
    (Is (ArgumentsOf $header), (List $count, (Rest $phis))),
    (spirv_BranchConditional
      (Cond $unsigned, (spirv_ULessThan $count, $upper), (spirv_SLessThan $count, $upper)),
      $body, $merge),
    (Start $body),
    (Lift:$counter (TypeOf $lower), $count), (WithMoved:$carried $flat, $phis),
    (LoopNest:$yielded $op, $unsigned, $inner, (Concat $counters, (List $counter)),
                       (Regroup $types, $carried)),
    (NextRound:$next $flat, (Flatten $yielded)),
    // The last block of a loop is its continue target. Drivers expect little to happen there.
    (ContinueInNewBlock),
    (Advanced:$nextCount $unsigned, $counter, $upper, $step),
    (spirv_Branch (Passing $header, (Concat (List $nextCount), $next))),
    (Merge $merge, $carried)), $types, $hint)]>;

//===- scf.for --------------------------------------------------------------------------------===//

def ForIteration
    : Rule<(Iteration (scf_for (Typed $type), ?, ?, ?, $body), (List $counter), $carried), [
  (Inline $body,
    (Concat (List (Cond (Eq (TypeOf $counter), $type), $counter,
                        (As $type, (arith_trunci $counter)))),
            $carried))]>;

let group = SCFToSPIRV in {

def LowerFor : Rule<(scf_for:$op (Typed:$lower (Held Holding_Native)), $upper, $step, $initial, ?,
                                 (unsignedCmp $unsigned)), [
  (LoopNest $op, $unsigned, (List $lower, $upper, $step), (List), $initial)]>;

// An emulated counter is extended once, before the loop.
def LowerNarrowFor : Rule<
  (scf_for:$op (Typed:$lower (Held (Or Holding_Widened, Holding_Bool))), $upper, $step, $initial, ?,
               (unsignedCmp $unsigned)), [
  (Use:$wide (Cond (Less (ElementBits (TypeOf $lower)), 32), I32, I64)),
  (Map:$bounds (Each:$bound (List $lower, $upper)),
    (Cond $unsigned, (As $wide, (arith_extui $bound)), (As $wide, (arith_extsi $bound)))),
  (LoopNest $op, $unsigned, (Concat $bounds, (List (As $wide, (arith_extui $step)))), (List),
            $initial)], [LowerFor]>;

}

//===- scf.while ------------------------------------------------------------------------------===//

// Whether a region has any op but its terminator.
def DoesWork : Fn<[Region], Bool, (ins $region), [
  (Less 1, (Length (OpsOf (At (BlocksOf $region), 0))))]>;

// Whether a region has control flow of its own.
def HasNestedControl : Fn<[Region], Bool, (ins $region), [
  (Any (Each:$op (OpsOf (At (BlocksOf $region), 0))),
    (Matches $op, (Or scf_if, scf_for, scf_while, scf_index_switch, scf_execute_region)))]>;

let group = SCFToSPIRV in
def LowerWhile : Rule<(scf_while:$op $initial, $before, $after), [
  (TypesOf:$types $initial), (FlatTypes:$flatTypes $types), (LoopHint:$hint $op),
  (Flatten:$flat $initial),
  (BlockTaking:$header $flatTypes), (NewBlock:$body (List)), (NewBlock:$merge (List)),
  (HintedLoop (Within
    (spirv_Branch (Passing $header, $flat)),
    (Start $header),
    (ContinueInNewBlock),
    (Is (Inline $before, (Regroup $types, (WithMoved $flat, (ArgumentsOf $header)))),
        (List $condition, (Rest $handed))),
    (Flatten:$results $handed),
    (spirv_BranchConditional $condition, $body, $merge),
    (Start $body),
    (NextRound:$next $flat, (Flatten (Inline $after, $handed))),
    (When (DoesWork $after), (ContinueInNewBlock)),
    (spirv_Branch (Passing $header, $next)),
    (Merge $merge, $results)), (ResultTypesOf $op), $hint)]>;

// Whether the first region of an scf.while hands on a value other than its own parameters, as a
// result or through memory that a driver keeps in registers. An op without results may store.
def HandsOnComputed : Fn<[Region], Bool, (ins $before), [
  (Is (Last (OpsOf (At (BlocksOf $before), 0))), (scf_condition ?, $handed)),
  (ParametersOf:$parameters $before),
  (Or (Any (Each:$one $handed), (Not (Contains $parameters, $one))), (HasNestedControl $before),
      (Any (Each:$op (OpsOf (At (BlocksOf $before), 0))),
           (And (Matches (ResultsOf $op), (List)), (Not (Matches $op, scf_condition)))))]>;

// (NextIf condition, after, handed, types, carried) runs the second region of an scf.while if the
// condition holds. It gives what that yields, or else `carried`, both as converted values.
def NextIf : Builder<[Value, Region, Values, Types, Values], Values,
    (ins $condition, $after, $handed, $types, $carried), [
  (NewBlock:$body (List)), (BlockTaking:$merge (FlatTypes $types)),
  (Flatten (Selection (Within
    (spirv_BranchConditional $condition, $body, (Passing $merge, $carried)),
    (Start $body),
    (spirv_Branch (Passing $merge, (NextRound $carried, (Flatten (Inline $after, $handed))))),
    (Merge $merge, (WithMoved $carried, (ArgumentsOf $merge)))), $types))]>;

// Here the condition and the results go round once more, and the loop ends at its header. Drivers
// that run lanes in lockstep, lavapipe 22 among them, keep only phis for a lane that has left.
let group = SCFToSPIRV in
def LowerWhileEndingAtHeader : Rule<(scf_while:$op $initial, $before, $after), [
  (If (HandsOnComputed $before)), (LoopHint:$hint $op),
  (TypesOf:$types $initial), (FlatTypes:$flatTypes $types),
  (ResultTypesOf:$resultTypes $op),
  (Filter:$heldTypes (Each:$type (FlatTypes $resultTypes)), (Not (Pinned $type))),
  (Flatten:$flat $initial),
  (Map:$unset (Each:$type $heldTypes), (As $type, (spirv_Undef))),
  (BlockTaking:$header (Concat (List I1), (Concat $heldTypes, $flatTypes))),
  (NewBlock:$test (List)), (NewBlock:$merge (List)),
  (HintedLoop (Within
    (spirv_Branch (Passing $header, (Concat (List (SpirvInt I1, 1)), (Concat $unset, $flat)))),
    (Start $header),
    (Is (ArgumentsOf $header), (List $goesOn, (Rest $phis))),
    (spirv_BranchConditional $goesOn, $test, $merge),
    (Start $test),
    (WithMoved:$carried $flat, (Drop $phis, (Length $heldTypes))),
    (Is (Inline $before, (Regroup $types, $carried)), (List $condition, (Rest $handed))),
    (Flatten:$results $handed),
    (Use:$next (Cond (DoesWork $after), (NextIf $condition, $after, $handed, $types, $carried),
                     (Flatten (Inline $after, $handed)))),
    (ContinueInNewBlock),
    (spirv_Branch (Passing $header,
      (Concat (List (Lowered $condition)), (Concat $results, (NextRound $flat, $next))))),
    (Merge $merge, (WithMoved $results, (Take $phis, (Length $heldTypes))))),
    $resultTypes, $hint)]>;

//===- Parallel loops -------------------------------------------------------------------------===//

// The lower bounds, upper bounds and steps of a nest, in the order that LoopNest takes.
def BoundsByLoop : Fn<[Values, Values, Values], Values, (ins $lowers, $uppers, $steps), [
  (FlatMap (Each:$lower $lowers), (Each:$upper $uppers), (Each:$step $steps),
    (List $lower, $upper, $step))]>;

// Fails a nest too deep for SPIR-V before its bounds are built, which takes quadratic work.
def FewEnoughLoops : Fn<[Ints], Bool, (ins $steps), [
  (Cond (AtMost (Length $steps), 1023), true,
        (Refuse "its loops would nest deeper than SPIR-V's limit of 1,023"))]>;

// Numbers as `index` values, with the next of the given values for each that is Dynamic.
def StaticOrGiven : Builder<[Ints, Values], Values, (ins $numbers, $given), [
  (Fold (From:$all $given), (Each:$place (Range (Length $numbers))), (Each:$number $numbers),
    (Cond (Eq $number, Dynamic), $all,
      (Concat (Take $all, $place),
              (Concat (List (Lift IndexType, (IndexConstant $number))), (Drop $all, $place)))))]>;

def ParallelIteration : Rule<(Iteration (scf_parallel ?, ?, ?, ?, $body), $counters, $carried), [
  (Is (Last (OpsOf (At (BlocksOf $body), 0))), (scf_reduce ?, $reductions)),
  (FlatMap (Each:$total $carried), (Each:$term (Inline $body, $counters)),
           (Each:$reduction $reductions),
    (Inline $reduction, (List $total, $term)))]>;

// The shared outputs come before the counters.
def ForallIteration : Rule<(Iteration (scf_forall ?, ?, ?, $outputs, $body), $handed, ?), [
  (Is (Last (OpsOf (At (BlocksOf $body), 0))), (scf_forall_in_parallel $updates)),
  (Inline $body, (Concat (Drop $handed, (Length $outputs)), (Take $handed, (Length $outputs)))),
  (Inline $updates, (List))]>;

// The passes leave these two for a mapping to threads, as MLIR's do.
let group = CompileOnly in {

def LowerParallel : Rule<(scf_parallel:$op $lowers, $uppers, $steps, $initial, ?), [
  (If (Cond (Matches (scf_mapping $op), (Or Absent, (ArrayAttr (List)))), true,
            (Refuse "it has a mapping; run mlir-opt --convert-parallel-loops-to-gpu first"))),
  (LoopNest $op, false, (BoundsByLoop $lowers, $uppers, $steps), (List), $initial)]>;

def LowerForall : Rule<
  (scf_forall:$op $lowers, $uppers, $steps, $outputs, ?, (staticLowerBound $staticLowers),
                  (staticUpperBound $staticUppers), (staticStep $staticSteps),
                  (scf_mapping (Or Absent, (ArrayAttr (List))))), [
  (If (FewEnoughLoops $staticSteps)),
  (Map:$shared (Each:$output $outputs), (SharedOutput $output)),
  (LoopNest $op, false,
    (BoundsByLoop (StaticOrGiven $staticLowers, $lowers), (StaticOrGiven $staticUppers, $uppers),
                  (StaticOrGiven $staticSteps, $steps)), $shared, (List)),
  (Map (Each:$updated $shared),
       (TensorInVariable (TypeOf $updated), (VariableOfShared $updated)))]>;

}

#endif
