// What SPIR-V cannot do is refused, with the reason in the first line.
// RUN: rm -f %t
// RUN: not spirule %s -o %t.spv --module=no_size 2>> %t
// RUN: not spirule %s -o %t.spv --module=unranked 2>> %t
// RUN: not spirule %s -o %t.spv --module=shared_argument 2>> %t
// RUN: not spirule %s -o %t.spv --module=tiled 2>> %t
// RUN: not spirule %s -o %t.spv --module=heap -O0 2>> %t
// RUN: not spirule %s -o %t.spv --module=two_buffers 2>> %t
// RUN: not spirule %s -o %t.spv --module=address 2>> %t
// RUN: not spirule %s -o %t.spv --module=uniform 2>> %t
// RUN: not spirule %s -o %t.spv --module=writable 2>> %t
// RUN: not spirule %s -o %t.spv --module=initialised 2>> %t
// RUN: not spirule %s -o %t.spv --module=declared 2>> %t
// RUN: FileCheck %s < %t

#abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>

gpu.module @no_size {
  // CHECK: :[[@LINE+1]]:3: error: {{.*}}no workgroup size; add `spirv.entry_point_abi
  gpu.func @main() kernel {
    gpu.return
  }
}

gpu.module @unranked {
  // CHECK: error: {{.*}}must be a number, a vector or a ranked memref
  gpu.func @main(%m: memref<*xf32>) kernel attributes {spirv.entry_point_abi = #abi} {
    gpu.return
  }
}

gpu.module @shared_argument {
  // CHECK: error: cannot compile 'gpu.func': workgroup memory that is an argument needs a static
  gpu.func @main(%m: memref<?xf32, 3>) kernel attributes {spirv.entry_point_abi = #abi} {
    gpu.return
  }
}

gpu.module @tiled {
  // CHECK: error: {{.*}}--normalize-memrefs
  gpu.func @main(%m: memref<8xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>>) kernel
      attributes {spirv.entry_point_abi = #abi} {
    gpu.return
  }
}

gpu.module @heap {
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}a kernel has no heap
  gpu.func @main(%n: index) kernel attributes {spirv.entry_point_abi = #abi} {
    %0 = memref.alloc(%n) : memref<?xf32>
    gpu.return
  }
}

gpu.module @two_buffers {
  // CHECK: error: {{.*}}both must be views of one
  gpu.func @main(%c: i1, %a: memref<f32>, %b: memref<f32>) kernel
      attributes {spirv.entry_point_abi = #abi} {
    %0 = arith.select %c, %a, %b : memref<f32>
    %1:2 = memref.extract_strided_metadata %0 : memref<f32> -> memref<f32>, index
    gpu.return
  }
}

gpu.module @address {
  // CHECK: error: {{.*}}only a PhysicalStorageBuffer memref has an address
  gpu.func @main(%a: memref<f32>) kernel attributes {spirv.entry_point_abi = #abi} {
    %0 = memref.extract_aligned_pointer_as_index %a : memref<f32> -> index
    gpu.return
  }
}

gpu.module @uniform {
  // CHECK: error: {{.*}}the memory is read-only
  gpu.func @main(%x: f32, %a: memref<f32, 4>) kernel attributes {spirv.entry_point_abi = #abi} {
    memref.store %x, %a[] : memref<f32, 4>
    gpu.return
  }
}

gpu.module @writable {
  memref.global @counter : memref<i32> = dense<0>
  // CHECK: error: {{.*}}no writable global on the device
  gpu.func @main() kernel attributes {spirv.entry_point_abi = #abi} {
    %0 = memref.get_global @counter : memref<i32>
    gpu.return
  }
}

gpu.module @initialised {
  memref.global @preset : memref<i32, 3> = dense<0>
  // CHECK: error: {{.*}}workgroup memory cannot have an initial value
  gpu.func @main() kernel attributes {spirv.entry_point_abi = #abi} {
    %0 = memref.get_global @preset : memref<i32, 3>
    gpu.return
  }
}

gpu.module @declared {
  memref.global @external : memref<i32>
  // CHECK: error: {{.*}}the global has no value in this module
  gpu.func @main() kernel attributes {spirv.entry_point_abi = #abi} {
    %0 = memref.get_global @external : memref<i32>
    gpu.return
  }
}
