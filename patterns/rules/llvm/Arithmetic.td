// SPIR-V's arithmetic, bit operations, comparisons and casts in the llvm dialect.
#ifndef SPIRULE_RULES_LLVM_ARITHMETIC
#define SPIRULE_RULES_LLVM_ARITHMETIC
include "rules/llvm/Composites.td"

// Decorations of floats only allow or forbid what LLVM does not do unasked, so they are dropped.
class UnaryToLLVM<Op from, Op to> : ToLLVM<(from $x, OtherAttrs), [(to $x)]>;
class BinaryToLLVM<Op from, Op to> : ToLLVM<(from $a, $b, OtherAttrs), [(to $a, $b)]>;

// A converted integer at the width of a type, extended by its sign or by zeros.
def LLVMResize : Builder<[Value, Type, Bool], Value, (ins $x, $type, $signed), [
  (BitWidth:$from (TypeOf $x)), (BitWidth:$to $type),
  (Cond (Eq $from, $to), (Lowered $x),
    (Cond (Less $to, $from), (As $type, (llvm_trunc $x)),
      (Cond $signed, (As $type, (llvm_sext $x)), (As $type, (llvm_zext $x)))))]>;

//===- Integers -------------------------------------------------------------------------------===//

def LLVMWraps : Fn<[Bool, Bool], LLVMOverflow, (ins $signed, $unsigned), [
  (Union (Cond $signed, LLVMOverflow_nsw, LLVMOverflow_none),
         (Cond $unsigned, LLVMOverflow_nuw, LLVMOverflow_none))]>;

class WrappingToLLVM<Op from, Op to>
    : ToLLVM<(from $a, $b, (no_signed_wrap $signed), (no_unsigned_wrap $unsigned)),
             [(to $a, $b, (llvm_overflow (LLVMWraps $signed, $unsigned)))]>;
def IAddToLLVM : WrappingToLLVM<spirv_IAdd, llvm_add>;
def ISubToLLVM : WrappingToLLVM<spirv_ISub, llvm_sub>;
def IMulToLLVM : WrappingToLLVM<spirv_IMul, llvm_mul>;
def SNegateToLLVM : ToLLVM<(spirv_SNegate $x, (no_signed_wrap $signed)),
                           [(llvm_sub 0, $x, (llvm_overflow (LLVMWraps $signed, false)))]>;

foreach pair = [["SDiv", "sdiv"], ["UDiv", "udiv"], ["SRem", "srem"], ["UMod", "urem"],
                ["BitwiseAnd", "and"], ["BitwiseOr", "or"], ["BitwiseXor", "xor"],
                ["LogicalAnd", "and"], ["LogicalOr", "or"], ["FAdd", "fadd"], ["FSub", "fsub"],
                ["FMul", "fmul"], ["FDiv", "fdiv"], ["FRem", "frem"]] in
  def pair[0] # ToLLVM : BinaryToLLVM<!cast<Op>("spirv_" # pair[0]), !cast<Op>("llvm_" # pair[1])>;

// These take the divisor's sign, where a remainder takes the dividend's.
def SModToLLVM : ToLLVM<(spirv_SMod $a, $b), [
  (llvm_srem:$rest $a, $b),
  (llvm_and:$wrongSign (llvm_icmp $rest, 0, (llvm_int_predicate LLVMIntPredicate_ne)),
                       (llvm_icmp (llvm_xor $rest, $b), 0,
                                  (llvm_int_predicate LLVMIntPredicate_slt))),
  (llvm_select $wrongSign, (llvm_add $rest, $b), $rest)]>;
def FModToLLVM : ToLLVM<(spirv_FMod $a, $b, OtherAttrs), [
  (llvm_frem:$rest $a, $b),
  (llvm_intr_copysign:$signed $rest, $b),
  (llvm_select (llvm_fcmp $rest, $signed, (llvm_float_predicate LLVMFloatPredicate_one)),
               (llvm_fadd $rest, $b), $signed)]>;

def IAddCarryToLLVM : ToLLVM<(spirv_IAddCarry:$op $a, $b), [
  (llvm_add:$sum $a, $b),
  (llvm_icmp:$carry $sum, $a, (llvm_int_predicate LLVMIntPredicate_ult)),
  (LLVMAssemble llvmTypeOfResult, (List $sum, (As (TypeOf $sum), (llvm_zext $carry))))]>;
def ISubBorrowToLLVM : ToLLVM<(spirv_ISubBorrow:$op $a, $b), [
  (llvm_sub:$difference $a, $b),
  (llvm_icmp:$borrow $a, $b, (llvm_int_predicate LLVMIntPredicate_ult)),
  (LLVMAssemble llvmTypeOfResult,
                (List $difference, (As (TypeOf $difference), (llvm_zext $borrow))))]>;
class MulExtendedToLLVM<Op from, Op extend> : ToLLVM<(from:$op $a, $b), [
  (LLVMType:$type (TypeOf $a)), (BitWidth:$width $type),
  (WithScalar:$wide $type, (IntType (Mul 2, $width))),
  (llvm_mul:$product (As $wide, (extend $a)), (As $wide, (extend $b))),
  (LLVMAssemble llvmTypeOfResult, (List (As $type, (llvm_trunc $product)),
                                        (As $type, (llvm_trunc (llvm_lshr $product, $width)))))]>;
def SMulExtendedToLLVM : MulExtendedToLLVM<spirv_SMulExtended, llvm_sext>;
def UMulExtendedToLLVM : MulExtendedToLLVM<spirv_UMulExtended, llvm_zext>;

// The lanes of a vector, or the four bytes of a word, each extended to a type.
def LLVMFactors : Builder<[Value, Type, Bool], Values, (ins $x, $type, $signed), [
  (Cond:$vector (IsVector (TypeOf $x)), $x, (As (VectorType (List 4), I8), (llvm_bitcast $x))),
  (Map (Each:$lane (LLVMLanes $vector)), (LLVMResize $lane, $type, $signed))]>;
// (LLVMDot a, b, type, whetherAIsSigned, whetherBIsSigned)
def LLVMDot
    : Builder<[Value, Value, Type, Bool, Bool], Value, (ins $a, $b, $type, $first, $second), [
  (Map:$products (Each:$x (LLVMFactors $a, $type, $first)),
                 (Each:$y (LLVMFactors $b, $type, $second)),
    (llvm_mul $x, $y)),
  (Fold (From:$sum (At $products, 0)), (Each:$product (Drop $products, 1)),
        (llvm_add $sum, $product))]>;

// Only the last addition saturates. If an earlier one overflows, the result is undefined.
multiclass DotToLLVM<bit first, bit second, Op accumulate> {
  def ToLLVM : ToLLVM<(!cast<Op>("spirv_" # NAME):$op $a, $b, (spirv_format ?)), [
    (LLVMDot $a, $b, llvmTypeOfResult, first, second)]>;
  def AccSatToLLVM
      : ToLLVM<(!cast<Op>("spirv_" # NAME # "AccSat"):$op $a, $b, $sum, (spirv_format ?)), [
    (accumulate (LLVMDot $a, $b, llvmTypeOfResult, first, second), $sum)]>;
}
defm SDot : DotToLLVM<true, true, llvm_intr_sadd_sat>;
defm SUDot : DotToLLVM<true, false, llvm_intr_sadd_sat>;
defm UDot : DotToLLVM<false, false, llvm_intr_uadd_sat>;

//===- Bits -----------------------------------------------------------------------------------===//

def NotToLLVM : ToLLVM<(spirv_Not $x), [(llvm_xor $x, -1)]>;
def LogicalNotToLLVM : ToLLVM<(spirv_LogicalNot $x), [(llvm_xor $x, 1)]>;
def BitCountToLLVM : UnaryToLLVM<spirv_BitCount, llvm_intr_ctpop>;
def BitReverseToLLVM : UnaryToLLVM<spirv_BitReverse, llvm_intr_bitreverse>;

// An amount in range is not negative, so either extension serves; this is MLIR's choice.
defvar llvmAmount = (LLVMResize $by, (LLVMType (TypeOf $x)),
                                (Not (Matches (ScalarOf (TypeOf $by)), (UnsignedType ?))));
def ShiftLeftToLLVM
    : ToLLVM<(spirv_ShiftLeftLogical $x, $by, (no_signed_wrap $signed),
                                     (no_unsigned_wrap $unsigned)),
             [(llvm_shl $x, llvmAmount, (llvm_overflow (LLVMWraps $signed, $unsigned)))]>;
def ShiftRightLogicalToLLVM
    : ToLLVM<(spirv_ShiftRightLogical $x, $by), [(llvm_lshr $x, llvmAmount)]>;
def ShiftRightArithmeticToLLVM
    : ToLLVM<(spirv_ShiftRightArithmetic $x, $by), [(llvm_ashr $x, llvmAmount)]>;

// The offset or count of a bit field, in every lane of the base and at its width.
def LLVMFieldBound : Builder<[Value, Value], Value, (ins $bound, $base), [
  (LLVMType:$type (TypeOf $base)), (LLVMResize (LLVMBroadcast $bound, $type), $type, false)]>;

// LLVM's shift by the whole width is poison, so a field that is empty or whole is picked apart.
def LLVMUnlessCount : Builder<[Value, Int, Value, Value], Value,
    (ins $count, $special, $then, $otherwise), [
  (llvm_select (llvm_icmp $count, $special, (llvm_int_predicate LLVMIntPredicate_eq)), $then,
               $otherwise)]>;

defvar llvmFieldBounds = [(LLVMFieldBound:$offset $givenOffset, $base),
                          (LLVMFieldBound:$count $givenCount, $base)];
defvar llvmBaseWidth = (BitWidth (TypeOf $base));
def BitFieldInsertToLLVM
    : ToLLVM<(spirv_BitFieldInsert $base, $insert, $givenOffset, $givenCount), llvmFieldBounds # [
  (LLVMInt:$ones (TypeOf $count), -1),
  (llvm_shl:$field (llvm_xor (llvm_shl $ones, $count), $ones), $offset),
  (llvm_and:$kept $base, (llvm_xor $field, $ones)),
  (llvm_or:$merged $kept, (llvm_shl $insert, $offset)),
  (llvm_or:$trimmed $kept, (llvm_and $merged, $field)),
  (LLVMUnlessCount $count, 0, $base, (LLVMUnlessCount $count, llvmBaseWidth, $insert, $trimmed))]>;
def BitFieldSExtractToLLVM
    : ToLLVM<(spirv_BitFieldSExtract $base, $givenOffset, $givenCount), llvmFieldBounds # [
  (LLVMInt:$width (TypeOf $count), llvmBaseWidth),
  (llvm_sub:$above $width, (llvm_add $count, $offset)),
  (llvm_ashr:$field (llvm_shl $base, $above), (llvm_add $offset, $above)),
  (LLVMUnlessCount $count, 0, $count, $field)]>;
def BitFieldUExtractToLLVM
    : ToLLVM<(spirv_BitFieldUExtract $base, $givenOffset, $givenCount), llvmFieldBounds # [
  (LLVMInt:$ones (TypeOf $count), -1),
  (llvm_xor:$mask (llvm_shl $ones, $count), $ones),
  (llvm_and:$field (llvm_lshr $base, $offset), $mask),
  (LLVMUnlessCount $count, 0, $count, (LLVMUnlessCount $count, llvmBaseWidth, $base, $field))]>;

//===- Comparisons ----------------------------------------------------------------------------===//

foreach pair = [["IEqual", "eq"], ["INotEqual", "ne"], ["LogicalEqual", "eq"],
                ["LogicalNotEqual", "ne"],
                ["SLessThan", "slt"], ["SLessThanEqual", "sle"], ["SGreaterThan", "sgt"],
                ["SGreaterThanEqual", "sge"], ["ULessThan", "ult"], ["ULessThanEqual", "ule"],
                ["UGreaterThan", "ugt"], ["UGreaterThanEqual", "uge"]] in
  def pair[0] # ToLLVM : ToLLVM<(!cast<Op>("spirv_" # pair[0]) $a, $b), [
    (llvm_icmp $a, $b, (llvm_int_predicate !cast<Enumerant>("LLVMIntPredicate_" # pair[1])))]>;

class FloatCompareToLLVM<string from, string predicate>
    : ToLLVM<(!cast<Op>("spirv_" # from) $a, $b), [
  (llvm_fcmp $a, $b, (llvm_float_predicate !cast<Enumerant>("LLVMFloatPredicate_" # predicate)))]>;
foreach pair = [["Equal", "eq"], ["NotEqual", "ne"], ["LessThan", "lt"], ["LessThanEqual", "le"],
                ["GreaterThan", "gt"], ["GreaterThanEqual", "ge"]] in {
  def FOrd # pair[0] # ToLLVM : FloatCompareToLLVM<"FOrd" # pair[0], "o" # pair[1]>;
  def FUnord # pair[0] # ToLLVM : FloatCompareToLLVM<"FUnord" # pair[0], "u" # pair[1]>;
}
def OrderedToLLVM : FloatCompareToLLVM<"Ordered", "ord">;
def UnorderedToLLVM : FloatCompareToLLVM<"Unordered", "uno">;

def IsNanToLLVM : ToLLVM<(spirv_IsNan $x), [(spirv_Unordered $x, $x)]>;
def IsInfToLLVM : ToLLVM<(spirv_IsInf $x), [(spirv_FOrdEqual (llvm_intr_fabs $x), (Real "inf"))]>;
def IsFiniteToLLVM
    : ToLLVM<(spirv_IsFinite $x), [(spirv_FOrdLessThan (llvm_intr_fabs $x), (Real "inf"))]>;

class LanesToLLVM<Op from, Op combine> : ToLLVM<(from $vector), [
  (LLVMLanes:$lanes $vector),
  (Fold (From:$all (At $lanes, 0)), (Each:$lane (Drop $lanes, 1)), (combine $all, $lane))]>;
def AnyToLLVM : LanesToLLVM<spirv_Any, llvm_or>;
def AllToLLVM : LanesToLLVM<spirv_All, llvm_and>;

def SelectToLLVM : ToLLVM<(spirv_Select $condition, $a, $b), [(llvm_select $condition, $a, $b)]>;
def AssumeToLLVM : ToLLVM<(spirv_KHR_AssumeTrue ?), [(List)]>;

//===- Casts ----------------------------------------------------------------------------------===//

def FNegateToLLVM : UnaryToLLVM<spirv_FNegate, llvm_fneg>;
// LLVM's casts do not saturate, and round as SPIR-V's do by default.
def LLVMCastsPlainly : Fn<[Attribute], Bool, (ins $attrs), [
  (Cond (And (Eq (fp_rounding_mode $attrs), -1),
             (Eq (Lookup $attrs, "saturated_conversion"), Absent)),
        true, (Refuse "on the CPU, a conversion cannot saturate or choose its rounding"))]>;
foreach pair = [["FToS", "fptosi"], ["FToU", "fptoui"], ["SToF", "sitofp"], ["UToF", "uitofp"]] in
  def Convert # pair[0] # ToLLVM : ToLLVM<(!cast<Op>("spirv_Convert" # pair[0]):$op $x), [
    (If (LLVMCastsPlainly (AttrsOf $op))), (!cast<Op>("llvm_" # pair[1]) $x)]>;
def ConvertPtrToUToLLVM : UnaryToLLVM<spirv_ConvertPtrToU, llvm_ptrtoint>;
def ConvertUToPtrToLLVM : UnaryToLLVM<spirv_ConvertUToPtr, llvm_inttoptr>;
def SConvertToLLVM : ToLLVM<(spirv_SConvert:$op $x), [
  (If (LLVMCastsPlainly (AttrsOf $op))), (LLVMResize $x, llvmTypeOfResult, true)]>;
def UConvertToLLVM : ToLLVM<(spirv_UConvert:$op $x), [
  (If (LLVMCastsPlainly (AttrsOf $op))), (LLVMResize $x, llvmTypeOfResult, false)]>;

// A converted float in another format, rounded to the nearest.
def LLVMReformat : Builder<[Value, Type], Value, (ins $x, $type), [
  (BitWidth:$from (TypeOf $x)), (BitWidth:$to $type),
  (Cond (Eq (TypeOf $x), $type), $x,
    (Cond (Less $from, $to), (As $type, (llvm_fpext $x)),
      (As $type, (llvm_fptrunc (Cond (Eq $from, $to), (As (WithScalar $type, F32), (llvm_fpext $x)),
                                     $x)))))]>;
def FConvertToLLVM : ToLLVM<(spirv_FConvert:$op $x, (fp_rounding_mode (Or -1, FPRoundingMode_RTE)),
                                               (no_contraction ?)),
                            [(LLVMReformat $x, (TypeOf $op))]>;
def QuantizeToLLVM : ToLLVM<(spirv_QuantizeToF16 (Typed:$x $type)), [
  (LLVMReformat:$rounded (LLVMReformat $x, (WithScalar $type, F16)), $type),
  (llvm_select (spirv_FOrdLessThan (llvm_intr_fabs $rounded), (Real "0x1p-14")),
               (llvm_intr_copysign 0, $x), $rounded)]>;

// The same bits under another converted type.
def LLVMReinterpret : Builder<[Value, Type], Value>;
def LLVMReinterpretPointer
    : Rule<(LLVMReinterpret (Typed:$x (LLVMPointer $from)), (LLVMPointer:$type $to)),
           [(Cond (Eq $from, $to), $x, (As $type, (llvm_addrspacecast $x)))]>;
def LLVMReinterpretAsBits : Rule<(LLVMReinterpret (Typed:$x (LLVMPointer ?)), $type),
                                 [(LLVMReinterpret (As I64, (llvm_ptrtoint $x)), $type)]>;
def LLVMReinterpretAsPointer
    : Rule<(LLVMReinterpret (Typed:$x (Not (LLVMPointer ?))), (LLVMPointer:$type ?)),
           [(As $type, (llvm_inttoptr (LLVMReinterpret $x, I64)))]>;
def LLVMReinterpretBits : Rule<(LLVMReinterpret $x, $type),
                               [(Cond (Eq (TypeOf $x), $type), $x, (As $type, (llvm_bitcast $x)))]>;
foreach name = ["Bitcast", "PtrCastToGeneric", "GenericCastToPtr", "GenericCastToPtrExplicit"] in
  def name # ToLLVM : ToLLVM<(!cast<Op>("spirv_" # name):$op $x),
                             [(LLVMReinterpret (Lowered $x), llvmTypeOfResult)]>;

#endif
