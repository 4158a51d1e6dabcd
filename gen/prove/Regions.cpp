// Regions and branches. A region is the steps that build it, and running it is building it anew,
// on one path. The ops of blocks that the path does not reach have no effect.
#include "Path.h"

#include <algorithm>
#include <utility>

namespace spirule::prove {

using Args = const DataList &;

Data Path::region(const Expr *steps, const Frame &frame) {
  regions_.push_back({steps, frame, !isInRule()});
  return add({.type = data.absent(), .region = regions_.size()});
}

bool Path::walk(Data region, Walk &walk) {
  if (node(region).region == 0)
    throw Unmodelled{"a region that no steps built"};
  Region own = regions_[node(region).region - 1];
  walk.isReached = !skipping_;
  Walk *outer = std::exchange(walk_, &walk);
  unsigned depth = std::exchange(meaningDepth_, own.isOfSource ? meaningDepth_ + 1 : 0);
  bool wasInInstance = std::exchange(inInstance_, walk.onlyLists), wasSkipping = skipping_;
  walk.lastStep = evaluate(own.steps, own.frame);
  skipping_ = wasSkipping || repeats_;
  inInstance_ = wasInInstance;
  meaningDepth_ = depth;
  walk_ = outer;
  return walk.lastStep != nullptr;
}

Data Path::run(Data region, const DataList &arguments) {
  Walk made{.parameters = arguments, .writes = writeCount()};
  if (!walk(region, made))
    regionFailed_ = true;
  return regionFailed_ ? nullptr : data.list(made.yielded);
}

Node &Path::listed(Data region) {
  if (node(region).parts.empty()) {
    Walk made{.onlyLists = true};
    if (!walk(region, made))
      dead_ = true;
    node(region).parts = made.blocks;
    node(region).groups = made.parameters;
    if (!made.parameters.empty())
      node(made.blocks.at(0)).groups = made.parameters;
  }
  return node(region);
}

void Path::noteInRegion(Data op) {
  if (!walk_)
    return;
  if (walk_->blocks.empty())
    walk_->blocks.push_back(add({.type = data.absent()}));
  if (walk_->onlyLists)
    node(walk_->blocks.back()).parts.push_back(op);
}

/// A block's arguments are anything at all, so one round of a loop stands for each. That serves a
/// loop that only tries again: a round that goes back must leave memory as it was.
void Path::terminate(Data op) {
  if (!walk_)
    throw Unmodelled{"a terminator outside a region"};
  DataList edges = node(op).extras, operands = operandsOf(op);
  if (edges.empty() && (!skipping_ || walk_->yielded.empty()))
    walk_->yielded = operands;
  if (edges.empty() || skipping_)
    return;
  if (operands.size() + 1 != edges.size() || edges.size() > 2)
    throw Unmodelled{"the branch " + node(op).op->mnemonic};
  Data edge = edges[0];
  if (edges.size() == 2) {
    Lane condition = lanesOf(operands[0])[0];
    forbid(condition.poison, "it branches on poison");
    edge = edges[decide(condition.bits) ? 0 : 1];
  }
  walk_->next = node(edge).owner ? node(edge).owner : edge;
  for (Data passed : node(edge).owner ? node(edge).parts : DataList{})
    for (const Lane &lane : Lanes(lanesOf(passed)))
      forbid(lane.poison, "it passes poison to a block");
  if (std::ranges::count(walk_->blocks, walk_->next) == 0)
    return;
  if (writeCount() != walk_->writes)
    throw Unmodelled{"a loop that changes memory and goes on"};
  hasResult_ = f.truth(false);
  repeats_ = skipping_ = true;
}

void Path::addRegionModels(Primitives &models) {
  auto current = [](Path &p) -> Walk & {
    if (!p.walk_)
      throw Unmodelled{"blocks outside a region"};
    return *p.walk_;
  };
  models["Inline"] = models["RunRegion"] = [](Path &p, Args a) { return p.run(a[0], a[1]->items); };
  models["Refines"] = [](Path &p, Args a) {
    p.regions_[p.node(a[1]).region - 1].isOfSource = true;
    auto runSource = [&] {
      Walk made;
      Manner manner = p.manner_;
      p.inSource_ = true;
      p.dead_ |= !p.walk(a[1], made);
      p.inSource_ = false;
      p.manner_ = manner;
      return made.lastStep ? made.lastStep->items : DataList{};
    };
    return p.expectRefined(runSource, a[0]->items) ? p.data.number(0) : nullptr;
  };
  models["Parameters"] = [=](Path &p, Args a) {
    Walk &walk = current(p);
    for (Data type : walk.onlyLists ? a[0]->items : DataList{})
      walk.parameters.push_back(p.openValue(type, false, 0));
    return p.data.list(walk.parameters);
  };
  models["NewBlock"] = [](Path &p, Args a) {
    DataList arguments;
    for (Data type : a[0]->items)
      arguments.push_back(p.add({.type = type, .converted = true, .mayBePoison = false}));
    return p.add({.type = p.data.absent(), .groups = arguments});
  };
  models["Start"] = [=](Path &p, Args a) {
    Walk &walk = current(p);
    if (!walk.onlyLists && !walk.blocks.empty())
      p.skipping_ = !walk.isReached || p.repeats_ || walk.next != a[0];
    walk.blocks.push_back(a[0]);
    return a[0];
  };
  models["Goto"] = [](Path &p, Args a) {
    return p.add({.type = p.data.absent(), .owner = a[0], .parts = a[1]->items});
  };
  models["ArgumentsOf"] = [](Path &p, Args a) { return p.data.list(p.node(a[0]).groups); };
  models["BlocksOf"] = [](Path &p, Args a) { return p.data.list(p.listed(a[0]).parts); };
  models["ParametersOf"] = [](Path &p, Args a) { return p.data.list(p.listed(a[0]).groups); };
  models["OpsOf"] = [](Path &p, Args a) { return p.data.list(p.node(a[0]).parts); };
  models["SuccessorOf"] = [](Path &p, Args a) {
    return p.node(a[0]).owner ? p.node(a[0]).owner : a[0];
  };
  models["PassedBy"] = [](Path &p, Args a) {
    return p.data.list(p.node(a[0]).owner ? p.node(a[0]).parts : DataList{});
  };
}

} // namespace spirule::prove
