// Each copy is converted in a Module of its own, so that it costs no more for being one of many.
#include "dialects/passes/ConvertGpuModules.h"

#include "dialects/passes/Convergence.h"
#include "dialects/passes/MapMemorySpaces.h"
#include "generated/ops/Func.h"
#include "generated/ops/GPU.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVMemory.h"
#include "generated/prelude/Builtin.h"
#include "generated/rules/requirements/Target.h"

#include <utility>

namespace spirule {
namespace {

/// Calls `visit(op, previous, target)` on each op that is a root or under one, outer ones first.
/// `target` is the one inside the op.
template <class Visit>
void walkWithTargets(Rewriter &rewriter, const Module &module, const PhaseSettings &settings,
                     Block block, bool inRoot, Attribute outer, Visit &&visit) {
  const Body &top = module.top;
  Position previous = block;
  for (Op op : top.ops(block)) {
    Attribute target;
    if (top.kind(op) == node::Opaque || !hook::OwnTarget(rewriter, top[op].attrs, target))
      target = outer;
    bool selected = inRoot || settings.isRoot(op);
    if (selected)
      visit(op, previous, target);
    for (Region region : top.regions(op))
      for (Block inner : top.blocks(region))
        walkWithTargets(rewriter, module, settings, inner, selected, target, visit);
    previous = op;
  }
}

bool isKernelTarget(Rewriter &rewriter, Attribute target) {
  bool isKernel = false;
  rewriter.setTarget(target);
  return hook::IsKernelTarget(rewriter, isKernel) && isKernel;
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

bool mapSpacesByTarget(Rewriter &rewriter, Module &module, const PhaseSettings &settings,
                       Reports &reports) {
  bool done = true;
  walkWithTargets(rewriter, module, settings, module.top.top(), false, settings.target,
                  [&](Op op, Position, Attribute target) {
                    if (done && settings.isRoot(op))
                      done = mapMemorySpaces(rewriter, module, op, isKernelTarget(rewriter, target),
                                             reports);
                  });
  return done;
}

bool convertGpuModules(Rewriter &rewriter, Module &module, const PhaseInfo &phase,
                       PhaseSettings settings, CopyPlace place, Reports &reports) {
  Body &top = module.top;
  struct Original {
    Op op;
    Position previous;
    Attribute target;
  };
  std::vector<Original> originals;
  walkWithTargets(rewriter, module, settings, top.top(), settings.roots.empty(), settings.target,
                  [&](Op op, Position previous, Attribute target) {
                    if (top.kind(op) == op::gpu_module)
                      originals.push_back({op, previous, target});
                  });

  Vec<Value> copies, copiesBack;
  copies.assignZeros(top.size());
  for (auto [original, previous, target] : originals) {
    rewriter.setTarget(target);
    Block inside = top.entry(top.regions(original)[0]);
    for (Op op : top.ops(inside))
      if (top.kind(op) == node::Unit && module.unit(op).body->kinds().has(op::gpu_all_reduce) &&
          !checkConvergence(rewriter, *module.unit(op).body, reports))
        return false;
    // It was part of another.
    if (copies[original.id])
      copies.assignZeros(top.size());
    Module own(module.rules, module.terms);
    own.top.insertAfter(own.top.top(), copyOp(module, original, own, copies, Functions::Copied));
    own.top.sweep();
    bool forOpenCL = isKernelTarget(rewriter, target);
    const Op copy = own.top.firstOp(own.top.top());
    bool done = mapMemorySpaces(rewriter, own, copy, forOpenCL, reports);
    settings.target = target;
    settings.roots = {&copy, 1};
    done = done && runPhase(rewriter, own, phase, settings, reports);
    rewriter.body = &top;
    if (!done)
      return false;

    bool wantsStubs = place == CopyPlace::ByTarget && forOpenCL;
    for (Op op : top.ops(inside))
      if (wantsStubs && top.kind(op) == node::Unit)
        replaceByStub(module, op);
    Position cursor = wantsStubs || place == CopyPlace::Inside ? Position(inside) : previous;
    copiesBack.assignZeros(own.top.size());
    for (Op op : own.top.ops(own.top.top())) {
      if (own.top.kind(op) == op::spirv_module)
        raiseBuiltIns(own, own.top.entry(own.top.regions(op)[0]));
      Op moved = copyOp(own, op, module, copiesBack, Functions::Moved);
      top.insertAfter(std::exchange(cursor, moved), moved);
    }
  }
  top.sweep();
  return true;
}

} // namespace spirule
