// Asks Z3 whether a formula can hold. A question is cut into the parts that share no variable, and
// each is remembered by its content, whatever its variables are called.
#pragma once

#include "Cache.h"
#include "Guess.h"

#include <memory>

namespace spirule::prove {

class Solver {
public:
  /// Roughly takes each costly operation for a variable. So only its Never is certain.
  enum Effort : uint8_t { Roughly, WithLemmas, Exactly };

  Solver(Formulas &formulas, Cache &cache, unsigned timeoutMs);
  ~Solver();

  Answer check(Bits truth, Effort most = Exactly);
  /// Asks even if the answer is known. After Possible, `valueOf` reads the example.
  Answer findExample(Bits truth);
  /// Variables that it leaves out are 0.
  void setExample(const Example &values);
  uint64_t valueOf(Bits bits);

private:
  class Z3;
  struct Question {
    Bits truth = nullptr;
    Digest digest = {};
    ptrdiff_t costlyParts = 0;
    Answer answer = Answer::Unknown;
    /// The least effort that has not been made.
    int next = Roughly;
  };

  static std::unique_ptr<Z3> &spare();
  Z3 &z3();
  Question &question(Bits truth);
  Answer ask(Bits truth, bool roughly);
  void attempt(Question &question, Effort effort);

  Formulas &formulas_;
  Cache &cache_;
  unsigned timeoutMs_;
  std::unique_ptr<Z3> z3_;
  std::unordered_map<Bits, Question> questions_;
};

} // namespace spirule::prove
