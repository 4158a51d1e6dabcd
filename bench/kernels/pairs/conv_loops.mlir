// A convolution in loops of scalars, one result to an invocation.
// Written by ../generate from ../linalg/conv_loops.mlir.
gpu.module @kernels {
  gpu.func @main(%arg0: memref<1x66x66x16xf32> {llvm.noalias}, %arg1: memref<3x3x16x32xf32> {llvm.noalias}, %arg2: memref<1x64x64x32xf32> {llvm.noalias}) kernel attributes {known_block_size = array<i32: 8, 8, 1>, known_grid_size = array<i32: 4, 8, 64>} {
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    %c0 = arith.constant 0 : index
    %block_id_x = gpu.block_id  x
    %block_id_y = gpu.block_id  y
    %block_id_z = gpu.block_id  z
    %0 = affine.apply affine_map<()[s0] -> (s0 * 8)>()[%block_id_y]
    %1 = affine.apply affine_map<()[s0] -> (s0 * 8)>()[%block_id_x]
    %subview = memref.subview %arg0[0, %block_id_z, %0, 0] [1, 3, 10, 16] [1, 1, 1, 1] : memref<1x66x66x16xf32> to memref<1x3x10x16xf32, strided<[69696, 1056, 16, 1], offset: ?>>
    %subview_0 = memref.subview %arg1[0, 0, 0, %1] [3, 3, 16, 8] [1, 1, 1, 1] : memref<3x3x16x32xf32> to memref<3x3x16x8xf32, strided<[1536, 512, 32, 1], offset: ?>>
    %subview_1 = memref.subview %arg2[0, %block_id_z, %0, %1] [1, 1, 8, 8] [1, 1, 1, 1] : memref<1x64x64x32xf32> to memref<1x1x8x8xf32, strided<[131072, 2048, 32, 1], offset: ?>>
    %thread_id_x = gpu.thread_id  x
    %thread_id_y = gpu.thread_id  y
    %subview_2 = memref.subview %subview[0, 0, %thread_id_y, 0] [1, 3, 3, 16] [1, 1, 1, 1] : memref<1x3x10x16xf32, strided<[69696, 1056, 16, 1], offset: ?>> to memref<1x3x3x16xf32, strided<[69696, 1056, 16, 1], offset: ?>>
    %subview_3 = memref.subview %subview_0[0, 0, 0, %thread_id_x] [3, 3, 16, 1] [1, 1, 1, 1] : memref<3x3x16x8xf32, strided<[1536, 512, 32, 1], offset: ?>> to memref<3x3x16x1xf32, strided<[1536, 512, 32, 1], offset: ?>>
    %subview_4 = memref.subview %subview_1[0, 0, %thread_id_y, %thread_id_x] [1, 1, 1, 1] [1, 1, 1, 1] : memref<1x1x8x8xf32, strided<[131072, 2048, 32, 1], offset: ?>> to memref<1x1x1x1xf32, strided<[131072, 2048, 32, 1], offset: ?>>
    scf.for %arg3 = %c0 to %c3 step %c1 {
      scf.for %arg4 = %c0 to %c3 step %c1 {
        scf.for %arg5 = %c0 to %c16 step %c1 {
          %2 = memref.load %subview_2[%c0, %arg3, %arg4, %arg5] : memref<1x3x3x16xf32, strided<[69696, 1056, 16, 1], offset: ?>>
          %3 = memref.load %subview_3[%arg3, %arg4, %arg5, %c0] : memref<3x3x16x1xf32, strided<[1536, 512, 32, 1], offset: ?>>
          %4 = memref.load %subview_4[%c0, %c0, %c0, %c0] : memref<1x1x1x1xf32, strided<[131072, 2048, 32, 1], offset: ?>>
          %5 = arith.mulf %2, %3 : f32
          %6 = arith.addf %4, %5 : f32
          memref.store %6, %subview_4[%c0, %c0, %c0, %c0] : memref<1x1x1x1xf32, strided<[131072, 2048, 32, 1], offset: ?>>
        }
      }
    }
    gpu.barrier
    gpu.return
  }
}
