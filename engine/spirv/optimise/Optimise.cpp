// The order of the passes, and the Private variables that only an entry point uses.
#include "spirv/optimise/Optimise.h"

#include "generated/passes/Optimise.h"
#include "generated/rules/requirements/Target.h"
#include "generated/rules/shaders/Policy.h"
#include "ir/SymbolTable.h"
#include "spirv/optimise/Calls.h"
#include "spirv/optimise/Hiding.h"
#include "spirv/requirements/Target.h"
#include "text/Verifier.h"

#include <algorithm>
#include <unordered_set>

namespace spirule {
namespace {

using namespace optimise;

/// Each round takes linear time. Real shaders need two or three.
constexpr unsigned kMaxRounds = 8;

/// Whether any memory is volatile or coherent.
bool sharesMemory(const binary::Origin &origin) {
  return std::ranges::any_of(origin.globals, [&](uint32_t at) {
    binary::Instruction in = origin.at(at);
    uint32_t decoration = in.opcode() == opcode::OpDecorate         ? in[2]
                          : in.opcode() == opcode::OpMemberDecorate ? in[3]
                                                                    : 0;
    return decoration == enumerant::Decoration_Volatile ||
           decoration == enumerant::Decoration_Coherent;
  });
}

class Optimiser {
public:
  Optimiser(Rewriter &rewriter, Module &module, Op holder, const binary::Origin &origin)
      : rewriter_(rewriter), module_(module), terms_(module.terms), top_(module.top),
        contents_(top_.entry(top_.regions(holder)[0])), origin_(origin) {
    // Rules may use only what the header declares.
    Attribute vce = terms_.lookup(top_[holder].attrs, key::vce_triple);
    rewriter.setTarget(settings_.target = spirv::targetOfVce(terms_, vce));
    bool isKernel = false;
    hook::IsKernelTarget(rewriter, isKernel);
    environment_ = {!isKernel, sharesMemory(origin), VceAttr::read(terms_, vce).version};
  }

  bool run(const RuleControl *control, Reports &reports) {
    settings_.control = control;
    // The reader has not looked, and a pass may drop a block with all that it defines.
    for (Op op : top_.ops(contents_))
      if (top_.kind(op) == node::Unit)
        text::checkDominance(module_.rules, *module_.unit(op).body);
    std::vector<Function> functions =
        inlineCalls(rewriter_, module_, contents_, origin_, environment_);
    auto symbols = std::make_shared<SymbolTable>();
    for (Op op : top_.ops(contents_))
      if (Str name = nameAt(top_[op].attrs, key::sym_name)) {
        (*symbols)[name.id] = top_[op].attrs;
        if (top_.kind(op) == op::spirv_GlobalVariable)
          variables_[name.id] = top_[op].attrs;
      }
    context_ = {settings_.target, symbols};
    findPrivates(functions);
    for (const Function &function : functions)
      if (!function.isFrozen && !optimise(*function.body, reports))
        return false;
    dropUnusedPrivates(functions);
    top_.sweep();
    linkUnits(module_);
    rewriter_.body = &top_;
    return true;
  }

private:
  Str nameAt(Term attrs, Str key) const {
    return binary::nameIn(terms_, terms_.lookup(attrs, key));
  }

  /// Calls `visit(name, whether only its address is taken)` for the symbols that may be variables.
  template <class Visit> void forEachVariable(const Body &body, Visit visit) const {
    body.walk(body.top(), [&](Op op) {
      Term attrs = body[op].attrs;
      if (body.kind(op) == op::spirv_mlir_addressof)
        visit(nameAt(attrs, key::spirv_variable), true);
      else if (body.kind(op) == op::spirv_GlobalVariable)
        visit(nameAt(attrs, key::spirv_initializer), false);
      else if (body.kind(op) == op::spirv_Instruction || body.kind(op) == op::spirv_ExitInstruction)
        for (Attribute item : binary::elementsIn(terms_, terms_.lookup(attrs, key::raw_items)))
          visit(binary::nameIn(terms_, item), false);
    });
  }

  void findPrivates(const std::vector<Function> &functions) {
    for (auto [name, attrs] : variables_)
      if (bool plain = false; hook::IsPlainPrivate(rewriter_, attrs, plain) && plain)
        privates_[name] = attrs;
    if (privates_.empty())
      return;
    forEachVariable(top_, [&](Str name, bool) { privates_.erase(name.id); });
    for (const Function &function : functions)
      forEachVariable(*function.body, [&](Str name, bool isAddress) {
        if (!isAddress || function.isNamed)
          privates_.erase(name.id);
      });
  }

  void dropUnusedPrivates(const std::vector<Function> &functions) {
    if (privates_.empty())
      return;
    for (const Function &function : functions)
      forEachVariable(*function.body, [&](Str name, bool) { privates_.erase(name.id); });
    for (Op op : top_.ops(contents_)) {
      Term &attrs = top_[op].attrs;
      if (top_.kind(op) == op::spirv_GlobalVariable &&
          privates_.contains(nameAt(attrs, key::sym_name).id))
        top_.erase(op);
      if (top_.kind(op) != op::spirv_EntryPoint)
        continue;
      Vec<Term> interface;
      for (Attribute listed :
           binary::elementsIn(terms_, terms_.lookup(attrs, key::spirv_interface)))
        if (!privates_.contains(binary::nameIn(terms_, listed).id))
          interface.push(listed);
      attrs =
          terms_.with(attrs, key::spirv_interface, terms_.get(ArrayAttr{terms_.listOf(interface)}));
    }
  }

  bool optimise(Body &body, Reports &reports) {
    FlatFunction function(rewriter_, body, environment_);
    std::optional<Graph> graph(function);
    hideOps(function, variables_);
    auto step = [&](bool changed) {
      if (changed)
        graph.emplace(function);
      return changed;
    };
    for (unsigned round = 0;; ++round) {
      step(true);
      bool progress = step(promoteVariables(function, *graph, privates_));
      progress |= step(propagateConstants(function, *graph));
      progress |= step(dropConstructs(function, *graph));
      step(removeDeadCode(function, *graph));
      progress |= joinBlocks(function, *graph);
      if (round != 0 && (!progress || round == kMaxRounds))
        break;
      if (!rewriteUnit(rewriter_, body, module_.rules.phases[phase::Optimise], settings_, context_,
                       reports))
        return false;
    }
    revealOps(function);
    return true;
  }

  Rewriter &rewriter_;
  Module &module_;
  Terms &terms_;
  Body &top_;
  Block contents_;
  const binary::Origin &origin_;
  Environment environment_;
  PhaseSettings settings_;
  Context context_;
  Variables variables_, privates_;
};

} // namespace

bool optimiseModule(Rewriter &rewriter, Module &module, Op spirvModule,
                    const binary::Origin &origin, const RuleControl *control, Reports &reports) {
  try {
    return Optimiser(rewriter, module, spirvModule, origin).run(control, reports);
  } catch (binary::Fault &fault) {
    reports.push_back({Severity::Error, fault.location, std::move(fault.message)});
  } catch (text::SyntaxError &error) {
    reports.push_back({Severity::Error, error.location, std::move(error.message)});
  }
  return false;
}

} // namespace spirule
