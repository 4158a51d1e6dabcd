// Valid ops that the syntax tests lack. A line with `name.{a,b}` stands for one line for each name.

func.func @numbers(%i: i32, %l: vector<4xi64>, %n: index, %x: f32, %v: vector<4xf32>,
                   %c: complex<f32>, %t: tensor<?x2xi16>) {
  arith.{addi,subi,muli,andi,ori,xori,divui,remsi,remui,shrsi,shrui} %i, %i : i32
  arith.{ceildivsi,ceildivui,maxsi,maxui,minsi,minui,mului_extended} %l, %l : vector<4xi64>
  arith.{addf,subf,mulf,divf,remf,maximumf,minimumf,minnumf} %v, %v fastmath<nnan> : vector<4xf32>
  arith.{extsi,extui} %t : tensor<?x2xi16> to tensor<?x2xi32>
  arith.{fptosi,fptoui} %v : vector<4xf32> to vector<4xi32>
  arith.{sitofp,uitofp} %i : i32 to f32
  arith.index_castui %l : vector<4xi64> to vector<4xindex>
  arith.constant dense<[3, 250]> : tensor<2xui8>
  arith.constant dense<1> : vector<[4]xi32>
  math.{absf,acos,acosh,asin,asinh,atan,atanh,cbrt,ceil,cos,cosh,erf,erfc,exp2,expm1} %x : f32
  math.{floor,log,log10,log1p,log2,round,roundeven,rsqrt,sin,sinh,sqrt,tan,tanh,trunc} %x : f32
  math.{isfinite,isinf,isnan} %v : vector<4xf32>
  math.{copysign,powf} %v, %v : vector<4xf32>
  math.{absi,ctpop,cttz} %i : i32
  complex.{angle,conj,cos,exp,expm1,im,log,log1p,neg,re,rsqrt,sign,sin,sqrt} %c : complex<f32>
  complex.{tan,tanh} %c : complex<f32>
  complex.{add,div,eq,mul,pow,sub} %c, %c : complex<f32>
  index.{add,and,ceildivu,divs,divu,floordivs,maxs,maxu,mins,minu,mul,or,rems,remu} %n, %n
  index.{shl,shrs,shru,sub,xor} %n, %n
  index.castu %n : index to i32
  builtin.unrealized_conversion_cast %i : i32 to f32
  return
}

// -----

func.func @views(%m: memref<4x8xf32>, %s: memref<4x8xf32, strided<[16, 1], offset: 3>>,
                 %d: memref<?x8x2xf32, strided<[?, 2, 1], offset: ?>>, %r: memref<8xf32>,
                 %u: memref<4x1x8xf32, strided<[8, 5, 1]>>, %i: index, %v: vector<4xf32>) {
  memref.subview %m[1, 2][2, 3][1, 2] : memref<4x8xf32> to memref<2x3xf32, strided<[8, 2], offset: 10>>
  memref.subview %s[1, 2][1, 4][1, 1]
      : memref<4x8xf32, strided<[16, 1], offset: 3>> to memref<4xf32, strided<[1], offset: 21>>
  memref.subview %m[%i, 0][%i, 8][1, 1] : memref<4x8xf32> to memref<?x8xf32, strided<[8, 1], offset: ?>>
  memref.subview %m[0, 0][2, 8][1, 1] : memref<4x8xf32> to memref<2x8xf32>
  memref.collapse_shape %m [[0, 1]] : memref<4x8xf32> into memref<32xf32>
  memref.collapse_shape %d [[0], [1, 2]] : memref<?x8x2xf32, strided<[?, 2, 1], offset: ?>>
      into memref<?x16xf32, strided<[?, 1], offset: ?>>
  memref.collapse_shape %u [[0, 1], [2]] : memref<4x1x8xf32, strided<[8, 5, 1]>>
      into memref<4x8xf32, strided<[8, 1]>>
  memref.expand_shape %s [[0], [1, 2]] output_shape [4, 2, 4]
      : memref<4x8xf32, strided<[16, 1], offset: 3>> into memref<4x2x4xf32, strided<[16, 4, 1], offset: 3>>
  memref.expand_shape %d [[0, 1], [2], [3]] output_shape [%i, 2, 8, 2]
      : memref<?x8x2xf32, strided<[?, 2, 1], offset: ?>>
      into memref<?x2x8x2xf32, strided<[?, ?, 2, 1], offset: ?>>
  memref.expand_shape %r [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32>
  memref.transpose %m (i, j) -> (j, i) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
  memref.reinterpret_cast %r to offset: [2], sizes: [2, 3], strides: [3, 1]
      : memref<8xf32> to memref<2x3xf32, strided<[3, 1], offset: 2>>
  memref.reinterpret_cast %r to offset: [0], sizes: [%i, 2], strides: [2, 1]
      : memref<8xf32> to memref<?x2xf32>
  memref.realloc %r : memref<8xf32> to memref<16xf32>
  memref.cast %s : memref<4x8xf32, strided<[16, 1], offset: 3>>
      to memref<?x8xf32, strided<[?, 1], offset: ?>>
  affine.vector_load %m[%i, 0] : memref<4x8xf32>, vector<4xf32>
  affine.vector_store %v, %m[%i, 0] : memref<4x8xf32>, vector<4xf32>
  return
}

// -----

func.func private @callee(i32) -> f32
func.func @branches(%c: i1, %i: i32) -> f32 {
  %x = func.call @callee(%i) : (i32) -> f32
  cf.cond_br %c weights([1, 2]), ^choose(%i : i32), ^end(%x : f32)
^choose(%j: i32):
  cf.switch %j : i32, [default: ^end(%x : f32), 1: ^again, 2: ^choose(%j : i32)]
^again:
  cf.br ^choose(%i : i32)
^end(%y: f32):
  return %y : f32
}

// -----

func.func @device(%x: f32, %i: i32, %n: index, %m: memref<32x32xf16>, %h: f16,
                  %a: !gpu.mma_matrix<16x8xf16, "AOp">, %b: !gpu.mma_matrix<8x16xf16, "BOp">,
                  %c: !gpu.mma_matrix<16x16xf16, "COp">) {
  gpu.barrier
  gpu.{block_dim,block_id,cluster_block_id,cluster_dim,cluster_dim_blocks,cluster_id} x
  gpu.{global_id,grid_dim} y upper_bound 4
  gpu.{num_subgroups,subgroup_id,subgroup_size} : index
  gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
  gpu.shuffle xor %x, %i, %i : f32
  gpu.subgroup_broadcast %x, specific_lane %i : f32
  gpu.subgroup_mma_load_matrix %m[%n, %n] {leadDimension = 32 : index}
      : memref<32x32xf16> -> !gpu.mma_matrix<16x16xf16, "COp">
  gpu.subgroup_mma_store_matrix %c, %m[%n, %n] {leadDimension = 32 : index}
      : !gpu.mma_matrix<16x16xf16, "COp">, memref<32x32xf16>
  gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<16x8xf16, "AOp">,
      !gpu.mma_matrix<8x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
  gpu.subgroup_mma_elementwise negatef %c
      : (!gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
  gpu.subgroup_mma_extract_thread_local %c[%n] : !gpu.mma_matrix<16x16xf16, "COp"> -> f16
  gpu.subgroup_mma_insert_thread_local %h, %c[%n]
      : f16, !gpu.mma_matrix<16x16xf16, "COp"> -> !gpu.mma_matrix<16x16xf16, "COp">
  return
}

func.func @host(%n: index, %i: i32, %m: memref<8xi32>, %any: memref<*xf32>) {
  gpu.dealloc %m : memref<8xi32>
  gpu.memset %m, %i : memref<8xi32>, i32
  gpu.{host_register,host_unregister} %any : memref<*xf32>
  gpu.set_default_device %i
  return
}

// -----

gpu.module @kernels {
  gpu.func @main(%m: memref<8xf32>) workgroup(%w : memref<8xf32, #gpu.address_space<workgroup>>)
      kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
    gpu.return
  }
}

// -----

spirv.module Logical GLSL450 {
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.func @sum(%i: i32) -> i32 "None" {
    %one = spirv.Constant 1 : i32
    %two = spirv.SpecConstantOperation wraps "spirv.IAdd"(%one, %one) : (i32, i32) -> i32
    spirv.ReturnValue %two : i32
  }
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1
}
