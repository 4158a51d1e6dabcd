// What cannot be lowered says why.
// RUN: not spirule-opt --split-input-file --convert-arith-to-spirv %s 2>&1 | FileCheck %s

func.func @f(%a: i64) {
  // CHECK: [[@LINE+2]]:8: error: {{.*}}'arith.addi'
  // CHECK: i64 needs the Int64 capability
  %0 = arith.addi %a, %a : i64
  return
}

// -----

func.func @f(%a: f32) {
  // CHECK: [[@LINE+2]]:8: error: {{.*}}'arith.extf'
  // CHECK: f64 needs the Float64 capability
  %0 = arith.extf %a : f32 to f64
  return
}

// -----

func.func @f(%a: i128) {
  // CHECK: [[@LINE+2]]:8: error: {{.*}}'arith.addi'
  // CHECK: SPIR-V has no integer of more than 64 bits
  %0 = arith.addi %a, %a : i128
  return
}

// -----

func.func @f(%a: f80) {
  // CHECK: [[@LINE+2]]:8: error: {{.*}}'arith.negf'
  // CHECK: SPIR-V has no type for f80
  %0 = arith.negf %a : f80
  return
}

// -----

func.func @f() {
  // CHECK: [[@LINE+2]]:8: error: {{.*}}'arith.constant'
  // CHECK: 4294967296 does not fit an index of 32 bits
  %0 = arith.constant 4294967296 : index
  return
}

// -----

func.func @f(%a: f32) {
  // CHECK: [[@LINE+2]]:8: error: {{.*}}'arith.truncf'
  // CHECK: f8E8M0FNU is only rounded toward zero
  %0 = arith.truncf %a upward : f32 to f8E8M0FNU
  return
}

// -----

func.func @f(%p: i1, %a: !spirv.array<2 x f32>) {
  // CHECK: [[@LINE+2]]:8: error: {{.*}}'arith.select'
  // CHECK: selecting an array or a struct needs SPIR-V 1.4
  %0 = arith.select %p, %a, %a : !spirv.array<2 x f32>
  return
}

// -----

func.func @f(%a: memref<2xi32>) {
  // CHECK: [[@LINE+2]]:8: error: {{.*}}'arith.bitcast'
  // CHECK: a buffer cannot be seen under another element type
  %0 = arith.bitcast %a : memref<2xi32> to memref<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // CHECK: [[@LINE+2]]:8: error: {{.*}}'arith.addf'
  // CHECK: bufferize
  %0 = arith.addf %a, %a : tensor<2xf32>
  return
}

// -----

func.func @f() {
  // CHECK: [[@LINE+2]]:8: error: {{.*}}'arith.constant'
  // CHECK: its value is not dense
  %0 = arith.constant sparse<1, 7> : vector<2xi32>
  return
}

// -----

func.func @f(%p: tensor<2xi1>, %a: tensor<2xf32>) {
  // CHECK: [[@LINE+2]]:8: error: {{.*}}'arith.select'
  // CHECK: bufferize
  %0 = arith.select %p, %a, %a : tensor<2xi1>, tensor<2xf32>
  return
}

// -----

func.func @f(%p: i1, %a: !spirv.ptr<f32, Private>) {
  // CHECK: [[@LINE+2]]:8: error: {{.*}}'arith.select'
  // CHECK: a logical pointer cannot be selected
  %0 = arith.select %p, %a, %a : !spirv.ptr<f32, Private>
  return
}

// -----

func.func @f(%a: memref<2xi32>) {
  // CHECK: [[@LINE+2]]:8: error: {{.*}}'arith.index_cast'
  // CHECK: a buffer cannot be seen under another element type
  %0 = arith.index_cast %a : memref<2xi32> to memref<2xindex>
  return
}
