// The maxima of 2 by 2 pixels of bytes, in loops over four channels.
// Written by ../generate from ../linalg/pool_bytes.mlir.
gpu.module @kernels {
  gpu.func @main(%arg0: memref<1x256x256x32xi8> {llvm.noalias}, %arg1: memref<1x128x128x32xi8> {llvm.noalias}) kernel attributes {known_block_size = array<i32: 8, 8, 1>, known_grid_size = array<i32: 16, 128, 1>} {
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %block_id_x = gpu.block_id  x
    %block_id_y = gpu.block_id  y
    %0 = affine.apply affine_map<()[s0] -> (s0 * 8)>()[%block_id_x]
    %1 = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%block_id_y]
    %2 = affine.apply affine_map<()[s0] -> (s0 * 16)>()[%block_id_x]
    %subview = memref.subview %arg0[0, %1, %2, 0] [1, 2, 16, 32] [1, 1, 1, 1] : memref<1x256x256x32xi8> to memref<1x2x16x32xi8, strided<[2097152, 8192, 32, 1], offset: ?>>
    %subview_0 = memref.subview %arg1[0, %block_id_y, %0, 0] [1, 1, 8, 32] [1, 1, 1, 1] : memref<1x128x128x32xi8> to memref<1x1x8x32xi8, strided<[524288, 4096, 32, 1], offset: ?>>
    %thread_id_x = gpu.thread_id  x
    %thread_id_y = gpu.thread_id  y
    %3 = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%thread_id_x]
    %4 = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%thread_id_y]
    %subview_1 = memref.subview %subview[0, 0, %4, %3] [1, 2, 2, 4] [1, 1, 1, 1] : memref<1x2x16x32xi8, strided<[2097152, 8192, 32, 1], offset: ?>> to memref<1x2x2x4xi8, strided<[2097152, 8192, 32, 1], offset: ?>>
    %subview_2 = memref.subview %subview_0[0, 0, %thread_id_y, %3] [1, 1, 1, 4] [1, 1, 1, 1] : memref<1x1x8x32xi8, strided<[524288, 4096, 32, 1], offset: ?>> to memref<1x1x1x4xi8, strided<[524288, 4096, 32, 1], offset: ?>>
    scf.for %arg2 = %c0 to %c2 step %c1 {
      scf.for %arg3 = %c0 to %c2 step %c1 {
        %subview_3 = memref.subview %subview_1[0, %arg2, %arg3, 0] [1, 1, 1, 4] [1, 1, 1, 1] : memref<1x2x2x4xi8, strided<[2097152, 8192, 32, 1], offset: ?>> to memref<1x1x1x4xi8, strided<[2097152, 8192, 32, 1], offset: ?>>
        scf.for %arg4 = %c0 to %c4 step %c1 {
          %5 = memref.load %subview_3[%c0, %c0, %c0, %arg4] : memref<1x1x1x4xi8, strided<[2097152, 8192, 32, 1], offset: ?>>
          %6 = memref.load %subview_2[%c0, %c0, %c0, %arg4] : memref<1x1x1x4xi8, strided<[524288, 4096, 32, 1], offset: ?>>
          %7 = arith.maxsi %6, %5 : i8
          memref.store %7, %subview_2[%c0, %c0, %c0, %arg4] : memref<1x1x1x4xi8, strided<[524288, 4096, 32, 1], offset: ?>>
        }
      }
    }
    gpu.barrier
    gpu.return
  }
}
