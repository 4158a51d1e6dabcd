// Emulated halves that are only moved stay words, also where each is unpacked apart.
// valid: vulkan1.1
// lacks: (Unp|P)ackHalf2x16
!Tile = memref<64x4xf16, #gpu.address_space<workgroup>>
gpu.module @kernels {
  gpu.func @mirror(%from: memref<64x4xf16>, %to: memref<64x4xf16>) workgroup(%tile: !Tile) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
    %c0 = arith.constant 0 : index
    %last = arith.constant 63 : index
    %i = gpu.thread_id x
    %far = arith.subi %last, %i : index
    %row = vector.load %from[%i, %c0] : memref<64x4xf16>, vector<4xf16>
    vector.store %row, %tile[%i, %c0] : !Tile, vector<4xf16>
    gpu.barrier
    %other = vector.load %tile[%far, %c0] : !Tile, vector<4xf16>
    vector.store %other, %to[%i, %c0] : memref<64x4xf16>, vector<4xf16>
    gpu.return
  }
}
