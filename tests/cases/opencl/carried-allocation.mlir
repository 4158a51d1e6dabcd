// Each round allocates anew, and reads the last round's buffer. One variable cannot be both.
// flags: --target-env=opencl2.0
// error: (?i)alloc
!pair = memref<2xi32, #gpu.address_space<private>>
gpu.module @kernels {
  gpu.func @main(%o: memref<2xi32>, %rounds: index) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %first = memref.alloc() : !pair
    memref.store %zero, %first[%c0] : !pair
    memref.store %one, %first[%c1] : !pair
    %last = scf.for %i = %c0 to %rounds step %c1 iter_args(%old = %first) -> !pair {
      %new = memref.alloc() : !pair
      %a = memref.load %old[%c1] : !pair
      memref.store %a, %new[%c0] : !pair
      %b = memref.load %old[%c0] : !pair
      memref.store %b, %new[%c1] : !pair
      scf.yield %new : !pair
    }
    %r = memref.load %last[%c0] : !pair
    memref.store %r, %o[%c0] : memref<2xi32>
    gpu.return
  }
}
