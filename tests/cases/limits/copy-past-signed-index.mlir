// A copy of 3e9 elements would count past a signed 32-bit index.
// flags: --target-env=vulkan1.2 --capability=Int8,StorageBuffer8BitAccess
// error: (?i)limit|too (large|long|big|many)|\bfit|exceed|32.bit|2\^3[12]
gpu.module @kernels {
  gpu.func @main(%a: memref<3000000000xi8>, %b: memref<3000000000xi8>) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    memref.copy %a, %b : memref<3000000000xi8> to memref<3000000000xi8>
    gpu.return
  }
}
