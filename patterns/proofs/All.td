// All that `spirule-tblgen --prove` adds to the files that it is given.
#ifndef SPIRULE_PROOFS_ALL
#define SPIRULE_PROOFS_ALL
include "proofs/Floats.td"
include "proofs/Integers.td"
include "proofs/LLVM.td"
include "proofs/Masks.td"
include "proofs/Memory.td"
include "proofs/OutOfReach.td"
include "proofs/Shapes.td"

#endif
