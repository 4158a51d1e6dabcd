// Constants, vectors, aggregates and matrices in the llvm dialect.
#ifndef SPIRULE_RULES_LLVM_COMPOSITES
#define SPIRULE_RULES_LLVM_COMPOSITES
include "rules/llvm/Types.td"

//===- Parts of converted values --------------------------------------------------------------===//

// The element or member of a converted value, and the value with that one replaced.
def LLVMGet : Builder<[Value, Int], Value>;
def LLVMGetLane : Rule<(LLVMGet (Typed:$whole (VectorType ?, ?)), $index),
                       [(llvm_extractelement $whole, (LLVMInt I32, $index))]>;
def LLVMGetMember : Rule<(LLVMGet $whole, $index),
                         [(llvm_extractvalue $whole, (llvm_position (List $index)))]>;
def LLVMSet : Builder<[Value, Int, Value], Value>;
def LLVMSetLane : Rule<(LLVMSet (Typed:$whole (VectorType ?, ?)), $index, $part),
                       [(llvm_insertelement $whole, $part, (LLVMInt I32, $index))]>;
def LLVMSetMember : Rule<(LLVMSet $whole, $index, $part),
                         [(llvm_insertvalue $whole, $part, (llvm_position (List $index)))]>;

// The lanes of a vector; of a scalar, itself.
def LLVMLanes : Builder<[Value], Values>;
def LLVMLanesOfVector : Rule<(LLVMLanes (Typed:$vector (VectorType (List $count), ?))), [
  (Map (Each:$lane (Range $count)), (LLVMGet (Lowered $vector), $lane))]>;
def LLVMLanesOfScalar : Rule<(LLVMLanes $scalar), [(List (Lowered $scalar))]>;

// A value of a converted type from its lanes or members; a scalar from itself.
def LLVMAssemble : Builder<[Type, Values], Value>;
def LLVMAssembleComposite
    : Rule<(LLVMAssemble (Or:$type (VectorType ?, ?), (LLVMArray ?, ?), (LLVMStruct ?, ?)),
                         $parts), [
  (Fold (From:$whole (As $type, (llvm_mlir_poison))), (Each:$part $parts),
        (Each:$index (Range (Length $parts))), (LLVMSet $whole, $index, $part))]>;
def LLVMAssembleScalar : Rule<(LLVMAssemble ?, $parts), [(Last $parts)]>;

// A scalar in as many lanes as a type has.
def LLVMBroadcast : Builder<[Value, Type], Value, (ins $scalar, $like), [
  (LLVMAssemble (WithScalar $like, (TypeOf (Lowered $scalar))),
                (Repeat (Lowered $scalar), (SpirvLaneCount $like)))]>;

// The sum of a float vector's lanes, from the first.
def LLVMSumLanes : Builder<[Value], Value>;
def LLVMSumLanesInOrder : Rule<(LLVMSumLanes $vector), [
  (LLVMLanes:$lanes $vector),
  (Fold (From:$sum (At $lanes, 0)), (Each:$lane (Drop $lanes, 1)), (llvm_fadd $sum, $lane))]>;

//===- Constants ------------------------------------------------------------------------------===//

// How many scalars a converted type holds.
def LLVMScalarCount : Fn<[Type], Int>;
def LLVMScalarCountOfArray : Rule<(LLVMScalarCount (LLVMArray $count, $element)),
                                  [(Product (List $count, (LLVMScalarCount $element)))]>;
def LLVMScalarCountOfLeaf : Rule<(LLVMScalarCount $type), [(SpirvLaneCount $type)]>;

// The elements of a constant, as a signless type holds them.
def LLVMElements : Fn<[Type, Ints], Ints>;
def LLVMElementsOfInts : Rule<(LLVMElements (IntType (Not:$width 1)), $numbers),
                              [(Map (Each:$number $numbers), (Signed $number, $width))]>;
def LLVMElementsAsGiven : Rule<(LLVMElements ?, $numbers), [(Use $numbers)]>;

// A constant of a converted type, from the attribute that a spirv.Constant holds.
def LLVMConstant : Builder<[Type, Attribute], Value>;
def LLVMConstantInt : Rule<(LLVMConstant $type, (IntAttr ?, $n)), [(LLVMInt $type, $n)]>;
def LLVMConstantFloat : Rule<(LLVMConstant $type, (FloatAttr:$number ?, ?)),
                             [(As $type, (llvm_mlir_constant (value $number)))]>;
def LLVMConstantVector
    : Rule<(LLVMConstant (VectorType:$type ?, $lane), (DenseAttr ?, $numbers)), [
  (As $type, (llvm_mlir_constant (value (DenseAttr $type, (LLVMElements $lane, $numbers)))))]>;
def LLVMConstantZeros : Rule<(LLVMConstant (LLVMArray:$type ?, ?), (DenseAttr ?, (List 0))),
                             [(As $type, (llvm_mlir_zero))]>;
def LLVMConstantScalars
    : Rule<(LLVMConstant (LLVMArray:$type $count,
                                          (Or:$scalar (IntType ?), (FloatType ?), BF16Type)),
                         (DenseAttr ?, $numbers)), [
  (DenseAttr:$dense (TensorType (List $count), $scalar, Absent), (LLVMElements $scalar, $numbers)),
  (As $type, (llvm_mlir_constant (value $dense)))], [LLVMConstantZeros]>;
def LLVMConstantRows
    : Rule<(LLVMConstant (LLVMArray:$type $count, $row), (DenseAttr:$dense $shaped, ?)), [
  (ElementsOf:$numbers $dense),
  (LLVMScalarCount:$size $row),
  (LLVMAssemble $type, (Map (Each:$index (Range $count)),
    (LLVMConstant $row, (DenseOf (TensorType (List $size), (ScalarOf $shaped), Absent),
                                 (Take (Drop $numbers, (Mul $index, $size)), $size)))))]>;
def LLVMConstantMembers : Rule<(LLVMConstant $type, (ArrayAttr $members)), [
  (LLVMAssemble $type, (Map (Each:$member $members), (Each:$index (Range (Length $members))),
    (LLVMConstant (LLVMMember $type, (List $index)), $member)))]>;
// A binary's OpConstantNull.
def LLVMConstantNull : Rule<(LLVMConstant $type, UnitAttr), [(As $type, (llvm_mlir_zero))]>;

def ConstantToLLVM
    : ToLLVM<(spirv_Constant:$op (value $value)), [(LLVMConstant llvmTypeOfResult, $value)]>;
def UndefToLLVM : ToLLVM<(spirv_Undef), [(llvm_mlir_undef)]>;
def CopyObjectToLLVM : ToLLVM<(spirv_CopyObject $x), [(Use $x)]>;

def ExpectToLLVM : ToLLVM<(spirv_KHR_Expect $x, ?), [(Use $x)]>;
// A value has no layout.
def CopyLogicalToLLVM : ToLLVM<(spirv_CopyLogical:$op $x), [
  (If (Eq (LLVMType (TypeOf $x)), llvmTypeOfResult)), (Lowered $x)]>;

// A specialisation constant keeps its default.
def LLVMSpecConstant : Builder<[Type, Str], Value>;
def LLVMSpecConstantByName : Rule<(LLVMSpecConstant $type, $name), [
  (SymbolAttrs:$attrs $name),
  (Cond (Ne (default_value $attrs), Absent),
        (LLVMConstant $type, (default_value $attrs)),
        (Do (Is (constituents $attrs), (ArrayAttr $parts)),
            (LLVMAssemble $type, (Map (Each:$part $parts), (Each:$index (Range (Length $parts))),
              (OrElse:$member (LLVMMember $type, (List $index)), (ScalarOf $type)),
              (Cond (Matches $part, (SymbolAttr ?, ?)),
                    (Do (Is $part, (SymbolAttr $symbol, ?)), (LLVMSpecConstant $member, $symbol)),
                    (LLVMConstant $member, $part))))))]>;
def SpecConstantToLLVM : ToLLVM<(spirv_SpecConstant OtherAttrs), [(List)]>;
def SpecConstantCompositeToLLVM : ToLLVM<(spirv_SpecConstantComposite OtherAttrs), [(List)]>;
def ReferenceOfToLLVM : ToLLVM<(spirv_mlir_referenceof:$op (spec_const $name)),
                               [(LLVMSpecConstant llvmTypeOfResult, $name)]>;
def SpecConstantOperationToLLVM
    : ToLLVM<(spirv_SpecConstantOperation $body), [(Inline $body, (List))]>;

//===- Composites -----------------------------------------------------------------------------===//

def ConstructToLLVM : ToLLVM<(spirv_CompositeConstruct:$op $parts), [
  (LLVMType:$type (TypeOf $op)),
  (LLVMAssemble $type,
      (Cond (IsVector $type), (FlatMap (Each:$part $parts), (LLVMLanes $part)), $parts))]>;

// LLVM reaches into aggregates by a path, and into a vector by a last step of its own.
def LLVMExtract : Builder<[Value, Ints], Value>;
def LLVMExtractWhole : Rule<(LLVMExtract $whole, (List)), [(Use $whole)]>;
def LLVMExtractByPath : Rule<(LLVMExtract $whole, (Not:$path (List))), [
  (Cond (Succeeds (LLVMMember (TypeOf $whole), $path)),
        (llvm_extractvalue $whole, (llvm_position $path)),
        (LLVMGet (LLVMExtract $whole, (Take $path, (Sub (Length $path), 1))), (Last $path)))]>;
def LLVMInsert : Builder<[Value, Ints, Value], Value>;
def LLVMInsertWhole : Rule<(LLVMInsert ?, (List), $part), [(Use $part)]>;
def LLVMInsertByPath : Rule<(LLVMInsert $whole, (Not:$path (List)), $part), [
  (Take:$outer $path, (Sub (Length $path), 1)),
  (Cond (Succeeds (LLVMMember (TypeOf $whole), $path)),
        (llvm_insertvalue $whole, $part, (llvm_position $path)),
        (LLVMInsert $whole, $outer, (LLVMSet (LLVMExtract $whole, $outer), (Last $path), $part)))]>;

def ExtractToLLVM : ToLLVM<(spirv_CompositeExtract $whole, (spirv_indices $path)),
                           [(LLVMExtract (Lowered $whole), $path)]>;
def InsertToLLVM : ToLLVM<(spirv_CompositeInsert $part, $whole, (spirv_indices $path)),
                          [(LLVMInsert (Lowered $whole), $path, $part)]>;
def ExtractDynamicToLLVM
    : ToLLVM<(spirv_VectorExtractDynamic $vector, $index), [(llvm_extractelement $vector, $index)]>;
def InsertDynamicToLLVM : ToLLVM<(spirv_VectorInsertDynamic $vector, $lane, $index),
                                 [(llvm_insertelement $vector, $lane, $index)]>;

def ShuffleToLLVM
    : ToLLVM<(spirv_VectorShuffle (Typed:$a $type), (Typed:$b $type), (spirv_components $mask)),
                           [(llvm_shufflevector $a, $b, (llvm_mask $mask))]>;
def ShuffleUnequalToLLVM : ToLLVM<(spirv_VectorShuffle:$op $a, $b, (spirv_components $mask)), [
  (SpirvLaneCount:$first (TypeOf $a)),
  (Fold (From:$result (As llvmTypeOfResult, (llvm_mlir_poison))), (Each:$from $mask),
        (Each:$to (Range (Length $mask))),
    (Cond (Eq $from, -1), $result,
      (Do (LLVMInt:$place I32, $to),
          (llvm_insertelement $result,
            (Cond (Less $from, $first), (LLVMGet (Lowered $a), $from),
                                        (LLVMGet (Lowered $b), (Sub $from, $first))), $place))))]>;

//===- Products -------------------------------------------------------------------------------===//

def DotToLLVM : ToLLVM<(spirv_Dot $a, $b), [(LLVMSumLanes (llvm_fmul $a, $b))]>;
def VectorTimesScalarToLLVM : ToLLVM<(spirv_VectorTimesScalar $vector, $scalar),
                                     [(llvm_fmul $vector,
                                                 (LLVMBroadcast $scalar, (TypeOf $vector)))]>;

def LLVMColumns : Builder<[Value], Values, (ins (Typed:$matrix (MatrixType ?, $count))), [
  (Map (Each:$index (Range $count)),
       (spirv_CompositeExtract $matrix, (spirv_indices (List $index))))]>;

def MatrixTimesScalarToLLVM : ToLLVM<(spirv_MatrixTimesScalar $matrix, $scalar), [
  (spirv_CompositeConstruct
    (Map (Each:$column (LLVMColumns $matrix)), (spirv_VectorTimesScalar $column, $scalar)))]>;
def MatrixTimesVectorToLLVM : ToLLVM<(spirv_MatrixTimesVector $matrix, $vector), [
  (Map:$terms (Each:$column (LLVMColumns $matrix)), (Each:$lane (LLVMLanes $vector)),
    (spirv_VectorTimesScalar $column, $lane)),
  (Fold (From:$sum (At $terms, 0)), (Each:$term (Drop $terms, 1)), (llvm_fadd $sum, $term))]>;
def VectorTimesMatrixToLLVM : ToLLVM<(spirv_VectorTimesMatrix $vector, $matrix), [
  (spirv_CompositeConstruct (Map (Each:$column (LLVMColumns $matrix)),
                                 (spirv_Dot $vector, $column)))]>;
def MatrixTimesMatrixToLLVM : ToLLVM<(spirv_MatrixTimesMatrix $left, $right), [
  (spirv_CompositeConstruct
    (Map (Each:$column (LLVMColumns $right)), (spirv_MatrixTimesVector $left, $column)))]>;
def OuterProductToLLVM : ToLLVM<(spirv_OuterProduct $column, $row), [
  (spirv_CompositeConstruct
    (Map (Each:$lane (LLVMLanes $row)), (spirv_VectorTimesScalar $column, $lane)))]>;
def TransposeToLLVM : ToLLVM<(spirv_Transpose:$op $matrix), [
  (Is (TypeOf $op), (MatrixType $row, $rows)),
  (LLVMColumns:$columns $matrix),
  (spirv_CompositeConstruct (Map (Each:$index (Range $rows)),
    (LLVMAssemble $row, (Map (Each:$column $columns), (LLVMGet (Lowered $column), $index)))))]>;

#endif
