// What the optimiser of binaries, in engine/spirv/optimise, asks before it changes a function's
// shape.
#ifndef SPIRULE_RULES_SHADERS_POLICY
#define SPIRULE_RULES_SHADERS_POLICY
include "ops/SPIRVBinary.td"

//===- Inlining -------------------------------------------------------------------------------===//

// By how many instructions a module of so many may grow. A function with one caller takes none.
def RoomForInlining : Fn<[Int], Int, (ins $size), [(Add (Mul $size, 8), 20000)]>, Hook;

// By a function's attributes. A decoration of a parameter may say how it is passed.
def MayBeInlined : Fn<[Attribute], Bool, (ins $attrs), [
  (Use:$parameters (OrElse (Do (Is (arg_attrs $attrs), (ArrayAttr $all)), $all), (List))),
  (And (Not (Has (function_control $attrs), FunctionControl_DontInline)),
       (All (Each:$parameter $parameters),
            (Is $parameter, (DictAttr $entries)),
            (And (Eq (other_decorations $entries), Absent),
                 (Matches (spirv_decoration $entries),
                          (Or Absent, (Decoration (Or Decoration_RelaxedPrecision,
                                                      Decoration_Aliased, Decoration_Restrict,
                                                      Decoration_AliasedPointer,
                                                      Decoration_NonWritable,
                                                      Decoration_NonReadable)))))))]>, Hook;

//===- Variables ------------------------------------------------------------------------------===//

// Whether a phi and a variable may both hold a type, whatever the module's capabilities.
def IsPlainData : Fn<[Type], Bool, (ins $type), [
  (Matches $type, (Or SpirvScalars, (MatrixType ?, ?), (CoopMatrixType ?, ?, ?, ?, ?),
                      (PointerType ?, (Or StorageClass_PhysicalStorageBuffer,
                                          StorageClass_CrossWorkgroup, StorageClass_Generic))))]>,
  Cached, Hook;
def PlainArray
    : Rule<(IsPlainData (Or (ArrayType $element, ?, ?), (SpecArrayType $element, ?, ?))), [
  (IsPlainData $element)]>;
def PlainMembers : Rule<(IsPlainData (StructType ?, $members, ?, ?)), [
  (All (Each:$member $members), (IsPlainData $member))]>;

// Whether a variable of a type is split into so many numbers and vectors.
def SplitsInto : Fn<[Type, Int], Bool, (ins $type, $count), [
  (AtMost $count, (Cond (Matches $type, (StructType ?, ?, ?, ?)), 256, 64))]>, Hook;

def IsVolatile : Fn<[Attribute], Bool, (ins $attrs), [(Ne (Lookup $attrs, "volatile"), Absent)]>;

// By a module-level variable's attributes: whether no other invocation or module can see it.
def IsPlainPrivate : Fn<[Attribute], Bool, (ins $attrs), [
  (And (Matches (spirv_type $attrs), (PointerType ?, StorageClass_Private)),
       (Eq (linkage_attributes $attrs), Absent), (Not (IsVolatile $attrs)))]>, Cached, Hook;

// The same: whether it holds one value throughout an invocation.
def NeverChanges : Fn<[Attribute], Bool, (ins $attrs), [
  (Is (spirv_type $attrs), (PointerType $type, $class)),
  (OrElse:$decorations
    (Do (Is (OrElse (ComponentOf $type), $type), (StructType ?, ?, ?, $all)), $all), (List)),
  (And (Cond (Eq $class, StorageClass_Uniform),
             (Any (Each:$one $decorations), (Matches $one, (Decorated ?, Decoration_Block, ?))),
             (Matches $class, (Or StorageClass_Input, StorageClass_PushConstant,
                                  StorageClass_UniformConstant))),
       (Not (Any (Each:$one $decorations), (Matches $one, (Decorated ?, Decoration_Volatile, ?)))),
       (Not (IsVolatile $attrs)),
       // Demoting changes the first, and tracing a ray may change the others.
       (Not (Matches (built_in $attrs), (Or "HelperInvocation", "RayTmaxKHR", "RayTmaxNV",
                                            "SubgroupLocalInvocationId"))))]>, Cached, Hook;

//===- Selections -----------------------------------------------------------------------------===//

// (RunsAhead op, n): whether the nth op of an arm may run though the arm is not taken. It is cheap,
// and defined for all operands.
def RunsAhead : Fn<[Value, Int], Bool, (ins $op, $n), [
  (And (AtMost $n, 4), (Not (no_signed_wrap $op)), (Not (no_unsigned_wrap $op)),
       (Matches $op, (Or spirv_IAdd, spirv_ISub, spirv_IMul, spirv_SNegate, spirv_Not,
                         spirv_BitwiseAnd, spirv_BitwiseOr, spirv_BitwiseXor,
                         spirv_ShiftLeftLogical,
                         spirv_ShiftRightLogical, spirv_ShiftRightArithmetic, spirv_GL_SMin,
                         spirv_GL_SMax, spirv_GL_UMin, spirv_GL_UMax, spirv_IEqual, spirv_INotEqual,
                         spirv_SLessThan, spirv_SLessThanEqual, spirv_SGreaterThan,
                         spirv_SGreaterThanEqual, spirv_ULessThan, spirv_ULessThanEqual,
                         spirv_UGreaterThan, spirv_UGreaterThanEqual, spirv_LogicalAnd,
                         spirv_LogicalOr, spirv_LogicalNot, spirv_Select, spirv_FAdd, spirv_FSub,
                         spirv_FMul, spirv_FNegate, spirv_FOrdEqual, spirv_FUnordNotEqual,
                         spirv_FOrdLessThan, spirv_FOrdLessThanEqual, spirv_FOrdGreaterThan,
                         spirv_FOrdGreaterThanEqual, spirv_Bitcast, spirv_CompositeExtract,
                         spirv_CompositeInsert, spirv_CompositeConstruct, spirv_VectorShuffle)),
       (SpirvScalars (TypeOf $op)))]>, Hook;

// (SelectsValuesOf type, control): whether a select may take the place of a selection's phi.
def SelectsValuesOf : Fn<[Type, SelectionControl], Bool, (ins $type, $control), [
  (And (SpirvScalars $type), (Not (Has $control, SelectionControl_DontFlatten)))]>, Hook;

#endif
