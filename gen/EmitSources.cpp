// For each .td file, a source file of its matchers; and the tables that make up the RuleSet.
// A source file names only what it uses, so that an edit to one .td file rebuilds little else.
#include "EmitMatcher.h"
#include "Formula.h"
#include "Stages.h"
#include "TextForms.h"

#include <algorithm>

namespace spirule::gen {
namespace {

using cpp::quoted;
using std::to_string;

constexpr uint32_t kConstantLike = 1U << 4, kSameTypeAsFirst = 1U << 30, kSegmented = 1U << 31;

/// Constant arrays, each written once however many records refer to it.
class Arrays {
public:
  std::string span(const std::string &type, const std::vector<std::string> &items) {
    if (items.empty())
      return "{}";
    std::string contents = "{\n    " + joined(items, ",\n    ") + "}";
    auto [entry, isNew] = names_.emplace(type + contents, "k" + to_string(names_.size()));
    if (isNew)
      code += type + " const " + entry->second + "[] = " + contents + ";\n";
    return "{" + entry->second + ", " + to_string(items.size()) + "}";
  }

  std::string code;

private:
  std::map<std::string, std::string> names_;
};

template <class Items, class Show> std::vector<std::string> shown(const Items &items, Show show) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const auto &item : items)
    texts.push_back(show(item));
  return texts;
}

std::string flag(bool set) { return set ? "true" : "false"; }

std::string traitsOf(const Op &op) {
  return to_string(op.traits | (op.sameTypeAsFirst ? kSameTypeAsFirst : 0) |
                   (op.segmented() ? kSegmented : 0)) +
         "U";
}

bool isOwnOperand(const Expr *expr) {
  if (expr->kind != Expr::SlotOf || expr->args[0]->kind != Expr::Parameter)
    return false;
  const Slot &slot = expr->decl->as<Op>()->slots[expr->number];
  return slot.role == Slot::Operand && slot.arity == Slot::One;
}

bool asksForConstantOrTwins(const Test &test) {
  const Expr *subject = test.subject;
  if (test.negated || subject->args.empty() || !std::ranges::all_of(subject->args, isOwnOperand))
    return false;
  if (subject->kind == Expr::Equal)
    return subject->args[0] != subject->args[1];
  return subject->kind == Expr::KindOf && std::ranges::all_of(test.values, [](const Expr *kind) {
           return kind->decl && (kind->decl->as<Op>()->traits & kConstantLike) != 0;
         });
}

class SourceEmitter {
public:
  SourceEmitter(const Model &model, const std::string &ruleSetName, Outputs &outputs)
      : model_(model), ruleSetName_(ruleSetName), outputs_(outputs) {}

  void run() {
    // A head's code goes with its first rule, since that is the file being edited.
    std::map<const Decl *, const SourceFile *> homes;
    std::map<const SourceFile *, std::vector<const Decl *>> heads;
    for (const Rule *rule : model_.all<Rule>())
      if (homes.emplace(rule->head, rule->file).second)
        heads[rule->file->compiledWith].push_back(rule->head);
    for (const Function *function : model_.all<Function>())
      if (!function->primitive && !homes.count(function))
        heads[function->file->compiledWith].push_back(function);
    for (const auto &file : model_.files)
      if (file->compiledWith == file.get())
        emitFile(*file, heads[file.get()]);
    emitAtoms();
    emitOps();
    SourceText syntax = emitSyntaxTable(model_);
    write("SyntaxTable", "the rule set", syntax.preamble, syntax.code);
    emitRuleSet();
  }

private:
  void write(const std::string &stem, const std::string &from,
             const std::set<std::string> &preamble, const std::string &code) {
    std::string text = cpp::banner(from);
    if (!code.empty()) {
      text += "#include \"spirule/rewrite/Primitives.h\"\n";
      for (const std::string &line : preamble)
        if (line.starts_with("#include"))
          text += line + "\n";
      text += "\nnamespace spirule {\n";
      for (const std::string &line : preamble)
        if (line.starts_with("namespace "))
          text += line + "\n";
      text += "namespace " + ruleSetName_ + "Impl {\n";
      for (const std::string &line : preamble)
        if (!line.starts_with("namespace ") && !line.starts_with("#include"))
          text += line + "\n";
      text += "\n" + code + "}\n}\n";
    }
    outputs_[stem + ".cpp"] = text;
  }

  void emitFile(const SourceFile &file, const std::vector<const Decl *> &heads) {
    SourceText source;
    source.firstRule = "kFirstRuleOf_" + cpp::identifier(file.stem);
    for (const auto &part : model_.files)
      for (size_t i = 0; part->compiledWith == &file && i < part->decls.size(); ++i)
        if (const auto *op = part->decls[i]->as<Op>())
          opFunctions_[op] = emitOpFunctions(*op, source);
    for (const Decl *head : heads)
      emitMatcher(model_, *head, source);
    if (!source.rules.empty()) {
      source.preamble.insert("extern const uint32_t " + source.firstRule + ";");
      firstRules_ +=
          "extern const uint32_t " + source.firstRule + " = " + to_string(rules_.size()) + ";\n";
      rules_.insert(rules_.end(), source.rules.begin(), source.rules.end());
    }
    write(file.stem, file.stem + ".td", source.preamble, source.code);
  }

  static std::string enumName(const Sort &sort) { return "kEnum_" + cpp::identifier(sort.name); }

  static std::string attrInfo(const Attr &attr, int64_t fallback, std::set<std::string> &preamble) {
    std::string enumeration = "nullptr";
    if (attr.holds->isEnumeration) {
      preamble.insert("extern const EnumInfo " + enumName(*attr.holds) + ";");
      enumeration = "&" + enumName(*attr.holds);
    }
    return "{" +
           joined({quoted(attr.key), "Str{" + to_string(attr.id) + "}", "Storage::" + attr.storage,
                   to_string(attr.storage == "Bool" ? 1 : attr.width), flag(attr.required),
                   flag(attr.inherent), cpp::number(fallback), enumeration,
                   cpp::number(attr.pins)}) +
           "}";
  }

  static char fieldLetter(const Sort *sort) {
    const Sort *item = sort->element ? sort->element : sort;
    size_t index = item->form == Sort::Term ? 0 : item->form == Sort::Float ? 1 : 2;
    return (sort->element ? "TFI" : "tfi")[index];
  }

  void emitAtoms() {
    Arrays arrays;
    std::vector<std::string> atoms(model_.atomCount, "{}");
    for (const Ctor *ctor : model_.all<Ctor>()) {
      std::string letters;
      for (const Sort *field : ctor->fields)
        letters += fieldLetter(field);
      atoms[ctor->id] = "{AtomInfo::Ctor, " + quoted(ctor->name) + ", " + quoted(letters) + "}";
    }
    for (const Attr *attr : model_.all<Attr>())
      atoms[attr->id] = "{AtomInfo::Name, " + quoted(attr->key) + "}";
    for (const Sort *sort : model_.all<Sort>()) {
      if (!sort->isEnumeration)
        continue;
      std::string enumerants =
          arrays.span("EnumerantInfo", shown(sort->enumerants, [](const Enumerant *item) {
                        return "{" +
                               joined({quoted(item->spelling), cpp::number(item->value),
                                       quoted(item->encoding), quoted(item->availability)}) +
                               "}";
                      }));
      arrays.code += "extern const EnumInfo " + enumName(*sort) + " = {" +
                     joined({quoted(sort->name), quoted(sort->mnemonic), quoted(sort->separator),
                             to_string(sort->id), to_string(sort->width), enumerants}) +
                     "};\n";
      atoms[sort->id] =
          "{AtomInfo::Enum, " + quoted(sort->name) + ", \"\", &" + enumName(*sort) + "}";
    }
    write("AtomTable", "the rule set", {},
          arrays.code + "extern const AtomInfo kAtoms[] = {\n    " + joined(atoms, ",\n    ") +
              "};\n");
  }

  void emitOps() {
    Arrays arrays;
    std::set<std::string> preamble;
    std::vector<std::string> infos(model_.opCount, "{}");
    std::vector<Op *> ops = model_.all<Op>();
    for (const Op *op : ops) {
      auto slots = [&](Slot::Role role) {
        return arrays.span("SlotInfo", shown(op->slotsOf(role), [](const Slot *slot) {
                             static const char *const arities[] = {"One", "Optional", "Variadic"};
                             return "{" + quoted(slot->name) + ", Arity::" + arities[slot->arity] +
                                    "}";
                           }));
      };
      const OpFunctions &functions = opFunctions_.at(op);
      auto declare = [&](const char *result, const std::string &name, const char *params) {
        if (name != "nullptr")
          preamble.insert(result + name + "(Rewriter &, Op" + params + ");");
        return name;
      };
      infos[op->id] =
          "{" +
          joined({quoted(op->mnemonic), quoted(op->dialect->prefix), traitsOf(*op),
                  slots(Slot::Operand), slots(Slot::Result), slots(Slot::Successor),
                  slots(Slot::Region),
                  arrays.span("AttrInfo", shown(op->attrs,
                                                [&](const Attr *attr) {
                                                  return attrInfo(*attr, attr->fallback, preamble);
                                                })),
                  quoted(op->format), to_string(op->opcode), quoted(op->encoding),
                  quoted(op->availability), declare("const char *", functions.verify, ""),
                  declare("bool ", functions.infer, ", Type &"),
                  declare("bool ", functions.evaluate, ", const Int *, Int, Int, Int &"),
                  quoted(formulaOf(*op))}) +
          "}";
    }
    std::sort(ops.begin(), ops.end(),
              [](const Op *a, const Op *b) { return a->mnemonic < b->mnemonic; });
    write("OpTable", "the rule set", preamble,
          arrays.code + "extern const OpInfo kOps[] = {\n    " + joined(infos, ",\n    ") +
              "};\nextern const OpKind kOpsByName[] = {" +
              joined(shown(ops, [](const Op *op) { return to_string(op->id); })) + "};\n");
  }

  std::string reference(const Decl *head, std::set<std::string> &preamble) const {
    if (!head || (!head->as<Function>() && model_.rules(head).empty()))
      return "nullptr";
    if (const auto *function = head->as<Function>())
      return cpp::callee(*function, preamble);
    std::string name = cpp::functionName(*head);
    preamble.insert("bool " + name + "(Rewriter &, Op);");
    return name;
  }

  /// Phases that see the same cases of functions get one number, from 1.
  size_t viewOf(const Phase &phase) {
    std::set<const Group *> seen;
    for (const Rule *rule : rules_)
      if (rule->group && rule->head->as<Function>() && phase.includes(rule->group))
        seen.insert(rule->group);
    size_t view = views_.emplace(seen, views_.size() + 1).first->second;
    if (view > UINT8_MAX)
      reportError(phase,
                  "at most 255 phases can differ in the cases of functions that they select");
    return view;
  }

  std::string phaseInfo(const Phase &phase, Arrays &arrays, std::set<std::string> &preamble) {
    auto groups = [&](const std::vector<const Group *> &listed) {
      return arrays.span("int32_t",
                         shown(listed, [](const Group *group) { return to_string(group->id); }));
    };
    return "{" +
           joined({quoted(phase.name),
                   quoted(phase.flag),
                   quoted(phase.summary),
                   groups(phase.groups),
                   groups(phase.helpers),
                   groups(phase.cases),
                   arrays.span("const char *", shown(phase.targets,
                                                     [](const Dialect *dialect) {
                                                       return quoted(dialect->prefix);
                                                     })),
                   arrays.span("const char *", shown(phase.illegal, quoted)),
                   arrays.span("OptionInfo", shown(phase.options,
                                                   [&](const Option *option) {
                                                     return "{" +
                                                            attrInfo(*option->key,
                                                                     option->byDefault, preamble) +
                                                            ", " + quoted(option->summary) + "}";
                                                   })),
                   reference(phase.types, preamble),
                   reference(phase.admits, preamble),
                   reference(phase.scope, preamble),
                   reference(phase.keeps, preamble),
                   reference(phase.fixedBlock, preamble),
                   flag(phase.once),
                   flag(phase.numbers),
                   flag(phase.sparse),
                   to_string(viewOf(phase)),
                   flag(phase.total),
                   flag(phase.hoists),
                   flag(phase.cleans),
                   flag(phase.convertsBlocks),
                   flag(!phase.file->builtIn)}) +
           "}";
  }

  /// The fields `rewrites` and `firstRewrites`.
  std::string rewrites(Arrays &arrays) const {
    std::vector<std::vector<std::string>> byOp(model_.opCount);
    for (size_t i = 0; i < rules_.size(); ++i)
      if (const Rule &rule = *rules_[i]; !rule.head->as<Function>())
        byOp[rule.head->as<Op>() ? rule.head->id : 0].push_back(
            "{" + (rule.group ? to_string(rule.group->id) : "-1") + ", " + to_string(i) +
            (std::ranges::any_of(rule.tests, asksForConstantOrTwins) ? ", 1}" : ", 0}"));
    std::vector<std::string> all, firsts = {"0"};
    for (const std::vector<std::string> &ofOne : byOp) {
      all.insert(all.end(), ofOne.begin(), ofOne.end());
      firsts.push_back(to_string(all.size()));
    }
    std::string list = arrays.span("RewriteInfo", all);
    return list + ", " + arrays.span("uint32_t", firsts);
  }

  void emitRuleSet() {
    Arrays arrays;
    std::set<std::string> preamble = {
        "#include \"spirule/text/TermText.h\"", "extern const AtomInfo kAtoms[];",
        "extern const OpInfo kOps[];", "extern const OpKind kOpsByName[];",
        "extern const text::SyntaxTable kSyntax;"};
    std::vector<std::string> matchers(model_.opCount, "nullptr"),
        hooks(model_.hookCount, "nullptr");
    std::vector<std::string> traits, traitsOfOps(model_.opCount, "0");
    unsigned bridge = 0;
    for (const Op *op : model_.all<Op>()) {
      matchers[op->id] = reference(op, preamble);
      traitsOfOps[op->id] = traitsOf(*op);
      bridge = op->bridge ? op->id : bridge;
    }
    for (const Trait *trait : model_.all<Trait>())
      if (!model_.rules(trait).empty())
        traits.push_back("{" + to_string(trait->mask) + "U, " + reference(trait, preamble) + "}");
    for (const Function *function : model_.all<Function>())
      if (function->hook)
        hooks[function->id] =
            "reinterpret_cast<HookFunction>(" + reference(function, preamble) + ")";
    std::vector<std::string> rules = shown(rules_, [](const Rule *rule) {
      const auto *trait = rule->head->as<Trait>();
      return "{" +
             joined({quoted(rule->name), quoted(rule->file->stem + ".td"), to_string(rule->line),
                     rule->group ? to_string(rule->group->id) : "-1",
                     to_string(rule->head->as<Op>() ? rule->head->id : 0),
                     to_string(trait ? trait->mask : 0) + "U", flag(!rule->file->builtIn)}) +
             "}";
    });
    std::vector<std::string> fields = {
        "{kOps, " + to_string(model_.opCount) + "}",
        arrays.span("uint32_t", traitsOfOps),
        arrays.span("Matcher", matchers),
        "{kOpsByName, " + to_string(model_.all<Op>().size()) + "}",
        "{kAtoms, " + to_string(model_.atomCount) + "}",
        arrays.span("HookFunction", hooks),
        arrays.span("RuleInfo", rules),
        arrays.span("const char *", shown(model_.all<Group>(),
                                          [](const Group *group) { return quoted(group->name); })),
        arrays.span("PhaseInfo",
                    shown(model_.all<Phase>(),
                          [&](const Phase *phase) { return phaseInfo(*phase, arrays, preamble); })),
        to_string(bridge),
        arrays.span("TraitMatcher", traits),
        rewrites(arrays),
        "toString",
        "&kSyntax"};
    write("RuleSet", "the rule set", preamble,
          firstRules_ + arrays.code + "constexpr RuleSet kRuleSet = {\n    " +
              joined(fields, ",\n    ") + "};\n");
    outputs_["RuleSet.cpp"] += "\nnamespace spirule {\nconst RuleSet &" + ruleSetName_ +
                               "() { return " + ruleSetName_ + "Impl::kRuleSet; }\n}\n";
  }

  const Model &model_;
  const std::string &ruleSetName_;
  Outputs &outputs_;
  std::map<const Op *, OpFunctions> opFunctions_;
  std::vector<const Rule *> rules_;
  std::string firstRules_;
  std::map<std::set<const Group *>, size_t> views_;
};

} // namespace

void emitSources(const Model &model, const std::string &ruleSetName, Outputs &outputs) {
  SourceEmitter(model, ruleSetName, outputs).run();
}

} // namespace spirule::gen
