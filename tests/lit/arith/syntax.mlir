// Both text forms of every kind of op are MLIR's.
// RUN: mlir-opt %s | grep . > %t.expected
// RUN: spirule-opt %s | grep . | diff %t.expected -
// RUN: spirule-opt --mlir-print-op-generic %s | mlir-opt | grep . | diff %t.expected -
// RUN: mlir-opt --mlir-print-op-generic %s | spirule-opt | grep . | diff %t.expected -

func.func @arith(%i: i32, %f: f32, %v: vector<2xi1>, %t: tensor<?xf16>, %m: memref<2xi32>,
                 %p: i1, %s: f8E8M0FNU, %e: f4E2M1FN) {
  %0 = arith.constant -3 : i8
  %1 = arith.constant {tag} 4 : index
  %2 = arith.constant true
  %3 = arith.constant dense<[1.0, 2.5]> : vector<2xbf16>
  %sparse = arith.constant sparse<1, 7> : tensor<3xi8>
  %blob = arith.constant dense_resource<absent> : tensor<3xi8>
  %4 = arith.addi %i, %i overflow<nsw, nuw> : i32
  %5 = arith.shli %i, %i overflow<nuw> {tag} : i32
  %6 = arith.divsi %i, %i exact : i32
  %7 = arith.floordivsi %i, %i : i32
  %8:2 = arith.addui_extended %i, %i : i32, i1
  %9:2 = arith.mulsi_extended %i, %i : i32
  %10 = arith.negf %t fastmath<fast> : tensor<?xf16>
  %11 = arith.maxnumf %f, %f fastmath<nnan, contract> : f32
  %12 = arith.cmpi uge, %v, %v : vector<2xi1>
  %13 = arith.cmpf false, %f, %f fastmath<ninf> : f32
  %14 = arith.cmpi eq, %i, %i : i32
  %15 = arith.select %v, %3, %3 : vector<2xi1>, vector<2xbf16>
  %16 = arith.select %p, %m, %m : memref<2xi32>
  %17 = arith.trunci %i overflow<nsw> : i32 to i3
  %18 = arith.truncf %f to_nearest_even : f32 to f16
  %19 = arith.truncf %f upward fastmath<afn> : f32 to bf16
  %20 = arith.truncf %f : f32 to f16
  %21 = arith.extf %t : tensor<?xf16> to tensor<?xf64>
  %22 = arith.index_cast %m : memref<2xi32> to memref<2xindex>
  %23 = arith.bitcast %m : memref<2xi32> to memref<2xf32>
  %24 = arith.scaling_extf %e, %s : f4E2M1FN, f8E8M0FNU to f32
  %25 = arith.scaling_truncf %f, %s toward_zero : f32, f8E8M0FNU to f4E2M1FN
  return
}

func.func @index(%a: index, %n: si16) {
  %0 = index.constant -5
  %1 = index.bool.constant false
  %2 = index.ceildivs %a, %0 {tag}
  %3 = index.cmp ule(%a, %2)
  %4 = index.casts %n : si16 to index
  %5 = index.sizeof
  return
}

func.func @complex(%z: complex<f32>, %x: f32, %n: i8) {
  %0 = complex.constant [1.0, -2.0] : complex<f64>
  %1 = complex.create %x, %x : complex<f32>
  %2 = complex.abs %z fastmath<nnan> : complex<f32>
  %3 = complex.atan2 %z, %1 : complex<f32>
  %4 = complex.powi %z, %n : complex<f32>, i8
  %5 = complex.neq %z, %z : complex<f32>
  %6 = complex.bitcast %z : complex<f32> to i64
  return
}

func.func @ub() {
  %0 = ub.poison : vector<2xf32>
  %1 = ub.poison <#ub.poison> : i1
  ub.unreachable
}
