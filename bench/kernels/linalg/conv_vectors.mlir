// A convolution in one dimension, tiled to 4 pixels by 4 channels and vectorised.
!op = !transform.any_op
!image = memref<1x4098x32xf32>
!filter = memref<3x32x32xf32>
!result = memref<1x4096x32xf32>
module attributes {transform.with_named_sequence} {
  func.func @main(%image: !image, %filter: !filter, %result: !result) {
    linalg.conv_1d_nwc_wcf ins(%image, %filter : !image, !filter) outs(%result : !result)
    return
  }

  transform.named_sequence private @launch_square(!op {transform.readonly})
  transform.named_sequence private @tidy(!op {transform.readonly})
  transform.named_sequence @schedule(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_1d_nwc_wcf"]} in %root : (!op) -> !op
    %block, %blocks = transform.structured.tile_using_forall %op tile_sizes [0, 32, 0]
        (mapping = [#gpu.block<x>]) : (!op) -> (!op, !op)
    %thread, %threads = transform.structured.tile_using_forall %block tile_sizes [0, 4, 4]
        (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!op) -> (!op, !op)
    %step, %step_loops = transform.structured.tile_using_for %thread tile_sizes [0, 0, 0, 0, 4]
        : (!op) -> (!op, !op)
    transform.structured.vectorize %step : !op
    transform.include @tidy failures(propagate) (%root) : (!op) -> ()
    transform.include @launch_square failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
