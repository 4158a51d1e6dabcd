// Each fault of syntax or structure is reported where it is.
// RUN: spirule-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{use of undefined value '%ghost'}}
  %0 = arith.addi %ghost, %ghost : i32
  return
}
// -----
func.func @f(%a: i32) {
  %b = arith.addi %a, %a : i32
  %c = arith.addi %a, %a : i32
  // expected-error @+1 {{redefinition of value '%a'}}
  %a = arith.addi %a, %a : i32
  %d = arith.addi %a, %a : i32
  return
}
// -----
func.func @f(%a: i32) -> i64 {
  // expected-error @+1 {{'%a' has the type 'i32', but is used as 'i64'}}
  return %a : i64
}
// -----
func.func @f(%a: i32, %b: i64) {
  %0 = arith.addi %a, %a : i32
  // expected-error @+1 {{needs 'rhs' to have the type of 'lhs', i32, not i64}}
  %1 = arith.addi %a, %b : i32
  return
}
// -----
%r:2 = "test.two"() : () -> (i1, i1)
// expected-error @+1 {{'%r' has no result #2}}
"test.use"(%r#2) : (i1) -> ()
// -----
// expected-error @+1 {{the op has 1 result, but 2 named}}
%a, %b = arith.constant 1 : i32
// -----
%outer = arith.constant 1 : i32
func.func @f() -> i32 {
  // expected-error @+1 {{use of undefined value '%outer'}}
  return %outer : i32
}
// -----
func.func @f(%c: i1) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  %x = arith.constant 1 : i32
  cf.br ^b
^b:
  // expected-error @+1 {{does not dominate this use}}
  return %x : i32
}
// -----
func.func @f() {
  // expected-error @+1 {{does not dominate this use}}
  %x = arith.addi %x, %x : i32
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{use of undefined block '^nowhere'}}
  cf.br ^nowhere
}
// -----
func.func @f() {
^a:
  return
// expected-error @+1 {{redefinition of block '^a'}}
^a:
  return
}
// -----
func.func @f() {
^a:
  // expected-error @+1 {{cannot branch to the entry block}}
  cf.br ^a
}
// -----
func.func @f(%a: i32) {
  // expected-error @+1 {{passes (i32), but the block takes (f32)}}
  cf.br ^b(%a : i32)
^b(%x: f32):
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{must be the last op of its block}}
  return
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{ends a block, but is no terminator}}
  %0 = arith.constant 1 : i32
}
// -----
func.func @f(%a: i32) -> f32 {
  // expected-error @+1 {{needs to return what 'func.func' of type (i32) -> f32 returns}}
  return %a : i32
}
// -----
func.func @f(%c: i1, %a: i32) {
  %0 = scf.if %c -> i32 {
    // expected-error @+1 {{needs to yield the values of 'scf.if' of type (i1) -> (i32)}}
    scf.yield %c : i1
  } else {
    scf.yield %a : i32
  }
  return
}
// -----
func.func @f(%a: i32) {
  // expected-error @+1 {{needs the type of @g, () -> ()}}
  call @g(%a) : (i32) -> ()
  return
}
func.func private @g()
// -----
func.func @f() {
  // expected-error @+1 {{refers to the undefined symbol 'g'}}
  call @g() : () -> ()
  return
}
// -----
func.func private @f()
// expected-error @+1 {{redefinition of symbol 'f'}}
func.func private @f()
// -----
// expected-error @+1 {{has the arguments (), but its type takes (i32)}}
"func.func"() <{function_type = (i32) -> (), sym_name = "f"}> ({
  "func.return"() : () -> ()
}) : () -> ()
// -----
// expected-error @+1 {{needs 2 operands, but has 0}}
%0 = "arith.addi"() : () -> i32
// -----
// expected-error @+1 {{needs the attribute 'value'}}
%0 = "arith.constant"() : () -> i32
// -----
// expected-error @+1 {{needs 'callee' to be a symbol, not 1 : i64}}
"func.call"() <{callee = 1}> : () -> ()
// -----
// expected-error @+1 {{needs 'operandSegmentSizes' with 2 elements}}
%0 = "memref.alloc"() : () -> memref<f32>
// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{segment sizes that do not fit}}
  "cf.cond_br"(%c)[^a, ^a] <{operandSegmentSizes = array<i32: 1, 9, 0>}> : (i1) -> ()
^a:
  return
}
// -----
// expected-error @+1 {{--mlir-print-op-generic}}
linalg.yield
// -----
// expected-error @+1 {{unregistered dialect 'acme'}}
"acme.op"() : () -> ()
// -----
// expected-error @+1 {{unregistered dialect 'acme'}}
func.func private @f(!acme.type<1>)
// -----
func.func @f(%a: i32) {
  // expected-error @+1 {{expected one of eq, ne, slt}}
  %0 = arith.cmpi less, %a, %a : i32
  return
}
// -----
// expected-error @+1 {{undefined alias '!t'}}
func.func private @f(!t)
// -----
#a = 1
// expected-error @+1 {{redefinition of alias '#a'}}
#a = 2
// -----
// expected-error @+1 {{duplicate key "x"}}
#a = {x, y, x}
// -----
// expected-error @+1 {{number does not fit 'i8'}}
#a = 256 : i8
// -----
// expected-error @+1 {{number does not fit 'si8'}}
#a = 128 : si8
// -----
// expected-error @+1 {{number does not fit 'ui8'}}
#a = -1 : ui8
// -----
// expected-error @+1 {{a float needs a decimal point}}
#a = 1 : f32
// -----
// expected-error @+1 {{a float cannot have the type 'i32'}}
#a = 1.0 : i32
// -----
// expected-error @+1 {{has a row of 3 elements}}
#a = dense<[1, 2, 3]> : vector<2xi32>
// -----
// expected-error @+1 {{is written with another rank}}
#a = dense<[1, 2]> : tensor<2x1xi32>
// -----
// expected-error @+1 {{needs a static shape}}
#a = dense<1> : tensor<?xi32>
// -----
// expected-error @+1 {{has 3 bytes}}
#a = dense<"0x010203"> : tensor<2xi16>
// -----
// expected-error @+1 {{unknown escape}}
#a = "\q"
// -----
// expected-error @+1 {{lacks its closing}}
#a = "open
// -----
// expected-error @+1 {{must be positive constants}}
#a = vector<?xf32>
// -----
// expected-error @+1 {{cannot be the element of a vector}}
#a = vector<2xvector<2xf32>>
// -----
// expected-error @+1 {{a layout of rank 2 does not fit}}
#a = memref<4xf32, strided<[1, 1]>>
// -----
// expected-error @+1 {{not affine}}
#a = affine_map<(i, j) -> (i * j)>
// -----
// expected-error @+1 {{limit of 16,777,215}}
#a = i99999999999999999999
