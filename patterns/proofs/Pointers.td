// The access chains, loads and stores on which rules about pointers are proved.
#ifndef SPIRULE_PROOFS_POINTERS
#define SPIRULE_PROOFS_POINTERS
include "passes/Cleanups.td"
include "proofs/Atomics.td"

// The buffer's size in bytes is remembered.
defm Points : Means<[spirv_ArrayLength], (ins $block), [
  (Is (TypeOf $block), (PointerType (StructType ?, $members, $offsets, ?), ?)),
  (Sub:$bytes (Unsigned (NumberOf (Last (Recall "size"))), 32), (At $offsets, (array_member $_op))),
  (List (ScalarFrom I32,
                    (DivU (Max $bytes, 0), (BytesPerElement (At $members, (array_member $_op)))),
                    false))]>;

//===- Chains ---------------------------------------------------------------------------------===//

defm InBuffer : Define<[Type], Type, (ins $type),
                       [(PointerType $type, StorageClass_StorageBuffer)]>;
// A header, and rows that lie side by side or apart.
defm EachBlock : DefineBuilder<[], Type, (ins), [
  (StructType Absent, (List I32, (RuntimeArrayType wordPair, (EachOf (List 8, 32)))),
              (List 0, (EachOf (List 8, 16))), (List))]>;
// Small enough for an i32 to count its bytes.
defm AnySmallIndex : DefineBuilder<[Int], Value, (ins $limit), [
  (AnyOperand:$index spirv_AccessChain, (EachOf (List I32, I64))),
  (Suppose (And (LessU (NumberOf $index), $limit), (Not (IsPoison $index)))), (Use $index)]>;
defm MemberIndex : DefineBuilder<[Int], Value, (ins $n), [
  (As I32, (spirv_Constant (value (IntAttr I32, $n))))]>;
defm EachChainInBlock : DefineBuilder<[], Values, (ins), [
  (EachOf:$depth (Range 4)),
  (Cond (Eq $depth, 0), (List (MemberIndex 0)),
        (Take (List (MemberIndex 1), (AnySmallIndex (Shl 1, 24)), (AnySmallIndex 2)), $depth))]>;

// A base and then indices. The base may be a chain itself.
defm AnyChainBase : DefineBuilder<[], Values, (ins), [
  (AnyOpaque:$block (InBuffer (EachBlock))), (EachChainInBlock:$indices),
  (EachOf:$first (Range (Length $indices))),
  (Concat (List (Cond (Eq $first, 0), $block, (spirv_AccessChain $block, (Take $indices, $first)))),
          (Drop $indices, $first))]>;
foreach op = [spirv_AccessChain, spirv_InBoundsAccessChain] in
  def Any_ # op : Rule<(Instance op, ?), [
    (AnyChainBase:$operands),
    (op (At $operands, 0), (Cond (Eq (EachOf (Range 2)), 0), (Drop $operands, 1), (List)))]>;
foreach op = [spirv_PtrAccessChain, spirv_InBoundsPtrAccessChain] in
  def Any_ # op : Rule<(Instance op, ?), [
    (op (AnyDefined (InBuffer wordPair)), (AnyDefined (EachOf (List I32, I64))),
        (Take (List (AnySmallIndex 2)), (EachOf (Range 2))),
        (pointer_stride (EachOf (List 0, 24))))]>;

//===- Accesses -------------------------------------------------------------------------------===//

defvar accessedType = (Do:$type (WantedOr:$chosen $wanted, (List I32, I8, F32, I64, wordPair)),
                                (Suppose (Or (Not (IsVector $chosen)), (SpirvComposite $chosen))),
                                $chosen);
defm AnyStored : DefineBuilder<[Type], Value, (ins $type), [(AnyDefined $type)]>;
def AnyLoad : Rule<(Instance spirv_Load, $wanted), [accessedType, (spirv_Load (AnyPointer $type))]>;
def AnyStore : Rule<(Instance spirv_Store, $wanted), [
  accessedType, (spirv_Store (AnyPointer $type), (AnyStored $type))]>;
def AnyCopyMemory : Rule<(Instance spirv_CopyMemory, $wanted), [
  accessedType, (AnyPointer:$target $type), (spirv_CopyMemory $target, (AnyPointer $type))]>;

// Each arm stores, to one place or to two.
def AnySelection : Rule<(Instance spirv_mlir_selection, $wanted), [
  accessedType, (AnyConverted:$condition I1), (AnyConverted:$a $type), (AnyConverted:$b $type),
  (AnyConverted:$here (InBuffer $type)), (AnyConverted:$there (InBuffer $type)),
  (Cast:$operands MemoryAccess, (BitAnd (AnyInt), 5)),
  (Cast:$others MemoryAccess, (BitAnd (AnyInt), 5)),
  (NewBlock:$yes (List)), (NewBlock:$no (List)), (NewBlock:$merge (List)),
  (As (List), (spirv_mlir_selection (Within
    (spirv_BranchConditional $condition, $yes, $no),
    (Start $yes), (spirv_Store $here, $a, (memory_access $operands)), (spirv_Branch $merge),
    (Start $no), (spirv_Store $there, $b, (memory_access $others)), (spirv_Branch $merge),
    (Start $merge), (spirv_mlir_merge))))]>;

#endif
