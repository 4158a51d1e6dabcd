// The parts of the syntax that every kind of function shares.
#include "text/ParserState.h"

#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule::text {
namespace {

/// Null if no dictionary has an entry.
Attribute dictionaries(Terms &terms, const std::vector<Term> &dicts) {
  if (std::none_of(dicts.begin(), dicts.end(), [](Term dict) { return dict.id != 0; }))
    return {};
  std::vector<Attribute> elements;
  elements.reserve(dicts.size());
  for (Term dict : dicts)
    elements.push_back(terms.get(DictAttr{dict}));
  return terms.get(ArrayAttr{terms.listOf(elements)});
}

Term dictionaryAt(const OpView &op, Str key, size_t index) {
  auto array = op.terms.as<ArrayAttr>(op.attr(key));
  if (!array || index >= array->elements.words().size())
    return {};
  return op.terms.as<DictAttr>(array->elements[static_cast<Int>(index)])
      .value_or(DictAttr{})
      .entries;
}

Argument parseParameter(Parser &parser, const Arguments &earlier) {
  bool named = earlier.empty() ? parser.peek() == '%' : !earlier[0].name.empty();
  if (named)
    return parser.argument();
  Argument argument{{}, parser.here(), parser.type(), parser.optionalDictionary()};
  parser.optionalLocation(argument.location);
  return argument;
}

} // namespace

void parseVisibility(Parser &parser, OpState &op) {
  if (parser.at("private") || parser.at("public") || parser.at("nested"))
    op.set(key::sym_visibility, parser.stringAttr(parser.terms.string(parser.keyword())));
}

Signature parseSignature(Parser &parser, OpState &op, bool allowVariadic) {
  Terms &terms = parser.terms;
  op.set(key::sym_name, parser.stringAttr(parser.symbol()));
  Signature signature;
  std::vector<Term> argumentAttrs, resultAttrs;
  constexpr size_t kUsual = 8;
  signature.arguments.reserve(kUsual);
  signature.inputs.reserve(kUsual);
  argumentAttrs.reserve(kUsual);
  parser.list('(', ')', [&] {
    if (signature.variadic)
      parser.fail("'...' must be the last parameter");
    if (allowVariadic && parser.at("...")) {
      parser.moveTo(parser.cursor() + 3);
      signature.variadic = true;
      return;
    }
    signature.arguments.push_back(parseParameter(parser, signature.arguments));
    signature.inputs.push_back(signature.arguments.back().type);
    argumentAttrs.push_back(signature.arguments.back().attrs);
  });
  if (parser.accept("->")) {
    if (parser.peek() != '(')
      signature.results.push_back(parser.type());
    else
      parser.list('(', ')', [&] {
        signature.results.push_back(parser.type());
        resultAttrs.push_back(parser.optionalDictionary());
      });
  }
  Type type =
      terms.get(FunctionType{terms.listOf(signature.inputs), terms.listOf(signature.results)});
  op.set(key::function_type, terms.get(TypeAttr{type}));
  op.set(key::arg_attrs, dictionaries(terms, argumentAttrs));
  op.set(key::res_attrs, dictionaries(terms, resultAttrs));
  return signature;
}

void parseFunctionBody(Parser &parser, OpState &op, Span<Argument> arguments) {
  if (parser.peek() != '{' || parser.at("{-#"))
    return op.addRegion(parser.body->addRegion(op.location));
  Location start = parser.here();
  parser.expect('{');
  if (parser.peek() == '}')
    parser.fail(start, "a function's body cannot be empty");
  parser.rewind(start);
  // Without names here, the entry block's label gives them.
  if (!arguments.empty() && arguments[0].name.empty())
    arguments = {};
  if (ParserState &state = parser.state; state.nesting.skipRegions) {
    state.function.region = start;
    state.function.arguments.assign(arguments.begin(), arguments.end());
    state.function.types.reserve(arguments.size());
    for (const Argument &argument : arguments)
      if (const WrittenType &written = state.caches.writtenOf(argument.type);
          written.type == argument.type && written.epoch == state.caches.epoch)
        state.function.types.push_back(written);
  }
  op.addRegion(parser.region(arguments));
}

void printVisibility(Printer &printer, const OpView &op) {
  if (Str visibility = op.held(key::sym_visibility))
    printer << ' ' << op.terms.text(visibility);
}

void printSignature(Printer &printer, const OpView &op) {
  auto type = op.terms.as<FunctionType>(op.held(key::function_type)).value_or(FunctionType{});
  std::vector<Type> inputs, results;
  for (Type input : type.inputs)
    inputs.push_back(input);
  for (Type result : type.results)
    results.push_back(result);
  printSignature(printer, op, inputs, results, false);
}

void printSignature(Printer &printer, const OpView &op, Span<Type> inputs, Span<Type> results,
                    bool variadic) {
  (printer << ' ').symbol(op.held(key::sym_name));
  printer << '(';
  Block entry = op.body.entry(op.region(0));
  for (size_t i = 0; i < inputs.size(); ++i) {
    printer << (i == 0 ? "" : ", ");
    Term attrs = dictionaryAt(op, key::arg_attrs, i);
    if (entry && i < op.body.arguments(entry).size())
      printer.argument(op.body.arguments(entry)[i], attrs);
    else
      (printer << inputs[i]).attrDict(attrs);
  }
  printer << (!variadic ? ")" : inputs.empty() ? "...)" : ", ...)");
  if (results.empty())
    return;
  printer << " -> ";
  if (results.size() == 1 && !dictionaryAt(op, key::res_attrs, 0))
    return printer.resultTypes(results);
  for (size_t i = 0; i < results.size(); ++i)
    (printer << (i == 0 ? "(" : ", ") << results[i]).attrDict(dictionaryAt(op, key::res_attrs, i));
  printer << ')';
}

void printFunctionAttributes(Printer &printer, const OpView &op, Span<Str> elided) {
  std::vector<Str> keys = {key::sym_name, key::function_type, key::arg_attrs, key::res_attrs};
  keys.insert(keys.end(), elided.begin(), elided.end());
  printer.attrDictWithKeyword(op.attrs(), keys);
}

void printFunctionBody(Printer &printer, const OpView &op) {
  if (op.body.entry(op.region(0)))
    (printer << ' ').region(op.region(0), {.entryLabel = false});
}

} // namespace spirule::text
