// Memory spaces as SPIR-V storage classes, and what each class implies.
#ifndef SPIRULE_RULES_MEMREF_SPACES
#define SPIRULE_RULES_MEMREF_SPACES
include "ops/GPU.td"
include "ops/MemRef.td"
include "ops/SPIRV.td"
include "rules/Interface.td"
include "rules/requirements/Types.td"

// Whether a base is a plain pointer, as in OpenCL.
def HasPlainPointers : Fn<[], Bool, (ins), [(IsKernelTarget)]>;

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

// The storage class that a memref's space stands for. Space 1 is global memory, as on every GPU
// that numbers its spaces; under OpenCL so are Vulkan's buffers.
def MappedClass : Fn<[Type], StorageClass, (ins (MemRefType ?, ?, ?, $space)), [
  (Is (OrElse (MappedSpace (Cond (Matches $space, (IntAttr ?, 1)), Absent, $space), IsKernelTarget),
              (Refuse "the memory space stands for no SPIR-V storage class")),
      (StorageClass $class)),
  (Cond (And IsKernelTarget,
             (Matches $class, (Or StorageClass_StorageBuffer, StorageClass_PhysicalStorageBuffer))),
        StorageClass_CrossWorkgroup, $class)]>, Cached;

// The storage class of a memref type. The passes have one of their own to map spaces.
def ClassOfMemRef : Fn<[Type], StorageClass, (ins (MemRefType ?, ?, ?, (StorageClass $class))), [
  (Use $class)]>;
let group = CompileOnly in def ClassAsMapped : Rule<(ClassOfMemRef $type), [(MappedClass $type)]>;

// Classes whose types carry offsets and strides.
defvar laidOutClass = (Or StorageClass_StorageBuffer, StorageClass_PhysicalStorageBuffer,
                          StorageClass_Uniform, StorageClass_PushConstant);
// Classes that only one invocation sees.
defvar privateClass = (Or StorageClass_Function, StorageClass_Private);
defvar readOnlyClass = (Or StorageClass_Uniform, StorageClass_PushConstant,
                           StorageClass_UniformConstant, StorageClass_Input);

#endif
