// mlir-opt reads what we print as it reads the input, in both forms, and we read what it prints.
// RUN: mlir-opt %s -o %t.expected
// RUN: spirule-opt %s | mlir-opt | diff - %t.expected
// RUN: spirule-opt %s --mlir-print-op-generic | mlir-opt | diff - %t.expected
// RUN: mlir-opt %s --mlir-print-op-generic | spirule-opt | mlir-opt | diff - %t.expected

func.func @lanes(%x: f32, %i: index, %v: vector<4xf32>, %w: vector<2xf32>, %m: vector<4x2xf32>) {
  %0 = vector.broadcast %w : vector<2xf32> to vector<3x2xf32>
  %1:2 = vector.to_elements %w : vector<2xf32>
  %2 = vector.from_elements %1#1, %1#0 : vector<2xf32>
  %3 = vector.step : vector<[4]xindex>
  %4 = vector.constant_mask [2, 1] : vector<4x2xi1>
  %5 = vector.create_mask %i : vector<i1>
  %6 = vector.extract %m[%i, 1] : f32 from vector<4x2xf32>
  %7 = vector.insert %w, %m [-1] : vector<2xf32> into vector<4x2xf32>
  %8 = vector.extract_strided_slice %m {offsets = [1], sizes = [2], strides = [1]} : vector<4x2xf32> to vector<2x2xf32>
  %9 = vector.insert_strided_slice %w, %v {offsets = [1], strides = [1]} : vector<2xf32> into vector<4xf32>
  %10 = vector.shuffle %v, %w [5, -1, 0] : vector<4xf32>, vector<2xf32>
  %11 = vector.interleave %w, %w : vector<2xf32> -> vector<4xf32>
  %12:2 = vector.deinterleave %m : vector<4x2xf32> -> vector<4x1xf32>
  %13 = vector.shape_cast %m : vector<4x2xf32> to vector<8xf32>
  %14 = vector.bitcast %m : vector<4x2xf32> to vector<4x1xi64>
  %15 = vector.transpose %m, [1, 0] : vector<4x2xf32> to vector<2x4xf32>
  %19:2 = vector.deinterleave %3 : vector<[4]xindex> -> vector<[2]xindex>
  %16 = vector.vscale
  %17 = vector.scalable.extract %3[0] : vector<2xindex> from vector<[4]xindex>
  %18 = vector.scalable.insert %17, %3[2] : vector<2xindex> into vector<[4]xindex>
  vector.print %x : f32 punctuation <comma>
  vector.print str "text"
  return
}

#same = affine_map<(i) -> (i)>
#dot = {indexing_maps = [#same, #same, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
func.func @arithmetic(%x: f32, %v: vector<4xf32>, %w: vector<2xf32>, %m: vector<4x2xf32>, %on: vector<4xi1>) {
  %0 = vector.fma %v, %v, %v : vector<4xf32>
  %1 = vector.reduction <add>, %v, %x fastmath<reassoc> : vector<4xf32> into f32
  %2 = vector.multi_reduction <maxnumf>, %m, %v [1] : vector<4x2xf32> to vector<4xf32>
  %3:2 = vector.scan <mul>, %m, %v {inclusive = false, reduction_dim = 1} : vector<4x2xf32>, vector<4xf32>
  %4 = vector.contract #dot %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  %5 = vector.outerproduct %v, %w : vector<4xf32>, vector<2xf32>
  %6 = vector.outerproduct %v, %x, %v {kind = #vector.kind<mul>} : vector<4xf32>, f32
  %7 = vector.mask %on { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %8 = vector.mask %on, %0 { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

!grid = memref<?x?xf32>
func.func @memory(%g: !grid, %t: tensor<8xf32>, %s: memref<2x4xf32>, %i: index, %x: f32,
                  %v: vector<4xf32>, %on: vector<4xi1>, %wide: vector<4x2xi1>, %at: vector<4xi32>) {
  %0 = vector.load %g[%i, %i] {alignment = 16, nontemporal = true} : !grid, vector<4xf32>
  vector.store %0, %g[%i, %i] : !grid, vector<4xf32>
  %1 = vector.maskedload %g[%i, %i], %on, %v : !grid, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %g[%i, %i], %on, %v : !grid, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %g[%i, %i], %on, %v : !grid, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %g[%i, %i], %on, %v : !grid, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %t[%i][%at], %on, %v : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %g[%i, %i][%at], %on, %v : !grid, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %4 = vector.scatter %t[%i][%at], %on, %v : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
  %5 = vector.transfer_read %g[%i, %i], %x, %wide {permutation_map = affine_map<(a, b) -> (b, a)>} : !grid, vector<2x4xf32>
  %6 = vector.transfer_read %g[%i, %i], %x : !grid, vector<f32>
  %7 = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  vector.mask %on { vector.transfer_write %v, %g[%i, %i] : vector<4xf32>, !grid } : vector<4xi1>
  %8 = vector.type_cast %s : memref<2x4xf32> to memref<vector<2x4xf32>>
  return
}

func.func @math(%x: f32, %v: vector<2xf16>, %n: i32) {
  %0 = math.exp %x fastmath<afn> : f32
  %1 = math.atan2 %v, %v : vector<2xf16>
  %2 = math.fma %x, %x, %x : f32
  %3 = math.clampf %x to [%0, %2] : f32
  %4:2 = math.sincos %v : vector<2xf16>
  %5 = math.fpowi %x, %n : f32, i32
  %6 = math.isnormal %v : vector<2xf16>
  %7 = math.ctlz %n : i32
  %8 = math.ipowi %n, %n : i32
  return
}
