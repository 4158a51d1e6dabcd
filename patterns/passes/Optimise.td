// The phase of -O on a binary or a spirv.module, and the passes that simplify such a module.
#ifndef SPIRULE_PASSES_OPTIMISE
#define SPIRULE_PASSES_OPTIMISE
include "mlir/SPIRV.td"
include "passes/Cleanups.td"
include "rules/requirements/Needs.td"
include "rules/shaders/Composites.td"
include "rules/shaders/Floats.td"
include "rules/shaders/Integers.td"

// It runs on flat functions, between the passes that change their shape. Its rules must leave
// blocks and merge instructions as they are. The target is the module's own header.
def Optimise : Phase<[Simplify, SimplifyFurther, Canonical, ShaderForms, InsertChains]> {
  let admits = Admits;
  let cleans = true;
}

def CanonicalizeGL : Phase<[Simplify, Clamps]> {
  let flag = "spirv-canonicalize-gl";
  let summary = "Make clamps of selects, given that bounds are in order and no value is NaN";
  let numbers = false;
  let hoists = true;
  let cleans = true;
  let keeps = StaysInMLIR;
}

def IsNoInsert : Fn<[Value], Bool, (ins $op), [(Not (Matches $op, spirv_CompositeInsert))]>;
def RewriteInserts : Phase<[InsertChains]> {
  let flag = "spirv-rewrite-inserts";
  let summary = "Make one construct of inserts that fill a composite in order";
  let numbers = false;
  let cleans = true;
  let keeps = IsNoInsert;
}

def PromoteToReplicatedConstants : Phase<[Replicating]> {
  let flag = "spirv-promote-to-replicated-constants";
  let summary = "Write each composite constant that repeats one value as a replicated one";
  let numbers = false;
}

#endif
