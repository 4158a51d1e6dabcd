// The vector ops that a kernel cannot hold.
#ifndef SPIRULE_RULES_VECTOR_REFUSED
#define SPIRULE_RULES_VECTOR_REFUSED
include "rules/vector/Lanes.td"

let group = VectorToSPIRV in {

def RefuseVectorPrint : Rule<(vector_print ?, OtherAttrs), [
  (Refuse "it prints through the host's runtime library")]>;
def RefuseVScale : Rule<(vector_vscale), [noScalableVectors]>;
def RefuseScalableExtract : Rule<(vector_scalable_extract ?, OtherAttrs), [noScalableVectors]>;
def RefuseScalableInsert : Rule<(vector_scalable_insert ?, ?, OtherAttrs), [noScalableVectors]>;

}

#endif
