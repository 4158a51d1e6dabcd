// An OpenCL kernel's arguments, as parameters.
#ifndef SPIRULE_RULES_ABI_OPEN_CL
#define SPIRULE_RULES_ABI_OPEN_CL
include "rules/abi/EntryPoints.td"
include "rules/abi/Layout.td"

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

// The `arg_attrs` of a kernel with so many parameters: which pointers are Restrict or Volatile.
def OpenCLParameterAttributes : Fn<[Value, Int], Attribute, (ins $function, $count), [
  (Map:$each (Each:$i (Range $count)),
    (spirv_decoration:$asked (AttrsOfArgument $function, $i)),
    (DictAttr (WithEntry Absent, "spirv.decoration",
      (Cond (Eq $asked, (Decoration Decoration_Volatile)), $asked,
      (Cond (OrElse (Has (UseOfArgument $function, $i), MemoryUse_Restrict), false),
            (Decoration Decoration_Restrict), Absent))))),
  (Cond (Any (Each:$one $each), (Ne $one, (DictAttr Absent))), (ArrayAttr $each), Absent)]>;

// (OpenCLArgument argument, parameters) is its source value.
def OpenCLArgument : Builder<[PassedArgument, Values], Value>;
def NumberInParameter
    : Rule<(OpenCLArgument (Passed (Not:$type IsMemRef), (InParameter $i), ?), $parameters), [
  (At:$unit $parameters, $i),
  (Cond (And (Eq (TypeOf $unit), (Convert $type)), (Not (Emulated (ScalarPart $type)))),
        (Lift $type, $unit),
        (FromBits $type, $unit))]>;
def MemRefInParameters
    : Rule<(OpenCLArgument (Passed IsMemRef:$type, (InParameter $i), $fields), $parameters), [
  (FlatMap:$numbers (Each:$field $fields),
    (OrElse (Do (Is $field, (InParameter $k)), (List (At $parameters, $k))), (List))),
  (MemRefOfParts $type,
    (PartsOfNew $type, (At $parameters, $i), (WidenedFields $type, $fields, $numbers)))]>;

#endif
