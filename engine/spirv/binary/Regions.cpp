// Nests the blocks of a flat function, in the shape and order that MLIR's deserialiser gives them.
#include "spirv/binary/Regions.h"
#include "spirv/binary/Dialect.h"

#include <algorithm>
#include <utility>

namespace spirule::binary {
namespace {

/// Values are threaded out through each level, so a deeper nest stays flat.
constexpr uint32_t kMaxDepth = 200;

/// A block of the result. It goes on through each construct that it meets, to a plain terminator.
struct Piece {
  Block start;
  /// It starts at the terminator of a selection's header, whose other ops are in the piece before.
  bool isTail = false;
  Block made = {};
};

/// A selection, a loop or, first of all, the function.
struct Construct {
  Block header = {}, merge = {}, continueTarget = {};
  Op instruction = {};
  uint32_t parent = 0, depth = 0;
  std::vector<Piece> pieces = {};
  /// Which piece branches back to the header, counted from 1.
  size_t returning = 0;
  Block madeHeader = {}, madeMerge = {};
};

struct Facts {
  /// Of a block, where its ops are; of a value, where it is defined. Plus one.
  uint32_t construct;
  /// Of a header, the construct that it opens.
  uint32_t opens;
  /// Of a value, how many constructs it has to leave.
  uint32_t exits;
  /// Of a block, when the binary first names it.
  uint32_t rank;
  uint32_t predecessors;
  Op terminator, mergeInstruction;
  bool claimed, isSplit, holdsOps;
  Value made;
  Edge madeEdge;
  Block madeBlock, madeTail;
};

class Nester {
public:
  Nester(Terms &terms, const Body &flat) : terms_(terms), flat_(flat) {
    facts_.assignZeros(flat.size());
    starts_.assignZeros(flat.size());
  }

  std::unique_ptr<Body> run(Op function) {
    Region region = flat_.regions(function)[0];
    survey(region);
    Block entry = flat_.entry(region);
    of(entry).claimed = true;
    constructs_.push_back({.pieces = {{entry}}});
    if (!plan(0))
      return nullptr;
    findExits(region);
    Region made = build(0);
    if (!complete_)
      return nullptr;
    const Node &node = flat_[function];
    body_->insertAfter(body_->top(),
                       body_->addOp(terms_, node.kind, {}, node.attrs, node.location, {}, {made}));
    return std::move(body_);
  }

private:
  Facts &of(NodeId value) { return facts_[value.id]; }
  bool isLoopHeader(Block block) {
    return of(block).mergeInstruction &&
           flat_.kind(of(block).mergeInstruction) == op::spirv_LoopMerge;
  }

  void survey(Region region) {
    uint32_t rank = 0;
    auto name = [&](Block block) {
      of(block).rank = of(block).rank != 0 ? of(block).rank : ++rank;
    };
    for (Block block : flat_.blocks(region)) {
      name(block);
      for (Op op : flat_.ops(block)) {
        OpKind kind = flat_.kind(op);
        if (kind == op::spirv_SelectionMerge || kind == op::spirv_LoopMerge)
          of(block).mergeInstruction = op;
        else if (flat_.opAfter(op))
          of(block).holdsOps = true;
        of(block).terminator = op;
        for (Edge edge : flat_.edges(op)) {
          name(flat_.successor(edge));
          of(flat_.successor(edge)).predecessors += flat_.opAfter(op) ? 0 : 1;
        }
      }
    }
  }

  //===- Finding the pieces
  //---------------------------------------------------------------------===//

  bool claim(Block block) { return !std::exchange(of(block).claimed, true); }

  /// Whether a loop's continue target has to stay the start of the block that branches back. One
  /// that is reached in a single way is as good as a block of the body.
  bool keepsContinueTarget(const Construct &construct) {
    Block target = construct.continueTarget;
    return target && (target == construct.header || of(target).predecessors != 1);
  }

  /// Follows the terminator that ends piece `piece` of a construct, counted from 1, or its header.
  bool follow(uint32_t index, Block block, size_t piece) {
    Construct &construct = constructs_[index];
    bool returns = false, goesOn = false;
    for (Edge edge : flat_.edges(of(block).terminator)) {
      Block target = flat_.successor(edge);
      if (construct.continueTarget && target == construct.header) {
        returns = true;
      } else if (target != construct.merge) {
        goesOn = true;
        if (claim(target)) {
          construct.pieces.push_back({target});
          starts_[target.id] = index + 1;
        } else if (target != construct.continueTarget && starts_[target.id] != index + 1) {
          return false;
        }
      }
    }
    return !returns || (!goesOn && piece != 0 && std::exchange(construct.returning, piece) == 0);
  }

  bool open(uint32_t parent, Block header) {
    Op instruction = of(header).mergeInstruction;
    Span<Edge> edges = flat_.edges(instruction);
    Construct construct{header,
                        flat_.successor(edges[0]),
                        edges.size() > 1 ? flat_.successor(edges[1]) : Block{},
                        instruction,
                        parent,
                        constructs_[parent].depth + 1};
    if (construct.depth > kMaxDepth || !claim(construct.merge) || isLoopHeader(construct.merge))
      return false;
    if (Block target = construct.continueTarget; keepsContinueTarget(construct) &&
                                                 target != header &&
                                                 (!claim(target) || isLoopHeader(target)))
      return false;
    of(header).opens = static_cast<uint32_t>(constructs_.size());
    constructs_.push_back(std::move(construct));
    return plan(of(header).opens);
  }

  bool planPiece(uint32_t index, size_t position, bool staysWhole) {
    Piece piece = constructs_[index].pieces[position];
    for (Block block = piece.start;; piece.isTail = false) {
      of(block).construct = index + 1;
      if (!of(block).mergeInstruction)
        return follow(index, block, position + 1);
      // MLIR starts a block for each construct.
      bool isFirst = block == piece.start && of(block).rank != 1;
      if (!isLoopHeader(block) && !piece.isTail && !staysWhole &&
          (of(block).holdsOps || !isFirst)) {
        of(block).isSplit = true;
        constructs_[index].pieces.push_back({block, true});
        return true;
      }
      if (!open(index, block))
        return false;
      block = constructs_[of(block).opens].merge;
    }
  }

  /// Breadth first, so a block follows those that dominate it.
  bool plan(uint32_t index) {
    Block header = constructs_[index].header, target = constructs_[index].continueTarget;
    if (target)
      of(header).construct = index + 1;
    // A loop of one block gets a continue target that holds only its terminator.
    if (target && target == header) {
      constructs_[index].pieces.push_back({header, true});
      return follow(index, header, 1) && constructs_[index].returning == 1;
    }
    if (header && !follow(index, header, 0))
      return false;
    size_t count = 0;
    for (; count < constructs_[index].pieces.size(); ++count)
      if (!planPiece(index, count, false))
        return false;
    if (keepsContinueTarget(constructs_[index])) {
      constructs_[index].pieces.push_back({target});
      return planPiece(index, count, true) && constructs_[index].returning == count + 1;
    }
    Construct &construct = constructs_[index];
    if (construct.returning != 0) {
      auto next = construct.pieces.begin() + static_cast<ptrdiff_t>(construct.returning);
      std::rotate(next - 1, next, construct.pieces.end());
    }
    return !target || construct.returning != 0;
  }

  void noteUse(Value value, uint32_t user) {
    if (of(value).construct == 0)
      return;
    uint32_t exits = 0;
    for (uint32_t at = of(value).construct - 1; at != user;)
      if (constructs_[at].depth >= constructs_[user].depth) {
        at = constructs_[at].parent;
        ++exits;
      } else {
        user = constructs_[user].parent;
      }
    of(value).exits = std::max(of(value).exits, exits);
  }

  uint32_t placeOf(Block block, Op op) {
    const Facts &facts = of(block);
    bool inside = facts.opens != 0 && op == facts.terminator;
    return inside ? facts.opens + 1 : facts.construct;
  }

  void findExits(Region region) {
    for (Block block : flat_.blocks(region)) {
      if (of(block).construct == 0)
        continue;
      for (Value argument : flat_.arguments(block))
        of(argument).construct = of(block).construct;
      for (Op op : flat_.ops(block)) {
        of(op).construct = placeOf(block, op);
        flat_.forEachUse(op, [&](Value value) { noteUse(value, of(op).construct - 1); });
      }
    }
  }

  //===- Building
  //-------------------------------------------------------------------------------===//

  Block blockLike(Block block) {
    Vec<Type> types;
    for (Value argument : flat_.arguments(block))
      types.push(flat_.type(argument));
    return body_->addBlock(flat_[block].location, types);
  }

  void bind(Value value, Value made) {
    of(value).made = made;
    if (of(value).exits != 0)
      leaving_.push(value);
  }

  void bindArguments(Block block, Block made) {
    for (size_t i = 0; i < flat_.arguments(block).size(); ++i)
      bind(flat_.arguments(block)[i], body_->arguments(made)[i]);
  }

  Vec<Value> mapped(Span<Value> values) {
    Vec<Value> made;
    for (Value value : values) {
      made.push(of(value).made);
      complete_ = complete_ && made.back();
    }
    return made;
  }

  Op append(OpKind kind, Type type, Term attrs, Location location, Span<Value> operands,
            Span<Extra> extras = {}) {
    Op op = body_->addOp(terms_, kind, type, attrs, location, operands, extras);
    body_->insertAfter(cursor_, op);
    cursor_ = op;
    return op;
  }

  void branch(Block target, Span<Value> passed, Location location) {
    append(op::spirv_Branch, {}, {}, location, {}, {body_->addEdge(target, passed, location)});
  }

  void copy(Op op, uint32_t index) {
    const Node &node = flat_[op];
    const Construct &construct = constructs_[index];
    Vec<Extra> extras;
    for (Edge edge : flat_.edges(op)) {
      Block target = flat_.successor(edge);
      Block made = target == construct.merge    ? construct.madeMerge
                   : target == construct.header ? construct.madeHeader
                                                : of(target).madeBlock;
      if (!of(edge).madeEdge)
        of(edge).madeEdge = body_->addEdge(made, mapped(flat_.passed(edge)), node.location);
      extras.push(of(edge).madeEdge);
    }
    // Only a spirv.SpecConstantOperation has a region here.
    for (Region region : flat_.regions(op)) {
      Position outside = cursor_;
      Region made = body_->addRegion(node.location);
      extras.push(made);
      body_->insertBlock(made, {}, body_->addBlock(node.location));
      cursor_ = body_->entry(made);
      for (Op inner : flat_.ops(flat_.entry(region)))
        copy(inner, index);
      cursor_ = outside;
    }
    bind(op, append(node.kind, node.type, node.attrs, node.location, mapped(flat_.operands(op)),
                    extras));
  }

  /// Copies the ops of a block that belong in a construct, but for its terminator.
  void copyOps(Block block, uint32_t index) {
    for (Op op : flat_.ops(block))
      if (flat_.opAfter(op) && op != of(block).mergeInstruction && of(op).construct == index + 1)
        copy(op, index);
  }

  void buildPiece(uint32_t index, Piece piece) {
    cursor_ = piece.made;
    Block block = piece.start;
    if (block == constructs_[index].header)
      return copy(of(block).terminator, index);
    if (!piece.isTail && !isLoopHeader(block))
      bindArguments(block, piece.made);
    for (;; piece.isTail = false) {
      if (!piece.isTail)
        copyOps(block, index);
      if (!of(block).mergeInstruction)
        return copy(of(block).terminator, index);
      if (of(block).isSplit && !piece.isTail)
        return branch(of(block).madeTail, {}, flat_[block].location);
      buildConstruct(of(block).opens);
      block = constructs_[of(block).opens].merge;
    }
  }

  void buildConstruct(uint32_t index) {
    const Construct &construct = constructs_[index];
    Position outside = cursor_;
    uint32_t base = leaving_.size();
    Region region = build(index);

    Span<Value> arguments = flat_.arguments(construct.merge);
    Vec<Value> leaving, yielded;
    leaving.append(Span<Value>(leaving_).drop(base));
    leaving_.truncate(base);
    yielded.append(body_->arguments(construct.madeMerge));
    yielded.append(mapped(leaving));
    Vec<Type> types;
    for (Value value : yielded)
      types.push(body_->type(value));
    const Node &node = flat_[construct.instruction];
    cursor_ = construct.madeMerge;
    append(op::spirv_mlir_merge, {}, {}, node.location, yielded);

    cursor_ = outside;
    Type type = types.empty()       ? Type{}
                : types.size() == 1 ? types[0]
                                    : terms_.get(ResultsType{terms_.listOf(types)});
    Op op = append(construct.continueTarget ? op::spirv_mlir_loop : op::spirv_mlir_selection, type,
                   node.attrs, node.location, {}, {region});
    uint32_t result = 0;
    for (Value argument : arguments)
      bind(argument, body_->result(op, result++));
    for (Value value : leaving) {
      --of(value).exits;
      bind(value, body_->result(op, result++));
    }
  }

  Region build(uint32_t index) {
    Construct &construct = constructs_[index];
    Block header = construct.header;
    Region region = body_->addRegion(header ? flat_[header].location : 0);
    Block last;
    auto place = [&](Block block) {
      body_->insertBlock(region, last, block);
      return last = block;
    };
    for (Piece &piece : construct.pieces) {
      piece.made =
          piece.isTail ? body_->addBlock(flat_[piece.start].location) : blockLike(piece.start);
      (piece.isTail ? of(piece.start).madeTail : of(piece.start).madeBlock) = piece.made;
    }

    if (header) {
      construct.madeMerge = blockLike(construct.merge);
      cursor_ = place(body_->addBlock(flat_[header].location));
      if (construct.continueTarget) {
        construct.madeHeader = place(blockLike(header));
        Vec<Value> initial;
        initial.append(body_->arguments(of(header).madeBlock));
        branch(construct.madeHeader, initial, flat_[header].location);
        cursor_ = construct.madeHeader;
        bindArguments(header, construct.madeHeader);
      }
      copyOps(header, index);
      if (construct.continueTarget == header)
        branch(of(header).madeTail, {}, flat_[header].location);
      else
        copy(of(header).terminator, index);
    }
    for (Piece piece : construct.pieces)
      buildPiece(index, piece);

    if (!header)
      std::stable_sort(construct.pieces.begin(), construct.pieces.end(),
                       [&](Piece a, Piece b) { return rankOf(a) < rankOf(b); });
    for (Piece piece : construct.pieces)
      place(piece.made);
    if (header)
      place(construct.madeMerge);
    return region;
  }

  /// A block that starts with a construct stands where its merge block was first named.
  uint32_t rankOf(Piece piece) {
    const Facts &start = of(piece.start);
    bool opens = start.opens != 0 && (piece.isTail || !start.isSplit);
    return opens ? of(constructs_[start.opens].merge).rank : start.rank;
  }

  Terms &terms_;
  const Body &flat_;
  Vec<Facts> facts_;
  /// By block: the construct in which it starts a piece, plus one.
  Vec<uint32_t> starts_;
  std::vector<Construct> constructs_;

  std::unique_ptr<Body> body_ = std::make_unique<Body>();
  Position cursor_;
  /// The values of the open constructs that are used outside them.
  Vec<Value> leaving_;
  bool complete_ = true;
};

} // namespace

std::unique_ptr<Body> withRegions(Terms &terms, const Body &flat, Op function) {
  try {
    return Nester(terms, flat).run(function);
  } catch (TooManyOperands &) {
    return nullptr;
  }
}

} // namespace spirule::binary
