// Finds the variables that each entry point reaches through calls.
#include "spirv/requirements/Interfaces.h"

#include "generated/grammar/SPIRVGrammar.h"
#include "generated/ops/SPIRVBase.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVMemory.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/prelude/Builtin.h"
#include "spirv/binary/Assembler.h"
#include "support/Reach.h"

#include "llvm/ADT/DenseMap.h"

namespace spirule::spirv {
namespace {

using binary::nameIn;

bool crossesStages(const Terms &terms, Term variable) {
  Type type = terms.as<TypeAttr>(terms.lookup(variable, key::spirv_type))->type;
  Int storage = terms.as<PointerType>(type)->storage;
  return storage == enumerant::StorageClass_Input || storage == enumerant::StorageClass_Output;
}

} // namespace

void fixInterfaces(Module &module, Op spirvModule, Int version) {
  Terms &terms = module.terms;
  Body &top = module.top;
  Block block = top.entry(top.regions(spirvModule)[0]);
  if (!block)
    return;
  auto nameOf = [&](Op op) { return nameIn(terms, terms.lookup(top[op].attrs, key::sym_name)); };
  // Node 0 stands for any other symbol.
  Vec<Op> symbols;
  llvm::DenseMap<uint32_t, uint32_t> nodes;
  for (Op op : top.ops(block))
    if (top.kind(op) == node::Unit || top.kind(op) == op::spirv_GlobalVariable) {
      symbols.push(op);
      nodes.try_emplace(nameOf(op).id, symbols.size());
    }
  auto nodeOf = [&](Attribute symbol) { return nodes.lookup(nameIn(terms, symbol).id); };

  Reach reach;
  reach.addNode(false);
  for (Op symbol : symbols) {
    bool isFunction = top.kind(symbol) == node::Unit;
    reach.addNode(!isFunction && (version >= 4 || crossesStages(terms, top[symbol].attrs)));
    if (const Body *body = isFunction ? module.unit(symbol).body.get() : nullptr)
      body->walk(body->top(), [&](Op op) {
        if (body->kind(op) == op::spirv_mlir_addressof)
          reach.addUse(nodeOf(terms.lookup((*body)[op].attrs, key::spirv_variable)));
        else if (body->kind(op) == op::spirv_FunctionCall)
          reach.addUse(nodeOf(terms.lookup((*body)[op].attrs, key::spirv_callee)));
      });
  }

  for (Op op : top.ops(block)) {
    if (top.kind(op) != op::spirv_EntryPoint)
      continue;
    Term &attrs = top[op].attrs;
    Vec<uint32_t> starts;
    for (Attribute listed : binary::elementsIn(terms, terms.lookup(attrs, key::spirv_interface)))
      starts.push(nodeOf(listed));
    starts.push(nodeOf(terms.lookup(attrs, key::spirv_fn)));
    Vec<Word> variables;
    for (uint32_t node : reach.from(starts))
      variables.push(toWord(terms.get(SymbolAttr{nameOf(symbols[node - 1]), {}})));
    attrs = terms.with(attrs, key::spirv_interface, terms.get(ArrayAttr{Span<Word>(variables)}));
  }
}

} // namespace spirule::spirv
