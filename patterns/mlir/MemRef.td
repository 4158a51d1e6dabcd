// The types, addresses and packed accesses of MLIR's convert-memref-to-spirv, where a memref is
// only a pointer.
#ifndef SPIRULE_MLIR_MEMREF
#define SPIRULE_MLIR_MEMREF
include "mlir/Groups.td"
include "rules/memref/Allocation.td"
include "rules/memref/Views.td"

//===- Types ----------------------------------------------------------------------------------===//

let group = AsMLIR in {

def PlainPointersBesideShader
    : Rule<(HasPlainPointers), [(Meets (NeedCapability Capability_Kernel))]>;

def ClassNotSpelled : Rule<(ClassOfMemRef (MemRefType ?, ?, ?, (Not (StorageClass ?)))), [
  (Refuse "a memref needs a #spirv.storage_class, which --map-memref-spirv-storage-class gives")]>;

// A unit keeps the kind of its scalars.
def NarrowUnitKeepsSign : Rule<(NarrowUnit IsInteger:$scalar), [
  (If (Eq (BitWidth $scalar), (MemoryBits $scalar))), (Use $scalar)]>;
def PackSigned : Rule<(PackedUnit (SignedType ?), ?), [(SignedType 32)]>;
def PackUnsigned : Rule<(PackedUnit (UnsignedType ?), ?), [(UnsignedType 32)]>;
def PackInterfaceFloats
    : Rule<(PackedUnit (FloatType ?), (Or StorageClass_Input, StorageClass_Output)), [(Use F32)]>;

// It counts whole strides, which may be more than the last element needs.
def ElementsInWholeStrides : Rule<(ElementsBehind (MemRefType:$type $shape, ?, ?, ?)), [
  (Is (LayoutOf $type), (StridedAttr $strides, $offset)),
  (Fold (From:$most (Reach $shape, $strides, $offset)), (Each:$size $shape),
        (Each:$stride $strides), (Max $most, (Add $offset, (BoundedProduct $size, $stride))))]>;

def EveryArrayInStruct : Rule<(VariableHolding $array, $class), [(WrappedIn $array, $class)]>;

}

//===- Addresses ------------------------------------------------------------------------------===//

// A product and a sum of converted indices, folded as they are built.
def FoldedProduct : Builder<[Value, Value], Value>;
def ProductAsOp : Rule<(FoldedProduct $a, $b), [(spirv_IMul $a, $b)]>;
def ProductOfConstants
    : Rule<(FoldedProduct (Const $a), (Const $b)), [(SpirvInt (LoweredIndexType), (Mul $a, $b))]>;
def ProductWithOne : Rule<(FoldedProduct $a, (Const 1)), [(Use $a)], over = [ProductOfConstants]>;
def FoldedSum : Builder<[Value, Value], Value>;
def SumAsOp : Rule<(FoldedSum $a, $b), [(spirv_IAdd $a, $b)]>;
def SumOfConstants
    : Rule<(FoldedSum (Const $a), (Const $b)), [(SpirvInt (LoweredIndexType), (Add $a, $b))]>;
def SumWithZero : Rule<(FoldedSum $a, (Const 0)), [(Use $a)], over = [SumOfConstants]>;

let group = AsMLIR in {

def LinearizedFromOffset : Rule<(Linearized $indices, $strides, $offset), [
  (Fold (From:$sum (IndexConstant $offset)), (Each:$index $indices), (Each:$stride $strides),
        (FoldedSum (FoldedProduct (Lowered $index), (IndexConstant $stride)), $sum))],
  over = [LinearizedAlready]>;

def FirstMemberAsIndex : Rule<(FirstMember), [(IndexConstant 0)]>;

// At rank 0, one zero serves twice.
def MemberAsOffset : Rule<(OffsetInMember (Typed $type), $member, ?), [
  (Is (LayoutOf $type), (StridedAttr (List), 0)), (Use $member)]>;

// The casts of an op's operands come in their order, before all else.
def AccessAfterCasts : Rule<(AccessOfOp $op), [
  (If (Succeeds (Flatten (OperandsOf $op)))), (AccessOf (AttrsOf $op))]>;

}

//===- Narrow elements ------------------------------------------------------------------------===//

let group = AsMLIR in {

// An `arith.constant` is folded even by a pass that does not convert it.
def EncodeKnownBool : Rule<(Encoded (And (Typed (IntType 1)), (Const $n)), (Not:$unit I1)), [
  (ResizedUnsigned (SpirvInt (Convert $unit), $n), $unit)], over = [EncodeSameType]>;

def WordOffsetByDivision : Rule<(WordOffset $offset, $bits), [
  (spirv_SDiv $offset, (IndexConstant (Div 32, $bits)))]>;

def BitPositionByRemainder : Rule<(BitPosition $offset, $bits), [
  (IndexConstant:$perWord (Div 32, $bits)), (IndexConstant:$width $bits),
  (spirv_IMul (spirv_UMod $offset, $perWord), $width)]>;

def FieldSignExtended : Rule<(FieldOf (IntType:$type $width), $word, $position), [
  (MemoryBits:$bits $type), (If (Or (Eq $width, 1), (Eq $width, $bits))),
  (spirv_BitwiseAnd:$field (spirv_ShiftRightArithmetic $word, $position), (LowMask $bits)),
  (SpirvInt:$spare I32, (Sub 32, $bits)),
  (spirv_ShiftRightArithmetic:$extended (spirv_ShiftLeftLogical $field, $spare), $spare),
  (Lift $type, (Cond (Eq $width, 1), (spirv_IEqual $extended, 1),
                     (ResizedUnsigned $extended, (Convert $type))))]>;

// One mask both clears the field and cuts the value.
def StoreInSharedWordByOneMask
    : Rule<(StorePacked (Typed:$value (And (IntType $width), (Held Holding_Widened))),
                        (Typed:$base (PointerType ?, (Not privateClass))), $member, $offset, ?), [
  (If (Eq (MemoryBits (TypeOf $value)), $width)),
  (BitPosition:$position $offset, $width), (SpirvInt:$mask I32, (LowMask $width)),
  (spirv_Not:$others (spirv_ShiftLeftLogical $mask, $position)),
  (spirv_ShiftLeftLogical:$field (spirv_BitwiseAnd $value, $mask), $position),
  (MergeIntoWord (UnitPointer $base, $member, (WordOffset $offset, $width)), $others, $field)]>;

}

let group = MemRefAsMLIR in
def UpdateAfterCasts : Rule<(memref_atomic_rmw:$op ?, $memref, $indices, (memref_kind ?)), [
  (If (Succeeds (Flatten (OperandsOf $op)))), (UpdateElement $op, $memref, $indices)]>;

//===- Allocations ----------------------------------------------------------------------------===//

// MLIR's own name would not keep the variables of two functions apart.
let group = AsMLIR in
def WorkgroupMemName : Rule<(WorkgroupVariableName $number), [
  (Join:$name (List "__workgroup_mem__", (Decimal $number))),
  (UnusedName (Cond (AtMost (SymbolCount), 1), $name,
                    (Join (List $name, "_", (sym_name (ThisFunction))))))]>;

// Whether new memory of a class has the very pointer that a memref type converts to.
def AllocatesAsTyped : Fn<[Type, StorageClass], Bool, (ins $type, $class), [
  (Cond (And (Eq (ClassOfMemRef $type), $class), (Eq (DynamicFieldCount $type), 0)), true,
        (Refuse "a pass takes only static sizes: Workgroup for alloc, and Function for alloca"))]>;

let group = MemRefAsMLIR in {
  def AllocInWorkgroup : Rule<(memref_alloc:$op $sizes, ?, (memref_alignment ?)), [
    (If (AllocatesAsTyped (TypeOf $op), StorageClass_Workgroup)), (Allocated $op, $sizes)]>;
  def AllocaInFunction : Rule<(memref_alloca:$op $sizes, ?, (memref_alignment ?)), [
    (If (AllocatesAsTyped (TypeOf $op), StorageClass_Function)), (Allocated $op, $sizes)]>;
  def DeallocInWorkgroup : Rule<(memref_dealloc (Typed $type)), [
    (If (AllocatesAsTyped $type, StorageClass_Workgroup)), (List)]>;
}

//===- Casts ----------------------------------------------------------------------------------===//

// A pointer in another of OpenCL's storage classes, which all lie in Generic.
def PointerCastTo : Builder<[Type, Value], Value,
    (ins (PointerType:$to $pointee, $class), (Typed:$pointer (PointerType ?, $from))), [
  (Cond:$generic (Eq $from, StorageClass_Generic), $pointer,
        (As (PointerType $pointee, StorageClass_Generic), (spirv_PtrCastToGeneric $pointer))),
  (Cond (Eq $class, StorageClass_Generic), $generic, (As $to, (spirv_GenericCastToPtr $generic)))]>;

defvar withinGeneric = (Or StorageClass_Generic, StorageClass_CrossWorkgroup,
                           StorageClass_Workgroup, StorageClass_Function);

let group = MemRefAsMLIR in {
  def CastSamePointer : Rule<(memref_cast:$op $source), [
    (If (Eq (Convert (TypeOf $op)), (Convert (TypeOf $source)))), (Lowered $source)]>;

  def CastPointerClass : Rule<(memref_memory_space_cast:$op (Typed:$source $from)), [
    (If HasPlainPointers), (Is (ClassOfMemRef $from), withinGeneric),
    (Is (ClassOfMemRef (TypeOf $op)), withinGeneric),
    (PointerCastTo (Convert (TypeOf $op)), (Lowered $source))]>;

  // The pointer takes in a dynamic offset. A static one stays in the type, where accesses add it.
  def ReinterpretPointer
      : Rule<(memref_reinterpret_cast:$op $source, $offsets, ?, ?,
                                          (static_offsets (List $offset)),
                                          (static_sizes ?), (static_strides ?)), [
    (Convert:$pointer (TypeOf $op)), (If (Eq $pointer, (Convert (TypeOf $source)))),
    (Is (LayoutOf (TypeOf $op)), (StridedAttr ?, $typed)),
    (Or:$stays (Eq $offset, 0), (Ne $typed, Dynamic)),
    (If (Or $stays, (And (Eq (IndexingOf $pointer), Indexing_Pointer),
                         (Eq (ElementMemoryBits (UnitOfBase $pointer)),
                             (ElementMemoryBits (ElementType (TypeOf $op))))))),
    (Lowered:$base $source),
    (Cond $stays, $base,
          (As $pointer, (spirv_InBoundsPtrAccessChain $base,
                            (Last (MixedFields (List $offset), $offsets)))))]>;

  def PointerAsIndex : Rule<(memref_extract_aligned_pointer_as_index $source), [
    (spirv_ConvertPtrToU $source)]>;
}

#endif
