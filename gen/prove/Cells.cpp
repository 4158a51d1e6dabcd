// What an op does to memory. The source and the rule's ops each have their own copy of it.
#include "Path.h"

#include <algorithm>

namespace spirule::prove {

using Args = const DataList &;

/// The first formula that was the same polynomial.
Bits Path::canonical(Bits number) {
  ++dependencies_;
  for (Bits earlier : canonical_)
    if (earlier->width == number->width && workspace.polynomials.equal(earlier, number)->is(1))
      return earlier;
  return canonical_.emplace_back(number);
}

Bits Path::isAt(const Cell &cell, Bits address, unsigned width) {
  return cell.lane.bits->width == width ? workspace.polynomials.equal(cell.address, address)
                                        : f.truth(false);
}

Lane Path::laneAfter(const std::vector<Cell> &accesses, Bits address, Data type) {
  unsigned width = laneWidth(type);
  Lane held{type, fresh(width), f.truth(false)};
  auto overlay = [&](const Cell &cell) {
    if (Bits here = isAt(cell, address, width); !here->is(0))
      held = {type, f.choice(here, cell.lane.bits, held.bits),
              f.choice(here, cell.lane.poison, held.poison)};
  };
  auto same = std::find_if(untouched_.begin(), untouched_.end(),
                           [&](const Cell &cell) { return isAt(cell, address, width)->is(1); });
  if (same == untouched_.end()) {
    std::for_each(untouched_.begin(), untouched_.end(), overlay);
    untouched_.push_back({address, held});
  } else {
    overlay(*same);
  }
  for (const Cell &access : accesses)
    if (access.isWritten)
      overlay(access);
  return held;
}

void Path::expectSameCells() {
  for (const Cell &access : ruleAccesses_) {
    Bits allowed = f.truth(false);
    for (auto [start, count] : ownCells_)
      allowed = f.either(allowed, f.lessU(f.subtract(access.address, start), count));
    for (const Cell &own : sourceAccesses_)
      if (own.isWritten || !access.isWritten)
        allowed = f.either(allowed, isAt(own, access.address, access.lane.bits->width));
    forbid(f.invert(allowed), access.isWritten ? "it writes where the source does not"
                                               : "it reads where the source does not");
  }
  for (const Cell &access : sourceAccesses_) {
    if (!access.isWritten)
      continue;
    Lane want = laneAfter(sourceAccesses_, access.address, access.lane.type);
    Lane have = laneAfter(ruleAccesses_, access.address, access.lane.type);
    forbid(f.both(f.invert(want.poison),
                  f.either(have.poison, f.invert(f.equal(want.bits, have.bits)))),
           "memory differs");
  }
}

/// What only the rule's ops remember is their own.
void Path::expectSameMemory(const Remembered &afterRule) {
  expectSameCells();
  for (const auto &[name, wanted] : Remembered(remembered_)) {
    auto held = afterRule.find(name);
    if (held == afterRule.end() || held->second->items.size() != wanted->items.size())
      return forbid(f.truth(true), "memory differs");
    for (size_t i = 0; i < wanted->items.size(); ++i)
      if (wanted->items[i] != held->second->items[i])
        expectSame(wanted->items[i], held->second->items[i],
                   "item " + std::to_string(i) + " of the " + name);
  }
}

void Path::addMemoryModels(Primitives &models) {
  auto access = [](Path &p, Data address, Data type, Data written) {
    Lane at = p.lanesOf(address)[0];
    at.bits = p.canonical(at.bits);
    p.forbid(at.poison, "an address is poison");
    std::vector<Cell> &accesses = p.inSource_ ? p.sourceAccesses_ : p.ruleAccesses_;
    Lane lane = written ? p.lanesOf(written)[0] : p.laneAfter(accesses, at.bits, type);
    if (!p.skipping_)
      accesses.push_back({at.bits, lane, written != nullptr});
    return p.withLanes(lane.type, {lane}, false);
  };
  models["ReadCell"] = [=](Path &p, Args a) { return access(p, a[1], a[0], nullptr); };
  models["WriteCell"] = [=](Path &p, Args a) { return access(p, a[0], nullptr, a[1]); };
  models["OwnCells"] = [](Path &p, Args a) {
    Bits start = p.lanesOf(a[0])[0].bits;
    p.ownCells_.emplace_back(start, p.f.slice(a[1]->bits, 0, start->width));
    return a[0];
  };
  models["IndexNumber"] = [](Path &p, Args a) {
    return p.data.bits(p.f.resizeS(p.canonical(p.lanesOf(a[0])[0].bits), 64));
  };
  models["Remember"] = [](Path &p, Args a) {
    return p.skipping_ ? a[1] : p.remembered_[a[0]->text] = a[1];
  };
  models["Recall"] = [](Path &p, Args a) {
    auto found = p.remembered_.find(a[0]->text);
    if (found == p.remembered_.end())
      throw Unmodelled{"memory"};
    return found->second;
  };
}

} // namespace spirule::prove
