// A product of f16 matrices into f32, promoted, vectorised, and lowered to outer products.
!op = !transform.any_op
!a = memref<256x128xf16>
!b = memref<128x256xf16>
!c = memref<256x256xf32>
module attributes {transform.with_named_sequence} {
  func.func @main(%a: !a, %b: !b, %c: !c) {
    linalg.matmul ins(%a, %b : !a, !b) outs(%c : !c)
    return
  }

  transform.named_sequence private @launch_square(!op {transform.readonly})
  transform.named_sequence private @vectorise(!op {transform.readonly})
  transform.named_sequence @schedule(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %block, %blocks = transform.structured.tile_using_forall %op tile_sizes [32, 32]
        (mapping = [#gpu.block<y>, #gpu.block<x>]) : (!op) -> (!op, !op)
    %step, %step_loops = transform.structured.tile_using_for %block tile_sizes [0, 0, 16]
        : (!op) -> (!op, !op)
    %promoted = transform.structured.promote %step
        {operands_to_promote = [0, 1], use_alloca, memory_space = #gpu.address_space<workgroup>}
        : (!op) -> !op
    %thread, %threads = transform.structured.tile_using_forall %promoted tile_sizes [4, 4]
        (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!op) -> (!op, !op)
    %inner, %inner_loops = transform.structured.tile_using_for %thread tile_sizes [0, 0, 4]
        : (!op) -> (!op, !op)
    %copies = transform.structured.match ops{["linalg.copy"]} in %root : (!op) -> !op
    %plain = transform.structured.linalg_copy_to_memref %copies : (!op) -> !op
    transform.include @vectorise failures(propagate) (%root) : (!op) -> ()
    %main = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %main {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct"
      transform.apply_patterns.vector.lower_outerproduct
      transform.apply_patterns.vector.lower_transfer
    } : !op
    transform.include @launch_square failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
