// The passes that tidy up after a conversion.
#ifndef SPIRULE_PASSES_CLEANUPS
#define SPIRULE_PASSES_CLEANUPS
include "rules/simplify/Canonical.td"

def Canonicalize : Phase<[Simplify, Canonical, ReconcileCasts]> {
  let flag = "canonicalize";
  let summary = "Fold constants and identities, and remove dead code";
}

def ReconcileUnrealizedCasts : Phase<[ReconcileCasts]> {
  let flag = "reconcile-unrealized-casts";
  let summary = "Remove the unrealized casts that undo each other or are unused";
}

#endif
