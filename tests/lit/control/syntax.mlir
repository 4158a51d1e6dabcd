// Both forms of every op with irregular syntax mean to mlir-opt what the input does.
// RUN: mlir-opt %s -o %t
// RUN: spirule-opt %s | mlir-opt | diff %t -
// RUN: spirule-opt %s --mlir-print-op-generic | mlir-opt | diff %t -
// RUN: mlir-opt %s --mlir-print-op-generic | spirule-opt | mlir-opt | diff %t -
module attributes {gpu.container_module} {
func.func @structured(%c: i1, %n: index, %b: i8, %x: f32, %t: tensor<8xf32>) {
  scf.if %c {} else {} {note}
  %0 = scf.for unsigned %i = %b to %b step %b iter_args(%a = %x) -> f32 : i8 { scf.yield %a : f32 }
  scf.while : () -> () { scf.condition(%c) } do { scf.yield } attributes {note}
  %1:2 = scf.index_switch %n {note} -> f32, i1
  case -3 { scf.yield %x, %c : f32, i1 }
  default { scf.yield %0, %c : f32, i1 }
  %2 = scf.execute_region -> f32 no_inline { scf.yield %x : f32 }
  scf.parallel (%i) = (%n) to (%n) step (%n) {}
  %3 = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%x) -> f32 {
    scf.reduce(%x : f32) { ^bb0(%l: f32, %r: f32): scf.reduce.return %l : f32 }
  }
  scf.forall (%i, %j) in (4, %n) {} {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  %4 = scf.forall (%i) = (%n) to (8) step (2) shared_outs(%o = %t) -> (tensor<8xf32>) {
    scf.forall.in_parallel {}
  }
  return
}

func.func @branches(%c: i1, %b: i8) -> i8 {
  %f = constant @branches : (i1, i8) -> i8
  %r = call_indirect %f(%c, %b) : (i1, i8) -> i8
  cf.assert %c, "a \22quoted\22 word"
  cf.cond_br %c weights([1, 9]), ^pick, ^end(%r : i8)
^pick:
  cf.switch %b : i8, [default: ^end(%b : i8), -1: ^pick, 7: ^end(%r : i8)] {note}
^end(%v: i8):
  return %v : i8
}

gpu.module @device <#gpu.select_object<0>> [#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>] attributes {note} {
  gpu.func @k(%x: f32) workgroup(%w: memref<4xf32, 3> {a.b}) private(%p: memref<1xf32, 5>) kernel
      attributes {known_block_size = array<i32: 4, 1, 1>} {
    %t = gpu.thread_id y upper_bound 4
    %l = gpu.lane_id
    %s = gpu.subgroup_reduce add %x uniform cluster(size = 4, stride = 2) : (f32) -> f32
    %a = gpu.all_reduce add %x {} : (f32) -> f32
    %r = gpu.all_reduce %x uniform { ^bb0(%u: f32, %v: f32): gpu.yield %u : f32 } : (f32) -> f32
    %q:2 = gpu.rotate %x, 1, 4 : f32
    %m = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16x8xf32, "COp">
    %y = gpu.warp_execute_on_lane_0(%l)[32] args(%x : f32) -> (f32) { ^bb0(%u: f32): gpu.yield %u : f32 }
    gpu.printf "%f\0A", %x : f32
    gpu.return
  }
}
gpu.binary @compiled [#gpu.object<#nvvm.target, "code">]

func.func @host(%n: index, %w: i64, %x: f32, %bytes: i32, %m: memref<?xf32>, %is: memref<?xindex>) {
  %t0 = gpu.wait async
  %t1 = gpu.launch_func async [%t0] @device::@k clusters in (%n, %n, %n) blocks in (%n, %n, %n)
      threads in (%n, %n, %n) dynamic_shared_memory_size %bytes args(%x : f32)
  gpu.launch_func @device::@k blocks in (%w, %w, %w) threads in (%w, %w, %w) : i64 args(%x : f32)
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n)
      threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) module(@m) workgroup(%s : memref<4xf32, 3>) {
    gpu.printf "%d %d %d %d", %b, %d, %i, %k : index, index, index, index
    gpu.terminator
  }
  %new = gpu.alloc host_shared (%n) : memref<?xf32>
  %later, %t2 = gpu.alloc async [%t1] () : memref<4xf32>
  gpu.memcpy [%t2] %new, %m : memref<?xf32>, memref<?xf32>
  %sp, %t3 = gpu.create_csr async %n, %n, %n, %is, %is, %m : memref<?xindex>, memref<?xindex>, memref<?xf32>
  %dn = gpu.create_dn_tensor %m, %n : index into memref<?xf32>
  %size, %t4 = gpu.spmm_buffer_size async [%t3] %sp{TRANSPOSE}, %dn, %dn : index into f32
  gpu.spmv %sp, %dn, %dn, %m : memref<?xf32> into f32
  gpu.wait [%t4]
  return
}
}
