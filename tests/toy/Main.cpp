// Reads a file of the toy dialect, rewrites it and prints it, with the first four floors alone.
#include "generated/Toy.h"
#include "spirule/rewrite/Phase.h"
#include "spirule/text/Syntax.h"
#include "text/Text.h"

#include <iostream>
#include <iterator>

namespace spirule {

const RuleSet &toyRules();

void text::parseStars(Parser &parser, Int &stars) {
  while (parser.accept('*'))
    ++stars;
}

void text::printStars(Printer &printer, Int stars) {
  printer.out.repeat(static_cast<size_t>(stars), '*');
}

} // namespace spirule

int main() {
  using namespace spirule;
  Terms terms(toyRules());
  Rewriter rewriter(toyRules(), terms);
  Module module(toyRules(), terms);
  text::Source source("input", std::string(std::istreambuf_iterator<char>(std::cin), {}));
  Reports reports;
  if (!text::Reader(rewriter).readModule(source, {}, module, reports) ||
      !runPhase(rewriter, module, toyRules().phases[phase::TidyUp], {}, reports) ||
      !text::verify(rewriter, module, reports)) {
    std::cout << source.locate(reports[0].location).line << ": " << reports[0].message << '\n';
    return 1;
  }
  std::string out;
  text::print(module, {}, out);
  std::cout << out;
}
