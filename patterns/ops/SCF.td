// The scf dialect: structured control flow.
#ifndef SPIRULE_OPS_SCF
#define SPIRULE_OPS_SCF
include "prelude/Constraints.td"
include "ops/Func.td"

def scf : Dialect<"scf">;

def unsignedCmp : UnitKey<"unsignedCmp">;
def scf_cases : DenseIntsKey<"cases">, Required;
def staticLowerBound : DenseIntsKey<"staticLowerBound">, Required;
def staticUpperBound : DenseIntsKey<"staticUpperBound">, Required;
def staticStep : DenseIntsKey<"staticStep">, Required;
def scf_mapping : AnyKey<"mapping">;

// Ends a region and gives its results.
def scf_yield : Op<scf, "yield", (ins Variadic:$results), (outs), [], [Terminator, Yields]> {
  let format = "attr-dict ($results^ `:` type($results))?";
}

// Ends the first region of `scf.while`: whether to go on, and the values for the body or the
// results.
def scf_condition
    : Op<scf, "condition", (ins I1:$condition, Variadic:$args), (outs), [], [Terminator, Yields]> {
  let format = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

// Runs one of two regions. The second may be empty if there are no results.
def scf_if : Op<scf, "if", (ins I1:$condition, Region:$thenRegion, Region:$elseRegion),
                (outs Variadic:$results), [], [RunsRegions]> {
  let format = "custom<ScfIf>";
}

// Runs its region for each value from the lower bound up to, and without, the upper.
def scf_for : Op<scf, "for",
                 (ins IsSignless:$lowerBound, (TypeOf $lowerBound):$upperBound,
                      (TypeOf $lowerBound):$step, Variadic:$initArgs, Region:$region),
                 (outs Variadic:$results), [unsignedCmp], [RepeatsRegions]> {
  let format = "custom<ScfFor>";
}

// Runs `before`, and then `after` and `before` again for as long as the condition holds.
def scf_while : Op<scf, "while", (ins Variadic:$inits, Region:$before, Region:$after),
                   (outs Variadic:$results), [], [RepeatsRegions]> {
  let format = "custom<ScfWhile>";
}

// Runs the region of the case that equals the operand, or else the default.
def scf_index_switch
    : Op<scf, "index_switch",
         (ins IndexType:$arg, Region:$defaultRegion, (Variadic Region):$caseRegions),
         (outs Variadic:$results), [scf_cases], [RunsRegions]> {
  let format = "custom<ScfIndexSwitch>";
}

// Runs its region, which may have many blocks, once.
def scf_execute_region
    : Op<scf, "execute_region", (ins Region:$region), (outs Variadic:$results), [no_inline],
    [RunsRegions]> {
  let format = "custom<ScfExecuteRegion>";
}

// A nest of loops whose iterations may run in any order.
def scf_parallel
    : Op<scf, "parallel",
         (ins (Variadic IndexType):$lowerBound, (Variadic IndexType):$upperBound,
              (Variadic IndexType):$step, Variadic:$initVals, Region:$region),
         (outs Variadic:$results)> {
  let format = "custom<ScfParallel>";
}

// Ends the body of `scf.parallel`. Each region combines two values of one operand.
def scf_reduce : Op<scf, "reduce", (ins Variadic:$operands, (Variadic Region):$reductions), (outs),
                    [], [Terminator, Yields]> {
  let format = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict";
}

// Ends a region of `scf.reduce`.
def scf_reduce_return
    : Op<scf, "reduce.return", (ins ?:$result), (outs), [], [Terminator, Yields]> {
  let format = "$result attr-dict `:` type($result)";
}

// A nest of loops whose iterations may run side by side. A bound that is Dynamic is an operand.
def scf_forall
    : Op<scf, "forall",
         (ins (Variadic IndexType):$dynamicLowerBound, (Variadic IndexType):$dynamicUpperBound,
              (Variadic IndexType):$dynamicStep, Variadic:$outputs, Region:$region),
         (outs Variadic:$results), [staticLowerBound, staticUpperBound, staticStep, scf_mapping]> {
  let format = "custom<ScfForall>";
}

// Ends the body of `scf.forall`, and holds the updates of its shared tensors.
def scf_forall_in_parallel
    : Op<scf, "forall.in_parallel", (ins Region:$region), (outs), [], [Terminator, Yields]> {
  let format = "custom<ScfInParallel>";
}

#endif
