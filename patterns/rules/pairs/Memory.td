// Pairs of words in memory, where each word is accessed by itself.
#ifndef SPIRULE_RULES_PAIRS_MEMORY
#define SPIRULE_RULES_PAIRS_MEMORY
include "rules/memref/Allocation.td"
include "rules/memref/Runs.td"
include "rules/pairs/Types.td"

defvar pairedScalar = (Held Holding_Paired);

def UnitOfPair : Rule<(UnitFor pairedScalar, ?), [(Use I32)], [UnitOfScalar, UnitOfCompound]>;

def LoadPair : Rule<(LoadFrom pairedScalar:$type, $base, $member, $offset, $access), [
  (PairOf $type, (LoadRun I32, 2, $base, $member, (Scaled $offset, 2), $access))],
  [LoadAsHeld, LoadEncoded, LoadFromWord, LoadFromLane, LoadByComponents, LoadSpread,
   LoadElementInChunks]>;

def StorePair : Rule<(StoreTo pairedA, $base, $member, $offset, $access), [
  (StoreRun (UnsignedWords $a), $base, $member, (Scaled $offset, 2), $access)],
  [StoreAsHeld, StoreEncoded, StoreToWord, StoreByComponents, StoreSpread, StoreElementInChunks]>;

// An f64 that lies in smaller units, as in a view of bytes, goes by its bits.
defvar isDoubleWithoutInt64 = (If (Eq $type, F64), (IsPaired I64));
def LoadDoubleAsPair : LoadCase<Stored_Spread, [
  isDoubleWithoutInt64,
  (As F64, (arith_bitcast (LoadFrom I64, $base, $member, $offset, $access)))],
  [LoadSpread, LoadPair]>;
def StoreDoubleAsPair : StoreCase<Stored_Spread, [
  isDoubleWithoutInt64,
  (StoreTo (As I64, (arith_bitcast $value)), $base, $member, $offset, $access)],
  [StoreSpread, StorePair]>;

def InitialPairs
    : Rule<(InitialUnits (DenseAttr:$dense ?, $numbers), pairedScalar,
                         (TensorType:$array (List $count), ?, ?)), [
  (TensorType:$words (List $count), I32, Absent),
  (InitialUnits (Cond (Eq $numbers, (List 0)), (DenseAttr $words, $numbers),
                      (DenseOf $words, (WordsOfNumbers (ElementsOf $dense)))), I32, $array)],
  [InitialSplat, InitialElements]>;

def RefuseSharedPair : Rule<
    (UpdateFrom (Typed pairedScalar), (Typed (PointerType ?, (Not privateClass))), ?, ?), [
  (Refuse "an atomic update of more than 32 bits needs the Int64 and Int64Atomics capabilities")],
  [UpdateSharedMemory]>;

#endif
