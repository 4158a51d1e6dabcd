// RUN: spirule-opt --optimise-source %s | FileCheck %s

// CHECK-LABEL: @blocks(
// CHECK-COUNT-2: vector.load {{.*}} vector<4xf32>
// CHECK-COUNT-2: vector.store {{.*}} vector<4xf32>
// CHECK-COUNT-2: vector.load {{.*}} vector<4xf32>
// CHECK-COUNT-2: vector.store {{.*}} vector<4xf32>
func.func @blocks(%a: memref<8x8xf32>, %b: memref<8x8xf32>, %i: index, %j: index, %pad: f32) {
  %0 = vector.transfer_read %a[%i, %j], %pad {in_bounds = [true, true]}
      : memref<8x8xf32>, vector<2x4xf32>
  vector.transfer_write %0, %b[%i, %j] {in_bounds = [true, true]} : vector<2x4xf32>, memref<8x8xf32>
  %1 = vector.load %a[%j, %i] : memref<8x8xf32>, vector<2x4xf32>
  vector.store %1, %b[%j, %i] : memref<8x8xf32>, vector<2x4xf32>
  return
}

// The rows would not all have the alignment.
// CHECK-LABEL: @with_attributes(
// CHECK-NEXT: vector.load {{.*}} vector<2x3xf32>
// CHECK-NEXT: vector.store {{.*}} vector<2x3xf32>
func.func @with_attributes(%a: memref<8x3xf32>, %b: memref<8x3xf32>, %i: index, %j: index) {
  %0 = vector.load %a[%i, %j] {alignment = 16} : memref<8x3xf32>, vector<2x3xf32>
  vector.store %0, %b[%i, %j] {alignment = 16} : memref<8x3xf32>, vector<2x3xf32>
  return
}

// CHECK-LABEL: @whole_or_absent(
// CHECK: scf.if
// CHECK-NEXT: vector.load
// CHECK-NOT: load
// CHECK: return
func.func @whole_or_absent(%a: memref<8xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %c4 = arith.constant 4 : index
  %j = arith.muli %i, %c4 : index
  %0 = vector.transfer_read %a[%j], %pad : memref<8xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: @cut_by_the_end(
// CHECK: scf.if
// CHECK-NEXT: vector.load
// CHECK: else
// CHECK-COUNT-2: memref.load
func.func @cut_by_the_end(%a: memref<8x8xf32>, %n: index, %i: index, %pad: f32) -> vector<2xf32> {
  %row = memref.subview %a[0, 0] [1, %n] [1, 1] : memref<8x8xf32> to memref<?xf32, strided<[1]>>
  %0 = vector.transfer_read %row[%i], %pad : memref<?xf32, strided<[1]>>, vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: @masked(
// CHECK-COUNT-2: vector.load
// CHECK-COUNT-2: vector.store
// CHECK-NOT: vector.mask
// CHECK: return
func.func @masked(%a: memref<8x8xf32>, %b: memref<8x8xf32>, %i: index, %n: index, %pad: f32) {
  %mask = vector.create_mask %n, %n : vector<2x2xi1>
  %0 = vector.mask %mask {
    vector.transfer_read %a[%i, %i], %pad {in_bounds = [true, true]}
        : memref<8x8xf32>, vector<2x2xf32>
  } : vector<2x2xi1> -> vector<2x2xf32>
  vector.mask %mask {
    vector.transfer_write %0, %b[%i, %i] {in_bounds = [true, true]}
        : vector<2x2xf32>, memref<8x8xf32>
  } : vector<2x2xi1>
  return
}

// CHECK-LABEL: @constant_mask(
// CHECK-NOT: scf.if
// CHECK: vector.load {{.*}} vector<2xf32>
// CHECK-NOT: load
// CHECK: return
func.func @constant_mask(%a: memref<8xf32>, %v: vector<4xf32>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %mask = vector.constant_mask [2] : vector<4xi1>
  %0 = vector.maskedload %a[%c0], %mask, %v
      : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: @any_mask(
// CHECK-NEXT: vector.mask
// CHECK-NEXT: vector.transfer_read
// CHECK: vector.transfer_read
// CHECK-NEXT: vector.maskedload
// CHECK-NEXT: vector.mask
// CHECK-NEXT: vector.transfer_write
// CHECK: vector.transfer_write
// CHECK-NEXT: vector.maskedstore
func.func @any_mask(%a: memref<8xf32>, %i: index, %m: vector<4xi1>, %n: vector<4xi1>, %pad: f32,
                    %v: vector<4xf32>) {
  %0 = vector.mask %m, %v { vector.transfer_read %a[%i], %pad : memref<8xf32>, vector<4xf32> }
      : vector<4xi1> -> vector<4xf32>
  %1 = vector.transfer_read %a[%i], %pad, %n : memref<8xf32>, vector<4xf32>
  %2 = vector.maskedload %a[%i], %m, %v
      : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.mask %m { vector.transfer_write %0, %a[%i], %n : vector<4xf32>, memref<8xf32> }
      : vector<4xi1>
  vector.transfer_write %1, %a[%i], %n : vector<4xf32>, memref<8xf32>
  vector.maskedstore %a[%i], %m, %2 : memref<8xf32>, vector<4xi1>, vector<4xf32>
  return
}
