// What to inline is decided from the leaves up. The copying then goes from the top down, so each op
// of the result is made once, however deep the calls.
#include "spirv/optimise/Calls.h"

#include "generated/rules/shaders/Policy.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace spirule::optimise {
namespace {

/// Below SPIR-V's limits on nesting and on ids.
constexpr uint32_t kMaxDepth = 1000;
constexpr Int kMaxGrowth = 1 << 21;

struct Call {
  Op op;
  uint32_t callee;
};

struct Facts : Function {
  std::vector<Call> calls = {};
  /// By op: the function that takes a call's place, plus one.
  Vec<uint32_t> inlined = {};
  uint32_t callers = 0;
  /// With what it inlines.
  Int size = 0;
  uint32_t depth = 0;
  /// Whether it may end its invocation.
  bool mayEnd = false;
  bool canInline = true, isInlined = false;
  enum : uint8_t { Unseen, Open, Done } state = Unseen;
  bool isKept = false;
};

class Inliner {
public:
  Inliner(Rewriter &rewriter, Module &module, const Environment &environment)
      : rewriter_(rewriter), module_(module), terms_(module.terms), environment_(environment) {}

  std::vector<Function> run(Block contents, const binary::Origin &origin) {
    Body &top = module_.top;
    for (Op op : top.ops(contents))
      if (top.kind(op) == node::Unit) {
        numbers_[nameAt(top[op].attrs, key::sym_name).id] =
            static_cast<uint32_t>(functions_.size());
        functions_.push_back({{op, module_.unit(op).body.get()}});
      }
    for (Op op : top.ops(contents))
      if (top.kind(op) == op::spirv_EntryPoint)
        functions_[numbers_[nameAt(top[op].attrs, key::spirv_fn).id]].isEntryPoint = true;
      else if (top.kind(op) == op::spirv_Instruction)
        noteRaw(top[op].attrs);
    for (Facts &function : functions_)
      survey(function);
    for (auto [name, number] : numbers_)
      functions_[number].isNamed |= unknownWords_.contains(origin.symbols.at(name));
    for (uint32_t number : leavesFirst())
      decide(functions_[number]);

    std::vector<Function> kept;
    expandNeeded();
    for (const Facts &function : functions_)
      if (function.isKept)
        kept.push_back(function);
      else
        top.erase(function.standIn);
    return kept;
  }

private:
  Str nameAt(Term attrs, Str key) const {
    return binary::nameIn(terms_, terms_.lookup(attrs, key));
  }

  /// Tells whether the grammar lacks the instruction.
  bool noteRaw(Term attrs) {
    bool unknown = static_cast<bool>(terms_.lookup(attrs, key::raw_unknown));
    for (Attribute item : binary::elementsIn(terms_, terms_.lookup(attrs, key::raw_items)))
      if (auto word = unknown ? binary::numberIn(terms_, item) : std::nullopt)
        unknownWords_.insert(static_cast<uint32_t>(*word));
      else if (auto named = numbers_.find(binary::nameIn(terms_, item).id); named != numbers_.end())
        functions_[named->second].isNamed = true;
    return unknown;
  }

  FunctionType signatureOf(const Facts &function) const {
    Term attrs = module_.top[function.standIn].attrs;
    return FunctionType::read(terms_,
                              binary::typeIn(terms_, terms_.lookup(attrs, key::function_type)));
  }
  static Type resultOf(const FunctionType &signature) {
    return signature.results.empty() ? Type{} : signature.results[0];
  }

  void survey(Facts &function) {
    Body &body = *function.body;
    FlatFunction flat(rewriter_, body, environment_);
    Type result = resultOf(signatureOf(function));
    function.isFrozen = !flat.entry();
    function.isNamed |=
        flat.entry() && terms_.lookup(module_.top[function.standIn].attrs, key::linkage_attributes);
    for (Block block : body.blocks(flat.region()))
      for (Op op : body.ops(block)) {
        const Node &node = body[op];
        function.size += isReference(node.kind) ? 0 : 1;
        switch (node.kind) {
        case op::spirv_FunctionCall:
          function.calls.push_back({op, numbers_[nameAt(node.attrs, key::spirv_callee).id]});
          ++functions_[function.calls.back().callee].callers;
          break;
        case op::spirv_Instruction:
        case op::spirv_ExitInstruction:
          function.isFrozen |= noteRaw(node.attrs);
          // Its scopes would have to say where it was inlined.
          function.canInline &=
              !binary::describesSource(terms_.text(nameAt(node.attrs, key::raw_set)));
          break;
        case op::spirv_Return:
        case op::spirv_ReturnValue:
          function.canInline &=
              result == (node.count != 0 ? body.type(body.operand(op, 0)) : Type{});
          break;
        default:
          break;
        }
      }
    room_ += function.size;
  }

  /// A function that a call leads back to is not inlined, which cuts every cycle.
  Vec<uint32_t> leavesFirst() {
    struct Step {
      uint32_t function, next;
    };
    Vec<uint32_t> order;
    Vec<Step> path;
    auto enter = [&](uint32_t number) {
      Facts &function = functions_[number];
      function.canInline &= function.state != Facts::Open;
      if (function.state == Facts::Unseen) {
        function.state = Facts::Open;
        path.push({number, 0});
      }
    };
    for (uint32_t number = 0; number < functions_.size(); ++number) {
      if (functions_[number].isEntryPoint || functions_[number].isNamed)
        enter(number);
      while (!path.empty())
        if (Facts &function = functions_[path.back().function];
            path.back().next < function.calls.size()) {
          enter(function.calls[path.back().next++].callee);
        } else {
          function.state = Facts::Done;
          order.push(path.pop().function);
        }
    }
    hook::RoomForInlining(rewriter_, room_, room_);
    room_ = std::min(room_, kMaxGrowth);
    return order;
  }

  bool fits(const Body &body, Op call, const Facts &callee) const {
    FunctionType signature = signatureOf(callee);
    if (body.type(call) != resultOf(signature) || body[call].count != signature.inputs.size())
      return false;
    for (uint32_t i = 0; i < body[call].count; ++i)
      if (body.type(body.operand(call, i)) != signature.inputs[i])
        return false;
    return terms_.entryCount(body[call].attrs) ==
           (terms_.lookup(body[call].attrs, key::relaxed_precision) ? 2U : 1U);
  }

  /// OpLoopMerge must stay in the block that the back edge reaches, so the header's ops leave it.
  static void splitHeader(FlatFunction &flat, const Vertex &header) {
    Body &body = flat.body;
    Location location = body[header.terminator].location;
    Block rest = body.addBlock(location);
    body.insertBlock(flat.region(), header.block, rest);
    Op terminator = body.cutAfter(header.merge);
    body.cutAfter(header.end);
    body.appendRest(rest, body.cutAfter(header.block));
    body.appendRest(header.end, terminator);
    body.appendRest(header.block, header.merge);
    Position end = header.merge;
    flat.addBranch(end, rest, {}, location);
    if (Edge target = body.edges(header.merge)[1]; body.successor(target) == header.block)
      body.setSuccessor(target, rest);
  }

  void chooseCalls(Facts &function, FlatFunction &flat, const Graph &graph) {
    Body &body = flat.body;
    function.inlined.assignZeros(body.size());
    for (const Call &call : function.calls)
      function.inlined[call.op.id] = call.callee + 1;
    for (uint32_t number = 0; number < graph.size(); ++number) {
      const Vertex &vertex = graph[number];
      bool any = false;
      for (Op op : body.ops(vertex.block)) {
        if (body.kind(op) != op::spirv_FunctionCall)
          continue;
        const Facts &callee = functions_[function.inlined[op.id] - 1];
        uint32_t depth = vertex.depth + 1 + callee.depth;
        if (!callee.isInlined || !fits(body, op, callee) || depth > kMaxDepth ||
            (vertex.inContinue && callee.mayEnd)) {
          function.inlined[op.id] = 0;
          continue;
        }
        function.size += callee.size;
        function.depth = std::max(function.depth, depth);
        function.mayEnd |= callee.mayEnd;
        any = true;
      }
      if (any && vertex.isLoop)
        splitHeader(flat, vertex);
    }
  }

  void decide(Facts &function) {
    if (function.isFrozen)
      return;
    FlatFunction flat(rewriter_, *function.body, environment_);
    std::optional<Graph> graph(flat);
    if (!function.calls.empty()) {
      chooseCalls(function, flat, *graph);
      graph.emplace(flat);
    }
    Int copies = function.callers - (function.isEntryPoint || function.isNamed ? 0 : 1);
    Int growth = copies > 0 ? function.callers * function.size : 0;
    bool wanted = false;
    function.isInlined =
        function.callers != 0 && function.canInline && growth <= room_ &&
        hook::MayBeInlined(rewriter_, module_.top[function.standIn].attrs, wanted) && wanted &&
        canMakeSingleExit(flat, *graph);
    rewriter_.releaseScratch();
    if (function.isInlined) {
      room_ -= growth;
      if (makeSingleExit(flat, *graph))
        graph.emplace(flat);
      for (uint32_t number = 0; number < graph->size(); ++number) {
        const Vertex &vertex = (*graph)[number];
        OpKind kind = flat.body.kind(vertex.terminator);
        function.depth = std::max(function.depth, vertex.depth + 1);
        function.mayEnd |= vertex.reached && !flat.body[vertex.terminator].hasExtras &&
                           kind != op::spirv_Return && kind != op::spirv_ReturnValue;
      }
    }
    flat.commit();
  }

  void expandNeeded() {
    Vec<uint32_t> pending;
    auto keep = [&](uint32_t number) {
      if (!std::exchange(functions_[number].isKept, true))
        pending.push(number);
    };
    for (uint32_t number = 0; number < functions_.size(); ++number)
      if (functions_[number].isEntryPoint || functions_[number].isNamed)
        keep(number);
    while (!pending.empty()) {
      Facts &function = functions_[pending.pop()];
      Body &body = *function.body;
      FlatFunction flat(rewriter_, body, environment_);
      if (!function.inlined.empty())
        body.reserve(static_cast<size_t>(3 * function.size),
                     static_cast<size_t>(4 * function.size));
      for (Block block : body.blocks(flat.region())) {
        Position previous = block;
        for (Op op; (op = body.opAfter(previous)); previous = op) {
          if (body.kind(op) != op::spirv_FunctionCall)
            continue;
          if (op.id < function.inlined.size() && function.inlined[op.id] != 0) {
            expand(function, flat, block, previous);
            break;
          }
          uint32_t callee = numbers_[nameAt(body[op].attrs, key::spirv_callee).id];
          functions_[callee].isNamed = true;
          keep(callee);
        }
      }
      flat.commit();
    }
  }

  /// Puts a copy of a function between the ops before a call and a new block of those after it.
  void expand(Facts &caller, FlatFunction &flat, Block block, Position beforeCall) {
    Body &body = flat.body;
    Op call = body.cutAfter(beforeCall);
    const Facts &callee = functions_[caller.inlined[call.id] - 1];
    const Body &from = *callee.body;
    Region region = from.regions(functionOf(module_.rules, from))[0];
    Location location = body[call].location;
    Type result = body.type(call);
    Block after = body.addBlock(location, {&result, result ? 1U : 0U});
    body.insertBlock(flat.region(), block, after);
    body.appendRest(after, body.cutAfter(call));
    if (result)
      flat.replace(call, body.arguments(after)[0]);

    copies_.assignZeros(from.size());
    for (Block original : from.blocks(region)) {
      bool isEntry = original == from.entry(region);
      types_.clear();
      for (Value argument : isEntry ? Span<Value>() : from.arguments(original))
        types_.push(from.type(argument));
      Block copy = body.addBlock(from[original].location, types_);
      body.insertBlock(flat.region(), std::exchange(block, copy), copy);
      copies_[original.id] = Value(copy.id);
      for (uint32_t i = 0; Value argument : from.arguments(original)) {
        Value made = copies_[argument.id] =
            isEntry ? body.operand(call, i++) : body.arguments(copy)[i++];
        if (!isEntry) {
          body[made].location = from[argument].location;
          body[made].attrs = from[argument].attrs;
        }
      }
    }
    flat.addBranch(beforeCall, Block(copies_[from.entry(region).id].id), {}, location);
    for (Block original : from.blocks(region)) {
      Position end = Block(copies_[original.id].id);
      for (Op op : from.ops(original)) {
        Value made = copies_[op.id] = copy(from, op, flat, end, after);
        if (from.kind(op) == op::spirv_FunctionCall && op.id < callee.inlined.size()) {
          caller.inlined.appendZeros(body.size() - caller.inlined.size());
          caller.inlined[made.id] = callee.inlined[op.id];
        }
      }
    }
  }

  Value copy(const Body &from, Op op, FlatFunction &flat, Position &end, Block after) {
    const Node &node = from[op];
    if (isReference(node.kind))
      return flat.reference(node.kind, node.type, node.attrs);
    auto mapped = [&](Span<Value> values) {
      values_.clear();
      // Only in an invalid function does a use come before its value.
      for (Value value : values)
        values_.push(copies_[value.id] ? copies_[value.id] : flat.undefined(from.type(value)));
      return Span<Value>(values_);
    };
    if (node.kind == op::spirv_Return || node.kind == op::spirv_ReturnValue)
      return flat.addBranch(end, after, mapped(from.operands(op)), node.location);
    edges_.clear();
    for (Edge edge : from.edges(op))
      edges_.push(flat.body.addEdge(Block(copies_[from.successor(edge).id].id),
                                    mapped(from.passed(edge)), node.location));
    if (node.kind != op::spirv_Variable || node.count == 0)
      return flat.add(end, node.kind, node.type, node.attrs, node.location,
                      mapped(from.operands(op)), edges_);
    // The writer moves a variable to the first block, but it starts anew at each call.
    Op variable = flat.add(end, node.kind, node.type, node.attrs, node.location);
    flat.add(end, op::spirv_Store, {}, {}, node.location, {variable, mapped(from.operands(op))[0]});
    return variable;
  }

  Rewriter &rewriter_;
  Module &module_;
  Terms &terms_;
  const Environment &environment_;
  std::vector<Facts> functions_;
  /// By the id of a name.
  std::unordered_map<uint32_t, uint32_t> numbers_;
  std::unordered_set<uint32_t> unknownWords_;
  /// By how many ops the module may still grow.
  Int room_ = 0;

  Vec<Value> copies_, values_;
  Vec<Type> types_;
  Vec<Extra> edges_;
};

} // namespace

std::vector<Function> inlineCalls(Rewriter &rewriter, Module &module, Block contents,
                                  const binary::Origin &origin, const Environment &environment) {
  return Inliner(rewriter, module, environment).run(contents, origin);
}

} // namespace spirule::optimise
