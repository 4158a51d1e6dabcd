// Memrefs in the Image storage class: sampled images of one channel, which can only be read.
#ifndef SPIRULE_RULES_MEMREF_IMAGES
#define SPIRULE_RULES_MEMREF_IMAGES
include "rules/memref/Elements.td"

// The format of one channel of a scalar.
def ImageFormatFor : Fn<[Type], ImageFormat, (ins $scalar), [
  (OrElse (At (List ImageFormat_R16f, ImageFormat_R32f, ImageFormat_R16i, ImageFormat_R32i,
                    ImageFormat_R16i, ImageFormat_R32i, ImageFormat_R16ui, ImageFormat_R32ui),
              (IndexOf (List F16, F32, I16, I32, (SignedType 16), (SignedType 32),
                             (UnsignedType 16), (UnsignedType 32)), $scalar)),
          (Refuse "the elements of an image must be integers or floats of 16 or 32 bits"))]>;

// What a fetch gives for such a scalar. Vulkan has only texels of 32 bits, with the format's sign.
def TexelScalar : Fn<[Type], Type, (ins $scalar), [
  (Cond (IsFloat $scalar), F32,
        (Cond (Matches $scalar, (UnsignedType ?)), (UnsignedType 32), (SignedType 32)))]>;

// A memref's dimensions as its image has them, the outermost first.
def ImageDims : Fn<[Type], Ints, (ins (MemRefType $shape, ?, $layout, ?)), [
  (Range:$all (Length $shape)),
  (Cond (Eq $layout, Absent), $all,
        (OrElse (Do (Is $layout, (AffineMapAttr ?, 0, $results)),
                    (Map:$dims (Each:$result $results), (Each:$_dim $all),
                               (Is $result, (AffineDim $position)), (Use $position)),
                    (If (All (Each:$dim $all), (Contains $dims, $dim))), (Use $dims)),
                (Refuse "the layout of an image must be a permutation of its dimensions")))]>,
  Hook;

def BaseTypeOfImage : Rule<(BaseTypeOf (MemRefType:$type ?, $element, ?, ?)), [
  (If (Eq (ClassOfMemRef $type), StorageClass_Image)),
  (OrElse:$dim (At (List Dim_Dim1D, Dim_Dim2D, Dim_Dim3D), (Sub (Length (ImageDims $type)), 1)),
               (Refuse "an image has 1 to 3 dimensions, in any order")),
  (PointerType (SampledImageType (ImageType (TexelScalar $element), $dim, ImageDepth_DepthUnknown,
                                            ImageArrayed_NonArrayed, ImageSampling_SingleSampled,
                                            SamplerUse_NeedSampler, (ImageFormatFor $element))),
               StorageClass_UniformConstant)], over = [BaseTypeInMemory]>;

defm IsImageMemRef
    : TypeClass<(MemRefType ?, ?, ?, (Or (StorageClass StorageClass_Image), (IntAttr ?, 12)))>;

// A permutation has no strides.
def ConvertPermutedImage
    : Rule<(Convert (And IsImageMemRef, (MemRefType:$type $shape, ?, (AffineMapAttr ?, ?, ?), ?))),
        [
  (Cond (Contains $shape, Dynamic), (Refuse "an image with a layout needs a static shape"),
        (BaseTypeOf $type))], over = [ConvertMemRef]>;

// A texel's first coordinate is the innermost index.
def TexelCoordinates : Builder<[Values], Value>;
def OneCoordinate : Rule<(TexelCoordinates (List $index)), [(Lowered $index)]>;
def SeveralCoordinates : Rule<(TexelCoordinates (List:$indices ?, ?, (Rest ?))), [
  (As (VectorType (List (Length $indices)), LoweredIndexType),
      (spirv_CompositeConstruct (Reverse $indices)))]>;

// (ElementOfTexel type, channel) is the source value of what was fetched.
def ElementOfTexel : Builder<[Type, Value], Value, (ins $type, (Typed:$channel $fetched)), [
  (Convert:$held $type),
  (Lift $type, (Cond (Eq $held, $fetched), $channel,
               (Cond (IsFloat $type), (As $held, (spirv_FConvert $channel)),
               (Cond (Eq (BitWidth $held), 32), (As $held, (spirv_Bitcast $channel)),
                     (As $held, (spirv_SConvert $channel))))))]>;

let group = MemRefToSPIRV in
def LoadTexel : Rule<(memref_load:$op (Typed:$memref IsImageMemRef:$type), $indices, OtherAttrs), [
  (Map:$ordered (Each:$dim (ImageDims $type)), (At $indices, $dim)),
  (spirv_Image:$image (spirv_Load (BaseOf $memref))),
  (As:$texel (VectorType (List 4), (TexelScalar (TypeOf $op))),
             (spirv_ImageFetch $image, (TexelCoordinates $ordered), (List))),
  (ElementOfTexel (TypeOf $op), (spirv_CompositeExtract $texel, (spirv_indices (List 0))))],
  over = [LowerLoad, LoadDirectly]>;

#endif
