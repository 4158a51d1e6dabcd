// The generator's stages, in the order in which they run.
#pragma once

#include "Model.h"

namespace llvm {
class RecordKeeper;
}

namespace spirule::gen {

/// Reads TableGen's records, and numbers ops, atoms and hooks.
void load(const llvm::RecordKeeper &records, Model &model);
/// Type-checks op signatures and meanings.
void checkOps(Model &model);
/// Type-checks rules, and the functions that phases and dialects name.
void checkRules(Model &model);
/// Decides which rule of a head goes first, and rejects overlaps and rules that cannot fire.
void orderRules(Model &model);
/// Rejects a rule from outside that can build nothing but an op on wrong types.
void checkBuiltTypes(Model &model);
/// Those four, up to the first that finds a mistake. False if there is one.
bool check(Model &model);

/// File contents by their paths under the output directory.
using Outputs = std::map<std::string, std::string>;

void emitHeaders(const Model &model, Outputs &outputs);
void emitBuilders(const Model &model, Outputs &outputs);
/// `ruleSetName` names the function that gives the descriptor.
void emitSources(const Model &model, const std::string &ruleSetName, Outputs &outputs);

/// Markdown: every declaration; and what one phase does with each op of its input.
std::string emitReference(const Model &model);
std::string emitSupportedOps(const Model &model, const Phase &phase);

} // namespace spirule::gen
