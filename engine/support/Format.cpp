// The grammar of formats, the checks on them, and where a printer puts spaces.
#include "support/Format.h"

#include <algorithm>

namespace spirule {
namespace {

using Element = FormatElement;
using Names = std::vector<std::string_view>;

struct FormatError {
  std::string message;
};

bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool isInName(char c) { return isLetter(c) || (c >= '0' && c <= '9'); }
bool isAmong(char c, std::string_view set) {
  return std::find(set.begin(), set.end(), c) != set.end();
}

int indexOf(const Names &names, std::string_view name) {
  for (size_t i = 0; i < names.size(); ++i)
    if (names[i] == name)
      return static_cast<int>(i);
  return -1;
}

class Compiler {
public:
  Compiler(std::string_view text, const FormatSignature &signature, Format &format)
      : rest_(text), signature_(signature), format_(format), elements_(format.elements) {}

  void run() {
    constexpr size_t kUsualElements = 24;
    elements_.reserve(kUsualElements);
    bound_.reserve(kUsualElements);
    while (peek() != 0)
      element();
    if (!format_.wholeOp) {
      requireAll(Element::Operands, signature_.operands);
      requireAll(Element::Successors, signature_.successors);
      requireAll(Element::Regions, signature_.regions);
      if (signature_.ofTerm)
        requireAll(Element::Attribute, signature_.attributes);
    }
  }

private:
  [[noreturn]] void fail(std::string message) const {
    if (!rest_.empty())
      message += ", before \"" + std::string(rest_.substr(0, 24)) + '"';
    throw FormatError{std::move(message)};
  }

  char peek() {
    while (!rest_.empty() && isAmong(rest_.front(), " \t\r\n"))
      rest_.remove_prefix(1);
    return rest_.empty() ? '\0' : rest_.front();
  }
  bool accept(char c) {
    if (peek() != c)
      return false;
    rest_.remove_prefix(1);
    return true;
  }
  void expect(char c) {
    if (!accept(c))
      fail(std::string("expected '") + c + "'");
  }
  std::string_view take(size_t length) {
    std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::string_view word() {
    peek();
    size_t length = 0;
    while (length < rest_.size() && (isInName(rest_[length]) || isAmong(rest_[length], "-.")))
      ++length;
    if (length == 0)
      fail("expected an element");
    return take(length);
  }

  uint16_t size() const { return static_cast<uint16_t>(elements_.size()); }
  uint16_t add(Element element) {
    if (elements_.size() >= 1000)
      fail("the format is too long");
    element.end = static_cast<uint16_t>(size() + 1);
    elements_.push_back(element);
    return static_cast<uint16_t>(size() - 1);
  }
  void close(uint16_t index) { elements_[index].end = size(); }

  /// Spaces depend on the element before, whether or not that was printed.
  bool spaceBeforeValue() {
    bool space = wantsSpace_ || !afterPunctuation_;
    wantsSpace_ = true;
    afterPunctuation_ = false;
    return space;
  }
  bool spaceBeforeLiteral(std::string_view text) {
    bool attaches = text.size() == 1 && isAmong(text[0], afterPunctuation_ ? ">)}]," : "<>(){}[],");
    bool space = wantsSpace_ && !attaches;
    wantsSpace_ = text.size() != 1 || !isAmong(text[0], "<({[");
    afterPunctuation_ = !isLetter(text[0]);
    return space;
  }

  bool isBound(Element::Kind kind, uint8_t index) const {
    for (const Element &bound : bound_)
      if (bound.kind == kind &&
          (bound.index == index || bound.index == Element::kAll || index == Element::kAll))
        return true;
    return false;
  }
  void requireAll(Element::Kind kind, const Names &names) const {
    for (size_t i = 0; i < names.size(); ++i)
      if (!isBound(kind, static_cast<uint8_t>(i)))
        fail("$" + std::string(names[i]) + " is missing");
  }
  Element bind(Element element) {
    element.counted =
        element.kind == Element::OperandTypes && isBound(Element::Operands, element.index);
    bound_.push_back(element);
    return element;
  }

  Element variable(bool forType) {
    size_t length = 0;
    while (length < rest_.size() && isInName(rest_[length]))
      ++length;
    std::string_view name = take(length);
    Element found{.text = name};
    auto in = [&](const Names &names, Element::Kind kind) {
      int index = indexOf(names, name);
      found.kind = kind;
      found.index = static_cast<uint8_t>(index);
      return index >= 0;
    };
    if (forType ? in(signature_.operands, Element::OperandTypes) ||
                      in(signature_.results, Element::ResultTypes)
                : in(signature_.operands, Element::Operands) ||
                      in(signature_.attributes, Element::Attribute) ||
                      in(signature_.successors, Element::Successors) ||
                      in(signature_.regions, Element::Regions))
      return found;
    fail("$" + std::string(name) +
         (forType ? " is no operand or result" : " is no operand, attribute, successor or region"));
  }

  Element typeOf() {
    if (accept('$'))
      return variable(true);
    std::string_view name = word();
    if (name != "operands" && name != "results")
      fail("expected a variable, 'operands' or 'results'");
    return {.kind = name == "operands" ? Element::OperandTypes : Element::ResultTypes,
            .index = Element::kAll};
  }

  /// What may stand both alone and as an argument. Any other name is a Word.
  Element field(std::string_view name) {
    static constexpr std::string_view kStyles[] = {"bare",   "quoted", "angled", "qualified",
                                                   "symbol", "shape",  "arrow",  "arrow-parens"};
    if (name == "operands" || name == "successors" || name == "regions")
      return {.kind = name == "operands"  ? Element::Operands
                      : name == "regions" ? Element::Regions
                                          : Element::Successors,
              .index = Element::kAll};
    if (name == "attr-dict")
      return {.kind = Element::AttrDict};
    if (name == "type" && accept('(')) {
      Element types = typeOf();
      expect(')');
      return types;
    }
    for (size_t i = 0; i < std::size(kStyles); ++i)
      if (name == kStyles[i] && accept('(')) {
        Element inner = field();
        inner.style = static_cast<Element::Style>(i + 1);
        if ((inner.style >= Element::Arrow) != (inner.kind == Element::ResultTypes))
          fail("'" + std::string(name) + "' is for " +
               (inner.style >= Element::Arrow ? "the types of results" : "attributes and fields"));
        expect(')');
        return inner;
      }
    return {.kind = Element::Word, .text = name};
  }
  Element field() { return accept('$') ? variable(false) : field(word()); }

  void literal() {
    size_t length = rest_.find('`');
    if (length == std::string_view::npos)
      fail("a literal lacks its closing '`'");
    std::string_view text = take(length);
    take(1);
    if (text == "\\n" || text == "\n") {
      add({.kind = Element::Blank, .text = "\n"});
    } else if (text.empty() || text == " ") {
      if (!text.empty())
        add({.kind = Element::Blank, .text = text});
      wantsSpace_ = false;
      afterPunctuation_ = text.empty();
    } else {
      add({.kind = Element::Literal, .spaceBefore = spaceBeforeLiteral(text), .text = text});
    }
  }

  void custom() {
    expect('<');
    uint16_t self = add({.kind = Element::Custom, .text = word()});
    expect('>');
    if (accept('(') && !accept(')')) {
      do
        argument();
      while (accept(','));
      expect(')');
    }
    close(self);
    bool space = spaceBeforeValue();
    if (self == 0 && size() == 1)
      format_.wholeOp = true;
    else
      elements_[self].spaceBefore = space;
  }
  void argument() {
    if (accept('"')) {
      add({.kind = Element::Word, .text = take(rest_.find('"'))});
      return expect('"');
    }
    Element element = field();
    if (element.kind == Element::Word && element.text == "ref" && accept('(')) {
      add(field());
      return expect(')');
    }
    add(bind(element));
  }

  /// Reads elements up to `)`, and notes the anchor among them.
  void branch(uint16_t group) {
    while (!accept(')')) {
      uint16_t index = size();
      element();
      if (!accept('^'))
        continue;
      if (elements_[group].anchor != 0)
        fail("an optional group has two anchors");
      if (index == size() || elements_[index].kind <= Element::Blank)
        fail("a literal cannot be an anchor");
      elements_[group].anchor = index;
    }
  }
  void optional() {
    uint16_t self = add({.kind = Element::Optional});
    branch(self);
    elements_[self].otherwise = size();
    bool marked = accept('?');
    if (accept(':')) {
      expect('(');
      branch(self);
      marked |= accept('?');
    }
    close(self);
    if (!marked)
      fail("expected '?' after an optional group");
    if (elements_[self].anchor == 0)
      fail("an optional group has no anchor '^'");
    uint16_t first = self + 1;
    while (first < size() && elements_[first].kind == Element::Blank)
      ++first;
    if (first >= elements_[self].otherwise)
      fail("an optional group is empty");
  }

  void clauses() {
    uint16_t self = add({.kind = Element::Clauses});
    expect('(');
    do {
      uint16_t clause = add({.kind = Element::Clause});
      while (peek() != '|' && peek() != ')')
        element();
      if (size() == clause + 1 || elements_[clause + 1].kind != Element::Literal)
        fail("a clause of an oilist must start with a literal");
      close(clause);
    } while (accept('|'));
    expect(')');
    close(self);
  }

  void functionalType() {
    uint16_t self = add({.kind = Element::FunctionalType, .spaceBefore = spaceBeforeValue()});
    expect('(');
    add(bind(typeOf()));
    expect(',');
    add(bind(typeOf()));
    expect(')');
    close(self);
  }

  void entries() {
    if (!signature_.ofTerm)
      fail("'struct' is for types and attributes; an op has attr-dict");
    uint16_t self = add({.kind = Element::Struct, .spaceBefore = spaceBeforeValue()});
    expect('(');
    do {
      std::string_view key = accept('`') ? word() : "";
      if (!key.empty())
        expect('`');
      Element entry = field();
      if (entry.kind != Element::Attribute)
        fail("expected a field");
      entry.text = key.empty() ? entry.text : key;
      entry.optional = accept('?');
      add(bind(entry));
    } while (accept(','));
    expect(')');
    close(self);
  }

  void element() {
    if (accept('`'))
      return literal();
    if (accept('('))
      return optional();
    Element element = field();
    if (element.kind == Element::Word) {
      if (element.text == "custom")
        return custom();
      if (element.text == "struct")
        return entries();
      if (element.text == "oilist")
        return clauses();
      if (element.text == "functional-type")
        return functionalType();
      if (element.text != "attr-dict-with-keyword" && element.text != "prop-dict")
        fail("'" + std::string(element.text) + "' is no directive; a literal needs backquotes");
      element.kind = element.text == "prop-dict" ? Element::PropDict : Element::AttrDictWithKeyword;
    }
    if (element.kind >= Element::AttrDict || element.style >= Element::Arrow)
      afterPunctuation_ = false;
    else if (element.kind != Element::Attribute || indexOf(signature_.units, element.text) < 0)
      element.spaceBefore = spaceBeforeValue();
    // A shape ends in `x`, which the element type follows closely.
    if (element.style == Element::Shape)
      wantsSpace_ = false, afterPunctuation_ = true;
    add(bind(element));
  }

  std::string_view rest_;
  const FormatSignature &signature_;
  Format &format_;
  std::vector<Element> &elements_;
  std::vector<Element> bound_;
  bool wantsSpace_ = true, afterPunctuation_ = false;
};

} // namespace

std::string compileFormat(std::string_view text, const FormatSignature &signature, Format &format) {
  try {
    Compiler(text, signature, format).run();
    return {};
  } catch (FormatError &error) {
    return std::move(error.message);
  }
}

} // namespace spirule
