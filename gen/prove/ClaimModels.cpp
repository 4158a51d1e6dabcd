// The primitives of patterns/proofs/Language.td, which exist only in proofs.
#include "Path.h"

namespace spirule::prove {

using Args = const DataList &;

void Path::addClaimModels(Primitives &models) {
  models["EachOf"] = [](Path &p, Args a) {
    const DataList &items = a[0]->items;
    p.dead_ |= items.empty();
    return p.dead_ ? nullptr : items[p.choose(items.size())];
  };
  models["EachLike"] = [](Path &p, Args a) { return p.pick(a[0]); };
  models["UpTo"] = [](Path &p, Args a) {
    p.limits.upTo(a[1]->text, known(a[0]));
    return a[0];
  };
  models["LeaveOut"] = [](Path &p, Args a) {
    p.limits.leaveOut(a[0]->text);
    return a[0];
  };
  models["NoModel"] = [](Path &, Args a) -> Data { throw Unmodelled{a[0]->text}; };
  models["EitherWay"] = [](Path &p, Args a) { return p.data.bits(p.eitherWay(a[0]->bits)); };
  models["AnyDefined"] = [](Path &p, Args a) {
    Data value = p.openValue(a[0], !p.phase().types, p.instanceDepth_ + 1);
    p.node(value).mayBePoison = false;
    return value;
  };
  models["AnyInt"] = [](Path &p, Args) { return p.data.bits(p.fresh(64)); };
  models["AnySource"] = [](Path &p, Args a) {
    return p.openValue(a[0], !p.phase().types, p.instanceDepth_ + 1);
  };
  models["AnyConverted"] = [](Path &p, Args a) {
    return p.openValue(a[0], true, p.instanceDepth_ + 1);
  };
  models["AnyOperand"] = [](Path &p, Args a) {
    return p.openValue(a[1], p.isTarget(*p.theory_.ops.at(known(a[0]))), p.instanceDepth_ + 1);
  };
  models["Suppose"] = [](Path &p, Args a) {
    p.suppose(a[0]->bits);
    return p.data.number(0);
  };
  models["Ensure"] = [](Path &p, Args a) {
    p.forbid(p.f.invert(a[0]->bits), a[1]->text);
    return p.data.number(0);
  };
  models["EnsureSame"] = [](Path &p, Args a) {
    p.expectSame(a[0], a[1], a[2]->text);
    return p.data.number(0);
  };
  models["MergeBranches"] = [](Path &p, Args) {
    p.mergesBranches_ = true;
    return p.data.number(0);
  };

  models["ScalarsOf"] = [](Path &p, Args a) {
    DataList scalars;
    for (const Lane &lane : Lanes(p.lanesOf(a[0])))
      scalars.push_back(p.withLanes(lane.type, {lane}, p.node(a[0]).converted));
    return p.data.list(scalars);
  };
  models["ScalarTypesOf"] = [](Path &p, Args a) { return p.data.list(scalarTypes(a[0])); };
  models["WidthOfScalar"] = [](Path &p, Args a) { return p.data.number(p.laneWidth(a[0])); };
  models["NumberOf"] = [](Path &p, Args a) {
    return p.data.bits(p.f.resizeS(p.lanesOf(a[0])[0].bits, 64));
  };
  models["IsPoison"] = [](Path &p, Args a) { return p.data.bits(p.lanesOf(a[0])[0].poison); };
  models["ScalarFrom"] = [](Path &p, Args a) {
    return p.withLanes(a[0], {{a[0], p.f.slice(a[1]->bits, 0, p.laneWidth(a[0])), a[2]->bits}},
                       false);
  };
  for (bool converted : {false, true})
    models[converted ? "ConvertedFrom" : "SourceFrom"] = [converted](Path &p, Args a) {
      Lanes lanes;
      for (Data part : a[1]->items)
        for (const Lane &lane : p.lanesOf(part))
          lanes.push_back(lane);
      return p.withLanes(a[0], p.readAs(lanes, a[0]), converted);
    };
  models["AvailabilityOf"] = [](Path &p, Args a) {
    return p.data.text(p.theory_.ops.at(known(a[0]))->availability);
  };
  models["IEEE"] = [](Path &p, Args a) {
    Data from = scalarTypes(a[2]).at(0), to = scalarTypes(a[3]).at(0);
    if (from->is("NamedFloatType") || to->is("NamedFloatType"))
      throw Unmodelled{"arithmetic between a " + describe(from) + " and a " + describe(to)};
    FloatOp op{static_cast<FloatOp::Name>(known(a[0])), static_cast<FloatOp::Mode>(known(a[1])),
               static_cast<uint8_t>(exponentWidth(from)), static_cast<uint8_t>(exponentWidth(to))};
    // An op on the wrong types is a fault already, and Z3 would not take it.
    bool takesFloat = op.name != FloatOp::FromSigned && op.name != FloatOp::FromUnsigned;
    bool givesFloat = op.name != FloatOp::ToSigned && op.name != FloatOp::ToUnsigned;
    if ((takesFloat && op.operandExponent == 0) || (givesFloat && op.resultExponent == 0))
      return p.data.bits(p.fresh(64));
    std::vector<Bits> operands;
    for (Data operand : a[4]->items)
      operands.push_back(p.f.slice(operand->bits, 0, p.laneWidth(from)));
    // All widths of an integer share one conversion.
    if (op.name == FloatOp::FromSigned || op.name == FloatOp::FromUnsigned)
      operands[0] = op.name == FloatOp::FromSigned ? p.f.resizeS(operands[0], 64)
                                                   : p.f.resizeU(operands[0], 64);
    return p.data.bits(
        p.f.resizeS(p.f.floating(op, isInteger(to) ? 64 : p.laneWidth(to), operands), 64));
  };
}

} // namespace spirule::prove
