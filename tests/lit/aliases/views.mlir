// RUN: spirule-opt %s --split-input-file --spirv-unify-aliased-resource | FileCheck %s

// A float is two lanes of the halves, at twice its position.
// CHECK-LABEL: spirv.module @lanes
// CHECK-NOT: @floats
// CHECK: spirv.GlobalVariable @halves bind(0, 0) {coherent} :
// CHECK: %[[CELL:.*]] = spirv.IMul %arg0, %cst2_i32
// CHECK: %[[ELEMENT:.*]] = spirv.SDiv %[[CELL]], %cst4_i32
// CHECK: %[[LANE:.*]] = spirv.SMod %[[CELL]], %cst4_i32
// CHECK: spirv.AccessChain %halves_addr[%{{.*}}, %[[ELEMENT]], %[[LANE]]]
// CHECK-COUNT-2: spirv.Load "StorageBuffer" %{{.*}} ["Volatile|Aligned", 2] : f16
// CHECK: spirv.Bitcast %{{.*}} : vector<2xf16> to f32
// CHECK: spirv.EntryPoint "GLCompute" @main, @halves{{$}}
!floats = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>
!halves = !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<4xf16>, stride=8> [0])>, StorageBuffer>
!float = !spirv.ptr<f32, StorageBuffer>
spirv.module @lanes Logical GLSL450 {
  spirv.GlobalVariable @floats bind(0, 0) {aliased, coherent} : !floats
  spirv.GlobalVariable @halves bind(0, 0) {aliased, non_writable} : !halves
  spirv.func @read(%i: i32) -> f32 "None" {
    %zero = spirv.Constant 0 : i32
    %floats = spirv.mlir.addressof @floats : !floats
    %at = spirv.AccessChain %floats[%zero, %i] : !floats, i32, i32 -> !float
    %x = spirv.Load "StorageBuffer" %at ["Volatile|Aligned", 4] : f32
    spirv.ReturnValue %x : f32
  }
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @floats, @halves
}

// -----

// Every atomic goes to the one integer view. Two bindings may be one buffer, so Aliased stays.
// CHECK-LABEL: spirv.module @atomics
// CHECK: spirv.GlobalVariable @words bind(0, 0) {aliased}
// CHECK: spirv.GlobalVariable @reals bind(0, 1) {aliased}
// CHECK-NOT: spirv.GlobalVariable
// CHECK-COUNT-16: spirv.Atomic{{.*}} : !spirv.ptr<i32, StorageBuffer>
// CHECK-COUNT-3: spirv.EXT.AtomicF{{.*}} : !spirv.ptr<f32, StorageBuffer>
!words = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0])>, StorageBuffer>
!counts = !spirv.ptr<!spirv.struct<(si32 [0], si32 [4])>, StorageBuffer>
!reals = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>
!sums = !spirv.ptr<!spirv.struct<(vector<2xf32> [8])>, StorageBuffer>
!p = !spirv.ptr<si32, StorageBuffer>
!q = !spirv.ptr<f32, StorageBuffer>
spirv.module @atomics Logical GLSL450 {
  spirv.GlobalVariable @words bind(0, 0) {aliased} : !words
  spirv.GlobalVariable @counts bind(0, 0) {aliased} : !counts
  spirv.GlobalVariable @reals bind(0, 1) {aliased} : !reals
  spirv.GlobalVariable @sums bind(0, 1) {aliased} : !sums
  spirv.func @update(%v: si32, %x: f32) "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %counts = spirv.mlir.addressof @counts : !counts
    %p = spirv.InBoundsAccessChain %counts[%one] : !counts, i32 -> !p
    %0 = spirv.AtomicAnd <Device> <None> %p, %v : !p
    %1 = spirv.AtomicOr <Device> <None> %p, %0 : !p
    %2 = spirv.AtomicXor <Device> <None> %p, %1 : !p
    %3 = spirv.AtomicIAdd <Device> <None> %p, %2 : !p
    %4 = spirv.AtomicISub <Device> <None> %p, %3 : !p
    %5 = spirv.AtomicSMax <Device> <None> %p, %4 : !p
    %6 = spirv.AtomicSMin <Device> <None> %p, %5 : !p
    %7 = spirv.AtomicUMax <Device> <None> %p, %6 : !p
    %8 = spirv.AtomicUMin <Device> <None> %p, %7 : !p
    %9 = spirv.AtomicExchange <Device> <None> %p, %8 : !p
    %10 = spirv.AtomicIIncrement <Device> <None> %p : !p
    %11 = spirv.AtomicIDecrement <Device> <None> %p : !p
    %12 = spirv.AtomicCompareExchange <Device> <None> <None> %p, %9, %10 : !p
    %13 = spirv.AtomicCompareExchangeWeak <Device> <None> <None> %p, %11, %12 : !p
    %14 = spirv.AtomicLoad <Device> <None> %p : !p
    spirv.AtomicStore <Device> <None> %p, %13 : !p
    %sums = spirv.mlir.addressof @sums : !sums
    %q = spirv.AccessChain %sums[%zero, %one] : !sums, i32, i32 -> !q
    %15 = spirv.EXT.AtomicFAdd <Device> <None> %q, %x : !q
    %16 = spirv.EXT.AtomicFMin <Device> <None> %q, %15 : !q
    %17 = spirv.EXT.AtomicFMax <Device> <None> %q, %16 : !q
    spirv.Return
  }
}

// -----

// Copies of pointers and of memory, arrays of descriptors, and a view of the same members.
// CHECK-LABEL: spirv.module @copies
// CHECK: spirv.GlobalVariable @words bind(2, 3)
// CHECK-NOT: spirv.GlobalVariable
// CHECK: %[[BLOCK:.*]] = spirv.AccessChain %words_addr[%arg0] {non_uniform}
// CHECK: spirv.SConvert %arg1 : i16 to i32
// CHECK: spirv.AccessChain %[[BLOCK]][{{.*}}] {non_uniform}
// CHECK: spirv.InBoundsAccessChain %words_addr
// CHECK: spirv.Load "StorageBuffer" %{{.*}} ["Volatile"] : i32
// CHECK: spirv.Bitcast %{{.*}} : i32 to f32
// CHECK: spirv.Store "Function" %{{.*}} ["Nontemporal"] : f32
!words = !spirv.ptr<!spirv.array<2 x !spirv.struct<(!spirv.rtarray<i32, stride=4> [0])>>, StorageBuffer>
!named = !spirv.ptr<!spirv.array<2 x !spirv.struct<Named, (!spirv.rtarray<i32, stride=4> [0])>>, StorageBuffer>
!floats = !spirv.ptr<!spirv.array<2 x !spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>>, StorageBuffer>
!float = !spirv.ptr<f32, StorageBuffer>
spirv.module @copies Logical GLSL450 {
  spirv.GlobalVariable @words bind(2, 3) : !words
  spirv.GlobalVariable @named bind(2, 3) : !named
  spirv.GlobalVariable @floats bind(2, 3) : !floats
  spirv.func @copy(%which: i32, %i: i16) -> i32 "None" {
    %zero = spirv.Constant 0 : i32
    %local = spirv.Variable : !spirv.ptr<f32, Function>
    %floats = spirv.mlir.addressof @floats : !floats
    %at = spirv.InBoundsAccessChain %floats[%which, %zero, %i] {non_uniform} : !floats, i32, i32, i16 -> !float
    %again = spirv.CopyObject %at : !float
    %named = spirv.mlir.addressof @named : !named
    %word = spirv.InBoundsAccessChain %named[%zero, %zero, %zero] : !named, i32, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    spirv.CopyMemory "Function" %local, "StorageBuffer" %again ["Nontemporal"], ["Volatile"] : f32
    %x = spirv.Load "StorageBuffer" %word : i32
    spirv.ReturnValue %x : i32
  }
}
