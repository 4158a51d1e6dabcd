// One input file as IR, and the diagnostics that are reported on it.
#pragma once

#include "spirule/ir/RuleSet.h"

#include <memory>
#include <string>
#include <vector>

namespace spirule {

enum class Severity : uint8_t { Error, Warning, Remark };

inline constexpr Location kNoLocation = UINT32_MAX;

/// A message about a place in the input. Line and column are worked out when it is shown.
struct Report {
  Severity severity = Severity::Error;
  Location location = kNoLocation;
  std::string message;
  std::vector<std::string> notes = {};
};
using Reports = std::vector<Report>;

bool hasError(const Reports &reports);

/// A function, which is compiled apart from the others.
struct Unit {
  /// Its top block holds the function. Null while only the range below has been seen.
  std::unique_ptr<Body> body;
  /// The whole function in the input, for a reader that defers it.
  Location begin = 0, end = 0;
};

/// `top` holds the modules and whatever they contain but functions. A FunctionLike op directly in a
/// ModuleLike op is a node::Unit there, with the function's attributes and location.
struct Module {
  Module(const RuleSet &rules, Terms &terms) : rules(rules), terms(terms) {}

  /// Adds a stand-in, in no block yet.
  Op addUnit(Unit unit, Term attrs, Location location);
  Unit &unit(Op standIn) { return units[top[standIn].type.id]; }
  const Unit &unit(Op standIn) const { return units[top[standIn].type.id]; }

  const RuleSet &rules;
  Terms &terms;
  Body top;
  std::vector<Unit> units;
};

/// The last FunctionLike op of the top block, or null.
Op functionOf(const RuleSet &rules, const Body &body);

/// Copies `op` with its regions from one body to another, where it is in no block yet. `copies`
/// maps the ids of `from` to nodes of `to`: it must cover `from`, give the values that `op` takes
/// from outside, and be null for the rest. Gaps left by forward references close at `to.sweep()`.
Op copyOp(const Terms &terms, const Body &from, Op op, Body &to, Vec<Value> &copies);

enum class Functions : uint8_t { Copied, Moved };
/// The same from the top of one module to that of another, with the functions that `op` holds.
Op copyOp(Module &from, Op op, Module &to, Vec<Value> &copies, Functions functions);

} // namespace spirule
