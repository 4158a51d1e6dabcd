// Follows each pointer from a view's address to its uses, as the rules will.
#include "spirv/aliases/Analysis.h"
#include "spirv/binary/Assembler.h"
#include "spirv/binary/Dialect.h"

#include "generated/rules/aliases/Layout.h"

#include <algorithm>

namespace spirule::aliases {
namespace {

/// A load or store of an aggregate becomes one for each number in it.
constexpr Int kMaxLeaves = 4096;
constexpr unsigned kMaxDepth = 32;

/// What is known of a value.
struct Pointer {
  /// The view that it points into, plus one.
  uint32_t view;
  /// How many indices lead to it from the block; -1 for an array of blocks.
  int32_t depth;
  /// The bits of the strides that it was indexed by, and its constant offset.
  Int strideBits, offset, spacing;
  /// The view that it was loaded from, plus one.
  uint32_t source;
  bool visited, usedEarly;
};

class UseFinder {
public:
  UseFinder(Rewriter &rewriter, Body &body, Analysis &analysis)
      : rewriter_(rewriter), terms_(rewriter.terms), body_(body), analysis_(analysis) {
    facts_.assignZeros(body.size());
  }

  void run() {
    body_.walk(body_.top(), [&](Op op) { visit(op); });
  }

private:
  View &viewOf(const Pointer &pointer) { return analysis_.views[pointer.view - 1]; }
  Type pointee(Value value) const {
    auto pointer = terms_.as<PointerType>(body_.type(value));
    return pointer ? pointer->pointee : Type{};
  }
  bool isInteger(Type type) const {
    return binary::widthOf(terms_, type) >= 8 && !terms_.is<FloatType>(type) &&
           !terms_.is<BF16Type>(type);
  }

  void noteCopy(uint32_t view, Type type) {
    if (auto vector = terms_.as<VectorType>(type))
      type = vector->element;
    analysis_.groups[analysis_.views[view - 1].group].copiesHalves |=
        type == terms_.get(FloatType{16});
  }

  void pin(uint32_t view, Pin level, std::string why) {
    if (View &pinned = analysis_.views[view - 1]; level > pinned.pin) {
      pinned.pin = level;
      pinned.whyPinned = std::move(why);
    }
  }

  void escape(const Pointer &pointer, Op user) {
    OpKind kind = body_.kind(user);
    std::string name = kind >= node::FirstOp ? rewriter_.rules.ops[kind].name : "an unknown op";
    if (auto code = binary::numberIn(terms_, rewriter_.attr(user, key::raw_opcode)))
      name = binary::nameOfOpcode(static_cast<uint32_t>(*code));
    viewOf(pointer).blockEscapes |= pointer.depth <= 0;
    pin(pointer.view, Pin::Members, "a pointer into it is used by " + name);
  }

  bool step(Pointer &pointer, Type &type, Int n) {
    Int offset = 0;
    bool known = hook::OffsetWithin(rewriter_, type, pointer.spacing, n, offset) &&
                 hook::SpacingWithin(rewriter_, type, pointer.spacing, n, pointer.spacing) &&
                 !__builtin_add_overflow(pointer.offset, offset, &pointer.offset) &&
                 pointer.offset >= 0 && pointer.offset < Int{1} << 31;
    type = partOf(rewriter_, type, n);
    return known && type;
  }

  bool record(Pointer pointer, Type type, Access::Kind kind, unsigned depth, Int &budget) {
    Int size = 0;
    if (!hook::LeafBytes(rewriter_, type, size)) {
      Int count = partCount(terms_, type);
      for (Int n = 0; n < count; ++n) {
        Pointer inner = pointer;
        Type part = type;
        if (depth == kMaxDepth || --budget < 0 || !step(inner, part, n) ||
            !record(inner, part, kind, depth + 1, budget))
          return false;
      }
      return count != 0 && kind <= Access::Store;
    }
    auto vector = terms_.as<VectorType>(type);
    bool rowMajor = vector && pointer.spacing < 0;
    Int bits = pointer.strideBits | pointer.offset | 256,
        lane = vector ? size / vector->shape[0] : size;
    if ((bits | (rowMajor ? pointer.spacing : 0)) % lane != 0 || (vector && kind > Access::Store))
      return false;
    if (depth != 0)
      noteCopy(pointer.view, type);
    Group &group = analysis_.groups[viewOf(pointer).group];
    auto leaf = std::find(group.leaves.begin(), group.leaves.end(), type) - group.leaves.begin();
    if (static_cast<size_t>(leaf) == group.leaves.size())
      group.leaves.push_back(type);
    group.accesses.insert({static_cast<uint32_t>(leaf), kind, depth != 0, rowMajor, bits & -bits});
    return true;
  }

  /// `type` is what the op takes the pointee to be.
  void access(Op op, Value address, Type type, Access::Kind kind) {
    const Pointer &pointer = facts_[address.id];
    Int budget = kMaxLeaves;
    if (pointer.view == 0)
      return;
    viewOf(pointer).blockEscapes |= pointer.depth <= 0;
    if (pointer.depth < 0 || type != pointee(address) || !record(pointer, type, kind, 0, budget))
      pin(pointer.view, Pin::Members,
          "a value that is accessed through it has no explicit, aligned layout, or more than 4,096 "
          "parts");
    facts_[op.id].source = pointer.view;
    if (body_.kind(op) == op::spirv_Load
            ? facts_[op.id].usedEarly
            : body_[op].count < 2 || body_.kind(body_.operand(op, 1)) != op::spirv_FConvert)
      noteCopy(pointer.view, type);
  }

  void chain(Op op) {
    Pointer pointer = facts_[body_.operand(op, 0).id];
    Type type = pointee(body_.operand(op, 0));
    bool known = pointer.depth >= 0 || body_[op].count > 1;
    for (Value index : body_.operands(op).drop(1)) {
      bool isConstant = body_.kind(index) == op::spirv_Constant;
      auto n = binary::numberIn(terms_, isConstant ? rewriter_.attr(index, key::value) : Term{});
      Int stride = 0;
      known = known && isInteger(body_.type(index));
      if (pointer.depth++ < 0) {
        type = viewOf(pointer).block;
      } else if (n) {
        known = known && *n >= 0 && *n < Int{1} << 31 && step(pointer, type, *n);
      } else {
        known = known && hook::StepWithin(rewriter_, type, pointer.spacing, stride) &&
                stride < Int{1} << 31 && step(pointer, type, 0);
        pointer.strideBits |= stride;
      }
    }
    if (!known || type != pointee(op))
      pin(pointer.view, Pin::Members,
          "an access chain goes through a type that has no fixed layout");
    facts_[op.id] = pointer;
  }

  void arrayLength(Op op, const Pointer &pointer) {
    Type type = pointee(body_.operand(op, 0));
    Pointer array = pointer;
    Int member = rewriter_.readInt(rewriter_.attr(op, key::array_member), 0), stride = 0;
    if (pointer.depth != 0 || body_.type(op) != terms_.get(IntType{32}) ||
        !step(array, type, member) || !hook::StepWithin(rewriter_, type, 0, stride))
      return pin(pointer.view, Pin::Members,
                 "the length of an array with no fixed layout is asked for");
    analysis_.groups[viewOf(pointer).group].lengthBits |= array.offset | stride;
  }

  /// Gives how many of the first operands the rules can take as pointers into a view.
  uint32_t follow(Op op) {
    OpKind kind = body_.kind(op);
    Value first = body_[op].count != 0 ? body_.operand(op, 0) : Value{};
    const Pointer pointer = facts_[first.id];
    if (kind == op::spirv_mlir_addressof) {
      if (View *view =
              analysis_.find(binary::nameIn(terms_, rewriter_.attr(op, key::spirv_variable)))) {
        view->used = true;
        facts_[op.id].view = static_cast<uint32_t>(view - analysis_.views.data()) + 1;
        facts_[op.id].depth = pointee(op) == view->block ? 0 : -1;
        if (body_.type(op) != view->type)
          pin(facts_[op.id].view, Pin::Variable, "its address has another type than it has");
      }
      return 0;
    }
    if (kind == op::spirv_CopyMemory) {
      access(op, first, pointee(body_.operand(op, 1)), Access::Store);
      access(op, body_.operand(op, 1), pointee(first), Access::Load);
      return 2;
    }
    if (pointer.view == 0)
      return 0;
    switch (kind) {
    case op::spirv_AccessChain:
    case op::spirv_InBoundsAccessChain:
      chain(op);
      return 1;
    case op::spirv_CopyObject:
      facts_[op.id] = pointer;
      return body_.type(op) == body_.type(first) ? 1 : 0;
    case op::spirv_ArrayLength:
      arrayLength(op, pointer);
      return 1;
    case op::spirv_Load:
      access(op, first, body_.type(op), Access::Load);
      return 1;
    case op::spirv_Store:
      access(op, first, body_.type(body_.operand(op, 1)), Access::Store);
      return 1;
    case op::spirv_EXT_AtomicFAdd:
    case op::spirv_EXT_AtomicFMin:
    case op::spirv_EXT_AtomicFMax:
      access(op, first, body_.type(op), Access::FloatArithmetic);
      return 1;
    default:
      if (kind < node::FirstOp ||
          !std::string_view(rewriter_.rules.ops[kind].name).starts_with("spirv.Atomic"))
        return 0;
      access(op, first, body_.type(kind == op::spirv_AtomicStore ? body_.operand(op, 1) : op),
             Access::Atomic);
      return 1;
    }
  }

  void visit(Op op) {
    rewriter_.releaseScratch();
    bool usedEarly = facts_[op.id].usedEarly;
    uint32_t understood = follow(op), position = 0;
    bool namesIds = body_.kind(op) >= node::FirstOp && rewriter_.attr(op, key::raw_unknown);
    body_.forEachUse(op, [&](Value value) {
      Pointer &used = facts_[value.id];
      used.usedEarly |= !used.visited;
      if (used.source != 0 && body_.kind(op) != op::spirv_FConvert)
        noteCopy(used.source, body_.type(value));
      if (position++ >= understood && used.view != 0)
        escape(used, op);
      // Such an instruction is written with the ids that it was read with.
      if (uint32_t view = std::max(used.view, used.source); namesIds && view != 0) {
        bool isAddress = used.view != 0 && used.depth <= 0;
        pin(view, isAddress ? Pin::Variable : Pin::Members,
            "an instruction that the grammar lacks may refer to it");
      }
    });
    if (usedEarly && facts_[op.id].view != 0)
      pin(facts_[op.id].view, Pin::Variable, "a pointer into it is used in an earlier block");
    facts_[op.id].visited = true;
  }

  Rewriter &rewriter_;
  Terms &terms_;
  Body &body_;
  Analysis &analysis_;
  Vec<Pointer> facts_;
};

} // namespace

Int partCount(const Terms &terms, Type composite) {
  if (auto record = terms.as<StructType>(composite))
    return record->members.size();
  if (auto vector = terms.as<VectorType>(composite))
    return vector->shape.size() == 1 ? vector->shape[0] : 0;
  return terms.is<ArrayType>(composite) || terms.is<MatrixType>(composite)
             ? terms.field(composite, 1)
             : 0;
}

Type partOf(Rewriter &rewriter, Type composite, Int n) {
  const Terms &terms = rewriter.terms;
  if (Type member; terms.is<StructType>(composite))
    return prim::UnfoldedMember(rewriter, composite, n, member) ? member : Type{};
  if (auto vector = terms.as<VectorType>(composite))
    return vector->element;
  bool isSequence = terms.is<ArrayType>(composite) || terms.is<RuntimeArrayType>(composite) ||
                    terms.is<MatrixType>(composite);
  return isSequence ? fromWord<Type>(terms.field(composite, 0)) : Type{};
}

void findUses(Rewriter &rewriter, Body &body, Analysis &analysis) {
  rewriter.body = &body;
  UseFinder(rewriter, body, analysis).run();
}

} // namespace spirule::aliases
