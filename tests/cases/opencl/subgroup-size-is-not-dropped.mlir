// A kernel cannot ask for subgroups of 32 on a target that has no way to say so.
// flags: --target-env=opencl2.1
// error: (?i)subgroup
gpu.module @kernels {
  gpu.func @main(%a: memref<64xf32>, %o: memref<64xf32>) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1], subgroup_size = 32>} {
    %i = gpu.thread_id x
    %x = memref.load %a[%i] : memref<64xf32>
    %r = gpu.subgroup_reduce add %x uniform : (f32) -> f32
    memref.store %r, %o[%i] : memref<64xf32>
    gpu.return
  }
}
