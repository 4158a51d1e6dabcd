// --explain says why an op stays, and names no rule of another pass.
// RUN: spirule-opt %s --convert-memref-to-spirv --convert-vector-to-spirv --explain -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=FoldExtractOfBroadcast

// CHECK: 'memref.load' stays: no rule applies
// CHECK: which --map-memref-spirv-storage-class gives
// CHECK: 'memref.alloc' stays: no rule applies
// CHECK: Workgroup for alloc
// CHECK: 'vector.extract' stays: no rule applies
// CHECK: no vector of this shape
func.func @left(%m: memref<4xf32>, %i: index, %v: vector<5xf32>) {
  %0 = memref.load %m[%i] : memref<4xf32>
  %1 = memref.alloc() : memref<4xf32, #spirv.storage_class<Private>>
  %2 = vector.extract %v[1] : f32 from vector<5xf32>
  return
}
