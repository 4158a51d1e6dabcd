// One sweep in the graph's order, in which all that leads to a block is known when it is reached.
// So a chain of branches, each decided by the one before, folds at once.
#include "generated/prelude/Primitives.h"
#include "spirv/optimise/Passes.h"

#include <algorithm>

namespace spirule::optimise {
namespace {

class Propagation {
public:
  Propagation(FlatFunction &function, Graph &graph)
      : function_(function), body_(function.body), graph_(graph) {
    live_.assignZeros(graph.size());
    taken_.assignZeros(graph.size());
  }

  bool run() {
    function_.rewriter.body = &body_;
    live_[0] = 1;
    for (uint32_t number = 0; number < graph_.size(); ++number) {
      if (live_[number] == 0)
        continue;
      if (number != 0)
        forwardArguments(number, false);
      for (Op op : body_.ops(graph_[number].block)) {
        function_.resolveUses(op);
        evaluate(op);
      }
      decide(number);
      for (Edge edge : body_.edges(graph_[number].terminator))
        live_[graph_.target(edge)] = 1;
    }
    // Inner loops first, since what one leaves unchanged may be all that the next passes round.
    bool forwardedInLoops = false;
    for (uint32_t number = graph_.size(); number-- > 1;)
      forwardedInLoops |= live_[number] != 0 && forwardArguments(number, true);
    function_.commit(!forwardedInLoops);
    return changed_;
  }

private:
  bool areSame(Value a, Value b) const {
    return a == b || (isReference(body_.kind(a)) && body_.kind(a) == body_.kind(b) &&
                      body_.type(a) == body_.type(b) && body_[a].attrs == body_[b].attrs);
  }
  bool leadAlike(Edge a, Edge b) const {
    return body_.successor(a) == body_.successor(b) &&
           std::ranges::equal(body_.passed(a), body_.passed(b),
                              [&](Value x, Value y) { return areSame(x, y); });
  }

  /// An argument that only ever gets one value is that value.
  bool forwardArguments(uint32_t number, bool ofLoop) {
    Span<Jump> jumps = graph_.jumpsTo(number);
    if (jumps.empty() || ofLoop != (jumps.back().from >= number))
      return false;
    bool any = false;
    for (size_t i = 0; i < body_.arguments(graph_[number].block).size(); ++i) {
      Value argument = body_.arguments(graph_[number].block)[i], sole;
      auto agrees = [&](const Jump &jump) {
        if (live_[jump.from] == 0 || (taken_[jump.from] && taken_[jump.from] != jump.edge))
          return true;
        Value passed = function_.resolve(body_.passed(jump.edge)[i]);
        sole = sole || passed == argument ? sole : passed;
        return passed == argument || areSame(sole, passed);
      };
      // A decoration such as NonUniform belongs to the phi.
      if (!std::ranges::all_of(jumps, agrees) || !sole ||
          function_.terms.lookup(body_[argument].attrs, key::non_uniform))
        continue;
      if (isReference(body_.kind(sole)))
        sole = function_.reference(body_.kind(sole), body_.type(sole), body_[sole].attrs);
      function_.replace(argument, sole);
      changed_ = any = true;
    }
    return any;
  }

  void evaluate(Op op) {
    if (!function_.rewriter.rules.ops[body_.kind(op)].evaluate)
      return;
    for (Value operand : body_.operands(op))
      if (body_.kind(operand) != op::spirv_Constant)
        return;
    // A narrower type may be one that the module can only store, and has no constants of.
    Type type = body_.type(op);
    Int width = binary::widthOf(function_.terms, type), number = 0;
    if ((width == 1 || width >= 32) && !function_.terms.is<FloatType>(type) &&
        prim::Evaluate(function_.rewriter, op, number)) {
      function_.replace(op, function_.constant(type, function_.terms.get(IntAttr{type, number})));
      changed_ = true;
    }
    function_.rewriter.releaseScratch();
  }

  /// The one edge that a terminator can take, or null.
  Edge soleEdge(Op terminator) const {
    Span<Edge> edges = body_.edges(terminator);
    if (std::ranges::all_of(edges, [&](Edge edge) { return leadAlike(edge, edges[0]); }))
      return edges[0];
    std::optional<Int> selector = function_.numberOf(body_.operand(terminator, 0));
    if (!selector)
      return {};
    if (body_.kind(terminator) == op::spirv_BranchConditional)
      return edges[*selector != 0 ? 0 : 1];
    const Terms &terms = function_.terms;
    List<Int> literals =
        DenseAttr::read(terms, terms.lookup(body_[terminator].attrs, key::spirv_literals)).elements;
    for (Int i = 0; i < literals.size(); ++i)
      if (literals[i] == *selector)
        return edges[static_cast<size_t>(i) + 1];
    return edges[0];
  }

  void decide(uint32_t number) {
    Vertex &vertex = graph_[number];
    OpKind kind = body_.kind(vertex.terminator);
    if (kind != op::spirv_BranchConditional && kind != op::spirv_Switch)
      return;
    Edge edge = soleEdge(vertex.terminator);
    bool selects = vertex.merge && !vertex.isLoop;
    if (!edge || (vertex.merge && !function_.environment.structured))
      return;
    // A loop keeps its back edge, and an `if` its merge instruction while a conditional leaves it.
    for (Edge other : body_.edges(vertex.terminator))
      if (graph_.target(other) <= number && graph_[graph_.target(other)].isLoop &&
          graph_.target(other) != graph_.target(edge))
        return;
    if (selects && kind == op::spirv_BranchConditional)
      for (const Jump &jump : graph_.jumpsTo(graph_.mergeBlock(number)))
        if (jump.from != number && jump.from < graph_.mergeBlock(number) &&
            (graph_[jump.from].construct != number ||
             body_.kind(graph_[jump.from].terminator) != op::spirv_Branch))
          return;
    // A switch stays one, for what breaks out of it.
    bool staysSwitch = selects && kind == op::spirv_Switch;
    if (staysSwitch && body_.edges(vertex.terminator).size() == 1)
      return;
    Value zero;
    if (Type word = function_.terms.get(IntType{32}); staysSwitch)
      zero = function_.constant(word, function_.terms.get(IntAttr{word, 0}));
    body_.setOperands(vertex.terminator, {&zero, staysSwitch ? 1U : 0U}, {edge});
    body_[vertex.terminator].kind = staysSwitch ? op::spirv_Switch : op::spirv_Branch;
    body_[vertex.terminator].attrs = {};
    taken_[number] = edge;
    changed_ = true;
  }

  FlatFunction &function_;
  Body &body_;
  Graph &graph_;
  Vec<uint8_t> live_;
  /// By vertex: the edge that is left of several.
  Vec<Edge> taken_;
  bool changed_ = false;
};

} // namespace

bool propagateConstants(FlatFunction &function, Graph &graph) {
  return Propagation(function, graph).run();
}

} // namespace spirule::optimise
