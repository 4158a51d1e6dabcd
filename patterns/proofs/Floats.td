// What float ops mean, in the terms of IEEE 754. A float is its encoding, sign-extended.
#ifndef SPIRULE_PROOFS_FLOATS
#define SPIRULE_PROOFS_FLOATS
include "ops/LLVM.td"
include "ops/Math.td"
include "proofs/Domain.td"
include "rules/shaders/Groups.td"
include "rules/types/FloatFlags.td"

//===- Encodings ------------------------------------------------------------------------------===//

defm SizeBits : Define<[Type, Int], Int, (ins $type, $x), [
  (Unsigned $x, (Sub (BitWidth $type), 1))]>;
defm UnitOfExponent : Define<[Type], Int, (ins $type), [
  (Shl 1, (Cond (Eq (ScalarOf $type), BF16Type), 7,
                (Cond (Eq (BitWidth $type), 16), 10, (Cond (Eq (BitWidth $type), 32), 23, 52))))]>;
defm InfinityBits : Define<[Type], Int, (ins $type), [
  (SizeBits $type, (Neg (UnitOfExponent $type)))]>;
defm BitsAreNaN : Define<[Type, Int], Bool, (ins $type, $x), [
  (LessU (InfinityBits $type), (SizeBits $type, $x))]>;
defm BitsAreInfinite : Define<[Type, Int], Bool, (ins $type, $x), [
  (Eq (InfinityBits $type), (SizeBits $type, $x))]>;
defm WithSignFlipped : Define<[Type, Int], Int, (ins $type, $x), [
  (BitXor $x, (LeastSigned (BitWidth $type)))]>;
defm WithSignOf : Define<[Type, Int, Int], Int, (ins $type, $x, $sign), [
  (BitOr (SizeBits $type, $x), (BitAnd $sign, (LeastSigned (BitWidth $type))))]>;
// An integer that orders floats that are not NaN, with -0 below +0.
defm OrderKey : Define<[Type, Int], Int, (ins $type, $x), [
  (Cond (Less $x, 0), (BitNot (SizeBits $type, $x)), $x)]>;
defm AreBothZero : Define<[Type, Int, Int], Bool, (ins $type, $a, $b), [
  (Eq (SizeBits $type, (BitOr $a, $b)), 0)]>;

// (FloatsCompare type, a, b, predicate)
defm FloatsCompare : Define<[Type, Int, Int, CmpFPredicate], Bool, (ins $type, $a, $b, $predicate),
                            [
  (Or:$unordered (BitsAreNaN $type, $a), (BitsAreNaN $type, $b)),
  (Cond $unordered, (AtMost 8, (Cast Int, $predicate)),
  (Cond (Or (Eq $a, $b), (AreBothZero $type, $a, $b)),
        (Matches $predicate, (Or CmpFPredicate_oeq, CmpFPredicate_oge, CmpFPredicate_ole,
                                 CmpFPredicate_ord,
                                 CmpFPredicate_ueq, CmpFPredicate_uge, CmpFPredicate_ule,
                                 CmpFPredicate_true)),
  (Or (Matches $predicate, (Or CmpFPredicate_one, CmpFPredicate_ord, CmpFPredicate_une,
                               CmpFPredicate_true)),
      (Cond (Less (OrderKey $type, $a), (OrderKey $type, $b)),
            (Matches $predicate, (Or CmpFPredicate_olt, CmpFPredicate_ole, CmpFPredicate_ult,
                                     CmpFPredicate_ule)),
            (Matches $predicate, (Or CmpFPredicate_ogt, CmpFPredicate_oge, CmpFPredicate_ugt,
                                     CmpFPredicate_uge))))))]>;

// (Extreme type, a, b, isLeast, keepsNaN)
defm Extreme : Define<[Type, Int, Int, Bool, Bool], Int, (ins $type, $a, $b, $isLeast, $keepsNaN), [
  (Cond (BitsAreNaN $type, $a), (Cond $keepsNaN, $a, $b),
  (Cond (BitsAreNaN $type, $b), (Cond $keepsNaN, $b, $a),
  (Cond (Eq (Less (OrderKey $type, $a), (OrderKey $type, $b)), $isLeast), $a, $b)))]>;

//===- Float controls -------------------------------------------------------------------------===//

// (AsksFor op, capability): a binary that declares a float control is taken to ask for its mode.
def AsksFor : Fn<[Value, Capability], Bool, (ins ?, ?), [(Use false)]>;
let group = ShaderForms in
def BinaryAsksFor : Rule<
    (AsksFor (Or spirv_FAdd, spirv_FSub, spirv_FMul, spirv_FDiv, spirv_FRem, spirv_FNegate,
                 spirv_GL_Fma, spirv_GL_Sqrt, spirv_FConvert, spirv_ConvertSToF, spirv_ConvertUToF,
                 spirv_FOrdEqual, spirv_FUnordNotEqual, spirv_FOrdLessThan, spirv_FOrdLessThanEqual,
                 spirv_FOrdGreaterThan, spirv_FOrdGreaterThanEqual), $capability),
    [(Offers $capability)]>;

defm Flushed : Define<[Value, Type, Int], Int, (ins $op, $type, $x), [
  (Cond (AsksFor $op, Capability_DenormFlushToZero),
        (Cond (LessU (SizeBits $type, $x), (UnitOfExponent $type)), (WithSignOf $type, 0, $x), $x),
        $x)]>;
defvar usualMode = (Cond (AsksFor $_op, Capability_RoundingModeRTZ), RoundingMode_toward_zero,
                         RoundingMode_to_nearest_even);

//===- Ops ------------------------------------------------------------------------------------===//

defvar firstType = (At (ScalarTypesOf (TypeOf (At (OperandsOf $_op), 0))), 0);
defvar toEven = RoundingMode_to_nearest_even;

// The steps see the op as `$_op`, and one lane of its operands as `$_x`, or `$a`, `$b` and `$c`.
multiclass LanesMean<list<Op> ops, dag lanes, dag meaning> {
  foreach op = ops in def NAME # _ # op : Rule<(LaneMeaning (op:$_op), lanes), [meaning]>;
}
multiclass LanesArePoison<list<Op> ops, dag condition> {
  foreach op = ops in def NAME # _ # op : Rule<(LanePoison (op:$_op), $_x), [condition]>;
}
multiclass Rounds<list<Op> ops, Enumerant operation, dag mode = usualMode>
    : LanesMean<ops, (Use $_x), (Flushed $_op, (TypeOf $_op),
                                         (IEEE operation, mode, firstType, (TypeOf $_op), $_x))>;
defvar oneLane = (List $a);
defvar twoLanes = (List $a, $b);

defm Sum : Rounds<[arith_addf, spirv_FAdd, llvm_fadd], IEEE_Add>;
defm Product : Rounds<[arith_mulf, spirv_FMul, llvm_fmul], IEEE_Mul>;
defm Quotient : Rounds<[arith_divf, spirv_FDiv, llvm_fdiv], IEEE_Div>;
defm Remainder : Rounds<[arith_remf, spirv_FRem, spirv_CL_fmod, llvm_frem], IEEE_Remainder>;
defm Fused : Rounds<[math_fma, spirv_GL_Fma, spirv_CL_fma, spirv_KHR_Fma, llvm_intr_fma],
                    IEEE_Fma>;
defm Root : Rounds<[math_sqrt, spirv_GL_Sqrt, spirv_CL_sqrt, llvm_intr_sqrt], IEEE_Sqrt>;
defm Difference : LanesMean<[arith_subf, spirv_FSub, llvm_fsub], twoLanes,
  (Flushed $_op, firstType, (IEEE IEEE_Add, usualMode, firstType, firstType,
                                  (List $a, (WithSignFlipped firstType, $b))))>;

// Z3 cannot round a bf16 in its own format.
multiclass Whole<list<Op> ops, Enumerant mode> : LanesMean<ops, (Use $_x),
  (Cond (Eq (ScalarOf firstType), BF16Type),
        (IEEE IEEE_Convert, toEven, F32, firstType,
              (List (IEEE IEEE_Whole, mode, F32, F32,
                          (List (IEEE IEEE_Convert, toEven, firstType, F32, $_x))))),
        (IEEE IEEE_Whole, mode, firstType, firstType, $_x))>;
defm Nearest : Whole<[math_roundeven, spirv_GL_RoundEven, spirv_CL_rint, llvm_intr_roundeven],
                     toEven>;
defm Below : Whole<[math_floor, spirv_GL_Floor, spirv_CL_floor, llvm_intr_floor],
                   RoundingMode_downward>;
defm Above : Whole<[math_ceil, spirv_GL_Ceil, spirv_CL_ceil, llvm_intr_ceil], RoundingMode_upward>;
defm Inward : Whole<[math_trunc, spirv_GL_Trunc, spirv_CL_trunc, llvm_intr_trunc],
                    RoundingMode_toward_zero>;
defm Away : Whole<[math_round, spirv_CL_round, llvm_intr_round], RoundingMode_to_nearest_away>;

defm Negative : LanesMean<[arith_negf, spirv_FNegate, llvm_fneg], oneLane,
                          (Flushed $_op, firstType, (WithSignFlipped firstType, $a))>;
defm Size : LanesMean<[math_absf, spirv_GL_FAbs, spirv_CL_fabs, llvm_intr_fabs], oneLane,
                      (SizeBits firstType, $a)>;
// Any NaN will do for a NaN, so its sign says nothing.
defm HasNoSign : Define<[Value, Int], Bool, (ins $_op, $x), [
  (Or (BitsAreNaN firstType, $x),
      (And (Has (FastMathOf $_op), FastMathFlags_nsz), (Eq (SizeBits firstType, $x), 0)))]>;
defm Signed : LanesMean<[math_copysign, spirv_CL_copysign, llvm_intr_copysign], twoLanes,
  (WithSignOf firstType, $a, (Cond (And (HasNoSign $_op, $b), (EitherWay $b)), (BitNot $b), $b))>;

defm Least : LanesMean<[arith_minimumf], twoLanes, (Extreme firstType, $a, $b, true, true)>;
defm Greatest : LanesMean<[arith_maximumf], twoLanes, (Extreme firstType, $a, $b, false, true)>;
// GLSL.std.450 puts -0 below +0. The others may give either of two zeros.
defm Least : LanesMean<[spirv_GL_FMin, spirv_GL_NMin], twoLanes,
                       (Extreme firstType, $a, $b, true, false)>;
defm Greatest : LanesMean<[spirv_GL_FMax, spirv_GL_NMax], twoLanes,
                          (Extreme firstType, $a, $b, false, false)>;
defvar zerosTurn = (And (AreBothZero firstType, $a, $b), (EitherWay (BitXor $a, $b)));
defm Least : LanesMean<[arith_minnumf, spirv_CL_fmin, llvm_intr_minnum], twoLanes,
                       (Extreme firstType, $a, $b, (Not zerosTurn), false)>;
defm Greatest : LanesMean<[arith_maxnumf, spirv_CL_fmax, llvm_intr_maxnum], twoLanes,
                          (Extreme firstType, $a, $b, zerosTurn, false)>;
defm Clamped : LanesMean<[spirv_GL_FClamp], (List $a, $b, $c),
  (Extreme firstType, (Extreme firstType, $a, $b, false, false), $c, true, false)>;
defm Clamped : LanesMean<[math_clampf], (List $a, $b, $c),
  (Extreme firstType, (Extreme firstType, $a, $c, true, true), $b, false, true)>;

//===- Tests ----------------------------------------------------------------------------------===//

multiclass Compares<list<Op> ops, dag predicate>
    : LanesMean<ops, twoLanes,
                (Cast Int, (FloatsCompare firstType, (Flushed $_op, firstType, $a),
                                          (Flushed $_op, firstType, $b), predicate))>;
defm Compared : Compares<[arith_cmpf], (cmpf_predicate $_op)>;
defm Compared : Compares<[llvm_fcmp], (Cast CmpFPredicate, (llvm_float_predicate $_op))>;
defm Compared : Compares<[spirv_Ordered], (Use CmpFPredicate_ord)>;
defm Compared : Compares<[spirv_Unordered], (Use CmpFPredicate_uno)>;
foreach order = [["FOrd", "o"], ["FUnord", "u"]] in
  foreach test = [["Equal", "eq"], ["NotEqual", "ne"], ["LessThan", "lt"], ["LessThanEqual", "le"],
                  ["GreaterThan", "gt"], ["GreaterThanEqual", "ge"]] in
    defm Compared : Compares<[!cast<Op>("spirv_" # order[0] # test[0])],
                             (Use !cast<Enumerant>("CmpFPredicate_" # order[1] # test[1]))>;

defvar isFinite = (LessU (SizeBits firstType, $a), (InfinityBits firstType));
defm Classed : LanesMean<[math_isnan, spirv_IsNan], oneLane,
                         (Cast Int, (BitsAreNaN firstType, $a))>;
defm Classed : LanesMean<[math_isinf, spirv_IsInf], oneLane,
                         (Cast Int, (BitsAreInfinite firstType, $a))>;
defm Classed : LanesMean<[math_isfinite, spirv_IsFinite], oneLane, (Cast Int, isFinite)>;
defm Classed : LanesMean<[math_isnormal], oneLane,
  (Cast Int, (And isFinite, (AtMost (UnitOfExponent firstType), (SizeBits firstType, $a))))>;

//===- Casts ----------------------------------------------------------------------------------===//

defm Converted : Rounds<[arith_extf, llvm_fpext, llvm_fptrunc], IEEE_Convert>;
defm Converted : Rounds<[arith_truncf], IEEE_Convert,
                        (Cast RoundingMode, (Max (Cast Int, (roundingmode $_op)), 0))>;
defm Converted : Rounds<[spirv_FConvert], IEEE_Convert,
  (Cond (Eq (fp_rounding_mode $_op), FPRoundingMode_RTZ), RoundingMode_toward_zero,
  (Cond (Eq (fp_rounding_mode $_op), FPRoundingMode_RTP), RoundingMode_upward,
  (Cond (Eq (fp_rounding_mode $_op), FPRoundingMode_RTN), RoundingMode_downward, toEven)))>;
defm Converted : Rounds<[arith_sitofp, spirv_ConvertSToF, llvm_sitofp], IEEE_FromSigned>;
defm Converted : Rounds<[arith_uitofp, spirv_ConvertUToF, llvm_uitofp], IEEE_FromUnsigned>;

defvar toSigned = [arith_fptosi, spirv_ConvertFToS, llvm_fptosi];
defvar toUnsigned = [arith_fptoui, spirv_ConvertFToU, llvm_fptoui];
// Every float is a double, so all formats share one conversion.
defvar asDouble = (Cond (Eq (ScalarOf firstType), F64), (At $_x, 0),
                        (IEEE IEEE_Convert, toEven, firstType, F64, $_x));
defm Converted : LanesMean<toSigned, (Use $_x),
  (IEEE IEEE_ToSigned, RoundingMode_toward_zero, F64, I64, (List asDouble))>;
defm Converted : LanesMean<toUnsigned, (Use $_x),
  (IEEE IEEE_ToUnsigned, RoundingMode_toward_zero, F64, I64, (List asDouble))>;

// The encoding of 2 to a power as a double; and whether a double, less its fraction, lies outside
// the
// integers of a width.
defm PowerBits : Define<[Int], Int, (ins $n), [(Shl (Add $n, 1023), 52)]>;
defm MissesSigned : Define<[Int, Int], Bool, (ins $x, $width), [
  (PowerBits:$limit (Sub $width, 1)),
  (Cond (Less $x, 0), (LessU (Add $limit, (LowMask (Max (Sub 53, $width), 0))), (SizeBits F64, $x)),
        (AtMost $limit, $x))]>;
defm MissesUnsigned : Define<[Int, Int], Bool, (ins $x, $width), [
  (AtMost (PowerBits (Cond (Less $x, 0), 0, $width)), (SizeBits F64, $x))]>;
defm OutOfRange : LanesArePoison<toSigned, (MissesSigned asDouble, (BitWidth (TypeOf $_op)))>;
defm OutOfRange : LanesArePoison<toUnsigned, (MissesUnsigned asDouble, (BitWidth (TypeOf $_op)))>;

//===- What flags and specifications leave open -----------------------------------------------===//

defvar anyIsNaN = (Any (Each:$x $_x), (BitsAreNaN firstType, $x));
defm Open : LanesArePoison<[spirv_GL_FMin, spirv_GL_FMax], anyIsNaN>;
defm Open : LanesArePoison<[spirv_GL_FClamp],
  (Or anyIsNaN, (FloatsCompare firstType, (At $_x, 1), (At $_x, 2), CmpFPredicate_ogt))>;

defm FlagsOfMode : Define<[FPFastMathMode], FastMathFlags, (ins $mode), [
  (Fold (From:$flags FastMathFlags_none),
        (Each:$given (List FPFastMathMode_NotNaN, FPFastMathMode_NotInf, FPFastMathMode_NSZ,
                           FPFastMathMode_AllowRecip, FPFastMathMode_Fast,
                           (Cast FPFastMathMode, 0x10000), (Cast FPFastMathMode, 0x20000))),
        (Each:$means (List FastMathFlags_nnan, FastMathFlags_ninf, FastMathFlags_nsz,
                           FastMathFlags_arcp, FastMathFlags_fast,
                           FastMathFlags_contract, FastMathFlags_reassoc)),
        (Union $flags, (Cond (Has $mode, $given), $means, FastMathFlags_none)))]>;

// A shader's driver may regroup and fuse whatever rounds and lacks NoContraction. A kernel's is
// told not to by an execution mode, and MLIR's passes never say.
def ImitatesMLIR : Fn<[], Bool, (ins), [(Use false)]>;
let group = AsMLIR in def PassIsRunning : Rule<(ImitatesMLIR), [(Use true)]>;
defm LooseUnlessMarked : Define<[Value], FastMathFlags, (ins $op), [
  (Cond (And (Not (no_contraction $op)), (OffersCapability Capability_Shader),
             (Not (ImitatesMLIR))),
        (Union FastMathFlags_contract, FastMathFlags_reassoc), FastMathFlags_none)]>;
def FlagsOfDecorations
    : Rule<(FastMathOf (Or:$op spirv_FAdd, spirv_FSub, spirv_FMul, spirv_FDiv, spirv_FRem,
                               spirv_FNegate, spirv_GL_Fma)), [
  (Union (FlagsOfMode (fp_fast_math_mode $op)), (LooseUnlessMarked $op))]>;

#endif
