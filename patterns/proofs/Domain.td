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

// Every integer width. Lanes are independent, so two of them stand for any number.
def SampleEveryWidth : Rule<(SampleTypes ?), [
  (Concat (Concat (IntsUpTo 64), (Concat (List IndexType, (SignedType 32), (UnsignedType 8)),
                                         ieeeTypes)),
          (Concat (VectorsOf 2, (List I1, (IntType 5), I8, I32, I64, F32)),
                  (VectorsOf 1, (List I8))))]>;

// Whole and split vectors, with a last piece of one lane and of two.
def SampleFewTypes : Rule<(SampleTypesOfTraits), [
  (Concat (List I1, I8, I16, F16, (VectorType (List 2, 3), I8)),
          (VectorsOf 5, (List I1, I8, I16)))]>;

// Those on which meanings are compared with a device.
defm ExecutedTypes : Define<[OpName], Types, (ins ?), [
  (List I1, I8, I32, I64, F32, F64, IndexType)]>;
defm SamplesForDevice : Define<[], Bool, (ins), [
  (Eq (SampleTypes spirv_Not), (ExecutedTypes spirv_Not))]>;

//===- Targets --------------------------------------------------------------------------------===//

def : AsksTarget<Meets>;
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
