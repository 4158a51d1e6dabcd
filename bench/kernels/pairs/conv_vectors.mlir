// A convolution in one dimension, tiled to 4 pixels by 4 channels and vectorised.
// Written by ../generate from ../linalg/conv_vectors.mlir.
gpu.module @kernels {
  gpu.func @main(%arg0: memref<1x4098x32xf32> {llvm.noalias}, %arg2: memref<3x32x32xf32> {llvm.noalias}, %arg1: memref<1x4096x32xf32> {llvm.noalias}) kernel attributes {known_block_size = array<i32: 8, 8, 1>, known_grid_size = array<i32: 128, 1, 1>} {
    %c4 = arith.constant 4 : index
    %c32 = arith.constant 32 : index
    %cst = arith.constant 0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %block_id_x = gpu.block_id  x
    %0 = affine.apply affine_map<()[s0] -> (s0 * 32)>()[%block_id_x]
    %subview = memref.subview %arg0[0, %0, 0] [1, 34, 32] [1, 1, 1] : memref<1x4098x32xf32> to memref<1x34x32xf32, strided<[131136, 32, 1], offset: ?>>
    %subview_0 = memref.subview %arg1[0, %0, 0] [1, 32, 32] [1, 1, 1] : memref<1x4096x32xf32> to memref<1x32x32xf32, strided<[131072, 32, 1], offset: ?>>
    %thread_id_x = gpu.thread_id  x
    %thread_id_y = gpu.thread_id  y
    %1 = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%thread_id_y]
    %2 = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%thread_id_x]
    %subview_1 = memref.subview %subview[0, %1, 0] [1, 6, 32] [1, 1, 1] : memref<1x34x32xf32, strided<[131136, 32, 1], offset: ?>> to memref<1x6x32xf32, strided<[131136, 32, 1], offset: ?>>
    %subview_2 = memref.subview %arg2[0, 0, %2] [3, 32, 4] [1, 1, 1] : memref<3x32x32xf32> to memref<3x32x4xf32, strided<[1024, 32, 1], offset: ?>>
    %subview_3 = memref.subview %subview_0[0, %1, %2] [1, 4, 4] [1, 1, 1] : memref<1x32x32xf32, strided<[131072, 32, 1], offset: ?>> to memref<1x4x4xf32, strided<[131072, 32, 1], offset: ?>>
    scf.for %arg3 = %c0 to %c32 step %c4 {
      %subview_4 = memref.subview %subview_1[0, 0, %arg3] [1, 6, 4] [1, 1, 1] : memref<1x6x32xf32, strided<[131136, 32, 1], offset: ?>> to memref<1x6x4xf32, strided<[131136, 32, 1], offset: ?>>
      %subview_5 = memref.subview %subview_2[0, %arg3, 0] [3, 4, 4] [1, 1, 1] : memref<3x32x4xf32, strided<[1024, 32, 1], offset: ?>> to memref<3x4x4xf32, strided<[1024, 32, 1], offset: ?>>
      %3 = vector.transfer_read %subview_4[%c0, %c0, %c0], %cst {in_bounds = [true, true, true]} : memref<1x6x4xf32, strided<[131136, 32, 1], offset: ?>>, vector<1x6x4xf32>
      %4 = vector.transfer_read %subview_5[%c0, %c0, %c0], %cst {in_bounds = [true, true, true]} : memref<3x4x4xf32, strided<[1024, 32, 1], offset: ?>>, vector<3x4x4xf32>
      %5 = vector.transfer_read %subview_3[%c0, %c0, %c0], %cst {in_bounds = [true, true, true]} : memref<1x4x4xf32, strided<[131072, 32, 1], offset: ?>>, vector<1x4x4xf32>
      %6 = vector.extract_strided_slice %3 {offsets = [0, 0, 0], sizes = [1, 4, 4], strides = [1, 1, 1]} : vector<1x6x4xf32> to vector<1x4x4xf32>
      %7 = vector.extract_strided_slice %3 {offsets = [0, 1, 0], sizes = [1, 4, 4], strides = [1, 1, 1]} : vector<1x6x4xf32> to vector<1x4x4xf32>
      %8 = vector.extract_strided_slice %3 {offsets = [0, 2, 0], sizes = [1, 4, 4], strides = [1, 1, 1]} : vector<1x6x4xf32> to vector<1x4x4xf32>
      %9 = vector.extract %4[0] : vector<4x4xf32> from vector<3x4x4xf32>
      %10 = vector.extract %4[1] : vector<4x4xf32> from vector<3x4x4xf32>
      %11 = vector.extract %4[2] : vector<4x4xf32> from vector<3x4x4xf32>
      %12 = vector.contract {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<add>} %6, %9, %5 : vector<1x4x4xf32>, vector<4x4xf32> into vector<1x4x4xf32>
      %13 = vector.contract {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<add>} %7, %10, %12 : vector<1x4x4xf32>, vector<4x4xf32> into vector<1x4x4xf32>
      %14 = vector.contract {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<add>} %8, %11, %13 : vector<1x4x4xf32>, vector<4x4xf32> into vector<1x4x4xf32>
      vector.transfer_write %14, %subview_3[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x4x4xf32>, memref<1x4x4xf32, strided<[131072, 32, 1], offset: ?>>
    }
    gpu.barrier
    gpu.return
  }
}
