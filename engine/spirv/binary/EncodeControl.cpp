// Encodes control flow: block order, structured regions, merge instructions, branches and phis.
#include "spirv/binary/Dialect.h"
#include "spirv/binary/Encoder.h"

#include <algorithm>

namespace spirule::binary {

constexpr uint32_t kMaxConstructDepth = 1023;

using State = FunctionEncoder::State;

void State::meet(Block block) {
  uint32_t label = origin_ ? keep((*body_)[block].location, opcode::OpLabel, {}) : freshId();
  blocks_.push({block, label, 0, 0, false});
  ids_[block.id] = blocks_.size();
}

void State::encodeBlocks(Op function, Region region) {
  const Body &body = *body_;
  List<Term> listed = elementsIn(terms_, attr(function, key::flat_merges));
  Block entry = body.entry(region);
  stateOf(entry).emitted = true;
  constructDepth_ = 0;
  // The line of the function goes on into its first block.
  uint32_t line = line_;
  openLabel(stateOf(entry).label);
  line_ = line;
  if (begin_ == end_ && listed.empty()) {
    encodeOps(entry, {});
    encodeReachable(0);
  } else {
    // Blocks that came from a binary are in a good order, and the unreachable ones matter.
    Vec<Block> order;
    for (Block block : body.blocks(region))
      order.push(block);
    std::vector<Merge> merges(order.size());
    for (Attribute one : listed) {
      auto array = terms_.as<DenseArrayAttr>(one);
      List<Int> row = array ? array->elements : List<Int>();
      auto isBlock = [&](Int i) { return row[i] >= 0 && row[i] < order.size(); };
      if (row.size() < 4 || !isBlock(0) || !isBlock(1) || (row[2] != -1 && !isBlock(2)))
        fail("'spirule.merges' does not fit the function's blocks");
      merges[row[0]] = {order[row[1]], row[2] < 0 ? Block{} : order[row[2]],
                        static_cast<uint32_t>(row[3]), row.words().drop(4)};
    }
    for (uint32_t i = 0; i < order.size(); ++i) {
      if (i != 0)
        openBlock(order[i]);
      encodeOps(order[i], merges[i]);
    }
  }
  for (const BlockState &state : blocks_)
    if (!state.emitted) {
      location_ = body[state.block].location;
      fail("a branch leads to this block, which has no place in the binary");
    }
}

/// Depth first, which puts a block after those that dominate it.
void State::encodeReachable(uint32_t base) {
  while (pending_.size() > base)
    if (Block block = pending_.pop(); !stateOf(block).emitted) {
      openBlock(block);
      encodeOps(block, {});
    }
}

void State::openLabel(uint32_t label) {
  code_.append({headWord(opcode::OpLabel, 2), label});
  label_ = label;
  line_ = 0;
}

void State::openBlock(Block block) {
  BlockState &state = stateOf(block);
  state.emitted = pastVariables_ = true;
  openLabel(state.label);
  Span<Value> arguments = body_->arguments(block);
  if (arguments.empty())
    return;
  for (Value argument : arguments) {
    const Node &node = (*body_)[argument];
    if (argument == arguments[0] && origin_)
      markLine(node.location);
    uint32_t id = keep(node.location, opcode::OpPhi, node.type);
    bind(argument, id);
    if (node.attrs && id >= kOwnId)
      decorate(decorations_, id, node.attrs);
  }
  phiSites_.push({code_.size(), block});
}

void State::encodeOps(Block block, Merge merge) {
  const Body &body = *body_;
  Op last;
  for (Op op = body.firstOp(block); op; op = body.opAfter(op)) {
    last = op = origin_ || options_.places || !body.opAfter(op) ? op : encodePlainOps(op);
    location_ = body[op].location;
    if (!body[op].hasExtras) [[likely]] {
      if (body.kind(op) == op::spirv_mlir_merge)
        return;
      encodeOp(op);
      continue;
    }
    switch (body.kind(op)) {
    case op::spirv_Branch:
      if (!origin_ && !merge.continueTarget)
        return encodeJump(Edge(body.extras(op)[0]));
      [[fallthrough]];
    case op::spirv_BranchConditional:
    case op::spirv_Switch:
      return encodeBranch(op, merge);
    case op::spirv_mlir_selection:
    case op::spirv_mlir_loop:
      if (++constructDepth_ > kMaxConstructDepth)
        fail("selections and loops would nest deeper than SPIR-V's limit of 1,023");
      body.kind(op) == op::spirv_mlir_loop ? encodeLoop(op) : encodeSelection(op);
      --constructDepth_;
      break;
    case op::spirv_SelectionMerge:
    case op::spirv_LoopMerge: {
      Span<Edge> edges = body.edges(op);
      merge = mergeOf(op, body.successor(edges[0]),
                      edges.size() > 1 ? body.successor(edges[1]) : Block{});
      for (Edge edge : edges)
        pending_.push(body.successor(edge));
      break;
    }
    default:
      encodeOp(op);
    }
  }
  if (!last || (rules_.traits[body.kind(last)] & trait::Terminator) == 0)
    fail("a block must end in a terminator");
}

State::Merge State::mergeOf(Op op, Block merge, Block continueTarget) {
  Attribute control = attr(op, continueTarget ? key::loop_control : key::selection_control);
  auto parameters = terms_.as<DenseArrayAttr>(attr(op, key::loop_parameters));
  return {merge, continueTarget, static_cast<uint32_t>(numberIn(terms_, control).value_or(0)),
          parameters ? parameters->elements : List<Int>()};
}

void State::encodeMerge(const Merge &merge) {
  uint32_t start = code_.size();
  code_.extend(1);
  code_.push(stateOf(merge.merge).label);
  if (merge.continueTarget)
    code_.push(stateOf(merge.continueTarget).label);
  code_.push(literal(merge.control));
  for (Int parameter : merge.parameters)
    code_.push(literal(static_cast<uint32_t>(parameter)));
  close(start, merge.continueTarget ? opcode::OpLoopMerge : opcode::OpSelectionMerge);
}

void State::encodeSelection(Op op) {
  const Body &body = *body_;
  Block header = body.entry(body.regions(op)[0]), merge;
  for (Block block : body.blocks(body.regions(op)[0]))
    merge = block;
  if (!header)
    return;
  if (header != merge) {
    if (!options_.compact) {
      uint32_t label = freshId();
      emit(code_, opcode::OpBranch, {label});
      openLabel(label);
    }
    uint32_t base = pending_.size();
    stateOf(merge).emitted = true;
    encodeOps(header, mergeOf(op, merge, {}));
    encodeReachable(base);
    openBlock(merge);
  }
  leaveRegion(op, merge);
}

void State::encodeLoop(Op op) {
  const Body &body = *body_;
  Block entry = body.entry(body.regions(op)[0]), continueTarget, merge;
  if (!entry)
    return;
  for (Block block : body.blocks(body.regions(op)[0])) {
    continueTarget = merge;
    merge = block;
  }
  Block header = body.nextBlock(entry);
  if (!header || header == merge)
    fail("spirv.mlir.loop needs an entry, a header and a merge block");
  uint32_t base = pending_.size();
  for (Block block : {header, continueTarget, merge})
    stateOf(block).emitted = true;
  encodeOps(entry, {});

  openBlock(header);
  Merge instruction = mergeOf(op, merge, continueTarget);
  // OpLoopMerge stays in the block that the back edge reaches, and cannot precede a switch.
  for (Op inner : body.ops(header))
    if (OpKind kind = body.kind(inner); kind == op::spirv_mlir_selection ||
                                        kind == op::spirv_mlir_loop || kind == op::spirv_Switch) {
      uint32_t label = freshId();
      encodeMerge(instruction);
      emit(code_, opcode::OpBranch, {label});
      openLabel(label);
      instruction = {};
      break;
    }
  encodeOps(header, instruction);
  encodeReachable(base);
  if (continueTarget != header) {
    openBlock(continueTarget);
    encodeOps(continueTarget, {});
    encodeReachable(base);
  }
  openBlock(merge);
  leaveRegion(op, merge);
}

void State::leaveRegion(Op op, Block merge) {
  const Body &body = *body_;
  Op last = body.lastOp(merge);
  if (!last || body.kind(last) != op::spirv_mlir_merge ||
      body.operands(last).size() != body.resultCount(op)) {
    location_ = body[op].location;
    fail("the last block must end in a spirv.mlir.merge of the op's results");
  }
  encodeOps(merge, {});
  for (uint32_t i = 0; i < body.operands(last).size(); ++i)
    bind(body.result(op, i), idOf(body.operand(last, i)));
}

void State::addIncoming(Edge edge) {
  Block target = body_->successor(edge);
  if (body_->passed(edge).size() != body_->arguments(target).size())
    fail("a branch must pass one value for each argument of its target");
  if (body_->passed(edge).empty())
    return;
  incoming_.push({edge, label_, 0});
  BlockState &state = stateOf(target);
  (state.lastIncoming != 0 ? incoming_[state.lastIncoming - 1].next : state.firstIncoming) =
      incoming_.size();
  state.lastIncoming = incoming_.size();
}

void State::encodeJump(Edge edge) {
  Block target = body_->successor(edge);
  if (options_.places)
    markLine(location_);
  code_.append({headWord(opcode::OpBranch, 2), stateOf(target).label});
  addIncoming(edge);
  pending_.push(target);
}

void State::encodeBranch(Op op, const Merge &merge) {
  const Body &body = *body_;
  Span<Edge> edges = body.edges(op);
  OpKind kind = body.kind(op);
  auto passSame = [&](Edge a, Edge b) {
    Span<Value> left = body.passed(a), right = body.passed(b);
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [&](Value x, Value y) { return idOf(x) == idOf(y); });
  };
  // From 1.6 on, the two labels of a conditional branch must differ.
  if (kind == op::spirv_BranchConditional && begin_ == end_ &&
      body.successor(edges[0]) == body.successor(edges[1]) && passSame(edges[0], edges[1])) {
    kind = op::spirv_Branch;
    edges = edges.take(1);
  }
  markLine(location_);
  if (merge.merge && (merge.continueTarget || kind != op::spirv_Branch))
    encodeMerge(merge);

  // A phi has one value for each predecessor, so an edge that passes others needs a block of its
  // own.
  struct Detour {
    Edge edge;
    uint32_t label;
  };
  Vec<Detour> detours;
  auto labelFor = [&](Edge edge) {
    BlockState state = stateOf(body.successor(edge));
    if (state.lastIncoming == 0 || incoming_[state.lastIncoming - 1].from != label_) {
      addIncoming(edge);
    } else if (!passSame(edge, incoming_[state.lastIncoming - 1].edge)) {
      detours.push({edge, freshId()});
      return detours.back().label;
    }
    return state.label;
  };

  uint32_t start = code_.size();
  code_.extend(1);
  if (kind != op::spirv_Branch)
    code_.push(idOf(body.operand(op, 0)));
  code_.push(labelFor(edges[0]));
  if (kind == op::spirv_BranchConditional) {
    code_.push(labelFor(edges[1]));
    addItems(code_, elementsIn(terms_, attr(op, key::spirv_branch_weights)));
  } else if (edges.size() > 1) {
    auto literals = terms_.as<DenseAttr>(attr(op, key::spirv_literals));
    if (!literals || literals->elements.empty())
      fail("spirv.Switch needs a literal for each case");
    if (edges.size() - 1 > kMaxCases)
      fail("OpSwitch would exceed SPIR-V's limit of 16,383 cases");
    for (size_t i = 1; i < edges.size(); ++i) {
      Int at = std::min<Int>(static_cast<Int>(i), literals->elements.size()) - 1;
      addNumber(code_, body.type(body.operand(op, 0)), literals->elements[at]);
      code_.push(labelFor(edges[i]));
    }
  }
  close(start, kind == op::spirv_Branch   ? opcode::OpBranch
               : kind == op::spirv_Switch ? opcode::OpSwitch
                                          : opcode::OpBranchConditional);
  for (Detour detour : detours) {
    openLabel(detour.label);
    addIncoming(detour.edge);
    emit(code_, opcode::OpBranch, {stateOf(body.successor(detour.edge)).label});
  }
  for (size_t i = edges.size(); i-- != 0;)
    pending_.push(body.successor(edges[i]));
}

void State::encodePhis(Block block, Words &words) {
  const Body &body = *body_;
  location_ = body[block].location;
  uint32_t first = stateOf(block).firstIncoming;
  Span<Value> arguments = body.arguments(block);
  for (size_t i = 0; i < arguments.size(); ++i) {
    uint32_t start = words.size();
    words.append({0, typeId(body.type(arguments[i])), idOf(arguments[i])});
    for (uint32_t at = first; at != 0; at = incoming_[at - 1].next)
      words.append({idOf(body.passed(incoming_[at - 1].edge)[i]), incoming_[at - 1].from});
    words[start] = head(first != 0 ? opcode::OpPhi : opcode::OpUndef, words.size() - start);
  }
}

} // namespace spirule::binary
