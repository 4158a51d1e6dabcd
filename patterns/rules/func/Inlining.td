// The policy behind engine/dialects/passes/Prepare.cpp: which functions are compiled, which are
// inlined, and which memrefs it need not number.
#ifndef SPIRULE_RULES_FUNC_INLINING
#define SPIRULE_RULES_FUNC_INLINING
include "ops/CF.td"
include "ops/Func.td"
include "ops/GPU.td"
include "ops/MemRef.td"
include "ops/SCF.td"
include "rules/requirements/Needs.td"

// These three take a function's attributes. Whether the host launches it:
def IsEntryPoint : Fn<[Attribute], Bool, (ins $attributes), [
  (Or (gpu_kernel $attributes), (Ne (spirv_entry_point_abi $attributes), Absent))]>, Hook;

// Whether it is visible outside its module.
def IsPublic : Fn<[Attribute], Bool, (ins $attributes), [
  (Matches (sym_visibility $attributes), (Or Absent, "public"))]>, Hook;

// Whether OpFunctionCall can reach it. It cannot reach an entry point, and a logical pointer is
// bound to one variable.
def IsCallable : Fn<[Attribute], Bool, (ins $attributes), [
  (Is (function_type $attributes), (FunctionType $inputs, $results)),
  (Not (Or (IsEntryPoint $attributes),
           (Any (Each:$type (Concat $inputs, $results)),
             (Matches $type, (Or (MemRefType ?, ?, ?, ?), (UnrankedMemRefType ?, ?))))))]>, Hook;

// Whether an op's lowering depends on the entry point that reaches it, or the other way round.
def NeedsEntryPoint : Fn<[OpName], Bool, (ins $op), [
  (Matches $op, (Or gpu_block_dim, gpu_all_reduce, gpu_barrier, cf_assert, scf_forall,
                    memref_atomic_rmw, memref_generic_atomic_rmw))]>, Hook;

// Whether the pointer behind a memref can be chosen at run time, as a physical one can.
def CanChoosePointer : Fn<[Type], Bool, (ins (MemRefType ?, ?, ?, $space)), [
  (Or (IsKernelTarget), (Eq $space, (StorageClass StorageClass_PhysicalStorageBuffer)))]>, Hook;

// Whether the target can export and import functions.
def CanLink : Fn<[], Bool, (ins), [(Can Capability_Linkage)]>, Hook;

#endif
