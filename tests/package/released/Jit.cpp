// Builds a function of acme ops without text, and compiles it in this process.
#include "generated/builders/Acme.h"
#include "generated/builders/ops/Func.h"
#include "spirule/spirule.h"

#include <cstdio>

using namespace spirule;

int main() {
  auto contents = [](Builder &b) {
    Region body = b.region(
        {}, [&](Span<Value>) { build::func_return(b, {build::acme_hash(b, {.name = "a"})}); });
    build::func_func(b, body, {.sym_name = "tag", .function_type = b.type("() -> i32")});
  };
  Result result = Compiler().compile(contents, {.emit = Emit::Mlir, .capabilities = {"Linkage"}});
  for (const Diagnostic &diagnostic : result.diagnostics)
    std::fputs(diagnostic.format("jit").c_str(), stderr);
  std::fputs(result.text.c_str(), stdout);
  // The hash of "a" is 0xE40C292C.
  return result.text.find("-468965076") != std::string::npos ? 0 : 1;
}
