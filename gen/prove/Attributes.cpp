// The attributes that a given op may have, and dictionaries. An entry is held as it was given: as
// rules read it, or as an attribute.
#include "Path.h"

#include <algorithm>

namespace spirule::prove {
namespace {

constexpr unsigned kDeepestTerm = 2;

bool isAttribute(Data datum) { return datum->ctor && datum->ctor->result->name == "Attribute"; }

} // namespace

using Args = const DataList &;

Data Path::asAttributeHolds(Bits bits, Data scalar) {
  bool isSigned = isInteger(scalar) && bits->width != 1 && !scalar->is("UnsignedType");
  return data.bits(isSigned ? f.resizeS(bits, 64) : f.resizeU(bits, 64));
}

Data Path::anyLiteral(Data type) {
  Data scalar = scalarOf(type);
  if (type->is("StructType") || type->is("ArrayType")) {
    DataList members = type->is("StructType")
                           ? type->field("members")->items
                           : DataList(known(type->field("count")), type->field("element"));
    for (Data &member : members)
      if (member = anyLiteral(member); !member)
        return nullptr;
    return data.term("ArrayAttr", {data.list(members)});
  }
  if (!isInteger(scalar) && exponentWidth(scalar) == 0 && !scalar->is("NamedFloatType"))
    return nullptr;
  if (bitWidth(scalar) > 64)
    throw Unmodelled{"a constant of more than 64 bits"};
  size_t count = scalarTypes(type).size();
  DataList numbers(count > 1 && choose(2) == 1 ? count : 1);
  for (Data &number : numbers)
    number = asAttributeHolds(fresh(laneWidth(scalar)), scalar);
  return numbers.size() == 1 ? literalOfType(type, numbers[0])
                             : data.term("DenseAttr", {type, data.list(numbers)});
}

size_t Path::anyCount(const std::string &unit) {
  int64_t count =
      known(pick(data.list({data.number(0), data.number(1), data.number(2), data.number(3)})));
  limits.upTo(unit, count);
  return count;
}

/// Fills in the fields of a term that has none yet.
Data Path::anyOfCtor(Data term, unsigned depth) {
  if (!term->ctor || !term->items.empty())
    return term;
  DataList fields;
  for (const gen::Sort *field : term->ctor->fields)
    fields.push_back(anyOfSort(*field, depth + 1));
  return data.term(term->ctor, fields);
}

/// Numbers and flags are unknown bits. Anything else is a path for each sample.
Data Path::anyOfSort(const gen::Sort &sort, unsigned depth) {
  if (!sort.separator.empty()) {
    uint64_t mask = 0;
    for (const gen::Enumerant *flag : sort.enumerants)
      mask |= flag->value;
    return data.bits(f.both(fresh(64), f.constant(mask)));
  }
  if (!sort.enumerants.empty())
    return data.number(sort.enumerants[choose(sort.enumerants.size())]->value);
  if (sort.form <= gen::Sort::Enum)
    return data.bits(fresh(sort.form == gen::Sort::Bool ? 1 : 64));
  if (sort.element) {
    DataList items(anyCount("items"));
    for (Data &item : items)
      item = anyOfSort(*sort.element, depth + 1);
    return data.list(items);
  }
  // Two strings, so that two attributes may be alike or not.
  if (sort.name == "Str")
    return pick(data.list({data.text("?"), data.text("??")}));
  if (sort.name == "Type")
    return pick(call("TypesInAttributes", {}));
  if (sort.name == "Attribute")
    return pick(data.list({data.term("OpaqueAttr", {data.text("?"), data.absent()})}));
  std::vector<const gen::Ctor *> ctors;
  for (const gen::Ctor *ctor : theory_.model.all<gen::Ctor>())
    if (ctor->result == &sort &&
        (depth < kDeepestTerm || std::ranges::count(ctor->fields, &sort) == 0))
      ctors.push_back(ctor);
  if (ctors.empty())
    throw Unmodelled{"any " + sort.name};
  limits.upTo("terms deep", std::min(depth, kDeepestTerm) + 1);
  return anyOfCtor(data.term(ctors[choose(ctors.size())], {}), depth);
}

/// Null if it is absent.
Data Path::anyAttr(const gen::Attr &attr) {
  const gen::Sort &sort = *attr.holds;
  bool readsAsOther =
      sort.form == gen::Sort::Term || (sort.form == gen::Sort::Enum && attr.fallback < 0);
  if (!attr.required && readsAsOther && choose(2) == 0)
    return nullptr;
  auto atWidth = [&](Data number) {
    bool isNarrow = number->bits && number->bits->kind == Formula::Variable && attr.width != 0;
    return isNarrow ? data.bits(f.resizeS(f.slice(number->bits, 0, attr.width), 64)) : number;
  };
  if (sort.form == gen::Sort::Float)
    return call("FloatFromBits",
                {data.term("FloatType", {data.number(attr.width)}), data.bits(fresh(64))});
  Data value = anyOfSort(sort);
  if (!sort.element)
    return sort.form == gen::Sort::Int ? atWidth(value) : value;
  DataList items = value->items;
  std::ranges::transform(items, items.begin(), atWidth);
  return data.list(items);
}

/// The engine stores no such entry, which matters only to what looks at a dictionary as a whole.
Data Path::withoutFallbacks(Data dict) {
  const DataList &items = dict->items;
  for (size_t i = 0; dict->kind == Datum::Dict && i < items.size(); i += 2) {
    Bits held = items[i + 1]->bits;
    const gen::Attr *attr = held ? keys_.at(items[i]->text) : nullptr;
    if (attr ? !attr->required && attr->holds->form != gen::Sort::Float &&
                   decide(f.equal(held, f.constant(attr->fallback, held->width)))
             : items[i + 1] == data.absent())
      dict = data.withEntry(dict, items[i]->text, nullptr);
  }
  return dict;
}

Data Path::readAttr(const gen::Attr &attr, Data owner) {
  Node *op = owner->kind == Datum::Value ? &node(owner) : nullptr;
  if (op && !op->attrs)
    throw Unmodelled{"the attributes of an unknown op"};
  Data held = DataPool::entry(op ? op->attrs : owner, attr.key);
  if (!held && op && op->hasOpenAttrs && std::ranges::count(op->unlike, &attr) == 0 &&
      (!attr.inherent || !op->op || std::ranges::count(op->op->attrs, &attr) != 0)) {
    keys_[attr.key] = &attr;
    op->unlike.push_back(&attr);
    held = anyAttr(attr);
    op->attrs = data.withEntry(op->attrs, attr.key, held);
  }
  if (held && attr.storage != "Any" && isAttribute(held))
    held = held->is("UnitAttr") ? data.truth(true) : held->items.back();
  if (held && held->bits && attr.holds->form == gen::Sort::Bool)
    return data.bits(f.invert(f.isZero(held->bits)));
  if (held)
    return held->kind == Datum::List ? data.withOrigin(held, Origin::Count) : held;
  if (attr.holds->form == gen::Sort::Bool)
    return data.truth(attr.fallback != 0);
  return attr.holds->element                    ? data.list({})
         : attr.holds->form == gen::Sort::Term  ? data.absent()
         : attr.holds->form == gen::Sort::Float ? call("FloatOfInt", {data.number(attr.fallback)})
                                                : data.number(attr.fallback);
}

Data Path::attrsOf(Data op) {
  if (!node(op).op)
    throw Unmodelled{"an op that no pattern names"};
  for (const gen::Attr *attr : node(op).op->attrs)
    if (attr->key != "operandSegmentSizes")
      readAttr(*attr, op);
  return node(op).attrs;
}

void Path::addAttributeModels(Primitives &models) {
  models["AttrsOf"] = [](Path &p, Args a) { return p.attrsOf(a[0]); };
  models["WithEntry"] = [](Path &p, Args a) {
    return p.data.withEntry(a[0], a[1]->text, a[2] == p.data.absent() ? nullptr : a[2]);
  };
  models["Lookup"] = [](Path &p, Args a) {
    Data held = DataPool::entry(a[0], a[1]->text);
    if (held && held->bits)
      held = DataPool::entry(
          p.withoutFallbacks(p.data.withEntry(p.data.absent(), a[1]->text, held)), a[1]->text);
    if (!held || isAttribute(held))
      return held ? held : p.data.absent();
    const gen::Attr &attr = *p.keys_.at(a[1]->text);
    if (attr.storage == "Enum")
      return p.data.term("EnumAttr", {p.data.number(attr.holds->id), held});
    if (attr.storage == "Int")
      return p.data.term("IntAttr", {p.data.term("IntType", {p.data.number(attr.width)}), held});
    if (attr.storage != "Unit")
      throw Unmodelled{"the entry " + a[1]->text + " as an attribute"};
    return p.data.term("UnitAttr", {});
  };
  models["ThisFunction"] = [](Path &p, Args) {
    ++p.dependencies_;
    if (!p.function_)
      p.function_ =
          p.add({.type = p.data.absent(), .attrs = p.data.absent(), .hasOpenAttrs = true});
    return p.function_;
  };
}

} // namespace spirule::prove
