// Modules and their variables in the llvm dialect: as MLIR names them, and for a C caller.
#ifndef SPIRULE_RULES_LLVM_MODULE
#define SPIRULE_RULES_LLVM_MODULE
include "ops/Builtin.td"
include "rules/llvm/Control.td"

def llvm_location : IntKey<"location", 32> { let inherent = false; let fallback = -1; }

def EntryPointToLLVM : ToLLVM<(spirv_EntryPoint OtherAttrs), [(List)]>;

// The region of a global that starts with a constant, or with another global's address. It is empty
// for Absent.
def LLVMInitializer : Builder<[Type, Attribute], Region>;
def LLVMInitializerNone : Rule<(LLVMInitializer ?, Absent), [(Within)]>;
def LLVMInitializerSpecConstant : Rule<(LLVMInitializer $type, (SymbolAttr $name, ?)),
                                       [(Within (llvm_return (LLVMSpecConstant $type, $name)))]>;
def LLVMInitializerConstant
    : Rule<(LLVMInitializer $type, $value), [(Within (llvm_return (LLVMConstant $type, $value)))]>;

// (LLVMVariable name, attributesOfTheGlobalVariable, linkage, isConstant)
def LLVMVariable : Builder<[Str, Attribute, LLVMLinkage, Bool], Nothing,
    (ins $name, $attrs, $linkage, $constant), [
  (Is (spirv_type $attrs), (PointerType $pointee, $class)),
  (LLVMInMemory:$type $pointee, 0, false),
  (Cond:$storage (Eq (spirv_initializer $attrs), Absent), (LLVMStorage $type),
    (Cond (LLVMNatural $type), (LLVMType $type),
          (Refuse "a variable with an initializer must have the layout that LLVM gives its type"))),
  (llvm_mlir_global (LLVMInitializer $storage, (spirv_initializer $attrs)), (sym_name $name),
    (llvm_global_type $storage), (llvm_linkage $linkage), (llvm_constant $constant),
    (llvm_alignment (LLVMStorageAlign $type)), (llvm_addr_space (LLVMSpace $class)),
    (llvm_location (spirv_location $attrs)))]>;

defvar llvmOwnClass = (Or StorageClass_Private, StorageClass_Workgroup);

//===- As MLIR does ---------------------------------------------------------------------------===//

// The name of the module at hand is the phase's target.
def LLVMModuleScope : Fn<[Value, Attribute], Attribute, (ins (spirv_module (sym_name $name)), ?), [
  (StringAttr $name)]>;

def LLVMModulePrefix : Fn<[], Str, (ins), [
  (OrElse (Do (Is ThisTarget, (StringAttr (Not:$name Absent))), (Join (List $name, "_"))), "")]>;

// A resource's symbol says where it is bound.
def LLVMSymbol : Fn<[Attribute], Str, (ins $attrs), [
  (Cond (Or (Less (descriptor_set $attrs), 0), (Less (binding $attrs), 0)), (sym_name $attrs),
        (Join (List LLVMModulePrefix, (sym_name $attrs), "_descriptor_set",
                    (Decimal (descriptor_set $attrs)), "_binding", (Decimal (binding $attrs)))))]>;

let group = LLVMLikeMLIR in {
  def ModuleToLLVM
      : Rule<(spirv_module $body, (sym_name $name), OtherAttrs),
             [(builtin_module $body, (sym_name $name))]>;

  def GlobalVariableToLLVM
      : Rule<(spirv_GlobalVariable:$op (spirv_type (PointerType ?, $class)), OtherAttrs), [
    (LLVMVariable (LLVMSymbol (AttrsOf $op)), (AttrsOf $op),
                  (Cond (Matches $class, llvmOwnClass), LLVMLinkage_private, LLVMLinkage_external),
                  (Matches $class, (Or StorageClass_Input, StorageClass_UniformConstant)))]>;
  def AddressOfToLLVM : Rule<(spirv_mlir_addressof (spirv_variable $name)), [
    (llvm_mlir_addressof (llvm_global_name (LLVMSymbol (SymbolAttrs $name))))]>;

  def ExecutionModeToLLVM
      : Rule<(spirv_ExecutionMode (spirv_fn $function), (execution_mode $mode),
                                  (spirv_values $values)), [
    (LLVMStruct:$type false,
      (Cond (Eq (Length $values), 0), (List I32), (List I32, (LLVMArray (Length $values), I32)))),
    (llvm_mlir_global
      (Within (As:$empty $type, (llvm_mlir_poison)),
        (llvm_return (Fold (From:$info (LLVMSet $empty, 0, (LLVMInt I32, (Cast Int, $mode)))),
                           (Each:$value $values), (Each:$index (Range (Length $values))),
          (LLVMInsert $info, (List 1, $index), (LLVMInt I32, $value))))),
      (sym_name (Join (List "__spv__", LLVMModulePrefix, $function, "_execution_mode_info_",
                            (Decimal (Cast Int, $mode))))),
      (llvm_global_type $type), (llvm_constant true), (llvm_addr_space 0))]>;
}

//===- For a C caller -------------------------------------------------------------------------===//

// The symbol that holds the address of what the caller binds to a variable. It fails for a variable
// that the module owns.
def LLVMBindingSymbol : Fn<[Attribute], Str, (ins $attrs), [
  (Is (spirv_type $attrs), (PointerType ?, (Not:$class llvmOwnClass))),
  (Cond (Eq $class, StorageClass_PushConstant), "spirule_push_constants",
    (Cond (Ne (built_in $attrs), Absent), (Join (List "spirule_", (built_in $attrs))),
      (Do (If (AtMost 0, (binding $attrs))),
          (Join (List "spirule_set", (Decimal (Max (descriptor_set $attrs), 0)), "_binding",
                      (Decimal (binding $attrs)))))))]>;

// Reads a variable that the caller sets. It is weak, so that the caller may also define it, and
// several kernels in one program share it.
def LLVMReadSetting : Builder<[Str, Type], Value, (ins $name, $type), [
  (Declare (llvm_mlir_global (LLVMInitializer $type, UnitAttr), (sym_name $name),
                             (llvm_global_type $type),
                             (llvm_linkage LLVMLinkage_weak), (llvm_addr_space 0))),
  (As $type, (llvm_load (As (LLVMPointer 0), (llvm_mlir_addressof (llvm_global_name $name)))))]>,
  Hoisted;

// The size of the buffer that a pointer is to.
def LLVMBufferBytes : Builder<[Value], Value>;
defvar llvmBytesSetting = (Join (List (LLVMBindingSymbol (SymbolAttrs $name)), "_bytes"));
def LLVMBytesOfBinding : Rule<(LLVMBufferBytes (spirv_mlir_addressof (spirv_variable $name))), [
  (LLVMReadSetting llvmBytesSetting, I64)]>;
def LLVMBytesInTable : Rule<(LLVMBufferBytes
    (spirv_AccessChain (spirv_mlir_addressof (spirv_variable $name)), (List $which))), [
  (LLVMLookUp (LLVMReadSetting llvmBytesSetting, (LLVMPointer 0)), $which, I64)]>;

let group = LLVMForCPU in {
  def ModuleForCPU : Rule<(spirv_module $body, OtherAttrs), [(Inline $body, (List))]>;

  def GlobalVariableForCPU
      : Rule<(spirv_GlobalVariable:$op (sym_name $name), (spirv_type (PointerType ?, $class)),
                                       OtherAttrs), [
    (If (Cond (And (Eq $class, StorageClass_Workgroup),
                   (Or (Ne (Lookup (AttrsOf $op), "aliased"), Absent),
                       (Ne (spirv_initializer $op), Absent))),
              (Refuse "on the CPU, workgroup memory cannot be aliased or have an initializer"),
              true)),
    (When (Not (Succeeds (LLVMBindingSymbol (AttrsOf $op)))),
      (LLVMVariable $name, (AttrsOf $op), LLVMLinkage_private, false))]>;
  def AddressOfBound : Rule<(spirv_mlir_addressof (spirv_variable $name)), [
    (If (Succeeds (LLVMBindingSymbol (SymbolAttrs $name)))),
    (LLVMReadSetting (LLVMBindingSymbol (SymbolAttrs $name)), (LLVMPointer 0))]>;
  def AddressOfOwn : Rule<(spirv_mlir_addressof (spirv_variable $name)),
                          [(llvm_mlir_addressof (llvm_global_name $name))]>;

  def ArrayLengthForCPU
      : Rule<(spirv_ArrayLength (Typed:$buffer (PointerType $block, ?)), (array_member $member)), [
    (LLVMBufferBytes:$bytes $buffer),
    (llvm_trunc (llvm_udiv (llvm_sub $bytes, (LLVMOffset $block, $member)),
                           (LLVMStride (ComponentAt $block, $member))))]>;

  def WorkgroupSizeForCPU : Rule<(spirv_ExecutionMode (spirv_fn $function),
                                   (execution_mode ExecutionMode_LocalSize),
                                   (spirv_values $sizes)), [
    (llvm_mlir_global (Within),
                      (sym_name (Join (List (LLVMFunctionName $function), "_workgroup_size"))),
      (llvm_initial_value (DenseOf (TensorType (List 3), I32, Absent), $sizes)),
      (llvm_global_type (LLVMArray 3, I32)), (llvm_constant true), (llvm_addr_space 0))]>;
  def ExecutionModeForCPU : Rule<
      (spirv_ExecutionMode (execution_mode (Not:$mode ExecutionMode_LocalSize)), OtherAttrs), [
    (If (Cond (Matches $mode, (Or ExecutionMode_RoundingModeRTZ, ExecutionMode_DenormFlushToZero)),
              (Refuse "on the CPU, floats round to nearest and keep subnormals"), true)),
    (List)]>;
  def ExecutionModeIdForCPU : Rule<(spirv_ExecutionModeId OtherAttrs), [(List)]>;
}

//===- Phases ---------------------------------------------------------------------------------===//

class LLVMPhase<Group symbols> : Phase<[SPIRVToLLVM, symbols]> {
  let types = LLVMType;
  let targets = [llvm, builtin];
}

def ConvertSPIRVToLLVM : LLVMPhase<LLVMLikeMLIR> {
  let flag = "convert-spirv-to-llvm";
  let summary = "Convert the spirv dialect to the llvm dialect";
  let options = [LLVMClientAPI];
  let scope = LLVMModuleScope;
  let illegal = ["spirv"];
}

// What `spirule --emit=llvm` runs.
def CompileForCPU : LLVMPhase<LLVMForCPU> {
  let total = true;
  let hoists = true;
  let cleans = true;
}

#endif
