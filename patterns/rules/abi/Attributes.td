// spirv-lower-abi-attrs: the ABI attributes of a spirv.func as variables and an entry point.
#ifndef SPIRULE_RULES_ABI_ATTRIBUTES
#define SPIRULE_RULES_ABI_ATTRIBUTES
include "rules/abi/Kernels.td"

//===- Laying a type out as a Vulkan buffer does ----------------------------------------------===//

def RoundedUp : Fn<[Int, Int], Int, (ins $n, $step), [
  (Mul (Div (Add $n, (Sub $step, 1)), $step), $step)]>;

// The bytes that the offset of a type is a multiple of.
def BufferAlignment : Fn<[Type], Int>, Cached;
def BufferAlignmentOfScalar : Rule<(BufferAlignment $type), [(ScalarBytes $type)]>;
def BufferAlignmentOfVector : Rule<(BufferAlignment (VectorType (List $lanes), $scalar)), [
  (Mul (Cond (Eq $lanes, 3), 4, $lanes), (ScalarBytes $scalar))]>;
def BufferAlignmentOfArray
    : Rule<(BufferAlignment (ArrayType $element, ?, ?)), [(BufferAlignment $element)]>;
def BufferAlignmentOfRuntimeArray
    : Rule<(BufferAlignment (RuntimeArrayType $element, ?)), [(BufferAlignment $element)]>;
def BufferAlignmentOfStruct : Rule<(BufferAlignment (StructType ?, $members, ?, ?)), [
  (Fold (From:$most 1), (Each:$member $members), (Max $most, (BufferAlignment $member)))]>;

// The bytes that a type with a layout takes.
def BufferSize : Fn<[Type], Int>, Cached;
def BufferSizeOfNumbers
    : Rule<(BufferSize $type), [(Mul (SpirvLaneCount $type), (ScalarBytes $type))]>;
def BufferSizeOfArray : Rule<(BufferSize (ArrayType ?, $count, $stride)), [(Mul $count, $stride)]>;
def BufferSizeOfStruct : Rule<(BufferSize (StructType:$type ?, $members, $offsets, ?)), [
  (RoundedUp (Add (Last $offsets), (BufferSize (Last $members))), (BufferAlignment $type))]>;

// The stride that an array has, or else the least for elements with a layout.
def BufferStride : Fn<[Type, Int], Int, (ins $element, $given), [
  (Cond (Eq $given, 0), (RoundedUp (BufferSize $element), (BufferAlignment $element)), $given)]>;

// A type with the offsets and strides that it lacks.
def WithBufferLayout : Fn<[Type], Type>, Cached;
def LayoutNeedless : Rule<(WithBufferLayout $type), [(Use $type)]>;
def LayOutArray : Rule<(WithBufferLayout (ArrayType $element, $count, $stride)), [
  (WithBufferLayout:$inner $element), (ArrayType $inner, $count, (BufferStride $inner, $stride))]>;
def LayOutRuntimeArray : Rule<(WithBufferLayout (RuntimeArrayType $element, $stride)), [
  (WithBufferLayout:$inner $element), (RuntimeArrayType $inner, (BufferStride $inner, $stride))]>;
def LayOutStruct : Rule<(WithBufferLayout (StructType Absent, (List:$members ?, (Rest ?)), (List),
                                                      $decorations)), [
  (Map:$inner (Each:$member $members), (WithBufferLayout $member)),
  (StructType Absent, $inner,
    (Fold (From:$offsets (List 0)), (Each:$previous (Take $inner, (Sub (Length $inner), 1))),
          (Each:$next (Drop $inner, 1)),
          (Concat $offsets, (List (RoundedUp (Add (Last $offsets), (BufferSize $previous)),
                                             (BufferAlignment $next))))),
    $decorations)]>;

//===- Lowering the attributes ----------------------------------------------------------------===//

// (InterfaceValue type, position, abi) is what a parameter becomes: a variable, or what it holds.
def InterfaceValue : Builder<[Type, Int, Attribute], Value>;
def InterfacePointer : Rule<(InterfaceValue (PointerType $pointee, $class), $position,
                                            (InterfaceVarAbiAttr:$abi ?, ?, ?)), [
  (Bound (PointerType (Cond (Matches $class, laidOutClass), (WithBufferLayout $pointee), $pointee),
                      $class),
         $position, $abi)]>;
def InterfaceNumber : Rule<(InterfaceValue (Not:$type (PointerType ?, ?)), $position,
                                           (InterfaceVarAbiAttr:$abi ?, ?, ?)), [
  (ClassOfNumberBuffer:$class $abi),
  (Bound:$variable (PointerType (WrappedIn $type, $class), $class), $position, $abi),
  (spirv_Load (spirv_AccessChain $variable, (SpirvInt I32, 0)))]>;

// What is left of a `spirv.entry_point_abi` once execution modes say all that they can.
def AbiWithoutModes : Fn<[Attribute], Attribute,
    (ins (EntryPointAbiAttr:$abi ?, $subgroup, $width)), [
  (Sub:$left $subgroup, (SubgroupSizeInAbi $abi)),
  (Cond (And (Eq $left, 0), (Eq $width, 0)), Absent, (EntryPointAbiAttr (List), $left, $width))]>;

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
    (Cond:$inputs IsKernelTarget, $types, (List)),
    (WithEntry:$kept (WithEntry (AttrsOf $function), "spirv.entry_point_abi",
                                (AbiWithoutModes $abi)), "arg_attrs",
                     (Cond IsKernelTarget, (arg_attrs $function), Absent)),
    (NewBlock:$entry $inputs),
    (spirv_func:$lowered
      (Within (Start $entry),
              (Inline $body, (Cond IsKernelTarget, (ArgumentsOf $entry),
                (Map (Each:$type $types), (Each:$i (Range (Length $types))),
                     (InterfaceValue $type, $i,
                                     (spirv_interface_var_abi (AttrsOfArgument $function, $i))))))),
      (MoreAttrs (WithEntry $kept, "function_type", (TypeAttr (FunctionType $inputs, $results))))),
    (AnnounceEntryPoint (sym_name $function), $sizes, (SubgroupSizeInAbi $abi)),
    (Use $lowered)]>;

  // A pointer into a variable follows the variable's new layout.
  def RetypeAccessChain : Rule<(spirv_AccessChain:$op $base, $indices), [
    (ChainedType:$type (TypeOf $base), $indices), (If (Ne $type, (TypeOf $op))),
    (As $type, (spirv_AccessChain $base, $indices))]>;
}

def LowerAbiAttrs : Phase<[LowerAbiAttributes]> {
  let flag = "spirv-lower-abi-attrs";
  let summary = "Turn the ABI attributes of SPIR-V functions into variables and entry points";
  let scope = TargetInside;
  let once = true;
}

#endif
