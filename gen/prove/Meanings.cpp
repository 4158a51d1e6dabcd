// The numbers of a value, from what its op means.
#include "Path.h"

#include <algorithm>
#include <utility>

namespace spirule::prove {

const Lanes &Path::lanesOf(Data value) {
  Node &own = node(value);
  if (own.lanes)
    return *own.lanes;
  Lanes lanes;
  if (own.owner) {
    auto next = lanesOf(own.owner).begin();
    for (Data result : resultsOf(own.owner)) {
      auto count = static_cast<ptrdiff_t>(scalarTypes(node(result).type).size());
      node(result).lanes = Lanes(next, next + count);
      next += count;
    }
    return *own.lanes;
  }
  if (own.literal) {
    lanes = lanesOfLiteral(own.literal, own.type);
  } else if (own.op) {
    // A built op has its lanes from the start, so this one is of the source.
    lanes = meaningOfGiven(value);
  } else if (own.type->is("MemRefType")) {
    ++meaningDepth_;
    Data fields = call("Descriptor", {value});
    --meaningDepth_;
    if (!fields && !dead_)
      throw Unmodelled{"a memref of these parts"};
    lanes.assign(scalarTypes(own.type).size(), {own.type, f.constant(0), f.truth(true)});
    for (size_t i = 0; fields && i < lanes.size(); ++i)
      lanes[i] = lanesOf(fields->items.at(i))[0];
  } else {
    for (Data scalar : scalarTypes(own.type))
      lanes.push_back(
          {scalar, fresh(laneWidth(scalar)), own.mayBePoison ? fresh(1) : f.truth(false)});
  }
  return own.lanes.emplace(std::move(lanes));
}

Lanes Path::lanesOfLiteral(Data literal, Data type) {
  Data element = type->is("MatrixType") ? type->items[0] : type->field("element");
  if (literal->is("ArrayAttr") && (type->field("members") || (element && !isShaped(type)))) {
    const DataList &members = literal->items[0]->items;
    Lanes lanes;
    for (size_t i = 0; i < members.size(); ++i)
      std::ranges::copy(
          lanesOfLiteral(members[i], element ? element : type->field("members")->items.at(i)),
          std::back_inserter(lanes));
    return lanes;
  }
  bool isDense = literal->is("DenseAttr");
  if (!isDense && !literal->is("IntAttr") && !literal->is("FloatAttr"))
    throw Unmodelled{"the constant " + describe(literal)};
  DataList numbers = isDense ? literal->items[1]->items : DataList{literal->items[1]};
  DataList scalars = scalarTypes(type);
  if (numbers.empty() || (numbers.size() > 2 && numbers.size() != scalars.size()))
    throw Unmodelled{"a constant with the wrong number of elements"};
  Lanes lanes;
  for (size_t i = 0; i < scalars.size(); ++i) {
    bool isHalf = bitWidth(scalars[i]) > 64;
    Bits number = numbers[(isHalf ? i / 2 : i) % numbers.size()]->bits;
    if (isHalf && i % 2 == 1)
      number = f.resizeS(f.isNegative(number), 64);
    lanes.push_back({scalars[i], f.slice(number, 0, laneWidth(scalars[i])), f.truth(false)});
  }
  return lanes;
}

/// An operand's op ran before the root, and anything may have been written since.
Lanes Path::meaningOfGiven(Data op) {
  Node &own = node(op);
  bool isPast =
      root_ && &own != &node(root_) && !own.isLater && (own.op->traits & theory_.pure) == 0;
  Memory now = isPast ? std::exchange(memory_, {}) : Memory{};
  Manner manner = std::exchange(manner_, {0, f.truth(false), f.constant(0)});
  bool wasInSource = std::exchange(inSource_, true),
       wasInPast = std::exchange(isInPast_, isPast || isInPast_);
  bool wasSkipping = std::exchange(skipping_, false);
  unsigned depth = std::exchange(meaningDepth_, 0);
  Lanes lanes = meaningOf(op);
  meaningDepth_ = depth;
  skipping_ = wasSkipping;
  isInPast_ = wasInPast;
  inSource_ = wasInSource;
  manner_ = manner;
  if (isPast) {
    std::ranges::copy(memory_.alignedBySource, std::back_inserter(now.alignedBySource));
    own.past = std::exchange(memory_, std::move(now)).bySource;
  }
  return lanes;
}

Lanes Path::meaningOf(Data op, bool onlyMeans) {
  const Node &own = node(op);
  if (theory_.isConstant(own.op))
    return lanesOfLiteral(readAttr(*theory_.model.named<gen::Attr>("value"), op), own.type);
  ++meaningDepth_;
  bool wasInInstance = std::exchange(inInstance_, false);
  Lanes lanes;
  if (Data listed =
          onlyMeans ? nullptr : firstCase(theory_.casesFor(theory_.meaning, own.op), {op})) {
    workspace.countsLanes |=
        isShaped(own.type) || std::ranges::any_of(operandsOf(op), [&](Data operand) {
          return isShaped(node(operand).type);
        });
    for (Data part : listed->items)
      for (const Lane &lane : lanesOf(part))
        lanes.push_back(lane);
  } else if (!dead_ && !regionFailed_) {
    lanes = lanewise(op);
  }
  inInstance_ = wasInInstance;
  --meaningDepth_;

  DataList scalars = scalarTypes(own.type);
  if (dead_ || regionFailed_)
    lanes.assign(scalars.size(), {nullptr, f.constant(0), f.truth(true)});
  if (lanes.size() != scalars.size())
    throw Unmodelled{own.op->mnemonic + " that gives a " + describe(own.type)};
  for (size_t i = 0; i < lanes.size(); ++i) {
    lanes[i].type = scalars[i];
    lanes[i].bits = f.resizeU(lanes[i].bits, laneWidth(scalars[i]));
  }
  return lanes;
}

/// Poison in an operand spreads, but for the side that a selection does not take.
Lanes Path::lanewise(Data op) {
  const Node &own = node(op);
  const gen::Op &kind = *own.op;
  std::vector<Lanes> inputs;
  size_t count = 1;
  for (Data operand : operandsOf(op))
    count = std::max(count, inputs.emplace_back(lanesOf(operand)).size());
  auto unmodelled = [&] {
    return Unmodelled{"the meaning of " + kind.mnemonic + " for a " + describe(own.type)};
  };

  const Expr *means = kind.means;
  bool selects = means && means->kind == Expr::Cond && means->args[1]->kind == Expr::Lane &&
                 means->args[2]->kind == Expr::Lane;
  DataList scalars = scalarTypes(own.type);
  if (scalars.empty() || bitWidth(scalars[0]) > 64 ||
      (!selects && scalars[0]->is("NamedFloatType")))
    throw unmodelled();
  bool hasFloats = exponentWidth(scalars[0]) != 0;
  for (const Lanes &input : inputs) {
    if (input.empty() || bitWidth(input[0].type) > 64 ||
        (!selects && input[0].type->is("NamedFloatType")))
      throw unmodelled();
    hasFloats |= exponentWidth(input[0].type) != 0;
  }
  // An op in another's meaning has only the flags that are written there.
  Data flags = !hasFloats || selects ? nullptr
               : meaningDepth_ > 1   ? readAttr(*theory_.model.named<gen::Attr>("fastmath"), op)
                                     : firstCase(theory_.casesFor(theory_.fastMathOf, &kind), {op});

  std::vector<Lanes> results;
  for (size_t k = 0; k < count; ++k) {
    Frame frame = frameFor(kind, op);
    Lanes operands;
    std::vector<Bits> poisons;
    for (const Lanes &input : inputs) {
      if (input.size() != 1 && input.size() != count)
        throw unmodelled();
      const Lane &lane = operands.emplace_back(input[k % input.size()]);
      frame.lanes.push_back(data.bits(f.resizeS(lane.bits, 64)));
      poisons.push_back(lane.poison);
    }
    frame.resultWidth = data.number(laneWidth(scalars[0]));
    frame.width = inputs.empty() ? frame.resultWidth : data.number(inputs[0][0].bits->width);
    auto holds = [&](const Expr *condition) {
      Data truth = condition ? evaluate(condition, frame) : nullptr;
      return truth ? truth->bits : f.truth(false);
    };
    DataList given = {op, data.list(frame.lanes)};
    Data value = means ? evaluate(means, frame)
                       : firstCase(theory_.casesFor(theory_.laneMeaning, &kind), given);
    if (!value && !dead_)
      throw unmodelled();
    if (!value)
      return {};

    if (selects) {
      Bits chosen = f.choice(holds(means->args[0]), poisons[means->args[1]->number],
                             poisons[means->args[2]->number]);
      for (size_t i = 0; i < poisons.size(); ++i)
        if (!gen::anyPart(means->args[0], [&](const Expr *part) {
              return part->kind == Expr::Lane && std::cmp_equal(part->number, i);
            }))
          poisons[i] = chosen;
    }
    Bits poison = holds(kind.poison);
    if (Data more = firstCase(theory_.casesFor(theory_.lanePoison, &kind), given))
      poison = f.either(poison, more->bits);
    for (Bits spread : poisons)
      poison = f.either(poison, spread);
    if (kind.undefined)
      forbid(holds(kind.undefined), kind.mnemonic + " has undefined behaviour");

    DataList numbers = value->kind == Datum::List ? value->items : DataList{value};
    results.resize(numbers.size());
    for (size_t i = 0; i < numbers.size(); ++i) {
      Lane lane{scalars[0], numbers[i]->bits, poison};
      if (flags && numbers.size() == 1) {
        lane.bits = f.resizeU(lane.bits, laneWidth(lane.type));
        lane = relaxed(op, flags->bits, operands, lane);
      }
      results[i].push_back(lane);
    }
  }
  Lanes lanes;
  for (const Lanes &result : results)
    lanes.insert(lanes.end(), result.begin(), result.end());
  return lanes;
}

} // namespace spirule::prove
