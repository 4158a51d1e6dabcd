// The kernel ABI of a whole program: how the host's arguments reach a kernel. See docs/abi.md.
#ifndef SPIRULE_RULES_ABI_KERNELS
#define SPIRULE_RULES_ABI_KERNELS
include "ops/Func.td"
include "rules/abi/EntryPoints.td"
include "rules/memref/Images.td"
include "rules/scf/Carrying.td"

defvar numberArgument = (Or IsSignless, IsInteger, IsFloat, (VectorType ?, ?), (ComplexType ?));

// The type itself, or why the host cannot pass it.
def Passable : Fn<[Type], Type, (ins $type), [
  (Cond (Matches $type, (Or IsMemRef, numberArgument)), (Do (Convert:$_held $type), (Use $type)),
        (Refuse "a kernel's argument must be a number, a vector or a ranked memref, not a tensor "
                "or a handle"))]>;

//===- Vulkan: what is pushed -----------------------------------------------------------------===//

// Whether an argument is passed as a device address.
def IsAddressed : Fn<[Type], Bool, (ins $type), [
  (And (IsMemRef $type), (Eq (ClassOfMemRef $type), StorageClass_PhysicalStorageBuffer))]>;

// Whether a buffer's length tells all that its type leaves open: the number of its rows.
def SizedByLength : Fn<[Type], Bool, (ins $type), [
  (And (Matches $type, (MemRefType (List Dynamic, (Rest ?)), ?, ?, ?)),
       (Eq (DynamicFieldCount $type), 1),
       (Eq (ClassOfMemRef $type), StorageClass_StorageBuffer),
       (Do (Is (LayoutOf $type), (StridedAttr (List $row, (Rest ?)), ?)),
           (And (Less 0, $row),
                (Eq (BitAnd (Mul $row, (ElementMemoryBits (ElementType $type))), 31), 0))))]>,
  Cached;

// How many numbers are passed beside these arguments.
def NumbersBeside : Fn<[Types], Int, (ins $types), [
  (Fold (From:$count 0),
        (Each:$type (Filter (Each:$t $types), (And (IsMemRef $t), (Not (SizedByLength $t))))),
        (Add $count, (WrittenFieldCount $type)))]>;

// The type of the base of a memref argument.
def ArgumentBaseType : Builder<[Type], Type>;
def BaseTypeToAllocate : Rule<(ArgumentBaseType $type), [
  (ClassOfMemRef:$class $type),
  (Cond (Matches $class, (Or StorageClass_StorageBuffer, StorageClass_PhysicalStorageBuffer)),
        (BaseTypeIn $type, $class, (UnitToAllocate (ElementType $type), $class)),
        (Refuse "Vulkan binds only StorageBuffer, PhysicalStorageBuffer and Image memrefs, and "
                "static Uniform ones of 32-bit scalars or 16-byte vectors; workgroup and private "
                "memory are attributions"))]>;
def BaseTypeOfImageArgument : Rule<(ArgumentBaseType IsImageMemRef:$type), [(BaseTypeOf $type)]>;
def BaseTypeOfUniformArgument : Rule<(ArgumentBaseType $type), [
  (Is (ClassOfMemRef $type), StorageClass_Uniform:$class), (If (Eq (DynamicFieldCount $type), 0)),
  (Convert:$held (ElementType $type)), (If (Eq $held, (UnitFor (ElementType $type), $class))),
  (Unless (Emulated (ScalarPart (ElementType $type)))),
  (Is (ElementMemoryBits $held), (Or 32, 128)),
  (BaseTypeIn $type, $class, (Cond (IsVector $held), $held, (VectorType (List 4), $held)))],
  over = [BaseTypeOfImageArgument]>;

// How the address of an argument is pushed. The validator takes a block that holds a pointer to
// narrow numbers for one that holds such numbers, so that is a pointer to words.
def PushedAddressType : Builder<[Type], Type, (ins $type), [
  (ArgumentBaseType:$base $type),
  (Cond (Less (BitWidth (ScalarOf (UnitOfBase $base))), 32),
        (PointerToUnits I32, 1, StorageClass_PhysicalStorageBuffer), $base)]>;

// The block of push constants for these arguments: no pointer, or one.
def PushBlock : Builder<[Types], Values, (ins $types), [
  (Map:$addresses (Each:$type (Filter (Each:$t $types), (IsAddressed $t))),
                  (PushedAddressType $type)),
  (Concat:$members $addresses, (Repeat I32, (NumbersBeside $types))),
  (Map:$offsets (Each:$i (Range (Length $members))),
                (Mul 4, (Add $i, (Min $i, (Length $addresses))))),
  (Cond (Less 16383, (Length $members)), (Refuse "a block is limited to 16,383 push constants"),
  (Cond (Matches $members, (List)), (List),
        (Do (PointerType:$pointer (StructType Absent, $members, $offsets, (List)),
                                  StorageClass_PushConstant),
            (OwnVariableName:$name "push", 0),
            (Declare (spirv_GlobalVariable (spirv_type $pointer), (sym_name $name))),
            (List (AddressOfVariable $name, $pointer)))))]>;

// One member of that block.
def Pushed : Builder<[Values, Int], Value, (ins (List $block), $member), [
  (spirv_Load (spirv_AccessChain $block, (SpirvInt I32, $member)))]>;

//===- Vulkan: what is bound ------------------------------------------------------------------===//

// (BoundVariable pointerType, position, abi, coherent) is the variable of an argument. Without a
// `spirv.interface_var_abi` its binding is its position.
def BoundVariable : Builder<[Type, Int, Attribute, Bool], Value>;
def BoundByPosition : Rule<(BoundVariable $pointer, $position, Absent, $coherent), [
  (BoundVariable $pointer, $position, (InterfaceVarAbiAttr 0, $position, Absent), $coherent)]>;
def BoundAsGiven : Rule<(BoundVariable $pointer, $position,
                                       (InterfaceVarAbiAttr $set, $binding, ?), $coherent), [
  (OwnVariableName:$name "arg", $position),
  (Cond:$decorations $coherent, (WithEntry Absent, "coherent", UnitAttr), Absent),
  (Declare (spirv_GlobalVariable (spirv_type $pointer), (sym_name $name), (descriptor_set $set),
                                 (binding $binding), (MoreAttrs $decorations))),
  (AddressOfVariable $name, $pointer)]>;

// The same for one that is not Coherent.
def Bound : Builder<[Type, Int, Attribute], Value, (ins $pointer, $position, $abi), [
  (BoundVariable $pointer, $position, $abi, false)]>;

// The class of the buffer that holds a number.
def ClassOfNumberBuffer : Fn<[Attribute], StorageClass>;
def NumberInStorageBuffer : Rule<(ClassOfNumberBuffer ?), [(Use StorageClass_StorageBuffer)]>;
def NumberWhereAsked
    : Rule<(ClassOfNumberBuffer (InterfaceVarAbiAttr ?, ?, (StorageClass $class))), [(Use $class)]>;

// (NumberArgument type, position, abi) reads a buffer of one element.
def NumberArgument : Builder<[Type, Int, Attribute], Value, (ins $type, $position, $abi), [
  (ClassOfNumberBuffer:$class $abi), (UnitFor:$unit $type, $class),
  (AtMost:$single (ElementMemoryBits $type), (ElementMemoryBits $unit)),
  (Cond:$pointer (And $single,
                      (Matches $class, (Or StorageClass_StorageBuffer, StorageClass_Uniform))),
        (PointerType (WrappedIn $unit, $class), $class),
  (Cond (Eq $class, StorageClass_StorageBuffer),
        (BaseTypeIn (MemRefType (List), $type, Absent, Absent), $class, $unit),
        (Refuse "a number is passed in a StorageBuffer, or as one scalar or vector in a Uniform"))),
  (LoadFrom $type, (Bound $pointer, $position, $abi), (FirstMember), (IndexConstant 0),
            PlainAccess)]>;

// The number of rows of a memref type that a bound buffer holds. The last need not be padded.
def RowsInBuffer : Builder<[Type, Value], Value,
    (ins (MemRefType:$type (List ?, (Rest $sizes)), $element, ?, ?), $base), [
  (Is (LayoutOf $type), (StridedAttr (List $row, (Rest $strides)), $offset)),
  (ElementMemoryBits:$bits $element), (ElementMemoryBits:$unitBits (UnitOfBase (TypeOf $base))),
  (Div:$rowUnits (Mul $row, $bits), $unitBits),
  (Div:$firstRowEnd (Add (Mul (Reach $sizes, $strides, $offset), $bits), (Sub $unitBits, 1)),
                    $unitBits),
  (ResizedUnsigned:$length (spirv_ArrayLength $base, (array_member 0)), LoweredIndexType),
  (spirv_UDiv (spirv_IAdd $length, (Sub $rowUnits, $firstRowEnd)), $rowUnits)]>;

// (VulkanArgument types, position, abi, pushBlock, coherent) is the source value of one of these
// arguments.
def VulkanArgument : Builder<[Types, Int, Attribute, Values, Bool], Value>;
def NumberInBuffer : Rule<(VulkanArgument $types, $position, $abi, ?, ?), [
  (At:$type $types, $position), (Unless (IsMemRef $type)),
  (NumberArgument $type, $position, $abi)]>;
def MemRefInBuffer : Rule<(VulkanArgument $types, $position, $abi, $block, $coherent), [
  (At:$type $types, $position), (If (IsMemRef $type)), (Take:$before $types, $position),
  (ArgumentBaseType:$pointer $type),
  (Cond:$base (IsAddressed $type),
        (AsDeclared (Cond $coherent, (CoherentAddress $pointer), $pointer),
                    (Pushed $block, (Length (Filter (Each:$t $before), (IsAddressed $t))))),
        (BoundVariable $pointer, $position, $abi,
                       (And $coherent, (Eq (ClassOfMemRef $type), StorageClass_StorageBuffer)))),
  (MemRefOfParts $type, (PartsOfNew $type, $base,
    (Cond (SizedByLength $type), (List (RowsInBuffer $type, $base)),
          (Map (Each:$i (Range (WrittenFieldCount $type))),
               (Add:$first (Length (Filter (Each:$u $types), (IsAddressed $u))),
                           (NumbersBeside $before)),
               (ResizedSigned (Pushed $block, (Add $first, $i)), LoweredIndexType)))))]>;

//===- OpenCL ---------------------------------------------------------------------------------===//

// The parameter for an argument: a pointer to the first unit of a memref, or the unit of a number.
def OpenCLParameterType : Builder<[Type], Type>;
def PointerParameter : Rule<(OpenCLParameterType $type), [
  (If (IsMemRef $type)), (ClassOfMemRef:$class $type),
  (Cond (Matches $class, (Or StorageClass_CrossWorkgroup, StorageClass_Workgroup,
                             StorageClass_UniformConstant)),
        (PointerType (UnitToAllocate (ElementType $type), $class), $class),
        (Refuse "OpenCL passes only CrossWorkgroup, Workgroup and UniformConstant memrefs"))]>;
def NumberParameter : Rule<(OpenCLParameterType $type), [
  (Unless (IsMemRef $type)),
  (Cond (Matches $type, compoundElement),
        (Cond (And (SpirvType (Convert $type)), (Eq (Held (ScalarPart $type)), Holding_Native)),
              (Convert $type), (Refuse "OpenCL passes only the vectors that the target has")),
        (UnitFor $type, StorageClass_Function))]>;

// (OpenCLArgument types, position, parameters) is the source value of one of these arguments.
def OpenCLArgument : Builder<[Types, Int, Values], Value>;
def NumberInParameter : Rule<(OpenCLArgument $types, $position, $parameters), [
  (At:$type $types, $position), (Unless (IsMemRef $type)), (At:$unit $parameters, $position),
  (Cond (And (Eq (TypeOf $unit), (Convert $type)), (Not (Emulated (ScalarPart $type)))),
        (Lift $type, $unit),
        (FromBits $type, $unit))]>;
def MemRefInParameters : Rule<(OpenCLArgument $types, $position, $parameters), [
  (At:$type $types, $position), (If (IsMemRef $type)),
  (Drop:$numbers $parameters, (Add (Length $types), (NumbersBeside (Take $types, $position)))),
  (MemRefOfParts $type, (PartsOfNew $type, (At $parameters, $position),
    (Map (Each:$number (Take $numbers, (WrittenFieldCount $type))),
         (ResizedSigned $number, LoweredIndexType))))]>;

//===- Kernels --------------------------------------------------------------------------------===//

// (EntryPointOf function, body) is the `spirv.func` for a kernel.
def EntryPointOf : Builder<[Value, Region], Value>;
def VulkanEntryPoint : Rule<(EntryPointOf $function, $body), [
  (Unless IsKernelTarget), (sym_name:$name $function),
  (Map:$types (Each:$input (KernelInputs $function)), (Passable $input)),
  (Declare (AnnounceEntryPoint $name, (WorkgroupSizeOf $function), 0)),
  (CoherentArguments:$coherent),
  (spirv_func
    (Within (PushBlock:$block $types),
            (InlineKernel $function, $body,
              (Map (Each:$i (Range (Length $types))),
                   (VulkanArgument $types, $i,
                       (spirv_interface_var_abi (AttrsOfArgument $function, $i)), $block,
                       (Contains $coherent, (At (ParametersOf $body), $i)))))),
    (sym_name $name), (function_type (FunctionType (List), (List))),
    (function_control FunctionControl_None))]>;

// The host may choose the workgroup size of an OpenCL kernel that states none.
def OpenCLEntryPoint : Rule<(EntryPointOf $function, $body), [
  (If IsKernelTarget), (sym_name:$name $function),
  (Map:$types (Each:$input (KernelInputs $function)), (Passable $input)),
  (Declare (AnnounceEntryPoint $name, (OrElse (WorkgroupSizeOf $function), (List)),
                               (SubgroupSizeInAbi (spirv_entry_point_abi $function)))),
  (Concat:$inputs (Map (Each:$type $types), (OpenCLParameterType $type)),
                  (Repeat I32, (NumbersBeside $types))),
  (NewBlock:$entry (Cond (Less 255, (Length $inputs)),
                         (Refuse "a function is limited to 255 parameters"), $inputs)),
  (spirv_func
    (Within (Start $entry),
            (InlineKernel $function, $body,
              (Map (Each:$i (Range (Length $types))),
                   (OpenCLArgument $types, $i, (ArgumentsOf $entry))))),
    (sym_name $name), (function_type (FunctionType $inputs, (List))),
    (function_control FunctionControl_None))]>;

let group = KernelABI in {
  def LowerKernel : Rule<(gpu_func:$function $body, (gpu_kernel true), OtherAttrs), [
    (EntryPointOf $function, $body)]>;
  def LowerEntryFunction
      : Rule<(func_func:$function $body, (spirv_entry_point_abi (Not Absent)), OtherAttrs), [
    (EntryPointOf $function, $body)]>;
}

#endif
