// The accesses that a rule may find around one of a memref. Each is to the same memref, at indices
// that differ in the last.
#ifndef SPIRULE_PROOFS_NEIGHBOURS
#define SPIRULE_PROOFS_NEIGHBOURS
include "proofs/Transfers.td"
include "rules/optimise/Groups.td"

defvar accessed = (Or (memref_load $memref, $_indices), (memref_store ?, $memref, $_indices),
                      (vector_load $memref, $_indices), (vector_store ?, $memref, $_indices));
defm IsLoad : Define<[Value], Bool, (ins $access), [
  (Matches $access, (Or memref_load, vector_load))]>;

// How many elements an access covers, if they are in a row.
defm ElementsCovered : Define<[Value], Int, (ins (And $access, accessed)), [
  (TypeOf:$type (Cond (IsLoad $access), $access, (At (OperandsOf $access), 0))),
  (Cond (Eq $type, (ElementType (TypeOf $memref))), 1,
        (Do (Is (VectorShape $type), (List $lanes)),
            (If (Or (Eq $lanes, 1), (Eq (NumberOf (Last (DescribedStrides $memref))), 1))),
            $lanes))]>;

// (AccessBeside access, loads, distance, extent)
defm AccessBeside : DefineBuilder<[Value, Bool, Int, Int], Value,
                                  (ins accessed, $loads, $distance, $extent), [
  (ElementType:$element (TypeOf $memref)),
  (If (Or (And (Eq $distance, 0), (Eq $extent, 1)),
          (Eq (NumberOf (Last (DescribedStrides $memref))), 1)),
      (Or (Eq $extent, 1), (Not (IsVector $element)))),
  (Cond:$at (Eq $distance, 0), $_indices, (AlongLast $_indices, (IndexScalar $distance))),
  (Cond:$type (Eq $extent, 1), $element, (VectorType (List $extent), $element)),
  (AnyMemoryAccess:$operands),
  (Cond (Eq $extent, 1),
        (Cond $loads, (As $type, (memref_load $memref, $at, (memref_memory_access $operands))),
              (memref_store (AnyDefined $type), $memref, $at, (memref_memory_access $operands))),
        (Cond $loads, (As $type, (vector_load $memref, $at, (memref_memory_access $operands))),
              (vector_store (AnyDefined $type), $memref, $at, (memref_memory_access $operands))))]>;

defvar eitherTruth = (Eq (EachOf (Range 2)), 0);

defm AnyEarlierAccess : DefineBuilder<[Value, Int], Value, (ins $access, $distance), [
  (ElementsCovered:$own $access),
  (AsBefore "EarlierAccess", (List $access), $distance, (Within
    (UpTo:$extent (EachOf (Cond (Matches $own, (Or 1, 3)), (List 1, 3), (List 1, $own, 3))),
                  "elements"),
    (Earlier (Within (AccessBeside $access, eitherTruth, (Sub $distance, (EachOf (Range $extent))),
                                   $extent)))))]>;
def : StandInEverywhere<EarlierAccess, AnyEarlierAccess>;
defm AnyEarlierStore : DefineBuilder<[Value, Int], Value, (ins $access, $distance), [
  (AnyEarlierAccess:$earlier $access, $distance), (Unless (IsLoad $earlier)), (Use $earlier)]>;
def : StandInEverywhere<EarlierStore, AnyEarlierStore>;

defm MemRefOfAccess : Define<[Value], Value, (ins accessed), [(Use $memref)]>;
def : StandInEverywhere<MemoryOf, MemRefOfAccess>;

defm FirstCellOf : DefineBuilder<[Value], Value, (ins accessed), [(CellAt $memref, $_indices)]>;
defm DistanceInCells : DefineBuilder<[Value, Value], Int, (ins $from, $to), [
  (Div (KnownGap (FirstCellOf $from), (FirstCellOf $to)),
       (ScalarsIn (ElementType (TypeOf (MemRefOfAccess $from)))))]>;
def : StandInEverywhere<Distance, DistanceInCells>;

// A place counts from its memref's first element where the type leaves the offset open.
defm OffsetInMemory : DefineBuilder<[Value, Int], Int, (ins accessed, $modulus), [
  (Sub:$offset (NumberOf (OffsetAt $memref, $_indices)),
               (Cond (Eq (At (FieldsOfType (TypeOf $memref)), 0), Dynamic),
                     (NumberOf (DescribedOffset $memref)), 0)),
  (At (Range $modulus), (BitAnd $offset, (Sub $modulus, 1)))]>;
def : StandInEverywhere<OffsetModulo, OffsetInMemory>;

// The shortest run, and one twice as long. The others are as wide as the first access or are single
// elements, and come in either order.
defm AnyRun : DefineBuilder<[Value, Int, Int], Values, (ins $access, $least, $most), [
  (ElementsCovered:$own $access),
  (Filter:$lengths (Each:$n (List 2, 4, 8)),
                   (And (AtMost $least, $n), (AtMost $n, $most), (Less $own, $n))),
  (UpTo:$length (EachOf (Take $lengths, (Min (Length $lengths), 2))), "elements"),
  (OffsetInMemory:$before $access, $length), (Suppose (AtMost (Add $before, $own), $length)),
  (Cond:$extent (And (Less 1, $own), (Eq (Rem $length, $own), 0), (Eq (Rem $before, $own), 0),
                     eitherTruth), $own, 1),
  (Filter:$starts (Each:$k (Range $length)),
                  (And (Eq (Rem $k, $extent), 0), (Not (LessU (Sub $k, $before), $own)))),
  (Concat (List $access),
          (Map (Each:$start (Cond eitherTruth, $starts, (Reverse $starts))),
               (Later (Within (AccessBeside $access, (IsLoad $access), (Sub $start, $before),
                                            $extent)))))]>;
def : StandInEverywhere<RunFrom, AnyRun>;

defm SizesAreFound : Claim<[
  (AnySource:$memref (EachOf (List fixedMatrix, openMatrix))),
  (EnsureSame (Last (DescribedSizes $memref)), (SizeValue $memref, 1), "the size")], inCells>;

// These only make a rule decline, and would have a proof try whatever may lie behind a memref.
defm NeverHolds : Define<[Value], Bool, (ins ?), [(Use false)]>;
defm HasNoOperands : Define<[Value], Bool, (ins $access), [
  (Eq (memref_memory_access $access), Absent)]>;
def : StandInEverywhere<IsPrivateMemory, NeverHolds>;
def : StandInEverywhere<WaitsForLoop, NeverHolds>;
def : StandInEverywhere<IsOrdinary, HasNoOperands>;

#endif
