// A matrix product, tiled 4 by 4 by 4 and vectorised. The sums are still in memory.
!op = !transform.any_op
!a = memref<256x256xf32>
!b = memref<256x256xf32>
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
    %thread, %threads = transform.structured.tile_using_forall %block tile_sizes [4, 4]
        (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!op) -> (!op, !op)
    %step, %step_loops = transform.structured.tile_using_for %thread tile_sizes [0, 0, 4]
        : (!op) -> (!op, !op)
    transform.include @vectorise failures(propagate) (%root) : (!op) -> ()
    transform.include @launch_square failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
