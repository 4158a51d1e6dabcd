// A path's choices, and what it must show.
#include "Path.h"

#include <algorithm>
#include <utility>

namespace spirule::prove {

Path::Path(Workspace &workspace)
    : usual(workspace.formulas), strict(workspace.formulas), workspace(workspace),
      f(workspace.formulas), data(workspace.data), theory_(workspace.theory),
      phases_(workspace.phases), hasResult_(f.truth(true)), within_(f.truth(true)),
      manner_{0, f.truth(false), f.constant(0)} {}

size_t Path::chooseFor(const gen::Decl *cause, size_t count) {
  workspace.choices.cause = cause;
  return dead_ || count == 1 ? 0 : workspace.choices.choose(count);
}

size_t Path::choose(size_t count) {
  ++dependencies_;
  return chooseFor(running_, count);
}

void Path::suppose(Bits fact) {
  ++dependencies_;
  dead_ |= fact->is(0);
  facts_.push_back(fact);
}

bool Path::decide(Bits condition) {
  if (condition->isConstant() || dead_)
    return condition->is(1);
  ++dependencies_;
  constexpr size_t kEither = 2;
  size_t implied = workspace.choices.recall([&]() -> size_t {
    Bits taken = f.all(facts_);
    for (bool answer : {true, false})
      if (workspace.solver.check(f.both(taken, answer ? f.invert(condition) : condition),
                                 Solver::Roughly) == Answer::Never)
        return answer ? 1 : 0;
    return kEither;
  });
  if (implied != kEither)
    return implied == 1;
  bool answer = choose(2) == 0;
  suppose(answer ? condition : f.invert(condition));
  return answer;
}

std::optional<size_t> Path::decideBelow(Data number, size_t limit) {
  if (!decide(f.lessU(number->bits, f.constant(limit))))
    return std::nullopt;
  if (number->bits->isConstant())
    return number->bits->number;
  size_t least = 0;
  while (least + 1 < limit) {
    size_t middle = (least + limit) / 2;
    (decide(f.lessU(number->bits, f.constant(middle))) ? limit : least) = middle;
  }
  return least;
}

void Path::forbid(Bits where, const std::string &what) {
  ++dependencies_;
  if (!where->is(0) && !skipping_)
    (inSource_ ? excuses_ : faults).push_back({where, what});
}

Bits Path::fresh(unsigned width) {
  ++dependencies_;
  return f.variable(variables_++, width);
}

Bits Path::premise() {
  std::vector<Bits> parts = facts_;
  for (const Fault &excuse : excuses_)
    parts.push_back(f.invert(excuse.where));
  return f.all(parts);
}

void Path::expectSameView(Data expected, Data given, const std::string &what) {
  Data view = lift(node(expected).type, given);
  if (!view) {
    dead_ = true;
    return;
  }
  Lanes wanted = lanesOf(expected), held = lanesOf(view);
  outcome_.emplace_back(what + " should be", expected);
  outcome_.emplace_back(what + " is", view);
  for (size_t i = 0; i < held.size() && !dead_; ++i) {
    Bits same = workspace.polynomials.equal(held[i].bits, wanted[i].bits);
    forbid(f.both(f.invert(wanted[i].poison), f.either(held[i].poison, f.invert(same))),
           "field " + std::to_string(i) + " of " + what + " differs");
  }
}

/// Any NaN will do for a NaN, and anything for poison.
void Path::expectSameLane(const Lane &want, const Lane &have, const std::string &what) {
  bool isFloat = exponentWidth(want.type) != 0;
  Bits low = f.slice(have.bits, 0, want.bits->width), matters = f.invert(want.poison);
  auto isArithmetic = [](Bits x) { return x->kind == Formula::Add || x->kind == Formula::Mul; };
  Bits same = isFloat ? f.either(f.equal(have.bits, resizeFloat(want.bits, want.type, have.type)),
                                 f.both(isNaN(want), isNaN(have)))
              : isArithmetic(low) || isArithmetic(want.bits)
                  ? workspace.polynomials.equal(low, want.bits)
                  : f.equal(low, want.bits);
  if (want.type->is("NamedFloatType")) {
    auto encodesNaN = [&](Bits code) {
      ++meaningDepth_;
      Data answer = call("EncodesNaN", {want.type, data.bits(f.resizeS(code, 64))});
      --meaningDepth_;
      return answer ? answer->bits : f.truth(false);
    };
    same = f.either(same, f.both(encodesNaN(want.bits), encodesNaN(low)));
  }
  if (isFloat)
    matters = f.both(matters, f.invert(isRegrouped(want, have)));
  forbid(f.both(matters, f.invert(same)), what + " differs");
  forbid(f.both(matters, have.poison), what + " is poison");
  if (theory_.info(*rule_).keepsPromises)
    forbid(f.both(want.poison, f.invert(have.poison)), "it drops a promise that the source makes");
}

void Path::expectSame(Data expected, Data given, const std::string &what) {
  if (node(expected).type->is("MemRefType"))
    return expectSameView(expected, given, what);
  Lanes wanted = lanesOf(expected), held;
  outcome_.emplace_back(what + " should be", expected);
  outcome_.emplace_back(what + " is", given);
  if (!flatten(given, held)) {
    dead_ = true;
    return;
  }
  Data type = node(expected).type, other = node(given).type;
  auto misfits = [&](Data have, Data want) {
    forbid(f.truth(true), what + " is a " + describe(have) + ", not a " + describe(want));
  };
  // A claim may compare the numbers of values of any types.
  if (auto converted =
          [&](Data value) {
            return node(value).converted ? node(value).type : convert(node(value).type);
          };
      !inClaim_ && type != other && converted(expected) && converted(expected) != converted(given))
    return misfits(other, type);
  bool isPaired = held.size() != wanted.size();
  held = unpaired(held, scalarTypes(type));
  if (held.size() != wanted.size())
    return forbid(f.truth(true), what + " has the wrong number of lanes");
  Bits allPoison = f.truth(!wanted.empty());
  for (size_t i = 0; i < held.size(); ++i) {
    Data scalar = node(expected).converted || convert(type) == type ? wanted[i].type
                                                                    : convert(wanted[i].type);
    if (!scalar) {
      dead_ = true;
      return;
    }
    if (!isPaired && (held[i].bits->width != laneWidth(scalar) ||
                      exponentWidth(held[i].type) != exponentWidth(scalar)))
      return misfits(held[i].type, scalar);
    expectSameLane(wanted[i], held[i], what);
    allPoison = f.both(allPoison, wanted[i].poison);
  }
  if (!allPoison->is(1))
    hasResult_ = f.both(hasResult_, f.invert(allPoison));
}

/// The source runs last, so that it can take the moment and the way that the rule's ops took.
bool Path::expectRefined(const std::function<DataList()> &runSource, const DataList &given) {
  isAfterRule_ = true;
  // What the source leaves undefined excuses a round that repeats, too.
  bool wasSkipping = std::exchange(skipping_, false), repeats = std::exchange(repeats_, false);
  DataList expected = runSource();
  skipping_ = wasSkipping;
  repeats_ = repeats;
  if (dead_)
    return false;
  expectSameCells();
  if (!expected.empty() && given.size() != expected.size())
    forbid(f.truth(true), "it gives the wrong number of results");
  for (size_t i = 0; i < std::min(given.size(), expected.size()); ++i) {
    size_t first = faults.size();
    expectSame(expected[i], given[i],
               given.size() == 1 ? "the result" : "result " + std::to_string(i));
    for (; first < faults.size(); ++first)
      faults[first].where = f.both(faults[first].where, f.invert(isUnused(expected[i])));
  }
  expectNoNewFlags();
  return !dead_;
}

bool Path::runRewrite(const gen::Rule &rule) {
  rule_ = running_ = &rule;
  const gen::Op *op = rule.head->as<gen::Op>();
  const gen::Trait *trait = rule.head->as<gen::Trait>();
  if (trait) {
    std::vector<const gen::Op *> members;
    for (const auto &[id, member] : theory_.ops) {
      if ((member->traits & trait->mask) == 0 || (phase().types && isTarget(*member)))
        continue;
      if (theory_.hasMeaning(*member))
        members.push_back(member);
      else
        limits.leaveOut("for ops that have no meaning");
    }
    if (members.empty())
      throw Unmodelled{"the meaning of any such op"};
    op = members[choose(members.size())];
    settings_.push_back({op, data.list({})});
  }
  root_ = instance(*op, nullptr, trait != nullptr);
  if (!root_)
    return false;
  top_ = frameFor(rule, {root_});
  Data result = apply(rule, top_);
  if (!result || dead_)
    return false;
  DataList given = result->kind == Datum::List    ? result->items
                   : result->kind == Datum::Value ? resultsOf(result)
                                                  : DataList{};
  runLaterOps();
  return expectRefined(
      [&] {
        lanesOf(root_);
        expectReplaced();
        return resultsOf(root_);
      },
      given);
}

bool Path::runClaim(const gen::Rule &claim, const gen::Rule &subject) {
  rule_ = running_ = &claim;
  onlyCase_ = &subject == &claim ? nullptr : &subject;
  inClaim_ = true;
  top_ = frameFor(claim, {});
  return apply(claim, top_) && !dead_;
}

DataList Path::givenTypes() const {
  DataList types;
  for (const Node &each : nodes_)
    if (each.isGiven && each.type && each.type->ctor && (each.open || each.op) &&
        std::ranges::count(types, each.type) == 0)
      types.push_back(each.type);
  return types;
}

void Path::noteSizes() {
  int64_t lanes = 0, rank = -1;
  for (Data type : givenTypes()) {
    if (Data shape = type->field("shape"))
      rank = std::max(rank, std::ssize(shape->items));
    if (isShaped(type))
      lanes = std::max(lanes, std::ssize(scalarTypes(type)));
    if (Data scalar = type->field("element") ? type->field("element") : type;
        hasFewWidths_ && bitWidth(scalar) != 0)
      limits.upTo("bits", bitWidth(scalar));
  }
  if (lanes != 0)
    limits.upTo("lanes", lanes);
  if (rank > 1)
    for (int64_t each = 1; each <= rank; ++each)
      limits.upTo("dimensions", each);
}

} // namespace spirule::prove
