// The part of the llvm dialect that the lowering from SPIR-V builds.
#ifndef SPIRULE_OPS_LLVM
#define SPIRULE_OPS_LLVM
include "ops/CF.td"

// An `llvm.mlir.constant` of a scalar type, or of a vector type with the number in every lane.
def LLVMInt : Builder<[Type, Int], Value>, Hoisted;
def LLVMFloat : Builder<[Type, Float], Value>, Hoisted;

def llvm : Dialect<"llvm"> {
  let intConstant = LLVMInt;
  let floatConstant = LLVMFloat;
  let directives = ["LLVMCall", "LLVMFunc", "LLVMGlobal", "LLVMIndices", "LLVMInner",
                    "LLVMParameters", "LLVMStruct"];
}

//===- Types and enumerations -----------------------------------------------------------------===//

def LLVMPointer : Ctor<(fields Int:$space), Type> {
  let mnemonic = "llvm.ptr";
  let format = "(`<` $space^ `>`)?";
}
def LLVMArray : Ctor<(fields Int:$count, Type:$element), Type> {
  let verify = [(Needs "a static length", (AtMost 0, $count))];
  let mnemonic = "llvm.array";
  let format = "`<` $count `x` custom<LLVMInner>($element) `>`";
}
def LLVMStruct : Ctor<(fields Bool:$packed, Types:$members), Type> {
  let mnemonic = "llvm.struct";
  let format = "custom<LLVMStruct>";
}
def LLVMVoid : Ctor<(fields), Type> {
  let mnemonic = "llvm.void";
}
def LLVMFunction : Ctor<(fields Type:$result, Types:$inputs, Bool:$variadic), Type> {
  let mnemonic = "llvm.func";
  let format = "`<` custom<LLVMInner>($result) custom<LLVMParameters>($inputs, $variadic) `>`";
}

// The type that the positions of `llvm.extractvalue` reach.
def LLVMMember : Fn<[Type, Ints], Type>;
def LLVMMemberItself : Rule<(LLVMMember $type, (List)), [(Use $type)]>;
def LLVMMemberOfArray : Rule<(LLVMMember (LLVMArray ?, $element), (List ?, (Rest $rest))),
                             [(LLVMMember $element, $rest)]>;
def LLVMMemberOfStruct : Rule<(LLVMMember (LLVMStruct ?, $members), (List $first, (Rest $rest))),
                              [(LLVMMember (At $members, $first), $rest)]>;

// An enumeration whose names are numbered from 0. An empty name skips its number.
multiclass LLVMEnum<string mnemonic, list<string> names> {
  def NAME : Enum<mnemonic>;
  foreach i = !range(names) in
    if !ne(names[i], "") then def NAME # "_" # names[i] : Enumerant<!cast<Enum>(NAME), names[i], i>;
}

defm LLVMLinkage : LLVMEnum<"llvm.linkage", [
  "external", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr", "appending",
  "internal", "private", "extern_weak", "common"]>;
defm LLVMConvention : LLVMEnum<"llvm.cconv", ["ccc", "fastcc", "spir_funccc", "spir_kernelcc"]>;
defm LLVMIntPredicate
    : LLVMEnum<"", ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>;
defm LLVMFloatPredicate : LLVMEnum<"", [
  "_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule",
  "une", "uno", "_true"]>;
defm LLVMOrdering : LLVMEnum<"", [
  "not_atomic", "unordered", "monotonic", "", "acquire", "release", "acq_rel", "seq_cst"]>;
defm LLVMUpdate : LLVMEnum<"", [
  "xchg", "add", "sub", "_and", "nand", "_or", "_xor", "max", "min", "umax", "umin", "fadd", "fsub",
  "fmax", "fmin"]>;

def LLVMOverflow : Enum<"", ", "> { let width = 32; }
foreach i = !range(3) in {
  defvar name = ["none", "nsw", "nuw"][i];
  def LLVMOverflow_ # name : Enumerant<LLVMOverflow, name, i>;
}

//===- Constants ------------------------------------------------------------------------------===//

class LLVMOp<string name, dag operands, dag results, string syntax, list<Attr> attrs = [],
             list<Trait> traits = [Pure]> : Op<llvm, name, operands, results, attrs, traits> {
  let format = syntax;
  let keepsEmptyMasks = true;
}

def llvm_mlir_constant : LLVMOp<"mlir.constant", (ins), (outs ?:$res),
                                "`(` $value `)` attr-dict `:` type($res)", [value],
                                [Pure, ConstantLike]>;
foreach name = ["undef", "poison", "zero"] in
  def llvm_mlir_ # name : LLVMOp<"mlir." # name, (ins), (outs ?:$res), "attr-dict `:` type($res)">;

def BuildLLVMInt : Rule<(LLVMInt $type, $n), [
  (As $type, (llvm_mlir_constant (value (IntOfType $type, $n))))]>;
def BuildLLVMFloat : Rule<(LLVMFloat $type, $x), [
  (As $type, (llvm_mlir_constant (value (FloatOfType $type, $x))))]>;

//===- Arithmetic -----------------------------------------------------------------------------===//

def llvm_overflow : EnumKey<"overflowFlags", LLVMOverflow>;
def llvm_int_predicate : EnumKey<"predicate", LLVMIntPredicate>, Required;
def llvm_float_predicate : EnumKey<"predicate", LLVMFloatPredicate>, Required;

class LLVMBinary<string name, Fn takes, string flags = "", list<Attr> attrs = []>
    : LLVMOp<name, (ins takes:$lhs, (TypeOf $lhs):$rhs), (outs (TypeOf $lhs):$res),
             "$lhs `,` $rhs " # flags # " attr-dict `:` type($res)", attrs>;
foreach name = ["add", "sub", "mul", "shl"] in
  def llvm_ # name : LLVMBinary<name, SignlessLike, "(`overflow` `` angled($overflowFlags)^)?",
                                [llvm_overflow]>;
foreach name = ["sdiv", "udiv", "srem", "urem", "and", "or", "xor", "lshr", "ashr"] in
  def llvm_ # name : LLVMBinary<name, SignlessLike>;
foreach name = ["fadd", "fsub", "fmul", "fdiv", "frem"] in
  def llvm_ # name : LLVMBinary<name, FloatLike>;
def llvm_fneg : LLVMOp<"fneg", (ins FloatLike:$operand), (outs (TypeOf $operand):$res),
                       "$operand attr-dict `:` type($res)">;

class LLVMCompare<string name, Attr predicate>
    : LLVMOp<name, (ins ?:$lhs, (TypeOf $lhs):$rhs), (outs (WithScalar (TypeOf $lhs), I1):$res),
             "quoted($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)", [predicate]>;
def llvm_icmp : LLVMCompare<"icmp", llvm_int_predicate>;
def llvm_fcmp : LLVMCompare<"fcmp", llvm_float_predicate>;

def llvm_select
    : LLVMOp<"select", (ins BoolLike:$condition, ?:$trueValue, (TypeOf $trueValue):$falseValue),
             (outs (TypeOf $trueValue):$res),
             "operands attr-dict `:` type($condition) `,` type($res)">;

foreach name = ["trunc", "zext", "sext", "fptrunc", "fpext", "fptosi", "fptoui", "sitofp", "uitofp",
                "bitcast", "ptrtoint", "inttoptr", "addrspacecast"] in
  def llvm_ # name
      : LLVMOp<name, (ins ?:$arg), (outs ?:$res), "$arg attr-dict `:` type($arg) `to` type($res)">;

class LLVMIntrinsic<string name, dag operands>
    : LLVMOp<"intr." # name, operands, (outs (TypeOf $a):$res),
             "`(` operands `)` attr-dict `:` functional-type(operands, results)">;
foreach name = ["acos", "asin", "atan", "bitreverse", "ceil", "cos", "cosh", "ctpop", "exp", "exp2",
                "fabs", "floor", "log", "log10", "log2", "round", "roundeven", "sin", "sinh",
                "sqrt", "tan", "tanh", "trunc"] in
  def llvm_intr_ # name : LLVMIntrinsic<name, (ins ?:$a)>;
foreach name = ["atan2", "copysign", "maxnum", "minnum", "pow", "smax", "smin", "umax", "umin"] in
  def llvm_intr_ # name : LLVMIntrinsic<name, (ins ?:$a, (TypeOf $a):$b)>;
foreach name = ["sadd", "uadd"] in
  def llvm_intr_ # name # _sat : LLVMIntrinsic<name # ".sat", (ins ?:$a, (TypeOf $a):$b)>;
def llvm_intr_ldexp : LLVMIntrinsic<"ldexp", (ins FloatLike:$a, SignlessLike:$power)>;
def llvm_intr_fma : LLVMIntrinsic<"fma", (ins FloatLike:$a, (TypeOf $a):$b, (TypeOf $a):$c)>;

def is_zero_poison : BoolKey<"is_zero_poison">, Required;
foreach name = ["ctlz", "cttz"] in
  def llvm_intr_ # name
      : LLVMOp<"intr." # name, (ins SignlessLike:$a), (outs (TypeOf $a):$res), "",
               [is_zero_poison]>;

//===- Aggregates and vectors -----------------------------------------------------------------===//

def llvm_position : DenseIntsKey<"position">, Required;
def llvm_mask : DenseIntsKey<"mask", 32>, Required;

def llvm_extractvalue
    : LLVMOp<"extractvalue", (ins ?:$container),
             (outs (LLVMMember (TypeOf $container), llvm_position):$res),
             "$container `` $position attr-dict `:` type($container)", [llvm_position]>;
def llvm_insertvalue
    : LLVMOp<"insertvalue",
             (ins ?:$container, (LLVMMember (TypeOf $container), llvm_position):$value),
             (outs (TypeOf $container):$res),
             "$value `,` $container `` $position attr-dict `:` type($container)", [llvm_position]>;
def llvm_extractelement
    : LLVMOp<"extractelement", (ins IsVector:$vector, IsSignless:$position),
             (outs (ScalarOf (TypeOf $vector)):$res),
             "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)">;
def llvm_insertelement
    : LLVMOp<"insertelement",
             (ins IsVector:$vector, (ScalarOf (TypeOf $vector)):$value, IsSignless:$position),
             (outs (TypeOf $vector):$res),
             "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` "
             "type($vector)">;
def llvm_shufflevector
    : LLVMOp<"shufflevector", (ins IsVector:$v1, (TypeOf $v1):$v2),
             (outs (VectorType (List (Length llvm_mask)), (ScalarOf (TypeOf $v1))):$res),
             "$v1 `,` $v2 ` ` $mask attr-dict `:` type($v1)", [llvm_mask]>;

//===- Memory ---------------------------------------------------------------------------------===//

defvar llvmPointer = (LLVMPointer ?);
def llvm_elem_type : TypeKey<"elem_type">, Required;
// One for each index: its value, or LLVMOperandIndex where the next operand gives it.
def llvm_constant_indices : DenseIntsKey<"rawConstantIndices", 32>, Required;
defvar LLVMOperandIndex = -2147483648;
def llvm_alignment : IntKey<"alignment">;
def llvm_volatile : UnitKey<"volatile_">;
def llvm_nontemporal : UnitKey<"nontemporal">;
def llvm_ordering : EnumKey<"ordering", LLVMOrdering>;
def llvm_update : EnumKey<"bin_op", LLVMUpdate>, Required;
def llvm_success_ordering : EnumKey<"success_ordering", LLVMOrdering>, Required;
def llvm_failure_ordering : EnumKey<"failure_ordering", LLVMOrdering>, Required;
defvar llvmAccess = [llvm_alignment, llvm_volatile, llvm_nontemporal, llvm_ordering];

def llvm_alloca : LLVMOp<"alloca", (ins IsSignless:$arraySize), (outs llvmPointer:$res),
                         "$arraySize `x` $elem_type attr-dict `:` "
                         "functional-type(operands, results)",
                         [llvm_elem_type, llvm_alignment], [ReadsOnly]>;
def llvm_getelementptr
    : LLVMOp<"getelementptr", (ins llvmPointer:$base, (Variadic IsSignless):$dynamicIndices),
             (outs (TypeOf $base):$res),
             "$base `` custom<LLVMIndices>($dynamicIndices, $rawConstantIndices) attr-dict `:` "
             "functional-type(operands, results) `,` $elem_type",
             [llvm_constant_indices, llvm_elem_type]> {
  let verify = [
    (Needs "an operand for each index that is no number",
           (Eq (Length $dynamicIndices),
               (Length (Filter (Each:$index llvm_constant_indices),
                               (Eq $index, LLVMOperandIndex)))))];
}
def llvm_load : LLVMOp<"load", (ins llvmPointer:$addr), (outs ?:$res),
                       "(`volatile` $volatile_^)? $addr (`atomic` $ordering^)? attr-dict `:` "
                       "type($addr) `->` type($res)", llvmAccess, []>;
def llvm_store : LLVMOp<"store", (ins ?:$value, llvmPointer:$addr), (outs),
                        "(`volatile` $volatile_^)? $value `,` $addr (`atomic` $ordering^)? "
                        "attr-dict `:` type($value) `,` type($addr)", llvmAccess, []>;
def llvm_atomicrmw
    : LLVMOp<"atomicrmw", (ins llvmPointer:$ptr, ?:$val), (outs (TypeOf $val):$res),
             "$bin_op $ptr `,` $val $ordering attr-dict `:` type($ptr) `,` type($val)",
             [llvm_update, llvm_ordering], []>;
def llvm_cmpxchg
    : LLVMOp<"cmpxchg", (ins llvmPointer:$ptr, ?:$cmp, (TypeOf $cmp):$val),
             (outs (LLVMStruct false, (List (TypeOf $cmp), I1)):$res),
             "$ptr `,` $cmp `,` $val $success_ordering $failure_ordering attr-dict `:` "
             "type($ptr) `,` type($val)", [llvm_success_ordering, llvm_failure_ordering], []>;
def llvm_fence : LLVMOp<"fence", (ins), (outs), "$ordering attr-dict", [llvm_ordering], []>;

//===- Globals and functions ------------------------------------------------------------------===//

def llvm_linkage : EnumKey<"linkage", LLVMLinkage>, Required;
def llvm_convention : EnumKey<"CConv", LLVMConvention>;
def llvm_global_type : TypeKey<"global_type">, Required;
def llvm_constant : UnitKey<"constant">;
def llvm_initial_value : AnyKey<"value">;
def llvm_addr_space : IntKey<"addr_space", 32>, Required;
def llvm_global_name : SymbolKey<"global_name">, Required;
def llvm_callee : SymbolKey<"callee">, Required;
def llvm_passthrough : AnyKey<"passthrough">;
foreach name = ["always_inline", "no_inline", "convergent", "no_unwind", "will_return"] in
  def llvm_ # name : UnitKey<name>;
defvar llvmEffects = [llvm_convergent, llvm_no_unwind, llvm_will_return];

// Its first value is `value`, or what the region returns, or with neither none.
def llvm_mlir_global
    : LLVMOp<"mlir.global", (ins Region:$initializer), (outs), "custom<LLVMGlobal>",
             [llvm_global_type, llvm_constant, sym_name, llvm_linkage, llvm_initial_value,
              llvm_alignment, llvm_addr_space], []>;
def llvm_mlir_addressof : LLVMOp<"mlir.addressof", (ins), (outs llvmPointer:$res),
                                 "$global_name attr-dict `:` type($res)", [llvm_global_name]>;

def llvm_func : LLVMOp<"func", (ins Region:$body), (outs), "custom<LLVMFunc>",
                       [sym_name, function_type, llvm_linkage, llvm_convention, arg_attrs,
                        res_attrs, llvm_passthrough, llvm_always_inline,
                        llvm_no_inline] # llvmEffects, [FunctionLike]> {
  let verify = [(Needs "a type that is a !llvm.func", (Is function_type, LLVMFunction))];
}
def llvm_call : LLVMOp<"call", (ins Variadic:$arguments), (outs Optional:$result),
                       "custom<LLVMCall>", [llvm_callee, llvm_convention] # llvmEffects, []>;

//===- Terminators ----------------------------------------------------------------------------===//

def llvm_branch_weights : DenseIntsKey<"branch_weights", 32>;
// A DenseAttr with one element for each case.
def llvm_case_values : AnyKey<"case_values">;

def llvm_return : LLVMOp<"return", (ins Optional:$arg), (outs), "attr-dict ($arg^ `:` type($arg))?",
                         [], [Terminator]>;
def llvm_unreachable : LLVMOp<"unreachable", (ins), (outs), "attr-dict", [], [Terminator]>;
def llvm_br : LLVMOp<"br", (ins Edge:$dest), (outs), "$dest attr-dict", [], [Terminator]>;
def llvm_cond_br
    : LLVMOp<"cond_br", (ins I1:$condition, Edge:$trueDest, Edge:$falseDest), (outs),
             "$condition (`weights` `(` $branch_weights^ `)`)? `,` $trueDest `,` $falseDest "
             "attr-dict", [llvm_branch_weights], [Terminator]>;
def llvm_switch
    : LLVMOp<"switch", (ins IsSignless:$value, Edge:$defaultDestination,
                            (Variadic Edge):$caseDestinations), (outs), "custom<Switch>",
             [llvm_case_values], [Terminator]> {
  let verify = [
    (Needs "one value of the selector's type for each case", (IsInteger (TypeOf $value)),
           (CasesFit llvm_case_values, (TypeOf $value), (Length $caseDestinations)))];
}

#endif
