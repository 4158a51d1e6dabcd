// Atomic updates that WGSL has no instruction for. naga 27 cannot read the result of a compare and
// exchange, so no invocation can tell whether its own succeeded. These need not know.
#ifndef SPIRULE_RULES_WEBGPU_ATOMICS
#define SPIRULE_RULES_WEBGPU_ATOMICS
include "rules/memref/Atomics.td"
include "rules/webgpu/Target.td"

// Steps that repeat `attempt` on the word `$held`, from `first` on. It names the next word `$next`,
// and says in `$done` whether there is no need for it.
class Repeated<dag first, dag attempt> {
  list<dag> steps = [
    (NewBlock:$header (List $word)), (NewBlock:$body (List)), (NewBlock:$again (List)),
    (NewBlock:$merge (List)), (Last:$held (ArgumentsOf $header)),
    (As:$last $word, (spirv_mlir_loop !con(
      (Within (spirv_Branch (Goto $header, (List first))), (Start $header), (spirv_Branch $body),
              (Start $body)),
      attempt,
      (Within (spirv_BranchConditional $done, $merge, $again),
              (Start $again), (spirv_Branch (Goto $header, (List $next))),
              (Start $merge), (spirv_mlir_merge $next)))))];
}

// Offers `update` of the word until that would change nothing, as with a minimum that is in place.
class Settled<dag update> : Repeated<(spirv_AtomicLoad $pointer, (memory_scope $scope)), (Within
  (Use:$new update),
  (spirv_AtomicCompareExchange $pointer, $new, $held, (memory_scope $scope),
      (equal_semantics MemorySemantics_None), (unequal_semantics MemorySemantics_None)),
  (spirv_AtomicLoad:$next $pointer, (memory_scope $scope)), (spirv_IEqual:$done $new, $held))>;

defvar pointerToWord = (Typed:$pointer (PointerType $word, $class));
defvar unusedResult = (And Unused, (Typed $type));
defvar negativeZero = !shl(-1, 31);

let group = CompileOnly in {

// naga loses an operand that comes straight from an earlier loop, and finds a copy of it.
def CopiedOperand : Rule<(AtomicOperand $operand), [(If IsWebGPU), (spirv_CopyObject $operand)]>;

// The type says whether an atomic minimum is signed, and a pointer cannot be cast.
def SignedExtremeInLoop : Rule<
    (UpdateWord (memref_atomic_rmw:$op ?, ?, ?,
                                       (memref_kind (Or AtomicRMWKind_mins, AtomicRMWKind_maxs))),
                $pointer), [
  (If IsWebGPU), (UpdateInLoop $op, $pointer, (List))], [UpdateWordInLoop, UpdateWordAtOnce]>;

def RefuseExchangeLoop : Rule<(UpdateInLoop ?, ?, ?), [
  (If IsWebGPU),
  (Refuse "WebGPU has this atomic update only if it is a minimum, a maximum or a sum of f32, "
          "and its result is unused")]>;

def ExchangeFloatBits : Rule<
    (UpdateInLoop (memref_atomic_rmw (Typed:$value F32), ?, ?, (memref_kind AtomicRMWKind_assign)),
                  (Typed:$pointer (PointerType $word, ?)), (List)), [
  (If IsWebGPU),
  (FromBits F32, (Atomically AtomicRMWKind_assign, $pointer, (ToBits $value, $word)))],
  [RefuseExchangeLoop]>;

def SettleExtreme : Rule<
    (UpdateInLoop (And (memref_atomic_rmw:$op ?, ?, ?, (memref_kind (Or
                         AtomicRMWKind_mins, AtomicRMWKind_maxs, AtomicRMWKind_minu,
                         AtomicRMWKind_maxu, AtomicRMWKind_minimumf, AtomicRMWKind_maximumf,
                         AtomicRMWKind_minnumf, AtomicRMWKind_maxnumf))), unusedResult),
                  pointerToWord, $place),
  [(If IsWebGPU), (ScopeOfClass:$scope $class)] #
  Settled<(WordWithElement $held, (Updated $op, (ElementInWord $type, $held, $place)),
                           $place)>.steps #
  [(ElementInWord $type, $last, $place)], [RefuseExchangeLoop]>;

// It takes the sum out, leaving -0, and puts it back with its own term. What another invocation has
// put there meanwhile is its next term.
def AddByExchanging : Rule<
    (UpdateInLoop (And (memref_atomic_rmw (Typed:$term F32), ?, ?,
                                          (memref_kind AtomicRMWKind_addf)), unusedResult),
                  pointerToWord, (List)),
  [(If IsWebGPU), (ScopeOfClass:$scope $class)] #
  Repeated<(ToBits $term, $word), (Within
    (spirv_AtomicExchange:$taken $pointer, (SpirvInt $word, negativeZero), (memory_scope $scope)),
    (arith_addf:$sum (FromBits $type, $taken), (FromBits $type, $held), (fastmath ImpliedFlags)),
    (spirv_AtomicExchange:$next $pointer, (ToBits $sum, $word), (memory_scope $scope)),
    (spirv_IEqual:$done $next, negativeZero))>.steps #
  [(FromBits $type, $last)], [RefuseExchangeLoop]>;

}

// The same fault in SPIR-V from elsewhere, such as a signed view on unsigned words.
multiclass ExtremeInLoop<Op atomic, Op extreme, dag wrongType> {
  defvar head = (atomic:$_op $pointer, (Typed:$value (And wrongType, $word)), (memory_scope $scope),
                            (semantics ?));
  def Unused : Rule<head, [(If (Unused $_op))] # Settled<(extreme $held, $value)>.steps #
                          [(Use $last)]>;
  def Used : Rule<head, Repeated<(SpirvInt $word, 0), (Within
    (spirv_AtomicCompareExchange:$next $pointer, (extreme $held, $value), $held,
        (memory_scope $scope), (equal_semantics MemorySemantics_None),
        (unequal_semantics MemorySemantics_None)),
    (spirv_IEqual:$done $next, $held))>.steps # [(Use $last)]>;
}

let group = WebGPUForms in
foreach extreme = ["Min", "Max"] in
  foreach sign = ["S", "U"] in
    defm Loop # sign # extreme
        : ExtremeInLoop<!cast<Op>("spirv_Atomic" # sign # extreme),
                        !cast<Op>("spirv_GL_" # sign # extreme),
                        !if(!eq(sign, "S"), (Not (SignedType ?)), (SignedType ?))>;

#endif
