// --spirv-unify-aliased-resource
#include "../Pass.h"
#include "spirv/aliases/Unify.h"

namespace spirule {
namespace {

bool run(PassContext &context) {
  return unifyAliases(context.rewriter, context.module, context.settings, context.reports);
}

} // namespace

SPIRULE_PASS(UnifyAliased) = {"spirv-unify-aliased-resource",
                              "Rewrite the variables that share a set and binding onto one",
                              {},
                              run,
                              "spirv.module"};

} // namespace spirule
