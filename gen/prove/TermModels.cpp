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
  models["Contains"] = [](Path &p, Args a) {
    Bits any = p.f.truth(false);
    for (Data item : a[0]->items)
      any = p.f.either(any, p.equal(item, a[1]));
    return p.data.bits(any);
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
  models["ScalarOf"] = [](Path &, Args a) { return scalarOf(a[0]); };
  models["WithScalar"] = [](Path &p, Args a) { return withScalar(p, a[0], a[1]); };
  models["BitWidth"] = [](Path &p, Args a) {
    unsigned width = bitWidth(scalarOf(a[0]));
    return width == 0 ? nullptr : p.data.number(width);
  };
  // Elements that merely may be equal all stay, which gives the same lanes.
  models["DenseOf"] = [](Path &p, Args a) {
    const DataList &items = a[1]->items;
    bool isSplat =
        !items.empty() && std::count(items.begin(), items.end(), items[0]) == std::ssize(items);
    return p.data.term("DenseAttr", {a[0], isSplat ? p.data.list({items[0]}) : a[1]});
  };
  models["ElementsOf"] = [](Path &p, Args a) { return elementsOf(p, a[0]); };
  // An entry is held as rules read it, so only its absence can be told.
  models["Lookup"] = [](Path &p, Args a) {
    if (DataPool::entry(a[0], a[1]->text))
      throw Unmodelled{"the entry " + a[1]->text + " as an attribute"};
    return p.data.absent();
  };
  models["UnfoldedMember"] = [](Path &p, Args a) {
    const DataList &members = a[0]->field("members")->items;
    auto index = p.decideBelow(a[1], members.size());
    return index ? members[*index] : nullptr;
  };
}

Data Path::primitive(const gen::Function &function, const DataList &args) {
  static const Primitives models = [] {
    Primitives all;
    for (auto *add : {addListModels, addTypeModels, addValueModels, addConstantModels,
                      addClaimModels, addRegionModels, addMemoryModels, addInvocationModels})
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
  auto found = models.find(function.name);
  if (found == models.end())
    throw Unmodelled{"the primitive " + function.name};
  return found->second(*this, args);
}

} // namespace spirule::prove
