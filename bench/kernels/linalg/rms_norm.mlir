// Each row over its root mean square, times weights. Masks cover the rows' ends.
!op = !transform.any_op
!all = memref<2048x250xf32>
!row = memref<250xf32, strided<[1], offset: ?>>
#each = affine_map<(i) -> (i)>
#one = affine_map<(i) -> ()>
#reduce = {indexing_maps = [#each, #one], iterator_types = ["reduction"]}
!weights = memref<250xf32>
module attributes {transform.with_named_sequence} {
  func.func @main(%x: !all, %weights: !weights, %y: !all) {
    scf.forall (%block) in (32) {
      scf.forall (%thread) in (64) {
        %i = affine.apply affine_map<(b, t) -> (b * 64 + t)>(%block, %thread)
        %from = memref.subview %x[%i, 0] [1, 250] [1, 1] : !all to !row
        %to = memref.subview %y[%i, 0] [1, 250] [1, 1] : !all to !row
        %zero = arith.constant 0.0 : f32
        %count = arith.constant 250.0 : f32
        %sum = memref.alloca() : memref<f32>
        memref.store %zero, %sum[] : memref<f32>
        linalg.generic #reduce ins(%from : !row) outs(%sum : memref<f32>) {
        ^bb0(%v: f32, %s: f32):
          %square = arith.mulf %v, %v : f32
          %r = arith.addf %square, %s : f32
          linalg.yield %r : f32
        }
        %total = memref.load %sum[] : memref<f32>
        %mean = arith.divf %total, %count : f32
        %scale = math.rsqrt %mean : f32
        linalg.generic {indexing_maps = [#each, #each, #each], iterator_types = ["parallel"]}
            ins(%from, %weights : !row, !weights) outs(%to : !row) {
        ^bb0(%v: f32, %w: f32, %old: f32):
          %scaled = arith.mulf %v, %scale : f32
          %r = arith.mulf %scaled, %w : f32
          linalg.yield %r : f32
        }
      } {mapping = [#gpu.thread<x>]}
    } {mapping = [#gpu.block<x>]}
    return
  }

  transform.named_sequence private @launch_row(!op {transform.readonly})
  transform.named_sequence private @tidy(!op {transform.readonly})
  transform.named_sequence @schedule(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %step, %step_loops = transform.structured.tile_using_for %op tile_sizes [4]
        : (!op) -> (!op, !op)
    transform.structured.vectorize %step vector_sizes [4] : !op
    transform.include @tidy failures(propagate) (%root) : (!op) -> ()
    transform.include @launch_row failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
