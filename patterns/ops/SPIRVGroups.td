// The spirv ops in which the invocations of a group work together. None is Pure: the result depends
// on who else is there, so two equal ones are not the same.
#ifndef SPIRULE_OPS_SPIRV_GROUPS
#define SPIRULE_OPS_SPIRV_GROUPS
include "ops/SPIRVMemory.td"

def group_operation : EnumKey<"group_operation", GroupOperation>, Required;

defvar inGroupScope = (Needs "the scope Workgroup or Subgroup",
                             (Is execution_scope, (Or Scope_Workgroup, Scope_Subgroup)));

// An op whose first attribute is its execution scope.
class SpirvGroupOp<string mnemonic, dag operands, dag results, string syntax, list<Attr> attrs = [],
                   string instruction = "Op" # mnemonic>
    : SpirvOp<mnemonic, operands, results, [execution_scope] # attrs, [ReadsOnly], instruction> {
  let format = "$execution_scope " # syntax;
  let verify = [inGroupScope];
}

defvar asValue = (outs (TypeOf $value):$result);
defvar spirvBallot = (VectorType (List 4), spirvInt32);

//===- Uniform control flow -------------------------------------------------------------------===//

class SpirvGroupReduce<string mnemonic, Fn takes, string instruction = "Op" # mnemonic>
    : SpirvGroupOp<mnemonic, (ins takes:$x), (outs (TypeOf $x):$result),
                   "$group_operation $x attr-dict `:` type($x)", [group_operation], instruction>;

foreach kind = ["IAdd", "SMax", "SMin", "UMax", "UMin"] in
  def spirv_Group # kind : SpirvGroupReduce<"Group" # kind, SpirvInts>;
foreach kind = ["FAdd", "FMax", "FMin"] in
  def spirv_Group # kind : SpirvGroupReduce<"Group" # kind, SpirvFloats>;
def spirv_KHR_GroupIMul : SpirvGroupReduce<"KHR.GroupIMul", SpirvInts, "OpGroupIMulKHR">;
def spirv_KHR_GroupFMul : SpirvGroupReduce<"KHR.GroupFMul", SpirvFloats, "OpGroupFMulKHR">;

def spirv_GroupBroadcast
    : SpirvGroupOp<"GroupBroadcast", (ins SpirvType:$value, SpirvInts:$localid), asValue,
                   "operands attr-dict `:` type($value) `,` type($localid)">;

def spirv_KHR_SubgroupBallot : SpirvVendorOp<"KHR", "SubgroupBallot", (ins I1:$predicate),
                                             (outs spirvBallot:$result), [], [ReadsOnly]> {
  let format = "$predicate attr-dict `:` type($result)";
}
def spirv_INTEL_SubgroupBlockRead
    : SpirvVendorOp<"INTEL", "SubgroupBlockRead", (ins SpirvPointer:$ptr),
                    (outs SpirvType:$value)> {
  let format = "$ptr attr-dict `:` type($ptr) `->` type($value)";
  let verify = [
    (Needs "a result of what it points to",
           (Eq (ScalarOf (TypeOf $value)), (ScalarOf (PointeeOf (TypeOf $ptr)))))];
}
def spirv_INTEL_SubgroupBlockWrite
    : SpirvVendorOp<"INTEL", "SubgroupBlockWrite", (ins SpirvPointer:$ptr, SpirvType:$value),
                    (outs)> {
  let format = "custom<SpirvBlockWrite>";
}

//===- Any control flow -----------------------------------------------------------------------===//

class SpirvNonUniformReduce<string kind, Fn takes>
    : SpirvGroupOp<"GroupNonUniform" # kind,
                   (ins takes:$value, (Optional SpirvInteger):$cluster_size),
                   asValue,
                   "$group_operation $value (`cluster_size` `(` $cluster_size^ `)`)? attr-dict "
                   "`:` type($value) (`,` type($cluster_size)^)? `->` type($result)",
                   [group_operation]> {
  let verify = [
    inGroupScope,
    (Needs "a cluster size that is a power of two, if it is ClusteredReduce",
           (Or (Ne group_operation, GroupOperation_ClusteredReduce),
               (Less 0, (Length $cluster_size))),
           (All (Each:$size $cluster_size), (Eq (PopCount (OrElse (Const $size), 1)), 1)))];
}

foreach kind = ["BitwiseAnd", "BitwiseOr", "BitwiseXor", "IAdd", "IMul", "SMax", "SMin", "UMax",
                "UMin"] in
  def spirv_GroupNonUniform # kind : SpirvNonUniformReduce<kind, SpirvInts>;
foreach kind = ["FAdd", "FMax", "FMin", "FMul"] in
  def spirv_GroupNonUniform # kind : SpirvNonUniformReduce<kind, SpirvFloats>;
foreach kind = ["LogicalAnd", "LogicalOr", "LogicalXor"] in
  def spirv_GroupNonUniform # kind : SpirvNonUniformReduce<kind, SpirvBools>;

// The value of another invocation, which the operand called `lane` picks.
class SpirvExchange<string kind, string lane>
    : SpirvGroupOp<"GroupNonUniform" # kind, !dag(ins, [SpirvType, SpirvInteger], ["value", lane]),
                   asValue,
                   !if(!eq(kind, "QuadSwap"), "$value $direction", "operands") #
                       " attr-dict `:` type($value) `,` type($" # lane # ")">;
def spirv_GroupNonUniformBroadcast : SpirvExchange<"Broadcast", "id">;
def spirv_GroupNonUniformShuffle : SpirvExchange<"Shuffle", "id">;
def spirv_GroupNonUniformShuffleXor : SpirvExchange<"ShuffleXor", "mask">;
def spirv_GroupNonUniformShuffleUp : SpirvExchange<"ShuffleUp", "delta">;
def spirv_GroupNonUniformShuffleDown : SpirvExchange<"ShuffleDown", "delta">;
def spirv_GroupNonUniformQuadSwap : SpirvExchange<"QuadSwap", "direction">;

def spirv_GroupNonUniformBroadcastFirst
    : SpirvGroupOp<"GroupNonUniformBroadcastFirst", (ins SpirvScalars:$value), asValue,
                   "$value attr-dict `:` type($value)">, BeyondMLIR;

def spirv_GroupNonUniformRotateKHR
    : SpirvGroupOp<"GroupNonUniformRotateKHR",
                   (ins SpirvScalars:$value, SpirvInteger:$delta,
                        (Optional SpirvInteger):$cluster_size),
                   asValue,
                   "$value `,` $delta (`,` `cluster_size` `(` $cluster_size^ `)`)? attr-dict `:` "
                   "type($value) `,` type($delta) (`,` type($cluster_size)^)? `->` type($result)">;

def spirv_GroupNonUniformElect
    : SpirvGroupOp<"GroupNonUniformElect", (ins), (outs I1:$result), "attr-dict `:` type($result)">;
foreach vote = ["All", "Any"] in
  def spirv_GroupNonUniform # vote
      : SpirvGroupOp<"GroupNonUniform" # vote, (ins I1:$predicate), (outs I1:$result),
                     "$predicate attr-dict `:` type($result)">;
def spirv_GroupNonUniformAllEqual
    : SpirvGroupOp<"GroupNonUniformAllEqual", (ins SpirvScalars:$value), (outs I1:$result),
                   "$value attr-dict `:` type($value) `,` type($result)">;

def spirv_GroupNonUniformBallot
    : SpirvGroupOp<"GroupNonUniformBallot", (ins I1:$predicate), (outs spirvBallot:$result),
                   "$predicate attr-dict `:` type($result)">;
foreach end = ["LSB", "MSB"] in
  def spirv_GroupNonUniformBallotFind # end
      : SpirvGroupOp<"GroupNonUniformBallotFind" # end, (ins spirvBallot:$value),
                     (outs SpirvInteger:$result),
                     "$value attr-dict `:` type($value) `,` type($result)">;
def spirv_GroupNonUniformBallotBitCount
    : SpirvGroupOp<"GroupNonUniformBallotBitCount", (ins spirvBallot:$value),
                   (outs SpirvInteger:$result),
                   "$group_operation $value attr-dict `:` type($value) `->` type($result)",
                   [group_operation]>;

//===- Cooperative matrices -------------------------------------------------------------------===//

def cooperative_matrix_type : TypeKey<"cooperative_matrix_type">, Required;
// The binary has it as the id of a constant, before the stride.
def matrix_layout : EnumKey<"matrix_layout", CooperativeMatrixLayout>, Required;
def memory_operand : EnumKey<"memory_operand", MemoryAccess>;
def matrix_operands : EnumKey<"matrix_operands", CooperativeMatrixOperands>;

defm SpirvCoopMatrix : TypeClass<(CoopMatrixType ?, ?, ?, ?, ?), "a !spirv.coopmatrix">;
defvar coopAccessSyntax = "$stride `,` $matrix_layout (`,` $memory_operand^)? (`,` $alignment^)? "
                          "attr-dict `:` type(operands)";

def spirv_KHR_CooperativeMatrixLength
    : SpirvVendorOp<"KHR", "CooperativeMatrixLength", (ins), (outs I32:$result),
                    [cooperative_matrix_type], [Pure]> {
  let format = "attr-dict `:` $cooperative_matrix_type";
}
def spirv_KHR_CooperativeMatrixLoad
    : SpirvVendorOp<"KHR", "CooperativeMatrixLoad",
                    (ins SpirvPointer:$pointer, SpirvInteger:$stride),
                    (outs SpirvCoopMatrix:$result),
                    [matrix_layout, memory_operand, spirv_alignment]> {
  let format = "$pointer `,` " # !cast<string>(coopAccessSyntax) # " `->` type($result)";
}
def spirv_KHR_CooperativeMatrixStore
    : SpirvVendorOp<"KHR", "CooperativeMatrixStore",
                    (ins SpirvPointer:$pointer, SpirvCoopMatrix:$object, SpirvInteger:$stride),
                    (outs),
                    [matrix_layout, memory_operand, spirv_alignment]> {
  let format = "$pointer `,` $object `,` " # !cast<string>(coopAccessSyntax);
}
def spirv_KHR_CooperativeMatrixMulAdd
    : SpirvVendorOp<"KHR", "CooperativeMatrixMulAdd",
                    (ins SpirvCoopMatrix:$a, SpirvCoopMatrix:$b, SpirvCoopMatrix:$c),
                    (outs (TypeOf $c):$result), [matrix_operands], [ReadsOnly]> {
  let format = "$a `,` $b `,` $c (`,` $matrix_operands^)? attr-dict `:` type($a) `,` type($b) "
               "`->` type($c)";
  let verify = [
    (Needs "sizes that fit A * B + C", (Is (TypeOf $a), (CoopMatrixType ?, $m, $k, ?, ?)),
           (Is (TypeOf $b), (CoopMatrixType ?, $k, $n, ?, ?)),
           (Is (TypeOf $c), (CoopMatrixType ?, $m, $n, ?, ?)))];
}

#endif
