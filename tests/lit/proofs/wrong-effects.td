// Each of these rules is wrong about memory, a view, a loop or another invocation.
// RUN: not spirule-tblgen --prove -I %patterns -I %build/td %s 2> %t.progress | FileCheck %s
include "proofs/All.td"

def Mistaken : Group<[CompileOnly]>;
def ConvertMistakenly : ConvertPass<"mistaken", [Mistaken]> { let helpers = [CompileOnly]; }

def : StandInsFor<["IndicesReversed", "StoresTwice", "StoresNothing", "IgnoresMask",
                   "KeepsStrides"],
                  inCells>;
def : StandInsFor<["ReducesUpperBits"], inOneSubgroup>;

let group = Mistaken in {

// CHECK: IndicesReversed: refuted: it reads where the source does not
def IndicesReversed : Rule<(memref_load $memref, $indices, OtherAttrs), [
  (LoadElement $memref, (Reverse $indices), PlainAccess)]>;

// CHECK: StoresTwice: refuted: it writes where the source does not
def StoresTwice : Rule<(memref_store:$op $value, $memref, $indices, OtherAttrs), [
  (Is (AttrsOf $op), Absent), (ElementOffset:$offset $memref, $indices),
  (StoreAt $value, $memref, $offset, PlainAccess),
  (StoreAt $value, $memref, (arith_addi $offset, 1), PlainAccess)]>;

// CHECK: StoresNothing: refuted: memory differs
def StoresNothing : Rule<(vector_store ?, ?, ?, OtherAttrs), [(List)]>;

// CHECK: IgnoresMask: refuted: it reads where the source does not
def IgnoresMask : Rule<(vector_maskedload:$op $memref, $indices, $mask, $others, OtherAttrs), [
  (arith_select $mask, (As (TypeOf $op), (vector_load $memref, $indices)), $others)]>;

// CHECK: KeepsStrides: refuted: field {{[0-9]}} of the result differs
def KeepsStrides : Rule<(memref_transpose:$op $source, (memref_permutation ?)), [
  (If WholeProgram), (Retyped (TypeOf $op), $source)]>;

// CHECK: TruncatingModulo: refuted: the result differs
def TruncatingModulo : Rule<(affine_apply (List ?, $a, $b), (affine_map
    (AffineMapAttr ?, ?, (List (AffineMod ?, (AffineSymbol 0)))))), [(arith_remsi $a, $b)]>;

// CHECK: ForgetsToSquare: refuted: a round goes wrong
def ForgetsToSquare : Rule<(math_ipowi (Typed:$x (IntType:$type 3)), $n), [
  (List:$types $type, $type, $type),
  (At (ResultsOf (As $types, (scf_while (List (ArithInt $type, 1), $x, $n),
    (Within (Parameters:$state $types), (scf_condition (AnyLaneSet (At $state, 2)), $state)),
    (Within (Is (Parameters $types), (List $product, $square, $left)),
            (scf_yield (arith_muli $product, $square), $square, (arith_shrui $left, 1)))))), 0)]>;

// CHECK: ReducesUpperBits: refuted: the result differs
def ReducesUpperBits : Rule<(gpu_subgroup_reduce (Typed:$value (Held Holding_Widened)),
                                (gpu_op AllReduceOperation_maxui), (cluster_size 0), OtherAttrs), [
  (GroupReduced AllReduceOperation_maxui, false, (Lowered $value),
                (Among Scope_Subgroup, false, 0))]>;

// CHECK: AddsForSubtracting: refuted: memory differs
def AddsForSubtracting : Rule<(spirv_AtomicISub $pointer, $value, (memory_scope $scope),
                                                (semantics $order)), [
  (spirv_AtomicIAdd $pointer, $value, (memory_scope $scope), (semantics $order))]>;

// CHECK: WidensScope: refuted: Vulkan has no scope wider than the device
def WidensScope
    : Rule<(spirv_AtomicIIncrement:$op $pointer, (memory_scope ?), (semantics $order)), [
  (spirv_AtomicIAdd $pointer, (SpirvInt (TypeOf $op), 1), (memory_scope Scope_CrossDevice),
                    (semantics $order))]>;

}

// CHECK: {{^}}0 proved, 10 refuted, 0 unproved, 0 out of reach{{$}}
