// Reading a finished binary for what its caller must supply.
#pragma once

#include "spirule/Reflection.h"
#include "spirule/ir/RuleSet.h"

#include <memory>

namespace spirule {

/// `words` is in the machine's byte order, and need not be valid. `kernels` add what their sources
/// told.
Reflection reflect(Rewriter &rewriter, Span<uint32_t> words, Span<EntryPoint> kernels);

/// Quicker than reflection.
bool hasWorkgroupMemory(Span<uint32_t> words);

/// The name, arguments and subgroup size of a function of the rewriter's body, if it is a kernel.
std::unique_ptr<EntryPoint> reflectKernel(Rewriter &rewriter, Op function);

/// Adds what a Vulkan device must have, to a reflection that is otherwise complete.
void reflectVulkan(Span<uint32_t> words, Reflection &reflection);

} // namespace spirule
