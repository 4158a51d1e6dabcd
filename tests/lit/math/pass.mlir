// convert-math-to-spirv for Vulkan.
// RUN: spirule-opt %s --convert-math-to-spirv | mlir-opt | FileCheck %s

// CHECK-LABEL: @instructions
func.func @instructions(%x: vector<2xf32>) {
  // CHECK-NEXT: spirv.GL.Acos %arg0
  %0 = math.acos %x fastmath<afn> : vector<2xf32>
  // CHECK-NEXT: spirv.GL.Acosh %arg0
  %1 = math.acosh %x fastmath<afn> : vector<2xf32>
  // CHECK-NEXT: spirv.GL.Asin %arg0
  %2 = math.asin %x fastmath<afn> : vector<2xf32>
  // CHECK-NEXT: spirv.GL.Asinh %arg0
  %3 = math.asinh %x fastmath<afn> : vector<2xf32>
  // CHECK-NEXT: spirv.GL.Atan %arg0
  %4 = math.atan %x fastmath<afn> : vector<2xf32>
  // CHECK-NEXT: spirv.GL.Atanh %arg0
  %5 = math.atanh %x fastmath<afn> : vector<2xf32>
  // CHECK-NEXT: spirv.GL.Cosh %arg0
  %6 = math.cosh %x fastmath<afn> : vector<2xf32>
  // CHECK-NEXT: spirv.GL.Sinh %arg0
  %7 = math.sinh %x fastmath<afn> : vector<2xf32>
  // CHECK: spirv.GL.Tanh
  %8 = math.tanh %x fastmath<afn> : vector<2xf32>
  return
}

// MLIR's formulas serve away from 0, and a series near it.
// CHECK-LABEL: @corrected
func.func @corrected(%x: f32) -> (f32, f32) {
  // CHECK: %[[EXP:.+]] = spirv.GL.Exp %arg0
  // CHECK: %[[FAR:.+]] = spirv.FSub %[[EXP]]
  // CHECK: %[[EXPM1:.+]] = spirv.Select %{{.+}}, %{{.+}}, %[[FAR]]
  %0 = math.expm1 %x : f32
  // CHECK: %[[LOG:.+]] = spirv.GL.Log
  // CHECK: %[[LOG1P:.+]] = spirv.Select %{{.+}}, %{{.+}}, %[[LOG]]
  %1 = math.log1p %x : f32
  // CHECK: return %[[EXPM1]], %[[LOG1P]]
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @readable
func.func @readable(%x: f32) {
  // CHECK: spirv.GL.Floor
  %0 = math.trunc %x : f32
  // CHECK: spirv.GL.Log2 %arg0
  %1 = math.log2 %x : f32
  // CHECK: spirv.mlir.selection
  %s = math.sin %x : f32
  // CHECK-NOT: spirv.IsFinite
  // CHECK: spirv.FOrdLessThan
  %2 = math.isfinite %x : f32
  return
}

// CHECK-LABEL: @left
func.func @left(%square: vector<2x2xf32>, %tensor: tensor<2xf32>) {
  // CHECK-NEXT: math.erf
  %0 = math.erf %square : vector<2x2xf32>
  // CHECK-NEXT: math.exp
  %1 = math.exp %tensor : tensor<2xf32>
  return
}
