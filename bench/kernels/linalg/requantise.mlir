// Sums plus a bias, scaled and clamped to bytes, in loops of four scalars.
!op = !transform.any_op
!sums = memref<1024x1024xi32>
!bias = memref<1024xi32>
!bytes = memref<1024x1024xi8>
#each = affine_map<(i, j) -> (i, j)>
module attributes {transform.with_named_sequence} {
  func.func @main(%sums: !sums, %bias: !bias, %bytes: !bytes) {
    linalg.generic {indexing_maps = [#each, affine_map<(i, j) -> (j)>, #each],
                    iterator_types = ["parallel", "parallel"]}
        ins(%sums, %bias : !sums, !bias) outs(%bytes : !bytes) {
    ^bb0(%s: i32, %b: i32, %old: i8):
      %factor = arith.constant 77 : i32
      %shift = arith.constant 12 : i32
      %low = arith.constant -128 : i32
      %high = arith.constant 127 : i32
      %0 = arith.addi %s, %b : i32
      %1 = arith.muli %0, %factor : i32
      %2 = arith.shrsi %1, %shift : i32
      %3 = arith.maxsi %2, %low : i32
      %4 = arith.minsi %3, %high : i32
      %5 = arith.trunci %4 : i32 to i8
      linalg.yield %5 : i8
    }
    return
  }

  transform.named_sequence private @launch_square(!op {transform.readonly})
  transform.named_sequence private @tidy(!op {transform.readonly})
  transform.named_sequence @schedule(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %block, %blocks = transform.structured.tile_using_forall %op tile_sizes [8, 32]
        (mapping = [#gpu.block<y>, #gpu.block<x>]) : (!op) -> (!op, !op)
    %thread, %threads = transform.structured.tile_using_forall %block tile_sizes [1, 4]
        (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!op) -> (!op, !op)
    transform.include @tidy failures(propagate) (%root) : (!op) -> ()
    transform.include @launch_square failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
