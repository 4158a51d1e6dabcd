// Timing one input through the compiler, on a checked result.
#pragma once

#include "spirule/spirule.h"

#include <benchmark/benchmark.h>

namespace spirule::bench {

/// What a shell command prints.
std::string outputOf(const std::string &command);

/// Reports ops a second for the whole compile and for each stage. A line of the input counts as an
/// op, unless it only closes a region or holds a label or a comment. The result must be valid.
void measure(benchmark::State &state, const std::string &input, Options options = {.threads = 1});

} // namespace spirule::bench
