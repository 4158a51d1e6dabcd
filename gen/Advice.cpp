// What to do about the errors of TableGen's own parser, which knows nothing of rules.
#include "Model.h"
#include "Reading.h"
#include "Tokens.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

namespace spirule::gen {
namespace {

using llvm::StringRef;

/// Where a statement of the text declares the name, or null.
const char *declaration(StringRef text, StringRef name) {
  StringRef previous;
  for (StringRef token : text.contains(name) ? tokensOf(text) : Tokens{}) {
    if (token == name && llvm::is_contained({"def", "defm", "defvar", "class", "multiclass"},
                                            std::string_view(previous)))
      return token.data();
    previous = token;
  }
  return nullptr;
}

/// A file that declares the name and has not been read, as an `include` would name it.
std::string unreadHome(StringRef name) {
  std::vector<std::string> directories(llvm::SrcMgr.getIncludeDirs());
  std::set<std::string> found, read;
  for (const std::string &path : pathsRead())
    read.insert(stemOf(path));
  // An include directory may be anything, so only its first levels are searched.
  constexpr int kDeepest = 2;
  std::error_code error;
  directories.emplace_back(".");
  for (const std::string &directory : directories)
    for (llvm::sys::fs::recursive_directory_iterator at(directory, error), end; !error && at != end;
         at.increment(error)) {
      if (at.level() == (directory == "." ? 0 : kDeepest))
        at.no_push();
      if (!at->path().ends_with(".td") || read.contains(stemOf(at->path())))
        continue;
      if (auto file = llvm::MemoryBuffer::getFile(at->path());
          file && declaration((*file)->getBuffer(), name))
        found.insert(stemOf(at->path()) + ".td");
    }
  return found.empty() ? "" : *found.begin();
}

std::string onUnknownName(const std::string &name, bool isClass, StringRef rest,
                          const llvm::RecordKeeper &records) {
  if (records.getGlobal(name + kAside) || records.getClass(name + kAside))
    return "; your files declare a `" + name +
           "` further on, which hides the built-in one; rename yours";
  if (const char *later = declaration(rest, name))
    return "; it is declared only on line " +
           std::to_string(llvm::SrcMgr.FindLineNumber(llvm::SMLoc::getFromPointer(later))) +
           ", so move that above its first use" +
           (isClass ? "" : ". A function's cases may come later");
  if (std::string home = unreadHome(name); !home.empty())
    return "; add `include \"" + home + "\"`";
  std::vector<std::string> known;
  for (const auto &[other, record] : isClass ? records.getClasses() : records.getDefs())
    known.push_back(other);
  if (!isClass)
    for (const auto &[other, value] : records.getGlobals())
      known.push_back(other);
  return didYouMean(name, known);
}

std::string onTakenName(StringRef name, llvm::SMLoc place, const llvm::RecordKeeper &records) {
  const llvm::Record *earlier = records.getDef(name);
  if (!earlier)
    return "; rename yours";
  auto textAt = [](llvm::SMLoc at) {
    return llvm::SrcMgr.getMemoryBuffer(llvm::SrcMgr.FindBufferContainingLoc(at));
  };
  const llvm::MemoryBuffer *first = textAt(earlier->getLoc().front()), *second = textAt(place);
  if (first != second && first->getBuffer() == second->getBuffer())
    return "; the file is included twice, so give it a guard: `#ifndef`, `#define` and `#endif`";
  first = textAt(earlier->getLoc().back());
  return isBuiltIn(first->getBufferIdentifier(), first->getBuffer())
             ? "; that is a built-in name, so rename yours. To add to a built-in function, write a "
               "`Rule` for it; to replace a built-in rule, name it in your rule's `over`"
             : "; rename one of the two";
}

} // namespace

std::string adviceOn(const llvm::SMDiagnostic &error, const llvm::RecordKeeper &records) {
  unsigned buffer = llvm::SrcMgr.FindBufferContainingLoc(error.getLoc());
  if (buffer == 0)
    return "";
  StringRef text = llvm::SrcMgr.getMemoryBuffer(buffer)->getBuffer();
  StringRef message = error.getMessage();
  size_t offset = error.getLoc().getPointer() - text.data();
  StringRef before = text.take_front(offset).rtrim(), rest = text.drop_front(offset);
  Tokens tokens = statementOf(rest);
  tokens.resize(std::max<size_t>(tokens.size(), 2), ";");

  if (bool isClass = message.starts_with("Couldn't find ");
      isClass || message.starts_with("Variable not defined"))
    return onUnknownName(message.drop_back().rsplit('\'').second.str(), isClass, rest, records);
  if (message.consume_front("def already exists: "))
    return onTakenName(message, error.getLoc(), records);
  if (message.starts_with("def or global variable") || message.ends_with("' already defined"))
    return onTakenName(tokens[0], error.getLoc(), records);
  // That is the type of a record inside its own definition.
  if (message.contains("element type '{}' not convertible to 'Rule"))
    return "; a rule names itself. To replace a built-in rule, give yours another name";
  if (message.ends_with("list expected") && before.ends_with("(") && tokens[1] == "[")
    return "; TableGen reads `" + tokens[0].str() +
           " [...]` as a slice, so write a first argument as `(List ...)`";
  if (message.starts_with("Unknown or reserved token") && tokens[0].starts_with("$"))
    return "; `[...]` cannot hold a bare name: write a step as `(Use " + tokens[0].str() +
           ")`, and a list as `(List ...)`";
  if (message.starts_with("expected field identifier") && std::isdigit(tokens[0][0]) != 0)
    return "; TableGen has no floats, so write one as `(Real \"0.5\")`";
  if (message == "expected ')' in dag init")
    return "; a comma or a bracket is missing before this";
  return "";
}

} // namespace spirule::gen
