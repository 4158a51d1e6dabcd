// RUN: spirule-opt %s --emit=spv -o %t.spv && spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: mlir-opt %s --mlir-print-op-generic --mlir-print-debuginfo | spirule-opt --emit=spv -o %t.generic.spv
// RUN: cmp %t.spv %t.generic.spv
// RUN: spirule-opt %t.spv | mlir-opt | FileCheck %s --check-prefix=BACK

!buffer = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0, NonWritable])>, StorageBuffer>
!list = !spirv.ptr<!spirv.struct<Link, (!spirv.ptr<!spirv.struct<Link>, PhysicalStorageBuffer> [0])>, PhysicalStorageBuffer>
!floats = !spirv.ptr<f32, PhysicalStorageBuffer>
spirv.module PhysicalStorageBuffer64 GLSL450
    requires #spirv.vce<v1.6, [Shader, Linkage, Int8, Int64, PhysicalStorageBufferAddresses], []> {
  // CHECK: OpExtInstImport "GLSL.std.450"
  // CHECK-DAG: OpDecorate %data Binding 2
  // CHECK-DAG: OpDecorate %_struct_{{[0-9]+}} Block
  // CHECK-DAG: OpMemberDecorate %_struct_{{[0-9]+}} 0 NonWritable
  // CHECK-DAG: OpDecorate %size SpecId 5
  // CHECK-DAG: OpDecorate %_ptr_PhysicalStorageBuffer_float ArrayStride 4
  // CHECK-DAG: OpDecorate %{{[0-9]+}} NoSignedWrap
  // CHECK-DAG: OpDecorate %outside LinkageAttributes "elsewhere" Import
  // CHECK-DAG: OpTypeForwardPointer %_ptr_PhysicalStorageBuffer_Link PhysicalStorageBuffer
  // CHECK-DAG: OpConstant %char -3
  // CHECK-DAG: OpConstant %uchar 253
  // CHECK-DAG: OpConstantNull %_arr_uint_uint_100000
  // CHECK-DAG: OpSpecConstantOp %uint IMul %size %uint_3
  spirv.GlobalVariable @data bind(1, 2) : !buffer
  spirv.SpecConstant @size spec_id(5) = 8 : i32

  // A declaration precedes every definition.
  // CHECK: %outside = OpFunction
  // CHECK: %types = OpFunction
  spirv.func @types(%list: !list {spirv.decoration = #spirv.decoration<Aliased>},
                    %floats: !floats {spirv.decoration = #spirv.decoration<Restrict>},
                    %a: i32, %b: ui32) -> f32 "None" {
    %signed = spirv.Constant -3 : si8
    %signless = spirv.Constant -3 : i8
    %0 = spirv.IAdd %signed, %signed {no_signed_wrap} : si8
    %1 = spirv.IAdd %signless, %signless : i8
    %zeros = spirv.Constant dense<0> : tensor<100000xi32> : !spirv.array<100000 x i32>
    %2 = spirv.CompositeExtract %zeros[5 : i32] : !spirv.array<100000 x i32>
    %size = spirv.mlir.referenceof @size : i32
    %three = spirv.Constant 3 : i32
    %index = spirv.SpecConstantOperation wraps "spirv.IMul"(%size, %three) : (i32, i32) -> i32
    %at = spirv.PtrAccessChain %floats[%index] : !floats, i32 -> !floats
    // CHECK: OpLoad %float %{{[0-9]+}} Volatile|Aligned 16
    %x = spirv.Load "PhysicalStorageBuffer" %at ["Volatile|Aligned", 16] : f32
    %root = spirv.GL.Sqrt %x : f32
    spirv.ReturnValue %root : f32
  }
  spirv.func @outside(i32) "None" attributes {
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "elsewhere", linkage_type = <Import>>}

  // CHECK: %two_edges = OpFunction
  // CHECK: [[HEADER:%[0-9]+]] = OpLabel{{[[:space:]]+}}OpSelectionMerge [[MERGE:%[0-9]+]] None
  // CHECK-NEXT: OpBranchConditional %{{[0-9]+}} [[MERGE]] [[DETOUR:%[0-9]+]]
  // CHECK-NEXT: [[DETOUR]] = OpLabel
  // CHECK: OpPhi %uint %uint_1 [[HEADER]] %uint_2 [[DETOUR]]
  // CHECK: OpSwitch %{{[0-9]+}} [[END:%[0-9]+]] 1 [[END]] 4294967296 [[OTHER:%[0-9]+]]
  // BACK-LABEL: spirv.func @two_edges
  // BACK: spirv.mlir.selection -> i32
  spirv.func @two_edges(%c: i1, %key: i64) -> i32 "None" {
    %one = spirv.Constant 1 : i32
    %two = spirv.Constant 2 : i32
    %picked = spirv.mlir.selection -> i32 {
      spirv.BranchConditional %c, ^merge(%one : i32), ^merge(%two : i32)
    ^merge(%v: i32):
      spirv.mlir.merge %v : i32
    }
    %switched = spirv.mlir.selection -> i32 {
      spirv.Switch %key : i64, [default: ^merge(%one : i32), 1: ^merge(%one : i32),
                                4294967296: ^merge(%picked : i32)]
    ^merge(%v: i32):
      spirv.mlir.merge %v : i32
    }
    spirv.ReturnValue %switched : i32
  }

  // CHECK: %nested_header = OpFunction
  // CHECK: OpLabel
  // CHECK-NEXT: OpVariable
  // CHECK: OpPhi
  // CHECK-NEXT: OpLoopMerge %{{[0-9]+}} %{{[0-9]+}} Unroll
  // CHECK-NEXT: OpBranch
  // CHECK: OpSelectionMerge
  // BACK-LABEL: spirv.func @nested_header
  // BACK: spirv.mlir.loop control(Unroll) -> i32
  spirv.func @nested_header(%c: i1, %n: i32) -> i32 "None" {
    %last = spirv.mlir.loop control(Unroll) -> i32 {
      spirv.Branch ^header(%n : i32)
    ^header(%i: i32):
      %slot = spirv.Variable : !spirv.ptr<i32, Function>
      spirv.mlir.selection {
        spirv.BranchConditional %c, ^then, ^merge
      ^then:
        spirv.Store "Function" %slot, %i : i32
        spirv.Branch ^merge
      ^merge:
        spirv.mlir.merge
      }
      %next = spirv.IAdd %i, %n : i32
      spirv.BranchConditional %c, ^continue, ^merge
    ^continue:
      spirv.Branch ^header(%next : i32)
    ^merge:
      spirv.mlir.merge %next : i32
    }
    spirv.ReturnValue %last : i32
  }
}
