// RUN: spirule-opt --optimise-source %s | FileCheck %s

// CHECK-LABEL: @stored(
// CHECK-NOT: load
// CHECK: return %arg2, %arg3
func.func @stored(%a: memref<64xf32>, %i: index, %x: f32, %v: vector<4xf32>)
    -> (f32, vector<4xf32>) {
  %c8 = arith.constant 8 : index
  %j = arith.addi %i, %c8 : index
  memref.store %x, %a[%i] : memref<64xf32>
  vector.store %v, %a[%j] : memref<64xf32>, vector<4xf32>
  %0 = memref.load %a[%i] : memref<64xf32>
  %1 = vector.load %a[%j] : memref<64xf32>, vector<4xf32>
  return %0, %1 : f32, vector<4xf32>
}

// CHECK-LABEL: @lane_of_stored(
// CHECK: %[[LANES:.*]]:4 = vector.to_elements %arg2
// CHECK-NEXT: return %[[LANES]]#2
func.func @lane_of_stored(%a: memref<64xf32>, %i: index, %v: vector<4xf32>) -> f32 {
  %c2 = arith.constant 2 : index
  %j = arith.addi %i, %c2 : index
  vector.store %v, %a[%i] : memref<64xf32>, vector<4xf32>
  %0 = memref.load %a[%j] : memref<64xf32>
  return %0 : f32
}

// CHECK-LABEL: @reassembled(
// CHECK: %[[SWAPPED:.*]] = vector.from_elements
// CHECK-NEXT: return %arg0, %[[SWAPPED]]
func.func @reassembled(%v: vector<2xf32>) -> (vector<2xf32>, vector<2xf32>) {
  %x, %y = vector.to_elements %v : vector<2xf32>
  %0 = vector.from_elements %x, %y : vector<2xf32>
  %1 = vector.from_elements %y, %x : vector<2xf32>
  return %0, %1 : vector<2xf32>, vector<2xf32>
}

// CHECK-LABEL: @other_may_overlap(
// CHECK: memref.load
// CHECK: vector.load
func.func @other_may_overlap(%a: memref<64xf32>, %b: memref<64xf32>, %i: index, %x: f32,
                             %v: vector<4xf32>) -> (f32, vector<4xf32>) {
  vector.store %v, %a[%i] : memref<64xf32>, vector<4xf32>
  memref.store %x, %b[%i] : memref<64xf32>
  %0 = memref.load %a[%i] : memref<64xf32>
  %1 = vector.load %a[%i] : memref<64xf32>, vector<4xf32>
  return %0, %1 : f32, vector<4xf32>
}

// CHECK-LABEL: @other_is_apart(
// CHECK-NOT: load
// CHECK: return %arg3
func.func @other_is_apart(%a: memref<64xf32> {llvm.noalias}, %b: memref<64xf32>, %i: index,
                          %x: f32, %y: f32) -> f32 {
  memref.store %x, %a[%i] : memref<64xf32>
  memref.store %y, %b[%i] : memref<64xf32>
  %0 = memref.load %a[%i] : memref<64xf32>
  return %0 : f32
}

// CHECK-LABEL: @past_barrier(
// CHECK: memref.load
func.func @past_barrier(%a: memref<64xf32>, %i: index, %x: f32) -> f32 {
  memref.store %x, %a[%i] : memref<64xf32>
  gpu.barrier
  %0 = memref.load %a[%i] : memref<64xf32>
  return %0 : f32
}

// CHECK-LABEL: @volatile(
// CHECK: memref.load
func.func @volatile(%a: memref<64xf32>, %i: index, %x: f32) -> f32 {
  memref.store %x, %a[%i] : memref<64xf32>
  %0 = memref.load %a[%i] {memory_access = #spirv.memory_access<Volatile>} : memref<64xf32>
  return %0 : f32
}

// CHECK-LABEL: @put_back(
// CHECK-NEXT: return
func.func @put_back(%a: memref<64xf32>, %i: index, %j: index) {
  %0 = memref.load %a[%i] : memref<64xf32>
  memref.store %0, %a[%i] : memref<64xf32>
  %1 = vector.load %a[%j] : memref<64xf32>, vector<4xf32>
  vector.store %1, %a[%j] : memref<64xf32>, vector<4xf32>
  return
}

// CHECK-LABEL: @put_back_after_change(
// CHECK-COUNT-2: memref.store
// CHECK: vector.store
func.func @put_back_after_change(%a: memref<64xf32>, %i: index, %j: index, %k: index, %x: f32) {
  %0 = memref.load %a[%i] : memref<64xf32>
  %1 = vector.load %a[%k] : memref<64xf32>, vector<4xf32>
  memref.store %x, %a[%j] : memref<64xf32>
  memref.store %0, %a[%i] : memref<64xf32>
  vector.store %1, %a[%k] : memref<64xf32>, vector<4xf32>
  return
}

// CHECK-LABEL: @overwritten(
// CHECK-NEXT: vector.store
// CHECK-NEXT: return
func.func @overwritten(%a: memref<64xf32>, %i: index, %x: f32, %y: f32, %v: vector<4xf32>) {
  memref.store %x, %a[%i] : memref<64xf32>
  memref.store %y, %a[%i] : memref<64xf32>
  vector.store %v, %a[%i] : memref<64xf32>, vector<4xf32>
  return
}

// CHECK-LABEL: @read_before_overwritten(
// CHECK-NEXT: memref.store %arg3
// CHECK-NEXT: memref.load
// CHECK-NEXT: vector.store
// CHECK-NEXT: memref.store
func.func @read_before_overwritten(%a: memref<64xf32>, %i: index, %j: index, %x: f32,
                                   %v: vector<4xf32>) -> f32 {
  memref.store %x, %a[%i] : memref<64xf32>
  %0 = memref.load %a[%j] : memref<64xf32>
  vector.store %v, %a[%i] : memref<64xf32>, vector<4xf32>
  memref.store %x, %a[%i] : memref<64xf32>
  return %0 : f32
}

// CHECK-LABEL: @never_read(
// CHECK-NEXT: return
func.func @never_read(%i: index, %x: f32) {
  %a = memref.alloca() : memref<64xf32>
  %b = memref.alloc() : memref<64xf32, 3>
  memref.store %x, %a[%i] : memref<64xf32>
  memref.store %x, %b[%i] : memref<64xf32, 3>
  return
}

// CHECK-LABEL: @read_through_view(
// CHECK-COUNT-2: memref.store
func.func @read_through_view(%i: index, %j: index, %x: f32) -> (f32, f32) {
  %a = memref.alloca() : memref<64xf32>
  %b = memref.alloc() : memref<64xf32, 3>
  memref.store %x, %a[%i] : memref<64xf32>
  memref.store %x, %b[%i] : memref<64xf32, 3>
  %view = memref.cast %a : memref<64xf32> to memref<?xf32>
  %0 = memref.load %view[%j] : memref<?xf32>
  %1 = memref.load %b[%j] : memref<64xf32, 3>
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @through_base(
// CHECK-NOT: memref.load
// CHECK: return %arg1
func.func @through_base(%a: memref<8xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %parts:4 = memref.extract_strided_metadata %a : memref<8xf32> -> memref<f32>, index, index, index
  %tail = memref.reinterpret_cast %parts#0 to offset: [3], sizes: [5], strides: [1]
      : memref<f32> to memref<5xf32, strided<[1], offset: 3>>
  memref.store %x, %a[%c3] : memref<8xf32>
  %0 = memref.load %tail[%c0] : memref<5xf32, strided<[1], offset: 3>>
  return %0 : f32
}

// CHECK-LABEL: @distinct(
// CHECK-NOT: memref.load
// CHECK: return %arg2
func.func @distinct(%a: memref<f32>, %b: memref<f32>, %x: f32, %y: f32) -> f32 {
  %p, %q = memref.distinct_objects %a, %b : memref<f32>, memref<f32>
  memref.store %x, %p[] : memref<f32>
  memref.store %y, %q[] : memref<f32>
  %0 = memref.load %p[] : memref<f32>
  return %0 : f32
}
