// Memory has a past, other invocations share it, and what an access demands is an obligation.
// RUN: not spirule-tblgen --prove -I %patterns -I %build/td -I %S %s 2> %t.progress > %t
// RUN: FileCheck %s --check-prefix=RIGHT < %t && FileCheck %s < %t
include "Inputs/Trial.td"
include "ops/MemRef.td"

defvar word = (Typed:$p (PointerType I32, ?));
defvar asGiven = (MoreAttrs (AttrsOf $op));

//===- The past -------------------------------------------------------------------------------===//

// The checker rejects a rule that does not ask at all, so these ask and go by the wrong answer.
defvar mayHaveChanged = (Unless (Unwritten $load, $op));

// CHECK: LoadsAgain: refuted: it reads where the source does not
defm LoadsAgain : Trial<(spirv_Not:$op (spirv_Load:$load word)), [
  mayHaveChanged, (spirv_Not (spirv_Load $p))]>;

// CHECK: StoresWhatWasLoaded: refuted: memory differs
defvar storesBack = (memref_store:$op (memref_load:$load $m, $i, (memref_memory_access Absent)),
                                      $m, $i, (memref_memory_access Absent), OtherAttrs);
defm StoresWhatWasLoaded : Trial<storesBack, [mayHaveChanged, (List)]>;
// RIGHT: StoresWhatIsThere: proved
defm StoresWhatIsThere : Trial<storesBack, [(If (Unwritten $load, $op)), (List)]>;

// CHECK: TwoLoadsAgree: refuted: the result differs
defm TwoLoadsAgree : Trial<(spirv_ISub:$op (spirv_Load:$load word), (spirv_Load:$other $p),
                                           OtherAttrs), [
  mayHaveChanged, (If (Unwritten $other, $op)), (SpirvInt I32, 0)]>;

// RIGHT: OneLoadAgrees: proved
defm OneLoadAgrees : Trial<(spirv_ISub (spirv_Load:$x (Typed (PointerType I32, ?))), $x,
                                       OtherAttrs), [
  (SpirvInt I32, 0)]>;

//===- Atomics --------------------------------------------------------------------------------===//

defvar inOrder = (ins (memory_scope $scope), (semantics $order));
class Atomic<dag op> { dag it = !con(op, !setdagop(inOrder, !getdagop(op))); }
defvar anAtomicAdd = Atomic<(spirv_AtomicIAdd word, $x)>.it;

// RIGHT: SubtractsNegative: proved
defm SubtractsNegative : Trial<anAtomicAdd, [Atomic<(spirv_AtomicISub $p, (spirv_SNegate $x))>.it]>;

// CHECK: LoadsAndStores: refuted: a plain access stands for an atomic one
defm LoadsAndStores : Trial<(memref_atomic_rmw $x, $m, $i, (memref_kind AtomicRMWKind_addi)), [
  (memref_load:$old $m, $i), (memref_store (arith_addi $old, $x), $m, $i), (Use $old)]>;

// CHECK: InTwoSteps: refuted
defm InTwoSteps : Trial<anAtomicAdd, [
  (Use:$old Atomic<(spirv_AtomicLoad $p)>.it),
  Atomic<(spirv_AtomicStore $p, (spirv_IAdd $old, $x))>.it, (Use $old)]>;

// Another invocation may see the first half.
// CHECK: InTwoHalves: refuted
defm InTwoHalves : Trial<anAtomicAdd, [
  (Use:$old Atomic<(spirv_AtomicIAdd $p, (SpirvInt I32, 1))>.it),
  Atomic<(spirv_AtomicIAdd $p, (spirv_ISub $x, 1))>.it, (Use $old)]>;

// CHECK: Relaxes: refuted: it drops a memory operand, scope or order
defm Relaxes : Trial<(spirv_AtomicIAdd word, $x, (memory_scope $scope), (semantics ?)), [
  (spirv_AtomicIAdd $p, $x, (memory_scope $scope))]>;

// CHECK: NarrowsScope: refuted: it drops a memory operand, scope or order
defm NarrowsScope : Trial<(spirv_AtomicIAdd word, $x, (memory_scope ?), (semantics $order)), [
  (spirv_AtomicIAdd $p, $x, (memory_scope Scope_Workgroup), (semantics $order))]>;

// CHECK: DropsFence: refuted: it weakens a fence
defm DropsFence : Trial<(spirv_MemoryBarrier OtherAttrs), [(List)]>;

//===- Memory operands and decorations --------------------------------------------------------===//

// RIGHT: KeepsOperands: proved
defm KeepsOperands : Trial<(spirv_Store:$op $p, (spirv_Not (spirv_Not $x)), OtherAttrs), [
  (spirv_Store $p, $x, asGiven)]>;

// CHECK: DropsOperands: refuted: it drops a memory operand, scope or order
defm DropsOperands : Trial<(spirv_Load word, OtherAttrs), [(spirv_Load $p)]>;

// CHECK: DropsNontemporal: refuted: it drops a memory operand, scope or order
defm DropsNontemporal : Trial<(memref_load $m, $i, (memref_memory_access Absent), OtherAttrs), [
  (memref_load $m, $i)]>;

// CHECK: InventsAlignment: refuted: it promises an alignment that the source does not
defm InventsAlignment : Trial<(spirv_Load word, (memory_access $operands), (spirv_alignment ?)), [
  (spirv_Load $p, (memory_access (Union $operands, MemoryAccess_Aligned)), (spirv_alignment 16))]>;

// CHECK: InventsNoWrap: refuted: the result is poison
defm InventsNoWrap : Trial<(spirv_IAdd $a, $b, OtherAttrs), [
  (spirv_IAdd $b, $a, (no_signed_wrap true))]>;

// CHECK: {{^}}4 proved, 13 refuted, 0 unproved, 0 out of reach{{$}}
