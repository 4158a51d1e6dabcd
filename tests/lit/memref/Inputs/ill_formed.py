"""Tensor and affine ops that both mlir-opt and spirule-opt must reject, the latter at the op."""

import subprocess
import sys

TEXT = """!t = tensor<4xf32> !s = tensor<1xindex> !m = memref<4xf32>
func.func @f(%t: !t, %s: !s, %m: !m, %i: index, %x: f32) {{
{}
return }}"""
OPS = [
    "%0 = tensor.extract_slice %t[3] [2] [1] : !t to tensor<2xf32>",
    "%0 = tensor.insert_slice %t into %t[%i] [2] [1] : !t into !t",
    "%0 = tensor.concat dim(0) %t, %t : (!t, !t) -> tensor<7xf32>",
    "%0 = tensor.concat dim(1) %t : (!t) -> !t",
    "%0 = tensor.bitcast %t : !t to tensor<4xi16>",
    "%0 = tensor.reshape %t(%s) : (!t, !s) -> tensor<5xf32>",
    "%0 = tensor.gather %t[%s] gather_dims([1]) : (!t, !s) -> tensor<1xf32>",
    "%0 = tensor.scatter %t into %t[%s] scatter_dims([0]) unique : (!t, !t, !s) -> !t",
    "%0 = tensor.generate { ^b(%a: index): tensor.yield %a : index } : !t",
    "%0 = tensor.pad %t low[1] high[0] { ^b(%a: index): tensor.yield %x : f32 } : !t to !t",
    "tensor.parallel_insert_slice %t into %t[0] [4] [1] : !t into !t",
    "scf.forall (%a) in (1) { scf.forall.in_parallel { %0 = tensor.empty() : !t } }",
    "affine.parallel (%a, %b) = (0) to (4, 4) {}",
    "affine.parallel (%a) = (max()) to (4) {}",
    "affine.parallel (%a) = (0) to (4) step (0) {}",
    '%0 = affine.parallel () = () to () reduce ("addi") -> f32 { affine.yield %x : f32 }',
    '"affine.dma_wait"(%i) {tag_map = affine_map<(d) -> (d)>} : (index) -> ()',
    "affine.dma_start %m[0], %m[0], %m[], %i : !m, !m, !m",
]


def run(program, op):
    return subprocess.run([program, "-"], input=TEXT.format(op), text=True, capture_output=True)


faults = [] if run("spirule-opt", "").returncode == 0 else ["the empty function"]
for op in OPS:
    done = run("spirule-opt", op)
    if done.returncode != 1 or ":3:" not in done.stderr or " op " not in done.stderr:
        faults.append(f"{op}: {done.stderr}")
sys.exit("\n".join(faults) or None)
