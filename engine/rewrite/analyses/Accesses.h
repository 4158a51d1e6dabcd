// Which ops may touch the same memory, and what happens between two of them. Rules say which place
// each access touches, and which memories are apart.
#pragma once

#include "rewrite/NodeMap.h"
#include "rewrite/analyses/Effects.h"
#include "rewrite/analyses/Layout.h"
#include "rewrite/analyses/Uses.h"

#include <optional>
#include <utility>

namespace spirule {

class Accesses {
public:
  explicit Accesses(Driver &driver);

  void clear();
  /// For an op whose operands changed. True if places rest on it, which are then right but may no
  /// longer look like their equals.
  bool forget(Op op) {
    lastSearch_ = {};
    if (numbers_.get(op) > kNoPlace)
      changed_.push(op);
    if (numbers_.get(op) != 0)
      numbers_[op] = 0;
    return linears_.get(op).base && std::exchange(linears_[op], {}).base;
  }
  /// For an op that a rule built near the last that was asked about. False if it has no effect.
  bool admit(Op op);
  /// Whether a rule has asked about the order of accesses since `clear`.
  bool wasAsked() const { return asked_; }
  void noteAsked() { asked_ = true; }

  /// The primitives of prelude/Analyses.td.
  uint32_t placeIn(Value memory, List<Value> indices, List<Int> strides, Int offset, Int extent);
  Value memoryOf(Op op);
  std::optional<Int> distance(Op from, Op to);
  std::optional<Int> remainder(Op op, Int modulus);
  std::optional<Int> strideOf(Op op, Value index);
  /// With `onlyWrite`, null unless that one writes.
  Op earlier(Op op, Int distance, bool onlyWrite);
  bool listRun(Op first, Int least, Int most, Span<Word> &found);
  bool isClearBetween(Op access, Op other, bool ofReads);
  bool listConflictsIn(Op holder, Op access, bool withReads, ListBuilder &found);

private:
  /// An index times a stride. A stride that is not known is kDynamic plus its position.
  struct Summand {
    Value index;
    Int stride;
  };
  /// `base` times `scale`, plus `offset`. A base that `isSum` is one of two values.
  struct Linear {
    Value base;
    bool isSum;
    int32_t scale, offset;
  };
  /// `extent` elements, from `offset` plus the sum of some summands.
  struct Place {
    Value memory;
    uint32_t firstSummand, summandCount;
    /// Of the memory and the summands.
    uint32_t hash;
    Int offset, extent;
  };

  /// The least ranks of the accesses and of the writes that may cover an element; 0 for none.
  struct Sighting {
    uint32_t hash, first, firstWrite;
  };

  /// Null if rules give the op no place. It lasts until the next call.
  const Place *placeOf(Op op) {
    uint32_t number = numbers_.get(op);
    number = number != 0 ? number : ask(op);
    return number == kNoPlace ? nullptr : &places_[number];
  }
  uint32_t ask(Op op);
  Linear linearOf(Value index, unsigned depth) {
    Linear known = linears_.get(index);
    return known.base ? known : decompose(index, depth);
  }
  Linear decompose(Value index, unsigned depth);
  bool addSummands(Value index, Int stride, unsigned depth, Place &place);
  bool addTermsOfSum(Op sum, Int stride, unsigned depth, Place &place);
  bool areAlike(const Place &a, const Place &b) const;
  bool varies(const Place &place, Op holder) const;
  /// With `inStep`, the summands of both have the values that they have at one time.
  bool mayTouch(Op op, const Place &place, bool inStep);
  bool mayOverlap(Value a, Value b);
  void survey() {
    asked_ = true;
    if (!changed_.empty() || sightings_.empty()) [[unlikely]]
      surveyAnew();
  }
  void surveyAnew();
  void rank(Op op, const Place &place, uint32_t rank);
  /// A free entry if there is none, which takes the hash.
  Sighting &sightingOf(const Place &place, Int element);
  std::optional<Int> remainder(Place place, Int modulus);
  Op searchBack(Op op, Int distance, uint32_t first);
  bool listLongestRun(Op first, Int least, Int most, Span<Word> &found);
  bool listRunOf(Op first, Place run, Span<Word> &found);
  /// Calls `visit(op, effect, encloses)` for each op before `op`, on the one path that leads to it,
  /// and for each op around it. It ends when that gives false. It may leave out those for which
  /// `passes(op, kind)` holds.
  template <class Passes, class Visit>
  void walkBack(Op op, SearchBudget &budget, Passes passes, Visit visit);
  bool isClearFrom(Op first, Op last, const Place &place, bool ofReads);

  static constexpr uint32_t kNoPlace = 1;

  Driver &driver_;
  Rewriter &rw_;
  /// Into `places_`, whose first two are unused.
  NodeMap<uint32_t> numbers_;
  NodeMap<Linear> linears_;
  Vec<Place> places_;
  Vec<Summand> summands_;
  /// The accesses are ranked in the order of the text, with gaps for new ones. Most searches end
  /// in `sightings_`, before they start.
  NodeMap<uint32_t> ranks_;
  Vec<Sighting> sightings_;
  Vec<Op> surveyed_;
  /// Those whose place may be another since they were ranked.
  Vec<Op> changed_;
  uint32_t lastRank_ = 0;
  /// How many more elements `sightings_` has room for.
  Int room_ = 0;
  struct Pair {
    Value a, b;
    bool overlaps;
  };
  Vec<Pair> pairs_;
  struct Search {
    Op from, found;
    Int distance;
    /// The body's size at the time.
    uint32_t nodes;
  } lastSearch_ = {};
  bool asked_ = false;
};

} // namespace spirule
