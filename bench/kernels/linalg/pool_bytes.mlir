// The maxima of 2 by 2 pixels of bytes, in loops over four channels.
!op = !transform.any_op
!image = memref<1x256x256x32xi8>
!window = memref<2x2xi8>
!result = memref<1x128x128x32xi8>
module attributes {transform.with_named_sequence} {
  func.func @main(%image: !image, %window: !window, %result: !result) {
    linalg.pooling_nhwc_max {strides = dense<2> : vector<2xi64>}
        ins(%image, %window : !image, !window) outs(%result : !result)
    return
  }

  transform.named_sequence private @launch_square(!op {transform.readonly})
  transform.named_sequence private @tidy(!op {transform.readonly})
  transform.named_sequence @schedule(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.pooling_nhwc_max"]} in %root : (!op) -> !op
    %block, %blocks = transform.structured.tile_using_forall %op tile_sizes [0, 1, 8, 0]
        (mapping = [#gpu.block<y>, #gpu.block<x>]) : (!op) -> (!op, !op)
    %thread, %threads = transform.structured.tile_using_forall %block tile_sizes [0, 0, 1, 4]
        (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!op) -> (!op, !op)
    %step, %step_loops:2 = transform.structured.tile_using_for %thread tile_sizes [0, 0, 0, 0, 1, 1]
        : (!op) -> (!op, !op, !op)
    transform.include @tidy failures(propagate) (%root) : (!op) -> ()
    transform.include @launch_square failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
