// Classes of types, for op signatures and guards. "Like" adds vectors and tensors of the type.
#ifndef SPIRULE_PRELUDE_CONSTRAINTS
#define SPIRULE_PRELUDE_CONSTRAINTS
include "prelude/Analyses.td"

// Declares a test of a type, and defines it by a pattern.
multiclass TypeClass<dag pattern> {
  def NAME : Fn<[Type], Bool, (ins $type), [(Matches $type, pattern)]>, Cached;
}
// The same, with the pattern applied to the element of a vector or tensor.
multiclass ElementClass<dag pattern> {
  def NAME : Fn<[Type], Bool, (ins $type), [(Matches (ScalarOf $type), pattern)]>, Cached;
}

defvar integer = (Or (IntType ?), (SignedType ?), (UnsignedType ?));
defvar signless = (Or (IntType ?), IndexType);
defvar floating = (Or (FloatType ?), BF16Type, (NamedFloatType ?, ?));

// Of any signedness, and not `index`.
defm IsInteger : TypeClass<integer>;
defm IntegerLike : ElementClass<integer>;
// A signless integer or `index`.
defm IsSignless : TypeClass<signless>;
defm SignlessLike : ElementClass<signless>;
defm IsFloat : TypeClass<floating>;
defm FloatLike : ElementClass<floating>;
defm BoolLike : ElementClass<I1>;
defm IsVector : TypeClass<(Or (VectorType ?, ?), (ScalableVectorType ?, ?, ?))>;
defm IsMemRef : TypeClass<(MemRefType ?, ?, ?, ?)>;

#endif
