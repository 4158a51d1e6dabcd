// On OpenCL each function is an instruction. A pass uses only those that mlir-opt can read.
// RUN: spirule %s -o %t.spv
// RUN: spirv-val --target-env opencl2.0 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: spirule-opt %s --convert-math-to-spirv | mlir-opt | FileCheck %s --check-prefix=PASS

// PASS: spirv.CL.fabs
// PASS-NOT: math.

!t = vector<2xf64>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.0, [Kernel, Addresses, Int64, Float64], []>, #spirv.resource_limits<>>} {
gpu.module @kernels {
  gpu.func @main(%floats: memref<2x!t>, %ints: memref<2xi32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %c0 = arith.constant 0 : index
    %x = memref.load %floats[%c0] : memref<2x!t>
    // CHECK: OpExtInst %v2double {{%[0-9]+}} fabs{{ }}
    %0 = math.absf %x : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} acos{{ }}
    %1 = math.acos %0 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} acosh{{ }}
    %2 = math.acosh %1 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} asin{{ }}
    %3 = math.asin %2 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} asinh{{ }}
    %4 = math.asinh %3 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} atan{{ }}
    %5 = math.atan %4 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} atanh{{ }}
    %6 = math.atanh %5 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} cbrt{{ }}
    %7 = math.cbrt %6 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} ceil{{ }}
    %8 = math.ceil %7 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} cos{{ }}
    %9 = math.cos %8 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} cosh{{ }}
    %10 = math.cosh %9 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} erf{{ }}
    %11 = math.erf %10 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} erfc{{ }}
    %12 = math.erfc %11 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} exp{{ }}
    %13 = math.exp %12 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} exp2{{ }}
    %14 = math.exp2 %13 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} expm1{{ }}
    %15 = math.expm1 %14 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} floor{{ }}
    %16 = math.floor %15 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} log{{ }}
    %17 = math.log %16 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} log10{{ }}
    %18 = math.log10 %17 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} log1p{{ }}
    %19 = math.log1p %18 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} log2{{ }}
    %20 = math.log2 %19 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} round{{ }}
    %21 = math.round %20 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} rint{{ }}
    %22 = math.roundeven %21 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} rsqrt{{ }}
    %23 = math.rsqrt %22 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} sin{{ }}
    %24 = math.sin %23 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} sinh{{ }}
    %25 = math.sinh %24 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} sqrt{{ }}
    %26 = math.sqrt %25 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} tan{{ }}
    %27 = math.tan %26 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} tanh{{ }}
    %28 = math.tanh %27 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} trunc{{ }}
    %29 = math.trunc %28 : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} atan2{{ }}
    %30 = math.atan2 %29, %x : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} pow{{ }}
    %31 = math.powf %30, %x : !t
    // CHECK: OpExtInst %v2double {{%[0-9]+}} fma
    %sum = math.fma %31, %x, %x : !t
    // CHECK: OpIsFinite
    %finite = math.isfinite %sum : !t
    %chosen = arith.select %finite, %sum, %x : vector<2xi1>, !t
    memref.store %chosen, %floats[%c0] : memref<2x!t>
    %n = memref.load %ints[%c0] : memref<2xi32>
    // CHECK: s_abs
    %size = math.absi %n : i32
    // CHECK: clz
    %zeros = math.ctlz %size : i32
    memref.store %zeros, %ints[%c0] : memref<2xi32>
    gpu.return
  }
}
}
