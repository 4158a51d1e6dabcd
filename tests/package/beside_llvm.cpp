// Uses spirule and an LLVM of its own, as a compiler would. Both do JSON and floats with LLVM.
#include <llvm/ADT/APFloat.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>
#include <spirule/spirule.h>

// Clang cannot read the older headers as C++20, so clang-tidy is given our own.
#ifndef __clang_analyzer__
static_assert(LLVM_VERSION_MAJOR != 22);
#endif

extern "C" [[gnu::visibility("default")]] int compileBesideLlvm() {
  std::string text = llvm::formatv(
      "gpu.module @m {{ gpu.func @k(%a: memref<f16>) kernel {{ %c = arith.constant {0} : f16 "
      "memref.store %c, %a[] : memref<f16> gpu.return } }",
      llvm::APFloat(llvm::APFloat::IEEEdouble(), "1.5").convertToDouble());
  spirule::Options options{.validate = true, .reflect = true};
  options.set("workgroup-size", "4");
  spirule::Result result = spirule::Compiler().compile(text, options);
  llvm::json::Value reflection = llvm::cantFail(llvm::json::parse(result.reflection.json()));
  return result && reflection.getAsObject()->getArray("entry_points")->size() == 1 ? 0 : 1;
}
