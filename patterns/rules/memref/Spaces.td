// Memory spaces as SPIR-V storage classes, and what each class implies.
#ifndef SPIRULE_RULES_MEMREF_SPACES
#define SPIRULE_RULES_MEMREF_SPACES
include "ops/GPU.td"
include "ops/MemRef.td"
include "ops/SPIRV.td"
include "rules/Interface.td"
include "rules/requirements/Types.td"

// A rewrite that `spirule` makes and MLIR's passes do not, and one that only they make.
class WholeProgramRule<dag match, list<dag> steps, list<Rule> over = []>
    : Rule<match, [(If WholeProgram)] # steps, over>;
class OpByOpRule<dag match, list<dag> steps, list<Rule> over = []>
    : Rule<match, [(Unless WholeProgram)] # steps, over>;

// Whether a base is a plain pointer, as in OpenCL. For MLIR's passes, Kernel beside Shader is
// enough.
def HasPlainPointers : Fn<[], Bool, (ins), [
  (Cond WholeProgram, IsKernelTarget, (Meets (NeedCapability Capability_Kernel)))]>;

// (ClassOfNumber number, isOpenCL) is MLIR's numbering of memory spaces.
def ClassOfNumber : Fn<[Int, Bool], StorageClass>;
def ClassInVulkan : Rule<(ClassOfNumber (Not:$number 2), false), [
  (At (List StorageClass_StorageBuffer, StorageClass_Generic, StorageClass_Generic,
            StorageClass_Workgroup, StorageClass_Uniform, StorageClass_Private,
            StorageClass_Function,
            StorageClass_PushConstant, StorageClass_UniformConstant, StorageClass_Input,
            StorageClass_Output, StorageClass_PhysicalStorageBuffer, StorageClass_Image),
      $number)]>;
def ClassInOpenCL : Rule<(ClassOfNumber (Not:$number 2), true), [
  (At (List StorageClass_CrossWorkgroup, StorageClass_Generic, StorageClass_Generic,
            StorageClass_Workgroup, StorageClass_UniformConstant, StorageClass_Private,
            StorageClass_Function, StorageClass_Image), $number)]>;

// (MappedSpace space, isOpenCL) is the `#spirv.storage_class` that a memory space stands for.
def MappedSpace : Fn<[Attribute, Bool], Attribute>, Hook;
def MapStorageClass : Rule<(MappedSpace (StorageClass:$space ?), ?), [(Use $space)]>;
def MapDefaultSpace
    : Rule<(MappedSpace Absent, $openCL), [(StorageClass (ClassOfNumber 0, $openCL))]>;
def MapNumberedSpace : Rule<(MappedSpace (IntAttr ?, $number), $openCL), [
  (StorageClass (ClassOfNumber $number, $openCL))]>;
def MapAddressSpace : Rule<(MappedSpace (AddressSpace $space), $openCL), [
  (StorageClass (Cond (Eq $space, AddressSpace_global), (ClassOfNumber 0, $openCL),
                      (Cond (Eq $space, AddressSpace_workgroup), StorageClass_Workgroup,
                            StorageClass_Function)))]>;

// The storage class of a memref type. MLIR's passes want it spelled out. In a whole program, space
// 1 is global memory, as on every GPU that numbers its spaces; under OpenCL so are Vulkan's
// buffers.
def ClassOfMemRef : Fn<[Type], StorageClass>, Cached;
def ClassAsSpelled
    : OpByOpRule<(ClassOfMemRef (MemRefType ?, ?, ?, (StorageClass $class))), [(Use $class)]>;
def ClassNotSpelled : OpByOpRule<(ClassOfMemRef (MemRefType ?, ?, ?, (Not (StorageClass ?)))), [
  (Refuse "a memref needs a #spirv.storage_class, which --map-memref-spirv-storage-class gives")]>;
def ClassAsMapped : WholeProgramRule<(ClassOfMemRef (MemRefType ?, ?, ?, $space)), [
  (Is (OrElse (MappedSpace (Cond (Matches $space, (IntAttr ?, 1)), Absent, $space), IsKernelTarget),
              (Refuse "the memory space stands for no SPIR-V storage class")),
      (StorageClass $class)),
  (Cond (And IsKernelTarget,
             (Matches $class, (Or StorageClass_StorageBuffer, StorageClass_PhysicalStorageBuffer))),
        StorageClass_CrossWorkgroup, $class)]>;

// Classes whose types carry offsets and strides.
defvar laidOutClass = (Or StorageClass_StorageBuffer, StorageClass_PhysicalStorageBuffer,
                          StorageClass_Uniform, StorageClass_PushConstant);
// Classes that only one invocation sees.
defvar privateClass = (Or StorageClass_Function, StorageClass_Private);
defvar readOnlyClass = (Or StorageClass_Uniform, StorageClass_PushConstant,
                           StorageClass_UniformConstant, StorageClass_Input);

// The invocations that share memory of a class, and so the scope of its atomics.
def ScopeOfClass : Fn<[StorageClass], Scope>;
def ScopeOfWorkgroup : Rule<(ScopeOfClass StorageClass_Workgroup), [(Use Scope_Workgroup)]>;
def ScopeOfDevice : Rule<(ScopeOfClass (Not StorageClass_Workgroup)), [(Use Scope_Device)]>;

// The semantics of every atomic. MLIR's order names no memory, so it orders nothing, and Vulkan
// rejects it. A whole program says as much.
def AtomicOrder : Fn<[], MemorySemantics, (ins), [
  (Cond WholeProgram, MemorySemantics_None, MemorySemantics_AcquireRelease)]>;

#endif
