// Each function has an op that the ranges decide, and then the nearest one that they do not.
// RUN: spirule-opt --optimise-source %s | FileCheck %s

// CHECK-LABEL: @compare(
// CHECK: %[[KEPT:.*]] = arith.cmpi
// CHECK-NEXT: return %true, %[[KEPT]]
func.func @compare() -> (i1, i1) {
  %c63 = arith.constant 63 : index
  %c64 = arith.constant 64 : index
  %t = gpu.thread_id x upper_bound 64
  %0 = arith.cmpi ult, %t, %c64 : index
  %1 = arith.cmpi ult, %t, %c63 : index
  return %0, %1 : i1, i1
}

// CHECK-LABEL: @compare_index(
// CHECK: %[[KEPT:.*]] = index.cmp
// CHECK-NEXT: return %false, %[[KEPT]]
func.func @compare_index() -> (i1, i1) {
  %c63 = arith.constant 63 : index
  %c64 = arith.constant 64 : index
  %t = gpu.thread_id x upper_bound 64
  %0 = index.cmp eq(%t, %c64)
  %1 = index.cmp eq(%t, %c63)
  return %0, %1 : i1, i1
}

// CHECK-LABEL: @select(
// CHECK: %[[KEPT:.*]] = arith.select
// CHECK-NEXT: return %thread_id_x, %[[KEPT]]
func.func @select(%n: index) -> (index, index) {
  %c63 = arith.constant 63 : index
  %c64 = arith.constant 64 : index
  %t = gpu.thread_id x upper_bound 64
  %a = arith.cmpi slt, %t, %c64 : index
  %b = arith.cmpi slt, %t, %c63 : index
  %0 = arith.select %a, %t, %n : index
  %1 = arith.select %b, %t, %n : index
  return %0, %1 : index, index
}

// CHECK-LABEL: @minsi(
// CHECK: %[[KEPT:.*]] = arith.minsi
// CHECK-NEXT: return %thread_id_x, %[[KEPT]]
func.func @minsi() -> (index, index) {
  %c62 = arith.constant 62 : index
  %c63 = arith.constant 63 : index
  %t = gpu.thread_id x upper_bound 64
  %0 = arith.minsi %t, %c63 : index
  %1 = arith.minsi %t, %c62 : index
  return %0, %1 : index, index
}

// CHECK-LABEL: @minui(
// CHECK: %[[KEPT:.*]] = arith.minui
// CHECK-NEXT: return %thread_id_x, %[[KEPT]]
func.func @minui() -> (index, index) {
  %c62 = arith.constant 62 : index
  %c63 = arith.constant 63 : index
  %t = gpu.thread_id x upper_bound 64
  %0 = arith.minui %t, %c63 : index
  %1 = arith.minui %t, %c62 : index
  return %0, %1 : index, index
}

// CHECK-LABEL: @maxsi(
// CHECK: %[[KEPT:.*]] = arith.maxsi
// CHECK-NEXT: return %c63, %[[KEPT]]
func.func @maxsi() -> (index, index) {
  %c62 = arith.constant 62 : index
  %c63 = arith.constant 63 : index
  %t = gpu.thread_id x upper_bound 64
  %0 = arith.maxsi %t, %c63 : index
  %1 = arith.maxsi %t, %c62 : index
  return %0, %1 : index, index
}

// CHECK-LABEL: @maxui(
// CHECK: %[[KEPT:.*]] = arith.maxui
// CHECK-NEXT: return %c63, %[[KEPT]]
func.func @maxui() -> (index, index) {
  %c62 = arith.constant 62 : index
  %c63 = arith.constant 63 : index
  %t = gpu.thread_id x upper_bound 64
  %0 = arith.maxui %t, %c63 : index
  %1 = arith.maxui %t, %c62 : index
  return %0, %1 : index, index
}

// CHECK-LABEL: @remui(
// CHECK: %[[KEPT:.*]] = arith.remui
// CHECK-NEXT: return %thread_id_x, %[[KEPT]]
func.func @remui() -> (index, index) {
  %c63 = arith.constant 63 : index
  %c64 = arith.constant 64 : index
  %t = gpu.thread_id x upper_bound 64
  %0 = arith.remui %t, %c64 : index
  %1 = arith.remui %t, %c63 : index
  return %0, %1 : index, index
}

// CHECK-LABEL: @divui(
// CHECK: %[[KEPT:.*]] = arith.divui
// CHECK-NEXT: return %c0, %[[KEPT]]
func.func @divui() -> (index, index) {
  %c63 = arith.constant 63 : index
  %c64 = arith.constant 64 : index
  %t = gpu.thread_id x upper_bound 64
  %0 = arith.divui %t, %c64 : index
  %1 = arith.divui %t, %c63 : index
  return %0, %1 : index, index
}

// CHECK-LABEL: @andi(
// CHECK: %[[KEPT:.*]] = arith.andi
// CHECK-NEXT: return %thread_id_x, %[[KEPT]]
func.func @andi() -> (index, index) {
  %c31 = arith.constant 31 : index
  %c63 = arith.constant 63 : index
  %t = gpu.thread_id x upper_bound 64
  %0 = arith.andi %t, %c63 : index
  %1 = arith.andi %t, %c31 : index
  return %0, %1 : index, index
}

// CHECK-LABEL: @arith_divsi(
// CHECK: arith.divui %thread_id_x
// CHECK-NEXT: arith.divsi
func.func @arith_divsi() -> (index, index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = gpu.thread_id x upper_bound 64
  %u = arith.subi %t, %c1 : index
  %0 = arith.divsi %t, %c3 : index
  %1 = arith.divsi %u, %c3 : index
  return %0, %1 : index, index
}

// CHECK-LABEL: @arith_floordivsi(
// CHECK: arith.divui %thread_id_x
// CHECK-NEXT: arith.floordivsi
func.func @arith_floordivsi() -> (index, index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = gpu.thread_id x upper_bound 64
  %u = arith.subi %t, %c1 : index
  %0 = arith.floordivsi %t, %c3 : index
  %1 = arith.floordivsi %u, %c3 : index
  return %0, %1 : index, index
}

// CHECK-LABEL: @arith_ceildivsi(
// CHECK: arith.ceildivui %thread_id_x
// CHECK-NEXT: arith.ceildivsi
func.func @arith_ceildivsi() -> (index, index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = gpu.thread_id x upper_bound 64
  %u = arith.subi %t, %c1 : index
  %0 = arith.ceildivsi %t, %c3 : index
  %1 = arith.ceildivsi %u, %c3 : index
  return %0, %1 : index, index
}

// CHECK-LABEL: @arith_remsi(
// CHECK: arith.remui %thread_id_x
// CHECK-NEXT: arith.remsi
func.func @arith_remsi() -> (index, index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = gpu.thread_id x upper_bound 64
  %u = arith.subi %t, %c1 : index
  %0 = arith.remsi %t, %c3 : index
  %1 = arith.remsi %u, %c3 : index
  return %0, %1 : index, index
}

// CHECK-LABEL: @index_divs(
// CHECK: arith.divui %thread_id_x
// CHECK-NEXT: index.divs
func.func @index_divs() -> (index, index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = gpu.thread_id x upper_bound 64
  %u = arith.subi %t, %c1 : index
  %0 = index.divs %t, %c3
  %1 = index.divs %u, %c3
  return %0, %1 : index, index
}

// CHECK-LABEL: @index_floordivs(
// CHECK: arith.divui %thread_id_x
// CHECK-NEXT: index.floordivs
func.func @index_floordivs() -> (index, index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = gpu.thread_id x upper_bound 64
  %u = arith.subi %t, %c1 : index
  %0 = index.floordivs %t, %c3
  %1 = index.floordivs %u, %c3
  return %0, %1 : index, index
}

// CHECK-LABEL: @index_ceildivs(
// CHECK: arith.ceildivui %thread_id_x
// CHECK-NEXT: index.ceildivs
func.func @index_ceildivs() -> (index, index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = gpu.thread_id x upper_bound 64
  %u = arith.subi %t, %c1 : index
  %0 = index.ceildivs %t, %c3
  %1 = index.ceildivs %u, %c3
  return %0, %1 : index, index
}

// CHECK-LABEL: @index_rems(
// CHECK: arith.remui %thread_id_x
// CHECK-NEXT: index.rems
func.func @index_rems() -> (index, index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = gpu.thread_id x upper_bound 64
  %u = arith.subi %t, %c1 : index
  %0 = index.rems %t, %c3
  %1 = index.rems %u, %c3
  return %0, %1 : index, index
}

// CHECK-LABEL: @thread_id(
// CHECK: %[[KEPT:.*]] = gpu.thread_id
// CHECK-NEXT: return %c0, %[[KEPT]]
func.func @thread_id() -> (index, index) {
  %0 = gpu.thread_id x upper_bound 1
  %1 = gpu.thread_id x upper_bound 2
  return %0, %1 : index, index
}

// CHECK-LABEL: @block_id(
// CHECK: %[[KEPT:.*]] = gpu.block_id
// CHECK-NEXT: return %c0, %[[KEPT]]
func.func @block_id() -> (index, index) {
  %0 = gpu.block_id x upper_bound 1
  %1 = gpu.block_id x upper_bound 2
  return %0, %1 : index, index
}

// CHECK-LABEL: @global_id(
// CHECK: %[[KEPT:.*]] = gpu.global_id
// CHECK-NEXT: return %c0, %[[KEPT]]
func.func @global_id() -> (index, index) {
  %0 = gpu.global_id x upper_bound 1
  %1 = gpu.global_id x upper_bound 2
  return %0, %1 : index, index
}

// CHECK-LABEL: @grid_dim(
// CHECK: %[[KEPT:.*]] = gpu.grid_dim
// CHECK-NEXT: return %c1, %[[KEPT]]
func.func @grid_dim() -> (index, index) {
  %0 = gpu.grid_dim x upper_bound 1
  %1 = gpu.grid_dim x upper_bound 2
  return %0, %1 : index, index
}

// CHECK-LABEL: @mask(
// CHECK: vector.create_mask %c4
// CHECK-NEXT: vector.create_mask %{{[0-9]}}
func.func @mask() -> (vector<4xi1>, vector<4xi1>) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %t = gpu.thread_id x upper_bound 64
  %a = arith.addi %t, %c4 : index
  %b = arith.addi %t, %c3 : index
  %0 = vector.create_mask %a : vector<4xi1>
  %1 = vector.create_mask %b : vector<4xi1>
  return %0, %1 : vector<4xi1>, vector<4xi1>
}

// CHECK-LABEL: @branch(
// CHECK-NOT: scf.if
// CHECK: memref.store
// CHECK: scf.if
func.func @branch(%a: memref<64xindex>, %b: memref<64xindex>) {
  %c31 = arith.constant 31 : index
  %t = gpu.thread_id x upper_bound 64
  %low = arith.andi %t, %c31 : index
  %high = arith.shrui %low, %c31 : index
  %never = arith.index_cast %high : index to i1
  %sometimes = arith.index_cast %low : index to i1
  scf.if %never {
  } else {
    memref.store %t, %a[%t] : memref<64xindex>
  }
  scf.if %sometimes {
    memref.store %t, %b[%t] : memref<64xindex>
  }
  return
}

// CHECK-LABEL: @subgroup(
// CHECK: %[[KEPT:.*]] = arith.cmpi
// CHECK-NEXT: return %true, %[[KEPT]]
func.func @subgroup() -> (i1, i1) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %id = gpu.subgroup_id upper_bound 4 : index
  %0 = arith.cmpi ult, %id, %c4 : index
  %1 = arith.cmpi ult, %id, %c3 : index
  return %0, %1 : i1, i1
}

// CHECK-LABEL: @step(
// CHECK: %[[TRUE:.*]] = arith.constant dense<true>
// CHECK: %[[KEPT:.*]] = arith.cmpi
// CHECK-NEXT: return %[[TRUE]], %[[KEPT]]
func.func @step() -> (vector<4xi1>, vector<4xi1>) {
  %c3 = arith.constant dense<3> : vector<4xindex>
  %c4 = arith.constant dense<4> : vector<4xindex>
  %lanes = vector.step : vector<4xindex>
  %0 = arith.cmpi ult, %lanes, %c4 : vector<4xindex>
  %1 = arith.cmpi ult, %lanes, %c3 : vector<4xindex>
  return %0, %1 : vector<4xi1>, vector<4xi1>
}
