// Where the loads and stores of memrefs go, and which memory other ops leave alone.
#ifndef SPIRULE_RULES_FACTS_PLACES
#define SPIRULE_RULES_FACTS_PLACES
include "ops/MemRefLayout.td"
include "rules/memref/Overlap.td"

//===- Plain accesses -------------------------------------------------------------------------===//

defvar plainLoad = (Or memref_load, vector_load);
defvar plainStore = (Or memref_store, vector_store);

defvar anyLoad = (Or memref_load, vector_load, vector_transfer_read);

// The value that a plain access or a transfer gives or takes; and its other operands, which start
// with the memref and the indices.
def MovedBy : Fn<[Value], Value, (ins $access), [
  (Cond (Matches $access, anyLoad), $access, (At (OperandsOf $access), 0))]>;
def AddressOf : Fn<[Value], Values, (ins $access), [
  (Drop (OperandsOf $access), (Cond (Matches $access, anyLoad), 0, 1))]>;
// The memref of a plain access.
def MemRefTakenBy : Fn<[Value], Value,
    (ins (Or (memref_load $memref, ?), (vector_load $memref, ?), (memref_store ?, $memref, ?),
             (vector_store ?, $memref, ?))), [(Use $memref)]>;

// The layout of a type whose elements keep what is stored in them, as those of an image do not.
def PlainLayoutOf : Fn<[Type], Attribute, (ins $type), [
  (Unless (Eq (OrElse (MappedClass $type), StorageClass_Generic), StorageClass_Image)),
  (LayoutOf $type)]>, Cached, View;

// (PlaceBehind memref, indices, strides, offset, extent, whole, steps) goes on through the views
// that keep the element. With `whole`, the place counts from the base already. Otherwise it counts
// from the first element of the memref.
def PlaceBehind : Fn<[Value, Values, Ints, Int, Int, Bool, Int], Place,
    (ins (Typed:$memref (PlainLayoutOf (StridedAttr ?, $start))), $indices, $strides, $offset,
         $extent, $whole, ?), [
  (If (Not (And $whole, (Eq $start, Dynamic)))),
  (PlaceIn $memref, $indices, $strides,
           (Cond (Or $whole, (Eq $start, Dynamic)), $offset, (Add $offset, $start)), $extent)]>;

// (ViewRule view, steps). The steps name what the view adds: `$more` indices with their `$steps`,
// and a `$shift`. A stride that is not known has a meaning only in its own view.
class ViewRule<dag view, bit resets, list<dag> steps>
    : Rule<(PlaceBehind view, $indices, $strides, $offset, $extent, $whole, (Not:$left 0)),
           [(Unless (Contains $strides, Dynamic))] # steps # [
  (PlaceBehind $source, (Cond $whole, $indices, (Concat $indices, $more)),
               (Cond $whole, $strides, (Concat $strides, $steps)),
               (Cond $whole, $offset, (Add $offset, $shift)), $extent, !if(resets, (Use true),
               (Use $whole)), (Sub $left, 1))]>;

defvar addsNothing = [(Take:$more $indices, 0), (Take:$steps $strides, 0), (Use:$shift 0)];
def BehindSameStart : ViewRule<
    (Or (memref_cast $source), (memref_collapse_shape $source), (memref_expand_shape $source, ?),
        (memref_transpose $source), (memref_assume_alignment $source)), false, addsNothing>;
def BehindSubview
    : ViewRule<(memref_subview $source, $more, ?, ?, (static_offsets $firsts)), false, [
  (Is (LayoutOf (TypeOf $source)), (StridedAttr $all, ?)), (Unless (Contains $all, Dynamic)),
  (Filter:$steps (Each:$_stride $all), (Each:$first $firsts), (Eq $first, Dynamic)),
  (Fold:$shift (From:$sum 0), (Each:$stride $all), (Each:$first $firsts),
               (Cond (Eq $first, Dynamic), $sum, (Add $sum, (Mul $first, $stride))))]>;
def BehindReinterpreted
    : ViewRule<(memref_reinterpret_cast $source, $more, ?, ?, (static_offsets (List $first))), true,
        [
  (Repeat:$steps 1, (Length $more)), (Cond:$shift (Eq $first, Dynamic), 0, $first)]>;
def BehindBase : Rule<(PlaceBehind $base, $indices, $strides, $offset, $extent, ?, (Not:$left 0)), [
  (Is (OwnerOf $base), (memref_extract_strided_metadata $source)),
  (PlaceBehind $source, $indices, $strides, $offset, $extent, true, (Sub $left, 1))],
  [BehindSameStart, BehindSubview, BehindReinterpreted]>;

def PlaceOfElement : Rule<(PlaceOf (Or (memref_load $memref, $indices),
                                       (memref_store ?, $memref, $indices))), [
  (Is (TypeOf $memref), (PlainLayoutOf (StridedAttr $strides, ?))),
  (PlaceBehind $memref, $indices, $strides, 0, 1, false, 16)]>;

// (RowLength memrefType, vectorType): how many elements such a vector covers, if they are one row.
def RowLength : Fn<[Type, Type], Int, (ins $memref, (VectorType:$vector $shape, ?)), [
  (Is (PlainLayoutOf $memref), (StridedAttr $strides, ?)),
  (Cond (Or (Eq (ElementType $memref), $vector), (Eq (Product $shape), 1)), 1,
        (Do (Is $shape, (List $lanes)), (Is (Last $strides), 1), (Use $lanes)))]>, Cached;

def PlaceOfRow : Rule<(PlaceOf (Or:$op (vector_load $memref, $indices),
                                       (vector_store ?, $memref, $indices))), [
  (Is (TypeOf $memref), (PlainLayoutOf:$type (StridedAttr $strides, ?))),
  (PlaceBehind $memref, $indices, $strides, 0, (RowLength $type, (TypeOf (MovedBy $op))), false,
               16)]>;

// An extent of 0 stands for elements that are not known.
def PlaceOfTransfer : Rule<(PlaceOf (Or (vector_transfer_read $memref, ?, ?, ?),
                                        (vector_transfer_write ?, $memref, ?, ?))), [
  (PlainLayoutOf (TypeOf $memref)), (PlaceIn $memref, (List), (List), 0, 0)]>;

// Whether the places in a memory count from its base, so that OffsetModulo tells their alignment.
def CountsFromBase : Fn<[Value], Bool, (ins $memory), [
  (Matches $memory, (Typed (PlainLayoutOf (StridedAttr ?, (Not Dynamic)))))]>;

// Whether these `arg_attrs` say that others may watch an argument's memory.
def WatchesAnArgument : Fn<[Attribute], Bool, (ins $all), [
  (OrElse (Do (Is $all, (ArrayAttr $each)),
              (Any (Each:$one $each), (Is $one, (DictAttr $attrs)),
                   (Matches (spirv_decoration $attrs),
                            (Decoration (Or Decoration_Volatile, Decoration_Coherent))))),
          false)]>, Cached;
// Whether an access may be moved or dropped.
def IsOrdinary : Fn<[Value], Bool, (ins $access), [
  (And (Eq (memref_memory_access $access), Absent),
       (Not (WatchesAnArgument (OrElse (arg_attrs (ThisFunction)), Absent))))]>;

//===- Other ops ------------------------------------------------------------------------------===//

def MemRefsApart : Rule<(AreApart (Typed:$a IsMemRef), $b), [(Not (MayOverlap $a, $b))]>;

// Whether a memref is known to be a view of the workgroup's memory; or of one invocation's.
def IsWorkgroupMemory : Fn<[Value], Bool, (ins $view), [
  (Unviewed:$memref $view, 32),
  (OrElse (Do (Is (function_type (ThisFunction)), (FunctionType $inputs, ?)),
              (Sub:$attribution (PositionInFunction $memref), (Length $inputs)),
              (If (AtMost 0, $attribution)),
              (Less $attribution, (workgroup_attributions (ThisFunction)))),
          (Eq (OrElse (MappedClass (TypeOf $memref)), StorageClass_Generic),
              StorageClass_Workgroup))]>;
def IsPrivateMemory : Fn<[Value], Bool, (ins $view), [
  (And (IsOwnMemory (Unviewed $view, 32)), (Not (IsWorkgroupMemory $view)))]>;

def MemRefsOf : Fn<[Value], Values, (ins $op), [
  (Filter (Each:$operand (OperandsOf $op)), (IsAnyMemRef (TypeOf $operand)))]>;

// Ops whose only effect is on the memrefs that they take.
defvar touchesOperands = (Or plainLoad, plainStore, memref_alloc, memref_alloca, memref_dealloc,
                             memref_copy, memref_prefetch, vector_transfer_read,
                             vector_transfer_write, vector_maskedload, vector_maskedstore,
                             vector_gather, vector_scatter, vector_expandload,
                             vector_compressstore);
// Ops that may also show what other invocations wrote.
defvar meetsOthers = (Or gpu_barrier, memref_atomic_rmw, gpu_subgroup_reduce, gpu_shuffle,
                         gpu_rotate, gpu_subgroup_broadcast, gpu_printf, func_call);

def SparesOtherMemRefs : Rule<(Spares $op, (Typed:$memory IsMemRef)), [
  (And (Or (And (Matches $op, touchesOperands), (Eq (memref_memory_access $op), Absent)),
           (And (Matches $op, meetsOthers), (IsPrivateMemory $memory))),
       (Not (Any (Each:$memref (MemRefsOf $op)), (MayOverlap $memref, $memory))))]>;

#endif
