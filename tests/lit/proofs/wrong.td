// Each of these rules is wrong, or cannot be shown to be right.
// RUN: not spirule-tblgen --prove -I %patterns -I %build/td %s 2> %t.progress | FileCheck %s
// RUN: FileCheck %s --check-prefix=PROGRESS < %t.progress
// PROGRESS: [1/11]
// PROGRESS: [11/11]
include "passes/ToSPIRV.td"
include "rules/arith/Integers.td"
include "rules/memref/Packed.td"
include "rules/vector/Lanes.td"
include "proofs/Language.td"

def Mistaken : Group;
def ConvertMistakenly : ConvertPass<"mistaken", [Mistaken]> { let helpers = [CompileOnly]; }

def odd : Dialect<"odd">;
def odd_thing : Op<odd, "thing", (ins I32:$x), (outs I32:$result), [], [Pure]>;

let group = Mistaken in {

// CHECK: wrong.td:[[@LINE+5]]: SignedForUnsigned: refuted: the result differs
// CHECK: $a = {{-?[0-9]+}} : i8
// CHECK-NEXT: $b = {{-?[0-9]+}} : i8
// CHECK-NEXT: the result should be {{true|false}} : i1
// CHECK-NEXT: the result is {{true|false}} : i1
def SignedForUnsigned : Rule<(arith_cmpi nativeA, $b, cmpUlt), [(spirv_SLessThan $a, $b)]>;

// CHECK: MissingExtension: refuted: {{the result differs|spirv.UDiv has undefined behaviour}}
// CHECK: $divisor = {{.*}} : i2, held as 0x{{[0-9A-F]+}} : i32
def MissingExtension : Rule<(arith_divui widenedA, $divisor, (isExact ?)), [
  (spirv_UDiv (ZeroExtended $a), $divisor)]>;

// CHECK: FlagKeptAfterWidening: refuted: the result is poison
// CHECK: overflowFlags = {{nsw|3}}
def FlagKeptAfterWidening : Rule<(arith_addi widenedA, $b, (overflowFlags $flags)), [
  (spirv_IAdd $a, $b, (no_signed_wrap (Has $flags, IntegerOverflowFlags_nsw)))]>;

// CHECK: NewTrap: refuted: spirv.SDiv has undefined behaviour
// CHECK: $a = -128 : i8
// CHECK-NEXT: $b = -1 : i8
def NewTrap : Rule<(arith_remsi nativeA, $b), [(spirv_ISub $a, (spirv_IMul (spirv_SDiv $a, $b), $b))]>;

// CHECK: WrongAtOneWidth: refuted: the result differs
// CHECK: $a = {{.*}} : i37
def WrongAtOneWidth : Rule<(arith_xori numericA, $b), [
  (Cond (Eq (ElementBits (TypeOf $a)), 37), (spirv_BitwiseOr $a, $b), (spirv_BitwiseXor $a, $b))]>;

// CHECK: WrongForOneConstant: refuted: the result differs
// CHECK: $n = 12345
def WrongForOneConstant : Rule<(arith_subi nativeA, (Const:$b $n), (overflowFlags ?)), [
  (Cond (Eq $n, 12345), (Lowered $a), (spirv_ISub $a, $b))]>;

// CHECK: WrongLane: refuted: the result differs
def WrongLane : Rule<(vector_interleave:$op (Typed:$a $type), $b), [
  (LaneCount:$count $type), (Mixed (TypeOf $op), $b, $a, (Lattice 0, (List $count, 2), (List 1, $count)))]>;

// CHECK: ForgetsSignedZero: refuted: the result differs
// CHECK: $a = 0 : f32
def ForgetsSignedZero : Rule<(arith_negf nativeA, (fastmath ?)), [(spirv_FSub 0, $a)]>;

// CHECK: Impossible: error: it can never fire
def Impossible : Rule<(arith_ori $a, (Const $n)), [(If (Less $n, 0), (Less 0, $n)), (Use $a)]>;

// CHECK: Meaningless: unproved: there is no model of the meaning of odd.thing
def Meaningless : Rule<(odd_thing $x), [(Use $x)]>;

}

// CHECK: PositionInBytes: refuted: the position is wrong
// CHECK: by way of BitPosition,
defm PositionInBytes : Claim<[
  (AnyConverted:$offset (LoweredIndexType)),
  (Ensure (Eq (NumberOf (BitPosition $offset, 8)), (BitAnd (NumberOf $offset), 3)), "the position is wrong")]>;

// CHECK: {{^}}0 proved, 9 refuted, 2 unproved, 0 out of reach{{$}}
// CHECK-NOT: {{.}}
