// What types need. The grammar does not say: widths need capabilities, and narrow numbers that are
// only stored need others than those that are computed with.
#ifndef SPIRULE_RULES_REQUIREMENTS_TYPES
#define SPIRULE_RULES_REQUIREMENTS_TYPES
include "rules/requirements/Needs.td"

class OfWidth<int width> {
  dag integer = (Or (IntType width), (SignedType width), (UnsignedType width));
}

//===- Values ---------------------------------------------------------------------------------===//

// What computing with a scalar needs. It fails on a type that SPIR-V lacks.
def ScalarNeeds : Fn<[Type], Need>, Cached;
def ScalarNeedsNothing
    : Rule<(ScalarNeeds $type), [(Is $type, (Or I1, F32, OfWidth<32>.integer)), (Use NoNeed)]>;
foreach width = [8, 16, 64] in
  def ScalarNeedsInt # width : Rule<(ScalarNeeds OfWidth<width>.integer), [
    (NeedCapability !cast<Enumerant>("Capability_Int" # width))]>;
foreach width = [16, 64] in
  def ScalarNeedsFloat # width : Rule<(ScalarNeeds (FloatType width)), [
    (NeedCapability !cast<Enumerant>("Capability_Float" # width))]>;
def ScalarNeedsBFloat16
    : Rule<(ScalarNeeds BF16Type), [(NeedCapability Capability_BFloat16TypeKHR)]>;

// What a vector of so many lanes needs. It fails on a length that SPIR-V lacks.
def LaneNeeds : Fn<[Int], Need, (ins (Or:$lanes 2, 3, 4, 8, 16)), [
  (Cond (AtMost $lanes, 4), NoNeed, (NeedCapability Capability_Vector16))]>;

// What a value of a SPIR-V type needs.
def ValueNeeds : Fn<[Type], Need>, Cached;
// What holding a SPIR-V type in memory of a storage class needs, without computing with it.
def StorageNeeds : Fn<[Type, StorageClass], Need>, Cached;

def ValueNeedsStorage
    : Rule<(ValueNeeds $type), [(StorageNeeds $type, StorageClass_Function)]>;

//===- Memory ---------------------------------------------------------------------------------===//

// What lets a storage class hold numbers of 8 or 16 bits. It fails where only arithmetic does.
def NarrowAccess : Fn<[Int, StorageClass], Capability>;
multiclass NarrowAccessIn<dag storage, Enumerant bytes, Enumerant halves> {
  def NAME # 8 : Rule<(NarrowAccess 8, storage), [(Use bytes)]>;
  def NAME # 16 : Rule<(NarrowAccess 16, storage), [(Use halves)]>;
}
defm BufferAccess
    : NarrowAccessIn<(Or StorageClass_StorageBuffer, StorageClass_PhysicalStorageBuffer),
    Capability_StorageBuffer8BitAccess, Capability_StorageBuffer16BitAccess>;
defm UniformAccess : NarrowAccessIn<(Or StorageClass_Uniform),
    Capability_UniformAndStorageBuffer8BitAccess, Capability_StorageUniform16>;
defm PushConstantAccess : NarrowAccessIn<(Or StorageClass_PushConstant),
    Capability_StoragePushConstant8, Capability_StoragePushConstant16>;
def InterfaceAccess16 : Rule<(NarrowAccess 16, (Or StorageClass_Input, StorageClass_Output)), [
  (Use Capability_StorageInputOutput16)]>;

def StorageNeedsForScalar : Rule<(StorageNeeds spirvScalar:$type, $storage), [
  (OrElse (NeedCapability (NarrowAccess (BitWidth $type), $storage)), (ScalarNeeds $type))]>;
// No storage capability declares a bf16, so the type's own comes with it.
def StorageNeedsForBFloat16 : Rule<(StorageNeeds BF16Type, $storage), [
  (NarrowAccess:$access 16, $storage),
  (AllOf (List (NeedExtension "SPV_KHR_bfloat16"), (NeedCapability $access),
               (Provided $access, (ScalarNeeds BF16Type))))], [StorageNeedsForScalar]>;

def StorageNeedsForVector : Rule<(StorageNeeds (VectorType (List $lanes), $element), $storage), [
  (Together (List (LaneNeeds $lanes), (StorageNeeds $element, $storage)))]>;
def StorageNeedsForArray
    : Rule<(StorageNeeds (ArrayType $element, ?, ?), $storage),
           [(StorageNeeds $element, $storage)]>;
def StorageNeedsForSpecArray : Rule<(StorageNeeds (SpecArrayType $element, ?, ?), $storage), [
  (StorageNeeds $element, $storage)]>;
def StorageNeedsForRuntimeArray : Rule<(StorageNeeds (RuntimeArrayType $element, ?), $storage), [
  (AllOf (List (NeedCapability Capability_Shader), (StorageNeeds $element, $storage)))]>;
def StorageNeedsForMatrix : Rule<(StorageNeeds (MatrixType $column, ?), $storage), [
  (AllOf (List (NeedCapability Capability_Matrix), (StorageNeeds $column, $storage)))]>;

// A BufferBlock in Uniform memory is what came before StorageBuffer.
def StorageNeedsForStruct
    : Rule<(StorageNeeds (StructType ?, $members, ?, $decorations), $storage), [
  (Use:$holder (Cond (Any (Each:$one $decorations),
                          (Matches $one, (Decorated ?, Decoration_BufferBlock, ?))),
                     StorageClass_StorageBuffer, $storage)),
  (AllOf (Concat (Map (Each:$member $members), (StorageNeeds $member, $holder)),
                 (Map (Each:$one $decorations), (Is $one, (Decorated ?, $decoration, ?)),
                      (EnumerantNeeds (Decoration $decoration)))))]>;

def StorageNeedsForPointer : Rule<(StorageNeeds (PointerType $pointee, $storage), ?), [
  (Together (List (StorageNeeds $pointee, $storage), (EnumerantNeeds (StorageClass $storage))))]>;

def StorageNeedsForCoopMatrix : Rule<(StorageNeeds (CoopMatrixType $element, ?, ?, ?, ?), ?), [
  // Below 1.6, Vulkan wants the pipeline to ask for full subgroups.
  (AllOf (List (ScalarNeeds $element), (AnyOf (List (NeedVersion 6), (NeedOldTarget 5))),
               (NeedCapability (Cond (Eq $element, BF16Type),
                                     Capability_BFloat16CooperativeMatrixKHR,
                                     Capability_CooperativeMatrixKHR))))]>;
def StorageNeedsForTensor : Rule<(StorageNeeds (ArmTensorType ?, $element), ?), [
  (AllOf (List (ScalarNeeds $element), (NeedCapability Capability_TensorsARM)))]>;

def StorageNeedsForFunction : Rule<(StorageNeeds (FunctionType $inputs, $results), $storage), [
  (AllOf (Map (Each:$type (Concat $inputs, $results)), (StorageNeeds $type, $storage)))]>;

// The struct itself answers for a reference to it, and a binary's own header for its opaque types.
def StorageNeedsNothing
    : Rule<(StorageNeeds (Or (StructRefType ?), SamplerType, (OpaqueType ?)), ?), [(Use NoNeed)]>;

//===- Images ---------------------------------------------------------------------------------===//

// (ImageUseNeeds use, forStorage, forSampling)
def ImageUseNeeds : Fn<[SamplerUse, Capability, Capability], Need,
    (ins $use, $forStorage, $forSampling), [
  (Cond (Eq $use, SamplerUse_SamplerUnknown),
        (AnyOf (List (NeedCapability $forStorage), (NeedCapability $forSampling))),
        (NeedCapability (Cond (Eq $use, SamplerUse_NoSampler), $forStorage, $forSampling)))]>;

// What the dimensions of an image need.
def DimNeeds : Fn<[Dim, SamplerUse, ImageArrayed], Need>;
class DimNeedsByUse<string shape, dag match> : Rule<match, [
  (ImageUseNeeds $use, !cast<Enumerant>("Capability_Image" # shape),
                       !cast<Enumerant>("Capability_Sampled" # shape))]>;
def DimNeedsLine : DimNeedsByUse<"1D", (DimNeeds Dim_Dim1D, $use, ?)>;
def DimNeedsRect : DimNeedsByUse<"Rect", (DimNeeds Dim_Rect, $use, ?)>;
def DimNeedsBuffer : DimNeedsByUse<"Buffer", (DimNeeds Dim_Buffer, $use, ?)>;
def DimNeedsCubeArray : DimNeedsByUse<"CubeArray", (DimNeeds Dim_Cube, $use, ImageArrayed_Arrayed)>;
def DimNeedsNothing : Rule<(DimNeeds Dim_Dim2D, ?, ?), [(Use NoNeed)]>;
def DimNeedsAsListed : Rule<(DimNeeds $dim, ?, ?), [(EnumerantNeeds (Dim $dim))]>;

// Vulkan reads a texel with the sign of its type, and a signless type has none.
def TexelNeeds : Fn<[Type, ImageFormat], Need, (ins $element, $format), [
  (Cond (And (Matches $element, (Or (IntType ?), (UnsignedType ?))),
             (Matches $format, (Or ImageFormat_R32i, ImageFormat_R16i, ImageFormat_R8i,
                                   ImageFormat_Rg32i, ImageFormat_Rg16i, ImageFormat_Rg8i,
                                   ImageFormat_Rgba32i, ImageFormat_Rgba16i, ImageFormat_Rgba8i))),
        (NeedOtherAPI "an image of a signed format with texels that are not si32"), NoNeed)]>;

def StorageNeedsForImage
    : Rule<(StorageNeeds (ImageType $element, $dim, ?, $arrayed, $sampling, $use, $format), ?), [
  (Eq:$layered $arrayed, ImageArrayed_Arrayed),
  (And:$multisampled (Eq $use, SamplerUse_NoSampler), (Eq $sampling, ImageSampling_MultiSampled),
                     (Ne $dim, Dim_SubpassData)),
  (AllOf (List (DimNeeds $dim, $use, $arrayed),
               (EnumerantNeeds (ImageFormat $format)), (TexelNeeds $element, $format),
               (Cond $multisampled, (NeedCapability Capability_StorageImageMultisample), NoNeed),
               (Cond (And $multisampled, $layered), (NeedCapability Capability_ImageMSArray),
                     NoNeed),
               (OrElse (ScalarNeeds $element), NoNeed)))]>;
def StorageNeedsForSampledImage
    : Rule<(StorageNeeds (SampledImageType $image), $storage), [(StorageNeeds $image, $storage)]>;

#endif
