// Choosing between buffers at run time, where a pointer cannot be chosen.
#pragma once

#include "generated/ops/Arith.h"
#include "generated/ops/SCF.h"
#include "spirule/rewrite/Rewriter.h"

namespace spirule {

/// Whether an op gives one of several values that flow into it.
inline bool canChoose(OpKind kind) {
  return kind == op::scf_if || kind == op::scf_for || kind == op::scf_while ||
         kind == op::scf_index_switch || kind == op::scf_execute_region || kind == op::arith_select;
}

/// Whether such an op does so for a memref.
bool choosesMemRef(const Terms &terms, const Body &body, Op op);

/// Where structured control flow or `arith.select` chooses between memrefs of different buffers, as
/// double buffering does, carries a number instead, and makes each access a switch on it. That
/// needs every candidate to be defined before the ops that choose; other choices are left for the
/// rules to refuse. The rewriter's target must be set.
void numberBufferChoices(Rewriter &rewriter, Body &body);

} // namespace spirule
