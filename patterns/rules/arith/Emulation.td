// Every Elementwise op on an emulated float, as that op on f32.
#ifndef SPIRULE_RULES_ARITH_EMULATION
#define SPIRULE_RULES_ARITH_EMULATION
include "rules/arith/Casts.td"

// Whether this is a float type that the target lacks, or a vector of one that need not be split.
def IsEmulatedFloat : Fn<[Type], Bool, (ins $type), [
  (And (FloatLike $type), (Succeeds (Held $type)), (Emulated $type))]>, Cached;

// An f32 has more than twice the precision of any emulated float, so for the basic operations
// rounding its result again gives what rounding once would.
class InF32<dag whichOps> : Rule<(Elementwise:$op $operands), [
  whichOps,
  (Is (ResultsOf $op), (List (Typed $type))),
  (If (Or (IsEmulatedFloat $type), (Any (Each:$x $operands), (IsEmulatedFloat (TypeOf $x))))),
  (Union:$flags (fastmath $op), (Cond (Matches $op, (Or arith_sitofp, arith_uitofp)),
                                      (ImpliedFlags), FastMathFlags_none)),
  (Map:$wide (Each:$x $operands),
             (Cond (IsEmulatedFloat (TypeOf $x)), (FlaggedAs $x, F32, $flags), $x)),
  (Cond (IsEmulatedFloat $type),
        (As $type, (arith_truncf (Rebuild $op, (List (WithScalar $type, F32)), $wide), withFlags)),
        (Rebuild $op, (List $type), $wide))]>;

// The arith ops that compute on floats, and those that only convert or move them.
defvar computes = (Or arith_negf, arith_addf, arith_subf, arith_mulf, arith_divf, arith_remf,
                      arith_minimumf, arith_maximumf, arith_minnumf, arith_maxnumf, arith_cmpf,
                      arith_sitofp, arith_uitofp, arith_fptosi, arith_fptoui);
defvar converts = (Or arith_extf, arith_truncf, arith_bitcast, arith_select, arith_scaling_extf,
                      arith_scaling_truncf);

let group = ArithToSPIRV in
def ComputeArithInF32 : InF32<(Is (NameOf $op), computes)>;
let group = EmulateFloats in
def ComputeInF32 : InF32<(Is (NameOf $op), (And (Not computes), (Not converts)))>;

#endif
