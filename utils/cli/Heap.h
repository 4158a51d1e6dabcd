// Setting up the heap of a program that compiles one input and ends.
#pragma once

#include <cstddef>

namespace spirule::cli {

/// A page fault for each new page can take a third of a compile. This asks the system for the
/// pages that an input of this size will need, in larger pieces.
void prepareHeap(size_t inputBytes);

} // namespace spirule::cli
