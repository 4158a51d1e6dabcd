// RUN: spirule-opt --convert-spirv-to-llvm --split-input-file --verify-diagnostics %s > %t
// RUN: mlir-opt --split-input-file %t | FileCheck %s
// RUN: spirule-opt --split-input-file %t | mlir-opt --split-input-file | FileCheck %s
// RUN: spirule-opt --convert-spirv-to-llvm=client-api=OpenCL --split-input-file --verify-diagnostics %s \
// RUN:   | FileCheck %s --check-prefix=OPENCL

// CHECK-LABEL: llvm.func @memory
spirv.func @memory(%p: !spirv.ptr<f32, CrossWorkgroup>, %q: !spirv.ptr<f32, Generic>) "Inline" {
  // CHECK-SAME: always_inline
  // CHECK: %[[X:.*]] = llvm.load volatile %arg0 {alignment = 16 : i64, nontemporal} : !llvm.ptr -> f32
  %x = spirv.Load "CrossWorkgroup" %p ["Volatile|Aligned|Nontemporal", 16] : f32
  // CHECK: llvm.store %[[X]], %arg0 : f32, !llvm.ptr
  spirv.Store "CrossWorkgroup" %p, %x : f32
  // OPENCL: llvm.addrspacecast %arg0 : !llvm.ptr<1> to !llvm.ptr<4>
  %0 = spirv.PtrCastToGeneric %p : !spirv.ptr<f32, CrossWorkgroup> to !spirv.ptr<f32, Generic>
  // OPENCL: llvm.addrspacecast %arg1 : !llvm.ptr<4> to !llvm.ptr<3>
  %1 = spirv.GenericCastToPtr %q : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Workgroup>
  // OPENCL: llvm.addrspacecast %arg1 : !llvm.ptr<4> to !llvm.ptr<1>
  %2 = spirv.GenericCastToPtrExplicit %q : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, CrossWorkgroup>
  spirv.Return
}

// CHECK-LABEL: llvm.func @layouts
// CHECK-SAME: !llvm.struct<packed (i8, i32)>, %{{.*}}: !llvm.struct<(i8, ptr, array<0 x i32>)>
spirv.func @layouts(%a: !spirv.struct<(i8, si32)>,
                    %b: !spirv.struct<(i8 [0], !spirv.ptr<i8, Function> [8], !spirv.rtarray<ui32, stride=4> [16])>,
                    %p: !spirv.ptr<!spirv.struct<(f32 [0], vector<4xf32> [4])>, StorageBuffer>,
                    %q: !spirv.ptr<!spirv.struct<(i8, !spirv.ptr<i8, Function>)>, Function>) "None" {
  %one = spirv.Constant 1 : i32
  // CHECK: llvm.mlir.constant(4 : i64)
  // CHECK: llvm.getelementptr {{.*}} -> !llvm.ptr, i8
  %at = spirv.AccessChain %p[%one] : !spirv.ptr<!spirv.struct<(f32 [0], vector<4xf32> [4])>, StorageBuffer>, i32 -> !spirv.ptr<vector<4xf32>, StorageBuffer>
  // CHECK: llvm.load %{{.*}} {alignment = 4 : i64} : !llvm.ptr -> vector<4xf32>
  %v = spirv.Load "StorageBuffer" %at : vector<4xf32>
  // CHECK: llvm.load %arg3 : !llvm.ptr -> !llvm.struct<packed (i8, ptr)>
  %s = spirv.Load "Function" %q : !spirv.struct<(i8, !spirv.ptr<i8, Function>)>
  spirv.Return
}

// CHECK-LABEL: llvm.func @flags
spirv.func @flags(%a: i32, %c: i1) -> i32 "None" {
  // CHECK: llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
  %0 = spirv.IAdd %a, %a {no_signed_wrap, no_unsigned_wrap} : i32
  // CHECK: llvm.shl %arg0, %arg0 overflow<nuw> : i32
  %1 = spirv.ShiftLeftLogical %a, %a {no_unsigned_wrap} : i32, i32
  // CHECK: llvm.mlir.undef : i32
  %2 = spirv.Undef : i32
  spirv.KHR.AssumeTrue %c
  // CHECK: llvm.cond_br %arg1 weights([3, 1]), ^bb1, ^bb2
  spirv.BranchConditional %c [3, 1], ^done, ^never
^done:
  spirv.ReturnValue %0 : i32
^never:
  // CHECK: llvm.unreachable
  spirv.Unreachable
}

// -----

// CHECK-LABEL: module @lib
// CHECK: llvm.mlir.global external constant @__spv__lib_run_execution_mode_info_17() {{.*}} : !llvm.struct<(i32, array<3 x i32>)>
spirv.module @lib Logical GLSL450 {
  spirv.SpecConstant @width = 8 : i32
  spirv.SpecConstantComposite @size (@width, @width) : vector<2xi32>
  // CHECK: llvm.mlir.global external @lib_data_descriptor_set1_binding2() {addr_space = 0 : i32} : i32
  spirv.GlobalVariable @data bind(1, 2) : !spirv.ptr<i32, StorageBuffer>
  // CHECK: llvm.mlir.global private @count()
  // CHECK-NEXT: llvm.mlir.constant(8 : i32)
  spirv.GlobalVariable @count initializer(@width) : !spirv.ptr<i32, Private>
  // CHECK: llvm.func @run
  spirv.func @run() "None" {
    // CHECK: llvm.mlir.addressof @lib_data_descriptor_set1_binding2
    %data = spirv.mlir.addressof @data : !spirv.ptr<i32, StorageBuffer>
    // CHECK-COUNT-2: llvm.mlir.constant(8 : i32)
    %size = spirv.mlir.referenceof @size : vector<2xi32>
    // CHECK: llvm.mlir.constant(dense<[-1, 2]> : vector<2xi8>)
    %bytes = spirv.Constant dense<[255, 2]> : vector<2xui8>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @run
  spirv.ExecutionMode @run "LocalSize", 8, 1, 1
}

// -----

spirv.func @unloadable(%p: !spirv.ptr<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba32f>, UniformConstant>) "None" {
  // expected-error @below {{failed to legalize operation 'spirv.Load'}}
  %0 = spirv.Load "UniformConstant" %p : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba32f>
  spirv.Return
}

// -----

spirv.func @broadcast(%x: f32, %lane: i32) "None" {
  // expected-error @below {{failed to legalize operation 'spirv.GroupBroadcast'}}
  %0 = spirv.GroupBroadcast <Subgroup> %x, %lane : f32, i32
  spirv.Return
}
