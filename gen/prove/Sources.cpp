#include "Sources.h"

#include "Stages.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Parser.h"
#include "llvm/TableGen/Record.h"

namespace spirule::prove {
namespace {

bool isInWord(char c) { return llvm::isAlnum(c) || c == '_'; }

/// The name that an error says is taken, or nothing.
std::string takenName(const llvm::SMDiagnostic &report) {
  llvm::StringRef message = report.getMessage();
  if (!message.contains("already"))
    return "";
  llvm::StringRef rest = message.contains('\'')  ? message.split('\'').second
                         : message.contains(": ") ? message.split(": ").second
                                                  : report.getLineContents().substr(report.getColumnNo());
  return rest.take_while(isInWord).str();
}

std::string withOwnName(llvm::StringRef text, llvm::StringRef name) {
  std::string changed;
  while (!text.empty()) {
    llvm::StringRef word = text.take_front(std::max<size_t>(text.take_while(isInWord).size(), 1));
    changed += word.str() + (word == name && !changed.ends_with('/') && !text.substr(word.size()).starts_with(".td") ? kOwnSuffix : "");
    text = text.drop_front(word.size());
  }
  return changed;
}

llvm::SMLoc placeOf(const gen::Decl &decl) { return llvm::SMLoc::getFromPointer(decl.places.back()); }

} // namespace

bool Sources::isGiven(std::string_view path) const {
  return llvm::any_of(files_, [&](const std::string &name) { return path.ends_with(name); });
}

/// The proofs bring in many names that a user's files know nothing of, and TableGen has no
/// namespaces. So where one is taken, the user's files are read again with a suffix on it; or, if a
/// built-in rule took it, the proofs are.
Sources::Sources(std::vector<std::string> files, const std::vector<std::string> &directories)
    : files_(std::move(files)) {
  for (const std::string &directory : directories)
    if (root_.empty() && llvm::sys::fs::exists(directory + "/proofs/All.td"))
      root_ = directory;
  std::string includes;
  for (const std::string &file : files_)
    includes += "include \"" + file + "\"\n";
  includes += "include \"proofs/All.td\"\n";

  struct Attempt {
    const Sources &self;
    std::map<std::string, std::string> changed = {};
    bool isWorthRepeating = false;
  } attempt{*this};
  auto onReport = [](const llvm::SMDiagnostic &report, void *context) {
    auto &[self, changed, isWorthRepeating] = *static_cast<Attempt *>(context);
    auto isOwn = [&](llvm::StringRef path) { return self.isGiven(path) || !path.starts_with(self.root_); };
    std::string name = isOwn(report.getFilename()) || isWorthRepeating ? "" : takenName(report);
    auto renameIn = [&](auto isChosen) {
      for (unsigned i = 2; i <= llvm::SrcMgr.getNumBuffers(); ++i) {
        const llvm::MemoryBuffer &buffer = *llvm::SrcMgr.getMemoryBuffer(i);
        if (std::string text = withOwnName(buffer.getBuffer(), name);
            isChosen(buffer.getBufferIdentifier()) && text != buffer.getBuffer()) {
          changed[buffer.getBufferIdentifier().str()] = text;
          isWorthRepeating = true;
        }
      }
    };
    if (!name.empty() && !name.ends_with(kOwnSuffix)) {
      renameIn(isOwn);
      if (!isWorthRepeating)
        renameIn([&](llvm::StringRef path) { return path.starts_with(self.root_ + "/proofs/"); });
    }
    if (!isWorthRepeating)
      report.print(nullptr, llvm::errs());
  };

  do {
    attempt.isWorthRepeating = false;
    auto overlay = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
    auto inMemory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    overlay->pushOverlay(inMemory);
    for (const auto &[path, text] : attempt.changed)
      inMemory->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(text, path));
    llvm::SourceMgr sources(overlay);
    sources.setIncludeDirs(directories);
    sources.setDiagHandler(onReport, &attempt);
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(includes, "<command line>"), {});
    records_ = std::make_unique<llvm::RecordKeeper>();
    if (llvm::TableGenParseFile(sources, *records_))
      records_.reset();
    // The loader and the diagnostics look there.
    llvm::SrcMgr = std::move(sources);
    llvm::SrcMgr.setDiagHandler(nullptr);
  } while (attempt.isWorthRepeating);
}

Sources::~Sources() = default;

void Sources::sortFiles(Theory &theory) const {
  for (const auto &file : theory.model.files) {
    if (file->decls.empty())
      continue;
    unsigned buffer = llvm::SrcMgr.FindBufferContainingLoc(placeOf(*file->decls.front()));
    llvm::StringRef path = llvm::SrcMgr.getMemoryBuffer(buffer)->getBufferIdentifier();
    if (isGiven(path))
      theory.inputs.insert(file.get());
    if (path.starts_with(root_) && file->stem.find('/') != std::string::npos)
      theory.builtIn.insert(file.get());
  }
}

bool Sources::read(Theory &theory, const std::function<void(gen::Model &)> &change) const {
  if (!records_)
    return false;
  llvm::ErrorsPrinted = 0;
  gen::Model &model = theory.model;
  gen::load(*records_, model);
  for (gen::Rule *rule : model.all<gen::Rule>())
    if (llvm::StringRef name = rule->name; name.consume_back(kOwnSuffix)) {
      for (gen::Rule *twin : model.all<gen::Rule>())
        twin->name += twin->name == name ? " (built in)" : "";
      rule->name = name.str();
    }
  if (change)
    change(model);
  for (auto *stage : {gen::checkOps, gen::checkRules, gen::orderRules})
    if (!gen::anyError())
      stage(model);
  if (gen::anyError())
    return false;
  sortFiles(theory);
  readRecords(*records_, root_, theory);
  return !gen::anyError();
}

} // namespace spirule::prove
