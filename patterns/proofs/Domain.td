// The types and targets over which rules are proved.
#ifndef SPIRULE_PROOFS_DOMAIN
#define SPIRULE_PROOFS_DOMAIN
include "proofs/Language.td"

//===- Types ----------------------------------------------------------------------------------===//

defm IntsOfWidths : Define<[Ints], Types, (ins $widths), [(Map (Each:$n $widths), (IntType $n))]>;
defm IntsUpTo : Define<[Int], Types, (ins $most), [
  (Map (Each:$n (Range $most)), (IntType (Add $n, 1)))]>;
defm VectorsOf : Define<[Int, Types], Types, (ins $lanes, $elements), [
  (Map (Each:$element $elements), (VectorType (List $lanes), $element))]>;

defvar ieeeTypes = (List F32, F16, F64, BF16Type);

// Every integer width, and two lanes. A rule that looks at a shape is given more.
def SampleEveryWidth : Rule<(SampleTypes ?), [
  (Concat (Concat (IntsUpTo 64), (Concat (List IndexType, (SignedType 32), (UnsignedType 8)),
                                         ieeeTypes)),
          (VectorsOf 2, (List I32, I8, I1, (IntType 5), I64, F32)))]>;
def SampleFewerWidths : Rule<(FewerSamples $types, $coarseness), [
  (Cond:$kept (Eq $coarseness, 1), (List 1, 2, 7, 8, 16, 31, 32, 33, 64), (List 1, 8, 32, 64)),
  (Filter (Each:$type $types),
          (Or (Not (Matches (ScalarOf $type), (IntType ?))), (Contains $kept, (BitWidth $type))))]>;
def SampleTypesInAttributes : Rule<(TypesInAttributes), [
  (List I32, I1, I8, IndexType, F32, (VectorType (List 2), I32))]>;
def SampleEachKind : Rule<(TypesOfEachKind), [
  (List I32, (SignedType 32), (UnsignedType 32), IndexType, F32, BF16Type,
        (NamedFloatType "f8E5M2", 8), (ComplexType F32), (VectorType (List 2), I32),
        (TensorType (List 2), I32, Absent), (PointerType I32, StorageClass_StorageBuffer),
        (ArrayType I32, 2, 0), (PlainStruct (List I32, I8)),
        (MemRefType (List 4), I32, Absent, (StorageClass StorageClass_StorageBuffer)))]>;

// For rules whose circuits let the solver afford only the samples themselves.
defm EachListed : DefineBuilder<[Types], Type, (ins $types), [(EachOf $types)]>;
defvar onlyTheSamples = StandIn<EachSample, EachListed>;

// Whole and split vectors, with a last piece of one lane and of two.
def SampleFewTypes : Rule<(SampleTypesOfTraits), [
  (Concat (List I1, I8, I16, F16, (VectorType (List 2, 3), I8)),
          (VectorsOf 5, (List I1, I8, I16)))]>;

// Those on which meanings are compared with a device.
defm ExecutedTypes : Define<[OpName], Types, (ins ?), [
  (List I1, I8, I32, I64, F32, F64, IndexType)]>;
defm SamplesForDevice : Define<[], Bool, (ins), [
  (Eq (SampleTypes spirv_Not), (ExecutedTypes spirv_Not))]>;

// Whether this is `spirule`, which closes the module, rather than one of the passes.
def InCompile : Fn<[], Bool, (ins), [(Use false)]>;
let group = CompileOnly in def CompileIsRunning : Rule<(InCompile), [(Use true)]>;

//===- Targets --------------------------------------------------------------------------------===//

def : OptionTakes<BoolNumBits, [8]>;
def : OptionNeeds<Use64BitIndex, Capability_Int64>;
def : AsksTarget<Meets>;
def : AsksTarget<IsWebGPU>;
def : AsksTarget<TargetVersion, [0, 1, 2, 3, 4, 5, 6]>;

defm OffersCapability : Define<[Capability], Bool, (ins $capability), [
  (Meets (NeedCapability $capability))]>;

defm KernelWithoutShader : Define<[], Bool, (ins), [
  (And (Not (OffersCapability Capability_Shader)), (OffersCapability Capability_Kernel))]>;
def : StandInEverywhere<IsKernelTarget, KernelWithoutShader>;

// An op that may be missing for another reason only makes a rule fail.
defm AdmitsByKind : Define<[OpName], Bool, (ins $op), [
  (AvailabilityOf:$needs $op),
  (Cond (Eq $needs, "1.0 Shader"), (OffersCapability Capability_Shader),
        (Or (Ne $needs, "1.0 Kernel"), (OffersCapability Capability_Kernel)))]>;
def : StandInEverywhere<Admits, AdmitsByKind>;

// Each enumerant is a question of its own.
def NeedEnumerant : Ctor<(fields Attribute:$enumerant), Need>;
defm NeedOfItsOwn : Define<[Attribute], Need, (ins $enumerant), [(NeedEnumerant $enumerant)]>;
def : StandInEverywhere<EnumerantNeeds, NeedOfItsOwn>;

#endif
