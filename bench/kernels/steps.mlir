// Steps that the schedules of linalg/ share.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @tidy(%root: !op {transform.readonly}) {
    %main = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %main {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !op
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.apply_licm to %loops : !op
    transform.yield
  }

  transform.named_sequence @vectorise(%root: !op {transform.readonly}) {
    %main = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %done = transform.structured.vectorize_children_and_apply_patterns %main
        {fold_type_extensions_into_contract} : (!op) -> !op
    transform.include @tidy failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }

  // The workgroups are 8 by 8, or 64 in a row.
  transform.named_sequence @launch_square(%root: !op {transform.readonly}) {
    %main = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %launch = transform.gpu.map_forall_to_blocks %main generate_gpu_launch : (!op) -> !op
    %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [8, 8, 1]
        : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @launch_row(%root: !op {transform.readonly}) {
    %main = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %launch = transform.gpu.map_forall_to_blocks %main generate_gpu_launch : (!op) -> !op
    %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [64, 1, 1]
        : (!op) -> !op
    transform.yield
  }
}
