// A path's choices and variables in words, with the numbers of the solver's last example.
#include "Path.h"

#include <cinttypes>
#include <cmath>
#include <cstdio>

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

std::string describeArgument(Data datum, const gen::Sort *sort) {
  for (const gen::Enumerant *enumerant : sort->enumerants)
    if (datum->bits->is(enumerant->value))
      return enumerant->name;
  if (!datum->ctor || datum->items.size() != 1 || sort->name == "Type")
    return describe(datum);
  return "(" + datum->ctor->name + " " + describeArgument(datum->items[0], datum->ctor->fields[0]) +
         ")";
}

std::string spelled(const gen::Sort &sort, uint64_t number, const std::string &otherwise) {
  std::vector<std::string> flags;
  for (const gen::Enumerant *enumerant : sort.enumerants) {
    auto value = static_cast<uint64_t>(enumerant->value);
    if (value == number)
      return enumerant->spelling;
    if (!sort.separator.empty() && value != 0 && (value & ~number) == 0)
      flags.push_back(enumerant->spelling);
  }
  return flags.empty() ? otherwise : gen::joined(flags, sort.separator);
}

} // namespace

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
  // Nothing that is read from here on may split the path.
  for (Node &each : nodes_)
    each.hasOpenAttrs = false;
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
  std::vector<std::string> lines;
  for (const auto &[decl, given, answer] : settings_) {
    const DataList &args = given->items;
    std::string question = decl->name;
    for (size_t i = 0; i < args.size(); ++i)
      question += " " + describeArgument(args[i], decl->as<gen::Function>()->params[i]);
    lines.push_back(decl->as<gen::Op>() ? "the op is " + decl->as<gen::Op>()->mnemonic
                    : decl->as<gen::Group>()
                        ? question + (answer->bits->is(1) ? " is selected" : " is not selected")
                        : (args.empty() ? question : "(" + question + ")") + " = " + show(answer));
  }
  for (const Node &op : nodes_) {
    if (!op.op || !op.isGiven || op.same || theory_.isConstant(op.op))
      continue;
    for (const gen::Attr *attr : op.op->attrs)
      if (Data held = DataPool::entry(op.attrs, attr->key);
          held && attr->key != "operandSegmentSizes")
        lines.push_back(
            attr->name + (root_ && &op == &node(root_) ? "" : " of " + op.op->mnemonic) + " = " +
            (held->bits ? spelled(*attr->holds, workspace.solver.valueOf(held->bits), show(held))
                        : show(held)));
  }
  for (const auto &[name, text] : variables)
    lines.push_back("$" + name + " = " + text);
  for (const auto &[what, value] : outcome_)
    lines.push_back(what + " " + show(value));
  return lines;
}

} // namespace spirule::prove
