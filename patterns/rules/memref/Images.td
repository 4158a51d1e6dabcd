// Memrefs in the Image storage class: sampled images of one channel, which can only be read.
#ifndef SPIRULE_RULES_MEMREF_IMAGES
#define SPIRULE_RULES_MEMREF_IMAGES
include "rules/memref/Elements.td"

// The format of one channel of a scalar.
def ImageFormatFor : Fn<[Type], ImageFormat, (ins $scalar), [
  (At (List ImageFormat_R16f, ImageFormat_R32f, ImageFormat_R16i, ImageFormat_R32i,
            ImageFormat_R16i,
            ImageFormat_R32i, ImageFormat_R16ui, ImageFormat_R32ui),
      (IndexOf (List F16, F32, I16, I32, (SignedType 16), (SignedType 32), (UnsignedType 16),
                     (UnsignedType 32)), $scalar))]>;

// Vulkan gives texels only as 32-bit scalars.
def BaseTypeOfImage : Rule<(BaseTypeOf (MemRefType:$type $shape, $element, Absent, ?)), [
  (If (Eq (ClassOfMemRef $type), StorageClass_Image), (Eq (Convert $element), $element),
      (Or (Not WholeProgram), (Eq (BitWidth $element), 32))),
  (At:$dim (List Dim_Dim1D, Dim_Dim2D, Dim_Dim3D), (Sub (Length $shape), 1)),
  (PointerType (SampledImageType (ImageType $element, $dim, ImageDepth_DepthUnknown,
                                            ImageArrayed_NonArrayed,
                                            ImageSampling_SingleSampled, SamplerUse_NeedSampler,
                                            (ImageFormatFor $element))),
               StorageClass_UniformConstant)], over = [BaseTypeInMemory]>;

// A texel's first coordinate is the innermost index.
def TexelCoordinates : Builder<[Values], Value>;
def OneCoordinate : Rule<(TexelCoordinates (List $index)), [(Lowered $index)]>;
def SeveralCoordinates : Rule<(TexelCoordinates (List:$indices ?, ?, (Rest ?))), [
  (As (VectorType (List (Length $indices)), LoweredIndexType),
      (spirv_CompositeConstruct (Reverse $indices)))]>;

defm IsImageMemRef
    : TypeClass<(MemRefType ?, ?, ?, (Or (StorageClass StorageClass_Image), (IntAttr ?, 12)))>;

let group = MemRefToSPIRV in
def LoadTexel : Rule<(memref_load:$op (Typed:$memref IsImageMemRef), $indices, OtherAttrs), [
  (spirv_Image:$image (spirv_Load (BaseOf $memref))),
  (As:$texel (VectorType (List 4), (TypeOf $op)),
             (spirv_ImageFetch $image, (TexelCoordinates $indices), (List))),
  (spirv_CompositeExtract $texel, (spirv_indices (List 0)))], over = [LowerLoad, LoadDirectly]>;

#endif
