// What the gpu ops mean that concern one invocation alone: its ids, and its share of a matrix.
#ifndef SPIRULE_PROOFS_DEVICES
#define SPIRULE_PROOFS_DEVICES
include "proofs/Subgroups.td"
include "proofs/Tensors.td"
include "rules/gpu/Matrices.td"
include "rules/gpu/Printf.td"

//===- Ids ------------------------------------------------------------------------------------===//

defvar axisIds = [["thread_id", "LocalInvocationId"], ["block_id", "WorkgroupId"],
                  ["global_id", "GlobalInvocationId"], ["grid_dim", "NumWorkgroups"]];
defvar plainIds = [["lane_id", "SubgroupLocalInvocationId"], ["subgroup_id", "SubgroupId"],
                   ["num_subgroups", "NumSubgroups"], ["subgroup_size", "SubgroupSize"]];
defvar builtInNames = !foreach(pair, axisIds # plainIds, pair[1]) # ["LocalInvocationIndex"];

// Each built-in variable is cells of its own.
defm BuiltInCells : DefineBuilder<[Str, Type], Value, (ins $name, $type), [
  (CellsPointedAt (IndexScalar (Mul (IndexOf !dag(List, builtInNames, ?), $name), 4)), $type)]>;
defvar builtInsAreCells = [StandIn<BuiltInValue, BuiltInCells>];
def : StandInsFor<["rules/gpu/Ids.td"], builtInsAreCells>;

defm UnsignedIndex : Define<[Value], Value, (ins $n), [
  (IndexScalar (Unsigned (NumberOf $n), (BitWidth (TypeOf $n))))]>;
foreach pair = axisIds in
  defm Id : Means<[!cast<Op>("gpu_" # pair[0])], (ins), [
    (BuiltInCells:$all pair[1], (VectorType (List 3), (DispatchIdType))),
    (List (UnsignedIndex (At (ScalarsOf $all), (Cast Int, (gpu_dimension $_op)))))]>;
foreach pair = plainIds in
  defm Id : Means<[!cast<Op>("gpu_" # pair[0])], (ins), [
    (List (UnsignedIndex (BuiltInCells pair[1], I32)))]>;
defm PlacesAreUnsigned : Claim<[
  (EnsureSame (UnsignedIndex (BuiltInCells "LocalInvocationIndex", (DispatchIdType))),
              (PlaceInWorkgroup), "the place")], builtInsAreCells>;

defm PrintedIntegersKeepTheirValue : Claim<[
  (AnySource:$n (EachOf (Concat (IntsUpTo 64), (List (SignedType 8), (UnsignedType 16))))),
  (TypeOf:$type $n),
  (Lowered:$printed (Printed $n)),
  (EnsureSame (ScalarFrom (TypeOf $printed),
                          (Cond (Matches $type, (Or I1, (UnsignedType ?))),
                                (Unsigned (NumberOf $n), (BitWidth $type)), (NumberOf $n)), false),
              $printed, "the number")]>;

defm PrintedFloatsStay : Claim<[
  (AnySource:$x F32), (Printed:$printed $x),
  (EnsureSame (Cond (Eq (TypeOf $printed), F32), $x, (As F64, (arith_extf $x))), $printed,
              "the number")]>;

//===- Cooperative matrices -------------------------------------------------------------------===//

// An invocation holds two of a matrix's elements.
defm Share : Means<[gpu_subgroup_mma_constant_matrix], (ins $element), [(Repeat $element, 2)]>;
def MatrixOfOneElement : Rule<(Meaning (And (spirv_CompositeConstruct (List $element)),
                                            (Typed (CoopMatrixType ?, ?, ?, ?, ?)))),
                              [(Repeat $element, 2)]>;
defm PlaceInShare : DefineBuilder<[Value], Int, (ins $place), [
  (Ensure (LessU (DefinedNumber $place), 2), "there is no such element"), (NumberOf $place)]>;
defm Share : Means<[gpu_subgroup_mma_extract_thread_local], (ins $matrix, (List $place)), [
  (List (ScalarAt (ScalarsOf $matrix), (PlaceInShare $place)))]>;
defm Share : Means<[gpu_subgroup_mma_insert_thread_local], (ins $new, $matrix, (List $place)), [
  (Map (Each:$old (ScalarsOf $matrix)), (Each:$i (Range 2)),
       (Whichever (Eq (PlaceInShare $place), $i), $new, $old))]>;

class OnShares<string kind, dag operands, dag element> : Rule<
    (Meaning (gpu_subgroup_mma_elementwise:$_op operands,
                 (opType !cast<Enumerant>("MMAElementwiseOp_" # kind)))),
    [(ScalarsOf element)]>;
defvar matrixKinds = [["addf", "addf"], ["subf", "subf"], ["mulf", "mulf"], ["divf", "divf"],
                      ["addi", "addi"], ["subi", "subi"], ["muli", "muli"], ["divs", "divsi"],
                      ["divu", "divui"]];
defm ShareOf : Define<[Value], Value, (ins $matrix), [
  (SourceFrom (VectorType (List 2), (At (ScalarTypesOf (TypeOf $matrix)), 0)), (List $matrix))]>;
foreach pair = matrixKinds in
  def OnShares_ # pair[0] : OnShares<pair[0], (List $a, $b),
                                     (!cast<Op>("arith_" # pair[1]) (ShareOf $a), (ShareOf $b),
 (MoreAttrs (WithEntry Absent, "fastmath", (FastMathFlags (ImpliedFlags)))))>;
def OnShares_negatef : OnShares<"negatef", (List $a), (arith_negf (ShareOf $a))>;
def OnShares_negates : OnShares<"negates", (List $a), (arith_subi 0, (ShareOf $a))>;
def OnShares_extf
    : OnShares<"extf", (List $a), (As (VectorType (List 2), F32), (arith_extf (ShareOf $a)))>;

defm MatrixOf : Define<[Type], Type, (ins $element), [(MMAMatrixType 16, 16, $element, "COp")]>;
defm OneCellEach : Define<[Type], Int, (ins ?), [(Use 1)]>;
def : StandInsFor<["rules/gpu/Matrices.td"], inVariables # [StandIn<Can, OffersOrNot>,
                                                            StandIn<BytesPerElement, OneCellEach>]>;
// OpenCL has no signed types.
defvar someElementOfMatrix =
  (EachOf:$element (List (Cond IsKernelTarget, I32, (SignedType 32)), F32));
def AnyConstantMatrix : Rule<(Instance gpu_subgroup_mma_constant_matrix, $wanted), [
  someElementOfMatrix, (Suppose (Matches $wanted, (Or Absent, (MatrixOf $element)))),
  (As (MatrixOf $element), (gpu_subgroup_mma_constant_matrix (AnySource $element)))]>;
def AnyMatrixExtract : Rule<(Instance gpu_subgroup_mma_extract_thread_local, ?), [
  someElementOfMatrix,
  (As $element, (gpu_subgroup_mma_extract_thread_local (AnySource (MatrixOf $element)),
                                                       (EachIndex)))]>;
def AnyMatrixInsert : Rule<(Instance gpu_subgroup_mma_insert_thread_local, ?), [
  someElementOfMatrix, (AnySource:$matrix (MatrixOf $element)),
  (As (TypeOf $matrix),
      (gpu_subgroup_mma_insert_thread_local (AnySource $element), $matrix, (EachIndex)))]>;
def AnyMatrixOperation : Rule<(Instance gpu_subgroup_mma_elementwise, ?), [
  someElementOfMatrix,
  (EachOf:$kind !dag(List, !foreach(name, !foreach(pair, matrixKinds, pair[0]) #
                                              ["negatef", "negates", "extf"],
                                    !cast<Enumerant>("MMAElementwiseOp_" # name)), ?)),
  (Eq:$widens $kind, MMAElementwiseOp_extf),
  (Cond:$count (Or $widens,
                   (Matches $kind, (Or MMAElementwiseOp_negatef, MMAElementwiseOp_negates))),
               1, 2),
  (As (MatrixOf $element), (gpu_subgroup_mma_elementwise
    (Map (Each:$_n (Range $count)), (AnySource (MatrixOf (Cond $widens, F16, $element)))),
    (opType $kind)))]>;

#endif
