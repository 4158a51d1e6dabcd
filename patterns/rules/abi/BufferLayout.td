// Offsets and strides for the types in a Vulkan buffer, and the pass that adds them.
#ifndef SPIRULE_RULES_ABI_BUFFER_LAYOUT
#define SPIRULE_RULES_ABI_BUFFER_LAYOUT
include "rules/abi/Layout.td"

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

// A pointer's type, with the layout that its storage class demands.
def WithLayoutBehind : Fn<[Type], Type, (ins (PointerType $pointee, $class)), [
  (PointerType (Cond (Matches $class, laidOutClass), (WithBufferLayout $pointee), $pointee),
               $class)]>;

def FollowLayouts : Group;
let group = FollowLayouts in
def RetypeAccessChain : Rule<(spirv_AccessChain:$op $base, $indices), [
  (ChainedType:$type (TypeOf $base), $indices), (If (Ne $type, (TypeOf $op))),
  (As $type, (spirv_AccessChain $base, $indices))]>;
let group = FollowLayouts in
def RetypeLoad : Rule<(spirv_Load:$op $pointer, OtherAttrs), [
  (If (Ne (PointeeOf (TypeOf $pointer)), (TypeOf $op))),
  (spirv_Load $pointer, (MoreAttrs (AttrsOf $op)))]>;

def LayOutVariables : Group;
let group = LayOutVariables in {
  def LayOutVariable : Rule<(spirv_GlobalVariable:$op (spirv_type $type), OtherAttrs), [
    (WithLayoutBehind:$laidOut $type), (If (Ne $laidOut, $type)),
    (spirv_GlobalVariable (MoreAttrs (WithEntry (AttrsOf $op), "type", Absent)),
                          (spirv_type $laidOut))]>;
  def RetypeAddress : Rule<(spirv_mlir_addressof:$op (spirv_variable $name)), [
    (WithLayoutBehind:$laidOut (TypeOf $op)), (If (Ne $laidOut, (TypeOf $op))),
    (As $laidOut, (spirv_mlir_addressof (spirv_variable $name)))]>;
}

def DecorateLayouts : Phase<[LayOutVariables, FollowLayouts]> {
  let flag = "decorate-spirv-composite-type-layout";
  let summary = "Give the structs and arrays in buffers their offsets and strides";
  let once = true;
}

#endif
