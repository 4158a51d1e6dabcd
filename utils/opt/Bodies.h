// The bodies that a pass is anchored on.
#pragma once

#include "Pass.h"

namespace spirule {

/// The functions under the root; and, unless the root is one, all that lies between functions.
/// A phase renumbers the root, so ask before running one.
inline std::vector<Body *> bodiesUnderRoot(PassContext &context) {
  Module &module = context.module;
  const Body &top = module.top;
  if (top.kind(context.root) == node::Unit)
    return {module.unit(context.root).body.get()};
  std::vector<Body *> bodies = {&module.top};
  for (Region region : top.regions(context.root))
    for (Block block : top.blocks(region))
      top.walk(block, [&](Op op) {
        if (top.kind(op) == node::Unit)
          bodies.push_back(module.unit(op).body.get());
      });
  return bodies;
}

} // namespace spirule
