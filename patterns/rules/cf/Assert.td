// cf.assert. Branches have become scf before any rule runs.
#ifndef SPIRULE_RULES_CF_ASSERT
#define SPIRULE_RULES_CF_ASSERT
include "ops/CF.td"
include "rules/gpu/Barriers.td"

// Core SPIR-V cannot stop a dispatch, so the invocation ends, by a return from the kernel into
// which the op's function was inlined.
let group = CompileOnly in
def LowerAssert : Rule<(cf_assert $holds, (cf_msg ?)), [
  (If (Cond (IsEntryPoint (AttrsOf (ThisFunction))), true,
            (Refuse "only a kernel can end its invocation, and this function is exported"))),
  (NewBlock:$failed (List)), (NewBlock:$merge (List)),
  (Selection (Within
    (spirv_BranchConditional $holds, $merge, $failed),
    (Start $failed), (StopCounting), (spirv_Return),
    (Merge $merge, (List))), (List))]>;

#endif
