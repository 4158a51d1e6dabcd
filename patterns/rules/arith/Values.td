// Constants, selection and poison: the ops that take a value of any type.
#ifndef SPIRULE_RULES_ARITH_VALUES
#define SPIRULE_RULES_ARITH_VALUES
include "ops/Builtin.td"
include "ops/UB.td"
include "rules/arith/Integers.td"

defvar selectsComposites = (AtMost 4, (TargetVersion));

// How many copies of its condition a selection needs: 0 if it takes the condition as it is. Before
// version 1.4, a vector takes one for each lane and no other composite can be selected.
def ConditionCopies : Fn<[Type, Type], Int, (ins $condition, $type), [
  (Is (Held $condition), Holding_Bool), (Is (Convert $type), (Not:$converted (PackType ?))),
  (Cond (Or (IsVector (Convert $condition)), (Matches $converted, isNumber)), 0,
  (Cond (Matches $converted, (PointerType ?, ?)),
        (Cond (Matches $converted, (PointerType ?, StorageClass_PhysicalStorageBuffer)), 0,
              (Refuse "a logical pointer cannot be selected")),
  (Cond (IsVector $converted), (Cond selectsComposites, 0, (SpirvLaneCount $converted)),
        (Refuse "selecting an array or a struct needs SPIR-V 1.4, and MLIR has no op for it"))))]>,
  Cached;
let group = CompileOnly in
def OneConditionForAggregate : Rule<(ConditionCopies I1, $type), [
  (If selectsComposites), (Is (Convert $type), (Or (ArrayType ?, ?, ?), (StructType ?, ?, ?, ?))),
  (Use 0)]>;

let group = ArithToSPIRV in {

defvar unreadable = (Or (OpaqueAttr ?, ?), (DenseResourceAttr ?, ?, ?));
def RefuseConstant : Rule<(arith_constant (value unreadable)), [
  (Refuse "its value is not dense, or is a resource that the file lacks or that does not fit")]>;

def LowerConstant : Rule<(arith_constant:$result (value (Not:$literal unreadable))), [
  (Is (TypeOf $result), (Not (TensorType ?, ?, ?))), (Is (TypeOf $result), (Held:$source ?)),
  (Convert:$type $source),
  (SpirvConstant $type, (Cond (Eq $type, $source), $literal, (ConvertLiteral $literal, $type)))]>;

// A tensor is a flat array. For one of a single element, MLIR writes that element.
def LowerTensorConstant : Rule<(arith_constant (value (DenseAttr:$literal $source, ?))), [
  (Is $source, (TensorType $shape, $element, ?)),
  (Convert:$type $source), (Convert:$lane $element),
  (Cond (And (Eq (Product $shape), 1), (Matches $lane, (Or IsInteger, IsFloat))),
        (As $type, (spirv_CompositeConstruct (SpirvConstant $lane,
                                                            (ConvertLiteral $literal, $lane)))),
        (SpirvConstant $type, (ConvertLiteral $literal, $type)))], [LowerConstant]>;

def LowerSelect : Rule<(arith_select (Typed:$condition $truth), (Typed:$a $type), $b), [
  (ConditionCopies:$copies $truth, $type),
  (Cond (Eq $copies, 0), (spirv_Select $condition, $a, $b),
        (spirv_Select (As (VectorType (List $copies), I1),
                          (spirv_CompositeConstruct (Repeat $condition, $copies))), $a, $b))]>;

}

// No op but this one joins the signless integers of `arith` to the `si32` and `ui32` of a memref.
let group = CompileOnly in
def LowerSignCast : Rule<(builtin_unrealized_conversion_cast:$op (List (Typed:$v $from))), [
  (Is (TypesOf (ResultsOf $op)), (List $to)),
  (If (IsInteger (ScalarOf $from)), (IsInteger (ScalarOf $to)), (Less 1, (BitWidth $to)),
      (Eq (BitWidth $from), (BitWidth $to)), (Eq (WithScalar $from, (ScalarOf $to)), $to)),
  (Is (Convert $to), (Not:$converted (PackType ?))),
  (List (Lift $to, (Reinterpreted (Lowered $v), $converted)))]>;

let group = UBToSPIRV in {

def LowerPoison : Rule<(ub_poison:$result (ub_value ?)), [
  (Is (Convert (TypeOf $result)), (Not (PackType ?))), (spirv_Undef)]>;
def LowerUnreachable : Rule<(ub_unreachable), [(spirv_Unreachable)]>;

}

#endif
