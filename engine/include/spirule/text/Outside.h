// What the generated code of a rule from outside calls, and that of a built-in rule does not.
#pragma once

#include "spirule/rewrite/Rewriter.h"

namespace spirule::outside {

/// Each is asked before the rewriter's method of the like name. It is false, and has stopped the
/// phase with an error that names the rule, if the result would be ill-formed.
bool mayBuild(Rewriter &rewriter, const char *rule, OpKind kind, Type type, Term attrs,
              Span<Value> operands, Span<Extra> extras);
bool mayReplace(Rewriter &rewriter, const char *rule, Op op, Value result);
bool mayReplace(Rewriter &rewriter, const char *rule, Op op, List<Value> results);

/// What a rule made through built-in builders, or by being a case of a function, is checked later.
void fired(Rewriter &rewriter, const char *rule, bool mayBuild);

} // namespace spirule::outside
