// Goes from the last block to the first, so each finds those after it as short as they can be. No
// block joins a merge block, where invocations come together again, and only pure ops move.
#include "generated/rules/shaders/Policy.h"
#include "spirv/optimise/Passes.h"

#include <algorithm>
#include <utility>

namespace spirule::optimise {
namespace {

class Joiner {
public:
  Joiner(FlatFunction &function, Graph &graph)
      : function_(function), body_(function.body), graph_(graph) {
    for (uint32_t number = 0; number < graph.size(); ++number)
      jumps_.push(static_cast<uint32_t>(graph.jumpsTo(number).size()));
  }

  bool run() {
    function_.rewriter.body = &body_;
    bool changed = false;
    for (uint32_t number = graph_.size(); number-- != 0;) {
      Vertex &vertex = graph_[number];
      if (!vertex.reached)
        continue;
      if (vertex.merge && !vertex.isLoop && function_.environment.structured &&
          body_.kind(vertex.terminator) == op::spirv_BranchConditional)
        changed |= makeSelects(number) || skipEmptyArms(number);
      while (body_.kind(vertex.terminator) == op::spirv_Branch && absorbNext(number))
        changed = true;
    }
    for (Block block = function_.entry(); Block next = body_.nextBlock(block);)
      if (body_.firstOp(next))
        block = next;
      else
        body_.removeBlock(function_.region(), block);
    function_.commit();
    return changed;
  }

private:
  bool hasRole(const Vertex &vertex) const {
    return vertex.mergeOf != kNone || vertex.continueOf != kNone;
  }

  /// The block at an edge, if nothing else leads there and it only goes on to another; else null.
  Vertex *passageAt(Edge edge) {
    Vertex &arm = graph_[graph_.target(edge)];
    bool fits = jumps_[graph_.target(edge)] == 1 && !hasRole(arm) && !arm.merge &&
                body_.kind(arm.terminator) == op::spirv_Branch &&
                body_.arguments(arm.block).empty();
    return fits ? &arm : nullptr;
  }
  Edge exitOf(const Vertex &arm) const { return body_.edges(arm.terminator)[0]; }

  void dropMerge(uint32_t header) {
    graph_[graph_.mergeBlock(header)].mergeOf = kNone;
    body_.removeAfter(graph_[header].end);
    graph_[header].merge = {};
  }

  /// Moves the ops of a block to the end of another, with or without its terminator.
  void move(Vertex &from, Vertex &to) {
    if (from.end != from.block) {
      Op rest = body_.cutAfter(to.end), first = body_.cutAfter(from.block);
      body_.appendRest(from.block, body_.cutAfter(from.end));
      body_.appendRest(to.end, first);
      body_.appendRest(to.end = from.end, rest);
    }
    from.end = from.block;
  }

  bool isCheap(const Vertex &arm) const {
    Int count = 0;
    for (Op op : body_.ops(arm.block)) {
      bool cheap = op == arm.terminator;
      if (!cheap && !(hook::RunsAhead(function_.rewriter, op, ++count, cheap) && cheap))
        return false;
    }
    return true;
  }

  Value select(Vertex &header, Value yes, Value no) {
    if (yes == no || body_.kind(no) == op::spirv_Undef)
      return yes;
    if (body_.kind(yes) == op::spirv_Undef)
      return no;
    Location location = body_[header.terminator].location;
    Value condition = body_.operand(header.terminator, 0);
    Terms &terms = function_.terms;
    if (auto vector = terms.as<VectorType>(body_.type(yes));
        vector && function_.environment.version < 4) {
      Vec<Value> lanes;
      std::fill_n(lanes.extend(vector->shape[0]), vector->shape[0], condition);
      Type type = terms.get(VectorType{vector->shape, terms.get(IntType{1})});
      condition =
          function_.add(header.end, op::spirv_CompositeConstruct, type, {}, location, lanes);
    }
    return function_.add(header.end, op::spirv_Select, body_.type(yes), {}, location,
                         {condition, yes, no});
  }

  bool makeSelects(uint32_t number) {
    Vertex &header = graph_[number];
    uint32_t merge = graph_.mergeBlock(number);
    Vertex *arms[2] = {};
    Edge exits[2];
    for (size_t i = 0; i < 2; ++i) {
      exits[i] = body_.edges(header.terminator)[i];
      if ((arms[i] = passageAt(exits[i])))
        exits[i] = exitOf(*arms[i]);
      if (graph_.target(exits[i]) != merge || (arms[i] && !isCheap(*arms[i])))
        return false;
    }
    Terms &terms = function_.terms;
    Int control =
        binary::numberIn(terms, terms.lookup(body_[header.merge].attrs, key::selection_control))
            .value_or(0);
    Block block = graph_[merge].block;
    for (Value argument : body_.arguments(block))
      if (bool selects = false;
          !hook::SelectsValuesOf(function_.rewriter, body_.type(argument), control, selects) ||
          !selects)
        return false;
    function_.rewriter.releaseScratch();

    dropMerge(number);
    for (Vertex *arm : arms)
      if (arm) {
        move(*arm, header);
        body_.cutAfter(arm->block);
      }
    Vec<Value> chosen;
    for (size_t i = 0; i < body_.arguments(block).size(); ++i)
      chosen.push(select(header, function_.resolve(body_.passed(exits[0])[i]),
                         function_.resolve(body_.passed(exits[1])[i])));
    Location location = body_[header.terminator].location;
    Position end = header.end;
    body_.cutAfter(end);
    header.terminator = function_.addBranch(end, block, chosen, location);
    --jumps_[merge];
    return true;
  }

  /// An `if` that only breaks or continues needs no merge block.
  bool skipEmptyArms(uint32_t number) {
    Vertex &header = graph_[number];
    uint32_t merge = graph_.mergeBlock(number);
    Edge edges[2] = {body_.edges(header.terminator)[0], body_.edges(header.terminator)[1]};
    Vertex *arms[2];
    for (size_t i = 0; i < 2; ++i) {
      arms[i] = passageAt(edges[i]);
      arms[i] = arms[i] && arms[i]->end == arms[i]->block ? arms[i] : nullptr;
    }
    auto targetOf = [&](size_t i) { return graph_.target(arms[i] ? exitOf(*arms[i]) : edges[i]); };
    auto leavesLoop = [&](size_t i) {
      const Vertex &to = graph_[targetOf(i)];
      return targetOf(i) > merge && targetOf(1 - i) == merge && jumps_[merge] == 1 &&
             (to.continueOf != kNone || (to.mergeOf != kNone && graph_[to.mergeOf].isLoop));
    };
    bool breaks = leavesLoop(0) || leavesLoop(1), changed = breaks;
    for (size_t i = 0; i < 2; ++i)
      if (arms[i] && (breaks || (targetOf(i) == merge && graph_.target(edges[1 - i]) != merge))) {
        edges[i] = exitOf(*arms[i]);
        body_.cutAfter(std::exchange(arms[i], nullptr)->block);
        changed = true;
      }
    if (changed)
      body_.setOperands(header.terminator, {body_.operand(header.terminator, 0)},
                        {edges[0], edges[1]});
    if (breaks)
      dropMerge(number);
    return changed;
  }

  bool absorbNext(uint32_t number) {
    Vertex &vertex = graph_[number];
    Edge edge = exitOf(vertex);
    uint32_t target = graph_.target(edge);
    Vertex &next = graph_[target];
    if (target <= number || jumps_[target] != 1 || next.mergeOf != kNone || next.isLoop)
      return false;
    // OpLoopMerge stays in the block that the back edge reaches, and needs a branch after it.
    OpKind last = body_.kind(next.terminator);
    if (vertex.merge &&
        (next.merge || (last != op::spirv_Branch && last != op::spirv_BranchConditional)))
      return false;
    if (uint32_t loop = next.continueOf; loop != kNone) {
      bool isLatch = std::ranges::any_of(body_.edges(next.terminator),
                                         [&](Edge back) { return graph_.target(back) == loop; });
      if (!function_.environment.structured ||
          (number == loop ? !isLatch : hasRole(vertex) || vertex.merge || vertex.construct != loop))
        return false;
      body_.setSuccessor(body_.edges(graph_[loop].merge)[1], vertex.block);
      vertex.continueOf = loop;
    }
    for (uint32_t i = 0; Value argument : body_.arguments(next.block))
      function_.replace(argument, body_.passed(edge)[i++]);
    move(next, vertex);
    Position end = vertex.merge ? Position(vertex.merge) : vertex.end;
    body_.cutAfter(end);
    body_.appendRest(end, body_.cutAfter(next.block));
    vertex.terminator = next.terminator;
    if (next.merge) {
      vertex.merge = next.merge;
      graph_[graph_.mergeBlock(number)].mergeOf = number;
    }
    return true;
  }

  FlatFunction &function_;
  Body &body_;
  Graph &graph_;
  /// How many edges lead to each block.
  Vec<uint32_t> jumps_;
};

} // namespace

bool joinBlocks(FlatFunction &function, Graph &graph) { return Joiner(function, graph).run(); }

} // namespace spirule::optimise
