// The irregular syntax of the gpu dialect, and what its signatures cannot verify.
#include "generated/ops/GPU.h"
#include "dialects/syntax/GPU.h"
#include "generated/ops/GPUHost.h"

#include <algorithm>

namespace spirule::text {
namespace gpu {

Span<Value> parametersOf(const OpView &op) {
  return op.body.arguments(op.body.entry(op.region(0)));
}

//===- Modules and functions ------------------------------------------------------------------===//

static void parseNameAndHandler(Parser &parser, OpState &op) {
  op.set(key::sym_name, parser.stringAttr(parser.symbol()));
  if (parser.accept('<')) {
    op.set(key::offloadingHandler, parser.attribute());
    parser.expect('>');
  }
}

static void printNameAndHandler(Printer &printer, const OpView &op) {
  printer << ' ';
  printer.symbol(op.held(key::sym_name));
  if (Attribute handler = op.attr(key::offloadingHandler))
    printer << " <" << handler << '>';
}

static void parseGpuModule(Parser &parser, OpState &op, Fields) {
  parseNameAndHandler(parser, op);
  if (parser.peek() == '[')
    op.set(key::gpu_targets, parser.attribute());
  parser.attrDictWithKeyword(op);
  Region region = parser.region();
  parser.ensureTerminator(region, node::None, op.location);
  op.addRegion(region);
}

static void printGpuModule(Printer &printer, const OpView &op, Fields) {
  printNameAndHandler(printer, op);
  if (Attribute targets = op.attr(key::gpu_targets))
    printer << ' ' << targets;
  printer.attrDictWithKeyword(op.attrs(),
                              {key::sym_name, key::offloadingHandler, key::gpu_targets});
  printer << ' ';
  printer.region(op.region(0));
}

static void parseBinary(Parser &parser, OpState &op, Fields) {
  // MLIR needs a handler in the generic form. One that is written replaces this.
  op.set(key::offloadingHandler,
         parser.terms.get(OpaqueAttr{parser.terms.string("#gpu.select_object"), {}}));
  parseNameAndHandler(parser, op);
  parser.attrDict(op);
  op.set(key::gpu_objects, parser.attribute());
}

static void printBinary(Printer &printer, const OpView &op, Fields) {
  printNameAndHandler(printer, op);
  printer.attrDict(op.attrs(), {key::sym_name, key::offloadingHandler, key::gpu_objects});
  printer << ' ' << op.attr(key::gpu_objects);
}

/// `keyword(%a : type {attributes}, ...)`, or nothing. Gives their number.
static Int parseAttributions(Parser &parser, OpState &op, std::string_view keyword, Str attrsKey,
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

static void printAttributions(Printer &printer, const char *keyword, Span<Value> values,
                              Attribute attrs) {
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

static size_t inputCount(const OpView &op) {
  auto signature = op.terms.as<FunctionType>(op.held(key::function_type));
  return signature ? static_cast<size_t>(signature->inputs.size()) : 0;
}

static void parseGpuFunc(Parser &parser, OpState &op, Fields) {
  Signature signature = parseSignature(parser, op);
  if (!signature.arguments.empty() && signature.arguments[0].name.empty())
    parser.fail(op.location, "'gpu.func' needs named arguments");
  parseAttributions(parser, op, signature.arguments);
  if (parser.accept("kernel"))
    op.set(key::gpu_kernel, parser.unitAttr());
  parser.attrDictWithKeyword(op);
  parseFunctionBody(parser, op, signature.arguments);
}

static void printGpuFunc(Printer &printer, const OpView &op, Fields) {
  printSignature(printer, op);
  printAttributions(printer, op, parametersOf(op).drop(inputCount(op)));
  if (op.attr(key::gpu_kernel))
    printer << " kernel";
  printFunctionAttributes(printer, op,
                          {key::gpu_kernel, key::workgroup_attributions,
                           key::workgroup_attrib_attrs, key::private_attrib_attrs});
  printFunctionBody(printer, op);
}

static void parseWarpExecute(Parser &parser, OpState &op, Fields) {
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

static void printWarpExecute(Printer &printer, const OpView &op, Fields) {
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

//===- Types and names ------------------------------------------------------------------------===//

static Type parseType(Parser &parser, std::string_view mnemonic) {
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

static bool printTerm(Printer &printer, Term term) {
  auto matrix = printer.terms.as<MMAMatrixType>(term);
  if (matrix)
    printer << "!gpu.mma_matrix<" << matrix->rows << 'x' << matrix->columns << 'x'
            << matrix->element << ", " << matrix->operand << '>';
  return matrix.has_value();
}

static std::string resultName(const OpView &op, unsigned result) {
  if (op.attr(key::gpu_dimension) && op.operands().empty())
    return std::string(op.info().name + sizeof("gpu")) + '_' +
           static_cast<char>('x' + op.integer(key::gpu_dimension));
  return op.info().results.size() > 1 && result < op.info().results.size() &&
                 op.body.resultCount(op.op) >= op.info().results.size() - 1
             ? op.info().results[result].name
             : "";
}

/// `, %a, %b : i32, f32`. MLIR 19 has no first comma.
void parsePrintfArguments(Parser &parser, OpState &op, Fields fields) {
  // Without a comma, a value on a later line is the result of the next op.
  const char *before = parser.cursor() - 1;
  while (*before == ' ' || *before == '\t')
    --before;
  if (parser.accept(',') || (*before != '\n' && *before != '\r'))
    op.addOperands(fields[0].group, parser.typedOperands());
}

void printPrintfArguments(Printer &printer, const OpView &op, Fields fields) {
  if (Span<Value> arguments = op.operands(fields[0].group); !arguments.empty())
    (printer << ", ").typedOperands(arguments);
}

constexpr Directive kDirectives[] = {
    {"GpuPrintfArguments", parsePrintfArguments, printPrintfArguments},
    {"GpuModule", parseGpuModule, printGpuModule},
    {"GpuBinary", parseBinary, printBinary},
    {"GpuFunc", parseGpuFunc, printGpuFunc},
    {"GpuWarpExecute", parseWarpExecute, printWarpExecute},
    {"AsyncDependencies", parseAsyncDependencies, printAsyncDependencies},
    {"GpuSpmmBufferSize", parseSpmmBufferSize, printSpmmBufferSize},
    {"GpuLaunchFunc", parseLaunchFunc, printLaunchFunc},
    {"GpuLaunch", parseLaunch, printLaunch}};

//===- Verification ---------------------------------------------------------------------------===//

static const char *verifyAttributions(const OpView &op, size_t before) {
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

static const char *verifyAllReduce(const OpView &op) {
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

static const char *faultOf(const OpView &op) {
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

static std::string verify(const OpView &op, Op) {
  const char *fault = faultOf(op);
  return fault ? fault : std::string();
}

} // namespace gpu

constinit const DialectSyntax kGPUSyntax = {.name = "gpu",
                                            .directives = gpu::kDirectives,
                                            .parseType = gpu::parseType,
                                            .printTerm = gpu::printTerm,
                                            .resultName = gpu::resultName,
                                            .verify = gpu::verify};

} // namespace spirule::text
