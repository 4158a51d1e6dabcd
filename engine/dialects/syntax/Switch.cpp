// The switches of the cf, spirv and llvm dialects. The selector is their first operand, the default
// their first successor, and their one attribute a DenseAttr of the cases' values.
#include "generated/ops/CF.h"
#include "generated/ops/LLVM.h"
#include "ir/Numbers.h"
#include "spirule/text/Syntax.h"

#include <algorithm>

namespace spirule::text {

// `%i : i32, [default: ^bb1, 4: ^bb2]`, or in the llvm dialect `%i : i32, ^bb1 [4: ^bb2]`
void parseSwitch(Parser &parser, OpState &op, Fields) {
  Terms &terms = parser.terms;
  Str key = parser.rules.ops[op.kind].attrs[0].key;
  op.addOperand(0, parser.operand());
  parser.expect(':');
  Type selector = parser.type();
  NumberType number = numberTypeOf(terms, selector);
  if (!number.isInteger())
    parser.fail(op.location, "the selector of a switch is an integer");
  op.addOperandType(0, selector);
  parser.expect(',');
  std::vector<Word> values;
  auto parseCase = [&] {
    values.push_back(number.normalise(static_cast<uint64_t>(parser.integer())));
    parser.expect(':');
    op.addSuccessor(parser.successor(), 1);
  };
  if (op.kind == op::llvm_switch) {
    op.addSuccessor(parser.successor(), 0);
    parser.list('[', ']', parseCase);
  } else {
    parser.expect('[');
    parser.expect("default");
    parser.expect(':');
    op.addSuccessor(parser.successor(), 0);
    while (parser.accept(','))
      parseCase();
    parser.expect(']');
  }
  if (auto count = static_cast<Word>(values.size())) {
    if (std::count(values.begin(), values.end(), values[0]) == count)
      values.resize(1);
    Type vector = terms.get(VectorType{Span<Word>(&count, 1), selector});
    op.set(key, terms.get(DenseAttr{vector, Span<Word>(values)}));
  }
  parser.attrDict(op);
}

void printSwitch(Printer &printer, const OpView &op, Fields) {
  Str key = op.info().attrs[0].key;
  Type selector = op.body.type(op.operand(0));
  bool inside = op.kind() != op::llvm_switch;
  printer << ' ' << op.operand(0) << " : " << selector << ", ";
  if (inside) {
    (printer << '[').newline(2);
    printer << "default: " << op.successors(0)[0];
  } else {
    printer << op.successors(0)[0] << " [";
  }
  Span<Edge> cases = op.successors(1);
  for (size_t i = 0; i < cases.size(); ++i) {
    List<Int> values = op.terms.as<DenseAttr>(op.attr(key))->elements;
    Int value = values[values.size() == 1 ? 0 : static_cast<Int>(i)];
    Int spare = 64 - std::clamp<Int>(numberTypeOf(op.terms, selector).width, 1, 64);
    (printer << (inside || i > 0 ? "," : "")).newline(2);
    if (inside)
      printer << std::to_string(static_cast<uint64_t>(value) << spare >> spare);
    else
      printer << value;
    printer << ": " << cases[i];
  }
  if (!cases.empty() || op.kind() == op::cf_switch)
    printer.newline();
  printer << ']';
  printer.attrDict(op.attrs(), {key});
}

} // namespace spirule::text
