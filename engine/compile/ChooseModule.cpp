// Which modules of a file are compiled.
#include "compile/Compilation.h"
#include "compile/Diagnostics.h"
#include "generated/ops/Builtin.h"
#include "generated/ops/GPU.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule {
namespace {

class Search {
public:
  explicit Search(Compilation &compilation)
      : rewriter_(compilation.rewriter), top_(compilation.module.top) {
    visit(top_.top(), {});
  }

  std::vector<Candidate> found;

private:
  /// Tells whether the block holds a function.
  bool visit(Block block, Attribute outer) {
    bool hasFunction = false;
    for (Op op : top_.ops(block)) {
      OpKind kind = top_.kind(op);
      hasFunction |= kind == node::Unit;
      if ((rewriter_.rules.traits[kind] & trait::ModuleLike) == 0)
        continue;
      const Terms &terms = rewriter_.terms;
      Attribute target = spirv::targetInside(rewriter_, top_[op].attrs, outer);
      Str name = rewriter_.readTerm(terms.lookup(top_[op].attrs, key::sym_name), Storage::Str);
      Block inner = top_.entry(top_.regions(op)[0]);
      if ((inner && visit(inner, target)) || kind == op::spirv_module || kind == op::gpu_module)
        found.push_back({op, kind, terms.text(name), target});
    }
    return hasFunction;
  }

  Rewriter &rewriter_;
  const Body &top_;
};

std::string listOf(Span<Candidate> candidates) {
  constexpr size_t kMost = 12;
  std::string list;
  for (const Candidate &candidate : candidates.take(std::min(candidates.size(), kMost)))
    list.append(list.empty() ? "" : ", ")
        .append(candidate.name.empty() ? "one without a name" : "@")
        .append(candidate.name);
  if (candidates.size() > kMost)
    list += " and " + std::to_string(candidates.size() - kMost) + " more";
  return list;
}

/// Beside device code, plain functions are the host's, and a spirv.module is an earlier result.
std::vector<Candidate> mostWanted(const std::vector<Candidate> &candidates, const Body &top) {
  auto holdsOnlySpirv = [&](const Candidate &candidate) {
    bool hasFunction = false, hasSpirv = false;
    if (Block block = top.entry(top.regions(candidate.op)[0]))
      for (Op op : top.ops(block)) {
        hasFunction |= top.kind(op) == node::Unit;
        hasSpirv |= top.kind(op) == op::spirv_module;
      }
    return hasSpirv && !hasFunction;
  };
  std::vector<Candidate> wanted;
  for (OpKind kind : {op::gpu_module, op::spirv_module}) {
    for (const Candidate &candidate : candidates)
      if (candidate.kind == kind && !holdsOnlySpirv(candidate))
        wanted.push_back(candidate);
    if (!wanted.empty())
      return wanted;
  }
  return candidates;
}

} // namespace

std::vector<Candidate> chooseModules(Compilation &compilation) {
  Body &top = compilation.module.top;
  compilation.rewriter.body = &top;
  std::vector<Candidate> all = Search(compilation).found, named = all;
  std::string_view asked = compilation.options.module;
  asked.remove_prefix(asked.starts_with('@') ? 1 : 0);
  if (!asked.empty())
    std::erase_if(named, [&](const Candidate &candidate) { return candidate.name != asked; });
  std::vector<Candidate> wanted = mostWanted(named, top);

  if (all.empty())
    compilation.fail(0, "there is nothing to compile",
                     {"the input needs a gpu.module, a spirv.module or a func.func"});
  else if (named.empty())
    compilation.fail(top[all[0].op].location, "there is no module @" + std::string(asked) +
                                                  "; the input has " + listOf(all));
  else if (wanted.size() > 1 && !compilation.options.eachModule)
    compilation.fail(top[wanted[1].op].location,
                     "there are several modules: " + listOf(wanted) +
                         "; choose one with --module=NAME, or compile all with --output-dir=DIR");
  else
    return wanted;
  return {};
}

} // namespace spirule
