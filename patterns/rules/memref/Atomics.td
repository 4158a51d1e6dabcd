// Atomic updates: one SPIR-V atomic where there is one, else a loop of compare and exchange.
#ifndef SPIRULE_RULES_MEMREF_ATOMICS
#define SPIRULE_RULES_MEMREF_ATOMICS
include "ops/Arith.td"
include "rules/memref/Elements.td"
include "rules/types/FloatFlags.td"

//===- What memory must be for them -----------------------------------------------------------===//

// Whether the target adds floats of this type atomically.
def AddsAtomically : Fn<[Type], Bool, (ins $type), [
  (Or (And (Eq $type, F32), (Meets (NeedCapability Capability_AtomicFloat32AddEXT))),
      (And (Eq $type, F64), (Meets (NeedCapability Capability_AtomicFloat64AddEXT))))]>;

// Whether an op wants elements of a type to lie in integer words. SPIR-V compares and exchanges
// nothing else, and a logical pointer cannot be cast. A `memref.view` reads words faster than
// bytes.
def WantsWords : Fn<[Value, Type], Bool>;
def UpdateWantsWords
    : Rule<(WantsWords (memref_atomic_rmw:$op ?, ?, ?, (memref_kind $kind)), $element), [
  (And (Eq (TypeOf $op), $element),
       (Not (And (Eq $kind, AtomicRMWKind_addf), (AddsAtomically $element))))]>;
def GenericUpdateWantsWords : Rule<(WantsWords (memref_generic_atomic_rmw:$op), $element), [
  (Eq (TypeOf $op), $element)]>;
def ViewWantsWords : Rule<(WantsWords (memref_view), $element), [(Eq $element, I8)]>;

// The first such op, or else the function itself. It is hoisted so that the search runs once.
def FirstToWantWords : Builder<[Type], Value>, Hoisted;
def SearchForWordUsers : Rule<(FirstToWantWords $element), [
  (Concat:$ops (Concat (OpsNamed memref_atomic_rmw), (OpsNamed memref_generic_atomic_rmw)),
               (OpsNamed memref_view)),
  (OrElse (At (Filter (Each:$op $ops), (WantsWords $op, $element)), 0), (ThisFunction))]>;

// Whether an element is not, as it is, something that integer atomics work on.
def IsNoAtomicWord : Fn<[Type], Bool, (ins $element), [
  (Or (IsFloat $element),
      (And (Matches $element, (IntType ?)), (Less (MemoryBits $element), 32)))]>;

// The unit in which new memory of a class holds an element, given what this function does with it.
def UnitToAllocate : Builder<[Type, StorageClass], Type>;
def UnitOfTheType : Rule<(UnitToAllocate $element, $class), [(UnitFor $element, $class)]>;
let group = CompileOnly in
def UnitForAtomics
    : Rule<(UnitToAllocate $element, (Not:$class (Or privateClass, readOnlyClass))), [
  (If (IsNoAtomicWord $element)), (UnitFor:$unit $element, $class),
  (Cond (Eq (FirstToWantWords $element), (ThisFunction)), $unit, (WordFor $element))]>;

//===- The new value --------------------------------------------------------------------------===//

// (Updated op, old) is the source value that an atomic op leaves in memory.
def Updated : Builder<[Value, Value], Value>;
def UpdatedByRegion : Rule<(Updated (memref_generic_atomic_rmw ?, ?, $body), $old), [
  (Last (Inline $body, (List $old)))]>;
def UpdatedByAssign
    : Rule<(Updated (memref_atomic_rmw $value, ?, ?, (memref_kind AtomicRMWKind_assign)), ?), [
  (Use $value)]>;
class UpdatedBy<string kind, dag update>
    : Rule<(Updated (memref_atomic_rmw $value, ?, ?,
                                       (memref_kind !cast<Enumerant>("AtomicRMWKind_" # kind))),
                    $old),
           [update]>;
foreach kind = ["addf", "maximumf", "maxnumf", "minimumf", "minnumf", "mulf"] in
  def UpdatedBy_ # kind
      : UpdatedBy<kind, (!cast<Op>("arith_" # kind) $old, $value, (fastmath ImpliedFlags))>;
foreach kind = ["addi", "andi", "muli", "ori", "xori"] in
  def UpdatedBy_ # kind : UpdatedBy<kind, (!cast<Op>("arith_" # kind) $old, $value)>;
foreach kind = ["maxs", "maxu", "mins", "minu"] in
  def UpdatedBy_ # kind : UpdatedBy<kind, (!cast<Op>("arith_" # kind # "i") $old, $value)>;

//===- Updating a unit ------------------------------------------------------------------------===//

def AtomicOperand : Builder<[Value], Value, (ins $operand), [(Use $operand)]>;

// (Atomically kind, pointer, operand) is the one instruction for a kind, and gives the old unit.
def Atomically : Builder<[AtomicRMWKind, Value, Value], Value>;
class AtomicInstruction<Enumerant kind, Op op>
    : Rule<(Atomically kind, (Typed:$pointer (PointerType ?, $class)), $operand), [
  (When LacksOrderedAtomics, (UpdateFence $class)),
  (op:$old $pointer, (AtomicOperand $operand), (memory_scope (UpdateScope $class)),
           (semantics (Cond LacksOrderedAtomics, MemorySemantics_None, (UpdateOrder)))),
  (When LacksOrderedAtomics, (UpdateFence $class)),
  (Use $old)]>;
def AtomicallyAdd : AtomicInstruction<AtomicRMWKind_addi, spirv_AtomicIAdd>;
def AtomicallyAnd : AtomicInstruction<AtomicRMWKind_andi, spirv_AtomicAnd>;
def AtomicallyOr : AtomicInstruction<AtomicRMWKind_ori, spirv_AtomicOr>;
def AtomicallyXor : AtomicInstruction<AtomicRMWKind_xori, spirv_AtomicXor>;
def AtomicallyMaxS : AtomicInstruction<AtomicRMWKind_maxs, spirv_AtomicSMax>;
def AtomicallyMaxU : AtomicInstruction<AtomicRMWKind_maxu, spirv_AtomicUMax>;
def AtomicallyMinS : AtomicInstruction<AtomicRMWKind_mins, spirv_AtomicSMin>;
def AtomicallyMinU : AtomicInstruction<AtomicRMWKind_minu, spirv_AtomicUMin>;
def AtomicallyAssign : AtomicInstruction<AtomicRMWKind_assign, spirv_AtomicExchange>;
def AtomicallyAddFloat : AtomicInstruction<AtomicRMWKind_addf, spirv_EXT_AtomicFAdd>;

// (ElementInWord type, word, place) and (WordWithElement word, value, place). The place is the
// position of a packed element, and empty for one that fills its word.
def ElementInWord : Builder<[Type, Value, Values], Value>;
def ElementFillsWord : Rule<(ElementInWord $type, $word, (List)), [(FromBits $type, $word)]>;
def ElementIsField
    : Rule<(ElementInWord $type, $word, (List $position)), [(FieldOf $type, $word, $position)]>;
def WordWithElement : Builder<[Value, Value, Values], Value>;
def WordOfElement : Rule<(WordWithElement (Typed $word), $value, (List)), [(ToBits $value, $word)]>;
def WordWithField : Rule<(WordWithElement $word, $value, (List $position)), [
  (WithField $word, $value, $position)]>;

// (UpdateInLoop op, pointer, place) tries until no other invocation has changed the word meanwhile.
// Its first guess is 0, which costs one more round and spares a load that would race. The order
// is paid for once, not in each round.
def UpdateInLoop : Builder<[Value, Value, Values], Value,
    (ins (Typed:$op $type), (Typed:$pointer (PointerType $word, $class)), $place), [
  (Unless IsWebGPU), (UpdateScope:$scope $class), (UpdateFence $class),
  (NewBlock:$header (List $word)), (NewBlock:$attempt (List)), (NewBlock:$again (List)),
  (NewBlock:$merge (List)),
  (Last:$expected (ArgumentsOf $header)),
  (As:$last $word, (spirv_mlir_loop (Within
    (spirv_Branch (Goto $header, (List (SpirvInt $word, 0)))),
    (Start $header), (spirv_Branch $attempt),
    (Start $attempt),
    (WordWithElement:$new $expected, (Updated $op, (ElementInWord $type, $expected, $place)),
                          $place),
    (spirv_AtomicCompareExchange:$found $pointer, $new, $expected, (memory_scope $scope),
        (equal_semantics MemorySemantics_None), (unequal_semantics MemorySemantics_None)),
    (spirv_BranchConditional (spirv_IEqual $found, $expected), $merge, $again),
    (Start $again), (spirv_Branch (Goto $header, (List $found))),
    (Start $merge), (spirv_mlir_merge $found)))),
  (UpdateFence $class),
  (ElementInWord $type, $last, $place)]>;

// (UpdateWord op, pointer) and (UpdateField op, pointer, position) give the old element.
def UpdateWord : Builder<[Value, Value], Value>;
def UpdateWordInLoop : Rule<(UpdateWord $op, (Typed:$pointer (PointerType $unit, ?))), [
  (Cond (Matches $unit, (IntType (Or 32, 64))), (UpdateInLoop $op, $pointer, (List)),
        (Refuse "SPIR-V compares and exchanges only integers of 32 or 64 bits"))]>;
def UpdateWordAtOnce
    : Rule<(UpdateWord (memref_atomic_rmw (Typed:$value $type), ?, ?,
                                          (memref_kind (Not:$kind AtomicRMWKind_muli))),
                       (Typed:$pointer (PointerType $type, ?))), [
  (If (Cond (IsFloat $type), (And (Eq $kind, AtomicRMWKind_addf), (AddsAtomically $type)),
            (AtMost 32, (BitWidth $type)))),
  (Atomically $kind, $pointer, $value)], over = [UpdateWordInLoop]>;

def UpdateField : Builder<[Value, Value, Value], Value>;
def UpdateFieldInLoop : Rule<(UpdateField $op, $pointer, $position), [
  (UpdateInLoop $op, $pointer, (List $position))]>;
def UpdateFieldBitwise
    : Rule<(UpdateField (memref_atomic_rmw (Typed:$value $type), ?, ?,
                            (memref_kind (Or:$kind AtomicRMWKind_andi, AtomicRMWKind_ori,
                                                   AtomicRMWKind_xori))),
                        $pointer, $position), [
  (Placed:$field $value, $position),
  (Cond:$operand (Eq $kind, AtomicRMWKind_andi),
        (spirv_BitwiseOr $field, (OtherFields $position, (MemoryBits $type))), $field),
  (FieldOf $type, (Atomically $kind, $pointer, $operand), $position)]>;

//===- Updating an element --------------------------------------------------------------------===//

// (UpdateFrom op, base, firstMember, offset)
def UpdateFrom : Builder<[Value, Value, Value, Value], Value>;
def UpdateOwnMemory
    : Rule<(UpdateFrom $op, (Typed:$base (PointerType ?, privateClass)), $member, $offset), [
  (LoadFrom:$old (TypeOf $op), $base, $member, $offset, PlainAccess),
  (StoreTo (Updated $op, $old), $base, $member, $offset, PlainAccess),
  (Use $old)]>;
def UpdateSharedMemory
    : Rule<(UpdateFrom (Typed:$op $type),
                       (Typed:$base (PointerType:$baseType ?, (Not privateClass))), $member,
                       $offset), [
  (Unless (IsPaired $type)), (StoredHow:$how $type, $baseType), (MemoryBits:$bits $type),
  (Cond (Eq $how, Stored_Packed),
        (UpdateField $op, (UnitPointer $base, $member, (WordOffset $offset, $bits)),
                     (BitPosition $offset, $bits)),
  (Cond (Eq $how, Stored_Spread),
        (Refuse "the element lies in several words of the bytes that it views"),
        (UpdateWord $op, (UnitPointer $base, $member, $offset))))]>;

// (UpdateElement op, memref, indices)
def UpdateElement : Builder<[Value, Value, Values], Value, (ins $op, $memref, $indices), [
  (FirstMember:$member),
  (UpdateFrom $op, (WritableBaseOf $memref), $member,
              (Fold (From:$offset (OffsetInBase $memref, $indices)),
                    (Each:$bytes (ByteShiftOf $memref)),
                    (ComponentOffset (TypeOf $op), $offset, $bytes)))]>;

let group = MemRefToSPIRV in {
  def LowerAtomicRMW : Rule<(memref_atomic_rmw:$op ?, $memref, $indices, (memref_kind ?)), [
    (UpdateElement $op, $memref, $indices)]>;
  def LowerGenericAtomicRMW : Rule<(memref_generic_atomic_rmw:$op $memref, $indices, ?), [
    (UpdateElement $op, $memref, $indices)]>;
}

#endif
