// The softmax of each row, vectorised by 4. Its maximum and sum are in small allocations.
// Written by ../generate from ../linalg/softmax.mlir.
gpu.module @kernels {
  gpu.func @main(%arg0: memref<2048x256xf32> {llvm.noalias}, %arg1: memref<2048x256xf32> {llvm.noalias}) kernel attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 32, 1, 1>} {
    %c4 = arith.constant 4 : index
    %c256 = arith.constant 256 : index
    %0 = ub.poison : f32
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<0.000000e+00> : vector<f32>
    %cst_0 = arith.constant dense<-3.000000e+38> : vector<f32>
    %block_id_x = gpu.block_id  x
    %thread_id_x = gpu.thread_id  x
    %1 = affine.apply affine_map<()[s0, s1] -> (s0 * 64 + s1)>()[%block_id_x, %thread_id_x]
    %subview = memref.subview %arg0[%1, 0] [1, 256] [1, 1] : memref<2048x256xf32> to memref<256xf32, strided<[1], offset: ?>>
    %subview_1 = memref.subview %arg1[%1, 0] [1, 256] [1, 1] : memref<2048x256xf32> to memref<256xf32, strided<[1], offset: ?>>
    %alloca = memref.alloca() : memref<f32>
    %alloca_2 = memref.alloca() : memref<f32>
    vector.transfer_write %cst_0, %alloca[] : vector<f32>, memref<f32>
    vector.transfer_write %cst, %alloca_2[] : vector<f32>, memref<f32>
    scf.for %arg2 = %c0 to %c256 step %c4 {
      %subview_3 = memref.subview %subview[%arg2] [4] [1] : memref<256xf32, strided<[1], offset: ?>> to memref<4xf32, strided<[1], offset: ?>>
      %2 = vector.transfer_read %subview_3[%c0], %0 {in_bounds = [true]} : memref<4xf32, strided<[1], offset: ?>>, vector<4xf32>
      %3 = vector.transfer_read %alloca[], %0 : memref<f32>, vector<f32>
      %4 = vector.extract %3[] : f32 from vector<f32>
      %5 = vector.multi_reduction <maxnumf>, %2, %4 [0] : vector<4xf32> to f32
      %6 = vector.broadcast %5 : f32 to vector<f32>
      vector.transfer_write %6, %alloca[] : vector<f32>, memref<f32>
    }
    scf.for %arg2 = %c0 to %c256 step %c4 {
      %subview_3 = memref.subview %subview[%arg2] [4] [1] : memref<256xf32, strided<[1], offset: ?>> to memref<4xf32, strided<[1], offset: ?>>
      %2 = vector.transfer_read %subview_3[%c0], %0 {in_bounds = [true]} : memref<4xf32, strided<[1], offset: ?>>, vector<4xf32>
      %3 = vector.transfer_read %alloca[], %0 : memref<f32>, vector<f32>
      %4 = vector.broadcast %3 : vector<f32> to vector<4xf32>
      %5 = vector.transfer_read %alloca_2[], %0 : memref<f32>, vector<f32>
      %6 = vector.extract %5[] : f32 from vector<f32>
      %7 = arith.subf %2, %4 : vector<4xf32>
      %8 = math.exp %7 : vector<4xf32>
      %9 = vector.multi_reduction <add>, %8, %6 [0] : vector<4xf32> to f32
      %10 = vector.broadcast %9 : f32 to vector<f32>
      vector.transfer_write %10, %alloca_2[] : vector<f32>, memref<f32>
    }
    scf.for %arg2 = %c0 to %c256 step %c4 {
      %subview_3 = memref.subview %subview[%arg2] [4] [1] : memref<256xf32, strided<[1], offset: ?>> to memref<4xf32, strided<[1], offset: ?>>
      %subview_4 = memref.subview %subview_1[%arg2] [4] [1] : memref<256xf32, strided<[1], offset: ?>> to memref<4xf32, strided<[1], offset: ?>>
      %2 = vector.transfer_read %subview_3[%c0], %0 {in_bounds = [true]} : memref<4xf32, strided<[1], offset: ?>>, vector<4xf32>
      %3 = vector.transfer_read %alloca[], %0 : memref<f32>, vector<f32>
      %4 = vector.broadcast %3 : vector<f32> to vector<4xf32>
      %5 = vector.transfer_read %alloca_2[], %0 : memref<f32>, vector<f32>
      %6 = vector.broadcast %5 : vector<f32> to vector<4xf32>
      %7 = arith.subf %2, %4 : vector<4xf32>
      %8 = math.exp %7 : vector<4xf32>
      %9 = arith.divf %8, %6 : vector<4xf32>
      vector.transfer_write %9, %subview_4[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32, strided<[1], offset: ?>>
    }
    gpu.barrier
    gpu.return
  }
}
