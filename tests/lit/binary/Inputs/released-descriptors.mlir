spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, ShaderNonUniform, RuntimeDescriptorArray, SampledImageArrayNonUniformIndexing], [SPV_EXT_descriptor_indexing]> {
  spirv.GlobalVariable @colour {location = 0 : i32} : !spirv.ptr<vector<4xf32>, Output>
  spirv.GlobalVariable @pages bind(0, 0) : !spirv.ptr<!spirv.rtarray<!spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>>, UniformConstant>
  spirv.GlobalVariable @page {flat, location = 0 : i32} : !spirv.ptr<si32, Input>
  spirv.func @main() "None" {
    %page_addr = spirv.mlir.addressof @page : !spirv.ptr<si32, Input>
    %0 = spirv.Load "Input" %page_addr : si32
    %1 = spirv.CopyObject %0 {non_uniform} : si32
    %pages_addr = spirv.mlir.addressof @pages : !spirv.ptr<!spirv.rtarray<!spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>>, UniformConstant>
    %2 = spirv.AccessChain %pages_addr[%1] {non_uniform} : !spirv.ptr<!spirv.rtarray<!spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>>, UniformConstant>, si32 -> !spirv.ptr<!spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, UniformConstant>
    %3 = spirv.Load "UniformConstant" %2 {non_uniform} : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
    %cst_vec_2xf32 = spirv.Constant dense<5.000000e-01> : vector<2xf32>
    %4 = spirv.ImageSampleImplicitLod %3, %cst_vec_2xf32 : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32> -> vector<4xf32>
    %colour_addr = spirv.mlir.addressof @colour : !spirv.ptr<vector<4xf32>, Output>
    spirv.Store "Output" %colour_addr, %4 : vector<4xf32>
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main, @colour, @page
  spirv.ExecutionMode @main "OriginUpperLeft"
}
