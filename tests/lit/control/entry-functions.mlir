// A file of functions: one is an entry point, and needs no Linkage for the public helper that it calls.
// RUN: spirule %s -o %t.spv --threads=1 && spirule %s -o %t.again --threads=3 && cmp %t.spv %t.again
// RUN: spirv-val --target-env vulkan1.1 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=Linkage --implicit-check-not=OpVariable{{.*}}Function
// RUN: spirule %s --emit=mlir | mlir-opt | FileCheck %s --check-prefix=TEXT
// CHECK: OpEntryPoint GLCompute %{{.*}} "first" %{{.*}}GlobalInvocationId
// CHECK: OpEntryPoint GLCompute %{{.*}} "second"
// CHECK: %first = OpFunction
// CHECK: OpFunctionCall %uint %place
// CHECK: OpPhi
// An entry point cannot be called, so it is inlined.
// CHECK: %second = OpFunction
// CHECK: OpFunctionCall %uint %place
// CHECK: %place = OpFunction
// TEXT: spirv.mlir.loop -> i32
#abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>

func.func @place() -> index {
  %i = gpu.global_id x
  return %i : index
}

func.func @first(%m: memref<8xi32>) attributes {spirv.entry_point_abi = #abi} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %i = call @place() : () -> index
  %x = memref.load %m[%i] : memref<8xi32>
  %y = scf.for %j = %zero to %i step %one iter_args(%a = %x) -> i32 {
    %b = arith.muli %a, %a : i32
    scf.yield %b : i32
  }
  memref.store %y, %m[%i] : memref<8xi32>
  return
}

func.func @second(%m: memref<8xi32>) attributes {spirv.entry_point_abi = #abi} {
  call @first(%m) : (memref<8xi32>) -> ()
  return
}
