// What definitions say about text: the formats of types and attributes, directives, the names of
// results, and where an op may stand.
#pragma once

#include "EmitMatcher.h"
#include "support/Format.h"

namespace spirule::gen {

/// Each throws a Mistake.
Format formatOf(const Op &op);
Format formatOf(const Ctor &ctor);
void checkText(const Model &model, const Op &op);
void checkText(const Model &model, const Ctor &ctor);

/// "Name" of "custom<Name>"; empty for any other text.
std::string directiveIn(const std::string &text);
/// What each `{name}` in a text names.
std::vector<std::string> placeholdersIn(const std::string &text);

/// The declarations of the C++ that an op's or a constructor's directives stand for.
std::set<std::string> directivesOf(const Decl &decl);
/// The parser and printer of a constructor that has a mnemonic.
std::string termFunctions(const Ctor &ctor);
/// Defines `kSyntax`, a text::SyntaxTable.
SourceText emitSyntaxTable(const Model &model);

} // namespace spirule::gen
