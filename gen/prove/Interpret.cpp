// Runs the same tests and steps that CodeWriter.cpp turns into C++, in the same order.
#include "Path.h"

#include <algorithm>
#include <utility>

namespace spirule::prove {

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

void Path::take(const Frame &frame, Branch branch, Bits where) {
  if (!frame.rule || skipping_ || where->is(0))
    return;
  const RuleInfo &info = theory_.info(*frame.rule);
  auto place =
      static_cast<unsigned>(std::ranges::find(info.branches, branch) - info.branches.begin());
  if (place == info.branches.size())
    return;
  if (info.role == RuleInfo::Computes)
    workspace.computed[info.key].insert(place);
  else
    taken.push_back({frame.rule, place, f.both(within_, where)});
}

Data Path::arm(const Expr *choice, const Expr *arm, Bits where, Frame &frame) {
  take(frame, {choice, arm}, where);
  Bits outer = std::exchange(within_, frame.rule ? f.both(within_, where) : within_);
  Data result = scoped(arm, frame);
  within_ = outer;
  return result;
}

/// Both sides run, so neither may have an effect, and a fault on either counts.
Data Path::merged(const Expr *cond, Bits condition, Frame &frame) {
  size_t writes = writeCount();
  Data a = arm(cond, cond->args[1], condition, frame);
  Data b = arm(cond, cond->args[2], f.invert(condition), frame);
  if (!a || !b || node(a).type != node(b).type || writes != writeCount())
    throw Unmodelled{"the merge of these branches"};
  Lanes lanes = lanesOf(a), others = lanesOf(b);
  for (size_t i = 0; i < lanes.size(); ++i)
    lanes[i] = {lanes[i].type, f.choice(condition, lanes[i].bits, others[i].bits),
                f.choice(condition, lanes[i].poison, others[i].poison)};
  return withLanes(node(a).type, lanes, node(a).converted);
}

/// Two numbers become one formula. Anything else splits the path.
Data Path::branch(const Expr *cond, Bits condition, Frame &frame) {
  const Expr *yes = cond->args[1], *no = cond->args[2];
  if (!condition->isConstant() && yes->sort->form <= gen::Sort::Enum && !buildsNow(yes, frame) &&
      !buildsNow(no, frame)) {
    size_t takenCount = taken.size();
    Data a = arm(cond, yes, condition, frame), b = arm(cond, no, f.invert(condition), frame);
    if (a && b)
      return data.bits(f.choice(condition, a->bits, b->bits));
    taken.resize(takenCount);
  }
  if (mergesBranches_ && !condition->isConstant() && yes->sort->name == "Value")
    return merged(cond, condition, frame);
  return arm(cond, decide(condition) ? yes : no, f.truth(true), frame);
}

Data Path::logic(const Expr *expr, size_t first, Frame &frame) {
  Data head = evaluate(expr->args[first], frame);
  bool isAnd = expr->kind == Expr::And;
  if (head && !isAnd)
    take(frame, {expr, expr->args[first]}, head->bits);
  if (!head || first + 1 == expr->args.size())
    return head;
  Bits goesOn = isAnd ? head->bits : f.invert(head->bits);
  bool builds = std::any_of(expr->args.begin() + 1, expr->args.end(),
                            [&](const Expr *arg) { return buildsNow(arg, frame); });
  if (goesOn->is(0) || (builds && !decide(goesOn)))
    return data.truth(!isAnd);
  size_t outer = frame.known.size();
  Bits outerCondition =
      std::exchange(within_, frame.rule && isAnd ? f.both(within_, goesOn) : within_);
  Data rest = logic(expr, first + 1, frame);
  within_ = outerCondition;
  frame.known.resize(outer);
  if (!rest)
    return decide(goesOn) ? nullptr : data.truth(!isAnd);
  return data.bits(isAnd ? f.both(head->bits, rest->bits) : f.either(head->bits, rest->bits));
}

/// An `All` or `Any` from a round on, as `logic` takes `And` and `Or`.
Data Path::quantified(const Expr *expr, const DataList &lists, size_t round, Frame &frame) {
  bool isAll = expr->kind == Expr::All;
  if (round == lists[0]->items.size())
    return data.truth(isAll);
  size_t outer = frame.known.size();
  for (size_t i = 0; i < lists.size(); ++i)
    frame.known.emplace_back(expr->args[2 * i], lists[i]->items[round]);
  Data head = evaluate(expr->args.back(), frame);
  frame.known.resize(outer);
  Bits goesOn = !head ? nullptr : isAll ? head->bits : f.invert(head->bits);
  if (!head || goesOn->is(0) || (buildsNow(expr->args.back(), frame) && !decide(goesOn)))
    return head ? data.truth(!isAll) : nullptr;
  Data rest = quantified(expr, lists, round + 1, frame);
  if (!rest)
    return decide(goesOn) ? nullptr : data.truth(!isAll);
  return data.bits(isAll ? f.both(head->bits, rest->bits) : f.either(head->bits, rest->bits));
}

Data Path::loop(const Expr *expr, Frame &frame) {
  DataList lists, gathered;
  for (int64_t i = 0; i < expr->number; ++i) {
    Data list = lists.emplace_back(evaluate(expr->args[2 * i + 1], frame));
    if (!list || list->items.size() != lists[0]->items.size())
      return nullptr;
  }
  size_t last = expr->args.size() - 1;
  take(frame, {expr, expr->args[last]}, f.truth(!lists[0]->items.empty()));
  if (expr->kind == Expr::All || expr->kind == Expr::Any)
    return quantified(expr, lists, 0, frame);
  bool folds = expr->kind == Expr::Fold;
  Data state = folds ? evaluate(expr->args[last - 1], frame) : data.truth(true);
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
    else if (expr->kind == Expr::Filter && decide(state->bits))
      gathered.push_back(lists[0]->items[k]);
  }
  if (!state || folds)
    return state;
  return data.withOrigin(data.list(std::move(gathered)),
                         expr->kind == Expr::Map ? lists[0]->origin : Origin::None);
}

Bits Path::isAnyOf(const Expr *subject, const std::vector<const Expr *> &values, Frame &frame) {
  bool asksKind = subject->kind == Expr::KindOf;
  Data held = evaluate(asksKind ? subject->args[0] : subject, frame);
  if (!held)
    return nullptr;
  if (asksKind) {
    std::vector<const gen::Op *> ops;
    for (const Expr *value : node(held).open ? values : std::vector<const Expr *>{})
      ops.push_back(value->decl->as<gen::Op>());
    settleKind(held, ops);
    const gen::Op *op = node(held).op;
    held = data.number(op ? op->id : 0);
  }
  Bits any = f.truth(false);
  Data term = subject->kind == Expr::CtorOf && frame.distance != Distance::None
                  ? evaluate(subject->args[0], frame)
                  : nullptr;
  for (const Expr *value : values) {
    Bits holds = f.equal(held->bits, f.constant(value->number, held->bits->width));
    any = f.either(any, holds);
    if (values.size() > 1)
      take(frame, {subject, value, true}, holds);
    if (const auto *ctor = term && value->decl ? value->decl->as<gen::Ctor>() : nullptr;
        ctor && holds->is(0))
      hint(Hint::Ctor, value, frame, term, data.term(ctor, {}));
    else if (held->origin != Origin::None)
      hintEqual(subject, frame, held, data.number(value->number));
  }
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
    return condition ? branch(expr, condition->bits, frame) : nullptr;
  }
  case Expr::Succeeds:
    return data.truth(evaluate(args[0], frame) != nullptr);
  case Expr::OrElse: {
    size_t takenCount = taken.size();
    if (Data tried = scoped(args[0], frame)) {
      take(frame, {expr, args[0]}, f.truth(true));
      return tried;
    }
    taken.resize(takenCount);
    return arm(expr, args[1], f.truth(true), frame);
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
  return withArguments(expr, values, frame);
}

Data Path::withArguments(const Expr *expr, const DataList &args, const Frame &frame) {
  const gen::Op *op = expr->decl ? expr->decl->as<gen::Op>() : nullptr;
  switch (expr->kind) {
  case Expr::Call: {
    const auto *function = expr->decl->as<gen::Function>();
    Data result = call(function, args);
    return function->primitive && frame.distance != Distance::None
               ? tracedCall(expr, frame, args, result)
               : result;
  }
  case Expr::Construct:
    return data.term(expr->decl->as<gen::Ctor>(), args);
  case Expr::Field:
    return args[0]->ctor == expr->decl ? tracedField(expr, frame, args[0]) : nullptr;
  case Expr::CtorOf:
    return data.number(args[0]->ctor                                    ? args[0]->ctor->id
                       : withoutFallbacks(args[0])->kind == Datum::Term ? 0
                                                                        : 1);
  case Expr::SlotOf:
    return slotOf(*op, expr->number, args[0]);
  case Expr::ReadAttr:
    return readAttr(*expr->decl->as<gen::Attr>(), args[0]);
  case Expr::ReadOption:
    return option(*expr->decl->as<gen::Option>());
  case Expr::Equal:
    hintEqual(expr, frame, args[0], args[1]);
    return data.bits(equal(args[0], args[1]));
  case Expr::Not:
    return data.bits(f.invert(args[0]->bits));
  case Expr::Do:
  case Expr::Entry:
    return args.back();
  case Expr::Guard:
    return decide(args[0]->bits) ? data.number(0) : nullptr;
  case Expr::Cast:
    if (args[0]->bits->width == 64 && expr->sort->form != gen::Sort::Bool)
      return args[0];
    return data.bits(expr->sort->form == gen::Sort::Bool ? f.invert(f.isZero(args[0]->bits))
                                                         : f.resizeU(args[0]->bits, 64));
  case Expr::MakeList:
  case Expr::Spread:
    return data.list(args);
  case Expr::MakeDict: {
    Data dict = data.absent();
    for (size_t i = 0; i < args.size(); ++i) {
      const Expr *entry = expr->args[i];
      for (size_t k = 0; entry->kind != Expr::Entry && k < args[i]->items.size(); k += 2)
        dict = data.withEntry(dict, args[i]->items[k]->text, args[i]->items[k + 1]);
      if (entry->kind != Expr::Entry)
        continue;
      // The checker gives its fallback to an enumeration that an instance means to leave open.
      const Expr *given = entry->args[0];
      keys_[entry->decl->as<gen::Attr>()->key] = entry->decl->as<gen::Attr>();
      ++dependencies_;
      if (!leavesAttrsOpen(frame) || given->kind != Expr::Literal || given->decl ||
          !given->sort->isEnumeration)
        dict = data.withEntry(dict, entry->decl->as<gen::Attr>()->key, args[i]);
    }
    return dict;
  }
  case Expr::Build:
    return build(*op, args[0]->items, args[1], args.size() > 3 ? args[3] : nullptr, args[2]->items,
                 &frame);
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

Bits Path::equal(Data a, Data b) {
  if (a != b) {
    a = withoutFallbacks(a);
    b = withoutFallbacks(b);
  }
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

} // namespace spirule::prove
