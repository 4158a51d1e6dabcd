// An address of bytes needs no capability for bytes in push constants.
// RUN: spirule %s --target-env=vulkan1.2 --validate -o %t.spv \
// RUN:   --capability=Int64,PhysicalStorageBufferAddresses,StorageBuffer8BitAccess
// RUN: spirule %s --target-env=vulkan1.2 --validate -o %t.spv \
// RUN:   --capability=Int8,PhysicalStorageBufferAddresses,StorageBuffer8BitAccess

!bytes = memref<2xi8, #spirv.storage_class<PhysicalStorageBuffer>>
gpu.module @kernels {
  gpu.func @widen(%in: !bytes, %out: memref<2xi32>) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [2, 1, 1]>} {
    %i = gpu.global_id x
    %byte = memref.load %in[%i] : !bytes
    %word = arith.extsi %byte : i8 to i32
    memref.store %word, %out[%i] : memref<2xi32>
    gpu.return
  }
}
