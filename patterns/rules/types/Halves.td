// An emulated f16 by PackHalf2x16 and UnpackHalf2x16. They are exact on a number that an f16 has,
// but a device may take a subnormal for zero, so the bits of one are put in afterwards.
#ifndef SPIRULE_RULES_TYPES_HALVES
#define SPIRULE_RULES_TYPES_HALVES
include "rules/types/FloatFormats.td"
include "rules/vector/Lanes.td"

defvar halfFormat = (Minifloat 5, 10, 15, Specials_IEEE);
defvar twoSingles = (VectorType (List 2), F32);

// The converted f32 in the low half of a converted word.
def LowHalf : Builder<[Value], Value, (ins $word), [
  (Component (As twoSingles, (spirv_GL_UnpackHalf2x16 $word)), 0)]>;

// The two converted f32 in a converted word, each unpacked apart. Mesa 22 takes the upper half for
// 0 when it folds a word that it knows, also from a table or from a store.
def Unpacked : Builder<[Value], Value, (ins $word), [
  (As twoSingles,
      (spirv_CompositeConstruct (LowHalf $word), (LowHalf (spirv_ShiftRightLogical $word, 16))))]>;

// The converted word that `Unpacked` took. It fails on any other value.
def WordUnpacked : Fn<[Value], Value,
    (ins (spirv_VectorShuffle (spirv_GL_UnpackHalf2x16 $word),
                              (spirv_GL_UnpackHalf2x16 (spirv_ShiftRightLogical $word, (Const 16))),
                              (spirv_components (List 0, 2)))), [(Use $word)]>;

// The converted word of two.
def Packed : Builder<[Value], Value, (ins $pair), [(As I32, (spirv_GL_PackHalf2x16 $pair))]>;

// (WithSubnormals unpacked, codes) corrects what was unpacked from the low halves of these i32.
def WithSubnormals : Builder<[Value, Value], Value, (ins (Typed:$unpacked $type), $codes), [
  (arith_andi:$magnitude $codes, 0x7FFF),
  (arith_mulf:$small (As $type, (arith_sitofp $magnitude)), (TwoToThe -24), rearranged),
  (FloatOfWord (arith_ori (WordOfFloat $unpacked),
                          (arith_select (arith_cmpi $magnitude, 0x400, cmpUlt),
                                        (WordOfFloat $small), 0)))]>;

// Whether the first lane of a converted value is an unpacked half.
def StartsUnpacked : Fn<[Value], Bool, (ins $x), [
  (Cond (Matches $x, (Or spirv_CompositeConstruct, spirv_VectorShuffle)),
        (StartsUnpacked (At (OperandsOf $x), 0)),
        (Matches $x, (Or spirv_GL_UnpackHalf2x16,
                         (spirv_CompositeExtract spirv_GL_UnpackHalf2x16))))]>;

// What a converted value was before `WithSubnormals`. It fails on any other.
def WithoutSubnormals : Fn<[Value], Value,
    (ins (spirv_Bitcast (spirv_BitwiseOr (spirv_Bitcast $unpacked), spirv_Select))), [
  (If (StartsUnpacked $unpacked)), (Use $unpacked)]>;

// The magnitude's code where an f32 is a subnormal f16, and 0 elsewhere.
def SubnormalCodes : Builder<[Value], Value, (ins (Typed:$x $type)), [
  (math_absf:$size $x),
  (arith_select:$small (arith_cmpf $size, (TwoToThe -14), cmpOlt), $size, 0),
  (As (WithScalar $type, I32), (arith_fptosi (arith_mulf $small, (TwoToThe 24), rearranged)))]>;

// A converted f32 whose rounding to f16 may be left to the device, without that rounding.
def BeforeQuantizing : Fn<[Value], Value, (ins (spirv_QuantizeToF16 $x)), [(Use $x)]>;

// The code of each lane of a converted f32, unless it is subnormal.
def PackedAlone : Builder<[Value], Values, (ins (Typed:$x $type)), [
  (Map (Each:$i (Range (LaneCount $type))),
       (Packed (Constructed (List (Component $x, $i), (SpirvFloat F32, 0)))))]>;

let group = CompileOnly in {

def DecodeByUnpacking : Rule<(DecodeFloat (Typed:$codes $type), halfFormat), [
  (If (HasLooseFloats)),
  (Map:$lanes (Each:$code (Lanes $codes)), (LowHalf (Lowered $code))),
  (WithSubnormals (FromLanes (WithScalar $type, F32), $lanes), $codes)], [DecodeMinifloat]>;

def EncodeByPacking : Rule<(EncodeFloat (Typed:$x $type), halfFormat), [
  (If (HasLooseFloats)),
  (arith_ori (FromLanes (WithScalar $type, I32), (PackedAlone (Lowered $x))),
             (SubnormalCodes $x))], [EncodeMinifloat]>;
def EncodeQuantized : Rule<(EncodeFloat (Typed:$x $type), halfFormat), [
  (BeforeQuantizing:$unrounded (Lowered $x)),
  (FromLanes (WithScalar $type, I32), (PackedAlone $unrounded))],
  [EncodeMinifloat, EncodeByPacking]>;
def EncodeUnpacked : Rule<(EncodeFloat $x, halfFormat), [
  (Is (WithoutSubnormals (Lowered $x)),
      (spirv_CompositeExtract (spirv_GL_UnpackHalf2x16 $word), (spirv_indices (List 0)))),
  (Lift (WithScalar (TypeOf $x), I32), (ZeroExtendedFrom $word, 16))],
  [EncodeMinifloat, EncodeByPacking, EncodeQuantized]>;

}

#endif
