// The scf dialect: structured control flow.
#ifndef SPIRULE_OPS_SCF
#define SPIRULE_OPS_SCF
include "ops/Func.td"
include "ops/Shaped.td"

def scf : Dialect<"scf"> {
  let directives = ["ScfFor", "ScfForall", "ScfIndexSwitch", "ScfParallel", "ScfWhile"];
}

def unsignedCmp : UnitKey<"unsignedCmp">;
def scf_cases : DenseIntsKey<"cases">, Required;
def staticLowerBound : DenseIntsKey<"staticLowerBound">, Required;
def staticUpperBound : DenseIntsKey<"staticUpperBound">, Required;
def staticStep : DenseIntsKey<"staticStep">, Required;
def scf_mapping : AnyKey<"mapping">;

// Runs one of two regions. The second may be empty if there are no results.
def scf_if : Op<scf, "if", (ins I1:$condition, Region:$thenRegion, Region:$elseRegion),
                (outs Variadic:$results), [], [RunsRegions]> {
  let format = "$condition arrow-parens(type($results)) "
               "custom<Terminated>($thenRegion, scf.yield) "
               "(`else` custom<Terminated>($elseRegion, scf.yield)^)? attr-dict";
  let verify = [
    (Needs "a region without arguments", (Is (ParametersOf $thenRegion), (List))),
    (Needs "an else region without arguments, or neither that nor results",
           (Is (OrElse (ParametersOf $elseRegion), $results), (List)))];
  let terminators = ["scf.yield"];
}

// Runs its region for each value from the lower bound up to, and without, the upper.
def scf_for : Op<scf, "for",
                 (ins IsSignless:$lowerBound, (TypeOf $lowerBound):$upperBound,
                      (TypeOf $lowerBound):$step, Variadic:$initArgs, Region:$region),
                 (outs Variadic:$results), [unsignedCmp], [RepeatsRegions]> {
  let format = "custom<ScfFor>";
  let verify = [
    (Needs "results like its initial values", (SameTypes $initArgs, $results)),
    (Needs "a body whose arguments are the counter and the loop-carried values",
           (SameTypes (ParametersOf $region), (Drop (OperandsOf Self), 2)))];
  let terminators = ["scf.yield"];
}

// Runs `before`, and then `after` and `before` again for as long as the condition holds.
def scf_while : Op<scf, "while", (ins Variadic:$inits, Region:$before, Region:$after),
                   (outs Variadic:$results), [], [RepeatsRegions]> {
  let format = "custom<ScfWhile>";
  let verify = [
    (Needs "a first region whose arguments are like its initial values",
           (SameTypes (ParametersOf $before), $inits)),
    (Needs "a second region whose arguments are like its results",
           (SameTypes (ParametersOf $after), $results))];
  let terminators = ["scf.condition", "scf.yield"];
}

// Ends a region and gives its results.
def scf_yield : ListTerminator<scf, "yield", "results"> {
  let parents = ["scf.execute_region"];
  let verify = [
    (Needs "to yield the values of {parent}",
           (SameTypes $results, (Cond (Eq (NameOf $parent), scf_while), (OperandsOf $parent),
                                      (ResultsOf $parent))))];
}

// Ends the first region of `scf.while`: whether to go on, and the values for the body or the
// results.
def scf_condition
    : Op<scf, "condition", (ins I1:$condition, Variadic:$args), (outs), [], [Terminator, Yields]> {
  let format = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
  let parents = ["scf.while"];
  let verify = [(Needs "to pass what {parent} gives", (SameTypes $args, (ResultsOf $parent)))];
}

// Runs the region of the case that equals the operand, or else the default.
def scf_index_switch
    : Op<scf, "index_switch",
         (ins IndexType:$arg, Region:$defaultRegion, (Variadic Region):$caseRegions),
         (outs Variadic:$results), [scf_cases], [RunsRegions]> {
  let format = "custom<ScfIndexSwitch>";
  let verify = [
    (Needs "one region for each case", (Eq (Length scf_cases), (Length $caseRegions))),
    (Needs "cases that all differ", (AllDiffer scf_cases)),
    (Needs "regions without arguments", (Is (ParametersOf $defaultRegion), (List)),
           (All (Each:$case $caseRegions), (Matches (ParametersOf $case), (List))))];
  let terminators = ["scf.yield"];
}

// Runs its region, which may have many blocks, once.
def scf_execute_region
    : Op<scf, "execute_region", (ins Region:$region), (outs Variadic:$results), [no_inline],
    [RunsRegions]> {
  let format = "arrow(type($results)) (`no_inline` $no_inline^)? $region attr-dict";
  let verify = [(Needs "a region without arguments", (Is (ParametersOf $region), (List)))];
}

// A nest of loops whose iterations may run in any order.
def scf_parallel
    : Op<scf, "parallel",
         (ins (Variadic IndexType):$lowerBound, (Variadic IndexType):$upperBound,
              (Variadic IndexType):$step, Variadic:$initVals, Region:$region),
         (outs Variadic:$results)> {
  let format = "custom<ScfParallel>";
  let verify = [
    (Needs "a counter, and a lower bound, upper bound and step for each",
           (ParametersOf:$counters $region), (Less 0, (Length $counters)),
           (SameTypes $counters, $lowerBound), (SameTypes $counters, $upperBound),
           (SameTypes $counters, $step)),
    (Needs "steps above 0", (All (Each:$stride $step), (Less 0, (OrElse (Const $stride), 1)))),
    (Needs "results like its initial values", (SameTypes $initVals, $results))];
  let terminators = ["scf.reduce"];
}

// Ends the body of `scf.parallel`. Each region combines two values of one operand.
def scf_reduce : Op<scf, "reduce", (ins Variadic:$operands, (Variadic Region):$reductions), (outs),
                    [], [Terminator, Yields]> {
  let format = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict";
  let verify = [
    (Needs "one region for each operand, which takes two values like it and returns one",
           (All (Each:$operand $operands), (Each:$region $reductions),
                (And (SameTypes (ParametersOf $region), (List $operand, $operand)),
                     (Eq (YieldedTypes $region), (List (TypeOf $operand)))))),
    yieldsParentResults];
  let parents = ["scf.parallel"];
  let terminators = ["scf.reduce.return"];
}

// Ends a region of `scf.reduce`.
def scf_reduce_return
    : Op<scf, "reduce.return", (ins ?:$result), (outs), [], [Terminator, Yields]> {
  let format = "$result attr-dict `:` type($result)";
  let parents = ["scf.reduce"];
}

// The ops in an `scf.forall.in_parallel`.
def UpdatesOf : Fn<[Value], Values>;

// (BoundsFit numbers, values, rank) tells whether there are so many, and a value for each Dynamic.
def BoundsFit : Fn<[Ints, Values, Int], Bool, (ins $numbers, $values, $rank), [
  (And (Eq (Length $numbers), $rank), (Eq (CountDynamic $numbers), (Length $values)))]>;

// A nest of loops whose iterations may run side by side. A bound that is Dynamic is an operand.
def scf_forall
    : Op<scf, "forall",
         (ins (Variadic IndexType):$dynamicLowerBound, (Variadic IndexType):$dynamicUpperBound,
              (Variadic IndexType):$dynamicStep, Variadic:$outputs, Region:$region),
         (outs Variadic:$results), [staticLowerBound, staticUpperBound, staticStep, scf_mapping]> {
  let format = "custom<ScfForall>";
  let verify = [
    (Length:$rank staticStep),
    (Needs "one lower bound, upper bound and step for each counter",
           (BoundsFit staticLowerBound, $dynamicLowerBound, $rank),
           (BoundsFit staticUpperBound, $dynamicUpperBound, $rank),
           (BoundsFit staticStep, $dynamicStep, $rank)),
    (Needs "shared outputs that are ranked tensors, and like its results",
           (SameTypes $outputs, $results),
           (All (Each:$output $outputs), (Matches (TypeOf $output), TensorType))),
    (Needs "a body whose arguments are the counters and the shared outputs",
           (TakesTypes $region, (Concat (Repeat IndexType, $rank), (TypesOf $outputs)))),
    (Needs "a terminator whose ops only update the shared outputs",
           (Drop:$shared (ParametersOf $region), $rank),
           (All (Each:$update (UpdatesOf (Last (OpsOf (At (BlocksOf $region), 0))))),
                (Contains $shared, (At (OperandsOf $update), 1))))];
  let terminators = ["scf.forall.in_parallel"];
}

// Ends the body of `scf.forall`, and holds the updates of its shared tensors.
def scf_forall_in_parallel
    : Op<scf, "forall.in_parallel", (ins Region:$region), (outs), [], [Terminator, Yields]> {
  let format = "custom<Terminated>($region) attr-dict";
  let verify = [(Needs "a region without arguments", (Is (ParametersOf $region), (List)))];
  let parents = ["scf.forall"];
  let terminators = [""];
}

def UpdatesInParallel : Rule<(UpdatesOf (scf_forall_in_parallel $region)), [
  (OpsOf (At (BlocksOf $region), 0))]>;

#endif
