// GLSL.std.450 and OpenCL.std in the llvm dialect: intrinsics, short expansions, and calls of libm.
#ifndef SPIRULE_RULES_LLVM_EXTENDED
#define SPIRULE_RULES_LLVM_EXTENDED
include "rules/llvm/Arithmetic.td"

//===- Intrinsics -----------------------------------------------------------------------------===//

// Each list is an intrinsic and the ops that are it.
foreach names = [
    ["acos", "GL_Acos", "CL_acos"], ["asin", "GL_Asin", "CL_asin"], ["atan", "GL_Atan", "CL_atan"],
    ["ceil", "GL_Ceil", "CL_ceil"], ["cos", "GL_Cos", "CL_cos"], ["cosh", "GL_Cosh", "CL_cosh"],
    ["exp", "GL_Exp", "CL_exp"], ["exp2", "GL_Exp2", "CL_exp2"], ["fabs", "GL_FAbs", "CL_fabs"],
    ["floor", "GL_Floor", "CL_floor"], ["log", "GL_Log", "CL_log"], ["log10", "CL_log10"],
    ["log2", "GL_Log2", "CL_log2"], ["round", "GL_Round", "CL_round"],
    ["roundeven", "GL_RoundEven", "CL_rint"], ["sin", "GL_Sin", "CL_sin"],
    ["sinh", "GL_Sinh", "CL_sinh"], ["sqrt", "GL_Sqrt", "CL_sqrt"], ["tan", "GL_Tan", "CL_tan"],
    ["tanh", "GL_Tanh", "CL_tanh"], ["trunc", "GL_Trunc", "CL_trunc"]] in
  foreach name = !tail(names) in
    def name # ToLLVM : UnaryToLLVM<!cast<Op>("spirv_" # name), !cast<Op>("llvm_intr_" # names[0])>;

foreach names = [
    ["intr_atan2", "GL_Atan2", "CL_atan2"], ["intr_copysign", "CL_copysign"], ["frem", "CL_fmod"],
    ["intr_maxnum", "CL_fmax"], ["intr_minnum", "CL_fmin"],
    ["intr_pow", "GL_Pow", "CL_pow"], ["intr_smax", "GL_SMax", "CL_s_max"],
    ["intr_smin", "GL_SMin", "CL_s_min"], ["intr_umax", "GL_UMax", "CL_u_max"],
    ["intr_umin", "GL_UMin", "CL_u_min"]] in
  foreach name = !tail(names) in
    def name # ToLLVM : BinaryToLLVM<!cast<Op>("spirv_" # name), !cast<Op>("llvm_" # names[0])>;

// GLSL.std.450 puts -0 below +0, where the intrinsics may give either. So of two equal numbers, the
// first one's sign decides.
class OrderedExtremeToLLVM<Op from, Op extreme, Op beatsZero> : ToLLVM<(from $a, $b, OtherAttrs), [
  (extreme:$usual $a, $b),
  (llvm_select:$tie (beatsZero (llvm_intr_copysign 1, $a), 0), $a, $b),
  (llvm_select (spirv_FOrdEqual $a, $b), $tie, $usual)]>;
foreach name = ["GL_F", "GL_N"] in {
  def name # MinToLLVM : OrderedExtremeToLLVM<!cast<Op>("spirv_" # name # "Min"), llvm_intr_minnum,
                                              spirv_FOrdLessThan>;
  def name # MaxToLLVM : OrderedExtremeToLLVM<!cast<Op>("spirv_" # name # "Max"), llvm_intr_maxnum,
                                              spirv_FOrdGreaterThan>;
}

foreach name = ["GL_Fma", "CL_fma", "KHR_Fma"] in
  def name # ToLLVM : ToLLVM<(!cast<Op>("spirv_" # name) $a, $b, $c), [(llvm_intr_fma $a, $b, $c)]>;

foreach name = ["cos", "exp", "exp2", "log", "log10", "log2", "rsqrt", "sin", "sqrt", "tan"] in
  def CL_native_ # name # ToLLVM
      : ToLLVM<(!cast<Op>("spirv_CL_native_" # name) $x), [(!cast<Op>("spirv_CL_" # name) $x)]>;

// LLVM takes the power as a scalar of 32 bits.
def GL_LdexpToLLVM : ToLLVM<(spirv_GL_Ldexp $x, $power), [
  (LLVMAssemble (TypeOf $x), (Map (Each:$lane (LLVMLanes $x)), (Each:$by (LLVMLanes $power)),
    (llvm_intr_ldexp $lane, (LLVMResize $by, I32, true))))]>;

//===- libm -----------------------------------------------------------------------------------===//

// Declares a C function, and calls it.
def LLVMCallC : Builder<[Str, Type, Values], Value, (ins $name, $result, $arguments), [
  (Declare (llvm_func (Within), (sym_name $name),
                      (function_type (LLVMFunction $result, (TypesOf $arguments), false)))),
  (As $result, (llvm_call $arguments, (llvm_callee $name)))]>;

// The name that libm has for a function of this float, and the float that it computes in.
def LLVMLibmType : Fn<[Type], Type, (ins $type), [(Cond (Eq (ScalarOf $type), F64), F64, F32)]>;
def LLVMLibmName : Fn<[Str, Type], Str, (ins $name, $type), [
  (Cond (Eq $type, F64), $name, (Join (List $name, "f")))]>;

foreach names = [["acosh", "GL_Acosh", "CL_acosh"], ["asinh", "GL_Asinh", "CL_asinh"],
                 ["atanh", "GL_Atanh", "CL_atanh"], ["cbrt", "CL_cbrt"], ["erf", "CL_erf"],
                 ["erfc", "CL_erfc"], ["expm1", "CL_expm1"], ["log1p", "CL_log1p"]] in
  foreach name = !tail(names) in
    def name # ToLLVM : ToLLVM<(!cast<Op>("spirv_" # name) (Typed:$x $type)), [
      (LLVMLibmType:$wide $type),
      (LLVMAssemble $type, (Map (Each:$lane (LLVMLanes $x)),
        (LLVMCallC:$result (LLVMLibmName names[0], $wide), $wide,
                           (List (LLVMReformat $lane, $wide))),
        (LLVMReformat $result, (ScalarOf $type))))]>;

def GL_FrexpStructToLLVM : ToLLVM<(spirv_GL_FrexpStruct:$op (Typed:$x $type)), [
  (LLVMLibmType:$wide $type),
  (LLVMMember:$powers llvmTypeOfResult, [1]),
  (As:$slot (PointerType I32, StorageClass_Function),
            (spirv_Variable (storage_class StorageClass_Function))),
  (Map:$pairs (Each:$lane (LLVMLanes $x)),
    (LLVMCallC:$fraction (LLVMLibmName "frexp", $wide), $wide,
                         (List (LLVMReformat $lane, $wide), (Lowered $slot))),
    (Pack NoneType, (List (LLVMReformat $fraction, (ScalarOf $type)),
                          (LLVMResize (spirv_Load $slot), (ScalarOf $powers), true)))),
  (LLVMAssemble llvmTypeOfResult,
    (List (LLVMAssemble $type, (Map (Each:$pair $pairs), (At (Parts $pair), 0))),
          (LLVMAssemble $powers, (Map (Each:$pair $pairs), (At (Parts $pair), 1)))))]>;

def GL_FrexpToLLVM : ToLLVM<(spirv_GL_Frexp $x, (Typed:$second (PointerType $powers, ?))), [
  (As:$pair (PlainStruct (List (TypeOf $x), $powers)), (spirv_GL_FrexpStruct $x)),
  (spirv_Store $second, (spirv_CompositeExtract $pair, (spirv_indices (List 1)))),
  (spirv_CompositeExtract $pair, (spirv_indices (List 0)))]>;

// What a float has beyond its whole part, with its sign. An infinity has nothing.
def LLVMFraction : Builder<[Value, Value], Value, (ins $x, $whole), [
  (llvm_intr_copysign (llvm_select (spirv_FOrdEqual $x, $whole), 0, (llvm_fsub $x, $whole)), $x)]>;
def GL_ModfStructToLLVM : ToLLVM<(spirv_GL_ModfStruct:$op $x), [
  (llvm_intr_trunc:$whole $x),
  (LLVMAssemble llvmTypeOfResult, (List (LLVMFraction $x, $whole), $whole))]>;
def GL_ModfToLLVM : ToLLVM<(spirv_GL_Modf $x, $second), [
  (llvm_intr_trunc:$whole $x), (spirv_Store $second, $whole), (LLVMFraction $x, $whole)]>;

//===- Integers -------------------------------------------------------------------------------===//

foreach name = ["GL_SAbs", "CL_s_abs"] in
  def name # ToLLVM
      : ToLLVM<(!cast<Op>("spirv_" # name) $x), [(llvm_intr_smax $x, (llvm_sub 0, $x))]>;
def GL_SSignToLLVM : ToLLVM<(spirv_GL_SSign $x), [(llvm_intr_smax (llvm_intr_smin $x, 1), -1)]>;

class ClampToLLVM<Op from, Op min, Op max>
    : ToLLVM<(from $x, $least, $most), [(min (max $x, $least), $most)]>;
def GL_SClampToLLVM : ClampToLLVM<spirv_GL_SClamp, llvm_intr_smin, llvm_intr_smax>;
def GL_UClampToLLVM : ClampToLLVM<spirv_GL_UClamp, llvm_intr_umin, llvm_intr_umax>;
def GL_FClampToLLVM : ClampToLLVM<spirv_GL_FClamp, spirv_GL_FMin, spirv_GL_FMax>;
def GL_NClampToLLVM : ClampToLLVM<spirv_GL_NClamp, spirv_GL_NMin, spirv_GL_NMax>;

def CL_clzToLLVM : ToLLVM<(spirv_CL_clz $x), [(llvm_intr_ctlz $x, (is_zero_poison false))]>;
def CL_ctzToLLVM : ToLLVM<(spirv_CL_ctz $x), [(llvm_intr_cttz $x, (is_zero_poison false))]>;
def GL_FindILsbToLLVM : ToLLVM<(spirv_GL_FindILsb $x), [
  (llvm_select (llvm_icmp $x, 0, (llvm_int_predicate LLVMIntPredicate_eq)), -1,
               (spirv_CL_ctz $x))]>;
def GL_FindUMsbToLLVM : ToLLVM<(spirv_GL_FindUMsb $x), [(llvm_sub 31, (spirv_CL_clz $x))]>;
def GL_FindSMsbToLLVM
    : ToLLVM<(spirv_GL_FindSMsb $x), [(spirv_GL_FindUMsb (llvm_xor $x, (llvm_ashr $x, 31)))]>;

//===- Floats ---------------------------------------------------------------------------------===//

foreach name = ["GL_InverseSqrt", "CL_rsqrt"] in
  def name # ToLLVM : ToLLVM<(!cast<Op>("spirv_" # name) $x), [
    (LLVMFloat:$one (TypeOf $x), (Real "1.0")), (llvm_fdiv $one, (llvm_intr_sqrt $x))]>;
def GL_FractToLLVM : ToLLVM<(spirv_GL_Fract $x), [(llvm_fsub $x, (llvm_intr_floor $x))]>;
def GL_FSignToLLVM : ToLLVM<(spirv_GL_FSign $x), [
  (llvm_select (spirv_FOrdNotEqual $x, 0), (llvm_intr_copysign 1, $x), $x)]>;
def GL_FMixToLLVM : ToLLVM<(spirv_GL_FMix $x, $y, $a),
                           [(llvm_fadd (llvm_fmul $x, (llvm_fsub 1, $a)), (llvm_fmul $y, $a))]>;
def CL_mixToLLVM
    : ToLLVM<(spirv_CL_mix $x, $y, $a), [(llvm_fadd $x, (llvm_fmul (llvm_fsub $y, $x), $a))]>;

def GL_RadiansToLLVM
    : ToLLVM<(spirv_GL_Radians $x), [(llvm_fmul $x, (Real "0.017453292519943295"))]>;
def GL_DegreesToLLVM : ToLLVM<(spirv_GL_Degrees $x), [(llvm_fmul $x, (Real "57.29577951308232"))]>;
def GL_StepToLLVM : ToLLVM<(spirv_GL_Step $edge, $x), [
  (llvm_uitofp (spirv_FUnordGreaterThanEqual $x, $edge))]>;
def GL_SmoothStepToLLVM : ToLLVM<(spirv_GL_SmoothStep $low, $high, $x), [
  (spirv_GL_FClamp:$t (llvm_fdiv (llvm_fsub $x, $low), (llvm_fsub $high, $low)), 0, 1),
  (llvm_fmul (llvm_fmul $t, $t), (llvm_fsub 3, (llvm_fmul $t, 2)))]>;

//===- Geometry -------------------------------------------------------------------------------===//

def GL_LengthToLLVM
    : ToLLVM<(spirv_GL_Length $x), [(llvm_intr_sqrt (LLVMSumLanes (llvm_fmul $x, $x)))]>;
def GL_DistanceToLLVM : ToLLVM<(spirv_GL_Distance $a, $b), [(spirv_GL_Length (llvm_fsub $a, $b))]>;
def GL_NormalizeToLLVM
    : ToLLVM<(spirv_GL_Normalize $x),
             [(llvm_fdiv $x, (LLVMBroadcast (spirv_GL_Length $x), (TypeOf $x)))]>;
def GL_ReflectToLLVM : ToLLVM<(spirv_GL_Reflect $ray, $normal), [
  (llvm_fmul:$twice (LLVMSumLanes (llvm_fmul $normal, $ray)), 2),
  (llvm_fsub $ray, (llvm_fmul (LLVMBroadcast $twice, (TypeOf $ray)), $normal))]>;
def GL_FaceForwardToLLVM : ToLLVM<(spirv_GL_FaceForward $normal, $ray, $reference), [
  (spirv_FOrdLessThan:$faces (LLVMSumLanes (llvm_fmul $reference, $ray)), 0),
  (llvm_select $faces, $normal, (llvm_fneg $normal))]>;
def GL_RefractToLLVM : ToLLVM<(spirv_GL_Refract (Typed:$ray $type), $normal, $given), [
  (LLVMReformat:$eta $given, (ScalarOf $type)),
  (LLVMSumLanes:$cosine (llvm_fmul $normal, $ray)),
  (llvm_fsub:$k 1, (llvm_fmul (llvm_fmul $eta, $eta), (llvm_fsub 1, (llvm_fmul $cosine, $cosine)))),
  (llvm_fadd:$along (llvm_fmul $eta, $cosine), (llvm_intr_sqrt $k)),
  (llvm_fsub:$bent (llvm_fmul (LLVMBroadcast $eta, $type), $ray),
                   (llvm_fmul (LLVMBroadcast $along, $type), $normal)),
  (llvm_select (spirv_FOrdLessThan $k, 0), 0, $bent)]>;
def GL_CrossToLLVM : ToLLVM<(spirv_GL_Cross $a, $b), [
  (llvm_fsub (llvm_fmul (llvm_shufflevector $a, $a, (llvm_mask (List 1, 2, 0))),
                        (llvm_shufflevector $b, $b, (llvm_mask (List 2, 0, 1)))),
             (llvm_fmul (llvm_shufflevector $a, $a, (llvm_mask (List 2, 0, 1))),
                        (llvm_shufflevector $b, $b, (llvm_mask (List 1, 2, 0)))))]>;

//===- Square matrices ------------------------------------------------------------------------===//

// (LLVMCofactor entries, size, column, row), of a matrix whose entries are listed by column.
def LLVMCofactor : Builder<[Values, Int, Int, Int], Value>;

// By the cofactors of the first column.
def LLVMDeterminant : Builder<[Values, Int], Value, (ins $entries, $size), [
  (Map:$terms (Each:$row (Range $size)),
    (llvm_fmul (At $entries, $row), (LLVMCofactor $entries, $size, 0, $row))),
  (Fold (From:$sum (At $terms, 0)), (Each:$term (Drop $terms, 1)), (llvm_fadd $sum, $term))]>;
def LLVMDeterminantOfNumber : Rule<(LLVMDeterminant (List $entry), ?), [(Use $entry)]>;

def LLVMCofactorOfMinor : Rule<(LLVMCofactor $entries, $size, $column, $row), [
  (Filter:$minor (Each $entries), (Each:$n (Range (Length $entries))),
    (And (Ne (Div $n, $size), $column), (Ne (Rem $n, $size), $row))),
  (LLVMDeterminant:$value $minor, (Sub $size, 1)),
  (Cond (Eq (Rem (Add $column, $row), 2), 0), $value, (llvm_fneg $value))]>;

defvar llvmEntries = (FlatMap:$entries (Each:$vector (LLVMColumns $matrix)), (LLVMLanes $vector));
def GL_DeterminantToLLVM : ToLLVM<(spirv_GL_Determinant (Typed:$matrix (MatrixType ?, $size))), [
  llvmEntries, (LLVMDeterminant $entries, $size)]>;
def GL_MatrixInverseToLLVM
    : ToLLVM<(spirv_GL_MatrixInverse:$op (Typed:$matrix (MatrixType $type, $size))), [
  llvmEntries,
  (LLVMBroadcast:$determinant (LLVMDeterminant $entries, $size), $type),
  (LLVMAssemble llvmTypeOfResult, (Map (Each:$column (Range $size)),
    (Map:$cofactors (Each:$row (Range $size)), (LLVMCofactor $entries, $size, $row, $column)),
    (llvm_fdiv (LLVMAssemble $type, $cofactors), $determinant)))]>;

//===- Packing --------------------------------------------------------------------------------===//

defvar llvmHalves = (VectorType (List 2), F16);
def GL_PackHalfToLLVM
    : ToLLVM<(spirv_GL_PackHalf2x16 $x), [(llvm_bitcast (As llvmHalves, (llvm_fptrunc $x)))]>;
def GL_UnpackHalfToLLVM
    : ToLLVM<(spirv_GL_UnpackHalf2x16 $x), [(llvm_fpext (As llvmHalves, (llvm_bitcast $x)))]>;
def GL_PackDoubleToLLVM : UnaryToLLVM<spirv_GL_PackDouble2x32, llvm_bitcast>;
def GL_UnpackDoubleToLLVM : UnaryToLLVM<spirv_GL_UnpackDouble2x32, llvm_bitcast>;

// Floats from `least` to 1 as fields of a word.
multiclass NormalisedToLLVM<int lanes, int least, Op toInteger, Op toFloat> {
  defvar width = !div(32, lanes);
  defvar fieldsOfWord = (VectorType (List lanes), (IntType width));
  defvar one = !sub(!shl(1, !add(width, least)), 1);
  def GL_Pack # NAME # ToLLVM : ToLLVM<(!cast<Op>("spirv_GL_Pack" # NAME) $x), [
    (llvm_intr_round:$scaled (llvm_fmul (spirv_GL_FClamp $x, least, 1), one)),
    (llvm_bitcast (As fieldsOfWord, (toInteger $scaled)))]>;
  def GL_Unpack # NAME # ToLLVM : ToLLVM<(!cast<Op>("spirv_GL_Unpack" # NAME):$op $x), [
    (As:$whole (TypeOf $op), (toFloat (As fieldsOfWord, (llvm_bitcast $x)))),
    (llvm_intr_maxnum (llvm_fdiv $whole, one), least)]>;
}
defm Snorm4x8 : NormalisedToLLVM<4, -1, llvm_fptosi, llvm_sitofp>;
defm Snorm2x16 : NormalisedToLLVM<2, -1, llvm_fptosi, llvm_sitofp>;
defm Unorm4x8 : NormalisedToLLVM<4, 0, llvm_fptoui, llvm_uitofp>;
defm Unorm2x16 : NormalisedToLLVM<2, 0, llvm_fptoui, llvm_uitofp>;

#endif
