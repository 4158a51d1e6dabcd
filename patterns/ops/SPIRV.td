// The spirv dialect, whole.
#ifndef SPIRULE_OPS_SPIRV
#define SPIRULE_OPS_SPIRV
include "ops/SPIRVArithmetic.td"
include "ops/SPIRVControl.td"
include "ops/SPIRVExtended.td"
include "ops/SPIRVGraphics.td"
include "ops/SPIRVGroups.td"
include "ops/SPIRVMemory.td"
#endif
