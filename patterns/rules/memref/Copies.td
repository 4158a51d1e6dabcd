// Ops that move many elements. Each invocation that meets one moves them all.
#ifndef SPIRULE_RULES_MEMREF_COPIES
#define SPIRULE_RULES_MEMREF_COPIES
include "ops/SCF.td"
include "rules/memref/Allocation.td"
include "rules/memref/Views.td"

// A converted index as a source value.
def AsIndex : Builder<[Value], Value, (ins $index), [(Lift IndexType, $index)]>;

// (CopyWindow source, from, target, to, sizes, sourceStrides, targetStrides) copies between two
// offsets, with a loop for each size. All but the memrefs are converted.
def CopyWindow : Builder<[Value, Value, Value, Value, Values, Values, Values], Nothing>;
def CopyOneElement : Rule<(CopyWindow $source, $from, $target, $to, (List), ?, ?), [
  (StoreAt (LoadAt $source, $from, PlainAccess), $target, $to, PlainAccess)]>;
def CopyInLoop : Rule<(CopyWindow $source, $from, $target, $to, (List $size, (Rest $sizes)),
                                  (List $fromStep, (Rest $fromSteps)),
                                  (List $toStep, (Rest $toSteps))), [
  (As (List), (scf_for (AsIndex (IndexConstant 0)), (AsIndex $size), (AsIndex (IndexConstant 1)),
                       (List), (Within
    (Parameters:$i (List IndexType)),
    (CopyWindow $source, (Displaced $from, $i, (List $fromStep)), $target,
                (Displaced $to, $i, (List $toStep)),
                $sizes, $fromSteps, $toSteps),
    (scf_yield))))]>;

// (CopyCorner source, target, sizes) copies from the first element of one to that of the other.
def CopyCorner : Builder<[Value, Value, Values], Nothing, (ins $source, $target, $sizes), [
  (CopyWindow $source, (OffsetOf $source), $target, (OffsetOf $target), $sizes, (StridesOf $source),
              (StridesOf $target))]>;

let group = CompileOnly in {
  def LowerCopy : Rule<(memref_copy $source, $target), [
    (RankedSource:$from $source), (CopyCorner $from, (RankedSource $target), (SizesOf $from))]>;

  def LowerRealloc : Rule<(memref_realloc:$op $source, $size, (memref_alignment ?)), [
    (Allocated:$new $op, $size),
    (CopyCorner $source, $new,
                (List (Lowered (arith_minsi (SizeOfDim $source, 0), (SizeOfDim $new, 0))))),
    (Use $new)]>;

  // The transfer is done when it has started, so there is nothing to wait for.
  def LowerDmaStart : Rule<(memref_dma_start (List $source, (Rest $afterSource))), [
    (RankOfType:$sourceRank (TypeOf $source)),
    (Is (Drop $afterSource, $sourceRank), (List $target, (Rest $afterTarget))),
    (RankOfType:$targetRank (TypeOf $target)),
    (Is (Drop $afterTarget, $targetRank), (List $count, $tag, (Rest $afterTag))),
    (Eq:$strided (Length $afterTag), (Add (RankOfType (TypeOf $tag)), 2)),
    (If (Eq (ElementType (TypeOf $source)), (ElementType (TypeOf $target)))),
    (Cond:$size $strided, (Refuse "what a strided transfer means depends on the DMA engine"),
                (Lowered $count)),
    (List:$step (IndexConstant 1)),
    (CopyWindow $source, (OffsetInBase $source, (Take $afterSource, $sourceRank)),
                $target, (OffsetInBase $target, (Take $afterTarget, $targetRank)), (List $size),
                $step, $step)]>;
  def EraseDmaWait : Rule<(memref_dma_wait ?, ?, ?), [(List)]>;

  // A hint that SPIR-V has no word for.
  def ErasePrefetch : Rule<(memref_prefetch ?, ?, OtherAttrs), [(List)]>;
}

#endif
