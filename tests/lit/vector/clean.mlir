// Taking vectors apart and putting them together leaves only the instructions that are needed.
// RUN: spirule %s --emit=mlir --validate | FileCheck %s

!quads = memref<8xvector<4xf32>>
gpu.module @kernels {
  // CHECK-LABEL: spirv.func @through_lanes
  //   CHECK-NOT: Composite
  //   CHECK-NOT: Shuffle
  //       CHECK: spirv.Return
  gpu.func @through_lanes(%m: memref<64xf32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c9 = arith.constant 9 : index
    %x = memref.load %m[%c9] : memref<64xf32>
    %0 = vector.load %m[%c0] : memref<64xf32>, vector<6xf32>
    %1 = vector.insert %x, %0[2] : f32 into vector<6xf32>
    %2 = vector.shape_cast %1 : vector<6xf32> to vector<2x3xf32>
    %3 = vector.transpose %2, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
    %4 = vector.shape_cast %3 : vector<3x2xf32> to vector<6xf32>
    vector.store %4, %m[%c9] : memref<64xf32>, vector<6xf32>
    gpu.return
  }

  // CHECK-LABEL: spirv.func @whole_pieces
  //   CHECK-NOT: Composite
  //       CHECK: spirv.VectorShuffle [1 : i32, 0 : i32, 3 : i32, 2 : i32]
  //   CHECK-NOT: Composite
  //   CHECK-NOT: Shuffle
  //       CHECK: spirv.Return
  gpu.func @whole_pieces(%m: !quads) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %one = arith.constant 1.0 : f32
    %ones = vector.broadcast %one : f32 to vector<8xf32>
    %a = memref.load %m[%c0] : !quads
    %e:4 = vector.to_elements %a : vector<4xf32>
    %b = vector.from_elements %e#1, %e#0, %e#3, %e#2 : vector<4xf32>
    %both = vector.shuffle %a, %b [0, 1, 2, 3, 4, 5, 6, 7] : vector<4xf32>, vector<4xf32>
    %sum = arith.addf %both, %ones : vector<8xf32>
    %high = vector.extract_strided_slice %sum {offsets = [4], sizes = [4], strides = [1]} : vector<8xf32> to vector<4xf32>
    %same = vector.shuffle %a, %high [4, 5, 6, 7] : vector<4xf32>, vector<4xf32>
    memref.store %same, %m[%c1] : !quads
    gpu.return
  }

  // CHECK-LABEL: spirv.func @in_bounds
  //   CHECK-NOT: spirv.mlir.selection
  //       CHECK: spirv.Load {{.*}} vector<2xf32>
  //   CHECK-NOT: spirv.Load
  //   CHECK-NOT: spirv.mlir.selection
  //       CHECK: spirv.Return
  gpu.func @in_bounds(%m: memref<4xf32>, %out: !quads) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %c2 = arith.constant 2 : index
    %padding = arith.constant 0.0 : f32
    %0 = vector.transfer_read %m[%c2], %padding : memref<4xf32>, vector<4xf32>
    memref.store %0, %out[%c2] : !quads
    gpu.return
  }
}
