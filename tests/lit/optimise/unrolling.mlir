// RUN: spirule-opt --optimise-source %s | FileCheck %s

// CHECK-LABEL: @short(
// CHECK-NOT: scf.for
// CHECK: vector.store {{.*}} vector<4xi8>
// CHECK-NEXT: return
func.func @short(%a: memref<8x4xi8>, %i: index, %x: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %k = %c0 to %c4 step %c1 {
    memref.store %x, %a[%i, %k] : memref<8x4xi8>
  }
  return
}

// CHECK-LABEL: @into_registers(
// CHECK-NOT: memref
// CHECK: return %arg0
func.func @into_registers(%x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a = memref.alloca() : memref<3xf32>
  scf.for %k = %c0 to %c3 step %c1 {
    memref.store %x, %a[%k] : memref<3xf32>
  }
  %0 = memref.load %a[%c1] : memref<3xf32>
  return %0 : f32
}

// One is a column, one says no, and one would multiply its memory.
// CHECK-LABEL: @stay_loops(
// CHECK-COUNT-3: scf.for
func.func @stay_loops(%a: memref<4x4xi8>, %i: index, %x: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %k = %c0 to %c4 step %c1 {
    memref.store %x, %a[%k, %i] : memref<4x4xi8>
  }
  scf.for %k = %c0 to %c4 step %c1 {
    memref.store %x, %a[%i, %k] : memref<4x4xi8>
  } {spirv.loop_control = #spirv.loop_control<DontUnroll>}
  scf.for %k = %c0 to %c4 step %c1 {
    %tile = memref.alloc() : memref<4xi8, 3>
    memref.store %x, %tile[%k] : memref<4xi8, 3>
    %y = memref.load %tile[%i] : memref<4xi8, 3>
    memref.store %y, %a[%i, %k] : memref<4x4xi8>
  }
  return
}

// CHECK-LABEL: @by_words(
// CHECK: scf.for
// CHECK: vector.store {{.*}} vector<4xi8>
// CHECK: scf.for
// CHECK-NEXT: memref.store
// CHECK-NEXT: DontUnroll
func.func @by_words(%a: memref<?xi8>, %n: index, %x: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %k = %c0 to %n step %c1 {
    memref.store %x, %a[%k] : memref<?xi8>
  }
  return
}

// CHECK-LABEL: @not_by_words(
// CHECK-NOT: vector
// CHECK: return
func.func @not_by_words(%a: memref<?xi8>, %b: memref<?xi32>, %m: index, %n: index, %x: i8,
                        %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %k = %m to %n step %c1 {
    memref.store %x, %a[%k] : memref<?xi8>
  }
  scf.for %k = %c0 to %n step %c1 {
    memref.store %y, %b[%k] : memref<?xi32>
  }
  return
}

// CHECK-LABEL: @last_round(
// CHECK: scf.for
// CHECK-NEXT: vector.store
// CHECK-NEXT: }
// CHECK: scf.if
// CHECK: memref.store
func.func @last_round(%a: memref<?xf32>, %n: index, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.for %k = %c0 to %n step %c4 {
    %size = affine.min affine_map<(k)[n] -> (-k + n, 4)>(%k)[%n]
    %mask = vector.create_mask %size : vector<4xi1>
    vector.maskedstore %a[%k], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  }
  return
}

// CHECK-LABEL: @other_end(
// CHECK: scf.for
// CHECK: arith.minsi
func.func @other_end(%a: memref<?xf32>, %n: index, %m: index, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.for %k = %c0 to %n step %c4 {
    %size = affine.min affine_map<(k)[n] -> (-k + n, 4)>(%k)[%m]
    %mask = vector.create_mask %size : vector<4xi1>
    vector.maskedstore %a[%k], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  }
  return
}
