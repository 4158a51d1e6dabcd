// Chooses the variable that a group's views are rewritten onto, and merges their decorations.
#include "spirv/aliases/Analysis.h"
#include "spirv/binary/Assembler.h"
#include "spirv/binary/Dialect.h"

#include "generated/rules/aliases/Halves.h"
#include "generated/rules/aliases/Layout.h"
#include "generated/rules/requirements/Needs.h"

#include <algorithm>
#include <tuple>

namespace spirule::aliases {
namespace {

/// A decoration that says how a buffer is accessed.
struct Qualifier {
  Int decoration;
  const char *attr;
  /// It holds of the buffer only if it held of every view. Any other is kept if one view had it.
  bool isPromise;
};
constexpr Qualifier kQualifiers[] = {
    {enumerant::Decoration_RelaxedPrecision, "relaxed_precision", true},
    {enumerant::Decoration_Restrict, "restrict", true},
    {enumerant::Decoration_NonWritable, "non_writable", true},
    {enumerant::Decoration_NonReadable, "non_readable", true},
    {enumerant::Decoration_Aliased, "aliased", false},
    {enumerant::Decoration_Volatile, "volatile", false},
    {enumerant::Decoration_Coherent, "coherent", false}};

enum Cost : uint8_t { Direct, NarrowLoads, NarrowStores };

struct Candidate {
  /// In the order of preference. The first two are MLIR's.
  enum Source : uint8_t { VectorView, ScalarView, OnlyLayout, New } source;
  /// The view whose name it has.
  uint32_t view;
  Type element;
  Int size = 0;
  Cost cost = Direct;
  std::vector<Int> capabilities = {};

  auto rank() const { return std::tuple(cost, source, source == New ? -size : size); }
};

class Chooser {
public:
  Chooser(Rewriter &rewriter, Analysis &analysis, Group &group, bool anyCapability)
      : rewriter_(rewriter), terms_(rewriter.terms), views_(analysis.views), group_(group),
        anyCapability_(anyCapability), i32_(terms_.get(IntType{32})) {}

  std::string run() {
    const View &first = views_[group_.views[0]];
    isUniform_ = isUniformBuffer(first);
    for (uint32_t index : group_.views) {
      const View &view = views_[index];
      bool isBuffer = terms_.is<StructType>(view.block) && terms_.is<StructType>(first.block);
      if (isBuffer ? isUniformBuffer(view) != isUniform_ : view.type != first.type)
        return nameOf(first) + " and " + nameOf(view) + " are different kinds of resource";
      if (isArrayed(view) != isArrayed(first))
        return "only one of " + nameOf(first) + " and " + nameOf(view) + " is an array of buffers";
    }
    std::optional<Candidate> best;
    for (Candidate &candidate : candidates())
      if (fits(candidate) && (!best || candidate.rank() < best->rank()))
        best = std::move(candidate);
    if (!best)
      return obstacle_;
    group_.canonical = attrsOf(*best);
    group_.sharesCells = best->cost == NarrowStores;
    group_.capabilities = std::move(best->capabilities);
    for (uint32_t index : group_.views)
      views_[index].isTwin = best->source != Candidate::New && isTwin(views_[index], *best);
    return {};
  }

private:
  std::string nameOf(const View &view) const {
    return "'" + std::string(terms_.text(view.name)) + "'";
  }
  PointerType pointerOf(const View &view) const { return *terms_.as<PointerType>(view.type); }
  bool isArrayed(const View &view) const { return pointerOf(view).pointee != view.block; }
  Type scalarOf(Type type) const {
    auto vector = terms_.as<VectorType>(type);
    return vector ? vector->element : type;
  }
  Int bytesOf(Type leaf) const {
    Int size = 0;
    return hook::LeafBytes(rewriter_, leaf, size) ? size : 0;
  }

  bool isUniformBuffer(const View &view) const {
    auto block = terms_.as<StructType>(view.block);
    if (!block || pointerOf(view).storage != enumerant::StorageClass_Uniform)
      return false;
    for (Term listed : block->decorations)
      if (terms_.as<Decorated>(listed)->decoration == enumerant::Decoration_BufferBlock)
        return false;
    return block->members.empty() || !terms_.is<RuntimeArrayType>(block->members.back());
  }

  /// The element of a view that is one dense runtime array of numbers, or of 2 or 4 of them.
  Type flatElement(const View &view) const {
    auto block = terms_.as<StructType>(view.block);
    if (!block || block->members.size() != 1 || (!block->offsets.empty() && block->offsets[0] != 0))
      return {};
    auto array = terms_.as<RuntimeArrayType>(block->members[0]);
    Int size = array ? bytesOf(array->element) : 0,
        lanes = array ? partCount(terms_, array->element) : 0;
    bool dense = size != 0 && array->stride <= size && !terms_.is<PointerType>(array->element);
    return dense && (lanes == 0 || lanes == 2 || lanes == 4) ? array->element : Type{};
  }

  //===- Types and decorations
  //-------------------------------------------------------------------===//

  /// The view's type around another block.
  Type withBlock(const View &view, Type block) const {
    PointerType pointer = pointerOf(view);
    if (auto array = terms_.as<ArrayType>(pointer.pointee); array && isArrayed(view))
      block = terms_.get(ArrayType{block, array->count, 0});
    else if (isArrayed(view))
      block = terms_.get(RuntimeArrayType{block, 0});
    return terms_.get(PointerType{block, pointer.storage});
  }

  /// The view's type without the members' qualifiers in `dropped`. A named block that changes, or
  /// any with `rename`, takes `newName`.
  Type without(const View &view, unsigned dropped, Str newName, bool rename) const {
    auto block = terms_.as<StructType>(view.block);
    if (!block)
      return view.type;
    Vec<Term> kept;
    for (Term listed : block->decorations)
      if ((bitOf(terms_.as<Decorated>(listed)->decoration) & dropped) == 0)
        kept.push(listed);
    if (!rename && kept.size() == block->decorations.size())
      return view.type;
    return withBlock(view, terms_.get(StructType{block->name ? newName : Str{}, block->members,
                                                 block->offsets, terms_.listOf(kept)}));
  }

  static unsigned bitOf(Int decoration) {
    for (unsigned i = 0; i < std::size(kQualifiers); ++i)
      if (kQualifiers[i].decoration == decoration)
        return 1U << i;
    return 0;
  }

  /// The qualifiers that any member has, at any depth.
  unsigned anywhereIn(Type type) {
    while (terms_.is<ArrayType>(type) || terms_.is<RuntimeArrayType>(type))
      type = partOf(rewriter_, type, 0);
    auto record = terms_.as<StructType>(type);
    if (!record)
      return 0;
    if (auto known = nestedQualifiers_.find(type.id); known != nestedQualifiers_.end())
      return known->second;
    unsigned bits = 0;
    for (Term listed : record->decorations)
      bits |= bitOf(terms_.as<Decorated>(listed)->decoration);
    for (Type member : record->members)
      bits |= anywhereIn(member);
    return nestedQualifiers_[type.id] = bits;
  }

  unsigned qualifiersOf(const View &view) {
    Int counts[std::size(kQualifiers)] = {};
    auto block = terms_.as<StructType>(view.block);
    for (Term listed : block ? block->decorations : List<Term>())
      if (unsigned bit = bitOf(terms_.as<Decorated>(listed)->decoration))
        ++counts[__builtin_ctz(bit)];
    unsigned bits = 0, anywhere = anywhereIn(view.block);
    for (unsigned i = 0; i < std::size(kQualifiers); ++i) {
      bool byMembers = kQualifiers[i].isPromise
                           ? counts[i] != 0 && counts[i] >= block->members.size()
                           : (anywhere >> i & 1) != 0;
      if (byMembers || terms_.lookup(view.attrs, terms_.string(kQualifiers[i].attr)))
        bits |= 1U << i;
    }
    return bits;
  }

  /// The qualifiers of the canonical variable, and the promises that it must not make.
  std::pair<unsigned, unsigned> mergedQualifiers() {
    if (!merged_) {
      unsigned any = 0, all = ~0U, promises = 0;
      for (uint32_t index : group_.views) {
        unsigned bits = qualifiersOf(views_[index]);
        any |= bits;
        all &= bits;
      }
      for (unsigned i = 0; i < std::size(kQualifiers); ++i)
        promises |= kQualifiers[i].isPromise ? 1U << i : 0;
      merged_ = {(any & ~promises) | (all & promises), promises & ~all};
    }
    return *merged_;
  }

  Str newBlockName(const View &view) const {
    auto block = terms_.as<StructType>(view.block);
    if (!block || !block->name)
      return {};
    return terms_.string(std::string(terms_.text(block->name)) + "_" + std::to_string(group_.set) +
                         "_" + std::to_string(group_.binding));
  }

  /// The bytes up to the end of a uniform block's type; negative if that is not known.
  Int extentOf(Type type, Int spacing, Int &budget) const {
    Int count = partCount(terms_, type), end = 0;
    if (count == 0 || --budget < 0)
      return bytesOf(type) != 0 && budget >= 0 ? bytesOf(type) : -1;
    for (Int n = terms_.is<StructType>(type) ? 0 : count - 1; n < count; ++n) {
      Int offset = 0, inner = 0;
      if (!hook::OffsetWithin(rewriter_, type, spacing, n, offset) ||
          !hook::SpacingWithin(rewriter_, type, spacing, n, inner) || offset < 0 ||
          offset > UINT32_MAX)
        return -1;
      Int size = extentOf(partOf(rewriter_, type, n), inner, budget);
      if (size < 0)
        return -1;
      end = std::max(end, offset + size);
    }
    return end;
  }

  Type typeOf(const Candidate &candidate) {
    const View &view = views_[candidate.view];
    if (candidate.source != Candidate::New)
      return without(view, mergedQualifiers().second, newBlockName(view), false);
    Vec<Term> own;
    for (Term listed : StructType::read(terms_, view.block).decorations)
      if (terms_.as<Decorated>(listed)->member < 0)
        own.push(listed);
    Type array = isUniform_ ? terms_.get(ArrayType{candidate.element, (extent_ + 15) / 16, 16})
                            : terms_.get(RuntimeArrayType{candidate.element, candidate.size});
    Word zero = 0;
    return withBlock(view, terms_.get(StructType{newBlockName(view), terms_.listOf({array}),
                                                 Span<Word>(&zero, 1), terms_.listOf(own)}));
  }

  Term attrsOf(const Candidate &candidate) {
    const View &view = views_[candidate.view];
    Type type = typeOf(candidate);
    unsigned kept = mergedQualifiers().first;
    if (candidate.cost == NarrowStores)
      kept &= ~bitOf(enumerant::Decoration_NonReadable);
    // What the members of a block that stays already say is not said again.
    View members = view;
    members.attrs = {};
    unsigned said = candidate.source == Candidate::New ? 0 : qualifiersOf(members);
    if (partCount(terms_, view.block) != 1)
      said = 0;
    Term attrs = terms_.with(view.attrs, key::spirv_type, terms_.get(TypeAttr{type}));
    for (unsigned i = 0; i < std::size(kQualifiers); ++i)
      if (((kept & said) >> i & 1) == 0)
        attrs = terms_.with(attrs, terms_.string(kQualifiers[i].attr),
                            (kept >> i & 1) != 0 ? terms_.get(UnitAttr{}) : Attribute{});
    return attrs;
  }

  //===- Candidates
  //------------------------------------------------------------------------------===//

  bool isTwin(const View &view, const Candidate &candidate) const {
    const View &chosen = views_[candidate.view];
    return &view == &chosen || without(view, ~0U, {}, true) == without(chosen, ~0U, {}, true);
  }

  /// An array of descriptors has to be as long as the longest view's.
  Int descriptorCount(const View &view) const {
    Type held = pointerOf(view).pointee;
    return !isArrayed(view) ? 1 : terms_.is<ArrayType>(held) ? partCount(terms_, held) : INT64_MAX;
  }

  std::vector<Candidate> candidates() {
    uint32_t pinned = group_.views[0], used = pinned, model = pinned;
    // Only the StorageBuffer class has every capability for narrow numbers.
    auto weight = [&](uint32_t index) {
      return std::pair(descriptorCount(views_[index]),
                       pointerOf(views_[index]).storage == enumerant::StorageClass_StorageBuffer);
    };
    for (uint32_t index : group_.views) {
      pinned = views_[index].pin > views_[pinned].pin ? index : pinned;
      used = views_[index].used && !views_[used].used ? index : used;
      model = weight(index) > weight(model) ? index : model;
    }
    std::vector<Candidate> found;
    auto add = [&](Candidate::Source source, uint32_t view, Type element) {
      for (const Candidate &other : found)
        if (other.source == source && other.element == element)
          return;
      found.push_back({source, view, element, element ? bytesOf(element) : 0});
    };
    bool isPinned = views_[pinned].pin != Pin::None;
    add(Candidate::OnlyLayout, isPinned ? pinned : used, {});
    for (uint32_t index : group_.views)
      if (Type element = flatElement(views_[index]);
          element && (isPinned ? index == pinned : weight(index) == weight(model)))
        add(terms_.is<VectorType>(element) ? Candidate::VectorView : Candidate::ScalarView, index,
            element);
    if (isPinned || !terms_.is<StructType>(views_[model].block))
      return found;

    if (!isUniform_) {
      add(Candidate::New, model, i32_);
      for (Type leaf : group_.leaves)
        if (!terms_.is<PointerType>(leaf))
          add(Candidate::New, model, scalarOf(leaf));
      return found;
    }
    // The arrays of a uniform buffer have a stride of 16.
    Int budget = 1 << 20;
    for (uint32_t index : group_.views) {
      Int extent = extentOf(views_[index].block, 0, budget);
      if (extent <= 0) {
        obstacle_ = "the size of " + nameOf(views_[index]) + " is not fixed";
        return found;
      }
      extent_ = std::max(extent_, extent);
    }
    Word lanes = 4;
    add(Candidate::New, model, terms_.get(VectorType{Span<Word>(&lanes, 1), i32_}));
    return found;
  }

  /// Keeps the reason that is the most use: the higher `weight`, the nearer the candidate came.
  bool reject(int weight, std::string reason) {
    if (weight > obstacleWeight_ && (weight != 0 || obstacle_.empty())) {
      obstacleWeight_ = weight;
      obstacle_ = std::move(reason);
    }
    return false;
  }

  bool viewsFit(const Candidate &candidate) {
    Type type = typeOf(candidate);
    for (uint32_t index : group_.views) {
      const View &view = views_[index];
      bool twin = candidate.source != Candidate::New && isTwin(view, candidate);
      bool stays = view.pin == Pin::Variable ? index == candidate.view && type == view.type
                   : twin                    ? !view.blockEscapes || type == view.type
                                             : view.pin == Pin::None;
      if (!stays && view.pin != Pin::None)
        return reject(1, nameOf(view) + " cannot change: " + view.whyPinned);
      if (!stays || (candidate.source == Candidate::OnlyLayout && view.used && !twin))
        return reject(0, nameOf(views_[candidate.view]) + " cannot serve for " + nameOf(view) +
                             (views_[candidate.view].pin == Pin::None
                                  ? ""
                                  : ", and cannot change: " + views_[candidate.view].whyPinned));
    }
    return true;
  }

  bool accessFits(Candidate &candidate, const Access &access) {
    Type leaf, cell = scalarOf(candidate.element);
    if (!hook::MovedAs(rewriter_, group_.leaves[access.leaf], access.rowMajor ? -1 : 0,
                       access.alignment, cell, group_.copiesHalves, leaf))
      return reject(2, "WebGPU cannot see halves as another type");
    Int size = bytesOf(scalarOf(leaf)), cellSize = bytesOf(cell);
    bool isFloatCell = terms_.is<FloatType>(cell);
    if (access.kind >= Access::Atomic) {
      bool sameKind =
          access.kind == Access::FloatArithmetic ? cell == leaf : !isFloatCell || cell == leaf;
      return (cell == candidate.element && size == cellSize && sameKind) ||
             reject(2, "it has atomics on types that no one element can serve");
    }
    if (size < cellSize) {
      // A 64-bit cell would bring a need for 64-bit integers, or their atomics.
      auto isAtomic = [](const Access &other) { return other.kind >= Access::Atomic; };
      bool wideIsFree =
          !isFloatCell && std::any_of(group_.accesses.begin(), group_.accesses.end(), isAtomic);
      if ((cellSize == 8 && !wideIsFree) ||
          (access.kind == Access::Store &&
           (isFloatCell || cellSize < 4 || cell != candidate.element)))
        return reject(
            2, "it has stores that are narrower than the type of its atomics or lengths allows");
      candidate.cost =
          std::max(candidate.cost, access.kind == Access::Store ? NarrowStores : NarrowLoads);
    }
    bool whole = false;
    List<Int> viewing, handling;
    hook::MovesWhole(rewriter_, leaf, access.rowMajor ? -1 : 0, access.alignment, candidate.element,
                     whole);
    hook::ViewingNeeds(rewriter_, leaf, whole, candidate.element, viewing);
    if (access.inAggregate)
      hook::HandlingNeeds(rewriter_, group_.leaves[access.leaf], handling);
    for (List<Int> needs : {viewing, handling})
      for (Int capability : needs)
        if (std::count(candidate.capabilities.begin(), candidate.capabilities.end(), capability) ==
            0)
          candidate.capabilities.push_back(capability);
    return true;
  }

  bool fits(Candidate &candidate) {
    if (!viewsFit(candidate))
      return false;
    if (candidate.source == Candidate::OnlyLayout)
      return true;
    if (group_.lengthBits % candidate.size != 0)
      return reject(2, "no element that serves its accesses also measures its arrays' lengths");
    for (const Access &access : group_.accesses)
      if (!accessFits(candidate, access))
        return false;
    // The atomics of a narrow store read.
    if (candidate.cost == NarrowStores && candidate.source != Candidate::New &&
        (mergedQualifiers().first & bitOf(enumerant::Decoration_NonReadable)) != 0)
      return false;
    std::string lacking;
    for (Int capability : candidate.capabilities)
      if (bool met = anyCapability_;
          !met && !(hook::Meets(rewriter_, terms_.get(NeedCapability{capability}), met) && met))
        lacking.append(lacking.empty() ? "" : ",")
            .append(grammar::findEnumerant(grammar::Kind::Capability, capability)->name());
    return lacking.empty() ||
           reject(9 - candidate.cost - static_cast<int>(candidate.capabilities.size()),
                  "the target lacks a capability; allow it with --capability=" + lacking);
  }

  Rewriter &rewriter_;
  Terms &terms_;
  std::vector<View> &views_;
  Group &group_;
  bool anyCapability_, isUniform_ = false;
  Type i32_;
  Int extent_ = 0;
  std::optional<std::pair<unsigned, unsigned>> merged_;
  std::unordered_map<uint32_t, unsigned> nestedQualifiers_;
  std::string obstacle_;
  int obstacleWeight_ = -1;
};

} // namespace

std::string chooseCanonical(Rewriter &rewriter, Analysis &analysis, Group &group,
                            bool anyCapability) {
  rewriter.releaseScratch();
  return Chooser(rewriter, analysis, group, anyCapability).run();
}

} // namespace spirule::aliases
