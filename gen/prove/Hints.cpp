// Follows the sizes, ranks and widths of samples through a rule, to what it compares them with.
#include "IntModels.h"
#include "Path.h"

#include <algorithm>

namespace spirule::prove {
namespace {

bool isMeasure(Data datum) {
  return datum->origin != Origin::None && datum->origin != Origin::Index;
}

bool isPlainNumber(Data datum) {
  return datum->bits && datum->bits->isConstant() && datum->origin == Origin::None;
}

enum class Tracing : uint8_t {
  None,
  Order,
  Bound,
  Length,
  Position,
  List,
  Range,
  Search,
  Prefix,
  Size,
  Width,
  Lanes
};

Tracing tracingOf(const std::string &name) {
  static const std::unordered_map<std::string, Tracing> kinds = [] {
    std::unordered_map<std::string, Tracing> all;
    auto add = [&](Tracing kind, std::initializer_list<const char *> names) {
      for (const char *each : names)
        all[each] = kind;
    };
    add(Tracing::Order, {"Less", "AtMost", "LessU"});
    add(Tracing::Bound, {"Min", "Max", "Div", "Rem", "DivU", "RemU", "BitAnd", "Has"});
    add(Tracing::Length, {"Length"});
    add(Tracing::Position, {"At", "Take", "Drop", "Replace"});
    add(Tracing::List, {"Reverse", "Concat"});
    add(Tracing::Range, {"Range", "Repeat"});
    add(Tracing::Search, {"Contains", "IndexOf"});
    add(Tracing::Prefix, {"StartsWith"});
    add(Tracing::Size, {"Product"});
    add(Tracing::Width, {"BitWidth"});
    add(Tracing::Lanes, {"ElementsOf", "EvaluateLanes"});
    return all;
  }();
  auto found = kinds.find(name);
  return found == kinds.end() ? Tracing::None : found->second;
}

} // namespace

Data Path::pick(Data samples) {
  ++dependencies_;
  samples = data.plain(samples);
  const DataList &options = workspace.variations.of(samples);
  dead_ |= options.empty();
  if (dead_)
    return options.empty() ? nullptr : options[0];
  workspace.choices.cause = nullptr;
  picks_.push_back({samples, workspace.choices.choose(options)});
  return anyOfCtor(options[picks_.back().index], 0);
}

Data Path::variation() const {
  for (const Pick &each : picks_)
    if (each.index >= each.samples->items.size())
      return workspace.variations.of(each.samples)[each.index];
  return nullptr;
}

void Path::followHints(bool ruleApplied) {
  if (hints_.empty() || picks_.empty())
    return;
  dead_ = false;
  meaningDepth_ = 1;
  Data models = call("TypesOfEachKind", {});
  Variations &variations = workspace.variations;
  for (const Hint &each : std::vector(hints_)) {
    auto isSource = [&](const Pick &made) {
      return each.kind == Hint::Number && variations.isReadFrom(each, made);
    };
    bool hasSource = std::ranges::any_of(picks_, isSource);
    for (const Pick &made : picks_)
      if (!hasSource || isSource(made))
        variations.follow(each, made, ruleApplied, models->items);
  }
}

void Path::hint(Hint::Kind kind, const Expr *site, const Frame &frame, Data seen, Data wanted) {
  if (frame.distance != Distance::None)
    hints_.push_back({kind, frame.distance == Distance::Near, site, seen, wanted});
}

/// The number and the next, which are worth trying only if the rule's author wrote it.
void Path::hintNear(const Expr *site, const Frame &frame, Data seen, int64_t wanted) {
  if (frame.distance == Distance::Near && wanted < INT64_MAX)
    for (int64_t each : {wanted, wanted + 1})
      hint(Hint::Number, site, frame, seen, data.number(each));
}

void Path::hintEqual(const Expr *site, const Frame &frame, Data a, Data b) {
  if (frame.distance == Distance::None || a->kind == Datum::Value)
    return;
  for (auto [seen, wanted] : {std::pair{a, b}, {b, a}}) {
    if (seen->bits && isMeasure(seen) && isPlainNumber(wanted) && seen->bits != wanted->bits)
      hint(Hint::Number, site, frame, seen, wanted);
    else if (!seen->bits && data.plain(seen) != data.plain(wanted) && wanted != data.absent())
      hint(Hint::Term, site, frame, data.plain(seen), data.plain(wanted));
  }
}

/// Both sides of the bound; or of a far one, the nearest number that lies on the other side.
void Path::hintOrder(const Expr *site, const Frame &frame, const DataList &args) {
  size_t side = isMeasure(args[0]) ? 0 : 1;
  Data seen = args[side], bound = args[1 - side];
  if (!isMeasure(seen) || !isPlainNumber(bound) || known(bound) == INT64_MIN ||
      known(bound) == INT64_MAX)
    return;
  auto holdsFor = [&](int64_t n) {
    Bits own = f.constant(n);
    return intModels()
        .at(site->decl->name)
        .compute(f, side == 0 ? own : bound->bits, side == 0 ? bound->bits : own);
  };
  int64_t below = known(bound) - (holdsFor(known(bound)) == holdsFor(known(bound) - 1) ? 0 : 1);
  for (int64_t n : {below, below + 1})
    if (frame.distance == Distance::Near || holdsFor(n) != holdsFor(known(seen)))
      hint(Hint::Number, site, frame, seen, data.number(n));
}

Data Path::tracedField(const Expr *expr, const Frame &frame, Data term) {
  Data field = term->items[expr->number];
  if (frame.distance == Distance::None)
    return field;
  const std::string &name = term->ctor->fieldNames[expr->number];
  bool isDense = name == "elements" && term->is("DenseAttr");
  if (isDense || (name == "shape" && isShaped(term))) {
    workspace.countsLanes = true;
    hint(Hint::Looks, expr, frame, term, nullptr);
  }
  if (name == "shape" && field->kind == Datum::List) {
    DataList sizes = field->items;
    for (Data &size : sizes)
      size = size->bits && size->bits->isConstant() ? data.withOrigin(size, Origin::Size) : size;
    return data.withOrigin(data.list(sizes), Origin::Rank);
  }
  if (isDense || (field->kind == Datum::List && name != "members"))
    return data.withOrigin(field, isDense ? Origin::Size : Origin::Count);
  bool isKnown = field->bits && field->bits->isConstant();
  if (isKnown && holdsEnumerant(*term->ctor, expr->number))
    return data.withOrigin(field, Origin::Enumerant);
  return isKnown && (name == "width" || name == "count")
             ? data.withOrigin(field, name == "width" ? Origin::Width : Origin::Size)
             : field;
}

Data Path::tracedCall(const Expr *expr, const Frame &frame, const DataList &args, Data result) {
  auto marked = [&](Origin origin) {
    bool canHave =
        result && (result->kind == Datum::List ||
                   (result->bits && result->bits->isConstant() && result->bits->width == 64));
    return canHave ? data.withOrigin(result, origin) : result;
  };
  auto from = std::ranges::find_if(args, isMeasure);
  if (from == args.end())
    from = std::ranges::find_if(args, [](Data arg) { return arg->origin == Origin::Index; });
  Origin origin = from == args.end() ? Origin::None : (*from)->origin;
  switch (tracingOf(expr->decl->name)) {
  case Tracing::Order:
    hintOrder(expr, frame, args);
    return result;
  case Tracing::Bound:
    for (size_t side = 0; side < 2; ++side)
      if (isMeasure(args[side]) && isPlainNumber(args[1 - side]))
        hintNear(expr, frame, args[side], known(args[1 - side]));
    break;
  case Tracing::Position:
    if (isMeasure(args[0]) && isPlainNumber(args[1]) && known(args[1]) < INT64_MAX)
      hintNear(expr, frame, data.withOrigin(data.number(std::ssize(args[0]->items)), origin),
               known(args[1]) + 1);
    return expr->decl->name == "At" ? result : marked(origin);
  case Tracing::Length:
  case Tracing::List:
    return marked(origin);
  case Tracing::Range:
    if (result && expr->decl->name == "Range" && isMeasure(args[0])) {
      DataList items = result->items;
      for (Data &item : items)
        item = data.withOrigin(item, Origin::Index);
      result = data.list(items);
    }
    return marked(args.back()->origin);
  case Tracing::Search:
    for (Data item : args[0]->items)
      hintEqual(expr, frame, item, args[1]);
    return result;
  case Tracing::Prefix:
    for (const char *rest : {"", "?"})
      hint(Hint::Term, expr, frame, args[0], data.text(args[1]->text + rest));
    return result;
  case Tracing::Size:
    return marked(std::ranges::any_of(args[0]->items, isMeasure) ? Origin::Size : Origin::None);
  case Tracing::Width:
    return marked(Origin::Width);
  case Tracing::Lanes:
    workspace.countsLanes = true;
    hint(Hint::Looks, expr, frame, args[0], nullptr);
    return marked(Origin::Size);
  case Tracing::None:
    break;
  }
  return origin != Origin::None && (*from)->bits && result && result->bits ? marked(origin)
                                                                           : result;
}

} // namespace spirule::prove
