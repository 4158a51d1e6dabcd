// What each op of a finished module needs: its instruction, its types, and what its attributes
// name.
#ifndef SPIRULE_RULES_REQUIREMENTS_OPS
#define SPIRULE_RULES_REQUIREMENTS_OPS
include "ops/Arith.td"
include "rules/requirements/Types.td"

//===- Instructions ---------------------------------------------------------------------------===//

// (InstructionNeeds op, first, last) is what an instruction needs with a first and a last operand
// of these types. They are Absent if it has none.
def InstructionNeeds : Fn<[Value, Type, Type], Need>;
defvar asListed = (ListedNeeds (NameOf $op));

def InstructionNeedsAsListed : Rule<(InstructionNeeds $op, ?, ?), [(Use asListed)]>;

defvar integerAtomic =
    (Or spirv_AtomicAnd, spirv_AtomicOr, spirv_AtomicXor, spirv_AtomicIAdd, spirv_AtomicISub,
        spirv_AtomicSMin, spirv_AtomicSMax, spirv_AtomicUMin, spirv_AtomicUMax, spirv_AtomicLoad,
        spirv_AtomicStore, spirv_AtomicExchange, spirv_AtomicIIncrement, spirv_AtomicIDecrement,
        spirv_AtomicCompareExchange, spirv_AtomicCompareExchangeWeak);
def WideAtomicNeeds
    : Rule<(InstructionNeeds integerAtomic:$op, (PointerType OfWidth<64>.integer, ?), ?), [
  (AllOf (List asListed, (NeedCapability Capability_Int64Atomics)))]>;

// The grammar lists the capabilities of all widths as alternatives, but each serves only its own.
class FloatAtomicNeeds<dag ops, string update>
    : Rule<(InstructionNeeds ops:$op, (PointerType (FloatType $width), ?), ?), [
  (AllOf (List
    (NeedCapability (Cond (Eq $width, 32), !cast<Enumerant>("Capability_AtomicFloat32" # update),
                    (Cond (Eq $width, 64), !cast<Enumerant>("Capability_AtomicFloat64" # update),
                                           !cast<Enumerant>("Capability_AtomicFloat16" # update)))),
    (Presence (EntryOfOp (NameOf $op)))))]>;
def FloatAddNeeds : FloatAtomicNeeds<(spirv_EXT_AtomicFAdd), "AddEXT">;
def FloatMinNeeds : FloatAtomicNeeds<(spirv_EXT_AtomicFMin), "MinMaxEXT">;
def FloatMaxNeeds : FloatAtomicNeeds<(spirv_EXT_AtomicFMax), "MinMaxEXT">;

// What choosing between two values needs, by OpSelect or OpPhi, beyond their type.
def ChoiceNeeds : Fn<[Type], Need>;
def ChoiceOfValues : Rule<(ChoiceNeeds ?), [(Use NoNeed)]>;
def ChoiceOfBuffers : Rule<(ChoiceNeeds (PointerType ?, StorageClass_StorageBuffer)), [
  (NeedCapability Capability_VariablePointersStorageBuffer)]>;
def ChoiceOfWorkgroupPointers : Rule<(ChoiceNeeds (PointerType ?, StorageClass_Workgroup)), [
  (Use AnyCapability<[Capability_Addresses, Capability_VariablePointers]>.need)]>;

// Before 1.4, a select takes no composite but a vector, and one condition for each lane.
def SelectNeeds : Rule<(InstructionNeeds spirv_Select, $condition, $type), [
  (Cond (And (Eq $condition, I1), (SpirvComposite $type)), (NeedVersion 4), (ChoiceNeeds $type))]>;

// The validator counts what a pointer points to among the types that OpBitcast computes with.
def PointerCastNeeds : Rule<(InstructionNeeds spirv_Bitcast:$op, (PointerType $from, ?), ?), [
  (Is (TypeOf $op), (PointerType $to, ?)),
  (AllOf (List (ValueNeeds $from), (ValueNeeds $to)))]>;

def DotInputNeeds : Fn<[Type], Need>;
def DotOfPackedBytes : Rule<(DotInputNeeds (Not (VectorType ?, ?))), [
  (NeedCapability Capability_DotProductInput4x8BitPacked)]>;
def DotOfBytes : Rule<(DotInputNeeds (VectorType (List 4), OfWidth<8>.integer)), [
  (Use AnyCapability<[Capability_DotProductInput4x8Bit, Capability_DotProductInputAll]>.need)],
  [DotOfPackedBytes]>;
def DotOfVectors : Rule<(DotInputNeeds ?), [(NeedCapability Capability_DotProductInputAll)]>;

foreach dot = ["SDot", "UDot", "SUDot"] in foreach suffix = ["", "AccSat"] in
  def dot # suffix # Needs
      : Rule<(InstructionNeeds !cast<Op>("spirv_" # dot # suffix):$op, $input, ?), [
    (AllOf (List asListed, (DotInputNeeds $input)))]>;

def BFloat16DotNeeds : Rule<(InstructionNeeds spirv_Dot, (VectorType ?, BF16Type), ?), [
  (NeedCapability Capability_BFloat16DotProductKHR)]>;

// Before 1.5, the invocation to broadcast from is a constant.
def DynamicBroadcastNeeds
    : Rule<(InstructionNeeds (spirv_GroupNonUniformBroadcast:$op ?, (Not spirv_Constant)), ?, ?), [
  (AllOf (List asListed, (NeedVersion 5)))]>;

// The limits that a target states.
def WorkgroupSizeNeeds
    : Rule<(InstructionNeeds (spirv_ExecutionMode (execution_mode ExecutionMode_LocalSize),
                                                  (spirv_values (List:$sizes ?, ?, ?))), ?, ?), [
  (AllOf (Concat (List (NeedLimit "max_compute_workgroup_invocations", -1,
                                  (OrElse (Product $sizes), !shl(1, 62)))),
                 (Map (Each:$size $sizes), (Each:$axis (Range 3)),
                      (NeedLimit "max_compute_workgroup_size", $axis, $size))))]>;

// These rules of Vulkan's are newer than the oldest validator that may be built in.
foreach move = ["Load", "Store"] in {
  def Matrix # move # Needs
      : Rule<(InstructionNeeds !cast<Op>("spirv_KHR_CooperativeMatrix" # move):$op,
                               (PointerType ?, (Not (Or StorageClass_StorageBuffer,
                                                        StorageClass_PhysicalStorageBuffer,
                                                        StorageClass_Workgroup))), ?), [
    (AllOf (List asListed, (NeedOtherAPI "matrices outside buffers and workgroup memory")))]>;
  def Physical # move # Needs
      : Rule<(InstructionNeeds !cast<Op>("spirv_" # move):$op,
                               (PointerType $moved, StorageClass_PhysicalStorageBuffer), ?), [
    (spirv_alignment:$bytes $op),
    (Cond (And (Eq (PopCount $bytes), 1), (AtMost (OrElse (BitWidth $moved), 8), (Mul $bytes, 8))),
          NoNeed,
          (NeedOtherAPI "an alignment that is no power of two, or less than its scalar's size"))]>;
}

//===- Types ----------------------------------------------------------------------------------===//

// What an op that only changes the width of a number needs for it. Any capability that declares a
// narrow type will do.
def ConvertedNeeds : Fn<[Type], Need>;
def ConvertedLikeAnyValue : Rule<(ConvertedNeeds $type), [(ValueNeeds $type)]>;
def ConvertedVector : Rule<(ConvertedNeeds (VectorType (List $lanes), $element)), [
  (AllOf (List (LaneNeeds $lanes), (ConvertedNeeds $element)))]>;
def ConvertedNarrow : Rule<(ConvertedNeeds $type), [
  (Is $type, (Or OfWidth<8>.integer, OfWidth<16>.integer, F16)),
  (AnyOf (Concat (List (ScalarNeeds $type)),
    (FlatMap (Each:$storage (List StorageClass_StorageBuffer, StorageClass_PushConstant,
                                  StorageClass_Input)),
             (OrElse (List (NeedCapability (NarrowAccess (BitWidth $type), $storage))), (List)))))],
  [ConvertedVector]>;

// (TypeNeeds op, first, last) is what the types of an op's operands and results need.
def TypeNeeds : Fn<[Value, Type, Type], Need>;
def TypeNeedsToCompute : Rule<(TypeNeeds $op, $first, $last), [
  (Together (Map (Each:$type (Concat (List $first, $last), (TypesOf (ResultsOf $op)))),
                 (Cond (Eq $type, Absent), NoNeed, (ValueNeeds $type))))]>;
// The pointer answers for what is moved through it.
foreach access = ["Load", "Store"] in
  def TypeNeedsTo # access
      : Rule<(TypeNeeds !cast<Op>("spirv_" # access), $pointer, ?), [(ValueNeeds $pointer)]>;
foreach kind = ["S", "U", "F"] in
  def TypeNeedsTo # kind # Convert
      : Rule<(TypeNeeds !cast<Op>("spirv_" # kind # "Convert"):$op, $from, ?), [
    (AllOf (List (ConvertedNeeds $from), (ConvertedNeeds (TypeOf $op))))]>;

//===- Attributes -----------------------------------------------------------------------------===//

// The names in a dictionary, in alphabetical order.
def KeysOf : Prim<[Attribute], ListOf<Str>>;
// By the name of its attribute, such as "no_signed_wrap".
def DecorationNamed : Prim<[Str], Decoration>, Partial;
def BuiltInNamed : Prim<[Str], BuiltIn>, Partial;

// What the value of an attribute needs.
def NamedNeeds : Fn<[Attribute], Need>;
def NamesNothing : Rule<(NamedNeeds ?), [(Use NoNeed)]>;
def NamesEnumerant : Rule<(NamedNeeds (EnumAttr:$enumerant ?, ?)), [
  (Cond (Eq $enumerant, (Scope Scope_Device)),
        (Provided Capability_VulkanMemoryModel,
                  (NeedCapability Capability_VulkanMemoryModelDeviceScope)),
        (EnumerantNeeds $enumerant))]>;
def NamesSequentialOrder : Rule<(NamedNeeds (MemorySemantics:$all $semantics)), [
  (If (Has $semantics, MemorySemantics_SequentiallyConsistent)),
  (AllOf (List (EnumerantNeeds $all), (NeedOtherAPI "SequentiallyConsistent semantics")))],
  over = [NamesEnumerant]>;
def NamesLinkage
    : Rule<(NamedNeeds (LinkageAttr ?, $linkage)), [(EnumerantNeeds (LinkageType $linkage))]>;
def NamesType : Rule<(NamedNeeds (TypeAttr $type)), [(OrElse (ValueNeeds $type), (AnyOf (List)))]>;

def DecorationNeeds : Fn<[Str], Need, (ins $key), [
  (OrElse (EnumerantNeeds (Decoration (DecorationNamed $key))), NoNeed)]>, Cached;

// What an attribute needs through its name: as a decoration, above all.
def KeyNeeds : Fn<[Str, Attribute], Need>, Cached;
def KeyAsDecoration : Rule<(KeyNeeds $key, ?), [(DecorationNeeds $key)]>;
// That of a load or a store is a memory operand.
def KeyAlignment : Rule<(KeyNeeds "alignment", ?), [(Use NoNeed)]>;
def KeySourceAccess : Rule<(KeyNeeds "source_memory_access", ?), [(NeedVersion 4)]>;
def KeyBuiltIn : Rule<(KeyNeeds "built_in", (StringAttr $name)), [
  (EnumerantNeeds (BuiltIn (BuiltInNamed $name)))]>;
def KeyDefaultValue
    : Rule<(KeyNeeds "default_value", $number), [(ValueNeeds (LiteralType $number))]>;
// What is left of it could not be said in execution modes. A Vulkan host asks for a subgroup size.
def KeyEntryPointAbi
    : Rule<(KeyNeeds "spirv.entry_point_abi", (EntryPointAbiAttr (List), $subgroup, $width)), [
  (Together (List (Cond (Eq $subgroup, 0), NoNeed,
                        (Provided Capability_Kernel, (NeedCapability Capability_SubgroupDispatch))),
                  (Cond (Eq $width, 0), NoNeed,
                        (NeedCapability Capability_SignedZeroInfNanPreserve))))]>;
def KeyArguments : Rule<(KeyNeeds "arg_attrs", (ArrayAttr $arguments)), [
  (AllOf (Map (Each:$argument $arguments), (Is $argument, (DictAttr $entries)),
              (NamedNeeds (spirv_decoration $entries))))]>;

//===- Whole ops ------------------------------------------------------------------------------===//

// (OpNeeds op, attributes, first, last). The answer is remembered by the op's name, its result
// type, the three other arguments, and for a broadcast whether its last operand is a constant: it
// may rest on nothing else.
def OpNeeds : Fn<[Value, Attribute, Type, Type], Need>, Hook;
def OpNeedsAll : Rule<(OpNeeds $op, $attributes, $first, $last), [
  (KeysOf:$keys $attributes), (Map:$values (Each:$key $keys), (Lookup $attributes, $key)),
  (Together
    (List (InstructionNeeds $op, $first, $last),
          (Together (Map (Each:$value $values), (NamedNeeds $value))),
          (TypeNeeds $op, $first, $last),
          (Together (Map (Each:$key $keys), (Each:$value $values), (KeyNeeds $key, $value)))))]>;

def OpWithoutAttributesNeeds : Rule<(OpNeeds $op, Absent, $first, $last), [
  (Together (List (InstructionNeeds $op, $first, $last), (TypeNeeds $op, $first, $last)))]>;

// What a block argument that is no function's parameter needs: it is an OpPhi.
def PhiNeeds : Fn<[Type], Need, (ins $type), [
  (Together (List (ValueNeeds $type), (ChoiceNeeds $type)))]>, Hook;

#endif
