// Whether a value is the same in all invocations of a workgroup. Rules say what each depends on.
#pragma once

#include "rewrite/NodeMap.h"
#include "spirule/rewrite/Rewriter.h"

namespace spirule {

class Uniformity {
public:
  explicit Uniformity(Rewriter &rewriter) : rw_(rewriter) {}

  void clear() { states_.clear(); }
  bool isUniform(Value value);

private:
  enum class State : uint8_t { Unknown, Pending, Uniform, Varies };

  Rewriter &rw_;
  NodeMap<State> states_;
};

} // namespace spirule
