// The irregular syntax of the llvm dialect.
#include "generated/ops/LLVM.h"
#include "generated/prelude/Builtin.h"
#include "spirule/text/Syntax.h"

namespace spirule::text {

constexpr Int kOperandIndex = INT32_MIN;

//===- Types ----------------------------------------------------------------------------------===//

// Inside a type of the dialect, its own types go without `!llvm.`.
void parseLLVMInner(Parser &parser, Type &type) {
  Location start = parser.here();
  std::string_view name = parser.optionalKeyword();
  if (!name.empty() && (type = parser.afterMnemonic('!', "llvm", name)))
    return;
  parser.rewind(start);
  type = parser.type();
}

void printLLVMInner(Printer &printer, Type type) {
  constexpr std::string_view kPrefix = "!llvm.";
  size_t start = printer.out.size();
  printer << type;
  if (!printer.terms.is<OpaqueType>(type) && printer.out.from(start).starts_with(kPrefix))
    printer.out.erase(start, kPrefix.size());
}

// (i32, ptr, ...)
void parseLLVMParameters(Parser &parser, std::vector<Type> &types, bool &variadic) {
  parser.list('(', ')', [&] {
    if (parser.accept("..."))
      variadic = true;
    else
      parseLLVMInner(parser, types.emplace_back());
  });
}

void printLLVMParameters(Printer &printer, List<Type> types, bool variadic) {
  (printer << '(').commaSeparated(types, [&](Type type) { printLLVMInner(printer, type); });
  printer << (!variadic ? ")" : types.empty() ? "...)" : ", ...)");
}

Term parseLLVMStruct(Parser &parser) {
  Location start = parser.here();
  parser.expect('<');
  // A named struct is kept as it is written.
  if (parser.peek() == '"')
    return parser.rewind(start), Type{};
  bool packed = parser.accept("packed");
  std::vector<Type> members;
  parser.list('(', ')', [&] { parseLLVMInner(parser, members.emplace_back()); });
  parser.expect('>');
  return parser.terms.get(LLVMStruct{packed, parser.terms.listOf(members)});
}

void printLLVMStruct(Printer &printer, Term term) {
  LLVMStruct type = LLVMStruct::read(printer.terms, term);
  printLLVMParameters(printer << (type.packed ? "<packed " : "<"), type.members, false);
  printer << '>';
}

//===- Ops ------------------------------------------------------------------------------------===//

static void parseKeyword(Parser &parser, OpState &op, Str key, uint32_t enumeration) {
  Int number = 0;
  parser.optionalEnumerant(enumeration, number);
  op.set(key, parser.terms.get(EnumAttr{enumeration, number}));
}

/// The first enumerant is the default, which goes unsaid.
static void printKeyword(Printer &printer, const OpView &op, Str key, uint32_t enumeration) {
  if (op.integer(key) == 0)
    return;
  printer << ' ';
  printer.enumerant(enumeration, op.integer(key));
}

void parseLLVMIndices(Parser &parser, OpState &op, Fields fields) {
  std::vector<Int> indices = parseIndexList(parser, op, fields[0].group);
  for (Int &index : indices)
    index = index == kDynamic ? kOperandIndex : index;
  op.set(fields[1].key, parser.denseIntsAttr(indices, 32));
}

void printLLVMIndices(Printer &printer, const OpView &op, Fields fields) {
  std::vector<Int> indices = op.integers(fields[1].key);
  for (Int &index : indices)
    index = index == kOperandIndex ? kDynamic : index;
  printIndexList(printer, op.operands(fields[0].group), indices);
}

void parseLLVMCall(Parser &parser, OpState &op, Fields) {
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

void printLLVMCall(Printer &printer, const OpView &op, Fields) {
  printKeyword(printer, op, key::llvm_convention, enumeration::LLVMConvention);
  printer << ' ' << op.attr(key::llvm_callee) << '(' << op.operands() << ')';
  printer.attrDict(op.attrs(), {key::llvm_convention, key::llvm_callee});
  printer << " : (";
  printer.typesOf(op.operands());
  printer << ") -> ";
  printer.resultTypes(op.resultTypes());
}

void parseLLVMFunc(Parser &parser, OpState &op, Fields) {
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

void printLLVMFunc(Printer &printer, const OpView &op, Fields) {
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

void parseLLVMGlobal(Parser &parser, OpState &op, Fields) {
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

void printLLVMGlobal(Printer &printer, const OpView &op, Fields) {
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

} // namespace spirule::text
