// The irregular syntax of the llvm dialect.
#include "generated/ops/LLVM.h"
#include "dialects/syntax/Switch.h"
#include "generated/prelude/Builtin.h"
#include "text/ParserState.h"

namespace spirule::text {
namespace {

constexpr Int kOperandIndex = INT32_MIN;

//===- Types
//------------------------------------------------------------------------------------===//

Type parseType(Parser &parser, std::string_view mnemonic);

/// Inside a type of the dialect, its own types go without `!llvm.`.
Type parseInner(Parser &parser) {
  for (std::string_view mnemonic : {"ptr", "array", "struct", "void", "func"}) {
    Location start = parser.here();
    if (!parser.accept(mnemonic))
      continue;
    Nested nested(parser);
    if (Type type = parseType(parser, mnemonic))
      return type;
    parser.fail(start, "this llvm type is not supported");
  }
  return parser.type();
}

List<Type> parseMembers(Parser &parser, bool *variadic = nullptr) {
  std::vector<Type> members;
  parser.list('(', ')', [&] {
    if (variadic && parser.accept("..."))
      *variadic = true;
    else
      members.push_back(parseInner(parser));
  });
  return parser.terms.listOf(members);
}

Type parseArguments(Parser &parser, std::string_view mnemonic) {
  Terms &terms = parser.terms;
  if (mnemonic == "ptr")
    return terms.get(LLVMPointer{parser.integer()});
  if (mnemonic == "array") {
    Int count = 0;
    if (!parser.dimension(count) || count < 0)
      parser.expected("a length and 'x'");
    return terms.get(LLVMArray{count, parseInner(parser)});
  }
  if (mnemonic == "struct") {
    bool packed = parser.accept("packed");
    return terms.get(LLVMStruct{packed, parseMembers(parser)});
  }
  LLVMFunction function{.result = parseInner(parser)};
  function.inputs = parseMembers(parser, &function.variadic);
  return terms.get(function);
}

Type parseType(Parser &parser, std::string_view mnemonic) {
  if (mnemonic == "void")
    return parser.terms.get(LLVMVoid{});
  if (mnemonic == "ptr" && parser.peek() != '<')
    return parser.terms.get(LLVMPointer{0});
  if (mnemonic != "ptr" && mnemonic != "array" && mnemonic != "struct" && mnemonic != "func")
    return {};
  Location start = parser.here();
  parser.expect('<');
  // A named struct is kept as it is written.
  if (parser.peek() == '"')
    return parser.rewind(start), Type{};
  Type type = parseArguments(parser, mnemonic);
  parser.expect('>');
  return type;
}

bool isOwn(const Terms &terms, Term type) {
  return terms.is<LLVMPointer>(type) || terms.is<LLVMArray>(type) || terms.is<LLVMStruct>(type) ||
         terms.is<LLVMVoid>(type) || terms.is<LLVMFunction>(type);
}

void printInner(Printer &printer, Type type) {
  auto members = [&](List<Type> types) {
    printer.commaSeparated(types, [&](Type member) { printInner(printer, member); });
  };
  const Terms &terms = printer.terms;
  if (auto pointer = terms.as<LLVMPointer>(type)) {
    printer << "ptr";
    if (pointer->space != 0)
      printer << '<' << pointer->space << '>';
  } else if (auto array = terms.as<LLVMArray>(type)) {
    printer << "array<" << array->count << " x ";
    printInner(printer, array->element);
    printer << '>';
  } else if (auto record = terms.as<LLVMStruct>(type)) {
    printer << (record->packed ? "struct<packed (" : "struct<(");
    members(record->members);
    printer << ")>";
  } else if (auto function = terms.as<LLVMFunction>(type)) {
    printer << "func<";
    printInner(printer, function->result);
    printer << " (";
    members(function->inputs);
    printer << (!function->variadic ? "" : function->inputs.empty() ? "..." : ", ...") << ")>";
  } else if (terms.is<LLVMVoid>(type)) {
    printer << "void";
  } else {
    printer << type;
  }
}

bool printTerm(Printer &printer, Term term) {
  if (!isOwn(printer.terms, term))
    return false;
  printer << "!llvm.";
  printInner(printer, term);
  return true;
}

//===- Ops
//--------------------------------------------------------------------------------------===//

void parseKeyword(Parser &parser, OpState &op, Str key, uint32_t enumeration) {
  Int number = 0;
  parser.optionalEnumerant(enumeration, number);
  op.set(key, parser.terms.get(EnumAttr{enumeration, number}));
}

/// The first enumerant is the default, which goes unsaid.
void printKeyword(Printer &printer, const OpView &op, Str key, uint32_t enumeration) {
  if (op.integer(key) == 0)
    return;
  printer << ' ';
  printer.enumerant(enumeration, op.integer(key));
}

void parseIndices(Parser &parser, OpState &op, Fields fields) {
  std::vector<Int> indices = parseDynamicIndexList(parser, op, fields[0].group);
  for (Int &index : indices)
    index = index == kDynamic ? kOperandIndex : index;
  op.set(fields[1].key, parser.denseIntsAttr(indices, 32));
}

void printIndices(Printer &printer, const OpView &op, Fields fields) {
  std::vector<Int> indices = op.integers(fields[1].key);
  for (Int &index : indices)
    index = index == kOperandIndex ? kDynamic : index;
  printDynamicIndexList(printer, op.operands(fields[0].group), indices);
}

void parseCall(Parser &parser, OpState &op, Fields) {
  parseKeyword(parser, op, key::llvm_convention, enumeration::LLVMConvention);
  op.set(key::llvm_callee, parser.terms.get(SymbolAttr{parser.symbol(), {}}));
  parser.list('(', ')', [&] { op.addOperand(0, parser.operand()); });
  parser.attrDict(op);
  parser.expect(':');
  auto signature = *parser.terms.as<FunctionType>(parser.functionType());
  for (Type type : signature.inputs)
    op.addOperandType(0, type);
  for (Type type : signature.results)
    op.addResultType(type);
}

void printCall(Printer &printer, const OpView &op, Fields) {
  printKeyword(printer, op, key::llvm_convention, enumeration::LLVMConvention);
  printer << ' ' << op.attr(key::llvm_callee) << '(' << op.operands() << ')';
  printer.attrDict(op.attrs(), {key::llvm_convention, key::llvm_callee});
  printer << " : (";
  printer.typesOf(op.operands());
  printer << ") -> ";
  printer.resultTypes(op.resultTypes());
}

void parseFunc(Parser &parser, OpState &op, Fields) {
  Terms &terms = parser.terms;
  parseKeyword(parser, op, key::llvm_linkage, enumeration::LLVMLinkage);
  parseKeyword(parser, op, key::llvm_convention, enumeration::LLVMConvention);
  Signature signature = parseSignature(parser, op, true);
  if (signature.results.size() > 1)
    parser.fail(op.location, "an llvm.func has at most one result");
  Type result = signature.results.empty() ? terms.get(LLVMVoid{}) : signature.results[0];
  Type type = terms.get(LLVMFunction{result, terms.listOf(signature.inputs), signature.variadic});
  op.set(key::function_type, terms.get(TypeAttr{type}));
  parser.attrDictWithKeyword(op);
  parseFunctionBody(parser, op, signature.arguments);
}

void printFunc(Printer &printer, const OpView &op, Fields) {
  printKeyword(printer, op, key::llvm_linkage, enumeration::LLVMLinkage);
  printKeyword(printer, op, key::llvm_convention, enumeration::LLVMConvention);
  auto type = *op.terms.as<LLVMFunction>(op.held(key::function_type));
  std::vector<Type> inputs;
  for (Type input : type.inputs)
    inputs.push_back(input);
  printSignature(printer, op, inputs, {&type.result, op.terms.is<LLVMVoid>(type.result) ? 0U : 1U},
                 type.variadic);
  printFunctionAttributes(printer, op, {key::llvm_linkage, key::llvm_convention});
  printFunctionBody(printer, op);
}

void parseGlobal(Parser &parser, OpState &op, Fields) {
  parseKeyword(parser, op, key::llvm_linkage, enumeration::LLVMLinkage);
  if (parser.accept("constant"))
    op.set(key::llvm_constant, parser.unitAttr());
  op.set(key::sym_name, parser.stringAttr(parser.symbol()));
  parser.list('(', ')', [&] { op.set(key::llvm_initial_value, parser.attribute()); });
  op.set(key::llvm_addr_space, parser.integerAttr(0, 32));
  parser.attrDict(op);
  parser.expect(':');
  op.set(key::llvm_global_type, parser.terms.get(TypeAttr{parser.type()}));
  if (parser.peek() == '{')
    op.addRegion(parser.region());
}

void printGlobal(Printer &printer, const OpView &op, Fields) {
  printer << ' ';
  printer.enumerant(enumeration::LLVMLinkage, op.integer(key::llvm_linkage));
  printer << (op.attr(key::llvm_constant) ? " constant " : " ");
  printer.symbol(op.held(key::sym_name));
  printer << '(';
  if (Attribute first = op.attr(key::llvm_initial_value))
    printer << first;
  printer << ')';
  printer.attrDict(op.attrs(), {key::llvm_linkage, key::llvm_constant, key::sym_name,
                                key::llvm_initial_value, key::llvm_global_type});
  printer << " : " << op.held(key::llvm_global_type);
  if (op.body.entry(op.region(0)))
    printer << ' ' << op.region(0);
}

void parseCases(Parser &parser, OpState &op, Fields) {
  parseSwitch(parser, op, key::llvm_case_values, SwitchStyle::DefaultBefore);
}

void printCases(Printer &printer, const OpView &op, Fields) {
  printSwitch(printer, op, key::llvm_case_values, SwitchStyle::DefaultBefore);
}

std::string verify(const OpView &op, Op) {
  return op.kind() == op::llvm_switch ? verifyCaseValues(op, key::llvm_case_values) : std::string();
}

constexpr Directive kDirectives[] = {{"LLVMIndices", parseIndices, printIndices},
                                     {"LLVMCall", parseCall, printCall},
                                     {"LLVMFunc", parseFunc, printFunc},
                                     {"LLVMGlobal", parseGlobal, printGlobal},
                                     {"LLVMSwitch", parseCases, printCases}};

} // namespace

constinit const DialectSyntax kLLVMSyntax = {.name = "llvm",
                                             .directives = kDirectives,
                                             .parseType = parseType,
                                             .printTerm = printTerm,
                                             .verify = verify};

} // namespace spirule::text
