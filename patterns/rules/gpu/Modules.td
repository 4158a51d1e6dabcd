// A gpu.module, or a plain module of functions, as a spirv.module; and the ops that stay outside.
#ifndef SPIRULE_RULES_GPU_MODULES
#define SPIRULE_RULES_GPU_MODULES
include "ops/Builtin.td"
include "ops/GPUHost.td"
include "rules/Interface.td"
include "rules/requirements/Needs.td"

// OpenCL's size_t, converted.
def SizeType : Fn<[], Type, (ins), [
  (Cond (Meets (NeedCapability Capability_Int64)), I64, (LoweredIndexType))]>, Cached;

// A shader starts as Logical, and gets physical addresses with its requirements if it uses any.
def AddressingOfTarget : Fn<[], AddressingModel, (ins), [
  (Cond (IsKernelTarget),
        (Cond (Eq (SizeType), I64), AddressingModel_Physical64, AddressingModel_Physical32),
        AddressingModel_Logical)]>;

def MemoryModelOfTarget : Fn<[], MemoryModel, (ins), [
  (Cond (IsKernelTarget), MemoryModel_OpenCL,
    (Cond (Can Capability_Shader), MemoryModel_GLSL450,
          (Refuse "the target has neither Shader nor Kernel, so it has no memory model")))]>;

// (DeviceModule name, attributes, body) builds a spirv.module with these further attributes.
def DeviceModule : Builder<[Str, Attribute, Region], Value, (ins $name, $attributes, $body), [
  (AddressingOfTarget:$addressing), (MemoryModelOfTarget:$memory),
  (spirv_module $body, (sym_name $name), (addressing_model $addressing),
                (memory_model $memory), (MoreAttrs $attributes))]>;

// Refuses an op, and says why.
class RefuseGpuOp<Op op, string reason> : Rule<(op OtherAttrs), [(Refuse reason)]>;

let group = CompileOnly in
def LowerModuleOfFunctions : Rule<(builtin_module $body, (sym_name $name), OtherAttrs), [
  (DeviceModule $name, Absent, $body)]>;

let group = GPUToSPIRV in {

// The name differs from that of the gpu.module, which a pass keeps for the host's launches.
def LowerGpuModule : Rule<(gpu_module:$op $body, (sym_name $name), OtherAttrs), [
  (DeviceModule (Join (List "__spv__", $name)),
                (WithEntry Absent, "spirv.target_env", (OrElse (OwnTarget (AttrsOf $op)), Absent)),
                $body)]>;

def RefuseLaunch
    : RefuseGpuOp<gpu_launch,
                  "it runs on the host; --gpu-kernel-outlining makes a kernel of its body">;
foreach name = ["launch_func", "binary", "wait", "set_default_device", "alloc", "dealloc",
                "memcpy", "memset", "host_register", "host_unregister"] in
  def RefuseHostOp_ # name : RefuseGpuOp<!cast<Op>("gpu_" # name), "it runs on the host">;

foreach name = ["create_coo", "create_coo_aos", "create_csr", "create_csc", "create_bsr",
                "create_2to4_spmat", "create_dn_tensor", "destroy_dn_tensor", "destroy_sp_mat",
                "spmat_get_size", "set_csr_pointers", "spmv", "spmv_buffer_size", "spmm",
                "spmm_buffer_size", "sddmm", "sddmm_buffer_size", "spgemm_create_descr",
                "spgemm_destroy_descr", "spgemm_copy", "spgemm_work_estimation_or_compute"] in
  def RefuseHostOp_ # name
      : RefuseGpuOp<!cast<Op>("gpu_" # name), "it calls a sparse matrix library on the host">;

foreach name = ["cluster_id", "cluster_dim", "cluster_block_id", "cluster_dim_blocks"] in
  def RefuseClusterOp_ # name
      : RefuseGpuOp<!cast<Op>("gpu_" # name), "SPIR-V has no clusters of workgroups">;

def RefuseDynamicSharedMemory : RefuseGpuOp<gpu_dynamic_shared_memory,
  "the size of workgroup memory is fixed in a SPIR-V module; use a workgroup attribution">;
def RefuseWarpExecute : RefuseGpuOp<gpu_warp_execute_on_lane_0,
  "it is a step of vector distribution, which leaves its layout open; finish distributing first">;

}

#endif
