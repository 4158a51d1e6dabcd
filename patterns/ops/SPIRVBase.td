// The spirv dialect's record, the classes of its ops, and the keys that several of them share.
#ifndef SPIRULE_OPS_SPIRV_BASE
#define SPIRULE_OPS_SPIRV_BASE
include "ops/SPIRVTypes.td"

// A `spirv.Constant` of a scalar type, or of a vector type with the number in every lane.
def SpirvInt : Builder<[Type, Int], Value>, Hoisted;
def SpirvFloat : Builder<[Type, Float], Value>, Hoisted;

def spirv : Dialect<"spirv"> {
  let intConstant = SpirvInt;
  let floatConstant = SpirvFloat;
  let directives = ["SpirvBlockWrite", "SpirvChainTypes", "SpirvConstant", "SpirvConstituents",
                    "SpirvConstruct", "SpirvCopyMemory", "SpirvFunc", "SpirvGlobalVariable",
                    "SpirvInterface", "SpirvLimits", "SpirvLoad", "SpirvModeValues",
                    "SpirvSpecConstantOperation", "SpirvStorage", "SpirvStore", "SpirvStride",
                    "SpirvStruct", "SpirvTarget", "SpirvTensorShape", "SpirvVariable",
                    "SpirvVersion", "SpirvWeights"];
}

// An op that is one instruction of the grammar. Its operands are listed in the instruction's order,
// and so are its inherent attributes. Any other attribute is a decoration.
class SpirvOp<string mnemonic, dag operands, dag results, list<Attr> attrs = [],
              list<Trait> traits = [], string instruction = "Op" # mnemonic>
    : Op<spirv, mnemonic, operands, results, attrs, traits> {
  let opcode = !cast<Instruction>("Grammar" # instruction).Code;
  let availability = !cast<Instruction>("Grammar" # instruction).Availability;
  let keepsEmptyMasks = true;
}

// `spirv.KHR.AssumeTrue` is OpAssumeTrueKHR.
class SpirvVendorOp<string vendor, string mnemonic, dag operands, dag results,
                    list<Attr> attrs = [], list<Trait> traits = []>
    : SpirvOp<vendor # "." # mnemonic, operands, results, attrs, traits, "Op" # mnemonic # vendor>;

// MLIR's syntax for the op has no room for further attributes. Ours still reads them there.
class NoRoomForAttrs { bit genericWithOtherAttrs = true; }

// Marks an op that MLIR 22 does not have, so that mlir-opt cannot read a text that holds it.
class BeyondMLIR;

def execution_scope : EnumKey<"execution_scope", Scope>, Required;
def memory_scope : EnumKey<"memory_scope", Scope>, Required;
def memory_semantics : EnumKey<"memory_semantics", MemorySemantics>, Required;
def spirv_type : TypeKey<"type">, Required;
// A LinkageAttr.
def linkage_attributes : AnyKey<"linkage_attributes">;

def no_signed_wrap : UnitKey<"no_signed_wrap">, SpirvDiscardable;
def no_unsigned_wrap : UnitKey<"no_unsigned_wrap">, SpirvDiscardable;
def no_contraction : UnitKey<"no_contraction">, SpirvDiscardable;
def fp_fast_math_mode : EnumKey<"fp_fast_math_mode", FPFastMathMode>, SpirvDiscardable;
let fallback = -1 in
def fp_rounding_mode : EnumKey<"fp_rounding_mode", FPRoundingMode>, SpirvDiscardable;

// `value` is a number, a DenseAttr or an ArrayAttr. An array type takes a dense tensor.
def spirv_Constant
    : SpirvOp<"Constant", (ins), (outs SpirvType:$constant), [value], [Pure, ConstantLike]>,
      NoRoomForAttrs {
  let format = "custom<SpirvConstant>";
  let verify = [(Needs "a value that fits {constant}", (LiteralFits value, (TypeOf $constant)))];
  let resultNames = ["custom<SpirvConstant>"];
}

def BuildSpirvInt : Rule<(SpirvInt $type, $n), [
  (As $type, (spirv_Constant (value (IntOfType $type, $n))))]>;
def BuildSpirvFloat : Rule<(SpirvFloat $type, $x), [
  (As $type, (spirv_Constant (value (FloatOfType $type, $x))))]>;

def spirv_Undef : SpirvOp<"Undef", (ins), (outs SpirvType:$result), [], [Pure]> {
  let format = "attr-dict `:` type($result)";
}

#endif
