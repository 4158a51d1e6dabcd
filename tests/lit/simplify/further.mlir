// What `spirule` simplifies beyond MLIR's folds, for Vulkan and for OpenCL.
// RUN: spirule %s --emit=mlir --target-env=vulkan1.2 --capability=Linkage,Int64,Int16,Float16,Float64 | FileCheck %s --implicit-check-not=spirv.GL
// RUN: spirule %s --emit=mlir --target-env=opencl2.0 --capability=Linkage,Int64,Int16,Float16,Float64 | FileCheck %s --implicit-check-not=spirv.CL

// CHECK-LABEL: @constants
// CHECK-NEXT: %[[ALL:.*]] = spirv.Constant 4294967287 : i64
// CHECK-NEXT: spirv.ReturnValue %[[ALL]]
func.func @constants() -> i64 {
  %a = arith.constant -9 : i32
  %b = arith.constant 4 : i32
  %0 = arith.minsi %a, %b : i32
  %1 = arith.maxsi %0, %a : i32
  %2 = arith.maxui %1, %b : i32
  %3 = arith.minui %2, %a : i32
  %rest = arith.remsi %3, %b : i32
  %4 = arith.andi %3, %rest : i32
  %5 = arith.trunci %4 : i32 to i16
  %6 = arith.extsi %5 : i16 to i32
  %7 = arith.extui %6 : i32 to i64
  return %7 : i64
}

// CHECK-LABEL: @chains
// CHECK-DAG: %[[SUM:.*]] = spirv.Constant 8 :
// CHECK-DAG: %[[PRODUCT:.*]] = spirv.Constant 15 :
// CHECK-DAG: %[[MASK:.*]] = spirv.Constant 1 :
// CHECK: %[[A:.*]] = spirv.IAdd %arg0, %[[SUM]]
// CHECK-NEXT: %[[B:.*]] = spirv.IMul %[[A]], %[[PRODUCT]]
// CHECK-NEXT: %[[C:.*]] = spirv.BitwiseAnd %[[B]], %[[MASK]]
// CHECK-NEXT: spirv.ReturnValue %[[C]]
func.func @chains(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c5 = arith.constant 5 : i32
  %0 = arith.addi %c3, %x : i32
  %1 = arith.addi %0, %c5 : i32
  %2 = arith.subi %1, %c0 : i32
  %3 = arith.muli %2, %c3 : i32
  %4 = arith.muli %3, %c5 : i32
  %5 = arith.andi %4, %c3 : i32
  %6 = arith.andi %5, %c5 : i32
  return %6 : i32
}

// A dividend that cannot be negative needs no division by a power of two.
// CHECK-LABEL: @powers
// CHECK-NOT: {{Div|Mod|Select}}
// CHECK: spirv.ShiftRightLogical
// CHECK-NEXT: spirv.ShiftRightLogical
// CHECK-NEXT: spirv.BitwiseAnd
// CHECK-NEXT: spirv.SDiv %arg0
func.func @powers(%x: i32) -> i32 {
  %c8 = arith.constant 8 : i32
  %0 = arith.divui %x, %c8 : i32
  %1 = arith.divsi %0, %c8 : i32
  %2 = arith.remsi %1, %c8 : i32
  %3 = arith.divsi %x, %c8 : i32
  %4 = arith.addi %2, %3 : i32
  return %4 : i32
}

// CHECK-LABEL: @there_and_back
// CHECK-NEXT: %[[CHOSEN:.*]] = spirv.Select %arg2, %arg1, %arg3
// CHECK-NEXT: spirv.ReturnValue %[[CHOSEN]]
func.func @there_and_back(%n: i16, %m: i16, %p: i1, %k: i16) -> i16 {
  %0 = arith.extui %m : i16 to i32
  %1 = arith.trunci %0 : i32 to i16
  %2 = arith.index_cast %1 : i16 to index
  %3 = arith.index_castui %2 : index to i16
  %true = arith.constant true
  %false = arith.constant false
  %same = arith.select %p, %true, %false : i1
  %4 = arith.select %same, %3, %k : i16
  return %4 : i16
}

// CHECK-LABEL: @wider_and_back
// CHECK-NEXT: spirv.ReturnValue %arg0
func.func @wider_and_back(%x: f32) -> f32 {
  %0 = arith.extf %x : f32 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}

// An emulated integer is extended only where its upper bits are unknown.
// CHECK-LABEL: @extensions
// CHECK: spirv.ShiftLeftLogical %arg0
// CHECK-NEXT: spirv.ShiftRightArithmetic
// CHECK-NEXT: spirv.ShiftRightArithmetic
// CHECK-NEXT: spirv.SLessThan
// CHECK-NEXT: spirv.ReturnValue
func.func @extensions(%x: i32) -> i1 {
  %narrow = arith.trunci %x : i32 to i5
  %c2 = arith.constant 2 : i5
  %0 = arith.shrsi %narrow, %c2 : i5
  %1 = arith.cmpi slt, %0, %c2 : i5
  return %1 : i1
}

// The sign and the NaN test of a constant operand are known.
// CHECK-LABEL: @rectify
// CHECK-NOT: {{Bitcast|IsNan|FConvert}}
// CHECK: spirv.ReturnValue
func.func @rectify(%x: f16) -> f16 {
  %zero = arith.constant 0.0 : f16
  %0 = arith.maximumf %x, %zero : f16
  return %0 : f16
}
