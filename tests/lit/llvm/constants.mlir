// RUN: spirule-opt --convert-spirv-to-llvm %s | FileCheck %s --check-prefix=PASS
// PASS: llvm.mlir.constant(4 : i32)
// PASS: llvm.mul

// A mode of constants gives the size, and an array of descriptors is a table of addresses.
// RUN: sed 's,^//CPU,,' %s | spirule - --emit=llvm | FileCheck %s --check-prefix=CPU
// CPU: %[[TABLE:.*]] = llvm.load %{{.*}} : !llvm.ptr -> !llvm.ptr
// CPU: %[[ENTRY:.*]] = llvm.getelementptr %[[TABLE]]
// CPU: llvm.load %[[ENTRY]] : !llvm.ptr -> !llvm.ptr
// CPU: @main_workgroup_size(dense<[4, 1, 1]>

// RUN: sed 's,^//CPU,,; /SubgroupsPer/d' %s | spirule - --target-env=spv1.6 -o - | spirv-dis \
// RUN:   | FileCheck %s --check-prefix=BINARY
// BINARY: Version: 1.3
// BINARY: OpTypeArray %uint %n

// RUN: sed 's,^//MATRIX,,' %s | not spirule - --emit=llvm 2>&1 | FileCheck %s --check-prefix=MATRIX
// MATRIX: <stdin>:[[@LINE+16]]:{{.*}} cannot hold a cooperative matrix
!blocks = !spirv.ptr<!spirv.array<2 x !spirv.struct<(i32 [0]), Block>>, StorageBuffer>
spirv.module Logical GLSL450 {
  spirv.SpecConstant @n spec_id(0) = 4 : i32
//CPU spirv.GlobalVariable @blocks bind(0, 0) : !blocks
//CPU spirv.GlobalVariable @tile : !spirv.ptr<!spirv.array<@n x i32>, Workgroup>
  spirv.func @main() "None" {
    %n = spirv.mlir.referenceof @n : i32
    %square = spirv.SpecConstantOperation wraps "spirv.IMul"(%n, %n) : (i32, i32) -> i32
//CPU %blocks = spirv.mlir.addressof @blocks : !blocks
//CPU %zero = spirv.Constant 0 : i32
//CPU %word = spirv.InBoundsAccessChain %blocks[%zero, %zero] : !blocks, i32, i32
//CPU spirv.Store "StorageBuffer" %word, %square : i32
    spirv.Return
  }
  spirv.func @unused() "None" {
//MATRIX %m = spirv.Variable : !spirv.ptr<!spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>, Function>
    spirv.Return
  }
//CPU spirv.EntryPoint "GLCompute" @main
//CPU spirv.ExecutionModeId @main "LocalSizeId" [@n, 1 : i32, 1 : i32]
//CPU spirv.ExecutionModeId @main "SubgroupsPerWorkgroupId" [@n]
}
