// A view that is made inside the branch is no candidate, and its byte shift would be lost.
// error: 'memref.view', whose type has no room for the byte shift
gpu.module @kernels {
  gpu.func @k(%bytes: memref<64xi8>, %shift: index, %which: i1) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    %c0 = arith.constant 0 : index
    %one = arith.constant 1 : i32
    %words = scf.if %which -> memref<4xi32> { // <- here
      %far = memref.view %bytes[%shift][] : memref<64xi8> to memref<4xi32>
      scf.yield %far : memref<4xi32>
    } else {
      %near = memref.view %bytes[%c0][] : memref<64xi8> to memref<4xi32>
      scf.yield %near : memref<4xi32>
    }
    memref.store %one, %words[%c0] : memref<4xi32>
    gpu.return
  }
}
