#include "rewrite/Driver.h"

#include "generated/prelude/Analyses.h"
#include "generated/prelude/Builtin.h"
#include "generated/prelude/Primitives.h"
#include "spirule/rewrite/Primitives.h"

#include <algorithm>
#include <utility>

namespace spirule {
namespace {

constexpr uint32_t kNothingKnown = 1;

} // namespace

Facts::Facts(Driver &driver) : rw_(driver.rw) { clear(); }

void Facts::clear() {
  numbers_.clear();
  known_.clear();
  known_.append({Known{}, Known{}});
  unknown_ = {};
  widths_ = {};
  answers_.clear();
  path_.clear();
  nesting_ = 0;
}

uint32_t Facts::findWidth(Type type) const {
  Int width = 0;
  switch (rw_.terms.ctor(type)) {
  case IndexType::kId:
    return hook::IndexWidth(rw_, width) ? width : 0;
  case IntType::kId:
  case SignedType::kId:
  case UnsignedType::kId:
    width = rw_.terms.field(type, 0);
    return width <= 64 ? width : 0;
  case VectorType::kId:
    return findWidth(VectorType::read(rw_.terms, type).element);
  default:
    return 0;
  }
}

uint32_t Facts::find(Value value) {
  constexpr unsigned kBits = 6;
  const Body::View nodes = rw_.body->view();
  const OpInfo *ops = rw_.rules.ops.data();
  numbers_.cover(rw_.body->size());
  uint32_t *numbers = numbers_.data();
  if (answers_.empty())
    answers_.assignZeros(1U << kBits);
  auto paired = [](uint32_t low, uint32_t high) { return uint64_t{high} << 32 | low; };
  // A chain of ops may be as long as the function, so this does not recurse. A value on the path
  // counts as unknown, which ends the circles that unreachable code may have.
  const size_t base = path_.size();
  for (numbers[value.id] = kNothingKnown;;) {
    const Node &node = nodes[value];
    const char *steps = ops[node.kind].formula;
    if (Int width = widthOf(node.type); width == 0) {
      // Nothing is known of what is no integer.
    } else if (*steps == 0 || node.count == 0 || node.count > formula::kMostOperands) {
      numbers[value.id] = numberOf(stated(value, width), width);
    } else {
      Span<Value> operands = nodes.operands(node);
      Value a = operands[0], z = operands.back(), b = a, y = z;
      if (node.count > 2)
        b = operands[1], y = operands[node.count - 2];
      if (Value open = numbers[a.id] == 0   ? a
                       : numbers[b.id] == 0 ? b
                       : numbers[y.id] == 0 ? y
                                            : z;
          numbers[open.id] == 0) {
        path_.push(std::exchange(value, open));
        numbers[open.id] = kNothingKnown;
        continue;
      }
      Shape shape{paired(node.type.id, node.attrs.id), paired(node.kind, nodes[a].type.id),
                  paired(numbers[a.id], numbers[z.id]), paired(numbers[b.id], numbers[y.id])};
      uint64_t hash = node.kind + node.attrs.id * 0x3D4D51CBU + shape.outer * 0x10001;
      Answer &answer = answers_[hash * 0x9E3779B97F4A7C15 >> (64 - kBits)];
      if (answer.shape != shape)
        answer = {shape, numberOf(cut(value, evaluate(Op(value), steps), width), width)};
      numbers[value.id] = answer.number;
    }
    if (path_.size() == base)
      return numbers[value.id];
    value = path_.pop();
  }
}

uint32_t Facts::numberOf(const Known &found, Int width) {
  const Known all = Known::ofWidth(width);
  // Only an op that is undefined or gives poison can have no number at all.
  bool saysNothing = found.least > found.greatest || (found.zeros & found.ones) != 0 ||
                     (found.least == all.least && found.greatest == all.greatest &&
                      (found.zeros | found.ones) == 0);
  if (saysNothing && unknown_[width] != 0)
    return unknown_[width];
  known_.push(saysNothing ? all : found);
  return saysNothing ? unknown_[width] = known_.size() - 1 : known_.size() - 1;
}

Known Facts::cut(Value op, const Known &exact, Int width) {
  Known all = Known::ofWidth(width), kept = exact;
  bool promised = false;
  if ((exact.least < all.least || exact.greatest > all.greatest) &&
      hook::NeverWraps(rw_, op, promised) && promised) {
    kept.least = std::clamp(exact.least, all.least, all.greatest);
    kept.greatest = std::clamp(exact.greatest, all.least, all.greatest);
  }
  return kept.signExtended(width);
}

Known Facts::evaluate(Op op, const char *steps) {
  using namespace formula;
  const Body &body = *rw_.body;
  union Stack {
    Stack() {}
    Known items[kMostSteps];
  } stack;
  Known *top = stack.items - 1;
  for (; *steps != 0; ++steps) {
    switch (auto step = static_cast<Step>(*steps)) {
    case Anything:
      *++top = {};
      break;
    case Literal:
      *++top = Known::exactly(*++steps - kLiteralBase);
      break;
    case Width: {
      Int width = widthOf(body.type(body.operand(op, 0)));
      *++top = width != 0 ? Known::exactly(width) : Known{};
      break;
    }
    case BitNot:
    case Neg:
      *top = apply(Sub, Known::exactly(step == Neg ? 0 : -1), *top);
      break;
    case Not:
      *top = apply(Equal, *top, Known::exactly(0));
      break;
    case Cond:
      top -= 2;
      *top = !top->isExact() ? either(top[1], top[2]) : top[top->least != 0 ? 1 : 2];
      break;
    default:
      if (*steps >= '0' && *steps <= '9') {
        *++top = known_[numbers_.get(body.operand(op, *steps - '0'))];
      } else {
        --top;
        *top = apply(step, top[0], top[1]);
      }
    }
  }
  return *top;
}

Known Facts::stated(Value value, Int width) {
  constexpr unsigned kMostNesting = 200;
  const Body &body = *rw_.body;
  if (rw_.isConstant(body.kind(value))) {
    if (Int number = 0; prim::Const(rw_, value, number))
      return Known::exactly(prim::Signed(rw_, number, width));
    auto dense = rw_.terms.as<DenseAttr>(rw_.attr(value, key::value));
    if (!dense || dense->elements.empty())
      return Known::ofWidth(width);
    Known all = Known::exactly(prim::Signed(rw_, dense->elements[0], width));
    for (Int lane : dense->elements)
      all = either(all, Known::exactly(prim::Signed(rw_, lane, width)));
    return all;
  }
  List<Int> bounds;
  ++nesting_;
  bool found = nesting_ < kMostNesting && hook::StatedFacts(rw_, value, bounds);
  --nesting_;
  if (!found || bounds.size() != 3)
    return Known::ofWidth(width);
  auto alignment = static_cast<uint64_t>(bounds[2]);
  return Known{bounds[0], bounds[1], (alignment & -alignment) - 1}.tightened().signExtended(width);
}

} // namespace spirule
