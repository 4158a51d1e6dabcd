// Runs the same tests and steps that CodeWriter.cpp turns into C++, in the same order.
#include "Path.h"

#include <algorithm>

namespace spirule::prove {
namespace {

constexpr unsigned kMaxCallDepth = 200;

Digest keyOf(const gen::Decl &decl, const DataList &args) {
  Digest key;
  key.add(reinterpret_cast<uintptr_t>(&decl));
  for (Data arg : args)
    key.add(reinterpret_cast<uintptr_t>(arg));
  return key;
}

std::string describeArgument(Data datum, const gen::Sort *sort) {
  for (const gen::Enumerant *enumerant : sort->enumerants)
    if (datum->bits->is(enumerant->value))
      return enumerant->name;
  if (!datum->ctor || datum->items.size() != 1 || sort->name == "Type")
    return describe(datum);
  return "(" + datum->ctor->name + " " + describeArgument(datum->items[0], datum->ctor->fields[0]) +
         ")";
}

} // namespace

Data Path::evaluate(const Expr *expr, Frame &frame) {
  if (dead_)
    return nullptr;
  if (expr->kind == Expr::Parameter)
    return frame.params[expr->number];
  if (expr->kind == Expr::Literal) {
    if (expr->sort->form == gen::Sort::Term)
      return data.text(expr->text);
    return expr->sort->form == gen::Sort::Bool ? data.truth(expr->number != 0)
                                               : data.number(expr->number);
  }
  for (auto entry = frame.known.rbegin(); entry != frame.known.rend(); ++entry)
    if (entry->first == expr)
      return entry->second;
  Data result = compute(expr, frame);
  if (result)
    frame.known.emplace_back(expr, result);
  return result;
}

Data Path::scoped(const Expr *expr, Frame &frame) {
  size_t outer = frame.known.size();
  Data result = evaluate(expr, frame);
  frame.known.resize(outer);
  return result;
}

bool Path::buildsNow(const Expr *expr, const Frame &frame) const {
  if (!expr->impure || std::any_of(frame.known.begin(), frame.known.end(),
                                   [&](const auto &entry) { return entry.first == expr; }))
    return false;
  return expr->kind == Expr::Build ||
         (expr->kind == Expr::Call && expr->decl->as<gen::Function>()->builds) ||
         std::any_of(expr->args.begin(), expr->args.end(),
                     [&](const Expr *arg) { return buildsNow(arg, frame); });
}

/// Both sides run, so neither may have an effect, and a fault on either counts.
Data Path::merged(Bits condition, const Expr *yes, const Expr *no, Frame &frame) {
  Remembered before = remembered_;
  size_t writes = writeCount();
  Data a = scoped(yes, frame), b = scoped(no, frame);
  if (!a || !b || node(a).type != node(b).type || before != remembered_ || writes != writeCount())
    throw Unmodelled{"the merge of these branches"};
  Lanes lanes = lanesOf(a), others = lanesOf(b);
  for (size_t i = 0; i < lanes.size(); ++i)
    lanes[i] = {lanes[i].type, f.choice(condition, lanes[i].bits, others[i].bits),
                f.choice(condition, lanes[i].poison, others[i].poison)};
  return withLanes(node(a).type, lanes, node(a).converted);
}

/// Two numbers become one formula. Anything else splits the path.
Data Path::branch(Bits condition, const Expr *yes, const Expr *no, Frame &frame) {
  if (!condition->isConstant() && yes->sort->form <= gen::Sort::Enum && !buildsNow(yes, frame) &&
      !buildsNow(no, frame))
    if (Data a = scoped(yes, frame), b = scoped(no, frame); a && b)
      return data.bits(f.choice(condition, a->bits, b->bits));
  if (mergesBranches_ && !condition->isConstant() && yes->sort->name == "Value")
    return merged(condition, yes, no, frame);
  return scoped(decide(condition) ? yes : no, frame);
}

Data Path::logic(const Expr *expr, size_t first, Frame &frame) {
  Data head = evaluate(expr->args[first], frame);
  if (!head || first + 1 == expr->args.size())
    return head;
  bool isAnd = expr->kind == Expr::And;
  Bits goesOn = isAnd ? head->bits : f.invert(head->bits);
  bool builds = std::any_of(expr->args.begin() + 1, expr->args.end(),
                            [&](const Expr *arg) { return buildsNow(arg, frame); });
  if (goesOn->is(0) || (builds && !decide(goesOn)))
    return data.truth(!isAnd);
  size_t outer = frame.known.size();
  Data rest = logic(expr, first + 1, frame);
  frame.known.resize(outer);
  if (!rest)
    return decide(goesOn) ? nullptr : data.truth(!isAnd);
  return data.bits(isAnd ? f.both(head->bits, rest->bits) : f.either(head->bits, rest->bits));
}

Data Path::loop(const Expr *expr, Frame &frame) {
  DataList lists, gathered;
  for (int64_t i = 0; i < expr->number; ++i) {
    Data list = lists.emplace_back(evaluate(expr->args[2 * i + 1], frame));
    if (!list || list->items.size() != lists[0]->items.size())
      return nullptr;
  }
  size_t last = expr->args.size() - 1;
  bool folds = expr->kind == Expr::Fold, tests = expr->kind == Expr::All || expr->kind == Expr::Any;
  Data state = folds ? evaluate(expr->args[last - 1], frame) : data.truth(expr->kind == Expr::All);
  for (size_t k = 0; state && k < lists[0]->items.size(); ++k) {
    size_t outer = frame.known.size();
    for (size_t i = 0; i < lists.size(); ++i)
      frame.known.emplace_back(expr->args[2 * i], lists[i]->items[k]);
    if (folds)
      frame.known.emplace_back(expr->args[last - 2], state);
    state = evaluate(expr->args[last], frame);
    frame.known.resize(outer);
    if (!state)
      break;
    if (expr->kind == Expr::Map)
      gathered.push_back(state);
    else if (expr->kind == Expr::FlatMap)
      gathered.insert(gathered.end(), state->items.begin(), state->items.end());
    else if (!folds)
      state = data.truth(decide(state->bits));
    if (expr->kind == Expr::Filter && state->bits->is(1))
      gathered.push_back(lists[0]->items[k]);
    if (tests && state->bits->is(expr->kind == Expr::Any ? 1 : 0))
      break;
  }
  return !state || folds || tests ? state : data.list(std::move(gathered));
}

Bits Path::isAnyOf(const Expr *subject, const std::vector<const Expr *> &values, Frame &frame) {
  bool asksKind = subject->kind == Expr::KindOf;
  Data held = evaluate(asksKind ? subject->args[0] : subject, frame);
  if (!held)
    return nullptr;
  if (asksKind) {
    settleKind(held, values);
    const gen::Op *op = node(held).op;
    held = data.number(op ? op->id : 0);
  }
  Bits any = f.truth(false);
  for (const Expr *value : values)
    any = f.either(any, f.equal(held->bits, f.constant(value->number, held->bits->width)));
  return any;
}

Data Path::compute(const Expr *expr, Frame &frame) {
  const std::vector<const Expr *> &args = expr->args;
  if (expr->isLoop())
    return loop(expr, frame);
  switch (expr->kind) {
  case Expr::Lane:
    return frame.lanes[expr->number];
  case Expr::Width:
    return frame.width;
  case Expr::ResultWidth:
    return frame.resultWidth;
  case Expr::OneOf: {
    Bits holds = isAnyOf(args[0], {args.begin() + 1, args.end()}, frame);
    return holds ? data.bits(holds) : nullptr;
  }
  case Expr::And:
  case Expr::Or:
    return logic(expr, 0, frame);
  case Expr::Cond: {
    Data condition = evaluate(args[0], frame);
    return condition ? branch(condition->bits, args[1], args[2], frame) : nullptr;
  }
  case Expr::Succeeds:
    return data.truth(evaluate(args[0], frame) != nullptr);
  case Expr::OrElse: {
    Data tried = scoped(args[0], frame);
    return tried ? tried : scoped(args[1], frame);
  }
  case Expr::Within:
    return region(args[0], frame);
  case Expr::Declare:
    throw Unmodelled{"declarations"};
  default:
    break;
  }
  DataList values;
  values.reserve(args.size());
  for (const Expr *arg : args)
    if (!values.emplace_back(evaluate(arg, frame)))
      return nullptr;
  return withArguments(expr, values);
}

Data Path::withArguments(const Expr *expr, const DataList &args) {
  const gen::Op *op = expr->decl ? expr->decl->as<gen::Op>() : nullptr;
  switch (expr->kind) {
  case Expr::Call:
    return call(expr->decl->as<gen::Function>(), args);
  case Expr::Construct:
    return data.term(expr->decl->as<gen::Ctor>(), args);
  case Expr::Field:
    return args[0]->ctor == expr->decl ? args[0]->items[expr->number] : nullptr;
  case Expr::CtorOf:
    return data.number(args[0]->ctor ? args[0]->ctor->id : args[0]->kind == Datum::Term ? 0 : 1);
  case Expr::SlotOf:
    return slotOf(*op, expr->number, args[0]);
  case Expr::ReadAttr:
    return readAttr(*expr->decl->as<gen::Attr>(), args[0]);
  case Expr::ReadOption: {
    const gen::Option &option = *expr->decl->as<gen::Option>();
    if (expr->sort->form > gen::Sort::Int)
      throw Unmodelled{"the option " + option.name};
    return setting(option, {},
                   expr->sort->form == gen::Sort::Bool ? std::vector<int64_t>{1, 0}
                                                       : std::vector{option.byDefault},
                   expr->sort);
  }
  case Expr::Equal:
    return data.bits(equal(args[0], args[1]));
  case Expr::Not:
    return data.bits(f.invert(args[0]->bits));
  case Expr::Do:
  case Expr::Entry:
    return args.back();
  case Expr::Guard:
    return decide(args[0]->bits) ? data.number(0) : nullptr;
  case Expr::Cast:
    return data.bits(expr->sort->form == gen::Sort::Bool ? f.invert(f.isZero(args[0]->bits))
                                                         : f.resizeU(args[0]->bits, 64));
  case Expr::MakeList:
  case Expr::Spread:
    return data.list(args);
  case Expr::MakeDict: {
    Data dict = data.absent();
    for (size_t i = 0; i < args.size(); ++i) {
      if (expr->args[i]->kind == Expr::Entry)
        dict = data.withEntry(dict, expr->args[i]->decl->as<gen::Attr>()->key, args[i]);
      else
        for (size_t k = 0; k < args[i]->items.size(); k += 2)
          dict = data.withEntry(dict, args[i]->items[k]->text, args[i]->items[k + 1]);
    }
    return dict;
  }
  case Expr::Build:
    return build(*op, args[0]->items, args[1], args.size() > 3 ? args[3] : nullptr, args[2]->items);
  case Expr::OperandType: {
    Data operand = isTarget(*op) ? lower(args[0]) : args[0];
    return operand ? node(operand).type : nullptr;
  }
  case Expr::ResultsType:
    return args[0]->items.empty()       ? data.absent()
           : args[0]->items.size() == 1 ? args[0]->items[0]
                                        : data.term("ResultsType", args);
  case Expr::ReplacedType:
    return isTarget(*op) && !node(args[0]).converted ? convert(node(args[0]).type)
                                                     : node(args[0]).type;
  default:
    throw Unmodelled{"this kind of expression"};
  }
}

Data Path::readAttr(const gen::Attr &attr, Data owner) {
  Data dict = owner->kind == Datum::Value ? node(owner).attrs : owner;
  if (!dict)
    throw Unmodelled{"the attributes of an unknown op"};
  if (Data held = DataPool::entry(dict, attr.key))
    return held;
  if (attr.holds->form == gen::Sort::Bool)
    return data.truth(attr.fallback != 0);
  return attr.holds->element                   ? data.list({})
         : attr.holds->form == gen::Sort::Term ? data.absent()
                                               : data.number(attr.fallback);
}

/// An option or a fact about the target: any of the answers, but the same one each time.
Data Path::setting(const gen::Decl &decl, const DataList &args, const std::vector<int64_t> &answers,
                   const gen::Sort *sort) {
  ++dependencies_;
  Data &answer = answers_[keyOf(decl, args)];
  if (answer)
    return answer;
  int64_t chosen = answers[choose(answers.size())];
  answer = sort->form == gen::Sort::Bool ? data.truth(chosen != 0) : data.number(chosen);
  std::string question = decl.name;
  for (size_t i = 0; i < args.size(); ++i)
    question += " " + describeArgument(args[i], decl.as<gen::Function>()->params[i]);
  settings_.push_back((args.empty() ? question : "(" + question + ")") + " = " + describe(answer));
  return answer;
}

Bits Path::equal(Data a, Data b) {
  if (a == b || a->kind != b->kind || a->ctor != b->ctor || a->kind == Datum::Text ||
      a->items.size() != b->items.size())
    return f.truth(a == b);
  if (a->kind == Datum::Number)
    return f.equal(a->bits, b->bits);
  if (a->kind == Datum::Value)
    return f.truth(isSameValue(a, b));
  Bits same = f.truth(true);
  for (size_t i = 0; i < a->items.size() && !same->is(0); ++i)
    same = f.both(same, equal(a->items[i], b->items[i]));
  return same;
}

Data Path::apply(const gen::Rule &rule, Frame &frame) {
  for (const gen::Test &test : rule.tests) {
    Bits holds = isAnyOf(test.subject, test.values, frame);
    if (!holds || decide(holds) == test.negated)
      return nullptr;
  }
  Data result = nullptr;
  for (const gen::Step &step : rule.steps)
    if (result = evaluate(step.expr, frame); !result)
      break;
  return result;
}

/// Where the phases that may run the rule differ on a group of cases, each answer is a path.
bool Path::selects(const gen::Group &group) {
  auto has = [&](const gen::Phase *phase) { return phase->selects(&group); };
  auto differ = [&](const std::vector<const gen::Phase *> &phases) {
    return std::ranges::any_of(phases, has) && !std::ranges::all_of(phases, has);
  };
  if (differ(workspace.phases))
    ++dependencies_;
  if (differ(phases_)) {
    bool answer = choose(2) == 1;
    std::erase_if(phases_, [&](const gen::Phase *phase) { return has(phase) != answer; });
    settings_.push_back(group.name + (answer ? " is selected" : " is not selected"));
  }
  return has(phases_.front());
}

Data Path::firstCase(const std::vector<const gen::Rule *> &cases, const DataList &args) {
  if (++callDepth_ > kMaxCallDepth)
    throw Unmodelled{"recursion of this depth"};
  Data result = nullptr;
  for (const gen::Rule *rule : cases) {
    if (rule->group && !selects(*rule->group))
      continue;
    size_t faultCount = faults.size(), firedCount = fired.size();
    size_t accessCount = ruleAccesses_.size();
    Frame frame{args};
    if (result = apply(*rule, frame); result) {
      if (rule->head->as<gen::Function>()->builds && meaningDepth_ == 0 && !inInstance_)
        fired.push_back(rule);
      break;
    }
    faults.resize(faultCount);
    fired.resize(firedCount);
    ruleAccesses_.resize(accessCount);
  }
  --callDepth_;
  return result;
}

Data Path::call(const gen::Function *function, const DataList &args) {
  if (auto other = workspace.standIns->find(function); other != workspace.standIns->end())
    function = other->second;
  if (auto question = theory_.questions.find(function); question != theory_.questions.end())
    return setting(*function, args, question->second, function->result);
  if (function->primitive)
    return primitive(*function, args);
  const std::vector<const gen::Rule *> &cases = theory_.model.rules(function);
  if (function->builds)
    return firstCase(cases, args);

  Digest key = keyOf(*function, args);
  key.add(meaningDepth_ == 0 ? 0 : 1);
  if (auto found = workspace.settled.find(key); found != workspace.settled.end())
    return found->second;
  if (auto found = answers_.find(key); found != answers_.end()) {
    ++dependencies_;
    return found->second;
  }
  size_t before = dependencies_;
  Data result = firstCase(cases, args);
  if (dependencies_ == before && !dead_)
    workspace.settled[key] = result;
  else if (function->cached)
    answers_[key] = result;
  return result;
}

} // namespace spirule::prove
