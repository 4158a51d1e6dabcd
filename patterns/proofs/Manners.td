// What an access demands beside its cells: memory operands, an order and a scope, as the bits of
// one number. An access meets the demands of another if it has all of that one's bits.
#ifndef SPIRULE_PROOFS_MANNERS
#define SPIRULE_PROOFS_MANNERS
include "proofs/Language.td"

// The bits of a MemoryAccess come first. An atomic access has no such operands, and needs none.
defvar everyOperand = 0xFFFF;
defvar acquires = !shl(1, 17);
defvar releases = !shl(1, 18);
defvar isSequential = !shl(1, 20);
// Then come the memory that is ordered, the scope, a fence's scope, and the order of a failure.
defvar orderedMemory = !shl(0x7FC0, 16);
defvar scopeShift = 32;
defvar fenceShift = 36;
defvar failureShift = 24;

defm OperandDemands : Define<[MemoryAccess], Int, (ins $operands), [
  (BitAnd (Cast Int, (Without $operands, MemoryAccess_Aligned)), everyOperand)]>;

defm BitsIf : Define<[Bool, Int], Int, (ins $condition, $bits), [(Cond $condition, $bits, 0)]>;

defm OrderDemands : Define<[MemorySemantics], Int, (ins $order), [
  (Has:$isTotal $order, MemorySemantics_SequentiallyConsistent),
  (Or:$both $isTotal, (Has $order, MemorySemantics_AcquireRelease)),
  (BitOr:$sides (BitsIf (Or $both, (Has $order, MemorySemantics_Acquire)), acquires),
                (BitsIf (Or $both, (Has $order, MemorySemantics_Release)), releases)),
  (BitOr (BitOr $sides, (BitsIf $isTotal, isSequential)),
         (BitsIf (Ne $sides, 0), (BitAnd (Shl (Cast Int, $order), 16), orderedMemory)))]>;

// A wider scope has the bits of each narrower one.
defm ScopeBits : Define<[Scope], Int, (ins $scope), [
  (LowMask (Cond (Eq $scope, Scope_CrossDevice), 4,
           (Cond (Matches $scope, (Or Scope_Device, Scope_QueueFamily)), 3,
           (Cond (Eq $scope, Scope_Workgroup), 2, (Cast Int, (Ne $scope, Scope_Invocation))))))]>;

defm AtomicDemands : Define<[Scope, MemorySemantics], Int, (ins $scope, $order), [
  (BitOr (BitOr everyOperand, (OrderDemands $order)), (Shl (ScopeBits $scope), scopeShift))]>;

// Invocations of so wide a scope share memory of a class. Those of a private class share none.
defm IsPrivate : Define<[StorageClass], Bool, (ins $class), [
  (Matches $class, (Or StorageClass_Function, StorageClass_Private))]>;
defm SharingDemands : Define<[StorageClass], Int, (ins $class), [
  (BitsIf (Not (IsPrivate $class)),
          (AtomicDemands (Cond (Eq $class, StorageClass_Workgroup), Scope_Workgroup, Scope_Device),
                         MemorySemantics_None))]>;

#endif
