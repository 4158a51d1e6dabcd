// What came of one rewrite or claim. It knows rules by name, so it outlives their theory.
#pragma once

#include "Bits.h"

#include <map>
#include <set>
#include <string>

namespace spirule::prove {

/// For each rule, places among its `branchesOf`.
using Reached = std::map<std::string, std::set<unsigned>>;

struct Verdict {
  /// Proved says that no path is wrong and some path applies, not that each branch was reached.
  enum Kind : uint8_t { Proved, Refuted, Unproved, NeverFires } kind = Unproved;
  std::string reason = {};
  std::vector<std::string> counterexample = {};
  uint64_t paths = 0;
  /// As `Limits::text` gives them.
  std::string limits = {};
  Reached reached = {};
  /// The functions and ops that the proof read, and a digest of all that it rests on.
  std::vector<std::string> consulted = {};
  Digest basis = {};
  double seconds = 0;
};

/// How far a proof went.
class Limits {
public:
  /// It holds for so many lanes, rounds, or whatever else.
  void upTo(const std::string &unit, int64_t count) { counts_[unit].insert(count); }
  /// "for i128", "by way of Name".
  void leaveOut(const std::string &what) { omissions_.insert(what); }
  void forget(const std::string &unit) { counts_.erase(unit); }
  void add(const Limits &other);
  /// Empty, or ", up to 8 lanes (1-4, 8); not for i128".
  std::string text() const;

private:
  std::map<std::string, std::set<int64_t>> counts_;
  std::set<std::string> omissions_;
};

} // namespace spirule::prove
