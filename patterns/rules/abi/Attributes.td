// spirv-lower-abi-attrs: the ABI attributes of a spirv.func as variables and an entry point.
#ifndef SPIRULE_RULES_ABI_ATTRIBUTES
#define SPIRULE_RULES_ABI_ATTRIBUTES
include "rules/abi/BufferLayout.td"
include "rules/abi/Kernels.td"

defvar writingOps = (List spirv_Store, spirv_CopyMemory, spirv_FunctionCall, spirv_AtomicAnd,
    spirv_AtomicOr, spirv_AtomicXor, spirv_AtomicIAdd, spirv_AtomicISub, spirv_AtomicSMin,
    spirv_AtomicSMax, spirv_AtomicUMin, spirv_AtomicUMax, spirv_AtomicStore, spirv_AtomicExchange,
    spirv_AtomicIIncrement, spirv_AtomicIDecrement, spirv_AtomicCompareExchange,
    spirv_EXT_AtomicFAdd, spirv_KHR_CooperativeMatrixStore);

// What a function may do with any buffer that it takes. Its callees are not looked into.
def UseOfAnyBuffer : Fn<[Types], MemoryUse, (ins $types), [
  (Filter:$buffers (Each:$type $types), (Matches $type, (PointerType ?, laidOutClass))),
  (FlatMap:$effects (Each:$name writingOps), (OpsNamed $name)),
  (Any:$writes (Each:$op $effects),
               (Or (Matches $op, spirv_FunctionCall),
                   (Matches (At (OperandsOf $op), 0), (Typed (PointerType ?, laidOutClass))))),
  (Any:$orders (Each:$op (Concat $effects, (Concat (OpsNamed spirv_ControlBarrier),
                                                   (OpsNamed spirv_MemoryBarrier)))),
               (Has (Union (semantics $op), (memory_semantics $op)),
                    MemorySemantics_UniformMemory)),
  (Union (Union MemoryUse_Read, MemoryUse_Written),
         (Union (Cond (And $writes, (Less 1, (Length $buffers))), MemoryUse_Aliased,
                      MemoryUse_None),
                (Cond (And $writes, $orders), MemoryUse_Shared, MemoryUse_None)))]>;

// (InterfaceValue function, type, position, use) is what a parameter becomes: a variable, or what
// that holds.
def InterfaceValue : Builder<[Value, Type, Int, MemoryUse], Value>;
defvar boundAsAttribute = [
  (AttrsOfArgument:$attrs $function, $position),
  (Is (spirv_interface_var_abi $attrs), (InterfaceVarAbiAttr:$_abi $set, $binding, ?))];
def InterfacePointer
    : Rule<(InterfaceValue $function, (PointerType:$type ?, $class), $position, $use),
           boundAsAttribute # [
  (Cond:$own (IsNoAlias $function, $position), (Without $use, MemoryUse_Aliased), $use),
  (BoundVariable (WithLayoutBehind $type), $position, (InBinding $set, $binding, $class),
                 (Cond (Eq $class, StorageClass_StorageBuffer),
                       (BufferDecorations $own, (spirv_decoration $attrs)), Absent))]>;
def InterfaceNumber
    : Rule<(InterfaceValue $function, (Not:$type (PointerType ?, ?)), $position, ?),
           boundAsAttribute # [
  (ClassOfArgument:$class $type, $_abi),
  (BoundVariable:$variable (PointerType (WrappedIn $type, $class), $class), $position,
                           (InBinding $set, $binding, $class), Absent),
  (spirv_Load (spirv_AccessChain $variable, (SpirvInt I32, 0)))]>;

// The width of the floats for which a `spirv.entry_point_abi` asks that NaN and zeros be kept, if
// the target can say so; else 0.
def PreservedWidth : Fn<[Attribute], Int, (ins (EntryPointAbiAttr ?, ?, $width)), [
  (Is (TargetCapabilities), (CapabilityClosure $listed)),
  (Cond (Contains $listed, Capability_SignedZeroInfNanPreserve), $width, 0)]>;

// What is left of a `spirv.entry_point_abi` once execution modes say all that they can.
def AbiWithoutModes : Fn<[Attribute], Attribute,
    (ins (EntryPointAbiAttr:$abi ?, $subgroup, $width)), [
  (Sub:$size $subgroup, (SubgroupSizeInAbi $abi)), (Sub:$bits $width, (PreservedWidth $abi)),
  (Cond (And (Eq $size, 0), (Eq $bits, 0)), Absent, (EntryPointAbiAttr (List), $size, $bits))]>;

// (GraphVariables word, types, attributes) declares a variable for each input or output of a
// graph, and gives their names.
def GraphVariables : Builder<[Str, Types, Attribute], Attributes,
    (ins $word, $types, $attributes), [
  (Map (Each:$type $types), (Each:$i (Range (Length $types))),
    (Is $attributes, (ArrayAttr $all)), (Is (At $all, $i), (DictAttr $attrs)),
    (Is (spirv_interface_var_abi $attrs), (InterfaceVarAbiAttr $set, $binding, ?)),
    (OwnVariableName:$name $word, $i),
    (spirv_GlobalVariable (spirv_type (PointerType $type, StorageClass_UniformConstant)),
                          (sym_name $name), (descriptor_set $set), (binding $binding)),
    (SymbolAttr $name, (List)))]>;

def LowerAbiAttributes : Group;
let group = LowerAbiAttributes in {
  // As in MLIR, the capability need only be listed.
  def StatesSubgroupSizeIfListed : Rule<(StatesSubgroupSize), [
    (Is (TargetCapabilities), (CapabilityClosure $listed)),
    (Contains $listed, Capability_SubgroupDispatch)]>;

  def LowerAbiOfFunction
      : Rule<(spirv_func:$function $body,
                                   (spirv_entry_point_abi (EntryPointAbiAttr:$abi $sizes, ?, ?)),
                                   (function_type (FunctionType $types, $results)), OtherAttrs), [
    // Only the input is lowered, not the function built here, which may keep part of the attribute.
    (Is (FreshNumber), 0),
    (Cond:$inputs IsKernelTarget, $types, (List)), (UseOfAnyBuffer:$use $types),
    (WithEntry:$kept (WithEntry (AttrsOf $function), "spirv.entry_point_abi",
                                (AbiWithoutModes $abi)), "arg_attrs",
                     (Cond IsKernelTarget, (arg_attrs $function), Absent)),
    (NewBlock:$entry $inputs),
    (spirv_func:$lowered
      (Within (Start $entry),
              (Inline $body, (Cond IsKernelTarget, (ArgumentsOf $entry),
                (Map (Each:$type $types), (Each:$i (Range (Length $types))),
                     (InterfaceValue $function, $type, $i, $use))))),
      (MoreAttrs (WithEntry $kept, "function_type", (TypeAttr (FunctionType $inputs, $results))))),
    (AnnounceEntryPoint (sym_name $function), $sizes, (SubgroupSizeInAbi $abi)),
    (When (Ne (PreservedWidth $abi), 0),
          (spirv_ExecutionMode (spirv_fn (sym_name $function)),
                               (execution_mode ExecutionMode_SignedZeroInfNanPreserve),
                               (spirv_values (List (PreservedWidth $abi))))),
    (Use $lowered)]>;

  def LowerAbiOfGraph
      : Rule<(spirv_ARM_Graph:$graph $body, (function_type (FunctionType $inputs, $results)),
                              (arg_attrs $ofInputs), (res_attrs (ArrayAttr:$ofResults ?)),
                              (graph_entry_point (IntAttr I1, 1)), OtherAttrs), [
    (Concat:$interface (GraphVariables "arg", $inputs, $ofInputs),
                       (GraphVariables "res", $results, $ofResults)),
    (spirv_ARM_GraphEntryPoint (spirv_fn (sym_name $graph)),
                               (spirv_interface (ArrayAttr $interface))),
    (spirv_ARM_Graph $body, (MoreAttrs (WithEntry (WithEntry (AttrsOf $graph), "arg_attrs", Absent),
                                                  "res_attrs", Absent)))]>;
}

def LowerAbiAttrs : Phase<[LowerAbiAttributes, FollowLayouts]> {
  let flag = "spirv-lower-abi-attrs";
  let summary = "Turn the ABI attributes of SPIR-V functions into variables and entry points";
  let scope = TargetInside;
  let once = true;
}

#endif
