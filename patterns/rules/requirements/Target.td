// Which target is in force, and what it offers.
#ifndef SPIRULE_RULES_REQUIREMENTS_TARGET
#define SPIRULE_RULES_REQUIREMENTS_TARGET
include "ops/GPU.td"
include "ops/SPIRV.td"

def ForceTarget : Option<BoolKey<"force-target">, 0,
  "Keep the target that the run starts with, whatever the file says">;

// A gpu.module's first SPIR-V target, else an op's `spirv.target_env`. It fails if there is
// neither.
def OwnTarget : Fn<[Attribute], Attribute, (ins $attributes), [
  (Use:$attached (OrElse (Do (Is (Lookup $attributes, "targets"), (ArrayAttr $all)), (Use $all)),
                         (List))),
  (At (Filter (Each:$target (Concat $attached, (List (spirv_target_env $attributes)))),
              (Matches $target, (TargetEnvAttr ?, ?, ?, ?, ?, ?))), 0)]>, Hook;

// The target inside a module or function, for `Phase.scope`.
def TargetInside : Fn<[Value, Attribute], Attribute, (ins $op, $outer), [
  (Cond ForceTarget, $outer, (OrElse (OwnTarget (AttrsOf $op)), $outer))]>;

// The TargetEnvAttr in force. With none, it is MLIR's default: SPIR-V 1.0 with Shader.
def TargetEnv : Fn<[], Attribute, (ins), [
  (Cond (Ne (ThisTarget), Absent), (ThisTarget),
        (TargetEnvAttr (VceAttr 0, (List "Shader"), (List)), ClientAPI_Unknown, Vendor_Unknown,
                       DeviceType_Unknown, -1, (ResourceLimitsAttr Absent)))]>, Cached;

def TargetVce : Fn<[], Attribute, (ins), [
  (Is (TargetEnv), (TargetEnvAttr $vce, ?, ?, ?, ?, ?)), (Use $vce)]>;

// The minor version: 3 for SPIR-V 1.3.
def TargetVersion : Fn<[], Int, (ins), [(Is (TargetVce), (VceAttr $minor, ?, ?)), (Use $minor)]>;

// The resource limits, as a dictionary: `(subgroup_size (TargetLimits))`.
def TargetLimits : Fn<[], Attribute, (ins), [
  (Is (TargetEnv), (TargetEnvAttr ?, ?, ?, ?, ?, (ResourceLimitsAttr $entries))), (Use $entries)]>;

def CapabilitySet : Sort;
def CapabilityClosure : Ctor<(fields ListOf<Capability>:$members), CapabilitySet>;
// The capabilities of these names that the grammar knows, and all that they imply.
def ClosureOfNames : Prim<[ListOf<Str>], CapabilitySet>;

// What the target lists or implies, usable or not.
def TargetCapabilities : Fn<[], CapabilitySet, (ins), [
  (Is (TargetVce), (VceAttr ?, $names, ?)), (ClosureOfNames $names)]>, Cached, Hook;

// Whether the target is OpenCL's rather than Vulkan's: it has Kernel, and not Shader.
def IsKernelTarget : Fn<[], Bool, (ins), [
  (Is (TargetCapabilities), (CapabilityClosure $offered)),
  (And (Contains $offered, Capability_Kernel), (Not (Contains $offered, Capability_Shader)))]>,
  Cached, Hook;

def TargetAPI : Fn<[], ClientAPI, (ins), [
  (Is (TargetEnv), (TargetEnvAttr ?, $api, ?, ?, ?, ?)), (Use $api)]>;

def IsWebGPU : Fn<[], Bool, (ins), [(Eq (TargetAPI), ClientAPI_WebGPU)]>, Cached;

// Whether Vulkan's rules hold. WebGPU adds to them.
def FollowsVulkan : Fn<[], Bool, (ins), [(Or (Eq (TargetAPI), ClientAPI_Vulkan), IsWebGPU)]>;

// Whether a target that names no API is taken for Vulkan's.
def CouldBeVulkan : Fn<[], Bool, (ins), [
  (Is (TargetCapabilities), (CapabilityClosure $offered)),
  (And (Eq (TargetAPI), ClientAPI_Unknown), (Contains $offered, Capability_Shader),
       (Not (Any (Each:$barred (List Capability_Kernel, Capability_Linkage, Capability_Addresses)),
                 (Contains $offered, $barred))))]>, Hook;

#endif
