// Memrefs that are views of each other, or that meet in control flow, are one *family*. One walk
// finds the families and numbers the accesses to them in the order of the text; an access in a loop
// counts as happening all through the outermost one.
#include "dialects/passes/MemoryUse.h"

#include "dialects/passes/Convergence.h"
#include "dialects/passes/Flows.h"
#include "generated/ops/Arith.h"
#include "generated/ops/Func.h"
#include "generated/ops/GPU.h"
#include "generated/prelude/Builtin.h"
#include "generated/rules/func/Inlining.h"
#include "generated/rules/gpu/Barriers.h"
#include "generated/rules/gpu/Mapping.h"
#include "generated/rules/memref/Overlap.h"
#include "generated/rules/memref/Sharing.h"

#include <algorithm>
#include <utility>

namespace spirule {
namespace {

using namespace enumerant;
constexpr Int kChanges = MemoryUse_Written | MemoryUse_Updated;

/// From one op's number to another's. It starts empty.
struct Extent {
  uint32_t first = UINT32_MAX, last = 0;
  void cover(Extent other) {
    first = std::min(first, other.first);
    last = std::max(last, other.last);
  }
};

class Analysis {
public:
  Analysis(Rewriter &rewriter, Body &body, Op function, Reports &reports)
      : rewriter_(rewriter), terms_(rewriter.terms), body_(body), function_(function),
        reports_(reports) {
    familyOf_.assignZeros(body.size());
    accesses_.reserve(body.size() / 2);
    families_.push({});
    loops_.push({});
    walk(body.entry(body.regions(function)[0]));
    for (Access &access : accesses_) {
      access.family = find(access.family);
      if (access.loop != 0)
        access.when = loops_[access.loop];
    }
  }

  bool check() { return checkAllocations() && checkBlockLoops(); }

  /// `shares` is whether invocations hand memory to each other. False after an error.
  bool annotate(bool &shares) {
    findArguments();
    for (const Access &access : accesses_) {
      Family &family = families_[access.family], &pool = poolOf(access.family);
      family.use |= access.use;
      pool.pooledAccesses.cover(access.when);
      if ((access.use & kChanges) != 0)
        pool.pooledWrites.cover(access.when);
    }
    if (!threadLoops_.empty())
      surroundThreadLoops();
    bool ordered = atomicsMustOrder(), uneven = ordered && updatesUnevenly(rewriter_, body_);
    if (bool canOrder = true;
        ordered && hook::CanOrderUpdates(rewriter_, canOrder) && !canOrder && !checkUnordered())
      return false;
    shares = ordered || !handOvers_.empty();
    if (shares)
      findShared(ordered);

    Word *uses = rewriter_.scratch(arguments_.size());
    bool sharesAddress = false;
    for (size_t i = 0; i < arguments_.size(); ++i) {
      uses[i] = toWord(useOf(arguments_[i]));
      sharesAddress |= (uses[i] & MemoryUse_Shared) != 0;
    }
    Attribute yes = rewriter_.storeUnit();
    NamedAttr notes[] = {
        {key::argument_uses,
         rewriter_.storeInts(Span<Word>(uses, arguments_.size()), Storage::DenseInts, 64)},
        {key::relaxed_atomics, ordered || atomics_.empty() ? Attribute{} : yes},
        {key::uneven_atomics, uneven ? yes : Attribute{}},
        {key::coherent_addresses, sharesAddress ? yes : Attribute{}}};
    body_[function_].attrs = terms_.with(body_[function_].attrs, Span<NamedAttr>(notes, 4));
    return true;
  }

private:
  /// Family 0 is no memref's. It is the pool of the buffers that may overlap; any other family is a
  /// pool by itself.
  struct Family {
    uint32_t parent = 0;
    bool isBuffer = false, inCommonPool = false;
    Int use = 0;
    Extent pooledAccesses = {}, pooledWrites = {};
  };
  struct Access {
    Op op;
    uint32_t family, loop, at;
    Int use;
    Extent when;
  };
  struct Argument {
    uint32_t family = 0;
    bool isBuffer = false, isRestrict = false;
  };
  struct Site {
    Op op;
    uint32_t family;
    Extent extent;
  };

  //===- The walk ----------------------------------------------------------------------------===//

  bool isMemRef(Value value) const {
    CtorId ctor = terms_.ctor(body_.type(value));
    return ctor == MemRefType::kId || ctor == UnrankedMemRefType::kId;
  }

  uint32_t find(uint32_t family) {
    while (families_[family].parent != family)
      family = families_[family].parent = families_[families_[family].parent].parent;
    return family;
  }

  /// Starts a family, if the value is a memref.
  void define(Value value) {
    if (!isMemRef(value))
      return;
    familyOf_[value.id] = families_.size();
    families_.push({families_.size()});
  }

  void join(Value a, Value b) {
    if (familyOf_[a.id] != 0 && familyOf_[b.id] != 0)
      families_[find(familyOf_[a.id])].parent = find(familyOf_[b.id]);
  }

  void walk(Block block) {
    for (Value argument : body_.arguments(block))
      define(argument);
    const Body::View nodes = body_.view();
    const uint32_t *allTraits = rewriter_.rules.traits.data();
    for (Op op = body_.firstOp(block); op; op = Body::View::opAfter(nodes[op])) {
      const Node &node = nodes[op];
      const uint32_t traits = allTraits[node.kind], familiesBefore = families_.size();
      if (CtorId result = terms_.ctor(node.type); result == MemRefType::kId ||
                                                  result == UnrankedMemRefType::kId ||
                                                  result == ResultsType::kId) [[unlikely]]
        defineResults(op);
      if (node.hasExtras) [[unlikely]]
        walkRegions(op, familiesBefore);
      if ((traits & (trait::Pure | trait::Yields)) == 0)
        noteEffects(op, traits);
    }
  }

  [[gnu::noinline]] void defineResults(Op op) {
    for (uint32_t i = 0; i < body_.resultCount(op); ++i)
      define(body_.result(op, i));
    OpKind kind = body_.kind(op);
    if (bool isNew = false; hook::Allocates(rewriter_, kind, isNew) && isNew) {
      allocations_.push({op, familyOf_[op.id], {++clock_, clock_}});
    } else if (kind == op::memref_distinct_objects) {
      distinctions_.push(op);
      for (uint32_t i = 0; i < body_.resultCount(op); ++i)
        join(body_.result(op, i), body_.operand(op, i));
    } else if (!body_[op].hasExtras) {
      // The second operand of a reshape is only read.
      for (Value operand :
           body_.operands(op).take(kind == op::memref_reshape ? 1 : body_[op].count))
        for (uint32_t i = 0; i < body_.resultCount(op); ++i)
          join(body_.result(op, i), operand);
    }
  }

  [[gnu::noinline]] void walkRegions(Op op, uint32_t familiesBefore) {
    bool startsLoop = loop_ == 0 && !runsOnce(body_.kind(op));
    if (startsLoop) {
      loop_ = loops_.size();
      loops_.push({});
    }
    Extent extent{++clock_};
    for (Region region : body_.regions(op))
      for (Block inner : body_.blocks(region))
        walk(inner);
    extent.last = ++clock_;
    auto flow = [&](Flow one) {
      join(one.from, one.to);
      if (one.goesRound && familyOf_[one.from.id] != 0)
        carried_.push({op, familyOf_[one.from.id], extent});
    };
    // A memref can only flow to a result or a parameter that is one.
    if (families_.size() != familiesBefore)
      forEachFlow(body_, op, flow, [](Value) {});
    if (Int workers = Workers_nobody;
        body_.kind(op) == op::scf_forall && hook::WorkersOf(rewriter_, body_[op].attrs, workers)) {
      if (workers == Workers_blocks)
        blockLoops_.push({op, startsLoop ? 0 : loop_, extent});
      else if (workers != Workers_nobody)
        threadLoops_.push({op, 0, extent});
    }
    if (startsLoop)
      loops_[std::exchange(loop_, 0)] = extent;
    ++clock_;
  }

  [[gnu::noinline]] void noteEffects(Op op, uint32_t traits) {
    OpKind kind = body_.kind(op);
    Span<Value> operands = body_.operands(op);
    if (bool hands = false;
        operands.empty() && hook::HandsOverWrites(rewriter_, kind, hands) && hands)
      handOvers_.push(++clock_);
    for (size_t i = 0; i < operands.size(); ++i) {
      uint32_t family = familyOf_[operands[i].id];
      if (family == 0)
        continue;
      Int use = MemoryUse_Read;
      if ((traits & trait::ReadsOnly) == 0) {
        if (kind == op::func_return || kind == op::gpu_return)
          carried_.push({op, family, {0, UINT32_MAX}});
        if (!hook::UseOfOperand(rewriter_, kind, static_cast<Int>(i), use) ||
            use == MemoryUse_None || (body_[op].hasExtras && use != MemoryUse_Updated))
          continue;
      }
      if (use == MemoryUse_Updated)
        atomics_.push(accesses_.size());
      accesses_.push({op, family, loop_, ++clock_, use, {clock_, clock_}});
    }
  }

  //===- What cannot be compiled -------------------------------------------------------------===//

  bool fail(Op op, std::string message, std::string note) {
    reports_.push_back(
        {Severity::Error, body_[op].location, std::move(message), {std::move(note)}});
    return false;
  }

  /// An allocation is one variable, however often it runs.
  bool checkAllocations() {
    if (carried_.empty())
      return true;
    auto before = [](const Site &a, const Site &b) {
      return std::pair(a.family, a.extent.first) < std::pair(b.family, b.extent.first);
    };
    for (Site &allocation : allocations_)
      allocation.family = find(allocation.family);
    std::sort(allocations_.begin(), allocations_.end(), before);
    for (Site site : carried_) {
      site.family = find(site.family);
      const Site *made = std::lower_bound(allocations_.begin(), allocations_.end(), site, before);
      if (made == allocations_.end() || made->family != site.family ||
          made->extent.first > site.extent.last)
        continue;
      if (site.extent.first == 0)
        return fail(made->op, "an exported function cannot return the memory that it allocates",
                    "a device has no heap; let the caller allocate it and pass it in");
      return fail(made->op, "a loop cannot carry this allocation into its next round",
                  "a device has no heap, so each round would get the same memory; allocate two "
                  "buffers before the loop and swap them");
    }
    return true;
  }

  /// Workgroups cannot wait for each other.
  bool checkBlockLoops() {
    if (blockLoops_.empty())
      return true;
    findArguments();
    // By family: the end of the first such loop that reads it, and of the first that changes it.
    struct Touched {
      uint32_t read = UINT32_MAX, changed = UINT32_MAX;
    };
    std::vector<Touched> touched(families_.size());
    const Site *next = blockLoops_.begin();
    for (const Access &access : accesses_) {
      while (next != blockLoops_.end() && next->extent.last < access.at)
        ++next;
      if (!families_[access.family].isBuffer)
        continue;
      Touched &earlier = touched[access.family];
      bool changes = (access.use & kChanges) != 0;
      bool inside = next != blockLoops_.end() && next->extent.first < access.at;
      if (inside)
        (changes ? earlier.changed : earlier.read) =
            std::min(changes ? earlier.changed : earlier.read, next->extent.last);
      bool repeats = inside && changes && next->family != 0;
      if (repeats || earlier.changed < access.at || (changes && earlier.read < access.at))
        return fail(access.op,
                    "this access may depend on what other workgroups did in an earlier scf.forall "
                    "over blocks",
                    "workgroups cannot wait for each other; put it in a kernel of its own");
    }
    return true;
  }

  //===- Arguments ---------------------------------------------------------------------------===//

  Family &poolOf(uint32_t family) { return families_[families_[family].inCommonPool ? 0 : family]; }

  void findArguments() {
    if (!arguments_.empty())
      return;
    Attribute signature = terms_.lookup(body_[function_].attrs, key::function_type);
    Int count = FunctionType::read(terms_, terms_.as<TypeAttr>(signature)->type).inputs.size();
    Span<Value> values = body_.arguments(body_.entry(body_.regions(function_)[0]));
    for (Int i = 0; i < count; ++i) {
      Argument argument{find(familyOf_[values[i].id])};
      if (argument.family != 0)
        hook::IsBuffer(rewriter_, body_.type(values[i]), argument.isBuffer);
      if (argument.isBuffer)
        hook::IsNoAlias(rewriter_, function_, i, argument.isRestrict);
      arguments_.push(argument);
    }
    if (!distinctions_.empty())
      trustDistinction(values);
    for (const Argument &argument : arguments_) {
      families_[argument.family].isBuffer |= argument.isBuffer;
      families_[argument.family].inCommonPool |= argument.isBuffer && !argument.isRestrict;
    }
  }

  /// `memref.distinct_objects` speaks of its results alone. It is as good as `llvm.noalias` if it
  /// is the only use of all the buffers that have a use and lack that.
  void trustDistinction(Span<Value> values) {
    std::vector<uint32_t> uses(body_.size()), listed(body_.size());
    body_.walk(body_.top(), [&](Op op) { body_.forEachUse(op, [&](Value v) { ++uses[v.id]; }); });
    for (Value operand : body_.operands(distinctions_[0]))
      listed[operand.id] = 1;
    for (size_t i = 0; i < arguments_.size(); ++i)
      if (arguments_[i].isBuffer && !arguments_[i].isRestrict &&
          uses[values[i].id] != listed[values[i].id])
        return;
    for (Argument &argument : arguments_)
      argument.isRestrict = argument.isBuffer;
  }

  Int useOf(const Argument &argument) {
    if (argument.family == 0)
      return MemoryUse_Read;
    Int use = families_[argument.family].use;
    if (!argument.isBuffer || argument.isRestrict)
      return use | (argument.isRestrict ? MemoryUse_Restrict : 0);
    if (overlapping_ < 0)
      overlapping_ = std::count_if(arguments_.begin(), arguments_.end(), [&](const Argument &one) {
        return one.isBuffer && !one.isRestrict && families_[one.family].use != 0;
      });
    bool matters = use != 0 && overlapping_ > 1 && families_[0].pooledWrites.last != 0;
    return use | (matters ? MemoryUse_Aliased : 0);
  }

  //===- Order -------------------------------------------------------------------------------===//

  /// Every invocation runs what stands outside such a loop, each in its own time. So the loop waits
  /// first if an earlier access there conflicts with one of its own.
  void surroundThreadLoops() {
    struct Earliest {
      uint32_t access = UINT32_MAX, change = UINT32_MAX;
    };
    std::vector<Earliest> outside(families_.size());
    auto forEachAccess = [&](auto visit) {
      const Site *next = threadLoops_.begin();
      for (const Access &access : accesses_) {
        while (next != threadLoops_.end() && next->extent.last < access.at)
          ++next;
        bool inside = next != threadLoops_.end() && next->extent.first < access.at;
        visit(access, outside[&poolOf(access.family) - families_.data()], inside ? next : nullptr);
      }
    };
    forEachAccess([](const Access &access, Earliest &earliest, const Site *loop) {
      if (loop)
        return;
      earliest.access = std::min(earliest.access, access.when.first);
      if ((access.use & kChanges) != 0)
        earliest.change = std::min(earliest.change, access.when.first);
    });
    forEachAccess([&](const Access &access, Earliest &earliest, const Site *loop) {
      uint32_t conflict = (access.use & kChanges) != 0 ? earliest.access : earliest.change;
      if (!loop || conflict > loop->extent.first)
        return;
      Term &attrs = body_[loop->op].attrs;
      attrs = terms_.with(attrs, key::waits_first, rewriter_.storeUnit());
      handOvers_.push(loop->extent.first);
    });
    for (const Site &loop : threadLoops_)
      handOvers_.push(loop.extent.last);
  }

  /// An order shows only through what an update finds or leaves, here or in a dispatch that runs
  /// beside this one, and only if there is another access to be ordered.
  bool atomicsMustOrder() {
    if (atomics_.empty())
      return false;
    std::vector<bool> used(body_.size());
    body_.walk(body_.top(),
               [&](Op op) { body_.forEachUse(op, [&](Value v) { used[v.id] = true; }); });
    Extent all;
    for (uint32_t index : atomics_) {
      const Access &atomic = accesses_[index];
      Attribute kind = terms_.lookup(body_[atomic.op].attrs, key::memref_kind);
      bool observes = used[atomic.op.id] || rewriter_.readInt(kind, -1) == AtomicRMWKind_assign;
      all.cover(atomic.when);
      if (observes)
        observed_.cover(atomic.when);
      if (families_[atomic.family].isBuffer)
        inBuffers_.cover(atomic.when);
    }
    return std::any_of(accesses_.begin(), accesses_.end(), [&](const Access &access) {
      bool released = access.when.first < all.last && poolOf(access.family).pooledWrites.last != 0;
      bool acquired = access.use != MemoryUse_Written && observed_.first < access.when.last;
      return isPublished(access) || (observed_.last != 0 && (released || acquired));
    });
  }

  /// Whether it is a write to a buffer that a later update of a buffer may announce.
  bool isPublished(const Access &access) const {
    return (access.use & MemoryUse_Written) != 0 && families_[access.family].isBuffer &&
           access.when.first < inBuffers_.last;
  }

  /// Where updates order nothing, no read may depend on one to see an earlier write. A barrier
  /// between the two serves for the workgroup's own memory.
  bool checkUnordered() {
    std::sort(handOvers_.begin(), handOvers_.end());
    // By family: the first and the last write that an update may announce.
    std::vector<Extent> announced(families_.size());
    uint32_t lastUpdate = accesses_[atomics_.back()].when.last;
    for (const Access &access : accesses_)
      if ((access.use & MemoryUse_Written) != 0 && access.when.first < lastUpdate)
        announced[access.family].cover(access.when);
    for (const Access &access : accesses_) {
      Extent writes = announced[access.family];
      if ((access.use & MemoryUse_Read) == 0 || access.when.last <= observed_.first ||
          access.when.last <= writes.first ||
          (!families_[access.family].isBuffer && handsOver(writes.last, access.when.first)))
        continue;
      return fail(access.op,
                  "this read may depend on an atomic update to see what another invocation wrote, "
                  "and this target's atomics order no other access",
                  "read and write different buffers, or read in a kernel of its own");
    }
    return true;
  }

  bool handsOver(uint32_t from, uint32_t to) const {
    const uint32_t *next = std::lower_bound(handOvers_.begin(), handOvers_.end(), from);
    return next != handOvers_.end() && *next <= to;
  }

  /// A family is shared if a write and a later access lie on two sides of a hand-over, and one of
  /// them is its own and not atomic. A read is over before a later write in any case.
  void findShared(bool ordered) {
    for (uint32_t i = 0; ordered && i < atomics_.size(); ++i)
      handOvers_.push(accesses_[atomics_[i]].at);
    std::sort(handOvers_.begin(), handOvers_.end());
    for (const Access &access : accesses_) {
      const Family &pool = poolOf(access.family);
      bool writes = (access.use & MemoryUse_Written) != 0;
      bool acquired = (access.use & MemoryUse_Read) != 0 && inBuffers_.last != 0 &&
                      observed_.first < access.when.last;
      if (access.use != MemoryUse_Updated &&
          (handsOver(pool.pooledWrites.first, access.when.last) ||
           (writes && handsOver(access.when.first, pool.pooledAccesses.last)) ||
           (ordered && (acquired || isPublished(access)))))
        families_[access.family].use |= MemoryUse_Shared;
    }
  }

  Rewriter &rewriter_;
  Terms &terms_;
  Body &body_;
  Op function_;
  Reports &reports_;
  /// By value.
  Vec<uint32_t> familyOf_;
  Vec<Family> families_;
  Vec<Access> accesses_;
  Vec<Argument> arguments_;
  /// The outermost loops, from 1, and the one being walked.
  Vec<Extent> loops_;
  uint32_t loop_ = 0, clock_ = 0;
  /// `carried_` has what goes round a loop, and with an extent of everything what is returned. In
  /// `blockLoops_`, `family` is the loop around, if there is one.
  Vec<Site> allocations_, carried_, blockLoops_, threadLoops_;
  Vec<Op> distinctions_;
  Vec<uint32_t> handOvers_, atomics_;
  /// Of the atomics whose order can be seen, and of those on buffers.
  Extent observed_, inBuffers_;
  /// How many buffers of the common pool are accessed, once that is counted.
  ptrdiff_t overlapping_ = -1;
};

} // namespace

bool noteMemoryUse(Rewriter &rewriter, Body &body, bool &shares, Reports &reports) {
  Op function = functionOf(rewriter.rules, body);
  bool isKernel = false;
  hook::IsEntryPoint(rewriter, body[function].attrs, isKernel);
  auto has = [&](OpKind kind) { return body.kinds().has(kind); };
  shares = has(op::gpu_barrier) || has(op::memref_atomic_rmw) || has(op::memref_generic_atomic_rmw);
  bool allocates = has(op::memref_alloc) || has(op::memref_alloca) || has(op::memref_realloc);
  if (!body.entry(body.regions(function)[0]) || !(isKernel || allocates))
    return true;
  Body *outer = std::exchange(rewriter.body, &body);
  Analysis analysis(rewriter, body, function, reports);
  bool succeeded = analysis.check() && (!isKernel || analysis.annotate(shares));
  rewriter.releaseScratch();
  rewriter.body = outer;
  return succeeded;
}

} // namespace spirule
