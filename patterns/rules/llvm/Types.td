// What SPIR-V's types become in the llvm dialect, and how they lie in memory.
#ifndef SPIRULE_RULES_LLVM_TYPES
#define SPIRULE_RULES_LLVM_TYPES
include "ops/LLVM.td"
include "ops/SPIRVBinary.td"

def SPIRVToLLVM : Group;
// The symbols that MLIR's pass gives to modules, resources and execution modes.
def LLVMLikeMLIR : Group;
// The symbols through which C runs a kernel: see docs/cpu.md.
def LLVMForCPU : Group;

def LLVMClientAPI : Option<StrKey<"client-api">, 0,
                           "With OpenCL, pointers get the address spaces of their storage classes">;

class ToLLVM<dag match, list<dag> steps, list<Rule> over = []> : Rule<match, steps, over> {
  let group = SPIRVToLLVM;
}

//===- Values ---------------------------------------------------------------------------------===//

// The type of a value. An aggregate keeps its members' positions and loses its explicit layout.
def LLVMType : Fn<[Type], Type>, Cached;
def LLVMTypeKept
    : Rule<(LLVMType (Or:$type (IntType ?), (FloatType ?), BF16Type, (LLVMPointer ?),
                               (LLVMArray ?, ?),
                               (LLVMStruct ?, ?))), [(Use $type)]>;
def LLVMTypeOfSigned : Rule<(LLVMType (Or:$type (SignedType ?), (UnsignedType ?))),
                            [(IntType (BitWidth $type))]>;
def LLVMTypeOfVector : Rule<(LLVMType (VectorType (List $lanes), $element)),
                            [(VectorType (List $lanes), (LLVMType $element))]>;
def LLVMTypeOfArray : Rule<(LLVMType (ArrayType $element, $count, ?)),
                           [(LLVMArray $count, (LLVMType $element))]>;
def LLVMTypeOfRuntimeArray
    : Rule<(LLVMType (RuntimeArrayType $element, ?)), [(LLVMArray 0, (LLVMType $element))]>;
def LLVMTypeOfMatrix
    : Rule<(LLVMType (MatrixType $column, $count)), [(LLVMArray $count, (LLVMType $column))]>;

// Whether a struct's members follow one another without padding. MLIR lays out so a struct that has
// no offsets; for a CPU it gets the layout of C.
def LLVMPacks : Fn<[Type], Bool>;
def LLVMPacksLikeMLIR
    : Rule<(LLVMPacks (StructType ?, ?, $offsets, ?)), [(Eq (Length $offsets), 0)]> {
  let group = LLVMLikeMLIR;
}
def LLVMPacksForCPU : Rule<(LLVMPacks ?), [(Use false)]> { let group = LLVMForCPU; }

def LLVMTypeOfStruct : Rule<(LLVMType (StructType:$type ?, $members, ?, ?)), [
  (LLVMStruct (LLVMPacks $type), (Map (Each:$member $members), (LLVMType $member)))]>;

def LLVMSpace : Fn<[StorageClass], Int>;
def LLVMSpaceFlat : Rule<(LLVMSpace ?), [(Unless (Eq LLVMClientAPI, "OpenCL")), (Use 0)]>;
def LLVMSpaceOfOpenCL : Rule<(LLVMSpace $class), [
  (If (Eq LLVMClientAPI, "OpenCL")),
  (OrElse (At (List 1, 1, 2, 3, 4, 5, 6),
              (IndexOf (List StorageClass_Input, StorageClass_CrossWorkgroup,
                             StorageClass_UniformConstant, StorageClass_Workgroup,
                             StorageClass_Generic,
                             StorageClass_DeviceOnlyINTEL, StorageClass_HostOnlyINTEL), $class)),
          0)]>;
def LLVMTypeOfPointer
    : Rule<(LLVMType (PointerType ?, $class)), [(LLVMPointer (LLVMSpace $class))]>;

def LLVMTypeOfImage
    : Rule<(LLVMType (Or (ImageType ?, ?, ?, ?, ?, ?, ?), (SampledImageType ?), SamplerType)), [
  (Refuse "a CPU has no images and no samplers")]>;
def LLVMTypeOfCoopMatrix : Rule<(LLVMType (CoopMatrixType ?, ?, ?, ?, ?)), [
  (Refuse "one invocation on a CPU cannot hold a cooperative matrix")]>;

defvar llvmTypeOfResult = (LLVMType (TypeOf $op));

//===- Layout ---------------------------------------------------------------------------------===//

// The bytes that a SPIR-V type takes in memory, its alignment, and its members' offsets.
def LLVMSize : Fn<[Type], Int>, Cached;
def LLVMAlign : Fn<[Type], Int>, Cached;
def LLVMOffsets : Fn<[Type], Ints>, Cached;
// The distance between the elements of anything but a struct.
def LLVMStride : Fn<[Type], Int>;
// The offsets that LLVM would choose.
def LLVMOwnOffsets : Fn<[Type], Ints>;
// Whether a type lies in memory as its LLVMType does. Any other is addressed in bytes, and is
// loaded and stored member by member.
def LLVMNatural : Fn<[Type], Bool>, Cached;

// A vector whose lanes are `stride` bytes apart, and a matrix whose rows are.
def LLVMSpreadVector : Ctor<(fields Type:$vector, Int:$stride), Type>;
def LLVMRowMajor : Ctor<(fields Type:$matrix, Int:$stride), Type>;

def LaneOfSpreadVector
    : Rule<(ComponentOf (LLVMSpreadVector $vector, ?)), [(ComponentOf $vector)]>;
def ColumnOfRowMajor : Rule<(ComponentOf (LLVMRowMajor $matrix, $stride)), [
  (LLVMSpreadVector (ComponentOf $matrix), $stride)]>;
foreach spread = [LLVMSpreadVector, LLVMRowMajor] in {
  def ComponentCountOf # spread
      : Rule<(ComponentCount (spread $value, ?)), [(ComponentCount $value)]>;
  def LLVMTypeOf # spread : Rule<(LLVMType (spread $value, ?)), [(LLVMType $value)]>;
  def LLVMAlignOf # spread
      : Rule<(LLVMAlign (spread:$type ?, ?)), [(LLVMAlign (ComponentOf $type))]>;
  def LLVMNaturalIsNo # spread : Rule<(LLVMNatural (spread ?, ?)), [(Use false)]>;
}
def LLVMSizeOfSpreadVector : Rule<(LLVMSize (LLVMSpreadVector $vector, $stride)), [
  (Mul (ComponentCount $vector), $stride)]>;
def LLVMSizeOfRowMajor : Rule<(LLVMSize (LLVMRowMajor $matrix, $stride)), [
  (Mul (ComponentCount (ComponentOf $matrix)), $stride)]>;
def LLVMStrideOfSpreadVector : Rule<(LLVMStride (LLVMSpreadVector ?, $stride)), [(Use $stride)]>;
def LLVMStrideOfRowMajor : Rule<(LLVMStride (LLVMRowMajor (MatrixType $column, ?), ?)), [
  (LLVMSize (ScalarOf $column))]>;

// (LLVMInMemory type, matrixStride, rowMajor) is a type that says all of its layout, where SPIR-V
// leaves that of a matrix to the struct around it. The functions below take such types.
def LLVMInMemory : Fn<[Type, Int, Bool], Type, (ins $type, ?, ?), [(Use $type)]>, Cached;
def LLVMMatrixInMemory
    : Rule<(LLVMInMemory (MatrixType:$matrix $column, $count), (Not:$stride 0), $rowMajor), [
  (Cond $rowMajor, (LLVMRowMajor $matrix, $stride),
        (Cond (Eq $stride, (LLVMSize $column)), $matrix, (ArrayType $column, $count, $stride)))]>;
def LLVMArrayInMemory
    : Rule<(LLVMInMemory (ArrayType $element, $count, $step), $stride, $rowMajor), [
  (ArrayType (LLVMInMemory $element, $stride, $rowMajor), $count, $step)]>;
def LLVMRuntimeArrayInMemory
    : Rule<(LLVMInMemory (RuntimeArrayType $element, $step), $stride, $rowMajor), [
  (RuntimeArrayType (LLVMInMemory $element, $stride, $rowMajor), $step)]>;
def LLVMStructInMemory
    : Rule<(LLVMInMemory (StructType $name, $members, $offsets, $decorations), ?, ?), [
  (Map:$laidOut (Each:$member $members), (Each:$n (Range (Length $members))),
    (Fold:$stride (From:$found 0), (Each:$one $decorations),
      (OrElse (Do (Is $one, (Decorated $n, Decoration_MatrixStride, (IntAttr ?, $bytes))), $bytes),
              $found)),
    (LLVMInMemory $member, $stride,
      (Any (Each:$one $decorations), (Matches $one, (Decorated $n, Decoration_RowMajor, ?))))),
  (StructType $name, $laidOut, $offsets, $decorations)]>;
// LLVM packs booleans into bits, which have no address.
let group = LLVMForCPU in
def LLVMBooleansInMemory : Rule<(LLVMInMemory (VectorType:$vector ?, I1), ?, ?), [
  (LLVMSpreadVector $vector, 1)]>;

def LLVMRoundUp : Fn<[Int, Int], Int, (ins $n, $step), [
  (Mul (Div (Add $n, (Sub $step, 1)), $step), $step)]>;

defvar llvmSequence = (Or (ArrayType ?, ?, ?), (RuntimeArrayType ?, ?), (MatrixType ?, ?));
defvar llvmLeaf = (Or (IntType ?), (SignedType ?), (UnsignedType ?), (FloatType ?), BF16Type,
                      (VectorType ?, ?));

// LLVM rounds a vector's size up to a power of two.
def LLVMSizeOfLeaf : Rule<(LLVMSize llvmLeaf:$type), [
  (Div:$bytes (Add (Mul (BitWidth $type), (SpirvLaneCount $type)), 7), 8),
  (Shl 1, (Sub 64, (LeadingZeros (Sub $bytes, 1))))]>;
def LLVMSizeOfPointer : Rule<(LLVMSize (PointerType ?, ?)), [(Use 8)]>;
def LLVMSizeOfSequence : Rule<(LLVMSize llvmSequence:$type), [
  (Product (List (OrElse (ComponentCount $type), 0), (LLVMStride $type)))]>;
def LLVMSizeOfStruct : Rule<(LLVMSize (StructType:$type ?, $members, ?, ?)), [
  (Fold:$end (From:$most 0), (Each:$member $members), (Each:$offset (LLVMOffsets $type)),
    (Max $most, (Add $offset, (LLVMSize $member)))),
  (LLVMRoundUp $end, (LLVMAlign $type))]>;

def LLVMAlignOfLeaf : Rule<(LLVMAlign (Or:$type llvmLeaf, (PointerType ?, ?))), [(LLVMSize $type)]>;
def LLVMAlignOfSequence : Rule<(LLVMAlign llvmSequence:$type), [(LLVMAlign (ComponentOf $type))]>;
def LLVMAlignOfStruct : Rule<(LLVMAlign (StructType:$type ?, $members, ?, ?)), [
  (Cond (LLVMPacks $type), 1,
        (Fold (From:$most 1), (Each:$member $members), (Max $most, (LLVMAlign $member))))]>;

def LLVMStrideStated
    : Rule<(LLVMStride (Or:$type (ArrayType ?, ?, (Not 0)), (RuntimeArrayType ?, (Not 0)))), [
  (OrElse (Do (Is $type, (ArrayType ?, ?, $stride)), $stride),
          (Do (Is $type, (RuntimeArrayType ?, $stride)), $stride))]>;
def LLVMStrideOfElement : Rule<(LLVMStride $type), [(LLVMSize (ComponentOf $type))]>;

def LLVMOwnOffsetsInOrder : Rule<(LLVMOwnOffsets (StructType:$type ?, $members, ?, ?)), [
  // The list ends with the first free byte.
  (Fold:$places (From:$known (List 0)), (Each:$member $members),
    (LLVMRoundUp:$offset (Last $known), (Cond (LLVMPacks $type), 1, (LLVMAlign $member))),
    (Concat (Take $known, (Sub (Length $known), 1)),
            (List $offset, (Add $offset, (LLVMSize $member))))),
  (Take $places, (Length $members))]>;
def LLVMOffsetsChosen
    : Rule<(LLVMOffsets (StructType:$type ?, ?, (List), ?)), [(LLVMOwnOffsets $type)]>;
def LLVMOffsetsStated
    : Rule<(LLVMOffsets (StructType ?, ?, (Not:$offsets (List)), ?)), [(Use $offsets)]>;

def LLVMNaturalLeaf : Rule<(LLVMNatural (Or llvmLeaf, (PointerType ?, ?))), [(Use true)]>;
def LLVMNaturalSequence : Rule<(LLVMNatural llvmSequence:$type), [
  (And (LLVMNatural (ComponentOf $type)),
       (Eq (LLVMStride $type), (LLVMSize (ComponentOf $type))))]>;
def LLVMNaturalStruct : Rule<(LLVMNatural (StructType:$type ?, $members, ?, ?)), [
  (And (All (Each:$member $members), (LLVMNatural $member)),
       (Eq (LLVMOffsets $type), (LLVMOwnOffsets $type)))]>;

// The type of a variable that holds a SPIR-V type, and the alignment that it must then be given.
def LLVMStorage : Fn<[Type], Type, (ins $type), [
  (LLVMType:$converted $type),
  (Cond (LLVMNatural $type), $converted, (LLVMArray (LLVMSize $type), I8))]>;
def LLVMStorageAlign : Fn<[Type], Int, (ins $type), [
  (Cond (LLVMNatural $type), 0, (LLVMAlign $type))]>;

#endif
