// What the solver takes the primitives on lists, strings, types and attributes to compute.
#include "IntModels.h"
#include "Path.h"

#include <algorithm>

namespace spirule::prove {
namespace {

constexpr int64_t kLongestList = int64_t{1} << 20;

using Args = const DataList &;

Data product(Path &p, Data factors) {
  int64_t result = 1;
  for (Data factor : factors->items)
    if (known(factor) == INT64_MIN || __builtin_mul_overflow(result, known(factor), &result))
      return nullptr;
  return p.data.number(result);
}

Data withScalar(Path &p, Data type, Data element) {
  if (scalarOf(type) == type)
    return element;
  DataList fields = type->items;
  std::replace(fields.begin(), fields.end(), scalarOf(type), element);
  return p.data.term(type->ctor, fields);
}

Data elementsOf(Path &p, Data attribute) {
  if (attribute->is("DenseArrayAttr"))
    return attribute->items[1];
  if (!attribute->is("DenseAttr") || !isShaped(attribute->items[0]))
    return nullptr;
  const DataList &held = attribute->items[1]->items;
  DataList all(scalarTypes(attribute->items[0]).size());
  for (size_t i = 0; i < all.size(); ++i)
    all[i] = held[i % held.size()];
  return p.data.list(all);
}

} // namespace

void Path::addListModels(Primitives &models) {
  models["Length"] = [](Path &p, Args a) { return p.data.number(std::ssize(a[0]->items)); };
  models["At"] = [](Path &p, Args a) {
    auto index = p.decideBelow(a[1], a[0]->items.size());
    return index ? a[0]->items[*index] : nullptr;
  };
  models["Last"] = [](Path &, Args a) {
    return a[0]->items.empty() ? nullptr : a[0]->items.back();
  };
  for (bool takes : {true, false})
    models[takes ? "Take" : "Drop"] = [takes](Path &p, Args a) -> Data {
      const DataList &items = a[0]->items;
      auto count = p.decideBelow(a[1], items.size() + 1);
      if (!count)
        return nullptr;
      auto cut = items.begin() + static_cast<ptrdiff_t>(*count);
      return p.data.list(takes ? DataList(items.begin(), cut) : DataList(cut, items.end()));
    };
  models["Concat"] = [](Path &p, Args a) {
    DataList items = a[0]->items;
    items.insert(items.end(), a[1]->items.begin(), a[1]->items.end());
    return p.data.list(items);
  };
  models["Reverse"] = [](Path &p, Args a) {
    return p.data.list({a[0]->items.rbegin(), a[0]->items.rend()});
  };
  for (bool repeats : {true, false})
    models[repeats ? "Repeat" : "Range"] = [repeats](Path &p, Args a) -> Data {
      Data given = a.back();
      if (auto few = given->bits->isConstant() ? std::nullopt : p.decideBelow(given, 64))
        given = p.data.number(static_cast<int64_t>(*few));
      int64_t count = known(given);
      if (count < 0 || count > kLongestList)
        return nullptr;
      DataList items(count);
      for (int64_t i = 0; i < count; ++i)
        items[i] = repeats ? a[0] : p.data.number(i);
      return p.data.list(items);
    };
  models["Replace"] = [](Path &p, Args a) -> Data {
    DataList items = a[0]->items;
    auto index = p.decideBelow(a[1], items.size());
    if (!index)
      return nullptr;
    items[*index] = a[2];
    return p.data.list(items);
  };
  models["Refill"] = [](Path &p, Args a) -> Data {
    DataList items = a[1]->items;
    auto next = a[2]->items.begin();
    for (size_t i = 0; items.size() == a[0]->items.size() && i < items.size(); ++i)
      if (p.decide(a[0]->items[i]->bits)) {
        if (next == a[2]->items.end())
          return nullptr;
        items[i] = *next++;
      }
    return items.size() == a[0]->items.size() && next == a[2]->items.end() ? p.data.list(items)
                                                                           : nullptr;
  };
  models["Contains"] = [](Path &p, Args a) {
    Bits any = p.f.truth(false);
    for (Data item : a[0]->items)
      any = p.f.either(any, p.equal(item, a[1]));
    return p.data.bits(any);
  };
  models["AllDiffer"] = [](Path &p, Args a) {
    Bits all = p.f.truth(true);
    for (size_t i = 0; i < a[0]->items.size(); ++i)
      for (size_t j = 0; j < i; ++j)
        all = p.f.both(all, p.f.invert(p.equal(a[0]->items[i], a[0]->items[j])));
    return p.data.bits(all);
  };
  models["IndexOf"] = [](Path &p, Args a) -> Data {
    for (int64_t i = 0; i < std::ssize(a[0]->items); ++i)
      if (p.decide(p.equal(a[0]->items[i], a[1])))
        return p.data.number(i);
    return nullptr;
  };
  models["Product"] = [](Path &p, Args a) { return product(p, a[0]); };
  models["Join"] = [](Path &p, Args a) {
    std::string text;
    for (Data part : a[0]->items)
      text += part->text;
    return p.data.text(text);
  };
  models["StartsWith"] = [](Path &p, Args a) {
    return p.data.truth(a[0]->text.starts_with(a[1]->text));
  };
  models["Decimal"] = [](Path &p, Args a) { return p.data.text(describe(a[0])); };
  models["Refuse"] = [](Path &, Args) { return nullptr; };
  models["Unmet"] = [](Path &p, Args) { return p.data.truth(false); };
}

Data Path::literalOfType(Data type, Data number) {
  if (isShaped(type))
    return data.term("DenseAttr", {type, data.list({number})});
  return data.term(isInteger(type) ? "IntAttr" : "FloatAttr", {type, number});
}

Data Path::floatBits(Data type, Data number) {
  Data scalar = scalarOf(type);
  if (scalar->is("NamedFloatType"))
    throw Unmodelled{"a number of the type " + describe(scalar)};
  if (exponentWidth(scalar) == 0)
    return nullptr;
  Data asDouble = data.term("FloatType", {data.number(64)});
  return data.bits(f.resizeU(resizeFloat(number->bits, asDouble, scalar), 64));
}

void Path::addTypeModels(Primitives &models) {
  auto floatOfInt = [](Path &p, Args a) {
    return p.data.bits(
        p.f.floating({FloatOp::FromSigned, FloatOp::Even, 0, 11}, 64, {a.back()->bits}));
  };
  auto floatOfType = [](Path &p, Args a) {
    Data bits = p.floatBits(a[0], a[1]);
    return bits ? p.literalOfType(a[0], bits) : nullptr;
  };
  models["FloatOfInt"] = floatOfInt;
  models["FloatOfType"] = floatOfType;
  models["FloatBits"] = [](Path &p, Args a) { return p.floatBits(a[0], a[1]); };
  models["FloatFromBits"] = [](Path &p, Args a) -> Data {
    Data scalar = scalarOf(a[0]), asDouble = p.data.term("FloatType", {p.data.number(64)});
    if (!p.floatBits(scalar, a[1]))
      return nullptr;
    return p.data.bits(p.resizeFloat(p.f.slice(a[1]->bits, 0, bitWidth(scalar)), scalar, asDouble));
  };
  models["IntOfType"] = [=](Path &p, Args a) {
    Data scalar = scalarOf(a[0]);
    if (!isInteger(scalar))
      return floatOfType(p, {a[0], floatOfInt(p, a)});
    unsigned width = scalar->is("IndexType") ? 64 : std::min(bitWidth(scalar), 64U);
    return p.literalOfType(a[0], p.asAttributeHolds(p.f.slice(a[1]->bits, 0, width), scalar));
  };
  // A constraint of constants. Their meanings read the literal as the type says.
  models["LiteralFits"] = [](Path &p, Args a) {
    bool isNumber = a[0]->is("IntAttr") || a[0]->is("FloatAttr");
    return isNumber ? p.data.bits(p.equal(a[0]->items[0], a[1])) : p.data.truth(true);
  };
  models["ScalarOf"] = [](Path &, Args a) { return scalarOf(a[0]); };
  models["WithScalar"] = [](Path &p, Args a) { return withScalar(p, a[0], a[1]); };
  models["BitWidth"] = [](Path &p, Args a) {
    unsigned width = bitWidth(scalarOf(a[0]));
    return width == 0 ? nullptr : p.data.number(width);
  };
  // Elements that merely may be equal all stay, which gives the same lanes.
  models["DenseOf"] = [](Path &p, Args a) {
    const DataList &items = p.data.plain(a[1])->items;
    bool isSplat =
        !items.empty() && std::count(items.begin(), items.end(), items[0]) == std::ssize(items);
    return p.data.term("DenseAttr", {a[0], isSplat ? p.data.list({items[0]}) : a[1]});
  };
  models["ElementsOf"] = [](Path &p, Args a) { return elementsOf(p, a[0]); };
  models["UnfoldedMember"] = [](Path &p, Args a) {
    const DataList &members = a[0]->field("members")->items;
    auto index = p.decideBelow(a[1], members.size());
    return index ? members[*index] : nullptr;
  };
}

void Path::addFloatModels(Primitives &models) {
  constexpr uint64_t kSign = uint64_t{1} << 63, kInfinity = uint64_t{0x7FF} << 52,
                     kLimit = uint64_t{1023 + 63} << 52;
  auto onDoubles = [](Path &p, FloatOp::Name name, FloatOp::Mode mode, std::vector<Bits> operands) {
    return p.data.bits(
        p.f.floating({name, mode, 11, static_cast<uint8_t>(name == FloatOp::ToSigned ? 0 : 11)}, 64,
                     std::move(operands)));
  };
  auto add = [&](const char *primitive, FloatOp::Name name, FloatOp::Mode mode = FloatOp::Even) {
    models[primitive] = [=](Path &p, Args a) {
      return onDoubles(p, name, mode,
                       a.size() == 1 ? std::vector{a[0]->bits}
                                     : std::vector{a[0]->bits, a[1]->bits});
    };
  };
  add("FloatAdd", FloatOp::Add);
  add("FloatMul", FloatOp::Mul);
  add("FloatDiv", FloatOp::Div);
  add("FloatSqrt", FloatOp::Sqrt);
  add("FloatFloor", FloatOp::Whole, FloatOp::Down);
  add("FloatRound", FloatOp::Whole);
  auto negated = [](Path &p, Data x) { return p.f.differ(x->bits, p.f.constant(kSign)); };
  auto size = [](Path &p, Data x) { return p.f.both(x->bits, p.f.constant(~kSign)); };
  models["FloatSub"] = [=](Path &p, Args a) {
    return onDoubles(p, FloatOp::Add, FloatOp::Even, {a[0]->bits, negated(p, a[1])});
  };
  models["FloatNeg"] = [=](Path &p, Args a) { return p.data.bits(negated(p, a[0])); };
  models["FloatAbs"] = [=](Path &p, Args a) { return p.data.bits(size(p, a[0])); };
  for (bool isStrict : {true, false})
    models[isStrict ? "FloatLess" : "FloatAtMost"] = [=](Path &p, Args a) {
      Formulas &f = p.f;
      auto rank = [&](Data x) {
        return f.choice(f.isNegative(x->bits), f.negate(size(p, x)), x->bits);
      };
      auto isNumber = [&](Data x) { return f.lessU(size(p, x), f.constant(kInfinity + 1)); };
      return p.data.bits(f.all({isNumber(a[0]), isNumber(a[1]),
                                isStrict ? f.lessS(rank(a[0]), rank(a[1]))
                                         : f.invert(f.lessS(rank(a[1]), rank(a[0])))}));
    };
  models["IntOfFloat"] = [=](Path &p, Args a) {
    Formulas &f = p.f;
    Bits fits = f.either(f.lessU(size(p, a[0]), f.constant(kLimit)),
                         f.equal(a[0]->bits, f.constant(kSign | kLimit)));
    return p.decide(fits) ? onDoubles(p, FloatOp::ToSigned, FloatOp::Zero, {a[0]->bits}) : nullptr;
  };
}

const Path::Primitives &Path::primitives() {
  static const Primitives models = [] {
    Primitives all;
    for (auto *add :
         {addListModels, addTypeModels, addFloatModels, addValueModels, addConstantModels,
          addClaimModels, addRegionModels, addMemoryModels, addInvocationModels, addAttributeModels,
          addAnalysisModels, addNeighbourModels})
      add(all);
    for (const auto &entry : intModels())
      all[entry.first] = [model = entry.second](Path &p, Args a) -> Data {
        // In a meaning, `undefined` or `poison` says what a division by zero is.
        if (model.divides && p.meaningDepth_ == 0 && p.decide(p.f.isZero(a[1]->bits)))
          return nullptr;
        return p.data.bits(model.compute(p.f, a[0]->bits, a.back()->bits));
      };
    return all;
  }();
  return models;
}

} // namespace spirule::prove
