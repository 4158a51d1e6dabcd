#include "Fingerprints.h"

#include "llvm/Support/xxhash.h"

namespace spirule::prove {
namespace {

void addText(Digest &digest, std::string_view text) { digest.add(llvm::xxh3_64bits(text)); }

void addName(Digest &digest, const gen::Decl *decl) {
  addText(digest, decl ? decl->name : "");
  if (const auto *attr = decl ? decl->as<gen::Attr>() : nullptr) {
    addText(digest, attr->key + " " + attr->storage + " " + attr->holds->name);
    for (int64_t number :
         {attr->fallback, int64_t{attr->width}, int64_t{attr->required}, int64_t{attr->inherent}})
      digest.add(number);
    for (const gen::Enumerant *enumerant : attr->holds->enumerants)
      digest.add(enumerant->value);
  } else if (const auto *ctor = decl ? decl->as<gen::Ctor>() : nullptr) {
    addText(digest, gen::joined(ctor->fieldNames));
  }
}

} // namespace

void Fingerprints::add(Digest &digest, const gen::Expr *expr) {
  auto [place, isNew] = places_.try_emplace(expr, places_.size());
  digest.add(place->second);
  if (!isNew || !expr)
    return;
  // The ids of ops and constructors move with any new file.
  bool isId = expr->kind == gen::Expr::Literal && expr->decl && !expr->decl->as<gen::Enumerant>();
  digest.add(expr->args.size() << 8 | expr->kind);
  digest.add(isId ? 0 : expr->number);
  addName(digest, expr->sort);
  addName(digest, expr->decl);
  addText(digest, expr->text);
  for (const gen::Expr *arg : expr->args)
    add(digest, arg);
}

void Fingerprints::add(Digest &digest, const std::vector<gen::Test> &tests) {
  digest.add(tests.size());
  for (const gen::Test &test : tests) {
    digest.add(test.values.size() * 2 + (test.negated ? 1 : 0));
    add(digest, test.subject);
    for (const gen::Expr *value : test.values)
      add(digest, value);
  }
}

void Fingerprints::add(Digest &digest, const gen::Rule &rule) {
  places_.clear();
  const RuleInfo &info = theory_.info(rule);
  addText(digest, info.key + " " + rule.file->stem);
  addName(digest, rule.head);
  addName(digest, rule.group);
  for (size_t number : {size_t{info.role}, size_t{info.exemption != nullptr},
                        size_t{info.isUntried()}, size_t{info.keepsPromises}, rule.steps.size()})
    digest.add(number);
  add(digest, rule.tests);
  for (const gen::Step &step : rule.steps)
    add(digest, step.expr);
}

void Fingerprints::add(Digest &digest, const gen::Op &op) {
  places_.clear();
  addText(digest, op.mnemonic + " " + op.availability);
  digest.add(op.traits);
  for (const gen::Slot &slot : op.slots) {
    digest.add(slot.typeClass << 8 | slot.role << 4 | slot.arity);
    add(digest, slot.fixedType);
  }
  for (const gen::Attr *attr : op.attrs)
    addName(digest, attr);
  add(digest, op.constraints);
  for (const gen::Expr *part : {op.resultType, op.means, op.undefined, op.poison})
    add(digest, part);
  for (const gen::Function *byOp : {theory_.meaning, theory_.laneMeaning, theory_.lanePoison,
                                    theory_.obligation, theory_.fastMathOf, theory_.instance})
    for (const gen::Rule *rule : theory_.casesFor(byOp, &op))
      add(digest, *rule);
}

Digest Fingerprints::of(const gen::Decl &decl) {
  if (auto found = known_.find(&decl); found != known_.end())
    return found->second;
  Digest digest;
  addName(digest, &decl);
  if (const auto *op = decl.as<gen::Op>()) {
    add(digest, *op);
  } else if (const auto *phase = decl.as<gen::Phase>()) {
    addName(digest, phase->types);
    addName(digest, phase->admits);
    for (const gen::Dialect *target : phase->targets)
      addName(digest, target);
    for (const auto *groups : {&phase->groups, &phase->helpers, &phase->cases})
      for (const gen::Group *group : *groups)
        addName(digest, group);
  } else {
    digest.add(decl.as<gen::Function>() && decl.as<gen::Function>()->cached ? 1 : 0);
    for (const gen::Rule *rule : theory_.model.rules(&decl))
      add(digest, *rule);
  }
  if (auto question = theory_.questions.find(&decl); question != theory_.questions.end())
    for (int64_t answer : question->second)
      digest.add(answer);
  if (auto needs = theory_.optionNeeds.find(&decl); needs != theory_.optionNeeds.end())
    digest.add(needs->second);
  return known_[&decl] = digest;
}

Digest Fingerprints::basisOf(const Goal &goal, const std::vector<std::string> &consulted) {
  std::lock_guard lock(mutex_);
  Digest digest;
  auto addDecl = [&](const gen::Decl &decl) {
    digest.add(of(decl).high);
    digest.add(of(decl).low);
  };
  digest.add(program_);
  add(digest, *goal.rule);
  if (goal.claim)
    add(digest, *goal.claim);
  for (const std::vector<const gen::Phase *> &phases : goal.phases)
    for (const gen::Phase *phase : phases)
      addDecl(*phase);
  if (const auto *trait = goal.rule->head->as<gen::Trait>())
    for (const auto &[id, op] : theory_.ops)
      if ((op->traits & trait->mask) != 0)
        addDecl(*op);
  for (const std::string &name : consulted) {
    auto found = theory_.model.byName.find(name);
    if (found == theory_.model.byName.end())
      return {};
    auto other = goal.standIns.find(found->second->as<gen::Function>());
    addDecl(other == goal.standIns.end() ? *found->second
                                         : *static_cast<const gen::Decl *>(other->second));
  }
  return digest;
}

} // namespace spirule::prove
