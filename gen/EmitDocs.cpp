// Markdown from the declarations and their comments.
#include "Stages.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>

namespace spirule::gen {
namespace {

/// Text that stays in its table cell and opens no tag. Code spans are kept.
std::string prose(std::string_view text) {
  bool balanced = std::count(text.begin(), text.end(), '`') % 2 == 0, inCode = false;
  std::string safe;
  for (char c : text) {
    inCode ^= c == '`' && balanced;
    bool special = std::string_view("<>[]*_&\\#").find(c) != std::string_view::npos;
    if (c == '|' || (c == '`' && !balanced) || (special && !inCode))
      safe += '\\';
    safe += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return safe;
}

std::string code(std::string text) {
  std::replace(text.begin(), text.end(), '`', '\'');
  return prose("`" + text + "`");
}

class Table {
public:
  explicit Table(std::vector<std::string> columns) : columns_(std::move(columns)) {}
  void add(const std::vector<std::string> &cells) { rows_ += "| " + joined(cells, " | ") + " |\n"; }
  std::string str() const {
    if (rows_.empty())
      return "";
    return "\n| " + joined(columns_, " | ") + " |\n|" +
           joined(std::vector<std::string>(columns_.size(), "---"), "|") + "|\n" + rows_;
  }

private:
  std::vector<std::string> columns_;
  std::string rows_;
};

std::string sortNames(const std::vector<const Sort *> &sorts) {
  std::vector<std::string> names;
  names.reserve(sorts.size());
  for (const Sort *sort : sorts)
    names.push_back(sort->name);
  return "(" + joined(names) + ")";
}

template <class T> std::string namesOf(const std::vector<const T *> &decls) {
  std::vector<std::string> names;
  names.reserve(decls.size());
  for (const T *decl : decls)
    names.push_back(code(decl->name));
  return joined(names);
}

/// With the constraint on each operand and result.
std::string signatureOf(const Op &op) {
  std::vector<std::string> sides[2];
  for (const Slot &slot : op.slots) {
    Syntax constraint = slot.pattern;
    constraint.name.clear();
    sides[slot.role == Slot::Result ? 1 : 0].push_back(slot.name +
                                                       (slot.arity == Slot::One        ? ""
                                                        : slot.arity == Slot::Optional ? "?"
                                                                                       : "...") +
                                                       (slot.role == Slot::Region      ? ": Region"
                                                        : slot.role == Slot::Successor ? ": Edge"
                                                        : constraint.kind == Syntax::Wild
                                                            ? ""
                                                            : ": " + constraint.str()));
  }
  for (const Attr *attr : op.attrs)
    sides[0].push_back("(" + attr->name + ")");
  return "(" + joined(sides[0]) + ") -> (" + joined(sides[1]) + ")";
}

/// Its traits, and the guards that a well-formed one passes.
std::string propertiesOf(const Op &op, const std::vector<Trait *> &traits) {
  std::vector<std::string> parts;
  for (const Trait *trait : traits)
    if ((op.traits & trait->mask) != 0)
      parts.push_back(trait->name);
  for (const Syntax &guard : op.verifySyntax)
    parts.push_back(code(guard.str()));
  return joined(parts);
}

std::string fieldsOf(const Ctor &ctor) {
  std::vector<std::string> fields;
  fields.reserve(ctor.fields.size());
  for (size_t i = 0; i < ctor.fields.size(); ++i)
    fields.push_back(ctor.fields[i]->name + " " + ctor.fieldNames[i]);
  return "(" + joined(fields) + ")";
}

/// How far a statement of TableGen goes: to its `;`, or to the end of its body.
size_t statementLength(llvm::StringRef text) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    char c = text[at];
    if (text.substr(at).starts_with("//"))
      at = std::min(text.find('\n', at), text.size());
    else if (c == '"')
      while (++at < text.size() && text[at] != '"')
        at += text[at] == '\\' ? 1 : 0;
    depth += c == '{' ? 1 : c == '}' ? -1 : 0;
    if (depth == 0 && (c == ';' || c == '}'))
      return at + 1;
  }
  return text.size();
}

/// Classes and named patterns leave no record, so they are quoted, each with its comment.
std::string classesOf(llvm::StringRef text) {
  std::string quoted, comment;
  while (!text.empty()) {
    if (llvm::StringRef word = text.split(' ').first;
        word == "class" || word == "multiclass" || word == "defvar")
      quoted += comment + text.take_front(statementLength(text)).str() + "\n";
    auto [line, rest] = text.split('\n');
    comment = line.starts_with("// ") ? comment + line.str() + "\n" : "";
    text = rest;
  }
  return quoted.empty() ? "" : "\n```tablegen\n" + quoted + "```\n";
}

std::string kindOf(const Function &function) {
  return std::string(function.partial ? "partial " : "") +
         (function.primitive ? "primitive"
          : function.builds  ? "builder"
                             : "function") +
         (function.view ? ", view" : "");
}

std::string section(const SourceFile &file, const std::vector<Trait *> &traits) {
  Table ops({"op", "record", "signature", "traits and constraints", ""});
  Table terms({"term", "kind", "signature", ""}), rules({"rule", "matches", "group", ""});
  Table enumerants({"enumerant", "spelt", "value", "needs", ""});
  Table phases({"phase", "pass", "groups", ""});
  for (const Decl *decl : file.decls) {
    std::string name = code(decl->name), comment = prose(decl->comment);
    if (const auto *op = decl->as<Op>())
      ops.add(
          {code(op->mnemonic), name, code(signatureOf(*op)), propertiesOf(*op, traits), comment});
    else if (const auto *function = decl->as<Function>())
      terms.add({name, kindOf(*function),
                 code(sortNames(function->params) + " -> " + function->result->name), comment});
    else if (const auto *ctor = decl->as<Ctor>())
      terms.add(
          {name, "constructor", code(fieldsOf(*ctor) + " -> " + ctor->result->name), comment});
    else if (const auto *option = decl->as<Option>())
      terms.add({name, "option", code(option->key->key), prose(option->summary)});
    else if (const auto *attr = decl->as<Attr>())
      terms.add({name, attr->required ? "required attribute" : "attribute",
                 code(attr->key + ": " + attr->holds->name), comment});
    else if (const auto *sort = decl->as<Sort>())
      terms.add({name, sort->isEnumeration ? "enumeration" : "sort",
                 sort->mnemonic.empty() ? "" : code("#" + sort->mnemonic), comment});
    else if (const auto *group = decl->as<Group>())
      terms.add(
          {name, "group", group->over.empty() ? "" : "over " + namesOf(group->over), comment});
    else if (decl->as<Trait>() || decl->as<Dialect>())
      terms.add({name, decl->as<Trait>() ? "trait" : "dialect", "", comment});
    else if (const auto *item = decl->as<Enumerant>())
      enumerants.add({name, code(item->spelling), std::to_string(item->value),
                      prose(item->availability), comment});
    else if (const auto *phase = decl->as<Phase>())
      phases.add({name, phase->flag.empty() ? "" : code("--" + phase->flag), namesOf(phase->groups),
                  comment.empty() ? prose(phase->summary) : comment});
    else if (const auto *rule = decl->as<Rule>(); rule && !rule->isDefault)
      rules.add(
          {name, code(rule->match.str()), rule->group ? prose(rule->group->name) : "", comment});
  }
  std::string parts = ops.str() + terms.str() + enumerants.str() + classesOf(file.text) +
                      rules.str() + phases.str();
  return parts.empty() ? "" : "\n## " + prose(file.stem) + ".td\n" + parts;
}

/// The reason of a rule that only refuses; else null.
const std::string *refusal(const Rule &rule) {
  const Expr *last = rule.steps.back().expr;
  bool refuses = last->kind == Expr::Call && last->decl->name == "Refuse";
  return refuses ? &last->args[0]->text : nullptr;
}

} // namespace

std::string emitReference(const Model &model) {
  std::string text = "# Ops, terms and rules\n\nGenerated by `spirule-tblgen --gen-docs`. Under "
                     "each file stand its "
                     "ops, terms, enumerants, classes and named patterns, rules and phases.\n";
  std::vector<Trait *> traits = model.all<Trait>();
  for (const auto &file : model.files)
    text += section(*file, traits);
  return text;
}

std::string emitSupportedOps(const Model &model, const Phase &phase) {
  struct Support {
    std::vector<std::string> lowered;
    std::map<std::string, std::vector<std::string>> refused;
  };
  std::map<std::string, Support> dialects;
  std::vector<Op *> ops = model.all<Op>();
  std::sort(ops.begin(), ops.end(),
            [](const Op *a, const Op *b) { return a->mnemonic < b->mnemonic; });
  for (const Op *op : ops) {
    if (std::find(phase.targets.begin(), phase.targets.end(), op->dialect) != phase.targets.end())
      continue;
    const std::string *reason = nullptr;
    bool lowered = false;
    for (const Rule *rule : model.rules(op))
      if (phase.selects(rule->group)) {
        lowered |= !refusal(*rule);
        reason = refusal(*rule) ? refusal(*rule) : reason;
      }
    std::string name = code(op->mnemonic.substr(op->dialect->prefix.size() + 1));
    if (lowered)
      dialects[op->dialect->prefix].lowered.push_back(name);
    else if (reason)
      dialects[op->dialect->prefix].refused[*reason].push_back(name);
  }

  std::string text =
      "# Supported ops\n\nGenerated from the rules by `spirule-tblgen --gen-docs --phase=" +
      phase.name + "`. A terminator that only yields goes with its op.\n";
  for (const auto &[dialect, support] : dialects) {
    text += "\n## " + prose(dialect) + "\n";
    if (!support.lowered.empty())
      text += "\n" + joined(support.lowered) + "\n";
    Table refused({"refused", "why"});
    for (const auto &[reason, names] : support.refused)
      refused.add({joined(names), prose(reason)});
    text += refused.str();
  }
  return text;
}

} // namespace spirule::gen
