// What test-convert-to-spirv folds or expands first. The output is mlir-opt's, byte for byte.
// DEFINE: %{pass} = --test-convert-to-spirv="run-signature-conversion=false run-vector-unrolling=false"
// RUN: mlir-opt %{pass} %s | mlir-opt > %t
// RUN: spirule-opt %{pass} %s | mlir-opt | diff %t -

func.func @constants(%x: f32) -> (index, index, vector<3xf32>, f32) {
  %n = arith.constant 6 : i32
  %half = arith.constant 0.5 : f32
  %0 = index.casts %n : i32 to index
  %1 = index.castu %n : i32 to index
  %2 = vector.broadcast %half : f32 to vector<3xf32>
  %3 = vector.extract %2[1] : f32 from vector<3xf32>
  return %0, %1, %2, %3 : index, index, vector<3xf32>, f32
}

func.func @quotients(%a: i32, %b: i32) -> i32 {
  %0 = arith.ceildivsi %a, %b : i32
  %1 = arith.floordivsi %0, %b : i32
  return %1 : i32
}
