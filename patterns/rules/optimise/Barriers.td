// Barriers that order nothing.
#ifndef SPIRULE_RULES_OPTIMISE_BARRIERS
#define SPIRULE_RULES_OPTIMISE_BARRIERS
include "rules/optimise/Groups.td"

// Those of these ops that another invocation could notice. Nothing comes before or after a kernel.
def Noticeable : Fn<[Values], Values, (ins $ops), [
  (Filter (Each:$op $ops),
          (Not (Or (And (Matches $op, (Or gpu_func, gpu_return, func_func, func_return)),
                        (IsEntryPoint (AttrsOf (ThisFunction)))),
                   (And (Matches $op, touchesOperands),
                        (All (Each:$memref (MemRefsOf $op)), (IsPrivateMemory $memref))))))]>;

// (MemoriesOf ops, use) are those that the ops use in one of these ways, each once.
def MemoriesOf : Fn<[Values, MemoryUse], Values, (ins $ops, $use), [
  (Fold (From:$found (Take $ops, 0)), (Each:$op $ops), (Is $op, touchesOperands),
        (If (Eq (memref_memory_access $op), Absent), (AtMost (Length $found), 32)),
        (MemRefsOf:$memrefs $op),
        (Fold (From:$more $found), (Each:$memref $memrefs), (Each:$i (Range (Length $memrefs))),
              (Unviewed:$memory $memref, 32),
              (Cond (Or (Contains $more, $memory),
                        (Not (Has (Cond (Matches $op, ReadsOnly), MemoryUse_Read,
                                        (UseOfOperand (NameOf $op), $i)), $use))),
                    $more, (Concat $more, (List $memory)))))]>;

// Whether some of these ops may write what those use. It fails on an op that it does not know.
def Disturbs : Fn<[Values, Values], Bool, (ins $these, $those), [
  (MemoriesOf:$used $those, (Union MemoryUse_Read, MemoryUse_Written)),
  (Any (Each:$written (MemoriesOf $these, MemoryUse_Written)),
       (Any (Each:$other $used), (MayOverlap $written, $other)))]>;

let group = NeedlessAccesses in
def NeedlessBarrier : Rule<(gpu_barrier:$op), [
  (Noticeable:$after (EffectsUntil $op)),
  (If (Or (Matches $after, (List)),
          (Do (Noticeable:$before (EffectsSince $op)),
              (Not (Or (Disturbs $before, $after), (Disturbs $after, $before)))))),
  (List)]>;

#endif
