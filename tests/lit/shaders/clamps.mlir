// Two selects that hold a value between bounds become a clamp.
// RUN: spirule-opt --spirv-canonicalize-gl %s | FileCheck %s

spirv.module Logical GLSL450 {
  // CHECK-LABEL: @byFOrd
  // CHECK-COUNT-4: spirv.GL.FClamp %{{.*}}, %arg1, %arg2
  // CHECK-NEXT: spirv.ReturnValue
  spirv.func @byFOrd(%x0: f32, %low: f32, %high: f32)
      -> f32 "None" {
    %above0 = spirv.FOrdLessThan %low, %x0 : f32
    %raised0 = spirv.Select %above0, %x0, %low : i1, f32
    %below0 = spirv.FOrdLessThan %raised0, %high : f32
    %x1 = spirv.Select %below0, %raised0, %high : i1, f32
    %under1 = spirv.FOrdLessThan %x1, %low : f32
    %raised1 = spirv.Select %under1, %low, %x1 : i1, f32
    %over1 = spirv.FOrdLessThan %high, %x1 : f32
    %x2 = spirv.Select %over1, %high, %raised1 : i1, f32
    %above2 = spirv.FOrdLessThanEqual %low, %x2 : f32
    %raised2 = spirv.Select %above2, %x2, %low : i1, f32
    %below2 = spirv.FOrdLessThanEqual %raised2, %high : f32
    %x3 = spirv.Select %below2, %raised2, %high : i1, f32
    %under3 = spirv.FOrdLessThanEqual %x3, %low : f32
    %raised3 = spirv.Select %under3, %low, %x3 : i1, f32
    %over3 = spirv.FOrdLessThanEqual %high, %x3 : f32
    %x4 = spirv.Select %over3, %high, %raised3 : i1, f32
    spirv.ReturnValue %x4 : f32
  }

  // CHECK-LABEL: @byS
  // CHECK-COUNT-4: spirv.GL.SClamp %{{.*}}, %arg1, %arg2
  // CHECK-NEXT: spirv.ReturnValue
  spirv.func @byS(%x0: i32, %low: i32, %high: i32)
      -> i32 "None" {
    %above0 = spirv.SLessThan %low, %x0 : i32
    %raised0 = spirv.Select %above0, %x0, %low : i1, i32
    %below0 = spirv.SLessThan %raised0, %high : i32
    %x1 = spirv.Select %below0, %raised0, %high : i1, i32
    %under1 = spirv.SLessThan %x1, %low : i32
    %raised1 = spirv.Select %under1, %low, %x1 : i1, i32
    %over1 = spirv.SLessThan %high, %x1 : i32
    %x2 = spirv.Select %over1, %high, %raised1 : i1, i32
    %above2 = spirv.SLessThanEqual %low, %x2 : i32
    %raised2 = spirv.Select %above2, %x2, %low : i1, i32
    %below2 = spirv.SLessThanEqual %raised2, %high : i32
    %x3 = spirv.Select %below2, %raised2, %high : i1, i32
    %under3 = spirv.SLessThanEqual %x3, %low : i32
    %raised3 = spirv.Select %under3, %low, %x3 : i1, i32
    %over3 = spirv.SLessThanEqual %high, %x3 : i32
    %x4 = spirv.Select %over3, %high, %raised3 : i1, i32
    spirv.ReturnValue %x4 : i32
  }

  // CHECK-LABEL: @byU
  // CHECK-COUNT-4: spirv.GL.UClamp %{{.*}}, %arg1, %arg2
  // CHECK-NEXT: spirv.ReturnValue
  spirv.func @byU(%x0: vector<2xi32>, %low: vector<2xi32>, %high: vector<2xi32>)
      -> vector<2xi32> "None" {
    %above0 = spirv.ULessThan %low, %x0 : vector<2xi32>
    %raised0 = spirv.Select %above0, %x0, %low : vector<2xi1>, vector<2xi32>
    %below0 = spirv.ULessThan %raised0, %high : vector<2xi32>
    %x1 = spirv.Select %below0, %raised0, %high : vector<2xi1>, vector<2xi32>
    %under1 = spirv.ULessThan %x1, %low : vector<2xi32>
    %raised1 = spirv.Select %under1, %low, %x1 : vector<2xi1>, vector<2xi32>
    %over1 = spirv.ULessThan %high, %x1 : vector<2xi32>
    %x2 = spirv.Select %over1, %high, %raised1 : vector<2xi1>, vector<2xi32>
    %above2 = spirv.ULessThanEqual %low, %x2 : vector<2xi32>
    %raised2 = spirv.Select %above2, %x2, %low : vector<2xi1>, vector<2xi32>
    %below2 = spirv.ULessThanEqual %raised2, %high : vector<2xi32>
    %x3 = spirv.Select %below2, %raised2, %high : vector<2xi1>, vector<2xi32>
    %under3 = spirv.ULessThanEqual %x3, %low : vector<2xi32>
    %raised3 = spirv.Select %under3, %low, %x3 : vector<2xi1>, vector<2xi32>
    %over3 = spirv.ULessThanEqual %high, %x3 : vector<2xi32>
    %x4 = spirv.Select %over3, %high, %raised3 : vector<2xi1>, vector<2xi32>
    spirv.ReturnValue %x4 : vector<2xi32>
  }

  // CHECK-LABEL: @crossed
  // CHECK-NOT: Clamp
  spirv.func @crossed(%x: i32) -> i32 "None" {
    %low = spirv.Constant -1 : i32
    %high = spirv.Constant 5 : i32
    %above = spirv.ULessThan %low, %x : i32
    %raised = spirv.Select %above, %x, %low : i1, i32
    %below = spirv.ULessThan %raised, %high : i32
    %r = spirv.Select %below, %raised, %high : i1, i32
    spirv.ReturnValue %r : i32
  }
}
