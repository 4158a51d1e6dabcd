// The generated names of the spirv dialect that the reader and the writer use.
#pragma once

#include "generated/grammar/SPIRVGrammar.h"
#include "generated/ops/SPIRVArithmetic.h"
#include "generated/ops/SPIRVBase.h"
#include "generated/ops/SPIRVBinary.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVExtended.h"
#include "generated/ops/SPIRVMemory.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/prelude/Builtin.h"
