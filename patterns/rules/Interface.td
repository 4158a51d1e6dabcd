// What the lowerings to SPIR-V share: their groups, their options, and the functions that one topic
// defines and others call.
//
// A *source* value is one of the input, the result of a source op that a rule built, or a `Lift`.
// A *converted* value is what `Lowered` and spirv ops give.
#ifndef SPIRULE_RULES_INTERFACE
#define SPIRULE_RULES_INTERFACE
include "ops/Arith.td"

//===- Groups ---------------------------------------------------------------------------------===//

foreach dialect = ["Arith", "Index", "UB", "Complex", "Math", "MemRef", "Tensor", "Vector", "SCF",
                   "CF", "Func", "GPU"] in
  def dialect # ToSPIRV : Group;
// `func.func` itself, where FuncToSPIRV has calls and returns.
def FuncOpToSPIRV : Group;
// Affine maps as index arithmetic.
def AffineToArith : Group;
// An Elementwise op beyond arith on an `Emulated` float, as that op on f32 and a `truncf`. So an
// op's own rules need only decline what is not `Holding_Native`.
def EmulateFloats : Group;
// Ops on vectors that the target lacks, as ops on their pieces.
def SplitVectors : Group<[EmulateFloats, ArithToSPIRV]>;
// Kernel arguments as interface variables.
def KernelABI : Group<[FuncOpToSPIRV, GPUToSPIRV]>;
// What only `spirule` lowers, and the cases of functions that only it needs. What only
// spirule-opt's passes make is in mlir/Groups.td.
def CompileOnly : Group;
// What stands in for the spirv ops that OpenCL's drivers cannot read.
def OpenCLReaders : Group;
// Simplifications of spirv ops that MLIR lacks, such as strength reduction.
def SimplifyFurther : Group<[OpenCLReaders]>;
// Folds and identities on spirv ops, as MLIR has them.
def Simplify : Group<[SimplifyFurther]>;

//===- Options --------------------------------------------------------------------------------===//

// No op stays behind and no other pass follows, so a value need not become what MLIR's passes would
// make of its type.
def WholeProgram : Option<BoolKey<"whole-program">, 0,
  "The module is closed: one run converts all of it">;
def Optimises
    : Option<BoolKey<"optimise">, 0, "Give memory the widest unit that its accesses allow">;
def Use64BitIndex : Option<BoolKey<"use-64bit-index">, 0, "Give index 64 bits rather than 32">;
def Use32BitIndex : Option<BoolKey<"use-32bit-index">, 0,
  "Give index 32 bits even where OpenCL's addresses have 64">;
def EmulateNarrowScalars : Option<BoolKey<"emulate-lt-32-bit-scalar-types">, 1,
  "Hold a narrow scalar that the target lacks in 32 bits">;
def EmulateSmallFloats : Option<BoolKey<"emulate-unsupported-float-types">, 1,
  "Hold an 8-bit float as the integer of its bits">;
def BoolNumBits : Option<IntKey<"bool-num-bits">, 8, "The bits that an i1 takes in memory">;

//===- Types ----------------------------------------------------------------------------------===//

// What the type of a value becomes. It fails, with a reason, on one that the target cannot hold.
// Each topic writes the cases of its types. For vectors, types/Scalars.td has those that pass
// `LegalShape`, and those that fail it are split.
def Convert : Fn<[Type], Type>, Cached;

// Whether the target has vectors of this VectorType's shape. One with a single element, of rank 0
// or 1, passes and converts to a scalar.
def LegalShape : Fn<[Type], Bool>, Cached;

// The integer type that `index` becomes.
def LoweredIndexType : Fn<[], Type>, Cached;

// The bits of a scalar or of a vector's element, with `index` as it is lowered.
def ElementBits : Fn<[Type], Int>, Cached;

// How a converted value holds a scalar, or each lane of a vector.
def Holding : Enum;
// An i1, as a SPIR-V boolean.
def Holding_Bool : Enumerant<Holding, "bool", 0>;
// As itself. So is `index`.
def Holding_Native : Enumerant<Holding, "native", 1>;
// An integer in the low bits of an i32 or i64, with the others unspecified; or an f16 or bf16 as
// the f32 of the same value.
def Holding_Widened : Enumerant<Holding, "widened", 2>;
// A float of at most 8 bits, as the integer of its encoding would be held.
def Holding_Encoded : Enumerant<Holding, "encoded", 3>;
// As itself, in a type that has conversions but no arithmetic: a bf16 of SPV_KHR_bfloat16.
def Holding_Inert : Enumerant<Holding, "inert", 4>;
// An integer of 33 to 64 bits, as a vector of two words. A vector of them has no `LegalShape`.
def Holding_Paired : Enumerant<Holding, "paired", 5>;

// Of a source type: `(Typed (Held Holding_Native))`. It fails on a type that is no number or vector
// of a `LegalShape`, and on one that does not convert.
def Held : Fn<[Type], Holding>, Cached, View;

// Whether a number, or the element of any vector, lacks arithmetic of its own on the target.
def Emulated : Fn<[Type], Bool>, Cached;

//===- Integers -------------------------------------------------------------------------------===//

// A source integer other than i1, converted, with any upper bits made copies of its sign, or zeros.
// They build nothing if that is known already.
def SignExtended : Builder<[Value], Value>;
def ZeroExtended : Builder<[Value], Value>;

// The same for the lowest so many bits of a converted integer.
def SignExtendedFrom : Builder<[Value, Int], Value>;
def ZeroExtendedFrom : Builder<[Value, Int], Value>;

// A converted integer, cut or extended to another converted type, which may be its own.
def ResizedSigned : Builder<[Value, Type], Value>;
def ResizedUnsigned : Builder<[Value, Type], Value>;

// A source integer, read as signed, as a converted value of the `LoweredIndexType`.
def LoweredIndex : Builder<[Value], Value>;

// The number itself, if an `index` holds it. Every constant, bound, size, stride and offset passes
// here. An `index` is signed wherever loops, affine maps and access chains read it.
def FittingIndex : Fn<[Int], Int, (ins $n), [
  (BitWidth:$bits (LoweredIndexType)),
  (Cond (Eq (Signed $n, $bits), $n), $n,
        (Refuse (Join (List (Decimal $n), " does not fit an index of ", (Decimal $bits),
                            " bits; --index-bits=64 gives it more"))))]>;

// A converted constant of the `LoweredIndexType`.
def IndexConstant : Builder<[Int], Value>, Hoisted;

//===- Numbers in memory ----------------------------------------------------------------------===//

// The encoding of a source number or legal vector, as a converted value of the given converted
// integer type, which must be wide enough. The bits above the encoding are zero; a true i1 is 1.
def ToBits : Builder<[Value, Type], Value>;

// (FromBits sourceType, bits) is the source value whose encoding is in the low bits of a converted
// integer. The bits above are ignored, so an i1 is the lowest bit.
def FromBits : Builder<[Type, Value], Value>;

// (ConvertLiteral attribute, convertedType) is an IntAttr, FloatAttr or DenseAttr as the value of a
// spirv.Constant: a scalar, a vector, or for an array a flat tensor of its elements.
def ConvertLiteral : Fn<[Attribute, Type], Attribute>;

#endif
