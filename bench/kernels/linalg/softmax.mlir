// The softmax of each row, vectorised by 4. Its maximum and sum are in small allocations.
!op = !transform.any_op
!all = memref<2048x256xf32>
!row = memref<256xf32, strided<[1], offset: ?>>
#each = affine_map<(i) -> (i)>
#one = affine_map<(i) -> ()>
#reduce = {indexing_maps = [#each, #one], iterator_types = ["reduction"]}
module attributes {transform.with_named_sequence} {
  func.func @main(%x: !all, %y: !all) {
    scf.forall (%block) in (32) {
      scf.forall (%thread) in (64) {
        %i = affine.apply affine_map<(b, t) -> (b * 64 + t)>(%block, %thread)
        %from = memref.subview %x[%i, 0] [1, 256] [1, 1] : !all to !row
        %to = memref.subview %y[%i, 0] [1, 256] [1, 1] : !all to !row
        %zero = arith.constant 0.0 : f32
        %least = arith.constant -3.0e38 : f32
        %most = memref.alloca() : memref<f32>
        %sum = memref.alloca() : memref<f32>
        linalg.fill ins(%least : f32) outs(%most : memref<f32>)
        linalg.fill ins(%zero : f32) outs(%sum : memref<f32>)
        linalg.generic #reduce ins(%from : !row) outs(%most : memref<f32>) {
        ^bb0(%v: f32, %m: f32):
          %r = arith.maxnumf %v, %m : f32
          linalg.yield %r : f32
        }
        linalg.generic {indexing_maps = [#each, #one, #one], iterator_types = ["reduction"]}
            ins(%from, %most : !row, memref<f32>) outs(%sum : memref<f32>) {
        ^bb0(%v: f32, %m: f32, %s: f32):
          %d = arith.subf %v, %m : f32
          %e = math.exp %d : f32
          %r = arith.addf %e, %s : f32
          linalg.yield %r : f32
        }
        linalg.generic {indexing_maps = [#each, #one, #one, #each], iterator_types = ["parallel"]}
            ins(%from, %most, %sum : !row, memref<f32>, memref<f32>) outs(%to : !row) {
        ^bb0(%v: f32, %m: f32, %s: f32, %old: f32):
          %d = arith.subf %v, %m : f32
          %e = math.exp %d : f32
          %r = arith.divf %e, %s : f32
          linalg.yield %r : f32
        }
      } {mapping = [#gpu.thread<x>]}
    } {mapping = [#gpu.block<x>]}
    return
  }

  transform.named_sequence private @launch_row(!op {transform.readonly})
  transform.named_sequence private @vectorise(!op {transform.readonly})
  transform.named_sequence @schedule(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %step, %step_loops = transform.structured.tile_using_for %op tile_sizes [4]
        : (!op) -> (!op, !op)
    transform.include @vectorise failures(propagate) (%root) : (!op) -> ()
    transform.include @launch_row failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
