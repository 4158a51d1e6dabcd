// What MLIR's passes make of numbers, where `spirule` chooses another type.
#ifndef SPIRULE_MLIR_NUMBERS
#define SPIRULE_MLIR_NUMBERS
include "mlir/Groups.td"
include "rules/types/Scalars.td"

let group = AsMLIR in {

def KeepSigned : Rule<(Convert (SignedType $bits)), [
  (If (IsKernelTarget)), (SignedType (HeldWidth $bits))]>;

def IndexByOption : Rule<(LoweredIndexType), [(Cond Use64BitIndex, I64, I32)], [ChooseIndexType]>;

def KeepBF16 : Rule<(Convert BF16Type:$type), [
  (If (Offers Capability_BFloat16TypeKHR)), (Use $type)], [WidenBF16]>;

}

#endif
