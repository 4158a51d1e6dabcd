// Vectors in memory. Each lane is an access of its own, since a logical pointer cannot be cast to
// one to a vector, and a lane that is masked off is branched around.
#ifndef SPIRULE_RULES_VECTOR_MEMORY
#define SPIRULE_RULES_VECTOR_MEMORY
include "ops/SCF.td"
include "ops/Tensor.td"
include "rules/memref/Interface.td"
include "rules/vector/Lanes.td"

//===- Memrefs and tensors alike --------------------------------------------------------------===//

// These are ElementOffset, StrideOfDim, SizeOfDim and LoadAt, for a tensor of static shape too.
def StartOffset : Builder<[Value, Values], Value>;
def StrideAlong : Builder<[Value, Int], Value>;
def SizeAlong : Builder<[Value, Int], Value>;
def ReadAt : Builder<[Value, Value, Access], Value>;

defvar anyMemRef = (Typed:$memref (MemRefType ?, ?, ?, ?));
def StartInMemRef : Rule<(StartOffset anyMemRef, $indices), [(ElementOffset $memref, $indices)]>;
def StrideInMemRef : Rule<(StrideAlong anyMemRef, $dim), [(StrideOfDim $memref, $dim)]>;
def SizeInMemRef : Rule<(SizeAlong anyMemRef, $dim), [(SizeOfDim $memref, $dim)]>;
def ReadInMemRef : Rule<(ReadAt anyMemRef, $offset, $access), [(LoadAt $memref, $offset, $access)]>;

defvar anyTensor = (Typed (TensorType $shape, ?, ?));
def StartInTensor : Rule<(StartOffset anyTensor, $indices), [
  (Fold (From:$offset (ArithInt IndexType, 0)), (Each:$index $indices),
        (Each:$stride (LaneStrides $shape)),
        (arith_addi $offset, (arith_muli $index, $stride)))]>;
def StrideInTensor
    : Rule<(StrideAlong anyTensor, $dim), [(ArithInt IndexType, (At (LaneStrides $shape), $dim))]>;
def SizeInTensor : Rule<(SizeAlong anyTensor, $dim), [(ArithInt IndexType, (At $shape, $dim))]>;

// (FlatIndices shape, offset): a tensor is a flat array, so its last index reaches every element.
def FlatIndices : Builder<[Ints, Value], Values, (ins $shape, $offset), [
  (Map (Each:$dim (Range (Length $shape))),
       (Cond (Eq $dim, (Sub (Length $shape), 1)), $offset, (ArithInt IndexType, 0)))]>;
def ReadInTensor : Rule<(ReadAt (And $tensor, anyTensor), $offset, ?), [
  (tensor_extract $tensor, (FlatIndices $shape, $offset))]>;

//===- Addresses ------------------------------------------------------------------------------===//

// (BlockOffsets memref, indices, dims, sizes) gives, in row-major order, the offsets of a block
// that starts at the indices and has those sizes along those dimensions.
def BlockOffsets : Builder<[Value, Values, Ints, Ints], Values,
    (ins $memref, $indices, $dims, $sizes), [
  (Fold (From:$offsets (List (StartOffset $memref, $indices))), (Each:$dim $dims),
        (Each:$size $sizes),
    (Cond (Eq $size, 1), $offsets, (Do
      (StrideAlong:$stride $memref, $dim),
      (Map:$steps (Each:$k (LaneRun 1, (Sub $size, 1))), (arith_muli $stride, $k)),
      (FlatMap (Each:$offset $offsets),
               (Concat (List $offset),
                       (Map (Each:$step $steps), (arith_addi $offset, $step)))))))]>;

// (VectorOffsets memref, indices, type) gives the offset of each lane of a vector of that type.
def VectorOffsets : Builder<[Value, Values, Type], Values, (ins $memref, $indices, $type), [
  (Cond:$sizes (Eq (LaneCount $type), 1), (List), (VectorShape $type)),
  (Drop:$dims (Range (Length $indices)), (Sub (Length $indices), (Length $sizes))),
  (BlockOffsets $memref, $indices, $dims, $sizes)]>;

// The stride of the last dimension, as an `index`.
def RowStride : Builder<[Value], Value, (ins $memref), [
  (RankOfType:$rank (TypeOf $memref)),
  (Cond (Eq $rank, 0), (ArithInt IndexType, 1), (StrideAlong $memref, (Sub $rank, 1)))]>;

// (ScatteredOffsets memref, indices, steps) gives the offset of each lane of a gather or a scatter.
def ScatteredOffsets : Builder<[Value, Values, Value], Values,
    (ins $memref, $indices, (Typed:$steps $type)), [
  (StartOffset:$start $memref, $indices), (RowStride:$stride $memref),
  (Map (Each:$step (Lanes $steps)),
    (Cond:$index (Eq (ScalarOf $type), IndexType), $step, (As IndexType, (arith_index_cast $step))),
    (arith_addi $start, (arith_muli $index, $stride)))]>;

// (PackedOffsets memref, indices, conditions) moves on by one element after each lane that is on.
def PackedOffsets : Builder<[Value, Values, Values], Values, (ins $memref, $indices, $conditions), [
  (Take:$counted $conditions, (Sub (Length $conditions), 1)), (RowStride:$stride $memref),
  (Fold (From:$offsets (List (StartOffset $memref, $indices))), (Each:$on $counted),
        (Concat $offsets, (List (arith_addi (Last $offsets), (arith_select $on, $stride, 0)))))]>;

// (LaneAccesses op, memref, vectorType): the op's alignment is that of its first lane. How far
// another lies from it is known only within one row.
def LaneAccesses : Fn<[Value, Value, Type], ListOf<Access>, (ins $op, (Typed $memref), $type), [
  (AccessOf:$access (AttrsOf $op)), (Last:$row (RankedShape $type)),
  (Map (Each:$lane (Range (LaneCount $type))),
       (AccessPast $access, $memref, (Cond (Less $lane, $row), $lane, 1)))]>;

// The same where no lane is known to lie at the aligned address.
def ElementAccesses : Fn<[Value, Value, Type], ListOf<Access>, (ins $op, (Typed $memref), $type), [
  (Repeat (Cond (IsMemRef $memref), (AccessPast (AccessOf (AttrsOf $op)), $memref, 1), PlainAccess),
          (LaneCount $type))]>;

//===- Accesses under a condition -------------------------------------------------------------===//

// `(Decided $n)` matches a source value that became a constant.
def Decided : Fn<[Value], Int, (ins $x), [(Const (Lowered $x))]>, View;

// (LoadIf condition, memref, offset, access, otherwise)
def LoadIf : Builder<[Value, Value, Value, Access, Value], Value>;
def LoadIfByBranching : Rule<(LoadIf $on, $memref, $offset, $access, $otherwise), [
  (As (List (TypeOf $otherwise)),
      (scf_if $on, (Within (scf_yield (ReadAt $memref, $offset, $access))),
                   (Within (scf_yield $otherwise))))]>;
def LoadIfDecided : Rule<(LoadIf (Decided $on), $memref, $offset, $access, $otherwise), [
  (Cond (Eq $on, 0), $otherwise, (ReadAt $memref, $offset, $access))]>;

// (StoreIf condition, value, memref, offset, access)
def StoreIf : Builder<[Value, Value, Value, Value, Access], Nothing>;
def StoreIfByBranching : Rule<(StoreIf $on, $x, $memref, $offset, $access), [
  (As (List), (scf_if $on, (Within (StoreAt $x, $memref, $offset, $access), (scf_yield)),
                           (Within (scf_yield))))]>;
def StoreIfDecided : Rule<(StoreIf (Decided $on), $x, $memref, $offset, $access), [
  (When (Ne $on, 0), (StoreAt $x, $memref, $offset, $access))]>;

// (LoadLanes conditions, memref, offsets, accesses, otherwise) gives a vector like the last.
def LoadLanes : Builder<[Values, Value, Values, ListOf<Access>, Value], Value,
    (ins $conditions, $memref, $offsets, $accesses, (Typed:$others $type)), [
  (FromLanes $type, (Map (Each:$on $conditions), (Each:$offset $offsets), (Each:$access $accesses),
                         (Each:$other (Lanes $others)),
                         (LoadIf $on, $memref, $offset, $access, $other)))]>;

// (StoreEach conditions, elements, base, offsets, accesses) gives the new tensor, or nothing for a
// memref.
def StoreEach : Builder<[Values, Values, Value, Values, ListOf<Access>], Values>;
def StoreEachInMemRef : Rule<(StoreEach $conditions, $elements, anyMemRef, $offsets, $accesses), [
  (Map (Each:$on $conditions), (Each:$x $elements), (Each:$offset $offsets),
       (Each:$access $accesses),
       (StoreIf $on, $x, $memref, $offset, $access)),
  (List)]>;
def StoreEachInTensor
    : Rule<(StoreEach $conditions, $elements, (And $tensor, anyTensor), $offsets, ?), [
  (List (Fold (From:$old $tensor), (Each:$on $conditions), (Each:$x $elements),
              (Each:$offset $offsets),
    (As (List (TypeOf $tensor)),
        (scf_if $on, (Within (scf_yield (tensor_insert $x, $old, (FlatIndices $shape, $offset)))),
                     (Within (scf_yield $old))))))]>;

//===- The ops --------------------------------------------------------------------------------===//

let group = VectorToSPIRV in {

def LoadVectorElement : Rule<(vector_load:$op $memref, $indices, OtherAttrs), [
  (If (IsVector (ElementType (TypeOf $memref)))),
  (LoadElement $memref, $indices, (AccessOf (AttrsOf $op)))]>;

def LoadVectorOfElements : Rule<(vector_load:$op $memref, $indices, OtherAttrs), [
  (Unless (IsVector (ElementType (TypeOf $memref)))),
  (TypeOf:$type $op), (PieceTypes $type), (LaneAccesses:$accesses $op, $memref, $type),
  (FromLanes $type,
             (Map (Each:$offset (VectorOffsets $memref, $indices, $type)), (Each:$access $accesses),
                         (LoadAt $memref, $offset, $access)))]>;

def StoreVectorElement : Rule<(vector_store:$op $vector, $memref, $indices, OtherAttrs), [
  (If (IsVector (ElementType (TypeOf $memref)))),
  (StoreElement $vector, $memref, $indices, (AccessOf (AttrsOf $op)))]>;

def StoreVectorOfElements
    : Rule<(vector_store:$op (Typed:$vector $type), $memref, $indices, OtherAttrs), [
  (Unless (IsVector (ElementType (TypeOf $memref)))), (LaneAccesses:$accesses $op, $memref, $type),
  (Map (Each:$offset (VectorOffsets $memref, $indices, $type)), (Each:$x (Lanes $vector)),
       (Each:$access $accesses), (StoreAt $x, $memref, $offset, $access))]>;

// A view keeps its base, and a vector in a base of scalars is reached by its components.
def LowerTypeCast
    : Rule<(vector_type_cast:$op (Typed:$memref (MemRefType ?, ?, Absent, ?))), [
  (If WholeProgram), (Is (TypeOf $op), (MemRefType:$type ?, ?, Absent, ?)),
  (UnitOfBase:$unit (TypeOf (BaseOf $memref))),
  (Cond (And (IsVector $unit), (Ne (ScalarCount $unit), (ScalarCount (ElementType $type)))),
        (Refuse "memory that holds whole short vectors cannot be seen as other elements"),
        (Lift $type, $memref))]>;

def LowerMaskedLoad : Rule<(vector_maskedload:$op $memref, $indices, $mask, $others, OtherAttrs), [
  (LaneAccesses:$accesses $op, $memref, (TypeOf $op)),
  (LoadLanes (Lanes $mask), $memref, (VectorOffsets $memref, $indices, (TypeOf $op)), $accesses,
             $others)]>;

def LowerMaskedStore
    : Rule<(vector_maskedstore:$op $memref, $indices, $mask, (Typed:$vector $type), OtherAttrs), [
  (LaneAccesses:$accesses $op, $memref, $type),
  (StoreEach (Lanes $mask), (Lanes $vector), $memref, (VectorOffsets $memref, $indices, $type),
             $accesses)]>;

def LowerGather : Rule<(vector_gather:$op $memref, $indices, $steps, $mask, $others, OtherAttrs), [
  (ElementAccesses:$accesses $op, $memref, (TypeOf $op)),
  (LoadLanes (Lanes $mask), $memref, (ScatteredOffsets $memref, $indices, $steps), $accesses,
             $others)]>;

def LowerScatter
    : Rule<(vector_scatter:$op $memref, $indices, $steps, $mask, $vector, OtherAttrs), [
  (ElementAccesses:$accesses $op, $memref, (TypeOf $vector)),
  (StoreEach (Lanes $mask), (Lanes $vector), $memref, (ScatteredOffsets $memref, $indices, $steps),
             $accesses)]>;

def LowerExpandLoad : Rule<(vector_expandload:$op $memref, $indices, $mask, $others, OtherAttrs), [
  (If (Eq (VectorRank $mask), 1)), (ElementAccesses:$accesses $op, $memref, (TypeOf $op)),
  (Lanes:$conditions $mask),
  (LoadLanes $conditions, $memref, (PackedOffsets $memref, $indices, $conditions), $accesses,
             $others)]>;

def LowerCompressStore
    : Rule<(vector_compressstore:$op $memref, $indices, $mask, $vector, OtherAttrs), [
  (If (Eq (VectorRank $mask), 1)), (ElementAccesses:$accesses $op, $memref, (TypeOf $vector)),
  (Lanes:$conditions $mask),
  (StoreEach $conditions, (Lanes $vector), $memref, (PackedOffsets $memref, $indices, $conditions),
             $accesses)]>;

}

#endif
