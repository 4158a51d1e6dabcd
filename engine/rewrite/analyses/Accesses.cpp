#include "rewrite/Driver.h"

#include "generated/prelude/Analyses.h"
#include "generated/prelude/Builtin.h"
#include "spirule/rewrite/Primitives.h"

#include <algorithm>
#include <bit>

namespace spirule {
namespace {

/// Below this, sums that differ also differ as 32-bit numbers.
constexpr Int kFarthest = Int{1} << 30;
/// Of a longer access, later elements are not looked for.
constexpr Int kLongestSighting = 64;
constexpr uint32_t kPairs = 32, kOdd = 0x9E3779B1;

bool isNear(Int number) { return -kFarthest < number && number < kFarthest; }
bool isUnknownStride(Int stride) { return stride < kDynamic + kMaxOperands; }

} // namespace

Accesses::Accesses(Driver &driver) : driver_(driver), rw_(driver.rw) {}

void Accesses::clear() {
  numbers_.clear();
  linears_.clear();
  places_.assignZeros(kNoPlace + 1);
  summands_.clear();
  sightings_.clear();
  pairs_.clear();
  lastSearch_ = {};
  asked_ = false;
}

//===- Places ---------------------------------------------------------------------------------===//

Accesses::Linear Accesses::decompose(Value index, unsigned depth) {
  const Body &body = *rw_.body;
  const OpInfo &info = rw_.rules.ops[body.kind(index)];
  Linear found{index, false, 1, 0};
  const char *steps = info.formula;
  if (Int number = 0; (info.traits & trait::ConstantLike) != 0) {
    if (prim::Const(rw_, index, number) && isNear(number))
      found = {index, false, 0, static_cast<int32_t>(number)};
  } else if (steps[0] == '0' && steps[1] == '1' && steps[2] != 0 && steps[3] == 0 && depth != 0 &&
             // In a narrower type, a sum could wrap and still be in bounds.
             (rw_.terms.is<IndexType>(body.type(index)) ||
              driver_.facts.widthOf(body.type(index)) >= 32)) {
    auto take = [&](Value base, bool isSum, Int scale, Int offset) {
      if (isNear(scale) && isNear(offset))
        found = {base, isSum, static_cast<int32_t>(scale), static_cast<int32_t>(offset)};
    };
    auto operand = [&](unsigned i) { return linearOf(body.operand(Op(index), i), depth - 1); };
    if (char step = steps[2]; step == formula::Add || step == formula::Sub) {
      Linear a = operand(0), b = operand(1);
      Int sign = step == formula::Add ? 1 : -1;
      const Linear &varying = a.scale != 0 ? a : b;
      if (a.scale != 0 && b.scale != 0)
        found.isSum = true;
      else
        take(varying.base, varying.isSum, a.scale + sign * b.scale, a.offset + sign * b.offset);
    } else if (step == formula::Mul || step == formula::Shl) {
      Linear a = operand(0), b = operand(1);
      if (step == formula::Mul && a.scale == 0)
        std::swap(a, b);
      Int factor = step == formula::Mul ? b.offset : prim::Shl(rw_, 1, b.offset);
      if (b.scale == 0 && isNear(factor) && (step == formula::Mul || factor != 0))
        take(a.base, a.isSum, a.scale * factor, a.offset * factor);
    }
  }
  return linears_[index] = found;
}

/// False if a number grows too large.
[[gnu::always_inline]] inline bool Accesses::addSummands(Value index, Int stride, unsigned depth,
                                                         Place &place) {
  constexpr unsigned kLongestChain = 16;
  const Linear linear = linearOf(index, kLongestChain);
  if (!isNear(place.offset += linear.offset * stride) || !isNear(stride *= linear.scale))
    return false;
  if (stride == 0)
    return true;
  if (linear.isSum && depth != 0 && rw_.body->kind(linear.base) != node::Erased)
    return addTermsOfSum(Op(linear.base), stride, depth - 1, place);
  for (uint32_t i = place.firstSummand; i < summands_.size(); ++i)
    if (summands_[i].index == linear.base && !isUnknownStride(summands_[i].stride))
      return isNear(summands_[i].stride += stride);
  summands_.push({linear.base, stride});
  return true;
}

bool Accesses::addTermsOfSum(Op sum, Int stride, unsigned depth, Place &place) {
  const Body &body = *rw_.body;
  bool adds = rw_.rules.ops[body.kind(sum)].formula[2] == formula::Add;
  return addSummands(body.operand(sum, 0), stride, depth, place) &&
         addSummands(body.operand(sum, 1), adds ? stride : -stride, depth, place);
}

uint32_t Accesses::placeIn(Value memory, List<Value> indices, List<Int> strides, Int offset,
                           Int extent) {
  constexpr unsigned kDepth = 5;
  Place place{memory, summands_.size(), 0, memory.id * kOdd, offset, extent};
  bool fits = indices.size() == strides.size() && isNear(offset) && extent > 0;
  for (Int i = 0; fits && i < indices.size(); ++i) {
    if (strides[i] != kDynamic)
      fits = isNear(strides[i]) && addSummands(indices[i], strides[i], kDepth, place);
    else if (Int number = 0; !prim::Const(rw_, indices[i], number) || number != 0)
      summands_.push({indices[i], kDynamic + i});
  }
  if (!fits || !isNear(extent)) {
    // Somewhere in that memory, and like no other place.
    summands_.truncate(place.firstSummand);
    summands_.push({memory, kDynamic});
    place = {memory, place.firstSummand, 0, places_.size(), 0, 0};
  }
  place.summandCount = summands_.size() - place.firstSummand;
  Summand *first = summands_.data() + place.firstSummand;
  auto before = [](Summand a, Summand b) {
    return a.index != b.index ? a.index.id < b.index.id : a.stride < b.stride;
  };
  for (uint32_t i = 0; i < place.summandCount; ++i) {
    place.hash += first[i].index.id * kOdd * (static_cast<uint32_t>(first[i].stride) + 0x85EBCA6B);
    for (uint32_t j = i; j > 0 && before(first[j], first[j - 1]); --j)
      std::swap(first[j], first[j - 1]);
  }
  places_.push(place);
  return places_.size() - 1;
}

uint32_t Accesses::ask(Op op) {
  Int number = kNoPlace;
  return numbers_[op] = hook::PlaceOf(rw_, op, number) ? number : kNoPlace;
}

inline Accesses::Sighting &Accesses::sightingOf(const Place &place, Int element) {
  const uint32_t sum = place.hash + static_cast<uint32_t>(element) * 0xC2B2AE35;
  // Not linear, or the elements at some strides would all crowd together.
  const uint32_t hash = (sum ^ sum >> 16) * kOdd;
  Sighting *found = &sightings_[uint64_t{hash} * sightings_.size() >> 32];
  while (found->hash != hash && found->first != 0)
    found = found == sightings_.begin() ? &sightings_.back() : found - 1;
  found->hash = hash;
  return *found;
}

void Accesses::surveyAnew() {
  while (!changed_.empty() && !sightings_.empty())
    admit(changed_.pop());
  if (!sightings_.empty())
    return;
  changed_.clear();
  const Body &body = *rw_.body;
  size_t elements = 1;
  surveyed_.clear();
  ranks_.clear();
  numbers_.cover(body.size());
  ranks_.cover(body.size());
  walkImpure(rw_, body.top(), [&](Op op) {
    if (!body[op].hasExtras && effectOf(rw_, op) != Effect::None)
      if (const Place *place = placeOf(op)) {
        elements += std::min(place->extent, kLongestSighting);
        surveyed_.push(op);
      }
  });
  constexpr Int kLeastRoom = 32;
  room_ = static_cast<Int>(elements) + kLeastRoom;
  sightings_.assignZeros(room_ * 3);
  uint32_t gap = UINT32_MAX / (surveyed_.size() + 2), next = lastRank_ = 0;
  for (Op op : surveyed_)
    rank(op, places_[numbers_.get(op)], next += gap);
}

void Accesses::rank(Op op, const Place &place, uint32_t rank) {
  ranks_[op] = rank;
  const bool writes = (rw_.rules.traits[rw_.body->kind(op)] & trait::ReadsOnly) == 0;
  for (Int i = 0; i < std::min(place.extent, kLongestSighting); ++i) {
    Sighting &seen = sightingOf(place, place.offset + i);
    seen.first = std::min(seen.first - 1, rank - 1) + 1;
    if (writes)
      seen.firstWrite = std::min(seen.firstWrite - 1, rank - 1) + 1;
  }
}

bool Accesses::admit(Op op) {
  if (rw_.body->kind(op) == node::Erased || effectOf(rw_, op) == Effect::None)
    return false;
  if (const Place *place =
          sightings_.empty() || (*rw_.body)[op].hasExtras ? nullptr : placeOf(op)) {
    if ((room_ -= std::min(place->extent, kLongestSighting)) < 0)
      sightings_.clear();
    else
      rank(op, *place, ranks_.get(op) != 0 ? ranks_.get(op) : ++lastRank_);
  }
  return true;
}

inline bool Accesses::areAlike(const Place &a, const Place &b) const {
  const Summand *first = summands_.data() + a.firstSummand;
  return a.hash == b.hash && a.memory == b.memory && a.summandCount == b.summandCount &&
         a.extent != 0 && b.extent != 0 &&
         std::equal(
             first, first + a.summandCount, summands_.data() + b.firstSummand,
             [](Summand x, Summand y) { return x.index == y.index && x.stride == y.stride; });
}

Value Accesses::memoryOf(Op op) {
  const Place *place = placeOf(op);
  return place ? place->memory : Value{};
}

std::optional<Int> Accesses::distance(Op from, Op to) {
  const Place *end = placeOf(from) ? placeOf(to) : nullptr;
  if (!end)
    return std::nullopt;
  const Place &start = places_[numbers_.get(from)];
  return areAlike(start, *end) ? std::optional(end->offset - start.offset) : std::nullopt;
}

std::optional<Int> Accesses::remainder(Op op, Int modulus) {
  const Place *own = modulus >= 1 && (modulus & (modulus - 1)) == 0 ? placeOf(op) : nullptr;
  return own ? remainder(*own, modulus) : std::nullopt;
}

[[gnu::always_inline]] inline std::optional<Int> Accesses::remainder(Place place, Int modulus) {
  auto mask = static_cast<uint64_t>(modulus - 1), sum = static_cast<uint64_t>(place.offset);
  for (uint32_t i = 0; i < place.summandCount; ++i) {
    auto [index, stride] = summands_[place.firstSummand + i];
    bool isKnown = !isUnknownStride(stride);
    // The bits of the index that reach the remainder.
    uint64_t needed = isKnown ? mask >> std::countr_zero(stride | uint64_t{1} << 63) : mask;
    if (needed == 0)
      continue;
    Known known = driver_.facts.of(index);
    if (((isKnown ? known.zeros | known.ones : known.zeros) & needed) != needed)
      return std::nullopt;
    sum += isKnown ? known.ones * stride : 0;
  }
  return sum & mask;
}

std::optional<Int> Accesses::strideOf(Op op, Value index) {
  if (const Place *place = placeOf(op))
    for (Summand summand :
         Span<Summand>(summands_.data() + place->firstSummand, place->summandCount))
      if (summand.index == index && !isUnknownStride(summand.stride))
        return summand.stride;
  return std::nullopt;
}

//===- Conflicts ------------------------------------------------------------------------------===//

bool Accesses::mayOverlap(Value a, Value b) {
  if (pairs_.empty())
    pairs_.assignZeros(kPairs);
  uint32_t index = (a.id * 5 + b.id) % kPairs;
  if (pairs_[index].a != a || pairs_[index].b != b) {
    bool apart = false;
    apart = hook::AreApart(rw_, a, b, apart) && apart;
    pairs_[index] = {a, b, !apart};
  }
  return pairs_[index].overlaps;
}

bool Accesses::mayTouch(Op op, const Place &place, bool inStep) {
  const Place *own = placeOf(op);
  if (bool spares = false; !own)
    return !hook::Spares(rw_, op, place.memory, spares) || !spares;
  if (own->memory != place.memory)
    return mayOverlap(own->memory, place.memory);
  return !inStep || !areAlike(*own, place) ||
         (own->offset < place.offset + place.extent && place.offset < own->offset + own->extent);
}

/// Whether a place may be another in each round of `holder`.
bool Accesses::varies(const Place &place, Op holder) const {
  if ((rw_.rules.traits[rw_.body->kind(holder)] & trait::RepeatsRegions) == 0)
    return false;
  const Summand *first = summands_.data() + place.firstSummand;
  return driver_.layout.isInside(place.memory, holder) ||
         std::any_of(first, first + place.summandCount, [&](Summand summand) {
           return driver_.layout.isInside(summand.index, holder);
         });
}

template <class Passes, class Visit>
void Accesses::walkBack(Op op, SearchBudget &budget, Passes passes, Visit visit) {
  const Body &body = *rw_.body;
  Layout &layout = driver_.layout;
  layout.ensure();
  const Body::View nodes = body.view();
  while (budget.spend()) {
    Position position = layout.previous(op);
    while (passes(position, nodes[position].kind) && budget.spend())
      position = layout.previous(Op(position.id));
    if (!position)
      return;
    bool encloses = false;
    if (Block block(position.id); body.kind(position) != node::Block) {
      op = Op(position.id);
    } else if (body.entry(layout.regionOf(block)) == block) {
      op = layout.holderOf(block);
      encloses = true;
    } else {
      driver_.uses.ensure();
      Op sole;
      if (!driver_.uses.forEach(block,
                                [&](Uses::Use use) {
                                  bool jumps = (rw_.rules.traits[body.kind(use.user)] &
                                                trait::Terminator) != 0;
                                  return !jumps || !std::exchange(sole, use.user);
                                }) ||
          !sole)
        return;
      op = sole;
    }
    Effect effect = effectOf(rw_, op);
    if (encloses && effect != Effect::Regions)
      return;
    if (!visit(op, effect, encloses))
      return;
  }
}

Op Accesses::earlier(Op op, Int distance, bool onlyWrite) {
  survey();
  const Place *place = isNear(distance) ? placeOf(op) : nullptr;
  if (!place)
    return {};
  const Sighting &seen = sightingOf(*place, place->offset + distance);
  uint32_t first = onlyWrite ? seen.firstWrite : seen.first, own = ranks_.get(op);
  lastRank_ = std::max(lastRank_, own);
  Op found = first == 0 || first >= own ? Op() : searchBack(op, distance, seen.first);
  return onlyWrite && (rw_.rules.traits[rw_.body->kind(found)] & trait::ReadsOnly) != 0 ? Op()
                                                                                        : found;
}

[[gnu::noinline]] Op Accesses::searchBack(Op op, Int distance, uint32_t first) {
  // Several rules of one op ask the same.
  if (lastSearch_.from == op && lastSearch_.distance == distance &&
      lastSearch_.nodes == rw_.body->size() && rw_.body->kind(lastSearch_.found) != node::Erased)
    return lastSearch_.found;
  const Place place = *placeOf(op);
  const Int element = place.offset + distance;
  Op found;
  SearchBudget budget;
  const uint32_t *traits = rw_.rules.traits.data();
  auto passes = [&](Position other, OpKind kind) {
    uint32_t number = numbers_.get(other);
    return number > kNoPlace ? places_[number].hash != place.hash && ranks_.get(other) > first
                             : (traits[kind] & trait::Pure) != 0;
  };
  walkBack(op, budget, passes, [&](Op other, Effect effect, bool) {
    if (effect == Effect::None)
      return true;
    const Place *own = effect == Effect::Regions ? nullptr : placeOf(other);
    if (own && own->hash == place.hash && own->offset <= element &&
        element < own->offset + own->extent && areAlike(*own, place))
      found = other;
    return !found && ranks_.get(other) - 1 >= first;
  });
  lastSearch_ = {op, found, distance, rw_.body->size()};
  return found;
}

bool Accesses::listRun(Op first, Int least, Int most, Span<Word> &found) {
  survey();
  const Place *place = placeOf(first);
  return place &&
         (sightingOf(*place, place->offset - 1).first != 0 ||
          sightingOf(*place, place->offset + place->extent).first != 0) &&
         listLongestRun(first, least, most, found);
}

[[gnu::noinline]] bool Accesses::listLongestRun(Op first, Int least, Int most, Span<Word> &found) {
  const Place place = *placeOf(first);
  for (Int size = std::min(most, kLongestSighting); size >= least && size > place.extent; size /= 2)
    if (std::optional<Int> before =
            (size & (size - 1)) == 0 ? remainder(place, size) : std::nullopt) {
      Place run = place;
      run.offset -= *before;
      run.extent = size;
      if (listRunOf(first, run, found))
        return true;
    }
  return false;
}

bool Accesses::listRunOf(Op first, Place run, Span<Word> &found) {
  for (Int i = 0; i < run.extent; ++i)
    if (sightingOf(run, run.offset + i).first == 0)
      return false;
  const Body &body = *rw_.body;
  const Effect wanted = effectOf(rw_, first);
  auto isHarmless = [&](Op op, Effect effect) {
    return (effect == Effect::Reads && wanted == Effect::Reads) || !mayTouch(op, run, true);
  };
  Word *members = rw_.scratch(run.extent);
  size_t count = 0;
  const Body::View nodes = body.view();
  const uint32_t *traits = rw_.rules.traits.data();
  uint64_t missing = ~uint64_t{0} >> (64 - run.extent);
  SearchBudget budget;
  for (Op op = first; missing != 0; op = Body::View::opAfter(nodes[op])) {
    while ((traits[nodes[op].kind] & trait::Pure) != 0 && budget.spend())
      op = Body::View::opAfter(nodes[op]);
    if (!op || !budget.spend())
      return false;
    Effect effect = effectOf(rw_, op);
    if (effect == Effect::None || nodes[op].kind == node::Erased)
      continue;
    const Place *own = effect == wanted ? placeOf(op) : nullptr;
    bool isWithin = own && areAlike(*own, run) && own->offset >= run.offset &&
                    own->offset + own->extent <= run.offset + run.extent;
    uint64_t lanes =
        isWithin ? ~uint64_t{0} >> (64 - own->extent) << (own->offset - run.offset) : 0;
    if (lanes != 0 && (lanes & ~missing) == 0) {
      missing &= ~lanes;
      members[count++] = toWord(op);
    } else if (op == first ||
               (effect == Effect::Regions ? !forEachEffectIn(rw_, op, budget, isHarmless)
                                          : !isHarmless(op, effect))) {
      return false;
    }
  }
  found = {members, count};
  return true;
}

bool Accesses::isClearFrom(Op first, Op last, const Place &place, bool ofReads) {
  SearchBudget budget;
  bool reached = false, inStep = true;
  auto isHarmless = [&](Op op, Effect effect) {
    return (effect == Effect::Reads && !ofReads) || !mayTouch(op, place, inStep);
  };
  const uint32_t *traits = rw_.rules.traits.data();
  auto passes = [&](Position op, OpKind kind) {
    return (traits[kind] & trait::Pure) != 0 && op != first;
  };
  walkBack(last, budget, passes, [&](Op op, Effect effect, bool encloses) {
    if (op == first && !encloses) {
      reached = true;
      return false;
    }
    if (effect != Effect::Regions)
      return effect == Effect::None || isHarmless(op, effect);
    // Earlier rounds of a loop around it have run all of the loop's ops.
    bool repeats = (rw_.rules.traits[rw_.body->kind(op)] & trait::RepeatsRegions) != 0;
    inStep = inStep && !(encloses && varies(place, op));
    return (encloses && !repeats) || forEachEffectIn(rw_, op, budget, isHarmless);
  });
  return reached;
}

bool Accesses::isClearBetween(Op access, Op other, bool ofReads) {
  asked_ = true;
  driver_.layout.ensure();
  if (!placeOf(access) ||
      (ofReads && driver_.layout.blockOf(access) != driver_.layout.blockOf(other)))
    return false;
  const Place place = *placeOf(access);
  // Ids mostly rise with the order of the ops.
  auto [first, last] = std::minmax(access, other, [](Op a, Op b) { return a.id < b.id; });
  return access == other || isClearFrom(first, last, place, ofReads) ||
         isClearFrom(last, first, place, ofReads);
}

bool Accesses::listConflictsIn(Op holder, Op access, bool withReads, ListBuilder &found) {
  asked_ = true;
  driver_.layout.ensure();
  if (!placeOf(access))
    return false;
  const Place place = *placeOf(access);
  bool inStep = !varies(place, holder);
  SearchBudget budget;
  return forEachEffectIn(rw_, holder, budget, [&](Op op, Effect effect) {
    if ((withReads || effect == Effect::Writes) && mayTouch(op, place, inStep))
      found.push(rw_, toWord(op));
    return true;
  });
}

} // namespace spirule
