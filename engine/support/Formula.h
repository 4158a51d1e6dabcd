// An op's meaning in a form that the engine can reason about: a string of steps on a stack. The
// generator writes it from `means`.
#pragma once

namespace spirule::formula {

/// A digit pushes that operand, and `Literal` the number whose code follows, less kLiteralBase. The
/// others are the primitives of the same names, and push what they make of their arguments.
enum Step : char {
  Anything = '?',
  Literal = '#',
  Width = 'w',
  Add = '+',
  Sub = '-',
  Mul = '*',
  Div = '/',
  Rem = '%',
  DivU = 'd',
  RemU = 'r',
  BitAnd = '&',
  BitOr = '|',
  BitXor = '^',
  BitNot = '~',
  Neg = 'n',
  Shl = 'l',
  ShrS = 's',
  ShrU = 'h',
  Signed = 'S',
  Unsigned = 'U',
  Min = 'm',
  Max = 'M',
  MinU = 'k',
  MaxU = 'K',
  Less = '<',
  AtMost = '[',
  LessU = '{',
  Equal = '=',
  Not = '!',
  Cond = ':'
};

inline constexpr int kLiteralBase = 'A', kLeastLiteral = -1, kGreatestLiteral = 32;
/// No formula is longer, or has more operands.
inline constexpr unsigned kMostSteps = 32, kMostOperands = 4;

} // namespace spirule::formula
