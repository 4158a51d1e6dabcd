// RUN: spirule-opt --spirv-rewrite-inserts %s | FileCheck %s

!pair = !spirv.struct<(i32, f32)>
spirv.module Logical GLSL450 {
  // CHECK-LABEL: @filled
  // CHECK-NEXT: spirv.Undef
  // CHECK-NEXT: %[[PAIR:.*]] = spirv.CompositeConstruct %arg0, %arg1
  // CHECK-NEXT: spirv.ReturnValue %[[PAIR]]
  spirv.func @filled(%n: i32, %x: f32) -> !pair "None" {
    %none = spirv.Undef : !pair
    %half = spirv.CompositeInsert %n, %none[0 : i32] : i32 into !pair
    %whole = spirv.CompositeInsert %x, %half[1 : i32] : f32 into !pair
    spirv.ReturnValue %whole : !pair
  }

  // CHECK-LABEL: @gap
  // CHECK-NOT: CompositeConstruct
  spirv.func @gap(%n: i32, %v: vector<3xi32>) -> vector<3xi32> "None" {
    %0 = spirv.CompositeInsert %n, %v[0 : i32] : i32 into vector<3xi32>
    %1 = spirv.CompositeInsert %n, %0[2 : i32] : i32 into vector<3xi32>
    spirv.ReturnValue %1 : vector<3xi32>
  }
}
