// The irregular syntax of the scf dialect.
#include "generated/ops/SCF.h"
#include "spirule/text/Syntax.h"

namespace spirule::text {

constexpr RegionStyle kUnlabelled = {.entryLabel = false};
constexpr RegionStyle kImplicitYield = {.entryLabel = false, .implicitTerminator = op::scf_yield};
constexpr std::string_view kBeforeBound[] = {"=", "to", "step"};

static void addTyped(OpState &op, unsigned group, Use use, Type type) {
  op.addOperand(group, use);
  op.addOperandType(group, type);
}

void parseScfIndexSwitch(Parser &parser, OpState &op, Fields) {
  addTyped(op, 0, parser.operand(), parser.terms.get(IndexType{}));
  parser.attrDict(op);
  if (parser.accept("->"))
    for (Type type : parser.types())
      op.addResultType(type);
  std::vector<Int> cases;
  while (parser.accept("case")) {
    cases.push_back(parser.integer());
    op.addRegion(parser.region(), 1);
  }
  op.set(key::scf_cases, parser.denseIntsAttr(cases));
  parser.expect("default");
  op.addRegion(parser.terminatedRegion(op, op::scf_yield), 0);
}

void printScfIndexSwitch(Printer &printer, const OpView &op, Fields) {
  printer << ' ' << op.operand(0);
  printer.attrDict(op.attrs(), {key::scf_cases});
  if (std::vector<Type> types = op.resultTypes(); !types.empty())
    printer << " -> " << Span<Type>(types);
  printer << ' ';
  unsigned region = 1;
  for (Int value : op.integers(key::scf_cases)) {
    printer.newline();
    printer << "case " << value << ' ';
    printer.region(op.region(region++), kUnlabelled);
  }
  printer.newline();
  printer << "default ";
  printer.region(op.region(0), kImplicitYield);
}

//===- Sequential loops -----------------------------------------------------------------------===//

void parseScfFor(Parser &parser, OpState &op, Fields) {
  if (parser.accept("unsigned"))
    op.set(key::unsignedCmp, parser.unitAttr());
  Arguments arguments{parser.argumentName()};
  for (unsigned i = 0; i < 3; ++i) {
    parser.expect(kBeforeBound[i]);
    op.addOperand(i, parser.operand());
  }
  if (parser.accept("iter_args"))
    parser.carried(op, 3, arguments);
  arguments[0].type = parser.accept(':') ? parser.type() : parser.terms.get(IndexType{});
  for (unsigned i = 0; i < 3; ++i)
    parser.checkType(op.operands[i].item, arguments[0].type);
  op.addRegion(parser.terminatedRegion(op, op::scf_yield, arguments));
  parser.attrDict(op);
}

void printScfFor(Printer &printer, const OpView &op, Fields) {
  Span<Value> parameters = op.parameters();
  printer << (op.attr(key::unsignedCmp) ? " unsigned " : " ") << parameters[0] << " = "
          << op.operand(0) << " to " << op.operand(1) << " step " << op.operand(2);
  printer.carried("iter_args", op, 3);
  printer << ' ';
  if (Type counter = op.body.type(parameters[0]); !op.terms.is<IndexType>(counter))
    printer << " : " << counter << ' ';
  printer.region(op.region(0), kImplicitYield);
  printer.attrDict(op.attrs(), {key::unsignedCmp});
}

void parseScfWhile(Parser &parser, OpState &op, Fields) {
  Arguments arguments;
  std::vector<Use> inits;
  if (parser.peek() == '(')
    parser.assignments(arguments, inits);
  parser.expect(':');
  auto signature = *parser.terms.as<FunctionType>(parser.functionType());
  std::vector<Type> inputs;
  for (Type type : signature.inputs)
    inputs.push_back(type);
  parser.checkTypes(inits, inputs);
  op.addOperands(0, inits);
  for (size_t i = 0; i < inputs.size(); ++i)
    arguments[i].type = inputs[i];
  for (Type type : signature.results)
    op.addResultType(type);
  op.addRegion(parser.region(arguments), 0);
  parser.expect("do");
  op.addRegion(parser.region(), 1);
  parser.attrDictWithKeyword(op);
}

void printScfWhile(Printer &printer, const OpView &op, Fields) {
  std::vector<Type> inputs;
  for (Value init : op.operands())
    inputs.push_back(op.body.type(init));
  if (!inputs.empty()) {
    printer << ' ';
    printer.assignments(op.parameters(), op.operands());
  }
  printer << " : ";
  printer.functionType(inputs, op.resultTypes());
  printer << ' ';
  printer.region(op.region(0), kUnlabelled);
  printer << " do ";
  printer.region(op.region(1));
  printer.attrDictWithKeyword(op.attrs());
}

//===- Parallel loops -------------------------------------------------------------------------===//

constexpr Str kStaticBounds[] = {key::staticLowerBound, key::staticUpperBound, key::staticStep};

void parseScfParallel(Parser &parser, OpState &op, Fields) {
  Arguments counters = parser.counters();
  for (unsigned group = 0; group < 3; ++group) {
    parser.expect(kBeforeBound[group]);
    parser.list('(', ')',
                [&] { addTyped(op, group, parser.operand(), parser.terms.get(IndexType{})); });
  }
  if (parser.accept("init"))
    parser.list('(', ')', [&] { op.addOperand(3, parser.operand()); });
  for (Type type : parser.optionalArrowTypes()) {
    op.addOperandType(3, type);
    op.addResultType(type);
  }
  op.addRegion(parser.terminatedRegion(op, op::scf_reduce, counters));
  parser.attrDict(op);
}

void printScfParallel(Printer &printer, const OpView &op, Fields) {
  printer << " (" << op.parameters() << ')';
  for (unsigned group = 0; group < 3; ++group)
    printer << ' ' << kBeforeBound[group] << " (" << op.operands(group) << ')';
  if (!op.operands(3).empty())
    printer << " init (" << op.operands(3) << ')';
  printer.arrowTypes(op.resultTypes());
  printer << ' ';
  printer.region(op.region(0), kUnlabelled);
  printer.attrDict(op.attrs());
}

static void parseForallBound(Parser &parser, OpState &op, unsigned group) {
  op.set(kStaticBounds[group], parser.denseIntsAttr(parseIndexList(parser, op, group, '(', ')')));
}

void parseScfForall(Parser &parser, OpState &op, Fields) {
  Arguments arguments = parser.counters();
  if (parser.accept("in")) {
    op.set(key::staticLowerBound, parser.denseIntsAttr(std::vector<Int>(arguments.size(), 0)));
    parseForallBound(parser, op, 1);
    op.set(key::staticStep, parser.denseIntsAttr(std::vector<Int>(arguments.size(), 1)));
  } else {
    for (unsigned group = 0; group < 3; ++group) {
      parser.expect(kBeforeBound[group]);
      parseForallBound(parser, op, group);
    }
  }
  if (parser.accept("shared_outs"))
    parser.carried(op, 3, arguments);
  op.addRegion(parser.terminatedRegion(op, op::scf_forall_in_parallel, arguments));
  parser.attrDict(op);
}

static void printForallBound(Printer &printer, const OpView &op, unsigned group) {
  printIndexList(printer << ' ', op.operands(group), op.integers(kStaticBounds[group]), '(', ')');
}

void printScfForall(Printer &printer, const OpView &op, Fields) {
  size_t rank = op.integers(key::staticStep).size();
  printer << " (" << op.parameters().take(rank) << ')';
  if (op.integers(key::staticLowerBound) == std::vector<Int>(rank, 0) &&
      op.integers(key::staticStep) == std::vector<Int>(rank, 1)) {
    printer << " in";
    printForallBound(printer, op, 1);
  } else {
    for (unsigned group = 0; group < 3; ++group) {
      printer << ' ' << kBeforeBound[group];
      printForallBound(printer, op, group);
    }
  }
  RegionStyle style = kUnlabelled;
  if (op.operands(3).empty())
    style.implicitTerminator = op::scf_forall_in_parallel;
  printer.carried("shared_outs", op, 3);
  printer << ' ';
  printer.region(op.region(0), style);
  printer.attrDict(op.attrs(), kStaticBounds);
}

} // namespace spirule::text
