// Variables, pointers, loads, stores and atomics in the llvm dialect.
#ifndef SPIRULE_RULES_LLVM_MEMORY
#define SPIRULE_RULES_LLVM_MEMORY
include "rules/llvm/Arithmetic.td"

//===- Pointers -------------------------------------------------------------------------------===//

// A pointer so many bytes on.
def LLVMAdvance : Builder<[Value, Int], Value>;
def LLVMAdvanceNot : Rule<(LLVMAdvance $pointer, 0), [(Lowered $pointer)]>;
def LLVMAdvanceByBytes : Rule<(LLVMAdvance $pointer, $bytes), [
  (llvm_getelementptr $pointer, (LLVMInt I64, $bytes),
                      (llvm_constant_indices (List LLVMOperandIndex)), (llvm_elem_type I8))]>;

// The offset of a composite's element or member.
def LLVMOffset : Fn<[Type, Int], Int>;
def LLVMOffsetOfMember
    : Rule<(LLVMOffset (StructType:$type ?, ?, ?, ?), $index), [(At (LLVMOffsets $type), $index)]>;
def LLVMOffsetOfElement : Rule<(LLVMOffset $type, $index), [(Mul (LLVMStride $type), $index)]>;

// The type that an access chain reaches after so many of its indices.
def LLVMReached : Fn<[Type, Values, Int], Type, (ins $type, $indices, $count), [
  (PointeeOf (ChainedType (PointerType $type, StorageClass_Function), (Take $indices, $count)))]>;

defvar llvmPlainPointee = (LLVMInMemory (PointeeOf (TypeOf $pointer)), 0, false);

// What a pointer points to, as it lies in memory. Only the way there tells a matrix's layout.
def LLVMPointee : Fn<[Value], Type, (ins $pointer), [llvmPlainPointee]>;
// Whether the way there leads through a layout that is not LLVM's.
def LLVMInOwnLayout : Fn<[Value], Bool, (ins ?), [(Use false)]>;
foreach name = ["AccessChain", "InBoundsAccessChain"] in {
  defvar chain = !cast<Op>("spirv_" # name);
  def LLVMPointeeOf # name : Rule<(LLVMPointee (chain $base, $indices)), [
    (LLVMReached (LLVMPointee $base), $indices, (Length $indices))]>;
  def LLVMInOwnLayoutBy # name : Rule<(LLVMInOwnLayout (chain $base, ?)), [
    (Or (Not (LLVMNatural (LLVMPointee $base))), (LLVMInOwnLayout $base))]>;
}

// Fails on a pointer whose type alone does not tell its layout, so that no callee would know it.
def LLVMCheckPassed : Fn<[Value], Bool, (ins ?), [(Use true)]>;
def LLVMCheckPassedPointer : Rule<(LLVMCheckPassed (Typed:$pointer (PointerType ?, ?))), [
  (Cond (Eq (LLVMPointee $pointer), llvmPlainPointee), true,
        (Refuse "a pointer into a matrix of another layout than LLVM's cannot be passed on"))]>;

// (LLVMChain pointer, pointee, element, indices) is the address that an access chain gives.
def LLVMChain : Builder<[Value, Type, Value, Values], Value>;
def LLVMChainByType : Rule<(LLVMChain $base, $pointee, $element, $indices), [
  (If (LLVMNatural $pointee)),
  (Map:$constants (Each:$index $indices), (Each:$depth (Range (Length $indices))),
    (LLVMReached:$outer $pointee, $indices, $depth),
    (Cond (Matches $outer, (VectorType ?, I1)),
          (Refuse "LLVM gives no address to a lane of booleans"),
          (Cond (Matches $outer, (StructType ?, ?, ?, ?)), (Const $index), LLVMOperandIndex))),
  (llvm_getelementptr $base, $element,
    (Filter (Each $indices), (Each:$constant $constants), (Eq $constant, LLVMOperandIndex)),
    (llvm_constant_indices (Concat (List LLVMOperandIndex), $constants)),
    (llvm_elem_type (LLVMType $pointee)))]>;
def LLVMChainByBytes : Rule<(LLVMChain $base, $pointee, $element, $indices), [
  (Unless (LLVMNatural $pointee)),
  (llvm_getelementptr:$start $base, $element, (llvm_constant_indices (List LLVMOperandIndex)),
                             (llvm_elem_type (LLVMStorage $pointee))),
  (Fold (From:$pointer $start), (Each:$index $indices), (Each:$depth (Range (Length $indices))),
    (LLVMReached:$outer $pointee, $indices, $depth),
    (Cond (Matches $outer, (StructType ?, ?, ?, ?)),
          (LLVMAdvance $pointer, (LLVMOffset $outer, (Const $index))),
          (llvm_getelementptr $pointer, $index, (llvm_constant_indices (List LLVMOperandIndex)),
                              (llvm_elem_type (LLVMArray (LLVMStride $outer), I8)))))]>;

// Whether a pointer is to an array of descriptors.
def LLVMIsTable : Fn<[Value], Bool, (ins $pointer), [
  (Succeeds (Do
    (Is (TypeOf $pointer),
        (PointerType $array, (Or StorageClass_StorageBuffer, StorageClass_Uniform))),
    (Is (ComponentOf $array), (StructType ?, ?, ?, $decorations)),
    (If (Or (Matches $pointer, spirv_mlir_addressof),
            (Any (Each:$one $decorations),
                 (Matches $one,
                          (Decorated ?, (Or Decoration_Block, Decoration_BufferBlock), ?)))))))]>;

// Element `index` of an array of values of a type.
def LLVMLookUp : Builder<[Value, Value, Type], Value>;
def LLVMLookUpByIndex : Rule<(LLVMLookUp $table, $index, $type), [
  (As $type, (llvm_load (llvm_getelementptr $table, $index, (llvm_elem_type $type),
                                            (llvm_constant_indices (List LLVMOperandIndex)))))]>;

foreach name = ["AccessChain", "InBoundsAccessChain"] in {
  defvar chain = !cast<Op>("spirv_" # name);
  def name # ToLLVM : ToLLVM<(chain $base, $indices), [
    (LLVMChain $base, (LLVMPointee $base),
               (LLVMInt (OrElse (LLVMType (TypeOf (At $indices, 0))), I32), 0), $indices)]>;
  // The caller gives the address of each buffer.
  let group = LLVMForCPU in
  def name # IntoTable : Rule<(chain $table, (List $which, (Rest $indices))), [
    (If (LLVMIsTable $table)),
    (LLVMChain (LLVMLookUp $table, $which, (LLVMPointer 0)), (ComponentOf (LLVMPointee $table)),
               (LLVMInt I32, 0), $indices)]>;
}
foreach name = ["PtrAccessChain", "InBoundsPtrAccessChain"] in
  def name # ToLLVM : ToLLVM<(!cast<Op>("spirv_" # name):$op $base, $element, $indices), [
    (pointer_stride:$stride $op),
    (LLVMPointee:$pointee $base),
    (Cond (Eq $stride, 0), (LLVMChain $base, $pointee, $element, $indices),
          (LLVMChain (llvm_getelementptr $base, $element, (llvm_elem_type (LLVMArray $stride, I8)),
                                         (llvm_constant_indices (List LLVMOperandIndex))),
                     $pointee, (LLVMInt I32, 0), $indices))]>;

//===- Loads and stores -----------------------------------------------------------------------===//

// The alignment of the part at an offset, given the whole's. Without one, a scalar's is safe.
def LLVMPartAlign : Fn<[Type, Int, Int], Int, (ins $part, $whole, $offset), [
  (Cond (Eq $whole, 0), (OrElse (Do (If (IsVector $part)), (LLVMAlign (ScalarOf $part))),
                                (Cond (SpirvComposite $part), 1, 0)),
        (Shl 1, (TrailingZeros (BitOr $whole, $offset))))]>;

// `Aligned n` is `alignment = n`. Without it LLVM assumes its own alignment of the type, which an
// explicit layout may not keep.
def LLVMAccessAlign : Fn<[Value, Int], Int>;
def LLVMAccessAlignAsAsked : Rule<(LLVMAccessAlign ?, $asked), [(Use $asked)]>;
def LLVMAccessAlignInLayout : Rule<(LLVMAccessAlign LLVMInOwnLayout:$pointer, 0), [
  (LLVMPartAlign (PointeeOf (TypeOf $pointer)), 0, 0)]>;
// The optimiser makes vectors of what the host may have aligned as scalars.
let group = LLVMForCPU in
def LLVMAccessAlignInBuffer : Rule<(LLVMAccessAlign (Typed (PointerType IsVector:$vector,
    (Or StorageClass_StorageBuffer, StorageClass_PhysicalStorageBuffer))), 0), [
  (LLVMPartAlign $vector, 0, 0)], [LLVMAccessAlignInLayout]>;

defvar llvmFlags = (llvm_load (llvm_alignment $align),
                              (llvm_volatile (Has $access, MemoryAccess_Volatile)),
                              (llvm_nontemporal (Has $access, MemoryAccess_Nontemporal)));
defvar llvmEachPart = (Each:$index (Range (ComponentCount $type)));

// (LLVMLoad pointer, type, access, alignment), and the same after the value for a store.
def LLVMLoad : Builder<[Value, Type, MemoryAccess, Int], Value>;
def LLVMLoadWhole : Rule<(LLVMLoad $pointer, LLVMNatural:$type, $access, $align), [
  (As (LLVMType $type), !con((llvm_load $pointer), llvmFlags))]>;
def LLVMLoadByParts : Rule<(LLVMLoad $pointer, (Not:$type LLVMNatural), $access, $align), [
  (LLVMAssemble (LLVMType $type), (Map llvmEachPart,
    (ComponentAt:$part $type, $index), (LLVMOffset:$offset $type, $index),
    (LLVMLoad (LLVMAdvance $pointer, $offset), $part, $access,
              (LLVMPartAlign $part, $align, $offset))))]>;

def LLVMStore : Builder<[Value, Value, Type, MemoryAccess, Int], Nothing>;
def LLVMStoreWhole : Rule<(LLVMStore $value, $pointer, LLVMNatural, $access, $align), [
  !con((llvm_store $value, $pointer), !setdagop(llvmFlags, llvm_store))]>;
def LLVMStoreByParts
    : Rule<(LLVMStore $value, $pointer, (Not:$type LLVMNatural), $access, $align), [
  (Map llvmEachPart,
    (ComponentAt:$part $type, $index), (LLVMOffset:$offset $type, $index),
    (LLVMStore (LLVMGet (Lowered $value), $index), (LLVMAdvance $pointer, $offset), $part, $access,
               (LLVMPartAlign $part, $align, $offset)))]>;

def LoadToLLVM
    : ToLLVM<(spirv_Load:$op $pointer, (memory_access $access), (spirv_alignment $align)), [
  (LLVMType:$_loadable (TypeOf $op)),
  (LLVMLoad $pointer, (LLVMPointee $pointer), $access, (LLVMAccessAlign $pointer, $align))]>;
def StoreToLLVM
    : ToLLVM<(spirv_Store $pointer, $value, (memory_access $access), (spirv_alignment $align)),
             [(LLVMStore $value, $pointer, (LLVMPointee $pointer), $access,
                         (LLVMAccessAlign $pointer, $align))]>;
// One memory operand serves both sides.
def CopyMemoryToLLVM
    : ToLLVM<(spirv_CopyMemory $to, $from, (memory_access $access), (spirv_alignment $align),
                               (source_memory_access $fromAccess), (source_alignment $fromAlign)), [
  (Eq:$shared $fromAccess, 0),
  (spirv_Store $to, (spirv_Load $from, (memory_access (Cond $shared, $access, $fromAccess)),
                                       (spirv_alignment (Cond $shared, $align, $fromAlign))),
               (memory_access $access), (spirv_alignment $align))]>;

// The number tells variables of one type apart. Hoisted, one in a loop does not grow the stack.
def LLVMAlloca : Builder<[Type, Int], Value>, Hoisted;
def LLVMAllocaOfType : Rule<(LLVMAlloca (PointerType:$pointer $pointee, ?), ?), [
  (LLVMInMemory:$type $pointee, 0, false),
  (As (LLVMType $pointer), (llvm_alloca (LLVMInt I32, 1), (llvm_elem_type (LLVMStorage $type)),
                                        (llvm_alignment (LLVMStorageAlign $type))))]>;
def VariableToLLVM : ToLLVM<(spirv_Variable:$op $initial, (storage_class ?)), [
  (LLVMAlloca:$slot (TypeOf $op), (FreshNumber)),
  (Map (Each:$value $initial), (LLVMStore $value, $slot, (LLVMPointee $op), 0, 0)),
  (Use $slot)]>;

//===- Atomics --------------------------------------------------------------------------------===//

// Relaxed stays relaxed; any other semantics get the strongest order, which suits every access.
def LLVMOrder : Fn<[MemorySemantics], LLVMOrdering, (ins $semantics), [
  (Cond (Has $semantics, (Union (Union MemorySemantics_Acquire, MemorySemantics_Release),
                                (Union MemorySemantics_AcquireRelease,
                                       MemorySemantics_SequentiallyConsistent))),
        LLVMOrdering_seq_cst, LLVMOrdering_monotonic)]>;
defvar llvmOrdered = (llvm_ordering (LLVMOrder $semantics));

foreach pair = [["AtomicExchange", "xchg"], ["AtomicIAdd", "add"], ["AtomicISub", "sub"],
                ["AtomicAnd", "_and"], ["AtomicOr", "_or"], ["AtomicXor", "_xor"],
                ["AtomicSMax", "max"],
                ["AtomicSMin", "min"], ["AtomicUMax", "umax"], ["AtomicUMin", "umin"],
                ["EXT_AtomicFAdd", "fadd"], ["EXT_AtomicFMax", "fmax"],
                ["EXT_AtomicFMin", "fmin"]] in
  def pair[0] # ToLLVM : ToLLVM<(!cast<Op>("spirv_" # pair[0]) $pointer, $value, (memory_scope ?),
                                                               (semantics $semantics)), [
    (llvm_atomicrmw $pointer, $value, (llvm_update !cast<Enumerant>("LLVMUpdate_" # pair[1])),
                    llvmOrdered)]>;
class AtomicStepToLLVM<Op from, Enumerant update>
    : ToLLVM<(from:$op $pointer, (memory_scope ?), (semantics $semantics)), [
  (llvm_atomicrmw $pointer, (LLVMInt llvmTypeOfResult, 1), (llvm_update update), llvmOrdered)]>;
def AtomicIIncrementToLLVM : AtomicStepToLLVM<spirv_AtomicIIncrement, LLVMUpdate_add>;
def AtomicIDecrementToLLVM : AtomicStepToLLVM<spirv_AtomicIDecrement, LLVMUpdate_sub>;

def AtomicLoadToLLVM
    : ToLLVM<(spirv_AtomicLoad:$op $pointer, (memory_scope ?), (semantics $semantics)),
             [(llvm_load $pointer, (llvm_alignment (LLVMSize (TypeOf $op))), llvmOrdered)]>;
def AtomicStoreToLLVM
    : ToLLVM<(spirv_AtomicStore $pointer, $value, (memory_scope ?), (semantics $semantics)),
             [(llvm_store $value, $pointer, (llvm_alignment (LLVMSize (TypeOf $value))),
                          llvmOrdered)]>;
foreach name = ["AtomicCompareExchange", "AtomicCompareExchangeWeak"] in
  def name # ToLLVM
      : ToLLVM<(!cast<Op>("spirv_" # name) $pointer, $value, $expected, (memory_scope ?),
                                (equal_semantics $equal), (unequal_semantics $unequal)), [
    (LLVMGet (llvm_cmpxchg $pointer, $expected, $value, (llvm_success_ordering (LLVMOrder $equal)),
                           (llvm_failure_ordering (LLVMOrder $unequal))), 0)]>;

def MemoryBarrierToLLVM
    : ToLLVM<(spirv_MemoryBarrier OtherAttrs), [(llvm_fence (llvm_ordering LLVMOrdering_seq_cst))]>;

#endif
