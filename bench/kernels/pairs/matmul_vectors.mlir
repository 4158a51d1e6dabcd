// A matrix product, tiled 4 by 4 by 4 and vectorised. The sums are still in memory.
// Written by ../generate from ../linalg/matmul_vectors.mlir.
gpu.module @kernels {
  gpu.func @main(%arg0: memref<256x256xf32> {llvm.noalias}, %arg1: memref<256x256xf32> {llvm.noalias}, %arg2: memref<256x256xf32> {llvm.noalias}) kernel attributes {known_block_size = array<i32: 8, 8, 1>, known_grid_size = array<i32: 8, 8, 1>} {
    %c4 = arith.constant 4 : index
    %c256 = arith.constant 256 : index
    %0 = ub.poison : f32
    %c0 = arith.constant 0 : index
    %block_id_x = gpu.block_id  x
    %block_id_y = gpu.block_id  y
    %1 = affine.apply affine_map<()[s0] -> (s0 * 32)>()[%block_id_y]
    %2 = affine.apply affine_map<()[s0] -> (s0 * 32)>()[%block_id_x]
    %subview = memref.subview %arg0[%1, 0] [32, 256] [1, 1] : memref<256x256xf32> to memref<32x256xf32, strided<[256, 1], offset: ?>>
    %subview_0 = memref.subview %arg1[0, %2] [256, 32] [1, 1] : memref<256x256xf32> to memref<256x32xf32, strided<[256, 1], offset: ?>>
    %subview_1 = memref.subview %arg2[%1, %2] [32, 32] [1, 1] : memref<256x256xf32> to memref<32x32xf32, strided<[256, 1], offset: ?>>
    %thread_id_x = gpu.thread_id  x
    %thread_id_y = gpu.thread_id  y
    %3 = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%thread_id_y]
    %4 = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%thread_id_x]
    %subview_2 = memref.subview %subview[%3, 0] [4, 256] [1, 1] : memref<32x256xf32, strided<[256, 1], offset: ?>> to memref<4x256xf32, strided<[256, 1], offset: ?>>
    %subview_3 = memref.subview %subview_0[0, %4] [256, 4] [1, 1] : memref<256x32xf32, strided<[256, 1], offset: ?>> to memref<256x4xf32, strided<[256, 1], offset: ?>>
    %subview_4 = memref.subview %subview_1[%3, %4] [4, 4] [1, 1] : memref<32x32xf32, strided<[256, 1], offset: ?>> to memref<4x4xf32, strided<[256, 1], offset: ?>>
    scf.for %arg3 = %c0 to %c256 step %c4 {
      %subview_5 = memref.subview %subview_2[0, %arg3] [4, 4] [1, 1] : memref<4x256xf32, strided<[256, 1], offset: ?>> to memref<4x4xf32, strided<[256, 1], offset: ?>>
      %subview_6 = memref.subview %subview_3[%arg3, 0] [4, 4] [1, 1] : memref<256x4xf32, strided<[256, 1], offset: ?>> to memref<4x4xf32, strided<[256, 1], offset: ?>>
      %5 = vector.transfer_read %subview_5[%c0, %c0], %0 {in_bounds = [true, true]} : memref<4x4xf32, strided<[256, 1], offset: ?>>, vector<4x4xf32>
      %6 = vector.transfer_read %subview_6[%c0, %c0], %0 {in_bounds = [true, true]} : memref<4x4xf32, strided<[256, 1], offset: ?>>, vector<4x4xf32>
      %7 = vector.transfer_read %subview_4[%c0, %c0], %0 {in_bounds = [true, true]} : memref<4x4xf32, strided<[256, 1], offset: ?>>, vector<4x4xf32>
      %8 = vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %5, %6, %7 : vector<4x4xf32>, vector<4x4xf32> into vector<4x4xf32>
      vector.transfer_write %8, %subview_4[%c0, %c0] {in_bounds = [true, true]} : vector<4x4xf32>, memref<4x4xf32, strided<[256, 1], offset: ?>>
    }
    gpu.barrier
    gpu.return
  }
}
