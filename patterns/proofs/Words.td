// Narrow elements in words: the instructions that pack halves and multiply bytes, and the builders
// that go between vectors and words.
#ifndef SPIRULE_PROOFS_WORDS
#define SPIRULE_PROOFS_WORDS
include "proofs/Formats.td"
include "proofs/Integers.td"
include "proofs/LLVM.td"
include "proofs/Shapes.td"
include "rules/arith/Words.td"
include "rules/vector/Dots.td"

//===- Instructions ---------------------------------------------------------------------------===//

// The code of an f16 or, if it is subnormal, perhaps that of the zero of its sign.
defm PerhapsFlushed : DefineBuilder<[Int], Int, (ins $code), [
  (Cond (And (Has (AnyInt), 1), (Less (SizeBits F16, $code), 0x400)), (BitAnd $code, -32768),
        $code)]>;
defm SingleOfHalf : Define<[Int], Int, (ins $code), [
  (IEEE IEEE_Convert, toEven, F16, F32, (List $code))]>;

// The two instructions with all that Vulkan leaves open: whether a subnormal is kept, and how a
// number that no f16 has is rounded.
defm UnpackedByAnyDevice : DefineBuilder<[Value], Value, (ins $word), [
  (ConvertedFrom twoSingles, (Map (Each:$shift (List 0, 16)),
    (ScalarFrom F32, (SingleOfHalf (PerhapsFlushed (Signed (ShrU (NumberOf $word), $shift), 16))),
                (IsPoison $word))))]>;
defm PackedByAnyDevice : DefineBuilder<[Value], Value, (ins $pair), [
  (ConvertedFrom I32, (Regrouped I32, (Map (Each:$lane (ScalarsOf $pair)), (NumberOf:$x $lane),
    (IEEE:$code IEEE_Convert, toEven, F32, F16, (List $x)),
    (ScalarFrom I16, (PerhapsFlushed (Signed $code, 16)),
                (Or (IsPoison $lane), (And (Not (BitsAreNaN F32, $x)),
                                           (Ne (Signed (SingleOfHalf $code), 32), $x)))))))]>;
defm LowHalfByAnyDevice : DefineBuilder<[Value], Value, (ins $word), [
  (Component (UnpackedByAnyDevice $word), 0)]>;
defvar onAnyDevice = [StandIn<Unpacked, UnpackedByAnyDevice>, StandIn<LowHalf, LowHalfByAnyDevice>,
                      StandIn<Packed, PackedByAnyDevice>];

// These look behind a converted value for instructions that a proof sees only as their meaning.
defm NothingBehind : Define<[Value], Value, (ins ?), [(Refuse "")]>;
def : StandInEverywhere<BeforeQuantizing, NothingBehind>;
def : StandInEverywhere<WithoutSubnormals, NothingBehind>;

//===- Vectors and words ----------------------------------------------------------------------===//

defvar someNarrowVector = [
  (EachOf:$element (List (IntType 2), (IntType 4), I8, I16, I32, F16)),
  (VectorType:$type (List (EachOf (Cond (Eq $element, F16), (List 1, 2, 4),
                                  (List 1, 3, 4, 6, 8)))),
                    $element),
  (BitWidth:$bits $element),
  (VectorType:$words (List (WordCount (ScalarsIn $type), $bits)), I32)];

defm WordsGiveTheirElements : Claim<someNarrowVector # [
  (AnySource:$given $words),
  (EnsureSame (SourceFrom $type, (Regrouped $type, (ScalarsOf $given))),
              (FromWords $type, $bits, (Map (Each:$word (Lanes $given)), (Lowered $word))),
              "the vector")], onAnyDevice>;

defm ElementsFillTheirWords : Claim<someNarrowVector # [
  (AnySource:$vector $type),
  (EnsureSame (SourceFrom $words, (Regrouped $words, (ScalarsButNaNs $vector))),
              (FromLanes $words, (ToWords $vector, $bits)), "the words")], onAnyDevice>;

defm BytesComeBack : Claim<[
  (VectorType:$type (List 4), I8), (VectorType:$fields (List 4), I32),
  (Suppose (Eq (Held $type), Holding_Widened)), (AnyConverted:$words (VectorType (List 2), I32)),
  (Cond:$spread (Eq (EachOf (Range 2)), 0), (Constructed (Repeat (Component $words, 1), 4)),
                (Shuffled (Repeat $words, 4), (Repeat 1, 4))),
  (Lift:$bytes $type, (spirv_ShiftRightLogical $spread,
                        (SpirvConstant $fields, (DenseOf $fields, (LaneShifts $type, 8))))),
  (EnsureSame (SourceFrom I32, (Regrouped I32, (ScalarsOf $bytes))), (At (ToWords $bytes, 8), 0),
              "the word")]>;

defm FieldsExtend : Claim<[
  (EachOf:$bits (List 4, 8, 16)), (VectorType:$type (List 2), I32),
  (spirv_ShiftRightLogical:$fields (AnyConverted $type),
                                   (SpirvConstant $type,
                                                  (DenseOf $type, (List 0, (Sub 32, $bits))))),
  (EnsureSame (SignIsExtendedExactly $fields, $bits), (SignExtendedFrom $fields, $bits),
              "the fields")], [StandIn<SignExtendedFrom, SignExtendedFrom>]>;

// The solver can look inside products only of a few bits. The builder takes words of any width.
defm WordsMultiply : Claim<[
  (EachOf:$counts (List 0x13, 0x22, 0x23)), (Rem:$count $counts, 16),
  (IntType:$type (Mul 2, $count)),
  (Map:$a (Each:$_i (Range (Div $counts, 16))), (AnyOpaque (IntType 2))),
  (Map:$b (Each:$_j (Range $count)), (AnyOpaque (IntType 2))),
  (EnsureSame (arith_muli (At (Regrouped $type, $a), 0), (At (Regrouped $type, $b), 0)),
              (At (Regrouped $type, (FlatMap (Each:$word (WordProduct $a, $b, $count)),
                                             (ScalarsOf $word))), 0), "the product")]>;

//===- Products of bytes ----------------------------------------------------------------------===//

defm AnyExtendedBytes : DefineBuilder<[Ints], Value, (ins $shape), [
  (AnyOpaque:$bytes (VectorType $shape, I8)), (VectorType:$type $shape, I32),
  (Cond (Eq (EachOf (Range 2)), 0), (As $type, (arith_extsi $bytes)),
        (As $type, (arith_extui $bytes)))]>;

defm ByteProductsSum : Claim<[
  (Suppose (HasByteDots)), (List:$shape (EachOf (List 3, 4, 5, 9))), (PerhapsOne:$acc I32),
  (arith_muli:$products (AnyExtendedBytes $shape), (AnyExtendedBytes $shape)),
  (EnsureSame (vector_reduction $products, $acc, (vector_kind CombiningKind_add)),
              (Reduction CombiningKind_add, $products, $acc, FastMathFlags_none),
              "the sum")]>;

defm ByteProductRowsSum : Claim<[
  (Suppose (HasByteDots)), (AnySource:$acc (VectorType (List 2), I32)),
  (arith_muli:$products (AnyExtendedBytes (List 2, 4)), (AnyExtendedBytes (List 2, 4))),
  (vector_multi_reduction:$op $products, $acc, (vector_kind CombiningKind_add),
                              (reduction_dims (List 1))),
  (EnsureSame $op, (ReducedSlices $op, (List)), "the sums")]>;

defm ByteMatricesContract : Claim<[
  (Suppose (HasByteDots)), (VectorType:$type (List 2), I32),
  (As:$op $type, (vector_contract (AnyOpaque (VectorType (List 4, 2), I8)),
                                  (AnyOpaque (VectorType (List 4), I8)), (AnySource $type),
    (vector_default_kind CombiningKind_add),
    (indexing_maps (ArrayAttr (List (MapOfDims 2, (List 1, 0)), (MapOfDims 2, (List 1)),
                                    (MapOfDims 2, (List 0))))),
    (iterator_types (ArrayAttr (List (IteratorType IteratorType_parallel),
                                     (IteratorType IteratorType_reduction)))))),
  (EnsureSame $op, (Contracted $op, (List)), "the sums")]>;

#endif
