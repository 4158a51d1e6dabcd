// Rules and functions as a whole: which case runs, and what the target and the options answer.
#include "Path.h"

#include <algorithm>
#include <utility>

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

} // namespace

Path::Frame Path::frameFor(const gen::Rule &rule, const DataList &args) {
  RuleInfo::Role role = theory_.info(rule).role;
  bool isNear = workspace.isNear(rule);
  bool counts = isInRule() && (role == RuleInfo::Builds || (role == RuleInfo::Computes && isNear));
  return {args,
          role == RuleInfo::Serves && rule.file->builtIn ? Distance::None
          : isNear                                       ? Distance::Near
          : isInRule()                                   ? Distance::Far
                                                         : Distance::None,
          counts ? &rule : nullptr, role == RuleInfo::Serves};
}

Path::Frame Path::frameFor(const gen::Op &op, Data subject) {
  return {{subject}, workspace.isNear(op) ? Distance::Near : Distance::None};
}

/// Where the phases that may run the rule differ on a group of cases, each answer is a path.
bool Path::selects(const gen::Group &group) {
  auto has = [&](const gen::Phase *phase) { return phase->includes(&group); };
  auto differ = [&](const std::vector<const gen::Phase *> &phases) {
    return std::ranges::any_of(phases, has) && !std::ranges::all_of(phases, has);
  };
  if (differ(phases_)) {
    bool answer = chooseFor(&group, 2) == 1;
    std::erase_if(phases_, [&](const gen::Phase *phase) { return has(phase) != answer; });
    settings_.push_back({&group, data.list({}), data.truth(answer)});
  }
  asked_.push_back({&group, nullptr, data.truth(has(phases_.front()))});
  return has(phases_.front());
}

/// So that the cases after one that is out of reach get their turn.
bool Path::declinesBeforeBuilding(const gen::Rule &rule, Frame &frame) try {
  for (const gen::Step &step : rule.steps) {
    if (buildsNow(step.expr, frame))
      break;
    if (!evaluate(step.expr, frame))
      return true;
  }
  return false;
} catch (const Unmodelled &) {
  return false;
}

Data Path::apply(const gen::Rule &rule, Frame &frame) {
  const RuleInfo &info = theory_.info(rule);
  if (frame.rule && info.role == RuleInfo::Computes)
    workspace.computed[info.key];
  for (const gen::Test *test : info.tests) {
    Bits holds = isAnyOf(test->subject, test->values, frame);
    if (!holds || decide(holds) == test->negated)
      return nullptr;
    testsPassed += &rule == workspace.subject && callDepth_ <= 1 ? 1 : 0;
  }
  if (&frame != &top_ && rule.group && !selects(*rule.group))
    return nullptr;
  if (frame.rule && info.isUntried()) {
    if (declinesBeforeBuilding(rule, frame))
      return nullptr;
    throw Unmodelled{rule.name, true};
  }
  take(frame, {}, f.truth(true));
  Data result = nullptr;
  for (const gen::Step &step : rule.steps)
    if (result = evaluate(step.expr, frame); !result)
      break;
  return result;
}

Data Path::firstCase(const std::vector<const gen::Rule *> &cases, const DataList &args) {
  if (++callDepth_ > kMaxCallDepth)
    throw Unmodelled{"recursion of this depth"};
  Data result = nullptr;
  for (const gen::Rule *rule : cases) {
    if (rule->group && std::ranges::none_of(workspace.phases, [&](const gen::Phase *phase) {
          return phase->includes(rule->group);
        }))
      continue;
    size_t faultCount = faults.size(), takenCount = taken.size();
    size_t accessCount = memory_.byRule.size(), stepCount = floatSteps_.size();
    size_t alignedCount = memory_.alignedByRule.size(), fenceCount = memory_.fences.size();
    size_t replacedCount = replaced_.size(), insertedCount = inserted_.size();
    Manner manner = manner_;
    Frame frame = frameFor(*rule, args);
    const gen::Rule *caller = std::exchange(running_, rule);
    result = apply(*rule, frame);
    running_ = caller;
    manner_ = manner;
    if (result)
      break;
    faults.resize(faultCount);
    taken.resize(takenCount);
    replaced_.resize(replacedCount);
    inserted_.resize(insertedCount);
    memory_.byRule.resize(accessCount);
    memory_.alignedByRule.resize(alignedCount);
    memory_.fences.resize(fenceCount);
    floatSteps_.erase(
        std::remove_if(floatSteps_.begin() + static_cast<ptrdiff_t>(stepCount), floatSteps_.end(),
                       [](const FloatStep &step) { return step.side == FloatStep::Built; }),
        floatSteps_.end());
  }
  --callDepth_;
  return result;
}

Callee Path::callee(const gen::Function *function) {
  Callee &found = workspace.callees[function];
  if (found.function)
    return found;
  auto other = workspace.standIns->find(function);
  found.function = other == workspace.standIns->end() ? function : other->second;
  if (auto question = theory_.questions.find(found.function); question != theory_.questions.end())
    found.answers = &question->second;
  else if (!found.function->primitive)
    found.cases = &theory_.model.rules(found.function);
  else if (auto model = primitives().find(found.function->name); model != primitives().end())
    found.model = &model->second;
  return found;
}

/// Asks what an earlier call did. Null where none had these answers.
const Memo *Path::recall(const Memo *memo) {
  while (memo && !memo->result) {
    const gen::Decl &decl = *memo->next.decl;
    Data answer = decl.as<gen::Group>()    ? data.truth(selects(*decl.as<gen::Group>()))
                  : decl.as<gen::Option>() ? option(*decl.as<gen::Option>())
                                           : call(decl.as<gen::Function>(), memo->next.args->items);
    auto found = memo->byAnswer.find(answer);
    memo = found == memo->byAnswer.end() ? nullptr : &found->second;
  }
  return memo;
}

void Path::remember(std::unique_ptr<Memo> &start, size_t firstAsked, Data result) {
  if (!start)
    start = std::make_unique<Memo>();
  Memo *memo = start.get();
  auto own = asked_.begin() + static_cast<ptrdiff_t>(firstAsked), end = own;
  for (Setting setting : std::ranges::subrange(own, asked_.end()))
    if (std::find(own, end, setting) == end) {
      *end++ = memo->next = setting;
      memo = &memo->byAnswer[setting.answer];
    }
  asked_.erase(end, asked_.end());
  memo->result = result;
}

Data Path::call(const gen::Function *named, const DataList &args) {
  if (onlyCase_ && onlyCase_->head == named && isInRule())
    return firstCase({std::exchange(onlyCase_, nullptr)}, args);
  auto [function, answers, cases, model] = callee(named);
  if (answers)
    return setting(*function, args, *answers, function->result);
  if (model)
    return (*model)(*this, args);
  if (!cases)
    throw Unmodelled{"the primitive " + function->name};

  Digest key = keyOf(*function, args);
  key.add((meaningDepth_ == 0 ? 0 : 1) + (inInstance_ ? 2 : 0));
  size_t before = dependencies_, firstAsked = asked_.size();
  if (auto found = workspace.memos.find(key); found != workspace.memos.end())
    if (const Memo *memo = recall(found->second.get()))
      return *memo->result;
  asked_.resize(firstAsked);
  if (auto found = answers_.find(key); found != answers_.end()) {
    ++dependencies_;
    return found->second;
  }
  unsigned recurs = function->recursive && isInRule() ? 1 : 0;
  recursions_ += recurs;
  Data result = firstCase(*cases, args);
  recursions_ -= recurs;
  if (function->builds)
    return result;
  if (dependencies_ == before && !dead_)
    remember(workspace.memos[key], firstAsked, result);
  else if (function->cached)
    answers_[key] = result;
  return result;
}

Data Path::option(const gen::Option &option) {
  workspace.consulted.insert(&option);
  const gen::Sort *sort = option.key->holds;
  if (auto question = theory_.questions.find(&option); question != theory_.questions.end())
    return setting(option, {}, question->second, sort);
  return setting(
      option, {},
      sort->form == gen::Sort::Bool ? std::vector<int64_t>{1, 0} : std::vector<int64_t>{}, sort);
}

bool Path::lacksWhatOptionsNeed() const {
  auto denies = [](const Setting &setting, int64_t capability) {
    const DataList &args = setting.args->items;
    return args.size() == 1 && args[0]->is("NeedCapability") &&
           args[0]->items[0]->bits->is(capability) && setting.answer->bits->is(0);
  };
  return std::ranges::any_of(settings_, [&](const Setting &option) {
    auto needs = theory_.optionNeeds.find(option.decl);
    return needs != theory_.optionNeeds.end() && option.answer->bits->is(1) &&
           std::ranges::any_of(settings_,
                               [&](const Setting &each) { return denies(each, needs->second); });
  });
}

/// An option or a fact about the target: any of the answers, or anything if there are none. It is
/// the same each time.
Data Path::setting(const gen::Decl &decl, const DataList &args, const std::vector<int64_t> &answers,
                   const gen::Sort *sort) {
  Data plain = data.plain(data.list(args));
  auto known = std::ranges::find_if(
      settings_, [&](const Setting &each) { return each.decl == &decl && each.args == plain; });
  if (known == settings_.end()) {
    int64_t chosen = answers.empty() ? 0 : answers[chooseFor(&decl, answers.size())];
    Data answer = answers.empty()                 ? anyOfSort(*sort)
                  : sort->form == gen::Sort::Bool ? data.truth(chosen != 0)
                                                  : data.number(chosen);
    known = settings_.insert(settings_.end(), {&decl, plain, answer});
    dead_ |= lacksWhatOptionsNeed();
  }
  dependencies_ += answers.empty() ? 1 : 0;
  return asked_.emplace_back(*known).answer;
}

} // namespace spirule::prove
