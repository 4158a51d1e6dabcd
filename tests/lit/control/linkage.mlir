// A file of functions exports the public ones, and imports those that it only declares.
// RUN: spirule %s --target-env=spv1.5 --capability=Linkage,Int64,PhysicalStorageBufferAddresses -o %t.spv
// RUN: spirv-val %t.spv && spirv-dis %t.spv | FileCheck %s --implicit-check-not=unused
// RUN: not spirule %s --target-env=vulkan1.1 -o %t.spv 2>&1 | FileCheck %s --check-prefix=VULKAN
// CHECK-DAG: OpDecorate %{{.*}} LinkageAttributes "outside" Import
// CHECK-DAG: OpDecorate %{{.*}} LinkageAttributes "twice" Export
// CHECK-DAG: OpDecorate %{{.*}} LinkageAttributes "first" Export
// CHECK-DAG: OpDecorate %{{.*}} Aliased
// VULKAN: linkage.mlir:[[@LINE+2]]:1: error:
// VULKAN: exporting a function needs the capability Linkage
func.func @twice(%x: f32) -> f32 {
  %y = call @outside(%x) : (f32) -> f32
  %z = arith.addf %y, %y : f32
  return %z : f32
}
func.func private @outside(f32) -> f32
func.func private @unused() { return }
func.func @first(%m: memref<4xf32, #spirv.storage_class<PhysicalStorageBuffer>>) -> f32 {
  %zero = arith.constant 0 : index
  %x = memref.load %m[%zero] : memref<4xf32, #spirv.storage_class<PhysicalStorageBuffer>>
  return %x : f32
}
