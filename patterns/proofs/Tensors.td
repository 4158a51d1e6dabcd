// What the tensor dialect's ops mean.
#ifndef SPIRULE_PROOFS_TENSORS
#define SPIRULE_PROOFS_TENSORS
include "proofs/MemRefs.td"
include "rules/tensor/Tensor.td"

// A tensor is a flat array, and an index may run on into the next row.
defm PlaceInTensor : DefineBuilder<[Value, Values], Int, (ins $tensor, $indices), [
  (Fold:$place (From:$sum (IndexScalar 0)), (Each:$index $indices),
               (Each:$size (ShapeOfType (TypeOf $tensor))),
               (arith_addi (arith_muli $sum, $size), $index)),
  (DefinedNumber $place), (IndexNumber:$n $place),
  (Ensure (LessU $n, (ScalarsIn (TypeOf $tensor))), "an element lies outside its tensor"),
  (Use $n)]>;
defm Elements : Means<[tensor_extract], (ins $tensor, $indices), [
  (List (ScalarAt (ScalarsOf $tensor), (PlaceInTensor $tensor, $indices)))]>;
defm Elements : Means<[tensor_insert], (ins $new, $tensor, $indices), [
  (PlaceInTensor:$place $tensor, $indices),
  (Map (Each:$old (ScalarsOf $tensor)), (Each:$i (Range (ScalarsIn resultType))),
       (Whichever (Eq $place, $i), $new, $old))]>;
defm Elements : Means<[tensor_from_elements], (ins $elements), [(Use $elements)]>;
defm Elements : Means<[tensor_splat], (ins $element, ?),
                      [(Repeat $element, (ScalarsIn resultType))]>;
defm Elements : Means<[tensor_empty], (ins), [(AllPoison resultType)]>;
defm Elements : Means<[tensor_cast, tensor_collapse_shape], (ins $source), [(List $source)]>;
defm Elements : Means<[tensor_expand_shape, tensor_reshape], (ins $source, ?), [(List $source)]>;
defm Elements : Means<[tensor_dim], (ins $source, $index), [
  (Filled:$sizes (ShapeOfType (TypeOf $source)), (List)),
  (Ensure (LessU (DefinedNumber $index), (Length $sizes)), "there is no such size"),
  (List (ScalarAt $sizes, (NumberOf $index)))]>;
defm Elements : Means<[tensor_rank], (ins $source), [
  (List (IndexScalar (RankOfType (TypeOf $source))))]>;

// A variable is cells that nothing else sees, far from any other's.
defm VariableInCells : DefineBuilder<[Type, Int], Value, (ins $type, $number), [
  (OwnCells:$start (IndexScalar (Shl $number, 12)), (ScalarsIn (PointeeOf $type))),
  (ConvertedFrom $type, (List (ScalarFrom $type, (NumberOf $start), false)))]>;
defm SomeTensors : Define<[OpName], Types, (ins ?), [
  (List (TensorType (List 2, 3), I8, Absent), (TensorType (List), F32, Absent))]>;
defvar inVariables = inCells # [StandIn<FunctionVariable, VariableInCells>,
                                StandIn<SampleTypes, SomeTensors>];
def : StandInsFor<["tensor."], inVariables>;

defvar someTensorType = (EachOf:$type (SomeTensors tensor_extract));
defvar indicesOfTensor = (AnyIndices (RankOfType $type));
def AnyTensorExtract : Rule<(Instance tensor_extract, ?), [
  someTensorType, (tensor_extract (AnySource $type), indicesOfTensor)]>;
def AnyTensorInsert : Rule<(Instance tensor_insert, ?), [
  someTensorType, (tensor_insert (AnySource (ScalarOf $type)), (AnySource $type),
                                 indicesOfTensor)]>;
def AnyTensorOfElements : Rule<(Instance tensor_from_elements, ?), [
  someTensorType,
  (As $type, (tensor_from_elements (Map (Each:$each (ScalarTypesOf $type)), (AnySource $each))))]>;
def AnyTensorSplat : Rule<(Instance tensor_splat, ?), [
  someTensorType, (As $type, (tensor_splat (AnySource (ScalarOf $type)), (List)))]>;
def AnyEmptyTensor : Rule<(Instance tensor_empty, ?), [
  someTensorType, (As $type, (tensor_empty (List)))]>;
defvar rowAndMatrix = [
  (TensorType:$row (List 6), I8, Absent), (TensorType:$matrix (List 2, 3), I8, Absent),
  (ArrayAttr:$groups (List (ArrayAttr (List (IntAttr I64, 0), (IntAttr I64, 1)))))];
def AnyTensorCollapse : Rule<(Instance tensor_collapse_shape, ?), rowAndMatrix # [
  (As $row, (tensor_collapse_shape (AnySource $matrix), (reassociation $groups)))]>;
def AnyTensorReshape : Rule<(Instance tensor_reshape, ?), [
  (As (TensorType (List 6), I8, Absent),
      (tensor_reshape (AnySource (TensorType (List 2, 3), I8, Absent)),
                      (AnySource (TensorType (List 1), I32, Absent))))]>;
def AnyTensorExpand : Rule<(Instance tensor_expand_shape, ?), rowAndMatrix # [
  (As $matrix, (tensor_expand_shape (AnySource $row), (List), (reassociation $groups),
                                    (static_output_shape (List 2, 3))))]>;

#endif
