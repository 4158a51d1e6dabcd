// A return becomes a break out of a construct around the whole function. From a loop it cannot
// break so far: it sets a flag, and leaves one loop after the other.
#include "generated/rules/shaders/Policy.h"
#include "spirv/optimise/Passes.h"

#include <algorithm>

namespace spirule::optimise {
namespace {

class Exits {
public:
  Exits(FlatFunction &function, const Graph &graph)
      : function_(function), body_(function.body), graph_(graph) {
    returnsFrom_.assignZeros(graph.size());
    for (uint32_t number = 0; number < graph.size(); ++number) {
      const Vertex &vertex = graph[number];
      uint32_t outer = vertex.construct;
      outerLoops_.push(outer == kNone || graph[outer].isLoop ? outer : outerLoops_[outer]);
      inSwitch_.push(outer != kNone &&
                     (inSwitch_[outer] || body_.kind(graph[outer].terminator) == op::spirv_Switch));
      OpKind kind = body_.kind(vertex.terminator);
      if (kind != op::spirv_Return && kind != op::spirv_ReturnValue)
        continue;
      returns_.push(number);
      for (uint32_t loop = outerLoops_[number]; loop != kNone && !returnsFrom_[loop];
           loop = outerLoops_[loop])
        returnsFrom_[loop] = anyLoop_ = true;
    }
  }

  bool isNeeded() const {
    return std::ranges::any_of(returns_,
                               [&](uint32_t at) { return graph_[at].construct != kNone; });
  }

  bool isPossible() {
    bool possible = true;
    forEachOutlasting([&](uint32_t, Position, Op, Value value) {
      possible = possible && canHold(body_.type(value));
    });
    Op last = returns_.empty() ? Op() : graph_[returns_[0]].terminator;
    return possible &&
           (!isNeeded() || body_[last].count == 0 || canHold(body_.type(body_.operand(last, 0))));
  }

  void run() {
    Op first = graph_[returns_[0]].terminator;
    location_ = body_[function_.entry()].location;
    result_ = body_[first].count != 0 ? body_.type(body_.operand(first, 0)) : Type{};
    exit_ = body_.addBlock(location_, {&result_, result_ ? 1U : 0U});
    Position start = wrap();
    // What follows a loop is no longer dominated by anything in it.
    demote(start);
    newMerges_.assignZeros(graph_.size());
    if (anyLoop_)
      addChecks(start);
    for (uint32_t number : returns_)
      replaceReturn(number);
    Position end = exit_;
    if (result_)
      function_.add(end, op::spirv_ReturnValue, {}, {}, location_, {body_.arguments(exit_)[0]});
    else
      function_.add(end, op::spirv_Return, {}, {}, location_);
    function_.commit();
  }

private:
  bool canHold(Type type) {
    bool holds = false;
    return hook::IsPlainData(function_.rewriter, type, holds) && holds;
  }

  /// Calls `visit(vertex, the place before the user, user, value)` for each use of a value outside
  /// a loop that defines it and that returns. The visitor may add ops at that place.
  template <class Visit> void forEachOutlasting(Visit visit) {
    if (!anyLoop_)
      return;
    // By value: the first block past the innermost such loop.
    Vec<uint32_t> ends;
    ends.assignZeros(body_.size());
    Vec<uint32_t> limits;
    for (uint32_t number = 0; number < graph_.size(); ++number) {
      const Vertex &vertex = graph_[number];
      uint32_t outer = outerLoops_[number];
      limits.push(returnsFrom_[number] ? graph_.mergeBlock(number)
                  : outer == kNone     ? 0
                                       : limits[outer]);
      for (Value argument : body_.arguments(vertex.block))
        ends[argument.id] = limits[number];
      Position previous = vertex.block;
      for (Op op : body_.ops(vertex.block)) {
        Vec<Value> used;
        body_.forEachUse(op, [&](Value value) {
          if (value.id < ends.size() && ends[value.id] != 0 && ends[value.id] <= number)
            used.push(value);
        });
        for (Value value : used)
          visit(number, previous, op, value);
        if (op.id < ends.size())
          ends[op.id] = limits[number];
        previous = op == vertex.merge ? previous : op;
      }
    }
  }

  Block addBlockAfter(Block previous, Span<Type> types = {}) {
    Block block = body_.addBlock(location_, types);
    body_.insertBlock(function_.region(), previous, block);
    return block;
  }
  Vec<Type> typesOf(Block block) const {
    Vec<Type> types;
    for (Value argument : body_.arguments(block))
      types.push(body_.type(argument));
    return types;
  }
  Value truth(bool value) {
    Type type = function_.terms.get(IntType{1});
    return function_.constant(type, function_.terms.get(IntAttr{type, value ? 1 : 0}));
  }
  void store(Position &position, Value variable, Value value, Location location) {
    function_.add(position, op::spirv_Store, {}, {}, location, {variable, value});
  }
  Value load(Position &position, Value variable, Location location) {
    Type type = function_.terms.as<PointerType>(body_.type(variable))->pointee;
    return function_.add(position, op::spirv_Load, type, {}, location, {variable});
  }

  /// Gives the place for variables, in a new first block.
  Position wrap() {
    Terms &terms = function_.terms;
    Block inner = function_.entry(), entry = addBlockAfter({}, typesOf(inner));
    for (uint32_t i = 0; Value parameter : body_.arguments(inner))
      function_.replace(parameter, body_.arguments(entry)[i++]);
    body_.setArguments(inner, {});
    body_.insertBlock(function_.region(), entry, exit_);
    Position end = entry;
    Edge merge = body_.addEdge(exit_, {}, location_);
    // A switch is the plainer, but a break leaves only the innermost.
    if (std::ranges::none_of(returns_, [&](uint32_t at) { return inSwitch_[at]; })) {
      Type word = terms.get(IntType{32});
      Attribute control = terms.get(EnumAttr{enumeration::SelectionControl, 0});
      function_.add(end, op::spirv_SelectionMerge, {},
                    terms.dict({{key::selection_control, control}}), location_, {}, {merge});
      function_.add(end, op::spirv_Switch, {}, {}, location_,
                    {function_.constant(word, terms.get(IntAttr{word, 0}))},
                    {body_.addEdge(inner, {}, location_)});
      return entry;
    }
    Block header = addBlockAfter(entry), latch = addBlockAfter(header);
    function_.addBranch(end, header, {}, location_);
    function_.addBranch(end = latch, header, {}, location_);
    Attribute control = terms.get(EnumAttr{enumeration::LoopControl, 0});
    function_.add(end = header, op::spirv_LoopMerge, {}, terms.dict({{key::loop_control, control}}),
                  location_, {}, {merge, body_.addEdge(latch, {}, location_)});
    function_.addBranch(end, inner, {}, location_);
    return entry;
  }

  void demote(Position &start) {
    llvm::DenseMap<uint32_t, Value> variables;
    Vec<Value> demoted;
    forEachOutlasting([&](uint32_t, Position before, Op user, Value value) {
      Value &variable = variables[value.id];
      if (!variable) {
        variable = function_.addVariable(start, body_.type(value), {}, location_);
        demoted.push(value);
      }
      Value loaded = load(before, variable, body_[user].location);
      for (uint32_t i = 0; i < body_[user].count; ++i)
        if (body_.operand(user, i) == value)
          body_.setOperand(user, i, loaded);
      for (Edge edge : body_.edges(user))
        for (uint32_t i = 0; i < body_.passed(edge).size(); ++i)
          if (body_.passed(edge)[i] == value)
            body_.setPassed(edge, i, loaded);
    });
    for (Value value : demoted) {
      Position after = body_.definition(value);
      store(after, variables[value.id], value, body_[value].location);
    }
  }

  /// From a block whose innermost loop is `loop`, when the result is in its variable.
  Edge edgeOutOf(uint32_t loop, Position &position, Location location) {
    if (loop != kNone)
      return function_.edgeWithoutValues(newMerges_[loop], location);
    Value result = result_ ? load(position, held_, location) : Value();
    return body_.addEdge(exit_, {&result, result_ ? 1U : 0U}, location);
  }

  /// Gives each loop that returns a new merge block, which tests the flag.
  void addChecks(Position &start) {
    returned_ = function_.addVariable(start, function_.terms.get(IntType{1}), {}, location_);
    if (result_)
      held_ = function_.addVariable(start, result_, {}, location_);
    store(start, returned_, truth(false), location_);
    for (uint32_t loop = 0; loop < graph_.size(); ++loop) {
      if (!returnsFrom_[loop])
        continue;
      uint32_t merge = graph_.mergeBlock(loop);
      Block after = graph_[merge].block, check = addBlockAfter(after, typesOf(after));
      newMerges_[loop] = check;
      for (const Jump &jump : graph_.jumpsTo(merge))
        if (jump.from < merge)
          body_.setSuccessor(jump.edge, check);
      body_.setSuccessor(body_.edges(graph_[loop].merge)[0], check);
      Position end = check;
      Vec<Value> passed;
      passed.append(body_.arguments(check));
      Value returned = load(end, returned_, location_);
      Edge out = edgeOutOf(outerLoops_[loop], end, location_);
      function_.add(end, op::spirv_BranchConditional, {}, {}, location_, {returned},
                    {out, body_.addEdge(after, passed, location_)});
    }
  }

  void replaceReturn(uint32_t number) {
    Op old = graph_[number].terminator;
    Location location = body_[old].location;
    Position end = graph_[number].block;
    while (body_.opAfter(end) != old)
      end = body_.opAfter(end);
    body_.cutAfter(end);
    Value result = !result_                ? Value()
                   : body_[old].count != 0 ? body_.operand(old, 0)
                                           : function_.undefined(result_);
    if (outerLoops_[number] == kNone) {
      function_.addBranch(end, exit_, {&result, result_ ? 1U : 0U}, location);
      return;
    }
    if (result_)
      store(end, held_, result, location);
    store(end, returned_, truth(true), location);
    function_.add(end, op::spirv_Branch, {}, {}, location, {},
                  {edgeOutOf(outerLoops_[number], end, location)});
  }

  FlatFunction &function_;
  Body &body_;
  const Graph &graph_;
  Vec<uint32_t> returns_;
  /// By vertex.
  Vec<uint32_t> outerLoops_;
  Vec<bool> inSwitch_, returnsFrom_;
  Vec<Block> newMerges_;
  bool anyLoop_ = false;

  Location location_ = 0;
  Type result_;
  Block exit_;
  Value returned_, held_;
};

} // namespace

bool canMakeSingleExit(FlatFunction &function, const Graph &graph) {
  return Exits(function, graph).isPossible();
}

bool makeSingleExit(FlatFunction &function, Graph &graph) {
  Exits exits(function, graph);
  if (!exits.isNeeded())
    return false;
  exits.run();
  return true;
}

} // namespace spirule::optimise
