// A convolution, tiled to 4 pixels by 4 channels, in loops of scalars.
// Written by ../generate from ../linalg/conv_tiles.mlir.
gpu.module @kernels {
  gpu.func @main(%arg0: memref<1x66x66x16xf32> {llvm.noalias}, %arg2: memref<3x3x16x32xf32> {llvm.noalias}, %arg1: memref<1x64x64x32xf32> {llvm.noalias}) kernel attributes {known_block_size = array<i32: 8, 8, 1>, known_grid_size = array<i32: 2, 64, 1>} {
    %c3 = arith.constant 3 : index
    %c16 = arith.constant 16 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %block_id_x = gpu.block_id  x
    %block_id_y = gpu.block_id  y
    %0 = affine.apply affine_map<()[s0] -> (s0 * 32)>()[%block_id_x]
    %subview = memref.subview %arg0[0, %block_id_y, %0, 0] [1, 3, 34, 16] [1, 1, 1, 1] : memref<1x66x66x16xf32> to memref<1x3x34x16xf32, strided<[69696, 1056, 16, 1], offset: ?>>
    %subview_0 = memref.subview %arg1[0, %block_id_y, %0, 0] [1, 1, 32, 32] [1, 1, 1, 1] : memref<1x64x64x32xf32> to memref<1x1x32x32xf32, strided<[131072, 2048, 32, 1], offset: ?>>
    %thread_id_x = gpu.thread_id  x
    %thread_id_y = gpu.thread_id  y
    %1 = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%thread_id_y]
    %2 = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%thread_id_x]
    %subview_1 = memref.subview %subview[0, 0, %1, 0] [1, 3, 6, 16] [1, 1, 1, 1] : memref<1x3x34x16xf32, strided<[69696, 1056, 16, 1], offset: ?>> to memref<1x3x6x16xf32, strided<[69696, 1056, 16, 1], offset: ?>>
    %subview_2 = memref.subview %arg2[0, 0, 0, %2] [3, 3, 16, 4] [1, 1, 1, 1] : memref<3x3x16x32xf32> to memref<3x3x16x4xf32, strided<[1536, 512, 32, 1], offset: ?>>
    %subview_3 = memref.subview %subview_0[0, 0, %1, %2] [1, 1, 4, 4] [1, 1, 1, 1] : memref<1x1x32x32xf32, strided<[131072, 2048, 32, 1], offset: ?>> to memref<1x1x4x4xf32, strided<[131072, 2048, 32, 1], offset: ?>>
    scf.for %arg3 = %c0 to %c3 step %c1 {
      scf.for %arg4 = %c0 to %c3 step %c1 {
        scf.for %arg5 = %c0 to %c16 step %c4 {
          %subview_4 = memref.subview %subview_1[0, %arg3, %arg4, %arg5] [1, 1, 4, 4] [1, 1, 1, 1] : memref<1x3x6x16xf32, strided<[69696, 1056, 16, 1], offset: ?>> to memref<1x1x4x4xf32, strided<[69696, 1056, 16, 1], offset: ?>>
          %subview_5 = memref.subview %subview_2[%arg3, %arg4, %arg5, 0] [1, 1, 4, 4] [1, 1, 1, 1] : memref<3x3x16x4xf32, strided<[1536, 512, 32, 1], offset: ?>> to memref<1x1x4x4xf32, strided<[1536, 512, 32, 1], offset: ?>>
          scf.for %arg6 = %c0 to %c4 step %c1 {
            scf.for %arg7 = %c0 to %c4 step %c1 {
              scf.for %arg8 = %c0 to %c4 step %c1 {
                %3 = memref.load %subview_4[%c0, %c0, %arg6, %arg8] : memref<1x1x4x4xf32, strided<[69696, 1056, 16, 1], offset: ?>>
                %4 = memref.load %subview_5[%c0, %c0, %arg8, %arg7] : memref<1x1x4x4xf32, strided<[1536, 512, 32, 1], offset: ?>>
                %5 = memref.load %subview_3[%c0, %c0, %arg6, %arg7] : memref<1x1x4x4xf32, strided<[131072, 2048, 32, 1], offset: ?>>
                %6 = arith.mulf %3, %4 : f32
                %7 = arith.addf %5, %6 : f32
                memref.store %7, %subview_3[%c0, %c0, %arg6, %arg7] : memref<1x1x4x4xf32, strided<[131072, 2048, 32, 1], offset: ?>>
              }
            }
          }
        }
      }
    }
    gpu.barrier
    gpu.return
  }
}
