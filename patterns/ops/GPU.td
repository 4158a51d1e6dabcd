// The gpu dialect: modules, kernels and the ops that run in them. GPUHost.td has the host's ops.
#ifndef SPIRULE_OPS_GPU
#define SPIRULE_OPS_GPU
include "ops/MemRef.td"

def gpu : Dialect<"gpu"> {
  let directives = ["AsyncDependencies", "GpuFunc", "GpuHandler", "GpuLaunch", "GpuLaunchFunc",
                    "GpuPrintfArguments", "GpuSpmmBufferSize", "GpuTargets"];
}

//===- Enumerations and types -----------------------------------------------------------------===//

// Numbers the names from `first`.
multiclass NumberedEnumerants<Enum of, list<string> names, int first = 0> {
  foreach i = !range(names) in def NAME # "_" # names[i] : Enumerant<of, names[i], !add(i, first)>;
}

def AddressSpace : Enum<"gpu.address_space">;
defm AddressSpace : NumberedEnumerants<AddressSpace, ["global", "workgroup", "private"], 1>;
def Dimension : Enum<"gpu dim">;
defm Dimension : NumberedEnumerants<Dimension, ["x", "y", "z"]>;
def ShuffleMode : Enum<"gpu shuffle_mode">;
defm ShuffleMode : NumberedEnumerants<ShuffleMode, ["xor", "down", "up", "idx"]>;
def BroadcastType : Enum<"gpu broadcast">;
defm BroadcastType : NumberedEnumerants<BroadcastType, ["first_active_lane", "specific_lane"]>;
def AllReduceOperation : Enum<"gpu all_reduce_op">;
defm AllReduceOperation : NumberedEnumerants<AllReduceOperation, [
  "add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor",
  "minimumf", "maximumf"]>;
def MMAElementwiseOp : Enum<"gpu mma_element_wise">;
defm MMAElementwiseOp : NumberedEnumerants<MMAElementwiseOp, [
  "addf", "mulf", "subf", "maxf", "minf", "divf", "addi", "muli", "subi", "divs", "divu", "negatef",
  "negates", "extf"]>;

// `!gpu.mma_matrix<16x16xf16, "AOp">`: a matrix that a subgroup holds together.
def MMAMatrixType : Ctor<(fields Int:$rows, Int:$columns, Type:$element, Str:$operand), Type> {
  let verify = [
    (Needs "static sizes above 0", (Less 0, $rows), (Less 0, $columns)),
    (Needs "elements of si8, ui8, i32, f16, f32 or f64",
           (Is $element, (Or (SignedType 8), (UnsignedType 8), I32, (FloatType ?)))),
    (Needs "to be AOp, BOp or COp", (Is $operand, (Or "AOp", "BOp", "COp")))];
  let mnemonic = "gpu.mma_matrix";
  let format = "`<` $rows `` `x` `` $columns `` `x` `` $element `,` $operand `>`";
}

//===- Modules and functions ------------------------------------------------------------------===//

def gpu_targets : AnyKey<"targets">;
def offloadingHandler : AnyKey<"offloadingHandler">;
def gpu_kernel : UnitKey<"gpu.kernel"> { let inherent = false; }
// How many of the entry block's arguments, after the function's own, are workgroup memory. The rest
// are private memory.
def workgroup_attributions : IntKey<"workgroup_attributions"> { let inherent = false; }
def workgroup_attrib_attrs : AnyKey<"workgroup_attrib_attrs">;
def private_attrib_attrs : AnyKey<"private_attrib_attrs">;
def known_block_size : DenseIntsKey<"known_block_size", 32>;
def known_grid_size : DenseIntsKey<"known_grid_size", 32>;
def known_cluster_size : DenseIntsKey<"known_cluster_size", 32>;

// MLIR keeps the name of a `gpu.func` among its discardable attributes.
def gpu_func_name : StrKey<"sym_name"> { let inherent = false; }

// The code that is compiled for a device.
def gpu_module : Op<gpu, "module", (ins Region:$bodyRegion), (outs),
                    [sym_name, gpu_targets, offloadingHandler], [ModuleLike]> {
  let format = "$sym_name (` ` `<` $offloadingHandler^ `>`)? `` custom<GpuTargets>($targets) "
               "attr-dict-with-keyword custom<Terminated>($bodyRegion)";
  let verify = [(Needs "a name", (Ne sym_name, Absent))];
}

// (HasAttributions body, count, shared) tells whether memrefs follow so many arguments, and at
// least `shared` of them.
def HasAttributions : Fn<[Region, Int, Int], Bool, (ins $body, $count, $shared), [
  (Drop:$memories (ParametersOf $body), $count),
  (And (Not (LessU (Length $memories), $shared)),
       (All (Each:$memory $memories), (IsMemRef (TypeOf $memory))))]>;
defvar withAttributions = "a body whose further arguments are memrefs, one for each attribution";

// A function on the device; with `gpu.kernel`, one that the host launches.
def gpu_func : Op<gpu, "func", (ins Region:$body), (outs),
                  [gpu_func_name, function_type, arg_attrs, res_attrs, gpu_kernel,
                   workgroup_attributions, workgroup_attrib_attrs, private_attrib_attrs,
                   known_block_size, known_grid_size, known_cluster_size],
                  [FunctionLike]> {
  let format = "custom<GpuFunc>";
  let verify = [
    (Needs "a function type", (Is function_type, (FunctionType $inputs, $returned))),
    (Needs "no results, since it is a kernel", (Not (And gpu_kernel, (Ne (Length $returned), 0)))),
    (Needs withAttributions, (HasAttributions $body, (Length $inputs), workgroup_attributions)),
    (Needs "three numbers for each known size", (Is (Length known_block_size), (Or 0, 3)),
           (Is (Length known_grid_size), (Or 0, 3)), (Is (Length known_cluster_size), (Or 0, 3)))];
}

// Leaves a `gpu.func` with its results.
def gpu_return : ListTerminator<gpu, "return", "operands", []> {
  let parents = ["gpu.func"];
  let verify = [returnsFunctionResults];
}

// Ends the region of a reduction, or of `gpu.warp_execute_on_lane_0`.
def gpu_yield : ListTerminator<gpu, "yield", "values">;

//===- Ids and sizes --------------------------------------------------------------------------===//

def gpu_dimension : EnumKey<"dimension", Dimension>, Required;
def upper_bound : IntKey<"upper_bound", 0> { let fallback = -1; }

// An id or a size along one axis.
class AxisOp<string name>
    : Op<gpu, name, (ins), (outs IndexType:$result), [gpu_dimension, upper_bound], [Pure]> {
  let format = "$dimension (`upper_bound` $upper_bound^)? attr-dict";
  let resultNames = [name # "_{dimension}"];
}
foreach name = ["thread_id", "block_id", "block_dim", "grid_dim", "global_id", "cluster_id",
                "cluster_dim", "cluster_block_id", "cluster_dim_blocks"] in
  def gpu_ # name : AxisOp<name>;

// An id or a size that concerns subgroups.
class SubgroupIndexOp<string name, string ending = " `:` type($result)">
    : Op<gpu, name, (ins), (outs IndexType:$result), [upper_bound], [Pure]> {
  let format = "(`upper_bound` $upper_bound^)? attr-dict" # ending;
}
foreach name = ["subgroup_id", "num_subgroups", "subgroup_size"] in
  def gpu_ # name : SubgroupIndexOp<name>;
// The invocation's place in its subgroup.
def gpu_lane_id : SubgroupIndexOp<"lane_id", "">;

//===- Working together -----------------------------------------------------------------------===//

def gpu_mode : EnumKey<"mode", ShuffleMode>, Required;
def gpu_offset : IntKey<"offset", 32>, Required;
def gpu_width : IntKey<"width", 32>, Required;
def broadcast_type : EnumKey<"broadcast_type", BroadcastType>, Required;
def gpu_op : EnumKey<"op", AllReduceOperation>, Required;
// The same attribute of `gpu.all_reduce`, which lacks it when it has a body.
def gpu_optional_op : EnumKey<"op", AllReduceOperation> { let fallback = -1; }
def gpu_uniform : UnitKey<"uniform">;
def cluster_size : IntKey<"cluster_size", 32>;
def cluster_stride : IntKey<"cluster_stride", 32> { let fallback = 1; }
def warp_size : IntKey<"warp_size">, Required;

defvar laneNumber = (Or (IntType ?), IsFloat);
// An integer or a float, or a vector of them with one dimension.
defm IsLaneValue : TypeClass<(Or laneNumber, (VectorType (List ?), laneNumber)),
                           "a signless integer or a float, or a vector of them with one dimension">;

// Whether a reduction of this kind applies to a number or vector of this type.
def CanReduce : Fn<[AllReduceOperation, Type], Bool, (ins $kind, $type), [
  (Or (Matches $kind, (Or AllReduceOperation_add, AllReduceOperation_mul)),
      (Eq (FloatLike $type),
          (Matches $kind, (Or AllReduceOperation_minnumf, AllReduceOperation_maxnumf,
                              AllReduceOperation_minimumf, AllReduceOperation_maximumf))))]>;

// Waits for the whole workgroup, and makes its earlier accesses to memory visible to it.
def gpu_barrier : Op<gpu, "barrier", (ins), (outs)> { let format = "attr-dict"; }

// Gives the value of another lane, and whether that lane is among the first `width`.
def gpu_shuffle : Op<gpu, "shuffle", (ins IsLaneValue:$value, I32:$offset, I32:$width),
                     (outs (TypeOf $value):$shuffleResult, I1:$valid), [gpu_mode]> {
  let format = "$mode $value `,` $offset `,` $width attr-dict `:` type($value)";
}

// Gives the value of the lane `offset` further on among the first `width`, and whether this lane is
// one of those.
def gpu_rotate : Op<gpu, "rotate", (ins IsLaneValue:$value),
                    (outs (TypeOf $value):$rotateResult, I1:$valid), [gpu_offset, gpu_width]> {
  let format = "$value `,` $offset `,` $width attr-dict `:` type($value)";
  let verify = [
    (Needs "a width that is a power of two, and an offset below it",
           (Eq (PopCount gpu_width), 1), (LessU gpu_offset, gpu_width))];
}

// Gives every lane the value of one.
def gpu_subgroup_broadcast : Op<gpu, "subgroup_broadcast", (ins ?:$src, (Optional I32):$lane),
                                (outs (TypeOf $src):$result), [broadcast_type]> {
  let format = "$src `,` $broadcast_type ($lane^)? attr-dict `:` type($result)";
  let verify = [
    (Needs "a lane just if it is `specific_lane`",
           (Eq (Matches $lane, (List)), (Eq broadcast_type, BroadcastType_first_active_lane)))];
}

// Combines a value over the lanes of a subgroup, or of each cluster of lanes.
def gpu_subgroup_reduce
    : Op<gpu, "subgroup_reduce", (ins IsLaneValue:$value), (outs (TypeOf $value):$result),
         [gpu_op, gpu_uniform, cluster_size, cluster_stride]> {
  let format = "$op $value (`uniform` $uniform^)? "
               "(`cluster` `(` `size` `=` $cluster_size^ "
               "(`,` `stride` `=` $cluster_stride^)? `)`)? "
               "attr-dict `:` functional-type($value, $result)";
  let verify = [
    (Needs "an operation that applies to {value}", (CanReduce gpu_op, (TypeOf $value))),
    (Needs "a cluster whose size and stride are powers of two, and no stride without a size",
           (AtMost (PopCount cluster_size), 1), (Eq (PopCount cluster_stride), 1),
           (Or (Ne cluster_size, 0), (Eq cluster_stride, 1)))];
}

// Whether a region takes two values like this one, and yields one.
def CombinesTwo : Fn<[Region, Value], Bool, (ins $body, $value), [
  (Filter:$yields (Each:$end (Map (Each:$block (BlocksOf $body)), (Last (OpsOf $block)))),
                  (Matches $end, gpu_yield)),
  (And (SameTypes (ParametersOf $body), (List $value, $value)), (Less 0, (Length $yields)),
       (All (Each:$yield $yields), (SameTypes (OperandsOf $yield), (List $value))))]>;

// Combines a value over the whole workgroup, by a named operation or by its region.
def gpu_all_reduce : Op<gpu, "all_reduce", (ins laneNumber:$value, Region:$body),
                        (outs (TypeOf $value):$result), [gpu_optional_op, gpu_uniform]> {
  let format = "($op^)? $value (`uniform` $uniform^)? $body attr-dict `:` "
               "functional-type($value, $result)";
  let verify = [
    (Less:$hasBody (Cast Int, gpu_optional_op), 0),
    (Needs "either an operation or a body", (Ne $hasBody, (Matches (BlocksOf $body), (List)))),
    (Needs "an operation that applies to {value}",
           (Or $hasBody, (CanReduce gpu_optional_op, (TypeOf $value)))),
    (Needs "a body that takes two values of its type, and yields one",
           (Or (Not $hasBody), (CombinesTwo $body, $value)))];
}

// (Distributes wholes, parts, lanes) tells whether so many lanes share each whole in those parts.
def Distributes : Fn<[Types, Values, Int], Bool, (ins $wholes, $parts, $lanes), [
  (All (Each:$whole $wholes), (Each:$part (TypesOf $parts)),
    (Or (Eq $whole, $part),
        (Do (Is $whole, (VectorType $sizes, $element)), (Is $part, (VectorType $shares, $element)),
            (Eq $lanes, (Product (Map (Each:$size $sizes), (Each:$share $shares),
                                      (If (Eq (Rem $size, $share), 0)), (Div $size, $share)))))))]>;

// Runs its region on one lane, with vectors gathered from all.
def gpu_warp_execute_on_lane_0
    : Op<gpu, "warp_execute_on_lane_0", (ins IndexType:$laneid, Variadic:$args, Region:$warpRegion),
         (outs Variadic:$results), [warp_size]> {
  let format = "`(` $laneid `)` `` `[` $warp_size `]` (`args` `(` $args^ `:` type($args) `)`)? "
               "arrow-parens(type($results)) custom<Terminated>($warpRegion, gpu.yield) attr-dict";
  let verify = [
    (Needs "a region that takes the whole of each operand, and yields that of each result",
           (Distributes (TypesOf (ParametersOf $warpRegion)), $args, warp_size),
           (Distributes (YieldedTypes $warpRegion), $results, warp_size))];
  let terminators = ["gpu.yield"];
}

//===- Output and memory ----------------------------------------------------------------------===//

def gpu_format : StrKey<"format">, Required;

// Prints, as C does.
def gpu_printf
    : Op<gpu, "printf", (ins (Variadic (Or IsInteger, IsFloat, IndexType)):$args), (outs),
         [gpu_format]> {
  let format = "$format attr-dict `` custom<GpuPrintfArguments>($args)";
}

// The workgroup memory whose size the launch gives.
def gpu_dynamic_shared_memory
    : Op<gpu, "dynamic_shared_memory", (ins), (outs IsMemRef:$resultMemref), [], [Pure]> {
  let format = "attr-dict `:` type($resultMemref)";
  let verify = [
    (Needs "a result of bytes in workgroup memory, with one dimension of size `?`",
           (Is (TypeOf $resultMemref), (MemRefType (List Dynamic), I8, ?, (Not Absent))))];
}

//===- Matrices -------------------------------------------------------------------------------===//

def leadDimension : IntKey<"leadDimension", 0>, Required;
def gpu_transpose : UnitKey<"transpose">;
def a_transpose : UnitKey<"a_transpose">;
def b_transpose : UnitKey<"b_transpose">;
def opType : EnumKey<"opType", MMAElementwiseOp>, Required;

defvar mmaMatrix = (MMAMatrixType ?, ?, ?, ?);

// Loads a matrix whose rows are `leadDimension` elements apart.
def gpu_subgroup_mma_load_matrix
    : Op<gpu, "subgroup_mma_load_matrix", (ins IsMemRef:$srcMemref, (Variadic IndexType):$indices),
         (outs mmaMatrix:$res), [leadDimension, gpu_transpose]> {
  let format = "$srcMemref `[` $indices `]` attr-dict `:` type($srcMemref) `->` type($res)";
  let verify = [
    (Needs "one index for each dimension of {srcMemref}",
           (Eq (Length $indices), (RankOfType (TypeOf $srcMemref))))];
}

// Stores a matrix whose rows are `leadDimension` elements apart.
def gpu_subgroup_mma_store_matrix
    : Op<gpu, "subgroup_mma_store_matrix",
         (ins mmaMatrix:$src, IsMemRef:$dstMemref, (Variadic IndexType):$indices), (outs),
         [leadDimension, gpu_transpose]> {
  let format = "$src `,` $dstMemref `[` $indices `]` attr-dict `:` type($src) `,` type($dstMemref)";
  let verify = [
    (Needs "one index for each dimension of {dstMemref}",
           (Eq (Length $indices), (RankOfType (TypeOf $dstMemref))))];
}

// Whether three matrices have the shapes and roles of A * B + C.
def CanMultiplyMatrices : Fn<[Type, Type, Type], Bool,
    (ins (MMAMatrixType $m, $k, ?, "AOp"),
         (MMAMatrixType $k, $n, ?, "BOp"),
         (MMAMatrixType $m, $n, ?, "COp")), [
  (Use true)]>;

// A * B + C.
def gpu_subgroup_mma_compute
    : Op<gpu, "subgroup_mma_compute", (ins mmaMatrix:$opA, mmaMatrix:$opB, mmaMatrix:$opC),
         (outs (TypeOf $opC):$res), [a_transpose, b_transpose]> {
  let format = "$opA `,` $opB `,` $opC attr-dict `:` type($opA) `,` type($opB) `->` type($res)";
  let verify = [
    (Needs "the matrices A, B and C, with sizes that fit A * B + C",
           (CanMultiplyMatrices (TypeOf $opA), (TypeOf $opB), (TypeOf $opC)))];
}

// A matrix with one value in every element.
def gpu_subgroup_mma_constant_matrix
    : Op<gpu, "subgroup_mma_constant_matrix", (ins ?:$value), (outs mmaMatrix:$res), [], [Pure]> {
  let format = "$value attr-dict `:` type($res)";
  let verify = [
    (Needs "a value like the elements of {res}, not {value}",
           (Is (TypeOf $res), (MMAMatrixType ?, ?, (TypeOf $value), ?)))];
}

// Whether an operation is for a matrix's kind of element.
def CanApplyToMatrix : Fn<[MMAElementwiseOp, Type], Bool,
    (ins $kind, (MMAMatrixType ?, ?, $element, ?)), [
  (Eq (IsInteger $element),
      (Matches $kind, (Or MMAElementwiseOp_addi, MMAElementwiseOp_subi, MMAElementwiseOp_muli,
                          MMAElementwiseOp_divs, MMAElementwiseOp_divu,
                          MMAElementwiseOp_negates)))]>;

// Applies an operation to each element.
def gpu_subgroup_mma_elementwise
    : Op<gpu, "subgroup_mma_elementwise", (ins (Variadic mmaMatrix):$args), (outs mmaMatrix:$res),
         [opType], [Pure]> {
  let format = "$opType $args attr-dict `:` functional-type($args, $res)";
  let verify = [
    (Needs "an operation that applies to {res}", (CanApplyToMatrix opType, (TypeOf $res))),
    (Needs "operands like its result",
           (Or (Eq opType, MMAElementwiseOp_extf),
               (All (Each:$arg $args), (Eq (TypeOf $arg), (TypeOf $res)))))];
}

// One of the elements that this invocation holds.
def gpu_subgroup_mma_extract_thread_local
    : Op<gpu, "subgroup_mma_extract_thread_local",
         (ins mmaMatrix:$matrix, (Variadic IndexType):$indices), (outs ?:$res), [], [Pure]> {
  let format = "$matrix `[` $indices `]` attr-dict `:` type($matrix) `->` type($res)";
  let verify = [
    (Needs "a value like the elements of {matrix}, not {res}",
           (Is (TypeOf $matrix), (MMAMatrixType ?, ?, (TypeOf $res), ?)))];
}

// The matrix with one of the elements that this invocation holds replaced.
def gpu_subgroup_mma_insert_thread_local
    : Op<gpu, "subgroup_mma_insert_thread_local",
         (ins ?:$value, mmaMatrix:$matrix, (Variadic IndexType):$indices),
         (outs mmaMatrix:$res), [], [Pure]> {
  let format = "$value `,` $matrix `[` $indices `]` attr-dict `:` type($value) `,` type($matrix) "
               "`->` type($res)";
  let verify = [
    (Needs "a value like the elements of {matrix}, not {value}",
           (Is (TypeOf $matrix), (MMAMatrixType ?, ?, (TypeOf $value), ?)))];
}

#endif
