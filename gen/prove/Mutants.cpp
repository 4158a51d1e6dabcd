#include "Mutants.h"

#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TableGen/Error.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>

namespace spirule::prove {
namespace {

using gen::Syntax;

uint64_t hashOf(uint64_t seed, const std::string &text) {
  return llvm::xxh3_64bits(std::to_string(seed) + " " + text);
}

/// What a part of a rule may become.
struct Change {
  enum Kind : uint8_t { Other, Swap, OffByOne, NoGuard, NoAttribute, NoStep } kind;
  Syntax *part;
  Syntax becomes;
  std::string text;
};

bool isGuard(const Syntax &step) {
  return step.isForm("If") || step.isForm("Unless") || step.isForm("Is");
}

bool isKey(const Syntax &argument) {
  return argument.isForm("MoreAttrs") || argument.isForm("OtherAttrs") ||
         (argument.decl && argument.decl->as<gen::Attr>());
}

bool bindsNothing(const Syntax &syntax) {
  return (syntax.kind == Syntax::Wild || syntax.name.empty()) &&
         std::ranges::all_of(syntax.args, bindsNothing);
}

class Mutator {
public:
  Mutator(const gen::Model &model, uint64_t seed) : model_(model), seed_(seed) {}

  /// Says what it did. Nothing if the rule has no part to change.
  std::string mutate(gen::Rule &rule) {
    Syntax steps{.kind = Syntax::Call, .decl = model_.byName.at("Do"), .args = rule.stepSyntax};
    for (Syntax &argument : rule.match.args)
      collect(argument, true);
    collect(steps, false);
    if (changes_.empty())
      return "";
    // Each kind is as likely as any other.
    Change &chosen = *std::ranges::min_element(changes_, {}, [&](const Change &change) {
      return std::pair(hashOf(seed_, std::to_string(change.kind)), hashOf(seed_, change.text));
    });
    *chosen.part = chosen.becomes;
    rule.stepSyntax = steps.args;
    return chosen.text;
  }

private:
  void propose(Change::Kind kind, Syntax &part, Syntax becomes, const std::string &context = "") {
    std::string text = "`" + part.str() + "` becomes `" + becomes.str() + "`" + context;
    changes_.push_back({kind, &part, std::move(becomes), text});
  }

  void proposeWithout(Change::Kind kind, Syntax &whole, size_t index) {
    Syntax shorter = whole;
    shorter.args.erase(shorter.args.begin() + static_cast<ptrdiff_t>(index));
    changes_.push_back({kind, &whole, std::move(shorter),
                        "`" + whole.args[index].str() + "` is dropped" +
                            (whole.isForm("Do") ? "" : " from a `" + whole.decl->name + "`")});
  }

  static bool areAlike(const gen::Decl &a, const gen::Decl &b) {
    if (const auto *op = a.as<gen::Op>(), *other = b.as<gen::Op>(); op && other)
      return op->dialect == other->dialect &&
             std::ranges::equal(op->slots, other->slots,
                                [](const gen::Slot &x, const gen::Slot &y) {
                                  return x.role == y.role && x.arity == y.arity &&
                                         x.pattern.decl == y.pattern.decl;
                                });
    if (const auto *function = a.as<gen::Function>(), *other = b.as<gen::Function>();
        function && other)
      return function->file == other->file && function->builds == other->builds &&
             function->view == other->view && function->params == other->params &&
             function->result == other->result;
    return a.as<gen::Enumerant>() && b.as<gen::Enumerant>() &&
           a.as<gen::Enumerant>()->sort == b.as<gen::Enumerant>()->sort;
  }

  /// Swapping their operands changes nothing.
  bool commutes(const gen::Decl &decl) const {
    static const std::set<std::string> names = {"Add",    "Mul",      "Min",     "Max",
                                                "BitAnd", "BitOr",    "BitXor",  "Union",
                                                "Has",    "MulHighS", "MulHighU"};
    const auto *op = decl.as<gen::Op>();
    return op ? (op->traits & model_.named<gen::Trait>("Commutes")->mask) != 0
              : names.count(decl.name) != 0;
  }

  void proposeOther(Syntax &part, const std::string &context) {
    Syntax other = part;
    for (const auto &decl : model_.decls)
      if (decl.get() != part.decl && areAlike(*part.decl, *decl) &&
          (other.decl == part.decl || hashOf(seed_, decl->name) < hashOf(seed_, other.decl->name)))
        other.decl = decl.get();
    if (other.decl != part.decl)
      propose(Change::Other, part, other, context);
  }

  void proposeSwaps(Syntax &call) {
    const auto *function = call.decl->as<gen::Function>();
    bool hasOrder = call.isForm("List") || call.isForm("Cond") ||
                    ((function || call.decl->as<gen::Op>()) && !commutes(*call.decl));
    for (size_t i = call.isForm("Cond") ? 1 : 0; hasOrder && i + 1 < call.args.size(); ++i) {
      const Syntax &a = call.args[i], &b = call.args[i + 1];
      if (a.str() == b.str() || isKey(a) || isKey(b) ||
          (function &&
           (i + 1 >= function->params.size() || function->params[i] != function->params[i + 1])))
        continue;
      Syntax swapped = call;
      std::swap(swapped.args[i], swapped.args[i + 1]);
      propose(Change::Swap, call, swapped);
    }
  }

  void proposeDrops(Syntax &call, bool inPattern) {
    for (size_t i = 0; i < call.args.size(); ++i) {
      const Syntax &argument = call.args[i];
      bool isStep =
          (call.isForm("Do") && i + 1 < call.args.size()) || (call.isForm("When") && i > 0);
      bool isCondition = (call.isForm("If") || call.isForm("Unless") || call.isForm("And")) &&
                         call.args.size() > 1;
      if ((isStep && isGuard(argument)) || isCondition)
        proposeWithout(Change::NoGuard, call, i);
      else if (isStep && bindsNothing(argument))
        proposeWithout(Change::NoStep, call, i);
      else if (!inPattern && call.decl->as<gen::Op>() && isKey(argument))
        proposeWithout(Change::NoAttribute, call, i);
    }
  }

  void collect(Syntax &part, bool inPattern, const std::string &context = "") {
    if (part.decl && part.decl->name == "Refuse")
      return;
    if (part.kind == Syntax::Number && part.number != INT64_MIN && part.number != INT64_MAX) {
      Syntax other = part;
      other.number += (hashOf(seed_, "up") & 1) != 0 ? 1 : -1;
      propose(Change::OffByOne, part, other, context);
    }
    // In a pattern, another op or enumerant only makes the rule one of its siblings.
    if (part.decl && !inPattern)
      proposeOther(part, part.args.empty() ? context : "");
    if (inPattern && part.kind != Syntax::Wild && !isKey(part) && !part.isForm("Rest"))
      propose(Change::NoGuard, part, {.name = part.name.empty() ? part.outerName : part.name},
              context);
    if (part.kind == Syntax::Call) {
      proposeSwaps(part);
      proposeDrops(part, inPattern);
    }
    for (size_t i = 0; i < part.args.size(); ++i) {
      bool isPattern = inPattern || (i == 1 && (part.isForm("Is") || part.isForm("Matches")));
      collect(part.args[i], isPattern, part.isForm("Do") ? "" : " in `" + part.str() + "`");
    }
  }

  const gen::Model &model_;
  uint64_t seed_;
  std::vector<Change> changes_;
};

/// Empty if the mutant passes.
std::string fateOf(const Theory &theory, const Request &request, Cache &cache) {
  std::vector<Finding> findings = survey(theory, request, cache);
  if (findings.empty())
    return "undecided";
  for (const Finding &finding : findings)
    if (finding.fails())
      return finding.text.substr(0, finding.text.find('\n')) +
             (finding.rule->name == request.mutated ? "" : ", in " + finding.rule->name);
  return "";
}

} // namespace

void tryMutants(const Sources &sources, const std::vector<Finding> &findings, Request request,
                Cache &cache, uint64_t first, uint64_t count) {
  std::vector<const gen::Rule *> rules;
  for (const Finding &finding : findings)
    if (finding.status == Finding::Proved)
      rules.push_back(finding.rule);
  llvm::SrcMgr.setDiagHandler([](const llvm::SMDiagnostic &, void *) {});
  std::map<std::string, size_t> tally;
  std::string survivors;
  for (uint64_t seed = first; seed < first + count; ++seed) {
    std::ranges::sort(rules, {}, [&](const gen::Rule *rule) { return hashOf(seed, rule->name); });
    std::string change, fate;
    for (size_t i = 0; change.empty() && i < rules.size(); ++i) {
      request.mutated = rules[i]->name;
      Theory theory;
      bool isAccepted = sources.read(theory, [&](gen::Model &model) {
        for (gen::Rule *rule : model.all<gen::Rule>())
          if (rule->name == request.mutated)
            change = Mutator(model, seed).mutate(*rule);
      });
      if (change.empty())
        continue;
      change = placeOf(*rules[i]) + ": " + change;
      fate = isAccepted ? fateOf(theory, request, cache) : "rejected";
    }
    std::string line = "seed " + std::to_string(seed) + ": " + change + "\n";
    std::fprintf(stderr, "%s  %s\n", line.c_str(), fate.empty() ? "passes" : fate.c_str());
    ++tally[fate.starts_with("error") ? "rejected" : fate.substr(0, fate.find(':'))];
    survivors += fate.empty() ? line : fate == "undecided" ? "undecided: " + line : "";
  }
  std::printf("%s%" PRIu64
              " mutants: %zu refuted, %zu unproved, %zu rejected, %zu undecided, %zu still pass\n",
              survivors.c_str(), count, tally["refuted"], tally["unproved"], tally["rejected"],
              tally["undecided"], tally[""]);
}

} // namespace spirule::prove
