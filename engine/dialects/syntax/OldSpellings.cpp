// What older versions of MLIR print differently, and the dialects of MLIR that only pass through.
// docs/input.md lists the spellings.
#include "dialects/syntax/SPIRV.h"
#include "generated/ops/GPU.h"
#include "generated/ops/MemRef.h"
#include "generated/ops/SPIRVMemory.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/rules/requirements/Attributes.h"
#include "spirule/text/SyntaxTable.h"

#include <algorithm>

namespace spirule::text {
namespace {

std::string rename(std::string_view name) {
  constexpr std::pair<std::string_view, const char *> kPrefixes[] = {
      {"spv.GLSL.", "spirv.GL."}, {"spv.OCL.", "spirv.CL."}, {"spv.", "spirv."}};
  if (name.starts_with("spv."))
    for (auto [old, today] : kPrefixes)
      if (name.starts_with(old))
        return today + std::string(name.substr(old.size()));
  if (name == "spv")
    return "spirv";
  return name == "operand_segment_sizes" ? "operandSegmentSizes" : std::string();
}

/// Before MLIR 20, some of today's `array<i64: 1, 2>` were `[1, 2]`.
Attribute upgradeAttribute(Parser &parser, const AttrInfo &info, Attribute value) {
  auto array = parser.terms.as<ArrayAttr>(value);
  if (!array || info.storage != Storage::DenseInts)
    return value;
  std::vector<Int> numbers;
  for (Attribute element : array->elements) {
    auto number = parser.terms.as<IntAttr>(element);
    if (!number || element != parser.integerAttr(number->value, info.width))
      return value;
    numbers.push_back(number->value);
  }
  return parser.denseIntsAttr(numbers, info.width);
}

bool upgradeOp(Parser &parser, OpState &op, std::string_view name) {
  // Before MLIR 21 this op had no result.
  if (op.kind == op::memref_assume_alignment && op.resultTypes.empty() && !op.operands.empty())
    op.addResultType(parser.body->type(op.operands[0].item.value));
  // MLIR 19 ends a gpu.module with an op that means nothing.
  return name != "gpu.module_end" || op.namedResults != 0;
}

/// `<local_size = dense<[8, 1, 1]> : vector<3xi32>>`
Term parseOldTerm(Parser &parser, CtorId ctor) {
  Location start = parser.here();
  if (ctor != EntryPointAbiAttr::kId || !parser.accept('<') || !parser.accept("local_size"))
    return parser.rewind(start), Term{};
  parser.expect('=');
  Location location = parser.here();
  auto dense = parser.terms.as<DenseAttr>(parser.attribute());
  if (!dense)
    parser.fail(location, "expected dense<...>");
  parser.expect('>');
  std::vector<Word> sizes;
  for (Int i = 0; i < 3 && !dense->elements.empty(); ++i)
    sizes.push_back(dense->elements[std::min(i, dense->elements.size() - 1)]);
  return parser.terms.get(EntryPointAbiAttr{.workgroupSize = Span<Word>(sizes)});
}

bool isRegistered(std::string_view dialect) {
  constexpr std::string_view kOthers =
      " acc amdgpu amx arm_neon arm_sme arm_sve async bufferization dlti emitc irdl linalg mesh "
      "ml_program mpi nvgpu nvvm omp pdl pdl_interp polynomial ptr quant rocdl shape shard smt "
      "sparse_tensor test tosa transform wasmssa x86vector xegpu xevm ";
  return dialect.find(' ') == dialect.npos &&
         kOthers.find(" " + std::string(dialect) + " ") != kOthers.npos;
}

/// As in MLIR, the spirv dialect has no attributes but those that it knows.
std::string faultOfEntry(Rewriter &rewriter, NamedAttr entry) {
  std::string_view name = rewriter.terms.text(entry.name);
  if (!name.starts_with("spirv."))
    return {};
  Str wanted;
  if (!hook::WantedForAttribute(rewriter, entry.name, entry.value, wanted))
    return "the spirv dialect has no attribute '" + std::string(name) + "'";
  std::string_view kind = rewriter.terms.text(wanted);
  return kind.empty() ? std::string() : "'" + std::string(name) + "' must be " + std::string(kind);
}

} // namespace

extern constinit const Compatibility kWithMLIR = {rename,       upgradeAttribute, upgradeOp,
                                                  parseOldTerm, isRegistered,     faultOfEntry};

Attribute parseOldLimits(Parser &parser) {
  Location location = parser.here();
  Term old = parser.optionalDictionary();
  std::vector<NamedAttr> entries;
  for (uint32_t i = 0; i < parser.terms.entryCount(old); ++i) {
    NamedAttr entry = parser.terms.entry(old, i);
    auto number = parser.terms.as<IntAttr>(entry.value);
    if (number && (number->value < INT32_MIN || number->value > INT32_MAX))
      parser.fail(location, "a number here does not fit 32 bits");
    if (number)
      entries.push_back({entry.name, parser.integerAttr(number->value, 32)});
  }
  return limitsOf(parser, entries);
}

// `, stride=4`, the old `[4]`, or nothing.
void parseSpirvStride(Parser &parser, Int &stride) {
  bool old = parser.accept('[');
  if (!old) {
    if (!parser.accept(','))
      return;
    parser.expect("stride");
    parser.expect('=');
  }
  stride = parseBounded(parser, 1, UINT32_MAX, "an array's stride");
  if (old)
    parser.expect(']');
}

void printSpirvStride(Printer &printer, Int stride) {
  if (stride != 0)
    printer << ", stride=" << stride;
}

// `, i32, i32 -> type`. Old texts lack either part.
void parseSpirvChainTypes(Parser &parser, OpState &op, Fields fields) {
  while (parser.accept(',') && parser.atType())
    op.addType(fields[0], parser.type());
  if (parser.accept("->"))
    op.addType(fields[1], parser.type());
}

void printSpirvChainTypes(Printer &printer, const OpView &op, Fields fields) {
  printer << ", " << Span<Type>(op.types(fields[0])) << " -> " << op.body.type(op.op);
}

// `, %a, %b : i32, f32`. MLIR 19 has no first comma.
void parseGpuPrintfArguments(Parser &parser, OpState &op, Fields fields) {
  // Without a comma, a value on a later line is the result of the next op.
  const char *before = parser.cursor() - 1;
  while (*before == ' ' || *before == '\t')
    --before;
  if (parser.accept(',') || (*before != '\n' && *before != '\r'))
    op.addOperands(fields[0].group, parser.typedOperands());
}

void printGpuPrintfArguments(Printer &printer, const OpView &op, Fields fields) {
  if (Span<Value> arguments = op.operands(fields[0].group); !arguments.empty())
    (printer << ", ").typedOperands(arguments);
}

} // namespace spirule::text
