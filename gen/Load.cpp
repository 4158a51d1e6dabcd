// From TableGen's records to the model. No later stage sees TableGen's classes.
#include "Reading.h"
#include "Stages.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

#include <bit>

namespace spirule::gen {
namespace {

using llvm::dyn_cast;
using llvm::Init;
using llvm::Record;

constexpr unsigned kFirstAtom = 4, kFirstOp = 32;
/// Ids are given file by file, in blocks, so that a new def seldom renumbers another file's.
constexpr unsigned kIdBlock = 32;

/// The `//` lines directly above the line that holds `place`.
std::string commentAbove(llvm::StringRef buffer, const char *place) {
  llvm::StringRef before = buffer.take_front(place - buffer.data());
  auto dropLine = [&] {
    size_t end = before.rfind('\n');
    before = before.take_front(end == llvm::StringRef::npos ? 0 : end);
    return before.substr(before.rfind('\n') + 1).trim();
  };
  llvm::StringRef line = dropLine();
  while (line.ends_with(" in") && !line.starts_with("//"))
    line = dropLine();
  std::string comment;
  for (; line.starts_with("//") && !line.starts_with("//==="); line = dropLine())
    comment.insert(0, line.drop_front(2).trim().str() + (comment.empty() ? "" : " "));
  return comment;
}

class Loader {
public:
  Loader(const llvm::RecordKeeper &records, Model &model) : records_(records), model_(model) {}

  void run() {
    std::vector<const Record *> defs;
    for (const auto &[name, def] : records_.getDefs())
      defs.push_back(def.get());
    llvm::sort(defs, llvm::LessRecordByID());
    for (unsigned buffer = 1; buffer <= llvm::SrcMgr.getNumBuffers(); ++buffer)
      stems_.push_back(stemOf(llvm::SrcMgr.getMemoryBuffer(buffer)->getBufferIdentifier()));
    for (const Record *def : defs)
      declare(*def);
    describeFiles();
    if (!model_.byName.count("Refuse"))
      llvm::PrintFatalError("the input must include \"prelude/Primitives.td\"");
    for (const Record *def : defs)
      if (Decl *decl = decls_.lookup(def)) {
        try {
          fill(*def, *decl);
        } catch (const Mistake &mistake) {
          reportError(*decl, mistake);
        }
      }
    for (const Record *def : records_.getAllDerivedDefinitionsIfDefined("Compatibility"))
      model_.compatibility = text(*def, "Constant");
    number();
  }

private:
  SourceFile &fileNamed(const std::string &stem) {
    SourceFile *&file = files_[stem];
    if (!file)
      file = model_.files.emplace_back(new SourceFile{stem, {}}).get();
    return *file;
  }

  static unsigned includerOf(unsigned buffer) {
    return llvm::SrcMgr.FindBufferContainingLoc(llvm::SrcMgr.getParentIncludeLoc(buffer));
  }

  /// The first buffer includes the files of the command line, and those list a build's.
  void describeFiles() {
    for (unsigned buffer = 2; buffer <= stems_.size(); ++buffer) {
      if (includerOf(buffer) == 1 && !files_.contains(stems_[buffer - 1]))
        continue;
      const llvm::MemoryBuffer &read = *llvm::SrcMgr.getMemoryBuffer(buffer);
      SourceFile &file = fileNamed(stems_[buffer - 1]);
      unsigned listed = buffer;
      while (includerOf(listed) != 1 && includerOf(includerOf(listed)) != 1)
        listed = includerOf(listed);
      if (!file.compiledWith) {
        file.text = read.getBuffer();
        file.builtIn = isBuiltIn(read.getBufferIdentifier(), read.getBuffer());
      }
      if (!file.compiledWith || listed == buffer)
        file.compiledWith = file.builtIn ? &file : &fileNamed(stems_[listed - 1]);
    }
  }

  static std::unique_ptr<Decl> create(const Record &def) {
    for (const Record *base : def.getSuperClasses()) {
      llvm::StringRef name = base->getName();
      if (name == "Sort")
        return def.isSubClassOf("ListOf") ? nullptr : std::make_unique<Sort>();
      if (name == "Enumerant")
        return std::make_unique<Enumerant>();
      if (name == "Term")
        return std::make_unique<Function>();
      if (name == "Ctor")
        return std::make_unique<Ctor>();
      if (name == "Attr")
        return std::make_unique<Attr>();
      if (name == "Option")
        return std::make_unique<Option>();
      if (name == "Dialect")
        return std::make_unique<Dialect>();
      if (name == "Trait")
        return std::make_unique<Trait>();
      if (name == "Op")
        return std::make_unique<Op>();
      if (name == "Group")
        return std::make_unique<Group>();
      if (name == "Phase")
        return std::make_unique<Phase>();
      if (name == "Form")
        return std::make_unique<Form>();
      if (name == "Rule")
        return std::make_unique<Rule>();
    }
    return nullptr;
  }

  void declare(const Record &def) {
    std::unique_ptr<Decl> decl = create(def);
    if (!decl)
      return;
    for (llvm::SMLoc loc : def.getLoc())
      decl->places.push_back(loc.getPointer());
    llvm::SMLoc place = def.getLoc().back();
    unsigned buffer = llvm::SrcMgr.FindBufferContainingLoc(place);
    SourceFile &file = fileNamed(stems_[buffer - 1]);
    decl->file = &file;
    llvm::StringRef text = llvm::SrcMgr.getMemoryBuffer(buffer)->getBuffer();
    for (const Record *base : def.getSuperClasses())
      if (const char *start = base->getLoc().front().getPointer();
          text.begin() <= start && start < text.end())
        decl->classes.push_back(start);
    decl->line = llvm::SrcMgr.FindLineNumber(place, buffer);
    decl->comment = commentAbove(text, place.getPointer());
    decl->name = def.getName().str();
    if (def.isAnonymous() && decl->kind == Decl::Kind::Rule)
      reportError(*decl, "a rule needs a name, by which diagnostics and flags refer to it");
    else if (def.isAnonymous() && decl->kind == Decl::Kind::Attr)
      decl->name = def.getValueAsString("Name").str();
    if (!def.isAnonymous())
      model_.byName[decl->name] = decl.get();
    if (decl->as<Rule>())
      decl->name = asWritten(decl->name);
    file.decls.push_back(decl.get());
    decls_[&def] = decl.get();
    model_.decls.push_back(std::move(decl));
    if (def.isSubClassOf("Fn") && !def.getValueAsListInit("Steps")->empty())
      declareDefaultCase(*model_.decls.back(), file);
  }

  void declareDefaultCase(const Decl &function, SourceFile &file) {
    auto rule = std::make_unique<Rule>();
    rule->name = asWritten(function.name);
    rule->file = function.file;
    rule->line = function.line;
    rule->places = function.places;
    rule->classes = function.classes;
    rule->isDefault = true;
    file.decls.push_back(defaultCases_[&function] = rule.get());
    model_.decls.push_back(std::move(rule));
  }

  const Sort *sortOf(const Record *def) {
    if (def->isSubClassOf("ListOf"))
      return model_.listOf(sortOf(def->getValueAsDef("Element")));
    if (Decl *decl = decls_.lookup(def); decl && decl->kind == Decl::Kind::Sort)
      return decl->as<Sort>();
    throw Mistake{"`" + def->getName().str() + "` is not a sort"};
  }

  template <class T> const T *link(const Record &def, llvm::StringRef field) {
    const Record *target = def.getValueAsOptionalDef(field);
    return target ? decls_.lookup(target)->as<T>() : nullptr;
  }
  template <class T> std::vector<const T *> links(const Record &def, llvm::StringRef field) {
    std::vector<const T *> found;
    for (const Record *target : def.getValueAsListOfDefs(field))
      found.push_back(decls_.lookup(target)->as<T>());
    return found;
  }
  static std::string text(const Record &def, llvm::StringRef field) {
    return def.getValueAsString(field).str();
  }

  static std::vector<std::string> texts(const Record &def, llvm::StringRef field) {
    std::vector<llvm::StringRef> found = def.getValueAsListOfStrings(field);
    return {found.begin(), found.end()};
  }

  const Decl *declOf(const Record *def) {
    if (def->isSubClassOf("ListOf"))
      return sortOf(def);
    if (const Decl *decl = decls_.lookup(def))
      return decl;
    throw Mistake{"`" + def->getName().str() + "` is not a term, an op or a form"};
  }

  Syntax syntax(const Init *init, llvm::StringRef name = "") {
    Syntax out;
    out.name = name.str();
    if (const auto *dag = dyn_cast<llvm::DagInit>(init)) {
      const auto *head = dyn_cast<llvm::DefInit>(dag->getOperator());
      if (!head)
        throw Mistake{"`" + dag->getAsString() + "` must begin with a term, an op or a form"};
      out.kind = Syntax::Call;
      out.decl = declOf(head->getDef());
      if (dag->getName()) {
        out.outerName = out.name;
        out.name = dag->getNameStr().str();
      }
      for (unsigned i = 0; i < dag->getNumArgs(); ++i)
        out.args.push_back(syntax(dag->getArg(i), dag->getArgNameStr(i)));
    } else if (const auto *def = dyn_cast<llvm::DefInit>(init)) {
      out.kind = Syntax::Name;
      out.decl = declOf(def->getDef());
    } else if (const auto *number = dyn_cast<llvm::IntInit>(init)) {
      out.kind = Syntax::Number;
      out.number = number->getValue();
    } else if (const auto *bit = dyn_cast<llvm::BitInit>(init)) {
      out.kind = Syntax::Number;
      out.number = bit->getValue() ? 1 : 0;
    } else if (const auto *bits = dyn_cast<llvm::BitsInit>(init)) {
      out.kind = Syntax::Number;
      out.number = bits->convertKnownBitsToInt();
    } else if (const auto *string = dyn_cast<llvm::StringInit>(init)) {
      out.kind = Syntax::String;
      out.text = string->getValue().str();
    } else if (const auto *list = dyn_cast<llvm::ListInit>(init)) {
      out.kind = Syntax::List;
      for (const Init *element : *list)
        out.args.push_back(syntax(element));
    } else if (!llvm::isa<llvm::UnsetInit>(init)) {
      throw Mistake{"`" + init->getAsString() + "` has no meaning in a rule"};
    }
    return out;
  }
  Syntax syntaxOf(const Record &def, llvm::StringRef field) {
    return syntax(def.getValueInit(field));
  }
  std::vector<Syntax> ifSet(const Record &def, llvm::StringRef field) {
    return def.isValueUnset(field) ? std::vector<Syntax>{} : std::vector{syntaxOf(def, field)};
  }

  void fill(const Record &def, Decl &decl) {
    switch (decl.kind) {
    case Decl::Kind::Sort:
      return fillSort(def, static_cast<Sort &>(decl));
    case Decl::Kind::Enumerant:
      return fillEnumerant(def, static_cast<Enumerant &>(decl));
    case Decl::Kind::Function:
      return fillFunction(def, static_cast<Function &>(decl));
    case Decl::Kind::Ctor:
      return fillCtor(def, static_cast<Ctor &>(decl));
    case Decl::Kind::Attr:
      return fillAttr(def, static_cast<Attr &>(decl));
    case Decl::Kind::Option:
      return fillOption(def, static_cast<Option &>(decl));
    case Decl::Kind::Dialect:
      return fillDialect(def, static_cast<Dialect &>(decl));
    case Decl::Kind::Trait:
      return fillTrait(def, static_cast<Trait &>(decl));
    case Decl::Kind::Op:
      return fillOp(def, static_cast<Op &>(decl));
    case Decl::Kind::Group:
      static_cast<Group &>(decl).over = links<Group>(def, "Over");
      static_cast<Group &>(decl).anyOrder = def.getValueAsBit("anyOrder");
      static_cast<Group &>(decl).givesWay = def.getValueAsBit("givesWay");
      // A record can name only earlier ones, so these phases are filled already.
      for (const Phase *phase : links<Phase>(def, "joins"))
        const_cast<Phase *>(phase)->groups.push_back(decl.as<Group>());
      return;
    case Decl::Kind::Phase:
      return fillPhase(def, static_cast<Phase &>(decl));
    case Decl::Kind::Rule:
      return fillRule(def, static_cast<Rule &>(decl));
    case Decl::Kind::Form:
      return;
    }
  }

  static void fillSort(const Record &def, Sort &sort) {
    static const std::map<std::string, Sort::Form> builtIn = {
        {"Bool", Sort::Bool},   {"Int", Sort::Int},         {"Float", Sort::Float},
        {"OpName", Sort::Enum}, {"Value", Sort::Node},      {"Region", Sort::Node},
        {"Block", Sort::Node},  {"Nothing", Sort::Nothing}, {"Edge", Sort::Node},
        {"AnySort", Sort::Any}};
    if (auto found = builtIn.find(sort.name); found != builtIn.end())
      sort.form = found->second;
    if (def.isSubClassOf("Enum")) {
      sort.form = Sort::Enum;
      sort.isEnumeration = true;
      sort.mnemonic = text(def, "Mnemonic");
      sort.separator = text(def, "Separator");
      sort.open = def.getValueAsBit("open");
      sort.width = static_cast<int>(def.getValueAsInt("width"));
    }
  }

  void fillEnumerant(const Record &def, Enumerant &enumerant) {
    auto *sort = static_cast<Sort *>(decls_.lookup(def.getValueAsDef("Of")));
    sort->enumerants.push_back(&enumerant);
    enumerant.sort = sort;
    enumerant.spelling = text(def, "Spelling");
    enumerant.value = def.getValueAsInt("Number");
    enumerant.encoding = text(def, "encoding");
    enumerant.availability = text(def, "availability");
  }

  void fillFunction(const Record &def, Function &function) {
    for (const Record *param : def.getValueAsListOfDefs("Params"))
      function.params.push_back(sortOf(param));
    function.result = sortOf(def.getValueAsDef("Result"));
    function.primitive = def.isSubClassOf("Prim");
    function.summary = text(def, "accepts");
    function.partial = def.isSubClassOf("Partial");
    function.builds = def.isSubClassOf("Builds");
    function.view = def.isSubClassOf("View");
    function.cached = def.isSubClassOf("Cached");
    function.hoisted = def.isSubClassOf("Hoisted");
    function.asksOrder = def.isSubClassOf("AsksOrder");
    function.looksAround = def.isSubClassOf("LooksAround");
    function.hook = def.isSubClassOf("Hook");
    function.inHeader = def.isSubClassOf("InHeader");
    if (Rule *rule = defaultCases_.lookup(&function)) {
      rule->match = syntaxOf(def, "Match");
      if (!rule->match.isForm("ins"))
        throw Mistake{
            "a function's own case begins with `(ins ...)`, a pattern for each parameter"};
      rule->match.decl = &function;
      rule->stepSyntax = syntaxOf(def, "Steps").args;
    }
  }

  void fillCtor(const Record &def, Ctor &ctor) {
    ctor.result = sortOf(def.getValueAsDef("Result"));
    ctor.mnemonic = text(def, "mnemonic");
    ctor.format = text(def, "format");
    ctor.verifySyntax = syntaxOf(def, "verify").args;
    if (ctor.result->form != Sort::Term)
      throw Mistake{"a constructor cannot make a " + ctor.result->name};
    for (const Syntax &field : syntaxOf(def, "Fields").args) {
      const Sort *sort = field.decl ? field.decl->as<Sort>() : nullptr;
      if (!sort || field.name.empty())
        throw Mistake{"a field is written `Sort:$name`, not `" + field.str() + "`"};
      ctor.fields.push_back(sort);
      ctor.fieldNames.push_back(field.name);
    }
  }

  void fillAttr(const Record &def, Attr &attr) {
    attr.key = text(def, "Name");
    attr.storage = text(def, "Storage");
    attr.holds = sortOf(def.getValueAsDef("Holds"));
    attr.width = static_cast<int>(def.getValueAsInt("width"));
    attr.fallback = def.getValueAsInt("fallback");
    attr.pins = def.getValueAsInt("pins");
    attr.required = def.getValueAsBit("required");
    attr.inherent = def.getValueAsBit("inherent");
  }

  void fillOption(const Record &def, Option &option) {
    option.key = link<Attr>(def, "Key");
    option.byDefault = def.getValueAsInt("Default");
    option.summary = text(def, "Summary");
  }

  void fillDialect(const Record &def, Dialect &dialect) {
    dialect.prefix = text(def, "Name");
    dialect.directives = texts(def, "directives");
    dialect.intConstant = link<Function>(def, "intConstant");
    dialect.floatConstant = link<Function>(def, "floatConstant");
  }

  /// The engine knows only the bits of built-in traits, so another that is taken can move.
  void fillTrait(const Record &def, Trait &trait) {
    constexpr int kBits = 30;
    int64_t bit = def.getValueAsInt("Bit");
    if (bit < 0 || bit >= kBits || (traitBits_ >> bit & 1) != 0)
      bit = std::countr_one(traitBits_);
    if (bit >= kBits)
      throw Mistake{"a rule set has at most " + std::to_string(kBits) + " traits"};
    traitBits_ |= trait.mask = 1U << bit;
  }

  static Slot slotOf(Syntax written, Slot::Role role) {
    Slot slot;
    slot.role = role;
    slot.name = written.outerName.empty() ? written.name : written.outerName;
    written.name = written.outerName.empty() ? "" : written.name;
    written.outerName.clear();
    if (written.isForm("Variadic") || written.isForm("Optional")) {
      slot.arity = written.isForm("Variadic") ? Slot::Variadic : Slot::Optional;
      written = written.args.empty() ? Syntax{} : Syntax(written.args[0]);
    }
    if (written.decl && written.decl->kind == Decl::Kind::Sort && role == Slot::Operand) {
      if (written.decl->name != "Edge" && written.decl->name != "Region")
        throw Mistake{"an operand is a pattern for its type, `Edge` or `Region`, not `" +
                      written.decl->name + "`"};
      slot.role = written.decl->name == "Edge" ? Slot::Successor : Slot::Region;
      written = {};
    }
    slot.pattern = std::move(written);
    return slot;
  }

  void fillOp(const Record &def, Op &op) {
    op.dialect = link<Dialect>(def, "Of");
    op.mnemonic = text(def, "Name");
    op.format = text(def, "format");
    op.resultNames = texts(def, "resultNames");
    op.parents = texts(def, "parents");
    op.terminators = texts(def, "terminators");
    op.defaultDialect = text(def, "defaultDialect");
    op.genericWithOtherAttrs = def.getValueAsBit("genericWithOtherAttrs");
    op.keepsEmptyMasks = def.getValueAsBit("keepsEmptyMasks");
    op.encoding = text(def, "encoding");
    op.availability = text(def, "availability");
    op.opcode = def.getValueAsInt("opcode");
    op.bridge = def.isSubClassOf("Bridge");
    op.attrs = links<Attr>(def, "Attrs");
    for (const Trait *trait : links<Trait>(def, "Traits"))
      op.traits |= trait->mask;
    for (Syntax &operand : syntaxOf(def, "Operands").args)
      op.slots.push_back(slotOf(std::move(operand), Slot::Operand));
    for (Syntax &result : syntaxOf(def, "Results").args)
      op.slots.push_back(slotOf(std::move(result), Slot::Result));
    op.verifySyntax = syntaxOf(def, "verify").args;
    op.meansSyntax = ifSet(def, "means");
    op.undefinedSyntax = ifSet(def, "undefined");
    op.poisonSyntax = ifSet(def, "poison");
  }

  void fillPhase(const Record &def, Phase &phase) {
    phase.groups = links<Group>(def, "Groups");
    phase.helpers = links<Group>(def, "helpers");
    phase.options = links<Option>(def, "options");
    phase.targets = links<Dialect>(def, "targets");
    for (llvm::StringRef name : def.getValueAsListOfStrings("illegal"))
      phase.illegal.push_back(name.str());
    phase.flag = text(def, "flag");
    phase.summary = text(def, "summary");
    phase.types = link<Function>(def, "types");
    phase.admits = link<Function>(def, "admits");
    phase.scope = link<Function>(def, "scope");
    phase.cases = links<Group>(def, "cases");
    phase.keeps = link<Function>(def, "keeps");
    phase.fixedBlock = link<Function>(def, "fixedBlock");
    phase.once = phase.types || def.getValueAsBit("once");
    phase.numbers = def.isValueUnset("numbers") ? !phase.once : def.getValueAsBit("numbers");
    phase.sparse = def.getValueAsBit("sparse");
    phase.total = def.getValueAsBit("total");
    phase.hoists = def.getValueAsBit("hoists");
    phase.cleans = def.getValueAsBit("cleans");
    phase.convertsBlocks = def.getValueAsBit("convertsBlocks");
  }

  void fillRule(const Record &def, Rule &rule) {
    rule.match = syntaxOf(def, "Match");
    rule.stepSyntax = syntaxOf(def, "Steps").args;
    rule.over = links<Rule>(def, "Over");
    rule.under = links<Rule>(def, "under");
    rule.group = link<Group>(def, "group");
  }

  void number() {
    unsigned atoms = kFirstAtom, ops = kFirstOp, hooks = 0, groups = 0, phases = 0;
    std::map<std::string, unsigned> names;
    for (const auto &file : model_.files) {
      for (unsigned *next : {&atoms, &ops, &hooks})
        *next = llvm::alignTo(*next, kIdBlock);
      for (const Decl *constant : file->decls) {
        auto *decl = const_cast<Decl *>(constant);
        if (const auto *attr = decl->as<Attr>()) {
          auto [name, isNew] = names.try_emplace(attr->key, atoms);
          atoms += isNew ? 1 : 0;
          decl->id = name->second;
        } else if (decl->as<Ctor>() || (decl->as<Sort>() && decl->as<Sort>()->isEnumeration)) {
          decl->id = atoms++;
        } else if (decl->as<Op>()) {
          decl->id = ops++;
        } else if (decl->as<Group>()) {
          decl->id = groups++;
        } else if (decl->as<Function>() && decl->as<Function>()->hook) {
          decl->id = hooks++;
        }
      }
    }
    for (Phase *phase : model_.all<Phase>())
      phase->id = phases++;
    model_.atomCount = atoms;
    model_.opCount = ops;
    model_.hookCount = hooks;
  }

  const llvm::RecordKeeper &records_;
  Model &model_;
  llvm::DenseMap<const Record *, Decl *> decls_;
  llvm::DenseMap<const Decl *, Rule *> defaultCases_;
  std::vector<std::string> stems_;
  uint32_t traitBits_ = 0;
  std::map<std::string, SourceFile *> files_;
};

} // namespace

void load(const llvm::RecordKeeper &records, Model &model) { Loader(records, model).run(); }

} // namespace spirule::gen
