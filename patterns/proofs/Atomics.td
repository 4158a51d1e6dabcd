// Atomic updates. Memory is anything at all at the moment when one takes effect, so what other
// invocations did before is covered; their order is not.
#ifndef SPIRULE_PROOFS_ATOMICS
#define SPIRULE_PROOFS_ATOMICS
include "proofs/MemRefs.td"
include "rules/memref/Atomics.td"

//===- SPIR-V ---------------------------------------------------------------------------------===//

multiclass Updates<list<Op> ops, dag operands, dag new> : Means<ops, operands, [
  (BytesRead:$old $pointer, resultType), (BytesWritten $pointer, new), (List $old)]>;
defvar atomicPairs = [
  ["AtomicAnd", "andi"], ["AtomicOr", "ori"], ["AtomicXor", "xori"], ["AtomicIAdd", "addi"],
  ["AtomicISub", "subi"], ["AtomicSMax", "maxsi"], ["AtomicSMin", "minsi"], ["AtomicUMax", "maxui"],
  ["AtomicUMin", "minui"], ["EXT_AtomicFAdd", "addf"], ["EXT_AtomicFMax", "maxnumf"],
  ["EXT_AtomicFMin", "minnumf"]];
foreach pair = atomicPairs in
  defm Atomic : Updates<[!cast<Op>("spirv_" # pair[0])], (ins $pointer, $value),
                        (!cast<Op>("arith_" # pair[1]) $old, $value)>;
defm Atomic : Updates<[spirv_AtomicExchange], (ins $pointer, $value), (Use $value)>;
defm Atomic : Updates<[spirv_AtomicIIncrement], (ins $pointer), (arith_addi $old, 1)>;
defm Atomic : Updates<[spirv_AtomicIDecrement], (ins $pointer), (arith_subi $old, 1)>;

// (Exchanged pointer, expected, new) gives what was there. It writes nothing unless that is equal.
defm Exchanged : DefineBuilder<[Value, Value, Value], Value, (ins $pointer, $expected, $new), [
  (BytesRead:$old $pointer, (TypeOf $new)),
  (When (Eq (DefinedNumber $old), (DefinedNumber $expected)), (BytesWritten $pointer, $new)),
  (Use $old)]>;
defvar exchanges = [spirv_AtomicCompareExchange, spirv_AtomicCompareExchangeWeak];
defm Atomic : Means<exchanges, (ins $pointer, $new, $expected), [
  (List (Exchanged $pointer, $expected, $new))]>;

defvar atomicInteger = (EachOf:$type (List I32, (SignedType 32), I64));
foreach op = [spirv_AtomicLoad, spirv_AtomicIIncrement, spirv_AtomicIDecrement] in
  def Any_ # op : Rule<(Instance op, ?), [atomicInteger, (op (AnyWordPointer $type))]>;
foreach name = !foreach(pair, atomicPairs, pair[0]) # ["AtomicExchange", "AtomicStore"] in
  def Any # name : Rule<(Instance !cast<Op>("spirv_" # name), ?), [
    !if(!eq(!find(name, "EXT"), 0), (Use:$type F32), atomicInteger),
    (!cast<Op>("spirv_" # name) (AnyWordPointer $type), (AnyDefined $type))]>;
foreach op = exchanges in
  def Any_ # op : Rule<(Instance op, ?), [
    atomicInteger, (op (AnyWordPointer $type), (AnyDefined $type), (AnyDefined $type))]>;

//===- memref ---------------------------------------------------------------------------------===//

// (UpdatedUnder kind, old, value)
def UpdatedUnder : Builder<[AtomicRMWKind, Value, Value], Value>;
def UpdatedUnderAssign : Rule<(UpdatedUnder AtomicRMWKind_assign, ?, $value), [(Use $value)]>;
foreach kind = !filter(name, atomicRMWKinds, !ne(name, "assign")) in {
  defvar suffix = !cond(!eq(!substr(kind, 3), "s"): "i", !eq(!substr(kind, 3), "u"): "i", true: "");
  def UpdatedUnder_ # kind
      : Rule<(UpdatedUnder !cast<Enumerant>("AtomicRMWKind_" # kind), $old, $value),
             [(!cast<Op>("arith_" # kind # suffix) $old, $value)]>;
}

// (NewElement op, old)
def NewElement : Builder<[Value, Value], Value>;
def NewElementOfRegion : Rule<(NewElement (memref_generic_atomic_rmw ?, ?, $body), $old), [
  (Last (RunRegion $body, (List $old)))]>;
def NewElementOfKind
    : Rule<(NewElement (memref_atomic_rmw $value, ?, ?, (memref_kind $kind)), $old), [
  (UpdatedUnder $kind, $old, $value)]>;

defm UpdateOfCell : DefineBuilder<[Value, Value], Values, (ins $op, $cell), [
  (CellsRead:$old $cell, (TypeOf $op)), (CellsWritten $cell, (NewElement $op, (Last $old))),
  (Use $old)]>;
defm Atomic : Means<[memref_atomic_rmw], (ins ?, $memref, $indices), [
  (UpdateOfCell $_op, (CellAt $memref, $indices))]>;
defm Atomic : Means<[memref_generic_atomic_rmw], (ins $memref, $indices, ?), [
  (UpdateOfCell $_op, (CellAt $memref, $indices))]>;

// What the claims below show.
defm UpdateFromCells : DefineBuilder<[Value, Value, Value, Value], Value,
                                     (ins $op, $base, $member, $offset), [
  (Last (UpdateOfCell $op, (CellInBase (TypeOf $op), $base, $member, $offset)))]>;
// One invocation cannot tell how an update is ordered.
defm Unordered : Define<[], MemorySemantics, (ins), [(Use MemorySemantics_None)]>;
def : StandInEverywhere<UpdateOrder, Unordered>;
def : StandInsFor<["rules/memref/Atomics.td", "UpdateAfterCasts"],
                  inCells # [StandIn<UpdateFrom, UpdateFromCells>]>;

// (AnyUpdate kind, memref, indices), with a region in place of the kind after the last.
defvar byRegion = !size(atomicRMWKinds);
defm AnyUpdate : DefineBuilder<[Int, Value, Values], Value, (ins $kind, $memref, $indices), [
  (ElementType:$type (TypeOf $memref)), (AnyDefined:$value $type),
  (Suppose (Cond (Eq $kind, byRegion), (Matches $type, (IntType ?)),
                 (AtomicKindTakes (Cast AtomicRMWKind, $kind), $type))),
  (Cond (Eq $kind, byRegion),
    (memref_generic_atomic_rmw $memref, $indices,
      (Within (memref_atomic_yield (arith_subi $value, (Last (Parameters (List $type))))))),
    (memref_atomic_rmw $value, $memref, $indices, (memref_kind (Cast AtomicRMWKind, $kind))))]>;
foreach op = [memref_atomic_rmw, memref_generic_atomic_rmw] in
  def Any_ # op : Rule<(Instance op, ?), [
    (EachMemRef:$memref),
    (AnyUpdate !if(!eq(op, memref_atomic_rmw), (Cast Int, AtomicRMWKind_addi), (Use byRegion)),
               $memref, (AnyIndices (RankOfType (TypeOf $memref))))]>;

// The element is updated, its old value is the result, and its neighbours stay.
multiclass UpdateClaim<dag types, dag units> : Claim<WindowOnElement<types, units>.steps # [
  (EachOf:$kind (Range !add(byRegion, 1))),
  (ScalarFrom:$memref Buffer<(List), (Use $type)>.type, 0, false),
  (Last:$op (OpsOf (Last (BlocksOf (Within (AnyUpdate $kind, $memref, (List))))))),
  (FieldsIn:$before $bytes, $bits), (NumberOf:$field (ScalarAt $before, $first)),
  (Suppose (Or (Not (BoolLike $type)), (LessU $field, 2))), (ScalarFrom:$old $type, $field, false),
  (EnsureSame $old, (UpdateFrom $op, $base, (FirstMember), $offset), "the old element"),
  (FieldsIn:$after (Recall "bytes"), $bits), (ScalarAt:$new $after, $first),
  (EnsureSame (NewElement $op, $old), (ScalarFrom $type, (NumberOf $new), (IsPoison $new)),
              "the new element"),
  (Ensure (Or (Not (BoolLike $type)), (LessU (NumberOf $new), 2)), "a boolean is not 0 or 1"),
  (Map (Each:$was $before), (Each:$is $after), (Each:$i (Range (Length $before))),
       (Ensure (Or (Eq $i, $first),
                   (And (Eq (NumberOf $is), (NumberOf $was)), (Not (IsPoison $is)))),
               "a neighbour changes"))]>;
defm PackedUpdates : UpdateClaim<(List I1, (IntType 2), (IntType 4), (IntType 5), I8, (IntType 12),
                                       I16, (IntType 24)), (List I32)>;
defm WholeUpdates : UpdateClaim<(List I32, I64, F32), (List $type, (WordFor $type))>;

#endif
