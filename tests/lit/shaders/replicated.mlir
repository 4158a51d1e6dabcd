// The pass gives what MLIR's does.
// RUN: spirule-opt --spirv-promote-to-replicated-constants %s -o %t && FileCheck %s < %t
// RUN: mlir-opt --spirv-promote-to-replicated-constants %s | mlir-opt > %t.theirs
// RUN: mlir-opt %t | diff %t.theirs -

!rows = !spirv.array<2 x vector<2xi32>>
spirv.module Logical GLSL450 {
  spirv.SpecConstant @a = 1 : i32
  spirv.SpecConstant @b = 1 : i32
  // CHECK: spirv.EXT.SpecConstantCompositeReplicate @same (@a)
  spirv.SpecConstantComposite @same (@a, @a) : vector<2xi32>
  // CHECK: spirv.SpecConstantComposite @mixed
  spirv.SpecConstantComposite @mixed (@a, @b) : vector<2xi32>
  spirv.SpecConstantComposite @single (@a) : !spirv.array<1 x i32>

  spirv.func @constants() "None" {
    // CHECK: Replicate [7 : i32] : vector<3xi32>
    %0 = spirv.Constant dense<7> : vector<3xi32>
    // CHECK: Replicate [dense<[1, 2]> : vector<2xi32>]
    %1 = spirv.Constant [dense<[1, 2]> : vector<2xi32>, dense<[1, 2]> : vector<2xi32>] : !rows
    // CHECK: Replicate [3 : i32]
    %2 = spirv.Constant [dense<3> : vector<2xi32>, dense<3> : vector<2xi32>] : !rows
    %3 = spirv.Constant [dense<3> : vector<2xi32>, dense<4> : vector<2xi32>] : !rows
    %4 = spirv.Constant dense<1.5> : tensor<2x3xf32> : !spirv.array<2 x !spirv.array<3 x f32>>
    %5 = spirv.Constant [1 : i32] : !spirv.array<1 x i32>
    %6 = spirv.Constant [dense<3> : vector<2xi32>] : !spirv.array<1 x vector<2xi32>>
    %7 = spirv.Constant dense<2.0> : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>
    %8 = spirv.Constant dense<2> : !spirv.arm.tensor<2x3xi32>
    spirv.Return
  }
}
