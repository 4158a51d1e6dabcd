// relu(x * w1) * w2, for any number of rows and any widths.
#same = affine_map<(i, j) -> (i, j)>
func.func @mlp(%x: tensor<?x?xf32>, %w1: tensor<?x?xf32>, %w2: tensor<?x?xf32>,
               %hidden: tensor<?x?xf32>, %y: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %zero = arith.constant 0.0 : f32
  %sums = linalg.matmul ins(%x, %w1 : tensor<?x?xf32>, tensor<?x?xf32>)
                        outs(%hidden : tensor<?x?xf32>) -> tensor<?x?xf32>
  %active = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel", "parallel"]}
      outs(%sums : tensor<?x?xf32>) {
  ^bb0(%sum: f32):
    %positive = arith.maximumf %sum, %zero : f32
    linalg.yield %positive : f32
  } -> tensor<?x?xf32>
  %result = linalg.matmul ins(%active, %w2 : tensor<?x?xf32>, tensor<?x?xf32>)
                          outs(%y : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %result : tensor<?x?xf32>
}
