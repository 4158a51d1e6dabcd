// What a source op asks of the selection or the loop that it becomes.
#ifndef SPIRULE_RULES_SCF_HINTS
#define SPIRULE_RULES_SCF_HINTS
include "ops/SPIRV.td"

def spirv_selection_hint : AnyKey<"spirv.selection_control">, SpirvDiscardable;
def spirv_loop_hint : AnyKey<"spirv.loop_control">, SpirvDiscardable;

def SelectionHint : Fn<[Value], SelectionControl>;
def NoSelectionHint : Rule<(SelectionHint $op), [
  (Is (spirv_selection_hint $op), Absent), (Use SelectionControl_None)]>;
def GivenSelectionHint : Rule<(SelectionHint $op), [
  (Is (spirv_selection_hint $op), (Not:$hint Absent)),
  (OrElse (Do (Is $hint, (SelectionControl (Or:$control SelectionControl_None,
                                                        SelectionControl_Flatten,
                                                        SelectionControl_DontFlatten))),
              (Use $control)),
          (Refuse "spirv.selection_control must be one of None, Flatten and DontFlatten"))]>;

// What an `#llvm.loop_annotation` says of unrolling: Unroll, DontUnroll or nothing.
def UnrollAnnotation : Fn<[Attribute], LoopControl, (ins ?), [(Use LoopControl_None)]>;

// The other bits of a LoopControl take operands, which the attribute has no place for.
def LoopHint : Fn<[Value], LoopControl>;
def LoopHintFromLLVM : Rule<(LoopHint $op), [
  (Is (spirv_loop_hint $op), Absent), (UnrollAnnotation (AttrsOf $op))]>;
def GivenLoopHint : Rule<(LoopHint $op), [
  (Is (spirv_loop_hint $op), (Not:$hint Absent)),
  (OrElse (Do (Is $hint, (LoopControl $control)),
              (Is (Without $control, LoopControl_DependencyInfinite),
                  (Or LoopControl_None, LoopControl_Unroll, LoopControl_DontUnroll)),
              (Use $control)),
          (Refuse "spirv.loop_control may hold DependencyInfinite, and Unroll or DontUnroll"))]>;

#endif
