// convert-vector-to-spirv on vectors that the target has, and what it leaves.
// RUN: spirule-opt %s --convert-vector-to-spirv -o %t
// RUN: FileCheck %s < %t
// RUN: mlir-opt %t -o /dev/null

// CHECK-LABEL: @moves
//  CHECK-SAME: (%[[V:.+]]: vector<4xf32>, %[[W:.+]]: vector<2xf32>, %[[X:.+]]: f32)
//  CHECK-NEXT: spirv.CompositeConstruct %[[X]], %[[X]], %[[X]] :
//  CHECK-NEXT: spirv.VectorShuffle [5 : i32, -1 : i32] %[[V]], %[[W]]
//  CHECK-NEXT: spirv.VectorShuffle [0 : i32, 1 : i32, 4 : i32, 5 : i32] %[[V]], %[[W]]
//  CHECK-NEXT: spirv.CompositeExtract %[[V]][3 : i32]
//  CHECK-NEXT: spirv.CompositeInsert %[[X]], %[[W]][1 : i32]
//  CHECK-NEXT: spirv.Bitcast %[[W]] : vector<2xf32> to vector<2xi32>
//  CHECK-NEXT: return
func.func @moves(%v: vector<4xf32>, %w: vector<2xf32>, %x: f32) {
  %0 = vector.broadcast %x : f32 to vector<3xf32>
  %1 = vector.shuffle %v, %w [5, -1] : vector<4xf32>, vector<2xf32>
  %2 = vector.insert_strided_slice %w, %v {offsets = [2], strides = [1]} : vector<2xf32> into vector<4xf32>
  %3 = vector.extract %v[3] : f32 from vector<4xf32>
  %4 = vector.insert %x, %w[1] : f32 into vector<2xf32>
  %5 = vector.bitcast %w : vector<2xf32> to vector<2xi32>
  return
}

// CHECK-LABEL: @positions
//       CHECK: %[[MASKED:.+]] = spirv.BitwiseAnd
//  CHECK-NEXT: spirv.VectorExtractDynamic %arg0[%[[MASKED]]]
//       CHECK: %[[SAFE:.+]] = spirv.Select
//  CHECK-NEXT: spirv.VectorInsertDynamic %{{.+}}, %arg1[%[[SAFE]]]
//  CHECK-NEXT: spirv.Undef : f32
//  CHECK-NEXT: spirv.Undef : vector<3xf32>
func.func @positions(%v: vector<4xf32>, %w: vector<3xf32>, %i: index) {
  %far = arith.constant 3 : index
  %0 = vector.extract %v[%i] : f32 from vector<4xf32>
  %1 = vector.insert %0, %w[%i] : f32 into vector<3xf32>
  %2 = vector.extract %v[-1] : f32 from vector<4xf32>
  %3 = vector.insert %0, %w[%far] : f32 into vector<3xf32>
  return
}

// CHECK-LABEL: @reductions
//       CHECK: %[[DOT:.+]] = spirv.Dot %arg0, %arg1
//  CHECK-NEXT: spirv.FAdd %arg2, %[[DOT]]
//       CHECK: spirv.GL.FMax
//  CHECK-NEXT: spirv.IsNan
func.func @reductions(%a: vector<2xf32>, %b: vector<2xf32>, %x: f32) {
  %0 = arith.mulf %a, %b fastmath<contract> : vector<2xf32>
  %1 = vector.reduction <add>, %0, %x fastmath<reassoc,contract> : vector<2xf32> into f32
  %2 = vector.reduction <maximumf>, %a fastmath<nsz> : vector<2xf32> into f32
  return
}

// CHECK-LABEL: @left
//  CHECK-NEXT: vector.extract
//  CHECK-NEXT: vector.transpose
//  CHECK-NEXT: vector.scalable.extract
//  CHECK-NEXT: vector.scalable.insert
//  CHECK-NEXT: vector.fma
func.func @left(%long: vector<5xf32>, %square: vector<2x2xf32>, %open: vector<[4]xf32>) {
  %0 = vector.extract %long[1] : f32 from vector<5xf32>
  %1 = vector.transpose %square, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %2 = vector.scalable.extract %open[0] : vector<2xf32> from vector<[4]xf32>
  %3 = vector.scalable.insert %2, %open[2] : vector<2xf32> into vector<[4]xf32>
  %4 = vector.fma %3, %3, %3 : vector<[4]xf32>
  return
}

module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  // CHECK-LABEL: @logical
  //   CHECK-NOT: spirv.Bitcast
  // CHECK-COUNT-2: spirv.Load "StorageBuffer" %{{.+}} : f32
  //  CHECK-NEXT: spirv.CompositeConstruct
  func.func @logical(%m: memref<8xf32, #spirv.storage_class<StorageBuffer>>, %i: index) {
    %0 = vector.load %m[%i] : memref<8xf32, #spirv.storage_class<StorageBuffer>>, vector<2xf32>
    return
  }
}
