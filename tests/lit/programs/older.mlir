// What MLIR 19, 20 and 21 write, and MLIR 22 no longer reads.
// RUN: spirule %s --capability=GroupNonUniformClustered,GroupNonUniformArithmetic -o %t.spv
// RUN: spirv-val --target-env vulkan1.1 %t.spv

#abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>

gpu.module @older {
gpu.func @elements(%x: memref<?xvector<4xf32>>, %lane: i32) kernel attributes {spirv.entry_point_abi = #abi} {
  %id = gpu.global_id x
  %v = memref.load %x[%id] : memref<?xvector<4xf32>>
  %e = vector.extractelement %v[%lane : i32] : vector<4xf32>
  %point = vector.splat %e : vector<f32>
  %f = vector.extractelement %point[] : vector<f32>
  %s = vector.splat %f : vector<4xf32>
  %r = vector.insertelement %e, %s[%id : index] : vector<4xf32>
  memref.store %r, %x[%id] : memref<?xvector<4xf32>>
  gpu.return
}

gpu.func @alignment(%x: memref<64xf32>) kernel attributes {gpu.known_block_size = array<i32: 32, 1, 1>} {
  memref.assume_alignment %x, 64 : memref<64xf32>
  %id = gpu.thread_id x
  %v = memref.load %x[%id] : memref<64xf32>
  %s = gpu.subgroup_reduce add %v cluster(size = 4) : (f32) -> f32
  memref.store %s, %x[%id] : memref<64xf32>
  gpu.return
}

gpu.func @shapes(%x: memref<8xf32>) kernel attributes {spirv.entry_point_abi = #abi} {
  %c0 = arith.constant 0 : index
  %rows = memref.expand_shape %x [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32>
  %v = vector.load %rows[%c0, %c0] : memref<2x4xf32>, vector<4xf32>
  %w = vector.interleave %v, %v : vector<4xf32> -> vector<8xf32>
  vector.store %w, %x[%c0] : memref<8xf32>, vector<8xf32>
  gpu.return
}

gpu.func @matrices(%x: memref<4xf32>) kernel attributes {spirv.entry_point_abi = #abi} {
  %c0 = arith.constant 0 : index
  %v = vector.load %x[%c0] : memref<4xf32>, vector<4xf32>
  %t = vector.flat_transpose %v {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> -> vector<4xf32>
  %p = vector.matrix_multiply %v, %t {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  vector.store %p, %x[%c0] : memref<4xf32>, vector<4xf32>
  gpu.return
}

gpu.func @indices(%x: memref<4x8xindex>) kernel attributes {spirv.entry_point_abi = #abi} {
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %id = gpu.thread_id x
  %at:2 = affine.delinearize_index %id into (%c4, %c8) : index, index
  %v = "vector.splat"(%id) : (index) -> vector<2xindex>
  %s = "vector.shuffle"(%v, %v) <{mask = [0, 3]}> : (vector<2xindex>, vector<2xindex>) -> vector<2xindex>
  %m = "vector.constant_mask"() <{mask_dim_sizes = [1]}> : () -> vector<2xi1>
  vector.maskedstore %x[%at#0, %at#1], %m, %s : memref<4x8xindex>, vector<2xi1>, vector<2xindex>
  gpu.return
}
}
