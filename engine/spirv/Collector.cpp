// Collects needs. Most ops look like one seen before, and cost a look-up in a small table.
#include "generated/ops/SPIRVArithmetic.h"
#include "generated/ops/SPIRVBase.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVMemory.h"
#include "generated/rules/requirements/Ops.h"
#include "spirv/Requirements.h"

namespace spirule::spirv {
namespace {

constexpr uint32_t kLastIsConstant = 1U << 16;

} // namespace

Collector::Collector(Rewriter &rewriter) : rewriter_(rewriter) {
  for (OpKind kind : {op::spirv_Constant, op::spirv_mlir_addressof, op::spirv_CompositeExtract,
                      op::spirv_CompositeInsert, op::spirv_VectorShuffle, op::spirv_FunctionCall})
    onlyData_.add(kind);
}

void Collector::record(Body &body, Value value, const Shape &shape, Answer &answer,
                       Requirements &requirements) {
  OpKind kind = body.kind(value);
  bool isPhi = kind == node::Argument;
  if (!isPhi &&
      (kind < node::FirstOp || std::string_view(rewriter_.rules.ops[kind].dialect) != "spirv"))
    return;
  if (answer.shape != shape) {
    Body *outer = rewriter_.body;
    rewriter_.body = &body;
    Term need;
    bool known = isPhi
                     ? hook::PhiNeeds(rewriter_, shape.type, need)
                     : hook::OpNeeds(rewriter_, value, shape.attrs, shape.first, shape.last, need);
    rewriter_.releaseScratch();
    rewriter_.body = outer;
    answer = {shape, known ? need : Term{}, 0};
  }
  answer.round = round_;
  requirements.push({answer.need, kind, body[value].location});
}

[[gnu::always_inline]] inline void Collector::visit(Body &body, Value value,
                                                    Requirements &requirements) {
  const Node &node = body[value];
  Shape shape{node.kind, node.type, onlyData_.has(node.kind) ? Term{} : node.attrs, {}, {}};
  if (Span<Value> operands = body.operands(value); !operands.empty()) {
    const Node &last = body[operands.back()];
    shape.kind |= last.kind == op::spirv_Constant ? kLastIsConstant : 0;
    shape.first = body.type(operands[0]);
    shape.last = last.type;
  }
  uint32_t hash =
      (((shape.kind * 521 + shape.type.id) * 131 + shape.attrs.id) * 33 + shape.first.id) * 9 +
      shape.last.id;
  Answer *pair = &answers_[hash * 0x9E3779B1U >> (32 - kBits) & ~1U];
  if (pair[0].round != round_ || pair[0].shape != shape) [[unlikely]]
    visitSlowly(body, value, shape, pair, requirements);
}

/// Two shapes share a pair of places, the latest first, so that one collision costs little.
void Collector::visitSlowly(Body &body, Value value, Shape shape, Answer *pair,
                            Requirements &requirements) {
  if (pair[0].shape != shape)
    std::swap(pair[0], pair[1]);
  if (pair[0].round != round_ || pair[0].shape != shape)
    record(body, value, shape, pair[0], requirements);
}

void Collector::walkRegions(Body &body, Op op, Requirements &requirements) {
  for (Value extra : body.extras(op)) {
    if (body.kind(extra) != node::Region)
      continue;
    for (Block inner : body.blocks(extra)) {
      if (inner != body.entry(extra))
        for (Value argument : body.arguments(inner))
          visit(body, argument, requirements);
      walk(body, inner, requirements);
    }
  }
}

void Collector::walk(Body &body, Block block, Requirements &requirements) {
  for (Op op : body.ops(block)) {
    if (body[op].hasExtras) [[unlikely]]
      walkRegions(body, op, requirements);
    visit(body, op, requirements);
  }
}

void Collector::collect(Body &body, Block block, Requirements &requirements) {
  ++round_;
  walk(body, block, requirements);
}

void Collector::collectOp(Body &body, Op op, Requirements &requirements) {
  ++round_;
  visit(body, op, requirements);
}

} // namespace spirule::spirv
