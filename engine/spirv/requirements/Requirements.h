// Collecting what ops need, and working out what a module must declare. What an op or a type needs,
// and whether a target has it, is decided by the rules of patterns/rules/requirements.
// A function that takes a target makes it the rewriter's.
#pragma once

#include "spirule/ir/Module.h"
#include "spirv/binary/Writer.h"

namespace spirule::spirv {

/// A `Need`, and the first op that had it. The need is null if no target has the op's types.
struct Requirement {
  Term need;
  OpKind op;
  Location location;
};
/// In the order of first use. An op comes after those in its regions.
using Requirements = Vec<Requirement>;

/// One thread's workspace. It remembers the rules' answers from function to function.
class Collector {
public:
  explicit Collector(Rewriter &rewriter);

  Rewriter &rewriter() const { return rewriter_; }

  /// What it has given since the last call of this, it may leave out.
  void restart();
  /// Adds the needs of everything in a lowered function's body, its declarations included.
  void collect(Body &body, Requirements &requirements);
  /// Adds those of one op, without what it holds.
  void collectOp(Body &body, Op op, Requirements &requirements);

private:
  /// Everything about an op that its need depends on, in words that are quick to compare.
  struct Shape {
    uint64_t typeAndAttrs, firstAndLast;
    /// The kind, and above it the collection that already holds the need.
    uint64_t kindAndRound;
    bool operator==(const Shape &) const = default;
  };
  struct Answer {
    Shape shape;
    Term need;
  };
  static constexpr unsigned kBits = 8, kWays = 8, kFunctionsInRound = 4;

  void walk(Body &body, Block block, Requirements &requirements);
  void walkRegions(Body &body, Op op, Requirements &requirements);
  void visit(Body &body, Body::View nodes, Value value, Requirements &requirements);
  void visitSlowly(Body &body, Value value, Requirements &requirements);
  Shape shapeOf(Body::View nodes, const Node &node) const;
  static size_t placeOf(const Shape &shape);
  Term ask(Body &body, Value value, const Shape &shape);

  Rewriter &rewriter_;
  /// By kind. The attributes of some ops are data, which would make every one of them a new shape.
  enum Note : uint8_t { Usual, OnlyData, AsksIfConstant };
  Vec<Note> notes_;
  uint64_t round_ = 0;
  uint32_t functions_ = 0;
  Answer answers_[1U << kBits] = {};
};

/// The lowest version, the fewest capabilities and extensions, and the addressing and memory model
/// that serve `holder`: a module op of any dialect in `module.top`, whose own spirv ops this
/// collects. `functions` has the requirements of its functions in source order. False, with located
/// errors, if the target lacks something.
bool solveHeader(Collector &collector, Module &module, Op holder, Attribute target,
                 const Requirements &functions, binary::Header &header, Reports &reports);

/// Collects and solves for a spirv.module whose units have their bodies, and writes the result into
/// it: the `vce_triple`, the models, and each entry point's interface for that version.
bool completeModule(Rewriter &rewriter, Module &module, Op spirvModule, Attribute target,
                    Reports &reports);

/// Sets a spirv.module's `vce_triple` as MLIR's spirv-update-vce does: it lists implied
/// capabilities, and takes an extension that the target's version contains rather than a higher
/// version.
bool updateVce(Rewriter &rewriter, Module &module, Op spirvModule, Attribute target,
               Reports &reports);

} // namespace spirule::spirv
