// TableGen's text as tokens. Its parser keeps no place for a part of a record, so diagnostics look
// here.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace spirule::gen {

/// Words, `$names`, `!operators`, numbers, strings and single characters, each a part of the text.
using Tokens = std::vector<llvm::StringRef>;

Tokens tokensOf(llvm::StringRef text);
/// Those up to the end of the statement in which the text starts.
Tokens statementOf(llvm::StringRef text);
/// 1 for an opening bracket of any kind, -1 for a closing one, and otherwise 0.
int nesting(llvm::StringRef token);

} // namespace spirule::gen
