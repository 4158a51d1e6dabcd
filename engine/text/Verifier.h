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

  /// `shapes` and `dominance` may be left out where the parser has seen to them.
  void checkBody(Body &body, const Symbols *symbols, bool shapes, bool dominance);
  /// Checks `module.top`, then hands over each function with the symbols that it sees.
  using UnitVisitor = std::function<void(Op standIn, const std::shared_ptr<Symbols> &)>;
  void checkModule(Module &module, const UnitVisitor &visit);

private:
  struct Place {
    Op parent, function;
    const Symbols *symbols;
    Region region;
  };
  /// What an op needs beyond its signature. Worked out when one is first met.
  struct Needs {
    bool known, placed;
    /// If its dialect has a check of its own: the place of that in `dialects()`, plus one.
    uint8_t checker;
  };
  struct PendingUnit {
    Op standIn;
    std::shared_ptr<Symbols> symbols;
  };

  [[noreturn]] void fail(Op op, const std::string &problem) const;
  void failIf(Op op, const std::string &problem) const;
  const Needs &needsOf(OpKind kind);
  void checkShapes();
  /// Gives its last op.
  Op checkBlock(Block block, const Place &place);
  void checkRegions(Op op, Place place);
  void checkEdges(Op op, Region region);
  std::shared_ptr<Symbols> symbolsOf(Op module) const;

  // VerifyTypes.cpp: types that must agree between two ops.
  static bool isPlaced(OpKind kind);
  static bool isAnnouncement(OpKind kind);
  static bool isSymbol(const OpInfo &info);
  std::string placeFault(Op op, const Place &place) const;
  std::string functionFault(Op op) const;
  std::string edgeFault(Edge edge) const;
  std::string signatureOf(Op op) const;

  Rewriter &rewriter_;
  const RuleSet &rules_;
  const Terms &terms_;
  Body *body_ = nullptr;
  Span<const DialectSyntax *> dialects_ = dialects();
  Vec<Needs> needs_;
  std::vector<PendingUnit> units_;
};

/// Fails unless each use is dominated by its definition, within the same function or module.
void checkDominance(const RuleSet &rules, const Body &body);

} // namespace spirule::text
