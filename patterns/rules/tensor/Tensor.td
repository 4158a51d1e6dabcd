// Tensors of static shape, as flat SPIR-V arrays of their converted elements.
#ifndef SPIRULE_RULES_TENSOR_TENSOR
#define SPIRULE_RULES_TENSOR_TENSOR
include "ops/Tensor.td"
include "rules/memref/Allocation.td"

def ConvertTensor : Rule<(Convert (TensorType $shape, $element, ?)), [
  (If (Cond (AtMost (Length $shape), 64), true, (Refuse "a tensor is limited to 64 dimensions"))),
  (OrElse:$count (Product $shape), (Refuse "a tensor in a kernel needs a static shape")),
  (Convert:$held $element), (If (Less 0, $count), (SpirvType $held)),
  (Cond (Less $count, !shl(1, 31)), (ArrayType $held, $count, 0),
        (Refuse "a tensor is limited to 2,147,483,647 elements"))]>;

// (TensorOffset tensorType, indices), converted.
def TensorOffset : Builder<[Type, Values], Value, (ins (TensorType $shape, ?, ?), $indices), [
  (Linearized $indices, (RowMajorStrides $shape), 0)]>;

// A variable that holds a converted array. Only through a pointer can an index be a value.
def ArrayInVariable : Builder<[Value], Value, (ins (Typed:$array $type)), [
  (FunctionVariable:$variable (PointerType $type, StorageClass_Function), (FreshNumber)),
  (spirv_Store $variable, $array), (Use $variable)]>;

// The same for a constant tensor, stored once however often it is read.
def TableInVariable : Builder<[Attribute], Value, (ins (DenseAttr:$dense $type, ?)), [
  (Convert:$array $type),
  (ArrayInVariable (As $array, (spirv_Constant (value (ConvertLiteral $dense, $array)))))]>,
  Hoisted;

// A variable that holds a source tensor, and is only to be read.
def VariableToRead : Builder<[Value], Value>;
def CopyToRead : Rule<(VariableToRead $tensor), [(ArrayInVariable (Lowered $tensor))]>;
def TableToRead
    : Rule<(VariableToRead (ConstAttr (DenseAttr:$dense ?, ?))), [(TableInVariable $dense)]>;

// (TensorInVariable type, variable) is the source tensor that a variable holds now.
def TensorInVariable : Builder<[Type, Value], Value>;
def LoadTensor : Rule<(TensorInVariable $type, $variable), [(Lift $type, (spirv_Load $variable))]>;

// A tensor as the body of an `scf.forall` sees it: read from a variable that takes the updates.
def SharedOutput : Builder<[Value], Value>;
def SharedThroughVariable : Rule<(SharedOutput (Typed:$tensor $type)), [
  (Cond (IsRankedTensor $type), (TensorInVariable $type, (ArrayInVariable (Lowered $tensor))),
        (Refuse "a shared output must be a ranked tensor"))]>;

// That variable.
def VariableOfShared : Fn<[Value], Value, (ins $shared), [
  (Is (Lowered $shared), (spirv_Load $variable)), (Use $variable)]>;

// An array of so many source values.
def ArrayOfElements : Builder<[Type, Values], Value, (ins $type, $elements), [
  (As (Convert $type), (spirv_CompositeConstruct $elements))]>;

let group = TensorToSPIRV in {
  def ExtractThroughVariable : Rule<(tensor_extract (Typed:$tensor $type), $indices), [
    (Lowered:$array $tensor), (If (Eq (TypeOf $array), (Convert $type))),
    (ArrayInVariable:$variable $array),
    (spirv_Load (spirv_AccessChain $variable, (TensorOffset $type, $indices)))]>;
}

let group = CompileOnly in {
  def ExtractFromTable
      : Rule<(tensor_extract (ConstAttr (DenseAttr:$dense $type, ?)), $indices), [
    (spirv_Load (spirv_AccessChain (TableInVariable $dense), (TensorOffset $type, $indices)))],
    over = [ExtractThroughVariable]>;
  def ExtractFromSplat
      : Rule<(tensor_extract:$op (ConstAttr (DenseAttr ?, (List $number))), ?), [
    (TypeOf:$type $op), (Unless (Matches $type, (ComplexType ?))),
    (As $type, (arith_constant (value (Cond (IsFloat $type), (FloatAttr $type, $number),
                                            (IntAttr $type, $number)))))],
    over = [ExtractThroughVariable, ExtractFromTable]>;

  def LowerTensorInsert
      : Rule<(tensor_insert $scalar, (Typed:$tensor $type), $indices), [
    (ArrayInVariable:$variable (Lowered $tensor)),
    (spirv_Store (spirv_AccessChain $variable, (TensorOffset $type, $indices)), $scalar),
    (spirv_Load $variable)]>;

  def LowerTensorFromElements : Rule<(tensor_from_elements:$op $elements), [
    (ArrayOfElements (TypeOf $op), $elements)]>;
  def LowerTensorSplat : Rule<(tensor_splat:$op $element, (List)), [
    (Product:$count (ShapeOfType (TypeOf $op))), (If (AtMost $count, longestConstant)),
    (ArrayOfElements (TypeOf $op), (Repeat $element, $count))]>;
  def LowerTensorEmpty : Rule<(tensor_empty (List)), [(spirv_Undef)]>;

  // The flat array is the same.
  foreach reshape = [tensor_cast, tensor_collapse_shape] in
    def KeepArrayOf_ # reshape : Rule<(reshape:$op $source, OtherAttrs), [
      (If (Eq (Convert (TypeOf $op)), (Convert (TypeOf $source)))), (Lowered $source)]>;
  def KeepArrayOfReshaped : Rule<(tensor_reshape:$op $source, ?), [
    (If (Eq (Convert (TypeOf $op)), (Convert (TypeOf $source)))), (Lowered $source)]>;
  def KeepArrayOfExpanded
      : Rule<(tensor_expand_shape:$op $source, (List), OtherAttrs), [
    (If (Eq (Convert (TypeOf $op)), (Convert (TypeOf $source)))), (Lowered $source)]>;

  def LowerTensorDim : Rule<(tensor_dim (Typed (TensorType $shape, ?, ?)), $index), [
    (Unless (Contains $shape, Dynamic)), (SizeAtIndex (MixedFields $shape, (List)), $index)]>;
  def LowerTensorRank
      : Rule<(tensor_rank (Typed $type)), [(IndexConstant (RankOfType $type))]>;
}

#endif
