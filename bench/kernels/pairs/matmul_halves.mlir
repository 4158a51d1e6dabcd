// A product of f16 matrices into f32, promoted, vectorised, and lowered to outer products.
// Written by ../generate from ../linalg/matmul_halves.mlir.
gpu.module @kernels {
  gpu.func @main(%arg0: memref<256x128xf16> {llvm.noalias}, %arg1: memref<128x256xf16> {llvm.noalias}, %arg2: memref<256x256xf32> {llvm.noalias}) kernel attributes {known_block_size = array<i32: 8, 8, 1>, known_grid_size = array<i32: 8, 8, 1>} {
    %c128 = arith.constant 128 : index
    %c4 = arith.constant 4 : index
    %c16 = arith.constant 16 : index
    %0 = ub.poison : f32
    %1 = ub.poison : f16
    %c0 = arith.constant 0 : index
    %block_id_x = gpu.block_id  x
    %block_id_y = gpu.block_id  y
    %2 = affine.apply affine_map<()[s0] -> (s0 * 32)>()[%block_id_y]
    %3 = affine.apply affine_map<()[s0] -> (s0 * 32)>()[%block_id_x]
    %subview = memref.subview %arg0[%2, 0] [32, 128] [1, 1] : memref<256x128xf16> to memref<32x128xf16, strided<[128, 1], offset: ?>>
    %subview_0 = memref.subview %arg1[0, %3] [128, 32] [1, 1] : memref<128x256xf16> to memref<128x32xf16, strided<[256, 1], offset: ?>>
    %subview_1 = memref.subview %arg2[%2, %3] [32, 32] [1, 1] : memref<256x256xf32> to memref<32x32xf32, strided<[256, 1], offset: ?>>
    %thread_id_x = gpu.thread_id  x
    %thread_id_y = gpu.thread_id  y
    %4 = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%thread_id_y]
    %5 = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%thread_id_x]
    %subview_2 = memref.subview %subview_1[%4, %5] [4, 4] [1, 1] : memref<32x32xf32, strided<[256, 1], offset: ?>> to memref<4x4xf32, strided<[256, 1], offset: ?>>
    scf.for %arg3 = %c0 to %c128 step %c16 {
      %subview_3 = memref.subview %subview[0, %arg3] [32, 16] [1, 1] : memref<32x128xf16, strided<[128, 1], offset: ?>> to memref<32x16xf16, strided<[128, 1], offset: ?>>
      %subview_4 = memref.subview %subview_0[%arg3, 0] [16, 32] [1, 1] : memref<128x32xf16, strided<[256, 1], offset: ?>> to memref<16x32xf16, strided<[256, 1], offset: ?>>
      %alloca = memref.alloca() : memref<1024xi8, #gpu.address_space<workgroup>>
      %view = memref.view %alloca[%c0][] : memref<1024xi8, #gpu.address_space<workgroup>> to memref<32x16xf16, #gpu.address_space<workgroup>>
      %alloca_5 = memref.alloca() : memref<1024xi8, #gpu.address_space<workgroup>>
      %view_6 = memref.view %alloca_5[%c0][] : memref<1024xi8, #gpu.address_space<workgroup>> to memref<16x32xf16, #gpu.address_space<workgroup>>
      memref.copy %subview_3, %view : memref<32x16xf16, strided<[128, 1], offset: ?>> to memref<32x16xf16, #gpu.address_space<workgroup>>
      memref.copy %subview_4, %view_6 : memref<16x32xf16, strided<[256, 1], offset: ?>> to memref<16x32xf16, #gpu.address_space<workgroup>>
      %subview_7 = memref.subview %view[%4, 0] [4, 16] [1, 1] : memref<32x16xf16, #gpu.address_space<workgroup>> to memref<4x16xf16, strided<[16, 1], offset: ?>, #gpu.address_space<workgroup>>
      %subview_8 = memref.subview %view_6[0, %5] [16, 4] [1, 1] : memref<16x32xf16, #gpu.address_space<workgroup>> to memref<16x4xf16, strided<[32, 1], offset: ?>, #gpu.address_space<workgroup>>
      scf.for %arg4 = %c0 to %c16 step %c4 {
        %subview_9 = memref.subview %subview_7[0, %arg4] [4, 4] [1, 1] : memref<4x16xf16, strided<[16, 1], offset: ?>, #gpu.address_space<workgroup>> to memref<4x4xf16, strided<[16, 1], offset: ?>, #gpu.address_space<workgroup>>
        %subview_10 = memref.subview %subview_8[%arg4, 0] [4, 4] [1, 1] : memref<16x4xf16, strided<[32, 1], offset: ?>, #gpu.address_space<workgroup>> to memref<4x4xf16, strided<[32, 1], offset: ?>, #gpu.address_space<workgroup>>
        %6 = vector.transfer_read %subview_9[%c0, %c0], %1 {in_bounds = [true, true]} : memref<4x4xf16, strided<[16, 1], offset: ?>, #gpu.address_space<workgroup>>, vector<4x4xf16>
        %7 = vector.transfer_read %subview_10[%c0, %c0], %1 {in_bounds = [true, true]} : memref<4x4xf16, strided<[32, 1], offset: ?>, #gpu.address_space<workgroup>>, vector<4x4xf16>
        %8 = vector.transfer_read %subview_2[%c0, %c0], %0 {in_bounds = [true, true]} : memref<4x4xf32, strided<[256, 1], offset: ?>>, vector<4x4xf32>
        %9 = vector.transpose %6, [1, 0] : vector<4x4xf16> to vector<4x4xf16>
        %10 = vector.extract %9[0] : vector<4xf16> from vector<4x4xf16>
        %11 = vector.extract %7[0] : vector<4xf16> from vector<4x4xf16>
        %12 = arith.extf %10 : vector<4xf16> to vector<4xf32>
        %13 = arith.extf %11 : vector<4xf16> to vector<4xf32>
        %14 = vector.extract %12[0] : f32 from vector<4xf32>
        %15 = vector.broadcast %14 : f32 to vector<4xf32>
        %16 = vector.extract %8[0] : vector<4xf32> from vector<4x4xf32>
        %17 = vector.fma %15, %13, %16 : vector<4xf32>
        %18 = vector.extract %12[1] : f32 from vector<4xf32>
        %19 = vector.broadcast %18 : f32 to vector<4xf32>
        %20 = vector.extract %8[1] : vector<4xf32> from vector<4x4xf32>
        %21 = vector.fma %19, %13, %20 : vector<4xf32>
        %22 = vector.extract %12[2] : f32 from vector<4xf32>
        %23 = vector.broadcast %22 : f32 to vector<4xf32>
        %24 = vector.extract %8[2] : vector<4xf32> from vector<4x4xf32>
        %25 = vector.fma %23, %13, %24 : vector<4xf32>
        %26 = vector.extract %12[3] : f32 from vector<4xf32>
        %27 = vector.broadcast %26 : f32 to vector<4xf32>
        %28 = vector.extract %8[3] : vector<4xf32> from vector<4x4xf32>
        %29 = vector.fma %27, %13, %28 : vector<4xf32>
        %30 = vector.extract %9[1] : vector<4xf16> from vector<4x4xf16>
        %31 = vector.extract %7[1] : vector<4xf16> from vector<4x4xf16>
        %32 = arith.extf %30 : vector<4xf16> to vector<4xf32>
        %33 = arith.extf %31 : vector<4xf16> to vector<4xf32>
        %34 = vector.extract %32[0] : f32 from vector<4xf32>
        %35 = vector.broadcast %34 : f32 to vector<4xf32>
        %36 = vector.fma %35, %33, %17 : vector<4xf32>
        %37 = vector.extract %32[1] : f32 from vector<4xf32>
        %38 = vector.broadcast %37 : f32 to vector<4xf32>
        %39 = vector.fma %38, %33, %21 : vector<4xf32>
        %40 = vector.extract %32[2] : f32 from vector<4xf32>
        %41 = vector.broadcast %40 : f32 to vector<4xf32>
        %42 = vector.fma %41, %33, %25 : vector<4xf32>
        %43 = vector.extract %32[3] : f32 from vector<4xf32>
        %44 = vector.broadcast %43 : f32 to vector<4xf32>
        %45 = vector.fma %44, %33, %29 : vector<4xf32>
        %46 = vector.extract %9[2] : vector<4xf16> from vector<4x4xf16>
        %47 = vector.extract %7[2] : vector<4xf16> from vector<4x4xf16>
        %48 = arith.extf %46 : vector<4xf16> to vector<4xf32>
        %49 = arith.extf %47 : vector<4xf16> to vector<4xf32>
        %50 = vector.extract %48[0] : f32 from vector<4xf32>
        %51 = vector.broadcast %50 : f32 to vector<4xf32>
        %52 = vector.fma %51, %49, %36 : vector<4xf32>
        %53 = vector.extract %48[1] : f32 from vector<4xf32>
        %54 = vector.broadcast %53 : f32 to vector<4xf32>
        %55 = vector.fma %54, %49, %39 : vector<4xf32>
        %56 = vector.extract %48[2] : f32 from vector<4xf32>
        %57 = vector.broadcast %56 : f32 to vector<4xf32>
        %58 = vector.fma %57, %49, %42 : vector<4xf32>
        %59 = vector.extract %48[3] : f32 from vector<4xf32>
        %60 = vector.broadcast %59 : f32 to vector<4xf32>
        %61 = vector.fma %60, %49, %45 : vector<4xf32>
        %62 = vector.extract %9[3] : vector<4xf16> from vector<4x4xf16>
        %63 = vector.extract %7[3] : vector<4xf16> from vector<4x4xf16>
        %64 = arith.extf %62 : vector<4xf16> to vector<4xf32>
        %65 = arith.extf %63 : vector<4xf16> to vector<4xf32>
        %66 = vector.extract %64[0] : f32 from vector<4xf32>
        %67 = vector.broadcast %66 : f32 to vector<4xf32>
        %68 = vector.fma %67, %65, %52 : vector<4xf32>
        %69 = vector.extract %64[1] : f32 from vector<4xf32>
        %70 = vector.broadcast %69 : f32 to vector<4xf32>
        %71 = vector.fma %70, %65, %55 : vector<4xf32>
        %72 = vector.extract %64[2] : f32 from vector<4xf32>
        %73 = vector.broadcast %72 : f32 to vector<4xf32>
        %74 = vector.fma %73, %65, %58 : vector<4xf32>
        %75 = vector.extract %64[3] : f32 from vector<4xf32>
        %76 = vector.broadcast %75 : f32 to vector<4xf32>
        %77 = vector.fma %76, %65, %61 : vector<4xf32>
        %78:4 = vector.to_elements %68 : vector<4xf32>
        %79:4 = vector.to_elements %71 : vector<4xf32>
        %80:4 = vector.to_elements %74 : vector<4xf32>
        %81:4 = vector.to_elements %77 : vector<4xf32>
        %82 = vector.from_elements %78#0, %78#1, %78#2, %78#3, %79#0, %79#1, %79#2, %79#3, %80#0, %80#1, %80#2, %80#3, %81#0, %81#1, %81#2, %81#3 : vector<4x4xf32>
        vector.transfer_write %82, %subview_2[%c0, %c0] {in_bounds = [true, true]} : vector<4x4xf32>, memref<4x4xf32, strided<[256, 1], offset: ?>>
      }
      gpu.barrier
    }
    gpu.return
  }
}
