// The primitives that know no dialect.
#ifndef SPIRULE_PRELUDE_PRIMITIVES
#define SPIRULE_PRELUDE_PRIMITIVES
include "prelude/Builtin.td"

class Small<list<Sort> params, Sort result> : Prim<params, result>, InHeader;

//===- Integers -------------------------------------------------------------------------------===//

// A shift by 64 or more gives what a shift by one, that many times, would.
foreach name = ["Add", "Sub", "Mul", "Min", "Max", "BitAnd", "BitOr", "BitXor", "Shl", "ShrS",
                "ShrU", "MulHighS", "MulHighU"] in
  def name : Small<[Int, Int], Int>;
// Division rounds toward zero, and fails on a divisor of 0.
foreach name = ["Div", "Rem", "DivU", "RemU"] in def name : Small<[Int, Int], Int>, Partial;
foreach name = ["Less", "AtMost", "LessU"] in def name : Small<[Int, Int], Bool>;
foreach name = ["Neg", "BitNot", "PopCount", "LeadingZeros", "TrailingZeros"] in
  def name : Small<[Int], Int>;
// The number whose lowest so many bits are set.
def LowMask : Small<[Int], Int>;
// (Signed n, width) and (Unsigned n, width) extend the lowest `width` bits of n.
foreach name = ["Signed", "Unsigned"] in def name : Small<[Int, Int], Int>;
// Whether a mask has any bit of another.
def Has : Small<[AnySort, AnySort], Bool>;
def Union : Small<[AnySort, AnySort], AnySort>;
def Without : Small<[AnySort, AnySort], AnySort>;

//===- Floats and strings ---------------------------------------------------------------------===//

// The encoding of the float type's nearest value, and back.
def FloatBits : Prim<[Type, Float], Int>, Partial;
def FloatFromBits : Prim<[Type, Int], Float>, Partial;
def FloatOfInt : Small<[Int], Float>;
// As IEEE 754 has them for doubles.
foreach name = ["Add", "Sub", "Mul", "Div"] in def "Float" # name : Prim<[Float, Float], Float>;
foreach name = ["Less", "AtMost"] in def "Float" # name : Prim<[Float, Float], Bool>;
// FloatRound gives the nearest integer, and of two the even one.
foreach name = ["Neg", "Abs", "Sqrt", "Floor", "Round"] in
  def "Float" # name : Prim<[Float], Float>;
// Rounds toward zero. Fails on a NaN, and where the result is no Int.
def IntOfFloat : Prim<[Float], Int>, Partial;
def Join : Prim<[ListOf<Str>], Str>;
def StartsWith : Prim<[Str, Str], Bool>;
def Decimal : Prim<[Int], Str>;

//===- Lists ----------------------------------------------------------------------------------===//

defvar AnyList = ListOf<AnySort>;
def Length : Small<[AnyList], Int>;
// From 0.
def At : Small<[AnyList, Int], AnySort>, Partial;
def Last : Small<[AnyList], AnySort>, Partial;
// The first so many, and all but those.
def Take : Small<[AnyList, Int], AnyList>, Partial;
def Drop : Small<[AnyList, Int], AnyList>, Partial;
def Concat : Small<[AnyList, AnyList], AnyList>;
def Reverse : Small<[AnyList], AnyList>;
// (Repeat item, count)
def Repeat : Small<[AnySort, Int], AnyList>, Partial;
// (Replace list, index, item)
def Replace : Small<[AnyList, Int, AnySort], AnyList>, Partial;
// (Refill flags, list, items) has the next of the items in the place of each flagged element.
def Refill : Small<[ListOf<Bool>, AnyList, AnyList], AnyList>, Partial;
def Contains : Small<[AnyList, AnySort], Bool>;
def AllDiffer : Prim<[Ints], Bool>;
def IndexOf : Small<[AnyList, AnySort], Int>, Partial;
// 0 up to, and without, the argument. Like Repeat, it fails above 2^20.
def Range : Small<[Int], Ints>, Partial;
// Fails on overflow, and if any is Dynamic.
def Product : Small<[Ints], Int>, Partial;

//===- Types and attributes -------------------------------------------------------------------===//

// The element of a vector or tensor; any other type is its own.
def ScalarOf : Small<[Type], Type>;
// The vector or tensor of the same shape with another element; for any other type, that element.
def WithScalar : Small<[Type, Type], Type>;
// Of an integer or a float, or of a vector's element. Fails on `index`.
def BitWidth : Small<[Type], Int>, Partial;
// Absent if the dictionary has no such entry.
def Lookup : Prim<[Attribute, Str], Attribute>;
// The dictionary with one entry set, or removed if the value is Absent.
def WithEntry : Prim<[Attribute, Str, Attribute], Attribute>;
// An IntAttr or FloatAttr, or for a vector or tensor a DenseAttr with that in every element.
def IntOfType : Prim<[Type, Int], Attribute>, Partial;
def FloatOfType : Prim<[Type, Float], Attribute>, Partial;
// A DenseAttr, in normal form, from all its elements; and all the elements of one.
def DenseOf : Prim<[Type, Ints], Attribute>;
def ElementsOf : Prim<[Attribute], Ints>, Partial;

//===- Reading the IR -------------------------------------------------------------------------===//

// Of a value of the source, its type before conversion.
def TypeOf : Small<[Value], Type>;
// `(Typed:$v $t)` matches a value and its type.
def Typed : Small<[Value], Type>, View;
def TypesOf : Prim<[Values], Types>;
// Whether two lists are equally long, with one type at each place.
def SameTypes : Prim<[Values, Values], Bool>;
// `(Const $n)` matches an integer constant, or a vector of one, as an IntAttr holds it.
def Const : Small<[Value], Int>, Partial, View;
def ConstFloat : Prim<[Value], Float>, Partial, View;
// `(ConstAttr $a)` matches any constant.
def ConstAttr : Prim<[Value], Attribute>, Partial, View;
// What an op's `means` gives for its constant operands. Fails where that is undefined or poison.
def Evaluate : Prim<[Value], Int>, Partial;
// The same for each lane of operands whose lanes may differ. An `index` counts as 64 bits.
def EvaluateLanes : Prim<[Value], Ints>, Partial;
def NameOf : Small<[Value], OpName>;
// What a trait means as a pattern. The number is a mask of traits' bits.
def HasTrait : Small<[Value, Int], Bool>;
def OperandsOf : Small<[Value], Values>;
def ResultsOf : Prim<[Value], Values>;
// All of an op's attributes, as a dictionary.
def AttrsOf : Small<[Value], Attribute>;
// The op of a result.
def OwnerOf : Prim<[Value], Value>;
def BlocksOf : Prim<[Region], ListOf<Block>>;
def OpsOf : Prim<[Block], Values>;
def ArgumentsOf : Small<[Block], Values>;
// The arguments of a region's entry block. Fails on an empty region.
def ParametersOf : Prim<[Region], Values>, Partial;
def SuccessorOf : Prim<[Edge], Block>;
def PassedBy : Prim<[Edge], Values>;
// The attributes of the enclosing module's op with this `sym_name`.
def SymbolAttrs : Prim<[Str], Attribute>, Partial, LooksAround;
// The function being rewritten, as it was in the source.
def ThisFunction : Prim<[], Value>, Partial, LooksAround;
// The target attribute in force, as the phase's `scope` gave it. It may be Absent.
def ThisTarget : Prim<[], Attribute>;

//===- Converting -----------------------------------------------------------------------------===//

// The one value that a source value became. Fails if it became several.
def Lowered : Small<[Value], Value>, Partial;
// The several values that a source value became, or else a list of that value alone.
def Parts : Prim<[Value], Values>, Partial;
// A value that stands for several.
def Pack : Prim<[Type, Values], Value>, Builds;
// Sees a converted value under a source type, so that source ops can take it.
def Lift : Prim<[Type, Value], Value>, Builds, Partial;
// The converted values behind these, with every pack spread out; their types; and the way back.
def Flatten : Prim<[Values], Values>, Partial;
def FlatTypes : Prim<[Types], Types>, Partial, LooksAround;
def Regroup : Prim<[Types, Values], Values>, Builds, Partial;
// (Rebuild op, resultTypes, operands) builds an op of the same name and attributes.
def Rebuild : Prim<[Value, Types, Values], Value>, Builds, Partial;
// 0, 1, 2... in the order of the calls within one function.
def FreshNumber : Prim<[], Int>, Builds;

//===- Building control flow ------------------------------------------------------------------===//

// A block with arguments of exactly these types. It is nowhere until `Start`.
def NewBlock : Prim<[Types], Block>, Builds;
// Adds the block to the region being built, and goes on building in it.
def Start : Prim<[Block], Nothing>, Builds;
// An edge that passes the converted values. A bare block, used as an edge, passes none.
def Goto : Prim<[Block, Values], Edge>, Builds, Partial;
// Rewrites a region's ops here, with these values for its parameters. Gives the operands of the
// `Yields` op that ends its last block, if there is one, and builds on in that block.
def Inline : Prim<[Region, Values], Values>, Builds, Partial;
// In a region of a source op that a rule builds: declares its parameters.
def Parameters : Prim<[Types], Values>, Builds, Partial;

// Fails the rule, and gives the reason to whoever asks why.
def Refuse : Prim<[Str], AnySort>, Partial;

#endif
