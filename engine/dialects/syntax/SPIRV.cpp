// The irregular syntax of the spirv dialect's ops, and the names of their results.
#include "dialects/syntax/SPIRV.h"

#include "generated/grammar/SPIRVGrammar.h"
#include "generated/ops/SPIRVBase.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVMemory.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/prelude/Builtin.h"
#include "spirule/text/TermText.h"
#include "text/ParserState.h"

namespace spirule::text {

static Attribute arrayOf(Terms &terms, const std::vector<Word> &elements) {
  return terms.get(ArrayAttr{Span<Word>(elements)});
}

static Attribute parseSymbolAttr(Parser &parser) {
  return parser.terms.get(SymbolAttr{parser.symbol(), {}});
}

//===- Modules and functions ------------------------------------------------------------------===//

void parseSpirvFunc(Parser &parser, OpState &op, Fields) {
  Signature signature = parseSignature(parser, op);
  op.set(key::function_control, parser.enumAttr(enumeration::FunctionControl));
  parser.attrDictWithKeyword(op);
  parseFunctionBody(parser, op, signature.arguments);
}

void printSpirvFunc(Printer &printer, const OpView &op, Fields) {
  printSignature(printer, op);
  printer << ' ';
  printer.enumerant(enumeration::FunctionControl, op.integer(key::function_control),
                    EnumStyle::Quoted);
  printFunctionAttributes(printer, op, {key::function_control});
  printFunctionBody(printer, op);
}

/// `, @a, @b`
void parseSpirvInterface(Parser &parser, OpState &op, Fields fields) {
  std::vector<Word> symbols;
  while (parser.accept(','))
    symbols.push_back(toWord(parseSymbolAttr(parser)));
  op.set(fields[0].key, arrayOf(parser.terms, symbols));
}

void printSpirvInterface(Printer &printer, const OpView &op, Fields fields) {
  for (Attribute symbol : ArrayAttr::read(op.terms, op.attr(fields[0].key)).elements)
    printer << ", " << symbol;
}

/// `, 1, 2`
void parseSpirvModeValues(Parser &parser, OpState &op, Fields fields) {
  std::vector<Word> values;
  while (parser.accept(','))
    values.push_back(toWord(parseWord(parser)));
  op.set(fields[0].key, arrayOf(parser.terms, values));
}

void printSpirvModeValues(Printer &printer, const OpView &op, Fields fields) {
  for (Int number : op.integers(fields[0].key))
    printer << ", " << number;
}

//===- Constants ------------------------------------------------------------------------------===//

/// Reads `dense<...> : type` where the type is one of the dialect's own shaped ones. The attribute
/// gets the tensor type of that shape. False, having read nothing, for any other text.
static bool parseShapedConstant(Parser &parser, OpState &op) {
  Terms &terms = parser.terms;
  Location start = parser.here();
  Type type, tensor;
  if (parser.accept("dense") && parser.peek() == '<' && !parser.balanced().empty() &&
      parser.accept(':') && parser.peek() == '!')
    type = parser.type();
  if (auto matrix = terms.as<CoopMatrixType>(type))
    tensor =
        terms.get(TensorType{Span<Word>({matrix->rows, matrix->columns}), matrix->element, {}});
  else if (auto shaped = terms.as<ArmTensorType>(type))
    tensor = terms.get(TensorType{shaped->shape, shaped->element, {}});
  Location end = parser.here();
  parser.rewind(start);
  if (!tensor)
    return false;
  op.set(key::value, parser.attribute(tensor));
  op.addResultType(type);
  parser.rewind(end);
  return true;
}

/// The type that a number or a dense attribute carries; null for any other.
static Type literalType(const Terms &terms, Attribute literal) {
  bool typed =
      terms.is<IntAttr>(literal) || terms.is<FloatAttr>(literal) || terms.is<DenseAttr>(literal);
  return typed ? fromWord<Type>(terms.field(literal, 0)) : Type{};
}

void parseSpirvConstant(Parser &parser, OpState &op, Fields) {
  if (!parseShapedConstant(parser, op)) {
    Attribute literal = parser.attribute();
    op.set(key::value, literal);
    Type type = literalType(parser.terms, literal);
    if (!type || parser.terms.is<TensorType>(type)) {
      parser.expect(':');
      type = parser.type();
    }
    op.addResultType(type);
  }
  parser.attrDict(op);
}

void printSpirvConstant(Printer &printer, const OpView &op, Fields) {
  Type type = op.body.type(op.op);
  Attribute literal = op.attr(key::value);
  printer << ' ';
  if (op.terms.is<DenseAttr>(literal) &&
      (op.terms.is<CoopMatrixType>(type) || op.terms.is<ArmTensorType>(type)))
    printer.attributeWithoutType(literal);
  else
    printer << literal;
  if (literalType(op.terms, literal) != type)
    printer << " : " << type;
  printer.attrDict(op.attrs(), {key::value});
}

/// `(@a, @b)`
void parseSpirvConstituents(Parser &parser, OpState &op, Fields fields) {
  std::vector<Word> symbols;
  parser.list('(', ')', [&] { symbols.push_back(toWord(parseSymbolAttr(parser))); });
  op.set(fields[0].key, arrayOf(parser.terms, symbols));
}

void printSpirvConstituents(Printer &printer, const OpView &op, Fields fields) {
  printer << '(' << op.terms.as<ArrayAttr>(op.attr(fields[0].key))->elements << ')';
}

/// `wraps "spirv.IAdd"(%a, %b) : (i32, i32) -> i32`
void parseSpirvSpecConstantOperation(Parser &parser, OpState &op, Fields) {
  Terms &terms = parser.terms;
  parser.expect("wraps");
  Location location = parser.here();
  std::string name = parser.quoted();
  OpKind kind = parser.rules.findOp(name);
  if (kind == node::None)
    parser.fail(location, "unknown operation '" + name + "'");
  parser.expect('(');
  std::vector<Use> uses = parser.operands();
  parser.expect(')');
  Term attrs;
  if (parser.accept('<')) {
    attrs = parser.optionalDictionary();
    parser.expect('>');
  }
  Term more = parser.optionalDictionary();
  for (uint32_t i = 0; i < terms.entryCount(more); ++i)
    attrs = terms.with(attrs, terms.entry(more, i).name, terms.entry(more, i).value);
  parser.expect(':');
  FunctionType signature = *terms.as<FunctionType>(parser.functionType());
  if (signature.inputs.size() != static_cast<Int>(uses.size()) || signature.results.size() != 1)
    parser.fail(location, "expected a type for each operand, and one result");
  std::vector<Value> operands;
  for (Use use : uses) {
    parser.checkType(use, signature.inputs[static_cast<Int>(operands.size())]);
    operands.push_back(use.value);
  }

  Body &body = *parser.body;
  Region region = body.addRegion(location);
  Block block = body.addBlock(location);
  body.insertBlock(region, {}, block);
  Op wrapped = body.add(kind, signature.results[0], attrs, location, operands);
  const Verifier &verifier = parser.state.verifier;
  for (const std::string &fault :
       {verifier.attributeFault(parser.rules.ops[kind], attrs),
        verifier.operandFault(body, wrapped), verifier.resultFault(body, wrapped)})
    if (!fault.empty())
      parser.fail(location, quote(name) + " op " + fault);
  body.insertAfter(block, wrapped);
  body.insertAfter(wrapped, body.add(op::spirv_mlir_yield, {}, {}, location, {wrapped}));
  op.addRegion(region);
  op.addResultType(signature.results[0]);
  parser.attrDict(op);
}

void printSpirvSpecConstantOperation(Printer &printer, const OpView &op, Fields) {
  Op wrapped = op.body.firstOp(op.body.entry(op.region(0)));
  const Node &node = op.body[wrapped];
  printer << " wraps \"" << op.rules.ops[node.kind].name << "\"(" << op.body.operands(wrapped)
          << ')';
  printer.attrDict(node.attrs);
  printer << " : (";
  printer.typesOf(op.body.operands(wrapped));
  printer << ") -> " << node.type;
  printer.attrDict(op.attrs());
}

//===- Control flow ---------------------------------------------------------------------------===//

void parseSpirvWeights(Parser &parser, OpState &op, Fields fields) {
  if (parser.peek() != '[')
    return;
  std::vector<Word> weights;
  parser.list('[', ']', [&] { weights.push_back(toWord(parseWord(parser))); });
  op.set(fields[0].key, arrayOf(parser.terms, weights));
}

void printSpirvWeights(Printer &printer, const OpView &op, Fields fields) {
  if (op.attr(fields[0].key))
    printer << " [" << Span<Int>(op.integers(fields[0].key)) << ']';
}

/// The control mask of a selection or a loop.
struct Control {
  Str key;
  uint32_t enumeration;
  explicit Control(OpKind kind)
      : key(kind == op::spirv_mlir_loop ? key::loop_control : key::selection_control),
        enumeration(kind == op::spirv_mlir_loop ? enumeration::LoopControl
                                                : enumeration::SelectionControl) {}
};

/// `control(Unroll) -> i32 { ... }`
void parseSpirvConstruct(Parser &parser, OpState &op, Fields) {
  Control control(op.kind);
  Int mask = 0;
  if (parser.accept("control")) {
    parser.expect('(');
    mask = parser.enumerant(control.enumeration);
    parser.expect(')');
  }
  op.set(control.key, parser.terms.get(EnumAttr{control.enumeration, mask}));
  if (parser.accept("->"))
    for (Type type : parser.peek() == '(' ? parser.resultTypes() : parser.types())
      op.addResultType(type);
  parser.attrDictWithKeyword(op);
  op.addRegion(parser.region());
}

void printSpirvConstruct(Printer &printer, const OpView &op, Fields) {
  Control control(op.kind());
  if (Int mask = op.integer(control.key)) {
    (printer << " control(").enumerant(control.enumeration, mask);
    printer << ')';
  }
  if (std::vector<Type> results = op.resultTypes(); !results.empty())
    printer << " -> " << Span<Type>(results);
  printer.attrDictWithKeyword(op.attrs(), {control.key});
  printer << ' ' << op.region(0);
}

//===- Names ----------------------------------------------------------------------------------===//

std::string nameSpirvConstant(const OpView &op) {
  const Terms &terms = op.terms;
  Type type = op.body.type(op.op);
  if (auto vector = terms.as<VectorType>(type))
    return "cst_vec_" + std::to_string(vector->shape[0]) + "x" +
           toString(op.rules, terms, vector->element);
  auto integer = terms.as<IntAttr>(op.attr(key::value));
  if (!integer && !terms.is<FloatAttr>(op.attr(key::value)))
    return "cst";
  std::string typeName = toString(op.rules, terms, type);
  if (integer && typeName == "i1")
    return integer->value != 0 ? "true" : "false";
  return "cst" + (integer ? std::to_string(integer->value) : "") + "_" + typeName;
}

} // namespace spirule::text
