// The complex dialect: arithmetic on pairs of floats.
#ifndef SPIRULE_OPS_COMPLEX
#define SPIRULE_OPS_COMPLEX
include "ops/Arith.td"

def complex : Dialect<"complex">;

defvar complexOfFloats = (ComplexType IsFloat);

// The type of a complex number's parts.
def PartType : Fn<[Type], Type, (ins (ComplexType $part)), [(Use $part)]>;

def complex_constant : Op<complex, "constant", (ins), (outs (ComplexType ?):$complex), [value],
                          [Pure, ConstantLike]> {
  let format = "$value attr-dict `:` type($complex)";
  let verify = [
    (Needs "a value of two numbers with the type of its parts",
           (Is value, (ArrayAttr (List $real, $imaginary))),
           (Is $real, (Or (FloatAttr ?, ?), (IntAttr ?, ?))),
           (Is $imaginary, (Or (FloatAttr ?, ?), (IntAttr ?, ?))),
           (Eq (LiteralType $real), (PartType (TypeOf $complex))),
           (Eq (LiteralType $imaginary), (PartType (TypeOf $complex))))];
  let resultNames = ["cst"];
}

def complex_create : Op<complex, "create", (ins IsFloat:$real, (TypeOf $real):$imaginary),
                        (outs (ComplexType (TypeOf $real)):$complex), [], [Pure]> {
  let format = "$real `,` $imaginary attr-dict `:` type($complex)";
}

// The bits of a scalar or a complex number.
def NumberBits : Fn<[Type], Int>;
def NumberBitsOfScalar : Rule<(NumberBits (Or:$type IsInteger, IsFloat)), [(BitWidth $type)]>;
def NumberBitsOfComplex
    : Rule<(NumberBits (ComplexType $part)), [(Mul 2, (BitWidth $part))], [NumberBitsOfScalar]>;

def complex_bitcast : Op<complex, "bitcast", (ins ?:$operand), (outs ?:$result), [], [Pure]> {
  let format = "$operand attr-dict `:` type($operand) `to` type($result)";
  let verify = [
    (Needs "a complex number on just one side",
           (Or (Eq (TypeOf $operand), (TypeOf $result)),
               (Ne (Matches (TypeOf $operand), (ComplexType ?)),
                   (Matches (TypeOf $result), (ComplexType ?))))),
    (Needs "a result as wide as its operand",
           (Eq (NumberBits (TypeOf $operand)), (NumberBits (TypeOf $result))))];
}

class ComplexUnary<string name, dag results>
    : Op<complex, name, (ins complexOfFloats:$complex), results, [fastmath], [Pure]> {
  let format = "$complex" # !cast<string>(fastMathSyntax) # " attr-dict `:` type($complex)";
}
foreach name = ["abs", "angle"] in
  def complex_ # name : ComplexUnary<name, (outs (PartType (TypeOf $complex)):$result)>;
def complex_re : ComplexUnary<"re", (outs (PartType (TypeOf $complex)):$real)>;
def complex_im : ComplexUnary<"im", (outs (PartType (TypeOf $complex)):$imaginary)>;
foreach name = ["conj", "cos", "exp", "expm1", "log", "log1p", "neg", "rsqrt", "sign", "sin",
                "sqrt", "tan", "tanh"] in
  def complex_ # name : ComplexUnary<name, (outs (TypeOf $complex):$result)>;

foreach name = ["add", "atan2", "div", "mul", "pow", "sub"] in
  def complex_ # name : Op<complex, name, (ins complexOfFloats:$lhs, (TypeOf $lhs):$rhs),
                           (outs (TypeOf $lhs):$result), [fastmath], [Pure]> {
    let format = "$lhs `,` $rhs" # !cast<string>(fastMathSyntax) # " attr-dict `:` type($result)";
  }

def complex_powi : Op<complex, "powi", (ins complexOfFloats:$lhs, (IntType ?):$rhs),
                      (outs (TypeOf $lhs):$result), [fastmath], [Pure]> {
  let format = "$lhs `,` $rhs" # !cast<string>(fastMathSyntax) #
             " attr-dict `:` type($result) `,` type($rhs)";
  let keepsEmptyMasks = true;
}

foreach name = ["eq", "neq"] in
  def complex_ # name : Op<complex, name, (ins complexOfFloats:$lhs, (TypeOf $lhs):$rhs),
                           (outs I1:$result), [], [Pure]> {
    let format = "$lhs `,` $rhs attr-dict `:` type($lhs)";
  }

#endif
