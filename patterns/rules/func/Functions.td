// Functions that are no entry points, calls and returns.
#ifndef SPIRULE_RULES_FUNC_FUNCTIONS
#define SPIRULE_RULES_FUNC_FUNCTIONS
include "rules/func/Inlining.td"
include "rules/scf/Carrying.td"

// What a SPIR-V function returns for these source results: nothing, one value, or a struct, which
// callers outside the module would not expect.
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

// The arg_attrs for parameters of these converted types, from those given, which may be Absent. An
// address must say whether it may alias.
def ParameterAttributes : Fn<[Types, Attribute], Attribute, (ins $flat, $given), [
  (Map:$each (Each:$type $flat), (Each:$i (Range (Length $flat))),
    (OrElse:$own (Do (Is $given, (ArrayAttr $all)), (Is (At $all, $i), (DictAttr $entries)),
                     (Use $entries)), Absent),
    (DictAttr (Cond (And (Matches $type, (PointerType ?, StorageClass_PhysicalStorageBuffer)),
                         (Eq (spirv_decoration $own), Absent)),
                    (WithEntry $own, "spirv.decoration", (Decoration Decoration_Aliased)), $own))),
  (Cond (Any (Each:$one $each), (Ne $one, (DictAttr Absent))), (ArrayAttr $each), Absent)]>;

def FunctionControlOf : Fn<[Attribute], FunctionControl, (ins $attributes), [
  (Cond (no_inline $attributes), FunctionControl_DontInline, FunctionControl_None)]>;

// (PlainFunction attributes, body) builds the spirv.func of a function that is no entry point.
def PlainFunction : Builder<[Attribute, Region], Value>;

let group = CompileOnly in
def FunctionOfProgram : Rule<(PlainFunction $attributes, $body), [
  (Unless (IsEntryPoint $attributes)),
  (Is (function_type $attributes), (FunctionType $inputs, $results)),
  (FlatTypes:$flat $inputs), (Returned:$returned $results),
  (Cond:$linkage (Ne (linkage_attributes $attributes), Absent), (linkage_attributes $attributes),
                 (LinkageOf $attributes, (Not (Matches (BlocksOf $body), (List))))),
  (Cond (Any (Each:$type (Concat $flat, (FlatTypes $results))), (Pinned $type)),
    (Refuse "a logical pointer cannot be passed to or from another module; make the function "
            "private, or its memrefs PhysicalStorageBuffer"),
    (spirv_func $body, (sym_name (sym_name $attributes)),
                (function_type (FunctionType $flat, $returned)), (linkage_attributes $linkage),
                (arg_attrs (ParameterAttributes $flat, Absent)),
                (function_control (FunctionControlOf $attributes))))]>;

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
def LowerFunction : Rule<(func_func:$op $body, OtherAttrs), [(PlainFunction (AttrsOf $op), $body)]>;

let group = GPUToSPIRV in {

def LowerDeviceFunction : Rule<
  (gpu_func:$op $body, (gpu_kernel false), (function_type (FunctionType $inputs, ?)), OtherAttrs), [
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
