// spirule-tblgen: the command line.
#include "Stages.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TableGen/Main.h"

#include <unistd.h>

namespace {

namespace cl = llvm::cl;
using namespace spirule::gen;

constexpr int kExitUsage = 2;

constexpr const char *kOverview = R"(checks spirule's rules and turns them into C++

EXAMPLES:
  spirule-tblgen --check -I patterns -I build/td MyRules.td
  spirule-tblgen --gen-cpp=generated -I patterns -I build/td All.td -o files.txt
  spirule-tblgen --gen-docs -I patterns -I build/td All.td -o reference.md
  spirule-tblgen --prove -I patterns -I build/td MyRules.td
)";

cl::opt<std::string> cppDirectory("gen-cpp", cl::value_desc("directory"),
                                  cl::desc("Write C++ there, if it changed, and list the files"));
cl::opt<bool> checkOnly("check", cl::desc("Only report mistakes"));
cl::opt<bool> prove("prove", cl::desc("Prove the rules; see --prove --help"));
cl::opt<bool> genDocs("gen-docs", cl::desc("Write a reference of ops, terms and rules"));
cl::opt<std::string> docsPhase("phase", cl::value_desc("name"),
                               cl::desc("With --gen-docs: list the ops that this phase lowers"));
cl::opt<std::string> ruleSetName("rule-set", cl::init("builtInRules"), cl::value_desc("name"),
                                 cl::desc("The C++ function that gives the rule set"));
cl::opt<std::string> baseList(
    "base", cl::value_desc("list"),
    cl::desc("With --gen-cpp: leave empty each source that this list of an earlier run has too"));

bool writeIfChanged(const std::string &path, const std::string &contents) {
  if (auto old = llvm::MemoryBuffer::getFile(path); old && (*old)->getBuffer() == contents)
    return true;
  llvm::Error error =
      llvm::errorCodeToError(llvm::sys::fs::create_directories(llvm::sys::path::parent_path(path)));
  if (!error)
    error = llvm::writeToOutput(path, [&](llvm::raw_ostream &out) {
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

/// As TableGen has it, true is failure.
bool run(llvm::raw_ostream &out, const llvm::RecordKeeper &records) {
  Model model;
  load(records, model);
  for (auto *stage : {checkOps, checkRules, orderRules})
    if (!anyError())
      stage(model);
  if (anyError())
    return true;
  if (genDocs)
    return !generateDocs(model, out);
  return !checkOnly && !generateCpp(model, out);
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
  if (int{checkOnly} + int{genDocs} + int{!cppDirectory.empty()} != 1) {
    llvm::errs() << "spirule-tblgen: error: give one action; see --help\n";
    return kExitUsage;
  }
  suggestNames();
  return llvm::TableGenMain(argv[0], llvm::TableGenMainFn{run});
}
