// What the reasoner knows on one path, and how it goes on to the next.
#include "Reasoner.h"

#include <algorithm>
#include <bit>

namespace spirule::gen {
namespace {

constexpr size_t kMostSteps = 40000;
struct TooManyPaths {};

std::optional<int64_t> folded(const std::string &name, const std::vector<const Expr *> &args) {
  using Word = uint64_t;
  static const std::map<std::string, Word (*)(Word, Word)> operations = {
      {"Add", [](Word a, Word b) { return a + b; }},
      {"Sub", [](Word a, Word b) { return a - b; }},
      {"Mul", [](Word a, Word b) { return a * b; }},
      {"Neg", [](Word a, Word) { return -a; }},
      {"BitAnd", [](Word a, Word b) { return a & b; }},
      {"BitOr", [](Word a, Word b) { return a | b; }},
      {"BitXor", [](Word a, Word b) { return a ^ b; }},
      {"BitNot", [](Word a, Word) { return ~a; }},
      {"Shl", [](Word a, Word b) { return b < 64 ? a << b : 0; }},
      {"PopCount", [](Word a, Word) -> Word { return std::popcount(a); }},
      {"TrailingZeros", [](Word a, Word) -> Word { return std::countr_zero(a); }},
      {"Has", [](Word a, Word b) -> Word { return (a & b) != 0; }},
      {"LessU", [](Word a, Word b) -> Word { return a < b; }},
      {"Less", [](Word a, Word b) -> Word { return int64_t(a) < int64_t(b); }},
      {"AtMost", [](Word a, Word b) -> Word { return int64_t(a) <= int64_t(b); }}};
  auto found = operations.find(name);
  if (found == operations.end() ||
      !std::ranges::all_of(args, [](const Expr *arg) { return arg->kind == Expr::Literal; }))
    return std::nullopt;
  return found->second(args.front()->number, args.back()->number);
}

} // namespace

bool Reasoner::Range::has(int64_t number) const {
  return least <= number && number <= greatest && !never.contains(number) &&
         (!only || only->contains(number));
}

bool Reasoner::Range::isEmpty() const {
  if (only)
    return std::ranges::none_of(*only, [&](int64_t number) { return has(number); });
  int64_t first = least;
  while (first < greatest && never.contains(first))
    ++first;
  return !has(first);
}

bool Reasoner::possible(const std::function<bool()> &scenario) {
  choices_.clear();
  misfit.reset();
  steps_ = 0;
  try {
    for (;;) {
      path_ = {};
      if (scenario() && isConsistent())
        return true;
      while (!choices_.empty() && !choices_.back())
        choices_.pop_back();
      if (choices_.empty())
        return false;
      choices_.back() = false;
    }
  } catch (TooManyPaths) {
    return true;
  }
}

bool Reasoner::choose() {
  if (++steps_ > kMostSteps)
    throw TooManyPaths{};
  if (path_.chosen == choices_.size())
    choices_.push_back(true);
  return choices_[path_.chosen++];
}

Reasoner::Range Reasoner::rangeOf(const Expr *unknown) {
  if (auto found = path_.ranges.find(unknown); found != path_.ranges.end())
    return found->second;
  Range range;
  if (unknown->kind == Expr::Literal)
    range.only = {unknown->number};
  else if (unknown->sort == bool_)
    range.only = {0, 1};
  // The parser reads no other value into an attribute.
  else if (const Sort &sort = *unknown->sort; unknown->kind == Expr::ReadAttr &&
                                              sort.isEnumeration && !sort.open &&
                                              sort.separator.empty()) {
    range.only = {unknown->decl->as<Attr>()->fallback};
    for (const Enumerant *enumerant : sort.enumerants)
      range.only->insert(enumerant->value);
  }
  return range;
}

bool Reasoner::split(const Expr *unknown, const Range &yes, const Range &no) {
  if (yes.isEmpty() || no.isEmpty())
    return no.isEmpty();
  bool answer = choose();
  path_.ranges[unknown] = answer ? yes : no;
  return answer;
}

bool Reasoner::isOneOf(const Expr *value, const Numbers &numbers) {
  value = resolved(value);
  Range no = rangeOf(value), yes;
  yes.only.emplace();
  for (int64_t number : numbers)
    if (no.has(number)) {
      yes.only->insert(number);
      no.only ? void(no.only->erase(number)) : void(no.never.insert(number));
    }
  return split(value, yes, no);
}

bool Reasoner::isAtMost(const Expr *value, int64_t bound) {
  if (bound == INT64_MAX)
    return true;
  Range yes = rangeOf(value), no = yes;
  yes.greatest = std::min(yes.greatest, bound);
  no.least = std::max(no.least, bound + 1);
  return split(value, yes, no);
}

bool Reasoner::isA(const Expr *term, std::initializer_list<std::string_view> ctors) {
  Numbers ids;
  for (std::string_view name : ctors)
    ids.insert(model_.named<Ctor>(name)->id);
  return isOneOf(ctorOf(term), ids);
}

bool Reasoner::equal(const Expr *a, const Expr *b) {
  a = resolved(a);
  b = resolved(b);
  auto isKnown = [](const Expr *value) {
    return value->kind == Expr::Literal || value->kind == Expr::Construct ||
           value->kind == Expr::MakeList;
  };
  if (!isKnown(b))
    std::swap(a, b);
  if (b->kind == Expr::Literal)
    return isOneOf(b->sort->form == Sort::Term && b->number == 0 ? ctorOf(a) : a, {b->number});
  if (isKnown(b)) {
    bool isList = b->kind == Expr::MakeList;
    auto count = std::ssize(b->args);
    bool same = isList ? isOneOf(lengthOf(a), {count}) : isOneOf(ctorOf(a), {b->decl->id});
    for (int64_t i = 0; same && i < count; ++i)
      same = equal(isList ? element(a, i) : field(a, *b->decl->as<Ctor>(), i), b->args[i]);
    return same;
  }
  if (a != b && a->sort->form == Sort::Term)
    if (Range ids = rangeOf(ctorOf(a)); ids.only && rangeOf(ctorOf(b)).only)
      for (const Ctor *ctor : model_.all<Ctor>())
        if (ids.has(ctor->id) && isOneOf(ctorOf(a), {ctor->id}))
          return equal(b, opened(a, *ctor));
  // A NaN differs from itself.
  if (a == b && a->sort->form != Sort::Float)
    return true;
  if (!isTrue(make(Expr::Equal, bool_, {std::min(a, b), std::max(a, b)})))
    return false;
  // One stands for the other from now on, unless that would lose what is known of it.
  for (auto [from, to] : {std::pair(b, a), {a, b}})
    if (auto is = [from](const Expr *part) { return part == from; };
        !anyPart(to, is) && std::ranges::none_of(path_.ranges, [&](const auto &fact) {
          return fact.first->kind != Expr::Equal && anyPart(fact.first, is);
        })) {
      path_.aliases[from] = to;
      break;
    }
  return true;
}

const Expr *Reasoner::resolved(const Expr *value) {
  while (path_.aliases.contains(value))
    value = path_.aliases[value];
  if (auto found = path_.ranges.find(value); found != path_.ranges.end())
    if (const auto &only = found->second.only;
        only && only->size() == 1 && value->sort->form != Sort::Term)
      return literal(value->sort, *only->begin());
  if (value->kind != Expr::Call || value->args.empty())
    return value;
  std::vector<const Expr *> args = value->args;
  for (const Expr *&arg : args)
    arg = resolved(arg);
  std::optional<int64_t> number = folded(value->decl->name, args);
  return number ? literal(value->sort, *number) : value;
}

/// An answer about a sum may have been chosen before its terms were known.
bool Reasoner::isConsistent() {
  return std::ranges::all_of(path_.ranges, [&](const auto &fact) {
    std::vector<const Expr *> args = fact.first->args;
    for (const Expr *&arg : args)
      arg = resolved(arg);
    std::optional<int64_t> number = fact.first->kind == Expr::Call && !args.empty()
                                        ? folded(fact.first->decl->name, args)
                                        : std::nullopt;
    return !number || fact.second.has(*number);
  });
}

std::string Reasoner::shown(const Expr *value) {
  value = resolved(value);
  if (value->kind == Expr::Literal && value->sort->form != Sort::Term)
    return std::to_string(value->number);
  Range ids = value->sort->form == Sort::Term ? rangeOf(ctorOf(value)) : Range{};
  std::vector<std::string> ways;
  for (const Ctor *ctor : ids.only ? model_.all<Ctor>() : std::vector<Ctor *>{}) {
    if (!ids.has(ctor->id))
      continue;
    std::vector<std::string> fields;
    for (const Expr *part : opened(value, *ctor)->args)
      fields.push_back(shown(part));
    ways.push_back(fields.empty() ? ctor->name : "(" + ctor->name + " " + joined(fields) + ")");
  }
  return ways.empty() ? "?" : joined(ways, " or ");
}

const Expr *Reasoner::make(Expr::Kind kind, const Sort *sort, std::vector<const Expr *> args,
                           const Decl *decl, int64_t number) {
  return pool_.get(
      {.kind = kind, .sort = sort, .decl = decl, .number = number, .args = std::move(args)});
}

const Expr *Reasoner::literal(const Sort *sort, int64_t number) {
  return make(Expr::Literal, sort, {}, nullptr, number);
}

/// Parameters count up from 0, and these down.
const Expr *Reasoner::fresh(const Sort *sort) {
  return make(Expr::Parameter, sort, {}, nullptr, --path_.unknowns);
}

const Expr *Reasoner::ctorOf(const Expr *term) {
  term = resolved(term);
  if (term->kind == Expr::Literal && term->number == 0)
    return literal(int_, 0);
  return term->kind == Expr::Construct ? literal(int_, term->decl->id)
                                       : make(Expr::CtorOf, int_, {term});
}

const Expr *Reasoner::field(const Expr *term, const Ctor &ctor, int64_t index) {
  term = resolved(term);
  return term->kind == Expr::Construct && term->decl == &ctor
             ? term->args[index]
             : make(Expr::Field, ctor.fields[index], {term}, &ctor, index);
}

const Expr *Reasoner::field(const Expr *term, std::string_view ctor, int64_t index) {
  return field(term, *model_.named<Ctor>(ctor), index);
}

const Expr *Reasoner::opened(const Expr *term, const Ctor &ctor) {
  std::vector<const Expr *> fields;
  for (size_t i = 0; i < ctor.fields.size(); ++i)
    fields.push_back(field(term, ctor, static_cast<int64_t>(i)));
  return make(Expr::Construct, ctor.result, std::move(fields), &ctor);
}

const Expr *Reasoner::lengthOf(const Expr *list) {
  return list->kind == Expr::MakeList
             ? literal(int_, std::ssize(list->args))
             : make(Expr::Call, int_, {list}, model_.named<Function>("Length"));
}

const Expr *Reasoner::element(const Expr *list, int64_t index) {
  return list->kind == Expr::MakeList
             ? list->args[index]
             : make(Expr::Call, list->sort->element, {list, literal(int_, index)},
                    model_.named<Function>("At"));
}

} // namespace spirule::gen
