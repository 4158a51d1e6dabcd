// The accesses before and after the root. Between one of them and the root, memory may be read and
// written in any way, unless the rule has asked.
#include "Path.h"

#include <algorithm>
#include <utility>

namespace spirule::prove {

using Args = const DataList &;

std::vector<Cell> Path::cellsOf(Data op) {
  if (!node(op).op || !node(op).isGiven)
    throw Unmodelled{"the place of an op that no pattern names"};
  if (root_ && &node(op) != &node(root_) && !node(op).isLater) {
    lanesOf(op);
    return node(op).past;
  }
  Memory now = std::exchange(memory_, {});
  meaningOfGiven(op);
  return std::exchange(memory_, std::move(now)).bySource;
}

/// Where it holds, the cells of `access` are still as the earlier of the two left them.
Bits Path::isUndisturbed(Data access, Data other, bool isUnread) {
  Bits holds = fresh(1);
  bool startsAtRoot = root_ && &node(access) == &node(root_);
  Data earlier = startsAtRoot ? other : access;
  if (!root_ || &node(startsAtRoot ? access : other) != &node(root_) ||
      &node(earlier) == &node(root_) || node(earlier).isLater || !node(earlier).op)
    return holds;
  std::vector<Cell> watched = cellsOf(access), past = cellsOf(earlier);
  auto isAny = [](const Cell &) { return true; };
  for (const Cell &cell : past) {
    Bits stays = f.both(holds, reaches(watched, cell, [&](const Cell &) { return f.truth(true); }));
    // What an atomic or volatile access finds may change behind the program's back.
    suppose(f.implies(f.both(stays, f.invert(cell.manner.mustStay)),
                      f.equal(laneAfter({}, cell.address, cell.lane.type).bits,
                              overlaid(cell.lane, past, cell.address, isAny).bits)));
  }
  if (isUnread)
    unread_.emplace_back(earlier, watched, holds);
  return holds;
}

/// A given op, as one of the rule's.
Data Path::again(Data op) {
  Data attrs = attrsOf(op);
  Node own = node(op);
  Data made = add({.type = own.type,
                   .op = own.op,
                   .attrs = attrs,
                   .groups = own.groups,
                   .converted = own.converted,
                   .extras = own.extras});
  node(made).lanes = meaningOf(made);
  return made;
}

Data Path::given(Data region, bool isLater) {
  Region own = regions_[node(region).region - 1];
  bool wasInInstance = std::exchange(inInstance_, true);
  Walk *outer = std::exchange(walk_, nullptr);
  Data op = evaluate(own.steps, own.frame);
  walk_ = outer;
  inInstance_ = wasInInstance;
  if (op && isLater)
    node(later_.emplace_back(op)).isLater = true;
  return op;
}

void Path::runLaterOps() {
  for (Data op : later_) {
    auto isHere = [&](const std::pair<Data, Data> &change) {
      return &node(change.first) == &node(op);
    };
    for (const auto &change : std::vector(inserted_))
      if (isHere(change) && !run(change.second, {}))
        dead_ = true;
    if (std::ranges::none_of(replaced_, isHere))
      replaced_.emplace_back(op, data.list(resultsOf(again(op))));
  }
}

void Path::expectReplaced() {
  for (Data op : later_)
    lanesOf(op);
  for (auto [op, values] : replaced_) {
    DataList results = resultsOf(op);
    if (results.size() != values->items.size())
      return forbid(f.truth(true), "it gives another op the wrong number of results");
    for (size_t i = 0; i < results.size(); ++i)
      expectSame(results[i], values->items[i],
                 "what takes the place of a " + node(op).op->mnemonic);
    for (const Cell &cell : node(op).isLater ? std::vector<Cell>{} : cellsOf(op)) {
      auto byRule = [&](bool isWritten) {
        return reaches(memory_.byRule, cell,
                       [&](const Cell &own) { return f.truth(own.isWritten == isWritten); });
      };
      forbid(cell.manner.mustStay, "it drops an access that is volatile or atomic");
      Bits isUnread = f.truth(false);
      for (const auto &[earlier, cells, holds] : unread_)
        if (&node(earlier) == &node(op))
          isUnread = f.either(isUnread, reaches(cells, cell, [&](const Cell &) { return holds; }));
      if (cell.isWritten)
        forbid(f.invert(f.all({isUnread, byRule(true), f.invert(byRule(false))})),
               "it drops a store that something may see");
    }
  }
}

void Path::addNeighbourModels(Primitives &models) {
  for (const char *name : {"Unwritten", "Untouched"})
    models[name] = [name = std::string(name)](Path &p, Args a) {
      return p.answerAbout(
          name, a, [&] { return p.data.bits(p.isUndisturbed(a[0], a[1], name == "Untouched")); });
    };
  models["ReplaceOp"] = [](Path &p, Args a) {
    if (!p.root_ || !p.node(a[0]).op || &p.node(a[0]) == &p.node(p.root_) ||
        !p.node(a[0]).extras.empty() || (p.walk_ && !p.node(a[0]).isLater))
      throw Unmodelled{"the replacement of such an op"};
    p.replaced_.emplace_back(a[0], a[1]);
    return p.data.number(0);
  };
  models["InsertBefore"] = [](Path &p, Args a) {
    if (p.root_ && &p.node(a[0]) == &p.node(p.root_))
      return p.run(a[1], {});
    if (!p.node(a[0]).isLater)
      throw Unmodelled{"building before such an op"};
    return p.inserted_.emplace_back(a[0], a[1]).second;
  };
  models["Keep"] = [](Path &p, Args) { return p.root_ ? p.again(p.root_) : nullptr; };

  models["Earlier"] = [](Path &p, Args a) { return p.given(a[0], false); };
  models["Later"] = [](Path &p, Args a) { return p.given(a[0], true); };
  models["AsBefore"] = [](Path &p, Args a) {
    DataList subjects = a[1]->items;
    subjects.push_back(a[2]);
    Data answer = p.answerAbout(a[0]->text, subjects, [&] {
      Region own = p.regions_[p.node(a[3]).region - 1];
      Data found = p.evaluate(own.steps, own.frame);
      return found ? found : p.data.absent();
    });
    return answer == p.data.absent() ? nullptr : answer;
  };
  models["KnownGap"] = [](Path &p, Args a) -> Data {
    Bits from = p.lanesOf(a[0])[0].bits, to = p.lanesOf(a[1])[0].bits;
    std::optional<uint64_t> gap = p.workspace.polynomials.difference(to, from);
    return gap ? p.data.bits(p.f.resizeS(p.f.constant(*gap, to->width), 64)) : nullptr;
  };
}

} // namespace spirule::prove
