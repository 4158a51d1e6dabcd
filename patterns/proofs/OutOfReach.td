// The rules that have no proof: why, and the test that runs them instead.
#ifndef SPIRULE_PROOFS_OUTOFREACH
#define SPIRULE_PROOFS_OUTOFREACH
include "passes/Cleanups.td"
include "proofs/Language.td"
include "rules/arith/Floats.td"
include "rules/llvm/Arithmetic.td"
include "rules/llvm/Extended.td"
include "rules/arith/Values.td"
include "rules/math/Floats.td"
include "rules/math/Integers.td"
include "rules/llvm/Module.td"

def : OutOfReach<"they round to an emulated format or by a given mode, in long float circuits",
                 "tests/kernels/cases/arith/floats.py", ["rules/types/FloatFormats.td"],
                 [RoundSIToFPOnce, RoundUIToFPOnce, EmulateBitcast, DecodeExtF, RoundTruncF,
                  WidenTruncF,
                  EncodeTruncF, ExponentTruncF, ExpandScalingExtF, ExpandScalingTruncF,
                  ComputeInF32,
                  LowerTruncF, ComputeArithInF32, SubtractMagnitudes, StepTowardZero, StickyNarrow,
                  StickyDouble, NarrowToFormat, NarrowDirected, NarrowToNearest, FoldLowBits,
                  ComputeBits, ComputeFromBits]>;
def : OutOfReach<"their float circuits take the solver too long", "tests/kernels/cases/math", [],
                 [LowerRound, MathInSingle]>;
def : OutOfReach<"powers take a loop", "tests/kernels/cases/math/exact.py", [],
                 [LowerIPowI, LowerFPowI, PowerByLoop, PowerOfConstant, AnyLaneSetByOr,
                  TimesByCombining,
                  IfNegativeBySelect]>;
def : OutOfReach<"they only refuse an op, or end a block", "tests/lit/arith", [],
                 [RefuseMemRefBitcast, RefuseConstant, LowerUnreachable]>;
def : OutOfReach<"they join casts, pointers or branches", "tests/lit/simplify/canonicalize.mlir",
                 [],
                 [UndoCasts, JoinAccessChains, SelectWhatIsStored]>;
def : OutOfReach<"they take pointers, hints, matrices, aggregate constants, or floats that need not be exact",
                 "tests/cpu/instructions.py", ["rules/llvm/Composites.td",
                     "rules/llvm/Extended.td"],
                 [FModToLLVM, AssumeToLLVM, ConvertPtrToUToLLVM, ConvertUToPtrToLLVM,
                  QuantizeToLLVM,
                  LLVMReinterpretPointer, LLVMReinterpretAsBits, LLVMReinterpretAsPointer,
                  PtrCastToGenericToLLVM, GenericCastToPtrToLLVM, GenericCastToPtrExplicitToLLVM]>;
def : OutOfReach<"LLVM may give either of two zeros, where GLSL.std.450 orders them",
                 "tests/cpu/instructions.py", [], [GL_FMinToLLVM, GL_FMaxToLLVM]>;
def : OutOfReach<"they follow pointers and attributes through a module", "tests/lit/aliases",
                 ["rules/aliases/Unify.td"]>;
def : OutOfReach<"they multiply in 128 bits", "tests/cpu/instructions.py", [],
                 [SMulExtendedToLLVM, UMulExtendedToLLVM]>;
def : OutOfReach<"they make control flow, functions or modules", "tests/kernels/cases/control",
                 ["rules/cf/", "rules/scf/", "rules/func/", "rules/gpu/Modules.td"]>;
def : OutOfReach<"they depend on the invocation, or on several",
                 "tests/kernels/cases/control/groups.py",
                 ["rules/gpu/"]>;
def : OutOfReach<"they lay out a kernel's interface", "tests/kernels/cases/memref/abi.py",
                 ["rules/abi/"]>;
def : OutOfReach<"they lay out, allocate, copy or view whole memrefs and tensors",
                 "tests/kernels/cases/memref",
                 ["rules/memref/Alignment.td", "rules/memref/Allocation.td",
                  "rules/memref/Copies.td", "rules/memref/Elements.td", "rules/memref/Fields.td",
                  "rules/memref/Images.td", "rules/memref/Spaces.td", "rules/memref/Types.td",
                  "rules/memref/Views.td", "rules/tensor/"]>;
def : OutOfReach<"they depend on other invocations' accesses",
                 "tests/kernels/cases/memref/atomics.py",
                 ["rules/memref/Atomics.td", "rules/memref/Sharing.td"]>;
def : OutOfReach<"they interpret affine maps and loops", "tests/kernels/cases/memref/affine.py",
                 ["rules/affine/"]>;
def : OutOfReach<"they reach whole memrefs, often under control flow",
                 "tests/kernels/cases/vector/memory.py",
                 ["rules/vector/Memory.td", "rules/vector/Transfers.td"]>;
def : OutOfReach<"they mask an op that reaches memory, or open the region of a mask",
                 "tests/kernels/cases/vector/memory.py", ["rules/vector/Masks.td"]>;
def : OutOfReach<"sums of floats have no one order or rounding",
                 "tests/kernels/cases/vector/reductions.py",
                 ["rules/vector/Reductions.td"]>;
def : OutOfReach<"they only refuse an op", "tests/lit/vector/refused.mlir",
                 ["rules/vector/Refused.td"]>;
def : OutOfReach<"they approximate, or serve those that do", "tests/kernels/cases/math/floats.py",
                 ["rules/math/Exponentials.td", "rules/math/Floats.td", "rules/math/Functions.td",
                  "rules/math/Series.td", "rules/math/Trigonometry.td"]>;
def : OutOfReach<"complex arithmetic has no one rounding", "tests/kernels/cases/arith/complex.py",
                 ["rules/arith/Complex.td"]>;
def : OutOfReach<"they make LLVM's control flow, memory, symbols or library calls", "tests/cpu/run",
                 ["rules/llvm/Control.td", "rules/llvm/Memory.td", "rules/llvm/Module.td"]>;

#endif
