// SPIRV-Tools' validator.
#pragma once

#include "spirule/ir/Module.h"

namespace spirule {

/// `environment` is a named target, such as "vulkan1.1". Any other text gives the rules that hold
/// everywhere. Unless `insist`, a module that is too new to be judged only gets a warning.
/// False after reporting an error at `location`.
bool validateBinary(Span<uint32_t> words, std::string_view environment, bool insist,
                    Location location, Reports &reports);

} // namespace spirule
