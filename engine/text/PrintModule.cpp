// Printing a whole module. Its functions are printed apart, on threads, if their text allows it.
#include "text/PrinterState.h"

#include "ir/ByFunction.h"

#include <deque>
#include <new>

namespace spirule::text {
namespace {

struct Writer {
  Writer(const RuleSet &rules, const Terms &terms, const PrintOptions &options)
      : state(rules), printer(rules, terms, state) {
    state.options = options;
    state.printed.assignZeros(kPrintedTerms);
  }
  void name(const Module *module, const Body &body) {
    state.names = nameValues(printer.rules, printer.terms, module, body, state.options.generic);
  }

  PrinterState state;
  Printer printer;
};

void printWhole(Writer &writer, const Body &body, std::string &out) {
  writer.name(writer.state.module, body);
  printBody(writer.printer, body);
  printTrailingDefinitions(writer.printer);
  (out += leadingDefinitions(writer.printer)) += writer.printer.out.from();
}

/// False if the text of a function depends on the rest. Aliases are numbered through the whole
/// file, and so are values in the generic form.
bool printApart(const Module &module, const PrintOptions &options, std::string &out) {
  if (options.generic || options.debugInfo)
    return false;
  std::vector<Hole> holes;
  Writer top(module.rules, module.terms, options);
  top.state.module = &module;
  top.state.holes = &holes;
  top.name(nullptr, module.top);
  if (top.state.names.any)
    return false;
  printBody(top.printer, module.top);

  struct Piece {
    unsigned writer;
    size_t start, end;
  };
  std::vector<Piece> pieces(holes.size());
  std::deque<Writer> writers;
  while (writers.size() < threadsFor(module, options.threads))
    writers.emplace_back(module.rules, module.terms, options);
  auto printHole = [&](unsigned thread, size_t index) {
    Writer &writer = writers[thread];
    writer.state.indent = holes[index].indent;
    writer.state.defaultDialect = holes[index].defaultDialect;
    writer.name(nullptr, *holes[index].body);
    size_t start = writer.printer.out.size();
    printBody(writer.printer, *holes[index].body);
    pieces[index] = {thread, start, writer.printer.out.size()};
    return writer.state.aliasNumbers.empty();
  };
  if (!top.state.aliasNumbers.empty() || !forAll(holes.size(), writers.size(), printHole))
    return false;

  std::string_view frame = top.printer.out.from();
  size_t size = out.size() + frame.size(), taken = 0;
  for (const Writer &writer : writers)
    size += writer.printer.out.size();
  out.reserve(size + 1);
  for (size_t i = 0; i < holes.size(); taken = holes[i++].at) {
    auto [writer, start, end] = pieces[i];
    (out += frame.substr(taken, holes[i].at - taken)) +=
        writers[writer].printer.out.from(start).substr(0, end - start);
  }
  out += frame.substr(taken);
  return true;
}

} // namespace

void Output::grow(size_t count) {
  size_t used = size(), capacity = 2 * (used + count) + 64;
  auto *grown = static_cast<char *>(std::realloc(begin_, capacity));
  if (!grown)
    throw std::bad_alloc();
  begin_ = grown, at_ = grown + used, end_ = grown + capacity;
}

void print(const Module &module, const PrintOptions &options, std::string &out) {
  if (printApart(module, options, out))
    return;
  Writer writer(module.rules, module.terms, options);
  writer.state.module = &module;
  printWhole(writer, module.top, out);
}

void print(const RuleSet &rules, const Terms &terms, const Body &body, const PrintOptions &options,
           std::string &out) {
  Writer writer(rules, terms, options);
  printWhole(writer, body, out);
}

} // namespace spirule::text
