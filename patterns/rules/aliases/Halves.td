// Views of f16 on other cells, by way of f32, for a target that cannot bitcast a pair of halves.
#ifndef SPIRULE_RULES_ALIASES_HALVES
#define SPIRULE_RULES_ALIASES_HALVES
include "rules/aliases/Accesses.td"
include "rules/requirements/Needs.td"

def UnpacksHalves : Fn<[], Bool, (ins), [
  (Or IsWebGPU,
      (And (Ne (ThisTarget), Absent), (Not (Meets (NeedCapability Capability_Float16)))))]>;

// (PackedAs leaf, spacing, alignment, cell) is the integer in which halves move. It fails on
// anything else.
def PackedAs : Fn<[Type, Int, Int, Type], Type>;
def HalfAsShort : Rule<(PackedAs F16, ?, ?, (Not F16)), [(If UnpacksHalves), (Use I16)]>;
def HalvesAsWords
    : Rule<(PackedAs (VectorType (List (Or 2, 4)), F16), $spacing, $alignment, (Not F16)), [
  (If UnpacksHalves, (AtMost 0, $spacing), (Eq (Rem $alignment, 4), 0)), (Use I32)]>;

// (MovedAs leaf, spacing, alignment, cell, copied) is what a cell must serve for. Unpacking may
// flush a subnormal as a conversion may, so it is not for halves that are copied, if anything else
// will do. Nor can halves carry other bits through it.
def MovedAs : Fn<[Type, Int, Int, Type, Bool], Type,
    (ins $leaf, $spacing, $alignment, $cell, $copied), [
  (Unless (And IsWebGPU, (Eq $cell, F16), (Ne (ScalarOf $leaf), F16))),
  (Cond (And $copied, (Not IsWebGPU)), $leaf,
        (OrElse (PackedAs $leaf, $spacing, $alignment, $cell), $leaf))]>, Hook;

defvar singlePair = (VectorType (List 2), F32);
defvar inWords = [
  (ViewedType:$type $place),
  (Is (PackedAs $type, (alias_spacing $place), (AlignmentOfPlace $place), (CanonicalCell $place)),
      I32),
  (Range:$words (Div (SpirvLaneCount $type), 2)), (WithScalar:$singles $type, F32)];
defvar placeOfWord = (MovedPlace $place, I32, 0, (Mul $n, 4));

def UnpackHalfInWord : Rule<(NumberInWord F16, (Typed:$word I32)), [
  (If UnpacksHalves),
  (As F16, (spirv_FConvert (LanesFrom (As singlePair, (spirv_GL_UnpackHalf2x16 $word)), 0, 1)))]>;
def PackHalfInWord : Rule<(BitsInWord (Typed:$value F16)), [
  (If UnpacksHalves),
  (As I32, (spirv_GL_PackHalf2x16
    (ComposedOf singlePair, (List (As F32, (spirv_FConvert $value)), (SpirvFloat F32, 0)))))]>;

def LoadHalvesInWords : Rule<(LoadByRoute ?, $place, $access), inWords # [
  (As $type, (spirv_FConvert (ComposedOf $singles, (Map (Each:$n $words),
    (As singlePair, (spirv_GL_UnpackHalf2x16 (LoadView placeOfWord, $access)))))))],
  [LoadViewElements, LoadViewParts, LoadViewCell, LoadViewCells, LoadViewBits]>;
def StoreHalvesInWords : Rule<(StoreByRoute ?, $place, $value, $access), inWords # [
  (As:$wide $singles, (spirv_FConvert $value)),
  (Fold (From:$_last $value), (Each:$n $words),
    (StoreView placeOfWord, (As I32, (spirv_GL_PackHalf2x16 (LanesFrom $wide, (Mul $n, 2), 2))),
               $access))],
  [StoreViewElements, StoreViewParts, StoreViewCell, StoreViewCells, StoreViewBits]>;

#endif
