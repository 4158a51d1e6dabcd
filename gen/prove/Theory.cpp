#include "Theory.h"

#include "Reading.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

namespace spirule::prove {
namespace {

using llvm::Record;

const llvm::MemoryBuffer &fileAt(llvm::SMLoc place) {
  return *llvm::SrcMgr.getMemoryBuffer(llvm::SrcMgr.FindBufferContainingLoc(place));
}

/// A test that only reads types and attributes moves up to the last test of an op that it reads.
std::vector<const gen::Test *> eagerTests(const gen::Rule &rule) {
  using gen::Expr;
  auto looksFurther = [](const Expr *part) {
    const auto *function = part->kind == Expr::Call ? part->decl->as<gen::Function>() : nullptr;
    bool takesValues = std::ranges::any_of(part->args, [](const Expr *arg) {
      return (arg->sort->element ? arg->sort->element : arg->sort)->form == gen::Sort::Node;
    });
    return part->kind == Expr::KindOf ||
           (takesValues && (part->kind == Expr::Equal || (function && function->name != "TypeOf")));
  };
  std::vector<const gen::Test *> tests;
  for (const gen::Test &test : rule.tests) {
    auto isNeeded = [&](const gen::Test *earlier) {
      // What one test shows of a part, another that reads the part may rely on.
      if (earlier->subject->kind != Expr::KindOf)
        return gen::anyPart(earlier->subject, [&](const Expr *shared) {
          return shared->kind == Expr::Call &&
                 gen::anyPart(test.subject, [&](const Expr *part) { return part == shared; });
        });
      return gen::anyPart(test.subject, [&](const Expr *part) {
        return (part->kind == Expr::SlotOf || part->kind == Expr::ReadAttr) &&
               part->args[0] == earlier->subject->args[0];
      });
    };
    bool stays = rule.head->as<gen::Function>() || gen::anyPart(test.subject, looksFurther);
    tests.insert(stays ? tests.end() : std::find_if(tests.rbegin(), tests.rend(), isNeeded).base(),
                 &test);
  }
  return tests;
}

class Reader {
public:
  Reader(const llvm::RecordKeeper &records, Theory &theory)
      : records_(records), theory_(theory), model_(theory.model) {}

  void run() {
    sortCases();
    for (const Record *def : records_.getAllDerivedDefinitions("StandInEverywhere"))
      addStandIn(*def, theory_.standIns);
    for (const Record *def : records_.getAllDerivedDefinitions("Asks"))
      theory_.questions[model_.byName.at(def->getValueAsDef("Question")->getName().str())] =
          def->getValueAsListOfInts("Answers");
    for (const Record *def : records_.getAllDerivedDefinitions("OptionNeeds"))
      theory_.optionNeeds[declOf<gen::Option>(def->getValueAsDef("Set"))] =
          declOf<gen::Enumerant>(def->getValueAsDef("Needed"))->value;
    for (const gen::Rule *rule : model_.all<gen::Rule>())
      if (!rule->head->as<gen::Function>())
        theory_.goals.push_back(
            {rule, nullptr, standInsFor(*rule), phasesOf(rule->group, nullptr)});
    for (const Record *def : records_.getAllDerivedDefinitions("Claimed"))
      addClaim(*def);
    describeRules();
  }

private:
  template <class T> const T *declOf(const Record *def) const {
    return model_.named<T>(def->getName());
  }

  void addStandIn(const Record &def, StandIns &standIns) {
    const auto *real = declOf<gen::Function>(def.getValueAsDef("Replaced"));
    const auto *other = declOf<gen::Function>(def.getValueAsDef("By"));
    if (real->params != other->params || real->result != other->result)
      gen::reportError(*other, "it stands in for `" + real->name + "`, whose signature differs");
    standIns[real] = other;
    if (real != other)
      standingIn_.insert(other);
  }

  void addStandIns(const Record &def, StandIns &standIns) {
    for (const Record *standIn : def.getValueAsListOfDefs("StandIns"))
      addStandIn(*standIn, standIns);
  }

  void addClaim(const Record &def) {
    const auto *claim = declOf<gen::Rule>(&def);
    Goal goal{claim, claim, theory_.standIns,
              phasesOf(nullptr, declOf<gen::Phase>(def.getValueAsDef("In")))};
    addStandIns(def, goal.standIns);
    standingIn_.insert(claim->head);
    if (!def.isSubClassOf("Binds"))
      return theory_.goals.push_back(goal);
    const auto *function = declOf<gen::Function>(def.getValueAsDef("Bound"));
    bound_.insert(function);
    for (const gen::Rule *each : model_.rules(function))
      theory_.goals.emplace_back(goal).rule = each;
  }

  /// By the op's name, then the file's, then the rule's; and of those, the shortest first.
  StandIns standInsFor(const gen::Rule &rule) {
    if (places_.empty())
      for (const Record *def : records_.getAllDerivedDefinitions("StandInsFor"))
        for (llvm::StringRef place : def->getValueAsListOfStrings("Places"))
          addStandIns(*def, places_[place.str()]);
    StandIns standIns = theory_.standIns;
    auto add = [&](auto matches) {
      for (const auto &[place, own] : places_)
        if (matches(place))
          for (const auto &[real, other] : own)
            standIns[real] = other;
    };
    const gen::Op *op = rule.head->as<gen::Op>();
    std::string file = rule.file->stem + ".td";
    add([&](const std::string &place) { return op && op->mnemonic.starts_with(place); });
    add([&](const std::string &place) { return file.starts_with(place); });
    add([&](const std::string &place) { return rule.name == place; });
    return standIns;
  }

  /// Those that select a group, or that convert as a given one does.
  std::vector<std::vector<const gen::Phase *>> phasesOf(const gen::Group *group,
                                                        const gen::Phase *given) const {
    auto areAlike = [](const gen::Phase *a, const gen::Phase *b) {
      return a->types == b->types && a->targets == b->targets;
    };
    std::vector<std::vector<const gen::Phase *>> lists;
    for (const gen::Phase *phase : phases_) {
      if (given ? !areAlike(phase, given) : !phase->selects(group))
        continue;
      auto list =
          std::ranges::find_if(lists, [&](const auto &each) { return areAlike(each[0], phase); });
      std::vector<const gen::Phase *> &own = list == lists.end() ? lists.emplace_back() : *list;
      own.push_back(phase);
      if (given ? phase == given : phase->groups.size() > own[0]->groups.size())
        std::swap(own.front(), own.back());
    }
    return lists;
  }

  void describeRules() {
    std::map<std::string, std::vector<const gen::Rule *>> byName;
    for (const gen::Rule *rule : model_.all<gen::Rule>()) {
      // A user's rule may have the name of a built-in one.
      std::string name = rule->name + (rule->file->builtIn ? "" : gen::kOwnMark);
      byName[name].push_back(rule);
      const auto *function = rule->head->as<gen::Function>();
      bool serves =
          function && (function->file->stem.starts_with("proofs/") || standingIn_.count(function));
      theory_.infos[rule] = {serves ? RuleInfo::Serves
                             : function && !function->builds && !bound_.count(function)
                                 ? RuleInfo::Computes
                                 : RuleInfo::Builds,
                             name + (rule->variant == 0 ? "" : "#" + std::to_string(rule->variant)),
                             branchesOf(*rule), eagerTests(*rule)};
    }
    auto forEachNamed = [&](const Record &def, auto apply) {
      // The built-in records must not catch a user's rule of the same name.
      const llvm::MemoryBuffer &file = fileAt(def.getLoc().back());
      bool isBuiltIn = gen::isBuiltIn(file.getBufferIdentifier(), file.getBuffer());
      for (llvm::StringRef name : def.getValueAsListOfStrings("Rules")) {
        auto found = isBuiltIn ? byName.end() : byName.find(name.str() + gen::kOwnMark);
        found = found == byName.end() ? byName.find(name.str()) : found;
        if (found == byName.end()) {
          theory_.staleNames.push_back(name.str());
          continue;
        }
        for (const gen::Rule *rule : found->second)
          apply(theory_.infos[rule]);
      }
    };
    std::vector<const Record *> defs = records_.getAllDerivedDefinitions("OutOfReach");
    llvm::sort(defs, llvm::LessRecordByID());
    for (const Record *def : defs) {
      const Exemption &exemption = theory_.exemptions.emplace_back(
          Exemption{def->getValueAsString("Reason").str(), def->getValueAsString("Test").str(),
                    def->isSubClassOf("PartlyOutOfReach")});
      forEachNamed(*def, [&](RuleInfo &info) { info.exemption = &exemption; });
    }
    for (const Record *def : records_.getAllDerivedDefinitions("KeepPromises"))
      forEachNamed(*def, [](RuleInfo &info) { info.keepsPromises = true; });
  }

  void sortCases() {
    for (const gen::Op *op : model_.all<gen::Op>())
      theory_.ops[op->id] = op;
    theory_.constantLike = model_.named<gen::Trait>("ConstantLike")->mask;
    theory_.terminator = model_.named<gen::Trait>("Terminator")->mask;
    theory_.pure = model_.named<gen::Trait>("Pure")->mask;
    for (const gen::Function *byOp : {theory_.meaning = theory_.function("Meaning"),
                                     theory_.laneMeaning = theory_.function("LaneMeaning"),
                                     theory_.lanePoison = theory_.function("LanePoison"),
                                     theory_.obligation = theory_.function("Obligation"),
                                     theory_.fastMathOf = theory_.function("FastMathOf"),
                                     theory_.instance = theory_.function("Instance")})
      for (const auto &[id, op] : theory_.ops) {
        std::vector<const gen::Rule *> &cases = theory_.cases[{byOp, op}];
        for (const gen::Rule *rule : model_.rules(byOp)) {
          const gen::Test *first = rule->tests.empty() ? nullptr : rule->tests.data();
          bool asksForOp = first && first->values[0]->decl && first->values[0]->decl->as<gen::Op>();
          if (!asksForOp || first->has(id) != first->negated)
            cases.push_back(rule);
        }
      }
  }

  const llvm::RecordKeeper &records_;
  Theory &theory_;
  const gen::Model &model_;
  std::vector<gen::Phase *> phases_ = model_.all<gen::Phase>();
  std::map<std::string, StandIns> places_;
  std::set<const gen::Decl *> standingIn_, bound_;
};

} // namespace

const std::vector<const gen::Rule *> &Theory::casesFor(const gen::Function *function,
                                                       const gen::Op *op) const {
  return cases.find({function, op})->second;
}

bool Theory::hasMeaning(const gen::Op &op) const {
  return op.means || isConstant(&op) || !casesFor(meaning, &op).empty() ||
         !casesFor(laneMeaning, &op).empty();
}

void readRecords(const llvm::RecordKeeper &records, Theory &theory) {
  Reader(records, theory).run();
}

llvm::StringRef pathAt(const char *place) {
  return fileAt(llvm::SMLoc::getFromPointer(place)).getBufferIdentifier();
}

void forEachPart(const gen::Rule &rule, const std::function<void(const gen::Expr *)> &visit) {
  auto note = [&](const gen::Expr *part) {
    visit(part);
    return false;
  };
  for (const gen::Test &test : rule.tests)
    gen::anyPart(test.subject, note);
  for (const gen::Step &step : rule.steps)
    gen::anyPart(step.expr, note);
}

} // namespace spirule::prove
