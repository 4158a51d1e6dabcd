// The printer's own state, and what its files call in each other.
#pragma once

#include "text/FileState.h"
#include "text/OpTable.h"

namespace spirule::text {

/// How a value or block is printed.
struct PrintedName {
  enum Kind : uint32_t { Unnamed, Number, Argument, Word };
  /// For a Word, an index into PrintedNames::words.
  uint32_t number;
  Kind kind : 2;
  /// Among several results under one name: the position, from 1. Else 0.
  uint32_t member : 30;
};

struct PrintedNames {
  /// Its text is in `characters`.
  struct Word {
    uint32_t start, length;
  };
  /// For each body, by node.
  std::unordered_map<const Body *, Vec<PrintedName>> bodies;
  Vec<Word> words;
  Vec<char> characters;
  /// Whether any value has a name, which those of the functions would have to avoid.
  bool any = false;

  std::string_view word(uint32_t index) const {
    return {characters.data() + words[index].start, words[index].length};
  }
};

/// Names every value and block under the body's top block, as MLIR does. Without a `module`, it
/// leaves out the functions.
PrintedNames nameValues(const RuleSet &rules, const Terms &terms, const Module *module,
                        const Body &body, bool generic);

struct PrintedTerm {
  Term term;
  uint32_t length;
  char text[120];
};
inline constexpr size_t kPrintedTerms = 128;

/// Where a function goes in the text of a module.
struct Hole {
  const Body *body;
  size_t at;
  unsigned indent;
  std::string_view defaultDialect;
};

struct PrinterState {
  explicit PrinterState(const RuleSet &rules) : ops(rules) {}

  OpTable ops;
  PrintOptions options = {.localScope = true};
  const Module *module = nullptr;
  PrintedNames names;
  /// Those of the printer's body.
  const PrintedName *bodyNames = nullptr;
  unsigned indent = 0;
  /// The op being printed, and the dialect whose name the ops of this region go without.
  OpKind op = node::None;
  std::string_view defaultDialect = "builtin";

  /// The text of recent terms, by id. It is empty where only one is printed.
  Vec<PrintedTerm> printed;
  /// If it is set, functions are only noted here.
  std::vector<Hole> *holes = nullptr;

  /// What is printed through an alias, in the order of first use; and the number of each.
  std::vector<Attribute> maps, sets, resources;
  std::unordered_map<uint64_t, uint32_t> aliasNumbers;
  std::string locationAliases;
  uint32_t locationCount = 0;
};

// PrintTerm.cpp
/// `{a = 1, b}` for the entries, sorted by name.
void printEntries(Printer &printer, std::vector<NamedAttr> entries);
std::vector<NamedAttr> entriesOf(const Terms &terms, Term dict);
/// ` loc(...)` for what is at a place in the source, if the options ask for it.
void printLocation(Printer &printer, Location location, bool useAlias);
/// The definitions of the aliases that were used, which go first; and what goes last.
std::string leadingDefinitions(Printer &printer);
void printTrailingDefinitions(Printer &printer);

// PrintAffine.cpp
void printAffineSet(Printer &printer, Attribute set);

// PrintElements.cpp
void printNumber(Printer &printer, Type type, Int bits);
/// What stands between `dense<` and `>`.
void printDenseElements(Printer &printer, Type type, List<Int> elements);

// PrintOp.cpp
/// The ops of its top block. The state has their names.
void printBody(Printer &printer, const Body &body);
void printRegion(Printer &printer, Region region, RegionStyle style, bool labelEmptyBlock);

// PrintFormat.cpp
void printFormat(Printer &printer, const OpSyntax &syntax, const OpView &op);

} // namespace spirule::text
