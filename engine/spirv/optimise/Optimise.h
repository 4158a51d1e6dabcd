// -O for a module that was read from a binary.
#pragma once

#include "spirule/rewrite/Phase.h"
#include "spirv/binary/Origin.h"

namespace spirule {

/// `spirvModule` must have been read with ReadOptions::namesOperations. False after an error, which
/// only a user's rule can cause.
bool optimiseModule(Rewriter &rewriter, Module &module, Op spirvModule,
                    const binary::Origin &origin, const RuleControl *control, Reports &reports);

} // namespace spirule
