// Shapes that do not fit are errors at their op, before any rule counts lanes by them.
// RUN: not spirule-opt %s --split-input-file 2>&1 | FileCheck %s

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.broadcast %v : vector<4xf32> to vector<4x2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.extract %v[4] : f32 from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.extract %v[0, 0] : f32 from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.shuffle %v, %v [8] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.shape_cast %v : vector<4xf32> to vector<5xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.bitcast %v : vector<4xf32> to vector<4xf16>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.transpose %v, [1] : vector<4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.constant_mask [5] : vector<4xi1>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.from_elements %x : vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.transfer_read %m[%i], %x : memref<8xf32>, vector<2x2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.transfer_read %m[%i], %x {permutation_map = affine_map<(d) -> (d + 1)>} : memref<8xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(d) -> (0)>} : vector<4xf32>, memref<8xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.contract {indexing_maps = [], iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.contract {iterator_types = ["window"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32, %m: memref<8xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  %0 = vector.outerproduct %x, %x : f32, f32
  return
}
