// What an op does to memory, and to the invocations that share it.
//
// No other invocation writes what the source reaches by a plain access. Anything else may change at
// any time, so each atomic access finds anything at all. The source's own takes effect at the
// moment of one of the rule's, and the others must change nothing.
#include "Path.h"

#include <algorithm>

namespace spirule::prove {
namespace {

bool isAtomic(const Cell &cell) { return cell.manner.step != 0; }

} // namespace

using Args = const DataList &;

size_t Path::writeCount() const {
  return std::ranges::count_if(memory_.byRule, &Cell::isWritten) +
         std::ranges::count_if(memory_.bySource, &Cell::isWritten);
}

/// The first formula that was the same polynomial.
Bits Path::canonical(Bits number) {
  ++dependencies_;
  if (number->isConstant())
    return number;
  for (Bits earlier : canonical_)
    if (earlier->width == number->width && workspace.polynomials.equal(earlier, number)->is(1))
      return earlier;
  return canonical_.emplace_back(number);
}

Bits Path::isAt(const Cell &cell, Bits address, unsigned width) {
  if (cell.lane.bits->width != width || cell.address->width != address->width)
    return f.truth(false);
  return cell.address->isConstant() && address->isConstant()
             ? f.truth(cell.address == address)
             : workspace.polynomials.equal(cell.address, address);
}

/// The last of the cells that counts and lies at the address, or else the lane itself.
Lane Path::overlaid(Lane lane, const std::vector<Cell> &cells, Bits address,
                    const std::function<bool(const Cell &)> &counts) {
  for (const Cell &cell : cells)
    if (Bits here = counts(cell) ? isAt(cell, address, lane.bits->width) : f.truth(false);
        !here->is(0))
      lane = {lane.type, f.choice(here, cell.lane.bits, lane.bits),
              f.choice(here, cell.lane.poison, lane.poison)};
  return lane;
}

/// Whether any of the cells that count lies where another does.
Bits Path::reaches(const std::vector<Cell> &cells, const Cell &place,
                   const std::function<Bits(const Cell &)> &counts) {
  Bits any = f.truth(false);
  for (const Cell &cell : cells)
    if (Bits counted = any->is(1) ? f.truth(false) : counts(cell); !counted->is(0))
      any = f.either(any, f.both(counted, isAt(cell, place.address, place.lane.bits->width)));
  return any;
}

Lane Path::laneAfter(const std::vector<Cell> &accesses, Bits address, Data type) {
  unsigned width = laneWidth(type);
  auto same = std::ranges::find_if(
      memory_.untouched, [&](const Cell &cell) { return isAt(cell, address, width)->is(1); });
  Lane held{type, same == memory_.untouched.end() ? fresh(width) : same->lane.bits, f.truth(false)};
  if (same == memory_.untouched.end()) {
    held = overlaid(held, memory_.untouched, address, [](const Cell &) { return true; });
    memory_.untouched.push_back({address, held});
  }
  return overlaid(held, accesses, address, [](const Cell &cell) { return cell.isWritten; });
}

/// The rule's last atomic access that writes, or else its last.
size_t Path::decisiveStep() const {
  std::pair<bool, size_t> best;
  for (const Cell &cell : memory_.byRule)
    if (isAtomic(cell))
      best = std::max(best, {cell.isWritten, cell.manner.step});
  return best.second;
}

Data Path::access(Data address, Data type, Data written) {
  Lane at = lanesOf(address)[0];
  forbid(at.poison, "an address is poison");
  std::vector<Cell> &accesses = inSource_ ? memory_.bySource : memory_.byRule;
  Cell cell{canonical(at.bits), {}, written != nullptr, manner_};
  if (inSource_ && isAtomic(cell) && std::ranges::any_of(accesses, [&](const Cell &other) {
        return isAtomic(other) && other.manner.step != manner_.step;
      }))
    throw Unmodelled{"several atomic accesses as one op"};
  if (written) {
    cell.lane = lanesOf(written)[0];
  } else if (!isAtomic(cell)) {
    cell.lane = laneAfter(accesses, cell.address, type);
  } else {
    size_t step = inSource_ ? decisiveStep() : manner_.step;
    cell.undisturbed = laneAfter(accesses, cell.address, type);
    cell.lane = overlaid({type, fresh(laneWidth(type)), f.truth(false)}, memory_.byRule,
                         cell.address, [&](const Cell &other) {
                           return isAtomic(other) && other.manner.step == step && !other.isWritten;
                         });
  }
  if (!skipping_)
    accesses.push_back(cell);
  return withLanes(cell.lane.type, {cell.lane}, false);
}

Bits Path::differs(const Lane &want, const Lane &have) {
  Bits same = f.equal(want.bits, have.bits);
  // Arithmetic may give any NaN, but a NaN that is only moved keeps its bits.
  if (exponentWidth(want.type) != 0 && want.bits->kind != Formula::Variable)
    same = f.either(same, f.both(isNaN(want), isNaN({want.type, have.bits})));
  return f.both(f.invert(want.poison), f.either(have.poison, f.invert(same)));
}

void Path::expectAllowed(const Cell &access) {
  auto bySource = [&](auto counts) {
    return reaches(memory_.bySource, access, [&](const Cell &own) { return f.truth(counts(own)); });
  };
  auto lacks = [&](Bits demands) {
    return f.invert(f.isZero(f.both(demands, f.invert(access.manner.demands))));
  };
  Bits isOwn = f.truth(false), isNeighbour = isOwn, isShared = isOwn, isTooWeak = isOwn;
  for (const Permit &permit : memory_.permits) {
    if (permit.start->width != access.address->width)
      continue;
    Bits inside = f.lessU(f.subtract(access.address, permit.start), permit.count);
    Bits &kind = permit.isOwn ? isOwn : isNeighbour;
    kind = f.either(kind, inside);
    isShared = f.either(isShared, f.both(inside, f.invert(f.isZero(permit.demands))));
    isTooWeak = f.either(isTooWeak, f.both(inside, lacks(permit.demands)));
  }
  Bits isReached = bySource([&](const Cell &own) { return own.isWritten || !access.isWritten; });
  forbid(f.all({f.invert(isReached), f.invert(isOwn), f.invert(isNeighbour)}),
         access.isWritten ? "it writes where the source does not"
                          : "it reads where the source does not");
  if (!isAtomic(access))
    forbid(bySource(isAtomic), "a plain access stands for an atomic one");
  forbid(reaches(memory_.bySource, access,
                 [&](const Cell &own) {
                   return own.isWritten == access.isWritten ? lacks(own.manner.demands)
                                                            : f.truth(false);
                 }),
         "it drops a memory operand, scope or order that the source demands");
  if (!access.isWritten)
    return;

  Bits isPlain = bySource([](const Cell &own) { return own.isWritten && !isAtomic(own); });
  Bits isForeign = f.both(f.invert(isPlain), f.invert(isOwn));
  forbid(f.all({f.invert(isReached), isShared, isAtomic(access) ? isTooWeak : f.truth(true)}),
         "it may undo what another invocation writes beside its element");
  Data type = access.lane.type;
  if (isAtomic(access)) {
    Lane found = overlaid({type, fresh(access.lane.bits->width), f.truth(false)}, memory_.byRule,
                          access.address, [&](const Cell &other) {
                            return other.manner.step == access.manner.step && !other.isWritten;
                          });
    Bits takesEffect = f.both(isReached, f.truth(access.manner.step == decisiveStep()));
    forbid(f.all({isForeign, f.invert(takesEffect), differs(found, access.lane)}),
           "an atomic access changes what the source leaves");
  } else if (Bits mustReturn = f.both(isForeign, isNeighbour); !mustReturn->is(0)) {
    forbid(f.both(mustReturn, differs(laneAfter({}, access.address, type),
                                      laneAfter(memory_.byRule, access.address, type))),
           "a neighbour changes");
  }
}

/// The solver sees an address as so far from one of the source's, and is spared its products.
void Path::expectAligned() {
  for (auto [address, alignment] : memory_.alignedByRule) {
    Bits holds = f.isZero(f.both(address, f.add(alignment, f.constant(-1, address->width))));
    for (auto [promised, most] : memory_.alignedBySource)
      if (auto apart = promised->width == address->width
                           ? workspace.polynomials.difference(address, promised)
                           : std::nullopt)
        holds = f.either(holds, f.isZero(f.both(f.either(most, f.constant(*apart, address->width)),
                                                f.add(alignment, f.constant(-1, address->width)))));
    forbid(f.invert(holds), "it promises an alignment that the source does not");
  }
}

void Path::expectSameCells() {
  expectAligned();
  // An atomic access between two fences has the order that both give.
  auto fenced = [&](size_t first, size_t last) {
    Bits order = f.constant(0);
    for (auto [place, own] : memory_.fences)
      order = first <= place && place <= last ? f.either(order, own) : order;
    return order;
  };
  for (Bits order : memory_.fencesOfSource)
    forbid(f.invert(f.isZero(f.both(order, f.invert(fenced(0, SIZE_MAX))))), "it weakens a fence");
  for (size_t i = 0; i < memory_.byRule.size(); ++i) {
    Cell &access = memory_.byRule[i];
    if (isAtomic(access))
      access.manner.demands =
          f.either(access.manner.demands, f.both(fenced(0, i), fenced(i + 1, SIZE_MAX)));
    if (isAtomic(access) && !access.isWritten)
      suppose(f.implies(reaches(memory_.bySource, access,
                                [&](const Cell &own) { return f.truth(!isAtomic(own)); }),
                        f.equal(access.lane.bits, access.undisturbed.bits)));
    expectAllowed(access);
  }
  size_t step = decisiveStep();
  for (const Cell &access : memory_.bySource) {
    Bits isThere = access.manner.mustStay->is(0)
                       ? f.truth(true)
                       : reaches(memory_.byRule, access, [&](const Cell &other) {
                           return f.truth(other.isWritten == access.isWritten || isAtomic(other));
                         });
    forbid(f.both(access.manner.mustStay, f.invert(isThere)),
           "it drops an access that is volatile or atomic");
    if (!access.isWritten)
      continue;
    Data type = access.lane.type;
    Lane have = !isAtomic(access)
                    ? laneAfter(memory_.byRule, access.address, type)
                    : overlaid({type, fresh(laneWidth(type)), f.truth(false)}, memory_.byRule,
                               access.address, [&](const Cell &other) {
                                 return isAtomic(other) && other.manner.step == step;
                               });
    forbid(differs(laneAfter(memory_.bySource, access.address, type), have), "memory differs");
  }
}

void Path::addMemoryModels(Primitives &models) {
  models["ReadCell"] = [](Path &p, Args a) { return p.access(a[1], a[0], nullptr); };
  models["WriteCell"] = [](Path &p, Args a) { return p.access(a[0], nullptr, a[1]); };
  models["CellAfterRule"] = [](Path &p, Args a) {
    Bits address = p.canonical(p.lanesOf(a[1])[0].bits);
    return p.withLanes(a[0], {p.laneAfter(p.memory_.byRule, address, a[0])}, false);
  };
  models["Accessing"] = [](Path &p, Args a) {
    Manner &now = p.manner_;
    if (now.step == 0 && p.decide(a[0]->bits))
      now.step = ++p.memory_.steps;
    now.mustStay = p.f.either(now.mustStay, p.f.either(a[0]->bits, a[1]->bits));
    now.demands = p.f.either(now.demands, a[2]->bits);
    return p.data.number(0);
  };
  models["Fence"] = [](Path &p, Args a) {
    if (p.inSource_)
      p.memory_.fencesOfSource.push_back(a[0]->bits);
    else if (!p.skipping_)
      p.memory_.fences.emplace_back(p.memory_.byRule.size(), a[0]->bits);
    return a[0];
  };
  models["IsAligned"] = [](Path &p, Args a) {
    Formulas &f = p.f;
    Bits address = p.canonical(p.lanesOf(a[0])[0].bits);
    Bits alignment = f.slice(a[1]->bits, 0, address->width);
    if (alignment->is(1) || p.skipping_)
      return a[0];
    (p.inSource_ ? p.memory_.alignedBySource : p.memory_.alignedByRule)
        .emplace_back(address, alignment);
    if (p.inSource_)
      p.forbid(
          f.invert(f.isZero(f.both(address, f.add(alignment, f.constant(-1, address->width))))),
          "it is misaligned");
    return a[0];
  };
  for (bool isOwn : {true, false})
    models[isOwn ? "OwnCells" : "NeighbourCells"] = [isOwn](Path &p, Args a) {
      Bits start = p.lanesOf(a[0])[0].bits;
      p.memory_.permits.push_back({start, p.f.slice(a[1]->bits, 0, start->width),
                                   isOwn ? p.f.constant(0) : a[2]->bits, isOwn});
      return a[0];
    };
  models["IndexNumber"] = [](Path &p, Args a) {
    return p.data.bits(p.f.resizeS(p.canonical(p.lanesOf(a[0])[0].bits), 64));
  };
  models["Remember"] = [](Path &p, Args a) {
    ++p.dependencies_;
    return p.remembered_[a[0]->text] = a[1];
  };
  models["Recall"] = [](Path &p, Args a) {
    ++p.dependencies_;
    auto found = p.remembered_.find(a[0]->text);
    return found == p.remembered_.end() ? p.data.list({}) : found->second;
  };
}

} // namespace spirule::prove
