// Collects needs. Most ops look like one seen before, and cost a look-up in a small table.
#include "generated/ops/SPIRVArithmetic.h"
#include "generated/ops/SPIRVBase.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVGroups.h"
#include "generated/ops/SPIRVMemory.h"
#include "generated/rules/requirements/Ops.h"
#include "spirv/requirements/Requirements.h"

#include <algorithm>
#include <utility>

namespace spirule::spirv {
namespace {

constexpr uint64_t kLastIsConstant = 1U << 16, kRound = kLastIsConstant << 1;

uint64_t paired(Term low, Term high) { return uint64_t{high.id} << 32 | low.id; }
Term lowOf(uint64_t pair) { return {static_cast<uint32_t>(pair)}; }
Term highOf(uint64_t pair) { return lowOf(pair >> 32); }

} // namespace

Collector::Collector(Rewriter &rewriter) : rewriter_(rewriter) {
  notes_.assignZeros(rewriter.rules.ops.size());
  for (OpKind kind : {op::spirv_Constant, op::spirv_mlir_addressof, op::spirv_CompositeExtract,
                      op::spirv_CompositeInsert, op::spirv_VectorShuffle, op::spirv_FunctionCall})
    notes_[kind] = OnlyData;
  notes_[op::spirv_GroupNonUniformBroadcast] = AsksIfConstant;
}

[[gnu::always_inline]] inline Collector::Shape Collector::shapeOf(Body::View nodes,
                                                                  const Node &node) const {
  Shape shape{paired(node.type, node.attrs), 0, round_ + node.kind};
  Span<Value> operands = nodes.operands(node);
  if (!operands.empty())
    shape.firstAndLast = paired(nodes[operands[0]].type, nodes[operands.back()].type);
  if (Note note = notes_[node.kind]; note == OnlyData)
    shape.typeAndAttrs = node.type.id;
  else if (note == AsksIfConstant && !operands.empty() &&
           nodes[operands.back()].kind == op::spirv_Constant) [[unlikely]]
    shape.kindAndRound += kLastIsConstant;
  return shape;
}

inline size_t Collector::placeOf(const Shape &shape) {
  uint64_t hash = shape.typeAndAttrs * 0x3D4D51CB + shape.firstAndLast +
                  (uint64_t{static_cast<OpKind>(shape.kindAndRound)} << 20);
  return hash * 0x9E3779B97F4A7C15 >> (64 - kBits);
}

Term Collector::ask(Body &body, Value value, const Shape &shape) {
  Body *outer = std::exchange(rewriter_.body, &body);
  Term need;
  bool known = body.kind(value) == node::Argument
                   ? hook::PhiNeeds(rewriter_, body.type(value), need)
                   : hook::OpNeeds(rewriter_, value, highOf(shape.typeAndAttrs),
                                   lowOf(shape.firstAndLast), highOf(shape.firstAndLast), need);
  rewriter_.releaseScratch();
  rewriter_.body = outer;
  return known ? need : Term{};
}

[[gnu::noinline]] void Collector::visitSlowly(Body &body, Value value, Requirements &requirements) {
  const Shape shape = shapeOf(body.view(), body[value]);
  auto matches = [&](const Answer &held) {
    return held.shape.typeAndAttrs == shape.typeAndAttrs &&
           held.shape.firstAndLast == shape.firstAndLast &&
           held.shape.kindAndRound % kRound == shape.kindAndRound % kRound;
  };
  auto isOlder = [](const Answer &a, const Answer &b) {
    return a.shape.kindAndRound < b.shape.kindAndRound;
  };
  size_t place = placeOf(shape);
  Answer &first = answers_[place], &second = answers_[place ^ 1];
  Answer &answer = !matches(first) && (matches(second) || isOlder(second, first)) ? second : first;
  // A shape that loses both its places waits nearby, instead of the one used longest ago.
  if (!matches(answer)) {
    Answer *begin = &answers_[place / kWays * kWays], *end = begin + kWays;
    Answer *waiting = std::find_if(begin, end, matches);
    std::swap(answer, waiting != end ? *waiting : *std::min_element(begin, end, isOlder));
  }
  OpKind kind = body.kind(value);
  if (!matches(answer)) {
    if (kind != node::Argument &&
        (kind < node::FirstOp || std::strcmp(rewriter_.rules.ops[kind].dialect, "spirv") != 0))
      return;
    answer.need = ask(body, value, shape);
  } else if (answer.shape.kindAndRound == shape.kindAndRound) {
    return;
  }
  answer.shape = shape;
  requirements.push({answer.need, kind, body[value].location});
}

[[gnu::always_inline]] inline void Collector::visit(Body &body, Body::View nodes, Value value,
                                                    Requirements &requirements) {
  const Shape shape = shapeOf(nodes, nodes[value]);
  size_t place = placeOf(shape);
  if (answers_[place].shape != shape && answers_[place ^ 1].shape != shape) [[unlikely]]
    visitSlowly(body, value, requirements);
}

[[gnu::noinline]] void Collector::walkRegions(Body &body, Op op, Requirements &requirements) {
  const Body::View nodes = body.view();
  for (Region region : body.regions(op))
    for (Block inner : body.blocks(region)) {
      if (inner != body.entry(region))
        for (Value argument : body.arguments(inner))
          visit(body, nodes, argument, requirements);
      walk(body, inner, requirements);
    }
}

[[gnu::always_inline]] inline void Collector::walk(Body &body, Block block,
                                                   Requirements &requirements) {
  const Body::View nodes = body.view();
  for (Op op = body.firstOp(block); op; op = Body::View::opAfter(nodes[op])) {
    if (nodes[op].hasExtras && body.kind(body.extras(op).back()) == node::Region) [[unlikely]]
      walkRegions(body, op, requirements);
    visit(body, nodes, op, requirements);
  }
}

void Collector::restart() { round_ += kRound; }

void Collector::collect(Body &body, Requirements &requirements) {
  // Rounds also tell which answers are no longer used.
  if (++functions_ % kFunctionsInRound == 0)
    restart();
  walk(body, body.top(), requirements);
}

void Collector::collectOp(Body &body, Op op, Requirements &requirements) {
  visit(body, body.view(), op, requirements);
}

} // namespace spirule::spirv
