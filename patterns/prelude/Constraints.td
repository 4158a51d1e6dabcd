// Classes of types, for op signatures and guards. "Like" adds vectors and tensors of the type.
#ifndef SPIRULE_PRELUDE_CONSTRAINTS
#define SPIRULE_PRELUDE_CONSTRAINTS
include "prelude/Analyses.td"

// Declares a test of a type, and defines it by a pattern. Errors say that a type must be `words`.
multiclass TypeClass<dag pattern, string words = ""> {
  let accepts = words in
  def NAME : Fn<[Type], Bool, (ins $type), [(Matches $type, pattern)]>, Cached;
}
// The same, with the pattern applied to the element of a vector or tensor.
multiclass ElementClass<dag pattern, string words = ""> {
  let accepts = !if(!empty(words), "", words # ", or a vector or tensor of them") in
  def NAME : Fn<[Type], Bool, (ins $type), [(Matches (ScalarOf $type), pattern)]>, Cached;
}

defvar integer = (Or (IntType ?), (SignedType ?), (UnsignedType ?));
defvar signless = (Or (IntType ?), IndexType);
defvar floating = (Or (FloatType ?), BF16Type, (NamedFloatType ?, ?));

// Of any signedness, and not `index`.
defm IsInteger : TypeClass<integer, "an integer">;
defm IntegerLike : ElementClass<integer, "an integer">;
// A signless integer or `index`.
defm IsSignless : TypeClass<signless, "a signless integer or index">;
defm SignlessLike : ElementClass<signless, "a signless integer or index">;
defm IsFloat : TypeClass<floating, "a float">;
defm FloatLike : ElementClass<floating, "a float">;
defm BoolLike : ElementClass<I1, "i1">;
defm IsVector : TypeClass<(Or (VectorType ?, ?), (ScalableVectorType ?, ?, ?)), "a vector">;
defm IsMemRef : TypeClass<(MemRefType ?, ?, ?, ?), "a ranked memref">;

#endif
