// The memory operands of every load and store.
#ifndef SPIRULE_RULES_MEMREF_ALIGNMENT
#define SPIRULE_RULES_MEMREF_ALIGNMENT
include "rules/memref/Interface.td"
include "rules/memref/Sharing.td"

//===- What an op asks ------------------------------------------------------------------------===//

// The bits of a `memory_access` attribute, which may be absent. The others need more operands.
def AskedBits : Fn<[Attribute], MemoryAccess>;
def NoBitsAsked : Rule<(AskedBits Absent), [(Use MemoryAccess_None)]>;
def BitsAsked : Rule<(AskedBits (MemoryAccess $bits)), [
  (Cond (Eq (Without $bits, (Union MemoryAccess_Volatile,
                                   (Union MemoryAccess_Aligned, MemoryAccess_Nontemporal))),
            MemoryAccess_None),
        $bits, (Refuse "memory_access may hold only Volatile, Aligned and Nontemporal"))]>;

def AccessOfAttributes : Rule<(AccessOf $attrs), [
  (Asked (memref_alignment $attrs),
         (Cast Int, (Union (AskedBits (memref_memory_access $attrs)),
                           (Cond (memref_nontemporal $attrs), MemoryAccess_Nontemporal,
                                 MemoryAccess_None))))]>;

// The access to what lies so many bits further on: only the alignment that both share remains.
def AccessPastBits : Fn<[Access, Int], Access, (ins (Asked $bytes, $mask), $distance), [
  (Asked (Cond (Eq $distance, 0), $bytes,
               (Min $bytes, (ShrU (BitAnd $distance, (Neg $distance)), 3))),
         $mask)]>;

def AccessPastElements : Rule<(AccessPast $access, $type, $count), [
  (AccessPastBits $access, (Mul $count, (ElementMemoryBits (ElementType $type))))]>;

//===- What SPIR-V gets -----------------------------------------------------------------------===//

// The least that `Aligned` may say of an access: the size of its scalar.
def ScalarBytes : Fn<[Type], Int>;
def BytesOfNumber : Rule<(ScalarBytes $type), [(Div (BitWidth (Innermost $type)), 8)]>;
def BytesOfAddress : Rule<(ScalarBytes (PointerType ?, ?)), [(Use 8)]>;

// (Alignment access, pointerType) is the operand of `Aligned`, or 0 for none. It is judged by the
// type really accessed: an element that is aligned to a word or more starts its word, and any other
// lies in an aligned one.
def Alignment : Fn<[Access, Type], Int>, Cached;
def AlignAsAsked : Rule<(Alignment (Asked (Not:$bytes 0), ?), (PointerType $accessed, ?)), [
  (Max (Min $bytes, !shl(1, 30)), (ScalarBytes $accessed))]>;
def AlignPhysical
    : Rule<(Alignment (Asked 0, ?), (PointerType $accessed, StorageClass_PhysicalStorageBuffer)), [
  (ScalarBytes $accessed)]>;
def AlignLogical
    : Rule<(Alignment (Asked 0, $mask),
                      (PointerType $accessed, (Not StorageClass_PhysicalStorageBuffer))), [
  (Cond (Has (Cast MemoryAccess, $mask), MemoryAccess_Aligned), (ScalarBytes $accessed), 0)]>;

// (MemoryOperands access, pointerType) is the dictionary of a load or store.
def MemoryOperands : Fn<[Access, Type], Attribute, (ins (Asked:$access ?, $asked), $pointer), [
  (Alignment:$bytes $access, $pointer),
  (Union:$mask (Union (Cast MemoryAccess, $asked), (SharingOperands $pointer)),
               (Cond (Eq $bytes, 0), MemoryAccess_None, MemoryAccess_Aligned)),
  (WithEntry (WithEntry Absent, "memory_access",
                        (Cond (Eq $mask, MemoryAccess_None), Absent, (MemoryAccess $mask))),
             "alignment", (Cond (Eq $bytes, 0), Absent, (IntAttr I32, $bytes)))]>, Cached;

def LoadWithOperands : Rule<(LoadThrough (Typed:$pointer $type), $access), [
  (spirv_Load $pointer, (MoreAttrs (MemoryOperands $access, $type)))]>;

def StoreWithOperands : Rule<(StoreThrough (Typed:$pointer $type), $value, $access), [
  (spirv_Store $pointer, $value, (MoreAttrs (MemoryOperands $access, $type)))]>;

#endif
