#include "Variations.h"

#include <algorithm>

namespace spirule::prove {
namespace {

constexpr int64_t kDynamic = INT64_MIN;
constexpr unsigned kMostHintsAway = 4, kTimesForNearHint = 8;
constexpr size_t kMostVariants = 128;
constexpr int64_t kMostLanesNear = 256, kMostLanesFar = 16, kMostItems = 16;

bool contains(Data whole, Data part) {
  return whole == part ||
         std::ranges::any_of(whole->items, [&](Data item) { return contains(item, part); });
}

/// The outermost part that has such a field.
Data partWith(Data whole, std::string_view field) {
  if (whole->field(field))
    return whole;
  for (Data item : whole->items)
    if (Data found = partWith(item, field))
      return found;
  return nullptr;
}

std::vector<int64_t> sizesOf(Data shaped) {
  std::vector<int64_t> sizes;
  for (Data size : shaped->field("shape")->items)
    sizes.push_back(known(size));
  return sizes;
}

bool isNumber(Data type) {
  return isInteger(type) || exponentWidth(type) != 0 || type->is("NamedFloatType");
}

/// Whether a parser could have made it, and a proof can afford it.
bool isWellFormed(Data datum, int64_t mostLanes) {
  if (datum->bits)
    return datum->bits->isConstant();
  if (!std::ranges::all_of(datum->items, [&](Data item) { return isWellFormed(item, mostLanes); }))
    return false;
  if (datum->items.size() != (datum->ctor ? datum->ctor->fields.size() : datum->items.size()))
    return datum->items.empty();
  if (Data width = datum->field("width"))
    return datum->is("FloatType") ? known(width) == 16 || known(width) == 32 || known(width) == 64
                                  : known(width) >= 1 && known(width) <= 128;
  if (Data count = datum->field("count"))
    return known(count) >= 1 && known(count) <= mostLanes;
  if (datum->is("ComplexType"))
    return exponentWidth(datum->items[0]) != 0;
  if (!datum->field("shape"))
    return true;
  Data element = datum->field("element"), layout = datum->field("layout");
  std::vector<int64_t> sizes = sizesOf(datum);
  if (layout)
    return (isNumber(element) || element->is("VectorType") || element->is("ComplexType")) &&
           (!layout->ctor ||
            (layout->is("StridedAttr") && layout->items[0]->items.size() == sizes.size())) &&
           std::ranges::all_of(sizes, [](int64_t size) { return size >= 0 || size == kDynamic; });
  int64_t lanes = 1;
  for (int64_t size : sizes)
    if (size < 1 || size > mostLanes || (lanes *= size) > mostLanes)
      return false;
  return !element || isNumber(element);
}

/// What `own` must be, if `seen` is to be `wanted` and is `own` plus or times something.
std::vector<int64_t> solutions(int64_t own, int64_t seen, int64_t wanted) {
  constexpr int64_t kFarthest = 1 << 20;
  if (own == seen)
    return {wanted};
  auto isFar = [](int64_t n) { return n < -kFarthest || n > kFarthest; };
  if (isFar(own) || isFar(seen) || isFar(wanted))
    return {};
  std::vector<int64_t> found = {own + wanted - seen};
  if (seen > 0 && own * wanted % seen == 0)
    found.push_back(own * wanted / seen);
  return found;
}

} // namespace

/// Null unless it is a constant. A shaped type's shape is noted even so.
Data Variations::spelledOut(const gen::Syntax &syntax) {
  DataList parts;
  parts.reserve(syntax.args.size());
  for (const gen::Syntax &argument : syntax.args)
    parts.push_back(spelledOut(argument));
  const auto *ctor = syntax.decl ? syntax.decl->as<gen::Ctor>() : nullptr;
  bool isWhole = std::ranges::count(parts, nullptr) == 0;
  if (ctor && ctor->result->name == "Type" && parts.size() == ctor->fields.size()) {
    if (Data seed = isWhole                          ? data_.term(ctor, parts)
                    : ctor->fieldNames[0] == "shape" ? parts[0]
                                                     : nullptr)
      seeds_.push_back(seed);
    return isWhole ? seeds_.back() : nullptr;
  }
  if (const auto *enumerant = syntax.decl ? syntax.decl->as<gen::Enumerant>() : nullptr)
    return data_.number(enumerant->value);
  if (const auto *sort = syntax.decl ? syntax.decl->as<gen::Sort>() : nullptr;
      sort && isWhole && parts.size() == 1)
    return data_.term("EnumAttr", {data_.number(sort->id), parts[0]});
  return syntax.kind == gen::Syntax::Number   ? data_.number(syntax.number)
         : syntax.kind == gen::Syntax::String ? data_.text(syntax.text)
         : syntax.isForm("Absent")            ? data_.absent()
         : isWhole && (syntax.kind == gen::Syntax::List || syntax.isForm("List"))
             ? data_.list(parts)
             : nullptr;
}

void Variations::seed(const gen::Rule &rule) {
  spelledOut(rule.match);
  for (const gen::Syntax &step : rule.stepSyntax)
    if (step.isForm("If") || step.isForm("Is") || step.isForm("Cond"))
      spelledOut(step);
}

void Variations::add(Family &family, Data variant, unsigned distance) {
  if (std::ranges::count(family.members, variant) != 0)
    return;
  family.members.push_back(variant);
  family.distances.push_back(distance);
}

Variations::Family &Variations::family(Data samples) {
  auto [place, isNew] = families_.try_emplace(samples);
  Family &own = place->second;
  if (!isNew)
    return own;
  own = {samples->items, std::vector<unsigned>(samples->items.size())};
  for (Data seed : seeds_)
    for (Data sample : samples->items)
      if (Data variant = seed->kind == Datum::List && isShaped(sample)
                             ? withField(sample, "shape", seed)
                         : seed->ctor && seed->ctor == sample->ctor ? seed
                                                                    : nullptr;
          variant && isWellFormed(variant, kMostLanesNear))
        add(own, variant, 1);
  return own;
}

bool Variations::isReadFrom(const Hint &hint, const Pick &pick) {
  Data chosen = of(pick.samples)[pick.index], seen = data_.plain(hint.seen);
  Data shaped = partWith(chosen, "shape");
  return hint.seen->origin == Origin::Rank
             ? shaped && std::ssize(shaped->field("shape")->items) == known(seen)
             : contains(chosen, seen);
}

Data Variations::replaced(Data whole, Data part, Data by) {
  if (whole == part || !contains(whole, part))
    return whole == part ? by : whole;
  DataList items = whole->items;
  for (Data &item : items)
    item = replaced(item, part, by);
  return whole->ctor ? data_.term(whole->ctor, items) : data_.list(items);
}

Data Variations::withEnumerant(Data whole, Data old, Data by) {
  DataList fields = whole->items;
  for (size_t i = 0; whole->ctor && i < fields.size(); ++i)
    fields[i] = fields[i] == old && holdsEnumerant(*whole->ctor, i)
                    ? by
                    : withEnumerant(fields[i], old, by);
  return whole->ctor ? data_.term(whole->ctor, fields) : whole;
}

Data Variations::withField(Data term, std::string_view name, Data value) {
  DataList fields = term->items;
  for (size_t i = 0; i < fields.size(); ++i)
    fields[i] = term->ctor->fieldNames[i] == name ? value : fields[i];
  return data_.term(term->ctor, fields);
}

Data Variations::withShape(Data type, const std::vector<int64_t> &sizes) {
  DataList items;
  items.reserve(sizes.size());
  for (int64_t size : sizes)
    items.push_back(data_.number(size));
  Data shaped = partWith(type, "shape");
  return replaced(type, shaped, withField(shaped, "shape", data_.list(items)));
}

DataList Variations::resized(const Hint &hint, Data chosen) {
  int64_t seen = known(hint.seen), wanted = known(hint.wanted);
  Origin origin = hint.seen->origin;
  if (origin == Origin::Enumerant)
    return {withEnumerant(chosen, data_.plain(hint.seen), hint.wanted)};
  DataList made;
  if (chosen->bits) {
    if (origin == Origin::Count || (origin != Origin::Width && known(chosen) == seen))
      for (int64_t count : solutions(known(chosen), seen, wanted))
        if (count >= (origin == Origin::Size ? 1 : 0) && count <= kMostItems)
          made.push_back(data_.number(count));
    return made;
  }
  const char *field = origin == Origin::Width ? "width" : "count";
  if (Data part = partWith(chosen, field);
      part && !part->is("NamedFloatType") && origin != Origin::Rank)
    for (int64_t number : solutions(known(part->field(field)), seen, wanted))
      made.push_back(replaced(chosen, part, withField(part, field, data_.number(number))));
  Data shaped = partWith(chosen, "shape");
  if (!shaped || (origin != Origin::Size && origin != Origin::Rank))
    return made;

  std::vector<int64_t> sizes = sizesOf(shaped);
  if (origin == Origin::Rank) {
    constexpr int64_t kSizes[] = {2, 3, 2, 1, 2, 1};
    for (int64_t rank : solutions(std::ssize(sizes), seen, wanted))
      if (rank >= 0 && rank <= std::ssize(kSizes))
        made.push_back(withShape(chosen, {kSizes, kSizes + rank}));
    return made;
  }
  bool isOneSize = std::ranges::count(sizes, seen) != 0;
  for (size_t i = 0; i < sizes.size(); ++i)
    if (isOneSize ? sizes[i] == seen : i + 1 == sizes.size())
      for (int64_t size : solutions(sizes[i], seen, wanted)) {
        std::vector<int64_t> changed = sizes;
        changed[i] = size;
        made.push_back(withShape(chosen, changed));
      }
  return made;
}

/// A container takes the place of its own element, or keeps the element and shape of another.
DataList Variations::withCtor(const Hint &hint, const DataList &models) {
  DataList made;
  for (Data model : models) {
    if (model->ctor != hint.wanted->ctor)
      continue;
    made.push_back(model);
    Data element = hint.seen->field("element") ? hint.seen->field("element") : hint.seen;
    if (Data alike = withField(model, "element", element); isWellFormed(alike, kMostLanesFar))
      made.back() = alike;
  }
  bool isWanted = hint.isNear || hint.wanted->ctor->result->name != "Type";
  // The path fills in the fields.
  return made.empty() && isWanted ? DataList{hint.wanted} : made;
}

DataList Variations::variants(const Hint &hint, Data chosen, const DataList &models) {
  if (hint.kind == Hint::Number)
    return resized(hint, chosen);
  DataList made;
  bool isThere = contains(chosen, hint.seen);
  bool hasLanes = isShaped(chosen) && !chosen->items.empty();
  if (hint.kind == Hint::Looks && hasLanes)
    for (const std::vector<int64_t> &sizes : {std::vector<int64_t>{3}, {4}, {5}, {1}, {}, {2, 3}})
      made.push_back(withShape(chosen, sizes));
  if (hint.kind == Hint::Ctor && isThere)
    for (Data other : withCtor(hint, models))
      if (other->items.size() == other->ctor->fields.size() || chosen == hint.seen)
        made.push_back(replaced(chosen, hint.seen, other));
  if (hint.kind == Hint::Term && isThere)
    made.push_back(replaced(chosen, hint.seen, hint.wanted));
  else if (hint.kind == Hint::Term && hasLanes && isShaped(hint.wanted))
    made.push_back(withShape(chosen, sizesOf(hint.wanted)));
  return made;
}

void Variations::follow(const Hint &hint, const Pick &pick, bool ruleApplied,
                        const DataList &models) {
  Family &own = family(pick.samples);
  Data chosen = own.members[pick.index];
  unsigned distance = own.distances[pick.index];
  bool movesLanes =
      hint.kind == Hint::Looks || (hint.kind == Hint::Number && hint.seen->origin <= Origin::Rank);
  if (distance >= (hint.isNear ? kMostHintsAway : movesLanes ? 1 : 2))
    return;
  // How memory holds each element is the matter of claims.
  bool isMemory = chosen->is("MemRefType") || chosen->is("PointerType");
  if (isMemory && !hint.isNear &&
      (hint.kind != Hint::Number || hint.seen->origin != Origin::Enumerant))
    return;
  Digest key;
  Data scalar = chosen->items.empty() ? chosen : scalarOf(chosen);
  key.add(reinterpret_cast<uintptr_t>(hint.kind == Hint::Looks ? nullptr : hint.site));
  key.add(
      reinterpret_cast<uintptr_t>(hint.kind == Hint::Term && !hint.isNear ? nullptr : hint.wanted));
  key.add(reinterpret_cast<uintptr_t>(pick.samples));
  for (bool trait : {hint.isNear, ruleApplied, scalar == chosen, exponentWidth(scalar) != 0,
                     hint.isNear && distance != 0})
    key.add(trait ? 1 : 0);
  unsigned &times = timesFollowed_[key];
  if (times >= (hint.isNear ? kTimesForNearHint : 1))
    return;

  size_t before = own.members.size();
  bool isPossible = false;
  for (Data variant : variants(hint, chosen, models)) {
    if (variant == chosen || !isWellFormed(variant, hint.isNear ? kMostLanesNear : kMostLanesFar))
      continue;
    isPossible = true;
    if (own.members.size() < pick.samples->items.size() + kMostVariants)
      add(own, variant, distance + 1);
  }
  times += (hint.isNear ? own.members.size() != before : isPossible) ? 1 : 0;
}

} // namespace spirule::prove
