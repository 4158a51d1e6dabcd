// Alias unification: one variable for each descriptor set and binding.
#pragma once

#include "spirule/rewrite/Phase.h"

namespace spirule {

/// Unifies the resources of every spirv.module in `module`, whose units must have their bodies. A
/// group that cannot be unified gets a warning. `settings.target`, if set, offers capabilities
/// beyond the module's own; those that are used join its `vce_triple`. False after an error.
bool unifyAliases(Rewriter &rewriter, Module &module, const PhaseSettings &settings,
                  Reports &reports);

} // namespace spirule
