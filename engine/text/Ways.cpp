// Working out from a format how its op is usually written, as a graph of Ways.
#include "text/OpTable.h"

#include "text/Wide.h"

#include <algorithm>
#include <map>

namespace spirule::text {
namespace {

class Planner {
public:
  explicit Planner(OpSyntax &syntax) : syntax_(syntax), steps_(syntax.steps) {}

  void run() {
    std::vector<Found> all;
    std::vector<size_t> starts;
    placeFor({});
    while (starts.size() < places_.size()) {
      found_.clear();
      from(places_[starts.size()]);
      starts.push_back(all.size());
      // Ways that match any text come last, and only one of them can be taken.
      auto blind = std::stable_partition(found_.begin(), found_.end(),
                                         [](const Way &way) { return way.mask != 0; });
      all.insert(all.end(), found_.begin(), blind);
      all.push_back(blind == found_.end() ? Found{} : *blind);
    }
    syntax_.ways.assign(all.begin(), all.end());
    for (size_t i = 0; i < all.size(); ++i)
      syntax_.ways[i].next = &syntax_.ways[starts[all[i].place]];
  }

private:
  struct Found : Way {
    uint16_t place = 0;
  };
  /// The text since something was last read, up to a step.
  struct Path {
    size_t step = 0;
    std::string text = {};
    uint64_t barred = 0;
    /// Whether the step is a group of operands, of which one has been read.
    bool inGroup = false;
    /// Whether an optional group has been entered, so that its first step must read something.
    bool committed = false;
    auto operator<=>(const Path &) const = default;
  };

  static uint64_t bitOf(char c) { return uint64_t{1} << c % 64; }

  uint16_t placeFor(const Path &path) {
    auto [place, added] = numbers_.try_emplace(path, static_cast<uint16_t>(places_.size()));
    if (added)
      places_.push_back(path);
    return place->second;
  }

  void add(const Path &path, Way way, const Path &next, std::string_view peeked = {}) {
    wide::Short text(path.text + std::string(peeked));
    way.characters = text.characters, way.mask = text.mask;
    way.length = static_cast<uint8_t>(path.text.size());
    way.step = static_cast<uint16_t>(path.step);
    way.barred = path.barred;
    found_.push_back({way, placeFor(next)});
  }

  static bool endsInWord(const Path &path) {
    return !path.text.empty() && chars::is(path.text.back(), chars::InKeyword);
  }

  /// Adds the ways that start with the path. It leaves out any that might be read otherwise.
  void from(Path path) {
    if (constexpr size_t kPiece = 6; path.text.size() > kPiece) {
      Path rest = path;
      rest.text.erase(0, kPiece - 1);
      path.text.resize(kPiece - 1);
      return add(path, {.action = Way::Nothing}, rest, rest.text.substr(0, 2));
    }
    if (path.step == steps_.size())
      return add(path, {.action = Way::End}, {});
    const Step &step = steps_[path.step];
    Path past = path;
    past.step = step.end;
    past.inGroup = past.committed = false;
    if (step.kind == Step::Operands)
      return operands(path, past);
    if (step.kind == Step::Optional)
      return optional(path, past);
    if (step.kind == Step::AttrDict) {
      past.barred |= bitOf('{');
      return from(past);
    }
    if (step.spaceBefore)
      path.text += ' ', past.text += ' ';
    if (step.kind == Step::Blank && step.text != "\n") {
      past.text += step.text;
      past.committed = path.committed;
      from(past);
    } else if (step.kind != Step::Literal) {
      value(path);
    } else if ((path.barred & bitOf(step.text[0])) == 0 &&
               !(endsInWord(path) && chars::is(step.text[0], chars::InKeyword))) {
      past.text += step.text;
      past.barred = 0;
      from(past);
    }
  }

  void operands(Path path, Path past) {
    const Step &step = steps_[path.step];
    bool more = step.arity == Arity::Variadic;
    path.text += path.inGroup ? ", " : step.spaceBefore ? " " : "";
    if ((path.barred & bitOf('%')) == 0)
      add(path, {.action = path.inGroup ? Way::MoreOperands : Way::Operand},
          {.step = more ? path.step : step.end, .inGroup = more}, "%");
    if (path.inGroup || (step.arity != Arity::One && !path.committed)) {
      past.barred |= bitOf(path.inGroup ? ',' : '%');
      from(past);
    }
  }

  void optional(Path path, Path past) {
    const Step &group = steps_[path.step];
    size_t first = path.step + 1;
    while (steps_[first].kind == Step::Blank)
      ++first;
    if (steps_[first].kind != Step::Literal && steps_[first].kind != Step::Operands)
      return;
    past.step = group.otherwise;
    past.barred |= bitOf(steps_[first].kind == Step::Literal ? steps_[first].text[0] : '%');
    size_t absent = found_.size();
    from(past);
    if (group.otherwise != group.end)
      return;
    size_t present = found_.size();
    ++path.step;
    path.committed = true;
    from(path);
    // The absent one is the likelier, but a short text must not hide a longer one.
    if (std::any_of(found_.begin() + static_cast<ptrdiff_t>(absent),
                    found_.begin() + static_cast<ptrdiff_t>(present),
                    [](const Way &way) { return way.mask <= 0xFF; }))
      std::rotate(found_.begin() + static_cast<ptrdiff_t>(absent),
                  found_.begin() + static_cast<ptrdiff_t>(present), found_.end());
  }

  void value(const Path &path) {
    const Step &step = steps_[path.step];
    Path next{.step = step.end};
    // What was read last might go on.
    if (path.text.empty())
      return;
    bool isType = step.style == Step::Default && step.index != Field::kAll;
    if (step.kind == Step::Attribute && step.field.attr->storage != Storage::Unit)
      return add(path, {.action = Way::Attribute}, next, endsInWord(path) ? "<" : "");
    if (endsInWord(path) || (path.barred & ~bitOf('{')) != 0)
      return;
    if (step.kind == Step::ResultTypes && isType)
      return add(path, {.action = Way::ResultType}, next);
    if (std::any_of(steps_.begin() + static_cast<ptrdiff_t>(path.step), steps_.end(),
                    [](const Step &later) { return later.kind == Step::Operands; }))
      return;
    // A directive may look up the types that other steps have read.
    auto isDirective = [](const Step &other) { return other.kind == Step::Custom; };
    if (step.kind == Step::OperandTypes && isType && std::ranges::none_of(steps_, isDirective)) {
      auto count = static_cast<int>(syntax_.info->operands.size());
      int before = step.index <= syntax_.singleOperands ? step.index : step.index - count;
      add(path,
          {.action = step.arity == Arity::One ? Way::OperandType : Way::OperandTypes,
           .before = static_cast<int8_t>(before),
           .after = static_cast<int8_t>(count - 1 - step.index)},
          next);
    } else if (step.kind == Step::Custom && step.end == steps_.size() && syntax_.plain &&
               path.barred == 0 && syntax_.shown.empty() &&
               std::ranges::count(steps_, Step::ResultTypes, &Step::kind) ==
                   std::ranges::count(step.arguments, Field::ResultTypes, &Field::kind)) {
      add(path, {.action = Way::Directive}, next);
    }
  }

  OpSyntax &syntax_;
  const std::vector<Step> &steps_;
  std::vector<Path> places_;
  std::map<Path, uint16_t> numbers_;
  std::vector<Found> found_;
};

} // namespace

bool isSimple(const OpSyntax &syntax) {
  const OpInfo &info = *syntax.info;
  if (!info.regions.empty() || !info.successors.empty() || info.results.size() > 1 ||
      (info.traits & trait::Segmented) != 0 || info.operands.size() > kMostUsualOperands / 2 ||
      (syntax.hasResult && info.results[0].arity != Arity::One))
    return false;
  const std::vector<Step> &steps = syntax.steps;
  size_t groups = 0, varying = 0;
  for (size_t i = 0, outer = 0; i < steps.size(); ++i) {
    const Step &step = steps[i];
    outer = i < steps[outer].end ? outer : i;
    if (step.kind == Step::Custom && step.arguments.empty())
      return false;
    if (step.kind != Step::Operands)
      continue;
    if (step.index != groups++ || steps[outer].kind == Step::Custom ||
        (step.arity == Arity::One && outer != i))
      return false;
    varying += step.arity != Arity::One;
  }
  return groups == info.operands.size() && varying <= 1;
}

void planWays(OpSyntax &syntax) { Planner(syntax).run(); }

} // namespace spirule::text
