// Sorts, scans, stencils, graphs and random numbers, as people write them.
// RUN: spirule %s --capability=Int64,Float64,Int64Atomics,GroupNonUniformArithmetic \
// RUN:   --capability=GroupNonUniformShuffle,GroupNonUniformBallot -o %t.spv
// RUN: spirv-val --target-env vulkan1.1 %t.spv

#wide = #spirv.entry_point_abi<workgroup_size = [256, 1, 1]>
#tile = #spirv.entry_point_abi<workgroup_size = [16, 16, 1]>
!keys = memref<256xi64, #spirv.storage_class<Workgroup>>

gpu.module @algorithms {
func.func private @order(%keys: !keys, %i: index, %j: index, %up: i1) {
  %a = memref.load %keys[%i] : !keys
  %b = memref.load %keys[%j] : !keys
  %greater = arith.cmpi ugt, %a, %b : i64
  %swap = arith.cmpi eq, %greater, %up : i1
  cf.cond_br %swap weights([1, 1]), ^swap, ^done
^swap:
  memref.store %a, %keys[%j] : !keys
  memref.store %b, %keys[%i] : !keys
  return
^done:
  return
}

gpu.func @bitonic_sort(%data: memref<?xi64>) workgroup(%keys: !keys) kernel attributes {spirv.entry_point_abi = #wide} {
  %c0 = index.constant 0
  %c1 = index.constant 1
  %c9 = index.constant 9
  %i = gpu.thread_id x
  %g = gpu.global_id x
  %v = memref.load %data[%g] : memref<?xi64>
  memref.store %v, %keys[%i] : !keys
  scf.for %stage = %c1 to %c9 step %c1 {
    %k = index.shl %c1, %stage
    scf.for %pass = %c1 to %stage step %c1 {
      gpu.barrier
      %j = index.shru %k, %pass
      %other = index.xor %i, %j
      %bit = index.and %i, %k
      %up = index.cmp eq(%bit, %c0)
      %mine = index.cmp ugt(%other, %i)
      scf.if %mine {
        func.call @order(%keys, %i, %other, %up) : (!keys, index, index, i1) -> ()
      }
    }
  }
  gpu.barrier
  %r = memref.load %keys[%i] : !keys
  memref.store %r, %data[%g] : memref<?xi64>
  gpu.return
}

func.func @philox_round(%c: vector<4xi32>, %k: vector<2xi32>) -> (vector<4xi32>, vector<2xi32>) attributes {no_inline} {
  %m = arith.constant dense<[0xD2511F53, 0xCD9E8D57]> : vector<2xi32>
  %w = arith.constant dense<[2654435769, 3144134277]> : vector<2xi32>
  %even, %odd = vector.deinterleave %c : vector<4xi32> -> vector<2xi32>
  %lo, %hi = arith.mului_extended %even, %m : vector<2xi32>
  %h = vector.shuffle %hi, %hi [1, 0] : vector<2xi32>, vector<2xi32>
  %l = vector.shuffle %lo, %lo [1, 2] : vector<2xi32>, vector<2xi32>
  %x = arith.xori %h, %odd : vector<2xi32>
  %y = arith.xori %x, %k : vector<2xi32>
  %r = vector.interleave %y, %l : vector<2xi32> -> vector<4xi32>
  %next = arith.addi %k, %w : vector<2xi32>
  return %r, %next : vector<4xi32>, vector<2xi32>
}

gpu.func @normal_deviates(%out: memref<?xvector<2xf64>>, %seed: i64) kernel attributes {spirv.entry_point_abi = #wide} {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c10 = arith.constant 10 : i8
  %id = gpu.global_id x
  %id32 = arith.index_castui %id : index to i32
  %blank = ub.poison : vector<4xi32>
  %zeros = arith.constant dense<0> : vector<3xi32>
  %t = vector.insert_strided_slice %zeros, %blank {offsets = [1], strides = [1]} : vector<3xi32> into vector<4xi32>
  %counter = vector.insert %id32, %t[0] : i32 into vector<4xi32>
  %s1 = vector.broadcast %seed : i64 to vector<1xi64>
  %key = vector.bitcast %s1 : vector<1xi64> to vector<2xi32>
  %r:2 = scf.for %i = %c0 to %c10 step %c1 iter_args(%c = %counter, %k = %key) -> (vector<4xi32>, vector<2xi32>) : i8 {
    %n:2 = func.call @philox_round(%c, %k) : (vector<4xi32>, vector<2xi32>) -> (vector<4xi32>, vector<2xi32>)
    scf.yield %n#0, %n#1 : vector<4xi32>, vector<2xi32>
  }
  %bits = vector.bitcast %r#0 : vector<4xi32> to vector<2xi64>
  %u = arith.uitofp %bits : vector<2xi64> to vector<2xf64>
  %l = math.log %u : vector<2xf64>
  %s = math.sqrt %l : vector<2xf64>
  %cos = math.cos %u : vector<2xf64>
  %z = arith.mulf %s, %cos : vector<2xf64>
  memref.store %z, %out[%id] : memref<?xvector<2xf64>>
  gpu.return
}

memref.global "private" @partial : memref<8xi32, #gpu.address_space<workgroup>> = uninitialized

gpu.func @compact(%in: memref<?xf32>, %out: memref<?xf32>, %count: memref<i32>) kernel attributes {spirv.entry_point_abi = #wide} {
  %zero = arith.constant 0.0 : f32
  %c1 = arith.constant 1 : i32
  %id = gpu.global_id x
  %size = gpu.subgroup_size : index
  %group = gpu.subgroup_id : index
  %groups = gpu.num_subgroups : index
  %width = arith.index_cast %size : index to i32
  %v = memref.load %in[%id] : memref<?xf32>
  %keep = arith.cmpf ogt, %v, %zero : f32
  %one = arith.extui %keep : i1 to i32
  %below, %valid = gpu.shuffle up %one, %c1, %width : i32
  %sum = arith.addi %one, %below : i32
  %rank = arith.select %valid, %sum, %one : i32
  %total = gpu.all_reduce add %one uniform {} : (i32) -> i32
  %partial = memref.get_global @partial : memref<8xi32, #gpu.address_space<workgroup>>
  %before = memref.atomic_rmw addi %total, %count[] : (i32, memref<i32>) -> i32
  %start = gpu.subgroup_broadcast %before, first_active_lane : i32
  memref.store %start, %partial[%group] : memref<8xi32, #gpu.address_space<workgroup>>
  %at = arith.addi %start, %rank : i32
  %slot = arith.index_cast %at : i32 to index
  scf.if %keep {
    memref.store %v, %out[%slot] : memref<?xf32>
  }
  gpu.return
}

gpu.func @jacobi(%a: memref<66x66xf64>, %b: memref<66x66xf64>, %steps: index, %error: memref<1xf64>) kernel attributes {spirv.entry_point_abi = #tile} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f64
  %x = gpu.thread_id x
  %y = gpu.thread_id y
  %r:2 = scf.for %t = %c0 to %steps step %c1 iter_args(%from = %a, %to = %b) -> (memref<66x66xf64>, memref<66x66xf64>) {
    %window = memref.subview %from[%y, %x] [3, 3] [1, 1] : memref<66x66xf64> to memref<3x3xf64, strided<[66, 1], offset: ?>>
    %sum = scf.parallel (%i, %j) = (%c0, %c0) to (%c3, %c3) step (%c1, %c1) init (%zero) -> f64 {
      %v = memref.load %window[%i, %j] : memref<3x3xf64, strided<[66, 1], offset: ?>>
      scf.reduce(%v : f64) {
      ^bb0(%l: f64, %m: f64):
        %s = arith.addf %l, %m : f64
        scf.reduce.return %s : f64
      }
    }
    memref.store %sum, %to[%y, %x] : memref<66x66xf64>
    gpu.barrier
    scf.yield %to, %from : memref<66x66xf64>, memref<66x66xf64>
  }
  %last = memref.load %r#0[%y, %x] : memref<66x66xf64>
  %old = memref.generic_atomic_rmw %error[%c0] : memref<1xf64> {
  ^bb0(%now: f64):
    %m = arith.maximumf %now, %last : f64
    memref.atomic_yield %m : f64
  }
  gpu.return
}

gpu.func @sparse_matvec(%starts: memref<?xindex>, %columns: memref<?xi16>, %values: memref<?xcomplex<f32>>, %x: memref<?xcomplex<f32>>, %y: memref<?xcomplex<f32>>) kernel attributes {spirv.entry_point_abi = #wide} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %id = gpu.global_id x
  %blocks = gpu.grid_dim x
  %threads = gpu.block_dim x
  %all = arith.muli %blocks, %threads overflow<nsw, nuw> : index
  %rows = memref.dim %y, %c0 : memref<?xcomplex<f32>>
  scf.for %row = %id to %rows step %all {
    %next = arith.addi %row, %c1 : index
    %lo = memref.load %starts[%row] : memref<?xindex>
    %hi = memref.load %starts[%next] : memref<?xindex>
    %sum = scf.for %k = %lo to %hi step %c1 iter_args(%acc = %zero) -> complex<f32> {
      %c = memref.load %columns[%k] : memref<?xi16>
      %j = arith.index_castui %c : i16 to index
      %a = memref.load %values[%k] : memref<?xcomplex<f32>>
      %b = memref.load %x[%j] : memref<?xcomplex<f32>>
      %p = complex.mul %a, %b fastmath<contract> : complex<f32>
      %s = complex.add %acc, %p : complex<f32>
      scf.yield %s : complex<f32>
    } {"Emitted from" = "linalg.generic"}
    memref.store %sum, %y[%row] : memref<?xcomplex<f32>>
  }
  gpu.return
}

gpu.func @tree_walk(%nodes: memref<?x2xi32>, %boxes: memref<?xvector<3xf32>>, %hits: memref<?xui32>, %origin: vector<3xf32>) private(%stack: memref<32xi32, 5>) kernel attributes {spirv.entry_point_abi = #wide} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %root = arith.constant 0 : i32
  %id = gpu.global_id x
  cf.br ^visit(%root, %c0 : i32, index)
^visit(%node: i32, %depth: index):
  %n = arith.index_cast %node : i32 to index
  %box = memref.load %boxes[%n] : memref<?xvector<3xf32>>
  %inside = arith.cmpf olt, %origin, %box : vector<3xf32>
  %hit = vector.reduction <and>, %inside : vector<3xi1> into i1
  cf.cond_br %hit, ^descend, ^pop
^pop:
  %empty = arith.cmpi eq, %depth, %c0 : index
  cf.cond_br %empty, ^miss, ^resume
^descend:
  %left = memref.load %nodes[%n, %c0] : memref<?x2xi32>
  %right = memref.load %nodes[%n, %c1] : memref<?x2xi32>
  cf.switch %left : i32, [default: ^push, -1: ^found, -2: ^pop]
^push:
  memref.store %right, %stack[%depth] : memref<32xi32, 5>
  %deeper = arith.addi %depth, %c1 : index
  cf.br ^visit(%left, %deeper : i32, index)
^resume:
  %top = arith.subi %depth, %c1 : index
  %saved = memref.load %stack[%top] : memref<32xi32, 5>
  cf.br ^visit(%saved, %top : i32, index)
^found:
  %unsigned = builtin.unrealized_conversion_cast %right : i32 to ui32
  memref.store %unsigned, %hits[%id] : memref<?xui32>
  gpu.return
^miss:
  gpu.return
}

gpu.func @top_four(%scores: memref<?x?xf32>, %best: memref<?x4xf32>) kernel attributes {spirv.entry_point_abi = #wide} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %row = gpu.global_id x
  %n = memref.dim %scores, %c1 : memref<?x?xf32>
  memref.alloca_scope {
    %kept = memref.alloca() : memref<vector<2x2xf32>>
    %lowest = arith.constant dense<-1.0e30> : vector<2x2xf32>
    memref.store %lowest, %kept[] : memref<vector<2x2xf32>>
    scf.forall (%j) in (%n) {
      %v = memref.load %scores[%row, %j] : memref<?x?xf32>
      %now = memref.load %kept[] : memref<vector<2x2xf32>>
      %at:2 = affine.delinearize_index %j into (2, 2) : index, index
      %pair = vector.extract %now[%at#0] : vector<2xf32> from vector<2x2xf32>
      %least = vector.reduction <minnumf>, %pair, %v : vector<2xf32> into f32
      %new = vector.insert %least, %now[%at#0, %at#1] : f32 into vector<2x2xf32>
      memref.store %new, %kept[] : memref<vector<2x2xf32>>
    }
    %all = memref.load %kept[] : memref<vector<2x2xf32>>
    %flat = vector.shape_cast %all : vector<2x2xf32> to vector<4xf32>
    vector.store %flat, %best[%row, %c0] : memref<?x4xf32>, vector<4xf32>
  }
  gpu.return
}

gpu.func @modular_product(%a: memref<?xi64>, %b: memref<?xi64>, %modulus: i64) kernel attributes {spirv.entry_point_abi = #wide} {
  %id = gpu.global_id x
  %x = memref.load %a[%id] : memref<?xi64>
  %y = memref.load %b[%id] : memref<?xi64>
  %lo, %hi = arith.mului_extended %x, %y : i64
  %sum, %carry = arith.addui_extended %lo, %hi : i64, i1
  %c = arith.extui %carry : i1 to i64
  %p = math.ipowi %sum, %c : i64
  %r = arith.remui %p, %modulus : i64
  %old = memref.atomic_rmw maxu %r, %a[%id] : (i64, memref<?xi64>) -> i64
  gpu.return
}

gpu.func @grey_levels(%rgb: memref<?x?x3xi8>, %grey: memref<?x?xi8, affine_map<(d0, d1)[s0] -> (d0 * s0 + d1)>>, %invert: i1) kernel attributes {spirv.entry_point_abi = #tile} {
  %c0 = arith.constant 0 : index
  %x = gpu.global_id x
  %y = gpu.global_id y
  %pixel = vector.load %rgb[%y, %x, %c0] : memref<?x?x3xi8>, vector<3xi8>
  %wide = arith.extui %pixel : vector<3xi8> to vector<3xi16>
  %weights = arith.constant dense<[77, 150, 29]> : vector<3xi16>
  %parts = arith.muli %wide, %weights : vector<3xi16>
  %sum = vector.reduction <add>, %parts : vector<3xi16> into i16
  %one = vector.broadcast %sum : i16 to vector<1xi16>
  %bytes = vector.bitcast %one : vector<1xi16> to vector<2xi8>
  %level = vector.extract %bytes[1] : i8 from vector<2xi8>
  %flip = arith.extsi %invert : i1 to i8
  %r = arith.xori %level, %flip : i8
  memref.store %r, %grey[%y, %x] : memref<?x?xi8, affine_map<(d0, d1)[s0] -> (d0 * s0 + d1)>>
  gpu.return
}
}
