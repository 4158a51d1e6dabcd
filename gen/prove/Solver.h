// Asks Z3 whether a formula can hold, and remembers the answers by content.
#pragma once

#include "Bits.h"

#include <memory>
#include <mutex>
#include <string>

namespace spirule::prove {

enum class Answer : uint8_t { Never, Possible, Unknown };

/// Shared by all threads. It never holds Unknown.
class AnswerCache {
public:
  /// A file that is missing or from another version counts as empty.
  void read(const std::string &path);
  /// The answers that this run used or found.
  std::string text() const;
  Answer find(const Digest &question);
  void remember(const Digest &question, Answer answer);

  size_t reused = 0, solved = 0;

private:
  std::mutex mutex_;
  std::unordered_map<Digest, Answer, Digest::Hash> earlier_, used_;
};

class Solver {
public:
  Solver(Formulas &formulas, AnswerCache &cache, unsigned timeoutMs);
  ~Solver();

  Answer check(Bits truth);
  /// Never looks inside a costly operation, so only its Never is certain.
  Answer checkRoughly(Bits truth);
  /// Asks even if the answer is known. After Possible, `valueOf` reads the example.
  Answer findExample(Bits truth);
  /// Variables that it leaves out are 0.
  void setExample(const std::unordered_map<Bits, uint64_t> &values);
  uint64_t valueOf(Bits bits);

private:
  class Z3;
  static std::unique_ptr<Z3> &spare();
  Z3 &z3();
  Answer remembered(Bits truth, bool roughly);

  Formulas &formulas_;
  AnswerCache &cache_;
  unsigned timeoutMs_;
  std::unique_ptr<Z3> z3_;
};

} // namespace spirule::prove
