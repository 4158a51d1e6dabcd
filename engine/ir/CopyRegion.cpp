#include "ir/CopyRegion.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

namespace spirule {
namespace {

class RegionCopier {
public:
  RegionCopier(const Terms &terms, Body &body) : terms_(terms), body_(body) {}

  Region run(Region region) {
    Region made = copy(region);
    for (Block block : body_.blocks(made))
      body_.walk(block, [&](Op op) {
        for (uint32_t i = 0; i < body_[op].count; ++i)
          body_.setOperand(op, i, Value(copyOf(body_.operand(op, i))));
        for (Edge edge : body_.edges(op)) {
          body_.setSuccessor(edge, Block(copyOf(body_.successor(edge))));
          for (uint32_t i = 0; i < body_.passed(edge).size(); ++i)
            body_.setPassed(edge, i, Value(copyOf(body_.passed(edge)[i])));
        }
      });
    return made;
  }

private:
  uint32_t copyOf(NodeId node) const { return copies_.lookup_or(node.id, node.id); }

  /// A copy that adding a node leaves valid.
  Span<Value> held(Span<Value> values) {
    values_.clear();
    values_.append(values);
    return values_;
  }

  Region copy(Region region) {
    Region made = body_.addRegion(body_[region].location);
    Block last;
    for (Block block : body_.blocks(region)) {
      Vec<Type> types;
      for (Value argument : body_.arguments(block))
        types.push(body_.type(argument));
      Block fresh = body_.addBlock(body_[block].location, types);
      body_.insertBlock(made, std::exchange(last, fresh), fresh);
      copies_[block.id] = fresh.id;
      for (uint32_t i = 0; i < types.size(); ++i)
        copies_[body_.arguments(block)[i].id] = body_.arguments(fresh)[i].id;
      Position end = fresh;
      for (Op op : body_.ops(block)) {
        Op next = copy(op);
        body_.append(std::exchange(end, next), next);
      }
    }
    return made;
  }

  Op copy(Op op) {
    const Node node = body_[op];
    llvm::SmallVector<Extra> extras(body_.extras(op).begin(), body_.extras(op).end());
    for (Extra &extra : extras) {
      if (body_.kind(extra) == node::Region) {
        extra = copy(Region(extra));
        continue;
      }
      extra = body_.addEdge(body_.successor(Edge(extra)), held(body_.passed(Edge(extra))),
                            node.location);
    }
    Op made = body_.addOp(terms_, node.kind, node.type, node.attrs, node.location,
                          held(body_.operands(op)), extras);
    for (uint32_t i = 0, count = body_.resultCount(op); i < count; ++i)
      copies_[body_.result(op, i).id] = body_.result(made, i).id;
    return made;
  }

  const Terms &terms_;
  Body &body_;
  llvm::DenseMap<uint32_t, uint32_t> copies_;
  Vec<Value> values_;
};

} // namespace

Region copyRegion(const Terms &terms, Body &body, Region region) {
  return RegionCopier(terms, body).run(region);
}

} // namespace spirule
