// The passes that tidy up.
#ifndef SPIRULE_PASSES_CLEANUPS
#define SPIRULE_PASSES_CLEANUPS
include "ops/GPU.td"
include "rules/canonical/Branches.td"
include "rules/canonical/Casts.td"
include "rules/canonical/Choices.td"
include "rules/canonical/Floats.td"
include "rules/canonical/Loads.td"
include "rules/canonical/SPIRV.td"
include "rules/canonical/Structured.td"

// MLIR takes these to have effects.
def StaysInMLIR : Fn<[Value], Bool, (ins $op), [(Matches $op, (Or spirv_Variable, spirv_Load))]>;
// Other ops give the order of their blocks a meaning.
def HasStructure : Fn<[Block], Bool, (ins $block), [
  (Not (Matches $block, (HolderOf (Or func_func, gpu_func, scf_execute_region))))]>;

// As in MLIR, only equal constants become one.
def Canonicalize : Phase<[Simplify, Canonical, Folds, ControlForms, ControlFolds, ReconcileCasts]> {
  let flag = "canonicalize";
  let summary = "Fold constants and identities, simplify control flow, and remove dead code";
  let numbers = false;
  let hoists = true;
  let cleans = true;
  let keeps = StaysInMLIR;
  let fixedBlock = HasStructure;
}

def CommonSubexpressions : Phase<[RepeatedLoads]> {
  let flag = "cse";
  let summary = "Compute each pure expression once, and remove dead code";
  let cleans = true;
  let keeps = StaysInMLIR;
}

def IsNoCast : Fn<[Value], Bool, (ins $op), [
  (Not (Matches $op, builtin_unrealized_conversion_cast))]>;
def ReconcileUnrealizedCasts : Phase<[ReconcileCasts]> {
  let flag = "reconcile-unrealized-casts";
  let summary = "Remove the unrealized casts that undo each other or are unused";
  let numbers = false;
  let cleans = true;
  let keeps = IsNoCast;
}

#endif
