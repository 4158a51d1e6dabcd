// A module that may flush subnormals keeps the ops that would, and one that may not loses them.
// RUN: spirule %s -O --emit=mlir | FileCheck %s --check-prefix=FLUSH
// RUN: sed 's/DenormFlushToZero/DenormPreserve/' %s | spirule - -O --emit=mlir \
// RUN:   | FileCheck %s --check-prefix=KEEP --implicit-check-not=FConvert --implicit-check-not=FNegate

#a = #spirv.linkage_attributes<linkage_name = "a", linkage_type = <Export>>
#b = #spirv.linkage_attributes<linkage_name = "b", linkage_type = <Export>>
spirv.module Logical GLSL450
    requires #spirv.vce<v1.4, [Shader, Linkage, Float16, DenormFlushToZero], []>
    attributes {spirule.keeps_header} {
  // FLUSH-COUNT-2: spirv.FConvert
  // FLUSH-COUNT-2: spirv.FNegate
  // KEEP: spirv.ReturnValue %arg0
  spirv.func @there_and_back(%x: f16) -> f16 "None" attributes {linkage_attributes = #a} {
    %wide = spirv.FConvert %x : f16 to f32
    %narrow = spirv.FConvert %wide : f32 to f16
    %minus = spirv.FNegate %narrow : f16
    %plus = spirv.FNegate %minus : f16
    spirv.ReturnValue %plus : f16
  }

  // FLUSH: spirv.FConvert
  // KEEP: spirv.Constant 5.96046448E-8 : f32
  spirv.func @least() -> f32 "None" attributes {linkage_attributes = #b} {
    %least = spirv.Constant 0x0001 : f16
    %wide = spirv.FConvert %least : f16 to f32
    spirv.ReturnValue %wide : f32
  }
}
