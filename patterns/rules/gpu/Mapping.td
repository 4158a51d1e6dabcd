// An scf.forall with a `mapping`: each iteration runs once, on a grid and a workgroup of any size.
#ifndef SPIRULE_RULES_GPU_MAPPING
#define SPIRULE_RULES_GPU_MAPPING
include "rules/affine/Affine.td"
include "rules/gpu/Reductions.td"

defvar mappingIds = ["x", "y", "z"] # !foreach(i, !range(10), "linear_dim_" # i);
foreach names = [["Block", "block"], ["Warp", "warp"], ["Thread", "thread"]] in {
  def names[0] # Mapping : Enum<"gpu." # names[1]>;
  foreach i = !range(mappingIds) in {
    defvar id = mappingIds[i];
    def names[0] # Mapping_ # !cast<string>(id)
        : Enumerant<!cast<Enum>(names[0] # "Mapping"), id, i>;
  }
}

// Among what a loop's iterations are shared out.
def Workers : Enum;
def Workers_nobody : Enumerant<Workers, "nobody", 0>;
def Workers_threads : Enumerant<Workers, "threads", 1>;
def Workers_warps : Enumerant<Workers, "warps", 2>;
def Workers_blocks : Enumerant<Workers, "blocks", 3>;

def WorkersOfEntry : Fn<[Attribute], Workers>;
def IdOfEntry : Fn<[Attribute], Int>;
foreach names = [["Thread", "threads"], ["Warp", "warps"], ["Block", "blocks"]] in {
  defvar mapping = !cast<Enum>(names[0] # "Mapping");
  def WorkersAre_ # names[1]
      : Rule<(WorkersOfEntry (mapping ?)), [(Use !cast<Enumerant>("Workers_" # names[1]))]>;
  def IdAmong_ # names[1] : Rule<(IdOfEntry (mapping $id)), [(Cast Int, $id)]>;
}

// Of a loop with these attributes, by its first entry.
def WorkersOf : Fn<[Attribute], Workers, (ins $attributes), [
  (OrElse (Do (Is (scf_mapping $attributes), (ArrayAttr (List $first, (Rest ?)))),
              (WorkersOfEntry $first)), Workers_nobody)]>, Hook;

// Set on a loop over blocks in a kernel that never tells its invocations apart. One of each
// workgroup then runs the loop, so that each iteration takes effect once.
def one_invocation : UnitKey<"spirule.one_invocation"> { let inherent = false; }

// Set on a loop over the workgroup that touches what all invocations may have touched before it.
def waits_first : UnitKey<"spirule.waits_first"> { let inherent = false; }

// The id of each of a loop's dimensions: 0 to 2 for x to z, and from 3 the linear ones.
def MappedIds : Fn<[Value], Ints, (ins $op), [
  (OrElse (Do (Is (scf_mapping $op), (ArrayAttr $entries)),
              (Map:$ids (Each:$entry $entries), (Each:$_step (staticStep $op)),
                        (If (Eq (WorkersOfEntry $entry), (WorkersOf (AttrsOf $op)))),
                        (IdOfEntry $entry)),
              (If (All (Each:$id $ids), (Each:$i (Range (Length $ids))),
                       (And (Eq (IndexOf $ids, $id), $i),
                            (Eq (Less $id, 3), (Less (At $ids, 0), 3))))),
              (Use $ids)),
          (Refuse "its mapping must give each dimension another #gpu.thread, #gpu.warp or "
                  "#gpu.block, all of one kind, and all or none linear"))]>;

// (WorkerAlong workers, axis) is this worker's id and their number, as source indices.
def WorkerAlong : Builder<[Workers, Int], Values>;
def WorkersAlongAxis : Rule<(WorkerAlong $workers, $number), [
  (Cast:$axis Dimension, $number),
  (Cond (Eq $workers, Workers_blocks),
        (List (gpu_block_id (gpu_dimension $axis)), (gpu_grid_dim (gpu_dimension $axis))),
        (List (gpu_thread_id (gpu_dimension $axis)), (gpu_block_dim (gpu_dimension $axis))))]>;

// The same with all of them in one row.
def WorkerInRow : Builder<[Workers], Values>;
def WorkersInOneRow : Rule<(WorkerInRow $workers), [
  (Cond (Eq $workers, Workers_warps), (List (gpu_subgroup_id), (gpu_num_subgroups)),
    (Fold (From:$outer (WorkerAlong $workers, 2)), (Each:$axis (List 1, 0)),
      (WorkerAlong:$inner $workers, $axis),
      (List (arith_addi (arith_muli (At $outer, 0), (At $inner, 1)), (At $inner, 0)),
            (arith_muli (At $outer, 1), (At $inner, 1)))))]>;

// (SharedOut op, bounds, shares, rounds) builds a loop for each three of `shares`: a worker's id,
// the number of workers, and the number of rounds. `rounds` are the counters of the loops around.
// `bounds` are the lower bound, the number of rounds and the step of each of the op's dimensions.
def SharedOut : Builder<[Value, Values, Values, Values], Nothing>;

defvar nextShare = (SharedOut $op, $bounds, (List $id, $workers, $count, (Rest $inner)), $rounds);
def ShareInLoop : Rule<nextShare, [
  (As (List), (scf_for $id, $count, $workers, (List), (Within
    (SharedOut $op, $bounds, $inner, (Concat $rounds, (Parameters (List IndexType)))),
    (scf_yield)), (unsignedCmp true)))]>;

// No worker has more than one round. Where each has exactly one, nothing is tested.
def ShareOnceEach : Rule<nextShare, [
  (Is (Lowered $count), (Const $known)), (OrElse:$size (Const (Lowered $workers)), -1),
  (If (Or (AtMost $known, 1), (AtMost $known, $size))),
  (Cond (Eq $known, $size), (SharedOut $op, $bounds, $inner, (Concat $rounds, (List $id))),
    (When true,
      (As (List), (scf_if (arith_cmpi $id, $count, (cmpi_predicate CmpIPredicate_ult)),
        (Within (SharedOut $op, $bounds, $inner, (Concat $rounds, (List $id))), (scf_yield)),
        (Within (scf_yield))))))]>;

// Whether a loop's dimensions are laid in one row, since its workers are.
def SharesInRow : Fn<[Value], Bool, (ins $op), [
  (Or (Eq (WorkersOf (AttrsOf $op)), Workers_warps), (AtMost 3, (At (MappedIds $op), 0)))]>;

// In a row, the dimension with the least id changes fastest.
def RunOneRound : Rule<(SharedOut (scf_forall:$op ?, ?, ?, ?, $body), $bounds, (List), $rounds), [
  (MappedIds:$ids $op), (Range:$dims (Length $ids)),
  (Inline $body, (Map (Each:$dim $dims), (Each:$id $ids),
    (Cond:$round (SharesInRow $op),
      (Do (Fold:$rest (From:$place (Last $rounds)),
            (Each:$faster (Filter (Each:$_d $dims), (Each:$other $ids), (Less $other, $id))),
            (arith_divui $place, (At $bounds, (Add (Mul $faster, 3), 1)))),
          (Cond (Any (Each:$slower $ids), (Less $id, $slower)),
                (arith_remui $rest, (At $bounds, (Add (Mul $dim, 3), 1))), $rest)),
      (At $rounds, (Sub (Sub (Length $rounds), 1), $id))),
    (arith_addi (At $bounds, (Mul $dim, 3)),
                (arith_muli $round, (At $bounds, (Add (Mul $dim, 3), 2))))))]>;

// (RoundsOf lower, upper, step) is how often a loop runs, read as unsigned.
def RoundsOf : Builder<[Value, Value, Value], Value>;
def RoundsAtRunTime : Rule<(RoundsOf $lower, $upper, $step), [
  (arith_ceildivui (arith_subi (arith_maxsi $upper, $lower), $lower), $step)]>;
def RoundsKnown : Rule<(RoundsOf $lower, $upper, $step), [
  (Is (Lowered $lower), (Const $from)), (Is (Lowered $upper), (Const $to)),
  (Is (Lowered $step), (Const $by)), (If (Less 0, $by)),
  (IndexValue (Cond (Less $from, $to), (Add (DivU (Sub (Sub $to, $from), 1), $by), 1), 0))]>;

// The product of such counts.
def RoundsTogether : Builder<[Values], Value, (ins $counts), [
  (Cond (All (Each:$count $counts), (Matches (Lowered $count), (Const ?))),
        (IndexValue (Fold (From:$known 1), (Each:$one $counts),
                          (BoundedProduct $known, (Const (Lowered $one))))),
        (Fold (From:$product (IndexValue 1)), (Each:$each $counts),
              (arith_muli $product, $each)))]>;

// Along an axis that the loop does not name, only the first worker runs it. After a loop over the
// workgroup, every invocation sees all that it did.
let group = CompileOnly in
def LowerMappedForall : Rule<
  (scf_forall:$op $lowers, $uppers, $steps, $outputs, ?, (staticLowerBound $staticLowers),
                  (staticUpperBound $staticUppers), (staticStep $staticSteps),
                  (scf_mapping (Not (Or Absent, (ArrayAttr (List)))))), [
  (MappedIds:$ids $op), (WorkersOf:$workers (AttrsOf $op)),
  (If (Cond (Matches $outputs, (List)), true,
            (Refuse "a tensor belongs to one invocation, so bufferize a mapped loop first"))),
  (StaticOrGiven:$froms $staticLowers, $lowers), (StaticOrGiven:$bys $staticSteps, $steps),
  (Map:$counts (Each:$from $froms), (Each:$to (StaticOrGiven $staticUppers, $uppers)),
               (Each:$by $bys), (RoundsOf $from, $to, $by)),
  (IndexValue:$one 1), (When (waits_first $op), (gpu_barrier)),
  (SharedOut $op, (BoundsByLoop $froms, $counts, $bys),
    (Concat (Cond (one_invocation $op), (Concat (WorkerInRow Workers_threads), (List $one)),
                  (List)),
      (Cond (SharesInRow $op), (Concat (WorkerInRow $workers), (List (RoundsTogether $counts))),
        (FlatMap (Each:$axis (List 2, 1, 0)),
                 (Concat (WorkerAlong $workers, $axis),
                         (List (OrElse (At $counts, (IndexOf $ids, $axis)), $one)))))),
    (List)),
  (When (Ne $workers, Workers_blocks), (gpu_barrier)),
  (List)], over = [LowerForall]>;

#endif
