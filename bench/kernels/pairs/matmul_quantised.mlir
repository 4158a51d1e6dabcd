// A product of bytes with zero points, tiled 4 by 4 by 4 and vectorised.
// Written by ../generate from ../linalg/matmul_quantised.mlir.
gpu.module @kernels {
  gpu.func @main(%arg0: memref<256x256xi8> {llvm.noalias}, %arg1: memref<256x256xi8> {llvm.noalias}, %arg2: memref<256x256xi32> {llvm.noalias}) kernel attributes {known_block_size = array<i32: 8, 8, 1>, known_grid_size = array<i32: 8, 8, 1>} {
    %c4 = arith.constant 4 : index
    %c256 = arith.constant 256 : index
    %cst = arith.constant dense<-5> : vector<4x4xi32>
    %cst_0 = arith.constant dense<3> : vector<4x4xi32>
    %0 = ub.poison : i32
    %1 = ub.poison : i8
    %c0 = arith.constant 0 : index
    %block_id_x = gpu.block_id  x
    %block_id_y = gpu.block_id  y
    %2 = affine.apply affine_map<()[s0] -> (s0 * 32)>()[%block_id_y]
    %3 = affine.apply affine_map<()[s0] -> (s0 * 32)>()[%block_id_x]
    %subview = memref.subview %arg0[%2, 0] [32, 256] [1, 1] : memref<256x256xi8> to memref<32x256xi8, strided<[256, 1], offset: ?>>
    %subview_1 = memref.subview %arg1[0, %3] [256, 32] [1, 1] : memref<256x256xi8> to memref<256x32xi8, strided<[256, 1], offset: ?>>
    %subview_2 = memref.subview %arg2[%2, %3] [32, 32] [1, 1] : memref<256x256xi32> to memref<32x32xi32, strided<[256, 1], offset: ?>>
    %thread_id_x = gpu.thread_id  x
    %thread_id_y = gpu.thread_id  y
    %4 = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%thread_id_y]
    %5 = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%thread_id_x]
    %subview_3 = memref.subview %subview[%4, 0] [4, 256] [1, 1] : memref<32x256xi8, strided<[256, 1], offset: ?>> to memref<4x256xi8, strided<[256, 1], offset: ?>>
    %subview_4 = memref.subview %subview_1[0, %5] [256, 4] [1, 1] : memref<256x32xi8, strided<[256, 1], offset: ?>> to memref<256x4xi8, strided<[256, 1], offset: ?>>
    %subview_5 = memref.subview %subview_2[%4, %5] [4, 4] [1, 1] : memref<32x32xi32, strided<[256, 1], offset: ?>> to memref<4x4xi32, strided<[256, 1], offset: ?>>
    scf.for %arg3 = %c0 to %c256 step %c4 {
      %subview_6 = memref.subview %subview_3[0, %arg3] [4, 4] [1, 1] : memref<4x256xi8, strided<[256, 1], offset: ?>> to memref<4x4xi8, strided<[256, 1], offset: ?>>
      %subview_7 = memref.subview %subview_4[%arg3, 0] [4, 4] [1, 1] : memref<256x4xi8, strided<[256, 1], offset: ?>> to memref<4x4xi8, strided<[256, 1], offset: ?>>
      %6 = vector.transfer_read %subview_6[%c0, %c0], %1 {in_bounds = [true, true]} : memref<4x4xi8, strided<[256, 1], offset: ?>>, vector<4x4xi8>
      %7 = vector.transfer_read %subview_7[%c0, %c0], %1 {in_bounds = [true, true]} : memref<4x4xi8, strided<[256, 1], offset: ?>>, vector<4x4xi8>
      %8 = vector.transfer_read %subview_5[%c0, %c0], %0 {in_bounds = [true, true]} : memref<4x4xi32, strided<[256, 1], offset: ?>>, vector<4x4xi32>
      %9 = arith.extsi %6 : vector<4x4xi8> to vector<4x4xi32>
      %10 = arith.subi %9, %cst_0 : vector<4x4xi32>
      %11 = arith.extsi %7 : vector<4x4xi8> to vector<4x4xi32>
      %12 = arith.subi %11, %cst : vector<4x4xi32>
      %13 = vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %10, %12, %8 : vector<4x4xi32>, vector<4x4xi32> into vector<4x4xi32>
      vector.transfer_write %13, %subview_5[%c0, %c0] {in_bounds = [true, true]} : vector<4x4xi32>, memref<4x4xi32, strided<[256, 1], offset: ?>>
    }
    gpu.barrier
    gpu.return
  }
}
