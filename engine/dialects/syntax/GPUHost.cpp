// The irregular syntax of the gpu dialect's host ops: tokens and launches.
#include "generated/ops/GPUHost.h"
#include "dialects/syntax/GPU.h"
#include "generated/ops/GPU.h"

namespace spirule::text {

static Type opaqueType(Parser &parser, const std::string &text) {
  return parser.terms.get(OpaqueType{parser.terms.string(text)});
}

//===- Tokens ---------------------------------------------------------------------------------===//

/// `async [%a, %b]`, into the first operand group. Gives the token's type, or null without one.
static Type parseTokens(Parser &parser, OpState &op) {
  Type token = opaqueType(parser, "!gpu.async.token");
  bool isAsync = parser.accept("async");
  if (parser.peek() == '[')
    parser.list('[', ']', [&] {
      op.addOperand(0, parser.operand());
      op.addOperandType(0, token);
    });
  return isAsync ? token : Type{};
}

static void printTokens(Printer &printer, const OpView &op, bool isAsync) {
  if (printer.out.from().ends_with(' '))
    printer.out.truncate(printer.out.size() - 1);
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

void parseGpuSpmmBufferSize(Parser &parser, OpState &op, Fields) {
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

void printGpuSpmmBufferSize(Printer &printer, const OpView &op, Fields) {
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

template <class Item> static void parseThree(Parser &parser, Item &&item) {
  for (unsigned axis = 0; axis < 3; ++axis) {
    parser.expect(axis == 0 ? '(' : ',');
    item(axis);
  }
  parser.expect(')');
}

template <class Item> static void printThree(Printer &printer, Item &&item) {
  for (unsigned axis = 0; axis < 3; ++axis) {
    printer << (axis == 0 ? "(" : ", ");
    item(axis);
  }
  printer << ')';
}

static bool startsExtent(Parser &parser, const Extent &extent) {
  if (extent.group == kCluster)
    return parser.accept(extent.keyword);
  parser.expect(extent.keyword);
  return true;
}

static void parseSharedMemory(Parser &parser, OpState &op) {
  if (parser.accept("dynamic_shared_memory_size"))
    op.addOperand(kSharedMemory, parser.operand());
}

static void printSharedMemory(Printer &printer, const OpView &op) {
  if (Value size = op.operand(kSharedMemory))
    printer << " dynamic_shared_memory_size " << size;
}

void parseGpuLaunchFunc(Parser &parser, OpState &op, Fields) {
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

void printGpuLaunchFunc(Printer &printer, const OpView &op, Fields) {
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

void parseGpuLaunch(Parser &parser, OpState &op, Fields) {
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

void printGpuLaunch(Printer &printer, const OpView &op, Fields) {
  printTokens(printer, op, static_cast<bool>(op.body.type(op.op)));
  Span<Value> parameters = op.parameters();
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
  printAttributions(printer, op, parameters.drop(op.operand(kCluster) ? 18 : 12));
  printer << ' ';
  printer.region(op.region(0), {.entryLabel = false});
  printer.attrDict(op.attrs(),
                   {key::gpu_launch_module, key::gpu_launch_function, key::workgroup_attributions});
}

} // namespace spirule::text
