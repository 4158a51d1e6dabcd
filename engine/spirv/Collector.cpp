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

/// Their attributes are data, which would make every one of them a new shape.
bool hasOnlyData(OpKind kind) {
  return kind == op::spirv_Constant || kind == op::spirv_mlir_addressof ||
         kind == op::spirv_CompositeExtract || kind == op::spirv_CompositeInsert ||
         kind == op::spirv_VectorShuffle || kind == op::spirv_FunctionCall;
}

} // namespace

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

inline void Collector::visit(Body &body, Value value, Requirements &requirements) {
  const Node &node = body[value];
  Shape shape{node.kind, node.type, hasOnlyData(node.kind) ? Term{} : node.attrs, {}, {}};
  if (node.count != 0) {
    const Node &last = body[body.operand(value, node.count - 1U)];
    shape.kind |= last.kind == op::spirv_Constant ? kLastIsConstant : 0;
    shape.first = body.type(body.operand(value, 0));
    shape.last = last.type;
  }
  uint32_t hash = shape.kind * 0x9E3779B1U + shape.type.id * 0x85EBCA6BU +
                  shape.attrs.id * 0xC2B2AE35U +
                  (shape.first.id + shape.last.id * 31) * 0x27D4EB2FU;
  Answer &answer = answers_[hash >> (32 - kBits)];
  if (answer.round != round_ || answer.shape != shape) [[unlikely]]
    record(body, value, shape, answer, requirements);
}

void Collector::walk(Body &body, Block block, Requirements &requirements) {
  for (Op op : body.ops(block)) {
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
