// Atomic updates. Memory is anything at all at the moment when one takes effect, so whatever other
// invocations do beside it is covered.
#ifndef SPIRULE_PROOFS_ATOMICS
#define SPIRULE_PROOFS_ATOMICS
include "proofs/MemRefs.td"
include "rules/memref/Atomics.td"

//===- SPIR-V ---------------------------------------------------------------------------------===//

defvar atomically = (Accessing true, true, (AtomicDemands (memory_scope $_op), (semantics $_op)));
defm Atomic : Means<[spirv_AtomicLoad], (ins $pointer), [
  atomically, (List (BytesRead $pointer, resultType))]>;
defm Atomic : Means<[spirv_AtomicStore], (ins $pointer, $value), [
  atomically, (BytesWritten $pointer, $value)]>;
defm Atomic : Means<[spirv_MemoryBarrier], (ins), [
  (Fence (BitOr (OrderDemands (memory_semantics $_op)),
                (Shl (ScopeBits (memory_scope $_op)), fenceShift))), (List)]>;

multiclass Updates<list<Op> ops, dag operands, dag new> : Means<ops, operands, [
  atomically, (BytesRead:$old $pointer, resultType), (BytesWritten $pointer, new), (List $old)]>;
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
  (Accessing true, true, (BitOr (AtomicDemands (memory_scope $_op), (equal_semantics $_op)),
                                (Shl (OrderDemands (unequal_semantics $_op)), failureShift))),
  (List (Exchanged $pointer, $expected, $new))]>;

defvar atomicInteger = (WantedOr:$type $wanted, (List I32, (SignedType 32), I64));
foreach op = [spirv_AtomicLoad, spirv_AtomicIIncrement, spirv_AtomicIDecrement] in
  def Any_ # op : Rule<(Instance op, $wanted), [atomicInteger, (op (AnyWordPointer $type))]>;
foreach name = !foreach(pair, atomicPairs, pair[0]) # ["AtomicExchange", "AtomicStore"] in
  def Any # name : Rule<(Instance !cast<Op>("spirv_" # name), $wanted), [
    !if(!eq(!find(name, "EXT"), 0), (WantedOr:$type $wanted, (List F32)), atomicInteger),
    (!cast<Op>("spirv_" # name) (AnyWordPointer $type), (AnyDefined $type))]>;
foreach op = exchanges in
  def Any_ # op : Rule<(Instance op, $wanted), [
    atomicInteger, (op (AnyWordPointer $type), (AnyDefined $type), (AnyDefined $type))]>;

//===- memref ---------------------------------------------------------------------------------===//

// (UpdatedUnder kind, old, value)
def UpdatedUnder : Builder<[AtomicRMWKind, Value, Value], Value>;
def UpdatedUnderAssign : Rule<(UpdatedUnder AtomicRMWKind_assign, ?, $value), [(Use $value)]>;
foreach kind = !filter(name, atomicRMWKinds, !ne(name, "assign")) in {
  defvar suffix = !cond(!eq(!substr(kind, 3), "s"): "i", !eq(!substr(kind, 3), "u"): "i", true: "");
  def UpdatedUnder_ # kind
      : Rule<(UpdatedUnder !cast<Enumerant>("AtomicRMWKind_" # kind), $old, $value),
             [!con((!cast<Op>("arith_" # kind # suffix) $old, $value),
                   !if(!eq(!substr(kind, !sub(!size(kind), 1)), "f"),
                       (!cast<Op>("arith_" # kind) (fastmath ImpliedFlags)),
                       (!cast<Op>("arith_" # kind # suffix))))]>;
}

// (NewElement op, old)
def NewElement : Builder<[Value, Value], Value>;
def NewElementOfRegion : Rule<(NewElement (memref_generic_atomic_rmw ?, ?, $body), $old), [
  (Last (RunRegion $body, (List $old)))]>;
def NewElementOfKind
    : Rule<(NewElement (memref_atomic_rmw $value, ?, ?, (memref_kind $kind)), $old), [
  (UpdatedUnder $kind, $old, $value)]>;

// An update acquires and releases, unless its kernel could not tell. MLIR's passes name no memory.
defm UpdateDemands : Define<[StorageClass], Int, (ins $class), [
  (BitOr:$memory (Cast Int, MemorySemantics_WorkgroupMemory),
                 (Cast Int, (Cond IsKernelTarget, MemorySemantics_CrossWorkgroupMemory,
                                  MemorySemantics_UniformMemory))),
  (BitOr:$order (BitOr acquires, releases), (BitsIf (InCompile), (Shl $memory, 16))),
  (BitOr (SharingDemands $class),
         (BitsIf (Not (Or (IsPrivate $class), (relaxed_atomics (ThisFunction)))), $order))]>;
defvar asAnUpdate = (Accessing (Not (IsPrivate $class)), false, (UpdateDemands $class));

// (UpdateOfCell op, cell, class)
defm UpdateOfCell : DefineBuilder<[Value, Value, StorageClass], Values, (ins $op, $cell, $class), [
  asAnUpdate, (CellsRead:$old $cell, (TypeOf $op)),
  (CellsWritten $cell, (NewElement $op, (Last $old))), (Use $old)]>;
defm ClassOfBase : Define<[Value], StorageClass, (ins $memref), [
  (OrElse (Do (Is (BaseOf $memref), (Typed (PointerType ?, $class))), $class),
          StorageClass_StorageBuffer)]>;
defm Atomic : Means<[memref_atomic_rmw], (ins ?, $memref, $indices), [
  (UpdateOfCell $_op, (CellAt $memref, $indices), (ClassOfBase $memref))]>;
defm Atomic : Means<[memref_generic_atomic_rmw], (ins $memref, $indices, ?), [
  (UpdateOfCell $_op, (CellAt $memref, $indices), (ClassOfBase $memref))]>;

// What the claims below show.
defm UpdateFromCells : DefineBuilder<[Value, Value, Value, Value], Value,
    (ins $op, (Typed:$base (PointerType ?, $class)), $member, $offset), [
  (Last (UpdateOfCell $op, (CellInBase (TypeOf $op), $base, $member, $offset), $class))]>;
def : StandInsFor<["memref."], [StandIn<UpdateFrom, UpdateFromCells>]>;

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
defvar someUpdated = [
  (EachMemRef:$memref $wanted), (AnyIndices:$indices (RankOfType (TypeOf $memref)))];
def AnyAtomicUpdate : Rule<(Instance memref_atomic_rmw, $wanted), someUpdated # [
  (memref_atomic_rmw (AnyDefined (ElementType (TypeOf $memref))), $memref, $indices)]>;
def AnyGenericUpdate : Rule<(Instance memref_generic_atomic_rmw, $wanted), someUpdated # [
  (AnyUpdate byRegion, $memref, $indices)]>;

// The element is updated at one moment, its old value is the result, and its neighbours stay.
multiclass UpdateClaim<dag types, dag units, dag classes, dag kinds, list<StandIn> standIns = []>
    : Claim<WindowOnElement<types, units, classes>.steps # [
  (EachOf:$kind kinds), (ScalarFrom:$memref Buffer<(List), (Use $type)>.type, 0, false),
  (Last:$op (OpsOf (Last (BlocksOf (Within (AnyUpdate $kind, $memref, (List))))))),
  (Refines (List (UpdateFrom $op, $base, (FirstMember), $offset)), (Within
    asAnUpdate, (ElementRead:$old $type, $cells, $first),
    (ElementWritten (NewElement $op, $old), $cells, $first), (List $old)))],
  [StandIn<IsWebGPU, NotWebGPU>] # standIns>;

// The order is the same for each width, so most are proved without one.
defm NoOrder : Define<[], MemorySemantics, (ins), [(Use MemorySemantics_None)]>;
defm WideScope : Define<[StorageClass], Scope, (ins ?), [(Use Scope_Device)]>;
defm NeverLacks : Define<[], Bool, (ins), [(Use false)]>;
defm OnlySharing : Define<[StorageClass], Int, (ins $class), [(SharingDemands $class)]>;
defvar unordered = [StandIn<UpdateOrder, NoOrder>, StandIn<UpdateScope, WideScope>,
                    StandIn<LacksOrderedAtomics, NeverLacks>, StandIn<UpdateDemands, OnlySharing>];
defvar everyKind = (Range !add(byRegion, 1));
defm PackedUpdates : UpdateClaim<(List I1, (IntType 5), I16),
                                 (List I32), ownAndShared, everyKind, unordered>;
defm WholeUpdates : UpdateClaim<(List I32, I64, F32), (List $type, (WordFor $type)),
                                (List StorageClass_StorageBuffer, StorageClass_Function),
                                everyKind, unordered>;
defm OrderedUpdates : UpdateClaim<(List I32), (List I32),
                                  (List StorageClass_StorageBuffer, StorageClass_Workgroup),
                                  everyKind>;
defm OrderedFloatUpdates : UpdateClaim<(List F32), (List F32), (List StorageClass_StorageBuffer),
                                       (List (Cast Int, AtomicRMWKind_addf))>;

defm UnderWebGPU : Define<[], Bool, (ins), [(Use true)]>;
defm FloatsAreExchanged : UpdateClaim<(List F32), (List I32), (List StorageClass_StorageBuffer),
                                      (List (Cast Int, AtomicRMWKind_assign)),
                                      unordered # [StandIn<IsWebGPU, UnderWebGPU>]>;

#endif
