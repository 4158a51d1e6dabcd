// Keeps the roundings of floats. WGSL has no NoContraction, and lets a driver fuse and regroup.
// It cannot do so across a step that depends on a number that it does not know.
#ifndef SPIRULE_RULES_WEBGPU_ORDER
#define SPIRULE_RULES_WEBGPU_ORDER
include "rules/gpu/Ids.td"
include "rules/webgpu/Floats.td"

def WebGPUOrder : Group<[WebGPUForms]>;

// 0 in each lane of a converted i32 type, since no dispatch is 2^31 workgroups deep.
def UnknownZero : Builder<[Type], Value, (ins $type), [
  (spirv_ShiftRightLogical:$zero
    (Component (BuiltInValue "NumWorkgroups", (VectorType (List 3), I32)), 2), 31),
  (Constructed (Repeat $zero, (LaneCount $type)))]>, Hoisted;

// The same converted float.
def Disguised : Builder<[Value], Value>;
def DisguisedSingle : Rule<(Disguised (Typed:$x (Or:$type F32, (VectorType ?, F32)))), [
  (CastBits $type, (spirv_BitwiseOr (BitsOfSingle $x), (UnknownZero (WithScalar $type, I32))))]>;
def DisguisedHalf : Rule<(Disguised (Typed:$x (Or:$type F16, (VectorType ?, F16)))), [
  (UnknownZero:$zero (WithScalar $type, I32)),
  (spirv_Select (spirv_IEqual $zero, 0), $x, (FloatFromSingleBits $type, $zero))]>;

// A driver would take a product with 0 for 0, and a sum with it for the other term.
def DisguisedIfZero : Builder<[Value], Value, (ins $x), [
  (Cond (OrElse (Any (Each:$n (SingleBitsIn (ConstAttr $x))), (Eq (BitAnd $n, 0x7FFFFFFF), 0)),
                false), (Disguised $x), $x)]>;

defvar isMarked = (If (Ne (Lookup (AttrsOf $op), "no_contraction"), Absent));
defvar firstKept = (DisguisedIfZero $a);
defvar secondKept = (DisguisedIfZero $b);

let group = WebGPUOrder in {

foreach name = ["FConvert", "GL_Exp", "GL_Exp2", "GL_Log", "GL_Log2"] in {
  defvar op = !cast<Op>("spirv_" # name);
  def Keep # name
      : Rule<(op:$op $a, OtherAttrs), [isMarked, (Disguised (As (TypeOf $op), (op $a)))]>;
}
foreach name = ["FAdd", "FSub", "FMul", "FDiv", "GL_Pow"] in {
  defvar op = !cast<Op>("spirv_" # name);
  def Keep # name
      : Rule<(op:$op $a, $b, OtherAttrs), [isMarked, (Disguised (op firstKept, secondKept))]>;
}
def KeepGL_Fma : Rule<(spirv_GL_Fma:$op $a, $b, $c, OtherAttrs), [
  isMarked, (Disguised (spirv_GL_Fma firstKept, secondKept, (DisguisedIfZero $c)))]>;

}

#endif
