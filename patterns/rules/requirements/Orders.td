// The memory semantics of spirv ops in the input, in the form that Vulkan accepts: an order names
// the memory that it orders, and no memory is named without one. MLIR's lowerings name none.
#ifndef SPIRULE_RULES_REQUIREMENTS_ORDERS
#define SPIRULE_RULES_REQUIREMENTS_ORDERS
include "rules/requirements/Target.td"

defvar anyOrder = (Union (Union MemorySemantics_Acquire, MemorySemantics_Release),
                         (Union MemorySemantics_AcquireRelease,
                                MemorySemantics_SequentiallyConsistent));
defvar anyMemory = (Union (Union MemorySemantics_UniformMemory, MemorySemantics_WorkgroupMemory),
                          (Union MemorySemantics_ImageMemory, MemorySemantics_OutputMemory));

// An atomic orders the memory that it lies in without saying so.
def MemoryBehind : Fn<[Value], MemorySemantics, (ins (Typed (PointerType ?, $class))), [
  (Cond (Eq $class, StorageClass_Workgroup), MemorySemantics_WorkgroupMemory,
        (Cond (Eq $class, StorageClass_Image), MemorySemantics_ImageMemory,
              MemorySemantics_UniformMemory))]>;

// (SpelledOut semantics, implied) mean the same.
def SpelledOut : Fn<[MemorySemantics, MemorySemantics], MemorySemantics,
    (ins $semantics, $implied), [
  (Cond (Eq (Has $semantics, anyOrder), (Has $semantics, anyMemory)), $semantics,
  (Cond (Has $semantics, anyMemory), (Without $semantics, anyMemory),
  (Cond (Eq $implied, MemorySemantics_None), (Without $semantics, anyOrder),
        (Union $semantics, $implied))))]>;

def VulkanOrders : Group;
defvar inVulkan = (If FollowsVulkan);

class SpellOutAtomic<Op op, dag operands>
    : Rule<!con(!setdagop(operands, op), (op (memory_scope $scope), (semantics $given))), [
  inVulkan, (SpelledOut:$full $given, (MemoryBehind $pointer)), (If (Ne $full, $given)),
  !con(!setdagop(operands, op), (op (memory_scope $scope), (semantics $full)))]>;

let group = VulkanOrders in {

foreach name = ["And", "IAdd", "ISub", "Or", "SMax", "SMin", "UMax", "UMin", "Xor", "Exchange",
                "Store"] in
  def SpellOutAtomic # name : SpellOutAtomic<!cast<Op>("spirv_Atomic" # name), (ins $pointer, $x)>;
foreach name = ["FAdd", "FMin", "FMax"] in
  def SpellOutAtomic # name
      : SpellOutAtomic<!cast<Op>("spirv_EXT_Atomic" # name), (ins $pointer, $x)>;
foreach name = ["IIncrement", "IDecrement", "Load"] in
  def SpellOutAtomic # name : SpellOutAtomic<!cast<Op>("spirv_Atomic" # name), (ins $pointer)>;

def SpellOutExchange
    : Rule<(spirv_AtomicCompareExchange $pointer, $x, $expected, (memory_scope $scope),
                                        (equal_semantics $equal), (unequal_semantics $unequal)), [
  inVulkan, (SpelledOut:$ifEqual $equal, (MemoryBehind $pointer)),
  (SpelledOut:$otherwise $unequal, (MemoryBehind $pointer)),
  (If (Or (Ne $ifEqual, $equal), (Ne $otherwise, $unequal))),
  (spirv_AtomicCompareExchange $pointer, $x, $expected, (memory_scope $scope),
                               (equal_semantics $ifEqual), (unequal_semantics $otherwise))]>;

def SpellOutBarrier
    : Rule<(spirv_ControlBarrier (execution_scope $who), (memory_scope $scope),
                                 (memory_semantics $given)), [
  inVulkan, (SpelledOut:$full $given, MemorySemantics_None), (If (Ne $full, $given)),
  (spirv_ControlBarrier (execution_scope $who), (memory_scope $scope), (memory_semantics $full))]>;

}

// `spirule` runs it on a spirv.module.
def SpellOutOrders : Phase<[VulkanOrders]> { let once = true; }

#endif
