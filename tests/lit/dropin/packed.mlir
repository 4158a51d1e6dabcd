// A store to a packed element is mlir-opt's, byte for byte, but for an order that Vulkan rejects.
// RUN: mlir-opt --convert-memref-to-spirv --cse %s | mlir-opt | sed s/AcquireRelease/None/ > %t
// RUN: spirule-opt --convert-memref-to-spirv --cse %s | mlir-opt | diff %t -

!byte = memref<i8, #spirv.storage_class<StorageBuffer>>
module attributes {spirv.target_env = #spirv.target_env<
  #spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  func.func @store(%m: !byte, %x: i8) {
    memref.store %x, %m[] : !byte
    return
  }
}
