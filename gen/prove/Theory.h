// A rule set, with what patterns/proofs/ says about it. It is read once and shared by all threads.
#pragma once

#include "Bits.h"
#include "Branches.h"

namespace llvm {
class RecordKeeper;
}

namespace spirule::prove {

using StandIns = std::map<const gen::Function *, const gen::Function *>;

/// A rewrite, a claim, or a case of a function that has a contract.
struct Goal {
  const gen::Rule *rule = nullptr;
  /// The steps that prove it, unless it is a rewrite.
  const gen::Rule *claim = nullptr;
  StandIns standIns = {};
  /// Those that may run it. The phases of one list convert types alike, and its first selects most.
  std::vector<std::vector<const gen::Phase *>> phases = {};
};

struct Exemption {
  std::string reason, test;
  /// Whether its rules are proved as far as there are models.
  bool isPartial = false;
};

struct RuleInfo {
  /// A rewrite or a case of a builder; a case of a plain function; or what only proofs use.
  enum Role : uint8_t { Builds, Computes, Serves } role = Serves;
  /// Its name, and which of that name's ways to match it is.
  std::string key = {};
  std::vector<Branch> branches = {};
  /// Each as early as its subject is at hand, so that few ops are made in vain.
  std::vector<const gen::Test *> tests = {};
  const Exemption *exemption = nullptr;
  bool keepsPromises = false;

  bool isUntried() const { return exemption && !exemption->isPartial; }
};

struct Theory {
  gen::Model model;
  std::vector<Goal> goals;
  llvm::DenseMap<const gen::Rule *, RuleInfo> infos;
  std::deque<Exemption> exemptions;
  /// What records name, and is no rule.
  std::vector<std::string> staleNames;
  StandIns standIns;
  /// The functions and options that ask the target, with the answers that they may give.
  std::map<const gen::Decl *, std::vector<int64_t>> questions;
  /// The options that are set only for a target with a capability, by its number.
  std::map<const gen::Decl *, int64_t> optionNeeds;
  /// The files that were named, rather than included.
  std::set<const gen::SourceFile *> inputs;
  /// The ops by id.
  std::map<int64_t, const gen::Op *> ops;
  const gen::Function *meaning = nullptr, *laneMeaning = nullptr, *lanePoison = nullptr,
                      *obligation = nullptr, *instance = nullptr, *fastMathOf = nullptr;
  uint32_t constantLike = 0, terminator = 0, pure = 0;

  const gen::Function *function(std::string_view name) const {
    return model.named<gen::Function>(name);
  }
  const RuleInfo &info(const gen::Rule &rule) const { return infos.find(&rule)->second; }
  /// The cases of a function that do not begin by asking for another op than this one.
  const std::vector<const gen::Rule *> &casesFor(const gen::Function *function,
                                                 const gen::Op *op) const;
  bool hasMeaning(const gen::Op &op) const;
  bool isConstant(const gen::Op *op) const { return op && (op->traits & constantLike) != 0; }

  llvm::DenseMap<std::pair<const gen::Function *, const gen::Op *>, std::vector<const gen::Rule *>>
      cases;
};

/// Fills in all but the checked model and the inputs.
void readRecords(const llvm::RecordKeeper &records, Theory &theory);

/// The path of the file whose text holds that character.
llvm::StringRef pathAt(const char *place);

/// Calls `visit` with each part of a rule's tests and steps.
void forEachPart(const gen::Rule &rule, const std::function<void(const gen::Expr *)> &visit);

} // namespace spirule::prove
