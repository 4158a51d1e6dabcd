// Where the host puts each argument of a kernel. The lowering and the reflection both read it here.
// See docs/abi.md.
#ifndef SPIRULE_RULES_ABI_LAYOUT
#define SPIRULE_RULES_ABI_LAYOUT
include "rules/memref/Images.td"

def PushScalars : Option<BoolKey<"push-scalars">, 0,
  "Pass numbers as push constants, not in buffers">;

// Where some data, or one number, comes from.
def Source : Sort;
// `class` is StorageBuffer, Uniform or Image.
def InBinding : Ctor<(fields Int:$set, Int:$binding, StorageClass:$class), Source>;
// A number, or the address of a memref. `member` counts in the block.
def InPushConstants : Ctor<(fields Int:$member, Int:$offset, Int:$bytes), Source>;
def InParameter : Ctor<(fields Int:$index), Source>;
// Workgroup memory, which the kernel makes itself.
def InOwnMemory : Ctor<(fields), Source>;
// An offset, size or stride that is not passed. It stands in the type, is the number of rows in the
// bound range, or is the product of the sizes after it.
def InType : Ctor<(fields Int:$number), Source>;
def FromLength : Ctor<(fields), Source>;
def FromSizes : Ctor<(fields), Source>;

def PassedArgument : Sort;
// `fields` are a memref's offset, sizes and strides.
def Passed : Ctor<(fields Type:$type, Source:$data, ListOf<Source>:$fields), PassedArgument>;
def KernelLayout : Sort;
def ArgumentsPassed : Ctor<(fields ListOf<PassedArgument>:$arguments), KernelLayout>;

defvar numberArgument = (Or IsSignless, IsInteger, IsFloat, (VectorType ?, ?), (ComplexType ?));

// The type in which offsets, sizes and strides are passed.
def FieldType : Fn<[], Type, (ins), [(Cond Use64BitIndex, I64, I32)]>;

// Whether a buffer's length tells all that its type leaves open: the number of its rows.
def SizedByLength : Fn<[Type], Bool, (ins $type), [
  (And (Matches $type, (MemRefType (List Dynamic, (Rest ?)), ?, ?, ?)),
       (Eq (MappedClass $type), StorageClass_StorageBuffer), (Eq (DynamicFieldCount $type), 1),
       (Do (Is (LayoutOf $type), (StridedAttr (List $row, (Rest ?)), ?)),
           (And (Less 0, $row),
                (Eq (BitAnd (Mul $row, (ElementMemoryBits (ElementType $type))), 31), 0))))]>,
  Cached;

// Whether an argument is a memref with an offset, sizes and strides. An image's may be permuted.
def HasFields : Fn<[Type], Bool, (ins $type), [
  (And (IsMemRef $type),
       (Not (Matches $type, (And IsImageMemRef, (MemRefType ?, ?, (AffineMapAttr ?, ?, ?), ?)))))]>;

// How many numbers are passed beside an argument.
def NumbersBeside : Fn<[Type], Int, (ins $type), [
  (Cond (And (HasFields $type), (Not (SizedByLength $type))), (WrittenFieldCount $type), 0)]>;

// 0, and then the sums of the first one, two and so on of these numbers.
def RunningSums : Fn<[Ints], Ints, (ins $numbers), [
  (Fold (From:$sums (List 0)), (Each:$n $numbers), (Concat $sums, (List (Add (Last $sums), $n))))]>;

def RoundedUp : Fn<[Int, Int], Int, (ins $n, $step), [
  (Mul (Div (Add $n, (Sub $step, 1)), $step), $step)]>;

// (FieldSources type, passed) takes those that are passed from the list, in their order.
def FieldSources : Fn<[Type, ListOf<Source>], ListOf<Source>, (ins $type, $passed), [
  (Cond:$fields (HasFields $type), (FieldsOfType $type), (List)),
  (Map (Each:$n $fields), (Each:$i (Range (Length $fields))),
       (Cond (Ne $n, Dynamic), (InType $n),
             (OrElse (At $passed, (CountDynamic (Take $fields, $i))),
                     (Cond (SizedByLength $type), FromLength, FromSizes))))]>;

// (WidenedFields type, fields, numbers) are the numbers that were passed for a type's fields, as
// converted indices. A size has no sign.
def WidenedFields : Builder<[Type, ListOf<Source>, Values], Values,
    (ins $type, $fields, $numbers), [
  (Map (Each:$number $numbers),
       (Each:$i (Filter (Each:$_place (Range (Length $fields))), (Each:$field $fields),
                        (Matches $field, (Or (InPushConstants ?, ?, ?), (InParameter ?))))),
       (Cond (And (Less 0, $i), (AtMost $i, (RankOfType $type))),
             (ResizedUnsigned $number, LoweredIndexType),
             (ResizedSigned $number, LoweredIndexType)))]>;

def DataOf : Fn<[ListOf<PassedArgument>], ListOf<Source>, (ins $arguments), [
  (Map (Each:$argument $arguments), (Is $argument, (Passed ?, $data, ?)), (Use $data))]>;

// WebGPU has no push constants. Their block is a uniform buffer, in which arrays would have gaps.
def CanBePushed : Fn<[Type], Bool, (ins $type), [
  (Or (Not IsWebGPU), (Matches $type, (Or I32, F32, IndexType)))]>;

// The binding of that buffer in set 0: the first after those of the arguments.
def BindingOfPushed : Fn<[ListOf<PassedArgument>], Int, (ins $arguments), [
  (If IsWebGPU),
  (Fold (From:$free (Length $arguments)), (Each:$source (DataOf $arguments)),
        (OrElse (Do (Is $source, (InBinding 0, $binding, ?)), (Max $free, (Add $binding, 1))),
                $free))]>, Hook;

// (ClassOfArgument type, abi), where `abi` is its `spirv.interface_var_abi` or Absent.
def ClassOfArgument : Fn<[Type, Attribute], StorageClass>;
def ClassOfMemRefArgument : Rule<(ClassOfArgument (MemRefType:$type ?, ?, ?, ?), $abi), [
  (MappedClass:$class $type),
  (Cond (Eq $class, StorageClass_PushConstant),
        (Refuse "a memref cannot be pushed; pass its numbers, or a vector"),
  (Cond (Matches $abi, (InterfaceVarAbiAttr ?, ?, (StorageClass (Not $class)))),
        (Refuse "a memref's storage class stands in its type, not in spirv.interface_var_abi"),
        $class))]>;
def ClassOfNumberArgument : Rule<(ClassOfArgument (Not:$type (MemRefType ?, ?, ?, ?)), $abi), [
  (OrElse:$class (Do (Is $abi, (InterfaceVarAbiAttr ?, ?, (StorageClass $asked))), (Use $asked)),
                 (Cond (And PushScalars, (Eq $abi, Absent), (CanBePushed $type)),
                       StorageClass_PushConstant, StorageClass_StorageBuffer)),
  (Cond (Or (Ne $class, StorageClass_PushConstant), (CanBePushed $type)), $class,
        (Refuse "WebGPU has no push constants; only i32, f32 and index can take their place"))]>;

// The bytes that a pushed number's offset is a multiple of, and those that it takes.
def PushedAlignment : Fn<[Type], Int, (ins $type), [
  (Max 4, (Div (MemoryBits (ScalarPart $type)), 8))]>;
def PushedBytes : Fn<[Type], Int, (ins $type), [
  (Div (RoundedUp (ElementMemoryBits $type), 32), 8)]>;

// (ArgumentLayout functionType, argumentAttributes). The push constants are the addresses, then the
// offsets, sizes and strides, then the arguments that are numbers.
def ArgumentLayout : Fn<[Type, Attribute], KernelLayout>, Cached, Hook;
def LayoutInVulkan : Rule<(ArgumentLayout (FunctionType $types, ?), $attributes), [
  (Unless IsKernelTarget), (Range:$positions (Length $types)),
  (Map:$abis (Each:$i $positions),
    (OrElse (Do (Is $attributes, (ArrayAttr $all)), (Is (At $all, $i), (DictAttr $entries)),
                (spirv_interface_var_abi $entries)), Absent)),
  (Map:$classes (Each:$type $types), (Each:$abi $abis), (ClassOfArgument $type, $abi)),
  (RunningSums:$addresses (Map (Each:$class $classes),
                               (Cast Int, (Eq $class, StorageClass_PhysicalStorageBuffer)))),
  (RunningSums:$numbers (Map (Each:$type $types), (NumbersBeside $type))),
  (RunningSums:$scalars (Map (Each:$class $classes),
                             (Cast Int, (Eq $class, StorageClass_PushConstant)))),
  (Div:$each (BitWidth (FieldType)), 8), (Mul:$firstNumber (Last $addresses), 8),
  (Fold:$ends (From:$earlier (List (Add $firstNumber, (Mul (Last $numbers), $each)))),
              (Each:$type (Filter (Each:$_type $types), (Each:$class $classes),
                                  (Eq $class, StorageClass_PushConstant))),
    (Concat $earlier, (List (Add (RoundedUp (Last $earlier), (PushedAlignment $type)),
                                 (PushedBytes $type))))),
  (ArgumentsPassed
    (Map (Each:$i $positions), (Each:$type $types), (Each:$class $classes), (Each:$abi $abis),
      (Passed $type,
        (Cond (Eq $class, StorageClass_PhysicalStorageBuffer),
              (InPushConstants (At $addresses, $i), (Mul (At $addresses, $i), 8), 8),
        (Cond (Eq $class, StorageClass_PushConstant),
              (InPushConstants (Add (Add (Last $addresses), (Last $numbers)), (At $scalars, $i)),
                               (Sub (At $ends, (Add (At $scalars, $i), 1)), (PushedBytes $type)),
                               (PushedBytes $type)),
        (Cond (And (IsMemRef $type), (Eq $class, StorageClass_Workgroup)), InOwnMemory,
              (OrElse (Do (Is $abi, (InterfaceVarAbiAttr $set, $binding, ?)),
                          (InBinding $set, $binding, $class)),
                      (InBinding 0, $i, $class))))),
        (FieldSources $type,
          (Map (Each:$k (Range (NumbersBeside $type))), (Add:$n (At $numbers, $i), $k),
               (InPushConstants (Add (Last $addresses), $n), (Add $firstNumber, (Mul $n, $each)),
                                $each))))))]>;
def LayoutInOpenCL : Rule<(ArgumentLayout (FunctionType $types, ?), ?), [
  (If IsKernelTarget), (RunningSums:$numbers (Map (Each:$type $types), (NumbersBeside $type))),
  (ArgumentsPassed (Map (Each:$i (Range (Length $types))), (Each:$type $types),
    (Passed $type, (InParameter $i),
      (FieldSources $type,
        (Map (Each:$k (Range (NumbersBeside $type))),
             (InParameter (Add (Length $types), (Add (At $numbers, $i), $k))))))))]>;

#endif
