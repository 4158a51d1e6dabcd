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

// MLIR's lowering to LLVM reads either name.
def LoopAnnotation : Fn<[Attribute], Attribute, (ins $attributes), [
  (Lookup:$plain $attributes, "loop_annotation"),
  (Cond (Eq $plain, Absent), (Lookup $attributes, "llvm.loop_annotation"), $plain)]>;

// Whether a text has another in it, when white space is left out.
def Mentions : Prim<[Str, Str], Bool>;

// What an op's `#llvm.loop_annotation` says of unrolling. SPIR-V 1.0 has no count to unroll by.
def UnrollAnnotation : Fn<[Attribute], LoopControl>;
def NoAnnotation : Rule<(UnrollAnnotation Absent), [(Use LoopControl_None)]>;
def AnnotatedUnrolling : Rule<(UnrollAnnotation (Not:$attributes Absent)), [
  (OrElse:$text (Do (Is (LoopAnnotation $attributes), (OpaqueAttr $written, ?)), (Use $written)),
                ""),
  (Cond (Any (Each:$start (List "unroll=<", "loop_unroll<")),
             (Or (Mentions $text, (Join (List $start, "disable=true"))),
                 (Mentions $text, (Join (List $start, "count=1:"))))),
        LoopControl_DontUnroll,
        (Cond (Mentions $text, "full=true"), LoopControl_Unroll, LoopControl_None))]>;

// The hints of an op, for the one that stands for it.
def HintsOf : Fn<[Value], Attribute, (ins $op), [
  (WithEntry (WithEntry (WithEntry Absent, "spirv.loop_control", (spirv_loop_hint $op)),
                        "spirv.selection_control", (spirv_selection_hint $op)),
             "loop_annotation", (LoopAnnotation (AttrsOf $op)))]>;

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
