// The ops, types and attributes of MLIR's spirv dialect print as mlir-opt prints them, and each
// program reads the other's generic form.
// DEFINE: %{squeeze} = tr -s ' \n'
// RUN: mlir-opt %s | %{squeeze} > %t.expected
// RUN: spirule-opt %s | %{squeeze} | diff -u - %t.expected
// RUN: mlir-opt --mlir-print-op-generic %s | spirule-opt | %{squeeze} | diff -u - %t.expected
// RUN: spirule-opt --mlir-print-op-generic %s | mlir-opt | %{squeeze} | diff -u - %t.expected

!list = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0, NonWritable]), Block>, StorageBuffer>
!texture = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!storage = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba32f>
!sampled = !spirv.sampled_image<!texture>

spirv.module @all Physical32 GLSL450 requires #spirv.vce<v1.3, [Shader, Int8], [SPV_KHR_8bit_storage]> attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [], []>, api=Vulkan, NVIDIA:DiscreteGPU:77,
    #spirv.resource_limits<subgroup_size = 64, max_compute_workgroup_size = [1, 2, 3],
                           max_compute_workgroup_invocations = 128, min_subgroup_size = 4>>,
  test.abi = [#spirv.entry_point_abi<target_width = 8, workgroup_size = [1, 2, 3], subgroup_size = 4>,
              #spirv.entry_point_abi<>, #spirv.interface_var_abi<(0, 1), Uniform>,
              #spirv.interface_var_abi<(2, 3)>],
  test.cache = [#spirv.cache_control_load_intel<cache_level = 0, load_cache_control = Uncached>,
                #spirv.cache_control_store_intel<cache_level = 1, store_cache_control = WriteBack>],
  test.types = [!spirv.struct<()>, !spirv.struct<(f32 [NonWritable, RelaxedPrecision], i32), GLSLPacked, Block>,
                !spirv.struct<named, (f32 [0], !spirv.matrix<3 x vector<3xf32>> [16, MatrixStride=16, ColMajor])>,
                !spirv.struct<node, (!spirv.ptr<!spirv.struct<node>, StorageBuffer>)>,
                !spirv.array<4xf32, stride=4>, !spirv.arm.tensor<*xi8>, !spirv.arm.tensor<?x?xi8>]
} {
  spirv.SpecConstant @size spec_id(3) = 4 : i32
  spirv.SpecConstant @flag = true
  spirv.SpecConstantComposite @pair (@size, @size) : vector<2xi32>
  spirv.EXT.SpecConstantCompositeReplicate @twice (@size) : vector<2xi32>
  spirv.GlobalVariable @list bind(1, 2) {aliased} : !list
  spirv.GlobalVariable @own initializer(@size) {location = 3 : i32} : !spirv.ptr<i32, Private>
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.func @outside(i32) -> i32 "Pure|Inline" attributes {
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "far", linkage_type = <Import>>}

  spirv.func @integers(%i: i32, %l: i64, %v: vector<4xi8>, %b: i1) "None" {
    %0 = spirv.IAdd %i, %i : i32
    %1 = spirv.ISub %i, %i : i32
    %2 = spirv.IMul %i, %i : i32
    %3 = spirv.SDiv %i, %i : i32
    %4 = spirv.UDiv %i, %i : i32
    %5 = spirv.SMod %i, %i : i32
    %6 = spirv.SRem %i, %i : i32
    %7 = spirv.UMod %i, %i : i32
    %8 = spirv.BitwiseAnd %i, %i : i32
    %9 = spirv.BitwiseOr %i, %i : i32
    %10 = spirv.BitwiseXor %i, %i : i32
    %11 = spirv.IEqual %i, %i : i32
    %12 = spirv.INotEqual %i, %i : i32
    %13 = spirv.SLessThan %i, %i : i32
    %14 = spirv.SLessThanEqual %i, %i : i32
    %15 = spirv.SGreaterThan %i, %i : i32
    %16 = spirv.SGreaterThanEqual %i, %i : i32
    %17 = spirv.ULessThan %i, %i : i32
    %18 = spirv.ULessThanEqual %i, %i : i32
    %19 = spirv.UGreaterThan %i, %i : i32
    %20 = spirv.UGreaterThanEqual %i, %i : i32
    %21 = spirv.GL.SMin %i, %i : i32
    %22 = spirv.GL.SMax %i, %i : i32
    %23 = spirv.GL.UMin %i, %i : i32
    %24 = spirv.GL.UMax %i, %i : i32
    %25 = spirv.CL.s_min %i, %i : i32
    %26 = spirv.CL.s_max %i, %i : i32
    %27 = spirv.CL.u_min %i, %i : i32
    %28 = spirv.CL.u_max %i, %i : i32
    %29 = spirv.IAdd %v, %v {no_signed_wrap, no_unsigned_wrap} : vector<4xi8>
    %30 = spirv.SNegate %i : i32
    %31 = spirv.Not %i : i32
    %32 = spirv.BitCount %i : i32
    %33 = spirv.BitReverse %i : i32
    %34 = spirv.GL.SAbs %i : i32
    %35 = spirv.GL.SSign %i : i32
    %36 = spirv.GL.FindILsb %i : i32
    %37 = spirv.GL.FindSMsb %i : i32
    %38 = spirv.GL.FindUMsb %i : i32
    %39 = spirv.CL.s_abs %i : i32
    %40 = spirv.GL.SClamp %i, %i, %i : i32
    %41 = spirv.GL.UClamp %i, %i, %i : i32
    %42 = spirv.ShiftLeftLogical %l, %i : i64, i32
    %43 = spirv.ShiftRightArithmetic %l, %i : i64, i32
    %44 = spirv.ShiftRightLogical %l, %i : i64, i32
    %45 = spirv.IAddCarry %i, %i : !spirv.struct<(i32, i32)>
    %46 = spirv.ISubBorrow %i, %i : !spirv.struct<(i32, i32)>
    %47 = spirv.SMulExtended %i, %i : !spirv.struct<(i32, i32)>
    %48 = spirv.UMulExtended %i, %i : !spirv.struct<(i32, i32)>
    %49 = spirv.BitFieldInsert %l, %l, %i, %i : i64, i32, i32
    %50 = spirv.BitFieldSExtract %l, %i, %i : i64, i32, i32
    %51 = spirv.BitFieldUExtract %l, %i, %i : i64, i32, i32
    %52 = spirv.SDot %v, %v : vector<4xi8> -> i32
    %53 = spirv.UDot %v, %v : vector<4xi8> -> i32
    %54 = spirv.SUDot %v, %v : vector<4xi8> -> i32
    %55 = spirv.SDotAccSat %i, %i, %l, <PackedVectorFormat4x8Bit> : i32 -> i64
    %56 = spirv.UDotAccSat %i, %i, %l, <PackedVectorFormat4x8Bit> : i32 -> i64
    %57 = spirv.SUDotAccSat %i, %i, %l, <PackedVectorFormat4x8Bit> : i32 -> i64
    %58 = spirv.LogicalAnd %b, %b : i1
    %59 = spirv.LogicalOr %b, %b : i1
    %60 = spirv.LogicalEqual %b, %b : i1
    %61 = spirv.LogicalNotEqual %b, %b : i1
    %62 = spirv.LogicalNot %b : i1
    %63 = spirv.Select %b, %v, %v : i1, vector<4xi8>
    %64 = spirv.SConvert %i : i32 to i64
    %65 = spirv.UConvert %i : i32 to i64
    %66 = spirv.ConvertSToF %i : i32 to f32
    %67 = spirv.ConvertUToF %i : i32 to f32
    %68 = spirv.Bitcast %i : i32 to f32
    spirv.KHR.AssumeTrue %b
    %69 = spirv.Undef : i32
    spirv.Return
  }

  spirv.func @floats(%f: f32, %v: vector<4xf32>, %w: vector<2xf32>, %t: vector<3xf32>, %i: i32, %h: i16) "None" {
    %0 = spirv.FAdd %f, %f : f32
    %1 = spirv.FSub %f, %f : f32
    %2 = spirv.FMul %f, %f : f32
    %3 = spirv.FDiv %f, %f : f32
    %4 = spirv.FRem %f, %f : f32
    %5 = spirv.FMod %f, %f : f32
    %6 = spirv.Ordered %f, %f : f32
    %7 = spirv.Unordered %f, %f : f32
    %8 = spirv.FOrdEqual %f, %f : f32
    %9 = spirv.FOrdNotEqual %f, %f : f32
    %10 = spirv.FOrdLessThan %f, %f : f32
    %11 = spirv.FOrdLessThanEqual %f, %f : f32
    %12 = spirv.FOrdGreaterThan %f, %f : f32
    %13 = spirv.FOrdGreaterThanEqual %f, %f : f32
    %14 = spirv.FUnordEqual %f, %f : f32
    %15 = spirv.FUnordNotEqual %f, %f : f32
    %16 = spirv.FUnordLessThan %f, %f : f32
    %17 = spirv.FUnordLessThanEqual %f, %f : f32
    %18 = spirv.FUnordGreaterThan %f, %f : f32
    %19 = spirv.FUnordGreaterThanEqual %f, %f : f32
    %20 = spirv.GL.FMax %f, %f : f32
    %21 = spirv.GL.FMin %f, %f : f32
    %22 = spirv.GL.Pow %f, %f : f32
    %23 = spirv.GL.Reflect %f, %f : f32
    %24 = spirv.CL.atan2 %f, %f : f32
    %25 = spirv.CL.fmax %f, %f : f32
    %26 = spirv.CL.fmin %f, %f : f32
    %27 = spirv.CL.pow %f, %f : f32
    %28 = spirv.FMul %f, %f {fp_fast_math_mode = #spirv.fastmath_mode<NotNaN|NSZ>, no_contraction} : f32
    %29 = spirv.FNegate %f : f32
    %30 = spirv.IsNan %f : f32
    %31 = spirv.IsInf %f : f32
    %32 = spirv.IsFinite %f : f32
    %33 = spirv.GL.Ceil %f : f32
    %34 = spirv.GL.FAbs %f : f32
    %35 = spirv.GL.FSign %f : f32
    %36 = spirv.GL.Floor %f : f32
    %37 = spirv.GL.Fract %f : f32
    %38 = spirv.GL.InverseSqrt %f : f32
    %39 = spirv.GL.Normalize %f : f32
    %40 = spirv.GL.Round %f : f32
    %41 = spirv.GL.RoundEven %f : f32
    %42 = spirv.GL.Sqrt %f : f32
    %43 = spirv.GL.Acos %f : f32
    %44 = spirv.GL.Acosh %f : f32
    %45 = spirv.GL.Asin %f : f32
    %46 = spirv.GL.Asinh %f : f32
    %47 = spirv.GL.Atan %f : f32
    %48 = spirv.GL.Atanh %f : f32
    %49 = spirv.GL.Cos %f : f32
    %50 = spirv.GL.Cosh %f : f32
    %51 = spirv.GL.Exp %f : f32
    %52 = spirv.GL.Exp2 %f : f32
    %53 = spirv.GL.Log %f : f32
    %54 = spirv.GL.Log2 %f : f32
    %55 = spirv.GL.Sin %f : f32
    %56 = spirv.GL.Sinh %f : f32
    %57 = spirv.GL.Tan %f : f32
    %58 = spirv.GL.Tanh %f : f32
    %59 = spirv.CL.acos %f : f32
    %60 = spirv.CL.acosh %f : f32
    %61 = spirv.CL.asin %f : f32
    %62 = spirv.CL.asinh %f : f32
    %63 = spirv.CL.atan %f : f32
    %64 = spirv.CL.atanh %f : f32
    %65 = spirv.CL.ceil %f : f32
    %66 = spirv.CL.cos %f : f32
    %67 = spirv.CL.cosh %f : f32
    %68 = spirv.CL.erf %f : f32
    %69 = spirv.CL.exp %f : f32
    %70 = spirv.CL.fabs %f : f32
    %71 = spirv.CL.floor %f : f32
    %72 = spirv.CL.log %f : f32
    %73 = spirv.CL.rint %f : f32
    %74 = spirv.CL.round %f : f32
    %75 = spirv.CL.rsqrt %f : f32
    %76 = spirv.CL.sin %f : f32
    %77 = spirv.CL.sinh %f : f32
    %78 = spirv.CL.sqrt %f : f32
    %79 = spirv.CL.tan %f : f32
    %80 = spirv.CL.tanh %f : f32
    %81 = spirv.GL.FClamp %f, %f, %f : f32
    %82 = spirv.GL.Fma %f, %f, %f : f32
    %83 = spirv.CL.fma %f, %f, %f : f32
    %84 = spirv.CL.mix %f, %f, %f : f32
    %85 = spirv.GL.Cross %t, %t : vector<3xf32>
    %86 = spirv.GL.FMix %f : f32, %f : f32, %f : f32 -> f32
    %87 = spirv.GL.Ldexp %f : f32, %i : i32 -> f32
    %88 = spirv.GL.FrexpStruct %f : f32 -> !spirv.struct<(f32, i32)>
    %89 = spirv.GL.Length %v : vector<4xf32> -> f32
    %90 = spirv.GL.Distance %v, %v : vector<4xf32>, vector<4xf32> -> f32
    %91 = spirv.GL.PackHalf2x16 %w : vector<2xf32> -> i32
    %92 = spirv.GL.PackSnorm4x8 %v : vector<4xf32> -> i32
    %93 = spirv.GL.UnpackHalf2x16 %i : i32 -> vector<2xf32>
    %94 = spirv.GL.UnpackSnorm4x8 %i : i32 -> vector<4xf32>
    %95 = spirv.ConvertFToS %f : f32 to i32
    %96 = spirv.ConvertFToU %f : f32 to i32
    %97 = spirv.FConvert %f {fp_rounding_mode = #spirv.fp_rounding_mode<RTE>} : f32 to f16
    %98 = spirv.INTEL.ConvertFToBF16 %f : f32 to i16
    %99 = spirv.INTEL.ConvertBF16ToF %h : i16 to f32
    %100 = spirv.INTEL.RoundFToTF32 %f : f32 to f32
    %101 = spirv.Dot %v, %v : vector<4xf32> -> f32
    %102 = spirv.VectorTimesScalar %v, %f : (vector<4xf32>, f32) -> vector<4xf32>
    spirv.Return
  }

  spirv.func @composites(%f: f32, %v: vector<4xf32>, %w: vector<2xf32>, %i: i32, %m: !spirv.matrix<2 x vector<4xf32>>, %n: !spirv.matrix<4 x vector<2xf32>>) "None" {
    %0 = spirv.CompositeConstruct %w, %f, %f : (vector<2xf32>, f32, f32) -> vector<4xf32>
    %1 = spirv.CompositeExtract %m[1 : i32, 3 : i32] : !spirv.matrix<2 x vector<4xf32>>
    %2 = spirv.CompositeInsert %f, %v[2 : i32] : f32 into vector<4xf32>
    %3 = spirv.VectorExtractDynamic %v[%i] : vector<4xf32>, i32
    %4 = spirv.VectorInsertDynamic %f, %v[%i] : vector<4xf32>, i32
    %5 = spirv.VectorShuffle [5 : i32, 0xffffffff : i32] %v, %w : vector<4xf32>, vector<2xf32> -> vector<2xf32>
    %6 = spirv.MatrixTimesScalar %m, %f : !spirv.matrix<2 x vector<4xf32>>, f32
    %7 = spirv.MatrixTimesVector %m, %w : !spirv.matrix<2 x vector<4xf32>>, vector<2xf32> -> vector<4xf32>
    %8 = spirv.VectorTimesMatrix %v, %m : vector<4xf32>, !spirv.matrix<2 x vector<4xf32>> -> vector<2xf32>
    %9 = spirv.MatrixTimesMatrix %m, %n : !spirv.matrix<2 x vector<4xf32>>, !spirv.matrix<4 x vector<2xf32>> -> !spirv.matrix<4 x vector<4xf32>>
    %10 = spirv.Transpose %m : !spirv.matrix<2 x vector<4xf32>> -> !spirv.matrix<4 x vector<2xf32>>
    spirv.Return
  }

  spirv.func @constants() "None" {
    %0 = spirv.Constant -1 : si32
    %1 = spirv.Constant 255 : ui8
    %2 = spirv.Constant true
    %3 = spirv.Constant 1.5 : bf16
    %4 = spirv.Constant dense<[1, 2]> : vector<2xi32>
    %5 = spirv.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32> : !spirv.array<2 x !spirv.array<2 x f32>>
    %6 = spirv.Constant [dense<1.0> : vector<2xf32>] : !spirv.array<1 x vector<2xf32>>
    %last = spirv.CompositeExtract %5[1 : i32, 1 : i32] : !spirv.array<2 x !spirv.array<2 x f32>>
    %7 = spirv.EXT.ConstantCompositeReplicate [1 : i32] : vector<2xi32>
    %8 = spirv.mlir.referenceof @size : i32
    %9 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%8, %8) : (i32, i32) -> i32
    spirv.Return
  }

  spirv.func @memory(%i: i32, %f: f32, %p: !spirv.ptr<i32, Workgroup>, %q: !spirv.ptr<f32, Workgroup>, %g: !spirv.ptr<i32, Generic>, %s: !spirv.ptr<i8, UniformConstant>) "None" {
    %1 = spirv.Constant 0 : i32
    %0 = spirv.Variable init(%1) : !spirv.ptr<i32, Function>
    %2 = spirv.mlir.addressof @list : !list
    %3 = spirv.AccessChain %2[%1, %i] : !list, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %4 = spirv.Load "Workgroup" %p ["Volatile|Aligned", 4] : i32
    %5 = spirv.Load "Workgroup" %p ["None"] : i32
    spirv.Store "Workgroup" %p, %i ["Nontemporal"] : i32
    spirv.CopyMemory "Workgroup" %p, "Function" %0 ["Aligned", 4], ["Volatile"] : i32
    %6 = spirv.PtrAccessChain %p[%i] : !spirv.ptr<i32, Workgroup>, i32 -> !spirv.ptr<i32, Workgroup>
    %7 = spirv.InBoundsPtrAccessChain %p[%i] : !spirv.ptr<i32, Workgroup>, i32 -> !spirv.ptr<i32, Workgroup>
    %8 = spirv.PtrCastToGeneric %p : !spirv.ptr<i32, Workgroup> to !spirv.ptr<i32, Generic>
    %9 = spirv.GenericCastToPtr %g : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, Workgroup>
    %10 = spirv.GenericCastToPtrExplicit %g : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, Workgroup>
    %11 = spirv.ConvertPtrToU %p : !spirv.ptr<i32, Workgroup> to i32
    %12 = spirv.ConvertUToPtr %i : i32 to !spirv.ptr<i32, Workgroup>
    %13 = spirv.AtomicAnd <Workgroup> <AcquireRelease> %p, %i : !spirv.ptr<i32, Workgroup>
    %14 = spirv.AtomicOr <Workgroup> <AcquireRelease> %p, %i : !spirv.ptr<i32, Workgroup>
    %15 = spirv.AtomicXor <Workgroup> <AcquireRelease> %p, %i : !spirv.ptr<i32, Workgroup>
    %16 = spirv.AtomicIAdd <Workgroup> <AcquireRelease> %p, %i : !spirv.ptr<i32, Workgroup>
    %17 = spirv.AtomicISub <Workgroup> <AcquireRelease> %p, %i : !spirv.ptr<i32, Workgroup>
    %18 = spirv.AtomicSMin <Workgroup> <AcquireRelease> %p, %i : !spirv.ptr<i32, Workgroup>
    %19 = spirv.AtomicSMax <Workgroup> <AcquireRelease> %p, %i : !spirv.ptr<i32, Workgroup>
    %20 = spirv.AtomicUMin <Workgroup> <AcquireRelease> %p, %i : !spirv.ptr<i32, Workgroup>
    %21 = spirv.AtomicUMax <Workgroup> <AcquireRelease> %p, %i : !spirv.ptr<i32, Workgroup>
    %22 = spirv.AtomicExchange <Workgroup> <AcquireRelease> %p, %i : !spirv.ptr<i32, Workgroup>
    %23 = spirv.AtomicIIncrement <Device> <None> %p : !spirv.ptr<i32, Workgroup>
    %24 = spirv.AtomicIDecrement <Device> <None> %p : !spirv.ptr<i32, Workgroup>
    %25 = spirv.AtomicCompareExchange <Workgroup> <Acquire> <None> %p, %i, %i : !spirv.ptr<i32, Workgroup>
    %26 = spirv.AtomicCompareExchangeWeak <Workgroup> <Acquire> <None> %p, %i, %i : !spirv.ptr<i32, Workgroup>
    %27 = spirv.EXT.AtomicFAdd <Device> <None> %q, %f : !spirv.ptr<f32, Workgroup>
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
    spirv.MemoryBarrier <Device>, <Acquire|UniformMemory>
    spirv.INTEL.ControlBarrierArrive <Workgroup> <Device> <Acquire>
    spirv.INTEL.ControlBarrierWait <Workgroup> <Device> <Acquire>
    %28 = spirv.CL.printf %s %i, %f : !spirv.ptr<i8, UniformConstant>, i32, f32 -> i32
    %29 = spirv.INTEL.SubgroupBlockRead %p : !spirv.ptr<i32, Workgroup> -> i32
    spirv.Return
  }

  spirv.func @groups(%i: i32, %f: f32, %b: i1, %m: vector<4xi32>, %q: !spirv.ptr<f32, Workgroup>, %x: !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>, %y: !spirv.coopmatrix<8x8xf32, Subgroup, MatrixB>, %z: !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>) "None" {
    %0 = spirv.Constant 2 : i32
    %1 = spirv.GroupIAdd <Workgroup> <Reduce> %i : i32
    %2 = spirv.GroupSMin <Workgroup> <Reduce> %i : i32
    %3 = spirv.GroupSMax <Workgroup> <Reduce> %i : i32
    %4 = spirv.GroupUMin <Workgroup> <Reduce> %i : i32
    %5 = spirv.GroupUMax <Workgroup> <Reduce> %i : i32
    %6 = spirv.KHR.GroupIMul <Workgroup> <Reduce> %i : i32
    %7 = spirv.GroupFAdd <Subgroup> <InclusiveScan> %f : f32
    %8 = spirv.GroupFMin <Subgroup> <InclusiveScan> %f : f32
    %9 = spirv.GroupFMax <Subgroup> <InclusiveScan> %f : f32
    %10 = spirv.KHR.GroupFMul <Subgroup> <InclusiveScan> %f : f32
    %11 = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %i : i32 -> i32
    %12 = spirv.GroupNonUniformIMul <Subgroup> <Reduce> %i : i32 -> i32
    %13 = spirv.GroupNonUniformSMin <Subgroup> <Reduce> %i : i32 -> i32
    %14 = spirv.GroupNonUniformSMax <Subgroup> <Reduce> %i : i32 -> i32
    %15 = spirv.GroupNonUniformUMin <Subgroup> <Reduce> %i : i32 -> i32
    %16 = spirv.GroupNonUniformUMax <Subgroup> <Reduce> %i : i32 -> i32
    %17 = spirv.GroupNonUniformBitwiseAnd <Subgroup> <Reduce> %i : i32 -> i32
    %18 = spirv.GroupNonUniformBitwiseOr <Subgroup> <Reduce> %i : i32 -> i32
    %19 = spirv.GroupNonUniformBitwiseXor <Subgroup> <Reduce> %i : i32 -> i32
    %20 = spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %f cluster_size(%0) : f32, i32 -> f32
    %21 = spirv.GroupNonUniformFMul <Subgroup> <ClusteredReduce> %f cluster_size(%0) : f32, i32 -> f32
    %22 = spirv.GroupNonUniformFMin <Subgroup> <ClusteredReduce> %f cluster_size(%0) : f32, i32 -> f32
    %23 = spirv.GroupNonUniformFMax <Subgroup> <ClusteredReduce> %f cluster_size(%0) : f32, i32 -> f32
    %24 = spirv.GroupNonUniformLogicalAnd <Subgroup> <Reduce> %b : i1 -> i1
    %25 = spirv.GroupNonUniformLogicalOr <Subgroup> <Reduce> %b : i1 -> i1
    %26 = spirv.GroupNonUniformLogicalXor <Subgroup> <Reduce> %b : i1 -> i1
    %27 = spirv.GroupBroadcast <Subgroup> %f, %0 : f32, i32
    %28 = spirv.GroupNonUniformBroadcast <Subgroup> %f, %0 : f32, i32
    %29 = spirv.GroupNonUniformShuffle <Subgroup> %f, %0 : f32, i32
    %30 = spirv.GroupNonUniformShuffleXor <Subgroup> %f, %0 : f32, i32
    %31 = spirv.GroupNonUniformShuffleUp <Subgroup> %f, %0 : f32, i32
    %32 = spirv.GroupNonUniformShuffleDown <Subgroup> %f, %0 : f32, i32
    %33 = spirv.GroupNonUniformQuadSwap <Subgroup> %f %0 : f32, i32
    %34 = spirv.GroupNonUniformRotateKHR <Subgroup> %f, %i, cluster_size(%0) : f32, i32, i32 -> f32
    %35 = spirv.GroupNonUniformElect <Subgroup> : i1
    %36 = spirv.GroupNonUniformAll <Subgroup> %b : i1
    %37 = spirv.GroupNonUniformAny <Subgroup> %b : i1
    %38 = spirv.GroupNonUniformAllEqual <Subgroup> %f : f32, i1
    %39 = spirv.GroupNonUniformBallot <Subgroup> %b : vector<4xi32>
    %40 = spirv.KHR.SubgroupBallot %b : vector<4xi32>
    %41 = spirv.GroupNonUniformBallotFindLSB <Subgroup> %m : vector<4xi32>, i32
    %42 = spirv.GroupNonUniformBallotFindMSB <Subgroup> %m : vector<4xi32>, i32
    %43 = spirv.GroupNonUniformBallotBitCount <Subgroup> <Reduce> %m : vector<4xi32> -> i32
    %44 = spirv.KHR.CooperativeMatrixLength : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>
    %45 = spirv.KHR.CooperativeMatrixLoad %q, %i, <RowMajor>, <Aligned>, 16 : !spirv.ptr<f32, Workgroup>, i32 -> !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>
    spirv.KHR.CooperativeMatrixStore %q, %z, %i, <ColumnMajor> : !spirv.ptr<f32, Workgroup>, !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>, i32
    %46 = spirv.KHR.CooperativeMatrixMulAdd %x, %y, %z : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>, !spirv.coopmatrix<8x8xf32, Subgroup, MatrixB> -> !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
    spirv.Return
  }

  spirv.func @graphics(%s: !sampled, %t: !texture, %w: !storage, %c: vector<2xf32>, %e: vector<3xf32>, %k: vector<2xi32>, %f: f32, %v: vector<4xf32>, %i: i32) "None" {
    %0 = spirv.Image %s : !sampled
    %1 = spirv.ImageQuerySize %w : !storage -> vector<2xi32>
    %2 = spirv.ImageFetch %t, %k : !texture, vector<2xi32> -> vector<4xf32>
    %3 = spirv.ImageRead %w, %k ["None"] : !storage, vector<2xi32> -> vector<4xf32>
    spirv.ImageWrite %w, %k, %v : !storage, vector<2xi32>, vector<4xf32>
    %4 = spirv.ImageSampleImplicitLod %s, %c : !sampled, vector<2xf32> -> vector<4xf32>
    %5 = spirv.ImageSampleExplicitLod %s, %c ["Lod"], %f : !sampled, vector<2xf32>, f32 -> vector<4xf32>
    %6 = spirv.ImageDrefGather %s, %c, %f : !sampled, vector<2xf32>, f32 -> vector<4xf32>
    %7 = spirv.ImageSampleProjDrefImplicitLod %s, %e, %f : !sampled, vector<3xf32>, f32 -> f32
    spirv.EmitVertex
    spirv.EndPrimitive
    spirv.EXT.SetMeshOutputs %i, %i : i32, i32
    spirv.EXT.EmitMeshTasks %i, %i, %i : i32, i32, i32
  }

  spirv.func @control(%a: i32 {spirv.decoration = #spirv.decoration<RelaxedPrecision>}, %b: i1) -> i32 "None" {
    %0 = spirv.mlir.selection control(Flatten) -> i32 {
      spirv.Switch %a : i32, [default: ^merge(%a : i32), 0: ^first, -1: ^second(%a : i32), 7: ^end]
    ^first:
      spirv.BranchConditional %b [1, 2], ^merge(%a : i32), ^stop
    ^second(%c: i32):
      spirv.Switch %c : i32, [default: ^merge(%c : i32)]
    ^stop:
      spirv.Kill
    ^end:
      spirv.Unreachable
    ^merge(%d: i32):
      spirv.mlir.merge %d : i32
    }
    spirv.mlir.loop control(Unroll) {
      spirv.Branch ^header(%0 : i32)
    ^header(%i: i32):
      spirv.BranchConditional %b, ^next, ^merge
    ^next:
      %1 = spirv.FunctionCall @outside(%i) : (i32) -> i32
      spirv.Branch ^header(%1 : i32)
    ^merge:
      spirv.mlir.merge
    }
    spirv.ReturnValue %0 : i32
  }
  spirv.EntryPoint "GLCompute" @constants, @id
  spirv.ExecutionMode @constants "LocalSize", 1, 2, 3
  spirv.ExecutionMode @constants "ContractionOff"
}
