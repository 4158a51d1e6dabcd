// The memref dialect.
#ifndef SPIRULE_OPS_MEMREF
#define SPIRULE_OPS_MEMREF
include "ops/MemRefLayout.td"

def memref : Dialect<"memref">;

// In bytes; 0 where the op promises nothing.
def memref_alignment : IntKey<"alignment">;
def memref_assumed : IntKey<"alignment", 32>, Required;
def memref_nontemporal : BoolKey<"nontemporal">;
// A `#spirv.memory_access`.
def memref_memory_access : AnyKey<"memory_access"> { let inherent = false; }
def memref_name : SymbolKey<"name">, Required;
def memref_type : TypeKey<"type">, Required;
// A DenseAttr; a UnitAttr if uninitialised; absent if defined elsewhere.
def memref_initial_value : AnyKey<"initial_value">;
def memref_constant : UnitKey<"constant">;
def memref_permutation : AnyKey<"permutation">, Required;
def isWrite : BoolKey<"isWrite">, Required;
def localityHint : IntKey<"localityHint", 32>, Required;
def isDataCache : BoolKey<"isDataCache">, Required;

def AtomicRMWKind : Enum;
defvar atomicRMWKinds = ["addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
                         "minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"];
foreach i = !range(atomicRMWKinds) in {
  defvar kind = atomicRMWKinds[i];
  def AtomicRMWKind_ # kind : Enumerant<AtomicRMWKind, kind, i>;
}
def memref_kind : EnumKey<"kind", AtomicRMWKind>, Required;

defm IsAnyMemRef : TypeClass<(Or (MemRefType ?, ?, ?, ?), (UnrankedMemRefType ?, ?))>;

//===- Accesses -------------------------------------------------------------------------------===//

defvar memrefAccessAttrs = [memref_nontemporal, memref_alignment, memref_memory_access];
defvar oneIndexADimension = (Eq (Length $indices), (RankOfType (TypeOf $memref)));

def memref_load : Op<memref, "load", (ins IsMemRef:$memref, (Variadic IndexType):$indices),
                     (outs (ElementType (TypeOf $memref)):$result), memrefAccessAttrs,
                     [ReadsOnly]> {
  let verify = [oneIndexADimension, (IsAlignment memref_alignment)];
  let format = "$memref `[` $indices `]` attr-dict `:` type($memref)";
}

def memref_store
    : Op<memref, "store", (ins ?:$value, IsMemRef:$memref, (Variadic IndexType):$indices), (outs),
         memrefAccessAttrs> {
  let verify = [(Eq (TypeOf $value), (ElementType (TypeOf $memref))), oneIndexADimension,
                (IsAlignment memref_alignment)];
  let format = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
}

// Whether an atomic update of this kind works on the type.
def AtomicKindTakes : Fn<[AtomicRMWKind, Type], Bool, (ins $kind, $type), [
  (Cond (Matches $kind, (Or AtomicRMWKind_addf, AtomicRMWKind_mulf, AtomicRMWKind_maximumf,
                            AtomicRMWKind_maxnumf, AtomicRMWKind_minimumf, AtomicRMWKind_minnumf)),
        (IsFloat $type),
        (Or (Matches $type, (IntType ?)),
            (And (Eq $kind, AtomicRMWKind_assign), (IsFloat $type))))]>;

def memref_atomic_rmw
    : Op<memref, "atomic_rmw", (ins ?:$value, IsMemRef:$memref, (Variadic IndexType):$indices),
         (outs (TypeOf $value):$result), [memref_kind]> {
  let verify = [(Eq (TypeOf $value), (ElementType (TypeOf $memref))), oneIndexADimension,
                (AtomicKindTakes memref_kind, (TypeOf $value))];
  let format = "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` "
               "type($memref) `)` `->` type($result)";
}

def memref_generic_atomic_rmw
    : Op<memref, "generic_atomic_rmw",
         (ins IsMemRef:$memref, (Variadic IndexType):$indices, Region:$atomic_body),
         (outs (ElementType (TypeOf $memref)):$result)> {
  let verify = [oneIndexADimension,
                (Matches (TypeOf $result), (Or (IntType ?), IsFloat)),
                (Eq (TypesOf (ParametersOf $atomic_body)), (List (TypeOf $result))),
                (Eq (YieldedTypes $atomic_body), (List (TypeOf $result)))];
  let format = "$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict";
}

def memref_atomic_yield
    : Op<memref, "atomic_yield", (ins ?:$result), (outs), [], [Terminator, Yields]> {
  let format = "$result attr-dict `:` type($result)";
}

def memref_copy : Op<memref, "copy", (ins IsAnyMemRef:$source, IsAnyMemRef:$target), (outs)> {
  let verify = [(CastableShapes (TypeOf $source), (TypeOf $target))];
  let format = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
}

def memref_prefetch : Op<memref, "prefetch", (ins IsMemRef:$memref, (Variadic IndexType):$indices),
                         (outs), [isWrite, localityHint, isDataCache]> {
  let verify = [oneIndexADimension];
  let format = "$memref `[` $indices `]` `,` "
               "custom<MemRefPrefetchHints>($isWrite, $localityHint, $isDataCache) attr-dict `:` "
               "type($memref)";
}

def memref_dma_start : Op<memref, "dma_start", (ins Variadic:$operands), (outs)> {
  let format = "custom<MemRefDmaStart>";
}

def memref_dma_wait
    : Op<memref, "dma_wait",
         (ins IsMemRef:$tagMemRef, (Variadic IndexType):$tagIndices, IndexType:$numElements),
         (outs)> {
  let format = "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)";
}

//===- Allocation -----------------------------------------------------------------------------===//

foreach name = ["alloc", "alloca"] in
  def memref_ # name
      : Op<memref, name,
           (ins (Variadic IndexType):$dynamicSizes, (Variadic IndexType):$symbolOperands),
           (outs IsMemRef:$memref), [memref_alignment], [ReadsOnly]> {
    let verify = [(Eq (Length $dynamicSizes), (CountDynamic (ShapeOfType (TypeOf $memref))))];
    let format = "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)";
  }

def memref_realloc
    : Op<memref, "realloc", (ins IsMemRef:$source, (Optional IndexType):$dynamicResultSize),
         (outs IsMemRef:$result), [memref_alignment]> {
  let format = "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` "
               "type($result)";
}

def memref_dealloc : Op<memref, "dealloc", (ins IsAnyMemRef:$memref), (outs)> {
  let format = "$memref attr-dict `:` type($memref)";
}

def memref_alloca_scope
    : Op<memref, "alloca_scope", (ins Region:$bodyRegion), (outs Variadic:$results), [],
    [RunsRegions]> {
  let verify = [(Eq (ParametersOf $bodyRegion), (List)),
                (Eq (YieldedTypes $bodyRegion), (TypesOf $results))];
  let format = "custom<MemRefAllocaScope>";
}

def memref_alloca_scope_return
    : Op<memref, "alloca_scope.return", (ins Variadic:$results), (outs), [], [Terminator, Yields]> {
  let format = "attr-dict ($results^ `:` type($results))?";
}

def memref_global
    : Op<memref, "global", (ins), (outs),
         [sym_name, sym_visibility, memref_type, memref_initial_value, memref_constant,
          memref_alignment]> {
  defvar contents = (TensorType (ShapeOfType memref_type), (ElementType memref_type), ?);
  let verify = [(IsMemRef memref_type), (Eq (CountDynamic (ShapeOfType memref_type)), 0),
                (Matches memref_initial_value,
                         (Or Absent, UnitAttr, (DenseAttr contents, ?), (OpaqueAttr ?, contents)))];
  let format = "($sym_visibility^)? (`constant` $constant^)? "
               "$sym_name `:` custom<MemRefGlobal>($type, $initial_value) attr-dict";
}

def memref_get_global
    : Op<memref, "get_global", (ins), (outs IsMemRef:$result), [memref_name], [Pure]> {
  let format = "$name `:` type($result) attr-dict";
}

//===- Views ----------------------------------------------------------------------------------===//

def memref_cast
    : Op<memref, "cast", (ins IsAnyMemRef:$source), (outs IsAnyMemRef:$dest), [], [Pure]> {
  let verify = [(CastableShapes (TypeOf $source), (TypeOf $dest)),
                (CastableLayouts (TypeOf $source), (TypeOf $dest)),
                (Eq (SpaceOfType (TypeOf $source)), (SpaceOfType (TypeOf $dest)))];
  let format = "$source attr-dict `:` type($source) `to` type($dest)";
}

def memref_memory_space_cast
    : Op<memref, "memory_space_cast", (ins IsAnyMemRef:$source), (outs IsAnyMemRef:$dest), [],
         [Pure]> {
  let verify = [(CastableShapes (TypeOf $source), (TypeOf $dest))];
  let format = "$source attr-dict `:` type($source) `to` type($dest)";
}

def memref_assume_alignment : Op<memref, "assume_alignment", (ins IsMemRef:$memref),
                                 (outs (TypeOf $memref):$result), [memref_assumed], [Pure]> {
  let verify = [(Eq (PopCount memref_assumed), 1)];
  let format = "$memref `,` $alignment attr-dict `:` type($memref)";
}

def memref_distinct_objects : Op<memref, "distinct_objects", (ins (Variadic IsMemRef):$operands),
                                 (outs (Variadic IsMemRef):$results), [], [Pure]> {
  let verify = [(Eq (TypesOf $operands), (TypesOf $results))];
  let format = "$operands attr-dict `:` custom<MemRefSameTypes>(type($operands), type($results))";
}

// An op that picks a window by offsets, sizes and strides, each a mix of numbers and values.
class MemRefWindowOp<string name, dag source>
    : Op<memref, name, !con(source, windowOperands), (outs IsMemRef:$result), windowAttrs, [Pure]>;
defvar sameElementAndSpace = [
  (Eq (ElementType (TypeOf $source)), (ElementType (TypeOf $result))),
  (Eq (SpaceOfType (TypeOf $source)), (SpaceOfType (TypeOf $result)))];

def memref_subview : MemRefWindowOp<"subview", (ins IsMemRef:$source)> {
  let verify = windowChecks # sameElementAndSpace # sliceChecks # [
    (SubviewFits (TypeOf $source), (TypeOf $result), static_offsets, static_sizes, static_strides)];
  let format = "$source `` " # !cast<string>(windowFormat) #
               " attr-dict `:` type($source) `to` type($result)";
}

def memref_reinterpret_cast : MemRefWindowOp<"reinterpret_cast", (ins IsAnyMemRef:$source)> {
  let verify = windowChecks # sameElementAndSpace # [
    (Eq (Length static_offsets), 1), (Eq (Length static_sizes), (RankOfType (TypeOf $result))),
    (Eq (Length static_strides), (Length static_sizes)),
    (Or (Contains (Concat (Concat static_offsets, static_sizes), static_strides), Dynamic),
        (LayoutFits (TypeOf $result), (Last static_offsets), static_sizes, static_strides))];
  let format = "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) "
               "`` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) `` `,` "
               "`strides` `` `:` custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` "
               "type($source) `to` type($result)";
}

def memref_collapse_shape : CollapseShapeOp<memref, IsMemRef>;
def memref_expand_shape : ExpandShapeOp<memref, IsMemRef>;

def memref_reshape : Op<memref, "reshape", (ins IsAnyMemRef:$source, IsMemRef:$shape),
                        (outs IsAnyMemRef:$result), [], [ReadsOnly]> {
  let verify = sameElementAndSpace # [(Eq (RankOfType (TypeOf $shape)), 1),
                                      (IsSignless (ElementType (TypeOf $shape)))];
  let format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
}

def memref_transpose
    : Op<memref, "transpose", (ins IsMemRef:$in), (outs IsMemRef:$result), [memref_permutation],
         [Pure]> {
  let verify = [(Eq (ElementType (TypeOf $in)), (ElementType (TypeOf $result))),
                (Eq (RankOfType (TypeOf $in)), (RankOfType (TypeOf $result))),
                (Matches memref_permutation, (AffineMapAttr (RankOfType (TypeOf $in)), 0, ?)),
                (TransposeFits (TypeOf $in), (TypeOf $result), memref_permutation)];
  let format = "$in custom<MemRefPermutation>($permutation) attr-dict `:` type($in) `to` "
               "type($result)";
}

def memref_view
    : Op<memref, "view", (ins (MemRefType (List ?), I8, ?, ?):$source, IndexType:$byte_shift,
                              (Variadic IndexType):$sizes),
         (outs (MemRefType ?, ?, Absent, ?):$result), [], [Pure]> {
  let verify = [(Eq (Length $sizes), (CountDynamic (ShapeOfType (TypeOf $result)))),
                (Eq (SpaceOfType (TypeOf $source)), (SpaceOfType (TypeOf $result)))];
  let format = "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` "
               "type($result)";
}

//===- Queries --------------------------------------------------------------------------------===//

def memref_dim : Op<memref, "dim", (ins IsAnyMemRef:$source, IndexType:$index),
                    (outs IndexType:$result), [], [Pure]> {
  let format = "attr-dict $source `,` $index `:` type($source)";
}

def memref_rank
    : Op<memref, "rank", (ins IsAnyMemRef:$memref), (outs IndexType:$result), [], [Pure]> {
  let format = "$memref attr-dict `:` type($memref)";
}

// The results are the base, the offset, the sizes and the strides.
def memref_extract_strided_metadata
    : Op<memref, "extract_strided_metadata", (ins IsMemRef:$source), (outs Variadic:$results), [],
         [Pure]> {
  let verify = [
    (Eq (TypesOf $results),
        (Concat (List (MemRefType (List), (ElementType (TypeOf $source)), Absent,
                                  (SpaceOfType (TypeOf $source)))),
                (Repeat IndexType, (Add (Mul (RankOfType (TypeOf $source)), 2), 1))))];
  let format = "$source `:` type($source) `->` type($results) attr-dict";
}

def memref_extract_aligned_pointer_as_index
    : Op<memref, "extract_aligned_pointer_as_index", (ins IsAnyMemRef:$source),
         (outs IndexType:$aligned_pointer), [], [Pure]> {
  let format = "$source `:` type($source) `->` type($aligned_pointer) attr-dict";
}

#endif
