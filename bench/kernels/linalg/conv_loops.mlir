// A convolution in loops of scalars, one result to an invocation.
!op = !transform.any_op
!image = memref<1x66x66x16xf32>
!filter = memref<3x3x16x32xf32>
!result = memref<1x64x64x32xf32>
module attributes {transform.with_named_sequence} {
  func.func @main(%image: !image, %filter: !filter, %result: !result) {
    linalg.conv_2d_nhwc_hwcf ins(%image, %filter : !image, !filter) outs(%result : !result)
    return
  }

  transform.named_sequence private @launch_square(!op {transform.readonly})
  transform.named_sequence private @tidy(!op {transform.readonly})
  transform.named_sequence @schedule(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!op) -> !op
    %block, %blocks = transform.structured.tile_using_forall %op tile_sizes [0, 1, 8, 8]
        (mapping = [#gpu.block<z>, #gpu.block<y>, #gpu.block<x>]) : (!op) -> (!op, !op)
    %thread, %threads = transform.structured.tile_using_forall %block tile_sizes [0, 0, 1, 1]
        (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!op) -> (!op, !op)
    transform.include @tidy failures(propagate) (%root) : (!op) -> ()
    transform.include @launch_square failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
