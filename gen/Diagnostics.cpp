// Reports at the part of a def that is at fault. TableGen keeps no place for a dag, so the def's
// text is searched for what is most like it.
#include "Model.h"
#include "Tokens.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TableGen/Error.h"

namespace spirule::gen {
namespace {

using Text = llvm::ArrayRef<llvm::StringRef>;

/// The first token, or all that it encloses.
Text firstOf(Text text) {
  size_t end = 1;
  for (int depth = nesting(text[0]); depth > 0 && end < text.size(); ++end)
    depth += nesting(text[end]);
  return text.take_front(end);
}

/// What stands between the brackets that start the text.
Text inside(Text text) {
  Text whole = firstOf(text);
  return whole.size() < 2 ? Text() : whole.drop_front().drop_back();
}

/// Of a dag: its operator, which `!cast<Op>(...)` may compute, with its name.
Text operatorOf(Text dag) {
  Text all = inside(dag);
  size_t end = std::min<size_t>(1, all.size());
  for (const char *bracket : {"<", "("})
    if (end < all.size() && all[end] == bracket && (all[end] == "<" || all[0].starts_with("!")))
      end += firstOf(all.drop_front(end)).size();
  return all.take_front(end < all.size() && all[end] == ":" ? end + 2 : end);
}

/// The arguments of a dag, or the elements of a list.
std::vector<Text> partsOf(Text text) {
  std::vector<Text> parts;
  if (text[0] != "(" && text[0] != "[")
    return parts;
  Text rest = inside(text).drop_front(text[0] == "(" ? operatorOf(text).size() : 0);
  while (!rest.empty()) {
    size_t end = 0;
    while (end < rest.size() && rest[end] != ",")
      end += firstOf(rest.drop_front(end)).size();
    if (end != 0)
      parts.push_back(rest.take_front(end));
    rest = rest.drop_front(std::min(end + 1, rest.size()));
  }
  return parts;
}

/// How much of the syntax the text spells out. A class's argument or a `defvar` spells out nothing.
int likeness(Text text, const Syntax &syntax) {
  bool isDag = text[0] == "(" && !inside(text).empty();
  Text head = isDag ? operatorOf(text) : text;
  int named = !syntax.name.empty() && head.back() == "$" + syntax.name ? 1 : 0;
  switch (syntax.kind) {
  case Syntax::Wild:
    return isDag ? 0 : named;
  case Syntax::Number:
    return named + (text[0] == std::to_string(syntax.number) ? 1 : 0);
  case Syntax::String:
    return named + (text[0] == '"' + syntax.text + '"' ? 1 : 0);
  case Syntax::Name:
    return isDag ? 0 : named + (text[0] == asWritten(syntax.decl->name) ? 2 : 0);
  case Syntax::List:
  case Syntax::Call:
    break;
  }
  if (syntax.kind == Syntax::Call ? !isDag : text[0] != "[")
    return 0;
  int sum = isDag ? named + (head[0] == asWritten(syntax.decl->name) ? 2 : 0) : 0;
  if (std::vector<Text> parts = partsOf(text); parts.size() == syntax.args.size())
    for (size_t i = 0; i < parts.size(); ++i)
      sum += likeness(parts[i], syntax.args[i]);
  return sum;
}

struct Found {
  Text text;
  int likeness = 0;

  void search(Text scope, const Syntax &syntax) {
    for (size_t i = 0; i < scope.size(); ++i) {
      Text part = firstOf(scope.drop_front(i));
      if (int score = gen::likeness(part, syntax); score > likeness)
        *this = {part, score};
    }
  }
};

/// The text of the innermost part of the trail that can be found, in the def or in its classes.
llvm::StringRef find(const Decl &decl, const Trail &trail) {
  std::vector<Tokens> statements;
  for (const std::vector<const char *> &starts : {decl.places, decl.classes})
    for (const char *start : starts)
      statements.push_back(statementOf(start));
  std::vector<Text> scopes(statements.begin(), statements.end());
  Text at;
  for (size_t level = trail.size(); level-- > 0;) {
    const Part &part = trail[level];
    Found found;
    std::vector<Text> siblings = at.empty() ? std::vector<Text>() : partsOf(at);
    if (part.index < siblings.size() && siblings.size() == trail[level + 1].syntax.args.size())
      found.text = siblings[part.index];
    else
      for (Text scope : scopes)
        found.search(scope, part.syntax);
    if (!found.text.empty())
      scopes = {at = found.text};
  }
  return at.empty() ? llvm::StringRef()
                    : llvm::StringRef(at[0].data(), at.back().end() - at[0].data());
}

llvm::SMLoc at(const char *place) { return llvm::SMLoc::getFromPointer(place); }

void report(llvm::SourceMgr::DiagKind kind, const Decl &decl, const Mistake &mistake) {
  llvm::StringRef part = find(decl, mistake.trail);
  const char *place = part.empty() ? decl.places.front() : part.data();
  llvm::SrcMgr.PrintMessage(at(place), kind, asWritten(decl.name + ": " + mistake.message),
                            {llvm::SMRange(at(place), at(place + part.size()))});
  // The place may be in a class that many defs share.
  const char *def = decl.places.back();
  if (place < def || place > statementOf(def).back().data())
    llvm::PrintNote(at(def), asWritten("`" + decl.name + "` is made here"));
}

} // namespace

void reportError(const Decl &decl, const Mistake &mistake) {
  ++llvm::ErrorsPrinted;
  report(llvm::SourceMgr::DK_Error, decl, mistake);
}

void reportError(const Decl &decl, const std::string &message) {
  reportError(decl, Mistake{message});
}

void reportWarning(const Decl &decl, const std::string &message) {
  report(llvm::SourceMgr::DK_Warning, decl, {message});
}

void reportNote(const Decl &decl, const std::string &message) {
  llvm::PrintNote(at(decl.places.back()), asWritten(message));
}

bool anyError() { return llvm::ErrorsPrinted != 0; }

} // namespace spirule::gen
