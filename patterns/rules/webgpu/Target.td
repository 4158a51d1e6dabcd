// WebGPU as a target. Its readers take SPIR-V to WGSL's operations, which are fewer.
#ifndef SPIRULE_RULES_WEBGPU_TARGET
#define SPIRULE_RULES_WEBGPU_TARGET
include "rules/requirements/Target.td"

// Whether WebGPU has a capability, if only with the feature `shader-f16` or `subgroups`.
def IsInWebGPU : Fn<[Str], Bool, (ins $name), [
  (Matches $name, (Or "Shader", "Matrix", "Image1D", "Sampled1D", "SampledCubeArray", "ImageQuery",
                      "DerivativeControl", "StorageImageExtendedFormats", "SampleRateShading",
                      "ClipDistance", "Float16", "StorageBuffer16BitAccess",
                      "UniformAndStorageBuffer16BitAccess", "GroupNonUniform",
                      "GroupNonUniformVote", "GroupNonUniformArithmetic", "GroupNonUniformBallot",
                      "GroupNonUniformShuffle", "GroupNonUniformShuffleRelative",
                      "GroupNonUniformQuad"))]>, Hook;

// Puts others in the place of the instructions that a reader lacks or mistakes.
def WebGPUForms : Group;

#endif
