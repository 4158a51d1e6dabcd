// A small dialect, its lowering to SPIR-V, and one override of a built-in rule.
#ifndef ACME
#define ACME
include "passes/ToSPIRV.td"
include "rules/arith/Floats.td"

// Syntax.cpp defines the directive.
def acme : Dialect<"acme"> { let directives = ["Tolerance"]; }

// The greater of a float and zero.
def acme_relu : Op<acme, "relu", (ins FloatLike:$x), (outs (TypeOf $x):$result), [],
                   [Pure, Elementwise]> {
  let format = "$x attr-dict `:` type($result)";
}

// The hash of a name, which is known at compile time.
def acme_name : StrKey<"name">, Required;
def acme_hash : Op<acme, "hash", (ins), (outs I32:$result), [acme_name], [Pure]> {
  let format = "$name attr-dict";
}

// Primitives.cpp defines it.
def Fnv1a : Prim<[Str], Int>;

// `!acme.interval<f32>`: a number that is known only to lie between two bounds.
def IntervalType : Ctor<(fields Type:$bound), Type> {
  let mnemonic = "acme.interval";
  let format = "`<` $bound `>`";
  let verify = [(Needs "bounds that are floats", (IsFloat $bound))];
}

// `#acme.linear<0.5, 3>`: the function 0.5 * x + 3.
def LinearAttr : Ctor<(fields Float:$slope, Float:$offset), Attribute> {
  let mnemonic = "acme.linear";
  let format = "`<` $slope `,` $offset `>`";
}

// The interval around a number.
def acme_tolerance : FloatKey<"tolerance">;
def acme_around : Op<acme, "around", (ins IsFloat:$x), (outs (IntervalType (TypeOf $x)):$result),
                     [acme_tolerance], [Pure]> {
  let format = "$x custom<Tolerance>($tolerance) attr-dict `:` type($x)";
  let verify = [(Needs "a tolerance of 0 or more", (FloatAtMost 0, acme_tolerance))];
}

// What a linear function makes of an interval.
def acme_function : AnyKey<"function">, Required;
def acme_map : Op<acme, "map", (ins IntervalType:$x), (outs (TypeOf $x):$result), [acme_function],
                  [Pure]> {
  let format = "$x `by` $function attr-dict `:` type($x)";
  let verify = [(Needs "an #acme.linear, not {function}", (Is acme_function, LinearAttr))];
}

// The upper bound of an interval.
def BoundOf : Fn<[Type], Type, (ins (IntervalType $bound)), [(Use $bound)]>;
def acme_upper : Op<acme, "upper", (ins IntervalType:$x), (outs (BoundOf (TypeOf $x)):$result), [],
                    [Pure]> {
  let format = "$x attr-dict `:` type($x)";
}

// An interval becomes two values, its lower and its upper bound.
def ConvertInterval : Rule<(Convert (IntervalType $bound)), [(PackType (List $bound, $bound))]>;

// The group joins the phase that the compiler runs, and is a pass of its own.
def AcmeToSPIRV : Group { let joins = [Compile]; }
def ConvertAcmeToSPIRV : ConvertPass<"acme", [AcmeToSPIRV]>;

let group = AcmeToSPIRV in {
  // Long vectors and emulated floats are declined here, and come back as values that are native.
  def LowerRelu : Rule<(acme_relu (Typed:$x (Held Holding_Native))), [(spirv_GL_FMax $x, 0)]>;

  // A rule may build arith ops, which are lowered in their turn.
  def LowerHash : Rule<(acme_hash (acme_name $name)), [
    (arith_constant (value (IntAttr I32, (Signed (Fnv1a $name), 32))))]>;

  def LowerAround : Rule<(acme_around:$op $x, (acme_tolerance $tolerance)), [
    (Pack (TypeOf $op), (List (arith_subf $x, $tolerance), (arith_addf $x, $tolerance)))]>;

  // A falling function swaps the bounds.
  def LowerMap : Rule<(acme_map:$op $x, (acme_function (LinearAttr $slope, $offset))), [
    (Map:$bounds (Each:$bound (Parts $x)), (arith_addf (arith_mulf $bound, $slope), $offset)),
    (Pack (TypeOf $op), (Cond (FloatLess $slope, 0), (Reverse $bounds), $bounds))]>;

  def LowerUpper : Rule<(acme_upper $x), [(At (Parts $x), 1)]>;
}

// For a device that multiplies faster than it negates.
let group = ArithToSPIRV in
def NegateByMultiplying : Rule<(arith_negf (Typed:$x F32), (fastmath ?)), [(spirv_FMul $x, -1)],
                               [LowerNegF]>;

#endif
