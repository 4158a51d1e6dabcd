// An access chain may add up its byte offset in 32 bits (VUID-RuntimeSpirv-None-10834), and this
// one is 6e9.
// flags: --target-env=vulkan1.3 --capability=Int64
// error: (?i)limit|too (large|long|big|many)|\bfit|exceed|32.bit|2\^3[12]|4 Gi?B
!huge = memref<2000000000xf32, #spirv.storage_class<PhysicalStorageBuffer>>
gpu.module @kernels {
  gpu.func @main(%a: !huge) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    %i = arith.constant 1500000000 : index
    %zero = arith.constant 0.0 : f32
    memref.store %zero, %a[%i] : !huge
    gpu.return
  }
}
