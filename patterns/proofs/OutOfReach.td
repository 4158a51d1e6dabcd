// The rules that have no whole proof: why, and the test that runs them instead. Each is named, so a
// new rule is unproved until it is proved or listed.
#ifndef SPIRULE_PROOFS_OUTOFREACH
#define SPIRULE_PROOFS_OUTOFREACH
include "proofs/Language.td"

//===- Floats ---------------------------------------------------------------------------------===//

def : OutOfReach<
  "they round an f64 by a given mode, in circuits that take the solver too long",
  "tests/kernels/cases/arith/floats.py",
  ["NarrowDirected", "NarrowToNearest"]>;
def : OutOfReach<
  "they do arithmetic on narrow floats, in circuits that take the solver too long",
  "tests/kernels/cases/arith/floats.py",
  ["ComputeArithInF32", "ExpandScalingExtF", "ExpandScalingTruncF"]>;
def : OutOfReach<
  "they take a function of narrow floats in f32, and so round twice",
  "tests/kernels/cases/math",
  ["ComputeInF32", "MathInSingle"]>;
def : OutOfReach<
  "its float circuits take the solver too long",
  "tests/kernels/cases/math",
  ["LowerRound"]>;
def : OutOfReach<
  "they scale, divide or multiply, in circuits that take the solver too long",
  "tests/kernels/cases/arith/floats.py",
  ["ScaleDivF", "RemainderByLongDivision", "RemainderOfHalves", "RemainderByPowerOfTwo", "GuardFma",
   "FmaOfNarrowFloats", "AnyLane", "AnyLaneAtOnce", "FractionAndExponent", "Normalised",
   "TimesTwoToThe", "Halved", "Quotient", "ShiftedRest", "LongRemainder", "ProductError",
   "CancellingFma", "GuardedFma", "StickySum", "StickyFmaInRange", "StickyFmaByHalves"]>;
def : OutOfReach<
  "they change a rounding, as the op's flags allow",
  "tests/kernels/cases/arith/floats.py",
  ["LowerExtFLoosely", "WidenTruncFLoosely", "RoundHalfLoosely", "RoundUpperHalfLoosely",
   "EncodeQuantized", "QuantizedHalvesToWords", "ApproximateRemainder"]>;
def : OutOfReach<
  "they undo a lowering of source ops, which a proof sees only as their meaning",
  "tests/kernels/cases/vector/words.py",
  ["EncodeUnpacked", "HalvesBackToWords", "BitCastBytesOfWords"]>;
def : OutOfReach<
  "they take the device's approximations",
  "tests/kernels/cases/math/approximate.py",
  ["ApproximateAcos", "ApproximateAcosh", "ApproximateAsin", "ApproximateAsinh", "ApproximateAtan",
   "ApproximateAtanh", "ApproximateCos", "ApproximateCosh", "ApproximateLog", "ApproximateLog2",
   "ApproximateSin", "ApproximateSinh", "ApproximateTan", "ApproximateExp", "ApproximateExp2",
   "ApproximateExpM1", "ApproximateLog1p", "ApproximateLog10", "ApproximateTanh", "ApproximateErf",
   "NativeCos", "NativeExp", "NativeExp2", "NativeLog", "NativeLog10", "NativeLog2", "NativeRsqrt",
   "NativeSin", "NativeSqrt", "NativeTan"]>;
def : OutOfReach<
  "they only declare execution modes",
  "tests/lit/arith/controls.mlir",
  ["AskForFloatControls"]>;
def : OutOfReach<
  "a power of a float has no one rounding",
  "tests/kernels/cases/math/exact.py",
  ["LowerFPowI"]>;
def : OutOfReach<
  "they approximate, or serve those that do",
  "tests/kernels/cases/math/floats.py",
  ["Like", "RoundEvenByOpenCL", "RsqrtByOpenCL", "FmaByGLSL", "FmaByOpenCL", "Polynomial",
   "OddPolynomial", "LessMultiple", "Clamped", "RoundEvenOfDouble", "NearestWhole", "RoundExpanded",
   "RoundByOpenCL", "ExpM1NearZero", "ScaledExp", "ExpOfSumByReduction", "ExpExpanded",
   "ExpByOpenCL", "ExpByGLSL", "Exp2Expanded", "Exp2ByOpenCL", "Exp2ByGLSL", "ExpM1Expanded",
   "ExpM1ByOpenCL", "Log1pNearZero", "ScaledLog", "NearOneOr", "FarLog", "FarLogByGLSL",
   "LogExpanded", "LogByOpenCL", "LogOfSingle", "Log2Expanded", "Log2ByOpenCL", "Log2OfSingle",
   "Log10Expanded", "Log10ByOpenCL", "Log10OfSingle", "Log1pExpanded", "Log1pByOpenCL",
   "PowerOfPositive", "ApproximatePowerOfPositive", "PowExpanded", "PowByOpenCL", "CbrtExpanded",
   "CbrtByOpenCL", "HalfExp", "OppositeHalf", "SinhExpanded", "SinhByOpenCL", "CoshExpanded",
   "CoshByOpenCL", "TanhExpanded", "TanhByOpenCL", "LogOfTwiceOr", "AsinhExpanded", "AsinhByOpenCL",
   "AcoshExpanded", "AcoshByOpenCL", "AtanhExpanded", "AtanhByOpenCL", "ScaledErfc", "ErfArgument",
   "ErfExpanded", "ErfByOpenCL", "ErfcExpanded", "ErfcByOpenCL", "FewTurns", "BitsFrom",
   "WordsOfFraction", "ManyTurns", "Turns", "OnCircle", "HasTurn", "SineAt", "SinExpanded",
   "SinByOpenCL", "CosExpanded", "CosByOpenCL", "TanExpanded", "TanByOpenCL", "AcuteAngle",
   "UpperAngle", "OtherLeg", "AtanExpanded", "AtanByOpenCL", "AsinExpanded", "AsinByOpenCL",
   "AcosExpanded", "AcosByOpenCL", "Atan2Expanded", "Atan2ByOpenCL", "LowerAcos", "LowerAcosh",
   "LowerAsin", "LowerAsinh", "LowerAtan", "LowerAtanh", "LowerCbrt", "LowerCos", "LowerCosh",
   "LowerErf", "LowerErfc", "LowerExp", "LowerExp2", "LowerExpM1", "LowerLog", "LowerLog10",
   "LowerLog1p", "LowerLog2", "LowerRsqrt", "LowerSin", "LowerSinh", "LowerTan", "LowerTanh",
   "MarkExp", "MarkExp2", "MarkRsqrt", "LowerAtan2", "LowerPowF", "PowFOfSmallInteger",
   "LowerSinCos", "SinCosOfOneAngle", "ExpOfSumAsProduct", "Exp2AsPower", "Log2ByScaling",
   "Log10ByScaling"]>;
def : OutOfReach<
  "complex arithmetic has no one rounding",
  "tests/kernels/cases/arith/complex.py",
  ["ComplexLike", "Working", "RoundedLike", "ZeroOr", "ExpandComplexMul", "LongAndRatio",
   "Hypotenuse", "LogOfLength", "Balanced", "TimesSquare", "RootOfExp", "TimesHyperbolic",
   "ExpandComplexDiv", "ComplexDivInRange", "ExpandComplexAbs", "ExpandComplexAngle",
   "ExpandComplexSign", "ExpandComplexSqrt", "ExpandComplexRsqrt", "ExpandComplexExp",
   "ExpandComplexExpm1", "ExpandComplexLog", "ExpandComplexLog1p", "ExpandComplexPow",
   "ExpandComplexPowi", "ExpandComplexSin", "ExpandComplexCos", "ExpandComplexTanh",
   "ExpandComplexTan", "ExpandComplexAtan2"]>;
def : OutOfReach<
  "they compute with floats, and the result need not be exact",
  "tests/cpu/run",
  ["FModToLLVM", "QuantizeToLLVM", "LLVMSumLanesInOrder", "DotToLLVM", "MatrixTimesVectorToLLVM",
   "VectorTimesMatrixToLLVM", "MatrixTimesMatrixToLLVM", "GL_AcosToLLVM", "CL_acosToLLVM",
   "GL_AsinToLLVM", "CL_asinToLLVM", "GL_AtanToLLVM", "CL_atanToLLVM", "GL_CosToLLVM",
   "CL_cosToLLVM", "GL_CoshToLLVM", "CL_coshToLLVM", "GL_ExpToLLVM", "CL_expToLLVM",
   "GL_Exp2ToLLVM", "CL_exp2ToLLVM", "GL_LogToLLVM", "CL_logToLLVM", "CL_log10ToLLVM",
   "GL_Log2ToLLVM", "CL_log2ToLLVM", "GL_RoundToLLVM", "GL_SinToLLVM", "CL_sinToLLVM",
   "GL_SinhToLLVM", "CL_sinhToLLVM", "GL_TanToLLVM", "CL_tanToLLVM", "GL_TanhToLLVM",
   "CL_tanhToLLVM", "GL_Atan2ToLLVM", "CL_atan2ToLLVM", "GL_PowToLLVM", "CL_powToLLVM",
   "CL_native_cosToLLVM", "CL_native_expToLLVM", "CL_native_exp2ToLLVM", "CL_native_logToLLVM",
   "CL_native_log10ToLLVM", "CL_native_log2ToLLVM", "CL_native_rsqrtToLLVM", "CL_native_sinToLLVM",
   "CL_native_sqrtToLLVM", "CL_native_tanToLLVM", "GL_LdexpToLLVM", "LLVMCallC", "GL_AcoshToLLVM",
   "CL_acoshToLLVM", "GL_AsinhToLLVM", "CL_asinhToLLVM", "GL_AtanhToLLVM", "CL_atanhToLLVM",
   "CL_cbrtToLLVM", "CL_erfToLLVM", "CL_erfcToLLVM", "CL_expm1ToLLVM", "CL_log1pToLLVM",
   "GL_FrexpStructToLLVM", "GL_FrexpToLLVM", "LLVMFraction", "GL_ModfStructToLLVM", "GL_ModfToLLVM",
   "GL_NClampToLLVM", "GL_InverseSqrtToLLVM", "CL_rsqrtToLLVM", "GL_FractToLLVM", "GL_FSignToLLVM",
   "GL_FMixToLLVM", "CL_mixToLLVM", "GL_RadiansToLLVM", "GL_DegreesToLLVM", "GL_StepToLLVM",
   "GL_SmoothStepToLLVM", "GL_LengthToLLVM", "GL_DistanceToLLVM", "GL_NormalizeToLLVM",
   "GL_ReflectToLLVM", "GL_FaceForwardToLLVM", "GL_RefractToLLVM", "GL_CrossToLLVM",
   "LLVMDeterminant", "LLVMDeterminantOfNumber", "LLVMCofactorOfMinor", "GL_DeterminantToLLVM",
   "GL_MatrixInverseToLLVM", "GL_PackDoubleToLLVM", "GL_UnpackDoubleToLLVM"]>;
def : OutOfReach<
  "the group instructions on floats leave the order, NaN and the two zeros open",
  "tests/kernels/cases/control/groups.py",
  ["SumFloatsNonUniform", "SumFloatsUniform", "MultiplyFloatsNonUniform", "MultiplyFloatsUniform",
   "LeastFloatNonUniform", "LeastFloatUniform", "GreatestFloatNonUniform", "GreatestFloatUniform",
   "ExtremeByTwoReductions", "ReduceExtremeAndNaN", "ReduceNumbersAsFloats"]>;
def : OutOfReach<
  "they split a float into words, in circuits that take the solver too long",
  "tests/kernels/cases/arith/pairs.py",
  ["FloatToUnsignedPair", "WordsOfFloat", "DoubleOfWords"]>;
def : OutOfReach<
  "they keep WGSL's readers from regrouping, with a 0 that only the dispatch promises",
  "tests/kernels/cases/webgpu.py",
  ["UnknownZero", "DisguisedSingle", "DisguisedHalf", "DisguisedIfZero", "KeepFConvert",
   "KeepGL_Exp", "KeepGL_Exp2", "KeepGL_Log", "KeepGL_Log2", "KeepFAdd", "KeepFSub", "KeepFMul",
   "KeepFDiv", "KeepGL_Pow", "KeepGL_Fma"]>;
def : OutOfReach<
  "their instructions on floats have no meaning in proofs",
  "tests/kernels/cases/webgpu.py",
  ["ExpandFrexp", "ExpandQuantize", "RetypeGL_Ldexp"]>;
def : OutOfReach<
  "to run their pass is to promise that no number is a NaN, and that no zero's sign matters",
  "tests/lit/shaders/clamps.mlir",
  ["ClampFOrdLessThanOfRaised", "ClampFOrdLessThanOfBoth", "ClampFOrdLessThanEqualOfRaised",
   "ClampFOrdLessThanEqualOfBoth"]>;
def : OutOfReach<
  "its result has no parts, and only a truncation may take it",
  "tests/kernels/cases/arith/floats.py",
  ["DeferDouble"]>;

//===- Rules that compute nothing -------------------------------------------------------------===//

def : OutOfReach<
  "they only refuse an op, or end a block",
  "tests/lit/arith",
  ["LowerUnreachable"]>;
def : OutOfReach<
  "they rename a module's variables",
  "tests/lit/aliases",
  ["UnifyVariable", "UnifyInterface", "UnifyAddress"]>;
def : OutOfReach<
  "they look up a module's specialisation constants",
  "tests/cpu/run",
  ["LLVMSpecConstantByName", "SpecConstantToLLVM", "SpecConstantCompositeToLLVM",
   "ReferenceOfToLLVM", "SpecConstantOperationToLLVM"]>;
def : OutOfReach<
  "they search a function to choose the unit of new memory, and any unit is proved",
  "tests/kernels/cases/memref/atomics.py",
  ["SearchForWordUsers", "UnitOfTheType", "UnitForAtomics"]>;
def : OutOfReach<
  "they spell a constant in another way, of which there is no meaning or instance",
  "tests/lit/shaders/replicated.mlir",
  ["ReplicateConstant", "ReplicateSpecConstant"]>;
def : OutOfReach<
  "they declare WebGPU's variables, or spell their initial values",
  "tests/kernels/cases/webgpu.py",
  ["PushedInUniform", "StoreInitializer", "CompositeFromItsParts"]>;
def : OutOfReach<
  "a pointer past the end of its array has no meaning",
  "tests/cases/webgpu/masked_past_the_end.mlir",
  ["IndexPastTheEnd"]>;
def : OutOfReach<
  "they follow a variable whose type has been given a layout",
  "tests/lit/memref",
  ["RetypeAccessChain", "RetypeLoad", "RetypeAddress"]>;
def : OutOfReach<
  "they look up a module's variables",
  "tests/cpu/run",
  ["AddressOfToLLVM", "AddressOfBound", "AddressOfOwn"]>;

//===- Programs, memory and devices -----------------------------------------------------------===//

def : OutOfReach<
  "they make control flow, functions or modules",
  "tests/kernels/cases/control",
  ["ConvertKernel", "BlockDimOfUnsizedKernel", "BlockTaking", "Passing", "PassingAsTheyAre",
   "Merge", "ConstructResults", "HintedSelection", "HintedLoop", "Selection", "FunctionOfProgram",
   "LeaveWithNothing", "LeaveWithResults", "LowerFunction", "LowerDeviceFunction",
   "LowerDeviceReturn", "LowerReturn", "LowerCall", "FunctionInPass", "DeviceModule",
   "LowerModuleOfFunctions", "LowerGpuModule", "ContinueInNewBlock", "InnermostBody", "CountedLoop",
   "ForIteration", "LowerFor", "LowerNarrowFor", "LowerWhile", "NextIf", "LowerWhileEndingAtHeader",
   "ParallelIteration", "ForallIteration", "LowerParallel", "LowerForall", "Arm", "MergeArms",
   "LowerIfThen", "LowerIfElse", "LowerIndexSwitch", "LowerExecuteRegion", "LowerKnownIf",
   "ResultVariables", "StoreResults", "LoadResults", "ArmStoring", "CountedLoopWithVariables",
   "IfWithVariables", "WhileWithVariables", "EdgeAsItIs", "EdgePastBlock", "AssertTrue",
   "BranchOnConstant", "SwitchOnConstant", "SwitchToDefault", "BranchPastBlock",
   "BranchesPastBlocks", "SwitchPastBlocks", "BranchToOneBlock", "DropDefaultCases", "LowerAssert",
   "LowerBranch", "LowerConditionalBranch", "LowerSwitch", "RotateForByLanes", "RotateWhileByLanes",
   "InlineByLanes"]>;
def : OutOfReach<
  "they reduce over a workgroup, through barriers or one instruction",
  "tests/kernels/cases/control/groups.py",
  ["AllReduceRound", "LowerAllReduceThroughMemory", "LowerAllReduceByInstruction"]>;
def : OutOfReach<
  "they share a loop's rounds among invocations",
  "tests/kernels/cases/control/mapped.py",
  ["WorkersAlongAxis", "WorkersInOneRow", "ShareInLoop", "ShareOnceEach", "RunOneRound",
   "LowerMappedForall"]>;
def : OutOfReach<
  "they change only how memory semantics are spelt",
  "tests/lit/memref/promises.test",
  ["SpellOutAtomicAnd", "SpellOutAtomicIAdd", "SpellOutAtomicISub", "SpellOutAtomicOr",
   "SpellOutAtomicSMax", "SpellOutAtomicSMin", "SpellOutAtomicUMax", "SpellOutAtomicUMin",
   "SpellOutAtomicXor", "SpellOutAtomicExchange", "SpellOutAtomicStore", "SpellOutAtomicFAdd",
   "SpellOutAtomicFMin", "SpellOutAtomicFMax", "SpellOutAtomicIIncrement",
   "SpellOutAtomicIDecrement", "SpellOutAtomicLoad", "SpellOutExchange", "SpellOutBarrier"]>;
def : OutOfReach<
  "they declare a built-in variable, read a kernel's size, wait or print",
  "tests/kernels/cases/control",
  ["BuiltInValue", "WorkgroupBarrier", "LowerFixedBlockDim", "LowerLaunchedBlockDim",
   "LowerBarrier", "PlainBarrier", "Arrivals", "MarkArrivals", "CountedBarrier", "StopCounting",
   "LeaveTogether", "ConstantString", "LowerPrintf"]>;
def : OutOfReach<
  "the device says which invocation holds which element of a matrix",
  "tests/kernels/cases/control/matrices.py",
  ["LowerMatrixLoad", "LowerMatrixStore", "LowerMatrixProduct"]>;
def : OutOfReach<
  "they lay out a kernel's interface",
  "tests/kernels/cases/memref/abi.py",
  ["AnnounceEntryPoint", "OwnMemory", "InlineKernel", "WidenedFields", "PointerParameter",
   "NumberParameter", "NumberInParameter", "MemRefInParameters", "BaseTypeToAllocate",
   "BaseTypeOfImageArgument", "BaseTypeOfUniformArgument", "PushedAddressType", "PushBlock",
   "PushedPointer", "BoundVariable", "NumberInBuffer", "NumberPushed", "BaseInBinding",
   "BaseAtAddress", "BaseInOwnMemory", "VulkanArguments", "VulkanEntryPoint", "OpenCLEntryPoint",
   "LowerKernel", "LowerEntryFunction", "LayOutVariable", "InterfacePointer", "InterfaceNumber",
   "GraphVariables", "LowerAbiOfFunction", "LowerAbiOfGraph", "PushedVariable"]>;
def : OutOfReach<
  "they declare or allocate memory, or read an image",
  "tests/kernels/cases/memref",
  ["LowerRealloc", "AllocInWorkgroup", "AllocaInFunction", "DeallocInWorkgroup",
   "AddressOfVariable", "AlignedVariable", "FunctionVariable", "NewWorkgroupBase", "NewPrivateBase",
   "Allocated", "GlobalBase", "LowerAlloc", "LowerAlloca", "EraseDealloc", "InlineAllocaScope",
   "EraseGlobal", "LowerGetGlobal", "ElementOfTexel", "LoadTexel"]>;
def : OutOfReach<
  "an unranked memref has no meaning in proofs",
  "tests/kernels/cases/memref",
  ["LowerCastToUnranked"]>;
def : OutOfReach<
  "they hint at a transfer, start one or wait for it",
  "tests/kernels/cases/memref",
  ["LowerDmaStart", "EraseDmaWait", "ErasePrefetch", "MemRefAndIndices", "EraseAffinePrefetch",
   "LowerAffineDmaStart", "LowerAffineDmaWait"]>;
def : OutOfReach<
  "they share a tensor among the rounds of an `scf.forall`",
  "tests/kernels/cases/memref/tensors.py",
  ["LoadTensor", "SharedThroughVariable", "LowerParallelInsertSlice"]>;
def : OutOfReach<
  "as in MLIR's pass, it moves a pointer off the base that a memref's meaning names",
  "tests/lit/memref",
  ["ReinterpretPointer"]>;
def : OutOfReach<
  "they make LLVM's control flow, variables, symbols or library calls",
  "tests/cpu/run",
  ["LLVMAllocaOfType", "VariableToLLVM", "MemoryBarrierToLLVM", "FuncToLLVM", "CallToLLVM",
   "ReturnToLLVM", "ReturnValueToLLVM", "UnreachableToLLVM", "BranchToLLVM",
   "BranchConditionalToLLVM", "SwitchToLLVM", "Construct_selection_ToLLVM", "Construct_loop_ToLLVM",
   "SelectionMergeToLLVM", "LoopMergeToLLVM", "NonSemanticToLLVM", "LLVMCallGroupDeclared",
   "ControlBarrierToLLVM", "INTEL_ControlBarrierArriveToLLVM", "INTEL_ControlBarrierWaitToLLVM",
   "LLVMCallGroupOp", "GroupIAddToLLVM", "GroupFAddToLLVM", "GroupFMinToLLVM", "GroupFMaxToLLVM",
   "GroupSMinToLLVM", "GroupSMaxToLLVM", "GroupUMinToLLVM", "GroupUMaxToLLVM",
   "GroupNonUniformIAddToLLVM", "GroupNonUniformFAddToLLVM", "GroupNonUniformIMulToLLVM",
   "GroupNonUniformFMulToLLVM", "GroupNonUniformFMinToLLVM", "GroupNonUniformFMaxToLLVM",
   "GroupNonUniformSMinToLLVM", "GroupNonUniformSMaxToLLVM", "GroupNonUniformUMinToLLVM",
   "GroupNonUniformUMaxToLLVM", "GroupNonUniformBitwiseAndToLLVM", "GroupNonUniformBitwiseOrToLLVM",
   "GroupNonUniformBitwiseXorToLLVM", "GroupNonUniformLogicalAndToLLVM",
   "GroupNonUniformLogicalOrToLLVM", "GroupNonUniformLogicalXorToLLVM",
   "GroupNonUniformBallotBitCountToLLVM", "GroupNonUniformAllToLLVM",
   "GroupNonUniformAllEqualToLLVM", "GroupNonUniformAnyToLLVM", "GroupNonUniformBallotToLLVM",
   "GroupNonUniformBallotBitExtractToLLVM", "GroupNonUniformBallotFindLSBToLLVM",
   "GroupNonUniformBallotFindMSBToLLVM", "GroupNonUniformBroadcastToLLVM",
   "GroupNonUniformBroadcastFirstToLLVM", "GroupNonUniformElectToLLVM",
   "GroupNonUniformInverseBallotToLLVM", "GroupNonUniformQuadBroadcastToLLVM",
   "GroupNonUniformQuadSwapToLLVM", "GroupNonUniformRotateKHRToLLVM",
   "GroupNonUniformShuffleToLLVM", "GroupNonUniformShuffleDownToLLVM",
   "GroupNonUniformShuffleUpToLLVM", "GroupNonUniformShuffleXorToLLVM", "EntryPointToLLVM",
   "LLVMInitializerNone", "LLVMInitializerSpecConstant", "LLVMInitializerConstant", "LLVMVariable",
   "ModuleToLLVM", "GlobalVariableToLLVM", "ExecutionModeToLLVM", "LLVMReadSetting",
   "LLVMBytesInTable", "ModuleForCPU", "GlobalVariableForCPU", "WorkgroupSizeForCPU",
   "ExecutionModeForCPU", "ExecutionModeIdForCPU"]>;
def : OutOfReach<
  "they find a buffer in the caller's table",
  "tests/lit/llvm/addresses.test",
  ["LLVMLookUpByIndex", "AccessChainIntoTable", "InBoundsAccessChainIntoTable"]>;

def : OutOfReach<
  "they simplify branches and loops",
  "tests/lit/simplify/control.mlir",
  ["IfOnConstant", "IndexSwitchOnConstant", "ExecuteOneBlock", "ForNever", "ForOnce",
   "IfWithFewerResults", "IfOnNot", "IfWithoutElse", "ForCarryingLess", "WhileHandingLess",
   "WhileCarryingLess", "YieldingOnly"]>;
def : OutOfReach<
  "they unroll, peel or remove a loop or a branch, or move accesses out of one",
  "tests/lit/optimise",
  ["DecidedIf", "HoistLoads", "CarryUpdates", "AtMostOneRound", "Outside", "HasRound", "AsLoaded",
   "AsPadded", "LoadedOutside", "LoadedBefore", "StoreOutside", "StoreAfter", "StoreSurelyAfter",
   "UnrollShortLoop", "UnrollByWords", "PeelLastRound", "Rounds", "EndOfWholeSteps"]>;
def : OutOfReach<
  "they copy in a loop, share work among a workgroup, or drop its barriers and memory",
  "tests/lit/optimise",
  ["CopyByRows", "ShareCopy", "TransfersAsCopy", "ElementCount", "Digits", "CopyRows", "LocalIndex",
   "ShareNest", "OneRound", "NeedlessBarrier", "TypeTile", "ViewOfArray", "Unread_memref_alloc",
   "Unread_memref_alloca"]>;
def : OutOfReach<
  "they make a loop or a switch of pairs of words",
  "tests/kernels/cases/arith/pairs.py",
  ["CountInPairs", "SwitchOnPair"]>;
def : OutOfReach<
  "WebGPU's updates take several atomic steps, and all are relaxed",
  "tests/kernels/cases/webgpu.py",
  ["SignedExtremeInLoop", "SettleExtreme", "AddByExchanging", "LoopSMinUnused", "LoopSMinUsed",
   "LoopSMaxUnused", "LoopSMaxUsed", "LoopUMinUnused", "LoopUMinUsed", "LoopUMaxUnused",
   "LoopUMaxUsed"]>;

#endif
