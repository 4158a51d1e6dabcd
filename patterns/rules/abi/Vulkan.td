// A Vulkan kernel's arguments, as variables and push constants.
#ifndef SPIRULE_RULES_ABI_VULKAN
#define SPIRULE_RULES_ABI_VULKAN
include "rules/abi/EntryPoints.td"
include "rules/abi/Layout.td"
include "rules/scf/Carrying.td"

// The type of the base of a memref argument.
def ArgumentBaseType : Builder<[Type], Type>;
def BaseTypeToAllocate : Rule<(ArgumentBaseType $type), [
  (ClassOfMemRef:$class $type),
  (Cond (Matches $class, (Or StorageClass_StorageBuffer, StorageClass_PhysicalStorageBuffer)),
        (BaseTypeIn $type, $class, (UnitToAllocate (ElementType $type), $class)),
        (Refuse "Vulkan binds only StorageBuffer, PhysicalStorageBuffer and Image memrefs, and "
                "static Uniform ones of 32-bit scalars or 16-byte vectors; private memory is an "
                "attribution"))]>;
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

//===- What is pushed -------------------------------------------------------------------------===//

// The member for a number: itself, or else an array of whole words.
def PushedNumberType : Fn<[Type], Type, (ins $type), [
  (ScalarPart:$scalar $type),
  (Cond:$unit (Less (MemoryBits $scalar), 32), I32, (UnitFor $scalar, StorageClass_PushConstant)),
  (Div:$stride (ElementMemoryBits $unit), 8),
  (Cond (And (Eq $scalar, $type), (Eq $unit, (Convert $type)), (Not (Emulated $type))), $unit,
        (ArrayType $unit, (Div (PushedBytes $type), $stride), $stride))]>;

defvar pushed = (InPushConstants ?, ?, ?);

// (PushedVariable block, arguments) declares the variable that holds a struct of push constants.
def PushedVariable : Builder<[Type, ListOf<PassedArgument>], Value, (ins $block, ?), [
  (PointerType:$pointer $block, StorageClass_PushConstant), (OwnVariableName:$name "push", 0),
  (Declare (spirv_GlobalVariable (spirv_type $pointer), (sym_name $name))),
  (AddressOfVariable $name, $pointer)]>;

// The block of push constants for these arguments: no pointer, or one.
def PushBlock : Builder<[ListOf<PassedArgument>], Values, (ins $arguments), [
  (Filter:$addresses (Each:$one $arguments), (Matches $one, (Passed IsMemRef, pushed, ?))),
  (FlatMap:$numbers (Each:$one $arguments), (Is $one, (Passed ?, ?, $fields)),
                    (Filter (Each:$field $fields), (Matches $field, pushed))),
  (Filter:$scalars (Each:$one $arguments), (Matches $one, (Passed (Not IsMemRef), pushed, ?))),
  (Concat:$members
    (Concat (Map (Each:$one $addresses), (Is $one, (Passed $type, ?, ?)),
                 (PushedAddressType $type)),
            (Repeat (FieldType), (Length $numbers))),
    (Map (Each:$one $scalars), (Is $one, (Passed $type, ?, ?)), (PushedNumberType $type))),
  (Map:$offsets (Each:$source (Concat (Concat (DataOf $addresses), $numbers), (DataOf $scalars))),
                (Is $source, (InPushConstants ?, $offset, ?)), (Use $offset)),
  (Cond (Less 16383, (Length $members)), (Refuse "a block is limited to 16,383 push constants"),
  (Cond (Matches $members, (List)), (List),
        (List (PushedVariable (StructType Absent, $members, $offsets, (List)), $arguments))))]>;

// The pointer to one member of that block.
def PushedPointer : Builder<[Values, Source], Value,
    (ins (List $block), (InPushConstants $member, ?, ?)), [
  (spirv_AccessChain $block, (SpirvInt I32, $member))]>;

//===- What is bound --------------------------------------------------------------------------===//

// (BoundVariable pointerType, position, source, decorations) is the variable of an argument.
def BoundVariable : Builder<[Type, Int, Source, Attribute], Value,
    (ins $pointer, $position, (InBinding $set, $binding, ?), $decorations), [
  (OwnVariableName:$name "arg", $position),
  (Declare (spirv_GlobalVariable (spirv_type $pointer), (sym_name $name), (descriptor_set $set),
                                 (binding $binding), (MoreAttrs $decorations))),
  (AddressOfVariable $name, $pointer)]>;

// (DecoratedIf decorations, condition, name)
def DecoratedIf : Fn<[Attribute, Bool, Str], Attribute, (ins $decorations, $holds, $name), [
  (Cond $holds, (WithEntry $decorations, $name, UnitAttr), $decorations)]>;

// (BufferDecorations use, asked) are those of a storage buffer. `asked` is the argument's own
// `spirv.decoration`.
def BufferDecorations : Fn<[MemoryUse, Attribute], Attribute, (ins $use, $asked), [
  (Fold (From:$all (WithEntry Absent, "aliased", Absent)),
        (Each:$name (List "non_writable", "non_readable", "coherent", "volatile", "aliased",
                          "restrict")),
        (Each:$holds (List (Not (Has $use, (Union MemoryUse_Written, MemoryUse_Updated))),
                           (And (Has $use, MemoryUse_Written), (Not IsWebGPU),
                                (Not (Has $use, (Union MemoryUse_Read, MemoryUse_Updated)))),
                           (Or (And (Has $use, MemoryUse_Shared), (Not VulkanMemory)),
                               (Eq $asked, (Decoration Decoration_Coherent))),
                           (Eq $asked, (Decoration Decoration_Volatile)),
                           (Has $use, MemoryUse_Aliased), (Has $use, MemoryUse_Restrict))),
        (DecoratedIf $all, $holds, $name))]>, Cached;

// The same for a base of this type and its element. A store to part of a word reads the word.
def DecorationsOfBase : Fn<[Type, Type, MemoryUse, Attribute], Attribute,
    (ins (PointerType:$base ?, $class), $element, $use, $asked), [
  (Cond (Eq $class, StorageClass_StorageBuffer),
        (BufferDecorations (Cond (Eq (StoredHow (ScalarPart $element), $base), Stored_Packed),
                                 (Union $use, MemoryUse_Read), $use), $asked),
        (DecoratedIf Absent, (Has $use, MemoryUse_Aliased), "aliased"))]>;

// (UseOfBinding function, sources, position, use). Two memrefs may ask for one binding, and are
// then one buffer, whose variables must agree on what is done with it.
def UseOfBinding : Fn<[Value, ListOf<Source>, Int, MemoryUse], MemoryUse,
    (ins $function, $sources, $position, $use), [
  (Is (At $sources, $position), (InBinding $set, $binding, $class)),
  (Filter:$sharers (Each:$_i (Range (Length $sources))), (Each:$source $sources),
                   (Matches $source, (InBinding $set, $binding, ?))),
  (Cond (Matches $sharers, (List ?)), $use,
  (Cond (All (Each:$i $sharers),
             (And (Eq (At $sources, $i), (InBinding $set, $binding, $class)),
                  (Ne (spirv_interface_var_abi (AttrsOfArgument $function, $i)), Absent),
                  (Not (IsNoAlias $function, $i)))),
        (Union (Without $use, MemoryUse_Restrict),
               (Union MemoryUse_Aliased, (Union MemoryUse_Read, MemoryUse_Written))),
        (Refuse (Join (List "arguments ", (Decimal (At $sharers, 0)), " and ",
                            (Decimal (At $sharers, 1)), " both have binding ", (Decimal $binding),
                            " of set ", (Decimal $set),
                            "; without spirv.interface_var_abi, a binding is the position")))))]>;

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

//===- Arguments ------------------------------------------------------------------------------===//

// (VulkanData type, source, position, use, asked, pushBlock) is the source value of a number, or
// the base of a memref.
def VulkanData : Builder<[Type, Source, Int, MemoryUse, Attribute, Values], Value>;
def NumberInBuffer
    : Rule<(VulkanData (Not:$type IsMemRef), (InBinding:$source ?, ?, $class), $position, $use, ?,
                       ?), [
  (UnitFor:$unit $type, $class),
  (AtMost:$single (ElementMemoryBits $type), (ElementMemoryBits $unit)),
  (Cond:$pointer (And $single,
                      (Matches $class, (Or StorageClass_StorageBuffer, StorageClass_Uniform))),
        (PointerType (WrappedIn $unit, $class), $class),
  (Cond (Eq $class, StorageClass_StorageBuffer),
        (BaseTypeIn (MemRefType (List), $type, Absent, Absent), $class, $unit),
        (Refuse "a number is passed in a StorageBuffer, as a PushConstant, or as one scalar or "
                "vector in a Uniform"))),
  (DecorationsOfBase:$decorations $pointer, $type, $use, Absent),
  (LoadFrom $type, (BoundVariable $pointer, $position, $source, $decorations), (FirstMember),
            (IndexConstant 0), PlainAccess)]>;
def NumberPushed : Rule<(VulkanData (Not:$type IsMemRef), pushed:$source, ?, ?, ?, $block), [
  (PushedPointer:$pointer $block, $source),
  (Cond (Matches (PushedNumberType $type), (ArrayType ?, ?, ?)),
        (LoadFrom $type, $pointer, (FirstMember), (IndexConstant 0), PlainAccess),
        (Lift $type, (spirv_Load $pointer)))]>;
def BaseInBinding
    : Rule<(VulkanData IsMemRef:$type, (InBinding:$source ?, ?, ?), $position, $use, $asked, ?), [
  (WidenedBase:$pointer (ArgumentBaseType $type), $type, (At (OwnParameters), $position)),
  (BoundVariable $pointer, $position, $source,
                 (DecorationsOfBase $pointer, (ElementType $type), $use, $asked))]>;
def BaseAtAddress
    : Rule<(VulkanData IsMemRef:$type, pushed:$source, $position, $use, $asked, $block), [
  (Cond:$_plain (Eq $asked, (Decoration Decoration_Volatile)),
                (Refuse "a device address cannot be Volatile; give each access a memory_access"),
                true),
  (WidenedBase:$pointer (ArgumentBaseType $type), $type, (At (OwnParameters), $position)),
  (AsDeclared (Cond (Ne (Lookup (BufferDecorations $use, $asked), "coherent"), Absent),
                    (CoherentAddress $pointer), $pointer),
              (spirv_Load (PushedPointer $block, $source)))]>;
// MLIR's promotion and outlining leave a tile as an argument.
def BaseInOwnMemory : Rule<(VulkanData IsMemRef:$type, InOwnMemory, $position, ?, ?, ?), [
  (Cond (Eq (DynamicFieldCount $type), 0), (NewBase $type, 0, (At (OwnParameters), $position)),
        (Refuse "workgroup memory that is an argument needs a static shape and layout"))]>;

// (VulkanArguments function, arguments) are the source values of a kernel's arguments.
def VulkanArguments : Builder<[Value, ListOf<PassedArgument>], Values,
    (ins $function, $arguments), [
  (PushBlock:$block $arguments), (DataOf:$sources $arguments),
  (Map (Each:$argument $arguments), (Each:$i (Range (Length $arguments))),
    (Is $argument, (Passed $type, $source, $fields)), (UseOfArgument:$own $function, $i),
    (Cond:$use (And (Matches $source, (InBinding ?, ?, ?)), (Ne (arg_attrs $function), Absent)),
               (UseOfBinding $function, $sources, $i, $own), $own),
    (VulkanData:$data $type, $source, $i, $use,
                      (spirv_decoration (AttrsOfArgument $function, $i)), $block),
    (Cond (Matches $fields, (List)), (Cond (IsMemRef $type), (Lift $type, $data), $data),
      (MemRefOfParts $type, (PartsOfNew $type, $data,
        (Cond (Contains $fields, FromLength), (List (RowsInBuffer $type, $data)),
              (WidenedFields $type, $fields,
                (Map (Each:$field (Filter (Each:$any $fields), (Matches $any, pushed))),
                     (spirv_Load (PushedPointer $block, $field)))))))))]>;

#endif
