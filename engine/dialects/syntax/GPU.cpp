// The irregular syntax of the gpu dialect.
#include "generated/ops/GPU.h"
#include "dialects/syntax/GPU.h"
#include "generated/ops/GPUHost.h"

namespace spirule::text {

// MLIR needs a handler in the generic form.
void parseGpuHandler(Parser &parser, OpState &op, Fields fields) {
  bool given = parser.accept('<');
  op.set(fields[0].key,
         given ? parser.attribute()
               : parser.terms.get(OpaqueAttr{parser.terms.string("#gpu.select_object"), {}}));
  if (given)
    parser.expect('>');
}

void printGpuHandler(Printer &printer, const OpView &op, Fields fields) {
  if (Attribute handler = op.attr(fields[0].key))
    printer << " <" << handler << '>';
}

// An array, or nothing. Any other attribute could be taken for the module's body.
void parseGpuTargets(Parser &parser, OpState &op, Fields fields) {
  if (parser.peek() == '[')
    op.set(fields[0].key, parser.attribute());
}

void printGpuTargets(Printer &printer, const OpView &op, Fields fields) {
  if (Attribute targets = op.attr(fields[0].key))
    printer << ' ' << targets;
}

/// `keyword(%a : type {attributes}, ...)`, or nothing. Gives their number.
static Int parseClause(Parser &parser, OpState &op, std::string_view keyword, Str attrsKey,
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
  Int shared = parseClause(parser, op, "workgroup", key::workgroup_attrib_attrs, arguments);
  op.set(key::workgroup_attributions, parser.integerAttr(shared, 64));
  parseClause(parser, op, "private", key::private_attrib_attrs, arguments);
}

static void printClause(Printer &printer, const char *keyword, Span<Value> values,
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
  printClause(printer, "workgroup", values.take(shared), op.attr(key::workgroup_attrib_attrs));
  printClause(printer, "private", values.drop(shared), op.attr(key::private_attrib_attrs));
}

static size_t inputCount(const OpView &op) {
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
  printAttributions(printer, op, op.parameters().drop(inputCount(op)));
  if (op.attr(key::gpu_kernel))
    printer << " kernel";
  printFunctionAttributes(printer, op,
                          {key::gpu_kernel, key::workgroup_attributions,
                           key::workgroup_attrib_attrs, key::private_attrib_attrs});
  printFunctionBody(printer, op);
}

} // namespace spirule::text
