// The constants go last, so three neighbours share one product.
// valid: vulkan1.1
// lacks: OpIMul(?s:.*)OpIMul
// lacks: (OpIAdd(?s:.*)){4}
gpu.module @kernels {
  gpu.func @main(%a: memref<99x99xf32>, %b: memref<64xf32>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %y = gpu.block_id x
    %c1 = arith.constant 1 : index
    %down = arith.addi %y, %c1 : index
    %right = arith.addi %t, %c1 : index
    %0 = memref.load %a[%y, %t] : memref<99x99xf32>
    %1 = memref.load %a[%down, %t] : memref<99x99xf32>
    %2 = memref.load %a[%y, %right] : memref<99x99xf32>
    %3 = math.fma %0, %1, %2 fastmath<fast> : f32
    memref.store %3, %b[%t] : memref<64xf32>
    gpu.return
  }
}
