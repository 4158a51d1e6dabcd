// The ops of the gpu dialect that run on the host. They are read and printed, and never lowered.
#ifndef SPIRULE_OPS_GPU_HOST
#define SPIRULE_OPS_GPU_HOST
include "ops/GPU.td"

defvar AsyncToken = (OpaqueType "!gpu.async.token");

// An op that may wait for tokens and give one. `implied` names the result types that its text
// omits.
class AsyncOp<string name, dag operands, dag results, list<Attr> attrs, string syntax,
              list<string> implied = []>
    : Op<gpu, name, !con((ins (Variadic AsyncToken):$asyncDependencies), operands),
         !con(results, (outs (Optional AsyncToken):$asyncToken)), attrs> {
  let format = "custom<AsyncDependencies>(" #
               !interleave(["type($asyncToken)", "$asyncDependencies"] # implied, ", ") #
               ") " # syntax;
}

//===- Launching ------------------------------------------------------------------------------===//

def gpu_launched : AnyKey<"kernel">, Required;
def gpu_launch_module : SymbolKey<"module">;
def gpu_launch_function : SymbolKey<"function">;
def gpu_objects : AnyKey<"objects">, Required;

defvar launchSizes = (ins
    IsSignless:$gridSizeX, IsSignless:$gridSizeY, IsSignless:$gridSizeZ,
    IsSignless:$blockSizeX, IsSignless:$blockSizeY, IsSignless:$blockSizeZ,
    (Optional IsSignless):$clusterSizeX, (Optional IsSignless):$clusterSizeY,
    (Optional IsSignless):$clusterSizeZ, (Optional I32):$dynamicSharedMemorySize);

defvar allClusterSizes = (Needs "all three cluster sizes or none",
                                (Eq (Length $clusterSizeX), (Length $clusterSizeY)),
                                (Eq (Length $clusterSizeX), (Length $clusterSizeZ)));

// Runs a kernel of a `gpu.module`.
def gpu_launch_func
    : AsyncOp<"launch_func",
              !con(launchSizes, (ins Variadic:$kernelOperands, Optional:$asyncObject)), (outs),
              [gpu_launched], ""> {
  let format = "custom<GpuLaunchFunc>";
  let verify = [allClusterSizes];
}

// Runs its region as a kernel.
def gpu_launch : AsyncOp<"launch", !con(launchSizes, (ins Region:$body)), (outs),
                         [gpu_launch_module, gpu_launch_function, workgroup_attributions], ""> {
  let format = "custom<GpuLaunch>";
  let verify = [
    allClusterSizes,
    (Needs withAttributions,
           (HasAttributions $body, (Add 12, (Mul 6, (Length $clusterSizeX))),
                            workgroup_attributions))];
}

// Ends the region of `gpu.launch`.
def gpu_terminator : Op<gpu, "terminator", (ins), (outs), [], [Terminator, Yields]> {
  let format = "attr-dict";
  let parents = ["gpu.launch"];
}

// A module that is already compiled.
def gpu_binary : Op<gpu, "binary", (ins), (outs), [sym_name, offloadingHandler, gpu_objects]> {
  let format = "$sym_name `` custom<GpuHandler>($offloadingHandler) attr-dict $objects";
  let verify = [(Needs "an array of objects", (Is gpu_objects, (ArrayAttr (List ?, (Rest ?)))))];
}

// Waits for tokens, or joins them into one.
def gpu_wait : AsyncOp<"wait", (ins), (outs), [], "attr-dict">;

// Chooses the device for the ops that follow.
def gpu_set_default_device : Op<gpu, "set_default_device", (ins I32:$devIndex), (outs)> {
  let format = "attr-dict $devIndex";
}

//===- Memory ---------------------------------------------------------------------------------===//

def hostShared : UnitKey<"hostShared">;

// Allocates memory on the device.
def gpu_alloc
    : AsyncOp<"alloc",
              (ins (Variadic IndexType):$dynamicSizes, (Variadic IndexType):$symbolOperands),
              (outs IsMemRef:$memref), [hostShared],
              "(`host_shared` $hostShared^)? ` ` `(` $dynamicSizes `)` "
              "(`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)"> {
  let verify = sizesAllocation;
}
// Frees memory on the device.
def gpu_dealloc : AsyncOp<"dealloc", (ins IsMemRef:$memref), (outs), [],
                          "$memref attr-dict `:` type($memref)">;
// Copies one memref to another.
def gpu_memcpy : AsyncOp<"memcpy", (ins IsMemRef:$dst, IsMemRef:$src), (outs), [],
                         "$dst `,` $src `:` type($dst) `,` type($src) attr-dict"> {
  let verify = [
    (Needs "memrefs of one shape and element type", (CastableShapes (TypeOf $dst), (TypeOf $src)))];
}
// Fills a memref.
def gpu_memset : AsyncOp<"memset", (ins IsMemRef:$dst, ?:$value), (outs), [],
                         "$dst `,` $value `:` type($dst) `,` type($value) attr-dict"> {
  let verify = [
    (Needs "a value like the elements of {dst}, not {value}",
           (Eq (TypeOf $value), (ElementType (TypeOf $dst))))];
}

// Starts or ends the device's access to host memory.
class RegisterOp<string name> : Op<gpu, name, (ins (UnrankedMemRefType ?, ?):$value), (outs)> {
  let format = "$value attr-dict `:` type($value)";
}
foreach name = ["host_register", "host_unregister"] in def gpu_ # name : RegisterOp<name>;

//===- Calls of a sparse matrix library -------------------------------------------------------===//

def TransposeMode : Enum<"gpu mat_transpose_mode">;
defm TransposeMode
    : NumberedEnumerants<TransposeMode, ["NON_TRANSPOSE", "TRANSPOSE", "CONJUGATE_TRANSPOSE"]>;
def PruneFlag : Enum<"gpu prune_2to4_spmat_flag">;
defm PruneFlag : NumberedEnumerants<PruneFlag, ["NONE", "PRUNE_ONLY", "PRUNE_AND_CHECK"]>;
def SpGEMMStep : Enum<"gpu spgemm_work_estimation_or_compute_kind">;
defm SpGEMMStep : NumberedEnumerants<SpGEMMStep, ["WORK_ESTIMATION", "COMPUTE"]>;

def modeA : EnumKey<"modeA", TransposeMode>;
def modeB : EnumKey<"modeB", TransposeMode>;
def computeType : TypeKey<"computeType">, Required;
def pruneFlag : EnumKey<"pruneFlag", PruneFlag>, Required;
def resultSegmentSizes : DenseIntsKey<"resultSegmentSizes", 32>;
def gpu_spgemm_step : EnumKey<"kind", SpGEMMStep>, Required;

defvar SparseHandle = (OpaqueType "!gpu.sparse.spmat_handle");
defvar DenseHandle = (OpaqueType "!gpu.sparse.dntensor_handle");
defvar SpGEMMHandle = (OpaqueType "!gpu.sparse.spgemmop_handle");

// Makes a sparse matrix from its sizes and its arrays.
class CreateSparseOp<string name, list<string> sizes, list<string> arrays>
    : AsyncOp<name,
              !con(!dag(ins, !listsplat(IndexType, !size(sizes)), sizes),
                   !dag(ins, !listsplat(IsMemRef, !size(arrays)), arrays)),
              (outs SparseHandle:$spmat), [],
              !interleave(!foreach(operand, !listconcat(sizes, arrays), "$" # operand), " `,` ") #
              " attr-dict `:` " #
              !interleave(!foreach(array, arrays, "type($" # array # ")"), " `,` "),
              ["spmat_handle"]>;
foreach form = [["coo", "rowIdxs", "colIdxs"], ["coo_aos", "idxs"], ["csr", "rowPos", "colIdxs"],
                ["csc", "colPos", "rowIdxs"]] in
  def gpu_create_ # !head(form)
      : CreateSparseOp<"create_" # !head(form), ["rows", "cols", "nnz"], !tail(form) # ["values"]>;
// Makes a sparse matrix of blocks.
def gpu_create_bsr
    : CreateSparseOp<"create_bsr", ["brows", "bcols", "bnnz", "rBlockSize", "cBlockSize"],
                     ["bRowPos", "bColIdxs", "values"]>;
// Makes a sparse matrix that keeps two of every four elements.
def gpu_create_2to4_spmat
    : AsyncOp<"create_2to4_spmat", (ins IndexType:$rows, IndexType:$cols, IsMemRef:$memref),
              (outs SparseHandle:$spMat), [pruneFlag],
              "`{` $pruneFlag `}` $rows `,` $cols `,` $memref attr-dict `:` type($memref)",
              ["spmat_handle"]>;
// Makes a dense tensor.
def gpu_create_dn_tensor
    : AsyncOp<"create_dn_tensor", (ins IsMemRef:$memref, (Variadic IndexType):$dims),
              (outs DenseHandle:$dnTensor), [],
              "$memref `,` $dims attr-dict `:` type($dims) `into` type($memref)",
              ["dntensor_handle"]>;
// Releases a dense tensor.
def gpu_destroy_dn_tensor
    : AsyncOp<"destroy_dn_tensor", (ins DenseHandle:$dnTensor), (outs), [], "$dnTensor attr-dict">;
// Releases a sparse matrix.
def gpu_destroy_sp_mat
    : AsyncOp<"destroy_sp_mat", (ins SparseHandle:$spmat), (outs), [], "$spmat attr-dict">;
// The sizes of a sparse matrix.
def gpu_spmat_get_size
    : AsyncOp<"spmat_get_size", (ins SparseHandle:$spmat),
              (outs IndexType:$rows, IndexType:$cols, IndexType:$nnz), [], "$spmat attr-dict",
              ["index", "index", "index"]>;
// Gives a sparse matrix its arrays.
def gpu_set_csr_pointers
    : AsyncOp<"set_csr_pointers",
              (ins SparseHandle:$spmat, IsMemRef:$positions, IsMemRef:$coordinates,
                   IsMemRef:$values),
              (outs), [],
              "$spmat `,` $positions `,` $coordinates `,` $values attr-dict `:` "
              "type($positions) `,` type($coordinates) `,` type($values)">;

defvar spmvOperands = (ins SparseHandle:$a, DenseHandle:$b, DenseHandle:$c);
defvar spmvSyntax = "$a (`{` $modeA^ `}`)? `,` $b `,` $c ";
defvar productSyntax = "$a (`{` $modeA^ `}`)? `,` $b (`{` $modeB^ `}`)? `,` $c ";
defvar bufferSyntax = "`,` $buffer attr-dict `:` type($buffer) `into` $computeType";
defvar productKeys = [modeA, modeB, computeType];

// Multiplies a sparse matrix by a vector.
def gpu_spmv : AsyncOp<"spmv", !con(spmvOperands, (ins IsMemRef:$buffer)), (outs),
                       [modeA, computeType], spmvSyntax # !cast<string>(bufferSyntax)>;
// The size of the buffer that `gpu.spmv` needs.
def gpu_spmv_buffer_size
    : AsyncOp<"spmv_buffer_size", spmvOperands, (outs IndexType:$bufferSz), [modeA, computeType],
              spmvSyntax # "attr-dict `into` $computeType", ["index"]>;
// Multiplies a sparse matrix by a dense one.
def gpu_spmm : AsyncOp<"spmm", !con(spmvOperands, (ins (Variadic IsMemRef):$buffer)), (outs),
                       productKeys, productSyntax # !cast<string>(bufferSyntax)>;
// The sizes of the buffers that `gpu.spmm` needs; a token, if any, is the last result.
def gpu_spmm_buffer_size
    : Op<gpu, "spmm_buffer_size",
         !con((ins (Variadic AsyncToken):$asyncDependencies), spmvOperands),
         (outs Variadic:$bufferSzs), productKeys # [resultSegmentSizes]> {
  let format = "custom<GpuSpmmBufferSize>";
  let verify = [
    (Needs "sizes and perhaps a token as its results, as 'resultSegmentSizes' counts them",
           (Is resultSegmentSizes, (List $sizes, (Or:$tokens 0, 1))),
           (Eq (TypesOf $bufferSzs),
               (Concat (Repeat IndexType, $sizes), (Repeat AsyncToken, $tokens))))];
}

defvar sddmmOperands = (ins DenseHandle:$a, DenseHandle:$b, SparseHandle:$c);
// Multiplies two dense matrices where a sparse one has elements.
def gpu_sddmm : AsyncOp<"sddmm", !con(sddmmOperands, (ins IsMemRef:$buffer)), (outs), productKeys,
                        productSyntax # !cast<string>(bufferSyntax)>;
// The size of the buffer that `gpu.sddmm` needs.
def gpu_sddmm_buffer_size
    : AsyncOp<"sddmm_buffer_size", sddmmOperands, (outs IndexType:$bufferSz), productKeys,
              productSyntax # "attr-dict `into` $computeType", ["index"]>;

defvar spgemmOperands = (ins SpGEMMHandle:$desc, SparseHandle:$a, SparseHandle:$b, SparseHandle:$c);
// Starts a product of two sparse matrices.
def gpu_spgemm_create_descr
    : AsyncOp<"spgemm_create_descr", (ins), (outs SpGEMMHandle:$desc), [], "attr-dict",
              ["spgemmop_handle"]>;
// Ends a product of two sparse matrices.
def gpu_spgemm_destroy_descr
    : AsyncOp<"spgemm_destroy_descr", (ins SpGEMMHandle:$desc), (outs), [], "$desc attr-dict">;
// Copies out a product of two sparse matrices.
def gpu_spgemm_copy : AsyncOp<"spgemm_copy", spgemmOperands, (outs), productKeys,
                              productSyntax # "`,` $desc attr-dict `:` $computeType">;
// One step of a product of two sparse matrices.
def gpu_spgemm_work_estimation_or_compute
    : AsyncOp<"spgemm_work_estimation_or_compute",
              !con(spgemmOperands, (ins IndexType:$bufferSz, IsMemRef:$buffer)),
              (outs IndexType:$bufferSzNew), productKeys # [gpu_spgemm_step],
              "`{` $kind `}` " # !cast<string>(productSyntax) #
              "`,` $desc `,` $bufferSz `,` $buffer attr-dict `:` "
              "$computeType `into` type($buffer)", ["index"]>;

#endif
