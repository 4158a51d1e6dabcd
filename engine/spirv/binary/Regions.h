// From a flat function to the dialect's structured regions.
#pragma once

#include "spirule/ir/Module.h"

namespace spirule::binary {

/// The same function with spirv.mlir.selection and spirv.mlir.loop in place of its merge
/// instructions. Null if a branch leaves a construct other than through its merge block.
std::unique_ptr<Body> withRegions(Terms &terms, const Body &flat, Op function);

} // namespace spirule::binary
