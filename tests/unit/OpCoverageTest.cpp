// Holds the op table against the names of all ops that MLIR 22 has in the compute dialects.
#include "spirule/ir/RuleSet.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

namespace spirule {
namespace {

struct DialectOps {
  const char *dialect;
  const char *names;
};

constexpr DialectOps kOpsOfMlir22[] = {
    {"arith",
     "addf addi addui_extended andi bitcast ceildivsi ceildivui cmpf cmpi constant divf divsi "
     "divui extf extsi extui floordivsi fptosi fptoui index_cast index_castui maximumf maxnumf "
     "maxsi maxui minimumf minnumf minsi minui mulf muli mulsi_extended mului_extended negf ori "
     "remf remsi remui scaling_extf scaling_truncf select shli shrsi shrui sitofp subf subi "
     "truncf trunci uitofp xori "},
    {"index",
     "add and bool.constant casts castu ceildivs ceildivu cmp constant divs divu floordivs maxs "
     "maxu mins minu mul or rems remu shl shrs shru sizeof sub xor "},
    {"ub", "poison unreachable "},
    {"complex",
     "abs add angle atan2 bitcast conj constant cos create div eq exp expm1 im log log1p mul neg "
     "neq pow powi re rsqrt sign sin sqrt sub tan tanh "},
    {"math",
     "absf absi acos acosh asin asinh atan atan2 atanh cbrt ceil clampf copysign cos cosh ctlz "
     "ctpop cttz erf erfc exp exp2 expm1 floor fma fpowi ipowi isfinite isinf isnan isnormal log "
     "log10 log1p log2 powf round roundeven rsqrt sin sincos sinh sqrt tan tanh trunc "},
    {"memref",
     "alloc alloca alloca_scope alloca_scope.return assume_alignment atomic_rmw atomic_yield "
     "cast collapse_shape copy dealloc dim distinct_objects dma_start dma_wait expand_shape "
     "extract_aligned_pointer_as_index extract_strided_metadata generic_atomic_rmw get_global "
     "global load memory_space_cast prefetch rank realloc reinterpret_cast reshape store subview "
     "transpose view "},
    {"vector",
     "bitcast broadcast compressstore constant_mask contract create_mask deinterleave expandload "
     "extract extract_strided_slice fma from_elements gather insert insert_strided_slice "
     "interleave load mask maskedload maskedstore multi_reduction outerproduct print reduction "
     "scalable.extract scalable.insert scan scatter shape_cast shuffle step store to_elements "
     "transfer_read transfer_write transpose type_cast vscale yield "},
    {"scf",
     "condition execute_region for forall forall.in_parallel if index_switch parallel reduce "
     "reduce.return while yield "},
    {"affine",
     "apply delinearize_index dma_start dma_wait for if linearize_index load max min parallel "
     "prefetch store vector_load vector_store yield "},
    {"tensor",
     "bitcast cast collapse_shape concat dim empty expand_shape extract extract_slice "
     "from_elements gather generate insert insert_slice pad parallel_insert_slice rank reshape "
     "scatter splat yield "},
    {"cf", "assert br cond_br switch "},
    {"func", "call call_indirect constant func return "},
    {"gpu",
     "all_reduce alloc barrier binary block_dim block_id cluster_block_id cluster_dim "
     "cluster_dim_blocks cluster_id create_2to4_spmat create_bsr create_coo create_coo_aos "
     "create_csc create_csr create_dn_tensor dealloc destroy_dn_tensor destroy_sp_mat "
     "dynamic_shared_memory func global_id grid_dim host_register host_unregister lane_id launch "
     "launch_func memcpy memset module num_subgroups printf return rotate sddmm "
     "sddmm_buffer_size set_csr_pointers set_default_device shuffle spgemm_copy "
     "spgemm_create_descr spgemm_destroy_descr spgemm_work_estimation_or_compute spmat_get_size "
     "spmm spmm_buffer_size spmv spmv_buffer_size subgroup_broadcast subgroup_id "
     "subgroup_mma_compute subgroup_mma_constant_matrix subgroup_mma_elementwise "
     "subgroup_mma_extract_thread_local subgroup_mma_insert_thread_local "
     "subgroup_mma_load_matrix subgroup_mma_store_matrix subgroup_reduce subgroup_size "
     "terminator thread_id wait warp_execute_on_lane_0 yield "},
};

bool hasRuleIn(const RuleSet &rules, const PhaseInfo &phase, OpKind kind) {
  return std::any_of(rules.rules.begin(), rules.rules.end(), [&](const RuleInfo &rule) {
    return rule.op == kind && std::count(phase.groups.begin(), phase.groups.end(), rule.group) != 0;
  });
}

TEST(OpCoverage, EveryOpHasARuleThatLowersOrRefusesIt) {
  const RuleSet &rules = builtInRules();
  const PhaseInfo &compile = *rules.findPhase("Compile");
  for (const DialectOps &listed : kOpsOfMlir22) {
    std::istringstream names(listed.names);
    for (std::string name; names >> name;) {
      name.insert(0, std::string(listed.dialect) + '.');
      OpKind kind = rules.findOp(name);
      if (kind == node::None) {
        ADD_FAILURE() << name << " is not defined";
        continue;
      }
      // The rule of the op around it answers for such a terminator.
      bool onlyEndsRegion = (rules.ops[kind].traits & trait::Yields) != 0;
      EXPECT_TRUE(onlyEndsRegion || hasRuleIn(rules, compile, kind)) << name << " has no rule";
    }
  }
}

} // namespace
} // namespace spirule
