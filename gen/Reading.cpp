// TableGen has one namespace, and each release adds built-in names to it. So where a user's name is
// taken, the files are read again with the built-in one set aside.
#include "Reading.h"

#include "Model.h"
#include "Tokens.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Parser.h"
#include "llvm/TableGen/Record.h"

namespace spirule::gen {
namespace {

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

constexpr const char *kGrammar = "grammar/SPIRVGrammar.td";

const std::string &realPath(StringRef given) {
  static std::map<std::string, std::string, std::less<>> known;
  auto [entry, isNew] = known.try_emplace(given.str(), given);
  if (llvm::SmallString<256> real; isNew && !fs::real_path(given, real))
    entry->second = real.str();
  return entry->second;
}

/// A build tree lists them beside the program. In an installation they are a fixed way from it.
std::vector<std::string> builtInDirectories() {
  std::string program = fs::getMainExecutable(nullptr, nullptr);
  std::string here = path::parent_path(program).str();
  auto list = llvm::MemoryBuffer::getFile(here + "/spirule-tblgen.includes");
  if (!list)
    return {realPath(here + "/" SPIRULE_PATTERNS_FROM_BIN)};
  llvm::SmallVector<StringRef> lines;
  (*list)->getBuffer().split(lines, '\n', -1, false);
  return {lines.begin(), lines.end()};
}

/// The first of the directories that has the file, or nothing.
std::string homeOf(const std::string &file, llvm::ArrayRef<std::string> directories) {
  for (const std::string &directory : directories)
    if (fs::exists(directory + "/" + file))
      return realPath(directory) + "/";
  return "";
}

/// The built-in files.
class Library {
public:
  explicit Library(llvm::ArrayRef<std::string> directories)
      : root_(homeOf("prelude/Language.td", directories)),
        grammar_(homeOf(kGrammar, directories) + kGrammar) {}

  bool exists() const { return !root_.empty(); }
  bool has(StringRef file) const {
    return exists() && (realPath(file).starts_with(root_) || realPath(file) == grammar_);
  }

  /// Those that are compiled, in the order of the build.
  std::vector<std::string> ruleFiles() const {
    std::vector<std::string> files = {kGrammar};
    std::error_code error;
    for (fs::recursive_directory_iterator at(root_, error), end; !error && at != end;
         at.increment(error))
      if (std::string file = at->path().substr(root_.size());
          file.ends_with(".td") && !file.starts_with("proofs/") && file != kGrammar &&
          fs::exists(at->path()))
        files.push_back(file);
    std::ranges::sort(files, {}, [](const std::string &file) {
      return std::tuple(!file.starts_with("prelude/"), file != "ops/Builtin.td", file != kGrammar,
                        !file.starts_with("ops/"), file);
    });
    return files;
  }

private:
  std::string root_, grammar_;
};

class TextFile : public llvm::vfs::File {
public:
  explicit TextFile(std::string text) : text_(std::move(text)) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return llvm::vfs::Status(); }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine &name, int64_t,
                                                               bool, bool) override {
    return llvm::MemoryBuffer::getMemBufferCopy(text_, name);
  }
  std::error_code close() override { return {}; }

private:
  std::string text_;
};

/// The names that a user's files take from the built-in ones. Each kind is a namespace.
struct Taken {
  std::set<std::string> values, classes, multiclasses;
};

/// The parser keeps its multiclasses to itself, so those are set aside in the text.
void renameMulticlasses(std::string &text, const std::set<std::string> &names) {
  if (names.empty())
    return;
  StringRef previous;
  bool inDefm = false;
  int depth = 0;
  for (StringRef token : tokensOf(text)) {
    inDefm = token == "defm" || (inDefm && token != ";");
    depth = inDefm ? depth + nesting(token) : 0;
    bool isParent = inDefm && depth == 0 && (previous == ":" || previous == ",");
    if ((isParent || previous == "multiclass") && names.contains(token.str()))
      text[token.data() - text.data()] = '_';
    previous = token;
  }
}

/// Gives what is listed as `from` in one of the keeper's tables another name, and gives its entry.
template <class Table>
auto *relist(const Table &table, const std::string &from, const std::string &to) {
  auto &entries = const_cast<Table &>(table);
  auto entry = entries.extract(from);
  if (entry)
    entry.key() = to;
  return entry ? &entries.insert(std::move(entry)).position->second : nullptr;
}

StringRef fileAt(llvm::SMLoc place) {
  return llvm::SrcMgr.getMemoryBuffer(llvm::SrcMgr.FindBufferContainingLoc(place))
      ->getBufferIdentifier();
}

/// Whether one file includes another, however indirectly.
bool includes(StringRef outer, StringRef inner) {
  std::set<std::string> reached = {realPath(outer)};
  for (size_t before = 0; before != reached.size();) {
    before = reached.size();
    for (unsigned buffer = 2; buffer <= llvm::SrcMgr.getNumBuffers(); ++buffer)
      if (reached.contains(realPath(fileAt(llvm::SrcMgr.getParentIncludeLoc(buffer)))))
        reached.insert(realPath(llvm::SrcMgr.getMemoryBuffer(buffer)->getBufferIdentifier()));
  }
  return reached.contains(realPath(inner));
}

/// One run of the parser, which opens every included file through it.
class Attempt : public llvm::vfs::ProxyFileSystem {
public:
  Attempt(const Library &library, llvm::RecordKeeper &records, Taken &taken)
      : ProxyFileSystem(llvm::vfs::getRealFileSystem()), library_(library), records_(records),
        taken_(taken) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &name) override {
    auto buffer = getUnderlyingFS().getBufferForFile(name);
    if (!buffer)
      return buffer.getError();
    StringRef contents = (*buffer)->getBuffer();
    contents.consume_front("\xEF\xBB\xBF");
    std::string file = name.str(), text;
    if (!library_.has(file)) {
      if (!opened_.empty() && !std::exchange(reachedUser_, true))
        setAside();
      text = contents;
    } else if (opened_.insert(realPath(file)).second) {
      // The parser opens the next file before it has added the last statement's records.
      text = contents.str() + "\nassert true, \"\";\n";
      renameMulticlasses(text, taken_.multiclasses);
    }
    return std::make_unique<TextFile>(std::move(text));
  }

  void report(const llvm::SMDiagnostic &diagnostic) {
    bool isError = diagnostic.getKind() == llvm::SourceMgr::DK_Error;
    if (isError && !failed_)
      mustRepeat = take(diagnostic);
    failed_ |= isError;
    if (mustRepeat)
      return;
    llvm::SMDiagnostic(llvm::SrcMgr, diagnostic.getLoc(), diagnostic.getFilename(),
                       diagnostic.getLineNo(), diagnostic.getColumnNo(), diagnostic.getKind(),
                       diagnostic.getMessage().str() +
                           (isError ? adviceOn(diagnostic, records_) : ""),
                       diagnostic.getLineContents(), diagnostic.getRanges())
        .print(nullptr, llvm::errs());
  }

  /// Gives the built-in records their names back, and marks those of the user's.
  void finish() {
    auto restore = [&](const auto &table, const std::string &name) {
      if (!table.contains(name + kAside))
        return;
      auto *own = relist(table, name, name + kOwnMark);
      auto *builtIn = relist(table, name + kAside, name);
      if (own) {
        (*own)->setName(llvm::StringInit::get(records_, name + kOwnMark));
        warnIfIncluded(**own, **builtIn);
      }
    };
    for (const std::string &name : taken_.values)
      restore(records_.getDefs(), name);
    for (const std::string &name : taken_.classes)
      restore(records_.getClasses(), name);
  }

  bool mustRepeat = false;

private:
  void setAside() {
    auto move = [&](const auto &table, const std::string &name) {
      if (auto found = table.find(name);
          found != table.end() && library_.has(fileAt(found->second->getLoc().back())))
        relist(table, name, name + kAside);
    };
    for (const std::string &name : taken_.values) {
      move(records_.getDefs(), name);
      relist(records_.getGlobals(), name, name + kAside);
    }
    for (const std::string &name : taken_.classes)
      move(records_.getClasses(), name);
  }

  /// Whether the error is about a taken name that is not yet set aside.
  bool take(const llvm::SMDiagnostic &error) {
    StringRef message = error.getMessage();
    if (message.consume_front("def already exists: "))
      return taken_.values.insert(message.str()).second;
    if (message.starts_with("def or global variable"))
      return taken_.values.insert(statementOf(error.getLoc().getPointer())[0].str()).second;
    return message.ends_with("' already defined") &&
           (message.starts_with("Class") ? taken_.classes : taken_.multiclasses)
               .insert(message.split('\'').second.split('\'').first.str())
               .second;
  }

  static void warnIfIncluded(const llvm::Record &own, const llvm::Record &builtIn) {
    StringRef home = fileAt(builtIn.getLoc().back());
    if (!includes(fileAt(own.getLoc().back()), home))
      return;
    llvm::PrintWarning(own.getLoc().back(),
                       "`" + builtIn.getName() + "` hides the built-in one of " + stemOf(home) +
                           ".td in your files; rename yours, or delete it to use that one");
  }

  const Library &library_;
  llvm::RecordKeeper &records_;
  Taken &taken_;
  std::set<std::string> opened_;
  bool reachedUser_ = false, failed_ = false;
};

std::string rootText(const Inputs &inputs, const Library &library) {
  std::string text;
  for (const std::string &macro : inputs.macros)
    text += "#define " + macro + "\n";
  for (const std::vector<std::string> &files :
       {inputs.withBuiltIns ? library.ruleFiles() : std::vector<std::string>{}, inputs.alsoBuiltIn,
        inputs.files})
    for (const std::string &file : files)
      text += "include \"" + file + "\"\n";
  return text;
}

} // namespace

std::unique_ptr<llvm::RecordKeeper> readRecords(const Inputs &inputs) {
  std::vector<std::string> directories = inputs.directories;
  llvm::append_range(directories, builtInDirectories());
  Library library(directories);
  if (!library.exists()) {
    llvm::PrintError("the built-in .td files are not in " + llvm::join(directories, " or ") +
                     "; name their directory with -I");
    return nullptr;
  }
  for (const std::string &file : inputs.files) {
    if (!fs::is_regular_file(file) && homeOf(file, directories).empty()) {
      llvm::PrintError("there is no file " + file);
      return nullptr;
    }
    if (path::has_parent_path(file) && !library.has(file))
      directories.push_back(path::parent_path(file).str());
  }

  for (Taken taken;;) {
    auto records = std::make_unique<llvm::RecordKeeper>();
    auto attempt = llvm::makeIntrusiveRefCnt<Attempt>(library, *records, taken);
    llvm::SourceMgr sources(attempt);
    sources.setIncludeDirs(directories);
    sources.setDiagHandler([](const llvm::SMDiagnostic &diagnostic,
                              void *self) { static_cast<Attempt *>(self)->report(diagnostic); },
                           attempt.get());
    sources.AddNewSourceBuffer(
        llvm::MemoryBuffer::getMemBufferCopy(rootText(inputs, library), "<command line>"), {});
    llvm::ErrorsPrinted = 0;
    bool failed = llvm::TableGenParseFile(sources, *records) || llvm::ErrorsPrinted != 0;
    if (attempt->mustRepeat)
      continue;
    if (failed)
      return nullptr;
    llvm::SrcMgr = std::move(sources);
    llvm::SrcMgr.setVirtualFileSystem(llvm::vfs::getRealFileSystem());
    // With a handler, no message is headed by the files that include its own.
    llvm::SrcMgr.setDiagHandler([](const llvm::SMDiagnostic &diagnostic, void *) {
      diagnostic.print(nullptr, llvm::errs());
    });
    attempt->finish();
    return records;
  }
}

std::set<std::string> pathsRead() {
  std::set<std::string> paths;
  for (unsigned buffer = 2; buffer <= llvm::SrcMgr.getNumBuffers(); ++buffer)
    paths.insert(llvm::SrcMgr.getMemoryBuffer(buffer)->getBufferIdentifier().str());
  return paths;
}

std::string stemOf(StringRef file) {
  StringRef shortest = path::filename(file);
  size_t longest = 0;
  for (const std::string &given : llvm::SrcMgr.getIncludeDirs())
    for (auto [rest, directory] :
         {std::pair<StringRef, StringRef>(file, given), {realPath(file), realPath(given)}})
      if (realPath(given).size() > longest && rest.consume_front(directory.rtrim('/')) &&
          rest.consume_front("/")) {
        shortest = rest.ltrim('/');
        longest = realPath(given).size();
      }
  shortest.consume_back(".td");
  return shortest.str();
}

bool isBuiltIn(StringRef file, StringRef text) {
  return text.contains("#ifndef SPIRULE_") && Library(llvm::SrcMgr.getIncludeDirs()).has(file);
}

} // namespace spirule::gen
