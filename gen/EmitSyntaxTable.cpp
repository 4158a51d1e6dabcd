// The table from which the parser, the printer and the verifier learn a rule set's dialects.
#include "CodeWriter.h"
#include "TextForms.h"

#include <algorithm>

namespace spirule::gen {
namespace {

using cpp::quoted;
using std::to_string;

class TableWriter {
public:
  explicit TableWriter(const Model &model) : model_(model) {
    for (const Op *op : model.all<Op>())
      ops_[op->mnemonic] = op;
    for (const Op *op : model.all<Op>())
      for (const std::string &name : op->terminators)
        ended_[name].insert(op->mnemonic);
  }

  SourceText run() {
    source_.preamble.insert("#include \"spirule/text/SyntaxTable.h\"");
    std::set<std::string> directives, dialects;
    std::vector<std::string> terms, open, rows = {"{}"}, rowOf(model_.opCount, "0");
    for (const auto &decl : model_.decls)
      for (const std::string &line : directivesOf(*decl))
        source_.preamble.insert("namespace text { " + line + " }");
    for (const Op *op : model_.all<Op>()) {
      for (const FormatElement &element : formatOf(*op).elements)
        if (std::string name(element.text); element.kind == FormatElement::Custom)
          directives.insert("{" + quoted(name) + ", text::parse" + name + ", text::print" + name +
                            "}");
      std::string row = detailsOf(*op);
      auto known = std::ranges::find(rows, row);
      rowOf[op->id] = to_string(known - rows.begin());
      if (known == rows.end())
        rows.push_back(row);
    }
    for (const Ctor *ctor : model_.all<Ctor>())
      if (!ctor->mnemonic.empty())
        terms.push_back(termSyntax(*ctor));
    for (const Dialect *dialect : model_.all<Dialect>())
      dialects.insert(quoted(dialect->prefix));
    for (const Sort *sort : model_.all<Sort>())
      if (sort->open)
        open.push_back(to_string(sort->id));
    std::string compatibility = "nullptr";
    if (!model_.compatibility.empty()) {
      source_.preamble.insert("namespace text { extern const Compatibility " +
                              model_.compatibility + "; }");
      compatibility = "&text::" + model_.compatibility;
    }
    std::string fields =
        joined({array("text::Directive", {directives.begin(), directives.end()}),
                array("text::TermSyntax", terms), array("text::OpDetails", rows),
                array("uint16_t", rowOf), array("const char *", {dialects.begin(), dialects.end()}),
                array("uint32_t", open), compatibility});
    source_.code += "extern constinit const text::SyntaxTable kSyntax = {" + fields + "};\n";
    return std::move(source_);
  }

private:
  /// Defines what `declaration` makes of a name, unless the same text has one already.
  template <class Declare> std::string shared(const std::string &text, Declare declaration) {
    auto [entry, isNew] = source_.helpers.emplace(text, "k" + to_string(source_.helpers.size()));
    if (isNew)
      source_.code += declaration(entry->second);
    return entry->second;
  }

  std::string array(const std::string &type, const std::vector<std::string> &items) {
    if (items.empty())
      return "{}";
    std::string contents = joined(items, type.starts_with("text::") ? ",\n    " : ", ");
    return shared(type + contents,
                  [&](const std::string &name) {
                    return type + " const " + name + "Table[] = {" + contents + "};\n";
                  }) +
           "Table";
  }

  std::string checker(const std::vector<Test> &tests, const std::string &parameters) {
    if (tests.empty())
      return "nullptr";
    CodeWriter out(source_.preamble);
    out.line("const char *constraint = nullptr;");
    std::string label = out.guarded([&] {
      out.open("");
      for (const Test &test : tests) {
        out.line("constraint = " + quoted(test.text) + ";");
        out.failUnless("(" + out.holds(test) + ")");
      }
      out.line("return nullptr;");
      out.close();
    });
    out.line(label + ": return constraint;");
    std::string code = "Check(Rewriter &rw, " + parameters + ") {\n" + out.take() + "}\n\n";
    return shared(code, [&](const std::string &name) { return "const char *" + name + code; }) +
           "Check";
  }

  std::string kinds(const auto &names) {
    std::vector<std::string> ids;
    for (const std::string &name : names)
      ids.push_back(name.empty() ? "0" : to_string(ops_.at(name)->id));
    return array("OpKind", ids);
  }

  std::string detailsOf(const Op &op) {
    std::vector<std::string> fields;
    auto add = [&](const char *name, bool given, const std::string &value) {
      if (given)
        fields.push_back(name + (" = " + value));
    };
    std::string namer = op.resultNames.empty() ? "" : directiveIn(op.resultNames[0]);
    std::vector<std::string> names;
    for (size_t i = 0; namer.empty() && i < op.resultNames.size(); ++i)
      names.push_back(quoted(op.resultNames[i]));
    std::set<std::string> parents(op.parents.begin(), op.parents.end());
    if (!parents.empty())
      parents.insert(ended_[op.mnemonic].begin(), ended_[op.mnemonic].end());
    add(".resultNames", !names.empty(), array("const char *", names));
    add(".nameResult", !namer.empty(), "text::name" + namer);
    add(".parents", !parents.empty(), kinds(parents));
    add(".terminators", !op.terminators.empty(), kinds(op.terminators));
    add(".defaultDialect", !op.defaultDialect.empty(), quoted(op.defaultDialect));
    add(".verifyPlace", !op.placement.empty(),
        checker(op.placement, "Op p0, Op p1, Op p2, Term p3"));
    add(".readsParent", op.reads[1], "true");
    add(".readsFunction", op.reads[2], "true");
    add(".readsSymbol", op.reads[3], "true");
    add(".keepsEmptyMasks", op.keepsEmptyMasks, "true");
    add(".genericWithOtherAttrs", op.genericWithOtherAttrs, "true");
    return "{" + joined(fields) + "}";
  }

  std::string termSyntax(const Ctor &ctor) {
    std::string name = cpp::identifier(ctor.name);
    source_.code += termFunctions(ctor);
    return "{" +
           joined({quoted((ctor.result->name == "Type" ? "!" : "#") + ctor.mnemonic),
                   to_string(ctor.id), "parse_" + name, "print_" + name,
                   checker(ctor.constraints, "Term p0")}) +
           "}";
  }

  const Model &model_;
  SourceText source_;
  std::map<std::string, const Op *> ops_;
  /// The ops whose regions each terminator ends.
  std::map<std::string, std::set<std::string>> ended_;
};

} // namespace

SourceText emitSyntaxTable(const Model &model) { return TableWriter(model).run(); }

} // namespace spirule::gen
