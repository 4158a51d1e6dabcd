// The instructions that an optimiser builds.
// RUN: not spirule-tblgen --prove -I %patterns -I %build/td -I %S %s 2> %t.progress > %t
// RUN: FileCheck %s --check-prefix=RIGHT < %t && FileCheck %s < %t
include "Inputs/Trial.td"

defvar bytes = (Typed (VectorType (List 2), I8));
class LaneProduct<Op extend, int i> {
  dag lane =
  (spirv_IMul (extend (spirv_CompositeExtract (And $a, bytes), (spirv_indices (List i)))),
                         (extend (spirv_CompositeExtract (And $b, bytes),
                                                         (spirv_indices (List i)))));
}
multiclass SumAs<Op extend, Op dot>
    : Trial<(spirv_IAdd (And (Typed I32), LaneProduct<extend, 0>.lane), LaneProduct<extend, 1>.lane,
                        OtherAttrs), [(dot $a, $b)]>;

// RIGHT: SignedSum: proved
defm SignedSum : SumAs<spirv_SConvert, spirv_SDot>;
// RIGHT: UnsignedSum: proved
defm UnsignedSum : SumAs<spirv_UConvert, spirv_UDot>;
// CHECK: MixedSum: refuted: the result differs
defm MixedSum : SumAs<spirv_SConvert, spirv_SUDot>;

// CHECK: Saturates: refuted: the result differs
defm Saturates : Trial<(spirv_IAdd (spirv_SDot (Typed:$a I32), $b, (spirv_format $format)),
                                   (Typed:$start I32), OtherAttrs), [
  (spirv_SDotAccSat $a, $b, $start, (spirv_format $format))]>;

// RIGHT: AsField: proved
defm AsField : Trial<(spirv_BitwiseAnd (spirv_ShiftRightLogical (Typed:$x I32), (Const 8)),
                                       (Const 0xFF)), [(spirv_BitFieldUExtract $x, 8, 8)]>;

// -128 comes back as -127.
// CHECK: PacksBack: refuted: the result differs
defm PacksBack : Trial<(spirv_GL_PackSnorm4x8:$op (spirv_GL_UnpackSnorm4x8 (Typed:$x I32))), [
  (Is (TypeOf $op), I32), (Use $x)]>;

// CHECK: {{^}}3 proved, 3 refuted, 0 unproved, 0 out of reach{{$}}
