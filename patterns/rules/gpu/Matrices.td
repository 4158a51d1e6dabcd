// The subgroup_mma ops, as SPV_KHR_cooperative_matrix.
#ifndef SPIRULE_RULES_GPU_MATRICES
#define SPIRULE_RULES_GPU_MATRICES
include "rules/gpu/Modules.td"
include "rules/tensor/Tensor.td"
include "rules/types/FloatFlags.td"

def ConvertMatrix : Rule<(Convert (MMAMatrixType $rows, $columns, $element, $operand)), [
  (If (Can Capability_CooperativeMatrixKHR)),
  (CoopMatrixType $element, $rows, $columns, Scope_Subgroup,
    (Cond (Eq $operand, "AOp"), CooperativeMatrixUse_MatrixA,
      (Cond (Eq $operand, "BOp"), CooperativeMatrixUse_MatrixB, CooperativeMatrixUse_MatrixAcc)))]>;

def MatrixLayout : Fn<[Bool], CooperativeMatrixLayout, (ins $transposed), [
  (Cond $transposed, CooperativeMatrixLayout_ColumnMajor, CooperativeMatrixLayout_RowMajor)]>;

// (IfSigned matrix, flag) is the flag for a matrix of signed integers, and else none. With it the
// sum is signed too. That changes none of its bits, but devices offer no other pairing.
def IfSigned : Fn<[Value, CooperativeMatrixOperands], CooperativeMatrixOperands,
    (ins (Typed (MMAMatrixType ?, ?, $element, ?)), $flag), [
  (Cond (Matches $element, (SignedType ?)),
        (Union $flag, (Union CooperativeMatrixOperands_CSigned,
                             CooperativeMatrixOperands_ResultSigned)),
        CooperativeMatrixOperands_None)]>;

// (MatrixPointer memref, indices, stride) is the address of a matrix's first element.
def MatrixPointer : Builder<[Value, Values, Int], Value>;
def RefuseMatrixOfEmulated : Rule<(MatrixPointer ?, ?, ?), [
  (Refuse "a matrix is read and written in place, so the target must be "
          "able to store its elements, or its rows must start at whole words")]>;
def MatrixPointerToElement : Rule<(MatrixPointer $memref, $indices, ?), [
  (ElementPointer $memref, $indices)], [RefuseMatrixOfEmulated]>;
// The pointer need not be to the matrix's own elements, and must be aligned to a word anyway.
def MatrixPointerToWord : Rule<(MatrixPointer (Typed:$memref $type), $indices, $stride), [
  (ElementMemoryBits:$bits (ElementType $type)), (If (Eq (Rem (Mul $stride, $bits), 32), 0)),
  (BaseOf:$base $memref), (Is (ByteShiftOf $memref), (List)),
  (Is (StoredHow (ElementType $type), (TypeOf $base)), Stored_Packed),
  (FirstMember:$member),
  (UnitPointer $base, $member, (WordOffset (OffsetInMember $memref, $member, $indices), $bits))],
  [MatrixPointerToElement, RefuseMatrixOfEmulated]>;

// (MatrixStride memref, pointer, stride) counts in what the pointer points to.
def MatrixStride : Builder<[Value, Value, Int], Value,
    (ins (Typed $type), (Typed $pointer), $stride), [
  (SpirvInt I32, (Div (Mul $stride, (ElementMemoryBits (ElementType $type))),
                      (ElementMemoryBits (PointeeOf $pointer))))]>;

// (MatrixInPlace matrix, memref, indices, stride, transposed) refuses what Vulkan cannot move. Each
// row must be aligned to 16 bytes, or to its own size if that is less.
def MatrixInPlace : Fn<[Type, Value, Values, Int, Bool], Bool,
    (ins (MMAMatrixType $rows, $columns, $element, ?), (Typed:$memref $type), $indices, $stride,
         $transposed), [
  (Is (BaseOf $memref), (Typed (PointerType ?, $class))),
  (ElementMemoryBits:$bits (ElementType $type)),
  (Min:$aligned 128, (Mul (Cond $transposed, $rows, $columns), (MemoryBits $element))),
  (OrElse:$start (Do (Is (KnownLayoutOf $type), (StridedAttr $strides, $offset)),
                     (Fold (From:$sum $offset), (Each:$index $indices), (Each:$step $strides),
                           (Add $sum, (Mul (Const $index), $step)))), 0),
  (Cond IsKernelTarget, true,
  (Cond (Matches $class, (Not (Or StorageClass_StorageBuffer, StorageClass_PhysicalStorageBuffer,
                                  StorageClass_Workgroup))),
        (Refuse "a matrix must lie in a buffer or in workgroup memory"),
  (Cond (And (Eq (Rem (Mul $stride, $bits), $aligned), 0),
             (Eq (Rem (Mul $start, $bits), $aligned), 0)), true,
        (Refuse (Join (List "the rows of a matrix must be aligned to ", (Decimal (Div $aligned, 8)),
                            " bytes, which its indices or its leadDimension are not"))))))]>;

// The alignment that an access through a pointer to numbers or vectors must state, or else 0.
def MatrixAlignment : Fn<[Type], Int, (ins (PointerType $element, $class)), [
  (Cond (Eq $class, StorageClass_PhysicalStorageBuffer), (Div (BitWidth $element), 8), 0)]>;
defvar matrixAccess = (memory_operand
    (Union (SharingOperands (TypeOf $pointer)),
           (Cond (Eq $alignment, 0), MemoryAccess_None, MemoryAccess_Aligned)));

class MatrixRule<string kind, dag operands, dag result>
    : Rule<(gpu_subgroup_mma_elementwise operands,
                                         (opType !cast<Enumerant>("MMAElementwiseOp_" # kind))),
           [result]>;

let group = GPUToSPIRV in {

def LowerMatrixLoad : Rule<
  (gpu_subgroup_mma_load_matrix:$op $memref, $indices, (leadDimension $stride),
                                    (gpu_transpose $transposed)), [
  (If (MatrixInPlace (TypeOf $op), $memref, $indices, $stride, $transposed)),
  (MatrixPointer:$pointer $memref, $indices, $stride),
  (MatrixStride:$units $memref, $pointer, $stride), (MatrixAlignment:$alignment (TypeOf $pointer)),
  (spirv_KHR_CooperativeMatrixLoad $pointer, $units, matrixAccess,
                                   (spirv_alignment $alignment),
                                   (matrix_layout (MatrixLayout $transposed)))]>;

def LowerMatrixStore : Rule<
  (gpu_subgroup_mma_store_matrix $matrix, $memref, $indices, (leadDimension $stride),
                                 (gpu_transpose $transposed)), [
  (If (MatrixInPlace (TypeOf $matrix), $memref, $indices, $stride, $transposed)),
  (MatrixPointer:$pointer $memref, $indices, $stride),
  (MatrixStride:$units $memref, $pointer, $stride), (MatrixAlignment:$alignment (TypeOf $pointer)),
  (spirv_KHR_CooperativeMatrixStore $pointer, $matrix, $units, matrixAccess,
                                    (spirv_alignment $alignment),
                                    (matrix_layout (MatrixLayout $transposed)))]>;

// The transposes describe how the operands were loaded, which the loads have seen to.
def LowerMatrixProduct
    : Rule<(gpu_subgroup_mma_compute $a, $b, $c, (a_transpose ?), (b_transpose ?)), [
  (spirv_KHR_CooperativeMatrixMulAdd $a, $b, $c,
    (matrix_operands (Union (IfSigned $a, CooperativeMatrixOperands_ASigned),
                            (IfSigned $b, CooperativeMatrixOperands_BSigned))))]>;

def LowerConstantMatrix
    : Rule<(gpu_subgroup_mma_constant_matrix $element), [(spirv_CompositeConstruct $element)]>;

def LowerMatrixExtract
    : Rule<(gpu_subgroup_mma_extract_thread_local $matrix, (List (Const $place))), [
  (spirv_CompositeExtract $matrix, (spirv_indices (List $place)))]>;

def LowerMatrixInsert
    : Rule<(gpu_subgroup_mma_insert_thread_local $element, $matrix, (List (Const $place))), [
  (spirv_CompositeInsert $element, $matrix, (spirv_indices (List $place)))]>;

defvar asImplied = (MoreAttrs (Marks ImpliedFlags));
foreach pair = [["addf", "FAdd"], ["subf", "FSub"], ["mulf", "FMul"], ["divf", "FDiv"]] in
  def LowerMatrix_ # pair[0]
      : MatrixRule<pair[0], (List $a, $b), (!cast<Op>("spirv_" # pair[1]) $a, $b, asImplied)>;
foreach pair = [["addi", "IAdd"], ["subi", "ISub"], ["muli", "IMul"], ["divs", "SDiv"],
                ["divu", "UDiv"]] in
  def LowerMatrix_ # pair[0]
      : MatrixRule<pair[0], (List $a, $b), (!cast<Op>("spirv_" # pair[1]) $a, $b)>;
foreach pair = [["negatef", "FNegate"], ["negates", "SNegate"], ["extf", "FConvert"]] in
  def LowerMatrix_ # pair[0] : MatrixRule<pair[0], (List $a), (!cast<Op>("spirv_" # pair[1]) $a)>;

def ScaleMatrix : MatrixRule<"mulf", (List $a, (gpu_subgroup_mma_constant_matrix $factor)),
                             (spirv_MatrixTimesScalar $a, $factor, asImplied)>;
let Over = [ScaleMatrix] in
def ScaleMatrixFromLeft : MatrixRule<"mulf", (List (gpu_subgroup_mma_constant_matrix $factor), $a),
                                     (spirv_MatrixTimesScalar $a, $factor, asImplied)>;

def RefuseMatrixExtremes : Rule<
  (gpu_subgroup_mma_elementwise ?, (opType $kind)), [
  (Is $kind, (Or MMAElementwiseOp_minf, MMAElementwiseOp_maxf)),
  (Refuse "cooperative matrices have no minimum or maximum")]>;

}

let group = CompileOnly in {

// Only through a pointer can the place be a value.
def ExtractFromMatrixVariable : Rule<
  (gpu_subgroup_mma_extract_thread_local $matrix, (List (Not:$place (Const ?)))), [
  (spirv_Load (spirv_AccessChain (ArrayInVariable (Lowered $matrix)), $place))]>;

def InsertInMatrixVariable : Rule<
  (gpu_subgroup_mma_insert_thread_local $element, $matrix, (List (Not:$place (Const ?)))), [
  (ArrayInVariable:$variable (Lowered $matrix)),
  (spirv_Store (spirv_AccessChain $variable, $place), $element),
  (spirv_Load $variable)]>;

}

#endif
