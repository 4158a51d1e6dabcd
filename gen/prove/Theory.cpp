#include "Theory.h"

#include "Stages.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Parser.h"
#include "llvm/TableGen/Record.h"

namespace spirule::prove {
namespace {

using llvm::Record;

template <class T> const T *declOf(const gen::Model &model, const Record *def) {
  return model.named<T>(def->getName());
}

void addStandIn(const gen::Model &model, const Record &def, StandIns &standIns) {
  const auto *real = declOf<gen::Function>(model, def.getValueAsDef("Replaced"));
  const auto *other = declOf<gen::Function>(model, def.getValueAsDef("By"));
  if (real->params != other->params || real->result != other->result)
    gen::reportError(*other, "it stands in for `" + real->name + "`, whose signature differs");
  standIns[real] = other;
}

void readRecords(const llvm::RecordKeeper &records, Theory &theory) {
  const gen::Model &model = theory.model;
  for (const Record *def : records.getAllDerivedDefinitions("StandInEverywhere"))
    addStandIn(model, *def, theory.standIns);
  for (const Record *def : records.getAllDerivedDefinitions("StandInsFor"))
    for (llvm::StringRef file : def->getValueAsListOfStrings("Places")) {
      StandIns &own = theory.standInsByPlace.emplace(file, theory.standIns).first->second;
      for (const Record *standIn : def->getValueAsListOfDefs("StandIns"))
        addStandIn(model, *standIn, own);
    }
  for (const Record *def : records.getAllDerivedDefinitions("AsksTarget"))
    theory.questions[declOf<gen::Function>(model, def->getValueAsDef("Question"))] =
        def->getValueAsListOfInts("Answers");
  for (const Record *def : records.getAllDerivedDefinitions("Claimed")) {
    Claim claim{declOf<gen::Rule>(model, def), declOf<gen::Phase>(model, def->getValueAsDef("In")),
                theory.standIns};
    for (const Record *standIn : def->getValueAsListOfDefs("StandIns"))
      addStandIn(model, *standIn, claim.standIns);
    theory.claims.push_back(std::move(claim));
  }
  for (const Record *def : records.getAllDerivedDefinitions("OutOfReach")) {
    Exemption &exemption = theory.exemptions.emplace_back();
    exemption.reason = def->getValueAsString("Reason");
    exemption.test = def->getValueAsString("Test");
    for (llvm::StringRef file : def->getValueAsListOfStrings("Files"))
      exemption.files.push_back(file.str());
    for (const Record *rule : def->getValueAsListOfDefs("Rules"))
      exemption.rules.insert(declOf<gen::Rule>(model, rule));
  }
}

void sortCases(Theory &theory) {
  const gen::Model &model = theory.model;
  auto function = [&](const char *name) { return model.named<gen::Function>(name); };
  theory.sampleTypes = function("SampleTypes");
  theory.descriptor = function("Descriptor");
  theory.anyMemRef = function("AnyMemRef");
  theory.encodesNaN = function("EncodesNaN");
  theory.resultTypes = function("SampleResultTypes");
  theory.traitTypes = function("SampleTypesOfTraits");
  for (const gen::Op *op : model.all<gen::Op>())
    theory.ops[op->id] = op;
  for (const gen::Function *byOp :
       {theory.meaning = function("Meaning"), theory.laneMeaning = function("LaneMeaning"),
       theory.lanePoison = function("LanePoison"), theory.instance = function("Instance")})
    for (const auto &[id, op] : theory.ops) {
      std::vector<const gen::Rule *> &cases = theory.cases[{byOp, op}];
      for (const gen::Rule *rule : model.rules(byOp)) {
        const gen::Test *first = rule->tests.empty() ? nullptr : rule->tests.data();
        bool asksForOp = first && first->values[0]->decl && first->values[0]->decl->as<gen::Op>();
        if (!asksForOp || first->has(id) != first->negated)
          cases.push_back(rule);
      }
    }
}

} // namespace

const std::vector<const gen::Rule *> &Theory::casesFor(const gen::Function *function,
                                                       const gen::Op *op) const {
  return cases.at({function, op});
}

bool Theory::hasMeaning(const gen::Op &op) const {
  return op.means || hasTrait(model, op, "ConstantLike") || !casesFor(meaning, &op).empty() ||
         !casesFor(laneMeaning, &op).empty();
}

bool hasTrait(const gen::Model &model, const gen::Op &op, std::string_view trait) {
  return (op.traits & model.named<gen::Trait>(trait)->mask) != 0;
}

bool readTheory(const std::vector<std::string> &files, const std::vector<std::string> &directories,
                Theory &theory) {
  std::string root;
  for (const std::string &file : files)
    root += "include \"" + file + "\"\n";
  root += "include \"proofs/All.td\"\n";
  llvm::SourceMgr sources;
  sources.setIncludeDirs(directories);
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(root, "<command line>"), {});
  llvm::RecordKeeper records;
  if (llvm::TableGenParseFile(sources, records))
    return false;
  // The loader and the diagnostics look there.
  llvm::SrcMgr = std::move(sources);

  gen::Model &model = theory.model;
  gen::load(records, model);
  for (auto *stage : {gen::checkOps, gen::checkRules, gen::orderRules})
    if (!gen::anyError())
      stage(model);
  if (gen::anyError())
    return false;
  readRecords(records, theory);
  sortCases(theory);
  for (const auto &decl : model.decls) {
    unsigned buffer =
        llvm::SrcMgr.FindBufferContainingLoc(llvm::SMLoc::getFromPointer(decl->places.back()));
    llvm::SMLoc includer = llvm::SrcMgr.getParentIncludeLoc(buffer);
    llvm::StringRef path = llvm::SrcMgr.getMemoryBuffer(buffer)->getBufferIdentifier();
    if (decl->as<gen::Rule>() &&
        (llvm::SrcMgr.FindBufferContainingLoc(includer) == llvm::SrcMgr.getMainFileID() ||
         llvm::any_of(files, [&](const std::string &file) { return path.ends_with(file); })))
      theory.inputs.insert(decl->file->stem);
  }
  return !gen::anyError();
}

} // namespace spirule::prove
