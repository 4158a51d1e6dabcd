// The primitive behind gpu.printf's format string.
#include "generated/rules/gpu/Printf.h"

#include "spirule/rewrite/Rewriter.h"

namespace spirule {

List<Int> prim::BytesOf(Rewriter &rewriter, Str string) {
  std::string_view text = rewriter.terms.text(string);
  Word *bytes = rewriter.scratch(text.size());
  for (size_t i = 0; i < text.size(); ++i)
    bytes[i] = static_cast<int8_t>(text[i]); // NOLINT(bugprone-signed-char-misuse): i8 is signed.
  return Span<Word>(bytes, text.size());
}

} // namespace spirule
