// The phases that lower to SPIR-V: the one that `spirule` runs, and spirule-opt's passes.
#ifndef SPIRULE_PASSES_TO_SPIRV
#define SPIRULE_PASSES_TO_SPIRV
include "mlir/Groups.td"
include "rules/abi/EntryPoints.td"
include "rules/abi/Layout.td"
include "rules/gpu/Barriers.td"
include "rules/requirements/Needs.td"
include "rules/requirements/Orders.td"
include "rules/types/FloatFlags.td"

// What any rule may build from, even in a pass that leaves such ops of its input alone.
defvar buildingBlocks = [ArithToSPIRV, MathToSPIRV, SCFToSPIRV, UBToSPIRV, EmulateFloats];

class Lowering<list<Group> groups, list<Group> more> : Phase<groups> {
  let helpers = !listremove(more, groups);
  let types = Convert;
  let targets = [spirv];
  let admits = Admits;
  let scope = TargetInside;
}

// Every op of a whole program, in one sweep.
def Compile : Lowering<[ArithToSPIRV, EmulateFloats, IndexToSPIRV, UBToSPIRV, ComplexToSPIRV,
                        MathToSPIRV, MemRefToSPIRV, TensorToSPIRV, AffineToArith, VectorToSPIRV,
                        SplitVectors, SCFToSPIRV, CFToSPIRV, FuncToSPIRV, FuncOpToSPIRV, GPUToSPIRV,
                        KernelABI, VulkanOrders, CompileOnly],
                       [Simplify, SimplifyFurther, OpenCLReaders]> {
  let options = [WholeProgram, ForceTarget, Use64BitIndex, Use32BitIndex, VulkanMemory, RunsOnCPU,
                 FastMath, Optimises, AssumeNoAlias, PushScalars, DefaultWorkgroupSize];
  let total = true;
  let hoists = true;
  let numbers = true;
  let cleans = true;
}

// These groups, and those that imitate MLIR in their place.
class Imitated<list<Group> groups> {
  list<Group> all = !listconcat(groups, !listflatten(!foreach(group, groups,
      !filter(imitation, !foreach(dialect, imitatedDialects, !cast<Imitation>(dialect # "AsMLIR")),
              !eq(imitation.Of, group)))));
}

// A pass of spirule-opt.
class ToSPIRV<list<Group> groups, list<Group> more = []>
    : Lowering<Imitated<groups>.all, Imitated<buildingBlocks # more # [AsMLIR]>.all>;

class ConvertPass<string dialect, list<Group> groups, list<Option> settings = [],
                  list<Group> more = []> : ToSPIRV<groups, more> {
  let flag = "convert-" # dialect # "-to-spirv";
  let summary = "Lower the " # dialect # " dialect to SPIR-V";
  let options = settings;
}

defvar emulation = [EmulateNarrowScalars, EmulateSmallFloats];

def ConvertArithToSPIRV : ConvertPass<"arith", [ArithToSPIRV], emulation> {
  let illegal = ["arith"];
}

// As in MLIR, a target that names neither Shader nor Kernel still gets GLSL.std.450.
def AdmitsForIndex : Fn<[OpName], Bool, (ins $op), [(Or (Not (IsKernelTarget)), (Admits $op))]>;
def ConvertIndexToSPIRV : ConvertPass<"index", [IndexToSPIRV], [Use64BitIndex]> {
  let admits = AdmitsForIndex;
  let illegal = ["index"];
}

def ConvertUBToSPIRV : ConvertPass<"ub", [UBToSPIRV]>;
def ConvertComplexToSPIRV : ConvertPass<"complex", [ComplexToSPIRV]>;
def ConvertMathToSPIRV : ConvertPass<"math", [MathToSPIRV, EmulateFloats]>;
def ConvertCFToSPIRV : ConvertPass<"cf", [CFToSPIRV], emulation> {
  let convertsBlocks = true;
}
def ConvertFuncToSPIRV : ConvertPass<"func", [FuncToSPIRV, FuncOpToSPIRV], emulation>;
def ConvertVectorToSPIRV : ConvertPass<"vector", [VectorToSPIRV, UBToSPIRV]>;
def ConvertTensorToSPIRV
    : ConvertPass<"tensor", [TensorToSPIRV, ArithToSPIRV, FuncToSPIRV, FuncOpToSPIRV], emulation>;

// MLIR folds the ops of an address as it builds them, so these passes simplify.
def ConvertMemRefToSPIRV
    : ConvertPass<"memref", [MemRefToSPIRV], [BoolNumBits, Use64BitIndex], [Simplify]>;
def ConvertSCFToSPIRV : ConvertPass<"scf", [SCFToSPIRV, ArithToSPIRV, IndexToSPIRV, MemRefToSPIRV,
                                            FuncToSPIRV, FuncOpToSPIRV], [], [Simplify]>;

// As in MLIR, a capability that the target lists serves even without its extension.
def AdmitsListed : Fn<[OpName], Bool, (ins $op), [
  (Is (EntryOfOp $op), (Listed:$entry ?, ?, $needed, ?)),
  (Is (TargetCapabilities), (CapabilityClosure $offered)),
  (Or (And (Any (Each:$one $needed), (Contains $offered, $one)), (Meets (Presence $entry))),
      (Admits $op))]>;
def ConvertGPUToSPIRV : ConvertPass<"gpu", [GPUToSPIRV, SCFToSPIRV, ArithToSPIRV, MemRefToSPIRV,
                                            FuncToSPIRV, FuncOpToSPIRV, VectorToSPIRV],
                                    [Use64BitIndex], [Simplify]> {
  let admits = AdmitsListed;
  let total = true;
}

// The phases of --test-convert-to-spirv, whose options choose among them.
defvar mostDialects = [ArithToSPIRV, IndexToSPIRV, UBToSPIRV, MathToSPIRV, MemRefToSPIRV,
                       VectorToSPIRV, SCFToSPIRV, FuncToSPIRV, FuncOpToSPIRV, GPUToSPIRV];
def ConvertAll : ToSPIRV<mostDialects, [Simplify]>;
def ConvertAllAndSplit : ToSPIRV<mostDialects # [SplitVectors], [Simplify]>;
def ConvertWholeModule : ToSPIRV<mostDialects # [SplitVectors], [Simplify]> { let total = true; }

#endif
