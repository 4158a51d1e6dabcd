// gpu.printf, through OpenCL's library.
#ifndef SPIRULE_RULES_GPU_PRINTF
#define SPIRULE_RULES_GPU_PRINTF
include "rules/gpu/Modules.td"
include "rules/memref/Allocation.td"

// The bytes of a string, as an i8 holds them.
def BytesOf : Prim<[Str], Ints>;

// The address of a constant that holds a string and a final zero.
def ConstantString : Builder<[Str], Value, (ins $text), [
  (Concat:$bytes (BytesOf $text), (List 0)),
  (ArrayType:$array I8, (Length $bytes), 0),
  (PointerType:$pointer $array, StorageClass_UniformConstant),
  (sym_name:$function (ThisFunction)),
  (UnusedName:$name (Join (List "printfMsg", (Decimal (FreshNumber)), "_", $function))),
  (Map:$letters (Each:$place (Range (Length $bytes))),
                (UnusedName (Join (List $name, "_sc", (Decimal $place))))),
  (UnusedName:$whole (Join (List $name, "_scc"))),
  (Declare
    (Map (Each:$letter $letters), (Each:$byte $bytes),
      (spirv_SpecConstant (sym_name $letter), (default_value (IntAttr I8, $byte)))),
    (spirv_SpecConstantComposite (sym_name $whole), (spirv_type $array),
      (constituents (ArrayAttr (Map (Each:$letter $letters), (SymbolAttr $letter, (List)))))),
    (spirv_GlobalVariable (sym_name $name), (spirv_type $pointer),
      (spirv_initializer (SymbolAttr $whole, (List))),
      (MoreAttrs (WithEntry Absent, "Constant", UnitAttr)))),
  (As (PointerType I8, StorageClass_UniformConstant),
      (spirv_Bitcast (As $pointer, (spirv_mlir_addressof (spirv_variable $name)))))]>;

// A source number as printf takes it: with no unspecified bits, and not as a boolean.
def Printed : Builder<[Value], Value>;
def PrintedNumber : Rule<(Printed (Typed:$number $type)), [
  (Cond (Eq $type, I1), (As I32, (arith_extui $number)), (SignExtended $number))]>;

// It is also promoted as in OpenCL C, which is what a driver's printf reads.
def PromotedInteger : Rule<(Printed (Typed:$number IsInteger:$type)), [
  (Is (BitWidth $type), (Not:$bits 1)), (If (Less $bits, 32)),
  (Cond (Matches $type, (UnsignedType ?)), (CastUnsigned $number, I32),
        (CastSigned $number, I32))]>;
def PromotedFloat : Rule<(Printed (Typed:$number IsFloat:$type)), [
  (Cond:$wide (Meets (NeedCapability Capability_Float64)), F64, F32),
  (Cond (Less (BitWidth $type), (BitWidth $wide)), (As $wide, (arith_extf $number)), $number)],
  over = [PromotedInteger]>;

let group = GPUToSPIRV in {

def LowerPrintf : Rule<(gpu_printf $numbers, (gpu_format $format)), [
  (If (IsKernelTarget)),
  (As I32, (spirv_CL_printf (ConstantString $format),
                            (Map (Each:$number $numbers), (Printed $number)))),
  (List)]>;

def RefusePrintfInShader : Rule<(gpu_printf ?, (gpu_format ?)), [
  (Unless (IsKernelTarget)), (Refuse "core SPIR-V can print only from an OpenCL kernel")]>;

}

#endif
