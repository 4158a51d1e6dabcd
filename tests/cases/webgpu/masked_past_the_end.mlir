// The last two lanes are never on, and naga would reject their indices.
// flags: --target-env=webgpu -O0
// valid: vulkan1.1
// has: OpAccessChain \S+ %main_arg_0 %uint_0 %uint_5\b
// lacks: OpAccessChain \S+ %main_arg_0 %uint_0 %uint_[67]\b
gpu.module @kernels {
  gpu.func @main(%from: memref<6xi32>, %to: memref<4xi32>, %count: index) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %zeros = arith.constant dense<0> : vector<4xi32>
    %mask = vector.create_mask %count : vector<4xi1>
    %row = vector.maskedload %from[%c4], %mask, %zeros
        : memref<6xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
    vector.store %row, %to[%c0] : memref<4xi32>, vector<4xi32>
    gpu.return
  }
}
