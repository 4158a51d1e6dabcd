// Graphs print as mlir-opt prints them. It cannot read their generic form, even its own.
// DEFINE: %{squeeze} = tr -s ' \n'
// RUN: mlir-opt %s | %{squeeze} > %t.expected
// RUN: spirule-opt %s | %{squeeze} | diff -u - %t.expected

spirv.module Logical Vulkan {
  spirv.GlobalVariable @input bind(0, 0) : !spirv.ptr<!spirv.arm.tensor<2xi8>, UniformConstant>
  spirv.ARM.GraphEntryPoint @graph, @input
  spirv.ARM.Graph @graph(%t: !spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<2xi8> attributes {entry_point = false} {
    %0 = spirv.ARM.GraphConstant {graph_constant_id = 4 : i32} : !spirv.arm.tensor<2xi8>
    spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2xi8>
  }
}
