// Functions that are no entry points, calls and returns.
#ifndef SPIRULE_RULES_FUNC_FUNCTIONS
#define SPIRULE_RULES_FUNC_FUNCTIONS
include "rules/func/Inlining.td"
include "rules/scf/Carrying.td"

// What a SPIR-V function returns for these source results: nothing, one value, or a struct. The
// passes leave a function with several results alone, as MLIR's do.
def Returned : Fn<[Types], Types, (ins $results), [
  (If (Or WholeProgram, (AtMost (Length $results), 1))),
  (FlatTypes:$flat $results),
  (Cond (Less 1, (Length $flat)), (List (PlainStruct $flat)), $flat)]>;

// (LinkageOf attributes, isDefined) is a LinkageAttr, or Absent for a function that stays inside.
def LinkageOf : Fn<[Attribute, Bool], Attribute>;
def ImportDeclaration : Rule<(LinkageOf $attributes, false), [
  (Cond (CanLink), (LinkageAttr (sym_name $attributes), LinkageType_Import),
        (Refuse "it has no body, and importing a function needs the capability Linkage"))]>;
def ExportIfPublic : Rule<(LinkageOf $attributes, true), [
  (Cond (Not (IsPublic $attributes)), Absent,
    (Cond (CanLink), (LinkageAttr (sym_name $attributes), LinkageType_Export),
          (Refuse "it is public and has no spirv.entry_point_abi, and exporting a function needs "
                  "the capability Linkage")))]>;

// The arg_attrs for parameters of these converted types. An address must say that it may alias.
def ParameterAttributes : Fn<[Types], Attribute, (ins $flat), [
  (Map:$each (Each:$type $flat),
    (DictAttr (Cond (Matches $type, (PointerType ?, StorageClass_PhysicalStorageBuffer)),
                    (WithEntry Absent, "spirv.decoration", (Decoration Decoration_Aliased)),
                    Absent))),
  (Cond (Any (Each:$one $each), (Ne $one, (DictAttr Absent))), (ArrayAttr $each), Absent)]>;

// (PlainFunction attributes, body) builds the spirv.func of a function that is no entry point.
def PlainFunction : Builder<[Attribute, Region], Value>;

def FunctionOfProgram : Rule<(PlainFunction $attributes, $body), [
  (If WholeProgram),
  (Is (function_type $attributes), (FunctionType $inputs, $results)),
  (FlatTypes:$flat $inputs), (Returned:$returned $results),
  (LinkageOf:$linkage $attributes, (Not (Matches (BlocksOf $body), (List)))),
  (Cond (Any (Each:$type (Concat $flat, (FlatTypes $results))), (Pinned $type)),
    (Refuse "a logical pointer cannot be passed to or from another module; make the function "
            "private, or its memrefs PhysicalStorageBuffer"),
    (spirv_func $body, (sym_name (sym_name $attributes)),
                (function_type (FunctionType $flat, $returned)), (linkage_attributes $linkage),
                (arg_attrs (ParameterAttributes $flat)),
                (function_control (Cond (no_inline $attributes), FunctionControl_DontInline,
                                        FunctionControl_None))))]>;

// Keeps every attribute, but those of arguments that were split.
def FunctionInPass : Rule<(PlainFunction $attributes, $body), [
  (Unless WholeProgram),
  (Is (function_type $attributes), (FunctionType $inputs, $results)),
  (FlatTypes:$flat $inputs), (Returned:$returned $results),
  (WithEntry:$untyped $attributes, "function_type", Absent),
  (Use:$kept (Cond (Eq (Length $flat), (Length $inputs)), $untyped,
                   (WithEntry $untyped, "arg_attrs", Absent))),
  (spirv_func $body, (function_type (FunctionType $flat, $returned)),
              (function_control FunctionControl_None), (MoreAttrs $kept))]>;

// Leaves a function with these source values.
def Leave : Builder<[Values], Nothing>;
def LeaveWithNothing : Rule<(Leave (List)), [(spirv_Return)]>;
def LeaveWithResults : Rule<(Leave (List:$values ?, (Rest ?))), [
  (Is (Returned (TypesOf $values)), (List $type)),
  (Map:$flat (Each:$part (Flatten $values)), (Each:$declared (FlatTypes (TypesOf $values))),
             (AsDeclared $declared, $part)),
  (spirv_ReturnValue (Cond (Less 1, (Length $flat)), (As $type, (spirv_CompositeConstruct $flat)),
                           (At $flat, 0)))]>;

let group = FuncOpToSPIRV in
def LowerFunction : Rule<(func_func:$op $body, OtherAttrs), [
  (Unless (And WholeProgram, (IsEntryPoint (AttrsOf $op)))),
  (PlainFunction (AttrsOf $op), $body)]>;

let group = GPUToSPIRV in {

def LowerDeviceFunction : Rule<
  (gpu_func:$op $body, (gpu_kernel false), (function_type (FunctionType $inputs, ?)), OtherAttrs), [
  (Unless (And WholeProgram, (IsEntryPoint (AttrsOf $op)))),
  (Cond (Eq (Length (ParametersOf $body)), (Length $inputs)), (PlainFunction (AttrsOf $op), $body),
        (Refuse "only a kernel can have workgroup or private attributions"))]>;

def LowerDeviceReturn : Rule<(gpu_return $values), [(Leave $values)]>;

}

let group = FuncToSPIRV in {

def LowerReturn : Rule<(func_return $values), [(Leave $values)]>;

def LowerCall : Rule<(func_call:$op $arguments, (func_callee $callee), (arg_attrs ?), (res_attrs ?),
                                    (no_inline ?)), [
  (ResultTypesOf:$results $op), (Returned:$returned $results), (FlatTypes:$flat $results),
  (As:$call $returned, (spirv_FunctionCall (Flatten $arguments), (spirv_callee $callee))),
  (Regroup $results,
    (Cond (Less 1, (Length $flat)),
          (Map (Each:$member (Range (Length $flat))),
            (spirv_CompositeExtract $call, (spirv_indices (List $member)))),
          (ResultsOf $call)))]>;

def RefuseFunctionValue : Rule<(func_constant (func_value ?)), [
  (Refuse "core SPIR-V has no pointers to functions")]>;
def RefuseIndirectCall : Rule<(func_call_indirect ?, ?, (arg_attrs ?), (res_attrs ?)), [
  (Refuse "core SPIR-V has no pointers to functions")]>;

}

#endif
