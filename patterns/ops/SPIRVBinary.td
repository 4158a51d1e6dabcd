// What a SPIR-V binary can hold and MLIR's spirv dialect cannot. docs/binaries.md describes it.
#ifndef SPIRULE_OPS_SPIRV_BINARY
#define SPIRULE_OPS_SPIRV_BINARY
include "ops/SPIRV.td"
include "ops/SPIRVShaders.td"

// The operands of the loop control's bits.
def loop_parameters : DenseIntsKey<"loop_parameters", 32>, SpirvDiscardable;

// In a flat function, stands before the branch that opens a selection. Its edge passes nothing.
def spirv_SelectionMerge
    : Op<spirv, "SelectionMerge", (ins Edge:$merge), (outs), [selection_control]> {
  let keepsEmptyMasks = true;
}
// In a flat function, stands before the branch of a loop's header. Its edges pass nothing.
def spirv_LoopMerge : Op<spirv, "LoopMerge", (ins Edge:$merge, Edge:$continue_target), (outs),
                         [loop_control, loop_parameters]> {
  let keepsEmptyMasks = true;
}

// An array of symbols, numbers and vectors.
def constant_operands : AnyKey<"arguments">, Required;
// The name of an op without its dialect, and the indices or components that it takes.
def spec_operation : StrKey<"operation">, Required;
def spec_literals : IntArrayKey<"literals", 32>;

// An OpSpecConstantOp at module level, where a type, a mode or another constant can name it.
def spirv_SpecConstantOp
    : Op<spirv, "SpecConstantOp", (ins), (outs),
         [spirv_type, sym_name, spec_operation, constant_operands, spec_literals]>, BeyondMLIR {
  let format = "$sym_name `=` $operation ` ` $arguments attr-dict `:` $type";
}
def spirv_ExecutionModeId : SpirvOp<"ExecutionModeId", (ins), (outs),
                                    [spirv_fn, execution_mode, constant_operands]>, BeyondMLIR {
  let format = "$fn quoted($execution_mode) ` ` $arguments attr-dict";
}

def raw_opcode : IntKey<"opcode", 32>, Required;
// The instruction set of an OpExtInst.
def raw_set : StrKey<"set">;
// What follows the result id: an integer is a word, `unit` the op's next operand, `[type, value]` a
// constant and `[type]` an undefined one; strings, types and symbols stand for themselves.
def raw_items : AnyKey<"items">;
// The result type of an instruction that gives the op no result: at module level, or `none` for
// void.
def raw_type : TypeKey<"result_type">;
// The grammar lacks the instruction, so some of its words may be ids. Its operands are all the
// values that they could name.
def raw_unknown : UnitKey<"unknown">;

class RawInstruction<string name, list<Trait> traits>
    : Op<spirv, name, (ins Variadic:$operands), (outs Variadic:$results),
         [raw_opcode, raw_set, raw_items, raw_type, raw_unknown, sym_name], traits>;
// An instruction that no other op can hold. At module level, `sym_name` names its result.
def spirv_Instruction : RawInstruction<"Instruction", []>;
// The same, for one that ends its block.
def spirv_ExitInstruction : RawInstruction<"ExitInstruction", [Terminator]>;

// While -O runs, these stand for an op that no rule may look into. They have its operands and its
// attributes, and are never printed or written.
def hidden_kind : IntKey<"hidden">, Required;
def spirv_Hidden
    : Op<spirv, "Hidden", (ins Variadic:$operands), (outs Variadic:$results), [hidden_kind]>;
def spirv_HiddenPure : Op<spirv, "HiddenPure", (ins Variadic:$operands), (outs Variadic:$results),
                          [hidden_kind], [Pure]>;

foreach name = ["aliased_pointer", "non_uniform", "relaxed_precision"] in
  def name : UnitKey<name>, SpirvDiscardable;

// The scopes of MakePointerAvailable and MakePointerVisible.
def available_scope : IntKey<"spirule.available_scope", 32>, SpirvDiscardable;
def visible_scope : IntKey<"spirule.visible_scope", 32>, SpirvDiscardable;
// Of a PtrAccessChain: the ArrayStride of its pointer, unless that is the size of a plain number.
def pointer_stride : IntKey<"spirule.stride", 32>, SpirvDiscardable;
// Decorations that have no attribute, each an array of items as above. A member's starts with its
// index.
def other_decorations : AnyKey<"spirule.decorations">, SpirvDiscardable;
def member_decorations : AnyKey<"spirule.member_decorations">, SpirvDiscardable;
// Of a module whose `vce_triple` is its binary's header, and not only what its target offers.
def keeps_header : UnitKey<"spirule.keeps_header">, SpirvDiscardable;
// Of an entry point whose name is not its function's, or a function whose OpName is not its symbol.
def entry_name : StrKey<"spirule.name">, SpirvDiscardable;
// Of a flat function in text, an array for each merge instruction: the positions of the header, the
// merge block and the continue target (or -1), then the control mask and its operands.
def flat_merges : AnyKey<"spirule.merges">, SpirvDiscardable;

// Constants that only the writer makes, to tell equal ones apart from others.
def ReplicatedConstant : Ctor<(fields Attribute:$element), Attribute>;
def ComputedConstant : Ctor<(fields Int:$opcode, Attribute:$items), Attribute>;

#endif
