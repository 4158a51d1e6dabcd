// -O on a spirv.module in text. These forms come from other producers than glslang.
// RUN: spirule %s -O --validate -o %t.spv
// RUN: spirule %s -O --emit=mlir | FileCheck %s

!pair = !spirv.struct<(vector<2xf32>, i32)>
!pairs = !spirv.array<2 x !pair>
!strided = !spirv.array<2 x f32, stride=4>
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []> {
  // CHECK-LABEL: @nested
  // CHECK-NEXT: %[[LANE:.*]] = spirv.CompositeExtract %arg0[1 : i32, 0 : i32, 1 : i32]
  // CHECK-NEXT: spirv.ReturnValue %[[LANE]]
  spirv.func @nested(%all: !pairs, %n: i32) -> f32 "None" attributes {
      linkage_attributes = #spirv.linkage_attributes<linkage_name = "a", linkage_type = <Export>>} {
    %copy = spirv.CopyObject %all : !pairs
    %second = spirv.CompositeExtract %copy[1 : i32] : !pairs
    %none = spirv.Undef : !pairs
    %put = spirv.CompositeInsert %second, %none[0 : i32] : !pair into !pairs
    %beside = spirv.CompositeInsert %n, %put[0 : i32, 1 : i32] : i32 into !pairs
    %place = spirv.CompositeExtract %beside[0 : i32, 0 : i32] : !pairs
    %made = spirv.CompositeConstruct %place, %n : (vector<2xf32>, i32) -> !pair
    %lane = spirv.CompositeExtract %made[0 : i32, 1 : i32] : !pair
    spirv.ReturnValue %lane : f32
  }

  // CHECK-LABEL: @undefined
  // CHECK-NEXT: spirv.Undef : i32
  // CHECK-NEXT: spirv.ReturnValue
  spirv.func @undefined() -> i32 "None" attributes {
      linkage_attributes = #spirv.linkage_attributes<linkage_name = "b", linkage_type = <Export>>} {
    %none = spirv.Undef : !pair
    %n = spirv.CompositeExtract %none[1 : i32] : !pair
    spirv.ReturnValue %n : i32
  }

  // CHECK-LABEL: @relaid
  // CHECK-NEXT: spirv.CompositeExtract %arg0[1 : i32]
  // CHECK-NEXT: spirv.ReturnValue
  spirv.func @relaid(%given: !strided) -> f32 "None" attributes {
      linkage_attributes = #spirv.linkage_attributes<linkage_name = "c", linkage_type = <Export>>} {
    %plain = "spirv.CopyLogical"(%given) : (!strided) -> !spirv.array<2 x f32>
    %x = spirv.CompositeExtract %plain[1 : i32] : !spirv.array<2 x f32>
    spirv.ReturnValue %x : f32
  }

  // CHECK-LABEL: @joined
  // CHECK-DAG: %[[X:.*]] = spirv.CompositeExtract %arg0[1 : i32]
  // CHECK-DAG: %[[C:.*]] = spirv.Constant dense<[1.0{{.*}}, 2.0{{.*}}, 1.0{{.*}}, 2.0{{.*}}]>
  // CHECK: spirv.VectorTimesScalar %[[C]], %[[X]]
  spirv.func @joined(%v: vector<2xf32>, %y: f32) -> vector<4xf32> "None" attributes {
      linkage_attributes = #spirv.linkage_attributes<linkage_name = "d", linkage_type = <Export>>} {
    %three = spirv.CompositeConstruct %y, %v : (f32, vector<2xf32>) -> vector<3xf32>
    %x = spirv.CompositeExtract %three[2 : i32] : vector<3xf32>
    %c = spirv.Constant dense<[1.0, 2.0]> : vector<2xf32>
    %four = spirv.CompositeConstruct %c, %c : (vector<2xf32>, vector<2xf32>) -> vector<4xf32>
    %r = spirv.VectorTimesScalar %four, %x : (vector<4xf32>, f32) -> vector<4xf32>
    spirv.ReturnValue %r : vector<4xf32>
  }

  // CHECK-LABEL: @rebuilt
  // CHECK-NEXT: spirv.ReturnValue %arg0
  spirv.func @rebuilt(%p: !pair) -> !pair "None" attributes {
      linkage_attributes = #spirv.linkage_attributes<linkage_name = "e", linkage_type = <Export>>} {
    %place = spirv.CompositeExtract %p[0 : i32] : !pair
    %n = spirv.CompositeExtract %p[1 : i32] : !pair
    %none = spirv.Undef : !pair
    %half = spirv.CompositeInsert %n, %none[1 : i32] : i32 into !pair
    %whole = spirv.CompositeInsert %place, %half[0 : i32] : vector<2xf32> into !pair
    spirv.ReturnValue %whole : !pair
  }

  // CHECK-LABEL: @lanes
  // CHECK-NEXT: %[[X:.*]] = spirv.CompositeExtract %arg0[2 : i32]
  // CHECK-NEXT: spirv.CompositeInsert %[[X]], %arg1[2 : i32]
  // CHECK-NEXT: spirv.ReturnValue
  spirv.func @lanes(%a: vector<3xf32>, %b: vector<3xf32>) -> vector<3xf32> "None" attributes {
      linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Export>>} {
    %one = spirv.Constant 1 : i32
    %two = spirv.IAdd %one, %one : i32
    %x = spirv.VectorExtractDynamic %a[%two] : vector<3xf32>, i32
    %r = spirv.VectorInsertDynamic %x, %b[%two] : vector<3xf32>, i32
    spirv.ReturnValue %r : vector<3xf32>
  }

  // CHECK-LABEL: @half_shuffled
  // CHECK-NEXT: spirv.VectorShuffle [1 : i32, 2 : i32] %arg0, %arg1
  // CHECK-NEXT: spirv.ReturnValue
  spirv.func @half_shuffled(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<2xf32> "None" attributes {
      linkage_attributes = #spirv.linkage_attributes<linkage_name = "g", linkage_type = <Export>>} {
    %yx = spirv.VectorShuffle [1 : i32, 0 : i32] %a, %a : vector<2xf32>, vector<2xf32> -> vector<2xf32>
    %r = spirv.VectorShuffle [0 : i32, 2 : i32] %yx, %b : vector<2xf32>, vector<2xf32> -> vector<2xf32>
    spirv.ReturnValue %r : vector<2xf32>
  }

  // CHECK-LABEL: @replaced
  // CHECK-NEXT: spirv.CompositeConstruct %arg0, %arg2, %arg1
  // CHECK-NEXT: spirv.ReturnValue
  spirv.func @replaced(%x: f32, %y: f32, %z: f32) -> vector<3xf32> "None" attributes {
      linkage_attributes = #spirv.linkage_attributes<linkage_name = "h", linkage_type = <Export>>} {
    %v = spirv.CompositeConstruct %x, %x, %y : (f32, f32, f32) -> vector<3xf32>
    %r = spirv.CompositeInsert %z, %v[1 : i32] : f32 into vector<3xf32>
    spirv.ReturnValue %r : vector<3xf32>
  }
}
