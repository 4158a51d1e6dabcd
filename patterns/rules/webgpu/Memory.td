// Memory under WebGPU.
#ifndef SPIRULE_RULES_WEBGPU_MEMORY
#define SPIRULE_RULES_WEBGPU_MEMORY
include "rules/abi/Vulkan.td"
include "rules/pairs/Memory.td"
include "rules/webgpu/Target.td"

// WebGPU has no narrow integers, even in memory. A variable's initial floats may not be finite.
let group = CompileOnly in
def WordsUnderWebGPU : Rule<(UnitFor (Not:$scalar compoundElement), $class), [
  (If IsWebGPU,
      (Cond (Matches $scalar, (Or F16, F32)), (Eq $class, StorageClass_Private),
            (Less (MemoryBits $scalar), 32))),
  (Use I32)], [UnitOfPair]>;

let group = CompileOnly in
def PushedInUniform : Rule<(PushedVariable $block, $arguments), [
  (BindingOfPushed:$binding $arguments), (PointerType:$pointer $block, StorageClass_Uniform),
  (OwnVariableName:$name "uniforms", 0),
  (Declare (spirv_GlobalVariable (spirv_type $pointer), (sym_name $name), (descriptor_set 0),
                                 (binding $binding))),
  (AddressOfVariable $name, $pointer)]>;

defvar accessWithout = (memory_access (Without $access, MemoryAccess_Aligned));

let group = WebGPUForms in {

// naga reads no number after the memory operands.
def DropLoadAlignment
    : Rule<(spirv_Load $pointer, (memory_access $access), (spirv_alignment (Not 0))), [
  (spirv_Load $pointer, accessWithout)]>;
def DropStoreAlignment
    : Rule<(spirv_Store $pointer, $value, (memory_access $access), (spirv_alignment (Not 0))), [
  (spirv_Store $pointer, $value, accessWithout)]>;

// naga rejects such an index even where it is never reached, as for a lane that is masked off.
def IndexPastTheEnd : Rule<(spirv_AccessChain (Typed:$base $pointer), $indices), [
  (Is (Last $indices), (And spirv_Constant, (Const $index))),
  (Take:$outer $indices, (Sub (Length $indices), 1)),
  (Is (ChainedType $pointer, $outer), (PointerType (ArrayType ?, $count, ?), ?)),
  (If (Less 0, $count)), (Unless (LessU $index, $count)),
  (spirv_AccessChain $base, (Concat $outer, (List (SpirvInt I32, 0))))]>;

}

#endif
