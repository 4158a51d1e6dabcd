// A view whose type claims what its op does not give would read the wrong elements.
// RUN: not spirule-opt --split-input-file %s 2>&1 | FileCheck %s

func.func @offset(%m: memref<4x4xf32>, %i: index) {
  // CHECK: :[[@LINE+1]]:{{.*}}error: 'memref.subview'
  %0 = memref.subview %m[%i, 0] [2, 4] [1, 1] : memref<4x4xf32> to memref<2x4xf32>
  return
}

// -----

func.func @stride(%m: memref<4xf32, strided<[2]>>) {
  // CHECK: :[[@LINE+1]]:{{.*}}error: 'memref.cast'
  %0 = memref.cast %m : memref<4xf32, strided<[2]>> to memref<4xf32>
  return
}

// -----

func.func @order(%m: memref<4x4xf32>) {
  // CHECK: :[[@LINE+1]]:{{.*}}error: 'memref.transpose'
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<4x4xf32> to memref<4x4xf32>
  return
}

// -----

func.func @size(%m: memref<8xf32>) {
  // CHECK: :[[@LINE+1]]:{{.*}}error: 'memref.reinterpret_cast'
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [1]
      : memref<8xf32> to memref<4xf32>
  return
}

// -----

// CHECK: :[[@LINE+1]]:{{.*}}error: 'memref.global'
"memref.global"() <{sym_name = "g", type = memref<2xi32>,
                    initial_value = dense<1.0> : tensor<2xf32>}> : () -> ()
