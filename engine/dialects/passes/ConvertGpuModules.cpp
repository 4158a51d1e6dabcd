// A phase renumbers the module's ops, so the copies that await it are marked with an attribute.
#include "dialects/passes/ConvertGpuModules.h"

#include "dialects/passes/Convergence.h"
#include "dialects/passes/MapMemorySpaces.h"
#include "generated/ops/Func.h"
#include "generated/ops/GPU.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVMemory.h"
#include "generated/prelude/Builtin.h"
#include "generated/rules/requirements/Target.h"

namespace spirule {
namespace {

/// Calls `visit(op, previous, target)` on each op that is `root` or under it, outer ones first.
/// `target` is the one inside the op.
template <class Visit>
void walkWithTargets(Rewriter &rewriter, const Module &module, Block block, Op root,
                     Attribute outer, Visit &&visit) {
  const Body &top = module.top;
  Position previous = block;
  for (Op op : top.ops(block)) {
    Attribute target;
    if (top.kind(op) == node::Opaque || !hook::OwnTarget(rewriter, top[op].attrs, target))
      target = outer;
    Op sought = op == root ? Op{} : root;
    if (!sought)
      visit(op, previous, target);
    for (Region region : top.regions(op))
      for (Block inner : top.blocks(region))
        walkWithTargets(rewriter, module, inner, sought, target, visit);
    previous = op;
  }
}

bool isKernelTarget(Rewriter &rewriter, Attribute target) {
  bool isKernel = false;
  rewriter.setTarget(target);
  return hook::IsKernelTarget(rewriter, isKernel) && isKernel;
}

/// The copy has functions of its own, and is in no block yet.
Op copyModule(Module &module, Op original) {
  Body between;
  Vec<Value> copies;
  copies.assignZeros(module.top.size());
  Op held = copyOp(module.terms, module.top, original, between, copies);
  between.insertAfter(between.top(), held);
  between.sweep();
  copies.assignZeros(between.size());
  uint32_t first = module.top.size();
  Op copy = copyOp(module.terms, between, held, module.top, copies);
  for (uint32_t id = first, end = module.top.size(); id < end; ++id) {
    if (module.top.kind(Op{id}) != node::Unit)
      continue;
    const Unit &unit = module.unit(Op{id});
    Op fresh = module.addUnit({std::make_unique<Body>(*unit.body), unit.begin, unit.end}, {}, 0);
    module.top[Op{id}].type = module.top[fresh].type;
  }
  return copy;
}

/// Makes a gpu.func a func.func of the same name and type that does nothing.
void replaceByStub(Module &module, Op standIn) {
  Terms &terms = module.terms;
  Body &body = *module.unit(standIn).body;
  const Node function = body[functionOf(module.rules, body)];
  Attribute type = terms.lookup(function.attrs, key::function_type);
  auto signature = terms.as<FunctionType>(terms.as<TypeAttr>(type)->type);
  if (function.kind != op::gpu_func || !signature->results.empty())
    return;
  Vec<Type> inputs;
  for (Type input : signature->inputs)
    inputs.push(input);
  body.clear();
  Region region = body.addRegion(function.location);
  Block entry = body.addBlock(function.location, inputs);
  body.insertBlock(region, {}, entry);
  body.insertAfter(entry, body.add(op::func_return, {}, {}, function.location));
  Term attrs = terms.dict({{key::sym_name, terms.lookup(function.attrs, key::sym_name)},
                           {key::function_type, type},
                           {key::gpu_kernel, terms.get(UnitAttr{})}});
  body.insertAfter(body.top(),
                   body.addOp(terms, op::func_func, {}, attrs, function.location, {}, {region}));
  module.top[standIn].attrs = attrs;
}

/// MLIR declares each built-in variable at the start of the module, so the last comes first.
void raiseBuiltIns(Module &module, Block block) {
  Body &top = module.top;
  Position previous = block;
  while (Op op = top.opAfter(previous)) {
    if (previous != block && top.kind(op) == op::spirv_GlobalVariable &&
        module.terms.lookup(top[op].attrs, key::built_in)) {
      top.removeAfter(previous);
      top.insertAfter(block, op);
    } else {
      previous = op;
    }
  }
}

} // namespace

bool hasKernelTarget(Rewriter &rewriter, const Module &module, Op op, Attribute outermostTarget) {
  Attribute found;
  walkWithTargets(
      rewriter, module, module.top.top(), op, outermostTarget,
      [&](Op visited, Position, Attribute target) { found = visited == op ? target : found; });
  return isKernelTarget(rewriter, found);
}

bool convertGpuModules(Rewriter &rewriter, Module &module, const PhaseInfo &phase,
                       PhaseSettings settings, CopyPlace place, Reports &reports) {
  Body &top = module.top;
  Terms &terms = module.terms;
  struct Original {
    Op op;
    Position previous;
    Attribute target;
  };
  std::vector<Original> originals;
  walkWithTargets(rewriter, module, top.top(), settings.root, settings.target,
                  [&](Op op, Position previous, Attribute target) {
                    if (top.kind(op) == op::gpu_module)
                      originals.push_back({op, previous, target});
                  });

  Str mark = terms.string("spirule.copy");
  for (auto [original, previous, target] : originals) {
    rewriter.setTarget(target);
    for (Op op : top.ops(top.entry(top.regions(original)[0])))
      if (top.kind(op) == node::Unit && module.unit(op).body->kinds().has(op::gpu_all_reduce) &&
          !checkConvergence(rewriter, *module.unit(op).body, reports))
        return false;
    Op copy = copyModule(module, original);
    top[copy].attrs = terms.with(top[copy].attrs, mark, terms.get(UnitAttr{}));
    Block inside = top.entry(top.regions(original)[0]);
    bool wantsStubs = place == CopyPlace::ByTarget && isKernelTarget(rewriter, target);
    for (Op op : top.ops(inside))
      if (wantsStubs && top.kind(op) == node::Unit)
        replaceByStub(module, op);
    top.insertAfter(wantsStubs || place == CopyPlace::Inside ? Position(inside) : previous, copy);
  }
  top.sweep();

  auto nextCopy = [&] {
    Op found;
    top.walk(top.top(), [&](Op op) {
      if (!found && top.kind(op) == op::gpu_module && terms.lookup(top[op].attrs, mark))
        found = op;
    });
    return found;
  };
  while (Op copy = nextCopy()) {
    bool forOpenCL = hasKernelTarget(rewriter, module, copy, settings.target);
    if (!mapMemorySpaces(rewriter, module, copy, forOpenCL, reports))
      return false;
    settings.root = nextCopy();
    top[settings.root].attrs = terms.with(top[settings.root].attrs, mark, {});
    Location location = top[settings.root].location;
    if (!runPhase(rewriter, module, phase, settings, reports))
      return false;
    top.walk(top.top(), [&](Op op) {
      if (top.kind(op) == op::spirv_module && top[op].location == location)
        raiseBuiltIns(module, top.entry(top.regions(op)[0]));
    });
  }
  return true;
}

} // namespace spirule
