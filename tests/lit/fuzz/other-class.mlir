// A pointer cannot be returned as one of another storage class.
// RUN: not spirule %s --target-env=opencl2.0 --capability=Linkage -o %t.spv 2>&1 | FileCheck %s
// CHECK: error: {{.*}}another storage class than its type says

func.func @f(%global: memref<4xf32>) -> memref<4xf32, #gpu.address_space<workgroup>> {
  %local = memref.memory_space_cast %global
      : memref<4xf32> to memref<4xf32, #gpu.address_space<workgroup>>
  return %local : memref<4xf32, #gpu.address_space<workgroup>>
}
