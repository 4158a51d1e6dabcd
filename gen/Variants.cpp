// `EitherOrder`, and an `Or` whose alternatives bind the same names, make several rules of one. So
// a later test that fails leads to the next way to match.
#include "RuleAnalyses.h"

#include <algorithm>

namespace spirule::gen {
namespace {

constexpr size_t kMostVariants = 64;
using Names = std::set<std::string>;

/// Calls `visit(name, isBare)` for each `$name` in the syntax, but for those in `skipped`.
template <class Visit> void forEachName(const Syntax &syntax, const Syntax *skipped, Visit visit) {
  if (&syntax == skipped)
    return;
  for (const std::string &name : {syntax.name, syntax.outerName})
    if (!name.empty())
      visit(name, syntax.kind == Syntax::Wild);
  for (const Syntax &argument : syntax.args)
    forEachName(argument, skipped, visit);
}

Names namesIn(const Syntax &syntax) {
  Names names;
  forEachName(syntax, nullptr, [&](const std::string &name, bool) { names.insert(name); });
  return names;
}

bool isOrder(const Syntax &argument) { return argument.isForm("EitherOrder"); }

/// Finds the first choice in a rule, which is its pattern and then its steps.
class Chooser {
public:
  explicit Chooser(std::vector<Syntax> &rule) : rule_(rule) {}

  Syntax *find() {
    Syntax *found = search(rule_[0]);
    for (size_t i = 1; !found && i < rule_.size(); ++i)
      if (Syntax &step = rule_[i]; step.isForm("Is") && step.args.size() == 2)
        found = search(step.args[1]);
      else
        bound_.insert(step.name);
    return found;
  }

private:
  Syntax *search(Syntax &pattern) {
    bound_.insert({pattern.name, pattern.outerName});
    if (std::ranges::any_of(pattern.args, isOrder))
      return &pattern;
    if (pattern.isForm("Or") && (bindsForLater(pattern) || holdsOrder(pattern)))
      return &pattern;
    if (pattern.isForm("Or") || pattern.isForm("Not"))
      return nullptr;
    for (Syntax &part : pattern.args)
      if (Syntax *found = search(part))
        return found;
    return nullptr;
  }

  static bool holdsOrder(const Syntax &pattern) {
    return isOrder(pattern) ||
           (!pattern.isForm("Not") && std::ranges::any_of(pattern.args, holdsOrder));
  }

  /// Whether the alternatives bind a name that the rest of the rule uses, and does not bind itself.
  bool bindsForLater(const Syntax &choice) const {
    Names used, rebound;
    for (const Syntax &part : rule_)
      forEachName(part, &choice, [&](const std::string &name, bool bare) {
        (bare ? used : rebound).insert(name);
      });
    bool binds = false;
    for (const std::string &name : used) {
      auto has = [&](const Syntax &option) { return namesIn(option).contains(name); };
      if (bound_.contains(name) || rebound.contains(name) || std::ranges::none_of(choice.args, has))
        continue;
      if (!std::ranges::all_of(choice.args, has))
        throw Mistake{"`$" + name + "` is used later, so each alternative of `Or` must bind it"};
      binds = true;
    }
    return binds;
  }

  std::vector<Syntax> &rule_;
  Names bound_;
};

std::vector<Syntax> optionsOf(const Model &model, Syntax choice) {
  std::vector<Syntax> options;
  if (std::erase_if(choice.args, isOrder) == 0) {
    for (const Syntax &option : choice.args) {
      options.push_back(choice);
      options.back().decl = model.named<Form>("And");
      options.back().args = {option};
    }
    return options;
  }
  const auto *op = choice.decl ? choice.decl->as<Op>() : nullptr;
  if (!op || (op->traits & model.named<Trait>("Commutes")->mask) == 0)
    throw Mistake{"`EitherOrder` needs an op with the trait `Commutes`, which `" + choice.str() +
                  "` is not"};
  options = {choice};
  std::vector<Syntax *> operands;
  for (Syntax &argument : choice.args)
    if (!argument.isForm("OtherAttrs") && !(argument.decl && argument.decl->as<Attr>()))
      operands.push_back(&argument);
  if (operands.size() == 2 && operands[0]->str() != operands[1]->str()) {
    std::swap(*operands[0], *operands[1]);
    options.push_back(choice);
  }
  return options;
}

void expand(const Model &model, std::vector<Syntax> rule, std::vector<std::vector<Syntax>> &done) {
  Syntax *choice = Chooser(rule).find();
  if (!choice) {
    done.push_back(std::move(rule));
    if (done.size() > kMostVariants)
      throw Mistake{"it has more than " + std::to_string(kMostVariants) +
                    " ways to match; make a function of a part"};
    return;
  }
  for (const Syntax &option : optionsOf(model, *choice)) {
    *choice = option;
    expand(model, rule, done);
  }
}

} // namespace

std::vector<Rule *> expandVariants(Model &model, Rule &rule) {
  std::vector<Syntax> whole = {rule.match};
  whole.insert(whole.end(), rule.stepSyntax.begin(), rule.stepSyntax.end());
  std::vector<std::vector<Syntax>> ways;
  expand(model, std::move(whole), ways);
  std::vector<Rule *> variants;
  for (std::vector<Syntax> &way : ways) {
    Rule *variant = &rule;
    if (!variants.empty()) {
      variant = static_cast<Rule *>(model.decls.emplace_back(std::make_unique<Rule>()).get());
      variant->name = rule.name;
      variant->file = rule.file;
      variant->line = rule.line;
      variant->places = rule.places;
      variant->classes = rule.classes;
      variant->over = rule.over;
      variant->under = rule.under;
      variant->group = rule.group;
      variant->isDefault = rule.isDefault;
      variant->original = &rule;
    }
    variant->variant = variants.size();
    variant->hasVariants = ways.size() > 1;
    variant->match = std::move(way[0]);
    variant->stepSyntax.assign(way.begin() + 1, way.end());
    variants.push_back(variant);
  }
  return variants;
}

} // namespace spirule::gen
