// Weights of four bits, with an f16 scale for each group of 32, times a vector.
// Written by ../generate from ../linalg/matvec_groups.mlir.
gpu.module @kernels {
  gpu.func @main(%arg0: memref<4096x32x32xi4> {llvm.noalias}, %arg1: memref<4096x32xf16> {llvm.noalias}, %arg3: memref<32x32xf32> {llvm.noalias}, %arg2: memref<4096xf32> {llvm.noalias}) kernel attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 64, 1, 1>} {
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %c32 = arith.constant 32 : index
    %0 = ub.poison : f32
    %1 = ub.poison : f16
    %2 = ub.poison : i4
    %c0 = arith.constant 0 : index
    %block_id_x = gpu.block_id  x
    %3 = affine.apply affine_map<()[s0] -> (s0 * 64)>()[%block_id_x]
    %subview = memref.subview %arg0[%3, 0, 0] [64, 32, 32] [1, 1, 1] : memref<4096x32x32xi4> to memref<64x32x32xi4, strided<[1024, 32, 1], offset: ?>>
    %subview_0 = memref.subview %arg1[%3, 0] [64, 32] [1, 1] : memref<4096x32xf16> to memref<64x32xf16, strided<[32, 1], offset: ?>>
    %subview_1 = memref.subview %arg2[%3] [64] [1] : memref<4096xf32> to memref<64xf32, strided<[1], offset: ?>>
    %thread_id_x = gpu.thread_id  x
    %subview_2 = memref.subview %subview[%thread_id_x, 0, 0] [1, 32, 32] [1, 1, 1] : memref<64x32x32xi4, strided<[1024, 32, 1], offset: ?>> to memref<1x32x32xi4, strided<[1024, 32, 1], offset: ?>>
    %subview_3 = memref.subview %subview_0[%thread_id_x, 0] [1, 32] [1, 1] : memref<64x32xf16, strided<[32, 1], offset: ?>> to memref<1x32xf16, strided<[32, 1], offset: ?>>
    %subview_4 = memref.subview %subview_1[%thread_id_x] [1] [1] : memref<64xf32, strided<[1], offset: ?>> to memref<1xf32, strided<[1], offset: ?>>
    scf.for %arg4 = %c0 to %c32 step %c1 {
      %subview_5 = memref.subview %subview_3[0, %arg4] [1, 1] [1, 1] : memref<1x32xf16, strided<[32, 1], offset: ?>> to memref<1x1xf16, strided<[32, 1], offset: ?>>
      scf.for %arg5 = %c0 to %c32 step %c8 {
        %subview_6 = memref.subview %subview_2[0, %arg4, %arg5] [1, 1, 8] [1, 1, 1] : memref<1x32x32xi4, strided<[1024, 32, 1], offset: ?>> to memref<1x1x8xi4, strided<[1024, 32, 1], offset: ?>>
        %subview_7 = memref.subview %arg3[%arg4, %arg5] [1, 8] [1, 1] : memref<32x32xf32> to memref<1x8xf32, strided<[32, 1], offset: ?>>
        %4 = vector.transfer_read %subview_6[%c0, %c0, %c0], %2 {in_bounds = [true, true, true]} : memref<1x1x8xi4, strided<[1024, 32, 1], offset: ?>>, vector<1x1x8xi4>
        %5 = vector.transfer_read %subview_5[%c0, %c0], %1 {in_bounds = [true, true]} : memref<1x1xf16, strided<[32, 1], offset: ?>>, vector<1x1xf16>
        %6 = vector.transfer_read %subview_7[%c0, %c0], %0 {in_bounds = [true, true]} : memref<1x8xf32, strided<[32, 1], offset: ?>>, vector<1x8xf32>
        %7 = vector.transfer_read %subview_4[%c0], %0 {in_bounds = [true]} : memref<1xf32, strided<[1], offset: ?>>, vector<1xf32>
        %8 = arith.extsi %4 : vector<1x1x8xi4> to vector<1x1x8xi32>
        %9 = arith.sitofp %8 : vector<1x1x8xi32> to vector<1x1x8xf32>
        %10 = arith.extf %5 : vector<1x1xf16> to vector<1x1xf32>
        %11 = vector.broadcast %10 : vector<1x1xf32> to vector<1x1x8xf32>
        %12 = arith.mulf %9, %11 : vector<1x1x8xf32>
        %13 = vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0)>], iterator_types = ["parallel", "reduction", "reduction"], kind = #vector.kind<add>} %12, %6, %7 : vector<1x1x8xf32>, vector<1x8xf32> into vector<1xf32>
        vector.transfer_write %13, %subview_4[%c0] {in_bounds = [true]} : vector<1xf32>, memref<1xf32, strided<[1], offset: ?>>
      }
    }
    gpu.barrier
    gpu.return
  }
}
