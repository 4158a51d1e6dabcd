// The types and attributes of the spirv dialect, and the ways to take its types apart.
#ifndef SPIRULE_OPS_SPIRV_TYPES
#define SPIRULE_OPS_SPIRV_TYPES
include "grammar/SPIRVGrammar.td"
include "ops/CF.td"

// An enumeration of MLIR's own, numbered from 0.
multiclass SpirvEnum<string mnemonic, list<string> spellings> {
  def NAME : Enum<"spirv." # mnemonic> { let width = 32; }
  foreach i = !range(spellings) in
    def NAME # "_" # spellings[i] : Enumerant<!cast<Enum>(NAME), spellings[i], i>;
}

//===- Types ----------------------------------------------------------------------------------===//

defm ImageDepth : SpirvEnum<"image_depth_info", ["NoDepth", "IsDepth", "DepthUnknown"]>;
defm ImageArrayed : SpirvEnum<"image_arrayed_info", ["NonArrayed", "Arrayed"]>;
defm ImageSampling : SpirvEnum<"image_sampling_info", ["SingleSampled", "MultiSampled"]>;
defm SamplerUse
    : SpirvEnum<"image_sampler_use_info", ["SamplerUnknown", "NeedSampler", "NoSampler"]>;

def StructDecoration : Sort;
// A decoration of a member, or with `member` -1 of the struct itself. `argument` may be Absent.
def Decorated
    : Ctor<(fields Int:$member, Decoration:$decoration, Attribute:$argument), StructDecoration>;

// What another SPIR-V type may hold.
def FitsInSpirvType : Fn<[Type], Bool>, Cached;
defvar spirvHolds = "to hold only scalars, vectors of 2 to 16 of them, and types of a dialect";
defvar spirvMostElements = 0xFFFFFFFF;

// `syntax` is what stands between `<` and `>`.
class SpirvText<string name, string syntax> {
  string mnemonic = "spirv." # name;
  string format = "`<` " # syntax # " `>`";
}

def PointerType : Ctor<(fields Type:$pointee, StorageClass:$storage), Type>,
    SpirvText<"ptr", "$pointee `,` $storage"> {
  let verify = [(Needs spirvHolds, (FitsInSpirvType $pointee))];
}
// A `stride` of 0 is none.
def ArrayType : Ctor<(fields Type:$element, Int:$count, Int:$stride), Type>,
    SpirvText<"array", "$count `x` $element `` custom<SpirvStride>($stride)"> {
  let verify = [
    (Needs spirvHolds, (FitsInSpirvType $element)),
    (Needs "a length from 1 to 4294967295", (LessU (Sub $count, 1), spirvMostElements))];
}
// Its length is the specialisation constant of that name. MLIR has no such type.
def SpecArrayType : Ctor<(fields Type:$element, Str:$length, Int:$stride), Type>,
    SpirvText<"array", "symbol($length) `x` $element `` custom<SpirvStride>($stride)"> {
  let verify = [(Needs spirvHolds, (FitsInSpirvType $element))];
}
def RuntimeArrayType : Ctor<(fields Type:$element, Int:$stride), Type>,
    SpirvText<"rtarray", "$element `` custom<SpirvStride>($stride)"> {
  let verify = [(Needs spirvHolds, (FitsInSpirvType $element))];
}
// `name` is Absent for a literal struct. `offsets` has one entry for each member, or none.
// `decorations` is sorted by member, and in a literal struct then by decoration.
def StructType : Ctor<(fields Str:$name, Types:$members, Ints:$offsets,
                              ListOf<StructDecoration>:$decorations), Type> {
  let verify = [(Needs spirvHolds, (All (Each:$member $members), (FitsInSpirvType $member)))];
  let mnemonic = "spirv.struct";
  let format = "custom<SpirvStruct>";
}
// Inside a named struct, that struct again.
def StructRefType : Ctor<(fields Str:$name), Type> {
  let mnemonic = "spirv.struct";
  let format = "`<` bare($name) `>`";
}
def MatrixType : Ctor<(fields Type:$column, Int:$count), Type>,
    SpirvText<"matrix", "$count `x` $column"> {
  let verify = [
    (Needs "2, 3 or 4 columns, each a vector of 2, 3 or 4 floats", (Is $count, (Or 2, 3, 4)),
           (Is $column, (VectorType (List (Or 2, 3, 4)), (FloatType ?))))];
}
def ImageType : Ctor<(fields Type:$element, Dim:$dim, ImageDepth:$depth, ImageArrayed:$arrayed,
                             ImageSampling:$sampling, SamplerUse:$use, ImageFormat:$format), Type>,
    SpirvText<"image", "$element `,` $dim `,` $depth `,` $arrayed `,` $sampling `,` $use `,` "
              "$format">;
def SampledImageType : Ctor<(fields Type:$image), Type>, SpirvText<"sampled_image", "$image"> {
  let verify = [(Needs "to hold an image", (Is $image, (Or ImageType, OpaqueType)))];
}
def SamplerType : Ctor<(fields), Type> {
  let mnemonic = "spirv.sampler";
}
def CoopMatrixType : Ctor<(fields Type:$element, Int:$rows, Int:$columns, Scope:$scope,
                                  CooperativeMatrixUse:$use), Type>,
    SpirvText<"coopmatrix", "$rows `` `x` `` $columns `` `x` `` $element `,` $scope `,` $use"> {
  let verify = [
    (Needs spirvHolds, (FitsInSpirvType $element)),
    (Needs "from 1 to 4294967295 rows and columns", (LessU (Sub $rows, 1), spirvMostElements),
           (LessU (Sub $columns, 1), spirvMostElements))];
}
// An unranked one has no `shape`.
def ArmTensorType : Ctor<(fields Ints:$shape, Type:$element), Type>,
    SpirvText<"arm.tensor", "custom<SpirvTensorShape>($shape) `` $element"> {
  let verify = [(Needs spirvHolds, (FitsInSpirvType $element))];
}

// A literal struct with no offsets or decorations.
def PlainStruct : Fn<[Types], Type, (ins $members), [
  (StructType Absent, $members, (List), (List))]>;

def PointeeOf : Fn<[Type], Type, (ins (PointerType $pointee, ?)), [(Use $pointee)]>;

// A member of a named struct, with that struct in place of each reference to it.
def UnfoldedMember : Prim<[Type, Int], Type>, Partial;

// The type of every element of a composite that is no struct.
def ComponentOf : Fn<[Type], Type>;
def ComponentOfVector : Rule<(ComponentOf (VectorType ?, $element)), [(Use $element)]>;
def ComponentOfArray : Rule<(ComponentOf (ArrayType $element, ?, ?)), [(Use $element)]>;
def ComponentOfSpecArray : Rule<(ComponentOf (SpecArrayType $element, ?, ?)), [(Use $element)]>;
def ComponentOfRuntimeArray : Rule<(ComponentOf (RuntimeArrayType $element, ?)), [(Use $element)]>;
def ComponentOfTensor : Rule<(ComponentOf (ArmTensorType ?, $element)), [(Use $element)]>;
def ComponentOfMatrix : Rule<(ComponentOf (MatrixType $column, ?)), [(Use $column)]>;
def ComponentOfCoopMatrix
    : Rule<(ComponentOf (CoopMatrixType $element, ?, ?, ?, ?)), [(Use $element)]>;

// How many elements a vector, an array or a matrix has, or how many members a struct.
def ComponentCount : Fn<[Type], Int>;
def ComponentCountOfVector : Rule<(ComponentCount (VectorType (List $count), ?)), [(Use $count)]>;
def ComponentCountOfArray : Rule<(ComponentCount (ArrayType ?, $count, ?)), [(Use $count)]>;
def ComponentCountOfMatrix : Rule<(ComponentCount (MatrixType ?, $count)), [(Use $count)]>;
def ComponentCountOfStruct
    : Rule<(ComponentCount (StructType ?, $members, ?, ?)), [(Length $members)]>;

// The type of a composite's element or member. It fails on an index that is out of range.
def ComponentAt : Fn<[Type, Int], Type>, Cached;
def ComponentAtInStruct
    : Rule<(ComponentAt (StructType:$type ?, ?, ?, ?), $index), [(UnfoldedMember $type, $index)]>;
def ComponentAtInSequence : Rule<(ComponentAt $type, $index), [
  (Unless (Matches $type, (StructType ?, ?, ?, ?))),
  (If (LessU $index, (OrElse (ComponentCount $type), 0x100000000))),
  (ComponentOf $type)]>;

// The type that the indices of CompositeExtract reach.
def ExtractedType : Fn<[Type, Ints], Type, (ins $composite, $indices), [
  (Fold (From:$type $composite), (Each:$index $indices), (ComponentAt $type, $index))]>;

// The pointer type that the indices of AccessChain reach. Those into structs are constants.
def ChainedType : Fn<[Type, Values], Type, (ins (PointerType $pointee, $storage), $indices), [
  (PointerType
    (Fold (From:$type $pointee), (Each:$index $indices),
      (Cond (Matches $type, (StructType ?, ?, ?, ?)),
            (ComponentAt $type, (Const $index)), (ComponentOf $type))),
    $storage)]>;

//===- Classes of types -----------------------------------------------------------------------===//

defvar spirvWidth = (Or 8, 16, 32, 64);
defvar spirvInteger = (Or (IntType spirvWidth), (SignedType spirvWidth), (UnsignedType spirvWidth));
defvar spirvInt32 = (Or I32, (SignedType 32), (UnsignedType 32));
defvar spirvFloat = (FloatType (Or 16, 32, 64));
defvar spirvAnyFloat = (Or spirvFloat, BF16Type);
defvar spirvScalar = (Or spirvInteger, spirvAnyFloat, I1);
defvar spirvLanes = (List (Or 2, 3, 4, 8, 16));
defvar spirvComposite =
    (Or (VectorType spirvLanes, spirvScalar), (ArrayType ?, ?, ?), (RuntimeArrayType ?, ?),
        (StructType ?, ?, ?, ?), (MatrixType ?, ?), (CoopMatrixType ?, ?, ?, ?, ?),
        (SpecArrayType ?, ?, ?), (ArmTensorType ?, ?), (OpaqueType ?));

// A scalar of the pattern, or a vector of them; or also a cooperative matrix of them.
multiclass SpirvLanes<dag scalar, string words = "such a scalar"> {
  defm NAME : TypeClass<(Or scalar, (VectorType spirvLanes, scalar)),
                        words # ", or a vector of 2, 3, 4, 8 or 16 of them">;
}
multiclass SpirvLanesOrMatrix<dag scalar, string words = "such a scalar"> {
  defm NAME : TypeClass<(Or scalar, (VectorType spirvLanes, scalar),
                            (CoopMatrixType scalar, ?, ?, ?, ?)),
                        words # ", or a vector or cooperative matrix of them">;
}

def FitsUnlessBuiltin : Rule<(FitsInSpirvType $type), [
  (Or (Matches $type, (Or spirvScalar, (SignedType 1), (UnsignedType 1))),
      (OrElse (Do (Is $type, (VectorType (List $lanes), spirvScalar)),
                  (And (AtMost 2, $lanes), (AtMost $lanes, 16))), false),
      (Not (Matches $type, (Or IsInteger, IsFloat, IsVector, IndexType, NoneType, ComplexType,
                               TensorType, UnrankedTensorType, MemRefType, UnrankedMemRefType,
                               TupleType, FunctionType))))]>;

// Whether an attribute can be the value of a constant of this type.
def LiteralFits : Prim<[Attribute, Type], Bool>;

defm SpirvInteger : TypeClass<spirvInteger, "an integer of 8, 16, 32 or 64 bits">;
defm SpirvReal : TypeClass<spirvFloat, "f16, f32 or f64">;
defm SpirvInts : SpirvLanes<spirvInteger, "an integer of 8, 16, 32 or 64 bits">;
defm SpirvFloats : SpirvLanes<spirvFloat, "f16, f32 or f64">;
defm SpirvBools : SpirvLanes<I1, "i1">;
defm SpirvScalars : SpirvLanes<spirvScalar, "a SPIR-V scalar">;
defm SpirvIntsOrMatrix : SpirvLanesOrMatrix<spirvInteger, "an integer of 8, 16, 32 or 64 bits">;
defm SpirvFloatsOrMatrix : SpirvLanesOrMatrix<spirvFloat, "f16, f32 or f64">;
defm SpirvAnyFloatsOrMatrix : SpirvLanesOrMatrix<spirvAnyFloat, "a float">;
defm SpirvVector : TypeClass<(VectorType spirvLanes, spirvScalar),
                             "a vector of 2, 3, 4, 8 or 16 scalars">;
defm SpirvComposite : TypeClass<spirvComposite, "a SPIR-V composite">;
defm SpirvPointer : TypeClass<(PointerType ?, ?), "a !spirv.ptr">;
// Any type that a spirv op may take. A binary's other types are OpaqueTypes.
defm SpirvType : TypeClass<(Or spirvScalar, spirvComposite, (PointerType ?, ?), SamplerType,
                               (ImageType ?, ?, ?, ?, ?, ?, ?), (SampledImageType ?)),
                           "a SPIR-V type">;

// The lanes of a vector, and 1 for any other type.
def SpirvLaneCount : Fn<[Type], Int, (ins $type), [
  (Cond (Matches $type, (VectorType ?, ?)), (ComponentCount $type), 1)]>;

//===- Attributes -----------------------------------------------------------------------------===//

defm ClientAPI : SpirvEnum<"client_api", ["Unknown", "Metal", "OpenCL", "Vulkan", "WebGPU"]>;
defm DeviceType
    : SpirvEnum<"device_type", ["Unknown", "CPU", "DiscreteGPU", "IntegratedGPU", "Other"]>;
defm Vendor : SpirvEnum<"vendor", ["Unknown", "AMD", "Apple", "ARM", "Broadcom", "Imagination",
                                   "Intel", "NVIDIA", "Qualcomm", "SwiftShader"]>;

// `version` is the minor one. The lists hold names, which the grammar need not know.
def VceAttr
    : Ctor<(fields Int:$version, ListOf<Str>:$capabilities, ListOf<Str>:$extensions), Attribute>,
    SpirvText<"vce", "custom<SpirvVersion>($version) `,` `[` bare($capabilities) `]` `,` "
              "`[` bare($extensions) `]`">;
// `entries` is a dictionary of the limits that are given.
def ResourceLimitsAttr : Ctor<(fields Attribute:$entries), Attribute> {
  let mnemonic = "spirv.resource_limits";
  let format = "custom<SpirvLimits>";
}
// `deviceId` is -1 if it is unknown.
def TargetEnvAttr : Ctor<(fields Attribute:$vce, ClientAPI:$api, Vendor:$vendor, DeviceType:$device,
                                 Int:$deviceId, Attribute:$limits), Attribute> {
  let mnemonic = "spirv.target_env";
  let format = "custom<SpirvTarget>";
}
// What is not given is empty, or 0.
def EntryPointAbiAttr
    : Ctor<(fields Ints:$workgroupSize, Int:$subgroupSize, Int:$targetWidth), Attribute>,
    SpirvText<"entry_point_abi", "struct(`workgroup_size` $workgroupSize?, "
              "`subgroup_size` $subgroupSize?, `target_width` $targetWidth?)"> {
  let verify = [
    (Needs "numbers that fit 32 bits",
           (All (Each:$n (Concat $workgroupSize, (List $subgroupSize, $targetWidth))),
                (Eq (Signed $n, 32), $n)))];
}
// `storage` is Absent or a `(StorageClass ?)`.
def InterfaceVarAbiAttr : Ctor<(fields Int:$set, Int:$binding, Attribute:$storage), Attribute>,
    SpirvText<"interface_var_abi", "`(` $set `,` $binding `)` `` custom<SpirvStorage>($storage)"> {
  let verify = [(Needs "numbers from 0 to 4294967295", (Eq (ShrU (BitOr $set, $binding), 32), 0))];
}
def LinkageAttr : Ctor<(fields Str:$name, LinkageType:$linkage), Attribute>,
    SpirvText<"linkage_attributes", "struct(`linkage_name` $name, "
              "`linkage_type` angled($linkage))">;
def LoadCacheControlAttr : Ctor<(fields Int:$level, LoadCacheControl:$control), Attribute>,
    SpirvText<"cache_control_load_intel", "struct(`cache_level` $level, "
              "`load_cache_control` $control)"> {
  let verify = [(Needs "a level from 0 to 4294967295", (Eq (ShrU $level, 32), 0))];
}
def StoreCacheControlAttr : Ctor<(fields Int:$level, StoreCacheControl:$control), Attribute>,
    SpirvText<"cache_control_store_intel", "struct(`cache_level` $level, "
              "`store_cache_control` $control)"> {
  let verify = [(Needs "a level from 0 to 4294967295", (Eq (ShrU $level, 32), 0))];
}

// An attribute that MLIR keeps among the discardable ones.
class SpirvDiscardable { bit inherent = false; }

def spirv_target_env : AnyKey<"spirv.target_env">, SpirvDiscardable;
def spirv_entry_point_abi : AnyKey<"spirv.entry_point_abi">, SpirvDiscardable;
// Of a function's argument.
def spirv_interface_var_abi : AnyKey<"spirv.interface_var_abi">, SpirvDiscardable;
def spirv_decoration : AnyKey<"spirv.decoration">, SpirvDiscardable;

// The entries of ResourceLimitsAttr, with the least that a Vulkan device has.
let fallback = 16384 in
def max_compute_shared_memory_size : IntKey<"max_compute_shared_memory_size", 32>;
let fallback = 128 in
def max_compute_workgroup_invocations : IntKey<"max_compute_workgroup_invocations", 32>;
def max_compute_workgroup_size : IntArrayKey<"max_compute_workgroup_size", 32>;
let fallback = 32 in def subgroup_size : IntKey<"subgroup_size", 32>;
def min_subgroup_size : IntKey<"min_subgroup_size", 32>;
def max_subgroup_size : IntKey<"max_subgroup_size", 32>;

#endif
