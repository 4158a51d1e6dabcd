// RUN: spirule-opt --optimise-source %s | FileCheck %s

// A loop without a round touches nothing.
// CHECK-LABEL: @accumulator(
// CHECK: scf.if
// CHECK-NEXT: memref.load
// CHECK: scf.if
// CHECK-NEXT: memref.load
// CHECK: %[[SUM:.*]] = scf.for {{.*}} iter_args
// CHECK-NEXT: arith.addf
// CHECK-NEXT: scf.yield
// CHECK: scf.if
// CHECK-NEXT: memref.store %[[SUM]], %arg1
func.func @accumulator(%a: memref<64xf32>, %s: memref<64xf32> {llvm.noalias}, %i: index,
                       %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %k = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<64xf32>
    %old = memref.load %s[%i] : memref<64xf32>
    %new = arith.addf %old, %x : f32
    memref.store %new, %s[%i] : memref<64xf32>
  }
  return
}

// CHECK-LABEL: @may_overlap(
// CHECK: scf.for
// CHECK-COUNT-2: memref.load
// CHECK: memref.store
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @may_overlap(%a: memref<64xf32>, %s: memref<64xf32>, %i: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %k = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<64xf32>
    %old = memref.load %s[%i] : memref<64xf32>
    %new = arith.addf %old, %x : f32
    memref.store %new, %s[%i] : memref<64xf32>
  }
  return
}

// CHECK-LABEL: @under_a_condition(
// CHECK: scf.for
// CHECK-NEXT: scf.if
// CHECK-NEXT: memref.load
// CHECK: memref.store
func.func @under_a_condition(%s: memref<64xf32>, %i: index, %n: index, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %k = %c0 to %n step %c1 {
    scf.if %c {
      %old = memref.load %s[%i] : memref<64xf32>
      %new = arith.addf %old, %old : f32
      memref.store %new, %s[%i] : memref<64xf32>
    }
  }
  return
}

// The load and the store each take a barrier with them.
// CHECK-LABEL: @past_barriers(
// CHECK: gpu.barrier
// CHECK-NEXT: memref.load
// CHECK-NEXT: scf.for
// CHECK: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: memref.store
// CHECK-NEXT: gpu.barrier
func.func @past_barriers(%s: memref<64xf32>, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c99 = arith.constant 99 : index
  scf.for %k = %c0 to %c99 step %c1 {
    gpu.barrier
    %old = memref.load %s[%i] : memref<64xf32>
    %new = arith.addf %old, %old : f32
    memref.store %new, %s[%i] : memref<64xf32>
  }
  return
}

// Another invocation may have %i too, and store the same or take its turn.
// CHECK-LABEL: @barrier_within_update(
// CHECK: scf.for
// CHECK-NEXT: memref.load
// CHECK: memref.store
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: }
func.func @barrier_within_update(%s: memref<64xf32>, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c99 = arith.constant 99 : index
  scf.for %k = %c0 to %c99 step %c1 {
    %old = memref.load %s[%i] : memref<64xf32>
    gpu.barrier
    %new = arith.addf %old, %old : f32
    memref.store %new, %s[%i] : memref<64xf32>
    gpu.barrier
  }
  return
}

// The neighbour writes what this invocation reads.
// CHECK-LABEL: @handed_on(
// CHECK: scf.for
// CHECK-NEXT: memref.load
func.func @handed_on(%s: memref<64xf32>, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c99 = arith.constant 99 : index
  %next = arith.addi %i, %c1 : index
  scf.for %k = %c0 to %c99 step %c1 {
    %x = memref.load %s[%i] : memref<64xf32>
    gpu.barrier
    memref.store %x, %s[%next] : memref<64xf32>
    gpu.barrier
  }
  return
}

// Each round reads the padding in the lanes that are off.
// CHECK-LABEL: @masked_accumulator(
// CHECK: vector.load
// CHECK: scf.for {{.*}} iter_args(%[[NOW:.*]] = %
// CHECK-NOT: load
// CHECK: arith.select %{{.*}}, %[[NOW]]
// CHECK-NOT: store
// CHECK: scf.yield
// CHECK: vector.store
func.func @masked_accumulator(%s: memref<?xf32>, %i: index, %n: index, %pad: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c99 = arith.constant 99 : index
  %mask = vector.create_mask %n : vector<4xi1>
  scf.for %k = %c0 to %c99 step %c1 {
    %old = vector.transfer_read %s[%i], %pad, %mask : memref<?xf32>, vector<4xf32>
    %new = vector.shuffle %old, %old [3, 2, 1, 0] : vector<4xf32>, vector<4xf32>
    vector.transfer_write %new, %s[%i], %mask : vector<4xf32>, memref<?xf32>
  }
  return
}

// CHECK-LABEL: @other_mask(
// CHECK: scf.for
// CHECK-NEXT: vector.transfer_read
// CHECK: vector.transfer_write
// CHECK-NEXT: }
func.func @other_mask(%s: memref<?xf32>, %i: index, %m: vector<4xi1>, %n: vector<4xi1>, %pad: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c99 = arith.constant 99 : index
  scf.for %k = %c0 to %c99 step %c1 {
    %old = vector.transfer_read %s[%i], %pad, %m : memref<?xf32>, vector<4xf32>
    %new = arith.addf %old, %old : vector<4xf32>
    vector.transfer_write %new, %s[%i], %n : vector<4xf32>, memref<?xf32>
  }
  return
}

// CHECK-LABEL: @one_round(
// CHECK: scf.if
// CHECK-NEXT: memref.store
// CHECK: scf.for
func.func @one_round(%a: memref<99xf32>, %x: f32) {
  %c64 = arith.constant 64 : index
  %c60 = arith.constant 60 : index
  %c65 = arith.constant 65 : index
  %t = gpu.thread_id x upper_bound 64
  scf.for %k = %t to %c60 step %c64 {
    memref.store %x, %a[%k] : memref<99xf32>
  }
  scf.for %k = %t to %c65 step %c64 {
    memref.store %x, %a[%k] : memref<99xf32>
  }
  return
}
