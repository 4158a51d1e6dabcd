// Sums plus a bias, scaled and clamped to bytes, in loops of four scalars.
// Written by ../generate from ../linalg/requantise.mlir.
gpu.module @kernels {
  gpu.func @main(%arg0: memref<1024x1024xi32> {llvm.noalias}, %arg1: memref<1024xi32> {llvm.noalias}, %arg2: memref<1024x1024xi8> {llvm.noalias}) kernel attributes {known_block_size = array<i32: 8, 8, 1>, known_grid_size = array<i32: 32, 128, 1>} {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c127_i32 = arith.constant 127 : i32
    %c-128_i32 = arith.constant -128 : i32
    %c12_i32 = arith.constant 12 : i32
    %c77_i32 = arith.constant 77 : i32
    %c0 = arith.constant 0 : index
    %block_id_x = gpu.block_id  x
    %block_id_y = gpu.block_id  y
    %0 = affine.apply affine_map<()[s0] -> (s0 * 8)>()[%block_id_y]
    %1 = affine.apply affine_map<()[s0] -> (s0 * 32)>()[%block_id_x]
    %subview = memref.subview %arg0[%0, %1] [8, 32] [1, 1] : memref<1024x1024xi32> to memref<8x32xi32, strided<[1024, 1], offset: ?>>
    %subview_0 = memref.subview %arg1[%1] [32] [1] : memref<1024xi32> to memref<32xi32, strided<[1], offset: ?>>
    %subview_1 = memref.subview %arg2[%0, %1] [8, 32] [1, 1] : memref<1024x1024xi8> to memref<8x32xi8, strided<[1024, 1], offset: ?>>
    %thread_id_x = gpu.thread_id  x
    %thread_id_y = gpu.thread_id  y
    %2 = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%thread_id_x]
    %subview_2 = memref.subview %subview[%thread_id_y, %2] [1, 4] [1, 1] : memref<8x32xi32, strided<[1024, 1], offset: ?>> to memref<1x4xi32, strided<[1024, 1], offset: ?>>
    %subview_3 = memref.subview %subview_0[%2] [4] [1] : memref<32xi32, strided<[1], offset: ?>> to memref<4xi32, strided<[1], offset: ?>>
    %subview_4 = memref.subview %subview_1[%thread_id_y, %2] [1, 4] [1, 1] : memref<8x32xi8, strided<[1024, 1], offset: ?>> to memref<1x4xi8, strided<[1024, 1], offset: ?>>
    scf.for %arg3 = %c0 to %c4 step %c1 {
      %3 = memref.load %subview_2[%c0, %arg3] : memref<1x4xi32, strided<[1024, 1], offset: ?>>
      %4 = memref.load %subview_3[%arg3] : memref<4xi32, strided<[1], offset: ?>>
      %5 = arith.addi %3, %4 : i32
      %6 = arith.muli %5, %c77_i32 : i32
      %7 = arith.shrsi %6, %c12_i32 : i32
      %8 = arith.maxsi %7, %c-128_i32 : i32
      %9 = arith.minsi %8, %c127_i32 : i32
      %10 = arith.trunci %9 : i32 to i8
      memref.store %10, %subview_4[%c0, %arg3] : memref<1x4xi8, strided<[1024, 1], offset: ?>>
    }
    gpu.barrier
    gpu.return
  }
}
