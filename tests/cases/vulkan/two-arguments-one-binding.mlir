// The first argument gets binding 0 by position, and the second asks for it.
// error: (?i)binding
gpu.module @kernels {
  gpu.func @main(%a: memref<64xf32>,
                 %b: memref<64xi32> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>}) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
    %i = gpu.thread_id x
    %one = arith.constant 1065353216 : i32
    memref.store %one, %b[%i] : memref<64xi32>
    %x = memref.load %a[%i] : memref<64xf32>
    %r = arith.addf %x, %x : f32
    memref.store %r, %a[%i] : memref<64xf32>
    gpu.return
  }
}
