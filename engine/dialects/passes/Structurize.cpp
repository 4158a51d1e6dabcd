// Writes the tree that Nesting chose as scf ops, and keeps the code in SSA form: what a jump
// passes, and a value that is used outside the scope of its definition, become results of the ops
// between.
#include "dialects/passes/Structurize.h"

#include "dialects/passes/Definitions.h"
#include "generated/ops/Arith.h"
#include "generated/ops/CF.h"
#include "generated/ops/Func.h"
#include "generated/ops/GPU.h"
#include "generated/ops/SCF.h"
#include "generated/ops/UB.h"
#include "generated/prelude/Builtin.h"

#include <map>
#include <unordered_set>

namespace spirule {
namespace {

/// Results times arms is quadratic at worst, so their sum over one region is bounded.
constexpr size_t kMaxYielded = size_t{1} << 22;
struct TooManyYielded {};

/// Something that is carried out of scopes: its role in the upper half, an id in the lower.
using Key = uint64_t;
enum class Role : Key { Definition, Argument, RegionResult };
Key keyOf(Role role, uint32_t id) { return static_cast<Key>(role) << 32 | id; }

struct Carried {
  Value value;
  uint32_t endDepth; ///< Of the outermost scope that needs it.
};

/// The vertex that control is going to: a constant, one of two by a condition, or any i32.
struct Destination {
  uint32_t ifTrue = 0, ifFalse = 0;
  Value condition = {}, number = {};

  static Destination always(uint32_t vertex) { return {vertex, vertex}; }
  bool isConstant() const { return !condition && !number; }
  /// Given that it is not `vertex`.
  Destination otherThan(uint32_t vertex) const {
    if (!condition || (ifTrue != vertex && ifFalse != vertex))
      return *this;
    return always(ifTrue == vertex ? ifFalse : ifTrue);
  }
};

/// A block being written, and what holds at its end.
struct Path {
  Block block;
  Position cursor;
  uint32_t depth;
  std::map<Key, Carried> carried = {};
  Destination destination = {};
};

/// The op that ends a region, and the types that it takes.
struct Ending {
  OpKind kind = node::None;
  std::vector<Type> types = {};
};

class Structurizer {
public:
  Structurizer(Terms &terms, Body &body, const FlowGraph &graph, const Nesting &nesting,
               Definitions &definitions)
      : terms_(terms), body_(body), graph_(graph), nesting_(nesting), i1_(terms.get(IntType{1})),
        i32_(terms.get(IntType{32})), definitions_(definitions) {}

  void run(const Ending &ending) {
    definitions_.startRegion();
    findEscapes();
    Block entry = graph_.vertices[FlowGraph::kEntry].block;
    Path path{entry, entry, 0};
    firstOfEntry_ = body_.firstOp(entry);
    body_.cutAfter(entry);
    body_.cutBlocksAfter(entry);
    writeSteps(Nesting::kRoot, path);
    std::vector<Value> results;
    for (uint32_t i = 0; i < ending.types.size(); ++i)
      results.push_back(take(path, keyOf(Role::RegionResult, i), ending.types[i]));
    append(path, ending.kind, {}, results);
  }

private:
  //===- Values -------------------------------------------------------------------------------===//

  template <class Visit> void forEachResult(Op op, Visit &&visit) {
    for (uint32_t i = 0, count = body_.resultCount(op); i < count; ++i)
      visit(body_.result(op, i));
  }

  void findEscapes() {
    for (uint32_t vertex = FlowGraph::kEntry; vertex < graph_.vertices.size(); ++vertex) {
      uint32_t scope = nesting_.scopeOfCode[vertex], depth = nesting_.scopes[scope].depth;
      auto define = [&](Value value) { definitions_[value.id] = {scope, depth, depth, value}; };
      auto use = [&](Value value) {
        Definition *found = definitions_.find(value);
        if (!found)
          return;
        uint32_t common = nesting_.scopes[nesting_.commonScope(scope, found->scope)].depth;
        found->endDepth = std::min(found->endDepth, common);
      };
      // Vertices are in preorder, where a block follows those that dominate it.
      Block block = graph_.vertices[vertex].block;
      for (Value argument : body_.arguments(block))
        define(argument);
      for (Op op : body_.ops(block))
        forEachResult(op, define);
      body_.walk(block, [&](Op op) { body_.forEachUse(op, use); });
    }
  }

  Value current(Value value) const {
    Definition *found = definitions_.find(value);
    return found ? found->current : value;
  }

  /// Whether a value that some inner scope sees is in sight here too.
  bool isVisible(Value value, const Path &path) const {
    Definition *found = definitions_.find(value);
    return !found || found->depth <= path.depth;
  }

  Value made(Value value, uint32_t depth) {
    definitions_[value.id] = {Nesting::kRoot, depth, depth, value};
    return value;
  }

  void updateUses(Op op) {
    for (uint32_t i = 0; i < body_[op].count; ++i)
      body_.setOperand(op, i, current(body_.operand(op, i)));
    for (Edge edge : body_.edges(op))
      for (uint32_t i = 0; i < body_.passed(edge).size(); ++i)
        body_.setPassed(edge, i, current(body_.passed(edge)[i]));
    for (Region region : body_.regions(op))
      for (Block block : body_.blocks(region))
        for (Op inner : body_.ops(block))
          updateUses(inner);
  }

  void carry(Path &path, Key key, Value value, uint32_t endDepth) {
    Carried &carried = path.carried.try_emplace(key, Carried{value, endDepth}).first->second;
    carried = {value, std::min(carried.endDepth, endDepth)};
    if (static_cast<Role>(key >> 32) == Role::Definition)
      definitions_[static_cast<uint32_t>(key)].current = value;
  }

  /// Stops carrying something, and gives it. A path that has none will not read it.
  Value take(Path &path, Key key, Type type) {
    auto entry = path.carried.extract(key);
    return entry ? entry.mapped().value : append(path, op::ub_poison, type);
  }

  //===- Building -----------------------------------------------------------------------------===//

  void link(Path &path, Op op) {
    body_.insertAfter(path.cursor, op);
    path.cursor = op;
  }

  Op append(Path &path, OpKind kind, Type type, Span<Value> operands = {}, Term attrs = {},
            Span<Extra> regions = {}) {
    Op op = body_.addOp(terms_, kind, type, attrs, location_, operands, regions);
    link(path, op);
    forEachResult(op, [&](Value result) { made(result, path.depth); });
    return op;
  }

  Value constant(Path &path, Type type, Int number) {
    return append(path, op::arith_constant, type, {},
                  terms_.dict({{key::value, terms_.get(IntAttr{type, number})}}));
  }

  Type resultsType(Span<Type> types) {
    if (types.size() < 2)
      return types.empty() ? Type{} : types[0];
    return terms_.get(ResultsType{terms_.listOf(types)});
  }

  Path startInside(const Path &outer, Span<Type> parameters = {}) {
    Block block = body_.addBlock(location_, parameters);
    return {block, block, outer.depth + 1};
  }

  Region regionOf(const Path &path) {
    Region region = body_.addRegion(location_);
    body_.insertBlock(region, {}, path.block);
    return region;
  }

  Value numberOf(Path &path, const Destination &destination) {
    if (destination.number)
      return destination.number;
    Value ifTrue = constant(path, i32_, destination.ifTrue);
    if (destination.isConstant())
      return ifTrue;
    Value ifFalse = constant(path, i32_, destination.ifFalse);
    return append(path, op::arith_select, i32_, {destination.condition, ifTrue, ifFalse});
  }

  Value isGoingTo(Path &path, uint32_t vertex) {
    const Destination &destination = path.destination;
    if (destination.number) {
      Attribute equal =
          terms_.get(EnumAttr{enumeration::CmpIPredicate, enumerant::CmpIPredicate_eq});
      return append(path, op::arith_cmpi, i1_, {destination.number, constant(path, i32_, vertex)},
                    terms_.dict({{key::cmpi_predicate, equal}}));
    }
    if ((destination.ifTrue == vertex) == (destination.ifFalse == vertex))
      return constant(path, i1_, destination.ifTrue == vertex);
    if (destination.ifTrue == vertex)
      return destination.condition;
    return append(path, op::arith_xori, i1_, {destination.condition, constant(path, i1_, 1)});
  }

  //===- Steps --------------------------------------------------------------------------------===//

  void writeSteps(uint32_t scopeIndex, Path &path) {
    const Nesting::Scope &scope = nesting_.scopes[scopeIndex];
    for (size_t i = 0; i < scope.steps.size(); ++i) {
      const Nesting::Step &step = scope.steps[i];
      bool tested = i + 1 < scope.steps.size() ? scope.steps[i + 1].kind == Nesting::Step::Guard
                                               : scope.manyExits;
      location_ = body_[graph_.vertices[step.vertex].terminator].location;
      if (step.receives && step.vertex != FlowGraph::kEntry)
        for (Value argument : argumentsOf(step.vertex)) {
          Value passed = take(path, keyOf(Role::Argument, argument.id), body_.type(argument));
          definitions_[argument.id].current = passed;
        }
      if (step.kind == Nesting::Step::Code)
        writeCode(step.vertex, path, tested);
      else if (step.kind == Nesting::Step::Guard)
        writeGuard(step, path, tested);
      else
        writeLoop(step, path, tested);
    }
    if (scopeIndex == Nesting::kRoot)
      return;
    if (!scope.manyExits)
      path.destination = Destination::always(scope.exit);
    std::erase_if(path.carried, [&](auto &entry) { return entry.second.endDepth >= path.depth; });
  }

  std::vector<Value> argumentsOf(uint32_t vertex) const {
    Span<Value> arguments = body_.arguments(graph_.vertices[vertex].block);
    return {arguments.begin(), arguments.end()};
  }

  /// `tested` says whether anything will ask where control is going after this step.
  void writeCode(uint32_t vertex, Path &path, bool tested) {
    const FlowGraph::Vertex &block = graph_.vertices[vertex];
    auto carryIfEscaping = [&](Value value) {
      Definition definition = definitions_[value.id];
      if (definition.endDepth < path.depth)
        carry(path, keyOf(Role::Definition, value.id), definition.current, definition.endDepth);
    };
    for (Value argument : body_.arguments(block.block))
      carryIfEscaping(argument);
    Op op = vertex == FlowGraph::kEntry ? firstOfEntry_ : body_.firstOp(block.block);
    while (op != block.terminator) {
      Op next = body_.opAfter(op);
      updateUses(op);
      link(path, op);
      forEachResult(op, carryIfEscaping);
      op = next;
    }
    if (block.jumpCount == 1)
      return writeJump(block.firstJump, path);

    Value selector = current(body_.operand(block.terminator, 0));
    std::vector<Path> arms;
    for (uint32_t jump = block.firstJump; jump < block.firstJump + block.jumpCount; ++jump) {
      Path arm = startInside(path);
      writeJump(jump, arm);
      writeSteps(nesting_.routes[jump].scope, arm);
      arms.push_back(std::move(arm));
    }
    location_ = body_[block.terminator].location;
    if (body_.kind(block.terminator) == op::cf_cond_br)
      return join(path, arms, tested, op::scf_if, selector);
    Term cases = caseValues(block.terminator, arms);
    join(path, arms, tested, op::scf_index_switch, selector, cases);
  }

  /// The attributes of the switch. Drops the arms of repeated values, which are never taken.
  Term caseValues(Op switchOp, std::vector<Path> &arms) {
    auto given = terms_.as<DenseAttr>(terms_.lookup(body_[switchOp].attrs, key::case_values));
    std::vector<Word> values;
    std::unordered_set<Word> seen;
    for (size_t arm = 1; arm < arms.size(); ++arm) {
      Word value = given->elements[given->elements.size() == 1 ? 0 : static_cast<Int>(arm) - 1];
      if (!seen.insert(value).second)
        continue;
      values.push_back(value);
      std::swap(arms[values.size()], arms[arm]);
    }
    arms.erase(arms.begin() + static_cast<ptrdiff_t>(values.size()) + 1, arms.end());
    Attribute cases = terms_.get(DenseArrayAttr{terms_.get(IntType{64}), Span<Word>(values)});
    return terms_.dict({{key::scf_cases, cases}});
  }

  void writeJump(uint32_t index, Path &path) {
    const FlowGraph::Jump &jump = graph_.jumps[index];
    Span<Value> passed =
        jump.edge ? body_.passed(jump.edge) : body_.operands(graph_.vertices[jump.from].terminator);
    for (uint32_t i = 0; i < passed.size(); ++i) {
      Key key = jump.edge ? keyOf(Role::Argument, body_.arguments(body_.successor(jump.edge))[i].id)
                          : keyOf(Role::RegionResult, i);
      carry(path, key, current(passed[i]), nesting_.routes[index].endDepth);
    }
    path.destination = Destination::always(jump.to);
  }

  void writeGuard(const Nesting::Step &step, Path &path, bool tested) {
    Value condition = isGoingTo(path, step.vertex);
    std::vector<Path> arms{startInside(path), startInside(path)};
    writeSteps(step.inner, arms[0]);
    arms[1].destination = path.destination.otherThan(step.vertex);
    for (const auto &entry : arms[0].carried)
      if (auto earlier = path.carried.find(entry.first); earlier != path.carried.end())
        arms[1].carried.insert(*earlier);
    join(path, arms, tested, op::scf_if, condition);
  }

  /// Makes the arms the regions of one op, and goes on with what they carry.
  void join(Path &path, std::vector<Path> &arms, bool tested, OpKind kind, Value selector,
            Term attrs = {}) {
    std::map<Key, Carried> joined;
    std::map<Key, Type> yielded;
    for (const Path &arm : arms) {
      for (auto [key, carried] : arm.carried) {
        Carried &first = joined.try_emplace(key, carried).first->second;
        first.endDepth = std::min(first.endDepth, carried.endDepth);
        if (carried.value != first.value || !isVisible(carried.value, path))
          yielded[key] = body_.type(carried.value);
      }
    }
    if ((yieldedCount_ += yielded.size() * arms.size()) > kMaxYielded)
      throw TooManyYielded{};
    bool byCondition =
        kind == op::scf_if && arms[0].destination.isConstant() && arms[1].destination.isConstant();
    bool yieldsDestination = tested && !byCondition;

    std::vector<Type> types;
    for (auto [key, type] : yielded)
      types.push_back(type);
    if (yieldsDestination)
      types.push_back(i32_);
    std::vector<Region> regions;
    bool hasWork = false;
    for (Path &arm : arms) {
      std::vector<Value> values;
      for (auto [key, type] : yielded)
        values.push_back(take(arm, key, type));
      if (yieldsDestination)
        values.push_back(numberOf(arm, arm.destination));
      bool idle = arm.cursor == arm.block && values.empty();
      hasWork |= !idle;
      append(arm, op::scf_yield, {}, values);
      bool omitted = idle && kind == op::scf_if && !regions.empty();
      regions.push_back(omitted ? body_.addRegion(location_) : regionOf(arm));
    }

    Op op = hasWork ? append(path, kind, resultsType(types), {selector}, attrs, regions) : Op{};
    uint32_t result = 0;
    for (auto [key, carried] : joined)
      carry(path, key, yielded.contains(key) ? body_.result(op, result++) : carried.value,
            carried.endDepth);
    if (yieldsDestination)
      path.destination = {.number = body_.result(op, result)};
    else if (byCondition)
      path.destination = {arms[0].destination.ifTrue, arms[1].destination.ifTrue, selector};
  }

  /// The whole loop is the first region of an `scf.while`. Its condition hands on the header's next
  /// arguments, and then what is carried out of the loop.
  void writeLoop(const Nesting::Step &step, Path &path, bool tested) {
    std::vector<Value> arguments = argumentsOf(step.vertex), inits, handed;
    std::vector<Type> types;
    for (Value argument : arguments) {
      inits.push_back(current(argument));
      types.push_back(body_.type(argument));
    }
    Path round = startInside(path, types);
    for (uint32_t i = 0; i < arguments.size(); ++i) {
      Value parameter = made(body_.arguments(round.block)[i], round.depth);
      definitions_[arguments[i].id].current = parameter;
    }
    writeSteps(step.inner, round);

    handed.push_back(isGoingTo(round, step.vertex));
    for (Value argument : arguments)
      handed.push_back(take(round, keyOf(Role::Argument, argument.id), body_.type(argument)));
    for (auto [key, carried] : round.carried)
      if (!isVisible(carried.value, path))
        handed.push_back(carried.value);
    Destination onward = round.destination.otherThan(step.vertex);
    bool handsDestination = tested && !onward.isConstant();
    if (handsDestination)
      handed.push_back(numberOf(round, onward));
    append(round, op::scf_condition, {}, handed);

    for (Value value : Span<Value>(handed).drop(1 + arguments.size()))
      types.push_back(body_.type(value));
    Path again = startInside(path, types);
    Span<Value> next = body_.arguments(again.block).take(arguments.size());
    append(again, op::scf_yield, {}, std::vector<Value>(next.begin(), next.end()));
    Op loop = append(path, op::scf_while, resultsType(types), inits, {},
                     {regionOf(round), regionOf(again)});

    auto result = static_cast<uint32_t>(arguments.size());
    for (auto [key, carried] : round.carried)
      carry(path, key,
            isVisible(carried.value, path) ? carried.value : body_.result(loop, result++),
            carried.endDepth);
    path.destination =
        handsDestination ? Destination{.number = body_.result(loop, result)} : onward;
  }

  Terms &terms_;
  Body &body_;
  const FlowGraph &graph_;
  const Nesting &nesting_;
  Type i1_, i32_;
  Definitions &definitions_;
  Op firstOfEntry_;
  Location location_ = 0;
  size_t yieldedCount_ = 0;
};

/// Its kind is node::None for an op whose regions are not structured here.
Ending endingOf(const Terms &terms, const Body &body, Op owner) {
  Ending ending;
  OpKind kind = body.kind(owner);
  if (kind == op::func_func || kind == op::gpu_func) {
    ending.kind = kind == op::func_func ? op::func_return : op::gpu_return;
    Type type = terms.as<TypeAttr>(terms.lookup(body[owner].attrs, key::function_type))->type;
    List<Type> results = terms.as<FunctionType>(type)->results;
    for (Type result : results)
      ending.types.push_back(result);
  } else if (kind == op::scf_execute_region || kind == op::gpu_all_reduce) {
    ending.kind = kind == op::scf_execute_region ? op::scf_yield : op::gpu_yield;
    for (uint32_t i = 0; i < body.resultCount(owner); ++i)
      ending.types.push_back(body.type(body.result(owner, i)));
  }
  return ending;
}

bool hasOnlyKnownTerminators(const Body &body, Region region, OpKind ending) {
  for (Block block : body.blocks(region)) {
    Op last = body.lastOp(block);
    OpKind kind = last ? body.kind(last) : OpKind{node::None};
    if (kind != ending && kind != op::cf_br && kind != op::cf_cond_br && kind != op::cf_switch &&
        kind != op::ub_unreachable)
      return false;
  }
  return true;
}

bool structurizeRegion(Terms &terms, Body &body, Op owner, Definitions &definitions,
                       Reports &reports) {
  Region region = body.regions(owner)[0];
  Ending ending = endingOf(terms, body, owner);
  if (ending.kind == node::None || !hasOnlyKnownTerminators(body, region, ending.kind))
    return true;
  auto fail = [&](Op at, std::string message, std::vector<std::string> notes = {}) {
    reports.push_back({Severity::Error, body[at].location, std::move(message), std::move(notes)});
    return false;
  };
  FlowGraph graph(body, region);
  if (graph.irreducibleJump != kNoIndex)
    return fail(graph.vertices[graph.jumps[graph.irreducibleJump].from].terminator,
                "irreducible control flow: this branch enters a loop that has another entry",
                {"a SPIR-V loop has one header; send every entry through it, or copy the blocks "
                 "between the entries"});
  Nesting nesting(graph);
  if (nesting.tooDeep != kNoIndex)
    return fail(graph.vertices[nesting.tooDeep].terminator,
                "loops made of branches nest deeper than the limit of " +
                    std::to_string(Nesting::kMaxDepth) + " levels");
  try {
    Structurizer(terms, body, graph, nesting, definitions).run(ending);
  } catch (const TooManyYielded &) {
    return fail(owner, "making this control flow structured would pass more values between blocks "
                       "than the limit of " +
                           std::to_string(kMaxYielded));
  }
  return true;
}

} // namespace

bool structurize(Terms &terms, Body &body, Reports &reports) {
  std::vector<Op> owners;
  body.walk(body.top(), [&](Op op) {
    if (Span<Region> regions = body.regions(op); regions.size() == 1)
      if (Block entry = body.entry(regions[0]); entry && body.nextBlock(entry))
        owners.push_back(op);
  });
  Definitions definitions;
  // Inner regions first: an outer one may drop them as unreachable.
  for (auto owner = owners.rbegin(); owner != owners.rend(); ++owner)
    if (!structurizeRegion(terms, body, *owner, definitions, reports))
      return false;
  return true;
}

} // namespace spirule
