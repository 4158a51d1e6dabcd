// The whole compile: success means a valid binary, or text that can be read.
#include "Judge.h"

using namespace spirule;
using namespace spirule::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  std::string_view text(data, size);
  // A binary is not validated unless that is asked for, and has a fuzzer of its own.
  if (text.starts_with("\x03\x02\x23\x07") || text.starts_with("\x07\x23\x02\x03"))
    return -1;
  Options options = optionsOf(text);
  Result result = Compiler().compile(text, options);
  checkDiagnostics(result);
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
