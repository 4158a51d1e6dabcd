// What is known of the integers that no `means` describes: ids, sizes and loop counters.
#ifndef SPIRULE_RULES_FACTS_RANGES
#define SPIRULE_RULES_FACTS_RANGES
include "ops/SCF.td"
include "rules/abi/EntryPoints.td"

foreach op = [arith_addi, arith_subi, arith_muli, arith_shli] in
  def Promised_ # op : Rule<(NeverWraps (op ?, ?, (overflowFlags $flags))), [
    (Has $flags, IntegerOverflowFlags_nsw)]>;

// The greatest `index`.
def LastIndex : Fn<[], Int, (ins), [(LowMask (Sub (IndexWidth), 1))]>;

def CounterFacts
    : Rule<(StatedFacts (And:$i (Not (Or Pure, ReadsOnly)),
                                (BlockOf (HolderOf (scf_for $from, $to, $step, ?, $body,
                                                            (unsignedCmp $unsigned)))))), [
  (Is (ParametersOf $body), (List $i, (Rest ?))),
  (If (Or (Not $unsigned),
          (And (IsNonNegative $from), (IsNonNegative $to), (IsNonNegative $step)))),
  (List (Least $from), (Sub (Greatest $to), 1),
        (Min (KnownAlignment $from), (KnownAlignment $step)))]>;

def QuotientUpFacts : Rule<(StatedFacts (arith_ceildivui $a, $b)), [
  (If (IsNonNegative $a), (Less 0, (Least $b))),
  (List 0, (QuotientUp (Greatest $a), (Least $b)), 1)], [CounterFacts]>;

def LaneFacts : Rule<(StatedFacts (Or (vector_broadcast $x), (vector_extract $x, ?))), [
  (List (Least $x), (Greatest $x), (KnownAlignment $x))], [CounterFacts]>;
def StepFacts : Rule<(StatedFacts (vector_step:$op)), [
  (Is (TypeOf $op), (VectorType (List $lanes), ?)), (List 0, (Sub $lanes, 1), 1)], [CounterFacts]>;

// The workgroup size of the function along an axis, if it is a kernel and states one; else 0.
def KnownWidth : Fn<[Dimension], Int, (ins $axis), [
  (OrElse (Do (ThisFunction:$function), (If (IsEntryPoint (AttrsOf $function))),
              (At (StatedWorkgroupSize $function), (Cast Int, $axis))), 0)]>;
// The same for the number of workgroups.
def KnownGroups : Fn<[Dimension], Int, (ins $axis), [
  (OrElse (At (known_grid_size (ThisFunction)), (Cast Int, $axis)), 0)]>;

// The facts of an id that is below each of these counts which is positive.
def IdBelow : Fn<[Ints], Ints, (ins $counts), [
  (List 0, (Fold (From:$most (LastIndex)), (Each:$count $counts),
                 (Cond (Less 0, $count), (Min $most, (Sub $count, 1)), $most)), 1)]>;
// (CountFacts known, bound)
def CountFacts : Fn<[Int, Int], Ints, (ins $known, $bound), [
  (Cond (Less 0, $known), (List $known, $known, 1),
        (List 1, (Cond (Less 0, $bound), $bound, (LastIndex)), 1))]>;

class AxisFacts<Op op, dag facts>
    : Rule<(StatedFacts (op (gpu_dimension $_axis), (upper_bound $bound))), [facts],
        [CounterFacts]>;

let group = CompileOnly in {
  def IndexAsLowered : Rule<(IndexWidth), [(BitWidth (LoweredIndexType))]>;

  def ThreadIdFacts : AxisFacts<gpu_thread_id, (IdBelow (List $bound, (KnownWidth $_axis)))>;
  def GlobalIdFacts : AxisFacts<gpu_global_id,
      (IdBelow (List $bound, (Mul (KnownWidth $_axis), (KnownGroups $_axis))))>;
  // Every global id is an index.
  def BlockIdFacts : AxisFacts<gpu_block_id,
      (IdBelow (List $bound, (KnownGroups $_axis),
                     (Add (Div (LastIndex), (Max (KnownWidth $_axis), 1)), 1)))>;
  def BlockDimFacts : AxisFacts<gpu_block_dim, (CountFacts (KnownWidth $_axis), $bound)>;
  def GridDimFacts : AxisFacts<gpu_grid_dim, (CountFacts (KnownGroups $_axis), $bound)>;
  foreach op = [gpu_lane_id, gpu_subgroup_id] in
    def Facts_ # op : Rule<(StatedFacts (op (upper_bound $bound))), [(IdBelow (List $bound))],
                           [CounterFacts]>;
  foreach op = [gpu_subgroup_size, gpu_num_subgroups] in
    def Facts_ # op : Rule<(StatedFacts (op (upper_bound $bound))), [(CountFacts 0, $bound)],
                           [CounterFacts]>;
  def SizeFacts : Rule<(StatedFacts memref_dim), [(List 0, (LastIndex), 1)], [CounterFacts]>;
}

#endif
