// The C++ functions that rules and op definitions become.
#pragma once

#include "Cpp.h"

namespace spirule::gen {

/// One generated source file under construction.
struct SourceText {
  std::set<std::string> preamble;
  std::string code;
  /// The constant that holds the index of its first rule.
  std::string firstRule;
  std::vector<const Rule *> rules;
  /// Names of the helper functions written so far, by their bodies. Many ops share them.
  std::map<std::string, std::string> helpers;
};

/// The names of an op's generated functions, or "nullptr".
struct OpFunctions {
  std::string verify = "nullptr", infer = "nullptr", evaluate = "nullptr";
};

/// Writes the decision tree over the rules of an op, a trait or a function.
void emitMatcher(const Model &model, const Decl &head, SourceText &source);
OpFunctions emitOpFunctions(const Op &op, SourceText &source);

} // namespace spirule::gen
