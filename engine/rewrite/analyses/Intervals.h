// What may happen between two ops that are alike, such as two barriers.
#pragma once

#include "rewrite/analyses/Layout.h"

namespace spirule {

enum class Direction : uint8_t { Backward, Forward };

/// The ops with effects on any path from `op` to the nearest op of the same name and attributes.
/// False if the paths are not those of nested regions, or are too long.
bool listEffectsAround(Rewriter &rewriter, const Layout &layout, Op op, Direction direction,
                       List<Value> &effects);

} // namespace spirule
