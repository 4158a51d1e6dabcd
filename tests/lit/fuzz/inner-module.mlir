// RUN: not spirule %s --emit=llvm 2>&1 | FileCheck %s

spirv.module Logical GLSL450 {
  // CHECK: [[@LINE+1]]:3: error: a spirv.module cannot hold a module
  module {
    func.func @f() {
      return
    }
  }
}
