// Locations are skipped, or with --mlir-print-debuginfo kept, wherever their aliases are defined.
// RUN: spirule-opt %s | FileCheck %s --check-prefix=PLAIN --implicit-check-not=loc
// RUN: spirule-opt %s --mlir-print-debuginfo | mlir-opt --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s

#early = loc("early.c":1:2)
// PLAIN: func.func @f(%arg0: i32) -> i32
// CHECK: func.func @f(%arg0: i32 loc("x"("early.c":1:2)))
func.func @f(%x: i32 loc("x"(#early))) -> i32 {
  // CHECK: arith.addi {{.*}} loc(callsite("g" at fused<"why">["a.c":3:4 to :9, "b.c":5:6 to 7:8]))
  %0 = arith.addi %x, %x : i32 loc(#late)
  // CHECK: arith.addi {{.*}} loc("{{.*}}locations.mlir":[[@LINE+1]]:8)
  %1 = arith.addi %0, %x : i32
  // CHECK: return {{.*}} loc(unknown)
  return %1 : i32 loc(unknown)
} loc(#early)
#late = loc(callsite("g" at fused<"why">["a.c":3:4 to :9, "b.c":5:6 to 7:8]))
