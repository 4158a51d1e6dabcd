// A rule set, with what patterns/proofs/ says about it. It is read once and shared by all threads.
#pragma once

#include "Model.h"

namespace spirule::prove {

using StandIns = std::map<const gen::Function *, const gen::Function *>;

struct Claim {
  const gen::Rule *steps = nullptr;
  const gen::Phase *phase = nullptr;
  StandIns standIns;
};

struct Exemption {
  std::string reason, test;
  /// Rules of files that start so are tried first; those that it names are not.
  std::vector<std::string> files;
  std::set<const gen::Rule *> rules;
};

struct Theory {
  gen::Model model;
  std::vector<Claim> claims;
  std::vector<Exemption> exemptions;
  StandIns standIns;
  /// Those for the rewrites of the files that start so, or of that name.
  std::map<std::string, StandIns> standInsByPlace;
  /// The functions that ask the target, with the answers that they may give.
  std::map<const gen::Function *, std::vector<int64_t>> questions;
  /// The stems of the files that were named, rather than included.
  std::set<std::string> inputs;
  /// The ops by id.
  std::map<int64_t, const gen::Op *> ops;
  const gen::Function *meaning = nullptr, *laneMeaning = nullptr, *lanePoison = nullptr,
                      *instance = nullptr, *sampleTypes = nullptr, *resultTypes = nullptr,
                      *traitTypes = nullptr, *descriptor = nullptr, *anyMemRef = nullptr,
                      *encodesNaN = nullptr;

  /// The cases of a function that do not begin by asking for another op than this one.
  const std::vector<const gen::Rule *> &casesFor(const gen::Function *function,
                                                 const gen::Op *op) const;
  bool hasMeaning(const gen::Op &op) const;

  std::map<std::pair<const gen::Function *, const gen::Op *>, std::vector<const gen::Rule *>> cases;
};

/// Reads the files and "proofs/All.td". Mistakes are reported, and make it false.
bool readTheory(const std::vector<std::string> &files, const std::vector<std::string> &directories,
                Theory &theory);

bool hasTrait(const gen::Model &model, const gen::Op &op, std::string_view trait);

} // namespace spirule::prove
