// A matrix product whose sizes the tiles do not divide, vectorised with masks.
// Written by ../generate from ../linalg/matmul_masked.mlir.
gpu.module @kernels {
  gpu.func @main(%arg0: memref<250x250xf32> {llvm.noalias}, %arg1: memref<250x256xf32> {llvm.noalias}, %arg2: memref<250x256xf32> {llvm.noalias}) kernel attributes {known_block_size = array<i32: 8, 8, 1>, known_grid_size = array<i32: 8, 8, 1>} {
    %c250 = arith.constant 250 : index
    %cst = arith.constant 0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %block_id_x = gpu.block_id  x
    %block_id_y = gpu.block_id  y
    %0 = affine.apply affine_map<()[s0] -> (s0 * 32)>()[%block_id_y]
    %1 = affine.apply affine_map<()[s0] -> (s0 * 32)>()[%block_id_x]
    %2 = affine.min affine_map<()[s0] -> (s0 * -32 + 250, 32)>()[%block_id_y]
    %subview = memref.subview %arg0[%0, 0] [%2, 250] [1, 1] : memref<250x250xf32> to memref<?x250xf32, strided<[250, 1], offset: ?>>
    %subview_0 = memref.subview %arg1[0, %1] [250, 32] [1, 1] : memref<250x256xf32> to memref<250x32xf32, strided<[256, 1], offset: ?>>
    %subview_1 = memref.subview %arg2[%0, %1] [%2, 32] [1, 1] : memref<250x256xf32> to memref<?x32xf32, strided<[256, 1], offset: ?>>
    %thread_id_x = gpu.thread_id  x
    %thread_id_y = gpu.thread_id  y
    %3 = affine.min affine_map<()[s0, s1] -> (s0 - s1 * (s0 ceildiv 8), s0 ceildiv 8)>()[%2, %thread_id_y]
    %4 = affine.max affine_map<()[s0] -> (0, s0)>()[%3]
    %5 = affine.apply affine_map<()[s0, s1] -> (s1 * (s0 ceildiv 8))>()[%2, %thread_id_y]
    %6 = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%thread_id_x]
    %subview_2 = memref.subview %subview[%5, 0] [%4, 250] [1, 1] : memref<?x250xf32, strided<[250, 1], offset: ?>> to memref<?x250xf32, strided<[250, 1], offset: ?>>
    %subview_3 = memref.subview %subview_0[0, %6] [250, 4] [1, 1] : memref<250x32xf32, strided<[256, 1], offset: ?>> to memref<250x4xf32, strided<[256, 1], offset: ?>>
    %subview_4 = memref.subview %subview_1[%5, %6] [%4, 4] [1, 1] : memref<?x32xf32, strided<[256, 1], offset: ?>> to memref<?x4xf32, strided<[256, 1], offset: ?>>
    %7 = vector.create_mask %4, %c4 : vector<4x4xi1>
    scf.for %arg3 = %c0 to %c250 step %c4 {
      %8 = affine.min affine_map<(d0) -> (-d0 + 250, 4)>(%arg3)
      %subview_5 = memref.subview %subview_2[0, %arg3] [%4, %8] [1, 1] : memref<?x250xf32, strided<[250, 1], offset: ?>> to memref<?x?xf32, strided<[250, 1], offset: ?>>
      %subview_6 = memref.subview %subview_3[%arg3, 0] [%8, 4] [1, 1] : memref<250x4xf32, strided<[256, 1], offset: ?>> to memref<?x4xf32, strided<[256, 1], offset: ?>>
      %9 = vector.create_mask %4, %8 : vector<4x4xi1>
      %10 = vector.mask %9 { vector.transfer_read %subview_5[%c0, %c0], %cst {in_bounds = [true, true]} : memref<?x?xf32, strided<[250, 1], offset: ?>>, vector<4x4xf32> } : vector<4x4xi1> -> vector<4x4xf32>
      %11 = vector.create_mask %8, %c4 : vector<4x4xi1>
      %12 = vector.mask %11 { vector.transfer_read %subview_6[%c0, %c0], %cst {in_bounds = [true, true]} : memref<?x4xf32, strided<[256, 1], offset: ?>>, vector<4x4xf32> } : vector<4x4xi1> -> vector<4x4xf32>
      %13 = vector.mask %7 { vector.transfer_read %subview_4[%c0, %c0], %cst {in_bounds = [true, true]} : memref<?x4xf32, strided<[256, 1], offset: ?>>, vector<4x4xf32> } : vector<4x4xi1> -> vector<4x4xf32>
      %14 = vector.create_mask %4, %c4, %8 : vector<4x4x4xi1>
      %15 = vector.mask %14 { vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %10, %12, %13 : vector<4x4xf32>, vector<4x4xf32> into vector<4x4xf32> } : vector<4x4x4xi1> -> vector<4x4xf32>
      vector.mask %7 { vector.transfer_write %15, %subview_4[%c0, %c0] {in_bounds = [true, true]} : vector<4x4xf32>, memref<?x4xf32, strided<[256, 1], offset: ?>> } : vector<4x4xi1>
    }
    gpu.barrier
    gpu.return
  }
}
