// Runs alias unification on a module, and answers the rules' questions about the analysis.
#include "spirv/aliases/Unify.h"

#include "spirv/aliases/Analysis.h"
#include "spirv/binary/Assembler.h"
#include "spirv/binary/Dialect.h"
#include "spirv/requirements/Target.h"

#include "generated/rules/aliases/Accesses.h"
#include "generated/rules/aliases/Places.h"
#include "generated/rules/aliases/Unify.h"

#include <algorithm>
#include <unordered_set>

namespace spirule {
namespace {

using aliases::Analysis;
using aliases::View;
using binary::nameIn;

const Analysis &analysisOf(const Rewriter &rewriter) {
  return *static_cast<const Analysis *>(rewriter.analysis);
}

class Unifier {
public:
  Unifier(Rewriter &rewriter, Module &module, Op holder)
      : rewriter_(rewriter), module_(module), terms_(module.terms), holder_(holder),
        aliased_(terms_.string("aliased")) {}

  bool run(const PhaseSettings &settings, Reports &reports) {
    Body &top = module_.top;
    Block block = top.entry(top.regions(holder_)[0]);
    Term attrs = top[holder_].attrs;
    analysis_.usesVulkanMemoryModel =
        numberAt(attrs, key::memory_model) == enumerant::MemoryModel_Vulkan;
    for (Op op : top.ops(block))
      if (top.kind(op) == op::spirv_GlobalVariable) {
        addVariable(top[op]);
      } else if (top.kind(op) == op::spirv_module) {
        reports.push_back({Severity::Error, top[op].location,
                           "aliases cannot be unified in a spirv.module that holds another"});
        return false;
      }
    if (analysis_.views.empty())
      return true;
    Vec<uint32_t> units;
    for (Op op : top.ops(block))
      if (top.kind(op) == node::Unit) {
        units.push(top.type(op).id);
        aliases::findUses(rewriter_, *module_.unit(op).body, analysis_);
      } else if (top.kind(op) >= node::FirstOp && top.kind(op) != op::spirv_EntryPoint) {
        pinMentioned(top[op]);
      }

    rewriter_.body = &top;
    Attribute target =
        settings.target ? settings.target : spirv::targetInside(rewriter_, attrs, {});
    rewriter_.setTarget(target);
    for (aliases::Group &group : analysis_.groups) {
      if (group.views.size() == 1)
        continue;
      if (std::string obstacle = chooseCanonical(rewriter_, analysis_, group, !target);
          !group.canonical)
        reports.push_back({Severity::Warning, analysis_.views[group.views[0]].location,
                           "the " + std::to_string(group.views.size()) + " variables of set " +
                               std::to_string(group.set) + ", binding " +
                               std::to_string(group.binding) + " are not unified: " + obstacle});
    }
    if (numberAt(attrs, key::addressing_model).value_or(0) == enumerant::AddressingModel_Logical)
      dropIdleAliased();
    auto changes = [](const aliases::Group &group) { return static_cast<bool>(group.canonical); };
    if (std::none_of(analysis_.groups.begin(), analysis_.groups.end(), changes))
      return true;

    declareCapabilities();
    PhaseSettings own{
        .options = {}, .target = target, .analysis = &analysis_, .control = settings.control};
    bool done =
        runPhase(rewriter_, module_, module_.rules.phases[phase::UnifyAliases], own, reports);
    rewriter_.analysis = nullptr;
    for (uint32_t unit : units)
      done = done && removeViewPointers(*module_.units[unit].body, reports);
    return done;
  }

private:
  std::optional<Int> numberAt(Term attrs, Str key) const {
    return binary::numberIn(terms_, terms_.lookup(attrs, key));
  }

  void addVariable(const Node &variable) {
    auto set = numberAt(variable.attrs, key::descriptor_set),
         binding = numberAt(variable.attrs, key::binding);
    Type type = binary::typeIn(terms_, terms_.lookup(variable.attrs, key::spirv_type));
    auto pointer = terms_.as<PointerType>(type);
    if (!set || !binding || !pointer) {
      otherAliased_ += terms_.lookup(variable.attrs, aliased_) ? 1 : 0;
      return;
    }
    auto slot = uint64_t{static_cast<uint32_t>(*set)} << 32 | static_cast<uint32_t>(*binding);
    auto [group, isNew] = groupsBySlot_.try_emplace(slot, analysis_.groups.size());
    if (isNew)
      analysis_.groups.push_back({static_cast<uint32_t>(*set), static_cast<uint32_t>(*binding)});
    Type block = pointer->pointee;
    if (terms_.is<ArrayType>(block) || terms_.is<RuntimeArrayType>(block))
      block = aliases::partOf(rewriter_, block, 0);
    Str name = nameIn(terms_, terms_.lookup(variable.attrs, key::sym_name));
    auto index = static_cast<uint32_t>(analysis_.views.size());
    analysis_.viewsByName[name.id] = index;
    analysis_.groups[group->second].views.push_back(index);
    analysis_.views.push_back(
        {name, variable.attrs, variable.location, group->second, type, block});
    if (terms_.lookup(variable.attrs, key::spirv_initializer) ||
        terms_.lookup(variable.attrs, key::linkage_attributes))
      pin(analysis_.views.back(), "it has an initialiser or is linked");
  }

  static void pin(View &view, const char *why) {
    view.used = true;
    view.pin = aliases::Pin::Variable;
    view.whyPinned = why;
  }

  void pinMentioned(const Node &op) {
    // The writer mends what debug information says of a variable that is gone.
    if (binary::describesSource(terms_.text(nameIn(terms_, terms_.lookup(op.attrs, key::raw_set)))))
      return;
    auto mention = [&](Attribute attr) {
      if (View *view = terms_.is<SymbolAttr>(attr) ? analysis_.find(nameIn(terms_, attr)) : nullptr)
        pin(*view, "another declaration refers to it");
    };
    mention(terms_.lookup(op.attrs, key::spirv_initializer));
    for (Str key : {key::raw_items, key::constituents, key::other_decorations})
      for (Attribute item : binary::elementsIn(terms_, terms_.lookup(op.attrs, key))) {
        mention(item);
        for (Attribute inner : binary::elementsIn(terms_, item))
          mention(inner);
      }
  }

  /// One buffer may be bound at two bindings, so Aliased can go only if nothing else that is used
  /// has it.
  void dropIdleAliased() {
    uint32_t count = otherAliased_;
    for (const aliases::Group &group : analysis_.groups) {
      uint32_t used = 0;
      for (uint32_t index : group.views) {
        const View &view = analysis_.views[index];
        used += view.used && terms_.lookup(group.canonical ? group.canonical : view.attrs, aliased_)
                    ? 1
                    : 0;
      }
      count += group.canonical ? std::min(used, 1U) : used;
    }
    if (count > 1)
      return;
    for (aliases::Group &group : analysis_.groups) {
      View &first = analysis_.views[group.views[0]];
      if (group.views.size() == 1 && terms_.lookup(first.attrs, aliased_)) {
        group.canonical = first.attrs;
        first.isTwin = true;
      }
      group.canonical = terms_.with(group.canonical, aliased_, {});
    }
  }

  void declareCapabilities() {
    Term &attrs = module_.top[holder_].attrs;
    auto vce = terms_.as<VceAttr>(terms_.lookup(attrs, key::vce_triple));
    if (!vce)
      return;
    Vec<Word> names;
    names.append(vce->capabilities.words());
    for (const aliases::Group &group : analysis_.groups)
      for (Int capability : group.capabilities) {
        Word name = toWord(
            terms_.string(grammar::findEnumerant(grammar::Kind::Capability, capability)->name()));
        if (std::count(names.begin(), names.end(), name) == 0)
          names.push(name);
      }
    attrs = terms_.with(attrs, key::vce_triple,
                        terms_.get(VceAttr{vce->version, Span<Word>(names), vce->extensions}));
  }

  /// Erases the ops that stood for the views' pointers, and what only they needed.
  bool removeViewPointers(Body &body, Reports &reports) {
    Vec<uint32_t> uses;
    uses.assignZeros(body.size());
    Vec<Op> standIns, idle;
    body.walk(body.top(), [&](Op op) {
      body.forEachUse(op, [&](Value value) { ++uses[value.id]; });
      if (OpKind kind = body.kind(op);
          kind == op::alias_place || kind == op::alias_blocks || kind == op::alias_twin)
        standIns.push(op);
    });
    for (Op op : standIns)
      if (uses[op.id] == 0)
        idle.push(op);
    while (!idle.empty()) {
      Op op = idle.pop();
      body.erase(op);
      for (Value operand : body.operands(op))
        if (--uses[operand.id] == 0 &&
            (module_.rules.traits[body.kind(operand)] & trait::Pure) != 0)
          idle.push(Op(operand));
    }
    for (Op op : standIns)
      if (body.kind(op) != node::Erased) {
        reports.push_back({Severity::Error, body[op].location,
                           "no rule rewrites a use of this pointer into an aliased resource"});
        return false;
      }
    body.sweep();
    return true;
  }

  Rewriter &rewriter_;
  Module &module_;
  Terms &terms_;
  Op holder_;
  Str aliased_;
  Analysis analysis_;
  std::unordered_map<uint64_t, uint32_t> groupsBySlot_;
  uint32_t otherAliased_ = 0;
};

/// The spirv.modules that are among the roots or under one, or else all.
Vec<Op> modulesIn(const Module &module, Span<Op> roots) {
  Vec<Op> found;
  auto visit = [&](Op op) {
    if (module.top.kind(op) == op::spirv_module)
      found.push(op);
  };
  if (roots.empty())
    module.top.walk(module.top.top(), visit);
  for (Op root : roots) {
    visit(root);
    for (Region region : module.top.regions(root))
      for (Block block : module.top.blocks(region))
        module.top.walk(block, visit);
  }
  return found;
}

} // namespace

bool unifyAliases(Rewriter &rewriter, Module &module, const PhaseSettings &settings,
                  Reports &reports) {
  Body &top = module.top;
  Vec<Value> copies, copiesBack;
  copies.assignZeros(top.size());
  // Each is taken out into a Module of its own, so that it costs no more for being one of many.
  for (Op holder : modulesIn(module, settings.roots)) {
    Module own(module.rules, module.terms);
    Op copy = copyOp(module, holder, own, copies, Functions::Moved);
    own.top.insertAfter(own.top.top(), copy);
    own.top.sweep();
    bool done = Unifier(rewriter, own, copy).run(settings, reports);
    rewriter.body = &top;
    copiesBack.assignZeros(own.top.size());
    top.insertAfter(
        holder, copyOp(own, own.top.firstOp(own.top.top()), module, copiesBack, Functions::Moved));
    top.erase(holder);
    if (!done)
      return false;
  }
  top.sweep();
  return true;
}

bool prim::CanonicalVariable(Rewriter &rewriter, Str name, Attribute &attrs) {
  const View *view = rewriter.analysis ? analysisOf(rewriter).find(name) : nullptr;
  attrs = view ? analysisOf(rewriter).groups[view->group].canonical : Term{};
  return static_cast<bool>(attrs);
}

bool prim::IsTwinView(Rewriter &rewriter, Str name) {
  return analysisOf(rewriter).find(name)->isTwin;
}

bool prim::SharesCells(Rewriter &rewriter, Str name) {
  const Analysis &analysis = analysisOf(rewriter);
  return analysis.groups[analysis.find(name)->group].sharesCells;
}

bool prim::UsesVulkanMemoryModel(Rewriter &rewriter) {
  return analysisOf(rewriter).usesVulkanMemoryModel;
}

List<Attribute> prim::DistinctAttributes(Rewriter &rewriter, List<Attribute> items) {
  Word *kept = rewriter.scratch(items.words().size());
  std::unordered_set<Word> seen;
  for (Word item : items.words())
    if (seen.insert(item).second)
      kept[seen.size() - 1] = item;
  return Span<Word>(kept, seen.size());
}

} // namespace spirule
