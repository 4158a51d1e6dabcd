// The parser, the verifier and the printer: what is accepted prints as text that is accepted.
#include "Judge.h"

using namespace spirule::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  bool generic = size % 4 == 0;
  std::string error;
  std::optional<std::string> printed = reprint({data, size}, generic, error);
  if (printed && !reprint(*printed, !generic, error))
    found("printed text is refused", error);
  return 0;
}
