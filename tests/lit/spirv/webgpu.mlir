// RUN: spirule %s --module=sizes --target-env=webgpu --scalars=push-constants --validate \
// RUN:   --emit=mlir | FileCheck %s --implicit-check-not=PushConstant \
// RUN:   --implicit-check-not=non_readable --implicit-check-not=no_contraction
// RUN: spirule %s --module=sizes --target-env=webgpu --fast-math --emit=mlir \
// RUN:   | FileCheck %s --check-prefix=FAST
// RUN: not spirule %s --module=sizes --target-env=webgpu --capability=Int64 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CAPABILITY
// RUN: not spirule %s --module=product --target-env=webgpu 2>&1 | FileCheck %s --check-prefix=ATOMIC
// RUN: not spirule %s --module=pushed --target-env=webgpu 2>&1 | FileCheck %s --check-prefix=PUSHED
// RUN: spirule %s --module=sizes --target-env=webgpu -o /dev/null --reflect=- \
// RUN:   | %python -m json.tool --compact | FileCheck %s --check-prefix=REFLECTED

// REFLECTED: "sizes":[{"in":"binding","set":0,"binding":3,"offset":0,"size":4},
// The sizes and the f32 are in the uniform buffer. The byte keeps its own.
// CHECK-DAG: bind(0, 3) : !spirv.ptr<!spirv.struct<(i32 [0], i32 [4], {{.*}}f32 [{{[0-9]+}}]){{.*}}, Uniform>
// CHECK-DAG: bind(0, 2) {{.*}}StorageBuffer>
// CHECK-DAG: NumWorkgroups
// FAST-NOT: NumWorkgroups
// CAPABILITY: error: WebGPU has no capability Int64
// ATOMIC: error: {{.*}}WebGPU has this atomic update only if
// PUSHED: error: {{.*}}WebGPU has no push constants
module attributes {gpu.container_module} {
  gpu.module @sizes {
    gpu.func @main(%out: memref<?x?xf32>, %scale: f32, %byte: i8) kernel
        attributes {known_block_size = array<i32: 8, 1, 1>} {
      %i = gpu.global_id x
      %x = arith.sitofp %byte : i8 to f32
      %y = arith.mulf %x, %scale : f32
      memref.store %y, %out[%i, %i] : memref<?x?xf32>
      gpu.return
    }
  }
  gpu.module @product {
    gpu.func @main(%all: memref<i32>, %x: i32) kernel
        attributes {known_block_size = array<i32: 8, 1, 1>} {
      %old = memref.atomic_rmw muli %x, %all[] : (i32, memref<i32>) -> i32
      gpu.return
    }
  }
  gpu.module @pushed {
    gpu.func @main(%out: memref<i8>,
                   %x: i8 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), PushConstant>})
        kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
      memref.store %x, %out[] : memref<i8>
      gpu.return
    }
  }
}
