spirv.module Logical Vulkan requires #spirv.vce<v1.5, [Shader, VulkanMemoryModel], []> {
  spirv.SpecConstant @spirv_id_19 = 1 : i32
  spirv.SpecConstant @spirv_spec_const_6 spec_id(0) = 8 : i32 {relaxed_precision}
  spirv.SpecConstantComposite @spirv_spec_const_7 (@spirv_spec_const_6, @spirv_id_19, @spirv_id_19) : vector<3xi32> {built_in = "WorkgroupSize"}
  spirv.GlobalVariable @spirv_var_2 bind(0, 0) : !spirv.ptr<!spirv.struct<Point, (i32 [0]), Block>, StorageBuffer>
  spirv.GlobalVariable @spirv_var_3 initializer(dense<1> : vector<3xi32>) : !spirv.ptr<vector<3xi32>, Private>
  spirv.func @computeMain() "None" attributes {spirule.merges = [array<i32: 1, 5, 4, 8, 2>, array<i32: 2, 3, -1, 0>]} {
    %0 = spirv.Variable : !spirv.ptr<!spirv.struct<Point$0, (i32)>, Function>
    %spirv_var_2_addr = spirv.mlir.addressof @spirv_var_2 : !spirv.ptr<!spirv.struct<Point, (i32 [0]), Block>, StorageBuffer>
    %cst0_i32 = spirv.Constant 0 : i32
    %1 = spirv.AccessChain %spirv_var_2_addr[%cst0_i32] : !spirv.ptr<!spirv.struct<Point, (i32 [0]), Block>, StorageBuffer>, i32 -> !spirv.ptr<i32, StorageBuffer>
    spirv.Branch ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb4
    spirv.Branch ^bb2
  ^bb2:  // pred: ^bb1
    %2 = spirv.Load "StorageBuffer" %1 ["MakePointerVisible|NonPrivatePointer"] {spirule.visible_scope = 2 : i32} : i32
    %3 = spirv.mlir.referenceof @spirv_spec_const_6 : i32
    %4 = spirv.ULessThan %3, %2 : i32
    spirv.BranchConditional %4, ^bb5, ^bb3
  ^bb3:  // pred: ^bb2
    spirv.Branch ^bb4
  ^bb4:  // pred: ^bb3
    %spirv_var_3_addr = spirv.mlir.addressof @spirv_var_3 : !spirv.ptr<vector<3xi32>, Private>
    %5 = spirv.Load "Private" %spirv_var_3_addr : vector<3xi32>
    %6 = spirv.CompositeInsert %2, %5[0 : i32] {relaxed_precision} : i32 into vector<3xi32>
    %7 = spirv.CompositeExtract %6[1 : i32] {relaxed_precision} : vector<3xi32>
    %8 = spirv.IAdd %2, %7 {spirule.decorations = [[27 : i32, [i32, 2 : i32]]]} : i32
    spirv.Store "StorageBuffer" %1, %8 ["MakePointerAvailable|NonPrivatePointer"] : i32 {spirule.available_scope = 2 : i32}
    spirv.Branch ^bb1
  ^bb5:  // pred: ^bb2
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @computeMain, @spirv_var_2, @spirv_var_3 {spirule.name = "blur"}
  spirv.EntryPoint "GLCompute" @computeMain, @spirv_var_2, @spirv_var_3 {spirule.name = "again"}
  spirv.ExecutionMode @computeMain "LocalSize", 1, 1, 1
}
