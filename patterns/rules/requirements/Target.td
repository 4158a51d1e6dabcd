// Which target is in force, and what it offers.
#ifndef SPIRULE_RULES_REQUIREMENTS_TARGET
#define SPIRULE_RULES_REQUIREMENTS_TARGET
include "ops/GPU.td"
include "ops/SPIRV.td"

def ForceTarget : Option<BoolKey<"force-target">, 0,
  "Keep the target that the run starts with, whatever the file says">;

// A gpu.module's first SPIR-V target, else an op's `spirv.target_env`. It fails if there is
// neither.
def OwnTarget : Fn<[Attribute], Attribute>, Hook;
def OwnTargetOfAttributes : Rule<(OwnTarget $attributes), [
  (Use:$attached (OrElse (Do (Is (Lookup $attributes, "targets"), (ArrayAttr $all)), (Use $all)),
                         (List))),
  (At (Filter (Each:$target (Concat $attached, (List (spirv_target_env $attributes)))),
              (Matches $target, (TargetEnvAttr ?, ?, ?, ?, ?, ?))), 0)]>;

// The target inside a module or function, for `Phase.scope`.
def TargetInside : Fn<[Value, Attribute], Attribute>;
def TargetInsideOp : Rule<(TargetInside $op, $outer), [
  (Cond ForceTarget, $outer, (OrElse (OwnTarget (AttrsOf $op)), $outer))]>;

// The TargetEnvAttr in force. With none, it is MLIR's default: SPIR-V 1.0 with Shader.
def TargetEnv : Fn<[], Attribute>, Cached;
def TargetEnvOrDefault : Rule<(TargetEnv), [
  (Cond (Ne (ThisTarget), Absent), (ThisTarget),
        (TargetEnvAttr (VceAttr 0, (List "Shader"), (List)), ClientAPI_Unknown, Vendor_Unknown,
                       DeviceType_Unknown, -1, (ResourceLimitsAttr Absent)))]>;

def TargetVce : Fn<[], Attribute>;
def TargetVceOfEnv
    : Rule<(TargetVce), [(Is (TargetEnv), (TargetEnvAttr $vce, ?, ?, ?, ?, ?)), (Use $vce)]>;

// The minor version: 3 for SPIR-V 1.3.
def TargetVersion : Fn<[], Int>;
def TargetVersionOfVce
    : Rule<(TargetVersion), [(Is (TargetVce), (VceAttr $minor, ?, ?)), (Use $minor)]>;

// The resource limits, as a dictionary: `(subgroup_size (TargetLimits))`.
def TargetLimits : Fn<[], Attribute>;
def TargetLimitsOfEnv : Rule<(TargetLimits), [
  (Is (TargetEnv), (TargetEnvAttr ?, ?, ?, ?, ?, (ResourceLimitsAttr $entries))), (Use $entries)]>;

def CapabilitySet : Sort;
def CapabilityClosure : Ctor<(fields ListOf<Capability>:$members), CapabilitySet>;
// The capabilities of these names that the grammar knows, and all that they imply.
def ClosureOfNames : Prim<[ListOf<Str>], CapabilitySet>;

// What the target lists or implies, usable or not.
def TargetCapabilities : Fn<[], CapabilitySet>, Cached, Hook;
def TargetCapabilitiesOfVce : Rule<(TargetCapabilities), [
  (Is (TargetVce), (VceAttr ?, $names, ?)), (ClosureOfNames $names)]>;

// Whether the target is OpenCL's rather than Vulkan's: it has Kernel, and not Shader.
def IsKernelTarget : Fn<[], Bool>, Cached, Hook;
def IsKernelTargetTest : Rule<(IsKernelTarget), [
  (Is (TargetCapabilities), (CapabilityClosure $offered)),
  (And (Contains $offered, Capability_Kernel), (Not (Contains $offered, Capability_Shader)))]>;

#endif
