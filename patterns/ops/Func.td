// The func dialect: functions and calls.
#ifndef SPIRULE_OPS_FUNC
#define SPIRULE_OPS_FUNC
include "ops/Common.td"

def func : Dialect<"func"> {
  let directives = ["CallIndirect"];
}

def no_inline : UnitKey<"no_inline">;
def func_callee : SymbolKey<"callee">, Required;
def func_value : SymbolKey<"value">, Required;

// A function. Its region is empty if it is only declared.
def func_func : Op<func, "func", (ins Region:$body), (outs),
                   [sym_name, function_type, sym_visibility, arg_attrs, res_attrs, no_inline],
                   [FunctionLike]> {
  let format = "custom<Function>";
  let verify = takesItsInputs;
  let defaultDialect = "func";
}

// Leaves a function with its results.
def func_return : ListTerminator<func, "return", "operands", []> {
  let verify = [(Needs "to stand directly in a function", (Eq $parent, $function)),
                returnsFunctionResults];
}

// Calls a function of the enclosing module.
def func_call : Op<func, "call", (ins Variadic:$operands), (outs Variadic:$results),
                   [func_callee, arg_attrs, res_attrs, no_inline]> {
  let format = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, $results)";
  let verify = [fitsItsCallee];
}

// A function as a value.
def func_constant
    : Op<func, "constant", (ins), (outs (FunctionType ?, ?):$result), [func_value], [Pure]> {
  let format = "attr-dict $value `:` type($result)";
  let verify = [
    (Needs "the type of {value}, {symbol}",
           (Eq (function_type $symbol), (TypeOf $result)))];
  let resultNames = ["f"];
}

// Calls a function that is a value.
def func_call_indirect
    : Op<func, "call_indirect", (ins (FunctionType ?, ?):$callee, Variadic:$callee_operands),
         (outs Variadic:$results), [arg_attrs, res_attrs]> {
  let format = "custom<CallIndirect>";
  let verify = [
    (Needs "the operands and results of its callee's type",
           (Is (TypeOf $callee), (FunctionType (TypesOf $callee_operands), (TypesOf $results))))];
}

#endif
