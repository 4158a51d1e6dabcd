// spirule-prove, which `spirule-tblgen --prove` runs: the command line.
#include "Mutants.h"
#include "Report.h"
#include "Samples.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

#include <thread>

namespace {

namespace cl = llvm::cl;
using namespace spirule::prove;

constexpr int kExitUsage = 2;

constexpr const char *kOverview = R"(proves that rules keep the meaning of what they rewrite

EXAMPLES:
  spirule-tblgen --prove MyRules.td
  spirule-tblgen --prove rules/arith/Casts.td --only=LowerExtSI
)";

cl::OptionCategory category("Options");
cl::list<std::string> files(cl::Positional, cl::OneOrMore, cl::desc("<files>"), cl::cat(category));
cl::list<std::string> directories("I", cl::Prefix, cl::value_desc("directory"),
                                  cl::desc("Look for included files there"), cl::cat(category));
cl::opt<bool> proving("prove", cl::desc("Prove the rules of the files"), cl::cat(category));
cl::opt<bool> all("all",
                  cl::desc("And the built-in ones, and those of the files that they include"),
                  cl::cat(category));
cl::list<std::string> only("only", cl::CommaSeparated, cl::value_desc("names"),
                           cl::desc("Only these rules, or those of files that start so"),
                           cl::cat(category));
cl::opt<std::string> cachePath("cache", cl::value_desc("file"),
                               cl::desc("Keep verdicts and the solver's answers there"),
                               cl::cat(category));
cl::opt<unsigned> timeoutMs("timeout-ms", cl::init(60000), cl::value_desc("n"),
                            cl::desc("The solver's time for each question"), cl::cat(category));
cl::opt<unsigned> seconds("seconds-per-rule", cl::init(300), cl::value_desc("n"),
                          cl::desc("The processor's time for all paths of a rule"),
                          cl::cat(category));
cl::opt<unsigned> threads("threads", cl::init(std::thread::hardware_concurrency()),
                          cl::value_desc("n"), cl::desc("Prove so many rules at once"),
                          cl::cat(category));
cl::opt<bool> triesListed("try-out-of-reach",
                          cl::desc("Try the rules that are listed as out of reach too"),
                          cl::cat(category));
cl::opt<bool> checksNames("check-names",
                          cl::desc("Fail if a list of rules names one that the files lack"),
                          cl::cat(category));
cl::opt<unsigned> mutants(
    "mutants", cl::value_desc("n"),
    cl::desc("Then make so many small changes to proved rules, and list those that still pass"),
    cl::cat(category));
cl::opt<unsigned> firstSeed("first-seed", cl::value_desc("n"),
                            cl::desc("The seed of the first mutant"), cl::cat(category));
cl::opt<unsigned> secondsPerMutant("seconds-per-mutant", cl::init(60), cl::value_desc("n"),
                                   cl::desc("Start no more proofs of a mutant after so long"),
                                   cl::cat(category));
cl::opt<bool> samples("sample-meanings",
                      cl::desc("Instead, print what each op's meaning gives for edge cases"),
                      cl::cat(category));

uint64_t digestOfProgram(const char *name) {
  auto file = llvm::MemoryBuffer::getFile(llvm::sys::fs::getMainExecutable(name, &category));
  return file ? llvm::xxh3_64bits((*file)->getBuffer()) : 0;
}

bool writeCache(Cache &cache) {
  // Another run may have written it meanwhile.
  cache.read(cachePath);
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
  Sources sources(files, directories);
  Theory theory;
  if (!sources.read(theory))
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
  if (triesListed)
    for (auto &[rule, info] : theory.infos)
      info.exemption = nullptr;
  Cache cache;
  cache.read(cachePath);
  Request request{all, only, {timeoutMs, seconds}, threads, digestOfProgram(argv[0])};
  request.secondsForTrial = secondsPerMutant;
  std::vector<Finding> findings = survey(theory, request, cache);
  bool passed = llvm::none_of(findings, [](const Finding &finding) { return finding.fails(); });
  if (mutants == 0 || !passed)
    report(theory, findings, cache);
  for (const std::string &name : checksNames ? theory.staleNames : std::vector<std::string>{}) {
    llvm::errs() << "error: a record of the proofs names " << name
                 << ", but no rule is called so\n";
    passed = false;
  }
  if (!cachePath.empty() && !writeCache(cache))
    return 1;
  if (passed && mutants != 0)
    tryMutants(sources, findings, request, cache, firstSeed, mutants);
  return passed ? 0 : 1;
}
