// Checking that IR is well-formed. The `check` functions throw a SyntaxError at the first fault.
#pragma once

#include "text/FileState.h"
#include "text/OpTable.h"

#include <functional>

namespace spirule::text {

class Verifier {
public:
  explicit Verifier(Rewriter &rewriter);

  /// The shape of an op, on which all other checks rely. Each gives what follows "'name' op ", or
  /// nothing. The second also covers successors and regions.
  std::string attributeFault(const OpInfo &info, Term attrs) const;
  std::string operandFault(const Body &body, Op op) const;
  std::string resultFault(const Body &body, Op op) const;

  /// Checks what can be known of an op of the rewriter's body without its surroundings.
  void checkAlone(Op op);
  /// `shapes` and `dominance` may be left out where the parser has seen to them.
  void checkBody(Body &body, const SymbolTable *symbols, bool shapes, bool dominance);
  /// Checks `module.top`, then hands over each function with the symbols that it sees.
  using UnitVisitor = std::function<void(Op standIn, const std::shared_ptr<const SymbolTable> &)>;
  void checkModule(Module &module, const UnitVisitor &visit);

private:
  struct Place {
    Op parent, function;
    const SymbolTable *symbols;
    Region region;
  };
  /// What an op needs beyond its own constraints. Worked out when one is first met.
  enum Needs : uint8_t { Unknown, Nothing, Placing };
  /// Of a kind of op, with the shape of the last that passed.
  struct Kind {
    /// Its constraints, once it is known that they are all there is to check.
    decltype(OpInfo::verify) alone;
    Term attrs;
    uint32_t results;
    uint16_t operands;
    Needs needs;
    bool hasShape;
  };
  struct PendingUnit {
    Op standIn;
    std::shared_ptr<const SymbolTable> symbols;
  };

  [[noreturn]] void fail(Op op, const std::string &problem) const;
  void failIf(Op op, const std::string &problem) const;
  void checkShape(Op op);
  void checkShapes(Block block);
  void checkOp(Op op, const Place &place);
  /// Gives its last op.
  Op checkBlock(Block block, const Place &place);
  void checkRegions(Op op, Place place);
  void checkEdges(Op op, Region region);
  std::shared_ptr<const SymbolTable> symbolsOf(Op module) const;

  // VerifyPlaces.cpp: what must agree between two ops.
  bool needsPlacing(OpKind kind) const;
  void checkPlace(Op op, const Place &place);
  void checkFunction(Op op) const;
  void checkEdge(Op op, Edge edge) const;
  /// Fails with the text of a broken constraint, and fills in each `{name}` of it.
  [[noreturn]] void failConstraint(Op op, std::string_view text, const Place &place,
                                   Term symbol = {}) const;
  std::string describe(Op op) const;

  Rewriter &rewriter_;
  const RuleSet &rules_;
  const Terms &terms_;
  Body *body_ = nullptr;
  Vec<Kind> kinds_;
  std::vector<PendingUnit> units_;
};

/// Fails unless each use is dominated by its definition, within the same function or module.
void checkDominance(const RuleSet &rules, const Body &body);

} // namespace spirule::text
