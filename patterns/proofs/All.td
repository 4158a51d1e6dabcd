// All that `spirule-tblgen --prove` adds to the files that it is given.
#ifndef SPIRULE_PROOFS_ALL
#define SPIRULE_PROOFS_ALL
include "proofs/Affine.td"
include "proofs/Aliases.td"
include "proofs/Chunks.td"
include "proofs/Complex.td"
include "proofs/Devices.td"
include "proofs/Floats.td"
include "proofs/Integers.td"
include "proofs/LLVM.td"
include "proofs/Loops.td"
include "proofs/Masks.td"
include "proofs/Neighbours.td"
include "proofs/Obligations.td"
include "proofs/Offsets.td"
include "proofs/OutOfReach.td"
include "proofs/Pairs.td"
include "proofs/Powers.td"
include "proofs/Samples.td"
include "proofs/Shapes.td"
include "proofs/Subgroups.td"
include "proofs/Words.td"

#endif
