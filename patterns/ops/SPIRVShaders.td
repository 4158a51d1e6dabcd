// Instructions that shaders of other producers use, and that MLIR 22 has no op for.
#ifndef SPIRULE_OPS_SPIRV_SHADERS
#define SPIRULE_OPS_SPIRV_SHADERS
include "ops/SPIRVArithmetic.td"
include "ops/SPIRVExtended.td"
include "ops/SPIRVGraphics.td"
include "ops/SPIRVGroups.td"

class WithSignature {
  string format = "operands attr-dict `:` functional-type(operands, results)";
}
class ShaderOp<string mnemonic, dag operands, dag results, list<Trait> traits = [Pure]>
    : SpirvOp<mnemonic, operands, results, [], traits>, WithSignature, BeyondMLIR;
class GLSLOp<string mnemonic, dag operands, dag results, list<Trait> traits = [Pure]>
    : SpirvSetOp<"GL", mnemonic, operands, results, traits>, WithSignature, BeyondMLIR;

// The result's type has the same members, and another layout.
def spirv_CopyLogical
    : ShaderOp<"CopyLogical", (ins SpirvComposite:$operand), (outs SpirvComposite:$result)>;
def spirv_OuterProduct
    : ShaderOp<"OuterProduct", (ins SpirvVector:$column, SpirvVector:$row),
               (outs (MatrixType (TypeOf $column), (ComponentCount (TypeOf $row))):$result)>;
def spirv_KHR_Expect
    : SpirvVendorOp<"KHR", "Expect", (ins SpirvScalars:$value, (TypeOf $value):$expected),
                    (outs (TypeOf $value):$result), [], [Pure]>, WithSignature, BeyondMLIR;

//===- GLSL.std.450 ---------------------------------------------------------------------------===//

foreach mnemonic = ["Radians", "Degrees"] in
  def spirv_GL_ # mnemonic : SpirvSetUnary<"GL", mnemonic, SpirvShortFloats>, BeyondMLIR;
def spirv_GL_Step : SpirvSetBinary<"GL", "Step", SpirvFloats>, BeyondMLIR;
foreach mnemonic = ["SmoothStep", "NClamp"] in
  def spirv_GL_ # mnemonic : SpirvSetTernary<"GL", mnemonic, SpirvFloats>, BeyondMLIR;

def spirv_GL_FaceForward
    : GLSLOp<"FaceForward", (ins SpirvFloats:$n, (TypeOf $n):$ray, (TypeOf $n):$reference),
             (outs (TypeOf $n):$result)>;
def spirv_GL_Refract
    : GLSLOp<"Refract", (ins SpirvFloats:$ray, (TypeOf $ray):$normal, SpirvReal:$eta),
             (outs (TypeOf $ray):$result)>;
def spirv_GL_Determinant : GLSLOp<"Determinant", (ins SpirvMatrix:$x), (outs SpirvReal:$result)>;
def spirv_GL_MatrixInverse
    : GLSLOp<"MatrixInverse", (ins SpirvMatrix:$x), (outs (TypeOf $x):$result)>;

def spirv_GL_ModfStruct
    : GLSLOp<"ModfStruct", (ins SpirvFloats:$x),
             (outs (StructType ?, (List (TypeOf $x), (TypeOf $x)), ?, ?):$result)>;
// These store their second result.
foreach mnemonic = ["Modf", "Frexp"] in
  def spirv_GL_ # mnemonic : GLSLOp<mnemonic, (ins SpirvFloats:$x, SpirvPointer:$second),
                                    (outs (TypeOf $x):$result), []>;

foreach packing = ["Unorm4x8", "Snorm2x16", "Unorm2x16"] in {
  defvar floats = (VectorType (List !if(!eq(packing, "Unorm4x8"), 4, 2)), F32);
  def spirv_GL_Pack # packing
      : GLSLOp<"Pack" # packing, (ins floats:$x), (outs SpirvInteger:$result)>;
  def spirv_GL_Unpack # packing
      : GLSLOp<"Unpack" # packing, (ins SpirvInteger:$x), (outs floats:$result)>;
}
def spirv_GL_PackDouble2x32 : GLSLOp<"PackDouble2x32", (ins SpirvInts:$x), (outs F64:$result)>;
def spirv_GL_UnpackDouble2x32 : GLSLOp<"UnpackDouble2x32", (ins F64:$x), (outs SpirvInts:$result)>;

//===- What depends on the neighbouring invocations, and so is not Pure -----------------------===//

foreach kind = ["DPdx", "DPdy", "Fwidth"] in foreach grain = ["", "Fine", "Coarse"] in
  def spirv_ # kind # grain
      : ShaderOp<kind # grain, (ins SpirvFloats:$p), (outs (TypeOf $p):$result), [ReadsOnly]>;

def spirv_GroupNonUniformQuadBroadcast : SpirvExchange<"QuadBroadcast", "index">, BeyondMLIR;
def spirv_GroupNonUniformInverseBallot
    : SpirvGroupOp<"GroupNonUniformInverseBallot", (ins spirvBallot:$value), (outs I1:$result),
                   "$value attr-dict `:` type($value)">, BeyondMLIR;
def spirv_GroupNonUniformBallotBitExtract
    : SpirvGroupOp<"GroupNonUniformBallotBitExtract", (ins spirvBallot:$value, SpirvInteger:$index),
                   (outs I1:$result), "operands attr-dict `:` type(operands)">, BeyondMLIR;

//===- Images ---------------------------------------------------------------------------------===//

// Its result is of use only in its own block, so two equal ones are not the same.
def spirv_SampledImage : ShaderOp<"SampledImage", (ins SpirvType:$image, SamplerType:$sampler),
                                  (outs SpirvType:$result), [ReadsOnly]>;

defvar sampledAt = (ins SpirvSampledImage:$sampled_image, SpirvScalars:$coordinate);
foreach mnemonic = ["ImageSampleProjImplicitLod", "ImageSampleProjExplicitLod"] in
  def spirv_ # mnemonic : SpirvImageOp<mnemonic, sampledAt>, BeyondMLIR;
foreach mnemonic = ["ImageSampleDrefImplicitLod", "ImageSampleDrefExplicitLod",
                    "ImageSampleProjDrefExplicitLod"] in
  def spirv_ # mnemonic : SpirvImageOp<mnemonic, !con(sampledAt, (ins F32:$dref))>, BeyondMLIR;
def spirv_ImageGather
    : SpirvImageOp<"ImageGather", !con(sampledAt, (ins SpirvInteger:$component))>, BeyondMLIR;

def spirv_ImageQueryLod
    : ShaderOp<"ImageQueryLod", sampledAt, (outs SpirvFloats:$result), [ReadsOnly]>;
def spirv_ImageQuerySizeLod : ShaderOp<"ImageQuerySizeLod", (ins SpirvImage:$image,
                                                                 SpirvInteger:$level),
                                       (outs SpirvInts:$result)>;
foreach mnemonic = ["ImageQueryLevels", "ImageQuerySamples"] in
  def spirv_ # mnemonic : ShaderOp<mnemonic, (ins SpirvImage:$image), (outs SpirvInteger:$result)>;

#endif
