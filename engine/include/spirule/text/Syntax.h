// What a dialect's hand-written syntax is written against: the parser and the printer.
// docs/text-formats.md is the manual.
#pragma once

#include "generated/prelude/Builtin.h"
#include "spirule/ir/RuleSet.h"
#include "spirule/text/Output.h"
#include "spirule/text/Scanner.h"

#include <vector>

namespace spirule::text {

struct ParserState;
struct PrinterState;

/// An argument of a directive. A group is an index into OpInfo's operands, results, successors or
/// regions.
struct Field {
  enum Kind : uint8_t {
    Operands,
    OperandTypes,
    ResultTypes,
    Successors,
    Regions,
    Attr,
    AttrDict,
    Word
  };
  /// As a group: `operands`, `results`, `successors` or `regions`.
  static constexpr uint8_t kAll = 255;

  Kind kind = Word;
  uint8_t group = 0;
  Str key = {};
  const AttrInfo *attr = nullptr;
  std::string_view word = {};
  /// The op that the word names, if any.
  OpKind op = node::None;
};
using Fields = Span<Field>;

enum class EnumStyle : uint8_t { Bare, Quoted, Angled, Qualified };

//===- Parsing -------------------------------------------------------------------------------===//

/// An operand as it was read. If it is defined further down, it has no type until one is checked.
struct Use {
  Value value;
  Location location = 0;
};

/// An argument of a region's entry block. The name is without `%`, and empty in a declaration.
struct Argument {
  std::string_view name = {};
  Location location = 0;
  Type type = {};
  Term attrs = {};
};
using Arguments = std::vector<Argument>;

/// The op being read. Groups may be filled in any order.
struct OpState {
  OpKind kind = node::None;
  Location location = 0;
  /// How many results the text before `=` names.
  uint32_t namedResults = 0;

  void addOperand(unsigned group, Use use) { operands.push({use, group}); }
  void addOperands(unsigned group, Span<Use> uses) {
    for (Use use : uses)
      addOperand(group, use);
  }
  /// Either give a type for every operand of a group, in order, or for none.
  void addOperandType(unsigned group, Type type) { operandTypes.push({type, group}); }
  /// With none at all, the results are inferred from the signature.
  void addResultType(Type type, unsigned group = 0) { resultTypes.push({type, group}); }
  void addType(const Field &field, Type type) {
    field.kind == Field::ResultTypes ? addResultType(type, field.group)
                                     : addOperandType(field.group, type);
  }
  void addSuccessor(Edge edge, unsigned group = 0) { edges.push({edge, group}); }
  /// Each region that the signature has and that is not added is empty.
  void addRegion(Region region, unsigned group = 0) { regions.push({region, group}); }
  /// A null value sets nothing. Values equal to a key's fallback are dropped later.
  void set(Str key, Attribute value) { attrs.push({key, value}); }

  /// What has been read so far.
  Attribute get(Str key) const;
  std::vector<Use> operandsOf(unsigned group) const;
  std::vector<Type> typesOf(const Field &field) const;

  void clear() {
    kind = node::None;
    namedResults = 0;
    operands.clear();
    operandTypes.clear();
    resultTypes.clear();
    edges.clear();
    regions.clear();
    attrs.clear();
  }

  template <class T> struct InGroup {
    T item;
    unsigned group;
  };
  Vec<InGroup<Use>> operands;
  Vec<InGroup<Type>> operandTypes, resultTypes;
  Vec<InGroup<Extra>> edges, regions;
  Vec<NamedAttr> attrs;
};

/// Each method reads what it is named after, or fails. See Scanner for tokens.
class Parser : public Scanner {
public:
  Parser(const RuleSet &rules, Terms &terms, ParserState &state)
      : rules(rules), terms(terms), state(state) {}

  const RuleSet &rules;
  Terms &terms;
  ParserState &state;
  /// Where ops go.
  Body *body = nullptr;

  Type type();
  /// The same, quicker if it is the one that is `likely`.
  Type type(Type likely);
  bool atType() const;
  /// `i32, f32`: one or more.
  std::vector<Type> types();
  /// `i32`, or any number in parentheses: what follows `->`.
  std::vector<Type> resultTypes();
  /// `-> i32`, `-> (i32, f32)` or nothing.
  std::vector<Type> optionalArrowTypes();
  /// `(i32) -> f32`, as a FunctionType.
  Type functionType();
  /// Dimensions, each with its `x`: the `4x?x` of `4x?xf32`.
  std::vector<Int> shape();

  /// What follows a mnemonic such as "!spirv.ptr". Null, having read nothing, if it is unknown.
  Term afterMnemonic(char sigil, std::string_view dialect, std::string_view name);

  /// `true` or `false`; and a number, with or without a point.
  bool boolean();
  Float real();
  /// The keys of `a = 1, b = 2`, in any order. `value(index)` reads what follows each `=`.
  struct Key {
    std::string_view name;
    bool required;
  };
  template <class Read> void entries(std::initializer_list<Key> keys, Read &&value) {
    uint64_t seen = 0;
    for (size_t index = 0; (index = nextKey(keys, seen)) < keys.size();)
      value(index);
  }

  /// With a `type`, a number or `dense<...>` has that type, and no `: type` follows it.
  Attribute attribute(Type type = {});
  /// As `$attribute` in a format.
  Attribute attribute(const AttrInfo &info);
  /// `{a = 1, b}` as a dictionary; null if no `{` is next.
  Term optionalDictionary();
  /// `attr-dict` and `attr-dict-with-keyword`.
  void attrDict(OpState &op);
  void attrDictWithKeyword(OpState &op);
  /// `"text"` and `@name`.
  Str string();
  Str symbol();
  /// An enumerant or mask in any EnumStyle, of `enumeration::X`: as a number, and as an EnumAttr.
  Int enumerant(uint32_t enumeration);
  Attribute enumAttr(uint32_t enumeration);
  /// Takes a bare enumerant if one is next.
  bool optionalEnumerant(uint32_t enumeration, Int &number);
  /// `(d0)[s0] -> (d0 + s0)`, as an AffineMapAttr.
  Attribute affineMap();
  /// `[%i + 1, symbol(%n)]`, as an AffineMapAttr. Adds its dimensions, then its symbols, to `uses`.
  Attribute affineMapOfOperands(std::vector<Use> &uses, char open = '[', char close = ']');
  /// `(0, max(%i, 1))`, likewise. Adds to `sizes` how many results each item has.
  Attribute affineGroupsOfOperands(std::vector<Use> &uses, std::string_view keyword,
                                   std::vector<Int> &sizes);

  /// These read nothing. A width of 0 is `index`.
  Attribute integerAttr(Int number, unsigned width);
  Attribute denseIntsAttr(Span<Int> numbers, unsigned width = 64);
  Attribute stringAttr(Str text);
  Attribute unitAttr();
  template <class T> Term listTerm(const std::vector<T> &items) {
    std::vector<Word> words(items.size());
    for (size_t i = 0; i < items.size(); ++i)
      words[i] = toWord<T>(items[i]);
    return terms.list(words);
  }
  std::string show(Term term) const;

  Use operand();
  /// `%a, %b`: none or more. It leaves a comma that no operand follows.
  std::vector<Use> operands();
  /// `%a, %b : i32, f32`, checked; or nothing.
  std::vector<Use> typedOperands();
  /// Fails unless the operand has this type.
  void checkType(Use use, Type type);
  void checkTypes(Span<Use> uses, Span<Type> types);
  /// `^bb1`, or `^bb1(%a : i32)`.
  Edge successor();

  /// `%a`; and `%a: i32 {attributes} loc(...)`.
  Argument argumentName();
  Argument argument();
  /// `(%a = %x, %b = %y)`. The arguments are left without types.
  void assignments(Arguments &arguments, std::vector<Use> &uses);
  /// The same, and then `-> (i32, f32)`: values that a region carries. Adds them to an operand
  /// group, their types to the results, and their names to `arguments`.
  void carried(OpState &op, unsigned group, Arguments &arguments);
  /// `(%i, %j)`, of the type `index`.
  Arguments counters();
  /// `{ ... }`. Without `arguments`, the entry block may have a label, and `{}` has no block.
  Region region(Span<Argument> arguments = {});
  /// Gives the region a block if it has none, and ends its last block with a bare `terminator`
  /// unless that ends in a Terminator already. With node::None it only sees to the block.
  void ensureTerminator(Region region, OpKind terminator, Location location);
  /// A region that is sure to end in `terminator`.
  Region terminatedRegion(const OpState &op, OpKind terminator, Span<Argument> arguments = {});
  /// Skips `loc(...)`, if it is next.
  void optionalLocation(Location of);

private:
  size_t nextKey(Span<Key> keys, uint64_t &seen);
};

//===- Printing ------------------------------------------------------------------------------===//

/// An op with its operands and results in the signature's groups.
struct OpView {
  const RuleSet &rules;
  const Terms &terms;
  const Body &body;
  Op op;

  OpKind kind() const { return body.kind(op); }
  const OpInfo &info() const { return rules.ops[kind()]; }
  Span<Value> operands(unsigned group = Field::kAll) const;
  /// The first of a group; null if it is empty.
  Value operand(unsigned group) const;
  std::vector<Type> resultTypes(unsigned group = Field::kAll) const;
  /// Of a field of operand or result types.
  std::vector<Type> types(const Field &field) const;
  Span<Edge> successors(unsigned group = Field::kAll) const;
  Span<Region> regions(unsigned group = Field::kAll) const;
  Region region(unsigned index) const { return body.regions(op)[index]; }

  /// The arguments of a region's entry block.
  Span<Value> parameters(unsigned index = 0) const {
    return body.arguments(body.entry(region(index)));
  }

  Term attrs() const { return body[op].attrs; }
  Attribute attr(Str key) const { return terms.lookup(attrs(), key); }
  /// Of a Bool, Int or Enum key.
  Int integer(Str key, Int fallback = 0) const;
  /// Of a DenseInts or IntArray key.
  std::vector<Int> integers(Str key) const;
  /// Of a Str, Symbol or Type key; null if it is absent.
  Term held(Str key) const;
};

struct RegionStyle {
  /// Whether an entry block with arguments gets its label. If not, print them before the region.
  bool entryLabel = true;
  /// This op is left out where it ends a block and has no operands or attributes.
  OpKind implicitTerminator = node::None;
};

class Printer {
public:
  Printer(const RuleSet &rules, const Terms &terms, PrinterState &state)
      : rules(rules), terms(terms), state(state) {}

  const RuleSet &rules;
  const Terms &terms;
  PrinterState &state;
  /// Null while only a term is printed.
  const Body *body = nullptr;
  Output out;

  Printer &operator<<(std::string_view text) { return out += text, *this; }
  Printer &operator<<(const char *text) { return out += text, *this; }
  Printer &operator<<(char c) { return out += c, *this; }
  Printer &operator<<(Int number);
  Printer &operator<<(int number) { return *this << Int{number}; }
  Printer &operator<<(unsigned number) { return *this << Int{number}; }
  /// A type or an attribute in full; a Str in quotes.
  Printer &operator<<(Term term);
  /// `%0`, `^bb1`, `^bb1(%0 : i32)` and `{ ... }`.
  Printer &operator<<(Value value);
  Printer &operator<<(Block block);
  Printer &operator<<(Edge edge);
  Printer &operator<<(Region inner) { return region(inner), *this; }
  /// These put commas between.
  Printer &operator<<(Span<Value> values);
  Printer &operator<<(Span<Term> items);
  Printer &operator<<(List<Term> items);
  Printer &operator<<(Span<Int> numbers);
  template <class Items, class Print> void commaSeparated(const Items &items, Print &&print) {
    const char *separator = "";
    for (auto item : items) {
      out += separator;
      separator = ", ";
      print(item);
    }
  }
  /// A new line, indented as the op is, and by `extra` more spaces.
  void newline(unsigned extra = 0);

  void typesOf(Span<Value> values);
  /// `%a, %b : i32, f32`, or nothing.
  void typedOperands(Span<Value> values);
  /// `i32` or `(i32, f32)`.
  void resultTypes(Span<Type> types);
  void functionType(Span<Type> inputs, Span<Type> results);
  /// ` -> i32` or ` -> (i32, f32)`, with its space; or nothing.
  void arrowTypes(Span<Type> types, bool parenthesised = false);
  /// `4` or `?`, and `4x?x`.
  void size(Int number);
  void shape(List<Int> sizes);
  void real(Float number);

  /// A number or `dense<...>` without its `: type`.
  void attributeWithoutType(Attribute attribute);
  /// As `$attribute` in a format.
  void attribute(const AttrInfo &info, Attribute attribute);
  /// ` {a = 1}` with its space, or nothing. Both leave out `operandSegmentSizes`.
  void attrDict(Term attrs, Span<Str> elided = {});
  void attrDictWithKeyword(Term attrs, Span<Str> elided = {});
  void quoted(std::string_view text);
  /// Bare if it is an identifier, else in quotes.
  void keywordOrQuoted(std::string_view text);
  void symbol(Str name);
  void enumerant(uint32_t enumeration, Int number, EnumStyle style = EnumStyle::Bare);
  /// `(d0)[s0] -> (d0 + s0)`
  void affineMap(Attribute map);
  /// `%i + 1, symbol(%n)`, without brackets.
  void affineMapOfOperands(Attribute map, Span<Value> operands);
  /// One result of such a map.
  void affineResultOfOperands(Attribute map, Int position, Span<Value> operands);

  /// `%arg0: i32 {attributes}`
  void argument(Value argument, Term attrs = {});
  /// `(%arg0 = %x, %arg1 = %y)`
  void assignments(Span<Value> arguments, Span<Value> values);
  /// ` keyword(%arg0 = %x) -> (i32)`, or nothing. The arguments are the last of the first region.
  void carried(const char *keyword, const OpView &op, unsigned group);
  void region(Region region, RegionStyle style = {});
};

//===- Functions -----------------------------------------------------------------------------===//
// The parts of `custom<Function>`, for functions that have more between them:
//
//   parseVisibility(parser, op);
//   Signature signature = parseSignature(parser, op);
//   ...attributions, which are added to signature.arguments; `kernel`; a control mask...
//   parser.attrDictWithKeyword(op);
//   parseFunctionBody(parser, op, signature.arguments);

struct Signature {
  Arguments arguments;
  std::vector<Type> inputs, results;
  bool variadic = false;
};

void parseVisibility(Parser &parser, OpState &op);
/// `@name(%a: i32 {attrs}) -> (f32 {attrs})`. Sets sym_name, arg_attrs, res_attrs, and
/// function_type to a FunctionType, which a later `set` replaces.
Signature parseSignature(Parser &parser, OpState &op, bool allowVariadic = false);
/// Adds the op's region, which is empty if no `{` is next.
void parseFunctionBody(Parser &parser, OpState &op, Span<Argument> arguments);

/// Each prints its own first space, if it prints anything.
void printVisibility(Printer &printer, const OpView &op);
void printSignature(Printer &printer, const OpView &op);
void printSignature(Printer &printer, const OpView &op, Span<Type> inputs, Span<Type> results,
                    bool variadic);
/// `attributes {...}`, without `elided` and what printSignature shows.
void printFunctionAttributes(Printer &printer, const OpView &op, Span<Str> elided = {});
void printFunctionBody(Printer &printer, const OpView &op);

/// `[%i, 4]`. Adds the values to an operand group, and gives the integers, kDynamic for each value.
std::vector<Int> parseIndexList(Parser &parser, OpState &op, unsigned group, char open = '[',
                                char close = ']');
void printIndexList(Printer &printer, Span<Value> values, Span<Int> integers, char open = '[',
                    char close = ']');

} // namespace spirule::text
