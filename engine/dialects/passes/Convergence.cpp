// A graph says what each value's variation follows from. A block stands in it for whether its ops
// are reached. Variation then spreads along the edges, each of which is taken at most twice.
#include "dialects/passes/Convergence.h"

#include "dialects/passes/Flows.h"
#include "generated/ops/GPU.h"
#include "generated/prelude/Builtin.h"
#include "generated/rules/gpu/Convergence.h"
#include "generated/rules/gpu/Mapping.h"
#include "generated/rules/memref/Overlap.h"

#include <algorithm>
#include <utility>

namespace spirule {
namespace {

using namespace enumerant;
constexpr Int kEverywhere = Varies_InWorkgroup | Varies_InGrid;

Int variationAmong(Int workers) {
  return workers == Workers_nobody   ? Varies_Never
         : workers == Workers_blocks ? Varies_InGrid
                                     : Varies_InWorkgroup;
}

class Analysis {
public:
  Analysis(Rewriter &rewriter, Body &body)
      : rewriter_(rewriter), body_(body), function_(functionOf(rewriter.rules, body)),
        varies_(body.size()), firstEdge_(body.size()), edges_(1) {}

  void run() {
    Block entry = body_.entry(body_.regions(function_)[0]);
    if (!entry)
      return;
    for (Value parameter : body_.arguments(entry))
      if (bool isBuffer = false; rewriter_.terms.is<MemRefType>(body_.type(parameter)) &&
                                 hook::IsBuffer(rewriter_, body_.type(parameter), isBuffer) &&
                                 !isBuffer) {
        Int varies = kEverywhere;
        hook::VariesInMemory(rewriter_, body_.type(parameter), varies);
        raise(parameter, varies);
      }
    walkRegions(function_, {}, Workers_nobody, false);
    spread();
  }

  bool check(Reports &reports) {
    for (auto [op, reached, among] : collectives_) {
      if ((varies_[reached.id] & among) != 0)
        return report(op, among, reports);
      if (among == Varies_InGrid && !tellsApart_)
        setAttribute(op, key::one_invocation, rewriter_.storeUnit());
    }
    return true;
  }

  bool updatesUnevenly() const {
    return std::ranges::any_of(updatingLoops_, [&](Block rounds) {
      return (varies_[rounds.id] & Varies_InWorkgroup) != 0;
    });
  }

private:
  struct GraphEdge {
    uint32_t to = 0, next = 0;
  };
  struct Collective {
    Op op;
    NodeId reached;
    Int among;
  };

  void setAttribute(Op op, Str name, Attribute value) {
    body_[op].attrs = rewriter_.terms.with(body_[op].attrs, name, value);
  }

  void link(NodeId from, NodeId to) {
    edges_.push_back({to.id, firstEdge_[from.id]});
    firstEdge_[from.id] = static_cast<uint32_t>(edges_.size() - 1);
  }

  void raise(NodeId node, Int varies) {
    if ((varies & ~varies_[node.id]) == 0)
      return;
    varies_[node.id] |= static_cast<uint8_t>(varies);
    pending_.push_back(node.id);
  }

  void spread() {
    while (!pending_.empty()) {
      uint32_t from = pending_.back();
      pending_.pop_back();
      for (uint32_t at = firstEdge_[from]; at != 0; at = edges_[at].next)
        raise(NodeId(edges_[at].to), varies_[from]);
    }
  }

  /// `threads` are the workers of the loop around that is shared out within the workgroup.
  void walk(Block block, Int threads, bool inBlockLoop) {
    for (Op op : body_.ops(block)) {
      OpKind kind = body_.kind(op);
      if (bool tells = false; !tellsApart_ && hook::TellsInvocationsApart(rewriter_, kind, tells))
        tellsApart_ = tells;
      if (loop_ && (kind == op::memref_atomic_rmw || kind == op::memref_generic_atomic_rmw))
        updatingLoops_.push_back(loop_);
      if (kind == op::gpu_all_reduce) {
        if (!rewriter_.terms.lookup(body_[op].attrs, key::gpu_uniform))
          collectives_.push_back({op, block, Varies_InWorkgroup});
        raise(op, Varies_InGrid);
      } else if (body_.regions(op).empty() || kind == op::memref_generic_atomic_rmw) {
        visitPlain(op, block);
      } else {
        walkRegions(op, block, threads, inBlockLoop);
      }
    }
  }

  void visitPlain(Op op, Block block) {
    uint32_t traits = rewriter_.rules.traits[body_.kind(op)];
    Int varies = kEverywhere;
    hook::VariesByItself(rewriter_, op, function_, (traits & (trait::Pure | trait::ReadsOnly)) == 0,
                         varies);
    raise(op, varies);
    for (Value operand : body_.operands(op))
      link(operand, op);
    for (uint32_t i = 0; body_.resultCount(op) > 1 && i < body_.resultCount(op); ++i)
      link(op, body_.result(op, i));
    // Only a pass sees branches. Whatever follows one that varies is taken to be reached by some.
    for (Edge edge : body_.edges(op)) {
      Block successor = body_.successor(edge);
      link(block, successor);
      for (Value operand : body_.operands(op))
        link(operand, successor);
      for (size_t i = 0; i < body_.passed(edge).size(); ++i)
        link(body_.passed(edge)[i], body_.arguments(successor)[i]);
    }
  }

  /// The op's first region stands for what decides whether and how often its regions run.
  void walkRegions(Op op, Block outer, Int threads, bool inBlockLoop) {
    Region decision = body_.regions(op)[0];
    Int workers = workersOf(op, threads, inBlockLoop), among = variationAmong(workers);
    if (op != function_)
      forEachFlow(
          body_, op, [&](Flow flow) { link(flow.from, flow.to); },
          [&](Value decides) { link(decides, decision); });
    for (uint32_t i = 0; i < body_.resultCount(op); ++i)
      link(decision, body_.result(op, i));
    bool isKnown = runsOnce(body_.kind(op)) || body_.kind(op) == op::scf_for ||
                   body_.kind(op) == op::affine_for || body_.kind(op) == op::scf_while;
    for (uint32_t i = 0; !isKnown && i < body_.resultCount(op); ++i)
      raise(body_.result(op, i), kEverywhere);
    if (workers != Workers_nobody) {
      collectives_.push_back({op, outer, among});
      collectives_.push_back({op, decision, among});
      tellsApart_ |= workers != Workers_blocks;
    }
    for (Region region : body_.regions(op))
      for (Block inner : body_.blocks(region)) {
        if (outer)
          link(outer, inner);
        link(decision, inner);
        raise(inner, among);
        for (Value parameter : body_.arguments(inner)) {
          link(decision, parameter);
          raise(parameter, among);
        }
        Block outerLoop = loop_;
        if (op != function_ && !runsOnce(body_.kind(op)))
          loop_ = inner;
        walk(inner, among == Varies_InWorkgroup ? workers : threads,
             inBlockLoop || workers == Workers_blocks);
        loop_ = outerLoop;
      }
  }

  /// Within a loop of the same kind, one worker has the whole of it to do.
  Int workersOf(Op op, Int threads, bool inBlockLoop) {
    Int workers = Workers_nobody;
    if (body_.kind(op) == op::scf_forall)
      hook::WorkersOf(rewriter_, body_[op].attrs, workers);
    if (workers == Workers_nobody ||
        !(workers == Workers_blocks ? inBlockLoop : workers == threads))
      return workers;
    setAttribute(op, key::scf_mapping, {});
    return Workers_nobody;
  }

  bool report(Op op, Int among, Reports &reports) const {
    std::string who = among == Varies_InGrid ? "workgroup" : "invocation of the workgroup";
    if (body_.kind(op) == op::gpu_all_reduce)
      reports.push_back(
          {Severity::Error,
           body_[op].location,
           "every " + who + " must reach 'gpu.all_reduce', but control flow here may diverge",
           {"move it out of the branch or loop, and let the others give a neutral value; or mark "
            "it "
            "`uniform` if all do reach it"}});
    else
      reports.push_back({Severity::Error, body_[op].location,
                         "every " + who +
                             " must reach a mapped 'scf.forall', with the same bounds, but here "
                             "they may diverge"});
    return false;
  }

  Rewriter &rewriter_;
  Body &body_;
  Op function_;
  /// By node.
  std::vector<uint8_t> varies_;
  std::vector<uint32_t> firstEdge_;
  std::vector<GraphEdge> edges_;
  std::vector<uint32_t> pending_;
  std::vector<Collective> collectives_;
  /// The body of the innermost loop that is being walked, and those that hold an atomic update.
  Block loop_;
  std::vector<Block> updatingLoops_;
  bool tellsApart_ = false;
};

} // namespace

bool checkConvergence(Rewriter &rewriter, Body &body, Reports &reports) {
  if (!body.kinds().has(op::gpu_all_reduce) && !body.kinds().has(op::scf_forall))
    return true;
  Body *outer = std::exchange(rewriter.body, &body);
  Analysis analysis(rewriter, body);
  analysis.run();
  bool succeeded = analysis.check(reports);
  rewriter.releaseScratch();
  rewriter.body = outer;
  return succeeded;
}

bool updatesUnevenly(Rewriter &rewriter, Body &body) {
  Analysis analysis(rewriter, body);
  analysis.run();
  return analysis.updatesUnevenly();
}

} // namespace spirule
