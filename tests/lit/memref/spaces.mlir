// RUN: spirule-opt --allow-unregistered-dialect --map-memref-spirv-storage-class %s \
// RUN:   | FileCheck %s -DGLOBAL=StorageBuffer -DCONSTANT=Uniform
// RUN: spirule-opt --allow-unregistered-dialect --map-memref-spirv-storage-class=client-api=opencl %s \
// RUN:   | FileCheck %s -DGLOBAL=CrossWorkgroup -DCONSTANT=UniformConstant
// RUN: echo 'func.func private @f(memref<f32, 2>)' \
// RUN:   | not spirule-opt --map-memref-spirv-storage-class 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: 1:1: error: failed to legalize memory space

// CHECK: memref.global @g : memref<2xf32, #spirv.storage_class<[[CONSTANT]]>>
memref.global @g : memref<2xf32, 4>

// CHECK: @f(%arg0: memref<*xf32, #spirv.storage_class<[[GLOBAL]]>>
// CHECK: {held = [memref<i1, #spirv.storage_class<Workgroup>>]}
// CHECK-SAME: -> (memref<i8, #spirv.storage_class<Function>>, memref<i8, #spirv.storage_class<Image>>)
func.func @f(%m: memref<*xf32>) {
  %0:2 = "other.op"() {held = [memref<i1, 3>]}
      : () -> (memref<i8, #gpu.address_space<private>>, memref<i8, #spirv.storage_class<Image>>)
  return
}
