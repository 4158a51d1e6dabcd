// What only a group can do becomes the call that MLIR emits.
// RUN: spirule-opt --convert-spirv-to-llvm %s | mlir-opt | FileCheck %s

// CHECK: llvm.func spir_funccc @_Z22__spirv_ControlBarrieriii(i32, i32, i32) attributes {convergent, no_unwind, will_return}
// CHECK-LABEL: llvm.func @group
spirv.func @group(%i: i32, %f: f32, %b: i1, %s: si16) "None" {
  // CHECK: llvm.call spir_funccc @_Z22__spirv_ControlBarrieriii(
  spirv.ControlBarrier <Workgroup>, <Workgroup>, <WorkgroupMemory>
  // CHECK: @_Z33__spirv_ControlBarrierArriveINTELiii(
  spirv.INTEL.ControlBarrierArrive <Workgroup> <Workgroup> <WorkgroupMemory>
  // CHECK: @_Z31__spirv_ControlBarrierWaitINTELiii(
  spirv.INTEL.ControlBarrierWait <Workgroup> <Workgroup> <WorkgroupMemory>
  // CHECK: @_Z17__spirv_GroupSMiniis({{.*}}) -> i16
  %signed = spirv.GroupSMin <Workgroup> <Reduce> %s : si16
  // CHECK: @_Z17__spirv_GroupIAddiij(
  %0 = spirv.GroupIAdd <Subgroup> <Reduce> %i : i32
  // CHECK: @_Z17__spirv_GroupFAddiif(
  %1 = spirv.GroupFAdd <Subgroup> <Reduce> %f : f32
  // CHECK: @_Z17__spirv_GroupFMiniif(
  %2 = spirv.GroupFMin <Subgroup> <Reduce> %f : f32
  // CHECK: @_Z17__spirv_GroupFMaxiif(
  %3 = spirv.GroupFMax <Subgroup> <Reduce> %f : f32
  // CHECK: @_Z17__spirv_GroupSMiniij(
  %4 = spirv.GroupSMin <Subgroup> <Reduce> %i : i32
  // CHECK: @_Z17__spirv_GroupSMaxiij(
  %5 = spirv.GroupSMax <Subgroup> <Reduce> %i : i32
  // CHECK: @_Z17__spirv_GroupUMiniij(
  %6 = spirv.GroupUMin <Subgroup> <Reduce> %i : i32
  // CHECK: @_Z17__spirv_GroupUMaxiij(
  %7 = spirv.GroupUMax <Subgroup> <Reduce> %i : i32
  // CHECK: @_Z27__spirv_GroupNonUniformIAddiij(
  %8 = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %i : i32 -> i32
  // CHECK: @_Z27__spirv_GroupNonUniformFAddiif(
  %9 = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %f : f32 -> f32
  // CHECK: @_Z27__spirv_GroupNonUniformIMuliij(
  %10 = spirv.GroupNonUniformIMul <Subgroup> <Reduce> %i : i32 -> i32
  // CHECK: @_Z27__spirv_GroupNonUniformFMuliif(
  %11 = spirv.GroupNonUniformFMul <Subgroup> <Reduce> %f : f32 -> f32
  // CHECK: @_Z27__spirv_GroupNonUniformFMiniif(
  %12 = spirv.GroupNonUniformFMin <Subgroup> <Reduce> %f : f32 -> f32
  // CHECK: @_Z27__spirv_GroupNonUniformFMaxiif(
  %13 = spirv.GroupNonUniformFMax <Subgroup> <Reduce> %f : f32 -> f32
  // CHECK: @_Z27__spirv_GroupNonUniformSMiniij(
  %14 = spirv.GroupNonUniformSMin <Subgroup> <Reduce> %i : i32 -> i32
  // CHECK: @_Z27__spirv_GroupNonUniformSMaxiij(
  %15 = spirv.GroupNonUniformSMax <Subgroup> <Reduce> %i : i32 -> i32
  // CHECK: @_Z27__spirv_GroupNonUniformUMiniij(
  %16 = spirv.GroupNonUniformUMin <Subgroup> <Reduce> %i : i32 -> i32
  // CHECK: @_Z27__spirv_GroupNonUniformUMaxiij(
  %17 = spirv.GroupNonUniformUMax <Subgroup> <Reduce> %i : i32 -> i32
  // CHECK: @_Z33__spirv_GroupNonUniformBitwiseAndiij(
  %18 = spirv.GroupNonUniformBitwiseAnd <Subgroup> <Reduce> %i : i32 -> i32
  // CHECK: @_Z32__spirv_GroupNonUniformBitwiseOriij(
  %19 = spirv.GroupNonUniformBitwiseOr <Subgroup> <Reduce> %i : i32 -> i32
  // CHECK: @_Z33__spirv_GroupNonUniformBitwiseXoriij(
  %20 = spirv.GroupNonUniformBitwiseXor <Subgroup> <Reduce> %i : i32 -> i32
  // CHECK: @_Z33__spirv_GroupNonUniformLogicalAndiib(
  %21 = spirv.GroupNonUniformLogicalAnd <Subgroup> <Reduce> %b : i1 -> i1
  // CHECK: @_Z32__spirv_GroupNonUniformLogicalOriib(
  %22 = spirv.GroupNonUniformLogicalOr <Subgroup> <Reduce> %b : i1 -> i1
  // CHECK: @_Z33__spirv_GroupNonUniformLogicalXoriib(
  %23 = spirv.GroupNonUniformLogicalXor <Subgroup> <Reduce> %b : i1 -> i1
  // CHECK: %[[SIZE:.*]] = llvm.mlir.constant(4 : i32)
  // CHECK: @_Z27__spirv_GroupNonUniformFAddiifj({{.*}}, %arg1, %[[SIZE]])
  %four = spirv.Constant 4 : i32
  %24 = spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %f cluster_size(%four) : f32, i32 -> f32
  spirv.Return
}

// CHECK-LABEL: llvm.func @exchange
spirv.func @exchange(%v: vector<2xf16>, %lane: i32, %b: i1) "None" {
  // CHECK: @_Z26__spirv_GroupNonUniformAllib(
  %0 = spirv.GroupNonUniformAll <Subgroup> %b : i1
  // CHECK: @_Z26__spirv_GroupNonUniformAnyib(
  %1 = spirv.GroupNonUniformAny <Subgroup> %b : i1
  // CHECK: @_Z31__spirv_GroupNonUniformAllEqualij(
  %2 = spirv.GroupNonUniformAllEqual <Subgroup> %lane : i32, i1
  // CHECK: @_Z28__spirv_GroupNonUniformElecti(
  %3 = spirv.GroupNonUniformElect <Subgroup> : i1
  // CHECK: @_Z29__spirv_GroupNonUniformBallotib(
  %4 = spirv.GroupNonUniformBallot <Subgroup> %b : vector<4xi32>
  // CHECK: @_Z36__spirv_GroupNonUniformBallotFindLSBiDv4_j(
  %5 = spirv.GroupNonUniformBallotFindLSB <Subgroup> %4 : vector<4xi32>, i32
  // CHECK: @_Z36__spirv_GroupNonUniformBallotFindMSBiDv4_j(
  %6 = spirv.GroupNonUniformBallotFindMSB <Subgroup> %4 : vector<4xi32>, i32
  // CHECK: @_Z32__spirv_GroupNonUniformBroadcastiDv2_Dhj(
  %7 = spirv.GroupNonUniformBroadcast <Subgroup> %v, %lane : vector<2xf16>, i32
  // CHECK: @_Z30__spirv_GroupNonUniformShuffleiDv2_Dhj(
  %8 = spirv.GroupNonUniformShuffle <Subgroup> %v, %lane : vector<2xf16>, i32
  // CHECK: @_Z34__spirv_GroupNonUniformShuffleDowniDv2_Dhj(
  %9 = spirv.GroupNonUniformShuffleDown <Subgroup> %v, %lane : vector<2xf16>, i32
  // CHECK: @_Z32__spirv_GroupNonUniformRotateKHRiDv2_Dhj(
  %10 = spirv.GroupNonUniformRotateKHR <Subgroup> %v, %lane : vector<2xf16>, i32 -> vector<2xf16>
  spirv.Return
}
