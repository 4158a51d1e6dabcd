// What the llvm dialect's integer ops mean: the same as arith's, but for a few cases.
#ifndef SPIRULE_PROOFS_LLVM
#define SPIRULE_PROOFS_LLVM
include "ops/Math.td"
include "proofs/Composites.td"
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

defm LLVMFloatsAreExact : Claim<[
  (EnsureSame (ScalarFrom F32, 0x3FC00000, false), (LLVMFloat F32, (Real "1.5")), "the constant")],
  [], CompileForCPU>;

#endif
