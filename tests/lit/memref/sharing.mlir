// What a barrier needs of memory, under each of the two memory models.
// DEFINE: %{compile} = spirule --target-env=vulkan1.3 --extension=SPV_KHR_cooperative_matrix \
// DEFINE:   --capability=CooperativeMatrixKHR

// RUN: sed '/MATRIX/d' %s > %t.mlir
// RUN: %{compile} %t.mlir --emit=mlir | FileCheck %s --check-prefix=GLSL \
// RUN:   --implicit-check-not=oherent --implicit-check-not=NonPrivate --implicit-check-not=MakeVisible
// RUN: %{compile} %t.mlir -o %t.spv && spirv-val --target-env vulkan1.3 %t.spv
// RUN: spirv-dis %t.spv | grep -c Coherent | FileCheck %s --check-prefix=BINARY
// BINARY: 2

// RUN: %{compile} %s --emit=mlir | FileCheck %s --check-prefix=VULKAN --implicit-check-not=oherent
// The route that keeps no function in memory gives the same.
// RUN: %{compile} %s -o %t.spv && spirule %t.spv --emit=mlir \
// RUN:   | FileCheck %s --check-prefix=VULKAN --implicit-check-not=oherent

!row = memref<64xf32>
!address = memref<64xf32, #spirv.storage_class<PhysicalStorageBuffer>>
!matrix = !gpu.mma_matrix<8x8xf32, "COp">

// GLSL: spirv.module {{.*}}GLSL450
// VULKAN: spirv.module {{.*}}Vulkan
gpu.module @m {
  func.func @wait() {
    gpu.barrier
    return
  }

  // Only what is written on one side and touched on the other is coherent, if only through a view.
  // GLSL: spirv.GlobalVariable @shares_arg_1 {{.*}}{aliased, coherent, non_readable}
  // GLSL: spirv.Bitcast {{.*}}[0, Coherent]
  // GLSL: spirv.AccessChain {{.*}}[0, Coherent]
  // VULKAN: spirv.Load "StorageBuffer" {{.*}}["NonPrivatePointer"]
  // VULKAN: spirv.Store "Workgroup" {{.*}}["NonPrivatePointer"]
  // VULKAN: spirv.Store "StorageBuffer" {{.*}}["NonPrivatePointer"]
  // VULKAN: spirv.ControlBarrier {{.*}}MakeAvailable|MakeVisible
  // VULKAN: spirv.Load "Workgroup" {{.*}}["NonPrivatePointer"]
  // VULKAN: spirv.Store "StorageBuffer" {{.*}}["NonPrivatePointer"]
  // VULKAN: spirv.Store "PhysicalStorageBuffer" {{.*}}["Aligned|NonPrivatePointer", 4]
  gpu.func @shares(%read: !row, %written: !row, %address: !address)
      workgroup(%tile: memref<64xf32, 3>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %i = gpu.thread_id x
    %from = memref.cast %read : !row to memref<?xf32>
    %to = memref.cast %written : !row to memref<?xf32>
    %v = memref.load %from[%i] : memref<?xf32>
    memref.store %v, %tile[%i] : memref<64xf32, 3>
    memref.store %v, %to[%i] : memref<?xf32>
    func.call @wait() : () -> ()
    %w = affine.load %tile[0] : memref<64xf32, 3>
    memref.store %w, %to[%i] : memref<?xf32>
    memref.store %w, %address[%i] : !address
    gpu.return
  }

  // A kernel without a barrier needs nothing, but its matrix changes the other's model.
  // VULKAN: CooperativeMatrixLoad {{.*}}NonPrivatePointer
  // VULKAN: CooperativeMatrixStore {{.*}}NonPrivatePointer
  gpu.func @alone(%a: !row) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %i = gpu.block_id x
    %one = arith.constant 1.0 : f32
    memref.store %one, %a[%i] : !row
    %m = gpu.subgroup_mma_load_matrix %a[%i] {leadDimension = 8 : index} : !row -> !matrix // MATRIX
    gpu.subgroup_mma_store_matrix %m, %a[%i] {leadDimension = 8 : index} : !matrix, !row // MATRIX
    gpu.return
  }
}
