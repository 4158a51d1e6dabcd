// Finds the variables that each entry point reaches through calls.
#include "spirv/requirements/Interfaces.h"

#include "generated/grammar/SPIRVGrammar.h"
#include "generated/ops/SPIRVBase.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVMemory.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/prelude/Builtin.h"

#include <unordered_map>
#include <unordered_set>

namespace spirule::spirv {
namespace {

/// Module-level ops by the id of their name.
using Symbols = std::unordered_map<uint32_t, Op>;

/// The name in a StringAttr or a SymbolAttr.
Str nameIn(const Terms &terms, Attribute attribute) {
  return terms.is<StringAttr>(attribute) || terms.is<SymbolAttr>(attribute)
             ? fromWord<Str>(terms.field(attribute, 0))
             : Str{};
}

bool crossesStages(const Terms &terms, Term variable) {
  Type type = terms.as<TypeAttr>(terms.lookup(variable, key::spirv_type))->type;
  Int storage = terms.as<PointerType>(type)->storage;
  return storage == enumerant::StorageClass_Input || storage == enumerant::StorageClass_Output;
}

Attribute interfaceOf(Module &module, const Symbols &symbols, Term entryPoint, Int version) {
  Terms &terms = module.terms;
  std::unordered_set<uint32_t> seen;
  Vec<Attribute> reached;
  auto reach = [&](Attribute symbol) {
    if (symbol && seen.insert(symbol.id).second)
      reached.push(symbol);
  };
  for (Attribute listed :
       ArrayAttr::read(terms, terms.lookup(entryPoint, key::spirv_interface)).elements)
    reach(listed);
  reach(terms.lookup(entryPoint, key::spirv_fn));

  Vec<Word> variables;
  for (uint32_t i = 0; i < reached.size(); ++i) {
    auto found = symbols.find(nameIn(terms, reached[i]).id);
    if (found == symbols.end())
      continue;
    const Node &node = module.top[found->second];
    if (node.kind == op::spirv_GlobalVariable && (version >= 4 || crossesStages(terms, node.attrs)))
      variables.push(toWord(reached[i]));
    const Body *body = node.kind == node::Unit ? module.unit(found->second).body.get() : nullptr;
    if (!body)
      continue;
    body->walk(body->top(), [&](Op op) {
      if (body->kind(op) == op::spirv_mlir_addressof)
        reach(terms.lookup((*body)[op].attrs, key::spirv_variable));
      else if (body->kind(op) == op::spirv_FunctionCall)
        reach(terms.lookup((*body)[op].attrs, key::spirv_callee));
    });
  }
  return terms.get(ArrayAttr{Span<Word>(variables)});
}

} // namespace

void fixInterfaces(Module &module, Op spirvModule, Int version) {
  Body &top = module.top;
  Block block = top.entry(top.regions(spirvModule)[0]);
  if (!block)
    return;
  Symbols symbols;
  for (Op op : top.ops(block))
    if (top.kind(op) == node::Unit || top.kind(op) == op::spirv_GlobalVariable)
      symbols.emplace(nameIn(module.terms, module.terms.lookup(top[op].attrs, key::sym_name)).id,
                      op);
  for (Op op : top.ops(block))
    if (top.kind(op) == op::spirv_EntryPoint)
      top[op].attrs = module.terms.with(top[op].attrs, key::spirv_interface,
                                        interfaceOf(module, symbols, top[op].attrs, version));
}

} // namespace spirule::spirv
