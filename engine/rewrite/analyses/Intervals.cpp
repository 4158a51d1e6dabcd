#include "rewrite/analyses/Intervals.h"

#include "rewrite/analyses/Effects.h"

namespace spirule {
namespace {

class Interval {
public:
  Interval(Rewriter &rewriter, const Layout &layout, Op bound, Direction direction)
      : rw_(rewriter), body_(*rewriter.body), layout_(layout), bound_(body_[bound]),
        forward_(direction == Direction::Forward) {}

  bool collect(Op from, List<Value> &effects) {
    for (Op op = from; !isBoundedFrom(next(op)) && complete_;) {
      Block block = layout_.blockOf(op);
      op = layout_.holderOf(block);
      if (!op || body_.nextBlock(body_.entry(layout_.regionOf(block))))
        return false;
      if (effectOf(rw_, op) != Effect::Regions) {
        effects_.push(rw_, toWord(op));
        break;
      }
      if ((rw_.rules.traits[body_.kind(op)] & trait::RepeatsRegions) != 0)
        enter(op);
    }
    effects = effects_.words();
    return complete_;
  }

private:
  Op next(Op op) const {
    if (forward_)
      return body_.opAfter(op);
    Position before = layout_.previous(op);
    return body_.kind(before) == node::Block ? Op() : Op(before.id);
  }

  /// Whether the block has a bound from `op` on. It takes in what lies before that.
  bool isBoundedFrom(Op op) {
    for (; op && (complete_ = complete_ && budget_.spend()); op = next(op)) {
      if (body_.kind(op) == bound_.kind && body_[op].attrs == bound_.attrs)
        return true;
      Effect effect = body_.kind(op) == node::Erased ? Effect::None : effectOf(rw_, op);
      if (effect == Effect::Regions)
        enter(op);
      else if (effect != Effect::None)
        effects_.push(rw_, toWord(op));
    }
    return false;
  }

  /// The regions may not run, so what follows them counts too.
  void enter(Op holder) {
    for (Region region : body_.regions(holder))
      if (Block block = body_.entry(region)) {
        complete_ = complete_ && !body_.nextBlock(block);
        isBoundedFrom(forward_ ? body_.firstOp(block) : body_.lastOp(block));
      }
  }

  Rewriter &rw_;
  const Body &body_;
  const Layout &layout_;
  const Node bound_;
  bool forward_, complete_ = true;
  SearchBudget budget_;
  ListBuilder effects_;
};

} // namespace

bool listEffectsAround(Rewriter &rewriter, const Layout &layout, Op op, Direction direction,
                       List<Value> &effects) {
  return Interval(rewriter, layout, op, direction).collect(op, effects);
}

} // namespace spirule
