// A matrix product whose operands are promoted to workgroup memory, in loops of scalars.
!op = !transform.any_op
!a = memref<192x192xf32>
!b = memref<192x192xf32>
!c = memref<192x192xf32>
module attributes {transform.with_named_sequence} {
  func.func @main(%a: !a, %b: !b, %c: !c) {
    linalg.matmul ins(%a, %b : !a, !b) outs(%c : !c)
    return
  }

  transform.named_sequence private @launch_square(!op {transform.readonly})
  transform.named_sequence private @tidy(!op {transform.readonly})
  transform.named_sequence @schedule(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %block, %blocks = transform.structured.tile_using_forall %op tile_sizes [16, 16]
        (mapping = [#gpu.block<y>, #gpu.block<x>]) : (!op) -> (!op, !op)
    %step, %step_loops = transform.structured.tile_using_for %block tile_sizes [0, 0, 16]
        : (!op) -> (!op, !op)
    %promoted = transform.structured.promote %step
        {operands_to_promote = [0, 1], use_alloca, memory_space = #gpu.address_space<workgroup>}
        : (!op) -> !op
    %thread, %threads = transform.structured.tile_using_forall %promoted tile_sizes [2, 2]
        (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!op) -> (!op, !op)
    transform.include @tidy failures(propagate) (%root) : (!op) -> ()
    transform.include @launch_square failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
