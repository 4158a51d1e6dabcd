// Two words cannot be updated at once.
// error: Int64Atomics
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @main(%sum: memref<i64>, %x: i64) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
      %old = memref.atomic_rmw addi %x, %sum[] : (i64, memref<i64>) -> i64
      gpu.return
    }
  }
}
