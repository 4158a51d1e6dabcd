// A product of bytes with zero points, tiled 4 by 4 by 4 and vectorised.
!op = !transform.any_op
!bytes = memref<256x256xi8>
!sums = memref<256x256xi32>
module attributes {transform.with_named_sequence} {
  func.func @main(%a: !bytes, %b: !bytes, %c: !sums) {
    %za = arith.constant 3 : i32
    %zb = arith.constant -5 : i32
    linalg.quantized_matmul ins(%a, %b, %za, %zb : !bytes, !bytes, i32, i32) outs(%c : !sums)
    return
  }

  transform.named_sequence private @launch_square(!op {transform.readonly})
  transform.named_sequence private @vectorise(!op {transform.readonly})
  transform.named_sequence @schedule(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.quantized_matmul"]} in %root : (!op) -> !op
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
