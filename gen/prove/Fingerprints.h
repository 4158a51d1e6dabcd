// Digests of what a proof rests on, by which a verdict is known to stand still.
#pragma once

#include "Theory.h"

#include <mutex>

namespace spirule::prove {

class Fingerprints {
public:
  /// `program` stands for the prover itself.
  Fingerprints(const Theory &theory, uint64_t program) : theory_(theory), program_(program) {}

  /// Of a goal's own rule and setting, and of the functions and ops of these names.
  Digest basisOf(const Goal &goal, const std::vector<std::string> &consulted);

private:
  void add(Digest &digest, const gen::Expr *expr);
  void add(Digest &digest, const std::vector<gen::Test> &tests);
  void add(Digest &digest, const gen::Rule &rule);
  void add(Digest &digest, const gen::Op &op);
  Digest of(const gen::Decl &decl);

  const Theory &theory_;
  uint64_t program_;
  std::mutex mutex_;
  /// Within one rule or op. Two parts that build alike are not one part.
  llvm::DenseMap<const gen::Expr *, size_t> places_;
  llvm::DenseMap<const gen::Decl *, Digest> known_;
};

} // namespace spirule::prove
