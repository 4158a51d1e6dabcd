// The explicit cast names its result's storage class once more in the binary.
// RUN: spirule %s -o %t.spv && spirv-val --target-env opencl2.0 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=BINARY
// RUN: spirule-opt %t.spv | FileCheck %s

// BINARY: OpGenericCastToPtrExplicit %_ptr_Workgroup_uint %{{[0-9]+}} Workgroup
// CHECK: spirv.GenericCastToPtrExplicit %{{.*}} : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, Workgroup>
spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, GenericPointer, Linkage], []> {
  spirv.func @narrow(%p: !spirv.ptr<i32, Generic>) -> !spirv.ptr<i32, Workgroup> "None" {
    %0 = spirv.GenericCastToPtrExplicit %p : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, Workgroup>
    spirv.ReturnValue %0 : !spirv.ptr<i32, Workgroup>
  }
}
