// RUN: spirule-opt %s --mlir-print-debuginfo | spirule-opt --mlir-print-debuginfo | FileCheck %s

// CHECK: loc("":3:4)
func.func private @f() loc("":3:4)
