// The rules that have no proof: why, and the test that runs them instead. In a file that computes
// with integers or lanes each is named, so that a new one there is unproved until it is proved.
#ifndef SPIRULE_PROOFS_OUTOFREACH
#define SPIRULE_PROOFS_OUTOFREACH
include "mlir/Func.td"
include "mlir/SCF.td"
include "proofs/Complex.td"
include "proofs/Devices.td"
include "proofs/LLVM.td"
include "proofs/Loops.td"
include "proofs/Powers.td"
include "rules/arith/Values.td"
include "rules/math/Approximations.td"
include "rules/requirements/Orders.td"
include "rules/vector/BitCast.td"

//===- Floats ---------------------------------------------------------------------------------===//

def : OutOfReach<"they round an f64 by a given mode, in circuits that take the solver too long",
                 "tests/kernels/cases/arith/floats.py", [], [NarrowDirected, NarrowToNearest]>;
def : OutOfReach<"they do arithmetic on narrow floats, in circuits that take the solver too long",
                 "tests/kernels/cases/arith/floats.py", [],
                 [ComputeArithInF32, ExpandScalingExtF, ExpandScalingTruncF]>;
def : OutOfReach<"they take a function of narrow floats in f32, and so round twice",
                 "tests/kernels/cases/math", [], [ComputeInF32, MathInSingle]>;
def : OutOfReach<"its float circuits take the solver too long", "tests/kernels/cases/math", [],
                 [LowerRound]>;
def : OutOfReach<"sums and products of floats have no one order or rounding",
                 "tests/kernels/cases/vector/reductions.py", [],
                 [AccumulatedByFma, DotOfFewFloats, SumByDot, SumProductsByDot]>;
def : OutOfReach<"they scale, divide or multiply, in circuits that take the solver too long",
                 "tests/kernels/cases/arith/floats.py",
                 ["rules/arith/Significands.td", "rules/arith/Remainders.td", "rules/math/Fma.td"],
                 [ScaleDivF, RemainderByLongDivision, RemainderOfHalves, RemainderByPowerOfTwo,
                  GuardFma, FmaOfNarrowFloats]>;
def : OutOfReach<"they change a rounding, as the op's flags allow",
                 "tests/kernels/cases/arith/floats.py", [],
                 [FuseFirstTerm, FuseSecondTerm, FuseMinuend, FuseSubtrahend, LowerExtFLoosely,
                  WidenTruncFLoosely, RoundHalfLoosely, RoundUpperHalfLoosely, EncodeQuantized,
                  QuantizedHalvesToWords, ApproximateRemainder]>;
def : OutOfReach<"they undo a lowering of source ops, which a proof sees only as their meaning",
                 "tests/kernels/cases/vector/words.py", [],
                 [EncodeUnpacked, HalvesBackToWords, BitCastBytesOfWords]>;
def : OutOfReach<"they take the device's approximations", "tests/kernels/cases/math/approximate.py",
                 ["rules/math/Approximations.td"]>;
def : OutOfReach<"they only declare execution modes", "tests/lit/arith/controls.mlir",
                 ["rules/types/FloatControls.td"]>;
def : OutOfReach<"a power of a float has no one rounding", "tests/kernels/cases/math/exact.py", [],
                 [LowerFPowI]>;
def : OutOfReach<"they approximate, or serve those that do", "tests/kernels/cases/math/floats.py",
                 ["rules/math/Exponentials.td", "rules/math/Floats.td", "rules/math/Functions.td",
                  "rules/math/Series.td", "rules/math/Trigonometry.td", "mlir/Math.td"]>;
def : OutOfReach<"complex arithmetic has no one rounding", "tests/kernels/cases/arith/complex.py",
                 ["rules/arith/Complex.td", "rules/arith/ComplexFunctions.td"]>;
def : OutOfReach<"they compute with floats, and the result need not be exact",
                 "tests/cpu/instructions.py", ["rules/llvm/Extended.td"],
                 [FModToLLVM, QuantizeToLLVM, LLVMSumLanesInOrder, DotToLLVM,
                  MatrixTimesVectorToLLVM,
                  VectorTimesMatrixToLLVM, MatrixTimesMatrixToLLVM]>;
def : OutOfReach<"the group instructions on floats leave the order, NaN and the two zeros open",
                 "tests/kernels/cases/control/groups.py", [],
                 [SumFloatsNonUniform, SumFloatsUniform, MultiplyFloatsNonUniform,
                  MultiplyFloatsUniform, LeastFloatNonUniform, LeastFloatUniform,
                  GreatestFloatNonUniform, GreatestFloatUniform, ExtremeByTwoReductions,
                  ReduceExtremeAndNaN, ReduceNumbersAsFloats]>;

//===- Rules that compute nothing -------------------------------------------------------------===//

def : OutOfReach<"they only refuse an op, or end a block", "tests/lit/arith", [],
                 [RefuseMemRefBitcast, RefuseConstant, LowerUnreachable]>;
def : OutOfReach<"they only refuse an op", "tests/lit/vector/refused.mlir",
                 ["rules/vector/Refused.td"]>;
def : OutOfReach<"they rename a module's variables", "tests/lit/aliases", [],
                 [UnifyVariable, UnifyInterface, UnifyAddress]>;
def : OutOfReach<"they look up a module's specialisation constants", "tests/cpu/instructions.py",
                 [],
                 [LLVMSpecConstantByName, SpecConstantToLLVM, SpecConstantCompositeToLLVM,
                  ReferenceOfToLLVM, SpecConstantOperationToLLVM]>;
def : OutOfReach<"they search a function to choose the unit of new memory, and any unit is proved",
                 "tests/kernels/cases/memref/atomics.py", [],
                 [SearchForWordUsers, UnitOfTheType, UnitForAtomics]>;

//===- Programs, memory and devices -----------------------------------------------------------===//

def : OutOfReach<"they make control flow, functions or modules", "tests/kernels/cases/control",
                 ["rules/cf/", "rules/scf/", "rules/func/", "rules/gpu/Modules.td", "mlir/Func.td",
                  "mlir/SCF.td"], [ConvertKernel, BlockDimOfUnsizedKernel]>;
def : OutOfReach<"they reduce over a workgroup, through barriers or one instruction",
                 "tests/kernels/cases/control/groups.py", [],
                 [AllReduceRound, LowerAllReduceThroughMemory, LowerAllReduceByInstruction]>;
def : OutOfReach<"they share a loop's rounds among invocations",
                 "tests/kernels/cases/control/mapped.py", [],
                 [WorkersAlongAxis, WorkersInOneRow, ShareInLoop, ShareOnceEach, RunOneRound,
                  LowerMappedForall]>;
def : OutOfReach<"they change only how memory semantics are spelt",
                 "tests/lit/memref/promises.test", ["rules/requirements/Orders.td"]>;
def : OutOfReach<"they declare a built-in variable, read a kernel's size, wait or print",
                 "tests/kernels/cases/control", ["rules/gpu/Ids.td", "rules/gpu/Printf.td"]>;
def : OutOfReach<"the device says which invocation holds which element of a matrix",
                 "tests/kernels/cases/control/matrices.py", ["rules/gpu/Matrices.td"]>;
def : OutOfReach<"they lay out a kernel's interface", "tests/kernels/cases/memref/abi.py",
                 ["rules/abi/"]>;
def : OutOfReach<"they declare or allocate memory, or read an image", "tests/kernels/cases/memref",
                 ["rules/memref/Allocation.td", "rules/memref/Images.td",
                  "rules/memref/Sharing.td"],
                 [LowerRealloc, AllocInWorkgroup, AllocaInFunction, DeallocInWorkgroup]>;
def : OutOfReach<"they hint at a transfer, start one or wait for it", "tests/kernels/cases/memref",
                 [],
                 [LowerDmaStart, EraseDmaWait, ErasePrefetch, MemRefAndIndices, EraseAffinePrefetch,
                  LowerAffineDmaStart, LowerAffineDmaWait]>;
def : OutOfReach<"they share a tensor among the rounds of an `scf.forall`",
                 "tests/kernels/cases/memref/tensors.py", [],
                 [LoadTensor, SharedThroughVariable, LowerParallelInsertSlice]>;
def : OutOfReach<"as in MLIR's pass, it moves a pointer off the base that a memref's meaning names",
                 "tests/lit/memref", [], [ReinterpretPointer]>;
def : OutOfReach<"they make LLVM's control flow, variables, symbols or library calls",
                 "tests/cpu/run", ["rules/llvm/Control.td", "rules/llvm/Module.td"],
                 [LLVMAllocaOfType, VariableToLLVM, MemoryBarrierToLLVM]>;
def : OutOfReach<"they find a buffer in the caller's table", "tests/lit/llvm/addresses.test", [],
                 [LLVMLookUpByIndex, AccessChainIntoTable, InBoundsAccessChainIntoTable]>;

#endif
