// What each fast-math flag allows, and that a rule adds none.
// RUN: not spirule-tblgen --prove -I %patterns -I %build/td -I %S %s 2> %t.progress > %t
// RUN: FileCheck %s --check-prefix=RIGHT < %t && FileCheck %s < %t
include "Inputs/Trial.td"
include "ops/Math.td"
include "rules/types/FloatFlags.td"

class Flags<list<string> names> {
  dag guard = !dag(If, !foreach(name, names,
                                (Has $flags, !cast<Enumerant>("FastMathFlags_" # name))), ?);
}
defvar half = (Typed:$x F16);
defvar zero = (ConstFloat (Real "0.0"));

// RIGHT: TimesZero: proved
defm TimesZero : Trial<(arith_mulf half, zero, withFlags), [
  Flags<["nnan", "nsz"]>.guard, (ArithFloat (TypeOf $x), 0)]>;
// CHECK: TimesZeroWithSign: refuted: the result differs
defm TimesZeroWithSign : Trial<(arith_mulf half, zero, withFlags), [
  Flags<["nnan", "ninf"]>.guard, (ArithFloat (TypeOf $x), 0)]>;
// CHECK: TimesZeroWithNaN: refuted: the result differs
defm TimesZeroWithNaN : Trial<(arith_mulf half, zero, withFlags), [
  Flags<["nsz", "ninf"]>.guard, (ArithFloat (TypeOf $x), 0)]>;

// RIGHT: EqualsItself: proved
defm EqualsItself : Trial<(arith_cmpf:$op $x, $x, (cmpf_predicate CmpFPredicate_oeq), withFlags), [
  Flags<["nnan"]>.guard, (ArithInt (TypeOf $op), 1)]>;

// RIGHT: FromZero: proved
defm FromZero : Trial<(arith_subf zero, half, withFlags), [
  Flags<["nsz"]>.guard, (arith_negf $x, withFlags)]>;

// RIGHT: KeepsFlags: proved
defm KeepsFlags : Trial<(arith_addf $a, $b, withFlags), [(arith_addf $b, $a, withFlags)]>;
// RIGHT: DropsFlags: proved
defm DropsFlags : Trial<(arith_divf $a, $b, (fastmath ?)), [(arith_divf $a, $b)]>;

// CHECK: Adds_nnan: refuted: the result is poison
// CHECK: Adds_ninf: refuted: the result is poison
// CHECK: Adds_nsz: refuted: the result differs
// CHECK: Adds_contract: refuted: it lets arith.mulf have `contract`, which the source does not
// CHECK: Adds_reassoc: refuted: it lets arith.mulf have `reassoc`
// CHECK: Adds_arcp: refuted: it lets arith.mulf have `arcp`
// CHECK: Adds_afn: refuted: it lets arith.mulf have `afn`
foreach name = ["nnan", "ninf", "nsz", "contract", "reassoc", "arcp", "afn"] in
  defm Adds_ # name : Trial<(arith_mulf half, $y, withFlags), [
    (arith_mulf $x, $y, (fastmath (Union $flags, !cast<Enumerant>("FastMathFlags_" # name))))]>;

// RIGHT: FusesDifference: proved
defm FusesDifference : Trial<(arith_subf $c, (arith_mulf $a, $b, (fastmath $inner)),
                                         (fastmath $outer)), [
  (CommonFlags:$flags $inner, $outer), Flags<["contract"]>.guard,
  (math_fma $a, (arith_negf $b), $c, (fastmath FastMathFlags_contract))]>;
// CHECK: FusesStrictProduct: refuted: the result differs
defm FusesStrictProduct : Trial<(arith_addf (arith_mulf half, $y), $z, withFlags), [
  Flags<["contract"]>.guard, (math_fma $x, $y, $z)]>;
// CHECK: FusesWrongly: refuted: the result differs
defm FusesWrongly : Trial<(arith_addf (arith_mulf half, $y, withFlags), $z, withFlags), [
  (Is $flags, FastMathFlags_fast), (math_fma $x, $z, $y)]>;

// RIGHT: SplitsFma: proved
defm SplitsFma : Trial<(math_fma $a, $b, $c, withFlags), [
  Flags<["contract"]>.guard, (arith_addf (arith_mulf $a, $b), $c)]>;
// CHECK: SplitsStrictFma: refuted: the result differs
defm SplitsStrictFma : Trial<(math_fma half, $y, $z, (fastmath ?)), [
  (arith_addf (arith_mulf $x, $y), $z)]>;

// RIGHT: Regroups: proved
defm Regroups : Trial<(arith_addf (arith_addf $a, $b, withFlags), $c, withFlags), [
  Flags<["reassoc"]>.guard, (arith_addf $a, (arith_addf $b, $c, withFlags), withFlags)]>;
// CHECK: RegroupsUnasked: refuted: the result differs
defm RegroupsUnasked : Trial<(arith_addf (arith_addf half, $y), $z, withFlags), [
  Flags<["reassoc"]>.guard, (arith_addf $x, (arith_addf $y, $z))]>;

// RIGHT: ByReciprocal: proved
defm ByReciprocal : Trial<(arith_divf $a, $b, withFlags), [
  Flags<["arcp"]>.guard, (arith_mulf $a, (arith_divf 1, $b))]>;

// Either zero will do, but nothing else.
// CHECK: ZerosGiveOne: refuted: the result differs
defm ZerosGiveOne : Trial<(arith_minnumf (And (Typed F16), zero), (ConstFloat (Real "-0.0")),
                                         (fastmath ?)), [(ArithFloat F16, 1)]>;

// CHECK: ConvertsToNoFloat: refuted: it builds an invalid arith.sitofp
defm ConvertsToNoFloat : Trial<(arith_extsi:$op $a), [(As (TypeOf $op), (arith_sitofp $a))]>;

// CHECK: Undecorated: refuted: it lets spirv.FAdd have `contract`, which the source does not
def Careless : Group;
def ConvertCarelessly : Lowering<[Careless], []>;
let group = Careless in
def Undecorated : Rule<(arith_addf (Typed:$a (VectorType (List 3), F32)), $b, (fastmath ?)), [
  (spirv_FAdd $a, $b)]>;

// CHECK: {{^}}9 proved, 16 refuted, 0 unproved, 0 out of reach{{$}}
