// What the dot products and the instructions that pack numbers into a word mean.
#ifndef SPIRULE_PROOFS_PACKING
#define SPIRULE_PROOFS_PACKING
include "ops/SPIRVShaders.td"
include "proofs/Composites.td"
include "proofs/Floats.td"

//===- Dot products ---------------------------------------------------------------------------===//

// A scalar holds four bytes.
defm Factors : Define<[Value], Values, (ins (Typed:$x $type)), [
  (Cond (IsVector $type), (ScalarsOf $x), (Regrouped (VectorType (List 4), I8), (List $x)))]>;

// (SumOfProducts op, firstIsSigned, secondIsSigned, flags), at the width of the result.
defm SumOfProducts : DefineBuilder<[Value, Bool, Bool, IntegerOverflowFlags], Value,
                                   (ins $op, $firstIsSigned, $secondIsSigned, $flags), [
  (Is (OperandsOf $op), (List (Typed:$a $given), $b, (Rest ?))),
  (IntType:$type (BitWidth (TypeOf $op))),
  (Ensure (Cond (IsVector $given),
                (And (Less (Cast Int, (spirv_format $op)), 0),
                     (AtMost (BitWidth $given), (BitWidth $type))),
                (And (AtMost 0, (Cast Int, (spirv_format $op))), (Eq (BitWidth $given), 32))),
          "a dot product's operands do not suit its format and result"),
  (Map:$products (Each:$x (Factors $a)), (Each:$y (Factors $b)),
    (BitWidth:$width (TypeOf $x)),
    (Map:$wide (Each:$factor (List $x, $y)),
               (Each:$isSigned (List $firstIsSigned, $secondIsSigned)),
      (ScalarFrom $type,
                  (Cond $isSigned, (NumberOf $factor), (Unsigned (NumberOf $factor), $width)),
                  (IsPoison $factor))),
    (arith_muli (At $wide, 0), (At $wide, 1), (overflowFlags $flags))),
  (Fold (From:$sum (At $products, 0)), (Each:$product (Drop $products, 1)),
        (arith_addi $sum, $product, (overflowFlags $flags)))]>;

defm SaturatedSum : Define<[Value, Value, Bool], Value, (ins (Typed:$sum $type), $start, $isSigned),
                           [
  (NumberOf:$a $sum), (NumberOf:$b $start), (BitWidth:$width $type),
  (ScalarFrom $type,
    (Cond (Not (Cond $isSigned, (AddOverflowsS $a, $b, $width), (AddOverflowsU $a, $b, $width))),
          (Add $a, $b),
    (Cond (Not $isSigned), -1,
          (Cond (Less $a, 0), (LeastSigned $width), (LowMask (Sub $width, 1))))),
    (Or (IsPoison $sum), (IsPoison $start)))]>;

// With saturation, only the last sum may overflow.
multiclass IntegerDot<string name, bit first, bit second> {
  defm NAME : Means<[!cast<Op>("spirv_" # name)], (ins), [
    (List (SumOfProducts $_op, first, second, IntegerOverflowFlags_none))]>;
  defm NAME : Means<[!cast<Op>("spirv_" # name # "AccSat")], (ins ?, ?, $start), [
    (List (SaturatedSum (SumOfProducts $_op, first, second,
                                       !if(first, IntegerOverflowFlags_nsw,
                                           IntegerOverflowFlags_nuw)),
                        $start, first))]>;
}
defm Dots : IntegerDot<"SDot", true, true>;
defm Dots : IntegerDot<"UDot", false, false>;
defm Dots : IntegerDot<"SUDot", true, false>;

def SampleFactors : Rule<(SampleTypes (Or spirv_SDot, spirv_UDot, spirv_SUDot, spirv_SDotAccSat,
                                          spirv_UDotAccSat, spirv_SUDotAccSat)), [
  (List I32, I8, I16, I64, (VectorType (List 4), I8), (VectorType (List 2), I16))]>;

// It sums in any order, and may fuse.
defvar freelyGrouped = (fastmath (Union FastMathFlags_reassoc, FastMathFlags_contract));
defm DotOf : DefineBuilder<[Values, Values], Value, (ins $a, $b), [
  (Map:$products (Each:$x $a), (Each:$y $b), (arith_mulf $x, $y, freelyGrouped)),
  (Fold (From:$sum (At $products, 0)), (Each:$product (Drop $products, 1)),
        (arith_addf $sum, $product, freelyGrouped))]>;
defm Dots : Means<[spirv_Dot], (ins $a, $b), [(List (DotOf (ScalarsOf $a), (ScalarsOf $b)))]>;

//===- Packing --------------------------------------------------------------------------------===//

defvar fillsWord = (Ensure (Eq (BitWidth (TypeOf $word)), 32), "numbers are packed in 32 bits");

defvar halfPair = (VectorType (List 2), F16);
defm Packs : Means<[spirv_GL_PackHalf2x16], (ins $x), [
  (Use:$word $_op), fillsWord,
  (Regrouped resultType, (ScalarsOf (As halfPair, (llvm_fptrunc $x))))]>;
defm Packs : Means<[spirv_GL_UnpackHalf2x16], (ins $word), [
  fillsWord, (Map (Each:$half (Regrouped halfPair, (List $word))), (As F32, (arith_extf $half)))]>;

// Each number of a word stands for a fraction from 0, or from -1, up to 1. A tie may round either
// way.
multiclass Normalised<string name, int lanes, bit isSigned> {
  defvar part = (IntType !div(32, lanes));
  defvar most = !sub(!shl(1, !sub(!div(32, lanes), isSigned)), 1);
  defvar least = !if(isSigned, -1, 0);
  defvar toFloat = !cast<Op>(!if(isSigned, "arith_sitofp", "arith_uitofp"));
  defm NAME : Means<[!cast<Op>("spirv_GL_Pack" # name)], (ins $vector), [
    (Use:$word $_op), fillsWord,
    (Regrouped resultType, (Map (Each:$x (ScalarsOf $vector)),
      (arith_mulf:$scaled (spirv_GL_FClamp $x, least, 1), most),
      (Whichever:$whole (EitherWay (NumberOf $scaled)), (math_round $scaled),
                        (math_roundeven $scaled)),
      (ScalarFrom part, (NumberOf (As I32, (arith_fptosi $whole))), (IsPoison $whole))))]>;
  defm NAME : Means<[!cast<Op>("spirv_GL_Unpack" # name)], (ins $word), [
    fillsWord,
    (Map (Each:$n (Regrouped (VectorType (List lanes), part), (List $word))),
      (arith_maximumf (arith_divf (As F32, (toFloat $n)), most), least))]>;
}
defm Packs : Normalised<"Snorm4x8", 4, true>;
defm Packs : Normalised<"Unorm4x8", 4, false>;
defm Packs : Normalised<"Snorm2x16", 2, true>;
defm Packs : Normalised<"Unorm2x16", 2, false>;

#endif
