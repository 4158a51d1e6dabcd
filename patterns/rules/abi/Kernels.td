// A kernel as an entry point, which takes its arguments from the host. See docs/abi.md.
#ifndef SPIRULE_RULES_ABI_KERNELS
#define SPIRULE_RULES_ABI_KERNELS
include "ops/Func.td"
include "rules/abi/OpenCL.td"
include "rules/abi/Vulkan.td"

// The type itself, or why the host cannot pass it.
def Passable : Fn<[Type], Type, (ins $type), [
  (Cond (Matches $type, (Or IsMemRef, numberArgument)), (Do (Convert:$_held $type), (Use $type)),
        (Refuse "a kernel's argument must be a number, a vector or a ranked memref, not a tensor "
                "or a handle"))]>;

// How the host passes a kernel's arguments.
def PassedTo : Fn<[Value], ListOf<PassedArgument>, (ins $function), [
  (Map:$_types (Each:$input (KernelInputs $function)), (Passable $input)),
  (Is (ArgumentLayout (function_type $function), (arg_attrs $function)),
      (ArgumentsPassed $arguments)),
  (Use $arguments)]>;

// (EntryPointOf function, body) is the `spirv.func` for a kernel.
def EntryPointOf : Builder<[Value, Region], Value>;
def VulkanEntryPoint : Rule<(EntryPointOf $function, $body), [
  (Unless IsKernelTarget), (sym_name:$name $function), (PassedTo:$arguments $function),
  (RequiredSubgroupSize:$_size $function),
  (Declare (AnnounceEntryPoint $name, (WorkgroupSizeOf $function), 0)),
  (spirv_func (Within (InlineKernel $function, $body, (VulkanArguments $function, $arguments))),
              (sym_name $name), (function_type (FunctionType (List), (List))),
              (function_control FunctionControl_None))]>;

// The host may choose the workgroup size of an OpenCL kernel that states none.
def OpenCLEntryPoint : Rule<(EntryPointOf $function, $body), [
  (If IsKernelTarget), (sym_name:$name $function), (PassedTo:$arguments $function),
  (KernelInputs:$types $function), (RequiredSubgroupSize:$subgroup $function),
  (Declare (AnnounceEntryPoint $name, (StatedWorkgroupSize $function),
                               (Cond StatesSubgroupSize, $subgroup, 0))),
  (Concat:$inputs (Map (Each:$type $types), (OpenCLParameterType $type)),
                  (FlatMap (Each:$type $types), (Repeat (FieldType), (NumbersBeside $type)))),
  (NewBlock:$entry (Cond (Less 255, (Length $inputs)),
                         (Refuse "a function is limited to 255 parameters"), $inputs)),
  (spirv_func
    (Within (Start $entry),
            (InlineKernel $function, $body,
              (Map (Each:$argument $arguments), (OpenCLArgument $argument, (ArgumentsOf $entry))))),
    (sym_name $name), (function_type (FunctionType $inputs, (List))),
    (arg_attrs (OpenCLParameterAttributes $function, (Length $inputs))),
    (function_control FunctionControl_None))]>;

let group = KernelABI in {
  def LowerKernel : Rule<(gpu_func:$function $body, (gpu_kernel true), OtherAttrs), [
    (EntryPointOf $function, $body)]>;
  def LowerEntryFunction
      : Rule<(func_func:$function $body, (spirv_entry_point_abi (Not Absent)), OtherAttrs), [
    (EntryPointOf $function, $body)]>;
}

#endif
