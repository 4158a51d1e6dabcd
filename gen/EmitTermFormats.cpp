// The C++ that reads and prints a type or attribute, from its constructor's format.
#include "TextForms.h"

#include <utility>

namespace spirule::gen {
namespace {

using cpp::quoted;
using std::to_string;
using Element = FormatElement;

/// While a list is read, it is a vector.
std::string typeWhileRead(const Sort *sort) {
  return sort->element ? "std::vector<" + cpp::type(sort->element) + ">" : cpp::type(sort);
}

class TermWriter {
public:
  explicit TermWriter(const Ctor &ctor) : ctor_(ctor), format_(formatOf(ctor)) {}

  std::string run() {
    std::string name = cpp::identifier(ctor_.name);
    std::vector<std::string> words;
    parse_ = "Term parse_" + name + "(text::Parser &parser) {\n";
    print_ = "void print_" + name + "(text::Printer &printer, Term term) {\n";
    if (format_.wholeOp) {
      std::string directive(format_.elements[0].text);
      return parse_ + "  return text::parse" + directive + "(parser);\n}\n" + print_ +
             "  text::print" + directive + "(printer, term);\n}\n\n";
    }
    for (size_t i = 0; i < ctor_.fields.size(); ++i) {
      const Sort *sort = ctor_.fields[i];
      std::string field = variable(i), word = "printer.terms.field(term, " + to_string(i) + ")";
      parse(typeWhileRead(sort) + " " + field + "{};");
      print("const auto " + field + " = " +
            (sort->element ? "printer.terms.elements<" + cpp::type(sort->element) +
                                 ">(fromWord<Term>(" + word + "));"
                           : "fromWord<" + cpp::type(sort) + ">(" + word + ");"));
      words.push_back("toWord(" + (sort->element ? "parser.listTerm(" + field + ")" : field) + ")");
    }
    elements(0, format_.elements.size());
    parse("return parser.terms.intern(" + to_string(ctor_.id) + ", Span<Word>({" + joined(words) +
          "}));");
    return (words.empty() ? parse_.substr(0, parse_.rfind("  return")) + "  return Term{" +
                                to_string(ctor_.id) + "};\n"
                          : parse_) +
           "}\n" + print_ + "}\n\n";
  }

private:
  void parse(const std::string &line) { parse_ += "  " + line + "\n"; }
  void print(const std::string &line) { print_ += "  " + line + "\n"; }
  std::string variable(size_t index) const {
    return "f_" + cpp::identifier(ctor_.fieldNames[index]);
  }
  std::string isPresent(const Element &field) const {
    return ctor_.fields[field.index]->element ? "!" + variable(field.index) + ".empty()"
                                              : "toWord(" + variable(field.index) + ") != 0";
  }

  /// An expression that reads one, and a statement that prints `value`.
  static std::pair<std::string, std::string> item(const Sort *sort, Element::Style style,
                                                  const std::string &value) {
    if (sort->isEnumeration) {
      static const char *const styles[] = {"Bare", "Bare", "Quoted", "Angled", "Qualified"};
      return {"parser.enumerant(" + to_string(sort->id) + ")",
              "printer.enumerant(" + to_string(sort->id) + ", " + value +
                  ", text::EnumStyle::" + styles[style] + ");"};
    }
    if (sort->form == Sort::Bool)
      return {"parser.boolean()", "printer << (" + value + R"( ? "true" : "false");)"};
    if (sort->form == Sort::Float)
      return {"parser.real()", "printer.real(" + value + ");"};
    if (sort->name == "Str" && style == Element::Symbol)
      return {"parser.symbol()", "printer.symbol(" + value + ");"};
    if (sort->name == "Str" && style == Element::Bare)
      return {"parser.terms.string(parser.keywordOrQuoted())",
              "printer.keywordOrQuoted(printer.terms.text(" + value + "));"};
    if (sort->name == "Str")
      return {"parser.string()", "printer.quoted(printer.terms.text(" + value + "));"};
    return {sort->form == Sort::Int ? "parser.integer()"
            : sort->name == "Type"  ? "parser.type()"
                                    : "parser.attribute()",
            "printer << " + value + ";"};
  }

  void field(const Element &element) {
    const Sort *sort = ctor_.fields[element.index];
    std::string name = variable(element.index);
    if (element.style == Element::Shape) {
      parse(name + " = parser.shape();");
      return print("printer.shape(" + name + ");");
    }
    if (!sort->element) {
      auto [read, write] = item(sort, element.style, name);
      parse(name + " = " + read + ";");
      return print(write);
    }
    bool bare = element.style == Element::Bare;
    auto [read, write] = item(sort->element, element.style, "item");
    parse((bare ? "parser.unbracketed(" : "parser.list('[', ']', ") + ("[&] { " + name) +
          ".push_back(" + read + "); });");
    print((bare ? "printer" : "(printer << '[')") + (".commaSeparated(" + name) +
          ", [&](auto item) { " + write + " });" + (bare ? "" : " printer << ']';"));
  }

  void entries(size_t index) {
    const std::vector<Element> &all = format_.elements;
    std::vector<std::string> keys;
    for (size_t i = index + 1; i < all[index].end; ++i)
      keys.push_back("{" + quoted(all[i].text) + ", " + (all[i].optional ? "false}" : "true}"));
    parse("parser.entries({" + joined(keys) + "}, [&](size_t key) {");
    print("{ const char *separator = \"\";");
    for (size_t i = index + 1; i < all[index].end; ++i) {
      parse("if (key == " + to_string(i - index - 1) + ")");
      print("if (" + (all[i].optional ? isPresent(all[i]) : "true") + ") {");
      print("printer << separator << " + quoted(std::string(all[i].text) + " = ") + ";");
      field(all[i]);
      print("separator = \", \"; }");
    }
    parse("});");
    print("}");
  }

  void optional(size_t index) {
    const Element &group = format_.elements[index];
    size_t first = index + 1;
    while (format_.elements[first].kind == Element::Blank)
      ++first;
    parse("if (parser.at(" + quoted(format_.elements[first].text) + ")) {");
    print("if ((" + isPresent(format_.elements[group.anchor]) +
          (group.anchor < group.otherwise ? ")) {" : ") == false) {"));
    elements(index + 1, group.otherwise);
    parse("} else {");
    print("} else {");
    elements(group.otherwise, group.end);
    parse("}");
    print("}");
  }

  void elements(size_t first, size_t end) {
    const std::vector<Element> &all = format_.elements;
    bool tookX = false;
    for (size_t i = first; i < end; i = all[i].end) {
      const Element &element = all[i];
      if (element.spaceBefore)
        print("printer << ' ';");
      if (element.kind <= Element::Blank) {
        if (element.kind == Element::Literal && !std::exchange(tookX, false))
          parse("parser.expect(" + quoted(element.text) + ");");
        print("printer << " + quoted(element.text) + ";");
      } else if (element.kind == Element::Struct) {
        entries(i);
      } else if (element.kind == Element::Optional) {
        optional(i);
      } else if (element.kind == Element::Custom) {
        std::string arguments;
        for (size_t k = i + 1; k < element.end; ++k)
          arguments += ", " + variable(all[k].index);
        parse("text::parse" + std::string(element.text) + "(parser" + arguments + ");");
        print("text::print" + std::string(element.text) + "(printer" + arguments + ");");
      } else if (ctor_.fields[element.index]->form == Sort::Int && i + 1 < end &&
                 all[i + 1].kind == Element::Literal && all[i + 1].text == "x") {
        // `4xf32` is no number and keyword.
        tookX = true;
        parse(variable(element.index) + " = parser.dimension();");
        print("printer.size(" + variable(element.index) + ");");
      } else {
        field(element);
      }
    }
  }

  const Ctor &ctor_;
  Format format_;
  std::string parse_, print_;
};

} // namespace

std::string termFunctions(const Ctor &ctor) { return TermWriter(ctor).run(); }

std::set<std::string> directivesOf(const Decl &decl) {
  const auto *op = decl.as<Op>();
  const auto *ctor = decl.as<Ctor>();
  std::set<std::string> lines;
  Format format = op ? formatOf(*op) : ctor ? formatOf(*ctor) : Format{};
  for (size_t i = 0; i < format.elements.size(); ++i) {
    if (format.elements[i].kind != Element::Custom)
      continue;
    std::string name(format.elements[i].text), read, shown = format.wholeOp ? ", Term" : "";
    if (op)
      read = ", struct OpState &, Span<struct Field>",
      shown = ", const struct OpView &, Span<struct Field>";
    for (size_t k = i + 1; ctor && k < format.elements[i].end; ++k) {
      read += ", " + typeWhileRead(ctor->fields[format.elements[k].index]) + " &";
      shown += ", " + cpp::type(ctor->fields[format.elements[k].index]);
    }
    lines.insert((ctor && format.wholeOp ? "Term parse" : "void parse") + name + "(class Parser &" +
                 read + ");");
    lines.insert("void print" + name + "(class Printer &" + shown + ");");
  }
  for (const std::string &name : op ? op->resultNames : std::vector<std::string>())
    if (!directiveIn(name).empty())
      lines.insert("std::string name" + directiveIn(name) + "(const struct OpView &);");
  return lines;
}

} // namespace spirule::gen
