// OpenCL targets: its extended instructions, its rounding decorations and a 64-bit index.
// RUN: spirule %s -o %t.spv
// RUN: spirv-val --target-env spv1.0 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=NoContraction

// CHECK: FPRoundingMode RTE
// CHECK: FPRoundingMode RTN
// CHECK: FPRoundingMode RTP
// CHECK: FPRoundingMode RTZ
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0,
  [Kernel, Addresses, Linkage, Int8, Int64, Float16, Float64, Vector16], []>, #spirv.resource_limits<>>} {

// CHECK: OpExtInst %ulong {{.*}} s_max
// CHECK: s_min
// CHECK: u_max
// CHECK: u_min
// CHECK: s_abs
// CHECK: OpIMul %ulong {{.*}} %ulong_64
func.func @integers(%a: index, %b: index) -> index {
  %0 = arith.maxsi %a, %b : index
  %1 = arith.minsi %0, %b : index
  %2 = index.maxu %1, %a
  %3 = index.minu %2, %b
  %4 = arith.remsi %3, %a : index
  %bits = index.sizeof
  %5 = index.mul %4, %bits
  return %5 : index
}

// fmin and fmax ignore a NaN by themselves, but do not order zeros.
// CHECK: OpExtInst %v8float {{.*}} fmin
// CHECK-NEXT: fmax
// CHECK-NOT: fmin
// CHECK: OpFOrdEqual
// CHECK: fmod
// CHECK: OpOrdered
// CHECK: OpUnordered
func.func @floats(%x: vector<8xf32>, %y: vector<8xf32>) -> vector<8xi1> {
  %0 = arith.minnumf %x, %y : vector<8xf32>
  %1 = arith.maxnumf %0, %y : vector<8xf32>
  %2 = arith.minimumf %1, %x : vector<8xf32>
  %3 = arith.remf %2, %x : vector<8xf32>
  %4 = arith.cmpf ord, %3, %y : vector<8xf32>
  %5 = arith.cmpf uno, %2, %y : vector<8xf32>
  %6 = arith.andi %4, %5 : vector<8xi1>
  return %6 : vector<8xi1>
}

// The last mode has no decoration, and bf16 no type.
// CHECK: floor
// CHECK: OpBitwiseAnd %uint {{.*}} %uint_4294901760
func.func @rounding(%x: f32) -> bf16 {
  %0 = arith.truncf %x to_nearest_even : f32 to f16
  %1 = arith.truncf %x downward : f32 to f16
  %2 = arith.truncf %x upward : f32 to f16
  %3 = arith.truncf %x toward_zero : f32 to f16
  %4 = arith.truncf %x to_nearest_away : f32 to f16
  %5 = arith.addf %0, %1 : f16
  %6 = arith.addf %2, %3 : f16
  %7 = arith.addf %5, %6 : f16
  %8 = arith.addf %7, %4 : f16
  %wide = arith.extf %8 : f16 to f32
  %9 = arith.truncf %wide : f32 to bf16
  return %9 : bf16
}

// A signed type is valid only as a signless one.
// CHECK: OpUConvert %uint
// CHECK-NEXT: OpSConvert %ulong
func.func @signed(%a: index) -> index {
  %0 = index.castu %a : index to si32
  %1 = index.casts %0 : si32 to index
  return %1 : index
}
}
