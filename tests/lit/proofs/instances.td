// A rule chooses its own instances. Each wrong one here is wrong only where no fixed sample lies.
// RUN: not spirule-tblgen --prove -I %patterns -I %build/td -I %S %s 2> %t.progress > %t
// RUN: FileCheck %s --check-prefix=RIGHT < %t && FileCheck %s < %t
include "Inputs/Trial.td"
include "rules/vector/Lanes.td"

def demo : Dialect<"demo">;
def demo_mode : StrKey<"mode">;
def demo_step : IntKey<"step", 32>, Required;
def demo_terms : DenseIntsKey<"terms">;
def demo_extra : AnyKey<"extra">;
def Order : Enum;
defm Order : Enumerate<Order, ["first", "second", "both"]>;
def demo_order : EnumKey<"order", Order>;
class DemoOp<string name, Attr key, dag meaning>
    : Op<demo, name, (ins I32:$a, I32:$b), (outs I32:$r), [key], [Pure]> { let means = meaning; }
def demo_named : DemoOp<"named", demo_mode,
                        (Cond (StartsWith demo_mode, "neg"), (Sub $a, $b), (Add $a, $b))>;
def demo_stepped : DemoOp<"stepped", demo_step, (Add $a, (Mul $b, demo_step))>;
def demo_ordered : DemoOp<"ordered", demo_order,
    (Cond (Eq demo_order, Order_both), (Add $a, $b), (Cond (Eq demo_order, Order_first), $a, $b))>;
def demo_listed : DemoOp<"listed", demo_terms,
                         (Fold (From:$sum $a), (Each:$n demo_terms), (Add $sum, $n))>;
def demo_any : DemoOp<"any", demo_extra, (Cond (Matches demo_extra, (IntAttr ?, 7)), $b, $a)>;
def demo_wide : Op<demo, "wide", (ins (VectorType (List 6), SignlessLike):$a),
                   (outs (TypeOf $a):$r), [], [Pure, Elementwise]> { let means = (Add $a, $a); }

defvar typedA = (Typed:$a $type);
defvar sumOfA = (arith_addi typedA, $b, OtherAttrs);
class SubtractsWhere<dag test> { dag step = (Cond test, (arith_subi $a, $b), (arith_addi $b, $a)); }

//===- Right ----------------------------------------------------------------------------------===//

// A built-in rule has this name too.
// RIGHT: NotTwice: proved on {{[0-9]+}} paths{{$}}
defm NotTwice : Trial<(arith_xori (arith_xori $x, (Const -1)), (Const -1)), [(Use $x)]>;

// RIGHT: FiveDeep: proved
defm FiveDeep : Trial<(arith_xori (arith_xori (arith_xori (arith_xori (arith_xori $a, $b), $c), $b),
                                              $c), $d), [(arith_xori $a, $d)]>;

// RIGHT: SameOpTwice: proved
defm SameOpTwice : Trial<(arith_subi (arith_muli:$x ?, ?), $x, OtherAttrs), [
  (ArithInt (TypeOf $x), 0)]>;

// RIGHT: SevenLanes: proved on {{[0-9]+}} paths, up to 7 lanes (7)
defm SevenLanes : Trial<sumOfA, [(Is $type, (VectorType (List 7), ?)), (arith_addi $b, $a)]>;

// RIGHT: AllLanesSet: proved on {{[0-9]+}} paths, up to {{.*}} lanes
defm AllLanesSet : Trial<(arith_andi $a, (ConstAttr (DenseAttr ?, $lanes))), [
  (If (All (Each:$n $lanes), (Eq $n, -1))), (Use $a)]>;

// RIGHT: WidenedSum: proved
defm WidenedSum : Trial<(arith_trunci:$op (arith_addi (arith_extsi typedA),
                                                      (arith_extui (Typed:$b $type))), OtherAttrs),
                        [
  (Is $type, (Or I8, (VectorType (List 3), (IntType 12)))), (If (Eq (TypeOf $op), $type)),
  (arith_addi $a, $b)]>;

// RIGHT: SumOfEleven: proved on {{[0-9]+}} paths, up to 16 bits (16), 11 lanes (11)
defm SumOfEleven : Trial<(vector_reduction (Typed:$v (VectorType (List 11), I16)), (List $start),
                                           (vector_kind CombiningKind_add), (fastmath ?)), [
  (arith_addi (vector_reduction $v, (List), (vector_kind CombiningKind_add)), $start)]>;

// RIGHT: NamedAddition: proved
defm NamedAddition : Trial<(demo_named $a, $b, (demo_mode "add")), [(arith_addi $a, $b)]>;

// RIGHT: SixLanesDouble: proved
defm SixLanesDouble : Trial<(demo_wide $a), [(arith_addi $a, $a)]>;

//===- Wrong ----------------------------------------------------------------------------------===//

// CHECK: AtSevenLanes: refuted
// CHECK: $a = {{.*}} : vector<7x
defm AtSevenLanes : Trial<sumOfA, [SubtractsWhere<(Eq (LaneCount $type), 7)>.step]>;

// CHECK: AboveTwentyLanes: refuted
defm AboveTwentyLanes : Trial<sumOfA, [SubtractsWhere<(Less 20, (LaneCount $type))>.step]>;

// CHECK: AtMultiplesOfEleven: refuted
defm AtMultiplesOfEleven
    : Trial<sumOfA, [SubtractsWhere<(Eq (Rem (LaneCount $type), 11), 0)>.step]>;

// CHECK: AtRankFour: refuted
defm AtRankFour
    : Trial<sumOfA, [SubtractsWhere<(Matches $type, (VectorType (List ?, ?, ?, ?), ?))>.step]>;

// CHECK: AtLanesAndWidth: refuted
// CHECK: vector<13xi37>
defm AtLanesAndWidth : Trial<sumOfA, [
  SubtractsWhere<(And (Eq (LaneCount $type), 13), (Eq (BitWidth $type), 37))>.step]>;

// CHECK: AtSoManyBits: refuted
defm AtSoManyBits : Trial<sumOfA, [
  SubtractsWhere<(Eq (Mul (LaneCount $type), (BitWidth $type)), 448)>.step]>;

// CHECK: OnTensors: refuted
defm OnTensors : Trial<sumOfA, [SubtractsWhere<(Matches $type, (TensorType ?, ?, ?))>.step]>;

// The branch lies in a plain function.
def Offset : Fn<[Type], Int, (ins $type), [(Cond (Eq (LaneCount $type), 9), 1, 0)]>, Cached;
// CHECK: ByWayOfFunction: refuted
defm ByWayOfFunction : Trial<sumOfA, [(arith_addi (arith_addi $b, $a), (Offset $type))]>;

// It has no branch at all.
// CHECK: FirstSixLanes: refuted
defm FirstSixLanes : Trial<(arith_andi $a, (ConstAttr (DenseAttr:$all $type, ?))), [
  (If (All (Each:$i (Range (Min (LaneCount $type), 6))), (Eq (At (ElementsOf $all), $i), -1))),
  (Use $a)]>;

// CHECK: WhereOperandsAreOne: refuted
defm WhereOperandsAreOne : Trial<(arith_addi (arith_muli:$x ?, ?), (arith_muli:$y ?, ?),
                                             OtherAttrs), [
  (Cond (Eq $x, $y), $x, (arith_addi $y, $x))]>;

// CHECK: AnotherShape: refuted: the result is a vector<2xi32>, not a vector<1x2xi32>
defm AnotherShape : Trial<(vector_shape_cast:$op (Typed:$v (VectorType (List 2), I32))), [
  (Is (TypeOf $op), (VectorType (List 1, 2), I32)), (Use $v)]>;

// CHECK: MixesWidths: refuted: it builds an invalid arith.addi
defm MixesWidths : Trial<(arith_addi $a, (arith_extsi $b), OtherAttrs), [(arith_addi $a, $b)]>;

// CHECK: IgnoresPrefix: refuted
// CHECK: demo_mode = "neg
defm IgnoresPrefix : Trial<(demo_named $a, $b, (demo_mode ?)), [(arith_addi $a, $b)]>;

// CHECK: StepOfOneByte: refuted
defm StepOfOneByte : Trial<(demo_stepped $a, $b, (demo_step $n)), [
  (arith_addi $a, (arith_muli $b, (Signed $n, 8)))]>;

// CHECK: IgnoresBoth: refuted
// CHECK: demo_order = both
defm IgnoresBoth : Trial<(demo_ordered $a, $b, (demo_order $order)), [
  (Cond (Eq $order, Order_first), $a, $b)]>;

// CHECK: FiveTerms: refuted
defm FiveTerms : Trial<(demo_listed $a, ?, (demo_terms $terms)), [
  (Fold (From:$sum $a), (Each:$n (Take $terms, (Min (Length $terms), 5))), (arith_addi $sum, $n))]>;

// CHECK: IgnoresExtra: refuted
defm IgnoresExtra : Trial<(demo_any $a, ?, (demo_extra ?)), [(Use $a)]>;

def Bias : Option<IntKey<"bias">, 0, "A number">;
// CHECK: WithAnOption: refuted
defm WithAnOption : Trial<(arith_ori (Typed:$a I32), $b), [(arith_addi (arith_ori $b, $a), Bias)]>;

//===- Out of the prover's sight --------------------------------------------------------------===//

// CHECK: AtOneWideType: unproved: no proved path reaches the branch where `(Eq $type, (IntType 128))` holds
defm AtOneWideType : Trial<sumOfA, [SubtractsWhere<(Eq $type, (IntType 128))>.step]>;

// CHECK: OrAThousandLanes: unproved: no proved path reaches the branch where `(LaneCount $type)` is `1000`
defm OrAThousandLanes : Trial<sumOfA, [(Is (LaneCount $type), (Or 2, 1000)), (arith_addi $b, $a)]>;

// CHECK: OnlyAThousandLanes: unproved: no op that the prover could make passes (Is (LaneCount $type), 1000)
defm OnlyAThousandLanes : Trial<sumOfA, [(Is (LaneCount $type), 1000), (arith_subi $a, $b)]>;

// CHECK: FarOffset: unproved: no proved path reaches the branch where
def FarOffset : Fn<[Type], Int, (ins $type), [(Cond (Less 999, (LaneCount $type)), 1, 0)]>;
// CHECK: ByWayOfFarOffset: unproved: it may go through FarOffset, which is unproved
defm ByWayOfFarOffset : Trial<sumOfA, [(arith_addi (arith_addi $b, $a), (FarOffset $type))]>;

// CHECK: Contradiction: error: it can never fire: (If (Less 9, $n)) cannot hold
defm Contradiction : Trial<(arith_ori $a, (Const $n)), [(If (Less $n, 5), (Less 9, $n)), (Use $a)]>;

// CHECK: {{^}}9 proved, 18 refuted, 6 unproved, 0 out of reach{{$}}
