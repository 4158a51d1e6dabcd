// The types and attributes that every dialect shares.
#ifndef SPIRULE_PRELUDE_BUILTIN
#define SPIRULE_PRELUDE_BUILTIN
include "prelude/Language.td"

defvar Ints = ListOf<Int>;
defvar Types = ListOf<Type>;
defvar Values = ListOf<Value>;
defvar Attributes = ListOf<Attribute>;

// A size, stride or offset that is known only at run time.
defvar Dynamic = !shl(1, 63);

def builtin : Dialect<"builtin"> {
  let directives = ["DynamicIndexList", "Function", "Module", "SameType", "Stripped", "Terminated"];
}

def IntType : Ctor<(fields Int:$width), Type>;
def SignedType : Ctor<(fields Int:$width), Type>;
def UnsignedType : Ctor<(fields Int:$width), Type>;
def IndexType : Ctor<(fields), Type>;
// IEEE: f16, f32 and f64.
def FloatType : Ctor<(fields Int:$width), Type>;
def BF16Type : Ctor<(fields), Type>;
// Every other float: f8E4M3FN, tf32, f80 and so on.
def NamedFloatType : Ctor<(fields Str:$name, Int:$width), Type>;
def NoneType : Ctor<(fields), Type>;
def ComplexType : Ctor<(fields Type:$element), Type>;
def VectorType : Ctor<(fields Ints:$shape, Type:$element), Type>;
// `scalable` is 1 for each dimension in brackets.
def ScalableVectorType : Ctor<(fields Ints:$shape, Ints:$scalable, Type:$element), Type>;
def TensorType : Ctor<(fields Ints:$shape, Type:$element, Attribute:$encoding), Type>;
def UnrankedTensorType : Ctor<(fields Type:$element), Type>;
// `layout` is absent for the identity, and `space` for the default.
def MemRefType
    : Ctor<(fields Ints:$shape, Type:$element, Attribute:$layout, Attribute:$space), Type>;
def UnrankedMemRefType : Ctor<(fields Type:$element, Attribute:$space), Type>;
def TupleType : Ctor<(fields Types:$members), Type>;
def FunctionType : Ctor<(fields Types:$inputs, Types:$results), Type>;
// A type of an unknown dialect, as it was written.
def OpaqueType : Ctor<(fields Str:$text), Type>;
// The type of an op that has several results.
def ResultsType : Ctor<(fields Types:$members), Type>;
// What a type converts to when one value becomes several. Each member is converted in its turn.
def PackType : Ctor<(fields Types:$members), Type>;

defvar I1 = (IntType 1);
defvar I8 = (IntType 8);
defvar I16 = (IntType 16);
defvar I32 = (IntType 32);
defvar I64 = (IntType 64);
defvar F16 = (FloatType 16);
defvar F32 = (FloatType 32);
defvar F64 = (FloatType 64);

def UnitAttr : Ctor<(fields), Attribute>;
// Sign-extended from the type's width, but an i1 and an unsigned type are zero-extended.
def IntAttr : Ctor<(fields Type:$type, Int:$value), Attribute>;
// `bits` is the encoding in the type's own format.
def FloatAttr : Ctor<(fields Type:$type, Int:$bits), Attribute>;
// `enumeration` is the id of an `Enum`. Rules write `(MyEnum $value)` instead.
def EnumAttr : Ctor<(fields Int:$enumeration, Int:$value), Attribute>;
def StringAttr : Ctor<(fields Str:$text), Attribute>;
def TypeAttr : Ctor<(fields Type:$type), Attribute>;
// `@root::@nested`
def SymbolAttr : Ctor<(fields Str:$root, ListOf<Str>:$nested), Attribute>;
def ArrayAttr : Ctor<(fields Attributes:$elements), Attribute>;
// A dictionary as the value of an attribute. `entries` is as `AttrsOf` gives it.
def DictAttr : Ctor<(fields Attribute:$entries), Attribute>;
// `array<i32: 1, 2>`, with elements as in IntAttr and FloatAttr.
def DenseArrayAttr : Ctor<(fields Type:$element, Ints:$elements), Attribute>;
// `dense<...>`, in row-major order with elements as in IntAttr and FloatAttr; a complex number
// takes two. If all are equal, only one is held.
def DenseAttr : Ctor<(fields Type:$type, Ints:$elements), Attribute>;
def StridedAttr : Ctor<(fields Ints:$strides, Int:$offset), Attribute>;
// An attribute of an unknown dialect or kind, as it was written.
def OpaqueAttr : Ctor<(fields Str:$text, Type:$type), Attribute>;
// What an op of an unknown dialect has in place of a dictionary.
def OpaqueOp : Ctor<(fields Str:$name, Attribute:$properties, Attribute:$attributes), Attribute>;

def AffineExpr : Sort;
def AffineConstant : Ctor<(fields Int:$value), AffineExpr>;
def AffineDim : Ctor<(fields Int:$position), AffineExpr>;
def AffineSymbol : Ctor<(fields Int:$position), AffineExpr>;
foreach name = ["Add", "Mul", "Mod", "FloorDiv", "CeilDiv"] in
  def Affine # name : Ctor<(fields AffineExpr:$lhs, AffineExpr:$rhs), AffineExpr>;
def AffineMapAttr
    : Ctor<(fields Int:$dims, Int:$symbols, ListOf<AffineExpr>:$results), Attribute>;
// `affine_set<...>`. Each constraint is 0 where `equalities` has a 1, and at least 0 elsewhere.
def IntegerSetAttr : Ctor<(fields Int:$dims, Int:$symbols, ListOf<AffineExpr>:$constraints,
                                  Ints:$equalities), Attribute>;

def sym_name : StrKey<"sym_name">;
def sym_visibility : StrKey<"sym_visibility">;
def function_type : TypeKey<"function_type">, Required;
// An ArrayAttr with one DictAttr for each argument or result.
def arg_attrs : AnyKey<"arg_attrs">;
def res_attrs : AnyKey<"res_attrs">;
// The result of a ConstantLike op.
def value : AnyKey<"value">, Required;
def operandSegmentSizes : DenseIntsKey<"operandSegmentSizes", 32>;

#endif
