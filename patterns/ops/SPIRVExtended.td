// The ops of the extended instruction sets GLSL.std.450 and OpenCL.std.
#ifndef SPIRULE_OPS_SPIRV_EXTENDED
#define SPIRULE_OPS_SPIRV_EXTENDED
include "ops/SPIRVBase.td"

// `set` is "GL" or "CL". `encoding` names the set, and `opcode` is the number within it.
class SpirvSetOp<string set, string mnemonic, dag operands, dag results,
                 list<Trait> traits = [Pure, Elementwise]>
    : SpirvOp<set # "." # mnemonic, operands, results, [], traits,
              !if(!eq(set, "GL"), "GLSL_", "OpenCL_") # mnemonic> {
  let encoding = !if(!eq(set, "GL"), "GLSL.std.450", "OpenCL.std");
}

class SpirvSetUnary<string set, string mnemonic, Fn takes, list<Trait> traits = [Pure, Elementwise]>
    : SpirvSetOp<set, mnemonic, (ins takes:$operand), (outs (TypeOf $operand):$result), traits> {
  let format = "$operand `:` type($operand) attr-dict";
}
class SpirvSetBinary<string set, string mnemonic, Fn takes,
                     list<Trait> traits = [Pure, Elementwise]>
    : SpirvSetOp<set, mnemonic, (ins takes:$lhs, (TypeOf $lhs):$rhs), (outs (TypeOf $lhs):$result),
                 traits> {
  let format = "$lhs `,` $rhs attr-dict `:` type($result)";
}
class SpirvSetTernary<string set, string mnemonic, Fn takes>
    : SpirvSetOp<set, mnemonic, (ins takes:$x, (TypeOf $x):$y, (TypeOf $x):$z),
                 (outs (TypeOf $x):$result)> {
  let format = "$x `,` $y `,` $z attr-dict `:` type($result)";
}

//===- Integers -------------------------------------------------------------------------------===//

defvar lhsBelowRhs = (LessU (Unsigned $lhs, Width), (Unsigned $rhs, Width));
defvar highestBit = (Sub 63, (LeadingZeros (Unsigned $operand, Width)));

class SpirvExtremum<string set, string mnemonic, dag meaning>
    : SpirvSetBinary<set, mnemonic, SpirvInts, [Pure, Elementwise, Commutes]> {
  let means = meaning;
}
class SpirvSetCount<string set, string mnemonic, dag meaning>
    : SpirvSetUnary<set, mnemonic, SpirvInts> { let means = meaning; }

def spirv_GL_SMin : SpirvExtremum<"GL", "SMin", (Min $lhs, $rhs)>;
def spirv_GL_SMax : SpirvExtremum<"GL", "SMax", (Max $lhs, $rhs)>;
def spirv_GL_UMin : SpirvExtremum<"GL", "UMin", (Cond lhsBelowRhs, $lhs, $rhs)>;
def spirv_GL_UMax : SpirvExtremum<"GL", "UMax", (Cond lhsBelowRhs, $rhs, $lhs)>;
def spirv_CL_s_min : SpirvExtremum<"CL", "s_min", (Min $lhs, $rhs)>;
def spirv_CL_s_max : SpirvExtremum<"CL", "s_max", (Max $lhs, $rhs)>;
def spirv_CL_u_min : SpirvExtremum<"CL", "u_min", (Cond lhsBelowRhs, $lhs, $rhs)>;
def spirv_CL_u_max : SpirvExtremum<"CL", "u_max", (Cond lhsBelowRhs, $rhs, $lhs)>;

class SpirvUpperProduct<string mnemonic, Fn upper>
    : SpirvSetBinary<"CL", mnemonic, SpirvInts, [Pure, Elementwise, Commutes]>, BeyondMLIR {
  let means = (upper $lhs, $rhs, Width);
}
def spirv_CL_s_mul_hi : SpirvUpperProduct<"s_mul_hi", UpperProductS>;
def spirv_CL_u_mul_hi : SpirvUpperProduct<"u_mul_hi", UpperProductU>;

def spirv_GL_SAbs : SpirvSetCount<"GL", "SAbs", (Max $operand, (Neg $operand))>;
def spirv_CL_s_abs : SpirvSetCount<"CL", "s_abs", (Max $operand, (Neg $operand))>;
def spirv_GL_SSign : SpirvSetCount<"GL", "SSign", (Max -1, (Min $operand, 1))>;
def spirv_GL_FindILsb
    : SpirvSetCount<"GL", "FindILsb", (Cond (Eq $operand, 0), -1, (TrailingZeros $operand))>;
let verify = [(Needs "integers of 32 bits", (Eq (BitWidth (TypeOf $operand)), 32))] in {
  def spirv_GL_FindUMsb : SpirvSetCount<"GL", "FindUMsb", highestBit>;
  def spirv_GL_FindSMsb : SpirvSetCount<"GL", "FindSMsb",
      (Sub 63, (LeadingZeros (BitXor $operand, (ShrS $operand, 63))))>;
}
def spirv_CL_clz : SpirvSetCount<"CL", "clz", (Sub (Sub Width, 1), highestBit)>, BeyondMLIR;
def spirv_CL_ctz : SpirvSetCount<"CL", "ctz", (Min (TrailingZeros $operand), Width)>, BeyondMLIR;

def spirv_GL_SClamp : SpirvSetTernary<"GL", "SClamp", SpirvInts> {
  let means = (Min (Max $x, $y), $z);
  let poison = (Less $z, $y);
}
// Sign extension keeps the unsigned order.
def spirv_GL_UClamp : SpirvSetTernary<"GL", "UClamp", SpirvInts> {
  let means = (Cond (LessU $x, $y), $y, (Cond (LessU $z, $x), $z, $x));
  let poison = (LessU $z, $y);
}

//===- GLSL.std.450 floats --------------------------------------------------------------------===//

// The set has its transcendental functions at 16 and 32 bits only.
defm SpirvShortFloats : SpirvLanes<(FloatType (Or 16, 32)), "f16 or f32">;

foreach mnemonic = ["Ceil", "FAbs", "FSign", "Floor", "Fract", "InverseSqrt", "Round", "RoundEven",
                    "Sqrt"] in
  def spirv_GL_ # mnemonic : SpirvSetUnary<"GL", mnemonic, SpirvFloats>;
foreach mnemonic = ["Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Cos", "Cosh", "Exp", "Exp2",
                    "Log", "Log2", "Sin", "Sinh", "Tan", "Tanh"] in
  def spirv_GL_ # mnemonic : SpirvSetUnary<"GL", mnemonic, SpirvShortFloats>;
foreach mnemonic = ["FMax", "FMin"] in
  def spirv_GL_ # mnemonic : SpirvSetBinary<"GL", mnemonic, SpirvFloats>;
foreach mnemonic = ["FClamp", "Fma"] in
  def spirv_GL_ # mnemonic : SpirvSetTernary<"GL", mnemonic, SpirvFloats>;
def spirv_GL_Pow : SpirvSetBinary<"GL", "Pow", SpirvShortFloats>;

def spirv_GL_Trunc : SpirvSetUnary<"GL", "Trunc", SpirvFloats>, BeyondMLIR;
def spirv_GL_Atan2 : SpirvSetBinary<"GL", "Atan2", SpirvShortFloats>, BeyondMLIR;
foreach mnemonic = ["NMax", "NMin"] in
  def spirv_GL_ # mnemonic : SpirvSetBinary<"GL", mnemonic, SpirvFloats>, BeyondMLIR;

def spirv_GL_FMix : SpirvSetOp<"GL", "FMix", (ins SpirvFloats:$x, (TypeOf $x):$y, (TypeOf $x):$a),
                               (outs (TypeOf $x):$result)> {
  let format = "attr-dict $x `:` type($x) `,` $y `:` type($y) `,` $a "
               "`:` type($a) `->` type($result)";
}
def spirv_GL_Ldexp
    : SpirvSetOp<"GL", "Ldexp", (ins SpirvFloats:$x, SpirvInts:$exp), (outs (TypeOf $x):$y)> {
  let format = "attr-dict $x `:` type($x) `,` $exp `:` type($exp) `->` type($y)";
  let verify = [
    (Needs "operands with as many lanes",
           (Eq (SpirvLaneCount (TypeOf $x)), (SpirvLaneCount (TypeOf $exp))))];
}

let format = "attr-dict $operand `:` type($operand) `->` type($result)" in {
  def spirv_GL_FrexpStruct
      : SpirvSetOp<"GL", "FrexpStruct", (ins SpirvFloats:$operand),
                   (outs (StructType ?, (List (TypeOf $operand), SpirvInts), ?, ?):$result),
                   [Pure]>;
  foreach lanes = [2, 4] in {
    defvar packing = !if(!eq(lanes, 2), "Half2x16", "Snorm4x8");
    def spirv_GL_Pack # packing
        : SpirvSetOp<"GL", "Pack" # packing, (ins (VectorType (List lanes), F32):$operand),
                     (outs spirvInt32:$result), [Pure]>;
    def spirv_GL_Unpack # packing
        : SpirvSetOp<"GL", "Unpack" # packing, (ins spirvInt32:$operand),
                     (outs (VectorType (List lanes), F32):$result), [Pure]>;
  }
}

def spirv_GL_Normalize : SpirvSetUnary<"GL", "Normalize", SpirvFloats, [Pure]>;
foreach mnemonic = ["Cross", "Reflect"] in
  def spirv_GL_ # mnemonic : SpirvSetBinary<"GL", mnemonic, SpirvFloats, [Pure]>;
def spirv_GL_Length : SpirvSetOp<"GL", "Length", (ins SpirvFloats:$operand),
                                 (outs (ScalarOf (TypeOf $operand)):$result), [Pure]> {
  let format = "$operand attr-dict `:` type($operand) `->` type($result)";
}
def spirv_GL_Distance : SpirvSetOp<"GL", "Distance", (ins SpirvFloats:$p0, (TypeOf $p0):$p1),
                                   (outs (ScalarOf (TypeOf $p0)):$result), [Pure]> {
  let format = "operands attr-dict `:` type($p0) `,` type($p1) `->` type($result)";
}

//===- OpenCL.std floats ----------------------------------------------------------------------===//

foreach mnemonic = ["acos", "acosh", "asin", "asinh", "atan", "atanh", "ceil", "cos", "cosh", "erf",
                    "exp", "fabs", "floor", "log", "rint", "round", "rsqrt", "sin", "sinh", "sqrt",
                    "tan", "tanh"] in
  def spirv_CL_ # mnemonic : SpirvSetUnary<"CL", mnemonic, SpirvFloats>;
foreach mnemonic = ["atan2", "fmax", "fmin", "pow"] in
  def spirv_CL_ # mnemonic : SpirvSetBinary<"CL", mnemonic, SpirvFloats>;
foreach mnemonic = ["fma", "mix"] in
  def spirv_CL_ # mnemonic : SpirvSetTernary<"CL", mnemonic, SpirvFloats>;

foreach mnemonic = ["cbrt", "erfc", "exp2", "expm1", "log10", "log1p", "log2", "trunc"] in
  def spirv_CL_ # mnemonic : SpirvSetUnary<"CL", mnemonic, SpirvFloats>, BeyondMLIR;
foreach mnemonic = ["cos", "exp", "exp2", "log", "log10", "log2", "rsqrt", "sin", "sqrt", "tan"] in
  def spirv_CL_native_ # mnemonic
      : SpirvSetUnary<"CL", "native_" # mnemonic, SpirvFloats>, BeyondMLIR;
foreach mnemonic = ["copysign", "fmod"] in
  def spirv_CL_ # mnemonic : SpirvSetBinary<"CL", mnemonic, SpirvFloats>, BeyondMLIR;

def spirv_CL_printf
    : SpirvSetOp<"CL", "printf", (ins SpirvPointer:$format, (Variadic SpirvType):$arguments),
                 (outs SpirvInteger:$result), []> {
  let format = "$format ($arguments^)? attr-dict `:` type($format) (`,` type($arguments)^)? "
               "`->` type($result)";
}

#endif
