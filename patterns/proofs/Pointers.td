// The access chains, loads and stores on which rules about pointers are proved: plain ones, and
// those of the views that alias unification rewrites.
#ifndef SPIRULE_PROOFS_POINTERS
#define SPIRULE_PROOFS_POINTERS
include "passes/Cleanups.td"
include "proofs/Atomics.td"
include "rules/aliases/Unify.td"

defm Points : Means<[alias_twin, alias_blocks], (ins $pointer), [(List $pointer)]>;
defm Points : Means<[spirv_CopyMemory], (ins $target, $source), [
  (BytesWritten $target, (BytesRead $source, (PointeeOf (TypeOf $source))))]>;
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
  (AnyDefined:$block (InBuffer (EachBlock))), (EachChainInBlock:$indices),
  (EachOf:$first (Range (Length $indices))),
  (Concat (List (Cond (Eq $first, 0), $block, (spirv_AccessChain $block, (Take $indices, $first)))),
          (Drop $indices, $first))]>;
foreach op = [spirv_AccessChain, spirv_InBoundsAccessChain] in
  def Any_ # op : Rule<(Instance op, ?), [
    (AnyChainBase:$operands), (op (At $operands, 0), (Drop $operands, 1))]>;
foreach op = [spirv_PtrAccessChain, spirv_InBoundsPtrAccessChain] in
  def Any_ # op : Rule<(Instance op, ?), [
    (op (AnyDefined (InBuffer wordPair)), (AnyDefined (EachOf (List I32, I64))),
        (Take (List (AnySmallIndex 2)), (EachOf (Range 2))))]>;

//===- Accesses -------------------------------------------------------------------------------===//

defvar accessedType = (EachOf:$type (List I8, I32, F32, I64, wordPair));
def AnyLoad : Rule<(Instance spirv_Load, ?), [accessedType, (spirv_Load (AnyPointer $type))]>;
def AnyStore : Rule<(Instance spirv_Store, ?), [
  accessedType, (spirv_Store (AnyPointer $type), (AnyDefined $type))]>;
def AnyCopyMemory : Rule<(Instance spirv_CopyMemory, ?), [
  accessedType, (AnyPointer:$target $type), (spirv_CopyMemory $target, (AnyPointer $type))]>;

// Each arm stores, to one place or to two.
def AnySelection : Rule<(Instance spirv_mlir_selection, ?), [
  accessedType, (AnyConverted:$condition I1), (AnyConverted:$a $type), (AnyConverted:$b $type),
  (AnyConverted:$here (InBuffer $type)), (AnyConverted:$there (InBuffer $type)),
  (NewBlock:$yes (List)), (NewBlock:$no (List)), (NewBlock:$merge (List)),
  (As (List), (spirv_mlir_selection (Within
    (spirv_BranchConditional $condition, $yes, $no),
    (Start $yes), (spirv_Store $here, $a), (spirv_Branch $merge),
    (Start $no), (spirv_Store $there, $b), (spirv_Branch $merge),
    (Start $merge), (spirv_mlir_merge))))]>;
def : StandInsFor<["SelectWhatIsStored", "CopyMemoryToLLVM"], pointersToCells>;

//===- Views of one buffer --------------------------------------------------------------------===//

// (AnyPlaceInWindow type, element) opens a window on the canonical elements around it.
defm AnyPlaceInWindow : DefineBuilder<[Type, Type], Value, (ins $type, $element), [
  (SizeInBytes:$size $type), (Max:$span $size, (SizeInBytes $element)),
  (AnyPlace:$place $type, $element, $size, 0),
  (OpenWindow (BitAnd (NumberOf $place), (Neg $span)), $span), (Use $place)]>;
defm AnyViewPointer : DefineBuilder<[Type], Value, (ins $type), [
  (AnyPlaceInWindow $type, (EachOf (List I32, wordPair)))]>;
// The analysis lets an atomic through only on cells of its own size and kind.
defm AnyViewOfCell : DefineBuilder<[Type], Value, (ins $type), [
  (Cond:$cell (IsFloat $type), $type, (IntType (BitWidth $type))),
  (AnyPlaceInWindow $type, (EachOf (List $cell, (VectorType (List 4), $cell))))]>;

// A whole view, its twin, or one of an array of blocks.
defm AnyViewOfBlock : DefineBuilder<[Int], Value, (ins $kind), [
  (EachBlock:$view), (BlockAtZero:$block (EachOf (List I32, wordPair)), StorageClass_StorageBuffer),
  (Cond (Eq $kind, 0), (PlaceOfBlock (InBuffer $view), $block, false),
  (Cond (Eq $kind, 1),
        (As (InBuffer $view), (alias_twin (AnyDefined (PointerType $view, StorageClass_Uniform)))),
        (As (InBuffer (ArrayType $view, 4, 0)),
            (alias_blocks (AnyDefined (InBuffer (ArrayType (PointeeOf (TypeOf $block)), 4,
                                                           0)))))))]>;
defm AnyViewChainBase : DefineBuilder<[], Values, (ins), [
  (EachOf:$kind (Range 3)),
  (Concat (Concat (List (AnyViewOfBlock $kind)),
                  (Cond (Eq $kind, 2), (List (AnySmallIndex 4)), (List))), (EachChainInBlock))]>;
defm AnyBoundBlock : DefineBuilder<[], Value, (ins), [(AnyViewOfBlock (EachOf (Range 2)))]>;
def AnyArrayLength : Rule<(Instance spirv_ArrayLength, ?), [
  (Remember "size", (List (AnyDefined I32))),
  (spirv_ArrayLength (AnyBoundBlock), (array_member 1))]>;
foreach op = [alias_place, alias_twin, alias_blocks] in
  def Any_ # op : Rule<(Instance op, ?), [
    (AnyViewOfBlock !cond(!eq(op, alias_place): 0, !eq(op, alias_twin): 1, true: 2))]>;
defm SomeViews : Define<[OpName], Types, (ins ?), [
  (List (InBuffer (StructType Absent, (List I32, (RuntimeArrayType wordPair, 8)), (List 0, 16),
                              (List))))]>;

defvar inViews = [StandIn<AnyPointer, AnyViewPointer>, StandIn<AnyWordPointer, AnyViewOfCell>,
                  StandIn<AnyChainBase, AnyViewChainBase>, StandIn<SampleTypes, SomeViews>];
def : StandInsFor<["rules/aliases/"], inViews>;
def : StandInsFor<["UnifyCopyMemory"], inViews # pointersToCells>;

#endif
