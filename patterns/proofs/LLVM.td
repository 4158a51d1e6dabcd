// What the llvm dialect's ops mean, and the SPIR-V ops that only its lowering takes.
#ifndef SPIRULE_PROOFS_LLVM
#define SPIRULE_PROOFS_LLVM
include "ops/Math.td"
include "proofs/Aliases.td"
include "proofs/Packing.td"
include "rules/llvm/Module.td"

multiclass LikeArith<Op op, Op like> : Means<[op], (ins $a, $b), [(List (like $a, $b))]>;
foreach pair = [["sdiv", "divsi"], ["udiv", "divui"], ["urem", "remui"], ["and", "andi"],
                ["or", "ori"],
                ["xor", "xori"], ["lshr", "shrui"], ["ashr", "shrsi"], ["intr_smax", "maxsi"],
                ["intr_smin", "minsi"], ["intr_umax", "maxui"], ["intr_umin", "minui"]] in
  defm Like : LikeArith<!cast<Op>("llvm_" # pair[0]), !cast<Op>("arith_" # pair[1])>;
foreach name = ["add", "sub", "mul", "shl"] in
  defm Like : Means<[!cast<Op>("llvm_" # name)], (ins $a, $b), [
    (List (!cast<Op>("arith_" # name # "i") $a, $b,
                                            (overflowFlags (Cast IntegerOverflowFlags,
                                                (llvm_overflow $_op)))))]>;
// It is undefined wherever the quotient is.
defm Like : Means<[llvm_srem], (ins $a, $b), [(arith_divsi $a, $b), (List (arith_remsi $a, $b))]>;

defm Like : Means<[llvm_icmp], (ins $a, $b), [
  (List (arith_cmpi $a, $b, (cmpi_predicate (Cast CmpIPredicate, (llvm_int_predicate $_op)))))]>;
defm Like : Means<[llvm_select], (ins $condition, $a, $b), [
  (List (arith_select $condition, $a, $b))]>;
foreach pair = [["trunc", "trunci"], ["zext", "extui"], ["sext", "extsi"]] in
  defm Like : Means<[!cast<Op>("llvm_" # pair[0])], (ins $x), [
    (List (As resultType, (!cast<Op>("arith_" # pair[1]) $x)))]>;

defm Like : Means<[llvm_intr_ctpop], (ins $x), [(List (math_ctpop $x))]>;
defm Like : Means<[llvm_intr_bitreverse], (ins $x), [(List (spirv_BitReverse $x))]>;
foreach name = ["ctlz", "cttz"] in
  defm Like : Means<[!cast<Op>("llvm_intr_" # name)], (ins $x), [
    (Map (Each:$lane (ScalarsOf $x)),
         (PoisonedIf (And (is_zero_poison $_op), (Eq (NumberOf $lane), 0)),
                     (!cast<Op>("math_" # name) $lane)))]>;

defm Like : Means<[llvm_intr_sadd_sat], (ins $a, $b), [(List (SaturatedSum $a, $b, true))]>;
defm Like : Means<[llvm_intr_uadd_sat], (ins $a, $b), [(List (SaturatedSum $a, $b, false))]>;

//===- 128 bits -------------------------------------------------------------------------------===//

// What an extended product needs. The steps give the halves of one lane of the result.
defm IsWide : ElementClass<(IntType 128)>;
defm HalvesOf : Define<[Value, Int], Values, (ins $wide, $which), [
  (Filter (Each:$_half (ScalarsOf $wide)), (Each:$i (Range (ScalarsIn (TypeOf $wide)))),
          (Eq (Rem $i, 2), $which))]>;
defm BothHalves : Define<[Int, Int, Bool], Values, (ins $low, $high, $isPoison), [
  (List (ScalarFrom I64, $low, $isPoison), (ScalarFrom I64, $high, $isPoison))]>;
class WideMeaning<dag op, list<dag> steps> : Rule<(Meaning (And op, (Typed IsWide))), steps>;
class WideExtension<Op op, dag high> : WideMeaning<(op (Typed:$x $type)), [
  (If (Eq (BitWidth $type), 64)),
  (FlatMap (Each:$lane (ScalarsOf $x)), (BothHalves (NumberOf $lane), high, (IsPoison $lane)))]>;
def WideSExt : WideExtension<llvm_sext, (ShrS (NumberOf $lane), 63)>;
def WideZExt : WideExtension<llvm_zext, (Use 0)>;
class WideBinary<dag op, list<dag> halves> : WideMeaning<op, [
  !con((FlatMap (Each:$a0 (HalvesOf $a, 0)), (Each:$a1 (HalvesOf $a, 1)),
                (Each:$b0 (HalvesOf $b, 0)), (Each:$b1 (HalvesOf $b, 1)),
                (Or:$isPoison (IsPoison $a0), (IsPoison $a1), (IsPoison $b0), (IsPoison $b1))),
       !dag(FlatMap, halves, ?))]>;
def WideMul : WideBinary<(llvm_mul $a, $b, (llvm_overflow LLVMOverflow_none)), [
  (BothHalves (Mul (NumberOf $a0), (NumberOf $b0)),
              (Add (MulHighU (NumberOf $a0), (NumberOf $b0)),
                   (Add (Mul (NumberOf $a0), (NumberOf $b1)),
                        (Mul (NumberOf $a1), (NumberOf $b0)))),
              $isPoison)]>;
def WideShift : WideBinary<(llvm_lshr $a, $b), [
  (If (Eq (NumberOf $b0), 64), (Eq (NumberOf $b1), 0)), (BothHalves (NumberOf $a1), 0, $isPoison)]>;
def WideTrunc : Rule<(Meaning (llvm_trunc (Typed:$x IsWide))), [(HalvesOf $x, 0)]>;

//===- Pointers and memory --------------------------------------------------------------------===//

def : AsksTarget<LLVMSpace, [0, 1]>;
// An address is 64 bits, the same in every space.
defm Address : Means<[llvm_ptrtoint, llvm_inttoptr, llvm_addrspacecast, spirv_ConvertPtrToU,
                      spirv_ConvertUToPtr, spirv_PtrCastToGeneric, spirv_GenericCastToPtr,
                      spirv_GenericCastToPtrExplicit], (ins $x), [
  (List (ScalarFrom resultType, (Unsigned (NumberOf $x), (WidthOfScalar (TypeOf $x))),
                    (IsPoison $x)))]>;
defm SomeAddresses : Define<[OpName], Types, (ins ?), [
  (List I32, I64, wordPair, (PointerType I32, StorageClass_Generic),
        (PointerType I32, StorageClass_CrossWorkgroup),
        (PointerType I32, StorageClass_PhysicalStorageBuffer))]>;
def : StandInsFor<["ConvertPtrToUToLLVM", "ConvertUToPtrToLLVM", "PtrCastToGenericToLLVM",
                   "GenericCastToPtrToLLVM", "GenericCastToPtrExplicitToLLVM"],
                  [StandIn<SampleTypes, SomeAddresses>]>;
defm AddressesKeepTheirBits : Claim<[
  (List:$types (LLVMPointer 0), (LLVMPointer 1), I64, wordPair),
  (AnyConverted:$x (EachOf $types)), (EachOf:$type $types),
  (EnsureSame (ConvertedFrom $type, (Regrouped $type, (ScalarsOf $x))), (LLVMReinterpret $x, $type),
              "the bits")], [], CompileForCPU>;

// LLVM's own layout, for numbers and vectors whose sizes are powers of two.
def NaturalBoundary : Fn<[Type], Int>;
def BoundaryOfLeaf : Rule<(NaturalBoundary $type), [(SizeInBytes $type)]>;
def BoundaryOfArray : Rule<(NaturalBoundary (LLVMArray ?, $element)), [(NaturalBoundary $element)]>;
defm NaturalBytes : Define<[Type], Int, (ins $type), [
  (Fold (From:$bits 0), (Each:$scalar (ScalarTypesOf $type)),
        (Add $bits, (Div (WidthOfScalar $scalar), 8)))]>;
def NaturalOffset : Fn<[Type, Ints], Int>;
def NaturalOffsetOfWhole : Rule<(NaturalOffset ?, (List)), [(Use 0)]>;
def NaturalOffsetInStruct : Rule<(NaturalOffset (LLVMStruct false, $members),
                                                (List $n, (Rest $rest))), [
  (Fold:$end (From:$sum 0), (Each:$member (Take $members, (Add $n, 1))),
    (NaturalBoundary:$step $member),
    (Add (BitAnd (Add $sum, (Sub $step, 1)), (Neg $step)), (NaturalBytes $member))),
  (Add (Sub $end, (NaturalBytes (At $members, $n))), (NaturalOffset (At $members, $n), $rest))]>;
def NaturalOffsetInSequence : Rule<(NaturalOffset $type, (List $n, (Rest $rest))), [
  (OrElse:$element (Do (Is $type, (LLVMArray ?, $each)), $each), (ScalarOf $type)),
  // A struct's size would have to count its padding.
  (If (Ne $element, $type), (Or (Eq $n, 0), (Not (Matches $element, (LLVMStruct ?, ?))))),
  (Add (Mul $n, (NaturalBytes $element)), (NaturalOffset $element, $rest))],
  over = [NaturalOffsetInStruct]>;
defm Address : Means<[llvm_getelementptr], (ins $base, $dynamic), [
  (llvm_constant_indices:$given $_op),
  (Map:$indices (Each:$n $given), (Each:$i (Range (Length $given))),
    (Cond (Ne $n, LLVMOperandIndex), $n,
          (NumberOf (At $dynamic, (Length (Filter (Each:$m (Take $given, $i)),
                                                  (Eq $m, LLVMOperandIndex))))))),
  (List (ScalarFrom resultType,
          (Add (NumberOf $base), (NaturalOffset (LLVMArray 0, (llvm_elem_type $_op)), $indices)),
          (Fold (From:$poison (IsPoison $base)), (Each:$index $dynamic),
                (Or $poison, (IsPoison $index)))))]>;

// Memory is coherent, and each atomic access and fence is for all of it and for every thread.
defm LLVMOrderDemands : Define<[LLVMOrdering], Int, (ins $order), [
  (OrderDemands (Union (Cast MemorySemantics, (ShrU orderedMemory, 16)),
    (Cond (Eq $order, LLVMOrdering_seq_cst), MemorySemantics_SequentiallyConsistent,
    (Cond (Eq $order, LLVMOrdering_acq_rel), MemorySemantics_AcquireRelease,
    (Cond (Eq $order, LLVMOrdering_release), MemorySemantics_Release,
    (Cond (Eq $order, LLVMOrdering_acquire), MemorySemantics_Acquire, MemorySemantics_None))))))]>;
defm LLVMAtomicDemands : Define<[LLVMOrdering], Int, (ins $order), [
  (BitOr (LLVMOrderDemands $order), (AtomicDemands Scope_CrossDevice, MemorySemantics_None))]>;
defvar asLLVMAsks = [
  (Ne:$isAtomic (llvm_ordering $_op), LLVMOrdering_not_atomic),
  (Accessing $isAtomic, (llvm_volatile $_op),
    (Cond $isAtomic, (LLVMAtomicDemands (llvm_ordering $_op)),
          (Without everyOperand, (BitOr (BitsIf (Not (llvm_volatile $_op)), 1),
                                        (BitsIf (Not (llvm_nontemporal $_op)), 4))))),
  (When (Not $isAtomic), (AlignedTo $pointer, (llvm_alignment $_op)))];

defm Memory : Means<[llvm_load], (ins $pointer),
                    asLLVMAsks # [(List (BytesRead $pointer, resultType))]>;
defm Memory : Means<[llvm_store], (ins $value, $pointer),
                    asLLVMAsks # [(BytesWritten $pointer, $value)]>;
defm Memory : Means<[llvm_fence], (ins), [
  (Fence (BitOr (LLVMOrderDemands (llvm_ordering $_op)),
                (Shl (ScopeBits Scope_CrossDevice), fenceShift))), (List)]>;
defm Memory : Means<[llvm_cmpxchg], (ins $pointer, $expected, $new), [
  (Accessing true, true, (BitOr (LLVMAtomicDemands (llvm_success_ordering $_op)),
                                (Shl (LLVMOrderDemands (llvm_failure_ordering $_op)),
                                     failureShift))),
  (Exchanged:$old $pointer, $expected, $new), (List $old, (arith_cmpi $old, $expected, cmpEq))]>;
class LLVMUpdateMeaning<string name, dag new> : Rule<
    (Meaning (llvm_atomicrmw $pointer, $value, (llvm_ordering $order),
                             (llvm_update !cast<Enumerant>("LLVMUpdate_" # name)))), [
  (Accessing true, true, (LLVMAtomicDemands $order)),
  (BytesRead:$old $pointer, (TypeOf $value)), (BytesWritten $pointer, new), (List $old)]>;
def LLVMUpdateMeaning_xchg : LLVMUpdateMeaning<"xchg", (Use $value)>;
foreach pair = [["add", "addi"], ["sub", "subi"], ["_and", "andi"], ["_or", "ori"],
                ["_xor", "xori"],
                ["max", "maxsi"], ["min", "minsi"], ["umax", "maxui"], ["umin", "minui"],
                ["fadd", "addf"], ["fmax", "maxnumf"], ["fmin", "minnumf"]] in
  def LLVMUpdateMeaning_ # pair[0]
      : LLVMUpdateMeaning<pair[0], (!cast<Op>("arith_" # pair[1]) $old, $value)>;

// A struct whose second member lies further on than LLVM would put it.
defvar paddedStruct = [
  (StructType:$type Absent, (List I32, wordPair), (List 0, 16), (List)),
  (AnyDefined:$pointer (InBuffer $type)), (EachOf:$alignment (List 0, 32)),
  (Suppose (Eq (BitAnd (NumberOf $pointer), (Sub (Max $alignment, 4), 1)), 0)),
  (Cast:$operands MemoryAccess, (BitAnd (AnyInt), 5))];
// (MemberPointer struct, type, offset)
defm MemberPointer : Define<[Value, Type, Int], Value, (ins $pointer, $type, $offset), [
  (ScalarFrom (InBuffer $type), (Add (NumberOf $pointer), $offset), false)]>;
defm MembersAreLoaded : Claim<paddedStruct # [
  (Refines (List (LLVMLoad $pointer, $type, $operands, $alignment)), (Within
    (List (SourceFrom $type, (List (LoadedWith (MemberPointer $pointer, I32, 0), $operands, 0),
                                   (LoadedWith (MemberPointer $pointer, wordPair, 16), $operands,
                                               0))))))],
  [], CompileForCPU>;
defm MembersAreStored : Claim<paddedStruct # [
  (AnyDefined:$value $type), (LLVMStore $value, $pointer, $type, $operands, $alignment),
  (Refines (List), (Within
    (StoredWith (MemberPointer $pointer, I32, 0), (At (ScalarsOf $value), 0), $operands, 0),
    (StoredWith (MemberPointer $pointer, wordPair, 16),
                (SourceFrom wordPair, (Drop (ScalarsOf $value), 1)), $operands, 0)))],
  [], CompileForCPU>;

// The caller gives a buffer's size, which covers at least what lies before its array.
defm Address : Means<[spirv_mlir_addressof], (ins), [(List (AnyDefined resultType))]>;
defm AnyBoundVariable : DefineBuilder<[], Value, (ins), [
  (Suppose (Not (LessU (NumberOf (Last (Recall "size"))), 16))),
  (As (InBuffer (EachBlock)), (spirv_mlir_addressof (spirv_variable "buffer")))]>;
defm NoAttributes : Define<[Str], Attribute, (ins ?), [(Use Absent)]>;
defm SomeSymbol : Define<[Attribute], Str, (ins ?), [(Use "buffer")]>;
defm GivenSize : DefineBuilder<[Str, Type], Value, (ins "buffer_bytes", I64:$type), [
  (ScalarFrom $type, (Unsigned (NumberOf (Last (Recall "size"))), 32), false)]>;
def : StandInsFor<["ArrayLengthForCPU"],
                  [StandIn<AnyBoundBlock, AnyBoundVariable>, StandIn<SymbolAttrs, NoAttributes>,
                   StandIn<LLVMBindingSymbol, SomeSymbol>, StandIn<LLVMReadSetting, GivenSize>]>;

defm Assumes : Means<[spirv_KHR_AssumeTrue], (ins $condition), [
  (Ensure (IsTrue $condition), "an assumption fails"), (List)]>;

//===- Constants, vectors and matrices --------------------------------------------------------===//

defm Zeros : Means<[llvm_mlir_zero], (ins), [
  (Map (Each:$scalar (ScalarTypesOf resultType)), (ScalarFrom $scalar, 0, false))]>;
// A splat, a null, each number of nested arrays in a row, and a list of members.
defm AggregatesAreConstant : Claim<[
  (EachOf:$form (Range 4)), (EachOf:$row (List (LLVMArray 2, I8), bytePair)),
  (Map:$numbers (Each:$_n (Range 4)), (Cond (Less $form, 2), 0, (Unsigned (AnyInt), 8))),
  (TensorType:$flat (List 4), I8, Absent), (LLVMArray:$type 2, $row),
  (At:$literal (List (DenseAttr $flat, (List 0)), UnitAttr, (DenseAttr $flat, $numbers),
                     (ArrayAttr (List (DenseAttr bytePair, (Take $numbers, 2)),
                                      (DenseAttr bytePair, (Drop $numbers, 2))))), $form),
  (EnsureSame (ConvertedFrom $type, (Map (Each:$n $numbers), (ScalarFrom I8, $n, false))),
              (LLVMConstant $type, $literal), "the constant")], [], CompileForCPU>;

defm FloatArraysAreConstant : Claim<[
  (EachOf:$scalar (List F16, BF16Type)), (LLVMArray:$type 2, $scalar),
  (Map:$numbers (Each:$_n (Range 2)), (Unsigned (AnyInt), 16)),
  (EnsureSame (ConvertedFrom $type, (Map (Each:$n $numbers), (ScalarFrom $scalar, $n, false))),
              (LLVMConstant $type, (DenseAttr (TensorType (List 2), $scalar, Absent), $numbers)),
              "the constant")], [], CompileForCPU>;
defm FormatsStay : Claim<[
  (AnyConverted:$x F32), (EnsureSame $x, (LLVMReformat $x, F32), "the float")],
                         [], CompileForCPU>;

defm Scales : Means<[spirv_VectorTimesScalar, spirv_MatrixTimesScalar], (ins $all, $factor), [
  (Map (Each:$x (ScalarsOf $all)), (arith_mulf $x, $factor))]>;
defm Same : Means<[spirv_CopyLogical], (ins $x), [(ScalarsOf $x)]>;
def AnyLogicalCopy : Rule<(Instance spirv_CopyLogical, ?), [
  (As (ArrayType I8, 2, 0), (spirv_CopyLogical (AnySource (ArrayType I8, 2, 16))))]>;
defm Same : Means<[spirv_KHR_Expect], (ins $x, ?), [(List $x)]>;
defm Products : Means<[spirv_OuterProduct], (ins $column, $row), [
  (FlatMap (Each:$y (ScalarsOf $row)), (Map (Each:$x (ScalarsOf $column)), (arith_mulf $x, $y)))]>;
def AnyMatrixOfProducts : Rule<(Instance spirv_OuterProduct, ?), [
  (spirv_OuterProduct (AnySource (VectorType (List (EachOf (List 2, 3, 4))), F32)),
                      (AnySource (VectorType (List (EachOf (List 2, 3, 4))), F32)))]>;
defm Turned : Means<[spirv_Transpose], (ins $matrix), [
  (Is (TypeOf $matrix), (MatrixType (VectorType (List $rows), ?), $columns)),
  (FlatMap (Each:$row (Range $rows)),
           (Map (Each:$column (Range $columns)),
                (At (ScalarsOf $matrix), (Add (Mul $column, $rows), $row))))]>;
defvar someFloatMatrix = [
  (EachOf:$rows (List 2, 3, 4)), (EachOf:$columns (List 2, 3, 4)),
  (AnySource:$matrix (MatrixType (VectorType (List $rows), F32), $columns))];
def AnyMatrixTranspose : Rule<(Instance spirv_Transpose, ?), someFloatMatrix # [
  (As (MatrixType (VectorType (List $columns), F32), $rows), (spirv_Transpose $matrix))]>;
def AnyScaledMatrix : Rule<(Instance spirv_MatrixTimesScalar, ?), someFloatMatrix # [
  (spirv_MatrixTimesScalar $matrix, (AnySource F32))]>;

defm LLVMFloatsAreExact : Claim<[
  (EnsureSame (ScalarFrom F32, 0x3FC00000, false), (LLVMFloat F32, (Real "1.5")), "the constant")],
  [], CompileForCPU>;

#endif
