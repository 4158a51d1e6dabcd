// Whether two memrefs may share memory, and what ops do with the memory of their operands.
// engine/dialects/passes/MemoryUse.cpp asks the latter.
#ifndef SPIRULE_RULES_MEMREF_OVERLAP
#define SPIRULE_RULES_MEMREF_OVERLAP
include "ops/Affine.td"
include "ops/SCF.td"
include "ops/Vector.td"
include "rules/func/Inlining.td"
include "rules/memref/Spaces.td"

//===- Overlap --------------------------------------------------------------------------------===//

def AssumeNoAlias : Option<BoolKey<"assume-no-alias">, 0,
  "As if every argument had llvm.noalias">;

// The dictionary of one of a function's arguments, which may be Absent.
def AttrsOfArgument : Fn<[Value, Int], Attribute, (ins $function, $position), [
  (OrElse (Do (Is (arg_attrs $function), (ArrayAttr $all)),
              (Is (At $all, $position), (DictAttr $entries)),
              (Use $entries)), Absent)]>;

// Whether a function's argument is promised to share no memory with another, where either is
// written. In MLIR nothing else says so.
def IsNoAlias : Fn<[Value, Int], Bool, (ins $function, $position), [
  (AttrsOfArgument:$attrs $function, $position),
  (Or AssumeNoAlias, (Ne (Lookup $attrs, "llvm.noalias"), Absent),
      (Eq (spirv_decoration $attrs), (Decoration Decoration_Restrict)))]>, Hook;

defvar viewOp = (Or memref_subview, memref_cast, memref_reinterpret_cast, memref_collapse_shape,
                    memref_expand_shape, memref_reshape, memref_transpose, memref_view,
                    memref_assume_alignment, memref_memory_space_cast, vector_type_cast,
                    memref_extract_strided_metadata);
defvar allocation = (Or memref_alloc, memref_alloca, memref_realloc);

// (Unviewed memref, steps) is what it is a view of, through at most so many ops.
def Unviewed : Fn<[Value, Int], Value, (ins $memref, $steps), [
  (Cond (And (Less 0, $steps), (OrElse (Matches (OwnerOf $memref), viewOp), false)),
        (Unviewed (At (OperandsOf (OwnerOf $memref)), 0), (Sub $steps, 1)), $memref)]>;

// The operand behind a result of `memref.distinct_objects`.
def BeforeDistinct : Fn<[Value], Value, (ins $memref), [
  (Is (OwnerOf $memref), (memref_distinct_objects:$op $operands)),
  (At $operands, (IndexOf (ResultsOf $op), $memref))]>;

// The body of the function being rewritten, its parameters, and the place of a value among them.
def OwnBody : Fn<[], Region, (ins), [
  (Is (ThisFunction), (Or (gpu_func $body), (func_func $body))), (Use $body)]>;
def OwnParameters : Fn<[], Values, (ins), [(ParametersOf (OwnBody))]>;
def PositionInFunction : Fn<[Value], Int, (ins $value), [(IndexOf (OwnParameters), $value)]>;

// Whether a memref is memory that the function itself has made: an allocation or an attribution.
def IsOwnMemory : Fn<[Value], Bool, (ins $memref), [
  (Or (Matches $memref, allocation),
      (OrElse (Do (Is (function_type (ThisFunction)), (FunctionType $inputs, ?)),
                  (AtMost (Length $inputs), (PositionInFunction $memref))), false))]>;

// Whether two memrefs that are no views are known to lie apart.
def LieApart : Fn<[Value, Value], Bool, (ins $a, $b), [
  (OrElse:$i (PositionInFunction $a), -1), (OrElse:$j (PositionInFunction $b), -1),
  (Matches:$isGlobal $a, memref_get_global), (Matches:$otherIsGlobal $b, memref_get_global),
  (And (Ne $a, $b), (Or (AtMost 0, $i), $isGlobal, (Matches $a, allocation)),
       (Or (AtMost 0, $j), $otherIsGlobal, (Matches $b, allocation)),
       (Or (IsOwnMemory $a), (IsOwnMemory $b),
           (And (AtMost 0, $i), (IsNoAlias (ThisFunction), $i)),
           (And (AtMost 0, $j), (IsNoAlias (ThisFunction), $j)),
           (And $isGlobal, $otherIsGlobal, (Ne (memref_name $a), (memref_name $b))),
           // The host cannot pass a kernel the module's own variables.
           (And (Ne $isGlobal, $otherIsGlobal), (IsEntryPoint (AttrsOf (ThisFunction))))))]>;

// Whether a write through one of two memrefs of the function being rewritten could change what the
// other holds. It is true wherever that is not known, as of a memref that control flow chooses.
def MayOverlap : Fn<[Value, Value], Bool, (ins $first, $second), [
  (Unviewed:$a $first, 32), (Unviewed:$b $second, 32),
  (Not (Or (And (Ne $a, $b), (Succeeds (BeforeDistinct $a)), (Succeeds (BeforeDistinct $b)),
                (Eq (OwnerOf $a), (OwnerOf $b))),
           (OrElse (LieApart (Unviewed (OrElse (BeforeDistinct $a), $a), 32),
                             (Unviewed (OrElse (BeforeDistinct $b), $b), 32)), false)))]>;

//===- Use ------------------------------------------------------------------------------------===//

// What is done with some memory, and what it therefore needs.
def MemoryUse : Enum<"", "|">;
def MemoryUse_None : Enumerant<MemoryUse, "none", 0>;
def MemoryUse_Read : Enumerant<MemoryUse, "read", 1>;
def MemoryUse_Written : Enumerant<MemoryUse, "written", 2>;
// Atomically.
def MemoryUse_Updated : Enumerant<MemoryUse, "updated", 4>;
// An invocation must see what another has written there.
def MemoryUse_Shared : Enumerant<MemoryUse, "shared", 8>;
// It may overlap another argument, and one of the two is written.
def MemoryUse_Aliased : Enumerant<MemoryUse, "aliased", 16>;
// It is promised not to.
def MemoryUse_Restrict : Enumerant<MemoryUse, "restrict", 32>;

// One for each argument of a kernel. MemoryUse.cpp sets it.
def argument_uses : DenseIntsKey<"spirule.argument_uses"> { let inherent = false; }

def UseOfArgument : Fn<[Value, Int], MemoryUse, (ins $function, $position), [
  (Cast MemoryUse, (At (argument_uses $function), $position))]>;

// (UseOfOperand op, position) is for a memref that an op with an effect takes.
def UseOfOperand : Fn<[OpName, Int], MemoryUse, (ins $op, $position), [
  (Cond (Matches $op, (Or memref_store, affine_store, affine_vector_store, vector_store,
                          vector_maskedstore, vector_scatter, vector_compressstore,
                          vector_transfer_write, gpu_subgroup_mma_store_matrix)),
        MemoryUse_Written,
  (Cond (Eq $op, memref_copy), (Cond (Eq $position, 0), MemoryUse_Read, MemoryUse_Written),
  (Cond (Matches $op, (Or memref_atomic_rmw, memref_generic_atomic_rmw)), MemoryUse_Updated,
  (Cond (Matches $op, (Or memref_realloc, gpu_subgroup_mma_load_matrix, vector_maskedload,
                          vector_expandload)),
        MemoryUse_Read,
  (Cond (Matches $op, (Or memref_dealloc, memref_prefetch, affine_prefetch, memref_dma_wait,
                          affine_dma_wait)),
        MemoryUse_None, (Union MemoryUse_Read, MemoryUse_Written))))))]>, Hook;

// Whether other invocations see an op's writes after it, as they do after a barrier.
def HandsOverWrites : Fn<[OpName], Bool, (ins $op), [
  (Matches $op, (Or gpu_barrier, spirv_ControlBarrier, spirv_MemoryBarrier))]>, Hook;

// Whether an op gives new memory.
def Allocates : Fn<[OpName], Bool, (ins $op), [(Matches $op, allocation)]>, Hook;

// Whether an argument of this type is memory that the host passes and every workgroup sees.
def IsBuffer : Fn<[Type], Bool, (ins $type), [
  (Matches (OrElse (MappedClass $type), StorageClass_Generic),
           (Or StorageClass_StorageBuffer, StorageClass_PhysicalStorageBuffer, StorageClass_Uniform,
               StorageClass_CrossWorkgroup))]>, Cached, Hook;

#endif
