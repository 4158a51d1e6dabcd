// A matrix product whose operands are promoted to workgroup memory, in loops of scalars.
// Written by ../generate from ../linalg/matmul_promoted.mlir.
gpu.module @kernels {
  gpu.func @main(%arg0: memref<192x192xf32> {llvm.noalias}, %arg1: memref<192x192xf32> {llvm.noalias}, %arg2: memref<192x192xf32> {llvm.noalias}) kernel attributes {known_block_size = array<i32: 8, 8, 1>, known_grid_size = array<i32: 12, 12, 1>} {
    %c192 = arith.constant 192 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    %c0 = arith.constant 0 : index
    %block_id_x = gpu.block_id  x
    %block_id_y = gpu.block_id  y
    %0 = affine.apply affine_map<()[s0] -> (s0 * 16)>()[%block_id_y]
    %1 = affine.apply affine_map<()[s0] -> (s0 * 16)>()[%block_id_x]
    %subview = memref.subview %arg0[%0, 0] [16, 192] [1, 1] : memref<192x192xf32> to memref<16x192xf32, strided<[192, 1], offset: ?>>
    %subview_0 = memref.subview %arg1[0, %1] [192, 16] [1, 1] : memref<192x192xf32> to memref<192x16xf32, strided<[192, 1], offset: ?>>
    %subview_1 = memref.subview %arg2[%0, %1] [16, 16] [1, 1] : memref<192x192xf32> to memref<16x16xf32, strided<[192, 1], offset: ?>>
    %thread_id_x = gpu.thread_id  x
    %thread_id_y = gpu.thread_id  y
    %2 = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%thread_id_y]
    %3 = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%thread_id_x]
    %subview_2 = memref.subview %subview_1[%2, %3] [2, 2] [1, 1] : memref<16x16xf32, strided<[192, 1], offset: ?>> to memref<2x2xf32, strided<[192, 1], offset: ?>>
    scf.for %arg3 = %c0 to %c192 step %c16 {
      %subview_3 = memref.subview %subview[0, %arg3] [16, 16] [1, 1] : memref<16x192xf32, strided<[192, 1], offset: ?>> to memref<16x16xf32, strided<[192, 1], offset: ?>>
      %subview_4 = memref.subview %subview_0[%arg3, 0] [16, 16] [1, 1] : memref<192x16xf32, strided<[192, 1], offset: ?>> to memref<16x16xf32, strided<[192, 1], offset: ?>>
      %alloca = memref.alloca() : memref<1024xi8, #gpu.address_space<workgroup>>
      %view = memref.view %alloca[%c0][] : memref<1024xi8, #gpu.address_space<workgroup>> to memref<16x16xf32, #gpu.address_space<workgroup>>
      %alloca_5 = memref.alloca() : memref<1024xi8, #gpu.address_space<workgroup>>
      %view_6 = memref.view %alloca_5[%c0][] : memref<1024xi8, #gpu.address_space<workgroup>> to memref<16x16xf32, #gpu.address_space<workgroup>>
      scf.for %arg4 = %c0 to %c16 step %c1 {
        scf.for %arg5 = %c0 to %c16 step %c1 {
          %4 = memref.load %subview_3[%arg4, %arg5] : memref<16x16xf32, strided<[192, 1], offset: ?>>
          memref.store %4, %view[%arg4, %arg5] : memref<16x16xf32, #gpu.address_space<workgroup>>
        }
      }
      scf.for %arg4 = %c0 to %c16 step %c1 {
        scf.for %arg5 = %c0 to %c16 step %c1 {
          %4 = memref.load %subview_4[%arg4, %arg5] : memref<16x16xf32, strided<[192, 1], offset: ?>>
          memref.store %4, %view_6[%arg4, %arg5] : memref<16x16xf32, #gpu.address_space<workgroup>>
        }
      }
      %subview_7 = memref.subview %view[%2, 0] [2, 16] [1, 1] : memref<16x16xf32, #gpu.address_space<workgroup>> to memref<2x16xf32, strided<[16, 1], offset: ?>, #gpu.address_space<workgroup>>
      %subview_8 = memref.subview %view_6[0, %3] [16, 2] [1, 1] : memref<16x16xf32, #gpu.address_space<workgroup>> to memref<16x2xf32, strided<[16, 1], offset: ?>, #gpu.address_space<workgroup>>
      scf.for %arg4 = %c0 to %c2 step %c1 {
        scf.for %arg5 = %c0 to %c2 step %c1 {
          scf.for %arg6 = %c0 to %c16 step %c1 {
            %4 = memref.load %subview_7[%arg4, %arg6] : memref<2x16xf32, strided<[16, 1], offset: ?>, #gpu.address_space<workgroup>>
            %5 = memref.load %subview_8[%arg6, %arg5] : memref<16x2xf32, strided<[16, 1], offset: ?>, #gpu.address_space<workgroup>>
            %6 = memref.load %subview_2[%arg4, %arg5] : memref<2x2xf32, strided<[192, 1], offset: ?>>
            %7 = arith.mulf %4, %5 : f32
            %8 = arith.addf %6, %7 : f32
            memref.store %8, %subview_2[%arg4, %arg5] : memref<2x2xf32, strided<[192, 1], offset: ?>>
          }
        }
      }
      gpu.barrier
    }
    gpu.return
  }
}
