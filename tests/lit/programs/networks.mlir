// Kernels of neural networks, in the shapes that tensor compilers give them.
// RUN: spirule %s --capability=GroupNonUniformArithmetic,GroupNonUniformShuffle -o %t.spv
// RUN: spirv-val --target-env vulkan1.1 %t.spv
// RUN: spirule %s --target-env=vulkan1.2 -o %t.spv \
// RUN:   --capability=GroupNonUniformArithmetic,GroupNonUniformShuffle,Int8,Int16,Int64,Float16 \
// RUN:   --capability=StorageBuffer8BitAccess,StorageBuffer16BitAccess
// RUN: spirv-val --target-env vulkan1.2 %t.spv

#lanes = #spirv.entry_point_abi<workgroup_size = [32, 1, 1], subgroup_size = 32>
#tile = #spirv.entry_point_abi<workgroup_size = [8, 8, 1]>
#matmul = {
  indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
  iterator_types = ["parallel", "parallel", "reduction"]}
#matmul_nt = {
  indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
  iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>}

gpu.module @networks {
gpu.func @flash_attention(%q: memref<?x8xf16>, %k: memref<?x8xf16>, %v: memref<?x8xf16>, %o: memref<?x8xf16>, %scale: f32) kernel attributes {spirv.entry_point_abi = #lanes} {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %pad = ub.poison : f16
  %lowest = arith.constant dense<0xFF800000> : vector<2xf32>
  %none = arith.constant dense<0xFF800000> : vector<2x4xf32>
  %z2 = arith.constant dense<0.0> : vector<2xf32>
  %z24 = arith.constant dense<0.0> : vector<2x4xf32>
  %z28 = arith.constant dense<0.0> : vector<2x8xf32>
  %id = gpu.global_id x upper_bound 65536
  %row = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%id]
  %n = memref.dim %k, %c0 : memref<?x8xf16>
  %qs = vector.transfer_read %q[%row, %c0], %pad {in_bounds = [false, true]} : memref<?x8xf16>, vector<2x8xf16>
  %r:3 = scf.for %j = %c0 to %n step %c4 iter_args(%max = %lowest, %sum = %z2, %acc = %z28) -> (vector<2xf32>, vector<2xf32>, vector<2x8xf32>) {
    %left = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 4)>(%j)[%n]
    %c8 = arith.constant 8 : index
    %c2 = arith.constant 2 : index
    %m = vector.create_mask %left, %c8 : vector<4x8xi1>
    %ks = vector.mask %m { vector.transfer_read %k[%j, %c0], %pad {in_bounds = [true, true]} : memref<?x8xf16>, vector<4x8xf16> } : vector<4x8xi1> -> vector<4x8xf16>
    %s = vector.contract #matmul_nt %qs, %ks, %z24 : vector<2x8xf16>, vector<4x8xf16> into vector<2x4xf32>
    %sb = vector.broadcast %scale : f32 to vector<2x4xf32>
    %scaled = arith.mulf %s, %sb fastmath<fast> : vector<2x4xf32>
    %live = vector.create_mask %c2, %left : vector<2x4xi1>
    %masked = arith.select %live, %scaled, %none : vector<2x4xi1>, vector<2x4xf32>
    %new = vector.multi_reduction <maximumf>, %masked, %max [1] : vector<2x4xf32> to vector<2xf32>
    %d = arith.subf %max, %new : vector<2xf32>
    %fix = math.exp2 %d : vector<2xf32>
    %nb = vector.broadcast %new : vector<2xf32> to vector<4x2xf32>
    %nt = vector.transpose %nb, [1, 0] : vector<4x2xf32> to vector<2x4xf32>
    %e = arith.subf %masked, %nt : vector<2x4xf32>
    %p = math.exp2 %e : vector<2x4xf32>
    %old = arith.mulf %sum, %fix : vector<2xf32>
    %total = vector.multi_reduction <add>, %p, %old [1] : vector<2x4xf32> to vector<2xf32>
    %f1 = vector.shape_cast %fix : vector<2xf32> to vector<2x1xf32>
    %fb = vector.broadcast %f1 : vector<2x1xf32> to vector<2x8xf32>
    %kept = arith.mulf %acc, %fb : vector<2x8xf32>
    %ph = arith.truncf %p : vector<2x4xf32> to vector<2x4xf16>
    %h0 = arith.constant 0.0 : f16
    %vs = vector.transfer_read %v[%j, %c0], %h0 : memref<?x8xf16>, vector<4x8xf16>
    %next = vector.contract #matmul %ph, %vs, %kept : vector<2x4xf16>, vector<4x8xf16> into vector<2x8xf32>
    scf.yield %new, %total, %next : vector<2xf32>, vector<2xf32>, vector<2x8xf32>
  } {loop_annotation = #llvm.loop_annotation<unroll = <disable = true>>}
  %s1 = vector.shape_cast %r#1 : vector<2xf32> to vector<2x1xf32>
  %s8 = vector.broadcast %s1 : vector<2x1xf32> to vector<2x8xf32>
  %out = arith.divf %r#2, %s8 : vector<2x8xf32>
  %half = arith.truncf %out : vector<2x8xf32> to vector<2x8xf16>
  vector.transfer_write %half, %o[%row, %c0] : vector<2x8xf16>, memref<?x8xf16>
  gpu.return
}

gpu.func @int4_matvec(%w: memref<64x4x32xi4>, %scales: memref<64x4xf16>, %zeros: memref<64x4xi4>, %x: memref<4x32xf16>, %y: memref<64xf16>) kernel attributes {spirv.entry_point_abi = #lanes} {
  %c0 = arith.constant 0 : index
  %p4 = arith.constant 0 : i4
  %p16 = arith.constant 0.0 : f16
  %wa = memref.assume_alignment %w, 64 : memref<64x4x32xi4>
  %row = gpu.block_id x
  %lane = gpu.lane_id upper_bound 32
  %at:2 = affine.delinearize_index %lane into (4, 8) : index, index
  %col = affine.linearize_index disjoint [%at#1, %c0] by (8, 4) : index
  %q = vector.transfer_read %wa[%row, %at#0, %col], %p4 {in_bounds = [true, true, true]} : memref<64x4x32xi4>, vector<1x1x4xi4>
  %s = vector.transfer_read %scales[%row, %at#0], %p16 {in_bounds = [true, true, true], permutation_map = affine_map<(d0, d1) -> (d0, d1, 0)>} : memref<64x4xf16>, vector<1x1x4xf16>
  %z = memref.load %zeros[%row, %at#0] : memref<64x4xi4>
  %zb = vector.broadcast %z : i4 to vector<1x1x4xi4>
  %qi = arith.extui %q : vector<1x1x4xi4> to vector<1x1x4xi32>
  %zi = arith.extui %zb : vector<1x1x4xi4> to vector<1x1x4xi32>
  %d = arith.subi %qi, %zi overflow<nsw> : vector<1x1x4xi32>
  %f = arith.sitofp %d : vector<1x1x4xi32> to vector<1x1x4xf16>
  %wf = arith.mulf %f, %s : vector<1x1x4xf16>
  %w4 = vector.extract %wf[0, 0] : vector<4xf16> from vector<1x1x4xf16>
  %x4 = vector.load %x[%at#0, %col] {alignment = 8 : i64} : memref<4x32xf16>, vector<4xf16>
  %m = arith.mulf %w4, %x4 : vector<4xf16>
  %part = vector.reduction <add>, %m fastmath<reassoc> : vector<4xf16> into f16
  %all = gpu.subgroup_reduce add %part uniform : (f16) -> f16
  %first = arith.cmpi eq, %lane, %c0 : index
  scf.if %first {
    %one = vector.broadcast %all : f16 to vector<f16>
    %cell = memref.subview %y[%row] [1] [1] : memref<64xf16> to memref<f16, strided<[], offset: ?>>
    vector.transfer_write %one, %cell[] : vector<f16>, memref<f16, strided<[], offset: ?>>
  }
  gpu.return
}

gpu.func @requantised_matmul(%a: memref<64x64xi8>, %b: memref<64x16xvector<4xi8>>, %bias: memref<64xi32>, %c: memref<64x64xi8>, %multiplier: i32, %shift: i8) kernel attributes {spirv.entry_point_abi = #tile} {
  %i = gpu.global_id y
  %j = gpu.global_id x
  %init = affine.vector_load %bias[symbol(%j) * 4] : memref<64xi32>, vector<4xi32>
  %sum = affine.for %k = 0 to 64 iter_args(%acc = %init) -> vector<4xi32> {
    %x = affine.load %a[symbol(%i), %k] : memref<64x64xi8>
    %ys = affine.load %b[%k, symbol(%j)] : memref<64x16xvector<4xi8>>
    %x32 = arith.extsi %x : i8 to i32
    %y32 = arith.extsi %ys : vector<4xi8> to vector<4xi32>
    %next = vector.outerproduct %y32, %x32, %acc {kind = #vector.kind<add>} : vector<4xi32>, i32
    affine.yield %next : vector<4xi32>
  }
  %m = vector.broadcast %multiplier : i32 to vector<4xi32>
  %low, %high = arith.mulsi_extended %sum, %m : vector<4xi32>
  %s = vector.broadcast %shift : i8 to vector<4xi8>
  %s32 = arith.extui %s : vector<4xi8> to vector<4xi32>
  %r = arith.shrsi %high, %s32 exact : vector<4xi32>
  %lo = arith.constant dense<-128> : vector<4xi32>
  %hi = arith.constant dense<127> : vector<4xi32>
  %r1 = arith.maxsi %r, %lo : vector<4xi32>
  %r2 = arith.minsi %r1, %hi : vector<4xi32>
  %r8 = arith.trunci %r2 overflow<nsw> : vector<4xi32> to vector<4xi8>
  affine.vector_store %r8, %c[symbol(%i), symbol(%j) * 4] : memref<64x64xi8>, vector<4xi8>
  gpu.return
}

gpu.func @pipelined_tiles(%a: memref<128x128xf16, strided<[128, 1], offset: 64>, #spirv.storage_class<StorageBuffer>> {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 3)>}, %c: memref<128x128xf32, #gpu.address_space<global>> {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 4)>, llvm.noalias}) kernel attributes {spirv.entry_point_abi = #tile} {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c16 = arith.constant 16 : index
  %c128 = arith.constant 128 : index
  %pad = arith.constant 0.0 : f16
  %zero = arith.constant dense<0.0> : vector<4x4xf32>
  %pool = memref.alloc() {alignment = 16 : i64} : memref<2560xi8, #gpu.address_space<workgroup>>
  %both = memref.view %pool[%c0][] : memref<2560xi8, #gpu.address_space<workgroup>> to memref<2x32x20xf16, #gpu.address_space<workgroup>>
  %x = gpu.thread_id x
  %y = gpu.thread_id y
  %r = scf.for %k = %c0 to %c128 step %c16 iter_args(%acc = %zero) -> vector<4x4xf32> {
    %stage = affine.apply affine_map<(d0) -> ((d0 floordiv 16) mod 2)>(%k)
    %tile = memref.subview %both[%stage, 0, 0] [1, 32, 16] [1, 1, 1] : memref<2x32x20xf16, #gpu.address_space<workgroup>> to memref<32x16xf16, strided<[20, 1], offset: ?>, #gpu.address_space<workgroup>>
    %v = vector.load %a[%y, %k] : memref<128x128xf16, strided<[128, 1], offset: 64>, #spirv.storage_class<StorageBuffer>>, vector<2x8xf16>
    vector.store %v, %tile[%y, %x] : memref<32x16xf16, strided<[20, 1], offset: ?>, #gpu.address_space<workgroup>>, vector<2x8xf16>
    gpu.barrier
    %l = vector.transfer_read %tile[%y, %c0], %pad {in_bounds = [true, true]} : memref<32x16xf16, strided<[20, 1], offset: ?>, #gpu.address_space<workgroup>>, vector<4x4xf16>
    %t = vector.transfer_read %tile[%x, %c0], %pad {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : memref<32x16xf16, strided<[20, 1], offset: ?>, #gpu.address_space<workgroup>>, vector<4x4xf16>
    %next = vector.contract #matmul %l, %t, %acc : vector<4x4xf16>, vector<4x4xf16> into vector<4x4xf32>
    scf.yield %next : vector<4x4xf32>
  } {iree.unroll, lowering_config = #iree_codegen.lowering_config<tile_sizes = [[8, 8], [0, 0, 4]]>}
  vector.transfer_write %r, %c[%y, %x] {in_bounds = [true, true]} : vector<4x4xf32>, memref<128x128xf32, #gpu.address_space<global>>
  memref.dealloc %pool : memref<2560xi8, #gpu.address_space<workgroup>>
  gpu.return
}

gpu.func @rms_norm_and_rope(%x: memref<?x64xbf16>, %gain: memref<64xbf16>, %position: i32) workgroup(%scratch: memref<1xf32, 3>) kernel attributes {spirv.entry_point_abi = #lanes} {
  %c1 = arith.constant 1 : i32
  %c32 = arith.constant 32 : i32
  %t = gpu.block_id x
  %i = gpu.thread_id x
  %pairs = memref.expand_shape %gain [[0, 1]] output_shape [32, 2] : memref<64xbf16> into memref<32x2xbf16>
  %c0 = index.constant 0
  %n = memref.dim %x, %c0 : memref<?x64xbf16>
  %xs = memref.expand_shape %x [[0], [1, 2]] output_shape [%n, 32, 2] : memref<?x64xbf16> into memref<?x32x2xbf16>
  %v = vector.load %xs[%t, %i, %c0] : memref<?x32x2xbf16>, vector<2xbf16>
  %f = arith.extf %v : vector<2xbf16> to vector<2xf32>
  %two = arith.constant dense<2> : vector<2xi32>
  %sq = math.fpowi %f, %two : vector<2xf32>, vector<2xi32>
  %own = vector.reduction <add>, %sq : vector<2xf32> into f32
  %r:2 = scf.while (%s = %own, %d = %c1) : (f32, i32) -> (f32, i32) {
    %more = arith.cmpi ult, %d, %c32 : i32
    scf.condition(%more) %s, %d : f32, i32
  } do {
  ^bb0(%s: f32, %d: i32):
    %other, %valid = gpu.shuffle xor %s, %d, %c32 : f32
    %sum = arith.addf %s, %other : f32
    %far = arith.shli %d, %c1 : i32
    scf.yield %sum, %far : f32, i32
  }
  %inv = math.rsqrt %r#0 : f32
  %base = arith.constant 1.0e4 : f32
  %ii = index.castu %i : index to i16
  %fi = arith.uitofp %ii : i16 to f32
  %freq = math.powf %base, %fi : f32
  %p = arith.sitofp %position : i32 to f32
  %angle = arith.divf %p, %freq : f32
  %sin, %cos = math.sincos %angle : f32
  %e:2 = vector.to_elements %f : vector<2xf32>
  %z = complex.create %e#0, %e#1 : complex<f32>
  %turn = complex.create %cos, %sin : complex<f32>
  %w = complex.mul %z, %turn : complex<f32>
  %re = complex.re %w : complex<f32>
  %im = complex.im %w : complex<f32>
  %o = vector.from_elements %re, %im : vector<2xf32>
  %ob = arith.truncf %o to_nearest_even : vector<2xf32> to vector<2xbf16>
  %g = vector.load %pairs[%i, %c0] : memref<32x2xbf16>, vector<2xbf16>
  %ib = arith.truncf %inv : f32 to bf16
  %iv = vector.broadcast %ib : bf16 to vector<2xbf16>
  %out = vector.fma %ob, %g, %iv : vector<2xbf16>
  vector.store %out, %xs[%t, %i, %c0] : memref<?x32x2xbf16>, vector<2xbf16>
  gpu.return
}

gpu.func @embedding_bag(%table: memref<?x16xf8E4M3FN>, %scales: memref<?xf8E8M0FNU>, %ids: memref<?x4xindex>, %keep: memref<?x4xi1>, %out: memref<?x16xf32>) kernel attributes {spirv.entry_point_abi = #lanes} {
  %c0 = arith.constant 0 : index
  %b = gpu.block_id x
  %d = gpu.thread_id x
  %rows = vector.load %ids[%b, %c0] : memref<?x4xindex>, vector<4xindex>
  %mask = vector.load %keep[%b, %c0] : memref<?x4xi1>, vector<4xi1>
  %width = arith.constant dense<16> : vector<4xindex>
  %at = arith.muli %rows, %width : vector<4xindex>
  %zero = arith.constant dense<0.0> : vector<4xf8E4M3FN>
  %v = vector.gather %table[%c0, %d] [%at], %mask, %zero : memref<?x16xf8E4M3FN>, vector<4xindex>, vector<4xi1>, vector<4xf8E4M3FN> into vector<4xf8E4M3FN>
  %s = vector.load %scales[%b] : memref<?xf8E8M0FNU>, vector<4xf8E8M0FNU>
  %f = arith.scaling_extf %v, %s : vector<4xf8E4M3FN>, vector<4xf8E8M0FNU> to vector<4xf32>
  %sum = vector.mask %mask { vector.reduction <add>, %f : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %old = memref.atomic_rmw addf %sum, %out[%b, %d] : (f32, memref<?x16xf32>) -> f32
  gpu.return
}

gpu.func @max_pool_with_argmax(%in: memref<1x?x?x8xf32>, %out: memref<1x?x?x8xf32>, %where: memref<1x?x?x8xi32>) kernel attributes {spirv.entry_point_abi = #tile} {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %lowest = arith.constant -3.40282347E+38 : f32
  %nowhere = arith.constant -1 : i32
  %h = memref.dim %in, %c1 : memref<1x?x?x8xf32>
  %w = memref.dim %in, %c2 : memref<1x?x?x8xf32>
  %y = gpu.global_id y
  %x = gpu.global_id x
  affine.for %c = 0 to 8 {
    %r:2 = affine.for %k = 0 to 9 iter_args(%best = %lowest, %arg = %nowhere) -> (f32, i32) {
      %v = affine.if affine_set<(k)[y, x, h, w] : (y * 2 + k floordiv 3 - 1 >= 0, h - y * 2 - k floordiv 3 >= 0, x * 2 + k mod 3 - 1 >= 0, w - x * 2 - k mod 3 >= 0)>(%k)[%y, %x, %h, %w] -> f32 {
        %e = affine.load %in[0, symbol(%y) * 2 + %k floordiv 3 - 1, symbol(%x) * 2 + %k mod 3 - 1, %c] : memref<1x?x?x8xf32>
        affine.yield %e : f32
      } else {
        affine.yield %lowest : f32
      }
      %better = arith.cmpf ogt, %v, %best fastmath<nnan> : f32
      %k32 = arith.index_cast %k : index to i32
      %m = arith.maxnumf %v, %best : f32
      %a = arith.select %better, %k32, %arg : i32
      affine.yield %m, %a : f32, i32
    }
    affine.store %r#0, %out[0, symbol(%y), symbol(%x), %c] : memref<1x?x?x8xf32>
    affine.store %r#1, %where[0, symbol(%y), symbol(%x), %c] : memref<1x?x?x8xi32>
  }
  gpu.return
}

gpu.func @winograd_input(%in: memref<?xf32>, %out: memref<?x16xf32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 4, 1, 1>} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %zero = arith.constant dense<0.0> : vector<4x4xf32>
  %bt = arith.constant dense<[[1.0, 0.0, -1.0, 0.0], [0.0, 1.0, 1.0, 0.0], [0.0, -1.0, 1.0, 0.0], [0.0, 1.0, 0.0, -1.0]]> : tensor<4x4xf32>
  %id = gpu.global_id x
  %base, %offset, %size, %stride = memref.extract_strided_metadata %in : memref<?xf32> -> memref<f32>, index, index, index
  %patch = memref.reinterpret_cast %base to offset: [%id], sizes: [4, 4], strides: [%size, 1] : memref<f32> to memref<4x4xf32, strided<[?, 1], offset: ?>>
  %local = memref.alloca() : memref<4x4xf32, #gpu.address_space<private>>
  memref.copy %patch, %local : memref<4x4xf32, strided<[?, 1], offset: ?>> to memref<4x4xf32, #gpu.address_space<private>>
  %d = vector.transfer_read %local[%c0, %c0], %pad : memref<4x4xf32, #gpu.address_space<private>>, vector<4x4xf32>
  %b = vector.transfer_read %bt[%c0, %c0], %pad : tensor<4x4xf32>, vector<4x4xf32>
  %t = vector.contract #matmul %b, %d, %zero : vector<4x4xf32>, vector<4x4xf32> into vector<4x4xf32>
  %u = vector.contract #matmul_nt %t, %b, %zero : vector<4x4xf32>, vector<4x4xf32> into vector<4x4xf32>
  %flat = vector.shape_cast %u : vector<4x4xf32> to vector<16xf32>
  vector.store %flat, %out[%id, %c0] {nontemporal = true} : memref<?x16xf32>, vector<16xf32>
  gpu.return
}

gpu.func @hexadecimal_weights(%x: memref<?xf32>) kernel attributes {spirv.entry_point_abi = #lanes} {
  %id = gpu.global_id x
  %w = arith.constant dense<"0x0000803F000000400000404000008040"> : tensor<4xf32>
  %r = arith.constant dense_resource<weights> : tensor<2xf32>
  %c2 = arith.constant 2 : index
  %i = arith.remui %id, %c2 : index
  %a = tensor.extract %w[%i] : tensor<4xf32>
  %b = tensor.extract %r[%i] : tensor<2xf32>
  %s = arith.addf %a, %b : f32 loc(fused["layer"("model.py":3:1), callsite("f"("a.py":1:2 to :9) at "b.py":3:4)])
  memref.store %s, %x[%id] : memref<?xf32>
  gpu.return
}
}

{-#
  dialect_resources: {builtin: {weights: "0x040000000000803F00000040"}}
#-}
