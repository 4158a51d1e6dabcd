// What the solver takes the primitives that read and convert values to do.
#include "Path.h"

#include <algorithm>
#include <utility>

namespace spirule::prove {

using Args = const DataList &;

void Path::addValueModels(Primitives &models) {
  models["TypeOf"] = models["Typed"] = [](Path &p, Args a) { return p.node(a[0]).type; };
  models["TypesOf"] = [](Path &p, Args a) {
    DataList types;
    for (Data value : a[0]->items)
      types.push_back(p.node(value).type);
    return p.data.list(types);
  };
  models["SameTypes"] = [](Path &p, Args a) {
    return p.data.truth(p.call("TypesOf", {a[0]}) == p.call("TypesOf", {a[1]}));
  };
  auto opOf = [](Path &p, Data value) -> const Node & {
    if (!p.node(value).op)
      throw Unmodelled{"an op that no pattern names"};
    return p.node(value);
  };
  models["NameOf"] = [=](Path &p, Args a) { return p.data.number(opOf(p, a[0]).op->id); };
  models["OperandsOf"] = [=](Path &p, Args a) {
    opOf(p, a[0]);
    return p.data.list(p.operandsOf(a[0]));
  };
  models["ResultsOf"] = [](Path &p, Args a) { return p.data.list(p.resultsOf(a[0])); };
  models["OwnerOf"] = [](Path &p, Args a) {
    Node &value = p.node(a[0]);
    if (value.owner || value.op || !value.isGiven)
      return value.owner ? value.owner : a[0];
    // Any other value may be one result of several.
    if (!value.unknownOwner)
      value.unknownOwner =
          p.choose(2) == 0
              ? a[0]
              : p.add({.type = p.data.term("ResultsType", {p.data.list({value.type, value.type})}),
                       .converted = value.converted,
                       .isGiven = true});
    return value.unknownOwner;
  };
  models["FreshNumber"] = [](Path &p, Args) { return p.data.number(std::ssize(p.nodes_)); };
  models["Flatten"] = [](Path &p, Args a) -> Data {
    DataList leaves;
    for (Data value : a[0]->items)
      if (!p.addLeaves(value, leaves))
        return nullptr;
    return p.data.list(leaves);
  };
  models["FlatTypes"] = [](Path &p, Args a) -> Data {
    DataList pending(a[0]->items.rbegin(), a[0]->items.rend()), leaves;
    while (!pending.empty()) {
      Data type = p.convert(pending.back());
      pending.pop_back();
      if (!type)
        return nullptr;
      if (type->is("PackType"))
        pending.insert(pending.end(), type->items[0]->items.rbegin(), type->items[0]->items.rend());
      else
        leaves.push_back(type);
    }
    return p.data.list(leaves);
  };
  models["Regroup"] = [](Path &p, Args a) -> Data {
    DataList leaves = a[1]->items, values;
    for (Data type : a[0]->items)
      if (!values.emplace_back(p.regroup(type, leaves)))
        return nullptr;
    return p.data.list(values);
  };
  models["Lowered"] = [](Path &p, Args a) { return p.lower(a[0]); };
  models["Parts"] = [](Path &p, Args a) { return p.partsOf(a[0]); };
  models["Pack"] = [](Path &p, Args a) { return p.pack(a[0], a[1]->items); };
  models["Lift"] = [](Path &p, Args a) { return p.lift(a[0], a[1]); };
  models["Rebuild"] = [=](Path &p, Args a) {
    const Node &old = opOf(p, a[0]);
    const DataList &types = a[1]->items;
    return p.build(*old.op, a[2]->items, p.attrsOf(a[0]),
                   types.empty()       ? p.data.absent()
                   : types.size() == 1 ? types[0]
                                       : p.data.term("ResultsType", {a[1]}));
  };
}

/// The one number of a constant scalar or splat.
Data Path::soleNumber(Data value, bool isFloat) {
  Data type = node(value).type;
  bool isNumber = isFloat ? bitWidth(scalarOf(type)) != 0 && !isInteger(scalarOf(type))
                          : isInteger(scalarOf(type));
  if (!isNumber || type->is("TensorType"))
    return nullptr;
  Data literal = literalOf(value);
  if (!literal || !literal->is("DenseAttr"))
    return literal ? literal->items[1] : nullptr;
  return literal->items[1]->items.size() == 1 ? literal->items[1]->items[0] : nullptr;
}

/// The engine runs the op's own `means`, so this is the meaning wherever there is one.
Data Path::evaluateLanes(Data op) {
  const Node &own = node(op);
  Data scalar = scalarOf(own.type);
  if (!own.op || !own.op->means || !isInteger(scalar))
    return nullptr;
  bool isSplat = true;
  for (Data operand : operandsOf(op)) {
    Data literal = isInteger(scalarOf(node(operand).type)) ? literalOf(operand) : nullptr;
    if (!literal)
      return nullptr;
    isSplat &= !literal->is("DenseAttr") || literal->items[1]->items.size() == 1;
  }
  size_t before = faults.size();
  bool wasInSource = std::exchange(inSource_, false);
  Lanes lanes = meaningOf(op, true);
  inSource_ = wasInSource;
  Bits fails = f.truth(false);
  for (; faults.size() > before; faults.pop_back())
    fails = f.either(fails, faults.back().where);
  DataList numbers;
  for (size_t i = 0; i < (isSplat ? 1 : lanes.size()); ++i) {
    fails = f.either(fails, lanes[i].poison);
    numbers.push_back(asAttributeHolds(lanes[i].bits, scalar));
  }
  return decide(fails) ? nullptr : data.list(numbers);
}

void Path::addConstantModels(Primitives &models) {
  models["ConstAttr"] = [](Path &p, Args a) { return p.literalOf(a[0]); };
  models["Const"] = [](Path &p, Args a) { return p.soleNumber(a[0], false); };
  models["ConstFloat"] = [](Path &p, Args a) {
    Data bits = p.soleNumber(a[0], true);
    return bits ? p.call("FloatFromBits", {p.node(a[0]).type, bits}) : nullptr;
  };
  models["EvaluateLanes"] = [](Path &p, Args a) { return p.evaluateLanes(a[0]); };
  models["Evaluate"] = [](Path &p, Args a) -> Data {
    DataList operands = p.operandsOf(a[0]);
    auto isSized = [&](Data value) { return bitWidth(scalarOf(p.node(value).type)) != 0; };
    if (!isSized(a[0]) || !std::all_of(operands.begin(), operands.end(), [&](Data operand) {
          return isSized(operand) && p.soleNumber(operand, false);
        }))
      return nullptr;
    Data lanes = p.evaluateLanes(a[0]);
    return lanes ? lanes->items[0] : nullptr;
  };
}

} // namespace spirule::prove
