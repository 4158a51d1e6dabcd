// What ops, types and attributes need, as spirv-update-vce lists it.
// RUN: spirule-opt --spirv-update-vce --split-input-file --verify-diagnostics %s | FileCheck %s

// Widths and long vectors.
// CHECK: requires #spirv.vce<v1.0, [Int8, Int16, Int64, Float16, Float64, Vector16, Shader, Kernel, Matrix], []>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.6, [Shader, Int8, Int16, Int64, Float16, Float64, Vector16, Groups], []>, #spirv.resource_limits<>>} {
  spirv.func @f(%a: i8, %b: ui16, %c: si64, %d: f16, %e: f64, %v: vector<8xi1>) "None" {
    spirv.Return
  }
}

// -----

// Narrow numbers that are only moved and converted need storage, and no arithmetic.
// CHECK: requires #spirv.vce<v1.0, [StorageBuffer8BitAccess, Shader, StorageBuffer16BitAccess, Matrix], [SPV_KHR_8bit_storage, SPV_KHR_storage_buffer_storage_class, SPV_KHR_16bit_storage]>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.5, [Shader, Int8, Float16, StorageBuffer8BitAccess, StorageBuffer16BitAccess], []>, #spirv.resource_limits<>>} {
  spirv.func @f(%p: !spirv.ptr<i8, StorageBuffer>, %q: !spirv.ptr<vector<2xf16>, StorageBuffer>) "None" {
    %0 = spirv.Load "StorageBuffer" %p : i8
    %1 = spirv.SConvert %0 : i8 to i32
    %2 = spirv.UConvert %1 : i32 to i8
    spirv.Store "StorageBuffer" %p, %2 : i8
    %3 = spirv.Load "StorageBuffer" %q : vector<2xf16>
    %4 = spirv.FConvert %3 : vector<2xf16> to vector<2xf32>
    spirv.Return
  }
}

// -----

// Each storage class has its own capability.
// CHECK: requires #spirv.vce<v1.0, [UniformAndStorageBuffer8BitAccess, StorageUniform16, Shader, StoragePushConstant8, StoragePushConstant16, StorageInputOutput16, StorageBuffer8BitAccess, StorageBuffer16BitAccess, Matrix], [SPV_KHR_8bit_storage, SPV_KHR_16bit_storage]>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.5, [Shader, UniformAndStorageBuffer8BitAccess, StorageUniform16, StoragePushConstant8, StoragePushConstant16, StorageInputOutput16], []>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @g0 : !spirv.ptr<!spirv.struct<(i8, i16)>, Uniform>
  spirv.GlobalVariable @g1 : !spirv.ptr<!spirv.struct<(!spirv.array<2 x i8>, f16)>, PushConstant>
  spirv.GlobalVariable @g2 : !spirv.ptr<f16, Output>
}

// -----

// A BufferBlock is a storage buffer.
// CHECK: requires #spirv.vce<v1.0, [Shader, StorageBuffer16BitAccess, Matrix], [SPV_KHR_16bit_storage]>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, StorageBuffer16BitAccess], []>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @g0 : !spirv.ptr<!spirv.struct<(!spirv.rtarray<i16>), BufferBlock>, Uniform>
}

// -----

// A bf16 that is only stored still needs its type.
// CHECK: requires #spirv.vce<v1.0, [StorageBuffer16BitAccess, Shader, BFloat16TypeKHR, Matrix], [SPV_KHR_bfloat16, SPV_KHR_16bit_storage, SPV_KHR_storage_buffer_storage_class]>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, StorageBuffer16BitAccess, BFloat16TypeKHR], [SPV_KHR_bfloat16]>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @g0 : !spirv.ptr<bf16, StorageBuffer>
}

// -----

// A wrap decoration needs its extension.
// CHECK: requires #spirv.vce<v1.0, [Shader, Matrix], [SPV_KHR_no_integer_wrap_decoration]>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.4, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.func @f(%i: i32) "None" {
    %0 = spirv.IAdd %i, %i {no_signed_wrap} : i32
    spirv.Return
  }
}

// -----

// A target without it is an error.
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.func @f(%i: i32) "None" {
    // expected-error @+1 {{'spirv.IAdd' needs SPIR-V 1.4 or extension SPV_KHR_no_integer_wrap_decoration}}
    %0 = spirv.IAdd %i, %i {no_signed_wrap} : i32
    spirv.Return
  }
}

// -----

// Atomics by width.
// CHECK: requires #spirv.vce<v1.0, [Int64Atomics, Int64, AtomicFloat64AddEXT, Float64, AtomicFloat32MinMaxEXT, Shader, Matrix], [SPV_EXT_shader_atomic_float_add, SPV_EXT_shader_atomic_float_min_max]>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Float64, Int64Atomics, AtomicFloat32AddEXT, AtomicFloat64AddEXT, AtomicFloat32MinMaxEXT],
               [SPV_EXT_shader_atomic_float_add, SPV_EXT_shader_atomic_float_min_max]>, #spirv.resource_limits<>>} {
  spirv.func @f(%l: !spirv.ptr<i64, Workgroup>, %p: !spirv.ptr<f64, Workgroup>, %q: !spirv.ptr<f32, Workgroup>, %d: f64, %f: f32) "None" {
    %0 = spirv.AtomicIIncrement <Device> <None> %l : !spirv.ptr<i64, Workgroup>
    %1 = spirv.EXT.AtomicFAdd <Workgroup> <None> %p, %d : !spirv.ptr<f64, Workgroup>
    %2 = spirv.EXT.AtomicFMin <Workgroup> <None> %q, %f : !spirv.ptr<f32, Workgroup>
    %3 = spirv.EXT.AtomicFMax <Workgroup> <None> %q, %f : !spirv.ptr<f32, Workgroup>
    spirv.Return
  }
}

// -----

// Device scope, under Vulkan's memory model.
// CHECK: requires #spirv.vce<v1.5, [VulkanMemoryModel, VulkanMemoryModelDeviceScope], [SPV_KHR_vulkan_memory_model]>
spirv.module Logical Vulkan attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.5, [VulkanMemoryModel, VulkanMemoryModelDeviceScope], []>, #spirv.resource_limits<>>} {
  spirv.func @f() "None" {
    spirv.MemoryBarrier <Device>, <Acquire|WorkgroupMemory>
    spirv.Return
  }
}

// -----

// A target that has the model without that scope.
spirv.module Logical Vulkan attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.5, [VulkanMemoryModel], []>, #spirv.resource_limits<>>} {
  spirv.func @f() "None" {
    // expected-error @+1 {{needs capability VulkanMemoryModelDeviceScope}}
    spirv.MemoryBarrier <Device>, <Acquire|WorkgroupMemory>
    spirv.Return
  }
}

// -----

// One condition for a whole vector.
// CHECK: requires #spirv.vce<v1.4, [Shader, Matrix], []>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.6, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.func @f(%b: i1, %v: vector<2xf32>) "None" {
    %0 = spirv.Select %b, %v, %v : i1, vector<2xf32>
    spirv.Return
  }
}

// -----

// Pointers that are chosen at run time.
// CHECK: requires #spirv.vce<v1.0, [VariablePointersStorageBuffer, Shader, VariablePointers, Matrix], [SPV_KHR_variable_pointers]>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [VariablePointers], []>, #spirv.resource_limits<>>} {
  spirv.func @f(%b: i1, %p: !spirv.ptr<f32, StorageBuffer>, %q: !spirv.ptr<f32, Workgroup>) "None" {
    %0 = spirv.Select %b, %p, %p : i1, !spirv.ptr<f32, StorageBuffer>
    spirv.Branch ^next(%q, %b : !spirv.ptr<f32, Workgroup>, i1)
    ^next(%r: !spirv.ptr<f32, Workgroup>, %c: i1):
    spirv.Return
  }
}

// -----

// Dot products by their input.
// CHECK: requires #spirv.vce<v1.6, [DotProduct, DotProductInput4x8BitPacked, DotProductInput4x8Bit, Int8, DotProductInputAll, BFloat16DotProductKHR, BFloat16TypeKHR, Shader, Matrix], [SPV_KHR_integer_dot_product, SPV_KHR_bfloat16]>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.6, [Shader, DotProduct, DotProductInput4x8BitPacked, DotProductInput4x8Bit, DotProductInputAll,
                      BFloat16DotProductKHR], [SPV_KHR_bfloat16]>, #spirv.resource_limits<>>} {
  spirv.func @f(%i: i32, %b: vector<4xi8>, %v: vector<2xi32>, %h: vector<2xbf16>) "None" {
    %0 = spirv.SDot %i, %i, <PackedVectorFormat4x8Bit> : i32 -> i32
    %1 = spirv.UDot %b, %b : vector<4xi8> -> i32
    %2 = spirv.SUDot %v, %v : vector<2xi32> -> i32
    %3 = spirv.SDotAccSat %v, %v, %i : vector<2xi32> -> i32
    %4 = spirv.UDotAccSat %v, %v, %i : vector<2xi32> -> i32
    %5 = spirv.SUDotAccSat %v, %v, %i : vector<2xi32> -> i32
    %6 = spirv.Dot %h, %h : vector<2xbf16> -> bf16
    spirv.Return
  }
}

// -----

// A broadcast from a lane that is no constant.
// CHECK: requires #spirv.vce<v1.5, [GroupNonUniformBallot, Shader, GroupNonUniform, Matrix], []>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.6, [Shader, GroupNonUniformBallot], []>, #spirv.resource_limits<>>} {
  spirv.func @f(%i: i32) "None" {
    %0 = spirv.GroupNonUniformBroadcast <Subgroup> %i, %i : i32, i32
    spirv.Return
  }
}

// -----

// A second memory operand. An alignment there is no decoration.
// CHECK: requires #spirv.vce<v1.4, [Shader, Matrix], []>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.6, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.func @f(%p: !spirv.ptr<f32, Function>) "None" {
    spirv.CopyMemory "Function" %p, "Function" %p ["Aligned", 4], ["Volatile"] : f32
    spirv.Return
  }
}

// -----

// Built-ins, specialisation constants, linkage and decorated parameters.
// CHECK: requires #spirv.vce<v1.3, [GroupNonUniform, Int64, Shader, Linkage, Matrix], [SPV_KHR_linkonce_odr]>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.6, [Shader, Int64, GroupNonUniform, Linkage], [SPV_KHR_linkonce_odr]>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @id built_in("SubgroupId") : !spirv.ptr<i32, Input>
  spirv.SpecConstant @n = 4 : i64
  spirv.GlobalVariable @m : !spirv.ptr<!spirv.struct<(f32), Block>, Workgroup>
  spirv.GlobalVariable @shared {linkage_attributes = #spirv.linkage_attributes<
    linkage_name = "shared", linkage_type = <LinkOnceODR>>} : !spirv.ptr<f32, Workgroup>
  spirv.func @f(%i: i32 {spirv.decoration = #spirv.decoration<RelaxedPrecision>}) "None" {
    spirv.Return
  }
}

// -----

// Images by their dimensions and use.
// CHECK: requires #spirv.vce<v1.0, [Sampled1D, ImageRect, SampledBuffer, ImageCubeArray, StorageImageMultisample, ImageMSArray, InputAttachment, Shader, SampledRect, SampledCubeArray, Matrix], []>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.0, [Image1D, ImageRect, SampledBuffer, ImageCubeArray, StorageImageMultisample, ImageMSArray,
                      InputAttachment], []>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @g0 : !spirv.ptr<!spirv.sampled_image<!spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, UniformConstant>
  spirv.GlobalVariable @g1 : !spirv.ptr<!spirv.image<f32, Rect, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>, UniformConstant>
  spirv.GlobalVariable @g2 : !spirv.ptr<!spirv.image<f32, Buffer, NoDepth, NonArrayed, SingleSampled, SamplerUnknown, Unknown>, UniformConstant>
  spirv.GlobalVariable @g3 : !spirv.ptr<!spirv.image<f32, Cube, NoDepth, Arrayed, SingleSampled, NoSampler, Unknown>, UniformConstant>
  spirv.GlobalVariable @g4 : !spirv.ptr<!spirv.image<f32, Dim2D, NoDepth, Arrayed, MultiSampled, NoSampler, Unknown>, UniformConstant>
  spirv.GlobalVariable @g5 : !spirv.ptr<!spirv.image<f32, SubpassData, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>, UniformConstant>
  spirv.GlobalVariable @g6 : !spirv.ptr<!spirv.sampler, UniformConstant>
}

// -----

// Matrices and tensors.
// CHECK: requires #spirv.vce<v1.6, [Matrix, CooperativeMatrixKHR, Int8, TensorsARM, Shader], [SPV_KHR_cooperative_matrix, SPV_ARM_tensors]>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.6, [Shader, CooperativeMatrixKHR, TensorsARM, Int8], [SPV_KHR_cooperative_matrix, SPV_ARM_tensors]>, #spirv.resource_limits<>>} {
  spirv.func @f(%m: !spirv.matrix<2 x vector<2xf32>>, %c: !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>,
                %t: !spirv.arm.tensor<2xi8>) "None" {
    spirv.Return
  }
}

// -----

// A capability that the target lists, without what it rests on.
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, SubgroupBallotKHR], []>, #spirv.resource_limits<>>} {
  spirv.func @f(%b: i1) "None" {
    // expected-error @+1 {{needs extension SPV_KHR_shader_ballot for capability SubgroupBallotKHR}}
    %0 = spirv.KHR.SubgroupBallot %b : vector<4xi32>
    spirv.Return
  }
}

// -----

// An instruction that 1.4 removed, beside one that needs 1.4.
spirv.module Logical OpenCL attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.4, [Kernel], []>, #spirv.resource_limits<>>} {
  spirv.func @f(%p: !spirv.ptr<i32, Workgroup>, %i: i32, %b: i1, %v: vector<2xi32>) "None" {
    %1 = spirv.Select %b, %v, %v : i1, vector<2xi32>
    // expected-error @+1 {{needs a version of at most 1.3}}
    %0 = spirv.AtomicCompareExchangeWeak <Workgroup> <None> <None> %p, %i, %i : !spirv.ptr<i32, Workgroup>
    spirv.Return
  }
}

// -----

// expected-error @+1 {{missing 'spirv.target_env' attribute}}
spirv.module Logical GLSL450 {}
