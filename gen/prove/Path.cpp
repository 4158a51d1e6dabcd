// A path's choices, what it must show, and its counterexample.
#include "Path.h"

#include <algorithm>
#include <bit>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <utility>

namespace spirule::prove {
namespace {

std::string hex(uint64_t bits) {
  char text[24];
  std::snprintf(text, sizeof text, "0x%" PRIX64, bits);
  return text;
}

std::string floatText(uint64_t bits, unsigned width, unsigned exponentBits) {
  int places = static_cast<int>(width - exponentBits - 1), top = (1 << exponentBits) - 1;
  int exponent = static_cast<int>(bits >> places) & top;
  auto fraction = static_cast<double>(bits & ((uint64_t{1} << places) - 1));
  double size = exponent == top ? (fraction == 0 ? INFINITY : NAN)
                                : std::ldexp(fraction + (exponent == 0 ? 0 : std::ldexp(1, places)),
                                             std::max(exponent, 1) - top / 2 - places);
  char text[40];
  std::snprintf(text, sizeof text, "%.*g", width == 64 ? 17 : 9,
                (bits >> (width - 1)) != 0 ? -size : size);
  return text;
}

} // namespace

size_t Choices::choose(size_t count) {
  if (next_ == made_.size())
    made_.emplace_back(0, count);
  return made_[next_++].first;
}

bool Choices::advance() {
  next_ = 0;
  while (!made_.empty() && ++made_.back().first == made_.back().second)
    made_.pop_back();
  return !made_.empty();
}

Path::Path(Workspace &workspace)
    : workspace(workspace), f(workspace.formulas), data(workspace.data), theory_(workspace.theory),
      phases_(workspace.phases), hasResult_(f.truth(true)) {
  if (phases_.empty())
    phases_ = {workspace.phase};
}

size_t Path::choose(size_t count) {
  ++dependencies_;
  return dead_ || count == 1 ? 0 : workspace.choices.choose(count);
}

void Path::suppose(Bits fact) {
  ++dependencies_;
  dead_ |= fact->is(0);
  facts_.push_back(fact);
}

bool Path::decide(Bits condition) {
  if (condition->isConstant())
    return condition->is(1);
  ++dependencies_;
  Bits taken = f.all(facts_);
  for (bool answer : {true, false})
    if (workspace.solver.checkRoughly(f.both(taken, answer ? f.invert(condition) : condition)) ==
        Answer::Never)
      return answer;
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
  if (held.size() != wanted.size())
    return forbid(f.truth(true), what + " has the wrong number of lanes");
  Bits allPoison = f.truth(!wanted.empty());
  for (size_t i = 0; i < held.size(); ++i) {
    Lane want = wanted[i], have = held[i];
    Data type = node(expected).converted ? want.type : convert(want.type);
    if (!type) {
      dead_ = true;
      return;
    }
    // The llvm dialect's integers have no sign, so only widths are compared.
    if (have.bits->width != laneWidth(type) || exponentWidth(have.type) != exponentWidth(type))
      return forbid(f.truth(true),
                    what + " is a " + describe(have.type) + ", not a " + describe(type));
    bool isFloat = exponentWidth(want.type) != 0;
    Bits same = isFloat ? f.either(f.equal(have.bits, resizeFloat(want.bits, want.type, have.type)),
                                   f.both(isNaN(want), isNaN(have)))
                        : f.equal(f.slice(have.bits, 0, want.bits->width), want.bits);
    auto isArithmetic = [](Bits x) { return x->kind == Formula::Add || x->kind == Formula::Mul; };
    if (Bits low = f.slice(have.bits, 0, want.bits->width);
        !isFloat && (isArithmetic(low) || isArithmetic(want.bits)))
      same = workspace.polynomials.equal(low, want.bits);
    if (want.type->is("NamedFloatType")) {
      auto encodesNaN = [&](Bits code) {
        Data number = data.bits(f.resizeS(f.slice(code, 0, want.bits->width), 64));
        Data answer = call(theory_.encodesNaN, {want.type, number});
        return answer ? answer->bits : f.truth(false);
      };
      same = f.either(same, f.both(encodesNaN(want.bits), encodesNaN(have.bits)));
    }
    Bits matters = f.invert(want.poison);
    forbid(f.both(matters, f.invert(same)), what + " differs");
    forbid(f.both(matters, have.poison), what + " is poison");
    allPoison = f.both(allPoison, want.poison);
  }
  if (!allPoison->is(1))
    hasResult_ = f.both(hasResult_, f.invert(allPoison));
}

bool Path::runRewrite(const gen::Rule &rule) {
  rule_ = &rule;
  const gen::Op *op = rule.head->as<gen::Op>();
  const gen::Trait *trait = rule.head->as<gen::Trait>();
  if (trait) {
    std::vector<const gen::Op *> members;
    for (const auto &[id, member] : theory_.ops)
      if ((member->traits & trait->mask) != 0 && theory_.hasMeaning(*member) &&
          (!workspace.phase->types || !isTarget(*member)))
        members.push_back(member);
    if (members.empty())
      throw Unmodelled{"the meaning of any such op"};
    op = members[choose(members.size())];
    settings_.push_back("the op is " + op->mnemonic);
  }
  Data root = instance(*op, nullptr, trait != nullptr);
  if (!root)
    return false;
  top_.params = {root};
  Remembered before = remembered_;
  Data result = apply(rule, top_);
  if (!result || dead_)
    return false;
  Remembered afterRule = std::exchange(remembered_, before);
  // What the source leaves undefined excuses a round that repeats, too.
  bool wasSkipping = std::exchange(skipping_, false);
  lanesOf(root);
  skipping_ = wasSkipping;
  expectSameMemory(afterRule);
  DataList expected = resultsOf(root);
  if (expected.empty())
    return !dead_;
  DataList given = result->kind == Datum::List ? result->items : resultsOf(result);
  if (given.size() != expected.size())
    return false;
  for (size_t i = 0; i < given.size(); ++i)
    expectSame(expected[i], given[i],
               given.size() == 1 ? "the result" : "result " + std::to_string(i));
  return !dead_;
}

bool Path::runClaim(const gen::Rule &rule) {
  rule_ = &rule;
  inClaim_ = true;
  return apply(rule, top_) && !dead_;
}

std::string Path::show(Data datum) {
  auto valueOf = [&](Bits bits) { return workspace.solver.valueOf(bits); };
  std::vector<std::string> items;
  if (datum->kind == Datum::List) {
    for (Data item : datum->items)
      items.push_back(show(item));
    return "[" + gen::joined(items) + "]";
  }
  if (datum->kind != Datum::Value)
    return describe(datum, valueOf);
  const Node &value = node(datum);
  if (!value.lanes)
    return "any " + describe(value.type);
  for (const Lane &lane : *value.lanes) {
    Formula number{.width = lane.bits->width, .number = valueOf(lane.bits)};
    unsigned exponent = exponentWidth(lane.type);
    items.push_back(valueOf(lane.poison) != 0 ? "poison"
                    : exponent != 0           ? floatText(number.number, number.width, exponent)
                    : number.width == 1       ? (number.is(0) ? "false" : "true")
                                              : std::to_string(number.asSigned()));
  }
  std::string text = (items.size() == 1 ? items[0] : "[" + gen::joined(items) + "]") + " : " +
                     describe(value.type);
  if (!value.lowered || value.type->is("MemRefType") ||
      lanesOf(value.lowered)[0].bits == value.lanes->front().bits)
    return text;
  items.clear();
  for (const Lane &lane : lanesOf(value.lowered))
    items.push_back(hex(valueOf(lane.bits)));
  return text + ", held as " + gen::joined(items) + " : " + describe(node(value.lowered).type);
}

std::vector<std::string> Path::counterexample() {
  std::map<std::string, std::string> variables;
  for (const auto &[expr, name] : rule_->names) {
    Data value = expr->kind == Expr::Parameter ? top_.params[expr->number] : nullptr;
    for (const auto &[computed, result] : top_.known)
      value = computed == expr ? result : value;
    // An operand that only a branch read.
    if (!value && expr->kind == Expr::SlotOf && expr->args[0]->kind == Expr::Parameter)
      value = evaluate(expr, top_);
    if (value)
      variables[name] = show(value);
  }
  std::vector<std::string> lines = settings_;
  if (const gen::Op *op = inClaim_ ? nullptr : node(top_.params[0]).op)
    for (const gen::Attr *attr : op->attrs) {
      Data held = readAttr(*attr, top_.params[0]);
      std::string text = show(held);
      for (const gen::Enumerant *enumerant : attr->holds->enumerants)
        text = text == std::to_string(enumerant->value) ? enumerant->spelling : text;
      lines.push_back(attr->name + " = " + text);
    }
  for (const auto &[name, text] : variables)
    lines.push_back("$" + name + " = " + text);
  for (const auto &[what, value] : outcome_)
    lines.push_back(what + " " + show(value));
  return lines;
}

} // namespace spirule::prove
