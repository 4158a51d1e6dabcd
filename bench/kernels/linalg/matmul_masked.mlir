// A matrix product whose sizes the tiles do not divide, vectorised with masks.
!op = !transform.any_op
!a = memref<250x250xf32>
!b = memref<250x256xf32>
!c = memref<250x256xf32>
module attributes {transform.with_named_sequence} {
  func.func @main(%a: !a, %b: !b, %c: !c) {
    linalg.matmul ins(%a, %b : !a, !b) outs(%c : !c)
    return
  }

  transform.named_sequence private @launch_square(!op {transform.readonly})
  transform.named_sequence private @tidy(!op {transform.readonly})
  transform.named_sequence @schedule(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %block, %blocks = transform.structured.tile_using_forall %op tile_sizes [32, 32]
        (mapping = [#gpu.block<y>, #gpu.block<x>]) : (!op) -> (!op, !op)
    %thread, %threads = transform.structured.tile_using_forall %block num_threads [8, 8]
        (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!op) -> (!op, !op)
    %step, %step_loops = transform.structured.tile_using_for %thread tile_sizes [0, 0, 4]
        : (!op) -> (!op, !op)
    transform.structured.vectorize %step vector_sizes [4, 4, 4] {create_named_contraction}
        : !op
    transform.include @tidy failures(propagate) (%root) : (!op) -> ()
    transform.include @launch_square failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
