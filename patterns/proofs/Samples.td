// The rules that are proved on other types than every width. Each verdict says which.
#ifndef SPIRULE_PROOFS_SAMPLES
#define SPIRULE_PROOFS_SAMPLES
include "proofs/Formats.td"
include "proofs/Integers.td"
include "proofs/Pointers.td"
include "proofs/Transfers.td"

multiclass ProvedOn<dag types, list<string> places, list<StandIn> more = []> {
  defm NAME # Types : Define<[OpName], Types, (ins ?), [types]>;
  def NAME # Sampled : StandIn<SampleTypes, !cast<Fn>(NAME # "Types")>;
  def NAME : StandInsFor<places, [!cast<StandIn>(NAME # "Sampled"), onlyTheSamples] # more>;
}

//===- Integers -------------------------------------------------------------------------------===//

// The solver can follow a product through a quotient only in few bits.
defm InsideQuotients : ProvedOn<(Concat (IntsUpTo 6), (List (VectorType (List 2), (IntType 3)))),
  ["DivideBackUnsigned", "DivideBackSigned"]>;
defm InsideRemainders : ProvedOn<(List bytePair), ["FoldNegativeSMod"]>;

// The facts of each operand are more unknowns.
defm WithFacts : ProvedOn<(List I1, (IntType 2), (IntType 7), I32, I64, IndexType, bytePair),
  ["DecidedCompare", "OrderedMinS", "OrderedMaxS", "OrderedMinU", "OrderedMaxU", "SmallRemainder",
   "SmallQuotient", "Unsigned_arith_divsi", "Unsigned_arith_remsi", "Unsigned_arith_floordivsi",
   "Unsigned_arith_ceildivsi"]>;

defm AtConstantLanes : ProvedOn<(List I8, I32, bytePair, (VectorType (List 4), I8)),
  ["ExtractAtConstant", "InsertAtConstant"]>;

// These look at every member, so each has few.
defm PairsOfBytes : Define<[], Types, (ins), [
  (List bytePair, (ArrayType I8, 2, 0), (PlainStruct (List I8, I16)),
        (MatrixType (VectorType (List 2), F32), 2))]>;
def : StandInsFor<["InsertEveryMember", "ConstructAggregateOfConstants"],
                  [StandIn<SomeComposites, PairsOfBytes>, onlyTheSamples]>;

// WebGPU has no other widths.
defvar signedWords = (List I32, (SignedType 32), (UnsignedType 32), wordPair,
                           (VectorType (List 2), (SignedType 32)));
defm InWebGPU : ProvedOn<(Concat signedWords, (List I1, (VectorType (List 2), I1), I16, F32, F16,
                                                    (VectorType (List 2), F32))),
  ["rules/webgpu/Integers.td"]>;

defm SignedBytes : Define<[], Types, (ins), [(List I8, (SignedType 8))]>;
def : StandInsFor<["RetypeBitFieldSExtract", "RetypeBitFieldUExtract"],
                  [StandIn<FieldTypes, SignedBytes>]>;

//===- Lanes and elements ---------------------------------------------------------------------===//

// The shapes that these tell apart are among the samples, and more would be too many paths.
def : StandInsFor<["rules/vector/BitCast.td", "LowerVectorExtract", "LowerVectorInsert",
                   "LowerScan", "LowerVectorReduction", "LowerMultiReduction", "SplitElementwise"],
                  [onlyTheSamples]>;

// Each element may come from another access.
defm MatricesOfWords : Define<[], Types, (ins), [(List fixedMatrix, openRows)]>;
defm ShortIndex : Define<[], Type, (ins), [(Use I32)]>;
defm PairsOfWords : Define<[], Types, (ins), [(List wordPair)]>;
def : StandInsFor<["rules/optimise/Forwarding.td", "rules/optimise/Neighbours.td"],
                  [StandIn<SomeMemRefs, MatricesOfWords>,
                   StandIn<SomeAccessedVectors, PairsOfWords>,
                   StandIn<LoweredIndexType, ShortIndex>, onlyTheSamples]>;

//===- Floats ---------------------------------------------------------------------------------===//

// A fold widens each number to a double, in a circuit that the solver must look into.
defm InFolds : ProvedOn<(List F16, F32, F64, I1, I8, I32, I64, (VectorType (List 2), I1),
                              (VectorType (List 2), F64)),
  ["rules/shaders/Floats.td", "Fold_sitofp", "Fold_uitofp", "Fold_fptosi", "Fold_fptoui",
   "Fold_arith_maximumf", "Fold_arith_minimumf", "Fold_arith_maxnumf", "Fold_arith_minnumf"]>;
defm InSlowFolds : ProvedOn<(List F64, I1, (VectorType (List 2), I1), (VectorType (List 2), F64)),
  ["FoldCmpF", "FoldFMin", "FoldFMax"]>;
defm InsideFloatQuotients : ProvedOn<(List F16, BF16Type),
  ["BothNegated_arith_mulf", "BothNegated_arith_divf"]>;
defm FromDoubles : ProvedOn<(List F64, F32, F16),
  ["TruncateConstantToOdd", "TruncateConstantByMode"]>;
defm Widenings : ProvedOn<(Concat ieeeTypes, (List I32, (VectorType (List 2), F32),
                                                   (NamedFloatType "f8E5M2", 8))),
                          ["LowerExtF"]>;
defm NarrowBits : ProvedOn<(List F16, BF16Type, I16, I8, (NamedFloatType "f8E5M2", 8), (IntType 4),
                                 (NamedFloatType "f4E2M1FN", 4)), ["EmulateBitcast"]>;
defm FloatsOfPairs : ProvedOn<(List I64, F32, F16),
                              ["UnsignedPairToFloat", "SignedPairToFloat", "FloatToSignedPair"]>;

defm SinglesAndHalves : Define<[], Types, (ins), [
  (List F32, F16, (VectorType (List 2), F32), (VectorType (List 2), F16))]>;
defm NotFinite
    : ProvedOn<(SinglesAndHalves), ["FloatFromItsBits"],
               [StandIn<TypesInAttributes, SinglesAndHalves>]>;

defm HalvesChangeTheirKind : Claim<[
  (AnySource:$x F16),
  (EnsureSame (As BF16Type, (arith_truncf (As F32, (arith_extf $x)))), (AsFloat $x, BF16Type),
              "the float")]>;

defm HalvesAndWords : ProvedOn<(List I32, F32, wordPair, (VectorType (List 2), F16),
                                     (VectorType (List 4), F16)), ["PackHalves", "UnpackHalves"]>;

//===- Promises that a user makes -------------------------------------------------------------===//

// To run the pass that makes clamps is to promise that their bounds are in order.
defm ClampIsDefined : DefineBuilder<[Value, Value, Value, OpName], Bool,
                                    (ins ?, $low, $high, $clamp), [
  (LeaveOut "where the bounds are out of order"),
  (Map (Each:$holds (ScalarsOf (Cond (Eq $clamp, spirv_GL_SClamp),
                                     (spirv_SLessThanEqual $low, $high),
                                     (spirv_ULessThanEqual $low, $high)))),
       (Suppose (And (Not (IsPoison $holds)), (Ne (NumberOf $holds), 0)))),
  (Use true)]>;
defm OrderedBounds : ProvedOn<(List I1, I8, I32, (VectorType (List 2), I1), bytePair),
                              ["mlir/SPIRV.td"],
                           [StandIn<MayClamp, ClampIsDefined>]>;

#endif
