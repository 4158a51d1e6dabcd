// Each row over its root mean square, times weights. Masks cover the rows' ends.
// Written by ../generate from ../linalg/rms_norm.mlir.
gpu.module @kernels {
  gpu.func @main(%arg0: memref<2048x250xf32> {llvm.noalias}, %arg2: memref<250xf32> {llvm.noalias}, %arg1: memref<2048x250xf32> {llvm.noalias}) kernel attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 32, 1, 1>} {
    %cst = arith.constant 2.500000e+02 : f32
    %c4 = arith.constant 4 : index
    %c250 = arith.constant 250 : index
    %0 = ub.poison : f32
    %c0 = arith.constant 0 : index
    %cst_0 = arith.constant 0.000000e+00 : f32
    %block_id_x = gpu.block_id  x
    %thread_id_x = gpu.thread_id  x
    %1 = affine.apply affine_map<()[s0, s1] -> (s0 * 64 + s1)>()[%block_id_x, %thread_id_x]
    %subview = memref.subview %arg0[%1, 0] [1, 250] [1, 1] : memref<2048x250xf32> to memref<250xf32, strided<[1], offset: ?>>
    %subview_1 = memref.subview %arg1[%1, 0] [1, 250] [1, 1] : memref<2048x250xf32> to memref<250xf32, strided<[1], offset: ?>>
    %alloca = memref.alloca() : memref<f32>
    memref.store %cst_0, %alloca[] : memref<f32>
    scf.for %arg3 = %c0 to %c250 step %c4 {
      %6 = affine.min affine_map<(d0) -> (-d0 + 250, 4)>(%arg3)
      %subview_2 = memref.subview %subview[%arg3] [%6] [1] : memref<250xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
      %7 = vector.create_mask %6 : vector<4xi1>
      %8 = vector.mask %7 { vector.transfer_read %subview_2[%c0], %0 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
      %9 = vector.transfer_read %alloca[], %0 : memref<f32>, vector<f32>
      %10 = vector.extract %9[] : f32 from vector<f32>
      %11 = arith.mulf %8, %8 : vector<4xf32>
      %12 = vector.mask %7 { vector.multi_reduction <add>, %11, %10 [0] : vector<4xf32> to f32 } : vector<4xi1> -> f32
      %13 = vector.broadcast %12 : f32 to vector<f32>
      vector.transfer_write %13, %alloca[] : vector<f32>, memref<f32>
    }
    %2 = memref.load %alloca[] : memref<f32>
    %3 = arith.divf %2, %cst : f32
    %4 = math.rsqrt %3 : f32
    %5 = vector.broadcast %4 : f32 to vector<4xf32>
    scf.for %arg3 = %c0 to %c250 step %c4 {
      %6 = affine.min affine_map<(d0) -> (-d0 + 250, 4)>(%arg3)
      %subview_2 = memref.subview %subview[%arg3] [%6] [1] : memref<250xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
      %subview_3 = memref.subview %arg2[%arg3] [%6] [1] : memref<250xf32> to memref<?xf32, strided<[1], offset: ?>>
      %subview_4 = memref.subview %subview_1[%arg3] [%6] [1] : memref<250xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
      %7 = vector.create_mask %6 : vector<4xi1>
      %8 = vector.mask %7 { vector.transfer_read %subview_2[%c0], %0 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
      %9 = vector.mask %7 { vector.transfer_read %subview_3[%c0], %0 {in_bounds = [true]} : memref<?xf32, strided<[1], offset: ?>>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
      %10 = arith.mulf %8, %5 : vector<4xf32>
      %11 = arith.mulf %10, %9 : vector<4xf32>
      vector.mask %7 { vector.transfer_write %11, %subview_4[%c0] {in_bounds = [true]} : vector<4xf32>, memref<?xf32, strided<[1], offset: ?>> } : vector<4xi1>
    }
    gpu.barrier
    gpu.return
  }
}
