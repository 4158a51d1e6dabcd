// What a C caller sees of a module: its functions' names, and its workgroup sizes.
#pragma once

#include "spirule/ir/Module.h"

namespace spirule::cpu {

/// Marks each function with its symbol. That of an entry point is the entry point's name, and a
/// function that only its module calls is internal. False after an error.
bool nameFunctions(Module &module, Reports &reports);

/// Puts the WorkgroupSize built-in, which overrides LocalSize, into each entry point's mode.
void settleWorkgroupSizes(Module &module);

} // namespace spirule::cpu
