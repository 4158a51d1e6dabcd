// The irregular syntax of the gpu dialect, and what its signatures cannot verify.
#include "generated/ops/GPU.h"
#include "generated/ops/GPUHost.h"
#include "text/Syntax.h"

#include <algorithm>

namespace spirule::text {
namespace {

Span<Value> parametersOf(const OpView &op) {
  return op.body.arguments(op.body.entry(op.region(0)));
}

Type opaqueType(Parser &parser, const std::string &text) {
  return parser.terms.get(OpaqueType{parser.terms.string(text)});
}

//===- Modules and functions ------------------------------------------------------------------===//

void parseNameAndHandler(Parser &parser, OpState &op) {
  op.set(key::sym_name, parser.stringAttr(parser.symbol()));
  if (parser.accept('<')) {
    op.set(key::offloadingHandler, parser.attribute());
    parser.expect('>');
  }
}

void printNameAndHandler(Printer &printer, const OpView &op) {
  printer << ' ';
  printer.symbol(op.held(key::sym_name));
  if (Attribute handler = op.attr(key::offloadingHandler))
    printer << " <" << handler << '>';
}

void parseGpuModule(Parser &parser, OpState &op, Fields) {
  parseNameAndHandler(parser, op);
  if (parser.peek() == '[')
    op.set(key::gpu_targets, parser.attribute());
  parser.attrDictWithKeyword(op);
  Region region = parser.region();
  parser.ensureTerminator(region, node::None, op.location);
  op.addRegion(region);
}

void printGpuModule(Printer &printer, const OpView &op, Fields) {
  printNameAndHandler(printer, op);
  if (Attribute targets = op.attr(key::gpu_targets))
    printer << ' ' << targets;
  printer.attrDictWithKeyword(op.attrs(),
                              {key::sym_name, key::offloadingHandler, key::gpu_targets});
  printer << ' ';
  printer.region(op.region(0));
}

void parseBinary(Parser &parser, OpState &op, Fields) {
  // MLIR needs a handler in the generic form. One that is written replaces this.
  op.set(key::offloadingHandler,
         parser.terms.get(OpaqueAttr{parser.terms.string("#gpu.select_object"), {}}));
  parseNameAndHandler(parser, op);
  parser.attrDict(op);
  op.set(key::gpu_objects, parser.attribute());
}

void printBinary(Printer &printer, const OpView &op, Fields) {
  printNameAndHandler(printer, op);
  printer.attrDict(op.attrs(), {key::sym_name, key::offloadingHandler, key::gpu_objects});
  printer << ' ' << op.attr(key::gpu_objects);
}

/// `keyword(%a : type {attributes}, ...)`, or nothing. Gives their number.
Int parseAttributions(Parser &parser, OpState &op, std::string_view keyword, Str attrsKey,
                      Arguments &arguments) {
  if (!parser.accept(keyword))
    return 0;
  std::vector<Term> dictionaries;
  bool anyAttrs = false;
  parser.list('(', ')', [&] {
    arguments.push_back(parser.argument());
    dictionaries.push_back(parser.terms.get(DictAttr{arguments.back().attrs}));
    anyAttrs |= static_cast<bool>(arguments.back().attrs);
  });
  if (anyAttrs)
    op.set(attrsKey, parser.terms.get(ArrayAttr{parser.terms.listOf(dictionaries)}));
  return static_cast<Int>(dictionaries.size());
}

void parseAttributions(Parser &parser, OpState &op, Arguments &arguments) {
  Int shared = parseAttributions(parser, op, "workgroup", key::workgroup_attrib_attrs, arguments);
  op.set(key::workgroup_attributions, parser.integerAttr(shared, 64));
  parseAttributions(parser, op, "private", key::private_attrib_attrs, arguments);
}

void printAttributions(Printer &printer, const char *keyword, Span<Value> values, Attribute attrs) {
  if (values.empty())
    return;
  auto dictionaries = printer.terms.as<ArrayAttr>(attrs);
  Int index = 0;
  printer << ' ' << keyword << '(';
  printer.commaSeparated(values, [&](Value value) {
    printer << value << " : " << printer.body->type(value);
    if (dictionaries && index < dictionaries->elements.size())
      if (auto dictionary = printer.terms.as<DictAttr>(dictionaries->elements[index++]))
        printer.attrDict(dictionary->entries);
  });
  printer << ')';
}

void printAttributions(Printer &printer, const OpView &op, Span<Value> values) {
  auto shared = static_cast<size_t>(op.integer(key::workgroup_attributions));
  printAttributions(printer, "workgroup", values.take(shared),
                    op.attr(key::workgroup_attrib_attrs));
  printAttributions(printer, "private", values.drop(shared), op.attr(key::private_attrib_attrs));
}

size_t inputCount(const OpView &op) {
  auto signature = op.terms.as<FunctionType>(op.held(key::function_type));
  return signature ? static_cast<size_t>(signature->inputs.size()) : 0;
}

void parseGpuFunc(Parser &parser, OpState &op, Fields) {
  Signature signature = parseSignature(parser, op);
  if (!signature.arguments.empty() && signature.arguments[0].name.empty())
    parser.fail(op.location, "'gpu.func' needs named arguments");
  parseAttributions(parser, op, signature.arguments);
  if (parser.accept("kernel"))
    op.set(key::gpu_kernel, parser.unitAttr());
  parser.attrDictWithKeyword(op);
  parseFunctionBody(parser, op, signature.arguments);
}

void printGpuFunc(Printer &printer, const OpView &op, Fields) {
  printSignature(printer, op);
  printAttributions(printer, op, parametersOf(op).drop(inputCount(op)));
  if (op.attr(key::gpu_kernel))
    printer << " kernel";
  printFunctionAttributes(printer, op,
                          {key::gpu_kernel, key::workgroup_attributions,
                           key::workgroup_attrib_attrs, key::private_attrib_attrs});
  printFunctionBody(printer, op);
}

void parseWarpExecute(Parser &parser, OpState &op, Fields) {
  parser.expect('(');
  op.addOperand(0, parser.operand());
  parser.expect(')');
  parser.expect('[');
  op.set(key::warp_size, parser.integerAttr(parser.integer(), 64));
  parser.expect(']');
  if (parser.accept("args")) {
    parser.expect('(');
    op.addOperands(1, parser.typedOperands());
    parser.expect(')');
  }
  for (Type type : parser.optionalArrowTypes())
    op.addResultType(type);
  Region region = parser.region();
  parser.ensureTerminator(region, op::gpu_yield, op.location);
  op.addRegion(region);
  parser.attrDict(op);
}

void printWarpExecute(Printer &printer, const OpView &op, Fields) {
  printer << '(' << op.operand(0) << ")[" << op.integer(key::warp_size) << ']';
  if (!op.operands(1).empty()) {
    printer << " args(";
    printer.typedOperands(op.operands(1));
    printer << ')';
  }
  if (std::vector<Type> types = op.resultTypes(); !types.empty())
    printer << " -> (" << Span<Type>(types) << ')';
  printer << ' ';
  printer.region(op.region(0), {.implicitTerminator = op::gpu_yield});
  printer.attrDict(op.attrs(), {key::warp_size});
}

//===- Tokens ---------------------------------------------------------------------------------===//

/// `async [%a, %b]`, into the first operand group. Gives the token's type, or null without one.
Type parseTokens(Parser &parser, OpState &op) {
  Type token = opaqueType(parser, "!gpu.async.token");
  bool isAsync = parser.accept("async");
  if (parser.peek() == '[')
    parser.list('[', ']', [&] {
      op.addOperand(0, parser.operand());
      op.addOperandType(0, token);
    });
  return isAsync ? token : Type{};
}

void printTokens(Printer &printer, const OpView &op, bool isAsync) {
  if (!printer.out.empty() && printer.out.back() == ' ')
    printer.out.pop_back();
  if (isAsync)
    printer << " async";
  if (!op.operands(0).empty())
    printer << " [" << op.operands(0) << ']';
}

/// Any fields after the token and the dependencies name the types of the leading results.
void parseAsyncDependencies(Parser &parser, OpState &op, Fields fields) {
  unsigned group = 0;
  for (const Field &implied : fields.drop(2))
    op.addResultType(implied.word == "index"
                         ? parser.terms.get(IndexType{})
                         : opaqueType(parser, "!gpu.sparse." + std::string(implied.word)),
                     group++);
  if (Type token = parseTokens(parser, op))
    op.addType(fields[0], token);
}

void printAsyncDependencies(Printer &printer, const OpView &op, Fields fields) {
  printTokens(printer, op, !op.types(fields[0]).empty());
}

constexpr Str kModes[] = {key::modeA, key::modeB};

void parseSpmmBufferSize(Parser &parser, OpState &op, Fields) {
  Type token = parseTokens(parser, op);
  for (unsigned i = 0; i < 2; ++i) {
    op.addOperand(1 + i, parser.operand());
    if (parser.accept('{')) {
      op.set(kModes[i], parser.enumAttr(enumeration::TransposeMode));
      parser.expect('}');
    }
    parser.expect(',');
  }
  op.addOperand(3, parser.operand());
  parser.attrDict(op);
  parser.expect(':');
  std::vector<Type> sizes = parser.types();
  for (Type type : sizes)
    op.addResultType(type);
  if (token)
    op.addResultType(token);
  op.set(key::resultSegmentSizes,
         parser.denseIntsAttr({static_cast<Int>(sizes.size()), token ? 1 : 0}, 32));
  parser.expect("into");
  op.set(key::computeType, parser.terms.get(TypeAttr{parser.type()}));
}

void printSpmmBufferSize(Printer &printer, const OpView &op, Fields) {
  std::vector<Type> sizes = op.resultTypes();
  bool isAsync = !sizes.empty() && op.terms.is<OpaqueType>(sizes.back());
  printTokens(printer, op, isAsync);
  for (unsigned i = 0; i < 2; ++i) {
    printer << ' ' << op.operand(1 + i);
    if (op.attr(kModes[i])) {
      printer << '{';
      printer.enumerant(enumeration::TransposeMode, op.integer(kModes[i]));
      printer << '}';
    }
    printer << ',';
  }
  printer << ' ' << op.operand(3);
  printer.attrDict(op.attrs(), {key::modeA, key::modeB, key::computeType, key::resultSegmentSizes});
  printer << " : " << Span<Type>(sizes).take(sizes.size() - isAsync) << " into "
          << op.held(key::computeType);
}

//===- Launches -------------------------------------------------------------------------------===//

/// The operand groups of both launch ops.
enum : unsigned {
  kGrid = 1,
  kBlock = 4,
  kCluster = 7,
  kSharedMemory = 10,
  kKernelOperands = 11,
  kAsyncObject = 12
};

/// One `blocks in (...)` clause, and where `gpu.launch` has its region's arguments.
struct Extent {
  const char *keyword;
  unsigned group, ids, sizes;
};
constexpr Extent kExtents[] = {
    {"clusters", kCluster, 12, 15}, {"blocks", kGrid, 0, 6}, {"threads", kBlock, 3, 9}};

template <class Item> void parseThree(Parser &parser, Item &&item) {
  for (unsigned axis = 0; axis < 3; ++axis) {
    parser.expect(axis == 0 ? '(' : ',');
    item(axis);
  }
  parser.expect(')');
}

template <class Item> void printThree(Printer &printer, Item &&item) {
  for (unsigned axis = 0; axis < 3; ++axis) {
    printer << (axis == 0 ? "(" : ", ");
    item(axis);
  }
  printer << ')';
}

bool startsExtent(Parser &parser, const Extent &extent) {
  if (extent.group == kCluster)
    return parser.accept(extent.keyword);
  parser.expect(extent.keyword);
  return true;
}

void parseSharedMemory(Parser &parser, OpState &op) {
  if (parser.accept("dynamic_shared_memory_size"))
    op.addOperand(kSharedMemory, parser.operand());
}

void printSharedMemory(Printer &printer, const OpView &op) {
  if (Value size = op.operand(kSharedMemory))
    printer << " dynamic_shared_memory_size " << size;
}

void parseLaunchFunc(Parser &parser, OpState &op, Fields) {
  if (Type token = parseTokens(parser, op))
    op.addResultType(token);
  if (parser.accept('<')) {
    op.addOperands(kAsyncObject, parser.typedOperands());
    parser.expect('>');
  }
  op.set(key::gpu_launched, parser.attribute());
  std::vector<Use> sizes;
  for (const Extent &extent : kExtents) {
    if (!startsExtent(parser, extent))
      continue;
    parser.expect("in");
    parseThree(parser, [&](unsigned axis) {
      sizes.push_back(parser.operand());
      op.addOperand(extent.group + axis, sizes.back());
    });
  }
  Type sizeType = parser.accept(':') ? parser.type() : parser.terms.get(IndexType{});
  for (Use size : sizes)
    parser.checkType(size, sizeType);
  parseSharedMemory(parser, op);
  if (parser.accept("args"))
    parser.list('(', ')', [&] {
      op.addOperand(kKernelOperands, parser.operand());
      parser.expect(':');
      op.addOperandType(kKernelOperands, parser.type());
    });
  parser.attrDict(op);
}

void printLaunchFunc(Printer &printer, const OpView &op, Fields) {
  printTokens(printer, op, static_cast<bool>(op.body.type(op.op)));
  if (Value object = op.operand(kAsyncObject))
    printer << " <" << object << " : " << op.body.type(object) << '>';
  printer << (op.body.type(op.op) || op.operand(0) ? " " : "  ") << op.attr(key::gpu_launched);
  for (const Extent &extent : kExtents) {
    if (!op.operand(extent.group))
      continue;
    printer << ' ' << extent.keyword << " in ";
    printThree(printer, [&](unsigned axis) { printer << op.operand(extent.group + axis); });
  }
  printer << ' ';
  if (Type sizeType = op.body.type(op.operand(kGrid)); !op.terms.is<IndexType>(sizeType))
    printer << ": " << sizeType;
  printSharedMemory(printer, op);
  if (!op.operands(kKernelOperands).empty()) {
    printer << " args(";
    printer.commaSeparated(op.operands(kKernelOperands),
                           [&](Value value) { printer << value << " : " << op.body.type(value); });
    printer << ')';
  }
  printer.attrDict(op.attrs(), {key::gpu_launched});
}

struct NameClause {
  const char *keyword;
  Str key;
};
constexpr NameClause kNameClauses[] = {{"module", key::gpu_launch_module},
                                       {"function", key::gpu_launch_function}};

void parseLaunch(Parser &parser, OpState &op, Fields) {
  if (Type token = parseTokens(parser, op))
    op.addResultType(token);
  Arguments arguments(parser.at("clusters") ? 18 : 12);
  for (const Extent &extent : kExtents) {
    if (!startsExtent(parser, extent))
      continue;
    parseThree(parser,
               [&](unsigned axis) { arguments[extent.ids + axis] = parser.argumentName(); });
    parser.expect("in");
    parseThree(parser, [&](unsigned axis) {
      arguments[extent.sizes + axis] = parser.argumentName();
      parser.expect('=');
      op.addOperand(extent.group + axis, parser.operand());
      op.addOperandType(extent.group + axis, parser.terms.get(IndexType{}));
    });
  }
  for (Argument &argument : arguments)
    argument.type = parser.terms.get(IndexType{});
  parseSharedMemory(parser, op);
  for (const NameClause &clause : kNameClauses) {
    if (!parser.accept(clause.keyword))
      continue;
    parser.expect('(');
    op.set(clause.key, parser.attribute());
    parser.expect(')');
  }
  parseAttributions(parser, op, arguments);
  op.addRegion(parser.region(arguments));
  parser.attrDict(op);
}

size_t launchParameterCount(const OpView &op) { return op.operand(kCluster) ? 18 : 12; }

void printLaunch(Printer &printer, const OpView &op, Fields) {
  printTokens(printer, op, static_cast<bool>(op.body.type(op.op)));
  Span<Value> parameters = parametersOf(op);
  for (const Extent &extent : kExtents) {
    if (!op.operand(extent.group))
      continue;
    printer << ' ' << extent.keyword;
    printThree(printer, [&](unsigned axis) { printer << parameters[extent.ids + axis]; });
    printer << " in ";
    printThree(printer, [&](unsigned axis) {
      printer << parameters[extent.sizes + axis] << " = " << op.operand(extent.group + axis);
    });
  }
  printSharedMemory(printer, op);
  for (const NameClause &clause : kNameClauses)
    if (Attribute name = op.attr(clause.key))
      printer << ' ' << clause.keyword << '(' << name << ')';
  printAttributions(printer, op, parameters.drop(launchParameterCount(op)));
  printer << ' ';
  printer.region(op.region(0), {.entryLabel = false});
  printer.attrDict(op.attrs(),
                   {key::gpu_launch_module, key::gpu_launch_function, key::workgroup_attributions});
}

//===- Types and names ------------------------------------------------------------------------===//

Type parseType(Parser &parser, std::string_view mnemonic) {
  if (mnemonic != "mma_matrix")
    return {};
  Location start = parser.here();
  parser.expect('<');
  std::vector<Int> shape = parser.shape();
  Type element = parser.type();
  parser.expect(',');
  std::string operand = parser.quoted();
  parser.expect('>');
  if (shape.size() != 2 || shape[0] < 0 || shape[1] < 0 ||
      (operand != "AOp" && operand != "BOp" && operand != "COp"))
    parser.fail(start, "a matrix has two static dimensions, and is \"AOp\", \"BOp\" or \"COp\"");
  return parser.terms.get(MMAMatrixType{shape[0], shape[1], element, parser.terms.string(operand)});
}

bool printTerm(Printer &printer, Term term) {
  auto matrix = printer.terms.as<MMAMatrixType>(term);
  if (matrix)
    printer << "!gpu.mma_matrix<" << matrix->rows << 'x' << matrix->columns << 'x'
            << matrix->element << ", " << matrix->operand << '>';
  return matrix.has_value();
}

std::string resultName(const OpView &op, unsigned result) {
  if (op.attr(key::gpu_dimension) && op.operands().empty())
    return std::string(op.info().name + sizeof("gpu")) + '_' +
           static_cast<char>('x' + op.integer(key::gpu_dimension));
  return op.info().results.size() > 1 && result < op.info().results.size() &&
                 op.body.resultCount(op.op) >= op.info().results.size() - 1
             ? op.info().results[result].name
             : "";
}

constexpr Directive kDirectives[] = {
    {"GpuModule", parseGpuModule, printGpuModule},
    {"GpuBinary", parseBinary, printBinary},
    {"GpuFunc", parseGpuFunc, printGpuFunc},
    {"GpuWarpExecute", parseWarpExecute, printWarpExecute},
    {"AsyncDependencies", parseAsyncDependencies, printAsyncDependencies},
    {"GpuSpmmBufferSize", parseSpmmBufferSize, printSpmmBufferSize},
    {"GpuLaunchFunc", parseLaunchFunc, printLaunchFunc},
    {"GpuLaunch", parseLaunch, printLaunch}};

//===- Verification ---------------------------------------------------------------------------===//

const char *verifyAttributions(const OpView &op, size_t before) {
  if (!op.body.entry(op.region(0)))
    return "needs a body";
  Span<Value> parameters = parametersOf(op);
  auto shared = static_cast<size_t>(op.integer(key::workgroup_attributions));
  if (parameters.size() < before || parameters.size() - before < shared)
    return "needs a body with an argument for each input and each workgroup attribution";
  for (Value attribution : parameters.drop(before))
    if (!op.terms.is<MemRefType>(op.body.type(attribution)))
      return "needs attributions that are memrefs";
  return nullptr;
}

const char *verifyClusters(const OpView &op) {
  size_t given = op.operands(kCluster).size() + op.operands(kCluster + 1).size() +
                 op.operands(kCluster + 2).size();
  return given % 3 == 0 ? nullptr : "needs all three cluster sizes or none";
}

const char *verifyAllReduce(const OpView &op) {
  const Body &body = op.body;
  Block entry = body.entry(op.region(0));
  if (static_cast<bool>(entry) == static_cast<bool>(op.attr(key::gpu_op)))
    return "needs either an operation or a body";
  if (!entry)
    return nullptr;
  auto likeValue = [&](Span<Value> values, size_t count) {
    return values.size() == count && std::all_of(values.begin(), values.end(), [&](Value value) {
             return body.type(value) == body.type(op.op);
           });
  };
  if (!likeValue(body.arguments(entry), 2))
    return "needs a body that takes two values of its type";
  bool yields = false;
  for (Block block : body.blocks(op.region(0))) {
    if (Op last = body.lastOp(block); last && body.kind(last) == op::gpu_yield) {
      if (!likeValue(body.operands(last), 1))
        return "needs a body that yields one value of its type";
      yields = true;
    }
  }
  return yields ? nullptr : "needs a body with a 'gpu.yield'";
}

const char *faultOf(const OpView &op) {
  switch (op.kind()) {
  case op::gpu_func:
    if (auto signature = op.terms.as<FunctionType>(op.held(key::function_type));
        signature && op.attr(key::gpu_kernel) && !signature->results.empty())
      return "is a kernel, and so cannot have results";
    return verifyAttributions(op, inputCount(op));
  case op::gpu_launch:
    if (const char *fault = verifyClusters(op))
      return fault;
    return verifyAttributions(op, launchParameterCount(op));
  case op::gpu_launch_func:
    return verifyClusters(op);
  case op::gpu_all_reduce:
    return verifyAllReduce(op);
  default:
    return nullptr;
  }
}

std::string verify(const OpView &op, Op) {
  const char *fault = faultOf(op);
  return fault ? fault : std::string();
}

} // namespace

constinit const DialectSyntax kGPUSyntax = {.name = "gpu",
                                            .directives = kDirectives,
                                            .parseType = parseType,
                                            .printTerm = printTerm,
                                            .resultName = resultName,
                                            .verify = verify};

} // namespace spirule::text
