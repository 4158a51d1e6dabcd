// Weights of four bits, with an f16 scale for each group of 32, times a vector.
!op = !transform.any_op
!weights = memref<4096x32x32xi4>
!scales = memref<4096x32xf16>
!x = memref<32x32xf32>
!y = memref<4096xf32>
module attributes {transform.with_named_sequence} {
  func.func @main(%weights: !weights, %scales: !scales, %x: !x, %y: !y) {
    linalg.generic {
        indexing_maps = [affine_map<(i, g, k) -> (i, g, k)>, affine_map<(i, g, k) -> (i, g)>,
                         affine_map<(i, g, k) -> (g, k)>, affine_map<(i, g, k) -> (i)>],
        iterator_types = ["parallel", "reduction", "reduction"]}
        ins(%weights, %scales, %x : !weights, !scales, !x) outs(%y : !y) {
    ^bb0(%w: i4, %scale: f16, %v: f32, %sum: f32):
      %0 = arith.extsi %w : i4 to i32
      %1 = arith.sitofp %0 : i32 to f32
      %2 = arith.extf %scale : f16 to f32
      %3 = arith.mulf %1, %2 : f32
      %4 = arith.mulf %3, %v : f32
      %5 = arith.addf %4, %sum : f32
      linalg.yield %5 : f32
    }
    return
  }

  transform.named_sequence private @launch_row(!op {transform.readonly})
  transform.named_sequence private @vectorise(!op {transform.readonly})
  transform.named_sequence @schedule(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %block, %blocks = transform.structured.tile_using_forall %op tile_sizes [64]
        (mapping = [#gpu.block<x>]) : (!op) -> (!op, !op)
    %thread, %threads = transform.structured.tile_using_forall %block tile_sizes [1]
        (mapping = [#gpu.thread<x>]) : (!op) -> (!op, !op)
    %step, %step_loops:2 = transform.structured.tile_using_for %thread tile_sizes [0, 1, 8]
        : (!op) -> (!op, !op, !op)
    transform.include @vectorise failures(propagate) (%root) : (!op) -> ()
    transform.include @launch_row failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
