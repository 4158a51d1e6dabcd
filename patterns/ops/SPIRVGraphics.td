// The spirv ops of graphics shaders: matrices, images, geometry and meshes.
#ifndef SPIRULE_OPS_SPIRV_GRAPHICS
#define SPIRULE_OPS_SPIRV_GRAPHICS
include "ops/SPIRVBase.td"

//===- Matrices -------------------------------------------------------------------------------===//

defm SpirvMatrix : TypeClass<(MatrixType ?, ?), "a !spirv.matrix">;

def spirv_MatrixTimesScalar
    : SpirvOp<"MatrixTimesScalar",
              (ins (Or SpirvMatrix, (CoopMatrixType ?, ?, ?, ?, ?)):$matrix,
                   (ScalarOf (ComponentOf (TypeOf $matrix))):$scalar),
              (outs (TypeOf $matrix):$result), [], [Pure]> {
  let format = "operands attr-dict `:` type($matrix) `,` type($scalar)";
}
def spirv_MatrixTimesVector
    : SpirvOp<"MatrixTimesVector", (ins SpirvMatrix:$matrix, SpirvVector:$vector),
              (outs (ComponentOf (TypeOf $matrix)):$result), [], [Pure]> {
  let format = "operands attr-dict `:` type($matrix) `,` type($vector) `->` type($result)";
  let verify = [
    (Needs "a vector with one element of the matrix's type for each column",
           (Eq (ComponentCount (TypeOf $matrix)), (ComponentCount (TypeOf $vector))),
           (Eq (ScalarOf (TypeOf $vector)), (ScalarOf (TypeOf $result))))];
}
def spirv_VectorTimesMatrix
    : SpirvOp<"VectorTimesMatrix",
              (ins SpirvVector:$vector, (MatrixType (TypeOf $vector), ?):$matrix),
              (outs (VectorType (List (ComponentCount (TypeOf $matrix))),
                                (ScalarOf (TypeOf $vector))):$result), [], [Pure]> {
  let format = "operands attr-dict `:` type($vector) `,` type($matrix) `->` type($result)";
}
def spirv_MatrixTimesMatrix
    : SpirvOp<"MatrixTimesMatrix", (ins SpirvMatrix:$leftmatrix, SpirvMatrix:$rightmatrix),
              (outs (MatrixType (ComponentOf (TypeOf $leftmatrix)),
                                (ComponentCount (TypeOf $rightmatrix))):$result), [], [Pure]> {
  let format = "operands attr-dict `:` type($leftmatrix) `,` type($rightmatrix) `->` type($result)";
  let verify = [
    (Needs "a right matrix with one row of the left one's type for each of its columns",
           (Is (TypeOf $leftmatrix), (MatrixType (VectorType ?, $scalar), $columns)),
           (Is (TypeOf $rightmatrix), (MatrixType (VectorType (List $columns), $scalar), ?)))];
}
def spirv_Transpose
    : SpirvOp<"Transpose", (ins SpirvMatrix:$matrix), (outs SpirvMatrix:$result), [], [Pure]> {
  let format = "operands attr-dict `:` type($matrix) `->` type($result)";
  let verify = [
    (Needs "a result whose rows are the columns of its operand",
           (Is (TypeOf $matrix), (MatrixType (VectorType (List $rows), $scalar), $columns)),
           (Is (TypeOf $result), (MatrixType (VectorType (List $columns), $scalar), $rows)))];
}

//===- Images ---------------------------------------------------------------------------------===//

let fallback = -1 in def image_operands : EnumKey<"image_operands", ImageOperands>;

defm SpirvImage : TypeClass<(ImageType ?, ?, ?, ?, ?, ?, ?), "a !spirv.image">;
defm SpirvSampledImage : TypeClass<(SampledImageType ?), "a !spirv.sampled_image">;

def ImageOfSampled : Fn<[Type], Type, (ins (SampledImageType $image)), [(Use $image)]>;

// An op that takes image operands after `fixed`.
class SpirvImageOp<string mnemonic, dag fixed, dag results = (outs SpirvScalars:$result),
                   list<Trait> traits = [ReadsOnly]>
    : SpirvOp<mnemonic, !con(fixed, (ins (Variadic SpirvType):$operand_arguments)), results,
              [image_operands], traits> {
  defvar variables = !foreach(i, !range(!size(fixed)), "$" # !getdagname(fixed, i));
  let format = !interleave(variables, " `,` ") # " (` ` `[` quoted($image_operands)^ `]`)? " #
               "(`,` $operand_arguments^)? attr-dict `:` " #
               !interleave(!foreach(v, variables, "type(" # v # ")"), " `,` ") #
               " (`,` type($operand_arguments)^)?" #
               !if(!empty(results), "", " `->` type($result)");
}

foreach mnemonic = ["ImageFetch", "ImageRead"] in
  def spirv_ # mnemonic : SpirvImageOp<mnemonic, (ins SpirvImage:$image, SpirvScalars:$coordinate)>;
foreach mnemonic = ["ImageSampleExplicitLod", "ImageSampleImplicitLod"] in
  def spirv_ # mnemonic
      : SpirvImageOp<mnemonic, (ins SpirvSampledImage:$sampled_image, SpirvScalars:$coordinate)>;
foreach mnemonic = ["ImageDrefGather", "ImageSampleProjDrefImplicitLod"] in
  def spirv_ # mnemonic : SpirvImageOp<mnemonic,
      (ins SpirvSampledImage:$sampled_image, SpirvScalars:$coordinate, F32:$dref)>;
def spirv_ImageWrite : SpirvImageOp<"ImageWrite",
    (ins SpirvImage:$image, SpirvScalars:$coordinate, SpirvScalars:$texel), (outs), []>;

def spirv_Image : SpirvOp<"Image", (ins SpirvSampledImage:$sampled_image),
                          (outs (ImageOfSampled (TypeOf $sampled_image)):$result), [], [Pure]> {
  let format = "$sampled_image attr-dict `:` type($sampled_image)";
}
def spirv_ImageQuerySize
    : SpirvOp<"ImageQuerySize", (ins SpirvImage:$image), (outs SpirvInts:$result), [], [Pure]> {
  let format = "$image attr-dict `:` type($image) `->` type($result)";
}

//===- Primitives and meshes ------------------------------------------------------------------===//

foreach mnemonic = ["EmitVertex", "EndPrimitive"] in
  def spirv_ # mnemonic : SpirvOp<mnemonic, (ins), (outs)> { let format = "attr-dict"; }

let format = "operands attr-dict `:` type(operands)" in {
  def spirv_EXT_EmitMeshTasks
      : SpirvVendorOp<"EXT", "EmitMeshTasks",
                      (ins SpirvInteger:$group_count_x, SpirvInteger:$group_count_y,
                           SpirvInteger:$group_count_z, (Optional SpirvPointer):$payload),
                      (outs), [], [Terminator]>;
  def spirv_EXT_SetMeshOutputs
      : SpirvVendorOp<"EXT", "SetMeshOutputs",
                      (ins SpirvInteger:$vertex_count, SpirvInteger:$primitive_count), (outs)>;
}

#endif
