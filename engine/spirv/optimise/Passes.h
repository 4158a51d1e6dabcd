// The passes on one flat function. Each takes time in proportion to the function's size, and tells
// whether it changed anything. The graph that it was given is then out of date.
#pragma once

#include "spirv/optimise/Graph.h"

#include <unordered_map>

namespace spirule::optimise {

/// The attributes of module-level variables, by the id of their name.
using Variables = std::unordered_map<uint32_t, Term>;

/// Follows constants through ops, phis and branches, and cuts the edges that are never taken. A
/// selection may be left with a plain branch, so `dropConstructs` must follow.
bool propagateConstants(FlatFunction &function, Graph &graph);

/// Removes the merge instructions of selections that choose nothing, and of loops that never
/// repeat.
bool dropConstructs(FlatFunction &function, Graph &graph);

/// Removes the ops, phis, selections and loops on which no effect depends.
bool removeDeadCode(FlatFunction &function, Graph &graph);

/// Makes selects of short selections, skips empty blocks, and joins blocks that follow one another.
bool joinBlocks(FlatFunction &function, Graph &graph);

/// Splits local variables into their members, and turns those into values and phis. `privates` are
/// the Private variables that live no longer than one run of this function.
bool promoteVariables(FlatFunction &function, Graph &graph, const Variables &privates);

/// Whether `makeSingleExit` can carry each value that must outlast a loop.
bool canMakeSingleExit(FlatFunction &function, const Graph &graph);
/// Leaves at most one return, outside all constructs, so that a branch can take its place.
bool makeSingleExit(FlatFunction &function, Graph &graph);

} // namespace spirule::optimise
