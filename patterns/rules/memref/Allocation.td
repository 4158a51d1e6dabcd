// Where memory comes from: allocations and globals, as SPIR-V variables.
#ifndef SPIRULE_RULES_MEMREF_ALLOCATION
#define SPIRULE_RULES_MEMREF_ALLOCATION
include "rules/memref/Atomics.td"
include "rules/memref/Bounds.td"

//===- Variables ------------------------------------------------------------------------------===//

// A name that no symbol of the module has.
def UnusedName : Fn<[Str], Str>;
def NameOrLonger : Rule<(UnusedName $name), [
  (Cond (Succeeds (SymbolAttrs $name)), (UnusedName (Join (List $name, "_"))), $name)]>;

// The name of a variable that belongs to this function: its own, the word and the number.
def OwnVariableName : Fn<[Str, Int], Str, (ins $word, $number), [
  (UnusedName (Join (List (sym_name (ThisFunction)), "_", $word, "_", (Decimal $number))))]>;

// The pointer to a module's variable. Every use in a function is the same value, which is how two
// views are known to have one base.
def AddressOfVariable : Builder<[Str, Type], Value, (ins $name, $pointer), [
  (As $pointer, (spirv_mlir_addressof (spirv_variable $name)))]>, Hoisted;

// What states an alignment in bytes, or 0, on a variable. In a shader no variable has an address.
def AlignmentDecoration : Fn<[Int], Attribute, (ins $bytes), [
  (Cond (And IsKernelTarget, (Less 0, $bytes)),
        (WithEntry Absent, "alignment", (IntAttr I32, (Min $bytes, !shl(1, 30)))), Absent)]>;

// (AlignedVariable pointerType, number, alignment) is a variable of the function. The number keeps
// those of one type apart.
def AlignedVariable : Builder<[Type, Int, Int], Value, (ins $pointer, ?, $alignment), [
  (As $pointer, (spirv_Variable (List), (storage_class StorageClass_Function),
                                (MoreAttrs (AlignmentDecoration $alignment))))]>, Hoisted;
def FunctionVariable : Builder<[Type, Int], Value, (ins $pointer, $number), [
  (AlignedVariable $pointer, $number, 0)]>;

// How many symbols the module around this function has.
def SymbolCount : Prim<[], Int>, LooksAround;

// The name of a function's workgroup variable.
def WorkgroupVariableName : Fn<[Int], Str, (ins $number), [(OwnVariableName "workgroup", $number)]>;

// (NewBase type, alignment, memref) is the base of new memory for a static memref type. Memory that
// is not a workgroup's belongs to the invocation that asks for it.
def NewBase : Builder<[Type, Int, Value], Value>;
def NewWorkgroupBase : Rule<(NewBase $type, $alignment, $memref), [
  (Is (ClassOfMemRef $type), StorageClass_Workgroup:$class),
  (WidenedBase:$pointer (BaseTypeIn $type, $class, (UnitToAllocate (ElementType $type), $class)),
                        $type, $memref),
  (WorkgroupVariableName:$name (FreshNumber)),
  (Declare (spirv_GlobalVariable (spirv_type $pointer), (sym_name $name),
                                 (MoreAttrs (AlignmentDecoration $alignment)))),
  (AddressOfVariable $name, $pointer)]>;
def NewPrivateBase : Rule<(NewBase $type, $alignment, ?), [
  (Is (ClassOfMemRef $type), (Not StorageClass_Workgroup)),
  (BaseTypeIn:$pointer $type, StorageClass_Function,
                       (UnitFor (ElementType $type), StorageClass_Function)),
  (AlignedVariable $pointer, (FreshNumber), $alignment)], over = [NewWorkgroupBase]>;

// A memref type with the most that each dynamic size can be. The strides follow from the sizes that
// it really has, so it fits.
def WithKnownSizes : Fn<[Type, Values], Type,
    (ins (MemRefType $shape, $element, $layout, $space), $sizes), [
  (OrElse (Do (Map:$known (Each:$size $shape), (Each:$dim (Range (Length $shape))),
                   (Cond (Eq $size, Dynamic),
                         (Max (UpperBound (At $sizes, (CountDynamic (Take $shape, $dim))), 10), 0),
                         $size)),
              (MemRefType:$type $known, $element, $layout, $space),
              (If (Eq (DynamicFieldCount $type), 0)), (Use $type)),
          (Refuse "a kernel has no heap, so new memory needs a constant layout, and a constant "
                  "bound on each size, such as affine.min gives"))]>;

// (Allocated op, dynamicSizes) is the new memref that an op gives.
def Allocated : Builder<[Value, Values], Value, (ins (Typed:$op $type), $sizes), [
  (NewBase:$base (WithKnownSizes $type, $sizes), (memref_alignment $op), $op),
  (MemRefOfParts $type, (PartsOfNew $type, $base, (Map (Each:$size $sizes), (Lowered $size))))]>;

//===- Globals --------------------------------------------------------------------------------===//

// The most constituents that one instruction holds.
defvar longestConstant = 65532;

// (PackedNumbers numbers, scalar, unit) are the units, as a DenseAttr holds them, in which scalars
// with these encodings lie.
def PackedNumbers : Fn<[Ints, Type, Type], Ints, (ins $numbers, $scalar, $unit), [
  (MemoryBits:$bits $scalar), (BitWidth:$unitBits $unit), (Div:$each $unitBits, $bits),
  (ElementBits:$width $scalar),
  (Range:$places $each),
  (Map (Each:$i (Range (Div (Add (Length $numbers), (Sub $each, 1)), $each))),
       (Fold:$whole (From:$packed 0), (Each:$k $places),
             (BitOr $packed,
                    (Shl (Unsigned (OrElse (At $numbers, (Add (Mul $i, $each), $k)), 0), $width),
                                  (Mul $k, $bits)))),
       (Cond (Matches $unit, (Or (IntType ?), (SignedType ?))), (Signed $whole, $unitBits),
             $whole))]>;

// (InitialUnits dense, scalar, array) is the initializer of an array of units, given as a tensor
// type. Every function that uses the global asks for it.
def InitialUnits : Fn<[Attribute, Type, Type], Attribute>, Cached;
def InitialSplat : Rule<(InitialUnits (DenseAttr ?, (List $number)), $scalar,
                                      (TensorType:$array (List $count), $unit, ?)), [
  (PackedNumbers:$one (Repeat $number, (Div (BitWidth $unit), (MemoryBits $scalar))), $scalar,
                      $unit),
  (Cond (Or (Eq $number, 0), (AtMost $count, longestConstant)), (DenseAttr $array, $one),
        (Refuse "the initial value exceeds SPIR-V's limit of 65,535 words in a constant"))]>;
def InitialElements : Rule<(InitialUnits (DenseAttr:$dense ?, (Not (List ?))), $scalar,
                                         (TensorType:$array (List $count), $unit, ?)), [
  (Cond (AtMost $count, longestConstant),
        (DenseOf $array,
                 (Take (Concat (PackedNumbers (ElementsOf $dense), $scalar, $unit), (List 0)),
                       $count)),
        (Refuse "the initial value exceeds SPIR-V's limit of 65,535 words in a constant"))],
  over = [InitialSplat]>;

// The class of the variable for a `memref.global` with these attributes. Vulkan initialises only an
// invocation's own memory, and has no memory of the device that the host does not bind.
def ClassOfGlobal : Fn<[Attribute], StorageClass, (ins $global), [
  (ClassOfMemRef:$class (memref_type $global)), (memref_initial_value:$initial $global),
  (Cond (Matches $initial, (Not (Or UnitAttr, (DenseAttr ?, ?)))),
        (Refuse "the global has no value in this module; pass it as an argument"),
  (Cond (And (Ne $initial, UnitAttr),
             (Not (Matches (memref_type $global), (MemRefType ?, ?, Absent, ?)))),
        (Refuse "a global with an initial value must have the default layout"),
  (Cond (And (memref_constant $global), (Ne $initial, UnitAttr)),
        (Cond IsKernelTarget, StorageClass_UniformConstant, StorageClass_Private),
  (Cond (Eq $class, StorageClass_Workgroup),
        (Cond (Eq $initial, UnitAttr), $class,
              (Refuse "workgroup memory cannot have an initial value")),
  (Cond IsKernelTarget,
        (Cond (Eq $class, StorageClass_CrossWorkgroup), $class,
              (Refuse "OpenCL has no private globals")),
  (Cond (Matches $class, privateClass), StorageClass_Private,
        (Refuse "Vulkan has no writable global on the device; pass it as an argument")))))))]>;

// The base of a `memref.global`. Its unit suits any function: words, where there may be atomics.
// A constant splat is one unit, however many elements it has.
def GlobalBase : Builder<[Str], Value, (ins $name), [
  (SymbolAttrs:$global $name), (ClassOfGlobal:$class $global), (memref_type:$type $global),
  (memref_initial_value:$initial $global), (ScalarPart:$scalar (ElementType $type)),
  (Cond:$unit (And (Matches $class, (Not (Or privateClass, readOnlyClass))),
                   (IsNoAtomicWord $scalar)),
        (WordFor $scalar), (UnitFor $scalar, $class)),
  (Cond:$count (And (memref_constant $global), (Matches $initial, (DenseAttr ?, (List ?))),
                    (Not (IsPaired $scalar))),
        1, (UnitCount $type, $unit)),
  (PointerToUnits:$pointer $unit, $count, $class),
  (Cond:$initializer (Eq $initial, UnitAttr), Absent,
                     (InitialUnits $initial, $scalar, (TensorType (List $count), $unit, Absent))),
  (Declare (spirv_GlobalVariable (spirv_type $pointer), (sym_name $name),
                                 (spirv_initializer $initializer),
                                 (MoreAttrs (AlignmentDecoration (memref_alignment $global))))),
  (As $pointer, (spirv_mlir_addressof (spirv_variable $name)))]>, Hoisted;

//===- Ops ------------------------------------------------------------------------------------===//

let group = CompileOnly in {
  def LowerAlloc : Rule<(memref_alloc:$op $sizes, ?, (memref_alignment ?)), [
    (Allocated $op, $sizes)]>;
  def LowerAlloca : Rule<(memref_alloca:$op $sizes, ?, (memref_alignment ?)), [
    (Allocated $op, $sizes)]>;
  def EraseDealloc : Rule<(memref_dealloc ?), [(List)]>;
  def InlineAllocaScope : Rule<(memref_alloca_scope $body), [(Inline $body, (List))]>;

  // Each function that uses a global declares it.
  def EraseGlobal : Rule<(memref_global OtherAttrs), [(List)]>;
  def LowerGetGlobal : Rule<(memref_get_global:$op (memref_name $name)), [
    (Cond (Eq (OrElse (memref_type (SymbolAttrs $name)), NoneType), (TypeOf $op)),
          (GlobalBase $name),
          (Refuse "the module has no memref.global of this name and type"))]>;
}

#endif
