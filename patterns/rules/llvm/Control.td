// Functions, branches and the ops of groups in the llvm dialect.
#ifndef SPIRULE_RULES_LLVM_CONTROL
#define SPIRULE_RULES_LLVM_CONTROL
include "rules/llvm/Memory.td"

//===- Functions ------------------------------------------------------------------------------===//

// What spirv/cpu/Symbols.cpp says of a function: its symbol, and that only its module calls it.
def cpu_symbol : StrKey<"spirule.symbol">, SpirvDiscardable;
def cpu_internal : UnitKey<"spirule.internal">, SpirvDiscardable;

def LLVMFunctionName : Fn<[Str], Str, (ins $name), [
  (OrElse (Do (Is (cpu_symbol (SymbolAttrs $name)), (Not:$symbol Absent)), $symbol), $name)]>;

def FuncToLLVM : ToLLVM<(spirv_func:$op $body, (sym_name $name), (function_control $control),
                                    (function_type (FunctionType $inputs, $results)), OtherAttrs), [
  (LLVMFunction:$type (Cond (Eq (Length $results), 0), LLVMVoid, (LLVMType (At $results, 0))),
                      (FlatTypes $inputs), false),
  (Cond:$effects (Has $control, FunctionControl_Const), (ArrayAttr (List (StringAttr "readnone"))),
    (Cond (Has $control, FunctionControl_Pure), (ArrayAttr (List (StringAttr "readonly"))),
          Absent)),
  (llvm_func $body, (sym_name (Cond (Eq (cpu_symbol $op), Absent), $name, (cpu_symbol $op))),
             (function_type $type), (llvm_passthrough $effects),
             (llvm_linkage (Cond (cpu_internal $op), LLVMLinkage_internal, LLVMLinkage_external)),
             (llvm_always_inline (Has $control, FunctionControl_Inline)),
             (llvm_no_inline (Has $control, FunctionControl_DontInline)))]>;

def CallToLLVM : ToLLVM<(spirv_FunctionCall $arguments, (spirv_callee $callee), OtherAttrs), [
  (If (All (Each:$argument $arguments), (LLVMCheckPassed $argument))),
  (llvm_call $arguments, (llvm_callee (LLVMFunctionName $callee)))]>;
def ReturnToLLVM : ToLLVM<(spirv_Return), [(llvm_return)]>;
def ReturnValueToLLVM : ToLLVM<(spirv_ReturnValue $value), [(llvm_return $value)]>;
def UnreachableToLLVM : ToLLVM<(spirv_Unreachable), [(llvm_unreachable)]>;

//===- Branches -------------------------------------------------------------------------------===//

def BranchToLLVM : ToLLVM<(spirv_Branch $to), [(llvm_br $to)]>;
def BranchConditionalToLLVM
    : ToLLVM<(spirv_BranchConditional $condition, $then, $else, (spirv_branch_weights $weights)),
             [(llvm_cond_br $condition, $then, $else, (llvm_branch_weights $weights))]>;
def SwitchToLLVM : ToLLVM<(spirv_Switch $selector, $default, $cases, (spirv_literals $literals)), [
  (LLVMType:$type (TypeOf $selector)),
  (Cond:$values (Eq (Length $cases), 0), Absent,
    (DenseOf (VectorType (List (Length $cases)), $type),
             (Map (Each:$literal (ElementsOf $literals)), (Signed $literal, (BitWidth $type))))),
  (llvm_switch $selector, $default, $cases, (llvm_case_values $values))]>;

// LLVM has no structure to keep: a construct's blocks join the function's.
foreach name = ["selection", "loop"] in
  def Construct_ # name # _ToLLVM
      : ToLLVM<(!cast<Op>("spirv_mlir_" # name):$op $body, OtherAttrs), [
    (TypesOf:$types (ResultsOf $op)),
    (FlatTypes:$converted $types),
    (Cond (Eq (Length (BlocksOf $body)), 0), (List),
      (Do (NewBlock:$after $converted),
          (llvm_br (Goto $after, (Inline $body, (List)))),
          (Start $after),
          (Regroup $types, (ArgumentsOf $after))))]>;
def SelectionMergeToLLVM : ToLLVM<(spirv_SelectionMerge ?, OtherAttrs), [(List)]>;
def LoopMergeToLLVM : ToLLVM<(spirv_LoopMerge ?, ?, OtherAttrs), [(List)]>;

// A binary's debug lines, and the instructions of non-semantic sets, compute nothing.
def NonSemanticToLLVM
    : ToLLVM<(spirv_Instruction:$op ?, (raw_opcode $opcode), (raw_set $set), OtherAttrs), [
  (If (Or (Contains (List GrammarOpLine.Code, GrammarOpNoLine.Code, GrammarOpNop.Code,
                          GrammarOpString.Code, GrammarOpExtInstImport.Code), $opcode),
          (StartsWith $set, "NonSemantic."),
          (Matches $set, (Or "DebugInfo", "OpenCL.DebugInfo.100")))),
  (Map (Each:$type (TypesOf (ResultsOf $op))), (As $type, (spirv_Undef)))]>;

//===- Groups ---------------------------------------------------------------------------------===//
// One thread cannot do what a group does together. As in MLIR, these become calls of the functions
// that SPIR-V's LLVM form declares, and whoever runs the code supplies them.

// The letters of an argument in a mangled name.
def LLVMMangled : Fn<[Type], Str>;
def LLVMMangledBool : Rule<(LLVMMangled I1), [(Use "b")]>;
def LLVMMangledInteger
    : Rule<(LLVMMangled (Or:$type (IntType (Not 1)), (SignedType ?), (UnsignedType ?))), [
  (At (Cond (Matches $type, (SignedType ?)), (List "a", "s", "i", "l"), (List "c", "t", "j", "m")),
      (IndexOf (List 8, 16, 32, 64), (BitWidth $type)))]>;
def LLVMMangledFloat
    : Rule<(LLVMMangled (FloatType $width)),
           [(At (List "Dh", "f", "d"), (IndexOf (List 16, 32, 64), $width))]>;

def LLVMMangledVector : Rule<(LLVMMangled (VectorType (List $lanes), $lane)), [
  (Join (List "Dv", (Decimal $lanes), "_", (LLVMMangled $lane)))]>;

// (LLVMCallGroup name, mangledArguments, resultTypes, numbers, values)
def LLVMCallGroup : Builder<[Str, Str, Types, Ints, Values], Value>;
defvar llvmGroupAttrs = (llvm_call (llvm_convention LLVMConvention_spir_funccc),
                                   (llvm_convergent true),
                                   (llvm_no_unwind true), (llvm_will_return true));
def LLVMCallGroupDeclared : Rule<(LLVMCallGroup $name, $letters, $results, $numbers, $values), [
  (Join:$symbol (List $name, $letters)),
  (Concat:$arguments (Map (Each:$number $numbers), (LLVMInt I32, $number)), (Flatten $values)),
  (Declare !con((llvm_func (Within), (sym_name $symbol),
                  (function_type (LLVMFunction (OrElse (Last $results), LLVMVoid),
                                               (TypesOf $arguments),
                                               false))), !setdagop(llvmGroupAttrs, llvm_func))),
  (As $results, !con((llvm_call $arguments, (llvm_callee $symbol)), llvmGroupAttrs))]>;

class LLVMBuiltInName<string name> {
  string Symbol = "_Z" # !add(!size(name), 8) # "__spirv_" # name;
}

foreach pair = [["ControlBarrier", "ControlBarrier"],
                ["INTEL_ControlBarrierArrive", "ControlBarrierArriveINTEL"],
                ["INTEL_ControlBarrierWait", "ControlBarrierWaitINTEL"]] in
  def pair[0] # ToLLVM : ToLLVM<(!cast<Op>("spirv_" # pair[0]) (execution_scope $execution),
                                  (memory_scope $memory), (memory_semantics $semantics)), [
    (LLVMCallGroup LLVMBuiltInName<pair[1]>.Symbol, "iii", (List),
                   (List (Cast Int, $execution), (Cast Int, $memory), (Cast Int, $semantics)),
                   (List))]>;

// The scope comes first, then any group operation, then the operands.
def LLVMCallGroupOp : Builder<[Str, Value, Ints], Value, (ins $name, $op, $numbers), [
  (OperandsOf:$values $op),
  (Concat:$letters (Repeat "i", (Length $numbers)),
                   (Map (Each:$value $values), (LLVMMangled (TypeOf $value)))),
  (LLVMCallGroup $name, (Join $letters), (List llvmTypeOfResult), $numbers, $values)]>;

class ReduceToLLVM<string name> : ToLLVM<(!cast<Op>("spirv_" # name):$op OtherAttrs), [
  (LLVMCallGroupOp LLVMBuiltInName<name>.Symbol, $op,
                   (List (Cast Int, (execution_scope $op)), (Cast Int, (group_operation $op))))]>;
foreach kind = ["IAdd", "FAdd", "FMin", "FMax", "SMin", "SMax", "UMin", "UMax"] in
  def Group # kind # ToLLVM : ReduceToLLVM<"Group" # kind>;
foreach kind = ["IAdd", "FAdd", "IMul", "FMul", "FMin", "FMax", "SMin", "SMax", "UMin", "UMax",
                "BitwiseAnd", "BitwiseOr", "BitwiseXor", "LogicalAnd", "LogicalOr", "LogicalXor",
                "BallotBitCount"] in
  def GroupNonUniform # kind # ToLLVM : ReduceToLLVM<"GroupNonUniform" # kind>;

foreach kind = ["All", "AllEqual", "Any", "Ballot", "BallotBitExtract", "BallotFindLSB",
                "BallotFindMSB", "Broadcast", "BroadcastFirst", "Elect", "InverseBallot",
                "QuadBroadcast", "QuadSwap", "RotateKHR", "Shuffle", "ShuffleDown", "ShuffleUp",
                "ShuffleXor"] in {
  defvar name = "GroupNonUniform" # kind;
  def name # ToLLVM : ToLLVM<(!cast<Op>("spirv_" # name):$op OtherAttrs), [
    (LLVMCallGroupOp LLVMBuiltInName<name>.Symbol, $op, (List (Cast Int, (execution_scope $op))))]>;
}

#endif
