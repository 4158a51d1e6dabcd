// RUN: spirule-opt --optimise-source %s | FileCheck %s

!tile = memref<16x16xf32, 3>
!slice = memref<16x16xf32, strided<[64, 1], offset: ?>>

gpu.module @kernels {

// The barrier before the copy orders nothing, and nor does the last.
// CHECK-LABEL: @shared_copy(
// CHECK-NOT: gpu.barrier
// CHECK: vector.load {{.*}} vector<4xf32>
// CHECK-NEXT: vector.store
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: memref.load
// CHECK-NEXT: memref.store
// CHECK-NEXT: gpu.return
gpu.func @shared_copy(%a: memref<64x64xf32> {llvm.noalias}, %o: memref<f32>, %i: index)
    workgroup(%tile: !tile) kernel attributes {known_block_size = array<i32: 8, 8, 1>} {
  %b = gpu.block_id x
  %slice = memref.subview %a[%b, 0] [16, 16] [1, 1] : memref<64x64xf32> to !slice
  memref.copy %slice, %tile : !slice to !tile
  %x = memref.load %tile[%i, %i] : !tile
  memref.store %x, %o[] : memref<f32>
  gpu.barrier
  gpu.return
}

// CHECK-LABEL: @own_source(
// CHECK-NOT: gpu.barrier
// CHECK: scf.for %{{.*}} = %c0 to %c256 step %c4
// CHECK-NOT: gpu.barrier
// CHECK: gpu.return
gpu.func @own_source(%a: memref<64x64xf32>) workgroup(%tile: !tile) kernel
    attributes {known_block_size = array<i32: 8, 8, 1>} {
  %t = gpu.thread_id x
  %slice = memref.subview %a[%t, 0] [16, 16] [1, 1] : memref<64x64xf32> to !slice
  memref.copy %slice, %tile : !slice to !tile
  gpu.return
}

// CHECK-LABEL: @only_some(
// CHECK-NOT: gpu.barrier
// CHECK: scf.for %{{.*}} = %c0 to %c256 step %c4
// CHECK-NOT: gpu.barrier
// CHECK: gpu.return
gpu.func @only_some(%a: memref<16x16xf32>, %i: index) workgroup(%tile: !tile) kernel
    attributes {known_block_size = array<i32: 8, 8, 1>} {
  %t = gpu.thread_id x
  %mine = arith.cmpi eq, %t, %i : index
  scf.if %mine {
    memref.copy %a, %tile : memref<16x16xf32> to !tile
  }
  gpu.return
}

// CHECK-LABEL: @shared_nest(
// CHECK-NOT: scf.for
// CHECK: vector.load {{.*}} vector<4xf16>
// CHECK: vector.store {{.*}} vector<4xf32>
// CHECK-NEXT: gpu.barrier
gpu.func @shared_nest(%a: memref<16x16xf16> {llvm.noalias}, %o: memref<f32>, %k: index) kernel
    attributes {known_block_size = array<i32: 8, 8, 1>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %tile = memref.alloc() : !tile
  scf.for %i = %c0 to %c16 step %c1 {
    scf.for %j = %c0 to %c16 step %c1 {
      %x = memref.load %a[%i, %j] : memref<16x16xf16>
      %y = arith.extf %x : f16 to f32
      memref.store %y, %tile[%i, %j] : !tile
    }
  }
  %z = memref.load %tile[%k, %k] : !tile
  memref.store %z, %o[] : memref<f32>
  gpu.return
}

// One depends on the invocation, one reads what it writes, and one has a last word.
// CHECK-LABEL: @nests_of_their_own(
// CHECK-COUNT-3: scf.for %{{.*}} = %c0 to %c99 step %c1
gpu.func @nests_of_their_own(%a: memref<99x99xf32>) workgroup(%tile: memref<99x99xf32, 3>) kernel
    attributes {known_block_size = array<i32: 8, 8, 1>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c99 = arith.constant 99 : index
  %t = gpu.thread_id x
  scf.for %i = %c0 to %c99 step %c1 {
    %x = memref.load %a[%t, %i] : memref<99x99xf32>
    memref.store %x, %tile[%t, %i] : memref<99x99xf32, 3>
  }
  scf.for %i = %c0 to %c99 step %c1 {
    %x = memref.load %tile[%i, %c1] : memref<99x99xf32, 3>
    memref.store %x, %tile[%c0, %i] : memref<99x99xf32, 3>
  }
  scf.for %i = %c0 to %c99 step %c1 {
    %x = memref.load %a[%i, %i] : memref<99x99xf32>
    memref.store %x, %tile[%c0, %c0] : memref<99x99xf32, 3>
  }
  gpu.return
}

// CHECK-LABEL: @shared_transfers(
// CHECK: vector.load {{.*}} vector<4xf32>
// CHECK-NEXT: vector.store
// CHECK-NEXT: gpu.return
gpu.func @shared_transfers(%a: memref<16x16xf32>, %pad: f32) workgroup(%tile: !tile) kernel
    attributes {known_block_size = array<i32: 8, 8, 1>} {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %a[%c0, %c0], %pad : memref<16x16xf32>, vector<16x16xf32>
  vector.transfer_write %v, %tile[%c0, %c0] : vector<16x16xf32>, !tile
  gpu.return
}

// All is read before anything is written.
// CHECK-LABEL: @transfers_that_may_overlap(
// CHECK-COUNT-3: vector.load
// CHECK-COUNT-3: vector.store
gpu.func @transfers_that_may_overlap(%a: memref<3x8xf32>, %b: memref<3x8xf32>, %pad: f32) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %a[%c0, %c0], %pad : memref<3x8xf32>, vector<3x8xf32>
  vector.transfer_write %v, %b[%c0, %c0] : vector<3x8xf32>, memref<3x8xf32>
  gpu.return
}

// CHECK-LABEL: @copies(
// CHECK-COUNT-2: vector.store {{.*}} vector<4xf32>
// CHECK-NEXT: memref.copy
gpu.func @copies(%a: memref<2x4xf32>, %b: memref<2x4xf32>, %c: memref<?xf32>, %d: memref<?xf32>) {
  memref.copy %a, %b : memref<2x4xf32> to memref<2x4xf32>
  memref.copy %c, %d : memref<?xf32> to memref<?xf32>
  gpu.return
}

// CHECK-LABEL: @barriers(
// CHECK-NEXT: gpu.thread_id
// CHECK-NEXT: memref.store
// CHECK-NEXT: memref.load %arg1
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: memref.load %arg0
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: memref.store
gpu.func @barriers(%a: memref<64xf32> {llvm.noalias}, %b: memref<64xindex>, %x: f32) kernel
    attributes {known_block_size = array<i32: 64, 1, 1>} {
  %t = gpu.thread_id x
  gpu.barrier
  memref.store %x, %a[%t] : memref<64xf32>
  gpu.barrier
  %i = memref.load %b[%t] : memref<64xindex>
  gpu.barrier
  %y = memref.load %a[%i] : memref<64xf32>
  gpu.barrier
  memref.store %y, %a[%t] : memref<64xf32>
  gpu.return
}

// The next round reads what this one wrote.
// CHECK-LABEL: @barrier_between_rounds(
// CHECK-COUNT-2: gpu.barrier
gpu.func @barrier_between_rounds(%a: memref<64xf32>, %n: index) kernel
    attributes {known_block_size = array<i32: 64, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = gpu.thread_id x
  scf.for %k = %c0 to %n step %c1 {
    %x = memref.load %a[%k] : memref<64xf32>
    gpu.barrier
    memref.store %x, %a[%t] : memref<64xf32>
    gpu.barrier
  }
  gpu.return
}

// CHECK-LABEL: @typed_tiles(
// CHECK-DAG: memref.alloc() : memref<32xf16, 3>
// CHECK-DAG: memref.alloc() : memref<16xf32, 3>
// CHECK-NOT: memref.view
// CHECK: gpu.return
gpu.func @typed_tiles(%i: index, %j: index, %x: f16, %y: f32) -> (f16, f32) {
  %c0 = arith.constant 0 : index
  %c64 = arith.constant 64 : index
  %bytes = memref.alloc() : memref<128xi8, 3>
  %halves = memref.view %bytes[%c0][] : memref<128xi8, 3> to memref<32xf16, 3>
  %again = memref.view %bytes[%c0][] : memref<128xi8, 3> to memref<4x8xf16, 3>
  %singles = memref.view %bytes[%c64][] : memref<128xi8, 3> to memref<16xf32, 3>
  memref.store %x, %halves[%i] : memref<32xf16, 3>
  memref.store %y, %singles[%i] : memref<16xf32, 3>
  %0 = memref.load %again[%j, %j] : memref<4x8xf16, 3>
  %1 = memref.load %singles[%j] : memref<16xf32, 3>
  gpu.return %0, %1 : f16, f32
}

// CHECK-LABEL: @tiles_that_overlap(
// CHECK-COUNT-2: memref.view
gpu.func @tiles_that_overlap(%i: index, %x: f16) -> f32 {
  %c0 = arith.constant 0 : index
  %c60 = arith.constant 60 : index
  %bytes = memref.alloc() : memref<128xi8, 3>
  %halves = memref.view %bytes[%c0][] : memref<128xi8, 3> to memref<32xf16, 3>
  %singles = memref.view %bytes[%c60][] : memref<128xi8, 3> to memref<16xf32, 3>
  memref.store %x, %halves[%i] : memref<32xf16, 3>
  %0 = memref.load %singles[%i] : memref<16xf32, 3>
  gpu.return %0 : f32
}

}
