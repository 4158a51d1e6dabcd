// The math dialect.
#ifndef SPIRULE_OPS_MATH
#define SPIRULE_OPS_MATH
include "ops/Arith.td"

def math : Dialect<"math">;

defvar mathFlagsFormat = " (`fastmath` `` $fastmath^)? attr-dict `:` ";

class MathFloatOp<string name, dag operands, dag results, string syntax, string types>
    : Op<math, name, operands, results, [fastmath], [Pure, Elementwise]> {
  let format = syntax # !cast<string>(mathFlagsFormat) # types;
}

foreach name = ["absf", "acos", "acosh", "asin", "asinh", "atan", "atanh", "cbrt", "ceil", "cos",
                "cosh", "erf", "erfc", "exp", "exp2", "expm1", "floor", "log", "log10", "log1p",
                "log2", "round", "roundeven", "rsqrt", "sin", "sinh", "sqrt", "tan", "tanh",
                "trunc"] in
  def math_ # name : MathFloatOp<name, (ins FloatLike:$operand), (outs (TypeOf $operand):$result),
                                 "$operand", "type($result)">;

foreach name = ["atan2", "copysign", "powf"] in
  def math_ # name : MathFloatOp<name, (ins FloatLike:$lhs, (TypeOf $lhs):$rhs),
                                 (outs (TypeOf $lhs):$result), "$lhs `,` $rhs", "type($result)">;

def math_fma : MathFloatOp<"fma", (ins FloatLike:$a, (TypeOf $a):$b, (TypeOf $a):$c),
                           (outs (TypeOf $a):$result), "$a `,` $b `,` $c", "type($result)">;

def math_clampf
    : MathFloatOp<"clampf", (ins FloatLike:$value, (TypeOf $value):$min, (TypeOf $value):$max),
                  (outs (TypeOf $value):$result), "$value `to` ` ` `[` $min `,` $max `]`",
                  "type($result)">;

def math_sincos : MathFloatOp<"sincos", (ins FloatLike:$operand),
                              (outs (TypeOf $operand):$sin, (TypeOf $operand):$cos), "$operand",
                              "type($operand)">;

def math_fpowi : MathFloatOp<"fpowi", (ins FloatLike:$lhs, SignlessLike:$rhs),
                             (outs (TypeOf $lhs):$result), "$lhs `,` $rhs",
                             "type($lhs) `,` type($rhs)"> {
  let verify = [
    (Needs "operands of one shape",
           (Eq (WithScalar (TypeOf $lhs), I1), (WithScalar (TypeOf $rhs), I1)))];
}

foreach name = ["isfinite", "isinf", "isnan", "isnormal"] in
  def math_ # name : Op<math, name, (ins FloatLike:$operand),
                        (outs (WithScalar (TypeOf $operand), I1):$result), [fastmath],
                        [Pure, Elementwise]> {
    let format = "$operand attr-dict `:` type($operand)";
  }

class MathIntegerOp<string name, dag meaning>
    : Op<math, name, (ins SignlessLike:$operand), (outs (TypeOf $operand):$result), [],
         [Pure, Elementwise]> {
  let format = "$operand attr-dict `:` type($result)";
  let means = meaning;
}

def math_absi : MathIntegerOp<"absi", (Cond (Less $operand, 0), (Neg $operand), $operand)>;
def math_ctlz
    : MathIntegerOp<"ctlz", (Sub (LeadingZeros (Unsigned $operand, Width)), (Sub 64, Width))>;
def math_cttz : MathIntegerOp<"cttz", (Min (TrailingZeros $operand), Width)>;
def math_ctpop : MathIntegerOp<"ctpop", (PopCount (Unsigned $operand, Width))>;

def math_ipowi : Op<math, "ipowi", (ins SignlessLike:$lhs, (TypeOf $lhs):$rhs),
                    (outs (TypeOf $lhs):$result), [], [Pure, Elementwise]> {
  let format = "$lhs `,` $rhs attr-dict `:` type($result)";
}

#endif
