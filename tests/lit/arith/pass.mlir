// spirule-opt's passes for arith, index, ub and complex.
// RUN: spirule-opt --split-input-file --convert-arith-to-spirv --convert-index-to-spirv \
// RUN:   --convert-ub-to-spirv --convert-complex-to-spirv --reconcile-unrealized-casts %s -o %t
// RUN: FileCheck %s < %t
// RUN: mlir-opt --split-input-file %t -o /dev/null

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader], []>, #spirv.resource_limits<>>} {

// Flags stay on what is held as itself.
// CHECK-LABEL: @flags
// CHECK: spirv.IAdd %arg0, %arg0 {no_signed_wrap} : i32
// CHECK: spirv.ISub %arg0, %arg0 {no_unsigned_wrap} : i32
// CHECK: spirv.IMul %arg0, %arg0 {no_signed_wrap, no_unsigned_wrap} : i32
// CHECK: spirv.ShiftLeftLogical %arg0, %arg0 {no_signed_wrap} : i32, i32
// CHECK: spirv.ISub %{{[0-9]+}}, %{{[0-9]+}} : i32
// CHECK: spirv.FAdd %arg2, %arg2 {no_contraction} : f32
// CHECK: spirv.FSub %arg2, %arg2 : f32
// CHECK: spirv.FDiv %arg2, %arg2 {no_contraction} : f32
func.func @flags(%a: i32, %byte: i8, %x: f32) {
  %0 = arith.addi %a, %a overflow<nsw> : i32
  %1 = arith.subi %a, %a overflow<nuw> : i32
  %2 = arith.muli %a, %a overflow<nsw, nuw> : i32
  %3 = arith.shli %a, %a overflow<nsw> : i32
  %4 = arith.subi %byte, %byte overflow<nuw> : i8
  %5 = arith.addf %x, %x : f32
  %6 = arith.subf %x, %x fastmath<reassoc,contract> : f32
  %7 = arith.divf %x, %x fastmath<arcp> : f32
  return
}

// The least integer equals its magnitude, and is negative all the same.
// CHECK-LABEL: @remainder
// CHECK: %[[NEGATIVE:.*]] = spirv.SNegate
// CHECK: %[[USUAL:.*]] = spirv.Select
// CHECK: %[[LEAST:.*]] = spirv.Constant -2147483648
// CHECK: %[[IS_LEAST:.*]] = spirv.IEqual %arg0, %[[LEAST]]
// CHECK: spirv.Select %[[IS_LEAST]], %[[NEGATIVE]], %[[USUAL]]
func.func @remainder(%a: i32, %b: i32) -> i32 {
  %0 = arith.remsi %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: @casts
// CHECK: %[[MASK:.*]] = spirv.Constant 3 : i32
// CHECK: spirv.BitwiseAnd %arg0, %[[MASK]]
// CHECK: spirv.IEqual
// CHECK: spirv.Select {{.*}} : i1, i1
// CHECK: spirv.Constant -2 : i32
// CHECK-NEXT: spirv.Constant -2 : i32
// CHECK-NEXT: spirv.Constant 254 : i32
// CHECK-NEXT: spirv.Constant -2 : i32
// CHECK-NEXT: spirv.Constant 254 : i32
func.func @casts(%a: i32) {
  %0 = arith.trunci %a : i32 to i2
  %1 = arith.trunci %a : i32 to i1
  %c = arith.constant -2 : i8
  %2 = arith.extsi %c : i8 to i32
  %3 = arith.extui %c : i8 to i32
  %4 = arith.index_cast %c : i8 to index
  %5 = arith.index_castui %c : i8 to index
  return
}

// CHECK-LABEL: @constants
// CHECK-NEXT: spirv.Constant dense<[1.500000e+00, -2.000000e+00]> : vector<2xf32>
// CHECK-NEXT: spirv.Constant 192 : i32
// CHECK-NEXT: spirv.Constant dense<[1, 2, 3, -4]> : tensor<4xi32> : !spirv.array<4 x i32>
// CHECK-NEXT: %[[ONLY:.*]] = spirv.Constant 2.500000e-01 : f32
// CHECK-NEXT: spirv.CompositeConstruct %[[ONLY]] : (f32) -> !spirv.array<1 x f32>
// CHECK-NEXT: spirv.Constant 9 : i32
func.func @constants() {
  %0 = arith.constant dense<[1.5, -2.0]> : vector<2xbf16>
  %1 = arith.constant -2.0 : f8E4M3FN
  %2 = arith.constant dense<[[1, 2], [3, -4]]> : tensor<2x2xi16>
  %3 = arith.constant dense<0.25> : tensor<1xf16>
  %4 = arith.constant dense<9> : vector<index>
  return
}

// CHECK-LABEL: @choices
// CHECK: spirv.Select %arg0, %arg1, %arg1 : i1, vector<3xf32>
// CHECK: spirv.GL.FMin
// CHECK-COUNT-2: spirv.Select
// CHECK: spirv.Undef : ui32
// CHECK: spirv.Unreachable
func.func @choices(%p: i1, %v: vector<3xf32>) {
  %0 = arith.select %p, %v, %v : vector<3xf32>
  %2 = arith.minimumf %v, %v fastmath<nsz> : vector<3xf32>
  %3 = ub.poison : ui8
  cf.cond_br %p, ^never, ^done
^never:
  ub.unreachable
^done:
  return
}
}

// -----

// Before version 1.4, each lane needs its condition.
// CHECK-LABEL: @lanes
// CHECK: %[[EACH:.*]] = spirv.CompositeConstruct %arg0, %arg0 : (i1, i1) -> vector<2xi1>
// CHECK: spirv.Select %[[EACH]]
func.func @lanes(%p: i1, %z: complex<f32>) -> complex<f32> {
  %0 = arith.select %p, %z, %z : complex<f32>
  return %0 : complex<f32>
}

// -----

// CHECK-LABEL: @kernel_floats
// CHECK-NEXT: spirv.FRem %arg0, %arg0 : f64
// CHECK-NEXT: spirv.Ordered
// CHECK-NEXT: spirv.Unordered
// CHECK-NEXT: spirv.FConvert %arg0 : f64 to f16
// CHECK-NEXT: spirv.FAdd %arg0, %arg0 {fp_fast_math_mode = #spirv.fastmath_mode<NotNaN|NSZ>}
// CHECK-NEXT: spirv.Undef : si32
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Float16, Float64], []>, #spirv.resource_limits<>>} {
func.func @kernel_floats(%x: f64) {
  %0 = arith.remf %x, %x : f64
  %1 = arith.cmpf ord, %x, %x fastmath<nnan> : f64
  %2 = arith.cmpf uno, %x, %x fastmath<nnan> : f64
  %3 = arith.truncf %x : f64 to f16
  %4 = arith.addf %x, %x fastmath<nnan,nsz> : f64
  %5 = ub.poison : si32
  return
}
}

// -----

// With no extended instructions, an emulated f16 is still rounded.
// CHECK-LABEL: @bare
// CHECK: spirv.GL.SMax
// CHECK: spirv.FMul
// CHECK: spirv.Constant 0x4B000000 : f32
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [], []>, #spirv.resource_limits<>>} {
func.func @bare(%x: f16, %i: index) -> f16 {
  %larger = index.maxs %i, %i
  %0 = arith.mulf %x, %x : f16
  return %0 : f16
}
}

// -----

// A bf16 that the target has is converted for arithmetic.
// CHECK-LABEL: @kept
// CHECK: %[[WIDE:.*]] = spirv.FConvert %arg0 : bf16 to f32
// CHECK: %[[SUM:.*]] = spirv.FAdd %[[WIDE]]
// CHECK: spirv.FConvert %[[SUM]] {no_contraction} : f32 to bf16
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, BFloat16TypeKHR],
                                        [SPV_KHR_bfloat16]>, #spirv.resource_limits<>>} {
func.func @kept(%x: bf16) -> i16 {
  %0 = arith.addf %x, %x : bf16
  %1 = arith.bitcast %0 : bf16 to i16
  return %1 : i16
}
}
