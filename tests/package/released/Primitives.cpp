// The primitives that Acme.td declares.
#include "generated/Acme.h"

namespace spirule::prim {

Int Fnv1a(Rewriter &rewriter, Str name) {
  uint32_t hash = 2166136261U;
  for (char c : rewriter.terms.text(name))
    hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
  return hash;
}

} // namespace spirule::prim
