// The spirv ops on memory: variables, pointers, loads, stores, atomics and barriers.
#ifndef SPIRULE_OPS_SPIRV_MEMORY
#define SPIRULE_OPS_SPIRV_MEMORY
include "ops/SPIRVBase.td"

def storage_class : EnumKey<"storage_class", StorageClass>, Required;
def memory_access : EnumKey<"memory_access", MemoryAccess> {
  let pins = MemoryAccess_Volatile.Number;
}
// Present exactly where `memory_access` has Aligned.
def spirv_alignment : IntKey<"alignment", 32>;
def source_memory_access : EnumKey<"source_memory_access", MemoryAccess>;
def source_alignment : IntKey<"source_alignment", 32>;

class AlignedAsStated<Attr access, Attr bytes> {
  dag check = (Needs "an alignment, which is a power of two, just if its access is Aligned",
                     (Eq (PopCount (Unsigned bytes, 32)),
                         (Cond (Has access, MemoryAccess_Aligned), 1, 0)));
}
defvar alignedAsStated = AlignedAsStated<memory_access, spirv_alignment>.check;

//===- Variables ------------------------------------------------------------------------------===//

def spirv_Variable : SpirvOp<"Variable", (ins (Optional SpirvType):$initializer),
                             (outs (PointerType ?, StorageClass_Function):$pointer),
                             [storage_class],
                             [ReadsOnly]> {
  let format = "custom<SpirvVariable>";
  let verify = [
    (Needs "the storage class Function", (Eq storage_class, StorageClass_Function)),
    (Needs "an initializer like what it points to",
           (All (Each:$given $initializer), (Eq (TypeOf $given), (PointeeOf (TypeOf $pointer)))))];
}

// A SymbolAttr; or, beyond MLIR, a constant as spirv.Constant holds it.
def spirv_initializer : AnyKey<"initializer">;
let fallback = -1 in {
  def spirv_location : IntKey<"location", 32>;
  def binding : IntKey<"binding", 32>;
  def descriptor_set : IntKey<"descriptor_set", 32>;
}
// The name of a BuiltIn enumerant.
def built_in : StrKey<"built_in">;

// `type` is the pointer's.
def spirv_GlobalVariable
    : SpirvOp<"GlobalVariable", (ins), (outs),
              [spirv_type, sym_name, spirv_initializer, spirv_location, binding, descriptor_set,
               built_in, linkage_attributes], [], "OpVariable"> {
  let format = "custom<SpirvGlobalVariable>";
  let verify = [
    (Needs "a pointer to another storage class than Function and Generic, not {type}",
           (Is spirv_type,
               (PointerType $pointee, (Not (Or StorageClass_Function, StorageClass_Generic))))),
    (Needs "a name", (Ne sym_name, Absent)),
    (Needs "an initializer that fits {type}",
           (Or (Not (Matches spirv_initializer, (Or DenseAttr, IntAttr, FloatAttr))),
               (LiteralFits spirv_initializer, $pointee)))];
}

def spirv_variable : SymbolKey<"variable">, Required;
def spirv_mlir_addressof
    : Op<spirv, "mlir.addressof", (ins), (outs SpirvPointer:$pointer), [spirv_variable], [Pure]> {
  let format = "$variable attr-dict `:` type($pointer)";
  let verify = [
    (Needs "the type of {variable}, {symbol}",
           (Eq (spirv_type $symbol), (TypeOf $pointer)))];
  let resultNames = ["{variable}_addr"];
}

//===- Pointers -------------------------------------------------------------------------------===//

class SpirvChain<string mnemonic>
    : SpirvOp<mnemonic, (ins SpirvPointer:$base_ptr, (Variadic SpirvInteger):$indices),
              (outs (ChainedType (TypeOf $base_ptr), $indices):$component_ptr), [], [Pure]> {
  // The types of the indices and of the result may be left out, as in old texts.
  let format = "$base_ptr `[` $indices `]` attr-dict `:` type($base_ptr) `` "
               "custom<SpirvChainTypes>(type($indices), type($component_ptr))";
}
def spirv_AccessChain : SpirvChain<"AccessChain">;
def spirv_InBoundsAccessChain : SpirvChain<"InBoundsAccessChain">, BeyondMLIR;

foreach mnemonic = ["PtrAccessChain", "InBoundsPtrAccessChain"] in
  def spirv_ # mnemonic
      : SpirvOp<mnemonic, (ins SpirvPointer:$base_ptr, SpirvInteger:$element,
                               (Variadic SpirvInteger):$indices),
                (outs (ChainedType (TypeOf $base_ptr), $indices):$result), [], [Pure]> {
    let format = "$base_ptr `[` $element ($indices^)? `]` attr-dict `:` type($base_ptr) `,` "
                 "type($element) (`,` type($indices)^)? `->` type($result)";
  }

// The number of elements of the runtime array that ends a struct.
def array_member : IntKey<"array_member", 32>, Required;
def spirv_ArrayLength : SpirvOp<"ArrayLength", (ins SpirvPointer:$structure), (outs I32:$result),
                                [array_member], [Pure]>, BeyondMLIR {
  let format = "$structure `[` $array_member `]` attr-dict `:` type($structure)";
}

let format = "$pointer attr-dict `:` type($pointer) `to` type($result)" in {
  foreach mnemonic = ["PtrCastToGeneric", "GenericCastToPtr", "GenericCastToPtrExplicit"] in
    def spirv_ # mnemonic
        : SpirvOp<mnemonic, (ins SpirvPointer:$pointer),
                  (outs (PointerType (PointeeOf (TypeOf $pointer)), ?):$result), [], [Pure]> {
      defvar generic = !if(!eq(mnemonic, "PtrCastToGeneric"), (TypeOf $result), (TypeOf $pointer));
      let verify = [(Needs "a Generic pointer on that side",
                           (Is generic, (PointerType ?, StorageClass_Generic)))];
    }
  def spirv_ConvertPtrToU
      : SpirvOp<"ConvertPtrToU", (ins SpirvPointer:$pointer), (outs SpirvInteger:$result), [],
                [Pure]>;
}
def spirv_ConvertUToPtr
    : SpirvOp<"ConvertUToPtr", (ins SpirvInteger:$operand), (outs SpirvPointer:$result), [],
              [Pure]> {
  let format = "$operand attr-dict `:` type($operand) `to` type($result)";
}

//===- Loads and stores -----------------------------------------------------------------------===//

def spirv_Load : SpirvOp<"Load", (ins SpirvPointer:$ptr), (outs (PointeeOf (TypeOf $ptr)):$value),
                         [memory_access, spirv_alignment], [ReadsOnly]> {
  let format = "custom<SpirvLoad>";
  let verify = [alignedAsStated];
}

def spirv_Store
    : SpirvOp<"Store", (ins SpirvPointer:$ptr, (PointeeOf (TypeOf $ptr)):$value), (outs),
              [memory_access, spirv_alignment]>, NoRoomForAttrs {
  let format = "custom<SpirvStore>";
  let verify = [alignedAsStated];
}

def spirv_CopyMemory
    : SpirvOp<"CopyMemory",
              (ins SpirvPointer:$target, (PointerType (PointeeOf (TypeOf $target)), ?):$source),
              (outs),
              [memory_access, spirv_alignment, source_memory_access, source_alignment]>,
      NoRoomForAttrs {
  let format = "custom<SpirvCopyMemory>";
  let verify = [alignedAsStated, AlignedAsStated<source_memory_access, source_alignment>.check];
}

//===- Atomics --------------------------------------------------------------------------------===//

def semantics : EnumKey<"semantics", MemorySemantics>, Required;
def equal_semantics : EnumKey<"equal_semantics", MemorySemantics>, Required;
def unequal_semantics : EnumKey<"unequal_semantics", MemorySemantics>, Required;

defvar atomicPointee = (PointeeOf (TypeOf $pointer));
defvar spirvNumber = (Or SpirvInteger, SpirvReal);

class SpirvAtomic<string mnemonic, dag operands, dag results = (outs atomicPointee:$result),
                  string instruction = "Op" # mnemonic>
    : SpirvOp<mnemonic, operands, results, [memory_scope, semantics], [], instruction> {
  let format = "$memory_scope $semantics operands attr-dict `:` type($pointer)";
}

foreach update = ["And", "IAdd", "ISub", "Or", "SMax", "SMin", "UMax", "UMin", "Xor"] in
  def spirv_Atomic # update : SpirvAtomic<"Atomic" # update,
      (ins (PointerType SpirvInteger, ?):$pointer, atomicPointee:$value)>;
foreach update = ["IIncrement", "IDecrement"] in
  def spirv_Atomic # update
      : SpirvAtomic<"Atomic" # update, (ins (PointerType SpirvInteger, ?):$pointer)>;
def spirv_AtomicExchange
    : SpirvAtomic<"AtomicExchange",
                  (ins (PointerType spirvNumber, ?):$pointer, atomicPointee:$value)>;
def spirv_AtomicLoad
    : SpirvAtomic<"AtomicLoad", (ins (PointerType spirvNumber, ?):$pointer)>, BeyondMLIR;
def spirv_AtomicStore
    : SpirvAtomic<"AtomicStore", (ins (PointerType spirvNumber, ?):$pointer, atomicPointee:$value),
                  (outs)>, BeyondMLIR;

class SpirvFloatAtomic<string update>
    : SpirvAtomic<"EXT.Atomic" # update,
                  (ins (PointerType SpirvReal, ?):$pointer, atomicPointee:$value),
                  (outs atomicPointee:$result), "OpAtomic" # update # "EXT">;
def spirv_EXT_AtomicFAdd : SpirvFloatAtomic<"FAdd">;
def spirv_EXT_AtomicFMin : SpirvFloatAtomic<"FMin">, BeyondMLIR;
def spirv_EXT_AtomicFMax : SpirvFloatAtomic<"FMax">, BeyondMLIR;

foreach mnemonic = ["AtomicCompareExchange", "AtomicCompareExchangeWeak"] in
  def spirv_ # mnemonic
      : SpirvOp<mnemonic, (ins (PointerType SpirvInteger, ?):$pointer, atomicPointee:$value,
                               atomicPointee:$comparator),
                (outs atomicPointee:$result), [memory_scope, equal_semantics, unequal_semantics]> {
    let format = "$memory_scope $equal_semantics $unequal_semantics operands attr-dict "
                 "`:` type($pointer)";
  }

//===- Barriers -------------------------------------------------------------------------------===//

def spirv_ControlBarrier
    : SpirvOp<"ControlBarrier", (ins), (outs), [execution_scope, memory_scope, memory_semantics]> {
  let format = "$execution_scope `,` $memory_scope `,` $memory_semantics attr-dict";
}
def spirv_MemoryBarrier
    : SpirvOp<"MemoryBarrier", (ins), (outs), [memory_scope, memory_semantics]> {
  let format = "$memory_scope `,` $memory_semantics attr-dict";
}
foreach half = ["Arrive", "Wait"] in
  def spirv_INTEL_ControlBarrier # half
      : SpirvVendorOp<"INTEL", "ControlBarrier" # half, (ins), (outs),
                      [execution_scope, memory_scope, memory_semantics]> {
    let format = "$execution_scope $memory_scope $memory_semantics attr-dict";
  }

#endif
