// RUN: spirule-opt %s --convert-cf-to-spirv | mlir-opt | FileCheck %s
// RUN: spirule-opt %s --convert-func-to-spirv --convert-cf-to-spirv --reconcile-unrealized-casts \
// RUN:   | mlir-opt | FileCheck %s --check-prefixes=CHECK,FUNC

// FUNC: spirv.func @declared(i32) -> i32 "None"
func.func private @declared(index) -> index

// CHECK-LABEL: func @branches
// CHECK: spirv.BranchConditional %arg0, ^bb1, ^bb3(%{{.*}} : i32)
// CHECK: spirv.Switch %arg1 : i32, [
// CHECK-NEXT: default: ^bb2,
// CHECK-NEXT: 4: ^bb3(%{{.*}} : i32)
// FUNC: spirv.FunctionCall @declared(%arg2) : (i32) -> i32
// CHECK: spirv.Branch ^bb3(%{{.*}} : i32)
// CHECK: ^bb3(%{{.*}}: i32):
func.func @branches(%c: i1, %k: i32, %i: index) -> index {
  cf.cond_br %c, ^pick, ^end(%i : index)
^pick:
  cf.switch %k : i32, [default: ^call, 4: ^end(%i : index)]
^call:
  %j = call @declared(%i) : (index) -> index
  cf.br ^end(%j : index)
^end(%r: index):
  return %r : index
}
