// The variables that entry points list.
#pragma once

#include "spirule/ir/Module.h"

namespace spirule::spirv {

/// Makes each entry point of a spirv.module list what SPIR-V 1.`version` asks for: up to 1.3 the
/// Input and Output variables that it uses, and from 1.4 all that it uses. Units need their bodies.
void fixInterfaces(Module &module, Op spirvModule, Int version);

} // namespace spirule::spirv
