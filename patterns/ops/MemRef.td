// The memref dialect.
#ifndef SPIRULE_OPS_MEMREF
#define SPIRULE_OPS_MEMREF
include "ops/Builtin.td"
include "ops/MemRefLayout.td"

def memref : Dialect<"memref"> {
  let directives = ["MemRefDmaStart", "MemRefGlobal", "MemRefPermutation", "MemRefPrefetchHints",
                    "MemRefSameTypes"];
}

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

defm IsAnyMemRef : TypeClass<(Or (MemRefType ?, ?, ?, ?), (UnrankedMemRefType ?, ?)), "a memref">;

//===- Accesses -------------------------------------------------------------------------------===//

defvar memrefAccessAttrs = [memref_nontemporal, memref_alignment, memref_memory_access];
defvar oneIndexADimension = (Needs "one index for each dimension of {memref}",
                                   (Eq (Length $indices), (RankOfType (TypeOf $memref))));
defvar valueIsAnElement = (Needs "a value like the elements of {memref}, not {value}",
                                 (Eq (TypeOf $value), (ElementType (TypeOf $memref))));
defvar alignmentIsValid =
    (Needs "an alignment that is a power of two, not {alignment}", (IsAlignment memref_alignment));
defvar localityIsValid = (Needs "a locality from 0 to 3", (LessU localityHint, 4));

def memref_load : Op<memref, "load", (ins IsMemRef:$memref, (Variadic IndexType):$indices),
                     (outs (ElementType (TypeOf $memref)):$result), memrefAccessAttrs,
                     [ReadsOnly]> {
  let verify = [oneIndexADimension, alignmentIsValid];
  let format = "$memref `[` $indices `]` attr-dict `:` type($memref)";
}

def memref_store
    : Op<memref, "store", (ins ?:$value, IsMemRef:$memref, (Variadic IndexType):$indices), (outs),
         memrefAccessAttrs> {
  let verify = [valueIsAnElement, oneIndexADimension, alignmentIsValid];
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
  let verify = [
    valueIsAnElement, oneIndexADimension,
    (Needs "a kind of update that applies to {value}",
           (AtomicKindTakes memref_kind, (TypeOf $value)))];
  let format = "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` "
               "type($memref) `)` `->` type($result)";
}

def memref_generic_atomic_rmw
    : Op<memref, "generic_atomic_rmw",
         (ins IsMemRef:$memref, (Variadic IndexType):$indices, Region:$atomic_body),
         (outs (ElementType (TypeOf $memref)):$result)> {
  let verify = [
    oneIndexADimension,
    (Needs "elements that are signless integers or floats",
           (Matches (TypeOf $result), (Or (IntType ?), IsFloat))),
    (Needs "a body that takes one element", (TakesTypes $atomic_body, (List (TypeOf $result))))];
  let format = "$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict";
  let terminators = ["memref.atomic_yield"];
}

def memref_atomic_yield
    : Op<memref, "atomic_yield", (ins ?:$result), (outs), [], [Terminator, Yields]> {
  let format = "$result attr-dict `:` type($result)";
  let verify = [yieldsParentResults];
  let parents = ["memref.generic_atomic_rmw"];
}

def memref_copy : Op<memref, "copy", (ins IsAnyMemRef:$source, IsAnyMemRef:$target), (outs)> {
  let verify = [
    (Needs "memrefs of one shape and element type",
           (CastableShapes (TypeOf $source), (TypeOf $target)))];
  let format = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
}

def memref_prefetch : Op<memref, "prefetch", (ins IsMemRef:$memref, (Variadic IndexType):$indices),
                         (outs), [isWrite, localityHint, isDataCache]> {
  let verify = [oneIndexADimension, localityIsValid];
  let format = "$memref `[` $indices `]` `,` "
               "custom<MemRefPrefetchHints>($isWrite, $localityHint, $isDataCache) attr-dict `:` "
               "type($memref)";
}

// What follows a memref and its indices.
def AfterIndexed : Fn<[Types], Types, (ins (List IsMemRef:$type, (Rest $others))), [
  (If (Eq (Take $others, (RankOfType $type)), (Repeat IndexType, (RankOfType $type)))),
  (Drop $others, (RankOfType $type))]>;

def memref_dma_start : Op<memref, "dma_start", (ins Variadic:$operands), (outs)> {
  let format = "custom<MemRefDmaStart>";
  let verify = [
    (Needs "a source, a target, a count and a tag, each memref with its indices",
           (Is (AfterIndexed (AfterIndexed (TypesOf $operands))), (List IndexType, (Rest $tag))),
           (Is (AfterIndexed $tag), (Or (List), (List IndexType, IndexType))))];
}

def memref_dma_wait
    : Op<memref, "dma_wait",
         (ins IsMemRef:$tagMemRef, (Variadic IndexType):$tagIndices, IndexType:$numElements),
         (outs)> {
  let format = "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)";
  let verify = [
    (Needs "one index for each dimension of {tagMemRef}",
           (Eq (Length $tagIndices), (RankOfType (TypeOf $tagMemRef))))];
}

//===- Allocation -----------------------------------------------------------------------------===//

defvar sizesAllocation = [
  (Needs "one size for each `?` in the shape of {memref}",
         (Eq (Length $dynamicSizes), (CountDynamic (ShapeOfType (TypeOf $memref))))),
  (Needs "one symbol for each that the layout of {memref} takes",
         (Eq (Length $symbolOperands), (LayoutSymbols (TypeOf $memref))))];

foreach name = ["alloc", "alloca"] in
  def memref_ # name
      : Op<memref, name,
           (ins (Variadic IndexType):$dynamicSizes, (Variadic IndexType):$symbolOperands),
           (outs IsMemRef:$memref), [memref_alignment], [ReadsOnly]> {
    let verify = sizesAllocation # [alignmentIsValid];
    let format = "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)";
    let resultNames = [name];
  }

def memref_realloc
    : Op<memref, "realloc", (ins IsMemRef:$source, (Optional IndexType):$dynamicResultSize),
         (outs IsMemRef:$result), [memref_alignment]> {
  let format = "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` "
               "type($result)";
  let verify = [
    (Needs "memrefs of one dimension and no layout, with one element type and memory space",
           (Is (TypeOf $source), (MemRefType (List ?), $element, Absent, $space)),
           (Is (TypeOf $result), (MemRefType (List $size), $element, Absent, $space))),
    (Needs "a size just if its result has a `?`",
           (Eq (Length $dynamicResultSize), (CountDynamic (List $size)))),
    alignmentIsValid];
}

def memref_dealloc : Op<memref, "dealloc", (ins IsAnyMemRef:$memref), (outs)> {
  let format = "$memref attr-dict `:` type($memref)";
}

def memref_alloca_scope
    : Op<memref, "alloca_scope", (ins Region:$bodyRegion), (outs Variadic:$results), [],
    [RunsRegions]> {
  let verify = [(Needs "a region without arguments", (Is (ParametersOf $bodyRegion), (List)))];
  let format = "arrow-parens(type($results)) "
               "custom<Terminated>($bodyRegion, memref.alloca_scope.return) attr-dict";
  let terminators = ["memref.alloca_scope.return"];
}

def memref_alloca_scope_return : ListTerminator<memref, "alloca_scope.return", "results"> {
  let parents = ["memref.alloca_scope"];
  let verify = [yieldsParentResults];
}

def memref_global
    : Op<memref, "global", (ins), (outs),
         [sym_name, sym_visibility, memref_type, memref_initial_value, memref_constant,
          memref_alignment]> {
  defvar contents = (TensorType (ShapeOfType memref_type), (ElementType memref_type), ?);
  let verify = [
    (Needs "a memref with a static shape, not {type}", (IsMemRef memref_type),
           (Eq (CountDynamic (ShapeOfType memref_type)), 0)),
    (Needs "an initial value with the shape and the elements of {type}",
           (Is memref_initial_value,
               (Or Absent, UnitAttr, (DenseAttr contents, ?), (OpaqueAttr ?, contents),
                   (DenseResourceAttr ?, contents, ?)))),
    alignmentIsValid];
  let format = "($sym_visibility^)? (`constant` $constant^)? "
               "$sym_name `:` custom<MemRefGlobal>($type, $initial_value) attr-dict";
}

def memref_get_global
    : Op<memref, "get_global", (ins), (outs IsMemRef:$result), [memref_name], [Pure]> {
  let format = "$name `:` type($result) attr-dict";
  let verify = [
    (Needs "the type of {name}, {symbol}",
           (Eq (memref_type $symbol), (TypeOf $result)))];
}

//===- Views ----------------------------------------------------------------------------------===//

def memref_cast
    : Op<memref, "cast", (ins IsAnyMemRef:$source), (outs IsAnyMemRef:$dest), [], [Pure]> {
  let verify = [
    (Needs "types whose known sizes, strides and offsets agree, with one element type and space",
           (CastableShapes (TypeOf $source), (TypeOf $dest)),
           (CastableLayouts (TypeOf $source), (TypeOf $dest)),
           (Eq (SpaceOfType (TypeOf $source)), (SpaceOfType (TypeOf $dest)))),
    (Needs "a rank on at least one side",
           (Or (IsMemRef (TypeOf $source)), (IsMemRef (TypeOf $dest))))];
  let format = "$source attr-dict `:` type($source) `to` type($dest)";
  let resultNames = ["cast"];
}

def memref_memory_space_cast
    : Op<memref, "memory_space_cast", (ins IsAnyMemRef:$source), (outs IsAnyMemRef:$dest), [],
         [Pure]> {
  let verify = [
    (Needs "types that differ in their memory space alone",
           (OrElse (Do (Is (TypeOf $source), (MemRefType $shape, $element, $layout, ?)),
                       (Matches (TypeOf $dest), (MemRefType $shape, $element, $layout, ?))),
                   (Matches (TypeOf $dest),
                            (UnrankedMemRefType (ElementType (TypeOf $source)), ?))))];
  let format = "$source attr-dict `:` type($source) `to` type($dest)";
  let resultNames = ["memspacecast"];
}

def memref_assume_alignment : Op<memref, "assume_alignment", (ins IsMemRef:$memref),
                                 (outs (TypeOf $memref):$result), [memref_assumed], [Pure]> {
  let verify = [
    (Needs "an alignment that is a power of two, not {alignment}",
           (Eq (PopCount memref_assumed), 1))];
  let format = "$memref `,` $alignment attr-dict `:` type($memref)";
  let resultNames = ["assume_align"];
}

def memref_distinct_objects : Op<memref, "distinct_objects", (ins (Variadic IsMemRef):$operands),
                                 (outs (Variadic IsMemRef):$results), [], [Pure]> {
  let verify = [
    (Needs "operands, and results like them", (Less 0, (Length $operands)),
           (SameTypes $operands, $results))];
  let format = "$operands attr-dict `:` custom<MemRefSameTypes>(type($operands), type($results))";
}

// An op that picks a window by offsets, sizes and strides, each a mix of numbers and values.
class MemRefWindowOp<string name, dag source>
    : Op<memref, name, !con(source, windowOperands), (outs IsMemRef:$result), windowAttrs, [Pure]> {
  let resultNames = [name];
}
defvar sameElementAndSpace = [
  (Needs "a result with the element type and the memory space of its source",
         (Eq (ElementType (TypeOf $source)), (ElementType (TypeOf $result))),
         (Eq (SpaceOfType (TypeOf $source)), (SpaceOfType (TypeOf $result))))];

def memref_subview : MemRefWindowOp<"subview", (ins IsMemRef:$source)> {
  let verify = SliceChecks<(TypeOf $source)>.checks # sameElementAndSpace # [
    (Needs "a result with the sizes, strides and offset of the slice",
           (SubviewFits (TypeOf $source), (TypeOf $result), static_offsets, static_sizes,
                        static_strides))];
  let format = "$source `` " # !cast<string>(windowFormat) #
               " attr-dict `:` type($source) `to` type($result)";
}

def memref_reinterpret_cast : MemRefWindowOp<"reinterpret_cast", (ins IsAnyMemRef:$source)> {
  let verify = windowChecks # sameElementAndSpace # [
    (Needs "one offset, and a size and a stride for each dimension of {result}",
           (Eq (Length static_offsets), 1), (Eq (Length static_strides), (Length static_sizes)),
           (Eq (Length static_sizes), (RankOfType (TypeOf $result)))),
    (Needs "a result with the offset, sizes and strides that it gives",
           (SizesAgree (FieldsOfType (TypeOf $result)),
                       (Concat (Concat static_offsets, static_sizes), static_strides)))];
  let format = "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) "
               "`` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) `` `,` "
               "`strides` `` `:` custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` "
               "type($source) `to` type($result)";
}

class ReshapedLayout<Fn fits> {
  list<dag> checks = [
    (Needs "a result with the memory space of its source, and the layout that follows from it",
           (Eq (SpaceOfType (TypeOf $src)), (SpaceOfType (TypeOf $result))),
           (fits (TypeOf $src), (TypeOf $result), reassociation))];
}
def memref_collapse_shape
    : CollapseShapeOp<memref, IsMemRef, "collapse_shape", ReshapedLayout<CollapseFits>.checks>;
def memref_expand_shape
    : ExpandShapeOp<memref, IsMemRef, "expand_shape", ReshapedLayout<ExpandFits>.checks>;

def memref_reshape : Op<memref, "reshape", (ins IsAnyMemRef:$source, IsMemRef:$shape),
                        (outs IsAnyMemRef:$result), [], [ReadsOnly]> {
  let verify = sameElementAndSpace # [
    (Needs "memrefs without a layout",
           (All (Each:$type (List (TypeOf $source), (TypeOf $result))),
                (Not (Matches $type, (MemRefType ?, ?, (Not Absent), ?))))),
    (Needs "a shape of one integer for each dimension of its result",
           (Is (TypeOf $shape), (MemRefType (List $count), IsSignless, ?, ?)),
           (Eq (OrElse (RankOfType (TypeOf $result)), $count), $count))];
  let format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  let resultNames = ["reshape"];
}

def memref_transpose
    : Op<memref, "transpose", (ins IsMemRef:$in), (outs IsMemRef:$result), [memref_permutation],
         [Pure]> {
  let verify = [
    (Needs "a result with the element type and the memory space of its source",
           (Eq (ElementType (TypeOf $in)), (ElementType (TypeOf $result))),
           (Eq (SpaceOfType (TypeOf $in)), (SpaceOfType (TypeOf $result)))),
    (Needs "a permutation, and a result with the sizes and strides that it gives",
           (TransposeFits (TypeOf $in), (TypeOf $result), memref_permutation))];
  let format = "$in custom<MemRefPermutation>($permutation) attr-dict `:` type($in) `to` "
               "type($result)";
  let resultNames = ["transpose"];
}

def memref_view
    : Op<memref, "view", (ins IsMemRef:$source, IndexType:$byte_shift, (Variadic IndexType):$sizes),
         (outs IsMemRef:$result), [], [Pure]> {
  let verify = [
    (Needs "a source of bytes with one dimension and no layout",
           (Is (TypeOf $source), (MemRefType (List ?), I8, Absent, $space))),
    (Needs "a result without a layout, in the memory space of its source",
           (Is (TypeOf $result), (MemRefType $shape, ?, Absent, $space))),
    (Needs "one size for each `?` in the shape of {result}",
           (Eq (Length $sizes), (CountDynamic $shape)))];
  let format = "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` "
               "type($result)";
  let resultNames = ["view"];
}

//===- Queries --------------------------------------------------------------------------------===//

def memref_dim : Op<memref, "dim", (ins IsAnyMemRef:$source, IndexType:$index),
                    (outs IndexType:$result), [], [Pure]> {
  let format = "attr-dict $source `,` $index `:` type($source)";
  let verify = [
    (Needs "a memref with a dimension", (Less 0, (OrElse (RankOfType (TypeOf $source)), 1)))];
  let resultNames = ["dim"];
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
    (Needs "a base, an offset, and a size and a stride for each dimension as its results",
      (Eq (TypesOf $results),
          (Concat (List (MemRefType (List), (ElementType (TypeOf $source)), Absent,
                                    (SpaceOfType (TypeOf $source)))),
                  (Repeat IndexType, (Add (Mul (RankOfType (TypeOf $source)), 2), 1)))))];
  let format = "$source `:` type($source) `->` type($results) attr-dict";
}

def memref_extract_aligned_pointer_as_index
    : Op<memref, "extract_aligned_pointer_as_index", (ins IsAnyMemRef:$source),
         (outs IndexType:$aligned_pointer), [], [Pure]> {
  let format = "$source `:` type($source) `->` type($aligned_pointer) attr-dict";
  let resultNames = ["intptr"];
}

#endif
