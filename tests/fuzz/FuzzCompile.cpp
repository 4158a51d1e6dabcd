// The whole compile: success means a valid binary, or text that can be read.
#include "Judge.h"

using namespace spirule;
using namespace spirule::fuzz;

namespace {

/// In a binary, a value that is used but never defined passes as OpUndef. Text is verified.
void checkLowering(std::string_view text, Options options) {
  if (options.emit == Emit::Spirv)
    options.emit = Emit::Mlir;
  for (const Diagnostic &diagnostic : Compiler().compile(text, options).diagnostics) {
    auto says = [&](const char *words) {
      return diagnostic.message.find(words) != std::string::npos;
    };
    // The input can be to blame for a name that is taken or empty.
    if (!diagnostic.notes.empty() && diagnostic.notes.back().ends_with("was lowered to") &&
        !says("redefinition") && !says("'sym_name'"))
      found("the rules' output is ill formed", diagnostic.message);
  }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  std::string_view text(data, size);
  // A binary is not validated unless that is asked for, and has a fuzzer of its own.
  if (text.starts_with("\x03\x02\x23\x07") || text.starts_with("\x07\x23\x02\x03"))
    return -1;
  Options options = optionsOf(text);
  Result result = Compiler().compile(text, options);
  checkDiagnostics(result);
  if (static_cast<bool>(result) == (options.emit == Emit::Spirv))
    checkLowering(text, options);
  if (!result)
    return 0;
  std::string fault;
  if (options.emit == Emit::Spirv)
    fault = faultOf(result.words, options.targetEnv);
  else
    reprint(result.text, false, fault);
  // With capabilities of the user's own, the target may no longer be the one that is named.
  if (!options.capabilities.empty() && fault.find(" is not allowed by ") != std::string::npos)
    fault = faultOf(result.words);
  if (!fault.empty())
    found("the output is not valid", fault);
  return 0;
}
