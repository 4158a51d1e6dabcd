// The selections and loops of MLIR's convert-scf-to-spirv, which gives each result a variable.
#ifndef SPIRULE_MLIR_SCF
#define SPIRULE_MLIR_SCF
include "mlir/Groups.td"
include "rules/requirements/Ops.td"
include "rules/scf/Choices.td"
include "rules/scf/Loops.td"

// Whether variables can hold values of these converted types. A logical pointer needs a capability.
def FitVariables : Fn<[Types], Bool, (ins $flat), [
  (All (Each:$type $flat),
       (Or (Not (Pinned $type)),
           (And (Ne (ChoiceNeeds $type), NoNeed), (Meets (ChoiceNeeds $type)))))]>;

// The variables for results of these converted types.
def ResultVariables : Builder<[Types], Values, (ins $flat), [
  (Map (Each:$type $flat),
    (As (PointerType $type, StorageClass_Function),
        (spirv_Variable (storage_class StorageClass_Function))))]>;

// (StoreResults variables, flat)
def StoreResults : Builder<[Values, Values], Nothing, (ins $variables, $flat), [
  (Map (Each:$variable $variables), (Each:$one $flat), (spirv_Store $variable, $one))]>;

// What they hold, as values of the source types.
def LoadResults : Builder<[Types, Values], Values, (ins $types, $variables), [
  (Regroup $types, (Map (Each:$variable $variables), (spirv_Load $variable)))]>;

// (ArmStoring block, region, merge, variables)
def ArmStoring : Builder<[Block, Region, Block, Values], Nothing,
    (ins $block, $region, $merge, $variables), [
  (Start $block), (StoreResults $variables, (Flatten (Inline $region, (List)))),
  (spirv_Branch $merge)]>;

// Whether a region's ops are sure to become no control flow, since a loop's header is one block.
def FitsHeader : Fn<[Region], Bool, (ins $region), [
  (All (Each:$op (OpsOf (At (BlocksOf $region), 0))),
       (Matches $op, (Or scf_condition, arith_constant, arith_cmpi, arith_cmpf, arith_select,
                         arith_addi, arith_subi, arith_muli, arith_andi, arith_ori, arith_xori,
                         arith_addf, arith_subf, arith_mulf, arith_extsi, arith_extui, arith_trunci,
                         arith_index_cast, arith_sitofp, memref_load)))]>;

// The variables are set before the loop too, for one that runs zero times.
let group = AsMLIR in
def CountedLoopWithVariables : Rule<
  (LoopNest $op, $unsigned, (List $lower, $upper, $step, (Rest $inner)), $counters, $initial), [
  (TypesOf:$types $initial), (FlatTypes:$flatTypes $types), (If (FitVariables $flatTypes)),
  (LoopHint:$hint $op), (Flatten:$flat $initial), (Lowered:$first $lower),
  (ResultVariables:$variables $flatTypes), (StoreResults $variables, $flat),
  (NewBlock:$header (Concat (List (TypeOf $first)), $flatTypes)),
  (NewBlock:$body (List)), (NewBlock:$merge (List)),
  (HintedLoop (Within
    (spirv_Branch (Goto $header, (Concat (List $first), $flat))),
    (Start $header),
    (Is (ArgumentsOf $header), (List $count, (Rest $carried))),
    (spirv_BranchConditional
      (Cond $unsigned, (spirv_ULessThan $count, $upper), (spirv_SLessThan $count, $upper)),
      $body, $merge),
    (Start $body),
    (Lift:$counter (TypeOf $lower), $count),
    (Flatten:$next (LoopNest $op, $unsigned, $inner, (Concat $counters, (List $counter)),
                             (Regroup $types, $carried))),
    (StoreResults $variables, $next),
    (Advanced:$nextCount $unsigned, $counter, $upper, $step),
    (spirv_Branch (Goto $header, (Concat (List $nextCount), $next))),
    (Merge $merge, (List))), (List), $hint),
  (LoadResults $types, $variables)], over = [CountedLoop]>;

let group = SCFAsMLIR in {

def IfWithVariables : Rule<(scf_if:$op $condition, $body, $otherwise), [
  (Is (ResultTypesOf $op), (List:$types ?, (Rest ?))), (FlatTypes:$flat $types),
  (If (FitVariables $flat)), (SelectionHint:$hint $op),
  (ResultVariables:$variables $flat),
  (NewBlock:$taken (List)), (NewBlock:$notTaken (List)), (NewBlock:$merge (List)),
  (HintedSelection (Within
    (spirv_BranchConditional $condition, $taken, $notTaken),
    (ArmStoring $taken, $body, $merge, $variables),
    (ArmStoring $notTaken, $otherwise, $merge, $variables),
    (Merge $merge, (List))), (List), $hint),
  (LoadResults $types, $variables)]>;

// The body takes what the test hands on as its own arguments.
def WhileWithVariables : Rule<(scf_while:$op $initial, $before, $after), [
  (TypesOf:$types $initial), (FlatTypes:$flatTypes $types),
  (ResultTypesOf:$resultTypes $op), (FlatTypes:$flatResults $resultTypes),
  (If (FitVariables (Concat $flatTypes, $flatResults))), (LoopHint:$hint $op),
  (Flatten:$flat $initial),
  (ResultVariables:$variables $flatResults),
  (NewBlock:$header $flatTypes), (NewBlock:$body $flatResults), (NewBlock:$merge (List)),
  (HintedLoop (Within
    (spirv_Branch (Goto $header, $flat)),
    (Start $header),
    (When (Not (FitsHeader $before)), (ContinueInNewBlock)),
    (Is (Inline $before, (Regroup $types, (ArgumentsOf $header))),
        (List $condition, (Rest $handed))),
    (Flatten:$results $handed),
    (StoreResults $variables, $results),
    (spirv_BranchConditional $condition, (Goto $body, $results), $merge),
    (Start $body),
    (spirv_Branch (Goto $header,
                        (Flatten (Inline $after, (Regroup $resultTypes, (ArgumentsOf $body)))))),
    (Merge $merge, (List))), (List), $hint),
  (LoadResults $resultTypes, $variables)]>;

}

#endif
