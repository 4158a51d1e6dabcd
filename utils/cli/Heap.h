// Setting up the heap of a program that compiles one input and ends.
#pragma once

namespace spirule::cli {

/// Has malloc keep what is freed and grow in large steps, and maps the pages that every compile
/// needs in one call rather than a fault each.
void prepareHeap();

} // namespace spirule::cli
