// Malformed types, attributes and ops of the spirv dialect get located errors.
// RUN: spirule-opt --split-input-file --verify-diagnostics %s -o /dev/null

// expected-error @+1 {{needs to hold only scalars, vectors of 2 to 16 of them, and types of a}}
module attributes {test.a = !spirv.ptr<index, Uniform>} {}

// -----

// expected-error @+1 {{needs a length from 1 to 4294967295}}
module attributes {test.a = !spirv.array<0 x f32>} {}

// -----

// expected-error @+1 {{needs a length from 1 to 4294967295}}
module attributes {test.a = !spirv.array<4294967296 x f32>} {}

// -----

// expected-error @+1 {{stride must be from 1}}
module attributes {test.a = !spirv.rtarray<f32, stride=0>} {}

// -----

// expected-error @+1 {{either every member}}
module attributes {test.a = !spirv.struct<(f32 [0], f32)>} {}

// -----

// expected-error @+1 {{needs 2, 3 or 4 columns, each a vector of 2, 3 or 4 floats}}
module attributes {test.a = !spirv.matrix<2 x vector<2xi32>>} {}

// -----

// expected-error @+1 {{needs to hold an image}}
module attributes {test.a = !spirv.sampled_image<f32>} {}

// -----

// expected-error @+1 {{expected a version}}
module attributes {test.a = #spirv.vce<v1.7, [], []>} {}

// -----

// expected-error @+1 {{expected the name of a limit, found 'size'}}
module attributes {test.a = #spirv.resource_limits<size = 1>} {}

// -----

// expected-error @+1 {{expected #spirv.vce}}
module attributes {test.a = #spirv.target_env<1, #spirv.resource_limits<>>} {}

// -----

spirv.func @f(%i: i32, %f: f32) "None" {
  // expected-error @+1 {{spirv.IAdd}}
  %0 = spirv.IAdd %f, %f : f32
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %f: f32) "None" {
  // expected-error @+1 {{needs a value that fits !spirv.array<2 x i32>}}
  %0 = spirv.Constant dense<1> : tensor<3xi32> : !spirv.array<2 x i32>
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %f: f32) "None" {
  // expected-error @+1 {{needs a value that fits !spirv.array<2 x i32>}}
  %0 = spirv.Constant [1 : i32, 2.0 : f32] : !spirv.array<2 x i32>
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %f: f32) "None" {
  // expected-error @+1 {{needs constituents that make up its result}}
  %0 = spirv.CompositeConstruct %i : (i32) -> vector<2xi32>
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %f: f32) "None" {
  // expected-error @+1 {{needs constituents that make up its result}}
  %0 = spirv.CompositeConstruct %i, %f : (i32, f32) -> vector<2xi32>
  spirv.Return
}

// -----

spirv.func @f(%v: vector<2xf32>) "None" {
  // expected-error @+1 {{spirv.CompositeExtract}}
  %0 = spirv.CompositeExtract %v[2 : i32] : vector<2xf32>
  spirv.Return
}

// -----

spirv.func @f(%p: !spirv.ptr<!spirv.struct<(f32)>, Function>, %i: i32) "None" {
  // expected-error @+1 {{spirv.AccessChain}}
  %0 = spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.struct<(f32)>, Function>
  spirv.Return
}

// -----

spirv.func @f(%p: !spirv.ptr<f32, Function>) "None" {
  // expected-error @+1 {{spirv.Load}}
  %0 = spirv.Load "Function" %p ["Aligned"] : f32
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %f: f32) "None" {
  // expected-error @+1 {{spirv.Bitcast}}
  %0 = spirv.Bitcast %i : i32 to f64
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %f: f32) "None" {
  // expected-error @+1 {{expected a !spirv.ptr}}
  %0 = spirv.Variable : f32
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %f: f32) "None" {
  // expected-error @+1 {{holds only 'spirv.mlir.merge'}}
  spirv.mlir.selection { spirv.Return }
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %f: f32) "None" {
  // expected-error @+1 {{needs a header block}}
  spirv.mlir.selection { spirv.mlir.merge }
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %f: f32) "None" {
  // expected-error @+1 {{an entry, a header}}
  spirv.mlir.loop { spirv.Branch ^m ^m: spirv.mlir.merge }
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %f: f32) "None" {
  // expected-error @+1 {{needs to yield what 'spirv.mlir.selection' of type () -> (i32) gives}}
  %0 = spirv.mlir.selection -> i32 { spirv.Branch ^m ^m: spirv.mlir.merge }
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %f: f32) -> i32 "None" {
  // expected-error @+1 {{needs to return what 'spirv.func' of type (i32, f32) -> i32 returns}}
  spirv.ReturnValue %f : f32
}

// -----

spirv.module Logical GLSL450 {
  spirv.GlobalVariable @g : !spirv.ptr<f32, Private>
  spirv.func @f() "None" {
    // expected-error @+1 {{needs the type of @g, !spirv.ptr<f32, Private>}}
    %0 = spirv.mlir.addressof @g : !spirv.ptr<i32, Private>
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    // expected-error @+1 {{undefined symbol 'n'}}
    %0 = spirv.mlir.referenceof @n : i32
    spirv.Return
  }
}
