// The spirv ops that give a program its shape: modules, functions and control flow.
#ifndef SPIRULE_OPS_SPIRV_CONTROL
#define SPIRULE_OPS_SPIRV_CONTROL
include "ops/Builtin.td"
include "ops/GPU.td"
include "ops/SPIRVBase.td"

//===- Modules --------------------------------------------------------------------------------===//

def addressing_model : EnumKey<"addressing_model", AddressingModel>, Required;
def memory_model : EnumKey<"memory_model", MemoryModel>, Required;
// A VceAttr: what the module's binary declares.
def vce_triple : AnyKey<"vce_triple">;

def spirv_module : Op<spirv, "module", (ins Region:$body), (outs),
                      [addressing_model, memory_model, vce_triple, sym_name], [ModuleLike]> {
  let format = "($sym_name^)? bare($addressing_model) bare($memory_model) "
               "(`requires` $vce_triple^)? attr-dict-with-keyword custom<Terminated>($body)";
  let verify = [(Needs "to require a #spirv.vce", (Is vce_triple, (Or Absent, VceAttr)))];
}

def spirv_fn : SymbolKey<"fn">, Required;
def execution_model : EnumKey<"execution_model", ExecutionModel>, Required;
// An ArrayAttr of SymbolAttrs.
def spirv_interface : AnyKey<"interface">, Required;
def execution_mode : EnumKey<"execution_mode", ExecutionMode>, Required;
def spirv_values : IntArrayKey<"values", 32>, Required;

// Whether an attribute is an array of symbols.
def IsSymbolArray : Fn<[Attribute], Bool, (ins (ArrayAttr $items)), [
  (All (Each:$item $items), (Matches $item, (SymbolAttr ?, ?)))]>;

defvar listsInterface = (Needs "an array of symbols", (IsSymbolArray spirv_interface));
defvar inAnyModule = ["builtin.module", "gpu.module", "spirv.module"];

def spirv_EntryPoint
    : SpirvOp<"EntryPoint", (ins), (outs), [execution_model, spirv_fn, spirv_interface]>,
      NoRoomForAttrs {
  let format = "quoted($execution_model) $fn `` custom<SpirvInterface>($interface) attr-dict";
  let verify = [listsInterface];
  let parents = inAnyModule;
}
def spirv_ExecutionMode
    : SpirvOp<"ExecutionMode", (ins), (outs), [spirv_fn, execution_mode, spirv_values]>,
      NoRoomForAttrs {
  let format = "$fn quoted($execution_mode) `` custom<SpirvModeValues>($values) attr-dict";
  let parents = inAnyModule;
}

//===- Specialisation constants ---------------------------------------------------------------===//

def default_value : AnyKey<"default_value">, Required;
let fallback = -1 in def spec_id : IntKey<"spec_id", 32>, SpirvDiscardable;
// An ArrayAttr of SymbolAttrs.
def constituents : AnyKey<"constituents">, Required;
def constituent : SymbolKey<"constituent">, Required;
def spec_const : SymbolKey<"spec_const">, Required;

def spirv_SpecConstant
    : SpirvOp<"SpecConstant", (ins), (outs), [sym_name, default_value, spec_id]>, NoRoomForAttrs {
  let format = "$sym_name (`spec_id` `(` $spec_id^ `)`)? `=` $default_value attr-dict";
  let verify = [
    (Needs "a scalar as its default",
           (Is default_value, (Or (IntAttr SpirvType, ?), (FloatAttr SpirvType, ?))))];
}
defvar isComposite = (Needs "a composite type, not {type}", (SpirvComposite spirv_type));
def spirv_SpecConstantComposite
    : SpirvOp<"SpecConstantComposite", (ins), (outs), [spirv_type, sym_name, constituents]>,
      NoRoomForAttrs {
  let format = "$sym_name custom<SpirvConstituents>($constituents) `:` $type attr-dict";
  let verify = [isComposite, (Needs "an array of symbols", (IsSymbolArray constituents))];
}
def spirv_EXT_SpecConstantCompositeReplicate
    : SpirvVendorOp<"EXT", "SpecConstantCompositeReplicate", (ins), (outs),
                    [spirv_type, sym_name, constituent]>, NoRoomForAttrs {
  let format = "$sym_name ` ` `(` $constituent `)` `:` $type attr-dict";
  let verify = [isComposite];
}
def spirv_mlir_referenceof
    : Op<spirv, "mlir.referenceof", (ins), (outs SpirvType:$reference), [spec_const], [Pure]> {
  let format = "$spec_const attr-dict `:` type($reference)";
  let verify = [
    (Needs "the type of the constant {spec_const}",
           (Or (Matches (default_value $symbol), (Or (IntAttr (TypeOf $reference), ?),
                                                     (FloatAttr (TypeOf $reference), ?))),
               (Eq (Lookup $symbol, "result_type"), (TypeAttr (TypeOf $reference))),
               (Matches (spirv_type $symbol), (And (TypeOf $reference), (Not PointerType)))))];
}

// The kinds of node below this are no ops of a rule set.
defvar firstKnownOp = 16;

// Its region holds one op, and a spirv.mlir.yield of that op's result.
def spirv_SpecConstantOperation : SpirvOp<"SpecConstantOperation", (ins Region:$body),
                                          (outs SpirvType:$result), [], [], "OpSpecConstantOp">,
      NoRoomForAttrs {
  let format = "custom<SpirvSpecConstantOperation>";
  let verify = [
    (Needs "to hold one op, and yield its result",
           (Is (OpsOf (At (BlocksOf $body), 0)), (List $wrapped, $yield)),
           (Eq (OperandsOf $yield), (List $wrapped)), (Eq (TypeOf $wrapped), (TypeOf $result)),
           (AtMost firstKnownOp, (Cast Int, (NameOf $wrapped))))];
  let terminators = ["spirv.mlir.yield"];
}
def spirv_mlir_yield
    : Op<spirv, "mlir.yield", (ins SpirvType:$operand), (outs), [], [Terminator, Yields]> {
  let format = "attr-dict $operand `:` type($operand)";
}

//===- Functions ------------------------------------------------------------------------------===//

def function_control : EnumKey<"function_control", FunctionControl>, Required;
def spirv_callee : SymbolKey<"callee">, Required;

def spirv_func : SpirvOp<"func", (ins Region:$body), (outs),
                         [function_type, arg_attrs, res_attrs, sym_name, function_control,
                          linkage_attributes], [FunctionLike], "OpFunction"> {
  let format = "custom<SpirvFunc>";
  let verify = takesItsInputs # [
    (Needs "one result at most", (Is function_type, (FunctionType ?, (Or (List), (List ?))))),
    (Needs "#spirv.linkage_attributes", (Is linkage_attributes, (Or Absent, LinkageAttr)))];
}

def spirv_FunctionCall
    : SpirvOp<"FunctionCall", (ins (Variadic SpirvType):$arguments),
              (outs (Optional SpirvType):$return_value), [spirv_callee, arg_attrs, res_attrs]> {
  let format = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)";
  let verify = [fitsItsCallee];
}

foreach mnemonic = ["Return", "Kill", "Unreachable"] in
  def spirv_ # mnemonic : SpirvOp<mnemonic, (ins), (outs), [], [Terminator]> {
    let format = "attr-dict";
    let verify = !if(!eq(mnemonic, "Return"), [returnsFunctionResults], []<dag>);
  }
def spirv_ReturnValue : SpirvOp<"ReturnValue", (ins SpirvType:$value), (outs), [], [Terminator]> {
  let format = "$value attr-dict `:` type($value)";
  let verify = [returnsFunctionResults];
}

//===- Control flow ---------------------------------------------------------------------------===//

def spirv_branch_weights : IntArrayKey<"branch_weights", 32>;
// A DenseAttr: a vector of the selector's type, with one element for each of `targets`.
def spirv_literals : AnyKey<"literals">;
def selection_control : EnumKey<"selection_control", SelectionControl>, Required;
def loop_control : EnumKey<"loop_control", LoopControl>, Required;

def spirv_Branch : SpirvOp<"Branch", (ins Edge:$target), (outs), [], [Terminator, Jumps]> {
  let format = "$target attr-dict";
}

def spirv_BranchConditional
    : SpirvOp<"BranchConditional", (ins I1:$condition, Edge:$trueTarget, Edge:$falseTarget), (outs),
              [spirv_branch_weights], [Terminator]>, NoRoomForAttrs {
  let format = "$condition `` custom<SpirvWeights>($branch_weights) `,` $trueTarget `,` "
               "$falseTarget attr-dict";
  let verify = [(Needs "two weights or none", (Is spirv_branch_weights, (Or (List), (List ?, ?))))];
}

def spirv_Switch
    : SpirvOp<"Switch", (ins SpirvInteger:$selector, Edge:$defaultTarget, (Variadic Edge):$targets),
              (outs), [spirv_literals], [Terminator]> {
  let format = "custom<Switch>";
  let verify = [
    (Needs "one literal of the selector's type for each target",
           (CasesFit spirv_literals, (TypeOf $selector), (Length $targets)))];
}

// Gives the results of the selection or loop around it.
def spirv_mlir_merge : ListTerminator<spirv, "mlir.merge", "operands"> {
  let parents = ["spirv.mlir.selection", "spirv.mlir.loop"];
  let verify = [yieldsParentResults];
}

// Whether the last of the blocks holds only a merge, and no other ends in one.
def MergesLast : Fn<[ListOf<Block>], Bool, (ins $blocks), [
  (And (Matches (OpsOf (Last $blocks)), (List spirv_mlir_merge)),
       (All (Each:$block (Take $blocks, (Sub (Length $blocks), 1))),
            (Not (Matches (Last (OpsOf $block)), spirv_mlir_merge))))]>;
defvar mergesLast = (Needs "a last block that holds only 'spirv.mlir.merge', and no other merge",
                           (BlocksOf:$blocks $body),
                           (Or (Eq (Length $blocks), 0), (MergesLast $blocks)));

// The first block of the region branches, and the last holds only a spirv.mlir.merge.
def spirv_mlir_selection : Op<spirv, "mlir.selection", (ins Region:$body), (outs Variadic:$results),
                              [selection_control], [RunsRegions]>, NoRoomForAttrs {
  let format = "custom<SpirvConstruct>";
  let verify = [mergesLast, (Needs "a header block", (Ne (Length $blocks), 1))];
}

// The region's blocks are the entry, which only branches to the header; the header; the body; the
// continue block, which alone branches back; and a block that holds only a spirv.mlir.merge.
def spirv_mlir_loop
    : Op<spirv, "mlir.loop", (ins Region:$body), (outs Variadic:$results), [loop_control],
    [RepeatsRegions]>, NoRoomForAttrs {
  let format = "custom<SpirvConstruct>";
  let verify = [
    mergesLast,
    (Needs "an entry, a header, a continue and a merge block",
           (Not (Matches (Length $blocks), (Or 1, 2, 3)))),
    (Needs "an entry block that branches to the second block",
           (Or (Eq (Length $blocks), 0),
               (Do (Is (Last (OpsOf (At $blocks, 0))), (spirv_Branch $edge)),
                   (Eq (SuccessorOf $edge), (At $blocks, 1)))))];
}

//===- Graphs ---------------------------------------------------------------------------------===//

def graph_entry_point : AnyKey<"entry_point">;
def graph_constant_id : IntKey<"graph_constant_id", 32>, Required;

def spirv_ARM_Graph
    : SpirvVendorOp<"ARM", "Graph", (ins Region:$body), (outs),
                    [function_type, arg_attrs, res_attrs, graph_entry_point, sym_name],
                    [FunctionLike]> {
  let format = "custom<Function>";
  let verify = takesItsInputs;
}
def spirv_ARM_GraphConstant
    : SpirvVendorOp<"ARM", "GraphConstant", (ins), (outs (ArmTensorType ?, ?):$output),
                    [graph_constant_id], [Pure]> {
  let format = "attr-dict `:` type($output)";
}
def spirv_ARM_GraphEntryPoint
    : SpirvVendorOp<"ARM", "GraphEntryPoint", (ins), (outs), [spirv_fn, spirv_interface]> {
  let format = "$fn `` custom<SpirvInterface>($interface) attr-dict";
  let verify = [listsInterface];
}
def spirv_ARM_GraphOutputs
    : SpirvOp<"ARM.GraphOutputs", (ins (Variadic (ArmTensorType ?, ?)):$value), (outs), [],
              [Terminator], "OpGraphSetOutputARM"> {
  let format = "$value attr-dict `:` type($value)";
}

#endif
