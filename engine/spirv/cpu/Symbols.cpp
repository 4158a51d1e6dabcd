// Rules see one op at a time, and so cannot tell what other ops say of a function.
#include "spirv/cpu/Symbols.h"

#include "generated/rules/llvm/Control.h"
#include "spirv/binary/Assembler.h"
#include "spirv/binary/Dialect.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>

namespace spirule::cpu {
namespace {

std::vector<Op> opsOfKind(const Body &top, OpKind kind) {
  std::vector<Op> found;
  top.walk(top.top(), [&](Op op) {
    if (top.kind(op) == kind)
      found.push_back(op);
  });
  return found;
}

Attribute attr(const Module &module, Op op, Str key) {
  return module.terms.lookup(module.top[op].attrs, key);
}
Str nameAt(const Module &module, Op op, Str key) {
  return binary::nameIn(module.terms, attr(module, op, key));
}

/// Linkers take '@' for the start of a version. No name of C's, such as libm's, has a dot.
std::string internalName(std::string_view given, size_t number) {
  std::string name(given);
  std::ranges::replace_if(name, [](char c) { return !llvm::isAlnum(c); }, '_');
  return name + "." + std::to_string(number);
}

} // namespace

bool nameFunctions(Module &module, Reports &reports) {
  Terms &terms = module.terms;
  std::unordered_map<uint32_t, Str> entryNames;
  for (Op entry : opsOfKind(module.top, op::spirv_EntryPoint)) {
    Str function = nameAt(module, entry, key::spirv_fn),
        own = nameAt(module, entry, key::entry_name);
    Str name = own ? own : function;
    if (entryNames.try_emplace(function.id, name).first->second != name) {
      reports.push_back({Severity::Error, module.top[entry].location,
                         "on the CPU, a function can be an entry point under only one name"});
      return false;
    }
  }
  size_t count = 0;
  for (Op unit : opsOfKind(module.top, node::Unit)) {
    Body &body = *module.unit(unit).body;
    Op function = functionOf(module.rules, body);
    Str name = nameAt(module, unit, key::sym_name);
    auto entry = entryNames.find(name.id);
    bool internal = entry == entryNames.end() && !entryNames.empty() &&
                    !attr(module, unit, key::linkage_attributes) &&
                    body.entry(body.regions(function)[0]);
    if (internal)
      name = terms.string(internalName(terms.text(name), count++));
    else if (entry != entryNames.end())
      name = entry->second;
    module.top[unit].attrs = body[function].attrs =
        terms.with(body[function].attrs,
                   {{key::cpu_symbol, terms.get(StringAttr{name})},
                    {key::cpu_internal, internal ? terms.get(UnitAttr{}) : Attribute{}}});
  }
  return true;
}

void settleWorkgroupSizes(Module &module) {
  Terms &terms = module.terms;
  Body &top = module.top;
  std::unordered_map<uint32_t, Attribute> defaults;
  for (Op constant : opsOfKind(top, op::spirv_SpecConstant))
    defaults[nameAt(module, constant, key::sym_name).id] =
        attr(module, constant, key::default_value);
  Vec<Term> sides;
  for (Op composite : opsOfKind(top, op::spirv_SpecConstantComposite))
    if (sides.empty() && terms.text(nameAt(module, composite, key::built_in)) == "WorkgroupSize")
      for (Attribute side : binary::elementsIn(terms, attr(module, composite, key::constituents)))
        if (auto size = binary::numberIn(terms, defaults[binary::nameIn(terms, side).id]))
          sides.push(terms.get(IntAttr{terms.get(IntType{32}), *size}));
  if (sides.size() != 3)
    return;

  Attribute localSize =
      terms.get(EnumAttr{enumeration::ExecutionMode, enumerant::ExecutionMode_LocalSize});
  for (Op mode : opsOfKind(top, op::spirv_ExecutionMode))
    if (attr(module, mode, key::execution_mode) == localSize)
      top.erase(mode);
  for (Op entry : opsOfKind(top, op::spirv_EntryPoint)) {
    Term attrs = terms.dict({{key::spirv_fn, attr(module, entry, key::spirv_fn)},
                             {key::execution_mode, localSize},
                             {key::spirv_values, terms.get(ArrayAttr{terms.listOf(sides)})}});
    top.insertAfter(entry, top.add(op::spirv_ExecutionMode, {}, attrs, top[entry].location));
  }
  top.sweep();
}

} // namespace spirule::cpu
