// Follows calls from the roots: reads each callee once, rejects recursion, and inlines.
#include "dialects/passes/Prepare.h"

#include "dialects/passes/BufferChoices.h"
#include "dialects/passes/Convergence.h"
#include "dialects/passes/Structurize.h"
#include "generated/ops/Func.h"
#include "generated/ops/UB.h"
#include "generated/prelude/Builtin.h"
#include "generated/rules/func/Inlining.h"

#include "llvm/ADT/DenseMap.h"

#include <algorithm>
#include <mutex>

namespace spirule {
namespace {

/// Calls that each double the code would otherwise exhaust memory.
constexpr uint64_t kMaxInlinedNodes = 2'000'000;
/// Later stages recurse on regions, and have stack for what the parser accepts.
constexpr uint32_t kMaxRegionDepth = 1000;

struct Call {
  Op op;
  uint32_t callee;
  uint32_t depth; ///< Of the regions around it.
};

/// What a function's own body shows.
struct Survey {
  std::vector<Call> calls;
  uint32_t depth = 0;
  bool needsEntryPoint = false;
};

struct Function {
  enum Progress : uint8_t { Unread, BeingResolved, Resolved };

  bool isEntryPoint = false, isPublic = false, isRoot = false;
  /// The rest is of it as a callee, and stays as it is once it is Resolved.
  Progress progress = Unread;
  bool needsEntryPoint = false, inlined = false;
  /// Structured, with its calls as written. Kept only if it is inlined.
  std::unique_ptr<Body> body;
  /// With the calls that are inlined counted in.
  uint64_t size = 0;
  uint32_t depth = 0;
};

Str nameIn(const Terms &terms, Term attrs) {
  auto name = terms.as<StringAttr>(terms.lookup(attrs, key::sym_name));
  return name ? name->text : Str{};
}

bool hasBranches(const Body &body) {
  for (Block id{1}; body.hasBlockChains() && id.id < body.size(); ++id.id)
    if (body.kind(id) == node::Block && body.nextBlock(id))
      return true;
  return false;
}

} // namespace

struct Preparer::State {
  const Module &module;
  Span<PendingUnit> units;
  std::vector<Function> functions = std::vector<Function>(units.size());
  llvm::DenseMap<uint32_t, uint32_t> byName{};
  std::vector<uint32_t> roots = {};
  /// Whether a public function that nothing calls is meant for the outside.
  bool exportsPublic = false;
  std::mutex mutex = {};

  Term attrsOf(uint32_t function) const { return module.top[units[function].standIn].attrs; }
  std::string quotedName(uint32_t function) const {
    return "'@" + std::string(module.terms.text(nameIn(module.terms, attrsOf(function)))) + "'";
  }

  /// Null for a call of something that is no function of this module, which the rules report.
  const uint32_t *calleeOf(const Body &body, Op call) const {
    const Terms &terms = module.terms;
    auto symbol = terms.as<SymbolAttr>(terms.lookup(body[call].attrs, key::func_callee));
    auto found = byName.find(symbol ? symbol->root.id : 0);
    return found == byName.end() ? nullptr : &found->second;
  }

  /// With a `rewriter`, it also asks the rules about each op.
  void survey(const Body &body, Block block, uint32_t depth, Rewriter *rewriter, Survey &found) {
    found.depth = std::max(found.depth, depth);
    for (Op op : body.ops(block)) {
      if (body.kind(op) == op::func_call)
        if (const uint32_t *callee = calleeOf(body, op))
          found.calls.push_back({op, *callee, depth});
      if (bool needs = false; rewriter && hook::NeedsEntryPoint(*rewriter, body.kind(op), needs))
        found.needsEntryPoint |= needs;
      for (Region region : body.regions(op))
        for (Block inner : body.blocks(region))
          survey(body, inner, depth + 1, rewriter, found);
    }
  }

  /// Decides on a callee whose own callees are resolved.
  void decide(Rewriter &rewriter, Function &function, const Survey &found) {
    const Body &body = *function.body;
    function.size = body.size();
    function.depth = found.depth;
    function.needsEntryPoint = found.needsEntryPoint;
    for (const Call &call : found.calls) {
      const Function &callee = functions[call.callee];
      if (!callee.inlined)
        continue;
      function.size = std::min(function.size + callee.size, kMaxInlinedNodes + 1);
      function.depth = std::max(function.depth, call.depth + callee.depth - 1);
      function.needsEntryPoint |= callee.needsEntryPoint;
    }
    bool inlined = function.needsEntryPoint;
    Op op = functionOf(module.rules, body);
    if (bool callable = false; hook::IsCallable(rewriter, body[op].attrs, callable))
      inlined |= !callable;
    Block entry = body.entry(body.regions(op)[0]);
    function.inlined = inlined && entry && !body.nextBlock(entry) && body.kind(op) == op::func_func;
    if (!function.inlined)
      function.body.reset();
    function.progress = Function::Resolved;
  }

  /// Reads everything that these calls reach. A failure leaves nothing half done, so which error a
  /// root gets does not depend on the other threads.
  bool resolve(Rewriter &rewriter, const Body &root, const Survey &ofRoot, const UnitReader &read,
               Reports &reports) {
    struct Frame {
      uint32_t function;
      const Body *body;
      Survey found;
      size_t nextCall = 0;
    };
    std::lock_guard<std::mutex> lock(mutex);
    std::vector<Frame> path{{UINT32_MAX, &root, ofRoot}};
    auto abandon = [&] {
      for (const Frame &frame : Span<Frame>(path).drop(1))
        functions[frame.function].progress = Function::Unread;
      return false;
    };
    while (true) {
      Frame &frame = path.back();
      if (frame.nextCall == frame.found.calls.size()) {
        if (path.size() == 1)
          return true;
        decide(rewriter, functions[frame.function], frame.found);
        path.pop_back();
        continue;
      }
      Call call = frame.found.calls[frame.nextCall++];
      Function &callee = functions[call.callee];
      if (callee.progress == Function::Resolved)
        continue;
      if (callee.progress == Function::BeingResolved) {
        std::string message = "recursion: " + quotedName(call.callee) + " calls itself";
        if (frame.function != call.callee)
          message += " through " + quotedName(frame.function);
        reports.push_back({Severity::Error, (*frame.body)[call.op].location,
                           message + ", which SPIR-V does not allow"});
        return abandon();
      }
      callee.body = std::make_unique<Body>();
      if (!read(units[call.callee].standIn, *callee.body, reports) ||
          !structurize(module.terms, *callee.body, reports))
        return abandon();
      callee.progress = Function::BeingResolved;
      path.push_back({call.callee, callee.body.get(), {}});
      survey(*callee.body, callee.body->top(), 0, &rewriter, path.back().found);
    }
  }

  bool fitsInlined(const Body &body, const Survey &found, Reports &reports) const {
    uint64_t size = 0;
    for (const Call &call : found.calls) {
      const Function &callee = functions[call.callee];
      if (!callee.inlined)
        continue;
      size += callee.size;
      bool tooDeep = call.depth + callee.depth - 1 > kMaxRegionDepth;
      if (!tooDeep && size <= kMaxInlinedNodes)
        continue;
      reports.push_back(
          {Severity::Error,
           body[call.op].location,
           "inlining " + quotedName(call.callee) +
               (tooDeep ? " would nest regions deeper than the limit of " +
                              std::to_string(kMaxRegionDepth)
                        : " would add more ops and values than the limit of " +
                              std::to_string(kMaxInlinedNodes)),
           {"a function is inlined if it takes or gives a memref, has a barrier, an atomic or an "
            "assertion, or needs the workgroup's size"}});
      return false;
    }
    return true;
  }

  /// Puts the callee's ops after the call, and adds the calls among them to `calls`.
  void inlineCall(Body &body, Op call, const Body &from, Vec<Value> &copies,
                  std::vector<Call> &calls) const {
    Block entry = from.entry(from.regions(functionOf(module.rules, from))[0]);
    copies.assignZeros(from.size());
    for (uint32_t i = 0; i < from.arguments(entry).size(); ++i)
      copies[from.arguments(entry)[i].id] = body.operand(call, i);
    uint32_t firstNew = body.size();
    Op cursor = call, terminator = from.lastOp(entry);
    auto append = [&](Op op) {
      body.insertAfter(cursor, op);
      cursor = op;
      return op;
    };
    for (Op op : from.ops(entry))
      if (op != terminator)
        append(copyOp(module.terms, from, op, body, copies));
    for (uint32_t i = 0; i < body.resultCount(call); ++i) {
      Value result = body.result(call, i);
      // A callee that ends in ub.unreachable gives nothing.
      body.forward(result, i < from.operands(terminator).size()
                               ? copies[from.operand(terminator, i).id]
                               : append(body.add(op::ub_poison, body.type(result), {},
                                                 body[call].location)));
    }
    body.erase(call);
    for (Op op{firstNew}; op.id < body.size(); ++op.id)
      if (body.kind(op) == op::func_call)
        if (const uint32_t *callee = calleeOf(body, op))
          calls.push_back({op, *callee, 0});
  }

  bool prepareCalls(Rewriter &rewriter, Body &body, const UnitReader &read, Reports &reports) {
    Survey found;
    survey(body, body.top(), 0, nullptr, found);
    if (!resolve(rewriter, body, found, read, reports) || !fitsInlined(body, found, reports))
      return false;
    Vec<Value> copies;
    for (size_t i = 0; i < found.calls.size(); ++i)
      if (const Function &callee = functions[found.calls[i].callee]; callee.inlined)
        inlineCall(body, found.calls[i].op, *callee.body, copies, found.calls);
    if (!copies.empty())
      body.sweep();
    return true;
  }
};

Preparer::Preparer(Rewriter &rewriter, const Module &module, Span<PendingUnit> functions,
                   bool isDeviceModule)
    : state_(new State{module, functions}) {
  State &state = *state_;
  const Terms &terms = module.terms;
  bool anyEntryPoint = false, canLink = false;
  for (uint32_t i = 0; i < functions.size(); ++i) {
    Function &function = state.functions[i];
    Term attrs = state.attrsOf(i);
    state.byName.try_emplace(nameIn(terms, attrs).id, i);
    hook::IsEntryPoint(rewriter, attrs, function.isEntryPoint);
    hook::IsPublic(rewriter, attrs, function.isPublic);
    anyEntryPoint |= function.isEntryPoint;
  }
  state.exportsPublic = !isDeviceModule || !anyEntryPoint;
  if (state.exportsPublic && !functions.empty()) {
    rewriter.setTarget(functions[0].context.target);
    hook::CanLink(rewriter, canLink);
  }
  for (uint32_t i = 0; i < functions.size(); ++i) {
    Function &function = state.functions[i];
    function.isRoot = function.isEntryPoint || (canLink && function.isPublic);
    if (function.isRoot)
      state.roots.push_back(i);
  }
}

Preparer::~Preparer() = default;

const std::vector<uint32_t> &Preparer::roots() const { return state_->roots; }

std::vector<uint32_t> Preparer::rest() {
  std::vector<uint32_t> needed;
  for (uint32_t i = 0; i < state_->functions.size(); ++i) {
    Function &function = state_->functions[i];
    if (function.isRoot)
      continue;
    bool called = function.progress == Function::Resolved;
    // This one has no purpose but to be exported, and the rules will say why it cannot be.
    function.isRoot = !called && function.isPublic && state_->exportsPublic;
    if (function.isRoot || (called && !function.inlined))
      needed.push_back(i);
  }
  return needed;
}

bool Preparer::prepare(Rewriter &rewriter, uint32_t function, Body &body, const UnitReader &read,
                       Reports &reports) {
  Terms &terms = rewriter.terms;
  if (!state_->functions[function].isRoot) {
    Term &attrs = body[functionOf(rewriter.rules, body)].attrs;
    attrs = terms.with(attrs, key::sym_visibility, terms.get(StringAttr{terms.string("private")}));
  }
  if (hasBranches(body) && !structurize(terms, body, reports))
    return false;
  if (body.kinds().has(op::func_call) && !state_->prepareCalls(rewriter, body, read, reports))
    return false;
  rewriter.setTarget(state_->units[function].context.target);
  if (!checkConvergence(rewriter, body, reports))
    return false;
  if (choosesMemRefs(terms, body))
    numberBufferChoices(rewriter, body);
  return true;
}

} // namespace spirule
