// A bound past 2^32 does not fit an index.
// error: (?i)limit|too (large|long|big|many)|\bfit|exceed|32.bit|2\^3[12]
gpu.module @kernels {
  gpu.func @main(%o: memref<1xi32>) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
    %c0 = arith.constant 0 : index
    %one = arith.constant 1 : i32
    scf.forall (%i) = (0) to (4294967298) step (2147483647) {
      %x = memref.atomic_rmw addi %one, %o[%c0] : (i32, memref<1xi32>) -> i32
    }
    gpu.return
  }
}
