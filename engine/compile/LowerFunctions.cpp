// Taking each function from text to words while it is in cache, on as many threads as pay.
#include "compile/Compilation.h"
#include "compile/Diagnostics.h"
#include "compile/Reflect.h"
#include "dialects/passes/FastMath.h"
#include "dialects/passes/MemoryUse.h"
#include "dialects/passes/Prepare.h"
#include "generated/ops/GPU.h"
#include "generated/ops/SPIRVMemory.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/passes/OptimiseSource.h"
#include "generated/passes/ToSPIRV.h"
#include "generated/passes/WebGPU.h"
#include "generated/prelude/Builtin.h"
#include "generated/rules/Interface.h"
#include "generated/rules/abi/EntryPoints.h"
#include "generated/rules/abi/Layout.h"
#include "generated/rules/gpu/Barriers.h"
#include "generated/rules/memref/Overlap.h"
#include "generated/rules/memref/Sharing.h"
#include "generated/rules/requirements/Target.h"
#include "generated/rules/types/FloatFlags.h"
#include "rewrite/Coverage.h"
#include "rewrite/Driver.h"
#include "spirv/binary/Words.h"
#include "support/Pages.h"
#include "support/Threads.h"

#include <algorithm>
#include <atomic>
#include <unordered_set>
#include <utility>

namespace spirule {
namespace {

/// A thread costs about as much to start as this much text does to compile.
constexpr size_t kBytesPerThread = size_t{48} << 10;

/// From this much text, a function's side tables take megabytes.
constexpr size_t kLongFunction = size_t{1} << 20;

/// A function brings names, types and constants of its own.
constexpr size_t kTermsPerFunction = 64, kMostTermsAhead = size_t{1} << 18;

/// Far more ops than SPIR-V has ids are refused before they have taken gigabytes.
constexpr uint32_t kMaxOpsInFunction = 5'000'000;

Term ruleOptions(Rewriter &rewriter, const Options &options) {
  auto flag = [&](bool on) { return on ? rewriter.storeInt(1, 1) : Attribute{}; };
  Attribute size;
  if (auto given = options.workgroupSize) {
    Word axes[] = {(*given)[0], (*given)[1], (*given)[2]};
    size = rewriter.storeInts(Span<Word>(axes, 3), Storage::DenseInts, 64);
  }
  return rewriter.terms.dict({{key::WholeProgram, flag(true)},
                              {key::ForceTarget, flag(true)},
                              {key::FastMath, flag(options.fastMath)},
                              {key::Optimises, flag(options.optimise.value_or(true))},
                              {key::AssumeNoAlias, flag(options.assumeNoAlias)},
                              {key::RunsOnCPU, flag(options.emit == Emit::Llvm)},
                              {key::PushScalars, flag(options.scalars == Scalars::PushConstants)},
                              {key::Use32BitIndex, flag(options.indexBits == 32)},
                              {key::Use64BitIndex, flag(options.indexBits == 64)},
                              {key::DefaultWorkgroupSize, size}});
}

class Lowering {
public:
  Lowering(Compilation &compilation, bool keepBodies, LoweredFunctions &lowered)
      : compilation_(compilation), module_(compilation.module), keepBodies_(keepBodies),
        lowered_(lowered), phase_(module_.rules.phases[phase::Compile]) {
    settings_.options = ruleOptions(compilation.rewriter, compilation.options);
    settings_.maxOps = kMaxOpsInFunction;
    settings_.target = compilation.target;
    settings_.control = &compilation.control;
  }

  bool run() {
    bool isDevice = module_.top.kind(compilation_.holder()) == op::gpu_module;
    lowered_.hadSpirv = hasSpirv(module_.top);
    if (!rewriteTop(compilation_.rewriter, module_, phase_, settings_, functions_,
                    compilation_.reports))
      return false;
    outcomes_.resize(functions_.size());
    module_.terms.reserve(std::min<size_t>(functions_.size() * kTermsPerFunction, kMostTermsAhead));
    startWriter();
    Preparer preparer(compilation_.rewriter, module_, functions_, isDevice);
    size_t reportsBefore = compilation_.reports.size();
    if (!lowerAll(preparer, preparer.roots()) || !lowerAll(preparer, preparer.rest()))
      return false;
    if (sharesUnderVulkanModel()) {
      compilation_.reports.resize(reportsBefore);
      if (!lowerAll(preparer, restartUnderVulkanModel()))
        return false;
    }

    // A function that nothing needs must still be well formed.
    std::vector<uint32_t> unused;
    for (uint32_t i = 0; i < functions_.size(); ++i)
      if (!outcomes_[i].needed)
        unused.push_back(i);
    if (!forEach(unused, [&](Thread &thread, uint32_t index) {
          return read(thread, functions_[index].standIn, thread.worker.body,
                      outcomes_[index].reports);
        }))
      return false;
    releaseText(0, compilation_.mappedText.size());
    gather();
    return true;
  }

private:
  struct Outcome {
    Reports reports;
    spirv::Requirements requirements;
    std::unique_ptr<Body> body;
    uint32_t idCount = 0;
    std::unique_ptr<EntryPoint> kernel;
    bool needed = false, hadSpirv = false, shares = false, hasMatrix = false;
  };
  struct Thread {
    Worker &worker;
    Timing &timing;
    Stopwatch watch = {};
    uint32_t lastCollected = UINT32_MAX;

    void charge(double Timing::*stage) { timing.*stage += watch.lap(); }
  };

  void startWriter() {
    if (keepBodies_)
      return;
    lowered_.writer.emplace(module_, compilation_.holder(), kFinalBinary);
    size_t bytes = 0;
    for (const PendingUnit &function : functions_)
      bytes += bytesOf(module_.unit(function.standIn));
    // A binary is seldom longer than its text. Only the user's own spirv ops can name a function.
    if (!lowered_.hadSpirv)
      lowered_.writer->linkEagerly(bytes / sizeof(uint32_t));
  }

  bool hasSpirv(const Body &body) const {
    Span<OpInfo> ops = module_.rules.ops;
    return body.kinds().any(ops.size(), [&](OpKind kind) {
      return std::strcmp(ops[kind].dialect, "spirv") == 0;
    }) || (compilation_.mayHaveSpirvTypes && hasSpirvType(body));
  }

  bool hasSpirvType(const Body &body) const {
    const Terms &terms = module_.terms;
    std::unordered_set<uint32_t> seen{0};
    auto isSpirv = [&](Type type) {
      return seen.insert(type.id).second && !terms.is<ResultsType>(type) &&
             toString(module_.rules, terms, type).find("!spirv") != std::string::npos;
    };
    for (Op node{1}; node.id < body.size(); ++node.id) {
      if (body.kind(node) != node::Unit && isSpirv(body[node].type))
        return true;
      Term attrs = body.kind(node) >= node::FirstOp ? body[node].attrs : Term{};
      for (uint32_t i = 0; i < terms.entryCount(attrs); ++i)
        if (auto held = terms.as<TypeAttr>(terms.entry(attrs, i).value);
            held && isSpirv(held->type))
          return true;
    }
    return false;
  }

  static bool hasMatrix(Rewriter &rewriter, const Body &body) {
    bool matters = false;
    hook::MatricesNeedVulkanMemory(rewriter, matters);
    for (Value id{1}; matters && id.id < body.size(); ++id.id)
      if (rewriter.terms.is<CoopMatrixType>(body.type(id)))
        return true;
    return false;
  }

  /// One function's matrix changes the memory model, and so what any other needs to share.
  bool sharesUnderVulkanModel() const {
    return std::ranges::any_of(outcomes_, &Outcome::hasMatrix) &&
           std::ranges::any_of(outcomes_, &Outcome::shares);
  }

  /// Forgets what was lowered, and gives the functions to lower again.
  std::vector<uint32_t> restartUnderVulkanModel() {
    settings_.options = module_.terms.with(settings_.options, key::VulkanMemory,
                                           compilation_.rewriter.storeInt(1, 1));
    std::vector<uint32_t> needed;
    for (uint32_t i = 0; i < outcomes_.size(); ++i)
      if (std::exchange(outcomes_[i], {}).needed)
        needed.push_back(i);
    idCount_ = 0;
    startWriter();
    return needed;
  }

  bool read(Thread &thread, Op standIn, Body &body, Reports &reports) {
    thread.charge(&Timing::rewrite);
    const Unit &unit = module_.unit(standIn);
    if (unit.body)
      body = *unit.body;
    bool done =
        unit.body || thread.worker.reader.readUnit(*compilation_.source, unit, body, reports);
    thread.charge(&Timing::parse);
    return done;
  }

  bool lowerAll(Preparer &preparer, Span<uint32_t> indices) {
    if (lowered_.writer)
      for (uint32_t index : indices)
        lowered_.writer->enqueue(unitOf(index));
    return forEach(
        indices, [&](Thread &thread, uint32_t index) { return lowerOne(preparer, thread, index); });
  }

  size_t unitOf(uint32_t index) const {
    return &module_.unit(functions_[index].standIn) - module_.units.data();
  }

  bool lowerOne(Preparer &preparer, Thread &thread, uint32_t index) {
    Outcome &outcome = outcomes_[index];
    outcome.needed = true;
    if (keepBodies_)
      outcome.body = std::make_unique<Body>();
    Body &body = keepBodies_ ? *outcome.body : thread.worker.body;
    if (!(isLongAndLast(index) ? rewriteApart(preparer, thread, index, body)
                               : rewrite(preparer, thread, index, body)))
      return false;
    thread.charge(&Timing::rewrite);
    if (keepBodies_)
      return true;
    binary::Fragment fragment;
    bool done = thread.worker.encoder.encode(body, fragment, outcome.reports);
    outcome.idCount = fragment.idCount;
    if (isLongAndLast(index))
      body = {};
    if (done)
      lowered_.writer->add(unitOf(index), std::move(fragment));
    thread.charge(&Timing::emit);
    return done;
  }

  bool isLongAndLast(uint32_t index) const {
    return index + 1 == functions_.size() &&
           bytesOf(module_.unit(functions_[index].standIn)) >= kLongFunction;
  }

  void releaseText(size_t begin, size_t end) const {
    if (std::string_view text = compilation_.mappedText; end <= text.size() && begin < end)
      releaseFilePages(text.data() + begin, end - begin);
  }

  /// The binary grows as the text is read, and takes its place. Whoever needs a page gets it back.
  void releaseTextBehind(const Unit &unit) const {
    constexpr size_t kStep = size_t{1} << 20;
    releaseText(unit.begin / kStep * kStep, unit.end / kStep * kStep);
  }

  /// With a worker whose tables, which no later function would use, are freed before encoding.
  bool rewriteApart(Preparer &preparer, Thread &thread, uint32_t index, Body &body) {
    auto worker = std::make_unique<Worker>(module_.rules, module_.terms);
    recordFiredRules(worker->rewriter, compilation_.control.fired);
    // Room for what it is lowered to, since a long body would be copied as it grows.
    constexpr size_t kBytesPerNode = 16;
    size_t nodes = bytesOf(module_.unit(functions_[index].standIn)) / kBytesPerNode;
    body.reserve(nodes, 2 * nodes);
    Thread apart{*worker, thread.timing, thread.watch};
    bool done = rewrite(preparer, apart, index, body);
    thread.worker.rewriter.driver().outsiders.fired.merge(
        worker->rewriter.driver().outsiders.fired);
    thread.watch = apart.watch;
    return done;
  }

  bool rewrite(Preparer &preparer, Thread &thread, uint32_t index, Body &body) {
    Outcome &outcome = outcomes_[index];
    Worker &worker = thread.worker;
    UnitReader readCallee = [this, &thread](Op callee, Body &into, Reports &reports) {
      return read(thread, callee, into, reports);
    };
    worker.rewriter.setOptions(settings_.options);
    if (!read(thread, functions_[index].standIn, body, outcome.reports) ||
        !preparer.prepare(worker.rewriter, index, body, readCallee, outcome.reports))
      return false;
    releaseTextBehind(module_.unit(functions_[index].standIn));
    if (compilation_.options.fastMath)
      assumeFastMath(worker.rewriter, body);
    outcome.hadSpirv = hasSpirv(body);
    if (compilation_.options.reflect) {
      worker.rewriter.body = &body;
      worker.rewriter.setTarget(compilation_.target);
      outcome.kernel = reflectKernel(worker.rewriter, functionOf(module_.rules, body));
    }
    auto apply = [&](const PhaseInfo &phase) {
      return rewriteUnit(worker.rewriter, body, phase, settings_, functions_[index].context,
                         outcome.reports);
    };
    if ((compilation_.options.optimise.value_or(true) &&
         !apply(module_.rules.phases[phase::OptimiseSource])) ||
        !noteMemoryUse(worker.rewriter, body, outcome.shares, outcome.reports) || !apply(phase_))
      return false;
    if (std::exchange(worker.rewriter.driver().outsiders.unverified, false) &&
        !text::verify(worker.rewriter, body, outcome.reports))
      return false;
    if (spirv::isWebGpu(worker.rewriter, compilation_.target) &&
        !rewriteUnit(worker.rewriter, body, module_.rules.phases[phase::FinishForWebGPU], settings_,
                     functions_[index].context, outcome.reports))
      return false;
    outcome.shares |= body.kinds().has(op::spirv_ControlBarrier);
    outcome.hasMatrix = hasMatrix(worker.rewriter, body);
    if (!keepBodies_) {
      // Needs are joined in source order, so one that an earlier function has can be left out.
      if (std::exchange(thread.lastCollected, index) >= index)
        worker.collector.restart();
      worker.collector.collect(body, outcome.requirements);
    }
    return true;
  }

  /// Functions are handed out in order, so each before the first that fails is always finished.
  /// Only their reports and its own are kept, whatever other threads had begun.
  bool forEach(Span<uint32_t> indices, const std::function<bool(Thread &, uint32_t)> &work) {
    if (indices.empty())
      return true;
    size_t bytes = 0;
    for (uint32_t index : indices)
      bytes += bytesOf(module_.unit(functions_[index].standIn));
    auto count = static_cast<unsigned>(
        std::min<size_t>(threadsFor(compilation_.options, bytes), indices.size()));
    auto &workers = compilation_.workspace.workers;
    workers.resize(std::max<size_t>(workers.size(), count));
    std::vector<Timing> timings(count);
    std::atomic<size_t> next = 0, ids = idCount_;
    compilation_.charge(&Timing::rewrite);
    runOnThreads(count, [&](unsigned number) {
      if (!workers[number])
        workers[number] = std::make_unique<Worker>(module_.rules, module_.terms);
      recordFiredRules(workers[number]->rewriter, compilation_.control.fired);
      Thread thread{*workers[number], timings[number]};
      for (size_t at = next++; at < indices.size(); at = next++)
        if (uint32_t index = indices[at]; !withinLimits(outcomes_[index].reports, [&] {
              return work(thread, index);
            }) || (ids += outcomes_[index].idCount) >= binary::kIdLimit) {
          next = indices.size();
          return;
        }
    });
    compilation_.chargeAsWorked(timings);

    for (uint32_t index : indices) {
      Reports &reports = outcomes_[index].reports;
      compilation_.reports.insert(compilation_.reports.end(), reports.begin(), reports.end());
      if (hasError(reports))
        return false;
      if (idCount_ += outcomes_[index].idCount; idCount_ >= binary::kIdLimit)
        return compilation_.fail(module_.top[functions_[index].standIn].location,
                                 "with this function, the module needs too many ids: SPIR-V's stay "
                                 "below 4,194,304");
    }
    return true;
  }

  void gather() {
    for (const auto &worker : compilation_.workspace.workers)
      if (worker && &worker->rewriter != &compilation_.rewriter) {
        auto fired = std::exchange(worker->rewriter.driver().outsiders, {}).fired;
        compilation_.rewriter.driver().outsiders.fired.merge(fired);
      }
    for (size_t i = 0; i < functions_.size(); ++i) {
      Outcome &outcome = outcomes_[i];
      lowered_.hadSpirv |= outcome.hadSpirv;
      if (outcome.kernel) {
        EntryPoint &kernel = compilation_.kernels.emplace_back(std::move(*outcome.kernel));
        if (const auto &renamed = compilation_.options.entryNames; renamed.contains(kernel.name))
          kernel.name = renamed.at(kernel.name);
      }
      lowered_.requirements.append(outcome.requirements);
      module_.unit(functions_[i].standIn).body = std::move(outcome.body);
      if (!outcome.needed)
        module_.top.erase(functions_[i].standIn);
    }
    module_.top.sweep();
    if (keepBodies_)
      linkUnits(module_);
  }

  Compilation &compilation_;
  Module &module_;
  bool keepBodies_;
  LoweredFunctions &lowered_;
  const PhaseInfo &phase_;
  PhaseSettings settings_;
  std::vector<PendingUnit> functions_;
  std::vector<Outcome> outcomes_;
  /// Of the functions that are encoded so far.
  size_t idCount_ = 0;
};

} // namespace

size_t bytesOf(const Unit &unit) {
  return unit.body ? unit.body->size() * sizeof(Node) : unit.end - unit.begin;
}

unsigned threadsFor(const Options &options, size_t bytes) {
  if (options.threads != 0)
    return options.threads;
  size_t wanted = bytes / kBytesPerThread;
  return wanted < 2 ? 1 : static_cast<unsigned>(std::min<size_t>(wanted, coreCount()));
}

bool lowerFunctions(Compilation &compilation, bool keepBodies, LoweredFunctions &lowered) {
  return Lowering(compilation, keepBodies, lowered).run();
}

} // namespace spirule
