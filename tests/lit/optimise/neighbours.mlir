// RUN: spirule-opt --optimise-source %s | FileCheck %s

// CHECK-LABEL: @aligned(
// CHECK: vector.load {{.*}} vector<4xf32>
// CHECK-NOT: load
// CHECK: vector.store {{.*}} vector<4xf32>
// CHECK-NEXT: return
func.func @aligned(%a: memref<8x4xf32>, %b: memref<8x4xf32>, %i: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %0 = memref.load %a[%i, %c3] : memref<8x4xf32>
  %1 = vector.load %a[%i, %c0] : memref<8x4xf32>, vector<2xf32>
  %2 = memref.load %a[%i, %c2] : memref<8x4xf32>
  memref.store %0, %b[%i, %c2] : memref<8x4xf32>
  vector.store %1, %b[%i, %c0] : memref<8x4xf32>, vector<2xf32>
  memref.store %2, %b[%i, %c3] : memref<8x4xf32>
  return
}

// CHECK-LABEL: @short_vectors(
// CHECK: vector.load {{.*}} vector<4xi8>
// CHECK-NOT: load
// CHECK: vector.store {{.*}} vector<4xi8>
// CHECK-NEXT: return
func.func @short_vectors(%a: memref<8x4xi8>, %b: memref<8x4xi8>, %i: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = vector.load %a[%i, %c0] : memref<8x4xi8>, vector<2xi8>
  %1 = vector.load %a[%i, %c2] : memref<8x4xi8>, vector<2xi8>
  vector.store %0, %b[%i, %c2] : memref<8x4xi8>, vector<2xi8>
  vector.store %1, %b[%i, %c0] : memref<8x4xi8>, vector<2xi8>
  return
}

// Every other row starts at an odd element.
// CHECK-LABEL: @odd_rows(
// CHECK-COUNT-2: memref.load
// CHECK-COUNT-2: memref.store
// CHECK-COUNT-2: vector.load {{.*}} vector<2xi16>
// CHECK-COUNT-2: vector.store {{.*}} vector<2xi16>
func.func @odd_rows(%a: memref<8x3xf32>, %b: memref<8x5xi16>, %i: index, %j: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = memref.load %a[%i, %c0] : memref<8x3xf32>
  %1 = memref.load %a[%i, %c1] : memref<8x3xf32>
  memref.store %0, %a[%j, %c0] : memref<8x3xf32>
  memref.store %1, %a[%j, %c1] : memref<8x3xf32>
  %2 = vector.load %b[%i, %c0] : memref<8x5xi16>, vector<2xi16>
  %3 = vector.load %b[%i, %c2] : memref<8x5xi16>, vector<2xi16>
  vector.store %2, %b[%j, %c0] : memref<8x5xi16>, vector<2xi16>
  vector.store %3, %b[%j, %c2] : memref<8x5xi16>, vector<2xi16>
  return
}

// The first store may be to what the second load reads.
// CHECK-LABEL: @interleaved(
// CHECK-NOT: vector
// CHECK: return
func.func @interleaved(%a: memref<8x2xf32>, %b: memref<8x2xf32>, %i: index, %j: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = memref.load %a[%i, %c0] : memref<8x2xf32>
  memref.store %0, %b[%j, %c0] : memref<8x2xf32>
  %1 = memref.load %a[%i, %c1] : memref<8x2xf32>
  memref.store %1, %b[%j, %c1] : memref<8x2xf32>
  return
}

// The fourth byte may be another invocation's.
// CHECK-LABEL: @part_of_word(
// CHECK-COUNT-3: memref.store
func.func @part_of_word(%a: memref<8x4xi8>, %i: index, %x: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  memref.store %x, %a[%i, %c0] : memref<8x4xi8>
  memref.store %x, %a[%i, %c1] : memref<8x4xi8>
  memref.store %x, %a[%i, %c2] : memref<8x4xi8>
  return
}
