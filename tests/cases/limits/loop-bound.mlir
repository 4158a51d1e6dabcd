// A bound from 2^31 up does not fit a 32-bit index.
// error: (?i)limit|too (large|long|big|many)|\bfit|exceed|32.bit|2\^3[12]
gpu.module @kernels {
  gpu.func @main(%o: memref<1xi32>) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
    %c0 = arith.constant 0 : index
    %one = arith.constant 1 : i32
    affine.for %i = 0 to 3000000000 step 1000000000 {
      %x = memref.atomic_rmw addi %one, %o[%c0] : (i32, memref<1xi32>) -> i32
    }
    gpu.return
  }
}
