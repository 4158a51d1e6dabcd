// A small dialect, its lowering to SPIR-V, and one override of a built-in rule.
#ifndef ACME
#define ACME
include "passes/ToSPIRV.td"
include "rules/arith/Floats.td"

def acme : Dialect<"acme">;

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

// The group joins the phase that the compiler runs, and is a pass of its own.
def AcmeToSPIRV : Group { let joins = [Compile]; }
def ConvertAcmeToSPIRV : ConvertPass<"acme", [AcmeToSPIRV]>;

let group = AcmeToSPIRV in {
  // Long vectors and emulated floats are declined here, and come back as values that are native.
  def LowerRelu : Rule<(acme_relu (Typed:$x (Held Holding_Native))), [(spirv_GL_FMax $x, 0)]>;

  // A rule may build arith ops, which are lowered in their turn.
  def LowerHash : Rule<(acme_hash (acme_name $name)), [
    (arith_constant (value (IntAttr I32, (Signed (Fnv1a $name), 32))))]>;
}

// For a device that multiplies faster than it negates.
let group = ArithToSPIRV in
def NegateByMultiplying : Rule<(arith_negf (Typed:$x F32), (fastmath ?)), [(spirv_FMul $x, -1)],
                               [LowerNegF]>;

#endif
