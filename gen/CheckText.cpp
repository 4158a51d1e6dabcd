// Checking formats, directives, and the other ops that an op's definition names.
#include "TextForms.h"

#include <algorithm>

namespace spirule::gen {
namespace {

using Element = FormatElement;

Trail at(const std::string &text) { return {{{.kind = Syntax::String, .text = text}}}; }

Format compiled(const std::string &text, const FormatSignature &signature) {
  Format format;
  if (std::string fault = compileFormat(text, signature, format); !fault.empty())
    throw Mistake{"in the format \"" + text + "\": " + fault, at(text)};
  return format;
}

void requireDirective(const Model &model, std::string_view name) {
  std::vector<std::string> known;
  for (const Dialect *dialect : model.all<Dialect>())
    known.insert(known.end(), dialect->directives.begin(), dialect->directives.end());
  if (std::ranges::count(known, name) == 0)
    throw Mistake{"no dialect lists custom<" + std::string(name) + "> among its `directives`" +
                  didYouMean(std::string(name), known)};
}

void requireOp(const Model &model, const std::string &name) {
  std::vector<std::string> known;
  for (const Op *op : model.all<Op>())
    known.push_back(op->mnemonic);
  if (std::ranges::count(known, name) == 0)
    throw Mistake{"there is no op \"" + name + "\"" + didYouMean(name, known), at(name)};
}

void checkField(const Ctor &ctor, const Element &element) {
  const Sort *sort = ctor.fields[element.index], *item = sort->element ? sort->element : sort;
  std::string name = "$" + ctor.fieldNames[element.index];
  if (item->form == Sort::Term
          ? item->name != "Str" && item->name != "Type" && item->name != "Attribute"
          : item->form > Sort::Float && !item->isEnumeration)
    throw Mistake{name + " has the sort " + item->name +
                  ", which only a custom<> directive can read"};
  bool fits = element.style == Element::Default ||
              (element.style == Element::Shape    ? sort->element && item->form == Sort::Int
               : element.style == Element::Symbol ? item->name == "Str"
               : element.style == Element::Bare
                   ? sort->element || item->name == "Str" || item->isEnumeration
                   : element.style < Element::Symbol && item->isEnumeration);
  if (!fits)
    throw Mistake{name + " has the sort " + sort->name + ", which cannot be written in that style"};
}

} // namespace

Format formatOf(const Op &op) {
  FormatSignature signature;
  std::vector<std::string_view> *byRole[] = {&signature.operands, &signature.successors,
                                             &signature.regions, &signature.results};
  for (const Slot &slot : op.slots)
    byRole[slot.role]->push_back(slot.name);
  for (const Attr *attr : op.attrs)
    signature.attributes.push_back(attr->key);
  return op.format.empty() ? Format{} : compiled(op.format, signature);
}

Format formatOf(const Ctor &ctor) {
  FormatSignature signature{.ofTerm = true};
  signature.attributes.assign(ctor.fieldNames.begin(), ctor.fieldNames.end());
  return ctor.mnemonic.empty() ? Format{} : compiled(ctor.format, signature);
}

std::string directiveIn(const std::string &text) {
  return text.starts_with("custom<") && text.ends_with('>') ? text.substr(7, text.size() - 8) : "";
}

std::vector<std::string> placeholdersIn(const std::string &text) {
  std::vector<std::string> names;
  for (size_t open = 0; (open = text.find('{', open)) != text.npos; ++open)
    names.push_back(text.substr(open + 1, text.find('}', open) - open - 1));
  return names;
}

void checkText(const Model &model, const Op &op) {
  for (const Element &element : formatOf(op).elements)
    if (element.kind == Element::Custom)
      requireDirective(model, element.text);
  for (const std::string &name : op.resultNames) {
    if (std::string directive = directiveIn(name); !directive.empty())
      requireDirective(model, directive);
    for (const std::string &key : placeholdersIn(name))
      if (std::ranges::count(op.attrs, key, &Attr::key) == 0)
        throw Mistake{"the result name \"" + name + "\" needs an attribute `" + key + "`"};
  }
  for (const std::string &name : op.parents)
    requireOp(model, name);
  for (const std::string &name : op.terminators)
    if (!name.empty())
      requireOp(model, name);
  if (op.terminators.size() > 1 && op.terminators.size() != op.slotsOf(Slot::Region).size())
    throw Mistake{"`terminators` names one op for all regions, or one for each"};
}

void checkText(const Model &model, const Ctor &ctor) {
  size_t dot = ctor.mnemonic.find('.');
  if (ctor.mnemonic.empty() ? !ctor.format.empty() || !ctor.verifySyntax.empty()
                            : dot == 0 || dot >= ctor.mnemonic.size() - 1)
    throw Mistake{"a `format` and `verify` need a `mnemonic` with its dialect, as \"my.name\""};
  std::vector<Element> elements = formatOf(ctor).elements;
  for (size_t i = 0; i < elements.size(); ++i) {
    const Element &element = elements[i];
    if (element.kind == Element::Custom) {
      requireDirective(model, element.text);
      for (; i + 1 < element.end; ++i)
        if (elements[i + 1].kind != Element::Attribute)
          throw Mistake{"the arguments of a directive are fields"};
    } else if (element.kind == Element::Attribute) {
      checkField(ctor, element);
    } else if (element.kind == Element::Optional) {
      size_t first = i + 1;
      while (elements[first].kind == Element::Blank)
        ++first;
      if (elements[first].kind != Element::Literal ||
          elements[element.anchor].kind != Element::Attribute)
        throw Mistake{"an optional group starts with a literal, and its anchor is a field"};
    } else if (element.kind > Element::Blank && element.kind != Element::Struct) {
      throw Mistake{"the format \"" + ctor.format + "\" has an element that only an op can have"};
    }
  }
  for (const Ctor *other : model.all<Ctor>())
    if (other->id < ctor.id && !ctor.mnemonic.empty() && other->mnemonic == ctor.mnemonic &&
        other->result == ctor.result && other->format == ctor.format)
      throw Mistake{"`" + other->name + "` already has this mnemonic and format"};
}

} // namespace spirule::gen
