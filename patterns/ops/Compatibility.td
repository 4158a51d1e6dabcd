// Text from older versions of MLIR is read too. engine/dialects/syntax/OldSpellings.cpp does that.
#ifndef SPIRULE_OPS_COMPATIBILITY
#define SPIRULE_OPS_COMPATIBILITY
include "prelude/Primitives.td"

def ReadsOldMLIR : Compatibility<"kWithMLIR">;

#endif
