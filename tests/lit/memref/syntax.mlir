// Both forms of every memref, tensor and affine op mean to mlir-opt what the input means.
// RUN: mlir-opt %s > %t.expected
// RUN: spirule-opt %s | mlir-opt | diff - %t.expected
// RUN: spirule-opt --mlir-print-op-generic %s | mlir-opt | diff - %t.expected
// RUN: mlir-opt --mlir-print-op-generic %s | spirule-opt | mlir-opt | diff - %t.expected

!any = memref<?x?xf32, strided<[?, ?], offset: ?>>

memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 16 : i64}
memref.global @scratch : memref<2xf32, 3> = uninitialized
memref.global @elsewhere : memref<f32>

func.func @accesses(%m: memref<4x?xf32>, %tag: memref<1xi32>, %i: index, %x: f32) {
  %0 = memref.load %m[%i, %i] {alignment = 8, nontemporal = true} : memref<4x?xf32>
  memref.store %0, %m[%i, %i] : memref<4x?xf32>
  %1 = memref.atomic_rmw addf %x, %m[%i, %i] : (f32, memref<4x?xf32>) -> f32
  %2 = memref.generic_atomic_rmw %m[%i, %i] : memref<4x?xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  }
  memref.copy %m, %m : memref<4x?xf32> to memref<4x?xf32>
  memref.prefetch %m[%i, %i], write, locality<1>, data : memref<4x?xf32>
  memref.prefetch %m[%i, %i], read, locality<0>, instr : memref<4x?xf32>
  memref.dma_start %m[%i, %i], %m[%i, %i], %i, %tag[%i], %i, %i
      : memref<4x?xf32>, memref<4x?xf32>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  return
}

func.func @allocation(%n: index) {
  %0 = memref.alloc(%n) {alignment = 64} : memref<?xf32>
  %1 = memref.alloca()[%n] : memref<4xf32, strided<[1], offset: ?>>
  %2 = memref.realloc %0(%n) : memref<?xf32> to memref<?xf32>
  memref.dealloc %2 : memref<?xf32>
  %3 = memref.alloca_scope -> (index) {
    memref.alloca_scope.return %n : index
  }
  memref.alloca_scope {
  }
  %4 = memref.get_global @table : memref<2xi32>
  return
}

func.func @views(%m: memref<4x6xf32>, %bytes: memref<96xi8>, %shape: memref<1xi32>, %i: index) {
  %0 = memref.cast %m : memref<4x6xf32> to !any
  %1 = memref.memory_space_cast %m : memref<4x6xf32> to memref<4x6xf32, 1>
  %2 = memref.assume_alignment %m, 16 : memref<4x6xf32>
  %3:2 = memref.distinct_objects %m, %bytes : memref<4x6xf32>, memref<96xi8>
  %4 = memref.subview %0[1, %i] [%i, %i] [2, %i] : !any to !any
  %5 = memref.reinterpret_cast %m to offset: [%i], sizes: [%i, %i], strides: [%i, %i]
      : memref<4x6xf32> to !any
  %6 = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32> into memref<24xf32>
  %7 = memref.expand_shape %6 [[0, 1]] output_shape [3, 8] : memref<24xf32> into memref<3x8xf32>
  %8 = memref.reshape %m(%shape) : (memref<4x6xf32>, memref<1xi32>) -> memref<?xf32>
  %9 = memref.transpose %0 (i, j) -> (j, i) : !any to !any
  %10 = memref.view %bytes[%i][%i] : memref<96xi8> to memref<?xf32>
  %11 = memref.dim %0, %i : !any
  %12 = memref.rank %0 : !any
  %13:4 = memref.extract_strided_metadata %6 : memref<24xf32> -> memref<f32>, index, index, index
  %14 = memref.extract_aligned_pointer_as_index %0 : !any -> index
  return
}

func.func @tensors(%x: f32, %i: index) {
  %0 = tensor.from_elements %x, %x : tensor<2xf32>
  %1 = tensor.extract %0[%i] : tensor<2xf32>
  %2 = tensor.insert %1 into %0[%i] : tensor<2xf32>
  %3 = tensor.splat %x[%i] : tensor<?xf32>
  %4 = tensor.empty(%i) : tensor<?x2xf32>
  %5 = tensor.cast %0 : tensor<2xf32> to tensor<*xf32>
  %6 = tensor.collapse_shape %4 [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  %7 = tensor.expand_shape %6 [[0, 1]] output_shape [%i, 2] : tensor<?xf32> into tensor<?x2xf32>
  %8 = tensor.dim %7, %i : tensor<?x2xf32>
  %9 = tensor.rank %5 : tensor<*xf32>
  return
}

func.func @affine(%m: memref<9x9xf32>, %n: index, %x: f32) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 2 + s0)>(%n)[%n]
  %1 = affine.min affine_map<(d0) -> (d0, 4)>(%n)
  %2 = affine.max affine_map<()[s0] -> (s0, 4)>()[%n]
  %3 = affine.for %i = 1 to %n step 2 iter_args(%sum = %x) -> (f32) {
    affine.for %j = max affine_map<(d0) -> (d0, 2)>(%i) to affine_map<(d0) -> (d0 + 1)>(%i) {
      affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 mod 2 == 0)>(%j)[%n] {
        affine.store %x, %m[%i + 1, %j - symbol(%n)] : memref<9x9xf32>
      }
    }
    %v = affine.if affine_set<(d0) : (d0 == 0)>(%i) -> f32 {
      %loaded = affine.load %m[%i, 3] : memref<9x9xf32>
      affine.yield %loaded : f32
    } else {
      affine.yield %sum : f32
    }
    affine.yield %v : f32
  }
  %4:3 = affine.delinearize_index %n into (%n, 4) : index, index, index
  %5 = affine.linearize_index disjoint [%4#0, %4#1] by (2, %n) : index
  return
}

func.func @slices(%t: tensor<4x6xf32>, %d: tensor<?x6xf32>, %rows: tensor<3x1xi8>, %i: index,
                  %shape: tensor<1xindex>, %x: f32) {
  %0 = tensor.extract_slice %t[1, %i] [1, %i] [1, 2] : tensor<4x6xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %t[%i, 0] [%i, 1] [1, 1] : tensor<?xf32> into tensor<4x6xf32>
  %2 = tensor.pad %t nofold low[1, %i] high[2, 0] {
  ^bb0(%a: index, %b: index):
    tensor.yield %x : f32
  } {note} : tensor<4x6xf32> to tensor<7x?xf32>
  %3 = tensor.concat dim(0) %t, %d : (tensor<4x6xf32>, tensor<?x6xf32>) -> tensor<9x6xf32>
  %4 = tensor.reshape %t(%shape) : (tensor<4x6xf32>, tensor<1xindex>) -> tensor<?xf32>
  %5 = tensor.bitcast %t : tensor<4x6xf32> to tensor<4x6xui32>
  %6 = tensor.gather %t[%rows] gather_dims([1]) : (tensor<4x6xf32>, tensor<3x1xi8>) -> tensor<3x4xf32>
  %7 = tensor.scatter %6 into %t[%rows] scatter_dims([1]) unique
      : (tensor<3x4xf32>, tensor<4x6xf32>, tensor<3x1xi8>) -> tensor<4x6xf32>
  %8 = tensor.generate %i {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %9 = scf.forall (%a) in (4) shared_outs(%out = %t) -> tensor<4x6xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %out[%a, 0] [1, %i] [1, 1]
          : tensor<?xf32> into tensor<4x6xf32>
    }
  }
  return
}

func.func @parallel(%m: memref<9x9xf32>, %tag: memref<1xi32>, %n: index, %k: index, %s: si8) {
  %0:2 = affine.parallel (%i, %j) = (max(0, symbol(%n)), %k) to (min(8, %k + 2, symbol(%n)), 4)
      step (1, 2) reduce ("addf", "maxs") -> (f32, si8) {
    %v = affine.load %m[%i, %j] : memref<9x9xf32>
    affine.yield %v, %s : f32, si8
  }
  affine.parallel (%i, %j) = (0, 1) to (4, 5) {
    affine.prefetch %m[%i, %j + 1], write, locality<2>, instr : memref<9x9xf32>
    affine.dma_start %m[%i, 0], %m[%j, symbol(%n)], %tag[0], %n, %k, %k
        : memref<9x9xf32>, memref<9x9xf32>, memref<1xi32>
    affine.dma_wait %tag[%i], %n : memref<1xi32>
  } {note}
  affine.parallel () = () to () {
  }
  return
}
