// How an op's operands and attributes lie in its instruction. Reader and writer share this.
#pragma once

#include "spirule/ir/RuleSet.h"
#include "spirv/binary/Words.h"

namespace spirule::binary {

struct Step {
  enum Action : uint8_t {
    Operand,  ///< The next operand, if any is left.
    Operands, ///< All that are left.
    Literal,  ///< An attribute as one word.
    Literals, ///< An array attribute, a word an element.
    Constant, ///< An attribute as the id of a 32-bit constant.
    Storage,  ///< The storage class of the result, as one word.
    TypeId,   ///< A type attribute.
    Access ///< A MemoryAccess attribute with its parameters. The alignment is the next attribute.
  };
  Action action;
  bool optional;
  /// In OpInfo::attrs.
  uint8_t attr;
};

struct Plan {
  enum Form : uint8_t {
    Unplanned,
    None,     ///< It has no instruction of its own.
    Plain,    ///< Without attributes, it is its operands in order.
    Stepwise, ///< As `steps` say.
  };
  static constexpr unsigned kMaxSteps = 12;

  Form form;
  bool hasResult, isExtended;
  uint8_t stepCount;
  /// How many of the first attributes the steps take. The rest may be decorations.
  uint8_t attrCount;
  uint16_t code;
  Step stepArray[kMaxSteps];

  Span<Step> steps() const { return {stepArray, stepCount}; }
};

/// Works a plan out when it is first asked for.
class Plans {
public:
  explicit Plans(const RuleSet &rules) : rules_(rules) { indices_.assignZeros(rules.ops.size()); }

  /// The reference lasts until the next call.
  const Plan &operator[](OpKind kind) {
    uint16_t index = indices_[kind];
    return index != 0 ? plans_[index - 1] : add(kind);
  }

private:
  const Plan &add(OpKind kind);

  const RuleSet &rules_;
  Vec<uint16_t> indices_;
  Vec<Plan> plans_;
};

} // namespace spirule::binary
