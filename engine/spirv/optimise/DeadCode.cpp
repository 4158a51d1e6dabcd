// Marks what effects need, and removes the rest. In structured code an op depends on the constructs
// around it, and a construct on the branches that leave it.
#include "spirv/optimise/Passes.h"

#include <algorithm>
#include <utility>

namespace spirule::optimise {
namespace {

class Liveness {
public:
  Liveness(FlatFunction &function, Graph &graph)
      : function_(function), body_(function.body), graph_(graph) {
    function.commit(true);
    places_.assignZeros(body_.size());
    needed_.assignZeros(body_.size());
    neededConstructs_.assignZeros(graph.size());
  }

  bool run() {
    for (uint32_t number = 0; number < graph_.size(); ++number)
      findRoots(number);
    while (!values_.empty() || !constructs_.empty())
      values_.empty() ? followConstruct(constructs_.pop()) : followValue(values_.pop());
    for (uint32_t number = 0; number < graph_.size(); ++number)
      sweep(number);
    function_.commit();
    // Moving references alone leaves the graph in use.
    Vertex &first = graph_[0];
    while (!changed_ && body_.opAfter(first.end) != (first.merge ? first.merge : first.terminator))
      first.end = body_.opAfter(first.end);
    return changed_;
  }

private:
  struct Place {
    /// `argument` counts from 1.
    uint32_t vertex, argument;
  };

  void need(Value value) {
    if (std::exchange(needed_[value.id], 1) == 0)
      values_.push(value);
  }
  void needConstruct(uint32_t header) {
    if (header != kNone && std::exchange(neededConstructs_[header], 1) == 0)
      constructs_.push(header);
  }
  void needBranchOf(uint32_t number) {
    if (graph_[number].reached)
      need(graph_[number].terminator);
  }

  void findRoots(uint32_t number) {
    const Vertex &vertex = graph_[number];
    for (uint32_t i = 0; Value argument : body_.arguments(vertex.block))
      places_[argument.id] = {number, ++i};
    for (Op op : body_.ops(vertex.block)) {
      places_[op.id].vertex = number;
      if (!body_[op].hasExtras && vertex.reached &&
          (function_.traits(op) & (trait::Pure | trait::ReadsOnly)) == 0)
        need(op);
    }
    // Outside constructs every branch stays, and so does a construct that never ends.
    if (vertex.merge
            ? !function_.environment.structured || !graph_[graph_.mergeBlock(number)].reached
            : vertex.construct == kNone)
      needBranchOf(number);
  }

  void followValue(Value value) {
    Place place = places_[value.id];
    const Vertex &vertex = graph_[place.vertex];
    if (isReference(body_.kind(value)) && place.vertex != 0) {
      hoisted_.push(value);
      return;
    }
    bool opens = vertex.isLoop || (vertex.merge && value == vertex.terminator);
    needConstruct(opens ? place.vertex : vertex.construct);
    if (body_.kind(value) != node::Argument) {
      for (Value operand : body_.operands(Op(value)))
        need(operand);
    } else if (place.argument != 0) {
      for (const Jump &jump : graph_.jumpsTo(place.vertex)) {
        need(body_.passed(jump.edge)[place.argument - 1]);
        needBranchOf(jump.from);
      }
    }
  }

  void followConstruct(uint32_t header) {
    needConstruct(graph_[header].construct);
    needBranchOf(header);
    auto needJumpsTo = [&](uint32_t target, uint32_t end) {
      for (const Jump &jump : graph_.jumpsTo(target))
        if (jump.from >= header && jump.from < end)
          needBranchOf(jump.from);
    };
    uint32_t merge = graph_.mergeBlock(header);
    needJumpsTo(merge, merge);
    if (graph_[header].isLoop) {
      needJumpsTo(graph_.continueTarget(header), merge);
      needJumpsTo(header, merge);
    }
  }

  void sweep(uint32_t number) {
    Vertex &vertex = graph_[number];
    if (number == 0)
      for (Value value : hoisted_)
        function_.replace(
            value, function_.reference(body_.kind(value), body_.type(value), body_[value].attrs));
    else
      sweepArguments(number);
    Position previous = vertex.block;
    for (Op op : body_.ops(vertex.block))
      if (op == vertex.merge || op == vertex.terminator) {
        break;
      } else if (needed_[op.id] != 0 && (number == 0 || !isReference(body_.kind(op)))) {
        previous = op;
      } else {
        body_.removeAfter(previous);
        changed_ |= !isReference(body_.kind(op));
      }
    vertex.end = previous;
    if (!vertex.merge || neededConstructs_[number] != 0)
      return;
    // Nothing needs the arguments of its merge block, which comes later and drops them.
    Block merge = graph_[graph_.mergeBlock(number)].block;
    Location location = body_[vertex.terminator].location;
    body_.cutAfter(previous);
    function_.addBranch(previous, merge, {}, location);
    changed_ = true;
  }

  void sweepArguments(uint32_t number) {
    Vec<uint8_t> kept;
    for (Value argument : body_.arguments(graph_[number].block))
      kept.push(needed_[argument.id]);
    if (std::ranges::count(kept, 0) == 0)
      return;
    Vec<Value> passed;
    for (const Jump &jump : graph_.jumpsTo(number)) {
      if (body_.passed(jump.edge).size() != kept.size())
        continue;
      passed.clear();
      for (uint32_t i = 0; i < kept.size(); ++i)
        if (kept[i] != 0)
          passed.push(body_.passed(jump.edge)[i]);
      body_.setPassed(jump.edge, passed);
    }
    function_.changeArguments(graph_[number].block, kept, {});
    changed_ = true;
  }

  FlatFunction &function_;
  Body &body_;
  Graph &graph_;
  Vec<Place> places_;
  Vec<uint8_t> needed_, neededConstructs_;
  Vec<Value> values_;
  Vec<uint32_t> constructs_;
  /// References outside the first block. They move there, and so keep no construct alive.
  Vec<Value> hoisted_;
  bool changed_ = false;
};

} // namespace

bool removeDeadCode(FlatFunction &function, Graph &graph) {
  return Liveness(function, graph).run();
}

} // namespace spirule::optimise
