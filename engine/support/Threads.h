// Threads whose stacks hold the recursion that the nesting limit allows.
#pragma once

#include <cstddef>
#include <functional>

namespace spirule {

/// Only the pages that are touched cost memory.
inline constexpr size_t kLargeStack = size_t{128} << 20;

/// The cores that this process may run on.
unsigned coreCount();

/// Calls `work(0)` on this thread and `work(i)` on up to `count - 1` others, fewer if the system
/// refuses them. Waits for all, then throws what the first of them threw.
void runOnThreads(unsigned count, const std::function<void(unsigned)> &work);

/// Whether this thread has a stack of 4 MiB or more, as most have.
bool onOrdinaryStack();

/// Calls `work` on this thread if its stack is known to be large, or else on a new one.
void runOnLargeStack(const std::function<void()> &work);

/// For a program: lets the main thread's stack grow large, if the system allows it.
void enlargeMainStack();

} // namespace spirule
