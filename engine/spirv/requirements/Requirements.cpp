// A module's header from its needs: the search for the lowest version, and the models.
#include "spirv/requirements/Requirements.h"

#include "generated/grammar/SPIRVGrammar.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/prelude/Builtin.h"
#include "generated/rules/requirements/Models.h"
#include "generated/rules/requirements/Stated.h"
#include "spirv/grammar/Grammar.h"
#include "spirv/requirements/Interfaces.h"
#include "spirv/requirements/Needs.h"
#include "spirv/requirements/Solver.h"

#include <algorithm>

namespace spirule::spirv {
namespace {

constexpr uint32_t kMajorVersion = 0x10000;

Block contents(const Module &module, Op holder) {
  return module.top.entry(module.top.regions(holder)[0]);
}

/// The needs of a module's own ops and, if asked, of its functions, in their order.
Requirements collectContents(Collector &collector, Module &module, Op holder, bool withFunctions) {
  Requirements requirements;
  collector.restart();
  Block block = contents(module, holder);
  if (!block)
    return requirements;
  for (Op op : module.top.ops(block)) {
    if (module.top.kind(op) != node::Unit)
      collector.collectOp(module.top, op, requirements);
    else if (Body *body = module.unit(op).body.get(); body && withFunctions)
      collector.collect(*body, requirements);
  }
  return requirements;
}

Attribute vceOf(Terms &terms, Int version, Span<Word> capabilities, Span<Word> extensions) {
  Vec<Word> names;
  for (Word capability : capabilities)
    names.push(toWord(terms.string(capabilityName(capability))));
  return terms.get(VceAttr{version, Span<Word>(names), extensions});
}

/// Chooses the models for what has been declared so far, and meets their own needs.
bool requireModels(Rewriter &rewriter, Solver &solver, const Node &holder, binary::Header &header) {
  Terms &terms = rewriter.terms;
  Term declared = solver.closure(), forAddressing, forMemory;
  Int addressing = 0, memory = 0;
  hook::AddressingFor(rewriter, holder.attrs, declared, addressing);
  hook::MemoryModelFor(rewriter, holder.attrs, declared, memory);
  hook::EnumerantNeeds(rewriter, terms.get(EnumAttr{enumeration::AddressingModel, addressing}),
                       forAddressing);
  hook::EnumerantNeeds(rewriter, terms.get(EnumAttr{enumeration::MemoryModel, memory}), forMemory);
  header.addressingModel = static_cast<uint32_t>(addressing);
  header.memoryModel = static_cast<uint32_t>(memory);
  return solver.require({forAddressing, node::None, holder.location}) &&
         solver.require({forMemory, node::None, holder.location});
}

/// Without an entry point, a module is a library.
bool requireLinkage(Rewriter &rewriter, Requirements &requirements, Location location,
                    Reports &reports) {
  if (std::any_of(requirements.begin(), requirements.end(), [](const Requirement &requirement) {
        return requirement.op == op::spirv_EntryPoint ||
               requirement.op == op::spirv_ARM_GraphEntryPoint;
      }))
    return true;
  Term linkage = rewriter.terms.get(NeedCapability{enumerant::Capability_Linkage});
  requirements.push({linkage, node::None, location});
  if (meets(rewriter, linkage))
    return true;
  reports.push_back({Severity::Error, location,
                     "the module has no entry point, so it needs capability Linkage, which the "
                     "target lacks"});
  return false;
}

/// Keeps what a spirv.module says that it requires, where no rule could tell otherwise.
void requireStated(Rewriter &rewriter, const Node &holder, Requirements &requirements) {
  Terms &terms = rewriter.terms;
  auto stated = terms.as<VceAttr>(terms.lookup(holder.attrs, key::vce_triple));
  for (Str name : stated ? stated->capabilities : List<Str>()) {
    const grammar::Entry *entry =
        grammar::findEnumerant(grammar::Kind::Capability, terms.text(name));
    if (bool known = false;
        !entry || (hook::IsAccountedFor(rewriter, entry->number, known) && known))
      continue;
    if (Term need = terms.get(NeedCapability{entry->number}); meets(rewriter, need))
      requirements.push({need, node::None, holder.location});
  }
}

bool solve(Rewriter &rewriter, const Node &holder, Attribute target, Requirements &requirements,
           binary::Header &header, Reports &reports) {
  Terms &terms = rewriter.terms;
  rewriter.setTarget(target);
  requireStated(rewriter, holder, requirements);
  if (!requireLinkage(rewriter, requirements, holder.location, reports))
    return false;
  Solver solver(rewriter, Solver::Style::Least, requirements);
  for (Int version = 0;; ++version) {
    bool solved = solver.attempt(version) && requireModels(rewriter, solver, holder, header) &&
                  solver.finish();
    rewriter.releaseScratch();
    if (solved) {
      header.version = kMajorVersion | static_cast<uint32_t>(version) << 8;
      header.capabilities.clear();
      header.extensions.clear();
      for (Word capability : solver.capabilities())
        header.capabilities.push(static_cast<uint32_t>(capability));
      for (Word extension : solver.extensions())
        header.extensions.push(fromWord<Str>(extension));
      std::sort(header.capabilities.begin(), header.capabilities.end());
      std::sort(header.extensions.begin(), header.extensions.end(),
                [&](Str a, Str b) { return terms.text(a) < terms.text(b); });
      return true;
    }
    if (version >= solver.targetVersion()) {
      reports.push_back(solver.failure());
      return false;
    }
  }
}

} // namespace

bool solveHeader(Collector &collector, Module &module, Op holder, Attribute target,
                 const Requirements &functions, binary::Header &header, Reports &reports) {
  Requirements requirements = collectContents(collector, module, holder, false);
  requirements.append(functions);
  return solve(collector.rewriter(), module.top[holder], target, requirements, header, reports);
}

bool completeModule(Rewriter &rewriter, Module &module, Op spirvModule, Attribute target,
                    Reports &reports) {
  Terms &terms = module.terms;
  Collector collector(rewriter);
  Requirements requirements = collectContents(collector, module, spirvModule, true);
  binary::Header header;
  if (!solve(rewriter, module.top[spirvModule], target, requirements, header, reports))
    return false;

  Int version = header.version >> 8 & 0xFF;
  Vec<Word> capabilities, extensions;
  for (uint32_t capability : header.capabilities)
    capabilities.push(capability);
  for (Str extension : header.extensions)
    extensions.push(toWord(extension));
  Term &attrs = module.top[spirvModule].attrs;
  attrs = terms.with(attrs, key::vce_triple, vceOf(terms, version, capabilities, extensions));
  attrs = terms.with(attrs, key::addressing_model,
                     terms.get(EnumAttr{enumeration::AddressingModel, header.addressingModel}));
  attrs = terms.with(attrs, key::memory_model,
                     terms.get(EnumAttr{enumeration::MemoryModel, header.memoryModel}));
  fixInterfaces(module, spirvModule, version);
  return true;
}

bool updateVce(Rewriter &rewriter, Module &module, Op spirvModule, Attribute target,
               Reports &reports) {
  Collector collector(rewriter);
  Requirements requirements = collectContents(collector, module, spirvModule, true);
  collector.collectOp(module.top, spirvModule, requirements);
  rewriter.setTarget(target);
  Solver solver(rewriter, Solver::Style::AsMLIR, requirements);
  if (!solver.attempt(solver.targetVersion()) || !solver.finish()) {
    reports.push_back(solver.failure());
    return false;
  }
  Vec<Word> capabilities = solver.capabilities();
  addImplied(capabilities);
  Term &attrs = module.top[spirvModule].attrs;
  attrs =
      module.terms.with(attrs, key::vce_triple,
                        vceOf(module.terms, solver.version(), capabilities, solver.extensions()));
  return true;
}

} // namespace spirule::spirv
