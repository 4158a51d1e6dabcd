// spirule-prove, which `spirule-tblgen --prove` runs: the command line.
#include "Report.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

#include <thread>

namespace {

namespace cl = llvm::cl;
using namespace spirule::prove;

constexpr int kExitUsage = 2;

constexpr const char *kOverview = R"(proves that rules keep the meaning of what they rewrite

EXAMPLES:
  spirule-tblgen --prove -I patterns -I build/td MyRules.td
  spirule-tblgen --prove -I patterns -I build/td rules/arith/Casts.td --only=LowerExtSI
)";

cl::OptionCategory category("Options");
cl::list<std::string> files(cl::Positional, cl::OneOrMore, cl::desc("<files>"), cl::cat(category));
cl::list<std::string> directories("I", cl::Prefix, cl::value_desc("directory"),
                                  cl::desc("Look for included files there"), cl::cat(category));
cl::opt<bool> proving("prove", cl::desc("Prove the rules of the files"), cl::cat(category));
cl::opt<bool> all("all", cl::desc("And those of the files that they include"), cl::cat(category));
cl::list<std::string> only("only", cl::CommaSeparated, cl::value_desc("names"),
                           cl::desc("Only these rules, or those of files that start so"),
                           cl::cat(category));
cl::opt<std::string> cachePath("cache", cl::value_desc("file"),
                               cl::desc("Keep the solver's answers there"), cl::cat(category));
cl::opt<unsigned> timeoutMs("timeout-ms", cl::init(60000), cl::value_desc("n"),
                            cl::desc("The solver's time for each question"), cl::cat(category));
cl::opt<unsigned> threads("threads", cl::init(std::thread::hardware_concurrency()),
                          cl::value_desc("n"), cl::desc("Prove so many rules at once"),
                          cl::cat(category));
cl::opt<bool> samples("sample-meanings",
                      cl::desc("Instead, print what each op's meaning gives for edge cases"),
                      cl::cat(category));

bool writeCache(const AnswerCache &cache) {
  llvm::Error error = llvm::writeToOutput(cachePath, [&](llvm::raw_ostream &out) {
    out << cache.text();
    return llvm::Error::success();
  });
  if (!error)
    return true;
  llvm::errs() << "error: cannot write " << cachePath << ": " << toString(std::move(error)) << "\n";
  return false;
}

} // namespace

int main(int argc, char **argv) {
  cl::HideUnrelatedOptions(category);
  if (!cl::ParseCommandLineOptions(argc, argv, kOverview, &llvm::errs()))
    return kExitUsage;
  Theory theory;
  if (!readTheory(files, directories, theory))
    return 1;
  if (samples) {
    llvm::outs() << sampleMeanings(theory);
    return 0;
  }
  for (const std::string &name : only)
    if (!theory.model.byName.count(name) &&
        llvm::none_of(theory.model.files,
                      [&](const auto &file) { return (file->stem + ".td").starts_with(name); })) {
      llvm::errs() << "error: no rule is called " << name << ", and no file starts so\n";
      return kExitUsage;
    }
  AnswerCache cache;
  cache.read(cachePath);
  bool passed = proveAndReport(theory, {all, only, timeoutMs, threads}, cache);
  return (cachePath.empty() || writeCache(cache)) && passed ? 0 : 1;
}
