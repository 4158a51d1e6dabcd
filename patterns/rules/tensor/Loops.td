// The tensor ops that move or compute many elements, as loops that fill a variable.
#ifndef SPIRULE_RULES_TENSOR_LOOPS
#define SPIRULE_RULES_TENSOR_LOOPS
include "rules/memref/Copies.td"
include "rules/scf/Loops.td"
include "rules/tensor/Tensor.td"

//===- Variables ------------------------------------------------------------------------------===//

// A variable for a tensor of this type, with no value yet.
def VariableFor : Builder<[Type], Value, (ins $type), [
  (FunctionVariable (PointerType (Convert $type), StorageClass_Function), (FreshNumber))]>;

// (ElementInVariable tensorType, variable, offset) is a source value.
def ElementInVariable : Builder<[Type, Value, Value], Value, (ins $type, $variable, $offset), [
  (Lift (ElementType $type), (spirv_Load (spirv_AccessChain $variable, $offset)))]>;

// The strides of a tensor type's flat array, converted.
def TensorStrides : Builder<[Ints], Values, (ins $shape), [
  (Map (Each:$stride (RowMajorStrides $shape)), (IndexConstant $stride))]>;

// (ForEachIndex op, shape, variables) builds the op's Iteration for each index of a shape. That
// gets the variables, and then the indices.
def ForEachIndex : Builder<[Value, Ints, Values], Values, (ins $op, $shape, $variables), [
  (LoopNest $op, false,
            (FlatMap (Each:$size $shape), (StaticOrGiven (List 0, $size, 1), (List))), $variables,
            (List))]>;

//===- Copying --------------------------------------------------------------------------------===//

// (CopyBetween source, from, target, to, sizes, sourceStrides, targetStrides) is CopyWindow for two
// variables and static sizes.
def CopyBetween : Builder<[Value, Value, Value, Value, Ints, Values, Values], Nothing,
    (ins $source, $from, $target, $to, (List), ?, ?), [
  (spirv_Store (spirv_AccessChain $target, $to), (spirv_Load (spirv_AccessChain $source, $from)))]>;
defvar copyAlongFirst = (CopyBetween $source, $from, $target, $to, (List $size, (Rest $sizes)),
                                     (List $fromStep, (Rest $fromSteps)),
                                     (List $toStep, (Rest $toSteps)));
def CopyArrayInLoop : Rule<copyAlongFirst, [
  (Cond (Eq $size, 1), (CopyBetween $source, $from, $target, $to, $sizes, $fromSteps, $toSteps),
    (When true, (As (List), (scf_for (AsIndex (IndexConstant 0)), (AsIndex (IndexConstant $size)),
                                     (AsIndex (IndexConstant 1)), (List), (Within
      (Parameters:$i (List IndexType)),
      (CopyBetween $source, (Displaced $from, $i, (List $fromStep)), $target,
                   (Displaced $to, $i, (List $toStep)), $sizes, $fromSteps, $toSteps),
      (scf_yield))))))]>;

// (WindowIn op, tensorType, offsets, strides) is where the window of a slicing op starts in the
// flat array, and then its strides there. It takes the op's operands of those names.
def WindowIn : Builder<[Value, Type, Values, Values], Values,
    (ins $op, (TensorType:$type $shape, ?, ?), $offsets, $steps), [
  (Concat (List (TensorOffset $type, (StaticOrGiven (static_offsets $op), $offsets))),
          (Map (Each:$step (StaticOrGiven (static_strides $op), $steps)),
               (Each:$stride (RowMajorStrides $shape)), (Scaled $step, $stride)))]>;

// (InsertWindow op, slice, variable, window)
def InsertWindow : Builder<[Value, Value, Value, Values], Nothing,
    (ins $op, $slice, $variable, (List $start, (Rest $strides))), [
  (static_sizes:$sizes $op),
  (CopyBetween (VariableToRead $slice), (IndexConstant 0), $variable, $start, $sizes,
               (TensorStrides $sizes), $strides)]>;

//===- One iteration --------------------------------------------------------------------------===//

def GenerateIteration
    : Rule<(Iteration (tensor_generate:$op ?, $body), (List $target, (Rest $indices)), ?), [
  (Last:$element (Inline $body, $indices)),
  (spirv_Store (spirv_AccessChain $target, (TensorOffset (TypeOf $op), $indices)), $element),
  (List)]>;

// The region runs only for the padding, since it may be undefined elsewhere.
def PadIteration : Rule<(Iteration (tensor_pad:$op (Typed $type), $lows, ?, $body,
                                                   (static_low $staticLows)),
                                   (List $source, $target, (Rest $indices)), ?), [
  (Map:$inner (Each:$index $indices), (Each:$low (StaticOrGiven $staticLows, $lows)),
              (arith_subi $index, $low)),
  (Fold:$inside (From:$all (ArithInt I1, 1)), (Each:$i $inner), (Each:$size (ShapeOfType $type)),
    (arith_andi $all, (arith_cmpi $i, $size, (cmpi_predicate CmpIPredicate_ult)))),
  (As:$element (List (ElementType $type)), (scf_if $inside,
    (Within (scf_yield (ElementInVariable $type, $source, (TensorOffset $type, $inner)))),
    (Within (scf_yield (Inline $body, $indices))))),
  (spirv_Store (spirv_AccessChain $target, (TensorOffset (TypeOf $op), $indices)), $element),
  (List)]>;

def BitcastIteration
    : Rule<(Iteration (tensor_bitcast:$op (Typed $from)), (List $source, $target, $i), ?), [
  (ToBits:$bits (ElementInVariable $from, $source, (Lowered $i)), (WordFor (ElementType $from))),
  (spirv_Store (spirv_AccessChain $target, $i), (FromBits (ElementType (TypeOf $op)), $bits)),
  (List)]>;

def SelectIteration
    : Rule<(Iteration (arith_select:$op (Typed $mask), ?, ?), (List $takes, $a, $b, $target, $i),
                      ?), [
  (spirv_Store (spirv_AccessChain $target, $i),
               (arith_select (Cond (Eq $mask, I1), $takes,
                                   (ElementInVariable $mask, $takes, (Lowered $i))),
                             (ElementInVariable (TypeOf $op), $a, (Lowered $i)),
                             (ElementInVariable (TypeOf $op), $b, (Lowered $i)))),
  (List)]>;

// (StartOfRow wholeShape, indicesType, indicesVariable, dims, row) is where the slice starts that
// one row of indices names.
def StartOfRow : Builder<[Ints, Type, Value, Ints, Value], Value,
    (ins $shape, $type, $variable, $dims, $row), [
  (Scaled:$first $row, (Length $dims)),
  (Linearized (Map (Each:$k (Range (Length $dims))),
                (AsIndex (LoweredIndex (ElementInVariable $type, $variable,
                                                          (OffsetPast $first, $k))))),
              (Map (Each:$dim $dims), (At (RowMajorStrides $shape), $dim)), 0)]>;

// The same for both directions: where a slice lies in the whole, and among the slices.
defvar sliceOfRow = [(SliceShape:$sizes $shape, $dims),
                     (StartOfRow:$inWhole $shape, $rows, $indices, $dims, $row),
                     (Scaled:$inSlices $row, (Product $sizes))];
def GatherIteration
    : Rule<(Iteration (tensor_gather (Typed (TensorType $shape, ?, ?)), (Typed $rows),
                                     (gather_dims $dims)),
                      (List $whole, $slices, $indices, $row), ?), sliceOfRow # [
  (CopyBetween $whole, $inWhole, $slices, $inSlices, $sizes, (TensorStrides $shape),
               (TensorStrides $sizes)),
  (List)]>;
def ScatterIteration
    : Rule<(Iteration (tensor_scatter ?, (Typed (TensorType $shape, ?, ?)), (Typed $rows),
                                      (scatter_dims $dims)),
                      (List $whole, $slices, $indices, $row), ?), sliceOfRow # [
  (CopyBetween $slices, $inSlices, $whole, $inWhole, $sizes, (TensorStrides $sizes),
               (TensorStrides $shape)),
  (List)]>;

// How many rows a tensor of indices has, as a shape of one dimension.
def RowsOfIndices : Fn<[Value], Ints, (ins (Typed (TensorType $shape, ?, ?))), [
  (List (Product (Take $shape, (Sub (Length $shape), 1))))]>;

//===- Ops ------------------------------------------------------------------------------------===//

let group = CompileOnly in {

def LowerGenerate : Rule<(tensor_generate:$op ?, ?), [
  (VariableFor:$target (TypeOf $op)),
  (ForEachIndex $op, (ShapeOfType (TypeOf $op)), (List $target)),
  (spirv_Load $target)]>;

def LowerPad : Rule<(tensor_pad:$op $source, ?, ?, ?, OtherAttrs), [
  (VariableFor:$target (TypeOf $op)),
  (ForEachIndex $op, (ShapeOfType (TypeOf $op)), (List (VariableToRead $source), $target)),
  (spirv_Load $target)]>;

def LowerTensorBitcast : Rule<(tensor_bitcast:$op $source), [
  (VariableFor:$target (TypeOf $op)),
  (ForEachIndex $op, (List (Product (ShapeOfType (TypeOf $op)))),
                (List (VariableToRead $source), $target)),
  (spirv_Load $target)]>;

// Before SPIR-V 1.4, not even one condition selects a whole array.
def SelectTensorElements
    : Rule<(arith_select:$op (Typed:$condition $mask), (Typed:$a (TensorType $shape, ?, ?)), $b), [
  (If (Or (Ne $mask, I1), (Less (TargetVersion), 4))),
  (VariableFor:$target (TypeOf $op)),
  (ForEachIndex $op, (List (Product $shape)),
                (List (Cond (Eq $mask, I1), $condition, (VariableToRead $condition)),
                      (VariableToRead $a), (VariableToRead $b), $target)),
  (spirv_Load $target)]>;

def LowerTensorExtractSlice
    : Rule<(tensor_extract_slice:$op (Typed:$source $type), $offsets, ?, $steps,
                                     (static_sizes $sizes), OtherAttrs), [
  (VariableFor:$target (TypeOf $op)),
  (WindowIn:$window $op, $type, $offsets, $steps),
  (CopyBetween (VariableToRead $source), (At $window, 0), $target, (IndexConstant 0), $sizes,
               (Drop $window, 1), (TensorStrides $sizes)),
  (spirv_Load $target)]>;

def LowerTensorInsertSlice : Rule<
  (tensor_insert_slice:$op $slice, (Typed:$whole $type), $offsets, ?, $steps, OtherAttrs), [
  (ArrayInVariable:$target (Lowered $whole)),
  (InsertWindow $op, $slice, $target, (WindowIn $op, $type, $offsets, $steps)),
  (spirv_Load $target)]>;

def LowerParallelInsertSlice : Rule<
  (tensor_parallel_insert_slice:$op $slice, (Typed:$whole $type), $offsets, ?, $steps,
                                    OtherAttrs), [
  (InsertWindow $op, $slice, (VariableOfShared $whole), (WindowIn $op, $type, $offsets, $steps)),
  (List)]>;

def LowerConcat : Rule<(tensor_concat:$op $inputs, (tensor_concat_dim $dim)), [
  (ShapeOfType:$shape (TypeOf $op)),
  (VariableFor:$target (TypeOf $op)),
  (Fold (From:$before 0), (Each:$input $inputs),
    (ShapeOfType:$sizes (TypeOf $input)),
    (CopyBetween (VariableToRead $input), (IndexConstant 0), $target,
                 (IndexConstant (Mul $before, (At (RowMajorStrides $shape), $dim))), $sizes,
                 (TensorStrides $sizes), (TensorStrides $shape)),
    (Add $before, (At $sizes, $dim))),
  (spirv_Load $target)]>;

def LowerTensorGather : Rule<(tensor_gather:$op $source, $indices, OtherAttrs), [
  (VariableFor:$target (TypeOf $op)),
  (ForEachIndex $op, (RowsOfIndices $indices),
                (List (VariableToRead $source), $target, (VariableToRead $indices))),
  (spirv_Load $target)]>;

def LowerTensorScatter
    : Rule<(tensor_scatter:$op $slices, $whole, $indices, OtherAttrs), [
  (ArrayInVariable:$target (Lowered $whole)),
  (ForEachIndex $op, (RowsOfIndices $indices),
                (List $target, (VariableToRead $slices), (VariableToRead $indices))),
  (spirv_Load $target)]>;

}

#endif
