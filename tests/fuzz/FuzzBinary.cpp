// The binary reader, with all that can follow it: a valid binary stays valid.
#include "Judge.h"

#include "compile/Validate.h"
#include "spirv/binary/Reader.h"

using namespace spirule;
using namespace spirule::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  std::string_view bytes(data, size);
  if (!binary::isBinary(bytes))
    return -1;
  Compiler compiler;
  Result copied = compiler.compile(bytes, {.reflect = true});
  checkDiagnostics(copied);
  if (!copied)
    return 0;
  Result unified = compiler.compile(bytes, {.unifyAliased = true});
  checkDiagnostics(unified);
  Result optimised = compiler.compile(bytes, {.optimise = true});
  checkDiagnostics(optimised);
  // An option that does not suit the module is an error without a place.
  compiler.compile(bytes, {.specConstants = {{0, "1"}}});
  checkDiagnostics(compiler.compile(bytes, {.emit = Emit::Mlir}));
  checkDiagnostics(compiler.compile(bytes, {.emit = Emit::Llvm}));

  std::vector<uint32_t> words(size / sizeof(uint32_t));
  std::memcpy(words.data(), data, words.size() * sizeof(uint32_t));
  // One that the validator cannot judge may be invalid too.
  if (Reports ignored; !validateBinary(words, {}, true, 0, ignored))
    return 0;
  if (std::string fault = faultOf(copied.words); !fault.empty())
    found("the copy is not valid", fault);
  if (!optimised)
    found("-O fails on a valid binary", optimised.diagnostics.front().message);
  if (std::string fault = faultOf(optimised.words); !fault.empty())
    found("the optimised binary is not valid", fault);
  if (unified && unified.words != copied.words)
    if (std::string fault = faultOf(unified.words); !fault.empty())
      found("the unified binary is not valid", fault);
  return 0;
}
