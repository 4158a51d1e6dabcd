// How declarations are spelled in generated C++.
#pragma once

#include "Model.h"

namespace spirule::gen::cpp {

std::string type(const Sort *sort);
/// A C++ identifier from any text.
std::string identifier(std::string_view text);
std::string quoted(std::string_view text);
/// Text that is safe in a `//` comment.
std::string comment(std::string_view text);
std::string number(int64_t value);
std::string banner(std::string_view from);

/// A rule-defined function or a primitive, with `name`. Parameters are called p0, p1 and so on.
std::string signature(const Function &function, const std::string &name);
/// The same for a primitive. One that hides a built-in primitive has a symbol of its own.
std::string prototype(const Function &primitive, const std::string &name);
/// Puts what a header declares in `spirule::space`. What is from outside goes in an inline
/// namespace there, so that the linker takes none of it for the engine's.
std::string inNamespace(const SourceFile &file, const std::string &space, const std::string &code);
/// `(rw, p0, result)`, to pass a function's parameters on.
std::string arguments(const Function &function);
/// The rewriter's cache for a Cached or Hoisted function.
std::string memoOf(const Function &function);
/// What tells one call of a Cached or Hoisted function from all others.
std::string memoKey(const Function &function);
/// The result that a memo holds at `held`.
std::string heldResult(const Function &function);
/// The name by which to call a rule-defined function. Adds what declares it to `preamble`.
std::string callee(const Function &function, std::set<std::string> &preamble);
/// The names of the generated functions for a Fn or Builder, and for the rules of an op or trait.
std::string functionName(const Decl &head);

} // namespace spirule::gen::cpp
