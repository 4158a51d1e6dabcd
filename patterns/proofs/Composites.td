// What the ops mean that take composites apart, put them together, or give several numbers.
#ifndef SPIRULE_PROOFS_COMPOSITES
#define SPIRULE_PROOFS_COMPOSITES
include "ops/LLVM.td"
include "ops/UB.td"
include "proofs/Domain.td"
include "rules/aliases/Bits.td"

// Each op's steps see it as `$_op`.
multiclass Means<list<Op> ops, dag operands, list<dag> steps> {
  foreach op = ops in
    def NAME # _ # op : Rule<(Meaning (And $_op, !setdagop(operands, op))), steps>;
}
defvar resultType = (TypeOf $_op);

defm Nothing : Means<[ub_poison, spirv_Undef, llvm_mlir_poison, llvm_mlir_undef], (ins), [
  (AllPoison resultType)]>;
defm Itself : Means<[spirv_CopyObject], (ins $x), [(List $x)]>;
defm Joined : Means<[spirv_CompositeConstruct], (ins $parts), [(Use $parts)]>;
defm EncodedScalars : Define<[Value], Values, (ins $x), [(ScalarsOf $x)]>;
defm BitsIn : Define<[Type], Int, (ins $type), [
  (Fold (From:$sum 0), (Each:$scalar (ScalarTypesOf $type)), (Add $sum, (WidthOfScalar $scalar)))]>;
defm SameBits : Means<[arith_bitcast, spirv_Bitcast, llvm_bitcast], (ins $x), [
  (Ensure (Eq (BitsIn resultType), (BitsIn (TypeOf $x))), "a bitcast changes the size"),
  (Regrouped resultType, (EncodedScalars $x))]>;

defm MemberAt : Define<[Type, Int], Type, (ins $type, $index), [
  (Cond (Matches $type, (CoopMatrixType ?, ?, ?, ?, ?)), (At (ScalarTypesOf $type), $index),
        (OrElse (ComponentAt $type, $index), (LLVMMember $type, (List $index))))]>;

// How many scalars lie before the member that a path of indices reaches.
def ScalarsBefore : Fn<[Type, Ints], Int>;
def ScalarsBeforeWhole : Rule<(ScalarsBefore ?, (List)), [(Use 0)]>;
def ScalarsBeforeMember : Rule<(ScalarsBefore $type, (List $index, (Rest $rest))), [
  (Fold (From:$count (ScalarsBefore (MemberAt $type, $index), $rest)),
        (Each:$i (Take (Range 16), $index)),
        (Add $count, (ScalarsIn (MemberAt $type, $i))))]>;

defm FirstScalarAt : DefineBuilder<[Type, Ints], Int, (ins $type, $path), [
  (OrElse:$first (ScalarsBefore $type, $path), -1),
  (Ensure (Ne $first, -1), "there is no such member"), (Max $first, 0)]>;

// (Overlaid whole, first, part)
defm Overlaid : Define<[Values, Int, Values], Values, (ins $whole, $first, $part), [
  (Concat (Concat (Take $whole, $first), $part), (Drop $whole, (Add $first, (Length $part))))]>;

multiclass Extracts<Op op, Attr path> : Means<[op], (ins $whole), [
  (Take (Drop (ScalarsOf $whole), (FirstScalarAt (TypeOf $whole), (path $_op))),
        (ScalarsIn resultType))]>;
multiclass Inserts<Op op, dag operands, Attr path> : Means<[op], operands, [
  (Overlaid (ScalarsOf $whole), (FirstScalarAt resultType, (path $_op)), (ScalarsOf $part))]>;
defm Member : Extracts<spirv_CompositeExtract, spirv_indices>;
defm Member : Extracts<llvm_extractvalue, llvm_position>;
defm WithMember : Inserts<spirv_CompositeInsert, (ins $part, $whole), spirv_indices>;
defm WithMember : Inserts<llvm_insertvalue, (ins $whole, $part), llvm_position>;

multiclass Shuffles<Op op, Attr mask> : Means<[op], (ins $a, $b), [
  (Map (Each:$i (mask $_op)), (ScalarAt (Concat (ScalarsOf $a), (ScalarsOf $b)), $i))]>;
defm Shuffle : Shuffles<spirv_VectorShuffle, spirv_components>;
defm Shuffle : Shuffles<llvm_shufflevector, llvm_mask>;

// An index out of range is undefined behaviour in SPIR-V, and gives poison in LLVM.
defvar laneIsInside = (LessU (NumberOf $index), (ScalarsIn (TypeOf $vector)));
defvar needsLaneInside = (Ensure laneIsInside, "a lane is out of range");
defvar laneAtIndex = (List (PoisonedIf (IsPoison $index),
                                       (ScalarAt (ScalarsOf $vector), (NumberOf $index))));
defvar withLaneAtIndex =
  (Map (Each:$old (ScalarsOf $vector)), (Each:$i (Range (ScalarsIn resultType))),
       (PoisonedIf (Or (IsPoison $index), (Not laneIsInside)),
                   (Whichever (Eq (NumberOf $index), $i), $new, $old)));
defm LaneAt : Means<[spirv_VectorExtractDynamic], (ins $vector, $index),
                    [needsLaneInside, laneAtIndex]>;
defm LaneAt : Means<[llvm_extractelement], (ins $vector, $index), [laneAtIndex]>;
defm WithLane : Means<[spirv_VectorInsertDynamic], (ins $vector, $new, $index),
                      [needsLaneInside, withLaneAtIndex]>;
defm WithLane : Means<[llvm_insertelement], (ins $vector, $new, $index), [withLaneAtIndex]>;

multiclass AcrossLanes<Op op, int start, Op combine> : Means<[op], (ins $vector), [
  (List (Fold (From:$all (ScalarFrom I1, start, false)), (Each:$lane (ScalarsOf $vector)),
              (combine $all, $lane)))]>;
defm Across : AcrossLanes<spirv_Any, 0, spirv_LogicalOr>;
defm Across : AcrossLanes<spirv_All, 1, spirv_LogicalAnd>;

//===- Two halves -----------------------------------------------------------------------------===//

multiclass Halves<Op op, Prim low, dag high> : Means<[op], (ins $first, $second), [
  (BitWidth:$width (TypeOf $first)),
  (FlatMap (Each:$isHigh (List (Cast Bool, 0), (Cast Bool, 1))),
    (Map (Each:$x (ScalarsOf $first)), (Each:$y (ScalarsOf $second)),
      (NumberOf:$a $x), (NumberOf:$b $y),
      (ScalarFrom (TypeOf $x), (Cond $isHigh, high, (low $a, $b)),
                  (Or (IsPoison $x), (IsPoison $y)))))]>;
defm Pair : Halves<spirv_IAddCarry, Add, (Cast Int, (AddOverflowsU $a, $b, $width))>;
defm Pair : Halves<spirv_ISubBorrow, Sub, (Cast Int, (SubOverflowsU $a, $b, $width))>;
defm Pair : Halves<spirv_SMulExtended, Mul, (UpperProductS $a, $b, $width)>;
defm Pair : Halves<spirv_UMulExtended, Mul, (UpperProductU $a, $b, $width)>;

//===- The composites that rules are proved on ------------------------------------------------===//

defvar bytePair = (VectorType (List 2), I8);
defvar byteTriple = (VectorType (List 3), I8);
defm SomeComposites : Define<[], Types, (ins), [
  (List bytePair, byteTriple, (PlainStruct (List I8, bytePair)), (ArrayType I8, 2, 0))]>;

defm WantedOr : DefineBuilder<[Type, Types], Type, (ins $wanted, $types), [
  (Cond (Eq $wanted, Absent), (EachSample $types), $wanted)]>;
defm MembersOf : Define<[Type], Ints, (ins $type), [
  (Filter (Each:$k (Range 16)), (Succeeds (ComponentAt $type, $k)))]>;
// The path to each member, and to each member of a member.
defm EachPathIn : DefineBuilder<[Type], Ints, (ins $type), [
  (EachOf:$i (MembersOf $type)),
  (Cond (And (IsVector (ComponentAt $type, $i)), (Eq (EachOf (Range 2)), 1)),
        (List $i, (EachOf (Range 2))), (List $i))]>;

def AnyExtract : Rule<(Instance spirv_CompositeExtract:$op, ?), [
  (EachOf:$type (Concat (SomeComposites), (List (PlainStruct (List I8, I8)), wordPair))),
  (spirv_CompositeExtract (AnyOperand $op, $type), (spirv_indices (EachPathIn $type)))]>;
def AnyInsert : Rule<(Instance spirv_CompositeInsert:$op, $wanted), [
  (WantedOr:$type $wanted, (SomeComposites)), (EachPathIn:$path $type),
  (spirv_CompositeInsert (AnyOperand $op, (ExtractedType $type, $path)), (AnyOperand $op, $type),
                         (spirv_indices $path))]>;
def AnyConstruct : Rule<(Instance spirv_CompositeConstruct:$op, $wanted), [
  (WantedOr:$type $wanted, (SomeComposites)),
  (Map:$members (Each:$k (MembersOf $type)), (ComponentAt $type, $k)),
  (Cond:$parts (And (Eq $type, byteTriple), (Eq (EachOf (Range 2)), 1)), (List bytePair, I8),
               $members),
  (As $type, (spirv_CompositeConstruct (Map (Each:$part $parts), (AnyOperand $op, $part))))]>;
def AnyShuffle : Rule<(Instance spirv_VectorShuffle:$op, $wanted), [
  (Suppose (Matches $wanted, (Or Absent, bytePair))),
  (spirv_VectorShuffle (AnyOperand $op, bytePair),
                       (AnyOperand $op, (EachOf (List bytePair, byteTriple))),
                       (spirv_components (List (EachOf (List 0, 2, -1)),
                           (EachOf (List 1, 3, 4)))))]>;

#endif
