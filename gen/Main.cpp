// spirule-tblgen: the command line.
#include "Reading.h"
#include "Stages.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TableGen/Record.h"

#include <unistd.h>

namespace {

namespace cl = llvm::cl;
using namespace spirule::gen;

constexpr int kExitUsage = 2;

constexpr const char *kOverview = R"(checks spirule's rules and turns them into C++

EXAMPLES:
  spirule-tblgen --check MyRules.td
  spirule-tblgen --prove MyRules.td
  spirule-tblgen --gen-docs MyRules.td -o reference.md
  spirule-tblgen --gen-cpp=generated All.td -o files.txt
)";

cl::list<std::string> files(cl::Positional, cl::desc("<files>"));
cl::list<std::string> directories("I", cl::Prefix, cl::value_desc("directory"),
                                  cl::desc("Look for included files there first"));
cl::list<std::string> macros("D", cl::Prefix, cl::value_desc("name"), cl::desc("Define a macro"));
cl::opt<std::string> outputPath("o", cl::init("-"), cl::value_desc("file"),
                                cl::desc("Write there, and not to the standard output"));
cl::opt<std::string> dependencyPath("d", cl::value_desc("file"),
                                    cl::desc("Write a rule for Make there, of the files read"));
cl::opt<std::string> cppDirectory("gen-cpp", cl::value_desc("directory"),
                                  cl::desc("Write C++ there, if it changed, and list the files"));
cl::opt<bool> checkOnly("check", cl::desc("Report the mistakes that a build would"));
cl::opt<bool> alone("alone",
                    cl::desc("With --check: without the built-in rules that no file includes"));
cl::opt<bool> trusted("trusted",
                      cl::desc("With --gen-cpp: do not check rules from outside as they run"));
cl::opt<bool> prove("prove", cl::desc("Prove the rules; see --prove --help"));
cl::opt<bool> genDocs("gen-docs", cl::desc("Write a reference of ops, terms and rules"));
cl::opt<std::string> docsPhase("phase", cl::value_desc("name"),
                               cl::desc("With --gen-docs: list the ops that this phase lowers"));
cl::opt<std::string> ruleSetName("rule-set", cl::init("builtInRules"), cl::value_desc("name"),
                                 cl::desc("The C++ function that gives the rule set"));
cl::opt<std::string> baseList(
    "base", cl::value_desc("list"),
    cl::desc("With --gen-cpp: leave empty each source that this list of an earlier run has too"));

bool write(const std::string &path, const std::string &contents) {
  llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream &out) {
    out << contents;
    return llvm::Error::success();
  });
  if (!error)
    return true;
  llvm::errs() << "error: cannot write " << path << ": " << toString(std::move(error)) << "\n";
  return false;
}

/// A line of the list of files.
std::string listed(const std::string &path, const std::string &contents) {
  return path + " " + llvm::utohexstr(llvm::xxh3_64bits(contents)) + "\n";
}

/// Leaves out what the library of the base has, compiled, for the linker to take from there. The
/// rule set names each of the other sources, so that the linker has taken those first.
void leaveOutBase(llvm::StringRef base, Outputs &outputs) {
  std::string declarations, names;
  for (auto &[path, contents] : outputs) {
    if (!path.ends_with(".cpp") || path == "RuleSet.cpp")
      continue;
    if (base.contains(listed(path, contents))) {
      contents = "// The built-in rules have this file as it would be.\n";
      continue;
    }
    std::string name = "source_" + llvm::utohexstr(llvm::xxh3_64bits(path));
    contents += "\nnamespace spirule { char " + name + "; }\n";
    declarations += "extern char " + name + ";\n";
    names += "&" + name + ", ";
  }
  outputs["RuleSet.cpp"] += "\nnamespace spirule {\n" + declarations +
                            "const char *ownSources[] = {" + names + "nullptr};\n}\n";
}

bool writeIfChanged(const std::string &path, const std::string &contents) {
  if (auto old = llvm::MemoryBuffer::getFile(path); old && (*old)->getBuffer() == contents)
    return true;
  // If this fails, so does the writing.
  llvm::sys::fs::create_directories(llvm::sys::path::parent_path(path));
  return write(path, contents);
}

bool generateCpp(const Model &model, llvm::raw_ostream &out) {
  Outputs outputs;
  emitHeaders(model, outputs);
  emitBuilders(model, outputs);
  emitSources(model, ruleSetName, outputs);
  if (!baseList.empty()) {
    auto base = llvm::MemoryBuffer::getFile(baseList);
    if (!base) {
      llvm::errs() << "error: cannot read " << baseList << ": " << base.getError().message()
                   << "\n";
      return false;
    }
    leaveOutBase((*base)->getBuffer(), outputs);
  }
  for (const auto &[path, contents] : outputs) {
    if (!writeIfChanged(cppDirectory + "/" + path, contents))
      return false;
    out << listed(path, contents);
  }
  return true;
}

bool generateDocs(const Model &model, llvm::raw_ostream &out) {
  auto found = model.byName.find(docsPhase.getValue());
  const Phase *phase = found == model.byName.end() ? nullptr : found->second->as<Phase>();
  if (!docsPhase.empty() && !phase) {
    llvm::errs() << "error: there is no phase called " << docsPhase << "\n";
    return false;
  }
  out << (phase ? emitSupportedOps(model, *phase) : emitReference(model));
  return true;
}

std::string forMake(llvm::StringRef path) {
  std::string escaped;
  for (char c : path)
    escaped += (c == ' ' || c == '#' ? "\\" : c == '$' ? "$" : "") + std::string(1, c);
  return escaped;
}

bool run() {
  std::unique_ptr<llvm::RecordKeeper> records = readRecords({.files = files,
                                                             .directories = directories,
                                                             .macros = macros,
                                                             .withBuiltIns = checkOnly && !alone});
  if (!records)
    return false;
  Model model;
  model.trusted = trusted;
  load(*records, model);
  if (!check(model) || checkOnly)
    return !anyError();
  std::string text;
  llvm::raw_string_ostream out(text);
  if (!(genDocs ? generateDocs(model, out) : generateCpp(model, out)) || anyError())
    return false;
  std::string rule = forMake(outputPath) + ":";
  for (const std::string &path : pathsRead())
    rule += " " + forMake(path);
  return (dependencyPath.empty() || write(dependencyPath, rule + "\n")) &&
         write(outputPath, asWritten(text));
}

/// Returns only if the prover, which lies beside this program, cannot be started.
int becomeProver(char **argv) {
  llvm::SmallString<128> path(llvm::sys::fs::getMainExecutable(argv[0], &prove));
  llvm::sys::path::remove_filename(path);
  llvm::sys::path::append(path, "spirule-prove");
  execv(path.c_str(), argv);
  llvm::errs() << "spirule-tblgen: error: cannot run " << path
               << "; install libz3-dev, and build the target spirule-prove\n";
  return 1;
}

} // namespace

int main(int argc, char **argv) {
  for (llvm::StringRef argument : llvm::ArrayRef(argv, argc))
    if (argument == "--prove" || argument == "-prove")
      return becomeProver(argv);
  cl::SetVersionPrinter(
      [](llvm::raw_ostream &out) { out << "spirule-tblgen " SPIRULE_VERSION "\n"; });
  if (!cl::ParseCommandLineOptions(argc, argv, kOverview, &llvm::errs()))
    return kExitUsage;
  if (int{checkOnly} + int{genDocs} + int{!cppDirectory.empty()} != 1 || files.empty()) {
    llvm::errs() << "spirule-tblgen: error: give one action, and a file; see --help\n";
    return kExitUsage;
  }
  return run() ? 0 : 1;
}
