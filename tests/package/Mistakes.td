// Wrong rules whose fault the generator cannot see. `outsiders` runs them.
#ifndef MISTAKES
#define MISTAKES
include "passes/ToSPIRV.td"

def wrong : Dialect<"wrong">;
foreach name = ["operand", "source", "result", "builder", "region", "storage", "void"] in
  def wrong_ # name : Op<wrong, name, (ins ?:$x), (outs (TypeOf $x):$result)> {
    let format = "$x attr-dict `:` type($result)";
  }

def Mistakes : Group { let joins = [Compile]; }
def ConvertMistakes : ConvertPass<"wrong", [Mistakes]>;

let group = Mistakes in {
  def AddsFloats : Rule<(wrong_operand $x), [(spirv_FAdd $x, $x)]>;
  def AddsSourceFloats : Rule<(wrong_source $x), [(arith_addf $x, $x)]>;
  def Compares : Rule<(wrong_result $x), [(spirv_IEqual $x, $x)]>;
  def MisusesBuilder : Rule<(wrong_builder $x), [
    (As:$cell (PointerType F32, StorageClass_Function),
              (spirv_Variable (storage_class StorageClass_Function))),
    (StoreThrough $cell, (Lowered $x), PlainAccess),
    (Use $x)]>;
  def NeverMerges : Rule<(wrong_region $x), [
    (spirv_mlir_selection (Within (WorkgroupBarrier MemorySemantics_None))), (Use $x)]>;
  // Only the validator knows that an input cannot be written.
  def WritesInput : Rule<(wrong_storage $x), [
    (PointerType:$pointer I32, StorageClass_Input),
    (Declare (spirv_GlobalVariable (sym_name "index"), (spirv_type $pointer),
                                   (built_in "LocalInvocationIndex"))),
    (spirv_Store (As $pointer, (spirv_mlir_addressof (spirv_variable "index"))), $x), (Use $x)]>;
  def UsesNoValue : Rule<(wrong_void $x), [
    (WorkgroupBarrier MemorySemantics_None), (spirv_IAdd $x, (spirv_Return))]>;
}

def BadPeepholes : Group;
def Spoil : Phase<[BadPeepholes]> { let flag = "spoil"; }
let group = BadPeepholes in {
  def Constructs : Rule<(spirv_ISub $a, $b, OtherAttrs), [
    (As (TypeOf $a), (spirv_CompositeConstruct $a, $b))]>;
  def ChangesType : Rule<(arith_trunci $x, OtherAttrs), [(Use $x)]>;
}

#endif
