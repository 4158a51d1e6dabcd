// What `spirule` does to a function before it lowers it, unless it is given -O0.
#ifndef SPIRULE_PASSES_OPTIMISE_SOURCE
#define SPIRULE_PASSES_OPTIMISE_SOURCE
include "passes/ToSPIRV.td"
include "rules/optimise/Barriers.td"
include "rules/optimise/BitFields.td"
include "rules/optimise/Copies.td"
include "rules/optimise/Loops.td"
include "rules/optimise/Neighbours.td"
include "rules/optimise/Nests.td"
include "rules/optimise/Offsets.td"
include "rules/optimise/Ranges.td"
include "rules/optimise/Tiles.td"
include "rules/optimise/Unrolling.td"

// Affine ops go first, so that the other rules see their arithmetic.
def OptimiseSource : Phase<[AffineToArith, ByRange, NeedlessAccesses, Accesses]> {
  let flag = "optimise-source";
  let summary = "Optimise source dialects, as spirule does before it lowers them";
  let scope = TargetInside;
  let helpers = [ControlFolds, ControlForms, Folds];
  // With the same cases, both phases share what is cached.
  let cases = Compile.Groups # Compile.helpers;
  let options = Compile.options;
  let numbers = false;
  let cleans = true;
  let sparse = true;
}

#endif
