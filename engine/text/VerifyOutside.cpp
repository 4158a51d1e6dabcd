// Checks each op that a rule from outside builds, before other rules rely on its signature.
#include "spirule/text/Outside.h"

#include "generated/prelude/Builtin.h"
#include "ir/Numbers.h"
#include "rewrite/Driver.h"
#include "text/Verifier.h"

namespace spirule::outside {
namespace {

bool refuse(Rewriter &rw, const char *rule, const std::string &fault) {
  Driver &driver = rw.driver();
  std::string message = std::string("the rule ") + rule + " " + fault;
  if (driver.outsiders.inBinary) {
    if (driver.outsiders.suspicion.empty())
      driver.outsiders.suspicion = message;
    return true;
  }
  if (!driver.stopped)
    driver.stop({Severity::Error, rw.location, std::move(message)});
  return false;
}

bool isNumbers(const Terms &terms, Type type) {
  auto vector = terms.as<VectorType>(type);
  return numberTypeOf(terms, vector ? vector->element : type).kind != NumberType::None;
}

} // namespace

bool mayBuild(Rewriter &rw, const char *rule, OpKind kind, Type type, Term attrs,
              Span<Value> operands, Span<Extra> extras) {
  Driver &driver = rw.driver();
  if (!driver.phase)
    return true;
  // Where this gives up, building fails too, and the next rule is tried.
  bool isTarget = (*driver.plan)[kind].target, converts = isTarget && driver.isSweeping();
  if (isTarget && !driver.plan->admit(kind))
    return true;
  // Regions and edges have yet to be converted, so such an op is checked with its function.
  if (converts && !extras.empty())
    return true;
  auto *given = rw.scratchIds<Value>(operands.size());
  for (size_t i = 0; i < operands.size(); ++i) {
    if (given[i] = converts ? rw.lowered(operands[i]) : operands[i]; !given[i])
      return true;
    if (!rw.body->type(given[i]) || rw.terms.is<ResultsType>(rw.body->type(given[i])))
      return refuse(rw, rule,
                    std::string("gives '") + rw.rules.ops[kind].name +
                        "' an op that has not one result, as an operand");
  }

  // A trial op, which stands in no block.
  Op op = rw.body->addOp(rw.terms, kind, {}, attrs, rw.location, {given, operands.size()}, extras);
  std::string fault;
  try {
    if (driver.giveType(op, type))
      text::Verifier(rw).checkAlone(op);
  } catch (text::SyntaxError &error) {
    fault = std::move(error.message);
  }
  rw.body->erase(op);
  return fault.empty() || refuse(rw, rule, "builds an invalid op: " + fault);
}

bool mayReplace(Rewriter &rw, const char *rule, Op op, Value result) {
  return mayReplace(rw, rule, op,
                    rw.body->resultCount(op) == 1 ? rw.list<Value>({result})
                                                  : rw.list(rw.results(Op(result))));
}

bool mayReplace(Rewriter &rw, const char *rule, Op op, List<Value> results) {
  Driver &driver = rw.driver();
  const Body &body = *rw.body;
  // A single sweep without `types` is the one kind of phase whose rules choose types.
  if (results.size() != body.resultCount(op) || (driver.isSweeping() && !driver.phase->convert))
    return true;
  for (uint32_t i = 0; i < results.size(); ++i) {
    Type source = body.type(body.result(op, i)), wanted = source;
    Value made = results[i];
    // A pointer may differ from what its type converts to, and a pack is checked where it is used.
    if (driver.isSweeping() &&
        (!(made = rw.loweredYet(made)) ||
         (!(*driver.plan)[body.kind(op)].target && !driver.conversion.convert(source, wanted)) ||
         !isNumbers(rw.terms, wanted)))
      continue;
    auto show = [&](Type type) { return type ? driver.explainer.describe(type) : "nothing"; };
    if (body.type(made) != wanted)
      return refuse(rw, rule,
                    "gives " + show(body.type(made)) + " for the result of '" +
                        driver.explainer.opName(op) + "', which is " + show(source) +
                        (wanted == source ? "" : " and so becomes " + show(wanted)));
  }
  return true;
}

void fired(Rewriter &rw, const char *rule, bool mayBuild) {
  Outsiders &outsiders = rw.driver().outsiders;
  outsiders.fired.emplace(mayBuild ? rw.location : kNoLocation, rule);
  outsiders.unverified |= mayBuild;
}

} // namespace spirule::outside
