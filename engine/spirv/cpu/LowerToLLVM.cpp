// A Private variable starts anew in each invocation, and a global of LLVM does not. So before the
// rules run, each entry point is made to store the first value of those that anything may change.
#include "spirv/cpu/LowerToLLVM.h"

#include "generated/grammar/SPIRVGrammar.h"
#include "generated/ops/Builtin.h"
#include "generated/ops/SPIRVBase.h"
#include "generated/ops/SPIRVBinary.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVMemory.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/prelude/Builtin.h"
#include "generated/rules/llvm/Module.h"
#include "spirv/binary/Assembler.h"
#include "spirv/cpu/Symbols.h"

#include <map>
#include <set>

namespace spirule {
namespace {

/// Adds the names of the variables whose address goes to anything but a load.
void findChanged(Rewriter &rewriter, const Body &body, std::set<uint32_t> &changed) {
  auto isChain = [&](Value op) {
    return body.kind(op) == op::spirv_AccessChain || body.kind(op) == op::spirv_InBoundsAccessChain;
  };
  body.walk(body.top(), [&](Op user) {
    if (body.kind(user) == op::spirv_Load || isChain(user))
      return;
    body.forEachUse(user, [&](Value pointer) {
      while (isChain(pointer))
        pointer = body.operand(Op(pointer), 0);
      if (body.kind(pointer) == op::spirv_mlir_addressof)
        changed.insert(
            rewriter
                .readTerm(rewriter.terms.lookup(body[pointer].attrs, key::spirv_variable),
                          Storage::Symbol)
                .id);
    });
  });
}

void storeFirstValue(Rewriter &rewriter, Body &body, Block entry, const Node &variable) {
  Terms &terms = rewriter.terms;
  auto held = [&](Str key, Storage storage) {
    return rewriter.readTerm(terms.lookup(variable.attrs, key), storage);
  };
  Type pointer = held(key::spirv_type, Storage::Type),
       type = terms.as<PointerType>(pointer)->pointee;
  Attribute first = terms.lookup(variable.attrs, key::spirv_initializer);
  Attribute name = rewriter.storeTerm(held(key::sym_name, Storage::Str), Storage::Symbol);
  bool specialised = terms.is<SymbolAttr>(first);
  Op value = body.add(specialised ? op::spirv_mlir_referenceof : op::spirv_Constant, type,
                      terms.dict({{specialised ? key::spec_const : key::value, first}}),
                      variable.location);
  Op address = body.add(op::spirv_mlir_addressof, pointer,
                        terms.dict({{key::spirv_variable, name}}), variable.location);
  body.insertAfter(entry, value);
  body.insertAfter(value, address);
  body.insertAfter(address, body.add(op::spirv_Store, {}, {}, variable.location, {address, value}));
}

void resetPrivateVariables(Rewriter &rewriter, Module &module) {
  const Body &top = module.top;
  Terms &terms = module.terms;
  auto held = [&](Op op, Str key, Storage storage) {
    return rewriter.readTerm(terms.lookup(top[op].attrs, key), storage);
  };
  std::set<uint32_t> changed, entryPoints;
  std::vector<Op> units, variables;
  top.walk(top.top(), [&](Op op) {
    if (top.kind(op) == node::Unit) {
      units.push_back(op);
      findChanged(rewriter, *module.unit(op).body, changed);
    } else if (top.kind(op) == op::spirv_EntryPoint) {
      entryPoints.insert(held(op, key::spirv_fn, Storage::Symbol).id);
    } else if (top.kind(op) == op::spirv_GlobalVariable &&
               terms.lookup(top[op].attrs, key::spirv_initializer)) {
      variables.push_back(op);
    }
  });
  std::erase_if(variables, [&](Op variable) {
    auto pointer = terms.as<PointerType>(held(variable, key::spirv_type, Storage::Type));
    return !pointer || pointer->storage != enumerant::StorageClass_Private ||
           !changed.count(held(variable, key::sym_name, Storage::Str).id);
  });
  for (Op unit : units) {
    Body &body = *module.unit(unit).body;
    Block entry = body.entry(body.regions(functionOf(module.rules, body))[0]);
    if (entry && entryPoints.count(held(unit, key::sym_name, Storage::Str).id))
      for (Op variable : variables)
        storeFirstValue(rewriter, body, entry, top[variable]);
  }
}

/// Rules name symbols after an entry point, and join modules, so two may meet.
bool checkSymbols(const Module &module, Block block, Reports &reports) {
  const Body &top = module.top;
  std::set<uint32_t> names;
  for (Op op : top.ops(block)) {
    auto name = module.terms.as<StringAttr>(module.terms.lookup(top[op].attrs, key::sym_name));
    if (name && !names.insert(name->text.id).second) {
      reports.push_back({.location = top[op].location,
                         .message = "the symbol '" + std::string(module.terms.text(name->text)) +
                                    "' is defined twice"});
      return false;
    }
    if (top.kind(op) == op::builtin_module &&
        !checkSymbols(module, top.entry(top.regions(op)[0]), reports))
      return false;
  }
  return true;
}

/// The names of the instructions that have no op, by their places.
std::map<Location, std::string> rawInstructions(const Module &module) {
  std::map<Location, std::string> names;
  auto search = [&](const Body &body) {
    body.walk(body.top(), [&](Op op) {
      if (body.kind(op) == op::spirv_Instruction || body.kind(op) == op::spirv_ExitInstruction)
        names[body[op].location] = binary::nameOfRawInstruction(module.terms, body[op].attrs);
    });
  };
  search(module.top);
  for (const Unit &unit : module.units)
    if (unit.body)
      search(*unit.body);
  return names;
}

} // namespace

bool lowerToLLVM(Rewriter &rewriter, Module &module, const RuleControl *control, Reports &reports) {
  resetPrivateVariables(rewriter, module);
  if (!cpu::nameFunctions(module, reports))
    return false;
  cpu::settleWorkgroupSizes(module);
  std::map<Location, std::string> instructions = rawInstructions(module);
  PhaseSettings settings;
  settings.control = control;
  if (runPhase(rewriter, module, module.rules.phases[phase::CompileForCPU], settings, reports))
    return checkSymbols(module, module.top.top(), reports);
  for (Report &report : reports)
    if (auto found = instructions.find(report.location); found != instructions.end())
      for (std::string_view name : {"'spirv.Instruction'", "'spirv.ExitInstruction'"})
        if (size_t at = report.message.find(name); at != std::string::npos)
          report.message.replace(at, name.size(), found->second);
  return false;
}

} // namespace spirule
