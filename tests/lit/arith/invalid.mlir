// Each op breaks one constraint, by MLIR's judgement too.
// RUN: mlir-opt --split-input-file --verify-diagnostics %s
// RUN: spirule-opt --split-input-file --verify-diagnostics %s

func.func @f(%a: f32) {
  // expected-error @+1 {{'arith.addi' op}}
  %0 = arith.addi %a, %a : f32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{'arith.addf' op}}
  %0 = arith.addf %a, %a : i32
  return
}

// -----

func.func @f(%a: si32) {
  // expected-error @+1 {{'arith.muli' op}}
  %0 = arith.muli %a, %a : si32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{'arith.extsi' op}}
  %0 = arith.extsi %a : i32 to i32
  return
}

// -----

func.func @f(%a: index) {
  // expected-error @+1 {{'arith.trunci' op}}
  %0 = arith.trunci %a : index to i8
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{'arith.extf' op}}
  %0 = arith.extf %a : f32 to f16
  return
}

// -----

func.func @f(%a: vector<2xi8>) {
  // expected-error @+1 {{'arith.extui' op}}
  %0 = arith.extui %a : vector<2xi8> to vector<3xi32>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{'arith.index_cast' op}}
  %0 = arith.index_cast %a : i32 to i64
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{'arith.bitcast' op}}
  %0 = arith.bitcast %a : i32 to f16
  return
}

// -----

func.func @f(%a: memref<2xi32>) {
  // expected-error @+1 {{'arith.bitcast' op}}
  %0 = arith.bitcast %a : memref<2xi32> to f32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'arith.constant' op}}
  %0 = arith.constant 1 : ui8
  return
}

// -----

func.func @f(%p: vector<2xi1>, %a: vector<3xf32>) {
  // expected-error @+1 {{'arith.select' op}}
  %0 = arith.select %p, %a, %a : vector<2xi1>, vector<3xf32>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{'index.casts' op}}
  %0 = index.casts %a : i32 to i64
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'complex.constant' op}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @f(%a: complex<f32>) {
  // expected-error @+1 {{'complex.bitcast' op}}
  %0 = complex.bitcast %a : complex<f32> to i32
  return
}
