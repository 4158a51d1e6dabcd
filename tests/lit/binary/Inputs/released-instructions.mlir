spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader], []> {
  spirv.SpecConstant @spirv_spec_const_7 spec_id(0) = 1 : i32
  spirv.SpecConstant @spirv_id_8 = 1 : i32
  spirv.SpecConstant @TAPS spec_id(1) = 4 : i32
  "spirv.Instruction"() <{items = [f32, @TAPS], opcode = 28 : i32, sym_name = "spirv_type_23"}> {array_stride = 4 : i32} : () -> ()
  spirv.GlobalVariable @spirv_var_26 bind(0, 0) : !spirv.ptr<!spirv.struct<Out, (f32 [0], !spirule.declared<spirv_type_23> [4]), Block>, StorageBuffer>
  spirv.SpecConstant @spirv_spec_const_43 spec_id(0) = 1 : i32
  spirv.SpecConstantComposite @spirv_spec_const_45 (@spirv_spec_const_43, @spirv_id_8, @spirv_id_8) : vector<3xi32>
  spirv.func @main() "None" {
    %0 = spirv.Variable : !spirv.ptr<i32, Function>
    %cst0_i32 = spirv.Constant 0 : i32
    spirv.Store "Function" %0, %cst0_i32 : i32
    spirv.Branch ^bb1
  ^bb1:  // pred: ^bb0
    spirv.mlir.loop control(DependencyLength) attributes {loop_parameters = array<i32: 2>} {
      spirv.Branch ^bb1
    ^bb1:  // 2 preds: ^bb0, ^bb4
      spirv.Branch ^bb2
    ^bb2:  // pred: ^bb1
      %1 = spirv.Load "Function" %0 : i32
      %2 = spirv.mlir.referenceof @TAPS : i32
      %cst1_i32 = spirv.Constant 1 : i32
      %3 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%2, %cst1_i32) : (i32, i32) -> i32
      %4 = spirv.ULessThan %1, %3 : i32
      spirv.BranchConditional %4, ^bb3, ^bb5
    ^bb3:  // pred: ^bb2
      %5 = spirv.Load "Function" %0 : i32
      %spirv_var_26_addr = spirv.mlir.addressof @spirv_var_26 : !spirv.ptr<!spirv.struct<Out, (f32 [0], !spirule.declared<spirv_type_23> [4]), Block>, StorageBuffer>
      %cst1_si32 = spirv.Constant 1 : si32
      %6 = "spirv.Instruction"(%spirv_var_26_addr, %cst1_si32, %5) <{items = [unit, unit, unit], opcode = 65 : i32}> : (!spirv.ptr<!spirv.struct<Out, (f32 [0], !spirule.declared<spirv_type_23> [4]), Block>, StorageBuffer>, si32, i32) -> !spirv.ptr<f32, StorageBuffer>
      %7 = spirv.Load "StorageBuffer" %6 : f32
      %cst_f32 = spirv.Constant 0.000000e+00 : f32
      %cst_f32_0 = spirv.Constant 1.000000e+00 : f32
      %8 = "spirv.Instruction"(%cst_f32, %cst_f32_0, %7) <{items = [49 : i32, unit, unit, unit], opcode = 12 : i32, set = "GLSL.std.450"}> : (f32, f32, f32) -> f32
      %spirv_var_26_addr_1 = spirv.mlir.addressof @spirv_var_26 : !spirv.ptr<!spirv.struct<Out, (f32 [0], !spirule.declared<spirv_type_23> [4]), Block>, StorageBuffer>
      %cst0_si32 = spirv.Constant 0 : si32
      %9 = spirv.AccessChain %spirv_var_26_addr_1[%cst0_si32] : !spirv.ptr<!spirv.struct<Out, (f32 [0], !spirule.declared<spirv_type_23> [4]), Block>, StorageBuffer>, si32 -> !spirv.ptr<f32, StorageBuffer>
      %10 = spirv.Load "StorageBuffer" %9 : f32
      %11 = spirv.FAdd %10, %8 : f32
      %spirv_var_26_addr_2 = spirv.mlir.addressof @spirv_var_26 : !spirv.ptr<!spirv.struct<Out, (f32 [0], !spirule.declared<spirv_type_23> [4]), Block>, StorageBuffer>
      %cst0_si32_3 = spirv.Constant 0 : si32
      %12 = spirv.AccessChain %spirv_var_26_addr_2[%cst0_si32_3] : !spirv.ptr<!spirv.struct<Out, (f32 [0], !spirule.declared<spirv_type_23> [4]), Block>, StorageBuffer>, si32 -> !spirv.ptr<f32, StorageBuffer>
      spirv.Store "StorageBuffer" %12, %11 : f32
      spirv.Branch ^bb4
    ^bb4:  // pred: ^bb3
      %13 = spirv.Load "Function" %0 : i32
      %cst1_si32_4 = spirv.Constant 1 : si32
      %14 = spirv.Bitcast %cst1_si32_4 : si32 to i32
      %15 = spirv.IAdd %13, %14 : i32
      spirv.Store "Function" %0, %15 : i32
      spirv.Branch ^bb1
    ^bb5:  // pred: ^bb2
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @spirv_var_26
  "spirv.Instruction"() <{items = [@main, 38 : i32, @spirv_spec_const_7, [i32, 1 : i32], [i32, 1 : i32]], opcode = 331 : i32}> : () -> ()
}
