// UNSUPPORTED: sanitized
// DEFINE: %{opt} = mlir-opt --load-pass-plugin=%build/lib/libspirule-mlir.so
// RUN: %{opt} %s --split-input-file --verify-diagnostics=only-expected --mlir-print-local-scope \
// RUN:   --pass-pipeline='builtin.module(spirule-compile{validate workgroup-size=4,2})' | FileCheck %s

// Bytecode reaches it, whatever the host's flags for printing are.
// RUN: sed '/^.. -----/,$d' %s | mlir-opt --emit-bytecode | %{opt} --mlir-elide-elementsattrs-if-larger=1 \
// RUN:   --pass-pipeline='builtin.module(spirule-compile{workgroup-size=1})' | grep -c gpu.binary | grep -x 2

// RUN: echo | not %{opt} --pass-pipeline='builtin.module(spirule-compile{scalars=x})' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OPTION
// OPTION: error: spirule-compile: --scalars takes buffers or push-constants, not 'x'

// It exports nothing but its two entry points.
// RUN: llvm-nm --dynamic --defined-only %build/lib/libspirule-mlir.so | count 2

// The target around a module counts, and so do constants in resources.
// CHECK: gpu.binary @outer {{ *}}[#gpu.object<#spirv.target_env<#spirv.vce<v1.3, [Shader, Float64], []>
// CHECK-SAME: workgroup_size\22: [\0A{{ *}}4,\0A{{ *}}2,
// CHECK: gpu.binary @two <#gpu.select_object<1 : i64>>
// CHECK-SAME: #gpu.object<#spirv.target_env<#spirv.vce<v1.3, [Shader], []>{{.*}}GLCompute
// CHECK-SAME: #gpu.object<#spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, Int64], []>{{.*}}parameters
// CHECK: gpu.module @cuda [#nvvm.target]
module attributes {spirv.target_env =
    #spirv.target_env<#spirv.vce<v1.3, [Shader, Float64], []>, #spirv.resource_limits<>>} {
  gpu.module @outer {
    memref.global "private" constant @table : memref<2xf32> = dense_resource<numbers>
    memref.global "private" constant @plain : memref<2xf32> = dense<[1.0, 2.0]>
    gpu.func @k(%a: memref<8xf64>) kernel {
      %i = gpu.thread_id y
      %table = memref.get_global @table : memref<2xf32>
      %plain = memref.get_global @plain : memref<2xf32>
      %x = memref.load %table[%i] : memref<2xf32>
      %y = memref.load %plain[%i] : memref<2xf32>
      %sum = arith.addf %x, %y : f32
      %wide = arith.extf %sum : f32 to f64
      memref.store %wide, %a[%i] : memref<8xf64>
      gpu.return
    }
  }
  gpu.module @two <#gpu.select_object<1>> [
      #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>,
      #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, Int64], []>, #spirv.resource_limits<>>] {
    gpu.func @k(%a: memref<8xf32>) kernel { gpu.return }
  }
  gpu.module @cuda [#nvvm.target] {
    gpu.func @k() kernel { gpu.return }
  }
}
{-# dialect_resources: {builtin: {numbers: "0x040000000000803F00000040"}} #-}

// -----

gpu.module @m {
  gpu.func @k(%a: memref<8xf32>, %b: memref<8xf32>) kernel {
    %i = gpu.thread_id x
    %c1 = arith.constant 1 : index
    scf.for %j = %i to %c1 step %c1 {
      // expected-error @+1 {{linalg.copy}}
      linalg.copy ins(%a : memref<8xf32>) outs(%b : memref<8xf32>)
    }
    gpu.return
  }
}

// -----

// expected-error @+1 {{other targets beside SPIR-V}}
gpu.module @m [#nvvm.target,
               #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>] {}
