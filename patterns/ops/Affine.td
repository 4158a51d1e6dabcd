// The affine dialect.
#ifndef SPIRULE_OPS_AFFINE
#define SPIRULE_OPS_AFFINE
include "ops/MemRef.td"
include "ops/VectorShapes.td"

def affine : Dialect<"affine"> {
  let directives = ["AffineDma", "AffineFor", "AffineMapCall", "AffineParallel", "AffineSetCall",
                    "AffineSubscripts"];
}

def affine_map : AnyKey<"map">, Required;
def lowerBoundMap : AnyKey<"lowerBoundMap">, Required;
def upperBoundMap : AnyKey<"upperBoundMap">, Required;
def affine_step : IntKey<"step", 0>, Required;
def affine_condition : AnyKey<"condition">, Required;
def static_basis : DenseIntsKey<"static_basis">, Required;
def affine_disjoint : UnitKey<"disjoint">;
foreach name = ["src_map", "dst_map", "tag_map"] in
  def name : AnyKey<name>, Required { let inherent = false; }
// A group is how many results of the map bound one counter.
foreach name = ["lowerBoundsMap", "lowerBoundsGroups", "upperBoundsMap", "upperBoundsGroups"] in
  def name : AnyKey<name>, Required;
def affine_steps : IntArrayKey<"steps">, Required;
// An AtomicRMWKind for each result.
def affine_reductions : IntArrayKey<"reductions">, Required;

// The number of results of an affine map, if it takes these operands.
def MapResultCount : Fn<[Attribute, Values], Int,
    (ins (AffineMapAttr $dims, $symbols, $results), $operands), [
  (If (Eq (Length $operands), (Add $dims, $symbols))), (Length $results)]>;

// The number of dimensions and symbols of an affine map.
def InputCountOfMap : Fn<[Attribute], Int, (ins (AffineMapAttr $dims, $symbols, ?)), [
  (Add $dims, $symbols)]>;

// The number of dimensions and symbols of an integer set.
def InputCountOfSet : Fn<[Attribute], Int, (ins (IntegerSetAttr $dims, $symbols, ?, ?)), [
  (Add $dims, $symbols)]>;

def affine_apply
    : Op<affine, "apply", (ins (Variadic IndexType):$mapOperands), (outs IndexType:$result),
                      [affine_map], [Pure]> {
  let verify = [
    (Needs "a map with one result, and an operand for each of its inputs",
           (Eq (MapResultCount affine_map, $mapOperands), 1))];
  let format = "custom<AffineMapCall>($map, $mapOperands) attr-dict";
}

foreach name = ["min", "max"] in
  def affine_ # name
      : Op<affine, name, (ins (Variadic IndexType):$operands), (outs IndexType:$result),
                          [affine_map], [Pure]> {
    let verify = [
      (Needs "a map with results, and an operand for each of its inputs",
             (Less 0, (MapResultCount affine_map, $operands)))];
    let format = "custom<AffineMapCall>($map, $operands) attr-dict";
  }

defvar oneResultADimension =
    (Needs "one subscript for each dimension of {memref}, and an operand for each input of its map",
           (Eq (MapResultCount affine_map, $indices), (RankOfType (TypeOf $memref))));
defvar affineSubscripts = "$memref `` custom<AffineSubscripts>($map, $indices) attr-dict `:` "
                          "type($memref)";

def affine_load : Op<affine, "load", (ins IsMemRef:$memref, (Variadic IndexType):$indices),
                     (outs (ElementType (TypeOf $memref)):$result), [affine_map], [ReadsOnly]> {
  let verify = [oneResultADimension];
  let format = affineSubscripts;
}

def affine_store
    : Op<affine, "store", (ins ?:$value, IsMemRef:$memref, (Variadic IndexType):$indices),
                      (outs), [affine_map]> {
  let verify = [oneResultADimension, valueIsAnElement];
  let format = "$value `,` " # !cast<string>(affineSubscripts);
}

def affine_vector_load
    : Op<affine, "vector_load", (ins IsMemRef:$memref, (Variadic IndexType):$indices),
         (outs IsRankedVector:$result), [affine_map], [ReadsOnly]> {
  let verify = [
    oneResultADimension,
    (Needs "a vector of the elements of {memref}, not {result}",
           (Eq (ScalarOf (TypeOf $result)), (ElementType (TypeOf $memref))))];
  let format = !strconcat(affineSubscripts, " `,` type($result)");
}

def affine_vector_store
    : Op<affine, "vector_store",
         (ins IsRankedVector:$value, IsMemRef:$memref, (Variadic IndexType):$indices), (outs),
         [affine_map]> {
  let verify = [
    oneResultADimension,
    (Needs "a vector of the elements of {memref}, not {value}",
           (Eq (ScalarOf (TypeOf $value)), (ElementType (TypeOf $memref))))];
  let format = !strconcat("$value `,` ", affineSubscripts, " `,` type($value)");
}

def affine_prefetch : Op<affine, "prefetch", (ins IsMemRef:$memref, (Variadic IndexType):$indices),
                         (outs), [isWrite, localityHint, isDataCache, affine_map]> {
  let verify = [oneResultADimension, localityIsValid];
  let format = "$memref `` custom<AffineSubscripts>($map, $indices) `,` "
               "custom<MemRefPrefetchHints>($isWrite, $localityHint, $isDataCache) attr-dict `:` "
               "type($memref)";
}

// (AfterSubscripted operands, map) is what follows a memref and the inputs of its map.
def AfterSubscripted : Fn<[Values, Attribute], Values,
    (ins (List (Typed IsMemRef:$type), (Rest $others)), $map), [
  (Take:$inputs $others, (InputCountOfMap $map)),
  (If (Eq (MapResultCount $map, $inputs), (RankOfType $type)),
      (Eq (TypesOf $inputs), (Repeat IndexType, (Length $inputs)))),
  (Drop $others, (Length $inputs))]>;

// A source, a target and a tag, each with its subscripts; a count; and perhaps two for a stride.
def affine_dma_start
    : Op<affine, "dma_start", (ins Variadic:$operands), (outs), [src_map, dst_map, tag_map]> {
  let verify = [
    (Needs "a source, a target and a tag, each with its subscripts, and a count",
           (AfterSubscripted:$rest (AfterSubscripted $operands, src_map), dst_map),
           (Is (TypesOf (AfterSubscripted $rest, tag_map)),
               (Or (List IndexType), (List IndexType, IndexType, IndexType))))];
  let format = "custom<AffineDma>";
}

// A tag with its subscripts, and a count.
def affine_dma_wait : Op<affine, "dma_wait", (ins Variadic:$operands), (outs), [tag_map]> {
  let verify = [
    (Needs "a tag with its subscripts, and a count",
           (Eq (TypesOf (AfterSubscripted $operands, tag_map)), (List IndexType)))];
  let format = "custom<AffineDma>";
}

def affine_for
    : Op<affine, "for", (ins (Variadic IndexType):$lowerBoundOperands,
                             (Variadic IndexType):$upperBoundOperands, Variadic:$inits,
                             Region:$region),
         (outs Variadic:$results), [lowerBoundMap, upperBoundMap, affine_step], [RepeatsRegions]> {
  let verify = [
    (Needs "bounds whose maps have results, and an operand for each input",
           (Less 0, (MapResultCount lowerBoundMap, $lowerBoundOperands)),
           (Less 0, (MapResultCount upperBoundMap, $upperBoundOperands))),
    (Needs "a step above 0", (Less 0, affine_step)),
    (Needs "results like its initial values", (SameTypes $inits, $results)),
    (Needs "a body whose arguments are the counter and the loop-carried values",
           (TakesTypes $region, (Concat (List IndexType), (TypesOf $inits))))];
  let format = "custom<AffineFor>";
  let terminators = ["affine.yield"];
}

// (BoundsEach map, groups, operands, count) tells whether the groups split the map's results among
// so many counters.
def BoundsEach : Fn<[Attribute, Attribute, Values, Int], Bool,
    (ins $map, (DenseAttr:$groups (TensorType (List $count), I32, ?), ?), $operands, $count), [
  (ElementsOf:$sizes $groups),
  (And (All (Each:$size $sizes), (Less 0, $size)),
       (Eq (Fold (From:$sum 0), (Each:$n $sizes), (Add $sum, $n)),
           (MapResultCount $map, $operands)))]>;

// Whether the reduction of this number works on the type.
def ReductionTakes : Fn<[Int, Type], Bool, (ins $number, $type), [
  (Cast:$kind AtomicRMWKind, $number),
  (And (LessU $number, !size(atomicRMWKinds)),
       (Or (Eq $kind, AtomicRMWKind_assign),
           (AtomicKindTakes $kind, (Cond (IsInteger $type), I32, $type))))]>;

// The operands are the inputs of the lower bounds' map, and then those of the upper bounds'.
def affine_parallel
    : Op<affine, "parallel", (ins (Variadic IndexType):$mapOperands, Region:$region),
         (outs Variadic:$results),
         [affine_reductions, lowerBoundsMap, lowerBoundsGroups, upperBoundsMap, upperBoundsGroups,
          affine_steps]> {
  let verify = [
    (Needs "a lower bound, an upper bound and a step above 0 for each counter",
           (InputCountOfMap:$lower lowerBoundsMap), (Length:$count affine_steps),
           (BoundsEach lowerBoundsMap, lowerBoundsGroups, (Take $mapOperands, $lower), $count),
           (BoundsEach upperBoundsMap, upperBoundsGroups, (Drop $mapOperands, $lower), $count),
           (All (Each:$step affine_steps), (Less 0, $step)),
           (TakesTypes $region, (Repeat IndexType, $count))),
    (Needs "one reduction for each result, which applies to its type",
           (All (Each:$kind affine_reductions), (Each:$type (TypesOf $results)),
                (ReductionTakes $kind, $type)))];
  let format = "custom<AffineParallel>";
  let terminators = ["affine.yield"];
}

def affine_if
    : Op<affine, "if", (ins (Variadic IndexType):$operands, Region:$thenRegion, Region:$elseRegion),
         (outs Variadic:$results), [affine_condition], [RunsRegions]> {
  let verify = [
    (Needs "an integer set, and an operand for each of its inputs",
           (Eq (InputCountOfSet affine_condition), (Length $operands))),
    (Needs "a region without arguments", (Is (ParametersOf $thenRegion), (List))),
    (Needs "an else region without arguments, or neither that nor results",
           (Is (OrElse (ParametersOf $elseRegion), $results), (List)))];
  let format = "custom<AffineSetCall>($condition, $operands) arrow(type($results)) "
               "custom<Terminated>($thenRegion, affine.yield) "
               "(`else` custom<Terminated>($elseRegion, affine.yield)^)? attr-dict";
  let terminators = ["affine.yield"];
}

def affine_yield : ListTerminator<affine, "yield", "operands"> {
  let parents = ["affine.for"];
  let verify = [yieldsParentResults];
}

defvar basisFits = [
  (Needs "an operand for each size that is no number, and sizes above 0",
         (Eq (Length $dynamic_basis), (CountDynamic static_basis)),
         (All (Each:$size static_basis), (Or (Less 0, $size), (Eq $size, Dynamic)))),
  (Needs "indices, and a size for each or for all but the first", (Less 0, (Length $multi_index)),
         (Is (Sub (Length $multi_index), (Length static_basis)), (Or 0, 1)))];

def affine_delinearize_index
    : Op<affine, "delinearize_index",
         (ins IndexType:$linear_index, (Variadic IndexType):$dynamic_basis),
         (outs (Variadic IndexType):$multi_index), [static_basis], [Pure]> {
  let verify = basisFits;
  let format = "$linear_index `into` "
               "custom<DynamicIndexList>($dynamic_basis, $static_basis, parens) attr-dict `:` "
               "type($multi_index)";
}

def affine_linearize_index
    : Op<affine, "linearize_index",
         (ins (Variadic IndexType):$multi_index, (Variadic IndexType):$dynamic_basis),
         (outs IndexType:$linear_index), [static_basis, affine_disjoint], [Pure]> {
  let verify = basisFits;
  let format = "(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by` "
               "custom<DynamicIndexList>($dynamic_basis, $static_basis, parens) attr-dict `:` "
               "type($linear_index)";
}

#endif
