// The barrier of a workgroup.
//
// Mesa 22's lavapipe runs a workgroup's subgroups in turn, each up to its next barrier of any kind,
// and stops them all soon after one has finished. An ordered atomic counts as such a barrier, so
// subgroups that run more of them fall behind. Where that can happen, barriers and the kernel's end
// count who has come, and wait again until all have. A conforming device never waits twice.
#ifndef SPIRULE_RULES_GPU_BARRIERS
#define SPIRULE_RULES_GPU_BARRIERS
include "rules/func/Functions.td"
include "rules/gpu/Ids.td"

// Set on a kernel whose invocations may run different numbers of ordered atomics in a loop.
def uneven_atomics : UnitKey<"spirule.uneven_atomics"> { let inherent = false; }

def RunsOnCPU : Option<BoolKey<"runs-on-cpu">, 0, "The result will be lowered to LLVM">;

def CountsArrivals : Fn<[], Bool, (ins), [
  (And (OrElse (uneven_atomics (ThisFunction)), false),
       (Not (Or IsKernelTarget, IsWebGPU, RunsOnCPU)))]>;

// Waits for the workgroup, and makes writes to these kinds of memory visible to it.
def PlainBarrier : Builder<[MemorySemantics], Nothing, (ins $memory), [
  (spirv_ControlBarrier (execution_scope Scope_Workgroup), (memory_scope Scope_Workgroup),
                        (memory_semantics (Union (SharingSemantics), $memory)))]>;

class OnCount<Op op, dag count, dag operand> {
  dag step = (op count, operand, (memory_scope Scope_Workgroup), (semantics MemorySemantics_None));
}

// The pointer to the count. Its top bit flips when the last invocation arrives, and its lowest bit
// says that one never will. The next is always set: lanes that fill up a subgroup read 0, and would
// wait for ever.
def Arrivals : Builder<[], Value, (ins), [
  (PointerType:$type I32, StorageClass_Workgroup), (OwnVariableName:$name "arrivals", 0),
  (Declare (spirv_GlobalVariable (spirv_type $type), (sym_name $name))),
  (AddressOfVariable:$count $name, $type),
  OnCount<spirv_AtomicExchange, (Use $count), (SpirvInt I32, 2)>.step,
  (PlainBarrier MemorySemantics_WorkgroupMemory),
  (Use $count)]>, Hoisted;

// Sets these bits of the count, and gives what it was.
def MarkArrivals : Builder<[Int], Value, (ins $bits), [
  OnCount<spirv_AtomicOr, (Arrivals), (SpirvInt I32, $bits)>.step]>;

// Each invocation adds 4, and the first also what is missing to 2^31.
def CountedBarrier : Builder<[MemorySemantics], Nothing, (ins $memory), [
  (Sub:$rest !shl(1, 31), (Mul 4, (Sub (Product (WorkgroupSizeOf (ThisFunction))), 1))),
  (spirv_Select:$share (spirv_IEqual (BuiltInValue "LocalInvocationIndex", I32), 0),
                       (SpirvInt I32, $rest), (SpirvInt I32, 4)),
  (Use:$before OnCount<spirv_AtomicIAdd, (Arrivals), (Use $share)>.step),
  (NewBlock:$header (List)), (NewBlock:$wait (List)), (NewBlock:$again (List)),
  (NewBlock:$merge (List)),
  (As (List), (spirv_mlir_loop (Within
    (spirv_Branch $header),
    (Start $header), (spirv_Branch $wait),
    (Start $wait), (PlainBarrier $memory),
    (spirv_BitwiseXor:$change (MarkArrivals 0), (spirv_BitwiseAnd $before, -4)),
    (spirv_BranchConditional (spirv_IEqual (spirv_BitwiseAnd $change, !add(!shl(-1, 31), 3)), 2),
                             $again, $merge),
    (Start $again), (spirv_Branch $header),
    (Start $merge), (spirv_mlir_merge))))]>;

def WorkgroupBarrier : Builder<[MemorySemantics], Nothing, (ins $memory), [
  (Cond CountsArrivals, (CountedBarrier $memory), (PlainBarrier $memory))]>;

// Before an invocation ends early, so that the others do not wait for it.
def StopCounting : Builder<[], Nothing, (ins), [(When CountsArrivals, (MarkArrivals 1))]>;

def LeaveTogether : Rule<(Leave (List)), [
  (If CountsArrivals), (CountedBarrier MemorySemantics_WorkgroupMemory), (spirv_Return)]>;

let group = GPUToSPIRV in
def LowerBarrier : Rule<(gpu_barrier), [(WorkgroupBarrier (SharedMemory))]>;

#endif
