// What something needs of a target, and the one check of whether the target has it.
#ifndef SPIRULE_RULES_REQUIREMENTS_NEEDS
#define SPIRULE_RULES_REQUIREMENTS_NEEDS
include "rules/requirements/Target.td"

def Need : Sort;
// SPIR-V 1.`minor` or later; and that or earlier.
def NeedVersion : Ctor<(fields Int:$minor), Need>;
def NeedAtMostVersion : Ctor<(fields Int:$minor), Need>;
// The capability, with whatever it rests on.
def NeedCapability : Ctor<(fields Capability:$capability), Need>;
def NeedExtension : Ctor<(fields Str:$extension), Need>;
def AllOf : Ctor<(fields ListOf<Need>:$needs), Need>;
// Earlier alternatives are preferred.
def AnyOf : Ctor<(fields ListOf<Need>:$needs), Need>;
// Needed only by a module that comes to declare the capability.
def Provided : Ctor<(fields Capability:$capability, Need:$need), Need>;

// Met by a target that has no later version, whatever the module declares.
def NeedOldTarget : Ctor<(fields Int:$minor), Need>;
// Something that Vulkan forbids, in words.
def NeedOtherAPI : Ctor<(fields Str:$what), Need>;
// That much of a resource limit, if the target states it. `axis` is -1 but for a list.
def NeedLimit : Ctor<(fields Str:$name, Int:$axis, Int:$amount), Need>;

// What every target meets.
def NoNeed : Ctor<(fields), Need>;

// As `AllOf`, but without what is no need. Most ops then come to the very same need.
def Together : Fn<[ListOf<Need>], Need, (ins $needs), [
  (Filter:$real (Each:$need $needs), (Ne $need, NoNeed)),
  (Cond (Less 1, (Length $real)), (AllOf $real), (OrElse (Last $real), NoNeed))]>;

// `AnyCapability<[...]>.need`: one of several capabilities will do.
class AnyCapability<list<Enumerant> capabilities> {
  dag need = (AnyOf !foldl((List), capabilities, all, one, !con(all, (List (NeedCapability one)))));
}

//===- The grammar's entries ------------------------------------------------------------------===//

def GrammarEntry : Sort;
// What the grammar says of an instruction or an enumerant. `since` is -1 if it is in no version's
// core, and `until` is -1 if it was never removed.
def Listed : Ctor<(fields Int:$since, Int:$until, ListOf<Capability>:$capabilities,
                          ListOf<Str>:$extensions), GrammarEntry>;
def EntryOfOp : Prim<[OpName], GrammarEntry>;
// Whether an op is in every version, without a capability. Most are.
def AlwaysThere : Prim<[OpName], Bool>;
// Of an enumerant's attribute, such as `(StorageClass $s)`: one entry, or for a mask one for each
// bit.
def EntriesOfEnumerant : Prim<[Attribute], ListOf<GrammarEntry>>;

// An entry is there in a range of versions, or through any of its extensions. One that has neither
// comes with its capability.
def Presence : Fn<[GrammarEntry], Need>;
def PresenceOfEntry : Rule<(Presence (Listed $since, $until, ?, $extensions)), [
  (Map:$byExtension (Each:$name $extensions), (NeedExtension $name)),
  (Use:$inCore (Cond (Less $until, 0), (NeedVersion $since),
                     (AllOf (List (NeedVersion $since), (NeedAtMostVersion $until))))),
  (Cond (AtMost 0, $since), (AnyOf (Concat (List $inCore), $byExtension)),
        (Cond (Matches $extensions, (List)), NoNeed, (AnyOf $byExtension)))]>;
def PresentInEveryVersion : Rule<(Presence (Listed 0, -1, ?, ?)), [(Use NoNeed)]>;

// An instruction or an enumerant needs to be there, and any one of its capabilities.
def EntryNeeds : Fn<[GrammarEntry], Need>, Cached;
def EntryNeedsPresence : Rule<(EntryNeeds (Listed:$entry ?, ?, (List), ?)), [(Presence $entry)]>;
def EntryNeedsCapability : Rule<(EntryNeeds (Listed:$entry ?, ?, $capabilities, ?)), [
  (Together (List (AnyOf (Map (Each:$one $capabilities), (NeedCapability $one))),
                  (Presence $entry)))]>;

// What the grammar says that an op needs.
def ListedNeeds : Fn<[OpName], Need, (ins $op), [
  (Cond (AlwaysThere $op), NoNeed, (EntryNeeds (EntryOfOp $op)))]>;

// A capability rests on being there, and on all those that it declares with itself.
def RestsOn : Fn<[Capability], Need, (ins $capability), [
  (Is (EntriesOfEnumerant (Capability $capability)), (List (Listed:$entry ?, ?, $implied, ?))),
  (AllOf (Concat (List (Presence $entry)), (Map (Each:$one $implied), (NeedCapability $one))))]>,
  Cached, Hook;

// The version that an extension is written against, where that is not 1.0.
def ExtensionVersion : Fn<[Str], Int, (ins $name), [
  (Cond (Matches $name, (Or "SPV_KHR_workgroup_memory_explicit_layout", "SPV_EXT_mesh_shader")), 4,
        (Cond (Matches $name,
                       (Or "SPV_KHR_physical_storage_buffer", "SPV_KHR_vulkan_memory_model")),
              3, 0))]>, Hook;

// What an enumerant needs: `(EnumerantNeeds (BuiltIn BuiltIn_SubgroupId))`.
def EnumerantNeeds : Fn<[Attribute], Need, (ins $enumerant), [
  (Together (Map (Each:$entry (EntriesOfEnumerant $enumerant)), (EntryNeeds $entry)))]>,
  Cached, Hook;

//===- The check ------------------------------------------------------------------------------===//

// Whether the target meets a need. Rules ask `Allows`, which also explains a refusal.
def Meets : Fn<[Need], Bool>, Cached, Hook;
def MeetsNoNeed : Rule<(Meets NoNeed), [(Use true)]>;
def MeetsVersion : Rule<(Meets (NeedVersion $minor)), [(AtMost $minor, (TargetVersion))]>;
def MeetsAtMostVersion
    : Rule<(Meets (NeedAtMostVersion $minor)), [(AtMost (TargetVersion), $minor)]>;
def MeetsCapability : Rule<(Meets (NeedCapability $capability)), [
  (Is (TargetCapabilities), (CapabilityClosure $offered)),
  (And (Contains $offered, $capability), (Meets (RestsOn $capability)))]>;
def MeetsExtension : Rule<(Meets (NeedExtension $name)), [
  (Is (TargetVce), (VceAttr ?, ?, $extensions)), (Contains $extensions, $name)]>;
def MeetsProvided : Rule<(Meets (Provided $capability, $need)), [
  (Or (Not (Meets (NeedCapability $capability))), (Meets $need))]>;
def MeetsOldTarget : Rule<(Meets (NeedOldTarget $minor)), [(AtMost (TargetVersion), $minor)]>;
def MeetsOtherAPI : Rule<(Meets (NeedOtherAPI ?)), [(Not FollowsVulkan)]>;
def MeetsLimit : Rule<(Meets (NeedLimit $name, $axis, $amount)), [
  (Lookup:$stated (TargetLimits), $name),
  (OrElse (Do (Is (OrElse (Do (Is $stated, (ArrayAttr $each)), (At $each, $axis)), $stated),
                  (IntAttr ?, $most)),
              (AtMost $amount, $most)), true)]>;
def MeetsAll : Rule<(Meets (AllOf $needs)), [(All (Each:$need $needs), (Meets $need))]>;
def MeetsAny : Rule<(Meets (AnyOf $needs)), [(Any (Each:$need $needs), (Meets $need))]>;

// False. Whoever asks why a rule failed is told what the target lacks for the need.
def Unmet : Prim<[Need], Bool>;

// The combined check of version, capabilities, extensions and what a capability rests on.
def Allows : Fn<[Need], Bool, (ins $need), [(Or (Meets $need), (Unmet $need))]>, Cached;

// `(Can Capability_Int8)`: whether the target has a capability, and it is usable.
def Can : Fn<[Capability], Bool, (ins $capability), [
  (Allows (NeedCapability $capability))]>, Cached;

// Whether the target has an op, for `Phase.admits`.
def Admits : Fn<[OpName], Bool, (ins $op), [(Allows (ListedNeeds $op))]>, Cached;

#endif
