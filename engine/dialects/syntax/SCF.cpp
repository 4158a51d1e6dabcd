// The irregular syntax of the scf dialect, and the shapes that its regions must have.
#include "generated/ops/SCF.h"
#include "generated/ops/Func.h"
#include "generated/ops/Tensor.h"
#include "text/Syntax.h"

#include <algorithm>

namespace spirule::text {
namespace {

constexpr RegionStyle kUnlabelled = {.entryLabel = false};
constexpr RegionStyle kImplicitYield = {.entryLabel = false, .implicitTerminator = op::scf_yield};

Span<Value> parametersOf(const OpView &op, unsigned region = 0) {
  return op.body.arguments(op.body.entry(op.region(region)));
}

void addResultTypes(OpState &op, Span<Type> types) {
  for (Type type : types)
    op.addResultType(type);
}

void addTyped(OpState &op, unsigned group, Use use, Type type) {
  op.addOperand(group, use);
  op.addOperandType(group, type);
}

/// Gives the last of `arguments` and the initial values their types.
void addCarried(Parser &parser, OpState &op, unsigned group, Arguments &arguments, Span<Use> inits,
                Span<Type> types) {
  if (inits.size() != types.size())
    parser.fail(op.location, "has " + std::to_string(inits.size()) + " initial values but " +
                                 std::to_string(types.size()) + " types for them");
  for (size_t i = 0; i < inits.size(); ++i) {
    arguments[arguments.size() - inits.size() + i].type = types[i];
    addTyped(op, group, inits[i], types[i]);
  }
}

Region parseTerminated(Parser &parser, const OpState &op, OpKind terminator,
                       Span<Argument> arguments = {}) {
  Region region = parser.region(arguments);
  parser.ensureTerminator(region, terminator, op.location);
  return region;
}

void printResultsInParentheses(Printer &printer, const OpView &op) {
  if (std::vector<Type> types = op.resultTypes(); !types.empty())
    printer << " -> (" << Span<Type>(types) << ')';
}

void printArrowResults(Printer &printer, const OpView &op) {
  if (std::vector<Type> types = op.resultTypes(); !types.empty()) {
    printer << " -> ";
    printer.resultTypes(types);
  }
}

//===- Choices --------------------------------------------------------------------------------===//

void parseIf(Parser &parser, OpState &op, Fields) {
  addTyped(op, 0, parser.operand(), parser.terms.get(IntType{1}));
  addResultTypes(op, parser.optionalArrowTypes());
  op.addRegion(parseTerminated(parser, op, op::scf_yield), 0);
  if (parser.accept("else"))
    op.addRegion(parseTerminated(parser, op, op::scf_yield), 1);
  parser.attrDict(op);
}

void printIf(Printer &printer, const OpView &op, Fields) {
  printer << ' ' << op.operand(0);
  printResultsInParentheses(printer, op);
  printer << ' ';
  printer.region(op.region(0), kImplicitYield);
  if (op.body.entry(op.region(1))) {
    printer << " else ";
    printer.region(op.region(1), kImplicitYield);
  }
  printer.attrDict(op.attrs());
}

void parseIndexSwitch(Parser &parser, OpState &op, Fields) {
  addTyped(op, 0, parser.operand(), parser.terms.get(IndexType{}));
  parser.attrDict(op);
  if (parser.accept("->"))
    addResultTypes(op, parser.types());
  std::vector<Int> cases;
  while (parser.accept("case")) {
    cases.push_back(parser.integer());
    op.addRegion(parser.region(), 1);
  }
  op.set(key::scf_cases, parser.denseIntsAttr(cases));
  parser.expect("default");
  op.addRegion(parseTerminated(parser, op, op::scf_yield), 0);
}

void printIndexSwitch(Printer &printer, const OpView &op, Fields) {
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

void parseExecuteRegion(Parser &parser, OpState &op, Fields) {
  addResultTypes(op, parser.optionalArrowTypes());
  if (parser.accept("no_inline"))
    op.set(key::no_inline, parser.unitAttr());
  op.addRegion(parser.region());
  parser.attrDict(op);
}

void printExecuteRegion(Printer &printer, const OpView &op, Fields) {
  printArrowResults(printer, op);
  printer << (op.attr(key::no_inline) ? " no_inline " : " ");
  printer.region(op.region(0), kUnlabelled);
  printer.attrDict(op.attrs(), {key::no_inline});
}

//===- Sequential loops -----------------------------------------------------------------------===//

void parseFor(Parser &parser, OpState &op, Fields) {
  if (parser.accept("unsigned"))
    op.set(key::unsignedCmp, parser.unitAttr());
  Arguments arguments{parser.argumentName()};
  Use bounds[3];
  parser.expect('=');
  bounds[0] = parser.operand();
  parser.expect("to");
  bounds[1] = parser.operand();
  parser.expect("step");
  bounds[2] = parser.operand();
  std::vector<Use> inits;
  std::vector<Type> types;
  if (parser.accept("iter_args")) {
    parser.assignments(arguments, inits);
    parser.expect("->");
    types = parser.resultTypes();
  }
  arguments[0].type = parser.accept(':') ? parser.type() : parser.terms.get(IndexType{});
  for (unsigned i = 0; i < 3; ++i)
    addTyped(op, i, bounds[i], arguments[0].type);
  addCarried(parser, op, 3, arguments, inits, types);
  addResultTypes(op, types);
  op.addRegion(parseTerminated(parser, op, op::scf_yield, arguments));
  parser.attrDict(op);
}

void printFor(Printer &printer, const OpView &op, Fields) {
  Span<Value> parameters = parametersOf(op);
  printer << (op.attr(key::unsignedCmp) ? " unsigned " : " ") << parameters[0] << " = "
          << op.operand(0) << " to " << op.operand(1) << " step " << op.operand(2);
  if (parameters.size() > 1) {
    printer << " iter_args";
    printer.assignments(parameters.drop(1), op.operands(3));
    printResultsInParentheses(printer, op);
  }
  printer << ' ';
  if (Type counter = op.body.type(parameters[0]); !op.terms.is<IndexType>(counter))
    printer << " : " << counter << ' ';
  printer.region(op.region(0), kImplicitYield);
  printer.attrDict(op.attrs(), {key::unsignedCmp});
}

void parseWhile(Parser &parser, OpState &op, Fields) {
  Arguments arguments;
  std::vector<Use> inits;
  if (parser.peek() == '(')
    parser.assignments(arguments, inits);
  parser.expect(':');
  auto signature = *parser.terms.as<FunctionType>(parser.functionType());
  std::vector<Type> inputs;
  for (Type type : signature.inputs)
    inputs.push_back(type);
  addCarried(parser, op, 0, arguments, inits, inputs);
  for (Type type : signature.results)
    op.addResultType(type);
  op.addRegion(parser.region(arguments), 0);
  parser.expect("do");
  op.addRegion(parser.region(), 1);
  parser.attrDictWithKeyword(op);
}

void printWhile(Printer &printer, const OpView &op, Fields) {
  std::vector<Type> inputs;
  for (Value init : op.operands())
    inputs.push_back(op.body.type(init));
  if (!inputs.empty()) {
    printer << ' ';
    printer.assignments(parametersOf(op), op.operands());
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
constexpr const char *kBeforeBound[] = {"=", "to", "step"};

Arguments parseCounters(Parser &parser) {
  Arguments counters;
  parser.list('(', ')', [&] {
    counters.push_back(parser.argumentName());
    counters.back().type = parser.terms.get(IndexType{});
  });
  return counters;
}

void parseParallel(Parser &parser, OpState &op, Fields) {
  Arguments counters = parseCounters(parser);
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
  op.addRegion(parseTerminated(parser, op, op::scf_reduce, counters));
  parser.attrDict(op);
}

void printParallel(Printer &printer, const OpView &op, Fields) {
  printer << " (" << parametersOf(op) << ')';
  for (unsigned group = 0; group < 3; ++group)
    printer << ' ' << kBeforeBound[group] << " (" << op.operands(group) << ')';
  if (!op.operands(3).empty())
    printer << " init (" << op.operands(3) << ')';
  printArrowResults(printer, op);
  printer << ' ';
  printer.region(op.region(0), kUnlabelled);
  printer.attrDict(op.attrs());
}

void parseForallBound(Parser &parser, OpState &op, unsigned group) {
  std::vector<Int> numbers;
  parser.list('(', ')', [&] {
    numbers.push_back(parser.peek() == '%' ? kDynamic : parser.integer());
    if (numbers.back() == kDynamic)
      addTyped(op, group, parser.operand(), parser.terms.get(IndexType{}));
  });
  op.set(kStaticBounds[group], parser.denseIntsAttr(numbers));
}

void parseForall(Parser &parser, OpState &op, Fields) {
  Arguments arguments = parseCounters(parser);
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
  if (parser.accept("shared_outs")) {
    std::vector<Use> outputs;
    parser.assignments(arguments, outputs);
    std::vector<Type> types = parser.optionalArrowTypes();
    addCarried(parser, op, 3, arguments, outputs, types);
    addResultTypes(op, types);
  }
  Region region = parseTerminated(parser, op, op::scf_forall_in_parallel, arguments);
  Body &body = *parser.body;
  // The implicit terminator comes bare, and this one needs a region.
  if (Op last = body.lastOp(body.entry(region));
      last && body.kind(last) == op::scf_forall_in_parallel && body.extras(last).empty()) {
    Region updates = body.addRegion(op.location);
    body.insertBlock(updates, {}, body.addBlock(op.location));
    body.setOperands(last, {}, {updates});
  }
  op.addRegion(region);
  parser.attrDict(op);
}

void printForallBound(Printer &printer, const OpView &op, unsigned group) {
  const Value *value = op.operands(group).begin();
  printer << " (";
  printer.commaSeparated(op.integers(kStaticBounds[group]), [&](Int number) {
    number == kDynamic ? printer << *value++ : printer << number;
  });
  printer << ')';
}

void printForall(Printer &printer, const OpView &op, Fields) {
  size_t rank = op.integers(key::staticStep).size();
  printer << " (" << parametersOf(op).take(rank) << ')';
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
  if (op.operands(3).empty()) {
    style.implicitTerminator = op::scf_forall_in_parallel;
  } else {
    printer << " shared_outs";
    printer.assignments(parametersOf(op).drop(rank), op.operands(3));
    printResultsInParentheses(printer, op);
  }
  printer << ' ';
  printer.region(op.region(0), style);
  printer.attrDict(op.attrs(), kStaticBounds);
}

void parseInParallel(Parser &parser, OpState &op, Fields) {
  op.addRegion(parseTerminated(parser, op, node::None));
  parser.attrDict(op);
}

void printInParallel(Printer &printer, const OpView &op, Fields) {
  printer << ' ';
  printer.region(op.region(0), kUnlabelled);
  printer.attrDict(op.attrs());
}

//===- Verification ---------------------------------------------------------------------------===//

/// The one block of a region, if it ends in `terminator`.
Block soleBlock(const Body &body, Region region, OpKind terminator) {
  Block block = body.entry(region);
  if (!block || body.nextBlock(block))
    return {};
  Op last = body.lastOp(block);
  return last && body.kind(last) == terminator ? block : Block{};
}

bool sameTypes(const Body &body, Span<Value> a, Span<Value> b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [&](Value x, Value y) { return body.type(x) == body.type(y); });
}

bool likeResults(const OpView &op, Span<Value> values) {
  if (values.size() != op.body.resultCount(op.op))
    return false;
  for (uint32_t i = 0; i < values.size(); ++i)
    if (op.body.type(values[i]) != op.body.type(op.body.result(op.op, i)))
      return false;
  return true;
}

const char *verifyBranches(const OpView &op) {
  for (Region region : op.body.regions(op.op)) {
    if (op.kind() == op::scf_if && region == op.region(1) && !op.body.entry(region))
      return op.body.type(op.op) ? "needs an else region, since it has results" : nullptr;
    Block block = soleBlock(op.body, region, op::scf_yield);
    if (!block || !op.body.arguments(block).empty())
      return "needs regions of one block that has no arguments and ends in 'scf.yield'";
  }
  return nullptr;
}

const char *verifyIndexSwitch(const OpView &op) {
  std::vector<Int> cases = op.integers(key::scf_cases);
  if (cases.size() + 1 != op.regions().size())
    return "needs one region for each case, and a default";
  std::sort(cases.begin(), cases.end());
  if (std::adjacent_find(cases.begin(), cases.end()) != cases.end())
    return "has two cases with one value";
  return verifyBranches(op);
}

const char *verifyFor(const OpView &op) {
  if (!soleBlock(op.body, op.region(0), op::scf_yield))
    return "needs a body of one block that ends in 'scf.yield'";
  Span<Value> operands = op.body.operands(op.op);
  if (!sameTypes(op.body, parametersOf(op), operands.drop(2)))
    return "needs a body whose arguments are the counter and the loop-carried values";
  return likeResults(op, operands.drop(3)) ? nullptr : "needs results like its initial values";
}

const char *verifyWhile(const OpView &op) {
  if (!soleBlock(op.body, op.region(0), op::scf_condition) ||
      !soleBlock(op.body, op.region(1), op::scf_yield))
    return "needs regions of one block that end in 'scf.condition' and in 'scf.yield'";
  if (!sameTypes(op.body, parametersOf(op, 0), op.operands()))
    return "needs a first region whose arguments are like its initial values";
  return likeResults(op, parametersOf(op, 1))
             ? nullptr
             : "needs a second region whose arguments are like its results";
}

bool areIndices(const OpView &op, Span<Value> values) {
  return std::all_of(values.begin(), values.end(),
                     [&](Value value) { return op.terms.is<IndexType>(op.body.type(value)); });
}

const char *verifyParallel(const OpView &op) {
  Block block = soleBlock(op.body, op.region(0), op::scf_reduce);
  if (!block)
    return "needs a body of one block that ends in 'scf.reduce'";
  for (unsigned group = 0; group < 3; ++group)
    if (op.operands(group).empty() || !sameTypes(op.body, parametersOf(op), op.operands(group)))
      return "needs one lower bound, upper bound and step for each counter, and a counter";
  if (!likeResults(op, op.operands(3)) || !likeResults(op, op.body.operands(op.body.lastOp(block))))
    return "needs results like its initial values and like the operands of its 'scf.reduce'";
  return nullptr;
}

const char *verifyReduce(const OpView &op) {
  if (op.regions().size() != op.operands().size())
    return "needs one region for each operand";
  for (unsigned i = 0; i < op.operands().size(); ++i) {
    Value operand = op.operands()[i];
    Block block = soleBlock(op.body, op.region(i), op::scf_reduce_return);
    if (!block || !sameTypes(op.body, parametersOf(op, i), {operand, operand}) ||
        !sameTypes(op.body, op.body.operands(op.body.lastOp(block)), {operand}))
      return "needs regions that take two values like the operand, and 'scf.reduce.return' one";
  }
  return nullptr;
}

bool updatesOnly(const Body &body, Op terminator, Span<Value> outputs) {
  Block block =
      body.regions(terminator).empty() ? Block{} : body.entry(body.regions(terminator)[0]);
  if (!block || body.nextBlock(block) || !body.arguments(block).empty())
    return false;
  for (Op update : body.ops(block))
    if (body.kind(update) != op::tensor_parallel_insert_slice || body.operands(update).size() < 2 ||
        std::count(outputs.begin(), outputs.end(), body.operand(update, 1)) == 0)
      return false;
  return true;
}

const char *verifyForall(const OpView &op) {
  Block block = soleBlock(op.body, op.region(0), op::scf_forall_in_parallel);
  if (!block)
    return "needs a body of one block that ends in 'scf.forall.in_parallel'";
  size_t rank = op.integers(key::staticStep).size();
  for (unsigned group = 0; group < 3; ++group) {
    std::vector<Int> numbers = op.integers(kStaticBounds[group]);
    auto dynamic = static_cast<size_t>(std::count(numbers.begin(), numbers.end(), kDynamic));
    if (numbers.size() != rank || dynamic != op.operands(group).size())
      return "needs one lower bound, upper bound and step for each counter";
  }
  Span<Value> parameters = parametersOf(op);
  if (parameters.size() < rank || !areIndices(op, parameters.take(rank)) ||
      !likeResults(op, parameters.drop(rank)) || !likeResults(op, op.operands(3)))
    return "needs a body whose arguments are the counters and the shared outputs";
  return updatesOnly(op.body, op.body.lastOp(block), parameters.drop(rank))
             ? nullptr
             : "needs a terminator of one block that only inserts slices into the shared outputs";
}

const char *faultOf(const OpView &op) {
  switch (op.kind()) {
  case op::scf_if:
    return verifyBranches(op);
  case op::scf_index_switch:
    return verifyIndexSwitch(op);
  case op::scf_for:
    return verifyFor(op);
  case op::scf_while:
    return verifyWhile(op);
  case op::scf_parallel:
    return verifyParallel(op);
  case op::scf_reduce:
    return verifyReduce(op);
  case op::scf_forall:
    return verifyForall(op);
  case op::scf_execute_region:
    return op.body.entry(op.region(0)) && parametersOf(op).empty()
               ? nullptr
               : "needs a region whose first block has no arguments";
  default:
    return nullptr;
  }
}

std::string verify(const OpView &op, Op) {
  const char *fault = faultOf(op);
  return fault ? fault : std::string();
}

constexpr Directive kDirectives[] = {{"ScfIf", parseIf, printIf},
                                     {"ScfIndexSwitch", parseIndexSwitch, printIndexSwitch},
                                     {"ScfExecuteRegion", parseExecuteRegion, printExecuteRegion},
                                     {"ScfFor", parseFor, printFor},
                                     {"ScfWhile", parseWhile, printWhile},
                                     {"ScfParallel", parseParallel, printParallel},
                                     {"ScfForall", parseForall, printForall},
                                     {"ScfInParallel", parseInParallel, printInParallel}};

} // namespace

constinit const DialectSyntax kSCFSyntax = {
    .name = "scf", .directives = kDirectives, .verify = verify};

} // namespace spirule::text
