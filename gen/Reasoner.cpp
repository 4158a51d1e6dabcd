// The meaning of expressions, and of the primitives on types and constants, for unknown values.
#include "Reasoner.h"

#include <algorithm>

namespace spirule::gen {
namespace {

bool converts(const Phase &phase, const Op &op) {
  return phase.types &&
         std::ranges::count(phase.targets, op.dialect->prefix, &Dialect::prefix) != 0;
}

} // namespace

Reasoner::Reasoner(const Model &model, std::vector<const Phase *> phases)
    : model_(model), phases_(std::move(phases)), bool_(model.sort("Bool")), int_(model.sort("Int")),
      type_(model.sort("Type")), value_(model.sort("Value")) {}

Reasoner::Frame Reasoner::frameFor(const Decl &head) {
  const auto *function = head.as<Function>();
  const auto *op = head.as<Op>();
  Frame frame;
  for (const Sort *sort : function ? function->params : std::vector{value_})
    frame.parameters.push_back(
        make(Expr::Parameter, sort, {}, nullptr, std::ssize(frame.parameters)));
  path_.inSource = std::ranges::any_of(
      phases_, [&](const Phase *phase) { return phase->types && !(op && converts(*phase, *op)); });
  if (op)
    path_.ranges[make(Expr::KindOf, int_, frame.parameters)].only = {op->id};
  return frame;
}

bool Reasoner::passes(const std::vector<Test> &tests, Frame &frame) {
  return std::ranges::all_of(tests, [&](const Test &test) {
    Numbers numbers;
    for (const Expr *option : test.values)
      numbers.insert(option->number);
    const Expr *subject = value(test.subject, frame);
    return subject && isOneOf(subject, numbers) != test.negated;
  });
}

const Expr *Reasoner::value(const Expr *expr, Frame &frame) {
  auto found = frame.known.find(expr);
  if (found == frame.known.end())
    found = frame.known.emplace(expr, compute(expr, frame)).first;
  return found->second ? resolved(found->second) : nullptr;
}

const Expr *Reasoner::compute(const Expr *expr, Frame &frame) {
  auto arg = [&](size_t i) { return value(expr->args[i], frame); };
  switch (expr->kind) {
  case Expr::Literal:
    if (!expr->text.empty())
      return literal(expr->sort, strings_.emplace(expr->text, strings_.size() + 1).first->second);
    // The two zeros of a Float are equal.
    return literal(expr->sort,
                   expr->sort->form == Sort::Float && expr->number == INT64_MIN ? 0 : expr->number);
  case Expr::Parameter:
    return frame.parameters[expr->number];
  case Expr::And:
  case Expr::Or:
    for (size_t i = 0; i < expr->args.size(); ++i)
      if (!arg(i) || isTrue(arg(i)) == (expr->kind == Expr::Or))
        return arg(i);
    return truth(expr->kind == Expr::And);
  case Expr::Cond:
    return arg(0) ? arg(isTrue(arg(0)) ? 1 : 2) : nullptr;
  case Expr::Succeeds:
    return truth(arg(0) != nullptr);
  case Expr::OrElse:
    return arg(0) ? arg(0) : arg(1);
  case Expr::Build:
    return build(expr, frame);
  default:
    break;
  }
  if (expr->isLoop()) {
    if (expr->impure)
      return fresh(expr->sort);
    const Expr *result =
        make(Expr::Do, expr->sort, frame.parameters, nullptr, reinterpret_cast<intptr_t>(expr));
    return !expr->canFail || isTrue(make(Expr::Succeeds, bool_, {result})) ? result : nullptr;
  }
  std::vector<const Expr *> args;
  for (size_t i = 0; i < expr->args.size(); ++i)
    if (!args.emplace_back(arg(i)))
      return nullptr;
  return apply(*expr, std::move(args));
}

const Expr *Reasoner::apply(const Expr &expr, std::vector<const Expr *> args) {
  switch (expr.kind) {
  case Expr::Call:
    return call(*expr.decl->as<Function>(), expr.sort, std::move(args));
  case Expr::Field:
    return field(args[0], *expr.decl->as<Ctor>(), expr.number);
  case Expr::CtorOf:
    return ctorOf(args[0]);
  case Expr::SlotOf:
    if (const Op &op = *expr.decl->as<Op>(); op.slots[expr.number].role == Slot::Result &&
                                             expr.sort == value_ &&
                                             op.slotsOf(Slot::Result).size() == 1)
      return args[0];
    break;
  case Expr::OneOf: {
    Numbers numbers;
    for (size_t i = 1; i < args.size(); ++i)
      numbers.insert(args[i]->number);
    return truth(isOneOf(args[0], numbers));
  }
  case Expr::Equal:
    return truth(equal(args[0], args[1]));
  case Expr::Not:
    return truth(!isTrue(args[0]));
  case Expr::Do:
  case Expr::Declare:
    return args.back();
  case Expr::Guard:
    return isTrue(args[0]) ? args[0] : nullptr;
  case Expr::Cast:
    return expr.sort == bool_ ? truth(!isOneOf(args[0], {0})) : args[0];
  case Expr::OperandType:
  case Expr::ReplacedType:
    return typeAsOperand(*expr.decl->as<Op>(), args[0]);
  case Expr::Within:
    return fresh(expr.sort);
  default:
    break;
  }
  return make(expr.kind, expr.sort, std::move(args), expr.decl, expr.number);
}

const Expr *Reasoner::call(const Function &function, const Sort *sort,
                           std::vector<const Expr *> args) {
  if (function.builds)
    return fresh(sort);
  if (std::optional<const Expr *> known = primitive(function, sort, args))
    return *known;
  const Expr *unknown = make(Expr::Call, sort, args, &function);
  if (auto found = path_.results.find(unknown); found != path_.results.end())
    return found->second;
  if (looksInto(function, args)) {
    auto running = path_.running.insert(&function);
    const Expr *result = runCases(function, args);
    path_.running.erase(running);
    return path_.results[unknown] = result;
  }
  return !function.canFail() || isTrue(make(Expr::Succeeds, bool_, {unknown})) ? unknown : nullptr;
}

/// A question to the target, or one on the way to a type, would only multiply paths.
bool Reasoner::looksInto(const Function &function, const std::vector<const Expr *> &args) const {
  constexpr size_t kDeepest = 2;
  if (function.primitive || path_.running.count(&function) == kDeepest)
    return false;
  if (function.result == bool_ &&
      std::ranges::all_of(args, [](const Expr *arg) { return arg->sort->form == Sort::Enum; }))
    return false;
  return function.result == type_ ||
         std::ranges::all_of(args, [](const Expr *arg) { return arg->kind == Expr::Literal; }) ||
         std::ranges::count(path_.running, type_, &Function::result) == 0;
}

const Expr *Reasoner::runCases(const Function &function, const std::vector<const Expr *> &args) {
  Frame frame{args};
  for (const Rule *rule : model_.rules(&function)) {
    if (!passes(rule->tests, frame) ||
        (rule->group && !isTrue(make(Expr::ReadOption, bool_, {}, rule->group))))
      continue;
    if (std::ranges::all_of(rule->steps, [&](const Step &step) { return value(step.expr, frame); }))
      return value(rule->steps.back().expr, frame);
  }
  return nullptr;
}

/// Empty if the primitive's result is simply unknown.
std::optional<const Expr *> Reasoner::primitive(const Function &function, const Sort *sort,
                                                const std::vector<const Expr *> &args) {
  const std::string &name = function.name;
  auto isLiteral = [&](size_t i) { return args[i]->kind == Expr::Literal; };
  if (name == "Refuse")
    return nullptr;
  if (name == "TypeOf" || name == "Typed")
    return typeOf(args[0]);
  if (name == "ScalarOf")
    return scalarOf(args[0]);
  if (name == "NameOf")
    return make(Expr::KindOf, int_, args);
  if (name == "HasTrait" && isLiteral(1))
    return truth(hasTrait(args[0], args[1]->number));
  if (name == "Length")
    return lengthOf(args[0]);
  if (name == "At" && isLiteral(1) && args[1]->number >= 0)
    return isAtMost(resolved(lengthOf(args[0])), args[1]->number)
               ? nullptr
               : element(args[0], args[1]->number);
  if ((name == "Less" || name == "AtMost") && isLiteral(0) != isLiteral(1)) {
    int64_t bound = args[isLiteral(0) ? 0 : 1]->number;
    bool below = (name == "Less") == isLiteral(1);
    bool atMost = !(below && bound == INT64_MIN) &&
                  isAtMost(args[isLiteral(0) ? 1 : 0], below ? bound - 1 : bound);
    return truth(atMost == isLiteral(1));
  }
  if (name == "BitWidth" && !isA(args[0], {"TensorType"}))
    for (const char *ctor : {"IntType", "SignedType", "UnsignedType", "FloatType"})
      if (isA(scalarOf(args[0]), {ctor}))
        return field(scalarOf(args[0]), ctor, 0);
  if (name == "WithScalar" &&
      !isA(args[0], {"ScalableVectorType", "TensorType", "UnrankedTensorType"}))
    return isA(args[0], {"VectorType"})
               ? make(Expr::Construct, type_, {field(args[0], "VectorType", 0), args[1]},
                      model_.named<Ctor>("VectorType"))
               : args[1];
  if (name == "ConstAttr")
    return hasTrait(args[0], model_.named<Trait>("ConstantLike")->mask)
               ? make(Expr::ReadAttr, sort, args, model_.named<Attr>("value"))
               : nullptr;
  if (name == "Const" || name == "ConstFloat")
    return constantNumber(args[0], name == "ConstFloat");
  return std::nullopt;
}

const Expr *Reasoner::typeOf(const Expr *value) {
  return resolved(make(Expr::Call, type_, {value}, model_.named<Function>("TypeOf")));
}

const Expr *Reasoner::scalarOf(const Expr *type) {
  for (auto [ctor, index] : {std::pair("VectorType", 1),
                             {"ScalableVectorType", 2},
                             {"TensorType", 1},
                             {"UnrankedTensorType", 0}})
    if (isA(type, {ctor}))
      return field(type, ctor, index);
  return type;
}

bool Reasoner::hasTrait(const Expr *value, uint32_t mask) {
  auto [ops, isNew] = opsWithTrait_.try_emplace(mask);
  for (const Op *op : isNew ? model_.all<Op>() : std::vector<Op *>{})
    if ((op->traits & mask) != 0)
      ops->second.insert(op->id);
  return isOneOf(make(Expr::KindOf, int_, {value}), ops->second);
}

const Expr *Reasoner::constantNumber(const Expr *value, bool isFloat) {
  // An op of the source may have become a constant, which `Const` then sees.
  if (!hasTrait(value, model_.named<Trait>("ConstantLike")->mask) &&
      !(path_.inSource && isTrue(make(Expr::Succeeds, bool_, {value}))))
    return nullptr;
  const Expr *held = make(Expr::ReadAttr, model_.sort("Attribute"), {value},
                          model_.named<Attr>("value")),
             *type = nullptr, *number = nullptr;
  if (const char *ctor = isFloat ? "FloatAttr" : "IntAttr"; isA(held, {ctor})) {
    type = field(held, ctor, 0);
    number = field(held, ctor, 1);
  } else if (isA(held, {"DenseAttr"}) && isOneOf(lengthOf(field(held, "DenseAttr", 1)), {1})) {
    type = scalarOf(field(held, "DenseAttr", 0));
    number = element(field(held, "DenseAttr", 1), 0);
  }
  auto isInteger = [&](const Expr *scalar) {
    return isA(scalar, {"IntType", "SignedType", "UnsignedType", "IndexType"});
  };
  if (!number || isInteger(type) == isFloat || isInteger(scalarOf(typeOf(value))) == isFloat)
    return nullptr;
  return isFloat
             ? call(*model_.named<Function>("FloatFromBits"), model_.sort("Float"), {type, number})
             : number;
}

/// A value that a target op takes may be converted already, or else is now.
const Expr *Reasoner::typeAsOperand(const Op &op, const Expr *value) {
  const Expr *type = typeOf(value);
  if (path_.dialects[value] == op.dialect)
    return type;
  std::set<const Function *> tried;
  for (const Phase *phase : phases_)
    if (converts(*phase, op) && tried.insert(phase->types).second && !choose())
      return call(*phase->types, type_, {type});
  return type;
}

const Expr *Reasoner::build(const Expr *expr, Frame &frame) {
  const Op &op = *expr->decl->as<Op>();
  for (const Expr *part : expr->args)
    if (!value(part, frame))
      return nullptr;
  const Expr *built = fresh(value_);
  path_.ranges[make(Expr::KindOf, int_, {built})].only = {op.id};
  path_.dialects[built] = op.dialect;
  std::map<std::string, const Expr *> types;
  const std::vector<const Expr *> &operands = value(expr->args[0], frame)->args;
  for (size_t i = 0; i < operands.size() && op.slots[i].arity == Slot::One; ++i) {
    const Expr *type = typeAsOperand(op, operands[i]);
    if (!type || isA(type, {"PackType"}))
      return nullptr;
    const Expr *operand = make(Expr::SlotOf, value_, {built}, &op, static_cast<int64_t>(i));
    types[op.slots[i].name] = path_.aliases[typeOf(operand)] = type;
  }

  Frame own{{built}};
  const Expr *type = expr->args.size() > 3 ? value(expr->args[3], frame)
                     : op.resultType       ? value(op.resultType, own)
                                           : nullptr;
  if (type && op.slotsOf(Slot::Result).size() == 1 && op.slots.back().arity == Slot::One)
    types[op.slots.back().name] = path_.aliases[typeOf(built)] = type;
  ++path_.built;
  for (const Test &constraint : op.constraints) {
    if (passes({constraint}, own))
      continue;
    if (!misfit || path_.built > misfitAfter_) {
      misfitAfter_ = path_.built;
      misfit = {expr, &constraint, {}};
      for (const auto &[name, known] : types)
        misfit->types[name] = shown(known);
    }
    return nullptr;
  }
  return built;
}

} // namespace spirule::gen
