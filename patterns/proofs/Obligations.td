// What the ops that a rule builds must keep to, although no value depends on it.
#ifndef SPIRULE_PROOFS_OBLIGATIONS
#define SPIRULE_PROOFS_OBLIGATIONS
include "proofs/Atomics.td"
include "rules/webgpu/Integers.td"

// An index into an array of blocks picks a descriptor.
def KeepsNonUniform
    : Rule<(Obligation (Or:$op (spirv_AccessChain $base, ?), (spirv_InBoundsAccessChain $base, ?)),
                       (Or:$root spirv_AccessChain, spirv_InBoundsAccessChain)), [
  (Is (TypeOf $base), (PointerType (ArrayType (StructType ?, ?, ?, ?), ?, 0), ?)),
  (Ensure (Or (non_uniform $op), (Not (non_uniform $root))), "it drops `NonUniform`")]>;

//===- Vulkan ---------------------------------------------------------------------------------===//

defvar forVulkan = (And (InCompile), (Not IsKernelTarget));
defvar onFields = (Or spirv_BitFieldInsert, spirv_BitFieldSExtract, spirv_BitFieldUExtract,
                      spirv_BitCount, spirv_BitReverse);

// A rule may hand on a fault that its root has already.
def FieldsAreInWords : Rule<(Obligation onFields:$op, $root), [
  (Ensure (Or (Eq (BitWidth (TypeOf (At (OperandsOf $op), 0))), 32), (Not forVulkan),
              (And (Ne $op, $root), (Matches $root, onFields))),
          "Vulkan has this instruction only for 32 bits")]>;

defm CrossesDevices : Define<[Value], Bool, (ins $op), [
  (OrElse (Eq (memory_scope $op), Scope_CrossDevice), false)]>;
foreach name = !foreach(pair, atomicPairs, pair[0]) # ["AtomicExchange", "AtomicCompareExchange"] in
  def ScopeOf # name : Rule<(Obligation !cast<Op>("spirv_" # name):$op, $root), [
    (Ensure (Or (Not (CrossesDevices $op)), (Not forVulkan),
                (And (Ne $op, $root), (CrossesDevices $root))),
            "Vulkan has no scope wider than the device")]>;

//===- WebGPU ---------------------------------------------------------------------------------===//

// Its readers go by the type. The rules of other ops leave that to the rule of this one.
foreach twins = !listflatten(signedTwins) in
  foreach name = twins in {
    defvar op = !cast<Op>("spirv_" # name);
    let group = WebGPUForms in
    def SignOf # name : Rule<(Obligation op:$op, op:$root), [
      (If (Ne $op, $root)),
      (Ensure (All (Each:$type (Concat (List (TypeOf $op)), (TypesOf (OperandsOf $op)))),
                   (Eq (WithSignedness $type, !eq(name, twins[0])), $type)),
              "WebGPU would take it for its twin of the other sign")], [FieldsAreInWords]>;
  }

#endif
