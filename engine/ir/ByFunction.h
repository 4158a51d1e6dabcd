// Spreading the functions of a module over threads.
#pragma once

#include "spirule/ir/Module.h"
#include "support/Threads.h"

#include <algorithm>
#include <atomic>

namespace spirule {

/// A thread costs about as much as the work on this many ops.
inline constexpr size_t kOpsForThread = 4096;

/// `allowed` is 0 for one on each core.
inline size_t threadsFor(size_t ops, size_t functions, unsigned allowed) {
  size_t useful = std::min(ops / kOpsForThread, functions);
  return useful <= 1 ? 1 : std::min<size_t>(useful, allowed != 0 ? allowed : coreCount());
}

inline size_t threadsFor(const Module &module, unsigned allowed) {
  size_t ops = 0;
  for (const Unit &unit : module.units)
    ops += unit.body ? unit.body->size() : 0;
  return threadsFor(ops, module.units.size(), allowed);
}

/// Calls `work(thread, index)` for each index below `count`, and stops soon after one gives false.
template <class Work> bool forAll(size_t count, size_t threads, Work work) {
  std::atomic<size_t> next = 0;
  std::atomic<bool> good = true;
  runOnThreads(static_cast<unsigned>(threads), [&](unsigned thread) {
    for (size_t index = 0; good && (index = next++) < count;)
      if (!work(thread, index))
        good = false;
  });
  return good;
}

} // namespace spirule
